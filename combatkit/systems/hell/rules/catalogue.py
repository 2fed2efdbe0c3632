"""The fourteen abilities and what each does (H13)."""

from dataclasses import dataclass

from combatkit.words import fold


@dataclass(frozen=True)
class Effect:
    """A figure here is so much a level, unless it says otherwise."""

    name: str = ""
    original: str = ""
    risk: int = 0
    wording: str = "No effect."

    # On the ability's own check.
    total: int = 0
    flat_total: int = 0
    own_risk: int = 0
    gaps_skipped: int = 0
    diagonals: int = 0
    blocks_ignored: int = 0
    ignores_opponent: bool = False
    further_checks: int = 0

    # After a success that reaches `threshold`, and shows doubles if those are asked for.
    threshold: int | None = None
    doubles: bool = False
    own_block: int = 0
    own_charge: int = 0
    their_charge: int = 0
    fills_charge: bool = False

    # On the counter that follows; `counter_total` only while ahead on charge.
    counter_risk: int = 0
    counter_total: int = 0

    def text(self, level: int | str) -> str:
        return self.wording.format(L=level)


CATALOGUE = (
    Effect("Quick Thrust", "速衝", 1, "On 9+, gain {L} block.", threshold=9, own_block=1),
    Effect("Smile", "微笑み", 2, "On 10+, gain {L} charge.", threshold=10, own_charge=1),
    Effect("Ki Blast", "気功弾", 3, "Total +{L}, but risk +{L}.", total=1, own_risk=1),
    Effect("Whisper", "囁き", 4, "On 7+, they lose {L} charge.", threshold=7, their_charge=-1),
    Effect(
        "Aerial Assault", "空中殺法", 5, "Total −2; their counter's risk +{L}.", flat_total=-2, counter_risk=1
    ),
    Effect("Takedown", "押し倒し", 6, "Ignores blocks, up to {L}.", blocks_ignored=1),
    Effect("Wolf Fang Barrage", "絶狼牙連撃", 7, "On a success, charge becomes 3.", fills_charge=True),
    Effect("Heavy Blow", "重打", 1, "On 8+, they lose {L} charge.", threshold=8, their_charge=-1),
    Effect("Downward Slash", "斬り下ろし", 2, "On doubles, gain {L} charge.", doubles=True, own_charge=1),
    Effect("Side Sweep", "横薙ぎ", 3, "Skips gaps, up to {L}.", gaps_skipped=1),
    Effect("Flying Kick", "跳び蹴り", 4, "Steps diagonally, up to {L}.", diagonals=1),
    Effect("Suplex", "スープレックス", 5, "Ahead on charge: their counter −{L}.", counter_total=-1),
    Effect("Chain Slash", "連斬", 6, "Retries a plain failure, up to {L}.", further_checks=1),
    Effect("Hell Malpractice", "ヘル医療ミス", 7, "Ignores the opponent's block.", ignores_opponent=True),
)
CATALOGUE_NAMES = tuple(name for effect in CATALOGUE for name in (effect.name, effect.original))
NO_EFFECT = Effect()

_BY_KEY = {fold(name): effect for effect in CATALOGUE for name in (effect.name, effect.original)}


def catalogued(name: object) -> Effect | None:
    return _BY_KEY.get(fold(str(name)))

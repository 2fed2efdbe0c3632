"""The fourteen abilities and what each does (H13)."""

from dataclasses import dataclass

from combatkit.messages import Text, msg
from combatkit.words import fold


@dataclass(frozen=True)
class Effect:
    """A figure here is so much a level, unless it says otherwise."""

    name: str = ""
    original: str = ""
    risk: int = 0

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
        return str(_wordings(level).get(self.name, msg("No effect.")))


CATALOGUE = (
    Effect("Quick Thrust", "速衝", 1, threshold=9, own_block=1),
    Effect("Smile", "微笑み", 2, threshold=10, own_charge=1),
    Effect("Ki Blast", "気功弾", 3, total=1, own_risk=1),
    Effect("Whisper", "囁き", 4, threshold=7, their_charge=-1),
    Effect("Aerial Assault", "空中殺法", 5, flat_total=-2, counter_risk=1),
    Effect("Takedown", "押し倒し", 6, blocks_ignored=1),
    Effect("Wolf Fang Barrage", "絶狼牙連撃", 7, fills_charge=True),
    Effect("Heavy Blow", "重打", 1, threshold=8, their_charge=-1),
    Effect("Downward Slash", "斬り下ろし", 2, doubles=True, own_charge=1),
    Effect("Side Sweep", "横薙ぎ", 3, gaps_skipped=1),
    Effect("Flying Kick", "跳び蹴り", 4, diagonals=1),
    Effect("Suplex", "スープレックス", 5, counter_total=-1),
    Effect("Chain Slash", "連斬", 6, further_checks=1),
    Effect("Hell Malpractice", "ヘル医療ミス", 7, ignores_opponent=True),
)
CATALOGUE_NAMES = tuple(name for effect in CATALOGUE for name in (effect.name, effect.original))
NO_EFFECT = Effect()

_BY_KEY = {fold(name): effect for effect in CATALOGUE for name in (effect.name, effect.original)}


def catalogued(name: object) -> Effect | None:
    return _BY_KEY.get(fold(unbracketed(name)))


def unbracketed(name: object) -> str:
    """The game prints an ability as 【速衝】 and a skill as 《学生》."""
    return str(name).strip().strip("【】《》〈〉≪≫「」『』").strip()


def _wordings(level: int | str) -> dict[str, Text]:
    return {
        "Quick Thrust": msg("On 9+, gain {level} block.", level=level),
        "Smile": msg("On 10+, gain {level} charge.", level=level),
        "Ki Blast": msg("Total +{level}, but risk +{level}.", level=level),
        "Whisper": msg("On 7+, they lose {level} charge.", level=level),
        "Aerial Assault": msg("Total −2; their counter's risk +{level}.", level=level),
        "Takedown": msg("Ignores blocks, up to {level}.", level=level),
        "Wolf Fang Barrage": msg("On a success, charge becomes 3."),
        "Heavy Blow": msg("On 8+, they lose {level} charge.", level=level),
        "Downward Slash": msg("On doubles, gain {level} charge.", level=level),
        "Side Sweep": msg("Skips gaps, up to {level}.", level=level),
        "Flying Kick": msg("Steps diagonally, up to {level}.", level=level),
        "Suplex": msg("Ahead on charge: their counter −{level}.", level=level),
        "Chain Slash": msg("Retries a plain failure, up to {level}.", level=level),
        "Hell Malpractice": msg("Ignores the opponent's block."),
    }

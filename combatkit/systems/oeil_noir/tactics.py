"""Sensible tactics: charge, since that takes the enemy's turns as well as your own."""

from collections import Counter
from collections.abc import Sequence
from functools import cache, lru_cache, partial

from combatkit.dice import Formula
from combatkit.engine import Cast, Move, Policy, View, pass_chance
from combatkit.messages import msg
from combatkit.systems.oeil_noir.rules.blows import TAKE, Defend, defence_test
from combatkit.systems.oeil_noir.rules.rolls import (
    Blow,
    attack_roll,
    dodge_roll,
    fist_wounds,
    parry_roll,
    wounds_of,
)
from combatkit.systems.oeil_noir.rules.state import is_armed, own_charge, weapon_of
from combatkit.systems.oeil_noir.rules.turns import MOVING, PICKUP

MOVING_BONUS = 2
"""Half a d6, rounded up, on average."""
SPARE_WILL_DO = 0.6
"""Fetching the first weapon costs attacks, so what is in hand serves if it does this share of the wounds."""
CHARGE_BONUS = 0.5
"""What the turns that a charge takes add to a plain attack."""


class Sensible(Policy):
    description = msg(
        "Strike the enemy who is most dangerous for the effort. Charge whenever you may, since it takes the "
        "enemy's turns, unless a moving attack does far better against their armour and parry. Always "
        "defend. Fetch a lost weapon unless the spare will do."
    )

    def choose(self, view: View) -> Move | Sequence[Move]:
        t, who, step = view.t, view.who, view.step
        if isinstance(step, Defend):
            return _defence(t.cast, who, step.blow, view.moves, is_armed(t, step.target))
        if own_charge(t, who):
            return view.moves[0]
        priorities = _priorities(t.cast, frozenset((who, *t.allies(who))))
        return view.aim(priorities.__getitem__, partial(_attack, view))


def _attack(view: View, target: int) -> Move:
    t, who = view.t, view.who
    can_fetch = view.moves[0] == PICKUP
    move = _best_attack(t.cast, who, weapon_of(t, who), can_fetch, target, weapon_of(t, target))
    return move if move in view.moves else Move("attack", target)


@lru_cache(maxsize=16_384)
def _best_attack(
    cast: Cast, who: int, weapon: Formula | None, can_fetch: bool, target: int, theirs: Formula | None
) -> Move:
    def wounds(weapon: Formula | None, moving: bool = False) -> float:
        return _mean_wounds(cast, who, weapon, target, theirs is not None, moving)

    if can_fetch and wounds(weapon) < SPARE_WILL_DO * wounds(cast.sheets[who].damage):
        return PICKUP
    if weapon is None:
        return Move("attack", target)
    # A moving attack gives away about one attack, and wounds weigh by how much life each has to lose.
    gain = wounds(weapon, moving=True) - (1 + CHARGE_BONUS) * wounds(weapon)
    if gain / cast.life[target] > _mean_wounds(cast, target, theirs, who, True, False) / cast.life[who]:
        return Move("attack", target, flags=MOVING)
    return Move("charge", target)


@lru_cache(maxsize=16_384)
def _defence(cast: Cast, who: int, blow: Blow, moves: tuple[Move, ...], against_armed: bool) -> Move:
    defences = (move for move in moves if move != TAKE)
    target, best = max(
        (defence_test(cast, who, move, blow, against_armed).target or 0, move) for move in defences
    )
    return best if target > 0 else TAKE


@lru_cache(maxsize=256)
def _priorities(cast: Cast, friends: frozenset[int]) -> list[float]:
    """The wounds that each enemy's fall would spare, for the time that it takes. A whole side agrees."""

    def wounds(who: int, target: int) -> float:
        parries = cast.sheets[target].damage is not None
        return max(0.01, _mean_wounds(cast, who, cast.sheets[who].damage, target, parries, False))

    @cache
    def priority(enemy: int) -> float:
        spared = sum(count * wounds(enemy, each) for each, count in ours)
        # It counts twice, since a charge also takes that enemy's turns.
        return spared**2 * sum(count * wounds(each, enemy) for each, count in ours) / cast.life[enemy]

    ours = Counter(cast.like[each] for each in friends).items()
    return [0 if enemy in friends else priority(like) for enemy, like in enumerate(cast.like)]


@lru_cache(maxsize=65_536)
def _mean_wounds(
    cast: Cast, who: int, weapon: Formula | None, target: int, parries: bool, moving: bool
) -> float:
    """Of one attack that is defended."""
    if (who, target) != (cast.like[who], cast.like[target]):
        return _mean_wounds(cast, cast.like[who], weapon, cast.like[target], parries, moving)
    sheet, other, blow = cast.sheets[who], cast.sheets[target], Blow(moving=moving)
    attack = attack_roll(who, sheet, cast.rules, blow, armed=weapon is not None, against_armed=parries)
    if parries:
        defence = parry_roll(target, other, cast.rules, blow)
    else:
        defence = dodge_roll(target, other, cast.rules, blow, brawling=weapon is None)
    lands = float(pass_chance(attack) * (1 - pass_chance(defence)))
    if weapon is None:
        return lands * fist_wounds(sheet.strength - other.strength)
    impacts = weapon.chances().items()
    return lands * sum(wounds_of(n + MOVING_BONUS * moving, other.protection) * float(p) for n, p in impacts)

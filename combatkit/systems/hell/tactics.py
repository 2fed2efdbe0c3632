"""Sensible tactics: look up the ladder, to the end of the exchange."""

from collections.abc import Sequence
from functools import lru_cache, partial
from typing import NamedTuple, TypeAlias

from combatkit.engine import PASS, Cast, Move, Policy, System, View
from combatkit.messages import msg
from combatkit.systems.hell.rules.check import Pressure, open_rungs, pressure_of
from combatkit.systems.hell.rules.exchange import BLOCK, Check, Counter, Table, Tracks, chance_with
from combatkit.systems.hell.rules.turns import CHARGE
from combatkit.systems.hell.sheet import KILLER_RUNG, MOST_HELD, HouseRules, Sheet

WORTH_THE_LAST_BLOCK = 0.06
A_CHARGE_LATER = 0.1
"""In a group there are more exchanges to come, and a charge is never spent."""

_Blockers: TypeAlias = tuple[int, int]
"""How many of a side hold a block: now, and once an attack has been opened."""


class Sensible(Policy):
    description = msg(
        "Use the ability that is likeliest to win the whole exchange, against the enemy who is likeliest to "
        "lose it. Charge instead if being attacked with one more charge is the better prospect. Block an "
        "enemy's check where that makes it harder, but keep the last block for when it matters."
    )

    beats_simple_plans = True

    def choose(self, view: View) -> Move | Sequence[Move]:
        step = view.t.agenda[0]
        if isinstance(step, Check):
            return BLOCK if _should_block(view.t, view.choice.who, step) else PASS
        if isinstance(step, Counter):
            _, title = _best(_stance(view, step.who), _stance(view, step.target), step.pressure)
            return Move("counter", thing=title)
        return _opening(view)


class _Ladder:
    """The chances of one set of abilities. Fighters who share it share this, whatever fight they are in."""

    def __init__(self, system: System, sheet: Sheet, rules: HouseRules) -> None:
        self.sheet = sheet
        self.chance = partial(chance_with, Cast(system, {"own": sheet, "other": sheet}, rules), 0)


class _Stance(NamedTuple):
    ladder: _Ladder
    charge: int
    blocks: bool
    helpers: int
    """Allies who hold a block."""


def _opening(view: View) -> Move | Sequence[Move]:
    t, who, may_charge = view.t, view.who, view.moves[0] == CHARGE
    ladders, tracks, sides, enemies = _ladders(t.cast), t.tracks, t.sides, t.enemies(who)
    # Whoever loses the turn to an attack gains a block.
    standing, losing = t.standing, t.order[t.order.index(who) + 1 :]
    now = [sides[each] for each in standing if tracks[each].block]
    soon = [sides[each] for each in standing if tracks[each].block or each in losing]
    held = {side: (now.count(side), soon.count(side)) for side in set(sides)}
    own = ladders[who], tracks[who], held[sides[who]]
    plans = {
        enemy: _plan(*own, ladders[enemy], tracks[enemy], held[sides[enemy]], enemy in losing)
        for enemy in enemies
    }
    waiting = sum([plan.if_attacked for plan in plans.values()]) / len(plans)
    if tracks[who].charge < MOST_HELD and len(standing) > 2:
        waiting += A_CHARGE_LATER
    if may_charge and waiting > max(plans.values()).chance:
        return CHARGE
    targets = view.pick(enemies, lambda enemy: plans[enemy].chance)
    return [Move("attack", target, plans[target].ability) for target in targets]


class _Plan(NamedTuple):
    """The chance to win an exchange by opening it with this ability, and by charging and being attacked."""

    chance: float
    ability: str
    if_attacked: float


@lru_cache(maxsize=65_536)
def _plan(
    ladder: _Ladder,
    own: Tracks,
    ours: _Blockers,
    its_ladder: _Ladder,
    its: Tracks,
    theirs: _Blockers,
    loses_a_turn: bool,
) -> _Plan:
    blocks, it_blocks = own.block > 0, its.block > 0
    it_will = it_blocks or loses_a_turn
    attacked = _Stance(its_ladder, its.charge, it_will, theirs[1] - it_will)
    chance, ability = _best(_Stance(ladder, own.charge, blocks, ours[1] - blocks), attacked, None)
    charged = _Stance(ladder, min(own.charge + 1, MOST_HELD), blocks, ours[0] - blocks)
    attacking = _Stance(its_ladder, its.charge, it_blocks, theirs[0] - it_blocks)
    return _Plan(chance, ability, 1 - _best(attacking, charged, None)[0])


def _should_block(t: Table, who: int, check: Check) -> bool:
    sides, tracks = t.sides, t.tracks
    if sides[who] != sides[check.target] or sides[who] == sides[check.who]:
        return False
    ladder, charge = _ladders(t.cast)[check.who], tracks[check.who].charge
    blocks = check.opponent_blocks, check.other_blocks
    side, out = sides[who], t.out
    ready = [each for each in check.unasked if sides[each] == side and tracks[each].block and each not in out]
    # One block may do nothing where several together would.
    together = len(ready), check.target in ready
    fall = _fall(ladder, check.title, charge, check.pressure, blocks, who == check.target, together)
    return fall > (0 if tracks[who].block > 1 else WORTH_THE_LAST_BLOCK)


@lru_cache(maxsize=65_536)
def _fall(
    ladder: _Ladder,
    title: str,
    charge: int,
    pressure: Pressure | None,
    blocks: tuple[bool, int],
    is_opponent: bool,
    together: tuple[int, bool],
) -> float:
    """What one more block takes from the chance of a check: alone, or as one of so many.

    The second of `together` says whether the opponent's is among them.
    """
    chance, (opponent, others) = partial(ladder.chance, title, charge, pressure), blocks
    return max(
        (chance(opponent, others) - chance(opponent or with_opponent, others + count - with_opponent)) / count
        for count, with_opponent in ((1, is_opponent), together)
    )


@lru_cache(maxsize=65_536)
def _best(own: _Stance, other: _Stance, pressure: Pressure | None) -> tuple[float, str]:
    """The chance to win the exchange from here, and the ability to use. After-effects are left out."""
    best = (-1.0, "")
    for ability in filter(None, map(own.ladder.sheet.ladder.get, open_rungs(pressure))):
        chance = own.ladder.chance(ability.title, own.charge, pressure, other.blocks, other.helpers)
        if ability.rung < KILLER_RUNG:
            left = pressure_of(ability, ability.rung, own.charge > other.charge)
            chance *= 1 - max(0, _best(other._replace(blocks=False), own, left)[0])
        if chance > best[0]:
            best = (chance, ability.title)
    return best


def _stance(view: View, who: int) -> _Stance:
    t, tracks = view.t, view.t.tracks
    helpers = len([ally for ally in t.allies(who) if tracks[ally].block])
    return _Stance(_ladders(t.cast)[who], tracks[who].charge, tracks[who].block > 0, helpers)


@lru_cache(maxsize=64)
def _ladders(cast: Cast) -> tuple[_Ladder, ...]:
    bare = (Sheet.model_construct(abilities=s.abilities, skills=s.skills, gaps=s.gaps) for s in cast.sheets)
    return tuple(_shared_ladder(cast.system, sheet, cast.rules) for sheet in bare)


_shared_ladder = lru_cache(maxsize=256)(_Ladder)

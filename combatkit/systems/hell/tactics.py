"""Sensible tactics: look up the ladder, to the end of the exchange."""

from collections.abc import Sequence
from functools import lru_cache, partial
from typing import NamedTuple

from combatkit.engine import PASS, Cast, Move, Policy, System, View
from combatkit.messages import msg
from combatkit.systems.hell.rules.check import Pressure, open_rungs, pressure_of
from combatkit.systems.hell.rules.steps import BLOCK, CHARGE, Check, Counter, chance_with
from combatkit.systems.hell.sheet import KILLER_RUNG, MOST_HELD, HouseRules, Sheet

WORTH_THE_LAST_BLOCK = 0.06


class Sensible(Policy):
    description = msg(
        "Use the ability that is likeliest to win the whole exchange, against the enemy who is likeliest to "
        "lose it. Charge instead if being attacked with one more charge is the better prospect. Block an "
        "enemy's check where that makes it harder, but keep the last block for when it matters."
    )

    def choose(self, view: View) -> Move | Sequence[Move]:
        step = view.step
        if isinstance(step, Check):
            return BLOCK if _should_block(view, step) else PASS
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


def _opening(view: View) -> Move | Sequence[Move]:
    own, may_charge = _stance(view, view.who), view.moves[0] == CHARGE
    stances = {enemy: _stance(view, enemy) for enemy in view.t.enemies(view.who)}
    # Whoever loses the turn to an attack gains a block.
    plans = {enemy: _best(own, _blocking(its) if may_charge else its, None) for enemy, its in stances.items()}
    targets = view.pick(list(plans), lambda enemy: plans[enemy][0])
    if may_charge:
        charged = _Stance(own.ladder, min(own.charge + 1, MOST_HELD), own.blocks)
        waiting = 1 - sum(_best(its, charged, None)[0] for its in stances.values()) / len(stances)
        if waiting > max(plans.values())[0]:
            return CHARGE
    return [Move("attack", target, plans[target][1]) for target in targets]


def _should_block(view: View, check: Check) -> bool:
    t, who = view.t, view.who
    if t.sides[who] != t.sides[check.target] or t.sides[who] == t.sides[check.who]:
        return False
    chance, charge = _ladders(t.cast)[check.who].chance, t.tracks[check.who].charge
    opponent, others = check.opponent_blocks, check.other_blocks
    before = chance(check.title, charge, check.pressure, opponent, others)
    is_opponent = who == check.target
    after = chance(check.title, charge, check.pressure, opponent or is_opponent, others + (not is_opponent))
    return before - after > (0 if t.tracks[who].block > 1 else WORTH_THE_LAST_BLOCK)


@lru_cache(maxsize=65_536)
def _best(own: _Stance, other: _Stance, pressure: Pressure | None) -> tuple[float, str]:
    """The chance to win the exchange from here, and the ability to use. After-effects are left out."""
    best = (-1.0, "")
    for ability in filter(None, map(own.ladder.sheet.ladder.get, open_rungs(pressure))):
        chance = own.ladder.chance(ability.title, own.charge, pressure, other.blocks, 0)
        if ability.rung < KILLER_RUNG:
            left = pressure_of(ability, ability.rung, own.charge > other.charge)
            chance *= 1 - max(0, _best(other._replace(blocks=False), own, left)[0])
        if chance > best[0]:
            best = (chance, ability.title)
    return best


def _stance(view: View, who: int) -> _Stance:
    tracks = view.t.tracks[who]
    return _Stance(_ladders(view.t.cast)[who], tracks.charge, tracks.block > 0)


def _blocking(stance: _Stance) -> _Stance:
    return _Stance(stance.ladder, stance.charge, True)


@lru_cache(maxsize=64)
def _ladders(cast: Cast) -> tuple[_Ladder, ...]:
    bare = (Sheet.model_construct(abilities=s.abilities, skills=s.skills, gaps=s.gaps) for s in cast.sheets)
    return tuple(_shared_ladder(cast.system, sheet, cast.rules) for sheet in bare)


_shared_ladder = lru_cache(maxsize=256)(_Ladder)

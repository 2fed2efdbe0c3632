"""The table that a duel gets: a quick one for sensible tactics, and a whole one for best play.

Work is counted as a table's cells, times its cases of a footing, an action, a total and a defence.
"""

from collections.abc import Generator, Sequence
from dataclasses import dataclass, field
from functools import lru_cache, partial
from math import prod
from sys import maxsize

import numpy as np

from combatkit.engine import Cast, Lead
from combatkit.systems.shinobi.rules.posts import Act
from combatkit.systems.shinobi.rules.state import Table, prices
from combatkit.systems.shinobi.tactics.leads import Care, Leads
from combatkit.systems.shinobi.tactics.length import most_rounds
from combatkit.systems.shinobi.tactics.levels import levels_up_to
from combatkit.systems.shinobi.tactics.plan import Plan
from combatkit.systems.shinobi.tactics.turns import Turns

QUICK_WORK = 600_000_000
"""Over all its sweeps. It is about a second at most, for which a click may have to wait."""
WHOLE_WORK = 600_000_000
"""For one sweep, of which there are about twenty."""
MOST_LEVELS, MOST_HEALTH = 64, 250
"""Of health, in a quick table and in a whole one. Each diagonal takes time, however little is on it."""
CHAKRA_A_LEVEL = 2
"""A quick table may have so many levels of chakra for each of health."""
UNHURT = 0.02
FEWEST_SWEEPS, MOST_SWEEPS = 3, 12


@dataclass(frozen=True)
class _Duel:
    """Fights with the same header share their tables."""

    key: str
    cast: Cast = field(compare=False)


def quick_plan(cast: Cast) -> Plan | None:
    return _quick_plan(_Duel(cast.key, cast))


def whole_plan(cast: Cast) -> Plan | None:
    return _whole_plan(_Duel(cast.key, cast)) if len(cast.sheets) == 2 else None


def solve(cast: Cast, life: Sequence[int], rounds: int) -> Generator[None, None, Lead | None]:
    plan = whole_plan(cast)
    if not plan or any(own > top for own, top in zip(life, cast.life, strict=True)):
        return None
    if most_rounds(plan.leads.turns, life) > rounds:
        return None
    yield from plan.leads.fill(life)
    return partial(_lead, plan)


def _lead(plan: Plan, t: Table, life: Sequence[int]) -> float | None:
    step = t.agenda[0]
    if not isinstance(step, Act) or t.skips or t.sides != t.cast.sides:
        return None
    if (footing := plan.leads.turns.footing(step.who, t.tracks)) not in plan.leads.numbers:
        return None
    return float(plan.lead(footing, tuple([each.chakra for each in t.tracks]))[tuple(life)])


@lru_cache(maxsize=8)
def _turns(duel: _Duel) -> Turns:
    return Turns(duel.cast)


@lru_cache(maxsize=4)
def _quick_plan(duel: _Duel) -> Plan | None:
    turns, cast = _turns(duel), duel.cast
    if not turns.is_whole:
        return None
    cares = (_quick_care(cast, size) for size in range(MOST_LEVELS, 1, -1))
    care = next(each for each in cares if _work(turns, each) * each.sweeps <= QUICK_WORK)
    return Plan(Leads(turns, care), slack=1e-4)


def _quick_care(cast: Cast, size: int) -> Care:
    # One who starts hurt gets a level for full health too, since the GM may heal them.
    health = [
        np.union1d(levels_up_to(own, size), most) for own, most in zip(cast.life, cast.most_life, strict=True)
    ]
    chakra = [levels_up_to(own, CHAKRA_A_LEVEL * size) for own in _pools(cast)]
    # The further apart the levels are, the more often a wound leaves the fight on the same diagonal.
    sweeps = min(FEWEST_SWEEPS + (max(cast.life) - 1) // size, MOST_SWEEPS)
    return Care(health, chakra, np.float32, sweeps, unhurt=UNHURT)


@lru_cache(maxsize=2)
def _whole_plan(duel: _Duel) -> Plan | None:
    turns, cast = _turns(duel), duel.cast
    health, chakra = ([np.arange(own + 1) for own in tops] for tops in (cast.life, _pools(cast)))
    care = Care(health, chakra, np.float64, maxsize, tolerance=1e-9)
    fits = max(cast.life) <= MOST_HEALTH and _work(turns, care) <= WHOLE_WORK
    return Plan(Leads(turns, care), slack=1e-8) if fits and turns.is_whole and turns.sees_all else None


def _pools(cast: Cast) -> list[int]:
    """Chakra that can buy nothing is left out."""
    pools = [sheet.most_chakra for sheet in cast.sheets]
    return [
        own * any(0 < cost <= own for cost in prices(cast, who, ()).values()) for who, own in enumerate(pools)
    ]


def _work(turns: Turns, care: Care) -> int:
    return turns.cases * prod(len(own) - 1 for own in care.health) * prod(map(len, care.chakra))

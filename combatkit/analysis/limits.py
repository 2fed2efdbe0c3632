"""How much work one answer may take.

Work is counted in steps and values, never in seconds, so that an answer is the same on any machine.
"""

from typing import NamedTuple


class Budget(NamedTuple):
    """An exact solve gives up past any of these."""

    steps: int
    """Of the rules."""
    values: int
    """Held at once, at 8 bytes each."""
    work: int
    """Values read, over all its sweeps."""


BEST_DUEL = Budget(260_000, 26_000_000, 30_000_000_000)
# The others can fall back on simulation or search, and groups seldom fit, so they give up sooner.
DUEL = Budget(50_000, 18_000_000, 5_000_000_000)
GROUP = Budget(20_000, 4_000_000, 1_000_000_000)
EXACT_FIGHTERS = 6
# From a snapshot to the choices that a game's own solver knows.
LOOKAHEAD_STEPS = 20_000

# In steps of the rules for a handful of fighters. An estimate stops at the first once it is good enough
# for a headline, and at the second in any case.
ESTIMATE_STEPS = 160_000
MOST_ESTIMATE_STEPS = 12_000_000
ESTIMATE_FIGHTS = 10_000
SEARCH_STEPS = 400_000
SEARCH_FIGHTS = 4_000

# A race between game plans has the greater of these for each, and twice that while one of them looks good.
STEPS_A_PLAN, FIGHTS_A_PLAN = 20_000, 100
RACE_STEPS, RACE_FIGHTS = 400_000, 1_500
# A rehearsal begins no race for targets after the first of these, and changes no plan after the second.
TARGET_STEPS, REHEARSAL_STEPS = 640_000, 5_000_000
# One test of everyone's plans takes on no further side after so many steps.
TEST_STEPS = 1_600_000
# A longer fight is not rehearsed. Past eight fighters the limit grows with them, to double.
REHEARSED_STEPS = 700

SIMULATIONS = 5_000_000
SIMULATED_CELLS = 20_000_000

GRAPH_BYTES = 140_000_000
CACHE_BYTES = 260_000_000

_FIGHTERS_WITH_CLOSE_ODDS = 14


class TooBig(Exception):
    """An exact solve would pass a limit."""


class TooManyPositions(TooBig):
    """It would do so with less life, too."""


def exact_budget(standing: int, sides: int, has_best: bool, share: float = 1) -> Budget:
    """Best play is defined for two sides only, and gets its whole budget."""
    if standing > EXACT_FIGHTERS or (has_best and sides > 2):
        raise TooBig
    whole = GROUP if standing > 2 else BEST_DUEL if has_best else DUEL
    return whole if has_best else Budget(*(int(limit * share) for limit in whole))


def in_a_crowd(steps: float, fighters: int) -> float:
    """What so many steps cost, in steps for a handful of fighters."""
    return steps * (1 + fighters / 24)


def longest_rehearsed(fighters: int) -> float:
    return REHEARSED_STEPS * min(max(fighters / 8, 1), 2)


def headline_error(fighters: int) -> float:
    """The most error that a chance may have, and still be called known."""
    return 0.03 if fighters <= _FIGHTERS_WITH_CLOSE_ODDS else 0.05

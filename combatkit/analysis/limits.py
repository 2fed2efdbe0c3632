"""How much work one answer may take.

Work is counted in states and steps, never in seconds, so that an answer is the same on any machine.
"""

from combatkit.engine.core.cast import Cast

# An exact solve gives up past any of these.
STATES = 600_000
TRANSITIONS = 3_000_000
STATES_IN_A_LOOP = 30_000
LIFE_TOTALS = 2_000
FIGURES = 8_000_000
_RULE_STEPS = 50_000

# An estimate plays this many fights, or as many as its steps allow.
ESTIMATE_FIGHTS = 10_000
ESTIMATE_EFFORT = 2
WALKED_STEPS_A_RULE_STEP = 800

SIMULATIONS = 5_000_000
SIMULATED_CELLS = 20_000_000

GRAPH_BYTES = 140_000_000
CACHE_BYTES = 80_000_000


class TooBig(Exception):
    """An exact solve would pass a limit."""


def rule_steps(cast: Cast) -> int:
    """How often one answer may step the rules. A step costs more in a crowd."""
    return _RULE_STEPS * 10 // (8 + len(cast.names))

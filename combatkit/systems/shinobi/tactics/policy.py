"""The policy that the game offers."""

from collections.abc import Sequence
from functools import lru_cache
from math import prod

from combatkit.engine import Cast, Move, Policy, View
from combatkit.messages import msg
from combatkit.systems.shinobi.tactics.prices import priced_move

MOST_TO_PLAN = 500_000
"""Pairs of amounts of chakra, times pairs of choices: a second or two of work, or about 100 chakra each."""
_LEAST_AMOUNTS = 2_000
"""Fewer are hardly quicker, since the time then goes on the calls."""


class Sensible(Policy):
    description = msg(
        "In a duel, plan your chakra against the enemy's: attack, wait, concentrate and defend in the way "
        "that leaves you furthest ahead in health over the rounds to come, and look less far near the end. "
        "In a group, count a point of chakra as a little less than one of health, and spend it freely. "
        "Strike the enemy who is most dangerous for their health, with whatever costs them most for its "
        "price: a technique, the best weapon, a genjutsu or a paired attack. Defend in the way that costs "
        "least, and concentrate when the point is worth more than a blow."
    )

    def choose(self, view: View) -> Move | Sequence[Move]:
        if not _can_be_planned(view.t.cast):
            return priced_move(view)
        # It needs numpy, which refereeing does not.
        from combatkit.systems.shinobi.tactics.plan import planned_move

        return planned_move(view)


@lru_cache(maxsize=256)
def _can_be_planned(cast: Cast) -> bool:
    if len(cast.sheets) != 2:
        return False
    amounts = prod(each.most_chakra + 1 for each in cast.sheets)
    choices = prod(len(each.techniques) + len(each.weapons) + 2 for each in cast.sheets)
    return bool(max(amounts, _LEAST_AMOUNTS) * choices <= MOST_TO_PLAN)

"""How long a duel can be dragged out. Its table knows no draws, so it is exact only if the duel must end."""

from collections.abc import Sequence
from functools import lru_cache
from math import inf

import numpy as np

from combatkit.systems.shinobi.tactics.turns import Exchange, Footing, Turns

_LONGEST_LULL = 100


def most_rounds(turns: Turns, life: Sequence[int]) -> float:
    """Either fighter would all but surely have won by then with simple attacks, whatever the other did."""
    # Three times the hits needed, and some: the chance of falling short is under one in a billion.
    return max(3 * (life[target] / damage + 6) * rounds for target, damage, rounds in _paces(turns))


@lru_cache(maxsize=8)
def _paces(turns: Turns) -> list[tuple[int, int, float]]:
    """For each footing: the target, a simple attack's damage, and the rounds that a hit may take."""
    lulls, paces = _lulls(turns), []
    for footing, actions in turns.actions.items():
        simple, target = next(iter(actions.values())).exchange, 1 - footing.attacker
        damages = [each.damage for each in simple.outcomes]
        hits = _least(simple, [damage > 0 for damage in damages])
        lull = max((own for each, own in lulls.items() if each.attacker == target), default=inf)
        paces.append((target, max(1, *damages), lull / hits if hits else inf))
    return paces


def _lulls(turns: Turns) -> dict[Footing, float]:
    """The turns in a row that the attacker can expect by holding the target, if chakra never ran out."""
    lulls = dict.fromkeys(turns.actions, 1.0)
    for _ in range(_LONGEST_LULL):
        before = dict(lulls)
        for footing, actions in turns.actions.items():
            lulls[footing] = 1 + max(
                _least(
                    exchange, [lulls[to] * (to.attacker == footing.attacker) for to, *_ in exchange.outcomes]
                )
                for _, exchange in actions.values()
            )
        if max(lulls[each] - before[each] for each in lulls) < 0.001:
            break
    return lulls


def _least(exchange: Exchange, by_outcome: Sequence[float]) -> float:
    """The mean of a figure, if the target defends so as to keep it low."""
    return float((exchange.chances @ np.array(by_outcome)).min(0) @ list(exchange.totals.values()))

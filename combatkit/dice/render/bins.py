"""Chooses the rows of a chart: one a total where they fit, else even bands with the thin tails gathered."""

import math
from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from fractions import Fraction
from itertools import count
from typing import NamedTuple

from combatkit.dice.probability.distribution import Distribution
from combatkit.dice.rolling.working import figure
from combatkit.messages import tr

MOST_ROWS = 36
_THIN = Fraction(1, 2000)


class Bin(NamedTuple):
    low: float
    high: float

    def __str__(self) -> str:
        if self.low == -math.inf:
            return f"≤ {figure(int(self.high))}"
        if self.high == math.inf:
            return f"≥ {figure(int(self.low))}"
        low, high = figure(int(self.low)), figure(int(self.high))
        return low if low == high else tr("{low} to {high}", low=low, high=high)


def bins(rolls: Sequence[Distribution]) -> list[Bin]:
    lowest, highest = min(each.totals[0] for each in rolls), max(each.totals[-1] for each in rolls)
    if not any(each.cut for each in rolls) and (rows := _single_totals(rolls, lowest, highest)):
        return rows
    low = min(each.percentile(_THIN) for each in rolls)
    high = max(each.percentile(1 - _THIN) for each in rolls)
    rows = _single_totals(rolls, low, high) or [
        Bin(max(band.low, lowest), min(band.high, highest)) for band in _even(low, high, _anchor(rolls[0]))
    ]
    below = [Bin(-math.inf, rows[0].low - 1)] if lowest < rows[0].low else []
    above = [Bin(rows[-1].high + 1, math.inf)] if highest > rows[-1].high else []
    return below + rows + above


def _single_totals(rolls: Sequence[Distribution], low: int, high: int) -> list[Bin]:
    """Empty if there are too many."""
    totals: set[int] = set()
    for each in rolls:
        start = bisect_left(each.totals, low)
        totals.update(each.totals[start : min(bisect_right(each.totals, high), start + MOST_ROWS + 1)])
    return [Bin(total, total) for total in sorted(totals)] if len(totals) <= MOST_ROWS else []


def _anchor(roll: Distribution) -> int:
    """A total at which a band starts: where passing turns to failing, so that no band has both."""
    if roll.expression.test and roll.fixed_target is not None:
        return roll.fixed_target + (roll.expression.test.sign in (">", "<="))
    return 1


def _even(low: int, high: int, anchor: int) -> list[Bin]:
    round_widths = (digit * 10**power for power in count() for digit in (1, 2, 5))
    width = next(width for width in round_widths if (high - low) // width + 2 <= MOST_ROWS)
    return [Bin(start, start + width - 1) for start in range(low - (low - anchor) % width, high + 1, width)]

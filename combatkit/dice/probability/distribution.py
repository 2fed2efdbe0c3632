"""The exact odds of a roll, and of several side by side."""

import math
from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from fractions import Fraction
from functools import cached_property
from itertools import accumulate
from numbers import Real
from typing import TYPE_CHECKING

from combatkit.dice.probability.exact import too_big, weights_of
from combatkit.dice.probability.weights import Weights, bits
from combatkit.dice.probability.work import TAIL, TooMuchWork, Work, steps_to_keep, steps_to_multiply
from combatkit.dice.render import odds_display
from combatkit.dice.syntax import tree
from combatkit.dice.syntax.names import Names, bound
from combatkit.dice.syntax.notation import written_expression
from combatkit.dice.syntax.parser import parse_compared
from combatkit.errors import InputError

if TYPE_CHECKING:
    import pandas as pd


def odds(text: str, names: Names | None = None) -> "Distribution | SideBySide":
    """The exact odds of `text`, such as `"2d6+1 >= 10"`, or of several rolls: `"2d6 vs 1d12"`."""
    work, found = Work(), []
    for expression in parse_compared(text):
        found.append(Distribution(bound(expression, names), work))
        # Each is kept while the next is worked out, and all may go into one table.
        work.steps_left -= steps_to_keep(len(found[-1].totals), 0) // 2
    return found[0] if len(found) == 1 else SideBySide(found)


class Distribution:
    """The chance of each total. With a comparison, the totals are those of its left side."""

    def __init__(self, expression: tree.Expression, work: Work) -> None:
        self.expression = expression
        test = expression.test
        work.was_cut = False
        roots = [expression.root, test.target] if test else [expression.root]
        self._weights, *targets = weights_of(roots, work, expression.repeats)
        self._whole = sum(self._weights.values())
        self.totals = sorted(self._weights)
        """Every possible total, rising."""
        self.cut = TAIL if work.was_cut else Fraction(0)
        """0, or a bound on the chance of the long explosions that were ended early."""
        self._target = _Target(test.sign, targets[0]) if test else None
        if test:
            try:
                work.spend(len(self.totals) * (4 + steps_to_multiply(bits(self._weights), bits(targets[0]))))
            except TooMuchWork:
                raise too_big(written_expression(expression)) from None

    @cached_property
    def mean(self) -> Fraction:
        return Fraction(sum(total * weight for total, weight in self._weights.items()), self._whole)

    @cached_property
    def deviation(self) -> float:
        """The standard deviation."""
        squares = sum(total * total * weight for total, weight in self._weights.items())
        return math.sqrt(Fraction(squares, self._whole) - self.mean**2)

    @cached_property
    def chance(self) -> Fraction | None:
        """The chance to pass, or None with no comparison."""
        return self.passing_between(-math.inf, math.inf) if self._target else None

    def chance_of(self, total: int) -> Fraction:
        if not isinstance(total, Real):
            raise InputError("chance_of needs a number, such as 7.")
        return Fraction(self._weights.get(total, 0), self._whole)

    def at_least(self, total: float) -> Fraction:
        return self.between(total, math.inf)

    def at_most(self, total: float) -> Fraction:
        return self.between(-math.inf, total)

    def between(self, low: float, high: float) -> Fraction:
        """The chance of a total from `low` to `high`, both included."""
        return Fraction(sum(map(self._weights.__getitem__, self._totals_between(low, high))), self._whole)

    def passing_between(self, low: float, high: float) -> Fraction:
        """The chance of a total from `low` to `high` that passes."""
        if not (target := self._target):
            return Fraction(0)
        ways = sum(self._weights[total] * target.passing(total) for total in self._totals_between(low, high))
        return Fraction(ways, self._whole * target.whole)

    def percentile(self, share: Fraction) -> int:
        """The lowest total that this share of rolls does not exceed."""
        needed = math.ceil(share * self._whole)
        return next(
            total for total, up_to in zip(self.totals, self._rising(), strict=True) if up_to >= needed
        )

    @property
    def fixed_target(self) -> int | None:
        """What the total is compared with, unless that is rolled too."""
        return self._target.values[0] if self._target and len(self._target.values) == 1 else None

    @property
    def table(self) -> "pd.DataFrame":
        """By total, as floats: chance, at_least and at_most."""
        import numpy as np
        import pandas as pd

        whole, weights = self._whole, map(self._weights.__getitem__, self.totals)
        rows = (
            (weight / whole, (whole - up_to + weight) / whole, up_to / whole)
            for weight, up_to in zip(weights, self._rising(), strict=True)
        )
        figures = np.fromiter(rows, np.dtype((float, 3)), len(self.totals))
        return pd.DataFrame(figures, pd.Index(self.totals, name="total"), ["chance", "at_least", "at_most"])

    def _rising(self) -> Iterator[int]:
        return accumulate(map(self._weights.__getitem__, self.totals))

    def _totals_between(self, low: float, high: float) -> list[int]:
        return self.totals[bisect_left(self.totals, low) : bisect_right(self.totals, high)]

    def __repr__(self) -> str:
        return odds_display.odds_text([self])

    def _repr_html_(self) -> str:
        return str(odds_display.odds_html([self]))


class SideBySide(tuple[Distribution, ...]):
    """The odds of `A vs B`, in the order written."""

    @property
    def table(self) -> "pd.DataFrame":
        """The chance of each total, with a column for each roll."""
        import pandas as pd

        columns = [each.table["chance"].rename(written_expression(each.expression)) for each in self]
        return pd.concat(columns, axis="columns", sort=True).fillna(0.0)

    def __repr__(self) -> str:
        return odds_display.odds_text(self)

    def _repr_html_(self) -> str:
        return str(odds_display.odds_html(self))


class _Target:
    """The right side of a comparison, which may have dice of its own."""

    def __init__(self, sign: str, weights: Weights) -> None:
        self.values = sorted(weights)
        self._below = [0, *accumulate(weights[value] for value in self.values)]
        self.whole = self._below[-1]
        self._passes = [tree.COMPARISONS[sign](0, target) for target in (-1, 0, 1)]

    def passing(self, total: int) -> int:
        """The weight of the targets against which this total passes."""
        lower = self._below[bisect_left(self.values, total)]
        not_higher = self._below[bisect_right(self.values, total)]
        if_lower, if_equal, if_higher = self._passes
        return if_lower * lower + if_equal * (not_higher - lower) + if_higher * (self.whole - not_higher)

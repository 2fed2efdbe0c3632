"""The exact odds of a roll, and of several side by side."""

import math
from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from fractions import Fraction
from functools import cached_property
from itertools import accumulate
from numbers import Real
from typing import TYPE_CHECKING

from combatkit.dice.probability.tree_odds import too_big, weights_of
from combatkit.dice.probability.weights import Weights, bits
from combatkit.dice.probability.work import TAIL, TooMuchWork, WorkBudget, steps_to_multiply
from combatkit.dice.rolling.hands import GivenHand
from combatkit.dice.rolling.roller import roll_once
from combatkit.dice.syntax import tree
from combatkit.dice.syntax.notation import written_expression
from combatkit.displays import Displayed
from combatkit.errors import InputError
from combatkit.messages import tr
from combatkit.words import quoted

if TYPE_CHECKING:
    import pandas as pd


class Distribution(Displayed):
    """The chance of each total. With a comparison, the totals are those of its left side."""

    def __init__(self, expression: tree.Expression, work: WorkBudget) -> None:
        self.expression = expression
        test = expression.test
        work.was_cut = False
        roots = [expression.root, test.target] if test else [expression.root]
        self._weights, *targets = (
            _certain(expression) if expression.faces else weights_of(roots, work, expression.repeats)
        )
        self._whole = sum(self._weights.values())
        self.totals = sorted(self._weights)
        """Every possible total, rising."""
        self.cut = TAIL if work.was_cut else Fraction(0)
        """0, or a bound on the chance of the long explosions that were ended early."""
        self._target = _Target(test, targets[0]) if test else None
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
            raise InputError(tr("chance_of needs a number, such as 7."))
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


class ComparedOdds(Displayed, tuple[Distribution, ...]):
    """The odds of `A vs B`, in the order written."""

    @property
    def table(self) -> "pd.DataFrame":
        """The chance of each total, with a column for each roll."""
        import pandas as pd

        columns = [each.table["chance"].rename(written_expression(each.expression)) for each in self]
        return pd.concat(columns, axis="columns", sort=True).fillna(0.0)


def _certain(expression: tree.Expression) -> list[Weights]:
    """Dice whose faces are given have one total."""
    typed = written_expression(expression)
    if expression.repeats > 1:
        raise InputError(
            tr("{roll} has been thrown already. For its odds, leave out the faces.", roll=quoted(typed))
        )
    roll = GivenHand(expression.faces or (), typed).throw_all(lambda hand: roll_once(expression, hand))
    return [{part.value: 1} for part in (roll.result, roll.target) if part]


class _Target:
    """The right side of a comparison, which may have dice of its own."""

    def __init__(self, test: tree.TargetTest, weights: Weights) -> None:
        self._naturals = test.naturals
        self.values = sorted(weights)
        self._below = [0, *accumulate(weights[value] for value in self.values)]
        self.whole = self._below[-1]
        self._passes = [tree.COMPARISONS[test.sign](0, target) for target in (-1, 0, 1)]

    def passing(self, total: int) -> int:
        """The weight of the targets against which this total passes."""
        if self._naturals and (verdict := self._naturals.verdict(total)):
            return self.whole if verdict == "critical" else 0
        lower = self._below[bisect_left(self.values, total)]
        not_higher = self._below[bisect_right(self.values, total)]
        if_lower, if_equal, if_higher = self._passes
        return if_lower * lower + if_equal * (not_higher - lower) + if_higher * (self.whole - not_higher)

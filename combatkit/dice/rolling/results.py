"""What a roll gives back."""

from collections.abc import Sequence
from dataclasses import replace

from combatkit.dice.rolling.roller import SingleRoll
from combatkit.dice.syntax import tree
from combatkit.displays import Displayed


class RollResult(Displayed):
    """A roll that shows its working. After `x3`, it holds three `rolls`."""

    __slots__ = ("expression", "singles")

    def __init__(self, expression: tree.Expression, singles: Sequence[SingleRoll]) -> None:
        self.expression = expression
        self.singles = singles

    @property
    def total(self) -> int:
        """For a repeated roll, the sum of its `totals`."""
        return sum(self.totals)

    @property
    def totals(self) -> tuple[int, ...]:
        return tuple([each.result.value for each in self.singles])

    @property
    def passed(self) -> bool | None:
        """None with no comparison. A repeated roll has passed if all its `rolls` have."""
        return all(each.passed for each in self.singles) if self.expression.test else None

    @property
    def outcome(self) -> tree.Verdict | None:
        """`success`, `failure`, or by a command `critical` or `fumble`. None with no test, or a repeat."""
        return self.singles[0].outcome if len(self.singles) == 1 else None

    @property
    def rolls(self) -> tuple["RollResult", ...]:
        once = replace(self.expression, repeats=1, faces=None)
        return tuple(RollResult(once, [each]) for each in self.singles)

    @property
    def faces(self) -> tuple[int, ...]:
        """Every face in the order thrown. Given as `dice`, they make the same roll again."""
        return tuple(die.face for each in self.singles for die in each.dice)

    def __int__(self) -> int:
        return self.total

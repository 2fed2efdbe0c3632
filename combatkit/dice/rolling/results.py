"""What a roll gives back."""

from collections.abc import Sequence
from dataclasses import replace

from combatkit.dice.render import roll_html
from combatkit.dice.rolling import working
from combatkit.dice.rolling.roller import Attempt
from combatkit.dice.syntax import tree


class RollResult:
    """A roll that shows its working. After `x3`, it holds three `rolls`."""

    __slots__ = ("_attempts", "_expression")

    def __init__(self, expression: tree.Expression, attempts: Sequence[Attempt]) -> None:
        self._expression = expression
        self._attempts = attempts

    @property
    def total(self) -> int:
        """For a repeated roll, the sum of its `totals`."""
        return sum(self.totals)

    @property
    def totals(self) -> tuple[int, ...]:
        return tuple([attempt.result.value for attempt in self._attempts])

    @property
    def passed(self) -> bool | None:
        """None with no comparison. A repeated roll has passed if all its `rolls` have."""
        return all(attempt.passed for attempt in self._attempts) if self._expression.test else None

    @property
    def rolls(self) -> tuple["RollResult", ...]:
        once = replace(self._expression, repeats=1)
        return tuple(RollResult(once, [attempt]) for attempt in self._attempts)

    @property
    def faces(self) -> tuple[int, ...]:
        """Every face in the order thrown. Given as `dice`, they make the same roll again."""
        return tuple(die.face for attempt in self._attempts for die in attempt.dice)

    def __int__(self) -> int:
        return self.total

    def __repr__(self) -> str:
        return working.roll_text(self._expression, self._attempts)

    def _repr_html_(self) -> str:
        return str(roll_html.roll_html(self._expression, self._attempts))

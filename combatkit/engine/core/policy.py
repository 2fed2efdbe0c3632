"""A way to play: what a fighter sees at a choice, and the move that follows from it."""

from collections.abc import Callable, Sequence
from typing import Literal, NamedTuple, TypeAlias

from combatkit.engine.core.moves import Move
from combatkit.engine.core.steps import Choice, Step
from combatkit.engine.core.table import AnyTable
from combatkit.messages import Text

Targets: TypeAlias = Literal["focus", "spread"]


class View(NamedTuple):
    """All that a policy may look at."""

    t: AnyTable
    choice: Choice
    life_at_most: Callable[[int, int], bool]
    """Has this fighter so much life, or less? Each new question splits the odds' work in two, so ask few."""
    targets: Targets = "focus"

    @property
    def who(self) -> int:
        return self.choice.who

    @property
    def step(self) -> Step:
        return self.t.agenda[0]


class Policy:
    description: Text = ""
    """The policy in a few sentences, for the rulebook."""

    def choose(self, view: View) -> Move | Sequence[Move]:
        """A legal move, or several that are equally likely. The same view must get the same answer."""
        return view.step.plain(view.t, view.choice)

"""`ck.fight`, and the fight that it returns."""

from __future__ import annotations

from functools import cached_property
from typing import TYPE_CHECKING, Any, ClassVar, Self

from combatkit import systems
from combatkit.analysis.tactics.opponent import Opponent
from combatkit.api.fight_odds import FightOdds
from combatkit.engine.core.steps import Over
from combatkit.engine.core.system import System
from combatkit.engine.history.history import History
from combatkit.engine.history.records import survivors
from combatkit.errors import InputError
from combatkit.forms.fight.form import FightForm

if TYPE_CHECKING:
    import pandas as pd


def fight(
    system: str | System,
    text: str = "",
    *,
    seed: int | None = None,
    auto: bool = False,
    my_dice: bool = False,
    roster: Any = None,
    first_line: int = 1,
) -> Fight:
    """Play a header and its script, as the body of a `%%fight` cell has them.

    `seed` fixes the dice that no line gives, and `my_dice` refuses to draw any. `auto` plays to the end
    by plain tactics. `roster` is anything that `ck.roster` takes. Messages count lines from `first_line`.
    """
    system = systems.find(system)
    if auto and my_dice:
        raise InputError("--auto draws dice, and --my-dice forbids that. Choose one.")
    if roster is not None:
        from combatkit.api import preparing

        roster = preparing.roster(roster, system)
    history = History.from_text(
        system, text, seed=seed, my_dice=my_dice, roster=roster, first_line=first_line
    )
    if auto:
        history.play_out()
    Fight.latest = Fight(history)
    return Fight.latest


class Fight(FightOdds):
    """A fight, which shows as a live form. The form and this object are always the same fight."""

    latest: ClassVar[Fight | None] = None
    """The one whose figures `%roll` knows by name."""

    def __init__(self, history: History) -> None:
        self.history = history
        self._opponent = Opponent(history)

    def play(self, lines: str) -> Self:
        """Play one line or several. If any is refused, nothing changes."""
        self.history.play(lines)
        self._opponent.play()
        return self

    def undo(self) -> Self:
        """Take back the last line. Against the machine, take back your own last line and its replies."""
        self._opponent.undo()
        return self

    def redo(self) -> Self:
        self._opponent.redo()
        return self

    def auto(self) -> Self:
        """Play on to the end by plain tactics."""
        self.history.play_out()
        return self

    def copy(self) -> Self:
        """A separate fight that stands where this one does."""
        return type(self)(self.history.branch())

    @property
    def system(self) -> str:
        return self.history.cast.system.name

    @property
    def seed(self) -> int:
        return self.history.seed

    @property
    def over(self) -> bool:
        return isinstance(self.history.now.question, Over)

    @property
    def winner(self) -> str | None:
        """The winning side; None in a draw, and while the fight goes on."""
        question = self.history.now.question
        return question.winner if isinstance(question, Over) else None

    @property
    def moves(self) -> list[str]:
        """What can be played now, without GM lines. When a roll is due, the line that rolls it."""
        return self.history.now.moves

    @property
    def script(self) -> str:
        """Header and lines with every die written out: the same fight, with no seed and no roster."""
        return self.history.script

    @property
    def scene(self) -> dict[str, int]:
        return self.history.now.scene

    @property
    def survivors(self) -> Any:
        """Everyone still standing, as worn as they are now, ready to put into another fight."""
        from combatkit.api import preparing

        return preparing.roster(survivors(self.history.now), self.history.cast.system)

    @property
    def rolls(self) -> pd.DataFrame:
        """One row a roll."""
        from combatkit.api import frames

        return frames.rolls(self.history)

    @property
    def log(self) -> pd.DataFrame:
        """One row an event, in words."""
        from combatkit.api import frames

        return frames.Log.of(self.history)

    @property
    def status(self) -> pd.DataFrame:
        """One row a fighter."""
        from combatkit.api import frames

        return frames.status(self.history)

    def markdown(self) -> str:
        """The log as Markdown."""
        from combatkit.prep import exports

        return exports.markdown(self.history)

    def bbcode(self) -> str:
        """The log as BBCode, for a forum."""
        from combatkit.prep import exports

        return exports.bbcode(self.history)

    @cached_property
    def form(self) -> FightForm:
        return FightForm(self.history, self._opponent)

    def __repr__(self) -> str:
        return self.form.text()

    def _repr_mimebundle_(self, include: object = None, exclude: object = None) -> dict[str, object]:
        return self.form._repr_mimebundle_()

"""`ck.fight`, and the fight that it returns."""

from __future__ import annotations

from functools import cached_property
from typing import TYPE_CHECKING, Any, ClassVar, Self

from combatkit import systems
from combatkit.analysis.opponent import Opponent
from combatkit.engine.bout import Bout
from combatkit.engine.records import survivors
from combatkit.engine.steps import Over
from combatkit.engine.system import System
from combatkit.errors import InputError
from combatkit.forms.fight.form import FightForm
from combatkit.view.screen import Screen

if TYPE_CHECKING:
    import pandas as pd

    from combatkit.analysis.odds import Odds
    from combatkit.analysis.review import Review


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
    bout = Bout.from_text(system, text, seed=seed, my_dice=my_dice, roster=roster, first_line=first_line)
    if auto:
        bout.play_out()
    Fight.latest = Fight(bout)
    return Fight.latest


class Fight:
    """A fight, which shows as a live form. The form and this object are always the same fight."""

    latest: ClassVar[Fight | None] = None
    """The one whose figures `%roll` knows by name."""

    def __init__(self, bout: Bout) -> None:
        self.bout = bout
        self._opponent = Opponent(bout)

    def play(self, lines: str) -> Self:
        """Play one line or several. If any is refused, nothing changes."""
        self.bout.play(lines)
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
        self.bout.play_out()
        return self

    def copy(self) -> Self:
        """A separate fight that stands where this one does."""
        return type(self)(self.bout.branch())

    @property
    def system(self) -> str:
        return self.bout.cast.system.name

    @property
    def seed(self) -> int:
        return self.bout.seed

    @property
    def over(self) -> bool:
        return isinstance(self.bout.now.question, Over)

    @property
    def winner(self) -> str | None:
        """The winning side; None in a draw, and while the fight goes on."""
        question = self.bout.now.question
        return question.winner if isinstance(question, Over) else None

    @property
    def moves(self) -> list[str]:
        """What can be played now, without GM lines. When a roll is due, the line that rolls it."""
        return self.bout.now.moves

    @property
    def script(self) -> str:
        """Header and lines with every die written out: the same fight, with no seed and no roster."""
        return self.bout.script

    @property
    def scene(self) -> dict[str, int]:
        return self.bout.now.scene

    @property
    def survivors(self) -> Any:
        """Everyone still standing, as worn as they are now, ready to put into another fight."""
        from combatkit.api import preparing

        return preparing.roster(survivors(self.bout.now), self.bout.cast.system)

    @property
    def rolls(self) -> pd.DataFrame:
        """One row a roll."""
        from combatkit.api import frames

        return frames.rolls(self.bout)

    @property
    def log(self) -> pd.DataFrame:
        """One row an event, in words."""
        from combatkit.api import frames

        return frames.Log.of(self.bout)

    @property
    def status(self) -> pd.DataFrame:
        """One row a fighter."""
        from combatkit.api import frames

        return frames.status(self.bout)

    def odds(self, tactics: str = "plain") -> Odds:
        """Each side's chance from here on: exact if the fight is small enough, else simulated.

        `tactics="best"` has both sides play their best, and is exact or refused.
        """
        from combatkit.analysis.odds import odds

        return odds(self.bout.now, tactics, progress=True)

    def advice(self) -> pd.DataFrame:
        """One row a legal move, with the mover's chance after it. Empty at a roll."""
        from combatkit.analysis.advice import advice
        from combatkit.analysis.frames import AdviceTable

        return AdviceTable.of(advice(self.bout.now))

    def simulate(self, n: int = 10_000, seed: int | None = None) -> pd.DataFrame:
        """Play on from here `n` times by plain tactics, one row a fight. `seed` defaults to the fight's."""
        from combatkit.analysis.simulation import simulate

        return simulate(self.bout.now, n, self.seed if seed is None else seed)

    def review(self) -> Review:
        """The odds through the fight so far, what moved them, and the best move at each choice."""
        from combatkit.analysis.review import review

        return review(self.bout.moments)

    def mistakes(self) -> Screen:
        """A form that sets you back at each choice that the review marked, to try again."""
        from combatkit.forms.mistakes import mistakes_form

        return mistakes_form(self.bout, self._opponent.sides)

    def hand_over(self, side: str, tactics: str | None = "best") -> Self:
        """Have the machine move and roll for a side, by "plain" or "best" tactics. None takes it back."""
        self._opponent.hand_over(side, tactics)
        self._opponent.play()
        self.form.changed()
        return self

    def show_odds(self, shown: bool = True) -> Self:
        """Show or hide the form's win bar and the chance after each move."""
        self.form.adviser.show_odds(shown)
        return self

    def markdown(self) -> str:
        """The log as Markdown."""
        from combatkit.prep import exports

        return exports.markdown(self.bout)

    def bbcode(self) -> str:
        """The log as BBCode, for a forum."""
        from combatkit.prep import exports

        return exports.bbcode(self.bout)

    @cached_property
    def form(self) -> FightForm:
        return FightForm(self.bout, self._opponent)

    def __repr__(self) -> str:
        return self.form.text()

    def _repr_mimebundle_(self, include: object = None, exclude: object = None) -> dict[str, object]:
        return self.form._repr_mimebundle_()

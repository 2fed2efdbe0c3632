"""`ck.fight`, and the fight that it returns."""

from __future__ import annotations

from functools import cached_property
from typing import TYPE_CHECKING, Any, ClassVar, Self

from combatkit import systems
from combatkit.analysis.tactics.opponent import Opponent, play_out
from combatkit.api.fight_odds import FightOdds
from combatkit.engine.core.steps import Over
from combatkit.engine.core.system import System
from combatkit.engine.history.history import History
from combatkit.errors import InputError
from combatkit.forms.fight.form import FightForm
from combatkit.messages import tr
from combatkit.prep import exports
from combatkit.view.screen import MimeBundle, Screen

if TYPE_CHECKING:
    import pandas as pd

    from combatkit.prep.survivors import Survivors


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
    by sensible tactics. `roster` is anything that `ck.roster` takes. Messages count lines from `first_line`.
    """
    system = systems.find(system)
    if auto and my_dice:
        raise InputError(tr("--auto draws dice, and --my-dice forbids that. Choose one."))
    if roster is not None:
        from combatkit.api import roster_files

        roster = roster_files.roster(roster, system)
    history = History.from_text(
        system, text, seed=seed, my_dice=my_dice, roster=roster, first_line=first_line
    )
    if auto:
        play_out(history)
    Fight.latest = Fight(history)
    return Fight.latest


class Fight(FightOdds):
    """A fight, which shows as a live form. The form and this object are always the same fight."""

    latest: ClassVar[Fight | None] = None
    """The one whose figures `%roll` knows by name."""

    def __init__(self, history: History) -> None:
        self.history = history
        self._opponent = Opponent(history)

    @classmethod
    def of(cls, form: FightForm) -> Self:
        """The fight that a form plays."""
        fight = cls(form.history)
        fight._opponent, vars(fight)["form"] = form.opponent, form
        return fight

    def play(self, lines: str) -> Self:
        """Play one line or several. If any is refused, nothing changes."""
        self.history.play(lines)
        self._opponent.play()
        return self

    def undo(self) -> Self:
        """Take back the last line. Against the machine, take back your own last line and its replies."""
        self.form.undo()
        return self

    def redo(self) -> Self:
        self._opponent.redo()
        return self

    def auto(self, tactics: object = "sensible", targets: str | None = None) -> Self:
        """Play on to the end, by any tactics that `odds` takes."""
        play_out(self.history, tactics, targets)
        return self

    def start_again(self) -> Self:
        """Take back every move and roll. One `undo` brings them all back."""
        self.history.start_again()
        self._opponent.play()
        return self

    def amend(self, number: int, line: str) -> Self:
        """Replace that one of `lines`, counted from 1, and keep every later line that still fits.

        The others go to `set_aside`. An empty `line` removes it. One `undo` restores everything.
        """
        self.history.amend(number, line)
        self._opponent.play()
        return self

    def retry(self) -> Self:
        """Play those lines of `set_aside` that fit now."""
        self.history.retry()
        self._opponent.play()
        return self

    def add(self, fighters: object, side: str | None = None) -> Self:
        """Bring in someone whom the header did not foresee: `"Kai: ninja"`, `"2 thugs"`, or a roster."""
        from combatkit.prep.next_fight import add_fighters

        add_fighters(self.history, fighters, side)
        self._opponent.play()
        return self

    def next(
        self, foes: object, rest: object = None, *, side: str | None = None, seed: int | None = None
    ) -> Fight:
        """A new fight: the party as this one left it, under the same house rules, against new foes.

        `rest` is what each gets back first, such as `"health +4"` or `"full"`. `side` names the party.
        The machine keeps the side that it was handed, and the players' view moves on to the new fight.
        """
        from combatkit.prep.next_fight import next_history

        following = Fight.of(self.form.next_form(next_history(self.history, foes, rest, side, seed)))
        following._opponent.play()
        Fight.latest = following
        return following

    def players_view(self) -> Screen:
        """A live form to show the table. It holds no secrets, no odds and no GM tools."""
        return self.form.players_view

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
    def lines(self) -> list[str]:
        """The script's lines, without its header."""
        return self.history.lines

    @property
    def set_aside(self) -> list[str]:
        """The lines that no longer fitted after `amend`."""
        return [line.text for line in self.history.set_aside]

    @property
    def following(self) -> Fight | None:
        """The fight that the form's Next fight began."""
        return Fight.of(self.form.following) if self.form.following else None

    @property
    def scene(self) -> dict[str, int]:
        return self.history.now.scene

    @property
    def survivors(self) -> Survivors:
        """Everyone still standing, as worn as they are now, ready to put into another fight."""
        from combatkit.prep.survivors import Survivors

        return Survivors(self.history.now)

    @property
    def rolls(self) -> pd.DataFrame:
        """One row a roll."""
        from combatkit.api import fight_frames

        return fight_frames.rolls(self.history)

    @property
    def log(self) -> pd.DataFrame:
        """One row an event, in words."""
        from combatkit.api import fight_frames

        return fight_frames.Log.of(self.history)

    @property
    def status(self) -> pd.DataFrame:
        """One row a fighter."""
        from combatkit.api import fight_frames

        return fight_frames.status(self.history)

    def markdown(self, gm: bool = False, *, round: int | None = None, post: int | None = None) -> str:
        """The log as Markdown: all of it, one round, or one fighter's turn. -1 is the latest.

        It holds no secrets unless `gm` is true.
        """
        return exports.markdown(self.history, gm, exports.Part(round, post))

    def bbcode(self, gm: bool = False, *, round: int | None = None, post: int | None = None) -> str:
        """The log as BBCode, for a forum. It takes what `markdown` takes."""
        return exports.bbcode(self.history, gm, exports.Part(round, post))

    def discord(
        self, gm: bool = False, *, round: int | None = None, post: int | None = None
    ) -> exports.Pieces:
        """The same as `markdown`, as a list of pieces of at most 2,000 characters."""
        return exports.discord(self.history, gm, exports.Part(round, post))

    @cached_property
    def form(self) -> FightForm:
        return FightForm(self.history, self._opponent)

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self).of, (self.form,)

    def __repr__(self) -> str:
        return self.form.text()

    def _repr_mimebundle_(self, include: object = None, exclude: object = None) -> MimeBundle:
        return self.form._repr_mimebundle_()

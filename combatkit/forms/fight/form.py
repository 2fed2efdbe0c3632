"""The live form of a fight. It answers clicks; the fight itself is in the `History`."""

import shlex
from contextlib import suppress
from functools import cached_property
from typing import Any, Self

from combatkit import systems
from combatkit.analysis.tactics.opponent import Opponent, play_out
from combatkit.engine.core.rolls import Roll
from combatkit.engine.core.system import System
from combatkit.engine.history.history import History
from combatkit.engine.script.header import Sheets
from combatkit.errors import InputError
from combatkit.forms.fight.copying import LogCopier
from combatkit.forms.fight.corrections import Correction
from combatkit.forms.fight.dice_entry import dice_in_brackets
from combatkit.forms.fight.gm_tools import GmTools
from combatkit.forms.fight.layout import FightLayout, Viewpoint
from combatkit.forms.fight.next_fight_form import NextFightForm
from combatkit.forms.fight.players import PlayersView
from combatkit.forms.fight.states import SavedFight, fight_state, read_state
from combatkit.forms.fight.stepping import stepped
from combatkit.forms.fight.still import still_html, still_text
from combatkit.forms.odds.adviser import Adviser
from combatkit.messages import tr
from combatkit.view.markup import Html, h, join
from combatkit.view.parts import tabs
from combatkit.view.screen import Copy, Fields, NewCell, Screen, Window


class FightForm(Screen):
    def __init__(self, history: History, opponent: Opponent | None = None, in_notebook: bool = True) -> None:
        self.history = history
        self.opponent = opponent or Opponent(history)
        self.adviser = Adviser(self.opponent, self.look_at)
        self.gm_tools = GmTools(history, self.adviser.reply)
        self.copier = LogCopier(history)
        self.onward = NextFightForm(history, self._go_on)
        self.following: FightForm | None = None
        """The fight that Next fight began."""
        self.variable: str | None = None
        """The name that `--as` gave it."""
        self._in_notebook = in_notebook
        self._is_first = True
        self._successor: FightForm | None = None
        """The fight that was last begun from this one, by a click or in Python."""
        self._tab: int | None = None
        self._view = Viewpoint()
        history.watchers.append(self._fight_changed)

    @classmethod
    def from_saved(
        cls,
        state: Any,
        in_notebook: bool = True,
        system: str | System | None = None,
        roster: Sheets | None = None,
    ) -> Self:
        """The form that `saved` was called on."""
        name = state.get("system") if isinstance(state, dict) else None
        saved = read_state(systems.find(system or str(name)), state)
        saved.opponent.history.roster = roster or {}
        form = cls(saved.opponent.history, saved.opponent, in_notebook)
        form._take_options(saved)
        return form

    def saved(self) -> dict[str, Any]:
        retry = (self.adviser.saved() or {}).get("retry")
        return fight_state(
            self.opponent, self.adviser.shows_odds, retry, self.following and self.following.saved()
        )

    def restore(self, state: Any) -> None:
        saved = read_state(self.history.cast.system, state)
        self.history.resume(saved.opponent.history)
        self.opponent.sides = saved.opponent.sides
        self._take_options(saved)
        self.changed()

    def __reduce__(self) -> tuple[Any, ...]:
        system, roster = (
            self.history.cast.system,
            {name: dict(each) for name, each in self.history.roster.items()},
        )
        is_known = system.name in systems.names() and systems.find(system.name) is system
        arguments = (self.saved(), self._in_notebook, system.name if is_known else system, roster)
        return type(self).from_saved, arguments, {"variable": self.variable}

    @property
    def revision(self) -> object:
        return self.history.revision

    @property
    def options(self) -> str:
        """What follows the system's name in a cell that plays this fight again."""
        words = ["--seed", str(self.history.seed), *["--my-dice"] * self.history.my_dice]
        words += ["--as", self.variable] if self.variable else []
        words += ["--no-odds"] * (not self.adviser.shows_odds)
        for side, tactics in self.opponent.named_sides.items():
            words += ["--machine", f"{side}:{tactics}"]
        return shlex.join(words)

    @property
    def cell(self) -> str:
        """A cell that plays this fight again."""
        return f"%%fight {self.history.cast.system.name} {self.options}\n{self.history.script}".rstrip()

    @property
    def fights(self) -> list["FightForm"]:
        """This one, and those that have followed it."""
        return [self, *(self.following.fights if self.following else ())]

    @cached_property
    def players_view(self) -> PlayersView:
        view = PlayersView(lambda: self._on_the_table.history)
        self.watch(view.keep_up)
        return view

    @property
    def can_undo(self) -> bool:
        return self.opponent.can_undo or self.history.rewritten_at is not None

    def undo(self) -> None:
        """Take back the player's last line or change to the past, and whatever the machine did after it."""
        if self.history.rewritten_at is None:
            self.opponent.undo()
        else:
            self.history.undo(self.opponent.last_own_line() or 0)

    def next_form(self, history: History) -> "FightForm":
        """The form of the fight after this one, with the same settings. The players' view moves on to it."""
        opponent = Opponent(history)
        party, foes = history.cast.side_names[0], history.cast.side_names[-1]
        played_side = self.history.now.sides[self.history.cast.names.index(history.cast.names[0])]
        for side, tactics in self.opponent.sides.items():
            opponent.sides[party if side == played_side else foes] = tactics
        form = self._succeeded_by(opponent)
        form.adviser.shows_odds = self.adviser.shows_odds
        self.changed()
        return form

    def look_at(self, length: int) -> None:
        """Show the fight as it was when its history had this many snapshots."""
        self._view.cursor = length if 0 < length < len(self.history.snapshots) else None

    def do_play(self, value: str, fields: Fields) -> None:
        self._play(value)

    def do_roll(self, value: str, fields: Fields) -> None:
        self._throw("")

    def do_dice(self, value: str, fields: Fields) -> None:
        self._throw(dice_in_brackets(fields.get("dice", "")))

    def do_auto(self, value: str, fields: Fields) -> None:
        play_out(self.history)

    def do_undo(self, value: str, fields: Fields) -> None:
        if self.can_undo:
            self.undo()

    def do_redo(self, value: str, fields: Fields) -> None:
        if self.history.can_redo:
            self.opponent.redo()

    def do_again(self, value: str, fields: Fields) -> None:
        self.history.start_again()
        self.adviser.reply()

    def do_correct(self, value: str, fields: Fields) -> None:
        place = _number(value)
        if place is not None and 0 < place < len(self.history.snapshots):
            self._view.correction = Correction(self.history, place, self._corrected)

    def do_retry(self, value: str, fields: Fields) -> None:
        self.history.retry()
        self.adviser.reply()

    def do_discard(self, value: str, fields: Fields) -> None:
        self.history.discard()

    def do_step(self, value: str, fields: Fields) -> None:
        self.look_at(stepped(self.history.snapshots, len(self._view.shown(self.history)), value))

    def do_resume(self, value: str, fields: Fields) -> None:
        self.history.rewind(len(self._view.shown(self.history)))

    def do_target(self, value: str, fields: Fields) -> None:
        self._view.target = _number(value.partition(":")[2])

    def do_modifier(self, value: str, fields: Fields) -> None:
        self._view.modifier = _number(value.partition(":")[2]) or 0

    def do_grant(self, value: str, fields: Fields) -> None:
        word, _, given = value.partition(":")
        number = 1 if given == "true" else _number(given)
        self._view.grants = {
            key: n for key, n in (self._view.grants | {word: number}).items() if n is not None and n >= 0
        }

    def do_rule(self, value: str, fields: Fields) -> None:
        self._view.rule = (
            value if value in self.history.cast.system.rulebook and value != self._view.rule else None
        )

    def do_earlier(self, value: str, fields: Fields) -> None:
        self._view.events_shown *= 2

    def do_tab(self, value: str, fields: Fields) -> None:
        self._tab = _number(value)

    def do_players(self, value: str, fields: Fields) -> Window:
        return Window(self.players_view)

    def do_cell(self, value: str, fields: Fields) -> NewCell:
        return NewCell(self.cell)

    def do_copy(self, value: str, fields: Fields) -> Copy:
        return Copy(self.cell)

    def static_html(self) -> Html:
        return join([still_html(form.history) for form in self.fights])

    def text(self) -> str:
        return "\n\n".join(still_text(form.history) for form in self.fights)

    def html(self) -> Html:
        fights = self.fights
        if not self._is_first or len(fights) == 1:
            return self._drawn()
        shown = self._tab if self._tab in range(len(fights)) else len(fights) - 1
        names = {n: tr("Fight {number}", number=n + 1) for n in range(len(fights))}
        body = self.embed("next", fights[shown]) if shown else self._drawn()
        return h("div.ck-fights", tabs(names, shown, "tab", tr("Fights")), body)

    @property
    def _on_the_table(self) -> "FightForm":
        return self._successor._on_the_table if self._successor else self

    def _drawn(self) -> Html:
        return FightLayout(self, self._view, self._in_notebook).html()

    def _take_options(self, saved: SavedFight) -> None:
        self.adviser.shows_odds = saved.odds
        self.following = self._successor = self._tab = None
        self.adviser.restore({"retry": saved.retry})
        if saved.following:
            saved.following.opponent.history.roster = self.history.roster
            self._follow_with(self._succeeded_by(saved.following.opponent))._take_options(saved.following)

    def _go_on(self, history: History) -> None:
        self._follow_with(self.next_form(history))

    def _succeeded_by(self, opponent: Opponent) -> "FightForm":
        self._successor = FightForm(opponent.history, opponent, self._in_notebook)
        self._successor.watch(self.changed)
        return self._successor

    def _follow_with(self, form: "FightForm") -> "FightForm":
        """Show it as a further tab of this form."""
        self.following, self._tab, form._is_first = form, None, False
        return form

    def _fight_changed(self) -> None:
        self._view.forget()
        self.error = self.gm_tools.error = self.onward.error = None
        self.changed()

    def _corrected(self) -> None:
        self._view.correction = None
        self.adviser.reply()

    def _play(self, lines: str) -> None:
        self.history.play(lines)
        self.adviser.reply()

    def _throw(self, dice: str) -> None:
        if not isinstance(self.history.now.question, Roll):
            raise InputError(tr("No roll is due now."))
        modifier = f"{self._view.modifier:+d}" if self._view.modifier else ""
        self._play(" ".join(part for part in (self.history.now.moves[0], modifier, dice) if part))


def _number(text: str) -> int | None:
    with suppress(ValueError):
        return int(text[:6])
    return None

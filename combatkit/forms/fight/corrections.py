"""Changing a line that was played, and the lines that were set aside by that."""

from collections.abc import Callable
from contextlib import suppress

from combatkit.engine.history.history import History
from combatkit.engine.history.snapshots import Chose
from combatkit.errors import InputError
from combatkit.forms.fight.dice_entry import dice_in_brackets
from combatkit.messages import tr, tr_in, tr_n
from combatkit.view.markup import Child, Html, h
from combatkit.view.parts import button, note, row, select_field, text_field
from combatkit.view.screen import Fields, Screen

_MOST_LISTED = 50


class Correction(Screen):
    """For one line of one history. Any change to the fight makes it stale."""

    def __init__(self, history: History, place: int, done: Callable[[], None]) -> None:
        """`place` is that of the snapshot whose move or dice were clicked."""
        self._history, self._done = history, done
        self.number, self._line = next(
            (number, line)
            for number, line in enumerate(history.played, 1)
            if place in (line.first, line.thrown_at)
        )
        self._is_about_dice = place == self._line.thrown_at

    def do_change(self, value: str, fields: Fields) -> None:
        words, typed = fields.get("words", self._line.words), fields.get("dice", "").strip()
        try:
            self._amend(f"{words} {dice_in_brackets(typed)}" if typed else words)
        except InputError:
            # The dice went with the old move, and the new one may take others, or none.
            if words != self._line.words and typed == self._dice:
                with suppress(InputError):
                    return self._amend(words)
            raise

    def do_remove(self, value: str, fields: Fields) -> None:
        self._amend("")

    def do_cancel(self, value: str, fields: Fields) -> None:
        self._done()

    def html(self) -> Html:
        line, snapshots = self._line, self._history.snapshots
        words: Child = text_field(tr("Line"), "words", line.words, data_autofocus=not self._is_about_dice)
        if isinstance(snapshots[line.first].action, Chose):
            moves = {move: move for move in (line.words, *snapshots[line.first - 1].moves)}
            words = select_field(
                tr_in("noun", "Move"), "words", moves, line.words, data_autofocus=not self._is_about_dice
            )
        elif line.throw:
            words = h("div", line.words)
        label = tr("Dice ({dice})", dice=line.throw.roll.dice) if line.throw else ""
        return h(
            "form.ck-correction",
            h("div.ck-prompt", tr("Correct line {number}", number=self.number)),
            words,
            text_field(label, "dice", self._dice, data_autofocus=self._is_about_dice) if line.throw else None,
            h("div.ck-muted", tr("Later lines stay if they still fit. Undo restores everything.")),
            self.alert(),
            row(
                button(tr("Change it"), kind="primary"),
                button(tr("Remove it"), "remove"),
                button(tr("Cancel"), "cancel", kind="quiet"),
            ),
            data_do="change",
        )

    @property
    def _dice(self) -> str:
        return str(self._line.throw.written).strip("[]").replace(",", ", ") if self._line.throw else ""

    def _amend(self, text: str) -> None:
        self._history.amend(self.number, text)
        self._done()


def set_aside_note(history: History) -> Child:
    lines = history.set_aside
    if not lines:
        return None
    summary = tr_n(
        "{n:,} line no longer fits, and is set aside.",
        "{n:,} lines no longer fit, and are set aside.",
        len(lines),
    )
    entries = [
        h("li", h("span.ck-muted", tr("Round {number}", number=line.round)), " ", line.text)
        for line in lines[:_MOST_LISTED]
    ]
    tip = tr("Plays those that fit now, once you have played what was missing.")
    return note(
        h("b", summary),
        h("ul", entries, h("li", "…") if len(lines) > _MOST_LISTED else None, tabindex=0, aria_label=summary),
        row(
            button(tr("Try them again"), "retry", title=tip),
            button(tr("Discard them"), "discard", kind="quiet"),
        ),
        tone="warn",
        class_="ck-set-aside",
    )

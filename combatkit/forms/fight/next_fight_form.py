"""What a finished fight offers: new foes for the party, after a rest if wanted."""

from collections.abc import Callable

from combatkit.engine.history.history import History
from combatkit.engine.history.party import party_of
from combatkit.messages import term, tr
from combatkit.view.markup import Html, h
from combatkit.view.parts import button, row, select_field, text_field
from combatkit.view.screen import Fields, Screen
from combatkit.words import listed


class NextFightForm(Screen):
    def __init__(self, history: History, start: Callable[[History], None]) -> None:
        self._history, self._start = history, start
        self._is_open = False
        self._typed: Fields = {}

    @property
    def revision(self) -> object:
        return self._history.revision, self._is_open

    def do_open(self, value: str, fields: Fields) -> None:
        self._is_open = not self._is_open

    def do_start(self, value: str, fields: Fields) -> None:
        from combatkit.prep.next_fight import next_history

        self._typed = dict(fields)
        self._start(
            next_history(self._history, fields.get("foes", ""), fields.get("rest"), fields.get("side"))
        )
        self._is_open = False

    def html(self) -> Html:
        if not self._is_open:
            return h("div.ck-onward", button(tr("Next fight"), "open", kind="primary", data_autofocus=True))
        now, system = self._history.now, self._history.cast.system
        sides = {now.sides[who]: now.sides[who] for who in now.table.standing}
        sheets = self._history.sheet_names
        example = f"2 × {(list(system.bundled) or sheets)[-1]}"
        return h(
            "form.ck-stack",
            select_field(tr("Who goes on"), "side", sides, party_of(now)) if len(sides) > 1 else None,
            text_field(
                tr("New foes"), "foes", self._typed.get("foes", ""), placeholder=example, data_autofocus=True
            ),
            h("div.ck-muted", tr("Choose from {choices}.", choices=listed(sheets, "or", 30))),
            text_field(
                tr("A rest first, if any: an amount, or full"),
                "rest",
                self._typed.get("rest", ""),
                placeholder=f"{term(system.life.name)} +4",
            ),
            self.alert(),
            row(
                button(tr("Begin the next fight"), kind="primary"), button(tr("Cancel"), "open", kind="quiet")
            ),
            data_do="start",
        )

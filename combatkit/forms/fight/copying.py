"""Copying the log, or a part of it, for a forum or a chat."""

from combatkit.engine.history.history import History
from combatkit.engine.history.public_log import has_secrets
from combatkit.messages import tr
from combatkit.prep import exports
from combatkit.view.markup import Html, h
from combatkit.view.parts import button, row, select_field, toggle_field
from combatkit.view.screen import Copy, Fields, Screen

_MOST_ROUNDS_OFFERED = 50


class LogCopier(Screen):
    def __init__(self, history: History) -> None:
        self._history = history
        self._pieces: list[exports.Export] = []
        self._pieces_at = history.revision
        self._copied = 0

    def do_export(self, value: str, fields: Fields) -> Copy:
        kind, _, typed = fields.get("part", "").partition(" ")
        number = int(typed) if typed.removeprefix("-").isdecimal() and len(typed) < 6 else None
        part = exports.Part(post=number) if kind == "post" else exports.Part(round=number)
        gm, self._pieces = fields.get("secrets") == "true", []
        if value == "Discord":
            self._pieces, self._pieces_at = exports.discord(self._history, gm, part), self._history.revision
            return self.do_piece("1", fields) or Copy("")
        return Copy((exports.bbcode if value == "BBCode" else exports.markdown)(self._history, gm, part))

    def do_piece(self, value: str, fields: Fields) -> Copy | None:
        numbers = {str(number): number for number in range(1, len(self._pieces) + 1)}
        if value not in numbers:
            return None
        self._copied = numbers[value]
        return Copy(self._pieces[self._copied - 1])

    def html(self) -> Html:
        rounds = range(exports.rounds_played(self._history.snapshots), 0, -1)[:_MOST_ROUNDS_OFFERED]
        parts = {"": tr("The whole fight"), "post -1": tr("The latest post")}
        parts |= {f"round {number}": tr("Round {number}", number=number) for number in rounds}
        pieces = [
            button(number, "piece", number, pressed=number == self._copied)
            for number in range(1, len(self._pieces) + 1)
        ]
        has_pieces = len(pieces) > 1 and self._pieces_at == self._history.revision
        return h(
            "div.ck-copier",
            row(
                select_field(tr("Which part"), "part", parts, ""),
                [button(markup, "export", markup, "quiet") for markup in ("Markdown", "BBCode", "Discord")],
                toggle_field(tr("With secrets"), "secrets", False)
                if has_secrets(self._history.now)
                else None,
            ),
            row(h("span.ck-muted", tr("Paste each piece in turn:")), pieces) if has_pieces else None,
            data_fields=True,
        )

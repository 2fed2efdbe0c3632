"""The source of a `%%fight` cell, kept in step with its form. What the user typed stays as it was typed."""

import re
from bisect import bisect_left
from collections.abc import Sequence
from typing import Any, Self

from combatkit.engine.history.history import History
from combatkit.engine.script.header import split_cell
from combatkit.engine.script.transcript import script_lines
from combatkit.errors import InputError
from combatkit.forms.fight.form import FightForm
from combatkit.messages import tr
from combatkit.notebook.options import FIGHT_SWITCHES, FIGHT_VALUES, find_options

_OPENING = re.compile(r"(?:[^\S\n]*(?:#.*)?\n)*+[^\S\n]*[%％]{1,2}fight(?!\S).*")
_SET_BY_CLICKS = ("seed", "no-odds", "machine")
_BEYOND_A_CELL = ("next", "retry")
# A typed line that leaves something open can change the meaning of those that closely follow it.
_LINES_CHECKED = 3


class FightCell:
    def __init__(self, opening: str, body: str, form: FightForm) -> None:
        self._form, self._history = form, form.history
        above, newline, self._magic_line = opening.rpartition("\n")
        self._above, self._body = above + newline, body
        self._header, script = split_cell(body)
        self._divider = body[len(self._header) : len(body) - len(script)] or "---"
        # The form's own comments are written anew each time.
        own = _comments(self._history.script_body.splitlines())
        self._rows = [row for row in script.rstrip().split("\n")[1:] if row.strip() not in own]
        self._as_run = self._history.script
        self._options_as_run = self._options()
        self._replays: dict[tuple[object, ...], tuple[int, list[str]] | None] = {}

    @classmethod
    def of(cls, source: str, form: FightForm) -> Self | None:
        """None unless the cell is the fight itself: code may call the magic too."""
        source = source.replace("\r\n", "\n")
        opening = _OPENING.match(source)
        return opening and cls(opening[0], source[opening.end() + 1 :], form)

    def source(self) -> str:
        moved = self._history.script != self._as_run
        body = f"{self._whole_header()}{self._divider}\n{self._script()}" if moved else self._body
        return f"{self._above}{self._line(moved)}\n{body}".rstrip()

    def position(self) -> str:
        return self._form.cell

    def holds_all(self) -> bool:
        state = self._form.saved()
        return not any(state.get(key) for key in _BEYOND_A_CELL)

    def restore(self, state: Any) -> None:
        """The moves come back, but the fighters are those that the cell has now."""
        if not isinstance(state, dict) or not isinstance(state.get("script"), str):
            raise InputError(tr("The work that was kept is damaged, and cannot be read."))
        history, script = self._history, state["script"]
        same_fighters = script.startswith(history.cast.header)
        if not same_fighters:
            script = f"{history.cast.header}---{split_cell(script)[1]}"
        seed = state.get("seed") if same_fighters and not history.seed_is_given else history.seed
        self._form.restore({**state, "script": script, "seed": seed})

    def _options(self) -> dict[str, list[str]]:
        line = self._form.options
        found = list(find_options(line, FIGHT_VALUES, FIGHT_SWITCHES))
        return {name: [line[o.start : o.end] for o in found if o.name == name] for name in _SET_BY_CLICKS}

    def _line(self, moved: bool) -> str:
        line = self._magic_line
        typed = list(find_options(line, FIGHT_VALUES, FIGHT_SWITCHES))
        # A seed that was picked at random is written down, since typed lines may leave their dice to it.
        unseeded = not any(option.name == "seed" for option in typed)
        changed = {
            name: words
            for name, words in self._options().items()
            if words != self._options_as_run[name] or (name == "seed" and unseeded)
        }
        for option in reversed(typed):
            # The script now holds what --auto played, or the user has taken that back.
            if option.name in changed or (option.name == "auto" and moved):
                line = line[: option.start].rstrip() + line[option.end :]
        return " ".join([line.rstrip(), *(word for words in changed.values() for word in words)])

    def _whole_header(self) -> str:
        typed = self._header if self._header.endswith("\n") or not self._header else f"{self._header}\n"
        if not (added := self._history.added_header):
            return typed
        # Fighters can be added only to a plain list of them. An empty one stands for the whole roster.
        plain = [row for row in typed.split("\n") if _plays(row)]
        listed = (
            plain and plain[0][0] not in " \t{" and any(not re.match(r"rules\b|\s", row) for row in plain)
        )
        return typed + added if listed else self._history.cast.header

    def _script(self) -> str:
        rows = self._rows
        kept = len(rows)
        if self._lines_after(kept) is None:
            kept = max(0, bisect_left(range(kept), True, key=lambda n: self._lines_after(n) is None) - 1)
        lines = self._lines_after(kept)
        own = _comments(self._history.script_body.splitlines())
        return "\n".join([*rows[:kept], *_comments(rows[kept:]), *(lines or ()), *own])

    def _lines_after(self, kept: int) -> list[str] | None:
        """What leads from the first typed rows to the present. None if the fight has parted from them."""
        rows = [row for row in self._rows[:kept] if _plays(row)]
        if not rows:
            return self._history.lines
        snapshots = self._history.snapshots
        if len(snapshots) == 1 or (length := self._reached(rows)) is None:
            return None
        opened = [n for n in range(length + 1, len(snapshots)) if snapshots[n].opens]
        checked = opened[_LINES_CHECKED - 1] if len(opened) >= _LINES_CHECKED else len(snapshots)
        if self._reached([*rows, *script_lines(snapshots[length:checked])]) != checked:
            return None
        return script_lines(snapshots[length:])

    def _reached(self, rows: Sequence[str]) -> int | None:
        """How many of the fight's snapshots these rows give, if they give no others."""
        history = self._history
        key = (history.cast.header, history.seed, *rows)
        if key not in self._replays:
            self._replays[key] = _replay(history.branch(1), rows)
        length, lines = self._replays[key] or (0, [])
        same = 0 < length <= len(history.snapshots) and script_lines(history.snapshots[:length]) == lines
        return length if same else None


def _replay(history: History, rows: Sequence[str]) -> tuple[int, list[str]] | None:
    try:
        history.play("\n".join(rows))
    except InputError:
        return None
    return len(history.snapshots), history.lines


def _plays(row: str) -> bool:
    return bool(row.strip()) and not _comments([row])


def _comments(rows: Sequence[str]) -> list[str]:
    return [row for row in rows if row.lstrip().startswith(("#", "＃"))]

"""Keeping a form's work: in the notebook, or else in the browser.

Work belongs to the cell that last made or changed the form, and comes back as that cell ends. So running
the cells again repeats code and clicks in the order in which they happened, and nothing twice.
"""

import json
from contextlib import suppress
from hashlib import sha256
from typing import Any, NamedTuple, Protocol
from weakref import WeakValueDictionary

from combatkit.errors import InputError
from combatkit.messages import tr
from combatkit.notebook.kernel import Cell
from combatkit.view.markup import Child, Html, h, join
from combatkit.view.parts import button
from combatkit.view.screen import Copy, Fields, Screen, Visit

METADATA_KEY = "combatkit"
_MOST_SPARE = 3
_NO_STATE = json.dumps(None)

_holders: "WeakValueDictionary[tuple[str, str], Keeper]" = WeakValueDictionary()


class Work(NamedTuple):
    state: str
    """`Screen.saved()` as text, since saving a notebook sorts keys and a browser rounds long numbers."""
    after: str = ""
    """A digest of the state from which the user went on."""
    code: str = ""
    """A digest of the cells that had led to that state."""
    text: str = ""
    """What the user can copy, should it no longer fit."""


class CellWriter(Protocol):
    """Puts a form's work into the source of the cell that made it."""

    def source(self) -> str: ...

    def holds_all(self) -> bool: ...

    def position(self) -> str:
        """What the source comes to, however it is spelled."""

    def restore(self, state: Any) -> None: ...


class Keeper(Screen):
    """It draws what the user must know about the work, above the form."""

    def __init__(self, screen: Screen, writer: CellWriter | None = None) -> None:
        self._screen, self._writer = screen, writer
        self.cell: Cell | None = None
        self._slot = self._key = self._code = ""
        self._base = self._state = self._read()
        self._spare: list[Work] = []
        """Earlier work that did not come back by itself."""
        self._resumed = self._in_browser = self._replaced = False
        self._source = self._overwrites = ""
        self._sources: dict[str, str] = {}
        """For each source that the cell was given, by its digest, that of the position which it holds."""
        self._edited_after: str | None = None

    @property
    def orders(self) -> dict[str, object]:
        """What the browser is to store, and where. See widgets/keeping.js."""
        if self.cell is None or self._replaced or not self._slot:
            return {}
        records = [{key: text for key, text in work._asdict().items() if text} for work in self._works()]
        orders = {"cell": self.cell.id, "slot": self._slot, "key": self._key, "records": records}
        source = {"source": self._source, "overwrites": self._overwrites} if self._writer else {}
        return {**orders, **source, "inBrowser": self._in_browser}

    @property
    def is_in_notebook(self) -> bool:
        return not self._in_browser

    def cell_ended(self, cell: Cell, place: int) -> bool:
        """Follow a cell that showed or changed the form, as its `place`th. True if work came back."""
        state = self._read()
        if self.cell is not None and state == self._state:
            return False
        if self._in_browser and self._state != self._base:
            self._state = state
            return False
        if self.cell is not None:
            self._writer = None
        if cell is self.cell:
            # It was clicked while the cell ran, so its earlier work has had its turn.
            self._base = self._state = state
            return False
        self.cell, self._base, self._state = cell, state, state
        self._code, self._resumed, self._replaced = _digest(self._code + cell.source), False, False
        if type(self._screen).saved is Screen.saved:
            return False
        self._slot = f"{type(self._screen).__name__} {place}"
        self._key = self._key or f"{self._code} {self._slot}"
        self._source = self._overwrites = cell.source
        self._sources = {_digest(cell.source): (start := self._position())}
        if cell.id is None or self._in_browser:
            return False
        self._take_slot(cell.id)
        slots = cell.metadata.get(METADATA_KEY)
        self._spare = _works_in(slots.get(self._slot) if isinstance(slots, dict) else None)
        # The same code may start elsewhere, as it does with dice that no seed fixes.
        fitting = [work for work in self._spare if work.after == start or work.code == self._code]
        return self._resume(fitting[:1])

    def follow(self) -> bool:
        """Take note of what the user has done. True if that changed the work."""
        state, before = self._read(), self._state
        if state != before:
            self._state, self._resumed = state, False
            if self._writer and self.cell:
                self._source = self.cell.source if state == self._base else self._writer.source()
                self._code = _digest(self._source)
                self._sources[self._code] = self._position()
        return state != before

    def move_to_browser(self, records: object, visit: Visit | None) -> None:
        """The browser has found no way to the notebook, and has these records of its own."""
        if self._in_browser:
            return
        self._in_browser, self._writer, self._spare = True, None, _works_in(records)
        if visit:
            self._screen.visited(visit)
            self._base = self._state = self._read()
        self._resume(self._spare[:1] if self._screen.resumes else [])

    def cell_found(self, source: str, written: str | None) -> None:
        """The browser has compared the cell with what it last wrote there, which is None on a new page."""
        if source == written or (written is None and _digest(source) in self._sources):
            self._overwrites, self._edited_after = source, None
        else:
            self._edited_after = self._sources.get(_digest(written or self._overwrites))

    def do_bring_back(self, value: str, fields: Fields) -> None:
        for work in self._offered[:1]:
            # What makes way for it is offered in its turn.
            displaced = [self._work] if self._state != self._base or self._writer else []
            self._restore(work)
            self._spare = [*displaced, *self._spare]

    def do_afresh(self, value: str, fields: Fields) -> None:
        displaced = Work(self._state)
        self._restore(Work(self._base))
        self._spare = [displaced, *self._spare]

    def do_discard(self, value: str, fields: Fields) -> None:
        self._spare = self._offered[1:]

    def do_copy(self, value: str, fields: Fields) -> Copy | None:
        return next((Copy(work.text) for work in self._offered), None)

    @property
    def revision(self) -> object:
        return self._offered[:1]

    def html(self) -> Html:
        return join(self._notices())

    @property
    def has_news(self) -> bool:
        return bool(self._notices())

    def _notices(self) -> list[Html]:
        notices = []
        if self._replaced and self._state != self._base:
            words = tr("Its cell has been run again since, so what you do in this older form is not saved.")
            notices.append(_notice(words, "warn"))
        if self._writer and self._edited_after:
            words = tr(
                "You have edited this cell since it ran, so your clicks are not written into it. "
                "They are saved with the notebook, and offered back when you run the cell."
            )
            notices.append(_notice(words, "warn"))
        if self._resumed:
            afresh = button(tr("Start afresh"), "afresh", kind="quiet") if self._base != _NO_STATE else None
            notices.append(_notice(tr("This is as you left it."), "plain", afresh))
        for work in self._offered[:1]:
            buttons = (
                button(tr("Bring it back"), "bring-back", kind="primary"),
                button(tr("Copy its script"), "copy") if work.text else None,
                button(tr("Discard it"), "discard", kind="quiet"),
            )
            notices.append(_notice(tr("Your earlier work on this form was kept."), "accent", buttons))
        return notices

    @property
    def _offered(self) -> list[Work]:
        spare = {work.state: work for work in self._spare if work.state != self._state}
        return [] if self._replaced else list(spare.values())[:_MOST_SPARE]

    @property
    def _work(self) -> Work:
        if self._writer:
            return Work(self._state, self._edited_after or "", self._code, self._source)
        return Work(self._state, _digest(self._base), self._code)

    def _works(self) -> list[Work]:
        written = self._writer and not self._edited_after and self._writer.holds_all()
        unkept = self._state != self._base or (self._writer and self._edited_after)
        return [self._work, *self._offered] if unkept and not written else self._offered

    def _take_slot(self, cell_id: str) -> None:
        other = _holders.get((cell_id, self._slot))
        if other and other is not self and other.cell and other.cell.id == cell_id:
            other._replaced, other._base, other._writer, other._resumed = True, other._state, None, False
            other.changed()
        _holders[cell_id, self._slot] = self

    def _resume(self, works: list[Work]) -> bool:
        for work in works:
            with suppress(InputError):
                self._restore(work)
                self._resumed = self._state != self._base
                return True
        return False

    def _restore(self, work: Work) -> None:
        try:
            state = json.loads(work.state)
        except (ValueError, RecursionError):
            raise InputError(tr("The work that was kept is damaged, and cannot be read.")) from None
        (self._writer or self._screen).restore(state)
        self._spare = [each for each in self._spare if each.state != work.state]
        self.follow()
        self._screen.changed()

    def _position(self) -> str:
        return _digest(self._writer.position() if self._writer else self._state)

    def _read(self) -> str:
        return json.dumps(self._screen.saved(), ensure_ascii=False)


def _notice(words: str, tone: str, buttons: Child = None) -> Html:
    tools = h("div.ck-tools", buttons) if buttons else None
    return h("div.ck-note.ck-notice", h("span", words), tools, data_tone=tone, role="status", data_key=tone)


def _works_in(records: object) -> list[Work]:
    return [
        Work(*(str(record.get(key, "")) for key in Work._fields))
        for record in (records if isinstance(records, list) else [])
        if isinstance(record, dict) and "state" in record
    ]


def _digest(text: str) -> str:
    return sha256(text.encode(errors="replace")).hexdigest()[:16]

"""A form for one fighter's sheet, drawn from the system's schema."""

import secrets
from contextlib import suppress
from typing import Any

from combatkit.engine.core.system import System
from combatkit.engine.script.header import make_cast, read_sheet
from combatkit.engine.sheet_panel import Draft
from combatkit.engine.sheets.sheet import Sheet
from combatkit.engine.sheets.yaml_text import write_yaml
from combatkit.errors import InputError
from combatkit.forms.editor.boxes import Boxes, label_of
from combatkit.forms.editor.drafts import NAME, Check, draft_of, has_rows, info_of, row_shapes
from combatkit.prep.rosters import template
from combatkit.prep.shapes import shapes_of
from combatkit.view import parts as ui
from combatkit.view.markup import Child, Html, h
from combatkit.view.screen import Fields, NewCell, Screen
from combatkit.view.static import static_frame
from combatkit.words import listed

_TITLE = "Sheet editor"


class SheetEditor(Screen):
    def __init__(self, system: System, sheet: object, name: str) -> None:
        self.system = system
        self._shapes = shapes_of(system.sheet)
        self._set_aside: list[Draft] = []
        self._show(draft_of(system, name, {} if sheet is None else read_sheet(system, sheet).plain()))
        self._untouched = sheet is None

    @property
    def name(self) -> str:
        return self._finished().name

    @property
    def sheet(self) -> dict[str, Any]:
        """The sheet as it stands. Refused while something in it is wrong or missing."""
        return self._finished().sheet or {}

    @property
    def header(self) -> str:
        """The text to paste at the top of a fight."""
        return _header(self._finished())

    @property
    def revision(self) -> object:
        return self._token

    def do_set(self, value: str, fields: Fields) -> None:
        key, _, text = value.partition(":")
        row, _, box = key.rpartition(".")
        record, texts = self.system.sheet, self._draft.texts
        if key == NAME:
            self._draft.name = text
            return
        if found := self._row(row):
            shape = self._shapes[found[0]]
            record, texts, boxes = shape.inner.inner, self._draft.rows[found[0]][found[1]], row_shapes(shape)
        else:
            boxes = {} if row else {field: each for field, each in self._shapes.items() if not has_rows(each)}
        if box in boxes:
            off = boxes[box].kind == "flag" and text == "false"
            texts[box] = "" if off and record and info_of(record, box).default is False else text
            self._untouched = False

    def do_add(self, value: str, fields: Fields) -> None:
        if value in self._shapes and has_rows(self._shapes[value]):
            self._draft.add(value, {})

    def do_remove(self, value: str, fields: Fields) -> None:
        if found := self._row(value):
            self._draft.remove(*found)
            self._untouched = False

    def do_put_back(self, value: str, fields: Fields) -> None:
        if self._draft.removed:
            self._draft.put_back()

    def do_panel(self, value: str, fields: Fields) -> None:
        if self._panel:
            self._panel.click(value)
            self._untouched = False

    def do_start(self, value: str, fields: Fields) -> None:
        """What was typed is set aside, and `do_back` brings it back."""
        if bundled := value.partition(":")[2]:
            draft = draft_of(self.system, self._draft.name, read_sheet(self.system, bundled).plain())
            self._set_aside += [] if self._untouched else [self._draft]
            self._show(draft)
            self._untouched = True

    def do_back(self, value: str, fields: Fields) -> None:
        if self._set_aside:
            earlier = self._set_aside.pop()
            self._set_aside[:0] = [] if self._untouched else [self._draft]
            self._show(earlier)
            self._untouched = False

    def do_new_cell(self, value: str, fields: Fields) -> NewCell:
        """A fight against the first of the system's own fighters whom this one can meet."""
        cell = f"%%fight {self.system.name}\n{self.header}"
        for name, sheet in template(self.system).items():
            with suppress(InputError):
                make_cast(self.system, {self.name: self.sheet} | {name: sheet})
                return NewCell(cell + write_yaml({name: sheet}))
        return NewCell(cell)

    def _show(self, draft: Draft) -> None:
        self._draft, self._token = draft, secrets.token_hex(4)
        self._panel = self.system.sheet_panel(draft) if self.system.sheet_panel else None

    def _row(self, key: str) -> tuple[str, int] | None:
        field, _, number = key.partition(".")
        return next(((field, each) for each in self._draft.rows.get(field, ()) if str(each) == number), None)

    def _finished(self) -> Check:
        check = Check(self.system, self._draft)
        if check.sheet is None:
            raise InputError(f"The sheet is not ready. {_to_do(check)}")
        return check

    def html(self) -> Html:
        check = Check(self.system, self._draft)
        boxes = Boxes(self.system.sheet, self._draft, check, f"ck-{self._token}")
        single = [field for field, shape in self._shapes.items() if not has_rows(shape)]
        own = [field for field in single if field not in Sheet.model_fields]
        body = h(
            "div.ck-editor",
            h("div.ck-editor-top", boxes.name(), self._starting_points()),
            h("div.ck-editor-boxes", map(boxes.field, own)),
            self._panel.draw() if self._panel else None,
            [boxes.rows(field) for field in self._shapes if field not in single],
            h("div.ck-editor-boxes", [boxes.field(field) for field in single if field not in own]),
            ui.section("Header", self._outcome(check)),
            data_key=self._token,
        )
        return ui.frame(_TITLE, body, subtitle=f"{self.system.title} ({self.system.name})")

    def _starting_points(self) -> Child:
        if not self.system.bundled:
            return None
        options = {"": "choose a sheet…"} | {name: name for name in self.system.bundled}
        return (
            ui.select_field("Start from", "start", options, "", do="start", data_autofocus=True),
            ui.button("Back to what I had", "back", kind="quiet") if self._set_aside else None,
        )

    def _outcome(self, check: Check) -> Child:
        ready = check.sheet is not None
        status = "Ready. Paste this at the top of a %%fight cell." if ready else _to_do(check)
        tone: Any = "good" if ready else "bad" if check.faults else "plain"
        return (
            ui.note(status, tone=tone, data_announce=True),
            ui.code_block(_header(check)) if ready else None,
            ui.row(ui.button("Try it in a new cell", "new-cell", kind="primary", disabled=not ready)),
        )

    def _summary(self) -> str:
        check = Check(self.system, self._draft)
        return _to_do(check) if check.sheet is None else _header(check).rstrip()

    def static_html(self) -> Html:
        summary = h("pre", self._summary(), style="white-space:pre-wrap;margin:0")
        return static_frame(_TITLE, summary, subtitle=f"{self.system.name}: run the cell to edit")

    def text(self) -> str:
        return f"{_TITLE} ({self.system.name})\n{self._summary()}"


def _header(check: Check) -> str:
    return write_yaml({check.name: check.sheet})


def _to_do(check: Check) -> str:
    faults = [f"{_place(key)}: {fault}" if key else fault for key, fault in check.faults.items()]
    missing = listed(dict.fromkeys(_place(key).lower() for key in check.missing))
    return " ".join([*faults[:3], *([f"Still needed: {missing}."] if missing else [])])


def _place(key: str) -> str:
    return " › ".join(label_of(part) for part in key.split(".") if not part.isdigit())

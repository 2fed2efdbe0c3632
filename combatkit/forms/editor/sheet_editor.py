"""A form for one fighter's sheet, drawn from the system's schema."""

import secrets
from contextlib import suppress
from pathlib import Path
from typing import Any

from combatkit.engine.core.system import System
from combatkit.engine.script.header import make_cast, read_sheet
from combatkit.engine.sheet_panel import Draft
from combatkit.engine.sheets.sheet import Sheet
from combatkit.engine.sheets.yaml_text import write_yaml
from combatkit.errors import InputError
from combatkit.forms.editor.boxes import Boxes, label_of
from combatkit.forms.editor.drafts import NAME, DraftCheck, draft_of, has_rows, info_of, row_shapes
from combatkit.forms.editor.keeping import KeptDraft, KeptWork
from combatkit.messages import Text, msg, tr
from combatkit.prep.balance.groups import read_group
from combatkit.prep.rosters import NamedSheet, Roster, read_roster, template
from combatkit.prep.saving import FilePath, as_path
from combatkit.prep.shapes import shapes_of
from combatkit.view import parts as ui
from combatkit.view.markup import Child, Html, h
from combatkit.view.screen import Download, Fields, NewCell, Screen
from combatkit.view.static import static_frame
from combatkit.words import fold, listed, quoted, suggest

_TITLE = msg("Sheet editor")
_START_CHANGED = msg(
    "The sheet that this cell starts from has changed, and the new one is shown. Your edits of the old one "
    "are kept: press “Back to what I had”."
)
_USUAL_FILE = "party.csv"


class SheetEditor(Screen):
    def __init__(self, system: System, sheet: object = None, name: object = None) -> None:
        self.system = system
        self._shapes = shapes_of(system.sheet)
        self._set_aside: list[Draft] = []
        own_name, fields = _starting_sheet(system, sheet, None if name is None else str(name))
        self._start = {own_name or "": fields}
        self._show(draft_of(system, tr("Hero") if own_name is None else own_name, fields))
        self._opening = KeptDraft.of(self._draft)
        self._untouched = sheet is None
        self._start_changed = False
        self._file = ""
        self._file_is_taken = False
        self._written = ""
        """The header that the form last put in that file."""

    @property
    def name(self) -> str:
        return self._finished().name

    @property
    def sheet(self) -> NamedSheet:
        """The sheet as it stands. Refused while something in it is wrong or missing."""
        check = self._finished()
        return NamedSheet(check.name, check.sheet or {})

    @property
    def header(self) -> str:
        """The text to paste at the top of a fight."""
        return _header(self._finished())

    @property
    def roster(self) -> Roster:
        """A roster of this one fighter."""
        check = self._finished()
        return Roster(self.system, {check.name: check.sheet or {}})

    def save(self, path: FilePath, overwrite: bool = False) -> Path:
        """Write a roster file. With `overwrite`, one that is there gains this sheet and keeps its others."""
        joining = overwrite and as_path(path).exists()
        roster = read_roster(as_path(path), self.system) | self.roster if joining else self.roster
        return roster.save(path, overwrite)

    def saved(self) -> Any:
        shown, others = KeptDraft.of(self._draft), list(map(KeptDraft.of, self._set_aside))
        work = KeptWork(
            system=self.system.name, start=self._start, shown=shown, set_aside=others, file=self._file
        )
        return work.model_dump(exclude_defaults=True)

    def restore(self, state: Any) -> None:
        """If the cell now starts from another sheet, that one shows, and the saved one is a click away."""
        work = KeptWork.read(state, self.system)
        shown, others = work.shown.draft(), [each.draft() for each in work.set_aside]
        same = (
            DraftCheck(self.system, shown).sheet
            == DraftCheck(self.system, self._opening.draft()).sheet
            is not None
        )
        self._start_changed = work.start != self._start and not (same and shown.name == self._opening.name)
        self._set_aside = [*others, shown] if self._start_changed else others
        self._show(self._opening.draft() if self._start_changed else shown)
        self._untouched, self._file = False, work.file
        self.changed()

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
            self._untouched = self._start_changed = False

    def do_new_cell(self, value: str, fields: Fields) -> NewCell:
        """A fight against the first of the system's own fighters whom this one can meet."""
        cell = f"%%fight {self.system.name}\n{self.header}"
        for name, sheet in template(self.system).items():
            with suppress(InputError):
                make_cast(self.system, {self.name: dict(self.sheet)} | {name: sheet})
                return NewCell(cell + write_yaml({name: sheet}))
        return NewCell(cell)

    def do_save(self, value: str, fields: Fields) -> None:
        """Another's file is changed only on a second click, which says so."""
        file = fields.get("file", "").strip()
        agreed = file == self._file and (value == "join" or bool(self._written))
        self._file, self._file_is_taken, self._written = file, False, self._written if agreed else ""
        if not agreed and as_path(file).exists():
            read_roster(as_path(file), self.system)  # What is no roster is refused, not offered.
            self._file_is_taken = True
        else:
            self.save(file, overwrite=agreed)
            self._written = self.header

    def do_download(self, value: str, fields: Fields) -> Download:
        return Download(f"{self.name}.yaml", self.header)

    def _show(self, draft: Draft) -> None:
        self._draft, self._token = draft, secrets.token_hex(4)
        self._panel = self.system.sheet_panel(draft) if self.system.sheet_panel else None

    def _row(self, key: str) -> tuple[str, int] | None:
        field, _, number = key.partition(".")
        return next(((field, each) for each in self._draft.rows.get(field, ()) if str(each) == number), None)

    def _finished(self) -> DraftCheck:
        check = DraftCheck(self.system, self._draft)
        if check.sheet is None:
            raise InputError(tr("The sheet is not ready. {faults}", faults=_to_do(check)))
        return check

    def html(self) -> Html:
        check = DraftCheck(self.system, self._draft)
        boxes = Boxes(self.system.sheet, self._draft, check, f"ck-{self._token}")
        single = [field for field, shape in self._shapes.items() if not has_rows(shape)]
        own = [field for field in single if field not in Sheet.model_fields]
        body = h(
            "div.ck-editor",
            ui.note(_START_CHANGED, tone="warn") if self._start_changed else None,
            h("div.ck-editor-top", boxes.name(), self._starting_points()),
            h("div.ck-editor-boxes", map(boxes.field, own)),
            self._panel.draw() if self._panel else None,
            [boxes.rows(field) for field in self._shapes if field not in single],
            h("div.ck-editor-boxes", [boxes.field(field) for field in single if field not in own]),
            ui.section(tr("Header"), self._outcome(check)),
            ui.section(tr("Roster file"), self._saving(check)),
            data_key=self._token,
        )
        return ui.frame(_TITLE, body, subtitle=f"{self.system.title} ({self.system.name})")

    def _starting_points(self) -> Child:
        options: dict[str, Text] = {"": tr("choose a sheet…"), **{name: name for name in self.system.bundled}}
        choice = ui.select_field(tr("Start from"), "start", options, "", do="start", data_autofocus=True)
        back = ui.button(tr("Back to what I had"), "back", kind="quiet")
        return choice if self.system.bundled else None, back if self._set_aside else None

    def _outcome(self, check: DraftCheck) -> Child:
        ready = check.sheet is not None
        status = tr("Ready. Paste this at the top of a %%fight cell.") if ready else _to_do(check)
        tone: Any = "good" if ready else "bad" if check.faults else "plain"
        return (
            ui.note(status, tone=tone, data_announce=True),
            ui.code_block(_header(check)) if ready else None,
            ui.row(ui.button(tr("Try it in a new cell"), "new-cell", kind="primary", disabled=not ready)),
        )

    def _saving(self, check: DraftCheck) -> Child:
        waiting, file = check.sheet is None, quoted(self._file)
        remark: Child = None
        if self._file_is_taken:
            warning = tr(
                "{file} is there already. Its other fighters would be kept, but not its titles, colours or "
                "other worksheets.",
                file=file,
            )
            agree = ui.button(tr("Put this sheet in it"), "save", "join", disabled=waiting)
            remark = ui.note(warning, " ", agree, tone="warn", data_announce=True)
        elif self._written and not waiting and self._written == _header(check):
            remark = ui.note(tr("Saved in {file}.", file=file), tone="good", data_announce=True)
        controls = ui.row(
            ui.text_field(tr("File"), "file", self._file or _USUAL_FILE),
            ui.button(tr("Save"), disabled=waiting),
            ui.button(tr("Download"), "download", kind="quiet", disabled=waiting),
        )
        return h("form.ck-editor-file", controls, remark, data_do="save")

    def _summary(self) -> str:
        check = DraftCheck(self.system, self._draft)
        return _to_do(check) if check.sheet is None else _header(check).rstrip()

    def static_html(self) -> Html:
        summary = h("pre", self._summary(), style="white-space:pre-wrap;margin:0")
        return static_frame(
            _TITLE, summary, subtitle=tr("{system}: run the cell to edit", system=self.system.name)
        )

    def text(self) -> str:
        return f"{_TITLE} ({self.system.name})\n{self._summary()}"


def _starting_sheet(system: System, source: object, name: str | None) -> tuple[str | None, dict[str, Any]]:
    """From a sheet, a bundled sheet's name, a header, or a roster of any kind in which `name` picks one."""
    if source is None:
        return name, {}
    is_bare = type(source) is dict and (not source or system.sheet.is_one(source))
    if is_bare or (isinstance(source, str) and fold(source) in map(fold, system.bundled)):
        return name, read_sheet(system, source).plain()
    entries = read_group(system, source, {}).entries
    chosen = [each for each in entries if len(entries) == 1 or fold(each) == fold(name or "")]
    if not chosen:
        hint = suggest(name or "", entries)
        raise InputError(tr("The editor takes one fighter. Say which, with name=. {hint}", hint=hint))
    return chosen[0] if name is None else name, entries[chosen[0]].plain()


def _header(check: DraftCheck) -> str:
    return write_yaml({check.name: check.sheet})


def _to_do(check: DraftCheck) -> str:
    faults = [
        tr("{field}: {value}", field=_place(key), value=fault) if key else fault
        for key, fault in check.faults.items()
    ]
    missing = listed(dict.fromkeys(_place(key).lower() for key in check.missing))
    return " ".join([*faults[:3], *([tr("Still needed: {boxes}.", boxes=missing)] if missing else [])])


def _place(key: str) -> str:
    return " › ".join(label_of(part) for part in key.split(".") if not part.isdigit())

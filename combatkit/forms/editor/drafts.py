"""Between a sheet and a draft of it, and what is wrong with a draft, box by box."""

from collections.abc import Mapping
from functools import cache
from typing import Any

from pydantic import create_model

from combatkit.dice import formula
from combatkit.engine.core.system import System
from combatkit.engine.script.header import read_sheet
from combatkit.engine.script.naming import fighter_fault
from combatkit.engine.sheet_panel import Draft
from combatkit.engine.sheets.fields import tidy_name
from combatkit.engine.sheets.sheet import FieldError, Record
from combatkit.errors import InputError
from combatkit.messages import Text, tr
from combatkit.prep.rosters import fighter_name, read_cell, write_cell
from combatkit.prep.shapes import Shape, shapes_of
from combatkit.words import quoted

# The keys of the boxes that belong to no field: the fighter's or an entry's name, and an entry's bare value.
NAME, VALUE = "@name", "@value"


def has_rows(shape: Shape) -> bool:
    """Whether a field is edited row by row, and not in one box."""
    return shape.kind == "named" or (shape.kind == "list" and shape.inner.kind == "record")


def row_shapes(shape: Shape) -> dict[str, Shape]:
    boxes = shapes_of(shape.inner.inner) if shape.inner.kind == "record" else {VALUE: shape.inner}
    return ({NAME: Shape("text")} if shape.kind == "named" else {}) | dict(boxes)


def box_key(*parts: object) -> str:
    return ".".join(map(str, parts))


def draft_of(system: System, name: str, sheet: Mapping[str, Any]) -> Draft:
    draft = Draft(name)
    for field, value in sheet.items():
        shape = shapes_of(system.sheet)[field]
        if not has_rows(shape):
            draft.texts[field] = _typed(shape, value)
            continue
        for key, entry in value.items() if shape.kind == "named" else enumerate(value):
            values = {NAME: key} | (entry if shape.inner.kind == "record" else {VALUE: entry})
            boxes = row_shapes(shape).items()
            draft.add(field, {box: _typed(each, values[box]) for box, each in boxes if box in values})
    return draft


def _typed(shape: Shape, value: Any) -> str:
    if shape.nested:
        return write_cell(shape, value)
    return str(value).lower() if shape.kind == "flag" else str(value)


class DraftCheck:
    """`faults` and `missing` go by box key. `sheet` is None unless both are empty."""

    def __init__(self, system: System, draft: Draft) -> None:
        self.faults: dict[str, str] = {}
        self.missing: list[str] = []
        self.sheet: dict[str, Any] | None = None
        self._may_be_dice = (system.life.name, "count")
        self.name = self._name(system, draft.name)
        self._row_keys: dict[tuple[str | int, ...], str] = {}
        data = self._boxes(system.sheet, draft.texts, skip_rows=True)
        for field, shape in shapes_of(system.sheet).items():
            if has_rows(shape):
                if entries := self._entries(field, shape, draft.rows[field]):
                    data[field] = entries
                elif not any(map(any, map(dict.values, draft.rows[field].values()))):
                    self.missing += [field] * info_of(system.sheet, field).is_required()
        if self.missing or self.faults.keys() - {NAME}:
            return
        try:
            sheet = read_sheet(system, data).plain()
        except FieldError as error:
            self._place(error)
        else:
            self.sheet = None if self.faults else sheet

    def _name(self, system: System, typed: str) -> str:
        try:
            name = fighter_name(typed) if typed.strip() else ""
        except FieldError as error:
            self._fault(NAME, error.cause)
            return ""
        if fault := fighter_fault(system, [name]) if name else (name, tr("Give the fighter a name.")):
            self._fault(NAME, fault[1])
        return name

    def _boxes(
        self, record: type[Record], texts: Mapping[str, str], *row: object, skip_rows: bool = False
    ) -> dict[str, Any]:
        data = {}
        for field, shape in shapes_of(record).items():
            if text := texts.get(field, "").strip():
                try:
                    data[field] = read_cell(shape, text) if shape.nested else text
                    if row or field not in self._may_be_dice or not _is_dice(text):
                        _alone(record, field).read({field: data[field]})
                except FieldError as error:
                    self._fault(box_key(*row, field), error.cause)
            elif info_of(record, field).is_required() and not (skip_rows and has_rows(shape)):
                self.missing.append(box_key(*row, field))
        return data

    def _entries(self, field: str, shape: Shape, rows: Mapping[int, Mapping[str, str]]) -> Any:
        entries: dict[str | int, Any] = {}
        for number, texts in rows.items():
            if not any(text.strip() for text in texts.values()):
                continue
            row = box_key(field, number)
            key = self._entry_name(row, texts, entries) if shape.kind == "named" else len(entries)
            self._row_keys[field, key] = row
            entries[key] = self._entry(row, shape.inner, texts)
        return entries if shape.kind == "named" else list(entries.values())

    def _entry(self, row: str, shape: Shape, texts: Mapping[str, str]) -> Any:
        before = len(self.faults), len(self.missing)
        try:
            if shape.kind != "record":
                text = texts.get(VALUE, "").strip() or ("0" if shape.kind == "number" else "")
                return read_cell(shape, text) if shape.nested else text
            data = self._boxes(shape.inner, texts, row)
            if before == (len(self.faults), len(self.missing)):
                shape.inner.read(data)
        except FieldError as error:
            self._fault(box_key(row, *error.path[:1]), error.cause)
            return None
        return data

    def _entry_name(self, row: str, texts: Mapping[str, str], taken: Mapping[str | int, Any]) -> str:
        name = texts.get(NAME, "").strip()
        try:
            if not name:
                self.missing.append(box_key(row, NAME))
            elif (name := tidy_name(name)) in taken:
                self._fault(box_key(row, NAME), tr("{name} is there twice.", name=quoted(name)))
        except ValueError as error:
            self._fault(box_key(row, NAME), str(error))
        return name

    def _place(self, error: FieldError) -> None:
        row = self._row_keys.get(error.path[:2])
        self._fault(box_key(row, *error.path[2:3]) if row else box_key(*error.path[:1]), error.cause)

    def _fault(self, key: str, reason: Text) -> None:
        cause = str(reason)
        self.faults[key] = str(FieldError(cause[:1].upper() + cause[1:]))


def _is_dice(text: str) -> bool:
    try:
        return formula(text).has_dice
    except InputError:
        return False


def info_of(record: type[Record], field: str) -> Any:
    return record.model_fields.get(field) or record.model_fields[f"{field}_"]


@cache
def _alone(record: type[Record], field: str) -> type[Record]:
    """A record of this one field, so that each box is checked whatever the others hold."""
    info = info_of(record, field)
    definition: dict[str, Any] = {f"{field}_": (info.rebuild_annotation(), ...)}
    return create_model(record.__name__, __base__=Record, **definition)

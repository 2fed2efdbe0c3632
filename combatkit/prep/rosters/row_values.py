"""Each row's cells as the name and the fields of a sheet."""

import datetime
import re
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from combatkit.engine.sheets.sheet import FieldError, Record
from combatkit.engine.sheets.synonyms import is_dash, is_nothing
from combatkit.messages import tr
from combatkit.prep.rosters import roster_limits as limits
from combatkit.prep.rosters.columns import FROM, LEAVE_OUT, NAME, NOTES, ColumnRole, SourceColumn
from combatkit.prep.rosters.list_cells import NO_ENTRIES, read_cell
from combatkit.prep.rosters.source_table import BrokenCell, SourceRow, cell_text
from combatkit.prep.rosters.workbooks import FAILED_FORMULA
from combatkit.prep.shapes import Shape, shapes_of
from combatkit.words import fold, quoted

_ROUND_FIGURE = re.compile(r"([+-]?[0-9]+)[.,]0{1,2}")
_THOUSANDS_OR_DECIMALS = re.compile(r"[+-]?[0-9]+[.,][0-9]{3}")
_ERROR_TEXT = re.compile(r"#[¡¿]?(?:[^\W\d]{3,}[!?]|DIV/0!|ДЕЛ/0!|N/A|Н/Д)|Err:\d{3}")
_TEXT = Shape("text")


class RowValues(NamedTuple):
    name: object
    fields: dict[str, Any]
    columns: dict[str, int]
    """Where each field came from."""
    faults: list[FieldError]


def table_values(
    record: type[Record], roles: Sequence[ColumnRole], rows: Sequence[SourceRow]
) -> list[RowValues]:
    shapes = [shapes_of(record).get(each.role, _TEXT) for each in roles]
    # A sheet may go by the very word that was used, as when stamina stands for chakra.
    keys = [column.key if record.field_named(column.key) == role else role for column, role, _ in roles]

    def row_values(row: SourceRow) -> RowValues:
        values: dict[str, Any] = {}
        columns: dict[str, int] = {}
        faults: list[FieldError] = []
        notes: list[str] = []
        for number, cell in row.cells.items():
            role = roles[number].role
            if role == NOTES:
                _note(record, roles[number].column, cell, notes)
            elif role != LEAVE_OUT:
                try:
                    if (value := _value(shapes[number], role, cell)) is None:
                        continue
                    if role in values:
                        values[role] = _merged(values[role], value)
                    else:
                        values[role] = value
                        columns.setdefault(role, number)
                except FieldError as error:
                    faults.append(FieldError(error.cause, (role, *error.path)))
                    columns[role] = number
        name = values.pop(NAME, None)
        if name is None and NAME not in columns:
            faults.append(FieldError(tr("the name is missing. Give one, or delete the row"), (NAME,)))
        # A word for nothing matters only where it takes away what the sheet would inherit.
        fields = {keys[columns[role]]: each for role, each in values.items() if each != "" or FROM in values}
        if notes:
            fields[NOTES] = "\n".join(notes)
        return RowValues(name, fields, columns, faults)

    return list(map(row_values, rows))


def _note(record: type[Record], column: SourceColumn, cell: object, notes: list[str]) -> None:
    if record.field_named(column.key) == NOTES:
        notes.insert(0, cell_text(cell))
    elif not is_dash(cell):
        notes.append(f"{column.heading}: {cell_text(cell)}".removeprefix(": "))


def _value(shape: Shape, role: str, cell: Any) -> Any:
    """None for an empty cell, and an empty text for a word that means nothing."""
    if isinstance(cell, str):
        is_figure = shape.kind == "number" and cell.isdigit() and len(cell) <= limits.CELL_CHARACTERS
        return cell if is_figure else _typed(shape, role, cell.strip())
    if isinstance(cell, BrokenCell):
        raise FieldError(cell.cause)
    if isinstance(cell, Mapping | list | tuple):
        return _collection(shape, cell)
    text = cell_text(cell)
    if isinstance(cell, datetime.date | datetime.time | datetime.timedelta):
        raise FieldError(
            tr("the spreadsheet has made a date of this ({text}). Type it again after a ' mark", text=text)
        )
    return _typed(shape, role, text)


def _typed(shape: Shape, role: str, text: str) -> Any:
    if len(text) > limits.CELL_CHARACTERS:
        raise FieldError(tr("a cell may have at most {most:,} characters", most=limits.CELL_CHARACTERS))
    if _ERROR_TEXT.fullmatch(text):
        raise FieldError(FAILED_FORMULA.cause)
    if is_dash(text):
        return None
    # A name, a switch and a fixed word may each be such a word in earnest.
    if (
        role != NAME
        and shape.kind not in ("flag", "word")
        and (is_nothing(text) or (shape.nested and fold(text) in NO_ENTRIES))
    ):
        return None if role == FROM else ""
    if shape.kind in ("number", "flag", "dice"):
        if _THOUSANDS_OR_DECIMALS.fullmatch(text):
            raise FieldError(
                tr("{text} can be read two ways. Write it with no comma or point", text=quoted(text))
            )
        return found[1] if (found := _ROUND_FIGURE.fullmatch(text)) else text
    return read_cell(shape, text) if shape.nested else text


def _collection(shape: Shape, cell: Any) -> Any:
    """What JSON lists, such as `["club (3)"]` or `[{"name": "club", "damage": 3}]`, as the field holds it."""
    if shape.kind != "named":
        return cell
    if isinstance(cell, Mapping):
        return {name: each for name, each in cell.items() if not is_nothing(name)}
    named: Any = {}
    for entry in cell:
        if isinstance(entry, Mapping) and isinstance(entry.get(NAME), str):
            entry = {entry[NAME]: {key: each for key, each in entry.items() if key != NAME} or None}
        named = _merged(named, entry if isinstance(entry, Mapping) else read_cell(shape, cell_text(entry)))
    return named


def _merged(first: Any, second: Any) -> Any:
    if not (first and second):
        return first or second
    if isinstance(first, list) and isinstance(second, list):
        return first + second
    if not (isinstance(first, Mapping) and isinstance(second, Mapping)):
        raise FieldError(tr("this is given twice"))
    if twice := next((name for name in second if name in first), None):
        raise FieldError(tr("names {name} twice", name=quoted(twice)))
    return {**first, **second}

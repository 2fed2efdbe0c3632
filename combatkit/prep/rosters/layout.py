"""The spreadsheet layout: a row of headings, and below it one row a fighter."""

import datetime
import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from combatkit.engine.core.system import System
from combatkit.engine.sheets.sheet import FieldError
from combatkit.errors import InputError
from combatkit.prep.rosters import limits
from combatkit.prep.rosters.cells import read_cell, write_cell
from combatkit.prep.rosters.columns import NAME_HEADINGS, Column, column_fields, fields_headed
from combatkit.prep.rosters.entries import Entry
from combatkit.prep.shapes import Shape, shapes_of
from combatkit.words import fold, quoted

FAILED_FORMULA = object()

_TOTALS = ("total", "totals", "sum", "合計", "итого", "всего")
_FIGURE = re.compile("-?[0-9]{1,9}")
_ROUND_FIGURE = re.compile(r"([+-]?[0-9]+)[.,]0{1,2}")
_THOUSANDS_OR_DECIMALS = re.compile(r"[+-]?[0-9]+[.,][0-9]{3}")
_TEXT = Shape("text")


class Grid(NamedTuple):
    where: str
    rows: Sequence[Sequence[Any]]
    separator: str = ""
    """That of a text file."""
    labels: Sequence[object] = ()
    """What each row is called, if not by its number."""

    def place(self, row: int) -> str:
        return f"{self.where}, row {self.labels[row] if self.labels else row + 1}"


class Headings(NamedTuple):
    row: int
    known: int
    """How many of them are the name's or a field's; 0 if the grid has no row of headings."""


def column_number(letters: str) -> int:
    return sum((ord(letter) - 64) * 26**place for place, letter in enumerate(reversed(letters)))


def column_letters(number: int) -> str:
    return column_letters((number - 1) // 26) + chr(65 + (number - 1) % 26) if number else ""


class Layout:
    def __init__(self, system: System) -> None:
        self.record = system.sheet
        self.shapes = shapes_of(system.sheet)

    def rows(self, sheets: Mapping[str, Mapping[str, Any]], every_column: bool = False) -> list[list[Any]]:
        """The headings, and then a row for each sheet. An empty cell is None."""
        used = {field for sheet in sheets.values() for field in sheet}
        fields = [field for field in self.shapes if every_column or field in used]
        cells = ([self._cell(field, sheet.get(field)) for field in fields] for sheet in sheets.values())
        return [["name", *fields], *([name, *row] for name, row in zip(sheets, cells, strict=True))]

    def _cell(self, field: str, value: Any) -> object:
        if value is None:
            return None
        if self.shapes[field].kind == "flag":
            return "yes" if value else "no"
        return write_cell(self.shapes[field], value) if self.shapes[field].nested else value

    def headings_in(self, rows: Sequence[Sequence[Any]]) -> Headings:
        """The first row with a name and a field, or else the first with a name."""
        found = Headings(0, 0)
        for number, row in enumerate(rows[: limits.ROWS_ABOVE_THE_HEADINGS]):
            fields = fields_headed(self.record, [_text(cell) for cell in row[: limits.COLUMNS]])
            known = len(set(fields) - {None})
            if "name" in fields and known > 1:
                return Headings(number, known)
            if "name" in fields and not found.known:
                found = Headings(number, 1)
        return found

    def entries(self, grid: Grid) -> Iterator[Entry]:
        top, known = self.headings_in(grid.rows)
        if not known:
            raise InputError(
                f"{grid.where} has no column of names. Give it a row of headings, with name (or "
                f"{', '.join(NAME_HEADINGS[1:])}) above the fighters' names."
            )
        headings = [_text(cell) for cell in grid.rows[top]]
        headings = headings[: max(n for n, each in enumerate(headings, 1) if each)]
        limits.check_extent(grid.where, len(grid.rows), len(headings))
        body = self._body(grid, top, headings)
        width = max(map(max, body.values()), default=0) + 1
        limits.check_extent(grid.where, len(grid.rows), width)
        headings += [""] * (width - len(headings))
        cells: defaultdict[int, list[str]] = defaultdict(list)
        for number, filled in body.items():
            _check_headed(grid, number, headings, filled)
            for n, cell in filled.items():
                cells[n].append(_text(cell))
        columns = [
            Column(f"{grid.where}, column {column_letters(n + 1)}", heading, cells[n])
            for n, heading in enumerate(headings)
        ]
        fields = column_fields(self.record, columns)
        sums: Counter[int] = Counter()
        for number, filled in body.items():
            place = grid.place(number)
            entry = self._entry(grid, place, headings, fields, filled)
            figures = {n: int(_text(cell)) for n, cell in filled.items() if _FIGURE.fullmatch(_text(cell))}
            if fold(str(entry.name)) in _TOTALS and figures and figures.items() <= sums.items():
                raise InputError(f"{place}: this looks like a row of totals, not a fighter. Delete it.")
            sums.update(figures)
            yield entry

    def _body(self, grid: Grid, top: int, headings: list[str]) -> dict[int, dict[int, Any]]:
        """The filled cells of each fighter's row."""
        first = fields_headed(self.record, headings[:1])[0]
        body = {}
        for number in range(top + 1, len(grid.rows)):
            filled = {n: cell for n, cell in enumerate(grid.rows[number]) if _text(cell)}
            repeats_headings = all(headings[n : n + 1] == [_text(cell)] for n, cell in filled.items())
            comment = _text(filled.get(0)).startswith("# ") and (first or len(filled) == 1)
            if filled and not (repeats_headings and len(filled) > 1) and not (comment and first != "notes"):
                body[number] = filled
        return body

    def _entry(
        self, grid: Grid, place: str, headings: list[str], fields: list[str | None], filled: dict[int, Any]
    ) -> Entry:
        data: dict[str, Any] = {}
        notes: list[str] = []
        columns = {field: n for n, field in enumerate(fields) if field}
        columns |= {field: n for n, field in enumerate(fields) if field and n in filled}

        def locate(error: FieldError) -> str:
            first = str(error.path[0]) if error.path else ""
            if (column := columns.get(self.record.field_named(first) or fold(first))) is None:
                return f"{place}: {error}"
            label = (
                quoted(headings[column])
                if grid.labels
                else f"{column_letters(column + 1)} ({headings[column]})"
            )
            return f"{place}, column {label}: {FieldError(error.cause, error.path[1:])}"

        for n, cell in filled.items():
            heading, field = headings[n], fields[n]
            if field == "notes":
                notes.insert(0, _text(cell))
            elif field:
                try:
                    data["name" if field == "name" else heading.rstrip(":： ")] = self._value(field, cell)
                except FieldError as error:
                    raise InputError(locate(FieldError(error.cause, (field, *error.path)))) from None
            elif heading or not (n < columns["name"] and _text(cell).isdigit()):
                notes.append(f"{heading}: {_text(cell)}" if heading else _text(cell))
        if "name" not in data:
            raise InputError(
                locate(FieldError("the name is missing. Give one, or delete the row", ("name",)))
            )
        kept = tuple(headings[n] for n in filled if headings[n] and not fields[n])
        return Entry(data.pop("name"), data | ({"notes": "\n".join(notes)} if notes else {}), locate, kept)

    def _value(self, field: str, cell: Any) -> Any:
        shape, text = self.shapes.get(field, _TEXT), _text(cell)
        if cell is FAILED_FORMULA:
            raise FieldError("its formula gives an error. Mend it, or type the value")
        if isinstance(cell, datetime.date | datetime.time | datetime.timedelta):
            raise FieldError(
                f"the spreadsheet has made a date of this ({text}). Type it again after a ' mark"
            )
        if isinstance(cell, Mapping | list | tuple):
            return cell
        if len(text) > limits.CELL_CHARACTERS:
            raise FieldError(f"a cell may have at most {limits.CELL_CHARACTERS:,} characters")
        if shape.kind in ("number", "flag", "dice"):
            if _THOUSANDS_OR_DECIMALS.fullmatch(text):
                raise FieldError(f"{quoted(text)} can be read two ways. Write it with no comma or point")
            return found[1] if (found := _ROUND_FIGURE.fullmatch(text)) else text
        return read_cell(shape, text) if shape.nested else text


def _check_headed(grid: Grid, row: int, headings: list[str], filled: dict[int, Any]) -> None:
    if grid.separator and not any(headings[(last := max(filled)) :]):
        raise InputError(
            f"{grid.place(row)}, column {column_letters(last + 1)}: {quoted(filled[last])} has no heading. "
            "Add one, or put double quotes around a cell that holds the separator."
        )


def _text(cell: object) -> str:
    if cell is None or cell is FAILED_FORMULA:
        return "" if cell is None else "#ERROR"
    return str(int(cell) if isinstance(cell, float) and cell.is_integer() else cell).strip()

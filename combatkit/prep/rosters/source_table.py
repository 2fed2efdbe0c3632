"""What every kind of source is turned into: headings, and a row of cells for each fighter."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from combatkit.engine.sheets.sheet import FieldError
from combatkit.messages import Text, tr
from combatkit.words import quoted


class BrokenCell(NamedTuple):
    """A cell whose value cannot be had."""

    cause: Text


class SourceRow(NamedTuple):
    label: object
    """What a message calls it."""
    cells: dict[int, Any]
    """Those that are filled, by column."""


@dataclass
class SourceTable:
    where: Text
    headings: Sequence[str]
    rows: Sequence[SourceRow]
    lettered: bool = True
    """Its columns go by letters, as in a spreadsheet."""

    def about_column(self, column: int, remark: str) -> str:
        if not self.lettered:
            return remark
        return tr("column {column}: {remark}", column=column_letters(column + 1), remark=remark)

    def about_cell(self, row: SourceRow, column: int | None, error: FieldError) -> str:
        """`error.path` starts with the field that `column` holds."""
        if column is None:
            return tr("row {row}: {fault}", row=row.label, fault=error)
        heading, letters = self.headings[column], column_letters(column + 1)
        name = f"{letters} ({heading[:60]})".removesuffix(" ()") if self.lettered else quoted(heading)
        fault = FieldError(error.cause, error.path[1:])
        return tr("row {row}, column {column}: {fault}", row=row.label, column=name, fault=fault)


def cell_text(cell: object) -> str:
    if isinstance(cell, str):
        return cell.strip()
    if cell is None or isinstance(cell, BrokenCell):
        return "" if cell is None else "#ERROR"
    if isinstance(cell, dict):
        return "; ".join(f"{key}: {cell_text(each)}" for key, each in cell.items())
    if isinstance(cell, list | tuple):
        return ", ".join(map(cell_text, cell))
    return str(int(cell) if isinstance(cell, float) and cell.is_integer() else cell).strip()


def column_number(letters: str) -> int:
    return sum((ord(letter) - 64) * 26**place for place, letter in enumerate(reversed(letters)))


def column_letters(number: int) -> str:
    return column_letters((number - 1) // 26) + chr(65 + (number - 1) % 26) if number else ""

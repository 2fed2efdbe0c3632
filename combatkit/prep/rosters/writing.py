"""A roster as the bytes of each kind of file."""

import csv
import io
from typing import Any

from combatkit.engine.book.reference import field_rows
from combatkit.engine.core.system import System
from combatkit.errors import InputError
from combatkit.prep.rosters import limits
from combatkit.prep.rosters.inert import guarded
from combatkit.prep.shapes import shapes_of
from combatkit.view.static import text_width
from combatkit.words import quoted

_WIDEST_COLUMN = 60


def check_cells(rows: list[list[Any]]) -> None:
    for row in rows:
        if any(len(str(cell)) > limits.CELL_CHARACTERS for cell in row):
            raise InputError(f"{quoted(row[0])} has more than a cell can hold. Save as .yaml instead.")


def delimited(rows: list[list[Any]], separator: str) -> bytes:
    text = io.StringIO()
    inert = ([guarded(cell) if isinstance(cell, str) else cell for cell in row] for row in rows)
    csv.writer(text, delimiter=separator).writerows(inert)
    # Without the byte-order mark, Excel would read the file in the machine's own encoding.
    return text.getvalue().encode("utf-8-sig")


def workbook(rows: list[list[Any]], system: System) -> bytes:
    """The fighters, and a second worksheet that explains the columns."""
    import xlsxwriter

    file = io.BytesIO()
    with xlsxwriter.Workbook(file, {"in_memory": True}) as book:
        fighters = _worksheet(book, "Fighters", rows)
        shapes = shapes_of(system.sheet)
        for column, field in enumerate(rows[0][1:], 1):
            if words := ["yes", "no"] if shapes[field].kind == "flag" else list(shapes[field].words):
                choice = {"validate": "list", "source": words, "show_error": False}
                fighters.data_validation(1, column, limits.ROWS, column, choice)
        guide = field_rows(system.sheet)
        _worksheet(book, "Guide", [list(guide[0]), *(list(row.values()) for row in guide)])
    return file.getvalue()


def _worksheet(book: Any, name: str, rows: list[list[Any]]) -> Any:
    sheet = book.add_worksheet(name)
    sheet.freeze_panes(1, 1)
    heading = book.add_format({"bold": True, "bg_color": "#E7EAEE", "bottom": 1})
    figure = book.add_format({"valign": "top", "align": "center"})
    # A column of text keeps what is typed into it later, such as 007 or 1-2, as it is typed.
    text = book.add_format({"valign": "top", "text_wrap": True, "num_format": "@"})
    for column, cells in enumerate(zip(*rows, strict=True)):
        width = max(text_width(str(cell or "")) for cell in cells[:100]) + 3
        style = figure if any(isinstance(cell, int) for cell in cells) else text
        sheet.set_column(column, column, min(width, _WIDEST_COLUMN), style)
        for row, cell in enumerate(cells):
            if isinstance(cell, int):
                sheet.write_number(row, column, cell, figure)
            elif cell and str(cell).startswith("<r>") and cell.endswith("</r>"):
                # The library would write such a string into the file as markup.
                sheet.write_rich_string(row, column, *cell[:2], cell[2:], text)
            elif cell:
                sheet.write_string(row, column, str(cell), text if row else heading)
    return sheet

"""A roster as the bytes of each kind of file."""

import csv
import io
from collections.abc import Mapping
from typing import Any

from combatkit.engine.book.reference import field_rows
from combatkit.engine.core.system import System
from combatkit.engine.sheets.sheet import Sheet
from combatkit.errors import InputError
from combatkit.messages import tr
from combatkit.prep.rosters import roster_limits as limits
from combatkit.prep.rosters.inert import guarded
from combatkit.prep.rosters.list_cells import write_cell
from combatkit.prep.shapes import Shape, shapes_of
from combatkit.view.static import text_width
from combatkit.words import quoted

_WIDEST_COLUMN = 60


def sheet_rows(system: System, sheets: Mapping[str, Any], every_column: bool = False) -> list[list[Any]]:
    """The headings, and then a row for each sheet. An empty cell is None."""
    used, shapes = {field for sheet in sheets.values() for field in sheet}, shapes_of(system.sheet)
    fields = [field for field in shapes if every_column or field in used]
    rows = (
        [name, *(_cell(shapes[field], sheet.get(field)) for field in fields)]
        for name, sheet in sheets.items()
    )
    return [["name", *fields], *rows]


def _cell(shape: Shape, value: Any) -> object:
    if value is None:
        return None
    if shape.kind == "flag":
        return "yes" if value else "no"
    return write_cell(shape, value) if shape.nested else value


def check_cells(rows: list[list[Any]]) -> None:
    for row in rows:
        if any(len(str(cell)) > limits.CELL_CHARACTERS for cell in row):
            raise InputError(
                tr("{name} has more than a cell can hold. Save as .yaml instead.", name=quoted(row[0]))
            )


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
        fighters = _worksheet(book, tr("Fighters"), rows)
        shapes = shapes_of(system.sheet)
        for column, field in enumerate(rows[0][1:], 1):
            if words := ["yes", "no"] if shapes[field].kind == "flag" else list(shapes[field].words):
                choice = {"validate": "list", "source": words, "show_error": False}
                fighters.data_validation(1, column, limits.ROWS, column, choice)
        guide = [list(row.values()) for row in field_rows(system.sheet)]
        guide += [[field, "", about.text, ""] for field, about in Sheet.abouts().items()]
        _worksheet(book, tr("Guide"), [["field", "also called", "meaning", "default"], *guide])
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

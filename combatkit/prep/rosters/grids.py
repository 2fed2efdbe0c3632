"""Delimited text and workbooks as grids of cells."""

import csv
import io
import posixpath
import re
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice
from typing import Any
from xml.etree import ElementTree

from python_calamine import CalamineError, CalamineWorkbook, SheetVisibleEnum

from combatkit.errors import InputError
from combatkit.prep.rosters import limits
from combatkit.prep.rosters.inert import unguarded
from combatkit.prep.rosters.layout import FAILED_FORMULA, Grid, Layout, column_number
from combatkit.words import quoted

_DECLARED_SEPARATOR = re.compile(r'"?sep=([^\r\n" ])"?[,;\t]*(?:\r\n?|\n)', re.IGNORECASE)
_XLSX_CELL = re.compile(rb"""<(?:\w+:)?c\s[^<>]*?\br=["']([A-Z]{1,9})([0-9]{1,9})["'][^<>]*(?<!/)>""")
_XLSX_ERROR = re.compile(rb"""\bt=["']e["']""")
_ODS_CONTENT = "content.xml"
_ODS_MARK = re.compile(
    rb'<table:(?:(?P<table>table)|(?P<row>table-row))[ >]|number-rows-repeated="(?P<rows>[0-9]{1,18})"'
    rb'|number-columns-repeated="(?P<columns>[0-9]{1,18})"|</text:p>'
)
_DAMAGE = (
    CalamineError,
    zipfile.BadZipFile,
    zlib.error,
    ElementTree.ParseError,
    LookupError,
    RuntimeError,
    ValueError,
)


def text_grid(text: str, file: str, layout: Layout) -> Grid:
    """The separator is the one under which the file has headings."""
    separators = ",;\t|"
    if declared := _DECLARED_SEPARATOR.match(text):
        separators, text = declared[1], text[declared.end() :]

    def known_headings(separator: str) -> int:
        top = islice(_reader(text[: limits.CELL_CHARACTERS], separator), limits.ROWS_ABOVE_THE_HEADINGS)
        return layout.headings_in(list(top)).known

    separator = max(separators, key=known_headings)
    rows: list[list[Any]] = []
    # An open quote swallows the rest of the file, and with it the empty line that is added here.
    with suppress(csv.Error):
        for row in _reader(text + "\r\n\r\n", separator):
            limits.check_extent(file, len(rows), len(row) if any(row[limits.COLUMNS :]) else 0)
            rows.append([unguarded(cell.strip()) for cell in row])
        if not rows.pop():
            return Grid(file, rows, separator)
    raise InputError(
        f'{file}, row {len(rows) + 1}: a quotation mark (") is left open. Close it, or remove it.'
    )


def _reader(text: str, separator: str) -> Iterator[list[str]]:
    return csv.reader(io.StringIO(text, newline=""), delimiter=separator, skipinitialspace=True)


def workbook_grids(data: bytes, file: str) -> list[Grid]:
    """One grid for each worksheet that is not hidden."""
    try:
        archive = zipfile.ZipFile(io.BytesIO(data))
        errors, is_xlsx = _survey(archive, file), _ODS_CONTENT not in archive.namelist()
        workbook = CalamineWorkbook.from_filelike(io.BytesIO(data))
        names = [each.name for each in workbook.sheets_metadata if each.visible == SheetVisibleEnum.Visible]
        grids = []
        for name in names:
            sheet = workbook.get_sheet_by_name(name, load_merged_cells=is_xlsx)
            rows: list[list[Any]] = sheet.to_python(skip_empty_area=False)
            for row, column in errors.get(name, ()):
                rows += [[] for _ in range(row + 1 - len(rows))]
                rows[row] += [""] * (column + 1 - len(rows[row]))
                rows[row][column] = FAILED_FORMULA
            # A cell that is merged down a column, such as a side, speaks for each of its rows.
            for (top, left), (bottom, _) in (is_xlsx and sheet.merged_cell_ranges) or ():
                for below in rows[top + 1 : bottom + 1]:
                    below[left : left + 1] = rows[top][left : left + 1]
            grids.append(Grid(f"{file}, worksheet {quoted(name)}" if len(names) > 1 else file, rows))
    except InputError:
        raise
    except _DAMAGE:
        raise InputError(
            f"{file} cannot be opened as a workbook. If it has a password, or is of another kind, save it "
            "again as a plain .xlsx."
        ) from None
    return grids


def _survey(archive: zipfile.ZipFile, file: str) -> dict[str, list[tuple[int, int]]]:
    """Checks the limits, and finds each worksheet's failed formulas.

    The library would fill memory with the blanks up to a far-off cell, and reads #REF! as an empty cell.
    """
    if sum(member.file_size for member in archive.infolist()) > limits.UNZIPPED_BYTES:
        raise InputError(f"{file} unpacks to more than {limits.UNZIPPED_BYTES // 10**6} MB. Split it.")
    if _ODS_CONTENT in archive.namelist():
        _survey_ods(archive.read(_ODS_CONTENT), file)
        return {}
    links = ElementTree.fromstring(archive.read("xl/_rels/workbook.xml.rels"))
    parts = {link.get("Id"): posixpath.join("/xl", link.get("Target", ""))[1:] for link in links}
    errors: dict[str, list[tuple[int, int]]] = {}
    for sheet in ElementTree.fromstring(archive.read("xl/workbook.xml")).iterfind(".//{*}sheet"):
        link = next((value for key, value in sheet.items() if key.endswith("}id")), "")
        for cell in _XLSX_CELL.finditer(archive.read(parts[link])):
            row, column = int(cell[2]), column_number(cell[1].decode())
            limits.check_extent(file, row, column)
            if _XLSX_ERROR.search(cell[0]):
                errors.setdefault(sheet.get("name", ""), []).append((row - 1, column - 1))
    return errors


def _survey_ods(content: bytes, file: str) -> None:
    rows = columns = 0
    for mark in _ODS_MARK.finditer(content):
        if mark["table"]:
            rows = 0
        elif mark["row"]:
            rows, columns = rows + 1, 0
        elif mark["rows"]:
            rows += int(mark["rows"]) - 1
        elif mark["columns"]:
            columns += int(mark["columns"])
        else:
            limits.check_extent(file, rows, columns)

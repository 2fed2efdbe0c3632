"""An .xlsx or .ods workbook as grids of cells."""

import io
import posixpath
import re
import zipfile
import zlib
from collections import defaultdict
from dataclasses import dataclass, field
from html import unescape
from typing import Any
from xml.etree import ElementTree

from python_calamine import CalamineError, CalamineWorkbook, SheetVisibleEnum

from combatkit.errors import InputError
from combatkit.messages import Text, msg, tr
from combatkit.prep.rosters import roster_limits as limits
from combatkit.prep.rosters.headings import CellGrid
from combatkit.prep.rosters.source_table import BrokenCell, column_number

FAILED_FORMULA = BrokenCell(msg("its formula gives an error. Mend it, or type the value"))
_UNWORKED_FORMULA = BrokenCell(
    msg(
        "its formula has never been worked out. Open the file in a spreadsheet program and save it, "
        "or type the value"
    )
)

_XLSX_CELL = re.compile(
    rb"""<(?:\w+:)?c\s[^<>]*?\br=["'](?P<column>[A-Z]{1,9})(?P<row>[0-9]{1,9})["'][^<>]*(?<!/)>"""
    rb"(?:\s*(?P<formula><(?:\w+:)?f\b[^<>]*?(?:/>|>[^<]*</[^<>]*>))\s*(?:<(?:\w+:)?v\b[^<>]*>(?P<value>[^<]*))?)?"
)
_XLSX_TYPE = re.compile(rb"""^[^>]*\bt=["'](\w+)["']""")
# A program that cannot calculate stores 0 for each formula, and asks for them to be worked out on opening.
_XLSX_UNWORKED = re.compile(rb"""\bfullCalcOnLoad=["'](?:1|true)["']""")
_ODS_CONTENT = "content.xml"
_ODS_TAG = re.compile(rb"<table:(table|table-row|(?:covered-)?table-cell)((?:\s[^<>]*?)?)(/?)>")
_ODS_ATTRIBUTE = re.compile(rb'([\w:-]+)="([^"]*)"')
_DAMAGE = (
    CalamineError,
    zipfile.BadZipFile,
    zlib.error,
    ElementTree.ParseError,
    LookupError,
    RuntimeError,
    ValueError,
)


@dataclass
class _Survey:
    """What the library does not tell of a worksheet. Rows and columns count from 0."""

    broken: list[tuple[int, int, BrokenCell]] = field(default_factory=list)
    merged: list[tuple[int, int, int]] = field(default_factory=list)
    """The top row, bottom row and column of each cell that is merged."""


def workbook_grids(data: bytes, file: Text) -> list[CellGrid]:
    """One grid for each worksheet that is not hidden."""
    try:
        archive = zipfile.ZipFile(io.BytesIO(data))
        if sum(member.file_size for member in archive.infolist()) > limits.UNZIPPED_BYTES:
            most = limits.UNZIPPED_BYTES // 10**6
            raise InputError(tr("{file} unpacks to more than {most} MB. Split it.", file=file, most=most))
        # The library would fill memory with the blanks up to a far-off cell, and reads an error as empty.
        is_xlsx = _ODS_CONTENT not in archive.namelist()
        surveys = _survey_xlsx(archive, file) if is_xlsx else _survey_ods(archive.read(_ODS_CONTENT), file)
        workbook = CalamineWorkbook.from_filelike(io.BytesIO(data))
        names = [each.name for each in workbook.sheets_metadata if each.visible == SheetVisibleEnum.Visible]
        grids = []
        for name in names:
            sheet, survey = workbook.get_sheet_by_name(name, load_merged_cells=is_xlsx), surveys[name]
            for (top, left), (bottom, _) in (is_xlsx and sheet.merged_cell_ranges) or ():
                survey.merged.append((top, bottom, left))
            where = msg("{file}, worksheet “{name}”", file=file, name=name) if len(names) > 1 else file
            grids.append(CellGrid(where, _mended(sheet.to_python(skip_empty_area=False), survey)))
    except InputError:
        raise
    except _DAMAGE:
        raise InputError(
            tr(
                "{file} cannot be opened as a workbook. If it has a password, or is of another kind, save it "
                "again as a plain .xlsx.",
                file=file,
            )
        ) from None
    return grids


def _mended(rows: list[list[Any]], survey: _Survey) -> list[list[Any]]:
    for row, column, broken in survey.broken:
        rows += [[] for _ in range(row + 1 - len(rows))]
        rows[row] += [""] * (column + 1 - len(rows[row]))
        rows[row][column] = broken
    # A cell that is merged down a column, such as a side, speaks for each of its rows.
    for top, bottom, column in survey.merged:
        for below in rows[top + 1 : bottom + 1]:
            below[column : column + 1] = rows[top][column : column + 1]
    return rows


def _survey_xlsx(archive: zipfile.ZipFile, file: Text) -> dict[str, _Survey]:
    links = ElementTree.fromstring(archive.read("xl/_rels/workbook.xml.rels"))
    parts = {link.get("Id"): posixpath.join("/xl", link.get("Target", ""))[1:] for link in links}
    book, surveys = archive.read("xl/workbook.xml"), defaultdict[str, _Survey](_Survey)
    no_value = (b"", b"0") if _XLSX_UNWORKED.search(book) else (b"",)
    for sheet in ElementTree.fromstring(book).iterfind(".//{*}sheet"):
        link = next((value for key, value in sheet.items() if key.endswith("}id")), "")
        broken = surveys[sheet.get("name", "")].broken
        for cell in _XLSX_CELL.finditer(archive.read(parts[link])):
            row, column = int(cell["row"]), column_number(cell["column"].decode())
            limits.check_extent(file, row, column)
            kind = found[1] if (found := _XLSX_TYPE.match(cell[0])) else b""
            if kind == b"e":
                broken.append((row - 1, column - 1, FAILED_FORMULA))
            elif cell["formula"] and kind != b"str" and (cell["value"] or b"").strip() in no_value:
                broken.append((row - 1, column - 1, _UNWORKED_FORMULA))
    return surveys


def _survey_ods(content: bytes, file: Text) -> dict[str, _Survey]:
    surveys, survey = defaultdict[str, _Survey](_Survey), _Survey()
    top = bottom = column = 0
    for tag in _ODS_TAG.finditer(content):
        said = dict(_ODS_ATTRIBUTE.findall(tag[2]))
        if tag[1] == b"table":
            survey, bottom = surveys[unescape(said.get(b"table:name", b"").decode())], 0
        elif tag[1] == b"table-row":
            top, column = bottom, 0
            bottom += int(said.get(b"table:number-rows-repeated", 1))
        else:
            left, column = column, column + int(said.get(b"table:number-columns-repeated", 1))
            if not (b"office:value-type" in said or b"table:formula" in said or not tag[3]):
                continue
            limits.check_extent(file, bottom, column)
            if (spanned := int(said.get(b"table:number-rows-spanned", 1))) > 1:
                survey.merged.append((top, top + spanned - 1, left))
            failed = said.get(b"calcext:value-type") == b"error"
            if failed or (b"table:formula" in said and b"office:value-type" not in said and tag[3]):
                cause = FAILED_FORMULA if failed else _UNWORKED_FORMULA
                # Of a repeated row the first will do, since each of the others repeats its name.
                survey.broken += [(top, each, cause) for each in range(left, column)]
    return surveys

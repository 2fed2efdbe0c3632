"""Text with commas, semicolons or tabs as a grid of cells."""

import csv
import io
import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice
from typing import Any

from combatkit.engine.sheets.sheet import Record
from combatkit.errors import InputError
from combatkit.messages import Text, tr
from combatkit.prep.rosters import roster_limits as limits
from combatkit.prep.rosters.headings import CellGrid, headings_in
from combatkit.prep.rosters.inert import unguarded

_DECLARED_SEPARATOR = re.compile(r'"?sep=([^\r\n" ])"?[,;\t]*(?:\r\n?|\n)', re.IGNORECASE)


def text_grid(record: type[Record], text: str, file: Text) -> CellGrid:
    """The separator is the one under which the file has headings."""
    separators = ",;\t|"
    if declared := _DECLARED_SEPARATOR.match(text):
        separators, text = declared[1], text[declared.end() :]

    def fit(separator: str) -> tuple[int, int]:
        top = list(islice(_reader(text[: limits.CELL_CHARACTERS], separator), limits.ROWS_ABOVE_THE_HEADINGS))
        found = headings_in(record, top)
        return found.named + found.fields, len(top[found.row]) if top else 0

    separator = max(separators, key=fit)
    rows: list[list[Any]] = []
    # An open quote swallows the rest of the file, and with it the empty line that is added here.
    with suppress(csv.Error):
        for row in _reader(text + "\r\n\r\n", separator):
            limits.check_extent(file, len(rows), len(row) if any(row[limits.COLUMNS :]) else 0)
            rows.append([unguarded(cell.strip()) for cell in row])
        if not rows.pop():
            return CellGrid(file, rows, separator)
    raise InputError(
        tr(
            '{file}, row {row}: a quotation mark (") is left open. Close it, or remove it.',
            file=file,
            row=len(rows) + 1,
        )
    )


def _reader(text: str, separator: str) -> Iterator[list[str]]:
    return csv.reader(io.StringIO(text, newline=""), delimiter=separator, skipinitialspace=True)

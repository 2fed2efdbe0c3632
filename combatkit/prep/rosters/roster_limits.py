"""How big a roster may be. Each limit lies well above real use."""

from combatkit.errors import InputError
from combatkit.messages import Text, tr

FILE_BYTES = 20_000_000
UNZIPPED_BYTES = 100_000_000
ROWS = 50_000
LINES = 1_000_000
COLUMNS = 256
CELL_CHARACTERS = 32_767
CELL_NESTING = 5
ROWS_ABOVE_THE_HEADINGS = 100


def check_extent(where: Text, rows: int, columns: int = 0) -> None:
    if rows > ROWS + ROWS_ABOVE_THE_HEADINGS or columns > COLUMNS:
        raise InputError(
            tr(
                "{file} is too big: a roster may have {rows:,} rows and {columns} columns. Split it, or "
                "delete any stray cells far below the table or to its right.",
                file=where,
                rows=ROWS,
                columns=COLUMNS,
            )
        )

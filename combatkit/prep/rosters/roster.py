"""The roster itself."""

from __future__ import annotations

import json
from collections.abc import Iterator, Mapping
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING, Any

from combatkit.engine.header import Sheets
from combatkit.engine.system import System
from combatkit.engine.yaml_text import write_yaml
from combatkit.errors import InputError
from combatkit.prep.rosters import writing
from combatkit.prep.rosters.entries import mapping_entries, read_entries
from combatkit.prep.rosters.layout import Layout
from combatkit.prep.saving import FilePath, as_path, save_file
from combatkit.prep.shapes import shapes_of
from combatkit.view.static import static_frame, static_muted, static_table, text_table
from combatkit.words import fold, plural, quoted, suggest

if TYPE_CHECKING:
    import pandas as pd

_MOST_ROWS_SHOWN = 30
_MOST_LETTERS_SHOWN = 300


class NoSuchFighter(InputError, KeyError):
    def __str__(self) -> str:
        return str(self.args[0])


class Roster(Mapping[str, dict[str, Any]]):
    """Sheets by name. It never changes: each sheet that it hands out is a copy."""

    def __init__(self, system: System, sheets: Sheets, every_column: bool = False) -> None:
        """`sheets` are plain and checked already."""
        self.system = system
        self._sheets = {name: json.dumps(sheet) for name, sheet in sheets.items()}
        self._names = {fold(name): name for name in sheets}
        self._every_column = every_column

    def __getitem__(self, name: str) -> dict[str, Any]:
        sheet: dict[str, Any] = json.loads(self._sheets[self._proper(name)])
        return sheet

    def __contains__(self, name: object) -> bool:
        return name in self._sheets

    def __iter__(self) -> Iterator[str]:
        return iter(self._sheets)

    def __len__(self) -> int:
        return len(self._sheets)

    def __or__(self, other: Mapping[str, object]) -> Roster:
        """Both rosters' fighters. Where they share a name, the sheet on the right stands."""
        if not isinstance(other, Mapping):
            return NotImplemented
        if isinstance(other, Roster):
            other.check_system(self.system)
        added = read_entries(self.system, mapping_entries(other), self)
        renamed = {self._names.get(fold(name), name): sheet for name, sheet in added.items()}
        return Roster(self.system, {**self, **renamed})

    def __ror__(self, other: Mapping[str, object]) -> Roster:
        return Roster(self.system, {}) | other | self

    def pick(self, *names: str) -> Roster:
        """These fighters alone, in this order."""
        return Roster(self.system, {self._proper(name): self[name] for name in names})

    def check_system(self, system: System) -> None:
        if system.name != self.system.name:
            raise InputError(f"This roster is for {self.system.name}, and cannot be used in {system.name}.")

    @property
    def table(self) -> pd.DataFrame:
        """One row a fighter, laid out as a saved spreadsheet is."""
        import pandas as pd

        headings, *rows = self._rows()
        figures = {field for field, shape in shapes_of(self.system.sheet).items() if shape.kind == "number"}
        kinds = {field: "Int64" if field in figures else "string" for field in headings}
        return pd.DataFrame(rows, columns=headings, dtype=object).astype(kinds)

    @property
    def header(self) -> str:
        """The text to paste at the top of a fight."""
        return write_yaml(dict(self)) if self else ""

    def save(self, path: FilePath, overwrite: bool = False) -> Path:
        """Write a .xlsx, .csv, .tsv, .yaml or .json file. One that is there is replaced only if asked."""
        suffix = as_path(path).suffix.lower()
        if suffix in (".yaml", ".yml"):
            content = self.header.encode()
        elif suffix == ".json":
            content = (json.dumps(dict(self), ensure_ascii=False, indent=2) + "\n").encode()
        elif suffix in (".xlsx", ".csv", ".tsv"):
            writing.check_cells(rows := self._rows())
            separator = "\t" if suffix == ".tsv" else ","
            content = (
                writing.workbook(rows, self.system)
                if suffix == ".xlsx"
                else writing.delimited(rows, separator)
            )
        else:
            raise InputError(
                f"A roster is saved as .xlsx, .csv, .tsv, .yaml or .json, not as {quoted(path)}."
            )
        return save_file(path, content, overwrite)

    def _proper(self, name: object) -> str:
        if (key := fold(str(name))) not in self._names:
            raise NoSuchFighter(f"This roster has no {quoted(name)}. {suggest(str(name), self)}")
        return self._names[key]

    def _rows(self) -> list[list[Any]]:
        return Layout(self.system).rows(dict(self), self._every_column)

    def _shown(self) -> tuple[str, list[dict[str, object]], str]:
        headings, *rows = Layout(self.system).rows(dict(islice(self.items(), _MOST_ROWS_SHOWN)))
        records = [dict(zip(headings, map(_shortened, row), strict=True)) for row in rows]
        rest = f"…and {len(self) - len(rows):,} more, all in .table" if len(self) > len(rows) else ""
        return f"{plural(len(self), 'fighter')} for {self.system.name}", records, rest

    def __repr__(self) -> str:
        about, records, rest = self._shown()
        return f"Roster: {about}\n{text_table(records)}\n{rest}".strip()

    def _repr_html_(self) -> str:
        about, records, rest = self._shown()
        return str(static_frame("Roster", static_table(records), rest and static_muted(rest), subtitle=about))


def _shortened(cell: object) -> object:
    too_long = isinstance(cell, str) and len(cell) > _MOST_LETTERS_SHOWN
    return f"{str(cell)[:_MOST_LETTERS_SHOWN]}…" if too_long else cell

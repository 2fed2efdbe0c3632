"""The roster itself."""

from __future__ import annotations

import json
import re
from collections.abc import Iterator, Mapping
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING, Any

from combatkit.engine.core.system import System
from combatkit.engine.script.header import Sheets
from combatkit.engine.sheets.yaml_text import write_yaml
from combatkit.errors import InputError
from combatkit.prep.rosters import writing
from combatkit.prep.rosters.entries import mapping_entries, read_entries
from combatkit.prep.rosters.layout import Layout
from combatkit.prep.saving import FilePath, as_path, save_file
from combatkit.prep.shapes import shapes_of
from combatkit.view.markup import Html, h, join
from combatkit.view.static import static_frame, static_muted, static_table, text_table
from combatkit.words import fold, listed, plural, quoted, suggest

if TYPE_CHECKING:
    import pandas as pd

_MOST_ROWS_SHOWN = 30
_MOST_LETTERS_SHOWN = 300
_MOST_LETTERS_UNBROKEN = 32


class NoSuchFighter(InputError, KeyError):
    def __str__(self) -> str:
        return str(self.args[0])


class Roster(Mapping[str, dict[str, Any]]):
    """Sheets by name. It never changes: each sheet that it hands out is a copy."""

    def __init__(
        self, system: System, sheets: Sheets, every_column: bool = False, kept_as_notes: tuple[str, ...] = ()
    ) -> None:
        """`sheets` are plain and checked already."""
        self.system = system
        self._sheets = {name: json.dumps(sheet) for name, sheet in sheets.items()}
        self._names = {fold(name): name for name in sheets}
        self._every_column = every_column
        self._kept_as_notes = kept_as_notes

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
        """These fighters alone, in this order. One text may name several, with commas between."""
        wanted = [
            part.strip()
            for name in map(str, names)
            for part in ([name] if fold(name) in self._names else re.split("[,，、]", name.strip(" ,")))
        ]
        return Roster(self.system, {self._proper(name): self[name] for name in wanted})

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

    def _shown(self) -> tuple[str, list[dict[str, object]], list[str]]:
        headings, *rows = Layout(self.system).rows(dict(islice(self.items(), _MOST_ROWS_SHOWN)))
        records = [dict(zip(headings, map(_shortened, row), strict=True)) for row in rows]
        remarks = [f"…and {len(self) - len(rows):,} more, all in .table"] * (len(self) > len(rows))
        if self._kept_as_notes:
            remarks.append(f"Kept as notes, which no rule reads: {listed(map(quoted, self._kept_as_notes))}.")
        return f"{plural(len(self), 'fighter')} for {self.system.name}", records, remarks

    def __repr__(self) -> str:
        about, records, remarks = self._shown()
        return "\n".join([f"Roster: {about}", text_table(records), *remarks]).strip()

    def _repr_html_(self) -> str:
        about, records, remarks = self._shown()
        # Notes go below the table, where they take no width from it.
        notes = [
            h("div", h("b", str(row["name"])), " ", str(row["notes"])) for row in records if row.get("notes")
        ]
        rows = [{field: _unsqueezed(row[field]) for field in row if field != "notes"} for row in records]
        parts = (static_table(rows), notes, *map(static_muted, remarks))
        return str(static_frame("Roster", *parts, subtitle=about))


def _unsqueezed(cell: object) -> object:
    """A line for each entry of a list, which a narrow column does not break word by word."""

    def line(text: str) -> Html:
        short = len(text) <= _MOST_LETTERS_UNBROKEN
        return h("div", text, style="white-space:nowrap" if short else "min-width:16em")

    return join(*map(line, re.split("(?<=;) ", cell))) if isinstance(cell, str) and " " in cell else cell


def _shortened(cell: object) -> object:
    too_long = isinstance(cell, str) and len(cell) > _MOST_LETTERS_SHOWN
    return f"{str(cell)[:_MOST_LETTERS_SHOWN]}…" if too_long else cell

"""The roster itself."""

from __future__ import annotations

import json
import re
from collections.abc import Iterator, Mapping, Sequence
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING, Any

from combatkit.engine.core.system import System
from combatkit.engine.script.header import Sheets
from combatkit.engine.sheets.yaml_text import write_yaml
from combatkit.errors import InputError
from combatkit.messages import Text, tr, tr_n
from combatkit.prep.rosters import writing
from combatkit.prep.rosters.cocofolia import write_character
from combatkit.prep.rosters.entries import mapping_entries, read_entries
from combatkit.prep.rosters.roster_display import MOST_SHOWN, roster_html, roster_text
from combatkit.prep.saving import FilePath, as_path, save_file
from combatkit.prep.shapes import shapes_of
from combatkit.words import fold, quoted, suggest

if TYPE_CHECKING:
    import pandas as pd


class NoSuchFighter(InputError, KeyError):
    def __str__(self) -> str:
        return str(self.args[0])


class NamedSheet(dict[str, Any]):
    """One sheet that knows whose it is, so that it can stand for a roster of one."""

    def __init__(self, name: str, sheet: Mapping[str, Any]) -> None:
        super().__init__(sheet)
        self.name = name


class Roster(Mapping[str, dict[str, Any]]):
    """Sheets by name. It never changes: each sheet that it hands out is a copy."""

    def __init__(
        self,
        system: System,
        sheets: Sheets,
        every_column: bool = False,
        *,
        rules: Mapping[str, Any] | None = None,
        remarks: Sequence[Text] = (),
    ) -> None:
        """`sheets` are plain and checked already."""
        self.system = system
        self._sheets = {name: json.dumps(sheet) for name, sheet in sheets.items()}
        self._names = {fold(name): name for name in sheets}
        self._every_column = every_column
        self._remarks = remarks
        self.rules = dict(rules or {})
        """The house rules that these fighters bring to a fight."""

    def __getitem__(self, name: str) -> dict[str, Any]:
        name = self._proper(name)
        return NamedSheet(name, json.loads(self._sheets[name]))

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
        rules = self.rules
        if isinstance(other, Roster):
            other.check_system(self.system)
            rules = rules | other.rules
        elif isinstance(other, NamedSheet):
            other = {other.name: other}
        added = read_entries(self.system, mapping_entries(other), self)
        renamed = {self._names.get(fold(name), name): sheet for name, sheet in added.items()}
        return Roster(self.system, {**self, **renamed}, rules=rules)

    def __ror__(self, other: Mapping[str, object]) -> Roster:
        return Roster(self.system, {}) | other | self

    def pick(self, *names: str) -> Roster:
        """These fighters alone, in this order. One text may name several, with commas between."""
        wanted = [
            part.strip()
            for name in map(str, names)
            for part in ([name] if fold(name) in self._names else re.split("[,，、]", name.strip(" ,")))
        ]
        return Roster(self.system, {self._proper(name): self[name] for name in wanted}, rules=self.rules)

    def cocofolia(self, name: str | None = None) -> str:
        """The JSON to paste into Cocofolia: one fighter, with their tracks and a chat palette."""
        if name is None and len(self) != 1:
            raise InputError(tr("Name the fighter. {hint}", hint=suggest("", self)))
        name = self._proper(next(iter(self)) if name is None else name)
        return write_character(self.system, name, self[name], self.rules)

    def check_system(self, system: System) -> None:
        if system.name != self.system.name:
            raise InputError(
                tr(
                    "This roster is for {own}, and cannot be used in {other}.",
                    own=self.system.name,
                    other=system.name,
                )
            )

    @property
    def table(self) -> pd.DataFrame:
        """One row a fighter, laid out as a saved spreadsheet is."""
        import pandas as pd

        headings, *rows = self._rows()
        figures = {field for field, shape in shapes_of(self.system.sheet).items() if shape.kind == "number"}
        dice = {
            field for row in rows for field, cell in zip(headings, row, strict=True) if isinstance(cell, str)
        }
        kinds = {field: "Int64" if field in figures - dice else "string" for field in headings}
        return pd.DataFrame(rows, columns=headings, dtype=object).astype(kinds)

    @property
    def header(self) -> str:
        """The text to paste at the top of a fight."""
        return write_yaml(self._document()) if self else ""

    def save(self, path: FilePath, overwrite: bool = False) -> Path:
        """Write a .xlsx, .csv, .tsv, .yaml or .json file. One that is there is replaced only if asked."""
        suffix = as_path(path).suffix.lower()
        if suffix in (".yaml", ".yml"):
            content = self.header.encode()
        elif suffix == ".json":
            content = (json.dumps(self._document(), ensure_ascii=False, indent=2) + "\n").encode()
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
                tr(
                    "A roster is saved as .xlsx, .csv, .tsv, .yaml or .json, not as {file}.",
                    file=quoted(path),
                )
            )
        return save_file(path, content, overwrite)

    def _proper(self, name: object) -> str:
        if (key := fold(str(name))) not in self._names:
            raise NoSuchFighter(
                tr("This roster has no {name}. {hint}", name=quoted(name), hint=suggest(str(name), self))
            )
        return self._names[key]

    def _document(self) -> dict[str, Any]:
        return ({"rules": self.rules} if self.rules else {}) | dict(self)

    def _rows(self) -> list[list[Any]]:
        return writing.sheet_rows(self.system, dict(self), self._every_column)

    def _shown(self) -> tuple[System, dict[str, Any], str, list[Text]]:
        system, sheets = self.system, dict(islice(self.items(), MOST_SHOWN))
        remarks: list[Text] = []
        if len(self) > len(sheets):
            remarks.append(tr("…and {count:,} more, all in .table", count=len(self) - len(sheets)))
        if self.rules:
            rules = ", ".join(f"{name}: {value}" for name, value in self.rules.items())
            remarks.append(tr("House rules: {rules}", rules=rules))
        for name, sheet in sheets.items():
            caveats = system.sheet.read(sheet, system.life.name).effectless
            remarks += [tr("{place}: {cause}", place=name, cause=caveat) for caveat in caveats]
        about = tr_n(
            "{n:,} fighter for {system}", "{n:,} fighters for {system}", len(self), system=system.name
        )
        return system, sheets, about, [*remarks, *self._remarks]

    def __repr__(self) -> str:
        return roster_text(*self._shown())

    def _repr_html_(self) -> str:
        return str(roster_html(*self._shown()))

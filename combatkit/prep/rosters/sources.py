"""Everything that a roster can be read from."""

import json
import os
import re
from collections.abc import Iterable, Iterator, Mapping
from functools import partial
from pathlib import Path
from typing import Any

from combatkit.engine.core.system import System
from combatkit.engine.script.header import split_cell
from combatkit.engine.sheets.sheet import FieldError
from combatkit.engine.sheets.yaml_text import YamlError, line_of, read_yaml
from combatkit.errors import InputError
from combatkit.prep.rosters import limits
from combatkit.prep.rosters.columns import fields_headed, heads_names
from combatkit.prep.rosters.decoding import decode
from combatkit.prep.rosters.entries import Entry, mapping_entries, read_entries
from combatkit.prep.rosters.grids import text_grid, workbook_grids
from combatkit.prep.rosters.layout import Grid, Layout
from combatkit.prep.rosters.roster import Roster
from combatkit.prep.saving import as_path
from combatkit.words import listed, nearest, quoted

_TABLES, _WORKBOOKS, _DOCUMENTS = (".csv", ".tsv"), (".xlsx", ".ods"), (".yaml", ".yml", ".json")
_SUFFIXES = (*_TABLES, *_WORKBOOKS, *_DOCUMENTS)


def read_roster(source: object, system: System) -> Roster:
    if isinstance(source, Roster):
        source.check_system(system)
        if source.system is system:
            return source
    if isinstance(source, Mapping):
        entries = mapping_entries(source)
    elif isinstance(source, str | os.PathLike):
        entries = _file_entries(as_path(source), Layout(system))
    else:
        entries = Layout(system).entries(_frame_grid(source))
    entries = list(entries)
    kept = dict.fromkeys(heading for entry in entries for heading in entry.kept_as_notes)
    return Roster(system, read_entries(system, entries, {}), kept_as_notes=tuple(kept))


def template(system: System) -> Roster:
    """The bundled sheets, or else the starter's, with a column for every field."""
    sheets = system.bundled or read_yaml(split_cell(system.starter)[0])
    fighters = {name: sheet for name, sheet in sheets.items() if name != "rules"}
    return Roster(system, read_roster(fighters, system), every_column=True)


def _frame_grid(source: Any) -> Grid:
    import pandas as pd

    if not isinstance(source, pd.DataFrame):
        kind = quoted(type(source).__name__)
        raise InputError(f"A roster comes from a file, a DataFrame or a dict of sheets by name, not {kind}.")
    limits.check_extent("The table", *source.shape)
    frame = source
    has_names = any(map(heads_names, (*frame.columns, *frame.index.names)))
    if not has_names and frame.index.nlevels == 1 and not pd.api.types.is_numeric_dtype(frame.index):
        frame = frame.rename_axis("name")
    if levels := [level for level in frame.index.names if level is not None and level not in frame.columns]:
        frame = frame.reset_index(levels)
    rows = [list(frame.columns), *frame.astype(object).where(frame.notna(), None).to_numpy().tolist()]
    return Grid("The table", rows, labels=["", *source.index])


def _file_entries(path: Path, layout: Layout) -> Iterable[Entry]:
    file, suffix = quoted(path.name), path.suffix.lower()
    if suffix not in _SUFFIXES:
        raise InputError(
            f"{file} is not a kind of file that holds a roster. Save it as {listed(_SUFFIXES, 'or')}."
        )
    data = _bytes(path)
    if suffix in _WORKBOOKS or data.startswith(b"PK\x03\x04"):
        grids = workbook_grids(data, file)
        tables = [grid for grid in grids if layout.headings_in(grid.rows).known > 1] or grids[:1]
        limits.check_extent(file, sum(len(grid.rows) for grid in tables))
        return (entry for grid in tables or [Grid(file, [])] for entry in layout.entries(grid))
    if data.count(b"\n") > limits.LINES:
        raise InputError(f"{file} has over {limits.LINES:,} lines. Split it, or delete its empty rows.")
    text = decode(data, file)
    if suffix in _TABLES:
        return layout.entries(text_grid(text, file, layout))
    return _document_entries(_json(text, file) if suffix == ".json" else _yaml(text, file), file, layout)


def _bytes(path: Path) -> bytes:
    try:
        if not path.is_file():
            meant = nearest(path.name, (each.name for each in path.parent.glob("*.*")))
            hint = f"Did you mean {meant}?" if meant else f"It was looked for in {path.absolute().parent}."
            raise InputError(f"There is no file {quoted(path)}. {hint}")
        if path.stat().st_size > limits.FILE_BYTES:
            raise InputError(f"{quoted(path.name)} is over {limits.FILE_BYTES // 10**6} MB. Split it.")
        return path.read_bytes()
    except OSError as error:
        raise InputError(f"{quoted(path)} cannot be read: {error.strerror}.") from None


def _yaml(text: str, file: str) -> object:
    limits.check_extent(file, len(re.findall(r"^[^\s#]", text, re.MULTILINE)))
    try:
        return read_yaml(text) or {}
    except YamlError as error:
        raise InputError(f"{file}, line {error.line}: {error.cause}") from None


def _json(text: str, file: str) -> object:
    def distinct(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
        found: dict[str, Any] = {}
        for key, value in pairs:
            if key in found:
                raise InputError(f"{file}: {quoted(key)} is given twice.")
            found[key] = value
        return found

    try:
        return json.loads(text, object_pairs_hook=distinct, parse_int=str)
    except json.JSONDecodeError as error:
        raise InputError(f"{file}, line {error.lineno}: this is not JSON. {error.msg}.") from None
    except RecursionError:
        raise InputError(f"{file} is nested too deeply to be a roster.") from None


def _document_entries(document: object, file: str, layout: Layout) -> Iterator[Entry]:
    """Sheets by name, as in a header, or a list of sheets that each hold their name."""
    if not isinstance(document, dict | list):
        raise InputError(f"{file} should name the fighters, as a header does: Name: {{field: value}}.")
    limits.check_extent(file, len(document))

    def locate(key: str | int, error: FieldError) -> str:
        line = line_of(document, (key, *error.path), 0)
        return f"{file}{f', line {line}' if line else ''}: {FieldError(error.cause, (key, *error.path))}"

    if isinstance(document, dict):
        yield from (Entry(name, sheet, partial(locate, name)) for name, sheet in document.items())
        return
    for number, sheet in enumerate(document):
        keys = list(sheet) if isinstance(sheet, dict) else []
        fields = fields_headed(layout.record, list(map(str, keys)))
        if "name" not in fields:
            raise InputError(locate(number, FieldError("each sheet in a list needs a name field")))
        key = keys[fields.index("name")]
        yield Entry(
            sheet[key], {field: sheet[field] for field in sheet if field != key}, partial(locate, number)
        )

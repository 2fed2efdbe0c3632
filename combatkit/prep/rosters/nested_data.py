"""JSON, YAML and Python's own dicts and lists as a table, so that they are read as a spreadsheet is."""

from collections.abc import Iterator, Mapping, Sequence
from copy import copy
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from combatkit.engine.core.system import System
from combatkit.engine.sheets.sheet import FieldError, Path, Sheet
from combatkit.engine.sheets.yaml_text import line_of
from combatkit.errors import InputError
from combatkit.messages import Text, tr
from combatkit.prep.rosters import roster_limits as limits
from combatkit.prep.rosters.cocofolia import read_character
from combatkit.prep.rosters.headings import fields_headed
from combatkit.prep.rosters.source_table import SourceRow, SourceTable, cell_text
from combatkit.prep.shapes import shapes_of
from combatkit.words import fold, quoted

INSIDE = " › "


class _Found(NamedTuple):
    path: Path
    sheet: Mapping[Any, Any]
    given: Mapping[str, object]
    """The name or the side that its place in the document gives it, unless it has its own."""


@dataclass
class _DocumentTable(SourceTable):
    document: object = None
    paths: dict[int, Path] = field(default_factory=dict)
    """By the `id` of each row."""

    def about_cell(self, row: SourceRow, column: int | None, error: FieldError) -> str:
        path = error.path if column is None else (self.headings[column], *error.path[1:])
        fault = FieldError(error.cause, (str(row.label), *path))
        line = line_of(self.document, (*self.paths[id(row)], *path), 0)
        return tr("line {line}: {fault}", line=line, fault=fault) if line else str(fault)


def house_rules_apart(document: object) -> tuple[object, object]:
    """The document without its `rules`, and those."""
    if not isinstance(document, dict):
        return document, None
    key = next((key for key in document if fold(str(key)) == "rules"), None)
    if key is None:
        return document, None
    rest = copy(document)
    return rest, rest.pop(key)


def document_table(system: System, document: object, where: Text, name: str) -> SourceTable:
    """`name` is for a sheet that stands alone, and has none."""
    if not isinstance(document, Mapping | list | tuple):
        raise InputError(
            tr("{file} should name the fighters, as a header does: Name: {{field: value}}.", file=where)
        )
    columns: dict[str, int] = {}
    rows: list[SourceRow] = []
    table = _DocumentTable(where, [], rows, False, document)
    try:
        for path, sheet, given in _sheets(system, document, name):
            limits.check_extent(where or tr("The roster"), len(rows), len(columns))
            cells = _cells(system, sheet)
            named = fields_headed(system.sheet, cells)
            added = {key: value for key, value in given.items() if key not in named}
            fields = added if "name" in added else dict(zip(named, cells.values(), strict=True))
            label = cell_text(fields.get("name"))
            label = label if label and label.isprintable() else tr("no. {number}", number=len(rows) + 1)
            filled = {columns.setdefault(key, len(columns)): cell for key, cell in (added | cells).items()}
            rows.append(row := SourceRow(label, filled))
            table.paths[id(row)] = path
    except FieldError as error:
        raise InputError(tr("{place}: {cause}", place=where, cause=error) if where else str(error)) from None
    table.headings = list(columns) or ["name"]
    return table


def _sheets(system: System, document: Any, name: str) -> Iterator[_Found]:
    if not isinstance(document, Mapping):
        yield from _listed(system, document, (), {})
    elif (sheet := _imported(system, document)) is not None:
        yield _Found((), sheet, {"name": name})
    elif groups := _groups(system, document):
        for key, group in groups.items():
            side = {"side": key} if len(groups) > 1 else {}
            read = _by_name if isinstance(group, Mapping) else _listed
            yield from read(system, group, (key,), side)
    elif _is_one_sheet(system, document):
        yield _Found((), document, {"name": name})
    else:
        yield from _by_name(system, document, (), {})


def _listed(system: System, sheets: Any, path: Path, given: Mapping[str, object]) -> Iterator[_Found]:
    for number, sheet in enumerate(sheets):
        name = sheet if isinstance(sheet, str) else getattr(sheet, "name", None)
        yield _found(system, sheet, (*path, number), {"name": name, **given} if name else given)


def _by_name(system: System, sheets: Any, path: Path, given: Mapping[str, object]) -> Iterator[_Found]:
    for name, sheet in sheets.items():
        yield _found(system, sheet, (*path, str(name)), {"name": name, **given})


def _found(system: System, sheet: object, path: Path, given: Mapping[str, object]) -> _Found:
    if isinstance(sheet, Mapping):
        return _Found(path, _imported(system, sheet) or sheet, given)
    if sheet is None or isinstance(sheet, str):
        return _Found(path, {"from": sheet}, given)
    if isinstance(sheet, Sheet):
        return _Found(path, sheet.plain(), given)
    cause = tr(
        "must be fields with their values, such as {{field: value}}, not {value}", value=quoted(sheet, 30)
    )
    raise FieldError(cause, path)


def _imported(system: System, document: Mapping[Any, Any]) -> Mapping[str, object] | None:
    sheet = read_character(system, document)
    return system.imported(document) if sheet is None else sheet


def _fields(system: System, sheet: Mapping[Any, Any]) -> Sequence[str | None]:
    return fields_headed(system.sheet, map(str, sheet))


def _groups(system: System, document: Mapping[Any, Any]) -> dict[Any, Any]:
    """The keys, such as `monsters`, under which sheets are gathered. Others, such as a title, are left."""
    groups, fields = {}, _fields(system, document)
    for (key, value), named in zip(document.items(), fields, strict=True):
        # A key such as `party` may be a field's name too, but one that holds a single value.
        holds_a_list = named in shapes_of(system.sheet) and shapes_of(system.sheet)[str(named)].nested
        if not holds_a_list and _is_group(system, value, "name" in fields):
            groups[key] = value
        elif named not in (None, "name", "notes", "count") or _fields_of_a_sheet(system, value) - {
            "name",
            "notes",
        }:
            return {}
    return groups


def _is_group(system: System, value: object, beside_a_name: bool) -> bool:
    """Beside a name, a list of bare names is more likely that fighter's actions than other fighters."""
    if isinstance(value, list):
        found = (_fields_of_a_sheet(system, each) for each in value)
        return any("name" in fields and len(fields - {"notes"}) > beside_a_name for fields in found)
    if not isinstance(value, Mapping) or not value or _fields_of_a_sheet(system, value):
        return False
    return all(_fields_of_a_sheet(system, each) for each in value.values())


def _fields_of_a_sheet(system: System, value: object) -> set[str]:
    """Empty for what is no sheet."""
    if not isinstance(value, Mapping):
        return {"from"} if isinstance(value, str) and value in system.bundled else set()
    return set(filter(None, _fields(system, _imported(system, value) or value)))


def _is_one_sheet(system: System, document: Mapping[Any, Any]) -> bool:
    """A fighter who is called Monster, or Health, has a sheet or the name of one after the colon."""
    fields = _fields(system, document)
    known = {fold(str(name)) for name in (*system.bundled, *document)} if any(fields) else set()
    for value, named in zip(document.values(), fields, strict=True):
        if named == "from" or (named and isinstance(value, str) and fold(value) not in known):
            return not isinstance(value, Mapping)
    return not all(isinstance(value, str) for value in document.values()) and system.sheet.is_one(document)


def _cells(system: System, sheet: Mapping[Any, Any]) -> dict[str, Any]:
    """A group that is no field, such as `stats`, gives a column for each thing in it."""
    cells = {}
    for (key, value), named in zip(sheet.items(), _fields(system, sheet), strict=True):
        if isinstance(value, str):
            if value.strip():
                cells[str(key)] = value
        elif not named and isinstance(value, Mapping):
            cells |= {f"{key}{INSIDE}{inner}": each for inner, each in value.items() if cell_text(each)}
        elif (named and isinstance(value, list | tuple | Mapping)) or cell_text(value):
            cells[str(key)] = value
    return cells

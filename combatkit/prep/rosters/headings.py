"""Finds the row of headings in a grid of cells, and the fighters' rows below it."""

import re
from collections.abc import Iterable, Sequence
from functools import cache, lru_cache
from typing import Any, NamedTuple

from combatkit.engine.sheets.sheet import Record, bare_key
from combatkit.errors import InputError
from combatkit.messages import Text, current_language, tr
from combatkit.prep.rosters import roster_limits as limits
from combatkit.prep.rosters.source_table import SourceRow, SourceTable, cell_text, column_letters
from combatkit.words import quoted

_NAME = ("name", "名前", "имя", "nombre", "nom")
_FIGHTER = (
    "names, character, characters, char, monster, monsters, creature, creatures, fighter, combatant, hero, "
    "pc, npc, enemy, unit, who, full name, personnage, monstre, créature, héros, pj, personaje, monstruo, "
    "criatura, héroe, charakter, held, kreatur, персонаж, монстр, существо, герой, боец, название, "
    "キャラ, キャラクター, モンスター, エネミー, 名称, 氏名"
)
_NAME_OF = ("{} name", "name of {}", "nom du {}", "nom de la {}", "nombre del {}", "имя {}а", "{}名")
_NAME_KEYS = set(map(bare_key, _NAME))
_FIGHTER_KEYS = {bare_key(form.format(word)) for word in _FIGHTER.split(", ") for form in ("{}", *_NAME_OF)}
_RULE = re.compile(r":?[-–—=_]+:?")
_LETTERS_READ = 200


class CellGrid(NamedTuple):
    where: Text
    rows: Sequence[Sequence[Any]]
    separator: str = ""
    """That of a text file."""
    labels: Sequence[object] = ()
    """What each row is called, if not by its number."""


class Headings(NamedTuple):
    row: int
    named: bool
    """One of them is the name's."""
    fields: int
    """How many fields they name."""


def heads_names(heading: object) -> bool:
    return bare_key(heading) in _NAME_KEYS | _FIGHTER_KEYS


def fields_headed(record: type[Record], headings: Iterable[str]) -> Sequence[str | None]:
    """The field that each heading names, if any. A word such as Monster is the name where none other is."""
    return _fields_headed(record, tuple(headings), current_language())


# In JSON and YAML every sheet has headings of its own, and most have the same.
@lru_cache(maxsize=256)
def _fields_headed(record: type[Record], headings: tuple[str, ...], language: str) -> Sequence[str | None]:
    keys, known = [bare_key(heading[:_LETTERS_READ]) for heading in headings], _by_bare_key(record, language)
    # Nombre is a name in Spanish, but beside the French nom it says how many.
    names = _NAME_KEYS - ({"nombre"} if "nom" in keys else set())
    if names.isdisjoint(keys):
        names = _FIGHTER_KEYS - known.keys()
    return tuple("name" if key in names else known.get(key) for key in keys)


def headings_in(record: type[Record], rows: Sequence[Sequence[Any]]) -> Headings:
    """The first row with a name and a field. Failing that, the likeliest row."""
    found = []
    for number, row in enumerate(rows[: limits.ROWS_ABOVE_THE_HEADINGS]):
        texts = [cell_text(cell) for cell in row[: limits.COLUMNS]]
        fields = set(fields_headed(record, texts)) - {None}
        headings = Headings(number, "name" in fields, len(fields - {"name"}))
        if headings.named and headings.fields:
            return headings
        found.append(((min(sum(map(bool, texts)), 2) * bool(fields), len(fields), any(texts)), headings))
    return max(found, key=lambda each: each[0])[1] if found else Headings(0, False, 0)


def grid_table(record: type[Record], grid: CellGrid) -> SourceTable:
    top = headings_in(record, grid.rows).row
    headings = [cell_text(cell) for cell in grid.rows[top]] if grid.rows else []
    headings = headings[: max((n for n, each in enumerate(headings, 1) if each), default=0)]
    if not headings:
        raise InputError(
            tr(
                "{file} is empty. Give it a row of headings, with name above the fighters' names.",
                file=grid.where,
            )
        )
    limits.check_extent(grid.where, len(grid.rows), len(headings))
    first, rows = fields_headed(record, headings)[0], []
    for number in range(top + 1, len(grid.rows)):
        filled = {n: cell for n, cell in enumerate(grid.rows[number]) if _is_filled(cell)}
        repeats_headings = all(headings[n : n + 1] == [cell_text(cell)] for n, cell in filled.items())
        comment = cell_text(filled.get(0)).startswith("# ") and (first or len(filled) == 1)
        ruled = all(_RULE.fullmatch(cell_text(cell)) for cell in filled.values())
        if not ruled and not (repeats_headings and len(filled) > 1) and not (comment and first != "notes"):
            rows.append(row := SourceRow(grid.labels[number] if grid.labels else number + 1, filled))
            _check_headed(grid, row, len(headings))
    width = max((max(row.cells) + 1 for row in rows), default=0)
    limits.check_extent(grid.where, len(grid.rows), width)
    return SourceTable(grid.where, headings + [""] * (width - len(headings)), rows, not grid.labels)


@cache
def _by_bare_key(record: type[Record], language: str) -> dict[str, str]:
    known = record.all_names() | {"from": "from"}
    return {bare_key(spelling): field for spelling, field in known.items()}


def _is_filled(cell: object) -> bool:
    return bool(cell_text(cell)) or isinstance(cell, dict | list | tuple)


def _check_headed(grid: CellGrid, row: SourceRow, headings: int) -> None:
    """A cell beyond the headings has most likely been cut in two, and the rest of its row moved along."""
    if grid.separator and (last := max(row.cells)) >= headings:
        raise InputError(
            tr(
                "{file}, row {row}, column {column}: {cell} has no heading. "
                "Add one, or put double quotes around a cell that holds the separator.",
                file=grid.where,
                row=row.label,
                column=column_letters(last + 1),
                cell=quoted(row.cells[last]),
            )
        )

"""Fighters and house rules, in every way that a game master may give them."""

import re
from collections.abc import Container, Mapping
from pathlib import PurePath
from typing import Any, NamedTuple, TypeAlias

from combatkit.engine import limits
from combatkit.engine.core.cast import Cast, members
from combatkit.engine.core.system import System
from combatkit.engine.script.header import Sheets, read_sheet, split_cell
from combatkit.engine.sheets.sheet import FieldError, Sheet
from combatkit.engine.sheets.yaml_text import YamlError, read_yaml
from combatkit.errors import InputError
from combatkit.prep.rosters import read_roster
from combatkit.prep.rosters.entries import mapping_entries, read_entries
from combatkit.words import fold, quoted

Entries: TypeAlias = dict[str, Sheet]
Rules: TypeAlias = dict[str, Any]

_COUNTED = re.compile(r"(\d{1,6})\s*[x×]?\s+(.+)")
_SUFFIX = re.compile(r"\.[a-z]{3,4}", re.IGNORECASE)
_A_KEY = re.compile(r":(\s|$)")


class Group(NamedTuple):
    entries: Entries
    rules: Rules
    """Those that came with it, in a header."""


def read_group(system: System, source: object, roster: Sheets) -> Group:
    """From a roster of any kind, a header, a cast, names of sheets, or a list of any of these."""
    if isinstance(source, Cast):
        if source.system.name != system.name:
            raise InputError(f"That fight is in {source.system.name}, and cannot be used in {system.name}.")
        return Group(dict(source.entries), source.rules.plain())
    if isinstance(source, list | tuple):
        return _joined([read_group(system, each, roster) for each in source])
    if isinstance(source, str) and _A_KEY.search(source):
        source = _mapping(split_cell(source)[0], "A header names the fighters, one a line, as Name: sheet.")
    elif isinstance(source, str) and _is_names(source, {**system.bundled, **roster}):
        names = [name.strip() for name in re.split("[,\n]", source) if name.strip()]
        return _joined([_named(system, name, roster) for name in names])
    rules: Rules = {}
    if isinstance(source, dict):
        key = next((key for key in source if fold(str(key)) == "rules"), None)
        rules = read_rules(system, source.get(key))
        fighters = {
            name: name if sheet is None and name in roster else sheet
            for name, sheet in source.items()
            if name != key
        }
        sheets: Sheets = read_entries(system, mapping_entries(fighters), roster)
    else:
        sheets = read_roster(source, system)
    return Group({name: system.sheet.read(sheet) for name, sheet in sheets.items()}, rules)


def read_rules(system: System, rules: object) -> Rules:
    """House rules under their English names, from a mapping or from text such as `ladder: raised`."""
    if isinstance(rules, str):
        rules = _mapping(rules, f"House rules are written as name: value, not {quoted(rules)}.")
    try:
        return system.house_rules.read(rules).plain()
    except FieldError as error:
        raise FieldError(error.cause, ("rules", *error.path)) from None


def names_in(entries: Entries) -> set[str]:
    """The folded names of the entries, and of the fighters that they stand for."""
    return {fold(each) for name, sheet in entries.items() for each in (name, *members(name, sheet))}


def free_name(name: str, sheet: Sheet, taken: Container[str]) -> str:
    """`name`, or `name (2)` if that or one of its members is among the folded names `taken`."""
    free, number = name, 1
    while any(each in taken for each in names_in({free: sheet})):
        number += 1
        free = f"{name[: limits.NAME_LENGTH - 10]} ({number})"
    return free


def _is_names(text: str, sheets: Sheets) -> bool:
    return text in sheets or not _SUFFIX.fullmatch(PurePath(text).suffix)


def _mapping(text: str, otherwise: str) -> dict[Any, Any]:
    if len(text) > limits.HEADER_CHARACTERS:
        raise InputError(f"A header may have at most {limits.HEADER_CHARACTERS:,} characters.")
    try:
        data = read_yaml(text) or {}
    except YamlError as error:
        raise InputError(f"Line {error.line}: {error.cause}") from None
    if not isinstance(data, Mapping):
        raise InputError(otherwise)
    return dict(data)


def _named(system: System, typed: str, roster: Sheets) -> Group:
    """`goblin`, or `3 goblins`."""
    known = {fold(name): name for name in (*system.bundled, *roster)}
    counted = None if fold(typed) in known else _COUNTED.fullmatch(typed)
    name, entry = (counted[2], {"count": counted[1]}) if counted else (typed, {})
    name = known.get(fold(name)) or known.get(fold(name).removesuffix("s"), name)
    try:
        return Group({name: read_sheet(system, {"from": name, **entry}, roster)}, {})
    except FieldError as error:
        raise InputError(f"{quoted(typed)}: {error}") from None


def _joined(groups: list[Group]) -> Group:
    joined, taken = Group({}, {}), set[str]()
    for group in groups:
        joined.rules.update(group.rules)
        for name, sheet in group.entries.items():
            name = free_name(name, sheet, taken)
            joined.entries[name] = sheet
            taken |= names_in({name: sheet})
    return joined

"""Fighters and house rules, in every way that a game master may give them."""

import re
from collections.abc import Container, Mapping
from typing import Any, NamedTuple, TypeAlias

from combatkit.engine import limits
from combatkit.engine.core.cast import Cast, members
from combatkit.engine.core.system import System
from combatkit.engine.script.header import Sheets, read_sheet, split_cell
from combatkit.engine.sheets.sheet import FieldError, Sheet
from combatkit.engine.sheets.yaml_text import YamlError, read_yaml
from combatkit.errors import InputError
from combatkit.messages import tr
from combatkit.prep.rosters import is_names, mapping_entries, read_entries, read_roster
from combatkit.prep.survivors import Survivors
from combatkit.words import fold, quoted

Entries: TypeAlias = dict[str, Sheet]
Rules: TypeAlias = dict[str, Any]

_COUNTED = re.compile(r"(\d{1,6}|\d{0,3}d\d{1,3}(?:[+-]\d{1,3})?)\s*[x×]?\s+(.+)")
_BETWEEN_NAMES = re.compile("[,、，\n]")
_A_HEADER = re.compile(r"(?:[^\S\n]*(?:#.*)?\n)*+(?![{\[]).*:(\s|$)")
"""Its first line, past any comments, has a key."""


class Group(NamedTuple):
    entries: Entries
    rules: Rules
    """Those that came with it, in a header or from an earlier fight."""
    is_a_fight: bool = False
    """It is a fight's own header, in which the order is part of the game."""


def read_group(system: System, source: object, roster: Sheets, as_party: bool = False) -> Group:
    """From a roster of any kind, a header, a cast, names of sheets, or a list of any of these.

    `as_party` leaves out the enemies among the survivors of an unfinished fight.
    """
    if isinstance(source, Cast):
        if source.system.name != system.name:
            raise InputError(
                tr(
                    "That fight is in {other}, and cannot be used in {system}.",
                    other=source.system.name,
                    system=system.name,
                )
            )
        return Group(dict(source.entries), source.rules.plain(), True)
    if isinstance(source, list | tuple):
        return _joined([read_group(system, each, roster, as_party) for each in source])
    if isinstance(source, str) and _A_HEADER.match(source):
        fault = tr("A header names the fighters, one a line, as Name: sheet.")
        return _by_name(system, _mapping(split_cell(source)[0], fault), roster)._replace(is_a_fight=True)
    if isinstance(source, str) and (is_names(source) or _starts_with_a_name(system, source, roster)):
        names = [name.strip() for name in _BETWEEN_NAMES.split(source) if name.strip()]
        return _joined([_named(system, name, roster) for name in names])
    if type(source) is dict and not (source and system.sheet.is_one(source)):
        return _by_name(system, source, roster)
    sheets = read_roster(source.party if as_party and isinstance(source, Survivors) else source, system)
    return Group(_read(system, sheets), dict(sheets.rules))


def _by_name(system: System, source: dict[Any, Any], roster: Sheets) -> Group:
    key = next((key for key in source if fold(str(key)) == "rules"), None)
    fighters = {
        name: name if sheet is None and name in roster else sheet
        for name, sheet in source.items()
        if name != key
    }
    rules = read_rules(system, source.get(key))
    return Group(_read(system, read_entries(system, mapping_entries(fighters), roster)), rules)


def _read(system: System, sheets: Sheets) -> Entries:
    return {name: system.sheet.read(sheet, system.life.name) for name, sheet in sheets.items()}


def read_rules(system: System, rules: object) -> Rules:
    """House rules under their English names, from a mapping or from text such as `ladder: raised`."""
    if isinstance(rules, str):
        rules = _mapping(
            rules, tr("House rules are written as name: value, not {typed}.", typed=quoted(rules))
        )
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


def _mapping(text: str, otherwise: str) -> dict[Any, Any]:
    if len(text) > limits.HEADER_CHARACTERS:
        raise InputError(tr("A header may have at most {most:,} characters.", most=limits.HEADER_CHARACTERS))
    try:
        data = read_yaml(text) or {}
    except YamlError as error:
        raise InputError(tr("Line {line}: {fault}", line=error.line, fault=error.cause)) from None
    if not isinstance(data, Mapping):
        raise InputError(otherwise)
    return dict(data)


def _starts_with_a_name(system: System, text: str, roster: Sheets) -> bool:
    """Tells names on several lines from a pasted table."""
    first = _BETWEEN_NAMES.split(text.strip(), maxsplit=1)[0].strip()
    return bool(_COUNTED.fullmatch(first)) or fold(first) in map(fold, (*system.bundled, *roster))


def _named(system: System, typed: str, roster: Sheets) -> Group:
    """`goblin`, `3 goblins` or `1d4 goblins`."""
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

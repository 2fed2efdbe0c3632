"""From a header, as text or as data, to a cast."""

import re
from collections.abc import Mapping
from pathlib import Path
from typing import Any, TypeAlias

from combatkit.engine import limits
from combatkit.engine.core.cast import Cast, members
from combatkit.engine.core.system import System
from combatkit.engine.script.lines import refusal, word_forms
from combatkit.engine.script.naming import fighter_fault, thing_fault
from combatkit.engine.sheets.fields import tidy_name
from combatkit.engine.sheets.sheet import FieldError, Sheet
from combatkit.engine.sheets.yaml_text import YamlError, line_of, read_yaml
from combatkit.errors import InputError
from combatkit.words import fold, quoted, suggest

Sheets: TypeAlias = Mapping[str, Mapping[str, Any]]

_DIVIDER = re.compile(r"^[^\S\n]*(?:[-－ー−]{2,}|[—–][-—–]*)[^\S\n]*(?:#.*)?$", re.MULTILINE)


def bundled_sheets(path: Path) -> Sheets:
    """A system's ready-made sheets, from a YAML file."""
    sheets: Sheets = read_yaml(path.read_text(encoding="utf-8"))
    return sheets


def split_cell(text: str) -> tuple[str, str]:
    """The header and the script. The script starts on the divider's own line, left empty."""
    if len(text) > limits.CELL_CHARACTERS:
        raise InputError(f"A fight's text may have at most {limits.CELL_CHARACTERS:,} characters.")
    text = text.removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n")
    header, *script = _DIVIDER.split(text, maxsplit=1)
    return header, "".join(script)


def read_header(system: System, text: str, roster: Sheets | None = None, first_line: int = 1) -> Cast:
    """An empty header stands for everyone in the roster."""
    if len(text) > limits.HEADER_CHARACTERS:
        raise InputError(f"A header may have at most {limits.HEADER_CHARACTERS:,} characters.")
    rows = text.split("\n")

    def at(line: int, cause: str) -> InputError:
        line = min(line, len(rows))
        if ":" not in rows[line - 1] and word_forms(system).keys() & fold(rows[line - 1]).split():
            cause = "this looks like a move. Put a line of --- between the fighters and the script."
        return refusal(rows[line - 1], line + first_line - 1, cause)

    try:
        header = read_yaml(text) or {}
    except YamlError as error:
        raise at(error.line, error.cause) from None
    if not isinstance(header, Mapping):
        first = next(n for n, row in enumerate(rows, 1) if row.strip() and not row.strip().startswith("#"))
        raise at(
            first, "the header names the fighters, one a line, as Name: sheet, with a space after the colon."
        )
    try:
        return make_cast(system, header, roster)
    except FieldError as error:
        raise at(line_of(header, error.path, 1), str(error)) from None


def make_cast(system: System, header: Mapping[Any, Any], roster: Sheets | None = None) -> Cast:
    """`header` maps names to sheets, and `rules` to house rules. A `FieldError`'s path starts at its key."""
    rule_keys = [key for key in header if fold(str(key)) == "rules"]
    fighters = {key: entry for key, entry in header.items() if key not in rule_keys[:1]} or roster or {}
    if not fighters:
        raise InputError(f"The header names no fighters. %fight {system.name} gives a cell to start from.")
    if len(fighters) > limits.FIGHTERS:
        raise InputError(f"A fight may have at most {limits.FIGHTERS} fighters.")

    key = rule_keys[0] if rule_keys else "rules"
    try:
        rules = system.house_rules.read(header.get(key))
        entries: dict[str, Sheet] = {}
        owners: list[tuple[str, str]] = []
        for key, entry in fighters.items():
            name = _fighter_name(key)
            own_row = entry is None and _find(name, roster or {}) is not None
            entries[name] = sheet = read_sheet(system, name if own_row else entry, roster)
            owners += [(member, key) for member in members(name, sheet)]
            if len(owners) > limits.FIGHTERS:
                raise FieldError(f"a fight may have at most {limits.FIGHTERS} fighters")
    except FieldError as error:
        raise FieldError(error.cause, (str(key), *error.path)) from None
    if fault := fighter_fault(system, (member for member, _ in owners)):
        raise FieldError(f"{fault[1]} Choose another name.", (str(dict(owners)[fault[0]]),))
    if len(entries) < len(fighters):
        raise InputError("Two fighters have the same name, but for their spaces.")
    return Cast(system, entries, rules)


def read_sheet(system: System, entry: object, roster: Sheets | None = None) -> Sheet:
    """A sheet from a mapping, which may start `from` another, or from the name of one."""
    if isinstance(entry, str):
        entry = {"from": entry}
    if isinstance(entry, Mapping):
        own = {key: value for key, value in entry.items() if fold(str(key)) != "from"}
        bases = [_named_sheet(system, entry[key], roster or {}) for key in entry if key not in own]
        if len(bases) > 1:
            raise FieldError("from is given twice")
        if bases:
            entry = {**_fields(system, bases[0]), **_fields(system, own)}
    sheet = system.sheet.read(entry)
    if fault := thing_fault(system, system.things(sheet)):
        raise FieldError(fault)
    return sheet


def _fields(system: System, entry: object) -> dict[str, Any]:
    fields = system.sheet.expand(entry)
    assert isinstance(fields, Mapping)
    return system.sheet.in_english(fields)


def _fighter_name(key: object) -> str:
    try:
        name = tidy_name(key)
    except ValueError as error:
        raise FieldError(str(error)) from None
    if fold(name) == "rules":
        raise FieldError("that word is kept for the house rules, which are given once")
    return name


def _find(name: str, sheets: Sheets) -> Mapping[str, Any] | None:
    if name in sheets:
        return sheets[name]
    return next((sheets[known] for known in sheets if fold(known) == fold(name)), None)


def _named_sheet(system: System, name: object, roster: Sheets) -> Mapping[str, Any]:
    for sheets in (roster, system.bundled):
        if (sheet := _find(str(name), sheets)) is not None:
            return sheet
    hint = suggest(str(name), [*roster, *system.bundled])
    raise FieldError(f"there is no sheet called {quoted(name)}. {hint}")

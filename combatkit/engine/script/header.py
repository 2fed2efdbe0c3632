"""From a header, as text or as data, to a cast."""

import random
import re
from collections.abc import Hashable, Mapping
from functools import lru_cache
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
from combatkit.messages import tr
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
        raise InputError(
            tr("A fight's text may have at most {most:,} characters.", most=limits.CELL_CHARACTERS)
        )
    text = text.removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n")
    header, *script = _DIVIDER.split(text, maxsplit=1)
    return header, "".join(script)


def read_header(
    system: System,
    text: str,
    roster: Sheets | None = None,
    first_line: int = 1,
    seed: int | None = None,
    my_dice: bool = False,
) -> Cast:
    """An empty header stands for everyone in the roster."""
    if len(text) > limits.HEADER_CHARACTERS:
        raise InputError(tr("A header may have at most {most:,} characters.", most=limits.HEADER_CHARACTERS))
    rows = text.split("\n")

    def at(line: int, cause: str) -> InputError:
        line = min(line, len(rows))
        if ":" not in rows[line - 1] and word_forms(system).keys() & fold(rows[line - 1]).split():
            cause = tr("this looks like a move. Put a line of --- between the fighters and the script.")
        return refusal(rows[line - 1], line + first_line - 1, cause)

    try:
        header = read_yaml(text) or {}
    except YamlError as error:
        raise at(error.line, error.cause) from None
    if not isinstance(header, Mapping):
        first = next(n for n, row in enumerate(rows, 1) if row.strip() and not row.strip().startswith("#"))
        raise at(
            first,
            tr("the header names the fighters, one a line, as Name: sheet, with a space after the colon."),
        )
    try:
        return make_cast(system, header, roster, seed, my_dice)
    except FieldError as error:
        raise at(line_of(header, error.path, 1), str(error)) from None


def make_cast(
    system: System,
    header: Mapping[Any, Any],
    roster: Sheets | None = None,
    seed: int | None = None,
    my_dice: bool = False,
) -> Cast:
    """`header` maps names to sheets, and `rules` to house rules. A `FieldError`'s path starts at its key.

    A life or a count that is dice is thrown from `seed`. With no seed it stays as its average.
    """
    rule_keys = [key for key in header if fold(str(key)) == "rules"]
    fighters = {key: entry for key, entry in header.items() if key not in rule_keys[:1]} or roster or {}
    if not fighters:
        raise InputError(
            tr(
                "The header names no fighters. %fight {system} gives a cell to start from.",
                system=system.name,
            )
        )
    if len(fighters) > limits.FIGHTERS:
        raise InputError(tr("A fight may have at most {fighters} fighters.", fighters=limits.FIGHTERS))

    key = rule_keys[0] if rule_keys else "rules"
    try:
        # A roster of survivors brings the house rules of their last fight, which the header may change.
        brought = getattr(roster, "rules", {})
        rules = system.house_rules.read(header.get(key))
        rules = system.house_rules.read(brought | rules.plain()) if brought else rules
        entries: dict[str, Sheet] = {}
        owners: list[tuple[str, str]] = []
        names = set()
        for key, entry in fighters.items():
            names.add(name := _fighter_name(key))
            own_row = entry is None and _find(name, roster or {}) is not None
            sheet = read_sheet(system, name if own_row else entry, roster, starts_full=False)
            if my_dice:
                refuse_unthrown(sheet)
            group = {name: sheet} if seed is None else thrown(system, {name: sheet}, seed)
            entries |= group
            owners += [(member, key) for each in group.items() for member in members(*each)]
            if len(owners) > limits.FIGHTERS:
                raise FieldError(tr("a fight may have at most {most} fighters", most=limits.FIGHTERS))
    except FieldError as error:
        raise FieldError(error.cause, (str(key), *error.path)) from None
    if fault := fighter_fault(system, (member for member, _ in owners)):
        raise FieldError(tr("{fault} Choose another name.", fault=fault[1]), (str(dict(owners)[fault[0]]),))
    if len(names) < len(fighters):
        raise InputError(tr("Two fighters have the same name, but for their spaces."))
    return Cast(system, entries, rules)


def refuse_unthrown(sheet: Sheet, *path: str) -> None:
    """For a fight in which only the table throws dice."""
    for field, dice in sheet.unthrown.items():
        cause = tr("with --my-dice no dice are drawn. Throw {dice}, and write the number", dice=dice)
        raise FieldError(cause, (*path, field))


def thrown(system: System, entries: Mapping[str, Sheet], seed: int) -> dict[str, Sheet]:
    """The entries with their dice thrown. Where life is dice, each of a group gets an entry of their own."""
    settled, life = {}, system.life.name
    for name, sheet in entries.items():
        if not (dice := sheet.unthrown):
            settled[name] = sheet
            continue
        # By name, so that adding a fighter to the header changes nobody else's figures.
        rng, fields = random.Random(f"{seed} {name}"), sheet.plain()
        if "count" in dice:
            fields["count"] = dice["count"].throw(rng).value
        group = system.sheet.read(fields, life)
        if life not in dice:
            settled[name] = group
            continue
        if (group.count or 1) > 1 and not system.side(group):
            fields["side"] = name
        for member in members(name, group):
            own = {"count": None, life: max(dice[life].throw(rng).value, 1)}
            settled[member] = system.sheet.read(fields | own, life)
    return settled


def read_sheet(
    system: System, entry: object, roster: Sheets | None = None, starts_full: bool = True
) -> Sheet:
    """A sheet from a mapping, which may start `from` another, or from the name of one.

    With `starts_full`, someone who is given only a maximum starts at it. In a fight's header a maximum is
    no more than that, since saved scripts must replay as they were played.
    """
    if isinstance(entry, str):
        entry = {"from": entry}
    if isinstance(entry, Mapping):
        froms = from_keys(entry)
        bases = [_named_sheet(system, entry[key], roster or {}) for key in froms]
        if len(bases) > 1:
            raise FieldError(tr("{field} is given twice", field="from"))
        if bases:
            own = {key: value for key, value in entry.items() if key not in froms}
            base, own = _fields(system, bases[0]), _fields(system, own)
            raised = [field for field in base if starts_full and own.get(f"max_{field}") not in (None, "")]
            entry = {field: base[field] for field in base if field not in raised} | own
        if not starts_full:
            entry = _with_defaults_below_maxima(system, entry)
    sheet = system.sheet.read(entry, system.life.name)
    if fault := thing_fault(system, system.things(sheet)):
        raise FieldError(fault)
    return sheet


def from_keys(entry: Mapping[Any, Any]) -> list[Any]:
    """Those that name a sheet to start from."""
    return list(filter(_is_from, entry))


@lru_cache(maxsize=1024)
def _is_from(key: Hashable) -> bool:
    return fold(str(key)) == "from"


def _with_defaults_below_maxima(system: System, entry: Mapping[Any, Any]) -> dict[Any, Any]:
    given = {system.sheet.field_named(key) for key, value in entry.items() if value not in (None, "")}
    defaults = {
        field: info.default
        for field, info in system.sheet.model_fields.items()
        if f"max_{field}" in given and field not in given and isinstance(info.default, int)
    }
    return {
        key: value for key, value in entry.items() if system.sheet.field_named(key) not in defaults
    } | defaults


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
        raise FieldError(tr("that word is kept for the house rules, which are given once"))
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
    raise FieldError(tr("there is no sheet called {name}. {hint}", name=quoted(name), hint=hint))

"""From fighters as they were typed to checked sheets."""

import re
import unicodedata
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, NamedTuple

from combatkit.engine.core.system import System
from combatkit.engine.script.header import Sheets, from_keys, read_sheet
from combatkit.engine.sheets.fields import tidy_name
from combatkit.engine.sheets.sheet import FieldError
from combatkit.errors import InputError
from combatkit.messages import tr
from combatkit.prep.rosters import roster_limits as limits
from combatkit.words import fold, nearest, quoted

_MOST_NAMES_SEARCHED = 1_000
_MOST_FAULTY = 200


class RosterEntry(NamedTuple):
    name: object
    data: object


def mapping_entries(sheets: Mapping[Any, object]) -> list[RosterEntry]:
    limits.check_extent(tr("The roster"), len(sheets))
    return [RosterEntry(name, sheet) for name, sheet in sheets.items()]


def fighter_name(typed: object) -> str:
    try:
        name = str(_composed(tidy_name(typed)))
    except ValueError as error:
        raise FieldError(str(error), ("name",)) from None
    if fold(name) == "rules":
        raise FieldError(
            tr("the word rules is kept for house rules, which go in a fight's header"), ("name",)
        )
    if name.startswith("# "):
        raise FieldError(tr("# starts a comment, so a name cannot start with it"), ("name",))
    return name


def read_entries(
    system: System, entries: Iterable[RosterEntry], earlier: Sheets
) -> dict[str, dict[str, Any]]:
    """Plain sheets by name. `from` may name another entry, an `earlier` sheet or a bundled one."""
    entries = list(entries)
    sheets, errors = checked_entries(system, entries, earlier)
    for number, (error, *_) in sorted(errors.items()):
        raise InputError(str(FieldError(error.cause, (str(entries[number].name), *error.path))))
    return sheets


def checked_entries(
    system: System, entries: Sequence[RosterEntry], earlier: Sheets
) -> tuple[dict[str, dict[str, Any]], dict[int, list[FieldError]]]:
    """The sheets that are sound, and by its number all that is wrong with each other entry."""
    errors: dict[int, list[FieldError]] = {}
    names: dict[int, str] = {}
    numbers: dict[str, int] = {}
    for number, entry in enumerate(entries):
        try:
            name = fighter_name(entry.name)
            if numbers.setdefault(fold(name), number) != number:
                raise FieldError(
                    tr("{name} is there twice. Give each their own name", name=quoted(name)), ("name",)
                )
            names[number] = name
        except FieldError as error:
            errors[number] = [error]
    known = {fold(name): sheet for sheets in (system.bundled, earlier) for name, sheet in sheets.items()}
    done: dict[int, dict[str, Any] | None] = {}
    for first in range(len(entries)):
        waiting = {} if first in done else {first: None}
        while waiting and len(errors) < _MOST_FAULTY:
            number = next(reversed(waiting))
            base = _base(entries[number].data)
            parent = numbers.get(fold(base), number) if base else number
            if parent not in done and parent not in waiting:
                waiting[parent] = None
                continue
            done[number] = None
            try:
                if base is None:
                    start: Sheets = {}
                elif parent != number and parent in waiting:
                    raise FieldError(
                        tr("this and {name} each start from the other", name=quoted(base)), ("from",)
                    )
                elif parent != number:
                    if (sheet := done[parent]) is None:
                        continue  # Its fault is told once, where it lies.
                    start = {base: sheet}
                elif fold(base) in known:
                    start = {base: known[fold(base)]}
                else:
                    raise _no_such_sheet(base, [*system.bundled, *names.values()])
                done[number] = _tidy(read_sheet(system, entries[number].data, start).plain())
            except FieldError as error:
                errors.setdefault(number, []).extend((error, *error.others))
            finally:
                del waiting[number]
    return {name: sheet for number, name in names.items() if (sheet := done.get(number)) is not None}, errors


def _base(data: object) -> str | None:
    if isinstance(data, Mapping):
        return str(data[keys[0]]) if (keys := from_keys(data)) else None
    return data if isinstance(data, str) else None


def _no_such_sheet(name: str, names: list[str]) -> FieldError:
    meant = nearest(name, names[:_MOST_NAMES_SEARCHED])
    hint = (
        tr("Did you mean {word}?", word=meant)
        if meant
        else tr("Name a bundled sheet, or another fighter of this roster.")
    )
    return FieldError(tr("there is no sheet called {name}. {hint}", name=quoted(name), hint=hint), ("from",))


def _tidy(sheet: dict[str, Any]) -> dict[str, Any]:
    """Accents in one piece with their letters, and notes in the form that every kind of file can hold."""
    sheet = {field: each if isinstance(each, int) else _composed(each) for field, each in sheet.items()}
    if not (lines := sheet.pop("notes", "").strip().splitlines()):
        return sheet
    notes = re.sub("[\0-\x08\x0e-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]", "", "\n".join(lines)).strip()
    return sheet | {"notes": notes} if notes else sheet


def _composed(value: Any) -> Any:
    if isinstance(value, str):
        return unicodedata.normalize("NFC", value)
    if isinstance(value, dict):
        return {_composed(key): _composed(each) for key, each in value.items()}
    return [_composed(each) for each in value] if isinstance(value, list) else value

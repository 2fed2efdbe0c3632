"""From fighters as they were typed to checked sheets."""

import re
import unicodedata
from collections.abc import Callable, Iterable, Mapping
from functools import partial
from typing import Any, NamedTuple

from combatkit.engine.core.system import System
from combatkit.engine.script.header import Sheets, read_sheet
from combatkit.engine.sheets.fields import tidy_name
from combatkit.engine.sheets.sheet import FieldError
from combatkit.errors import InputError
from combatkit.prep.rosters import limits
from combatkit.words import fold, nearest, quoted

_MOST_NAMES_SEARCHED = 1_000


class Entry(NamedTuple):
    name: object
    data: object
    locate: Callable[[FieldError], str]
    """Words a fault, with the place where it lies."""
    kept_as_notes: tuple[str, ...] = ()
    """The headings of the columns that are no field."""


def mapping_entries(sheets: Mapping[Any, object]) -> Iterable[Entry]:
    def locate(name: object, error: FieldError) -> str:
        return str(FieldError(error.cause, (str(name), *error.path)))

    limits.check_extent("The roster", len(sheets))
    return (Entry(name, sheet, partial(locate, name)) for name, sheet in sheets.items())


def fighter_name(typed: object) -> str:
    try:
        name = str(_composed(tidy_name(typed)))
    except ValueError as error:
        raise FieldError(str(error), ("name",)) from None
    if fold(name) == "rules":
        raise FieldError("the word rules is kept for house rules, which go in a fight's header", ("name",))
    if name.startswith("# "):
        raise FieldError("# starts a comment, so a name cannot start with it", ("name",))
    return name


def read_entries(system: System, entries: Iterable[Entry], earlier: Sheets) -> dict[str, dict[str, Any]]:
    """Plain sheets by name. `from` may name another entry, an `earlier` sheet or a bundled one."""
    by_key: dict[str, Entry] = {}
    known = {fold(name): sheet for sheets in (system.bundled, earlier) for name, sheet in sheets.items()}
    done: dict[str, dict[str, Any]] = {}
    try:
        for entry in entries:
            name = fighter_name(entry.name)
            if fold(name) in by_key:
                raise FieldError(f"{quoted(name)} is there twice. Give each their own name", ("name",))
            by_key[fold(name)] = entry._replace(name=name)
        for first in by_key:
            waiting = {} if first in done else {first: None}
            while waiting:
                key = next(reversed(waiting))
                entry = by_key[key]
                base = _base(entry.data)
                if base is None:
                    start: Sheets = {}
                elif fold(base) in by_key and fold(base) != key:
                    if fold(base) in waiting:
                        raise FieldError(f"this and {quoted(base)} each start from the other", ("from",))
                    if fold(base) not in done:
                        waiting[fold(base)] = None
                        continue
                    start = {base: done[fold(base)]}
                elif fold(base) in known:
                    start = {base: known[fold(base)]}
                else:
                    raise _no_such_sheet(
                        base, [*system.bundled, *(str(each.name) for each in by_key.values())]
                    )
                done[key] = _tidy(read_sheet(system, entry.data, start).plain())
                del waiting[key]
    except FieldError as error:
        raise InputError(entry.locate(error)) from None
    return {str(entry.name): done[key] for key, entry in by_key.items()}


def _base(data: object) -> str | None:
    if isinstance(data, Mapping):
        return next((str(value) for key, value in data.items() if fold(str(key)) == "from"), None)
    return data if isinstance(data, str) else None


def _no_such_sheet(name: str, names: list[str]) -> FieldError:
    meant = nearest(name, names[:_MOST_NAMES_SEARCHED])
    hint = f"Did you mean {meant}?" if meant else "Name a bundled sheet, or another fighter of this roster."
    return FieldError(f"there is no sheet called {quoted(name)}. {hint}", ("from",))


def _tidy(sheet: dict[str, Any]) -> dict[str, Any]:
    """Accents in one piece with their letters, and notes in the form that every kind of file can hold."""
    sheet = dict(_composed(sheet))
    lines = sheet.pop("notes", "").strip().splitlines()
    notes = re.sub("[\0-\x08\x0e-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]", "", "\n".join(lines)).strip()
    return sheet | {"notes": notes} if notes else sheet


def _composed(value: Any) -> Any:
    if isinstance(value, dict):
        return {_composed(key): _composed(each) for key, each in value.items()}
    if isinstance(value, list):
        return [_composed(each) for each in value]
    return unicodedata.normalize("NFC", value) if isinstance(value, str) else value

"""`ck.rules`: a rulebook, a rule, or a live table."""

import re
from contextlib import suppress

from combatkit import systems
from combatkit.engine.core.system import System
from combatkit.errors import InputError
from combatkit.forms.rule_browser import RulebookForm
from combatkit.forms.rule_view import with_rules
from combatkit.messages import ENGLISH, tr, using
from combatkit.view.calculator import Calculator
from combatkit.words import fold, listed, nearest, quoted

_SLIP = 0.8


def rules(system: str | System = "", topic: str = "", /, **values: object) -> RulebookForm | Calculator:
    """With nothing, the systems; with a system, its rulebook; with a rule's id or any term, that rule.

    With a table's name, that table as a live form. Its inputs can be given as keywords, and its `.table`
    is a DataFrame: `ck.rules("SYSTEM", "TABLE", key=value).table`.
    """
    chosen, query = (system, topic) if isinstance(system, System) else _split(f"{system} {topic}")
    query, typed = _settings(query)
    values = typed | values
    book = RulebookForm(chosen, query)
    tables = {table.name: table for table in chosen.tables} if chosen else {}
    # A table's own name beats a rule's term, and a rule's term beats a slip in a table's name.
    if chosen and (name := nearest(query, tables, 1 if book.hits else _SLIP)):
        return with_rules(tables[name](**values), chosen.rulebook)
    if query and not book.hits:
        raise _refusal(tr("No rule mentions {words}.", words=quoted(query)), chosen)
    if values:
        raise _refusal(tr("Only a table takes values such as {key}.", key=next(iter(values))), chosen)
    return book


def _settings(words: str) -> tuple[str, dict[str, object]]:
    """The words before any `key=value`, and those values, which may hold spaces."""
    query, *pairs = re.split(r"\s+(\w+) ?= ?", words)
    return query, {key: value.strip("\"'") for key, value in zip(pairs[::2], pairs[1::2], strict=True)}


def _split(words: str) -> tuple[System | None, str]:
    """The system or game that the words start with, if any, and the rest."""
    parts = words.split()
    for length in (2, 1):
        with suppress(InputError):
            return systems.find(" ".join(parts[:length])), " ".join(parts[length:])
    for system in map(systems.find, systems.names()):
        for game in _game_names(system):
            if _spelling(parts[: len(game)]) == _spelling(game):
                return system, " ".join(parts[len(game) :])
    if parts and (slip := nearest(parts[0], systems.names(), _SLIP)):
        return systems.find(slip), " ".join(parts[1:])
    return None, " ".join(parts)


def _game_names(system: System) -> list[list[str]]:
    """A credit opens with the game's name, and may give its original next: `Name (original), …`."""
    with using(ENGLISH):
        credits = [str(system.credit)]
    names = []
    for credit in dict.fromkeys([*credits, str(system.credit)]):
        opening = re.match(r"([^,(、（]*)(?:\(([^)]*)\),)?", credit)
        names += [name.split() for name in (opening.groups() if opening else ()) if name and name.strip()]
    return names


def _spelling(words: list[str]) -> str:
    return fold(" ".join(words)).replace("œ", "oe")


def _refusal(cause: str, system: System | None) -> InputError:
    """With where to look instead."""
    if system is None:
        places = [tr("The systems are {systems}.", systems=listed(systems.names()))]
    else:
        ids = [rule.id for rule in system.rulebook]
        places = [
            tr("The rules of {system} are {first} to {last}.", system=system.name, first=ids[0], last=ids[-1])
        ]
        if system.tables:
            places.append(
                tr("Its tables are {tables}.", tables=listed(table.name for table in system.tables))
            )
    return InputError(" ".join([cause, *places]))

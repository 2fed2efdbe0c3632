"""`ck.rules`: a rulebook, a rule, or a live table."""

import re
from contextlib import suppress

from combatkit import systems
from combatkit.engine.core.system import System
from combatkit.errors import InputError
from combatkit.forms.rule_view import with_rules
from combatkit.forms.rulebook import RulebookForm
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
    if chosen and (name := nearest(query, tables, 1 if book.found else _SLIP)):
        return with_rules(tables[name](**values), chosen.rulebook)
    if query and not book.found:
        raise InputError(f"No rule mentions {quoted(query)}. {_where_to_look(chosen)}")
    if values:
        raise InputError(f"Only a table takes values such as {next(iter(values))}. {_where_to_look(chosen)}")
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
    for name in systems.names():
        game = re.split("[,(]", systems.find(name).credit)[0].split()
        if game and fold(" ".join(parts[: len(game)])).replace("oe", "œ") == fold(" ".join(game)):
            return systems.find(name), " ".join(parts[len(game) :])
    if parts and (slip := nearest(parts[0], systems.names(), _SLIP)):
        return systems.find(slip), " ".join(parts[1:])
    return None, " ".join(parts)


def _where_to_look(system: System | None) -> str:
    if system is None:
        return f"The systems are {listed(systems.names())}."
    ids = [rule.id for rule in system.rulebook]
    tables = f", and its tables are {listed(table.name for table in system.tables)}" if system.tables else ""
    return f"The rules of {system.name} are {ids[0]} to {ids[-1]}{tables}."

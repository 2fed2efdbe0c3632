"""The words that a system's live tables print, for the rulebook's search."""

import re
from collections.abc import Iterator

from combatkit.engine.book.glossary import Headword
from combatkit.engine.core.system import System
from combatkit.view.calculator import Calculator, Many, Select
from combatkit.view.cells import cell_text, columns_of, heading_of
from combatkit.view.markup import Html

_MOST_WORDS = 4
_BESIDE_ITS_ORIGINAL = re.compile(r'([^<>]*)(?:</span>)?<span class="[\w-]+-original"[^>]*>([^<]+)')


def table_words(system: System) -> Iterator[Headword]:
    for kind in system.tables:
        rules = kind.rules or tuple(rule.id for rule in system.rulebook if kind.name in rule.tables)
        for name, *spellings in _printed(kind()):
            if any(map(str.isalpha, name)) and len(name.split()) <= _MOST_WORDS:
                yield Headword(name, tuple(spellings), rules)


def _printed(table: Calculator) -> Iterator[tuple[str, ...]]:
    yield table.name, str(table.title), table.original or ""
    for field in table.inputs:
        yield (str(field.label),)
        if isinstance(field, Select | Many):
            yield from ((str(option), field.label_of(option)) for option in field.options)
    rows = table.rows()
    yield from ((heading_of(column),) for column in columns_of(rows))
    yield from ((cell_text(cell),) for row in rows for cell in row.values())
    for name, original in _BESIDE_ITS_ORIGINAL.findall(table.html()):
        yield Html(name).unescape().strip() or Html(original).unescape(), Html(original).unescape()

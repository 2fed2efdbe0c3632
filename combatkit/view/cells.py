"""The rows that every kind of table takes, and how a cell reads."""

from collections.abc import Mapping, Sequence
from numbers import Real
from typing import Any, TypeAlias

from combatkit.messages import Message, shown, term, tr_in
from combatkit.view.markup import Html
from combatkit.words import fold, number, percent

Rows: TypeAlias = Sequence[Mapping[Any, object]]
"""A column is named by its key in the DataFrame, which is shown as a term, or by a message."""


class Chance(float):
    """A probability from 0 to 1, which a table draws as a bar with its figure."""


def columns_of(rows: Rows) -> list[Any]:
    return list(dict.fromkeys(column for row in rows for column in row))


def heading_of(column: object) -> str:
    if isinstance(column, Message):
        return str(column)
    return term(term(str(column)).replace("_", " "))


def adds_to(word: object, original: str | None) -> bool:
    """Is the game's own word worth showing beside this one? Not where a translation already uses it."""
    said = fold(cell_text(word))
    return bool(original) and fold(str(original)) not in (said, *said.split())


def figure_columns(rows: Rows) -> set[Any]:
    """The columns that hold only numbers, and so line up on the right."""
    return {
        column
        for column in columns_of(rows)
        if all(_is_figure(row[column]) for row in rows if row.get(column) not in (None, ""))
    }


def plain_figure_columns(rows: Rows) -> set[Any]:
    """Those of them that stay figures where a chance is drawn as a bar."""
    return figure_columns(rows) - {
        column for row in rows for column in row if isinstance(row[column], Chance)
    }


def _is_figure(cell: object) -> bool:
    return isinstance(cell, Real) and not isinstance(cell, bool)


def cell_text(cell: object) -> str:
    match cell:
        case None:
            return ""
        case Html():
            return cell.striptags()
        case bool():
            return tr_in("term", "yes") if cell else tr_in("term", "no")
        case Chance():
            return percent(cell)
        case float():
            return number(cell, ",.2f").replace("-", "−")
        case int():
            return str(cell).replace("-", "−")
        case list() | tuple():
            return ", ".join(cell_text(each) for each in cell)
    return str(shown(cell))


def share(value: float, most: float = 1) -> str:
    """`value` out of `most` as a CSS length, never past either end."""
    return f"{min(max(float(value) / most, 0), 1) if most > 0 else 0:.1%}"

"""How a roster is shown: a table in a terminal, and elsewhere a block a fighter, which fits a phone."""

from collections.abc import Mapping, Sequence
from typing import Any

from combatkit.engine.core.system import System
from combatkit.messages import Text, term, tr
from combatkit.prep.rosters.list_cells import cell_words
from combatkit.prep.rosters.writing import sheet_rows
from combatkit.prep.shapes import Shape, shapes_of
from combatkit.view.markup import Child, Html, h, join
from combatkit.view.static import LINE, static_frame, static_muted, text_table

MOST_SHOWN = 30

_MOST_LETTERS_SHOWN = 300
_FIGURE = "display:inline-block;margin-right:14px"


def roster_text(system: System, sheets: Mapping[str, Any], about: str, remarks: Sequence[Text]) -> str:
    headings, *rows = sheet_rows(system, sheets)
    records = [dict(zip(headings, map(_shortened, row), strict=True)) for row in rows]
    title = tr("Roster: {about}", about=about)
    return "\n".join([title, text_table(records), *map(str, remarks)]).strip()


def roster_html(system: System, sheets: Mapping[str, Any], about: str, remarks: Sequence[Text]) -> Html:
    return static_frame(
        tr("Roster"), fighter_blocks(system, sheets), *map(static_muted, remarks), subtitle=about
    )


def fighter_blocks(system: System, sheets: Mapping[str, Any]) -> Html:
    shapes = shapes_of(system.sheet)
    return join([_block(name, sheet, shapes) for name, sheet in sheets.items()])


def _block(name: str, sheet: Mapping[str, Any], shapes: Mapping[str, Shape]) -> Html:
    given = [field for field in shapes if field in sheet and field != "notes"]
    figures = [
        h(
            "span",
            static_muted(_label(field)),
            " ",
            h("b", _plain(shapes[field], sheet[field])),
            style=_FIGURE,
        )
        for field in given
        if not shapes[field].nested
    ]
    lists = [
        h("div", static_muted(_label(field)), " ", _entries(shapes[field], sheet[field]))
        for field in given
        if shapes[field].nested and sheet[field]
    ]
    notes = str(_shortened(sheet.get("notes", ""))).replace("\n", " · ")
    return h(
        "div",
        h("div", h("b", name), style="display:inline-block;vertical-align:top;width:9em;margin-right:8px"),
        h(
            "div",
            figures,
            lists,
            h("div", h("i", static_muted(notes))) if notes else None,
            style="display:inline-block;vertical-align:top;max-width:46em",
        ),
        style=f"border-top:{LINE};padding:6px 0;overflow-wrap:break-word",
    )


def _label(field: str) -> str:
    return term(field).replace("_", " ")


def _plain(shape: Shape, value: object) -> str:
    if shape.kind == "flag":
        return tr("yes") if value else tr("no")
    return term(str(value)) if shape.kind == "word" else str(value)


def _entries(shape: Shape, value: object) -> Child:
    """An entry moves to the next line whole, unless it is longer than a line."""
    *others, last = (str(_shortened(each)) for each in cell_words(shape, value))
    return [
        [h("span", each, style="display:inline-block"), " "]
        for each in (*(f"{each};" for each in others), last)
    ]


def _shortened(cell: object) -> object:
    too_long = isinstance(cell, str) and len(cell) > _MOST_LETTERS_SHOWN
    return f"{str(cell)[:_MOST_LETTERS_SHOWN]}…" if too_long else cell

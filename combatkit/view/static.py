"""Output for saved notebooks and terminals.

An untrusted notebook keeps only simple inline styles, with no variables. So text inherits its colour, and
every other colour is translucent or a mid-tone that reads on light and on dark.
"""

from typing import SupportsFloat

from combatkit.view.cells import (
    Chance,
    Rows,
    adds_to,
    cell_text,
    columns_of,
    figure_columns,
    heading_of,
    plain_figure_columns,
    share,
)
from combatkit.view.markup import Child, Html, h, join
from combatkit.words import percent

LINE = "1px solid rgba(128,128,128,0.35)"
WASH = "rgba(128,128,128,0.2)"
SIDE_COLOURS = ("#3b82d9", "#d9662b", "#2a9d78", "#a566d1", "#b8901a", "#d6558e")
_BAR_WIDTH = 60


def static_muted(*children: Child) -> Html:
    return h("span", children, style="opacity:0.75;font-weight:normal")


def static_frame(title: Child, *children: Child, original: str | None = None, subtitle: Child = None) -> Html:
    """The card around a whole output. Each child starts a new line."""
    heading = h(
        "div",
        h("b", title, style="font-size:1.1em"),
        join(" ", static_muted(original)) if adds_to(title, original) else None,
        h("div", static_muted(subtitle)) if subtitle else None,
    )
    return h(
        "div.mathjax_ignore.tex2jax_ignore",
        heading,
        [h("div", child, style="margin-top:8px") for child in children if child],
        style=f"border:{LINE};border-radius:10px;padding:12px 16px;max-width:900px;overflow:auto",
    )


def static_bar(chance: SupportsFloat, label: Child = None, side: int = 0) -> Html:
    """A bar with its figure. It is short and the figure may drop below it, so that a table fits a phone."""
    colour = SIDE_COLOURS[side % len(SIDE_COLOURS)]
    fill = h("span", style=f"display:block;height:8px;width:{share(float(chance))};background:{colour}")
    track = h("span", fill, style=f"display:inline-block;width:{_BAR_WIDTH}px;background:{WASH}")
    return h("span", join(label, " ") if label else None, track, " ", percent(float(chance)))


def static_table(rows: Rows) -> Html:
    """The rows that `data_table` takes, in the notebook's own table style."""
    if not rows:
        return join()
    figures = plain_figure_columns(rows)
    styles = {column: None if column in figures else "text-align:left" for column in columns_of(rows)}
    head = [h("th", heading_of(column), style=style) for column, style in styles.items()]
    body = [
        h("tr", [h("td", _cell(row.get(column)), style=style) for column, style in styles.items()])
        for row in rows
    ]
    return h("table", h("thead", h("tr", head)), h("tbody", body), style="margin:0;font-size:1em")


def _cell(cell: object) -> str:
    if isinstance(cell, Chance):
        return static_bar(cell)
    return cell if isinstance(cell, Html) else cell_text(cell)


def text_width(text: str) -> int:
    """How many columns of a terminal the text takes."""
    from wcwidth import width

    return width(text)


def text_table(rows: Rows) -> str:
    """The same rows in aligned columns."""
    figures = figure_columns(rows)
    columns = []
    for column in columns_of(rows):
        cells = [heading_of(column), *(" ".join(cell_text(row.get(column)).split()) for row in rows)]
        width = max(map(text_width, cells))
        cells.insert(1, "-" * width)
        padded = [(cell, " " * (width - text_width(cell))) for cell in cells]
        columns.append([gap + cell if column in figures else cell + gap for cell, gap in padded])
    return "\n".join("  ".join(line).rstrip() for line in zip(*columns, strict=True))

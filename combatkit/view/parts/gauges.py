"""Numbers made visible: chances, tracks and tables."""

from collections.abc import Container, Mapping
from typing import SupportsFloat

from combatkit.messages import msg_in, tr
from combatkit.view.cells import Chance, Rows, cell_text, columns_of, heading_of, plain_figure_columns, share
from combatkit.view.markup import Child, Html, h
from combatkit.words import percent

OUTCOME_GLYPHS = {"critical": "★", "success": "✓", "failure": "✕", "fumble": "▼"}

OUTCOME_NAMES = {
    "critical": msg_in("term", "critical"),
    "success": msg_in("term", "success"),
    "failure": msg_in("term", "failure"),
    "fumble": msg_in("term", "fumble"),
}
_MOST_PIPS = 20


def _track(value: float, most: float = 1) -> Html:
    return h("span.ck-track", h("span.ck-fill", style=f"width:{share(value, most)}"))


def chance_bar(chance: SupportsFloat, label: Child = None, side: int | None = None) -> Html:
    """A bar with its figure, in the accent colour or a side's."""
    return h(
        "span.ck-chance",
        h("span.ck-chance-label", label) if label else None,
        _track(float(chance)),
        h("span.ck-figure", percent(float(chance))),
        data_side=None if side is None else side % 6,
    )


def outcome_bar(chances: Mapping[str, SupportsFloat], *, named: bool = False) -> Html:
    """The chances of critical, success, failure and fumble, stacked. `named` spells them out in the key."""
    possible = {name: float(chances[name]) for name in OUTCOME_GLYPHS if chances.get(name)}
    described = ", ".join(f"{OUTCOME_NAMES[name]} {percent(chance)}" for name, chance in possible.items())
    stack = [h("span", data_outcome=name, style=f"flex:{chance:.4f}") for name, chance in possible.items()]
    key = [
        h(
            "span",
            h("b", OUTCOME_GLYPHS[name]),
            f"{OUTCOME_NAMES[name]} " if named else None,
            percent(chance),
            data_outcome=name,
        )
        for name, chance in possible.items()
    ]
    return h(
        "span.ck-outcomes",
        h("span.ck-outcomes-stack", stack),
        h("span.ck-outcomes-key", key),
        role="img",
        aria_label=described or tr("no roll"),
        title=described,
    )


def outcome_tag(outcome: str, label: Child = None) -> Html:
    """How a roll came out: `critical`, `success`, `failure` or `fumble`."""
    glyph = h("b", OUTCOME_GLYPHS.get(outcome), aria_hidden="true")
    return h("span.ck-outcome", glyph, label or OUTCOME_NAMES.get(outcome, outcome), data_outcome=outcome)


def _gauge(kind: str, drawing: Child, value: int, most: int, label: Child) -> Html:
    figure = h("span.ck-figure", cell_text(value), h("span.ck-muted", f" / {most}"))
    return h(f"div.ck-gauge.{kind}", h("span.ck-gauge-label", label), drawing, figure)


def meter(value: int, most: int, label: Child = None) -> Html:
    """A track such as health, as a bar. It takes the colour of the nearest `data-side`."""
    return _gauge("ck-meter", _track(value, most), value, most, label)


def pips(value: int, most: int, label: Child = None) -> Html:
    """A small track as filled and empty dots, or as a bar when there are too many to count."""
    if max(value, most) > _MOST_PIPS:
        return meter(value, most, label)
    dots = [h("i", data_on=index < value) for index in range(max(value, most))]
    return _gauge("ck-pips", h("span.ck-dots", dots), value, most, label)


def data_table(rows: Rows, caption: Child = None, highlight: Container[int] = ()) -> Html:
    """A table. A cell is text, a number, a `Chance` or markup; `highlight` holds row numbers from 0."""
    if not rows:
        return h("div.ck-muted", tr("Nothing to show."))
    figures = plain_figure_columns(rows)
    classes = {column: "ck-number" if column in figures else None for column in columns_of(rows)}
    head = [h("th", heading_of(column), scope="col", class_=class_) for column, class_ in classes.items()]
    body = [
        h(
            "tr",
            [h("td", _cell(row.get(column)), class_=class_) for column, class_ in classes.items()],
            aria_current="true" if index in highlight else None,
        )
        for index, row in enumerate(rows)
    ]
    table = h(
        "table.ck-table",
        h("caption", caption) if caption else None,
        h("thead", h("tr", head)),
        h("tbody", body),
    )
    return h("div.ck-scroll", table, tabindex=0)


def _cell(cell: object) -> str:
    if isinstance(cell, Chance):
        return chance_bar(cell)
    return cell if isinstance(cell, Html) else cell_text(cell)

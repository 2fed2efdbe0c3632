"""Drawing the skill grid, with the counted path on it."""

from collections.abc import Callable, Collection, Mapping, Sequence
from typing import TypeAlias

from wcwidth import wcswidth

from combatkit.engine.sheet_panel import Chart
from combatkit.messages import msg, term, tr
from combatkit.systems.hell.rules.grid import COLUMNS, GAPS, ROWS, SKILLS, Route, Skill, Square
from combatkit.view.cells import Rows, adds_to
from combatkit.view.markup import Child, Html, h

# For a skill's name or a gap's letter, the attributes that make its cell a button.
Wiring: TypeAlias = Callable[[str], Mapping[str, object]]

KEY = msg("★ learned · ◎ named skill · numbers count the squares · ~ gap not counted")

_AT = {(skill.x, skill.row): skill for skill in SKILLS.values()}
_XS = range(2 * len(COLUMNS) - 1)
_GAP_WIDTH, _LEAST_WIDTH = 2, 7
_UNCOUNTED = ("filled", "skipped")


def draw_grid(
    learned: Collection[str],
    filled: Collection[str],
    routes: Sequence[Route],
    on_skill: Wiring | None = None,
    on_gap: Wiring | None = None,
) -> Html:
    path = _path(routes)
    named = routes[0].start if routes else None
    cells = [
        _gap_cell(GAPS[x // 2] in filled, path.get((x, row)))
        if x % 2
        else _skill_cell(_AT[x, row], _AT[x, row].name in learned, named, path.get((x, row)), on_skill)
        for row in ROWS
        for x in _XS
    ]
    heads = [
        _gap_head(GAPS[x // 2], filled, on_gap) if x % 2 else _column_head(list(COLUMNS)[x // 2]) for x in _XS
    ]
    widths = _widths()
    columns = " ".join(f"minmax(0,{width}fr)" for width in widths)
    return h(
        "div.hell-grid",
        h("div.hell-grid-head", heads),
        h("div.hell-grid-body", _lines(routes, widths), cells),
        h("div.hell-grid-key", KEY),
        style=f"--hell-columns:{columns}",
    )


def grid_rows(learned: Collection[str], filled: Collection[str], routes: Sequence[Route]) -> Rows:
    """The same picture in text."""
    path, named = _path(routes), routes[0].start if routes else None

    def cell(x: int, row: int) -> str:
        count = _count(path.get((x, row)))
        if x % 2:
            return count or ("▪" if GAPS[x // 2] in filled else "")
        skill = _AT[x, row]
        marks = "◎" * (skill == named) + "★" * (skill.name in learned)
        return f"{marks}{term(skill.name)}{count and f' ({count})'}"

    heads = [GAPS[x // 2] if x % 2 else list(COLUMNS)[x // 2] for x in _XS]
    return [{msg("row"): row, **{heads[x]: cell(x, row) for x in _XS}} for row in ROWS]


def grid_chart(learned: Collection[str], filled: Collection[str]) -> Chart:
    """The same picture for paper."""
    heads = [GAPS[x // 2] if x % 2 else term(list(COLUMNS)[x // 2]) for x in _XS]
    rows = [["" if x % 2 else term(_AT[x, row].name) for x in _XS] for row in ROWS]
    shaded = [
        (row - ROWS[0], x)
        for row in ROWS
        for x in _XS
        if (GAPS[x // 2] in filled if x % 2 else _AT[x, row].name in learned)
    ]
    key = msg("Shaded: learned skills and filled gaps.") if shaded else msg("A gap counts as a square (H10).")
    return Chart(msg("The skill grid"), heads, rows, shaded, key)


def _path(routes: Sequence[Route]) -> dict[tuple[int, int], Square]:
    return {(square.x, square.row): square for route in routes for square in route.squares}


def _count(square: Square | None) -> str:
    return "" if square is None else "~" if square.how in _UNCOUNTED else str(square.distance)


def _marker(square: Square | None) -> Child:
    return h("span.hell-count", _count(square), data_how=square.how) if square else None


def _skill_cell(
    skill: Skill, learned: bool, named: Skill | None, square: Square | None, wiring: Wiring | None
) -> Html:
    marks = "◎ " * (skill == named) + "★ " * learned
    return h(
        "button.hell-skill" if wiring else "div.hell-skill",
        h("span.hell-skill-name", h("span.hell-marks", marks) if marks else None, term(skill.name)),
        _original(skill.name, skill.original),
        _marker(square),
        data_learned=learned,
        data_named=skill == named,
        **({"type": "button", **wiring(skill.name)} if wiring else {}),
    )


def _gap_cell(filled: bool, square: Square | None) -> Html:
    return h("div.hell-gap", _marker(square), data_filled=filled)


def _column_head(column: str) -> Html:
    return h("div", term(column), _original(column, COLUMNS[column]))


def _original(name: str, original: str) -> Child:
    return h("span.hell-skill-original", original, lang="ja") if adds_to(term(name), original) else None


def _gap_head(gap: str, filled: Collection[str], wiring: Wiring | None) -> Html:
    if wiring is None:
        return h("div.hell-gap-head", gap, data_filled=gap in filled)
    return h(
        "button.hell-gap-head",
        gap,
        type="button",
        data_filled=gap in filled,
        aria_pressed=str(gap in filled).lower(),
        aria_label=tr("Fill gap {gap}", gap=gap),
        **wiring(gap),
    )


def _widths() -> list[int]:
    """In letters, so that on a phone each column has room for its longest name."""
    return [
        _GAP_WIDTH if x % 2 else max(_LEAST_WIDTH, *(_width(term(_AT[x, row].name)) for row in ROWS))
        for x in _XS
    ]


def _width(name: str) -> int:
    """An m takes the room of two letters."""
    return wcswidth(name) + name.count("m")


def _lines(routes: Sequence[Route], widths: Sequence[int]) -> Html:
    def point(x: int, row: int) -> str:
        return f"{sum(widths[:x]) + widths[x] / 2},{row - ROWS[0] + 0.5}"

    lines = [
        h("polyline", points=" ".join([point(start.x, start.row), *(point(s.x, s.row) for s in squares)]))
        for start, _, squares in routes
    ]
    box = f"0 0 {sum(widths)} {len(ROWS)}"
    return h("svg.hell-path", lines, viewBox=box, preserveAspectRatio="none", aria_hidden="true")

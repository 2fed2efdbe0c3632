"""A system's rules on one printed page."""

import math

from wcwidth import width

from combatkit.engine.book.reference import TABLE_RULES
from combatkit.engine.book.rulebook import Rule, Statement
from combatkit.engine.core.system import System
from combatkit.engine.script.lines import shape
from combatkit.engine.sheet_panel import Chart, SheetPanel
from combatkit.messages import Text, msg, tr
from combatkit.prep.documents import Document, printed_chart
from combatkit.view.cells import adds_to
from combatkit.view.markup import Child, Html, h

MARKS = {"written": "•", "ruling": "◆", "stand-in": "▲"}
_MEANINGS = {
    "written": msg("as written"),
    "ruling": msg("our ruling"),
    "stand-in": msg("our stand-in figure"),
}

# Letters × points² that fill a page, as measured in Chromium, with a little to spare.
_PAGE_HOLDS = 555_000
_LETTERS_LOST_A_STATEMENT, _LETTERS_LOST_A_HEADING = 4, 130
_LETTERS_A_LINE, _LETTERS_A_CHART_ROW = 65, 50
_SMALLEST_POINTS, _LARGEST_POINTS = 7.5, 11.0
_PREVIEW_HEIGHT = 1040


def handout(system: System) -> Document:
    moves = [
        h(
            "li",
            h("code", shape(system, verb).removeprefix(tr("WHO") + " ")),
            _original(verb.original),
            _aside(verb.rule, verb.gm),
        )
        for verb in system.verbs
    ]
    chart = (system.sheet_panel or SheetPanel).chart(None)
    key = " · ".join(f"{MARKS[kind]} {meaning}" for kind, meaning in _MEANINGS.items())
    more = tr("An unofficial summary · %rules {system} has more", system=system.name)
    page = h(
        "main.rules",
        h("header", h("h1", system.title), h("p.credit", system.credit), h("p.summary", system.summary)),
        h(
            "div.columns",
            map(_rule, system.rulebook),
            h("section.whole", printed_chart(chart, "h2")) if chart else None,
            h("section", h("h2", tr("Moves")), h("ul", moves)),
            h("section", h("h2", tr("In every fight")), h("p", " ".join(map(str, TABLE_RULES)))),
        ),
        h("footer", h("span", key), h("span", more)),
        style=f"font-size:{_points(system, chart):.1f}pt",
    )
    outline = [str(system.summary), " · ".join(f"{rule.id} {rule.title}" for rule in system.rulebook)]
    title = tr("{game}: the rules", game=system.title)
    return Document(title, f"{system.name}-rules.html", page, outline, _PREVIEW_HEIGHT)


def _points(system: System, chart: Chart | None) -> float:
    """The largest type in which the rules fit the page."""
    texts = [*(each.text for rule in system.rulebook for each in rule.statements), *TABLE_RULES]
    texts += [str(system.summary) * 2, *(shape(system, verb).ljust(_LETTERS_A_LINE) for verb in system.verbs)]
    letters = sum(width(str(text)) + _LETTERS_LOST_A_STATEMENT for text in texts)
    letters += _LETTERS_LOST_A_HEADING * (len(list(system.rulebook)) + 2)
    letters += _LETTERS_A_CHART_ROW * (len(chart.rows) + 5) if chart else 0
    return min(max(math.sqrt(_PAGE_HOLDS / letters), _SMALLEST_POINTS), _LARGEST_POINTS)


def _rule(rule: Rule) -> Html:
    heading = h("h2", h("span.id", rule.id), " ", rule.title, _original(rule.original, rule.title))
    return h("section", heading, h("p", map(_statement, rule.statements)))


def _statement(statement: Statement) -> Html:
    mark = h("span.mark", MARKS[statement.kind], role="img", aria_label=_MEANINGS[statement.kind])
    return h("span", mark, "\u2060", statement.text, " ", data_kind=statement.kind)


def _original(word: str, beside: Text = "") -> Child:
    return (" ", h("small", word)) if adds_to(beside, word) else None


def _aside(rule: str, gm: bool) -> Child:
    return " ", h("small", tr("(GM, {rule})", rule=rule) if gm else f"({rule})") if rule else None

"""Odds as a chart of bars, in static HTML and in plain text."""

from collections.abc import Sequence
from fractions import Fraction
from typing import TYPE_CHECKING, NamedTuple

from combatkit.dice.render.bands import Band, bands
from combatkit.dice.render.static_parts import GREEN, card, small_print
from combatkit.dice.rolling.working import figure, heading, sources
from combatkit.view.markup import Child, Html, h
from combatkit.words import percent

if TYPE_CHECKING:
    from combatkit.dice.probability.distribution import Distribution

_BAR = "display:inline-block;height:9px;vertical-align:middle;width:{}px;"
_PLAIN = "border:1px solid #4a90d9;background:#4a90d9"
_PASSING = f"border:1px solid {GREEN.format(1)};background:{GREEN.format(1)}"
_FAILING = "border:1px solid rgba(128,128,128,0.9)"
_CELL = "padding:1px 6px;white-space:nowrap"
_CHART_PIXELS = 300
_CHART_CHARACTERS = 30


class _Bar(NamedTuple):
    chance: Fraction
    passing: Fraction
    at_least: Fraction

    @property
    def mark(self) -> str:
        return "" if not self.passing else "✓" if self.passing == self.chance else "(✓)"


class _Chart:
    """A row for each band of totals, with a bar in it for each roll. All bars share one scale."""

    def __init__(self, rolls: Sequence["Distribution"]) -> None:
        self.rolls = rolls
        self.rows: dict[Band, list[_Bar]] = {}
        remaining = [Fraction(1)] * len(rolls)
        for band in bands(rolls):
            bars = [
                _Bar(each.between(*band), each.passing_between(*band), left)
                for each, left in zip(rolls, remaining, strict=True)
            ]
            self.rows[band] = bars
            remaining = [bar.at_least - bar.chance for bar in bars]
        self._longest = max(bar.chance for bars in self.rows.values() for bar in bars)

    def lengths(self, bar: _Bar, room: int) -> tuple[int, int]:
        """Of the passing part and of the rest."""
        scale = max(room // len(self.rolls), room // 5) / self._longest
        passing = round(bar.passing * scale)
        return passing, round(bar.chance * scale) - passing

    def notes(self) -> list[str]:
        notes = list(dict.fromkeys(line for each in self.rolls for line in sources(each.expression)))
        if any(bar.mark == "(✓)" for bars in self.rows.values() for bar in bars):
            notes.append("(✓) passes some of the time: the solid part of the bar.")
        if any(each.cut for each in self.rolls):
            notes.append("Explosions have no end, so the tail is cut where its chance is below 1e-12.")
        return notes


def odds_html(rolls: Sequence["Distribution"]) -> Html:
    chart, alone = _Chart(rolls), len(rolls) == 1
    if alone:
        summaries: Child = _summary(rolls[0])
        titles = [_title("chance", colspan=2, align="left"), _title("at least")]
    else:
        summaries = None
        titles = [_title(_summary(each), colspan=2, align="left") for each in rolls]
    rows = [
        h(
            "tr",
            h("th", str(band), style=_CELL),
            [_cells(chart, bar, each.chance is not None) for each, bar in zip(rolls, bars, strict=True)],
            h("td", _percent(bars[0].at_least), style=f"{_CELL};opacity:0.75") if alone else None,
            style="background:none",
        )
        for band, bars in chart.rows.items()
    ]
    table = h(
        "table",
        h("thead", h("tr", _title("total"), titles)),
        h("tbody", rows),
        style="margin:4px 0;border-collapse:collapse;text-align:right",
    )
    return card(summaries, table, small_print(chart.notes()))


def odds_text(rolls: Sequence["Distribution"]) -> str:
    chart, lines = _Chart(rolls), []
    for each in rolls:
        lines.append(f"{heading(each.expression)}: {'; '.join([' '.join(_headline(each)), *_details(each)])}")
    width = max(len(str(band)) for band in chart.rows)
    room = max(sum(chart.lengths(bar, _CHART_CHARACTERS)) for bars in chart.rows.values() for bar in bars) + 4
    for band, bars in chart.rows.items():
        cells = []
        for each, bar in zip(rolls, bars, strict=True):
            passing, rest = chart.lengths(bar, _CHART_CHARACTERS)
            drawn = "█" * passing + ("█" if each.chance is None else "░") * rest
            cells.append(f"{_percent(bar.chance) if bar.chance else '':>6} {f'{drawn} {bar.mark}':<{room}}")
        lines.append(f"{band!s:>{width}} {' '.join(cells)}".rstrip())
    return "\n".join(lines + chart.notes())


def _title(text: Child, colspan: int | None = None, align: str = "right") -> Html:
    edge = "top" if colspan else "bottom"
    style = f"padding:2px 6px;font-weight:normal;vertical-align:{edge};text-align:{align}"
    return h("th", text, colspan=colspan, style=style)


def _summary(roll: "Distribution") -> Child:
    number, meaning = _headline(roll)
    headline = h("div", h("b", number, style="font-size:20px"), " ", meaning)
    return [small_print([heading(roll.expression)]), headline, small_print(_details(roll))]


def _cells(chart: _Chart, bar: _Bar, tested: bool) -> Child:
    passing, rest = chart.lengths(bar, _CHART_PIXELS)
    parts = [
        (bar.passing, passing, _PASSING),
        (bar.chance - bar.passing, rest, _FAILING if tested else _PLAIN),
    ]
    drawn = [h("span", style=_BAR.format(length) + look) for chance, length, look in parts if chance]
    return [
        h("td", _percent(bar.chance) if bar.chance else "", style=f"{_CELL};width:44px"),
        h("td", drawn, bar.mark and f" {bar.mark}", style=f"{_CELL};text-align:left"),
    ]


def _headline(roll: "Distribution") -> tuple[str, str]:
    if roll.chance is None:
        return _decimal(roll.mean), "on average"
    exactly = f" ({roll.chance})" if 1 < roll.chance.denominator <= 1_000_000 else ""
    return _percent(roll.chance), "to pass" + exactly


def _details(roll: "Distribution") -> list[str]:
    low, high = figure(roll.totals[0]), figure(roll.totals[-1])
    facts = [] if roll.chance is None else [f"mean {_decimal(roll.mean)}"]
    facts.append(f"deviation {_decimal(roll.deviation)}")
    if not roll.cut:
        facts.append(f"always {low}" if low == high else f"range {low} to {high}")
    details = [", ".join(facts)]
    if (repeats := roll.expression.repeats) > 1:
        details.append(f"for each of the {repeats:,} rolls")
        if roll.chance is not None:
            chance = float(roll.chance)
            some, every = 1 - (1 - chance) ** repeats, chance**repeats
            sure = roll.chance in (0, 1)
            details.append(f"at least one passes {_percent(some, sure)}, all {_percent(every, sure)}")
    return details


def _percent(chance: Fraction | float, sure: bool | None = None) -> str:
    """As a float a chance can round to 0 or 1, and would then read as a certainty."""
    if sure is None:
        sure = chance in (0, 1)
    return percent(float(chance) if sure else min(max(float(chance), 1e-9), 1 - 1e-9))


def _decimal(number: Fraction | float) -> str:
    return f"{float(number):z.2f}".rstrip("0").rstrip(".").replace("-", "−")

"""Odds as a chart of bars, in static HTML and in plain text."""

from collections.abc import Callable, Sequence
from fractions import Fraction
from typing import NamedTuple

from combatkit.dice.probability.distribution import Distribution
from combatkit.dice.render.bins import Bin, bins
from combatkit.dice.render.roll_html import GREEN, card, small_print
from combatkit.dice.render.roll_text import heading, naturals, sources
from combatkit.dice.rolling.working import figure
from combatkit.messages import Message, msg, tr, tr_n
from combatkit.view.markup import Child, Html, h
from combatkit.words import number, percent

_BAR = "display:inline-block;height:9px;vertical-align:middle;width:{}%;"
_PLAIN = "border:1px solid #4a90d9;background:#4a90d9"
_PASSING = f"border:1px solid {GREEN.format(1)};background:{GREEN.format(1)}"
_FAILING = "border:1px solid rgba(128,128,128,0.9)"
_CELL = "padding:1px 6px;white-space:nowrap"
_CHART_PIXELS = 360
# Of its cell, which narrows on a phone. The rest is for the tick.
_LONGEST_BAR_PER_CENT = 82
_CHART_CHARACTERS = 30


class _BinBar(NamedTuple):
    chance: Fraction
    passing: Fraction
    at_least: Fraction

    @property
    def mark(self) -> str:
        return "" if not self.passing else "✓" if self.passing == self.chance else "(✓)"


class _Histogram:
    """A row for each band of totals, with a bar in it for each roll. All bars share one scale."""

    def __init__(self, rolls: Sequence[Distribution]) -> None:
        self.rolls = rolls
        self.rows: dict[Bin, list[_BinBar]] = {}
        remaining = [Fraction(1)] * len(rolls)
        for band in bins(rolls):
            bars = [
                _BinBar(each.between(*band), each.passing_between(*band), left)
                for each, left in zip(rolls, remaining, strict=True)
            ]
            self.rows[band] = bars
            remaining = [bar.at_least - bar.chance for bar in bars]
        self._longest = max(bar.chance for bars in self.rows.values() for bar in bars)

    def share(self, room: int) -> int:
        """The part of it that each roll's bars have."""
        return max(room // len(self.rolls), room // 5)

    def lengths(self, bar: _BinBar, room: int) -> tuple[int, int]:
        """Of the passing part and of the rest."""
        scale = room / self._longest
        passing = round(bar.passing * scale)
        return passing, round(bar.chance * scale) - passing

    def notes(self) -> list[str]:
        expressions = [each.expression for each in self.rolls]
        notes = list(dict.fromkeys(line for each in expressions for line in naturals(each) + sources(each)))
        if any(bar.mark == "(✓)" for bars in self.rows.values() for bar in bars):
            notes.append(tr("(✓) passes some of the time: the solid part of the bar."))
        if any(each.cut for each in self.rolls):
            notes.append(tr("Explosions have no end, so the tail is cut where its chance is below 1e-12."))
        return notes


def odds_html(rolls: Sequence[Distribution]) -> Html:
    chart, alone = _Histogram(rolls), len(rolls) == 1
    if alone:
        summaries: Child = _summary(rolls[0])
        titles = [_title(tr("chance"), colspan=2, align="left"), _title(tr("at least"))]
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
        h("thead", h("tr", _title(tr("total")), titles)),
        h("tbody", rows),
        style="margin:4px 0;border-collapse:collapse;text-align:right",
    )
    return card(summaries, table, small_print(chart.notes()))


def odds_text(rolls: Sequence[Distribution]) -> str:
    chart, lines = _Histogram(rolls), []
    for each in rolls:
        lines.append(f"{heading(each.expression)}: {'; '.join([str(_headline(each, str)), *_details(each)])}")
    width = max(len(str(band)) for band in chart.rows)
    room = (
        max(
            sum(chart.lengths(bar, chart.share(_CHART_CHARACTERS)))
            for bars in chart.rows.values()
            for bar in bars
        )
        + 4
    )
    for band, bars in chart.rows.items():
        cells = []
        for each, bar in zip(rolls, bars, strict=True):
            passing, rest = chart.lengths(bar, chart.share(_CHART_CHARACTERS))
            drawn = "█" * passing + ("█" if each.chance is None else "░") * rest
            cells.append(f"{_percent(bar.chance) if bar.chance else '':>6} {f'{drawn} {bar.mark}':<{room}}")
        lines.append(f"{band!s:>{width}} {' '.join(cells)}".rstrip())
    return "\n".join(lines + chart.notes())


def _title(text: Child, colspan: int | None = None, align: str = "right") -> Html:
    edge = "top" if colspan else "bottom"
    style = f"padding:2px 6px;font-weight:normal;vertical-align:{edge};text-align:{align}"
    return h("th", text, colspan=colspan, style=style)


def _summary(roll: Distribution) -> Child:
    headline = h("div", _headline(roll, lambda text: h("b", text, style="font-size:20px")))
    return [small_print([heading(roll.expression)]), headline, small_print(_details(roll))]


def _cells(chart: _Histogram, bar: _BinBar, tested: bool) -> Child:
    passing, rest = chart.lengths(bar, 10 * _LONGEST_BAR_PER_CENT)
    parts = [
        (bar.passing, passing, _PASSING),
        (bar.chance - bar.passing, rest, _FAILING if tested else _PLAIN),
    ]
    drawn = [h("span", style=_BAR.format(length / 10) + look) for chance, length, look in parts if chance]
    return [
        h("td", _percent(bar.chance) if bar.chance else "", style=f"{_CELL};width:44px"),
        h(
            "td",
            drawn,
            bar.mark and f" {bar.mark}",
            style=f"{_CELL};text-align:left;width:{chart.share(_CHART_PIXELS)}px",
        ),
    ]


def _headline(roll: Distribution, stress: Callable[[str], object]) -> Message:
    if roll.chance is None:
        return msg("{mean} on average", mean=stress(_decimal(roll.mean)))
    chance = stress(_percent(roll.chance))
    if 1 < roll.chance.denominator <= 1_000_000:
        return msg("{chance} to pass ({fraction})", chance=chance, fraction=str(roll.chance))
    return msg("{chance} to pass", chance=chance)


def _details(roll: Distribution) -> list[str]:
    low, high = figure(roll.totals[0]), figure(roll.totals[-1])
    facts = [] if roll.chance is None else [tr("mean {mean}", mean=_decimal(roll.mean))]
    facts.append(tr("deviation {deviation}", deviation=_decimal(roll.deviation)))
    if not roll.cut:
        facts.append(
            tr("always {total}", total=low)
            if low == high
            else tr("range {low} to {high}", low=low, high=high)
        )
    details = [", ".join(facts)]
    if (test := roll.expression.test) and (rule := test.naturals):
        critical = _percent(roll.at_least(rule.critical + rule.modifier))
        fumble = _percent(roll.at_most(rule.fumble + rule.modifier))
        details.append(tr("critical {critical}, fumble {fumble}", critical=critical, fumble=fumble))
    if (repeats := roll.expression.repeats) > 1:
        details.append(tr_n("for {n:,} roll", "for each of the {n:,} rolls", repeats))
        if roll.chance is not None:
            chance, sure = float(roll.chance), roll.chance in (0, 1)
            some, every = _percent(1 - (1 - chance) ** repeats, sure), _percent(chance**repeats, sure)
            details.append(tr("at least one passes {some}, all {every}", some=some, every=every))
    return details


def _percent(chance: Fraction | float, sure: bool | None = None) -> str:
    """As a float a chance can round to 0 or 1, and would then read as a certainty."""
    if sure is None:
        sure = chance in (0, 1)
    return percent(float(chance) if sure else min(max(float(chance), 1e-9), 1 - 1e-9))


def _decimal(value: Fraction | float) -> str:
    rounded = round(float(value), 2)
    places = len(f"{rounded:.2f}".rstrip("0").partition(".")[2])
    return number(rounded, f"z.{places}f").replace("-", "−")

"""A sweep as a chart, and the answer to a wanted chance."""

import pandas as pd

from combatkit.forms.balance.common import basis, chance_text, odds_columns, roughly, setting
from combatkit.prep.balance.sweeps import Curve, Point
from combatkit.view.cells import Chance, Rows, cell_text
from combatkit.view.charts import Marker, Series, line_chart
from combatkit.view.markup import Child, Html, h
from combatkit.view.screen import Screen
from combatkit.view.static import static_frame, static_muted, static_table, text_table
from combatkit.words import percent, plural

_NO_CHANGE = 0.0005


class CurveChart(Screen):
    live = False

    def __init__(self, curve: Curve, wanted: float | None = None) -> None:
        self.curve, self.wanted = curve, wanted
        self._dial, self._points = curve.dial, curve.points
        self._best = None if wanted is None else curve.nearest(wanted)

    @property
    def table(self) -> pd.DataFrame:
        rows = [odds_columns(point.lineup.side, point.odds) for point in self._points]
        return pd.DataFrame(rows, index=pd.Index([p.value for p in self._points], name=self._dial.label))

    def static_html(self) -> Html:
        answer = self._answer()
        table = static_table(self._rows())
        drawn = self.curve.numeric and len(self._points) > 1
        return static_frame(
            "Sweep" if self.wanted is None else "Balance",
            answer and [h("div", h("b", answer[0]), style="font-size:1.25em"), " ".join(answer[1:])],
            [self._chart(), h("details", h("summary", static_muted("The figures")), table)]
            if drawn
            else table,
            static_muted(self._footing),
            subtitle=self._subtitle,
        )

    def text(self) -> str:
        return "\n".join([*self._answer(), self._subtitle, text_table(self._rows()), self._footing])

    @property
    def _subtitle(self) -> str:
        return f"The chance to win for {self._dial.lineup.side}, as {self._dial.label} changes."

    @property
    def _footing(self) -> str:
        cast = self._dial.lineup.cast
        fixed = {
            name: value
            for name, value in cast.rules.plain().items()
            if ("rules", name) not in self._dial.paths
        }
        return f"{setting(cast.system, fixed)}. {basis([point.odds for point in self._points])}"

    @property
    def _level(self) -> bool:
        wins = [point.win for point in self._points]
        return len(wins) > 1 and max(wins) - min(wins) < _NO_CHANGE

    def _rows(self) -> Rows:
        draws = any(point.odds.draw >= _NO_CHANGE for point in self._points)
        return [
            {
                "value": point.value,
                "chance to win": Chance(point.win),
                **({"draw": percent(point.odds.draw)} if draws else {}),
                "": " ".join(filter(None, (roughly(point.odds), self._mark(point)))),
            }
            for point in self._points
        ]

    def _mark(self, point: Point) -> str:
        return ", ".join(["now"] * (point.value == self._dial.now) + ["nearest"] * (point is self._best))

    def _chart(self) -> Child:
        points = self._points
        line = Series("", [(p.value, p.win) for p in points], [p.odds.error for p in points])
        markers = [Marker(p.value, p.win, f"{self._mark(p)}: {p.value}") for p in points if self._mark(p)]
        wanted = "" if self.wanted is None else f" The dashed line is the {_wanted(self.wanted)} wanted."
        return line_chart(
            [line], self._trend() + wanted, x_label=self._dial.label, markers=markers, reference=self.wanted
        )

    def _trend(self) -> str:
        low, high = (pick(self._points, key=lambda point: point.win) for pick in (min, max))
        if self._level:
            return f"The chance stays at {_chance(low)}."
        if not self.curve.steady:
            return f"The chance goes both up and down, between {_at(low)} and {_at(high)}."
        first, last = self._points[0], self._points[-1]
        return f"The chance {'rises' if last.win > first.win else 'falls'} from {_at(first)} to {_at(last)}."

    def _answer(self) -> list[str]:
        if self.wanted is None or self._best is None:
            return []
        best, label, wanted = self._best, self._dial.label, _wanted(self.wanted)
        now = [f"Now it is {_at(p)}." for p in self._points if p.value == self._dial.now and p is not best]
        if self.curve.reaches(self.wanted):
            verb = "Leave {} at {}" if best.value == self._dial.now else "Set {} to {}"
            return [
                f"{verb.format(label, cell_text(best.value))}, for a chance of {_chance(best)}.",
                f"Of {plural(len(self._points), 'value')} tried, that is the nearest to {wanted}.",
                *now,
            ]
        span = f"from {self._points[0].value} to {self._points[-1].value}" if self.curve.numeric else "tried"
        crossings = self.curve.crossings(self.wanted) if self.curve.numeric else []
        jumps = [f"The chance jumps from {_at(a)} to {_at(b)}." for a, b in crossings[:1]]
        return [
            f"No value of {label} {span} gives about {wanted}.",
            *jumps,
            "It makes no difference here." if self._level else f"The nearest is {_at(best)}.",
            "Try varying another figure.",
        ]


def _wanted(chance: float) -> str:
    return f"{chance * 100:.4g}%"


def _chance(point: Point) -> str:
    return chance_text(point.odds, point.win)


def _at(point: Point) -> str:
    return f"{_chance(point)} at {cell_text(point.value)}"

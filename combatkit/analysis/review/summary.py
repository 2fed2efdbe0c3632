"""The review of a fight: its odds as a graph, its mistakes, and its luck."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

from combatkit.analysis.jobs import Job
from combatkit.analysis.odds import Odds
from combatkit.analysis.progress import watch
from combatkit.analysis.review.swings import Swing, swings
from combatkit.analysis.tactics.names import TACTICS
from combatkit.engine.core.cast import Cast
from combatkit.engine.history.snapshots import Snapshot
from combatkit.view.cells import Chance, Rows
from combatkit.view.charts import Marker, Series, line_chart
from combatkit.view.markup import Html, h
from combatkit.view.static import static_frame, static_muted, static_table, text_table
from combatkit.words import give_or_take, listed, percent, plural

if TYPE_CHECKING:
    import pandas as pd

_MOST_ROWS = 14
_MOST_MISTAKES = 6
_MOST_LINES = 6
_CAUSES = {"choice": "choices", "dice": "the dice", "GM": "the GM"}


def review(snapshots: Sequence[Snapshot]) -> Review:
    return watch(reviewing(snapshots), "Reviewing the fight")


def reviewing(snapshots: Sequence[Snapshot]) -> Job[Review]:
    start, found = yield from swings(tuple(snapshots))
    return Review(snapshots[0].cast, start, tuple(found))


def points(change: float) -> str:
    """A change of chance in percentage points, with its sign."""
    return f"{change * 100:+.1f}".replace("-", "−") if abs(change) >= 0.0005 else "0.0"


@dataclass(frozen=True, repr=False)
class Review:
    cast: Cast
    start: Odds
    swings: tuple[Swing, ...]

    @property
    def mistakes(self) -> list[Swing]:
        return [swing for swing in self.swings if swing.mistake]

    @property
    def table(self) -> pd.DataFrame:
        """One row a swing. `before`, `after` and `best_win` are the chances of `side`."""
        import pandas as pd

        columns = ["round", "line", "cause", "side", "before", "after", "swing", "error"]
        frame = pd.DataFrame(
            map(self._record, self.swings), columns=[*columns, "best", "best_win", "mistake"]
        )
        frame.index = pd.RangeIndex(1, len(frame) + 1, name="step")
        return frame.astype({"best_win": float, "mistake": bool})

    @property
    def basis(self) -> str:
        error = max(odds.error for odds in self._odds)
        words = f"By {TACTICS[self.start.tactics]}, " + (
            f"simulated, {give_or_take(error)}." if error else "exact."
        )
        if any(swing.cause == "play" for swing in self.swings):
            return f"{words} The fight is too big to review line by line."
        return words

    @property
    def summary(self) -> str:
        """What each cause did to the first side's chance."""
        side = self.cast.side_names[0]
        if not self.swings:
            return f"Nothing has happened yet. {side} starts at {percent(self.start[side])}."
        totals: dict[str, float] = {}
        for swing in self.swings:
            totals[swing.cause] = totals.get(swing.cause, 0) + swing.after[side] - swing.before[side]
        shares = [
            f"{points(totals[cause])} from {words}" for cause, words in _CAUSES.items() if cause in totals
        ]
        story = f"{side} went from {percent(self.start[side])} to {percent(self.swings[-1].after[side])}"
        return f"{story}. In points, that is {listed(shares)}." if shares else f"{story}."

    def side_of(self, swing: Swing) -> str:
        """The side from which a swing is seen: that of whoever acted, or else the first."""
        return self.cast.sides[swing.who or 0]

    def verdict(self, swing: Swing) -> str:
        """For a choice that was not the best, what would have been."""
        advice, best = swing.advice, swing.best
        if advice is None or best is None or not swing.cost:
            return ""
        taken, better = swing.after, advice.after[best]
        draws = f", with a draw at {percent(taken.draw)} and {percent(better.draw)}"
        return (
            f"{percent(taken[advice.side])}, against {percent(better[advice.side])} for “{advice.line(best)}”"
            f"{draws if abs(taken.draw - better.draw) >= 0.0005 else ''}."
        )

    def chart(self, here: int | None = None, height: int = 230) -> Html:
        """`here` is a step to mark. Of two sides that cannot draw, one line says it all."""
        odds, sides = self._odds, self.cast.side_names
        if len(sides) == 2 and all(each.draw < 0.005 for each in odds):
            sides = sides[:1]
        sides = tuple(sorted(sides, key=lambda side: -max(each[side] for each in odds))[:_MOST_LINES])
        series = [
            Series(
                side if len(sides) > 1 else "",
                [(step, each[side]) for step, each in enumerate(odds)],
                [each.error for each in odds],
                self.cast.side_names.index(side),
            )
            for side in sides
        ]
        marks = {step: "?" for step, swing in enumerate(self.swings, 1) if swing.mistake}
        markers = []
        for step, label in (marks if here is None else marks | {here: "here"}).items():
            side = self.side_of(self.swings[step - 1]) if step else sides[0]
            markers.append(Marker(step, odds[step][side if side in sides else sides[0]], label))
        title = f"The chance that {sides[0]} wins" if len(sides) == 1 else "The chance to win"
        return line_chart(
            series, self.summary, x_label="step", y_label=title, markers=markers, reference=0.5, height=height
        )

    @property
    def _odds(self) -> list[Odds]:
        return [self.start, *(swing.after for swing in self.swings)]

    def _record(self, swing: Swing) -> tuple[object, ...]:
        side, advice, best = self.side_of(swing), swing.advice, swing.best
        before, after = swing.before[side], swing.after[side]
        better = (advice.line(best), advice.win(best)) if advice and best else (None, None)
        figures = (before, after, after - before, swing.after.error)
        return swing.round, swing.line, swing.cause, side, *figures, *better, swing.mistake

    def _findings(self) -> list[str]:
        if not any(swing.advice for swing in self.swings):
            return []
        worst = sorted(self.mistakes, key=lambda swing: -swing.cost)[:_MOST_MISTAKES]
        worst.sort(key=lambda swing: swing.length)
        count = len(self.mistakes)
        heading = plural(count, "mistake") + (", of which the worst:" if count > len(worst) else ":")
        found = [f"Round {swing.round}, “{swing.line}”: {self.verdict(swing)}" for swing in worst]
        return [heading, *found] if found else ["No choice was a mistake."]

    def _rows(self) -> tuple[Rows, str]:
        side = self.cast.side_names[0]
        steps = sorted(
            enumerate(self.swings, 1), key=lambda pair: -abs(pair[1].after[side] - pair[1].before[side])
        )
        rows = [
            {
                "step": step,
                "line": swing.line,
                "cause": "? mistake" if swing.mistake else swing.cause,
                f"{side} wins": Chance(swing.after[side]),
                f"swing for {side}": points(swing.after[side] - swing.before[side]),
            }
            for step, swing in sorted(steps[:_MOST_ROWS], key=lambda pair: pair[0])
        ]
        cut = f"These are the largest of {len(steps):,} swings; .table has them all."
        return rows, cut if len(steps) > _MOST_ROWS else ""

    def __repr__(self) -> str:
        rows, cut = self._rows()
        parts = (f"Review. {self.basis} {self.summary}", "\n".join(self._findings()), text_table(rows), cut)
        return "\n\n".join(part for part in parts if part)

    def _repr_html_(self) -> str:
        (rows, cut), findings = self._rows(), self._findings()
        found = [h("div", line if n else h("b", line)) for n, line in enumerate(findings)]
        parts = (self.chart(), found, static_table(rows), static_muted(cut) if cut else None)
        return str(static_frame("Review", *parts, subtitle=self.basis))

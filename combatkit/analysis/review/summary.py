"""The review of a fight: its swings, its mistakes, and its luck."""

from __future__ import annotations

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

from combatkit.analysis.jobs import Job, watch
from combatkit.analysis.odds import Odds, remarks_on
from combatkit.analysis.review.causes import Cause
from combatkit.analysis.review.swings import Swing, swings
from combatkit.displays import Displayed
from combatkit.engine.core.cast import Cast
from combatkit.engine.history.snapshots import Snapshot
from combatkit.messages import Text, tr
from combatkit.words import give_or_take, listed, number, per_cent, percent

if TYPE_CHECKING:
    import pandas as pd


def review(snapshots: Sequence[Snapshot], machine: Collection[str] = (), effort: float = 1) -> Review:
    return watch(reviewing(snapshots, machine, effort), tr("Reviewing the fight"))


def reviewing(snapshots: Sequence[Snapshot], machine: Collection[str] = (), effort: float = 1) -> Job[Review]:
    """`machine` names the sides whose choices are not the user's."""
    start, found = yield from swings(tuple(snapshots), machine, effort)
    return Review(snapshots[0].cast, start, tuple(found), remarks_on(snapshots[-1]))


def chance_text(odds: Odds, side: str) -> str:
    """With no more figures than are known."""
    return percent(odds[side]) if odds.known else "≈" + per_cent(min(max(odds[side], 0.01), 0.99))


@dataclass(frozen=True, repr=False)
class Review(Displayed):
    cast: Cast
    start: Odds
    swings: tuple[Swing, ...]
    remarks: tuple[Text, ...] = ()

    @property
    def mistakes(self) -> list[Swing]:
        """The user's own: none of a side that the machine plays."""
        return [swing for swing in self.swings if swing.mistake]

    @property
    def examined(self) -> list[Swing]:
        """The user's choices that were weighed against other moves."""
        return [swing for swing in self.swings if swing.advice and not swing.by_machine]

    @property
    def is_solved(self) -> bool:
        return self.start.tactics.has_best

    @property
    def odds(self) -> list[Odds]:
        """At the start, and after each swing."""
        return [self.start, *(swing.after for swing in self.swings)]

    @property
    def table(self) -> pd.DataFrame:
        """One row a swing. `before`, `after` and `best_win` are the chances of `side`."""
        import pandas as pd

        columns = ["round", "line", "cause", "side", "before", "after", "swing", "error"]
        frame = pd.DataFrame(map(_record, self.swings), columns=[*columns, "best", "best_win", "mistake"])
        frame.index = pd.RangeIndex(1, len(frame) + 1, name="step")
        return frame.astype({"best_win": float, "mistake": bool})

    @property
    def basis(self) -> str:
        if self.is_solved:
            return tr("By best play, exact.")
        error = max(odds.error for odds in self.odds)
        if any(swing.cause == "play" for swing in self.swings):
            return tr(
                "By sensible tactics, to {error}. The fight is too big to review choice by choice.",
                error=give_or_take(error),
            )
        if not error:
            return tr("By search, with sensible tactics after each move. The graph is exact.")
        return tr(
            "By search, with sensible tactics after each move. The graph is simulated, to {error}.",
            error=give_or_take(error),
        )

    @property
    def summary(self) -> str:
        """What each cause did to the first side's chance."""
        side = self.cast.side_names[0]
        start, end = chance_text(self.start, side), chance_text(self.odds[-1], side)
        if not self.swings:
            return tr("Nothing has happened yet. {side} starts at {start}.", side=side, start=start)
        totals: dict[Cause, float] = {}
        for swing in self.swings:
            totals[swing.cause] = totals.get(swing.cause, 0) + swing.after[side] - swing.before[side]
        shares = [share for cause, total in sorted(totals.items()) if (share := self._share(cause, total))]
        if not shares:
            return tr("{side} went from {start} to {end}.", side=side, start=start, end=end)
        return tr(
            "{side} went from {start} to {end}. In points, that is {shares}.",
            side=side,
            start=start,
            end=end,
            shares=listed(shares),
        )

    def points(self, change: float) -> str:
        """A change of chance in percentage points, with its sign. Only an exact one has a decimal."""
        places = 1 if self.is_solved else 0
        rounded = round(change * 100, places)
        return number(rounded, f"+.{places}f").replace("-", "−") if rounded else number(0, f".{places}f")

    def _share(self, cause: Cause, total: float) -> str:
        figure = self.points(total)
        if cause == "GM":
            return tr("{points} from the GM", points=figure)
        if cause == "choice" and self.is_solved:
            return tr("{points} from choices", points=figure)
        if cause == "choice" and total:
            return tr("{points} from choices known to be worse", points=figure)
        if cause == "dice" and self.is_solved:
            return tr("{points} from the dice", points=figure)
        return tr("{points} from the dice and close calls", points=figure) if cause == "dice" else ""


def _record(swing: Swing) -> tuple[object, ...]:
    advice, best, side = swing.advice, swing.best, swing.side
    better: tuple[str | None, float | None] = (None, None)
    if advice and best:
        better = advice.line(best), advice.win(best) if advice.basis == "best" else swing.before[side]
    figures = (swing.before[side], swing.after[side], swing.change, swing.after.error)
    return swing.round, swing.line, swing.cause, side, *figures, *better, swing.mistake

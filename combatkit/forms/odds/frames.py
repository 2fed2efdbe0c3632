"""DataFrames that show a picture of themselves. Whatever is derived from one is an ordinary DataFrame."""

from collections.abc import Callable
from math import ceil, isnan
from typing import Any, ClassVar, NamedTuple, Self

import numpy as np
import pandas as pd

from combatkit.analysis.advice import Advice
from combatkit.analysis.arrays import Array
from combatkit.analysis.odds import Odds, remarks_on
from combatkit.analysis.sampling.simulation import simulated
from combatkit.analysis.starts import Start, snapshot_of
from combatkit.analysis.tactics.names import SENSIBLE, Tactics
from combatkit.forms.odds.summaries import odds_bars, odds_rows
from combatkit.messages import Text, msg, term, tr, tr_n
from combatkit.view.cells import Chance
from combatkit.view.charts import bar_chart
from combatkit.view.markup import Child, Html, h
from combatkit.view.static import static_bar, static_frame, static_muted, static_table
from combatkit.words import give_or_take

_MOST_BARS = 40
_MOST_SIDES_PLOTTED = 4
_ROWS_SHOWN = 5


class Pictured(pd.DataFrame):
    """It shows as any DataFrame does once its columns have been changed."""

    _metadata: ClassVar[list[str]] = ["_about", "_drawn_columns"]
    _about: Any = None
    _drawn_columns: tuple[str, ...] = ()

    @property
    def _constructor(self) -> Callable[..., pd.DataFrame]:
        return pd.DataFrame

    def _described(self, about: object) -> Self:
        self._about, self._drawn_columns = about, tuple(self.columns)
        return self

    def _picture(self) -> Html:
        raise NotImplementedError

    @property
    def _intact(self) -> bool:
        return len(self) > 0 and tuple(self.columns) == self._drawn_columns

    def _repr_html_(self) -> str:
        return str(self._picture()) if self._intact else str(pd.DataFrame(self)._repr_html_())  # type: ignore[operator]


class _Weighing(NamedTuple):
    side: str
    tactics: Tactics
    is_solved: bool
    remarks: tuple[Text, ...]


class AdviceTable(Pictured):
    """By legal move: `win`, `error`, `basis`, the chance of a `draw`, which one is `best`, and its `cost`.

    A move's cost is what it is known to give up. No move is best while another may be better.
    """

    @classmethod
    def of(cls, advice: Advice) -> Self:
        kinds = {"win": float, "error": float, "basis": str, "draw": float, "best": bool, "cost": float}
        best = advice.best
        rows = [
            (advice.win(move), odds.error, advice.basis, odds.draw, move == best, advice.cost(move))
            for move, odds in advice.after.items()
        ]
        moves = pd.Index([advice.line(move) for move in advice.after], name="move")
        frame = pd.DataFrame(rows, moves, list(kinds)).astype(kinds)
        about = (
            _Weighing(advice.side, advice.odds.tactics, advice.basis == "best", remarks_on(advice.now))
            if rows
            else None
        )
        return cls(frame)._described(about)

    def _picture(self) -> Html:
        side, tactics, is_solved, remarks = self._about
        is_open, rows = not self["best"].any(), []
        for move, row in self.sort_values(["best", "win"], ascending=False, kind="stable").iterrows():
            win = tr("not simulated") if isnan(row["win"]) else Chance(row["win"])
            cells: dict[Text, object] = {msg("move"): move, msg("chance to win"): win}
            if self["error"].any():
                cells[msg("give or take")] = "" if isnan(row["win"]) else give_or_take(row["error"])
            if self["draw"].any():
                cells[msg("a draw")] = "" if isnan(row["draw"]) else Chance(row["draw"])
            may_be = "☆" if is_open and not row["cost"] else ""
            rows.append(cells | {"": tr("★ best") if row["best"] else may_be})
        if is_solved:
            subtitle = tr("The exact chance for {side} to win after each move, with best play.", side=side)
        else:
            subtitle = tr(
                "The chance for {side} to win after each move, by search: "
                "every move is played out on the same dice, by {tactics}.",
                side=side,
                tactics=tactics.words,
            )
        note = (
            static_muted(tr("The best move is among those marked ☆, which are too close to tell apart."))
            if is_open
            else None
        )
        return static_frame(
            tr("Advice"), static_table(rows), note, *map(static_muted, remarks), subtitle=subtitle
        )

    def __repr__(self) -> str:
        remarks = self._about.remarks if self._intact else ()
        return "\n".join([repr(pd.DataFrame(self)), *map(str, remarks)])


class _Run(NamedTuple):
    seed: int
    tactics: Tactics
    life: str
    sides: dict[str, list[str]]
    """Each side's fighters."""
    standing: dict[str, float]
    """The share of the fights that each fighter came through."""
    out_at: int
    remarks: tuple[Text, ...]


def simulate(
    start: Start, fights: float = 10_000, seed: int = 0, progress: bool = True, tactics: Tactics = SENSIBLE
) -> "Simulation":
    now = snapshot_of(start)
    cast, played = now.cast, simulated(now, fights, seed, progress, tactics)
    life = cast.system.life.name
    columns = {
        "winner": np.array([*cast.side_names, None], object)[played.endings],
        "rounds": played.rounds.astype(int),
        **{f"{name} {life}": played.life[:, who].astype(int) for who, name in enumerate(cast.names)},
    }
    sides: dict[str, list[str]] = {side: [] for side in cast.side_names}
    left_out = {who for who, rounds in now.stop.position.arrivals if rounds is None}
    for who, side in enumerate(now.stop.position.sides):
        sides[side] += [] if who in left_out else [cast.names[who]]
    standing = dict(zip(cast.names, (1 - played.fallen.mean(axis=0)).tolist(), strict=True))
    run = _Run(int(seed), tactics, life, sides, standing, max(cast.out_at, 0), remarks_on(now))
    return Simulation(columns, copy=False)._described(run)


class Simulation(Pictured):
    """One row a fight: `winner` (missing in a draw), `rounds`, and each fighter's life at the end."""

    @property
    def odds(self) -> Odds:
        """The share of these fights that each side won."""
        run, sides = self._about, list(self._about.sides)
        endings = pd.Index(sides).get_indexer(pd.Index(self["winner"])) % (len(sides) + 1)
        return Odds.from_fights(sides, endings, run.tactics, len(run.standing))

    def _picture(self) -> Html:
        odds = self.odds
        length = _histogram(self["rounds"].to_numpy(), self._length(), tr("rounds"), tr("Length"), side=3)
        leaders = sorted((side for side in odds if odds[side]), key=odds.__getitem__, reverse=True)
        left = [self._left(side) for side in odds if side in leaders[:_MOST_SIDES_PLOTTED]]
        head = self.head(_ROWS_SHOWN).fillna({"winner": tr("(a draw)")}).to_dict("records")
        return static_frame(
            tr_n("{n:,} simulated fight", "{n:,} simulated fights", len(self)),
            odds_bars(odds),
            length,
            *left,
            self._fighters(),
            h("details", h("summary", static_muted(tr("The first rows"))), static_table(head)),
            *map(static_muted, self._about.remarks),
            subtitle=self._basis(odds),
        )

    def _basis(self, odds: Odds) -> str:
        return tr(
            "By {tactics}, from seed {seed}. Good to {error}.",
            tactics=odds.tactics.words,
            seed=str(self._about.seed),
            error=give_or_take(odds.error),
        )

    def _length(self) -> str:
        low, high = np.quantile(self["rounds"], [0.05, 0.95], method="nearest").tolist()
        return tr(
            "A fight lasts {mean:.1f} rounds on average; nine in ten last {low} to {high}.",
            mean=float(self["rounds"].mean()),
            low=low,
            high=high,
        )

    def _left(self, side: str) -> Child:
        run = self._about
        life = self.loc[self["winner"] == side, [f"{name} {run.life}" for name in run.sides[side]]].to_numpy()
        left, track = np.where(life > run.out_at, life, 0).sum(axis=1), term(run.life)
        finding = tr(
            "A win leaves {side} {mean:.1f} {life} on average.",
            side=side,
            mean=float(left.mean()),
            life=track,
        )
        return _histogram(
            left, finding, track, tr("What {side} has left", side=side), list(run.sides).index(side)
        )

    def _fighters(self) -> Child:
        run = self._about
        if all(len(names) <= 1 for names in run.sides.values()):
            return None
        rows = [
            {
                msg("fighter"): name,
                msg("still standing"): static_bar(run.standing[name], side=colour),
                msg("mean {life} left", life=term(run.life)): float(self[f"{name} {run.life}"].mean()),
            }
            for colour, names in enumerate(run.sides.values())
            for name in names
        ]
        return static_table(rows)

    def __repr__(self) -> str:
        table = repr(pd.DataFrame(self))
        if not self._intact:
            return table
        odds = self.odds
        lines = (odds_rows(odds), f"{self._basis(odds)} {self._length()}", *map(str, self._about.remarks))
        return "\n".join([table, "", *lines])


def _histogram(values: Array, finding: str, unit: str, title: str, side: int) -> Child:
    low, high = int(values.min()), int(values.max())
    if low == high:
        return finding
    width = ceil((high - low + 1) / _MOST_BARS)
    shares = np.bincount((values - low) // width) / len(values)
    bars = {low + place * width: share for place, share in enumerate(shares.tolist())}
    across = unit if width == 1 else tr("{unit}, in steps of {width}", unit=unit, width=width)
    return bar_chart(bars, finding, x_label=across, y_label=title, side=side, height=130)

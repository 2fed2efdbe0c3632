"""DataFrames that show a picture of themselves. Whatever is derived from one is an ordinary DataFrame."""

from collections.abc import Callable
from math import ceil, isnan
from typing import Any, ClassVar, NamedTuple, Self

import numpy as np
import pandas as pd

from combatkit.analysis.advice import Advice
from combatkit.analysis.arrays import Array
from combatkit.analysis.odds import Odds
from combatkit.analysis.sampling.rollouts import Played
from combatkit.engine.core.cast import Cast
from combatkit.view.cells import Chance
from combatkit.view.charts import bar_chart
from combatkit.view.markup import Child, Html, h
from combatkit.view.static import static_bar, static_frame, static_muted, static_table, text_table
from combatkit.words import give_or_take, plural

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


class AdviceTable(Pictured):
    """By legal move: `win`, `error`, `basis`, the chance of a `draw`, and which one is `best`."""

    @classmethod
    def of(cls, advice: Advice) -> Self:
        rows = [
            (advice.line(move), advice.win(move), odds.error, odds.tactics, odds.draw, move == advice.best)
            for move, odds in advice.after.items()
        ]
        frame = pd.DataFrame(rows, columns=["move", "win", "error", "basis", "draw", "best"])
        frame = frame.astype({"win": float, "error": float, "draw": float, "best": bool}).set_index("move")
        return cls(frame)._described((advice.side, advice.odds.basis) if rows else None)

    def _picture(self) -> Html:
        side, basis = self._about
        rows = []
        for move, row in self.iterrows():
            win = "not simulated" if isnan(row["win"]) else Chance(row["win"])
            cells = {"move": move, "win": win, "": "★ best" if row["best"] else ""}
            cells |= {"draw": Chance(row["draw"])} if self["draw"].any() else {}
            rows.append(cells | ({"error": give_or_take(row["error"])} if self["error"].any() else {}))
        subtitle = f"The chance that {side} wins after each move. From then on: {basis}."
        return static_frame("Advice", static_table(rows), subtitle=subtitle)


class _Run(NamedTuple):
    seed: int
    life: str
    sides: dict[str, list[str]]
    """Each side's fighters."""
    out_at: int


class Simulation(Pictured):
    """One row a fight: `winner` (missing in a draw), `rounds`, and each fighter's life at the end."""

    @classmethod
    def of(cls, cast: Cast, played: Played, seed: int) -> Self:
        life = cast.system.life.name
        columns = {
            "winner": np.array([*cast.side_names, None], object)[played.endings],
            "rounds": played.rounds.astype(int),
            **{f"{name} {life}": played.life[:, who].astype(int) for who, name in enumerate(cast.names)},
        }
        sides: dict[str, list[str]] = {side: [] for side in cast.side_names}
        for name, side in zip(cast.names, cast.sides, strict=True):
            sides[side].append(name)
        return cls(columns, copy=False)._described(_Run(seed, life, sides, cast.out_at))

    @property
    def odds(self) -> Odds:
        """The share of these fights that each side won."""
        sides = list(self._about.sides)
        return Odds.from_fights(
            sides, pd.Index(sides).get_indexer(pd.Index(self["winner"])) % (len(sides) + 1)
        )

    def _picture(self) -> Html:
        odds, run = self.odds, self._about
        length = _histogram(self["rounds"].to_numpy(), self._length(), "rounds", "Length", side=3)
        leaders = sorted((side for side in odds if odds[side]), key=odds.__getitem__, reverse=True)
        left = [self._left(side) for side in odds if side in leaders[:_MOST_SIDES_PLOTTED]]
        head = self.head(_ROWS_SHOWN).fillna({"winner": "(a draw)"}).to_dict("records")
        return static_frame(
            plural(len(self), "simulated fight"),
            odds.bars(),
            length,
            *left,
            self._fighters(),
            h("details", h("summary", static_muted("The first rows")), static_table(head)),  # type: ignore[arg-type]
            subtitle=f"By plain tactics, from seed {run.seed}. Good to {give_or_take(odds.error)}.",
        )

    def _length(self) -> str:
        low, high = np.quantile(self["rounds"], [0.05, 0.95], method="nearest")
        return (
            f"A fight lasts {self['rounds'].mean():.1f} rounds on average; nine in ten last {low} to {high}."
        )

    def _left(self, side: str) -> Child:
        run = self._about
        life = self.loc[self["winner"] == side, [f"{name} {run.life}" for name in run.sides[side]]].to_numpy()
        left = np.where(life > run.out_at, life, 0).sum(axis=1)
        finding = f"A win leaves {side} {left.mean():.1f} {run.life} on average."
        return _histogram(left, finding, run.life, f"What {side} has left", list(run.sides).index(side))

    def _fighters(self) -> Child:
        run = self._about
        if all(len(names) == 1 for names in run.sides.values()):
            return None
        rows = [
            {
                "fighter": name,
                "still standing": static_bar((self[f"{name} {run.life}"] > run.out_at).mean(), side=colour),
                f"mean {run.life} left": float(self[f"{name} {run.life}"].mean()),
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
        shares = [*odds.wins.items(), *([("(a draw)", odds.draw)] if odds.draw else [])]
        wins = text_table([{"side": side, "wins": Chance(share)} for side, share in shares])
        return f"{table}\n\n{wins}\nBy {odds.basis}, seed {self._about.seed}. {self._length()}"


def _histogram(values: Array, finding: str, unit: str, title: str, side: int) -> Child:
    low, high = int(values.min()), int(values.max())
    if low == high:
        return finding
    width = ceil((high - low + 1) / _MOST_BARS)
    shares = np.bincount((values - low) // width) / len(values)
    bars = {low + place * width: share for place, share in enumerate(shares.tolist())}
    across = unit if width == 1 else f"{unit}, in steps of {width}"
    return bar_chart(bars, finding, x_label=across, y_label=title, side=side, height=130)

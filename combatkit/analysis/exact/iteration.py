"""Value iteration: each sweep over the equations looks one round further ahead.

A fight that is cut short is a draw, so after as many sweeps as there are rounds left, the values are those
of the game as it is refereed. Most fights stop changing long before that.
"""

from collections.abc import Callable, Sequence
from math import prod
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from combatkit.analysis import limits
from combatkit.analysis.arrays import Array
from combatkit.analysis.exact.equations import Equation, Equations
from combatkit.analysis.exact.regions import Region
from combatkit.analysis.exact.schedule import Schedule
from combatkit.analysis.exact.updates import Update, update_for
from combatkit.analysis.graph.lookups import picks_at
from combatkit.analysis.jobs import Job
from combatkit.engine.core.cast import Cast

# So many values stay in the processor's cache.
_VALUES_AT_ONCE = 40_000
_WORK_A_PAUSE = 2_000_000
_WORK_A_CALL = 5_000
_PRODUCTS_A_VALUE = 16
# A solve seldom takes fewer sweeps than these, and one more for each point of life.
_FEWEST_SWEEPS = 30


class Figures(NamedTuple):
    """What is worked out for each state. A side that picks seeks the first figure, or shuns it."""

    payoff: Callable[[Region, int], Sequence[ArrayLike]]
    """Each figure, by cell or for all of them, if the fight stops in this region with this ending."""
    scale: Array
    gain: Array
    """As a round begins, each figure is multiplied by its `scale`, and has its `gain` added."""
    tolerance: float


class Iteration:
    """It may be left at any pause, and taken up again."""

    def __init__(self, cast: Cast, equations: Equations, figures: Figures, budget: limits.Budget) -> None:
        self._cast, self._sources, self._figures = cast, equations.sources, figures
        self._rows = rows = equations.rows
        self._most_work, self.width = budget.work, len(figures.scale)
        self._row_size = {region: region.cells * self.width for region in {row.region for row in rows}}
        matrices = sum(prod(self._matrix_shape(row)) for row in rows if row.victim >= 0)
        is_tight = matrices + sum(self._row_size[row.region] for row in rows) > budget.values
        self._schedule = Schedule(rows, set(self._sources.values()), is_tight)
        lengths = self._schedule.lengths.items()
        self.values = matrices + sum(self._row_size[region] * length for region, length in lengths)
        work = sum(self._work(row) for row, varies in zip(rows, self._schedule.varies, strict=True) if varies)
        sweeps = _FEWEST_SWEEPS + max(bits.bit_count() for region in self._row_size for bits in region.lives)
        if self.values > budget.values or work * sweeps > budget.work:
            raise limits.TooBig
        self.has_loops = any(row.kind == "loop" for row in rows)
        self._clear()

    def _clear(self) -> None:
        self._tables: dict[Region, Array] = {}
        self._updates: list[tuple[Update, int]] = []
        self._copies: list[tuple[Array, Array, Array, bool]] = []
        self._sweeps: int = 0
        self._next: int = 0
        self._change: float = np.inf

    @property
    def size(self) -> int:
        """Roughly, in bytes."""
        return self.values * 8 + len(self._rows) * 500

    @property
    def is_settled(self) -> bool:
        return self._change < self._figures.tolerance and not self._next

    def is_near(self, sweeps: int, within: float) -> bool:
        """Would its values be as good as these, after that many sweeps?"""
        extra = self._sweeps - sweeps
        if self.is_settled and extra <= 0:
            return True
        return not self._next and extra >= 0 and extra * min(self._change, 1) < within

    def at(self, number: int, life: list[int]) -> Array:
        """A row's figures for this life."""
        region = self._rows[number].region
        return self._look_up(number, life, self._tables[region][:, :, region.cell(life)], {})

    def run(self, sweeps: int) -> Job[None]:
        """Until it has made just so many sweeps, or nothing changes any more."""
        if not self._tables or self._sweeps + bool(self._next) > sweeps:
            yield from self._start()
        done, work = 0, sum(cost for _, cost in self._updates)
        while self._sweeps < sweeps and not self.is_settled:
            if self._sweeps * work > self._most_work:
                raise limits.TooBig
            if self._sweeps and not self._next:
                self._begin_round()
            while self._next < len(self._updates):
                update, cost = self._updates[self._next]
                update()
                self._next, done = self._next + 1, done + cost
                if done > _WORK_A_PAUSE:
                    done = 0
                    yield None
            self._sweeps, self._next = self._sweeps + 1, 0

    def _look_up(self, number: int, life: list[int], cells: Array, known: dict[int, Array]) -> Array:
        if number not in self._schedule.passing:
            known[number] = cells[self._schedule.places[number]]
        elif number not in known:
            row = self._rows[number]
            inputs = np.array([self._look_up(each, life, cells, known) for each in row.inputs])
            if row.kind == "mix":
                known[number] = row.detail @ inputs
            elif row.kind == "pick":
                known[number] = inputs[picks_at(np.c_[life], *row.detail).item()]
            else:
                known[number] = inputs[(row.detail * inputs[:, 0]).argmax()]
        return known[number]

    def _start(self) -> Job[None]:
        self._clear()
        places, lengths = self._schedule.places, self._schedule.lengths.items()
        tables = {region: np.empty((length, self.width, region.cells)) for region, length in lengths}
        for batch in self._schedule.batches:
            first = self._rows[batch[0]]
            out = tables[first.region][places[batch[0]] :][: len(batch)]
            if first.inputs:
                self._add_updates(batch, tables, out)
                yield None
                continue
            ending = first.detail if first.kind == "end" else len(self._cast.side_names)
            for figure, payoff in enumerate(self._figures.payoff(first.region, ending)):
                out[:, figure] = payoff
            if first.kind != "end":
                sources = np.array([places[self._sources[number]] for number in batch])
                self._copies.append((tables[first.region], sources, out, first.kind == "round"))
        self._tables = tables

    def _add_updates(self, batch: list[int], tables: dict[Region, Array], out: Array) -> None:
        first = self._rows[batch[0]]
        source = self._rows[first.inputs[0]].region
        size = max(1, _VALUES_AT_ONCE // (self._row_size[first.region] * len(first.inputs)))
        for start in range(0, len(batch), size):
            rows = [self._rows[number] for number in batch[start : start + size]]
            inputs = np.array([[self._schedule.places[each] for each in row.inputs] for row in rows])
            update = update_for(self._cast, rows, source, tables[source], inputs, out[start : start + size])
            if self._schedule.varies[batch[0]]:
                self._updates.append((update, _WORK_A_CALL + len(rows) * self._work(first)))
            else:
                update()

    def _begin_round(self) -> None:
        copies = [table.take(sources, 0) for table, sources, _, _ in self._copies]
        self._change = 0
        for new, (_, _, old, is_a_round) in zip(copies, self._copies, strict=True):
            if is_a_round:
                new *= self._figures.scale[:, None]
                new += self._figures.gain[:, None]
            old -= new
            self._change = max(self._change, old.max(), -old.min())
            old[...] = new

    def _matrix_shape(self, row: Equation) -> tuple[int, int]:
        source = self._rows[row.inputs[0]].region
        return row.region.lives[row.victim].bit_count(), source.lives[row.victim].bit_count()

    def _work(self, row: Equation) -> int:
        products = self._matrix_shape(row)[1] // _PRODUCTS_A_VALUE if row.victim >= 0 else 0
        return self._row_size[row.region] * (len(row.inputs) + products)

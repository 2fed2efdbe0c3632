"""Value iteration: each sweep over the equations looks one round further ahead.

A fight that is cut short is a draw, so after as many sweeps as there are rounds left, the values are those
of the game as it is refereed. Most fights stop changing long before that.
"""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import groupby
from math import prod
from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import ArrayLike

from combatkit.analysis import limits
from combatkit.analysis.arrays import Array
from combatkit.analysis.exact.equations import Equation, Equations
from combatkit.analysis.exact.regions import Region
from combatkit.analysis.graph.replies import LifeCase
from combatkit.analysis.jobs import Job
from combatkit.engine.core.cast import Cast

_Update: TypeAlias = Callable[[], object]

# A batch of this many values stays in the processor's cache.
_BATCH = 40_000
_WORK_A_PAUSE = 2_000_000
_WORK_A_CALL = 5_000
_PRODUCTS_A_VALUE = 16
_FEWEST_SWEEPS = 20


class Figures(NamedTuple):
    """What is worked out for each state. A side that picks seeks the first figure, or shuns it."""

    count: int
    payoff: Callable[[Region, int], Sequence[ArrayLike]]
    """Each figure, by cell or for all of them, if the fight stops in this region with this ending."""
    scale: Array
    gain: Array
    """As a round begins, each figure is multiplied by its `scale`, and has its `gain` added."""
    tolerance: float


class Iteration:
    """It may be left at any pause, and taken up again."""

    def __init__(self, cast: Cast, equations: Equations, figures: Figures, budget: limits.Budget) -> None:
        self._cast, self._equations, self.figures = cast, equations, figures
        self._rows = rows = equations.rows
        self._stages = _stages(rows)
        cells = {region: region.cells for region in {row.region for row in rows}}
        self._values = sum(cells[row.region] for row in rows) * figures.count
        self._values += sum(prod(self._matrix_shape(row)) for row in rows if row.kind == "harm")
        self._work = sum(
            self._row_work(row) for row, stage in zip(rows, self._stages, strict=True) if stage > 0
        )
        self._most_work = budget.work
        if self._values > budget.values or self._work * _FEWEST_SWEEPS > budget.work:
            raise limits.TooBig
        self.has_loops = any(row.kind == "loop" for row in rows)
        self._tables: dict[Region, Array] = {}
        self._places = [0] * len(rows)
        self._updates: list[tuple[_Update, int]] = []
        self._copies: list[tuple[Array, slice, Array, bool]] = []
        self.sweeps, self.change, self._next = 0, np.inf, 0

    @property
    def size(self) -> int:
        return self._values * 8 + len(self._rows) * 400

    @property
    def is_settled(self) -> bool:
        return self.change < self.figures.tolerance and not self._next

    def is_near(self, sweeps: int, within: float) -> bool:
        """Would its values be as good as these, after that many sweeps?"""
        if self.is_settled:
            return self.sweeps <= sweeps
        return (
            not self._next and self.sweeps >= sweeps and (self.sweeps - sweeps) * min(self.change, 1) < within
        )

    def at(self, row: int, life: list[int]) -> Array:
        region = self._rows[row].region
        found: Array = self._tables[region][self._places[row], :, region.cell(life)]
        return found

    def run(self, sweeps: int) -> Job[None]:
        """Until it has made just so many sweeps, or nothing changes any more."""
        if not self._tables or self.sweeps + bool(self._next) > sweeps:
            yield from self._start()
        done, work = 0, sum(cost for _, cost in self._updates)
        while self.sweeps < sweeps and not self.is_settled:
            if self.sweeps * work > self._most_work:
                raise limits.TooBig
            if self.sweeps and not self._next:
                self.change = max((self._copy(*copy) for copy in self._copies), default=0)
            while self._next < len(self._updates):
                update, cost = self._updates[self._next]
                update()
                self._next, done = self._next + 1, done + cost
                if done > _WORK_A_PAUSE:
                    done = 0
                    yield None
            self.sweeps, self._next = self.sweeps + 1, 0

    def _start(self) -> Job[None]:
        self._tables, self._updates, self._copies = {}, [], []
        self.sweeps, self.change, self._next = 0, np.inf, 0
        rows, tables, batches = self._rows, {}, []
        members: dict[Region, list[int]] = defaultdict(list)
        for number, row in enumerate(rows):
            members[row.region].append(number)
        order = {region: place for place, region in enumerate(members)}
        keys = [
            (stage, row.kind, *self._shape(row, order)) for row, stage in zip(rows, self._stages, strict=True)
        ]
        for region, numbers in members.items():
            tables[region] = np.empty((len(numbers), self.figures.count, region.cells))
            numbers.sort(key=keys.__getitem__)
            for place, number in enumerate(numbers):
                self._places[number] = place
            batches += [(key, list(alike)) for key, alike in groupby(numbers, keys.__getitem__)]
        for (stage, *_), alike in sorted(batches, key=lambda batch: batch[0][0]):
            for update, cost in self._batches(tables, alike):
                if stage > 0:
                    self._updates.append((update, cost))
                else:
                    update()
            yield None
        self._tables = tables

    def _shape(self, row: Equation, order: dict[Region, int]) -> tuple[int, int]:
        """Rows of one kind and shape are worked out together."""
        if row.kind == "harm":
            return order[self._rows[row.inputs[0]].region], _victim(row)
        return len(row.inputs), row.detail if row.kind in ("best", "end") else 0

    def _batches(self, tables: dict[Region, Array], alike: list[int]) -> Iterator[tuple[_Update, int]]:
        first = self._rows[alike[0]]
        region, table = first.region, tables[first.region]
        if not first.inputs:
            yield partial(self._fill, table, alike), 0
            return
        size = max(1, _BATCH // (table[0].size * len(first.inputs)))
        for start in range(0, len(alike), size):
            rows = [self._rows[number] for number in alike[start : start + size]]
            out = table[self._places[alike[start]] :][: len(rows)]
            inputs = np.array([[self._places[each] for each in row.inputs] for row in rows])
            if first.kind == "mix":
                weights = np.array([[row.detail] for row in rows])
                update = partial(
                    _mix, table.reshape(len(table), -1), inputs, weights, out.reshape(len(out), 1, -1)
                )
            elif first.kind == "best":
                update = partial(_best, table, inputs.T.copy(), first.detail, out)
            else:
                there = self._rows[first.inputs[0]].region
                update = self._harm(region, there, tables[there], inputs[:, 0], rows, out)
            yield update, _WORK_A_CALL + len(rows) * self._row_work(first)

    def _fill(self, table: Array, alike: list[int]) -> None:
        first = self._rows[alike[0]]
        places = slice(self._places[alike[0]], self._places[alike[-1]] + 1)
        ending = first.detail if first.kind == "end" else len(self._cast.side_names)
        for figure, payoff in enumerate(self.figures.payoff(first.region, ending)):
            table[places, figure] = payoff
        if first.kind != "end":
            sources = np.array([self._places[self._equations.sources[number]] for number in alike])
            self._copies.append((table, places, sources, first.kind == "round"))

    def _copy(self, table: Array, places: slice, sources: Array, is_a_round: bool) -> float:
        new, old = table.take(sources, 0), table[places]
        if is_a_round:
            new *= self.figures.scale[:, None]
            new += self.figures.gain[:, None]
        old -= new
        change = max(old.max(), -old.min())
        old[...] = new
        return float(change)

    def _harm(
        self, here: Region, there: Region, table: Array, inputs: Array, rows: list[Equation], out: Array
    ) -> partial[None]:
        who = _victim(rows[0])
        cells = None
        if any(
            own != theirs
            for n, (own, theirs) in enumerate(zip(here.lives, there.lives, strict=True))
            if n != who
        ):
            cells = np.zeros(1, np.intp)
            for n, (own, theirs) in enumerate(zip(here.axes, there.axes, strict=True)):
                places = np.arange(len(theirs)) if n == who else np.searchsorted(theirs, own)
                cells = (cells[:, None] * len(theirs) + places).ravel()
        if who < 0:
            return partial(_move, table, inputs, cells, out)
        matrices = np.zeros((len(rows), *self._matrix_shape(rows[0])))
        for matrix, row in zip(matrices, rows, strict=True):
            for case, weight in row.detail:
                left = life_after(self._cast, case, here.axes[who])
                before = np.flatnonzero((left >= case.lowest) & (left <= case.highest))
                matrix[before, np.searchsorted(there.axes[who], left[before])] += weight
        beyond = prod(len(axis) for axis in here.axes[who + 1 :])
        if beyond == 1:
            out = out.reshape(len(rows), -1, matrices.shape[1])
            return partial(_harm_last_axis, table, inputs, cells, matrices.transpose(0, 2, 1).copy(), out)
        out = out.reshape(len(rows), -1, matrices.shape[1], beyond)
        return partial(_harm_an_axis, table, inputs, cells, matrices[:, None], out)

    def _matrix_shape(self, row: Equation) -> tuple[int, int]:
        if not row.detail:
            return 1, 1
        who, there = _victim(row), self._rows[row.inputs[0]].region
        return row.region.lives[who].bit_count(), there.lives[who].bit_count()

    def _row_work(self, row: Equation) -> int:
        products = self._matrix_shape(row)[1] // _PRODUCTS_A_VALUE if row.kind == "harm" else 0
        return row.region.cells * self.figures.count * (len(row.inputs) + products)


def life_after(cast: Cast, case: LifeCase, before: ArrayLike) -> Array:
    left: Array = np.clip(np.subtract(before, case.amount), cast.least_life, cast.most_life[case.who])
    return left


def _stages(rows: Sequence[Equation]) -> list[float]:
    """Each row's is above its inputs'. Below 0 are those that never change, and at 0 the copies."""
    depths: list[int] = []
    changes: list[bool] = []
    for row in rows:
        changing = [depths[each] for each in row.inputs if changes[each]]
        changes.append(bool(changing) or row.kind in ("round", "loop"))
        depths.append(1 + max(changing or [depths[each] for each in row.inputs], default=-1))
    return [depth if varies else depth - len(rows) for depth, varies in zip(depths, changes, strict=True)]


def _victim(row: Equation) -> int:
    who: int = row.detail[0][0].who if row.detail else -1
    return who


def _mix(table: Array, inputs: Array, weights: Array, out: Array) -> None:
    np.matmul(weights, table.take(inputs, 0), out=out)


def _best(table: Array, options: Array, side: int, out: Array) -> None:
    out[...] = table.take(options[0], 0)
    for option in options[1:]:
        other = table.take(option, 0)
        np.copyto(out, other, where=other[:, :1] > out[:, :1] if side > 0 else other[:, :1] < out[:, :1])


def _taken(table: Array, inputs: Array, cells: Array | None) -> Array:
    rows = table.take(inputs, 0)
    return rows if cells is None else rows.take(cells, 2)


def _move(table: Array, inputs: Array, cells: Array | None, out: Array) -> None:
    out[...] = _taken(table, inputs, cells)


def _harm_last_axis(table: Array, inputs: Array, cells: Array | None, matrices: Array, out: Array) -> None:
    np.matmul(_taken(table, inputs, cells).reshape(*out.shape[:2], -1), matrices, out=out)


def _harm_an_axis(table: Array, inputs: Array, cells: Array | None, matrices: Array, out: Array) -> None:
    np.matmul(matrices, _taken(table, inputs, cells).reshape(*out.shape[:2], -1, out.shape[3]), out=out)

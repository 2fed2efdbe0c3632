"""Each kind of equation as one call on arrays, for a batch of rows.

A region's table has an axis for its rows, one for the figures, and one for its cells of life.
"""

from collections.abc import Callable, Sequence
from functools import partial
from math import prod
from typing import TypeAlias

import numpy as np
from numpy.typing import ArrayLike

from combatkit.analysis.arrays import Array
from combatkit.analysis.exact.equations import Equation
from combatkit.analysis.exact.regions import Region
from combatkit.analysis.graph.lookups import picks_at
from combatkit.analysis.graph.replies import LifeCase
from combatkit.engine.core.cast import Cast

Update: TypeAlias = Callable[[], object]


def update_for(
    cast: Cast, rows: Sequence[Equation], source: Region, table: Array, inputs: Array, out: Array
) -> Update:
    """`inputs` are places in `table`, which is that of the region `source`."""
    first = rows[0]
    if first.kind == "mix":
        weights = np.array([[row.detail] for row in rows])
        return partial(_mix, table.reshape(len(table), -1), inputs, weights, out.reshape(len(out), 1, -1))
    if first.kind == "best":
        return partial(_best, table, inputs.T.copy(), first.detail, out)
    if first.kind == "pick":
        life = np.array([source.life_by_cell(who) for who in range(len(source.lives))])
        picks = np.array([picks_at(life, *row.detail) for row in rows])
        return partial(_pick, table, inputs.T.copy(), picks[:, None], out)
    here, who = first.region, first.victim
    read = partial(_read, table, inputs[:, 0], _same_cells(here, source, who))
    if who < 0:
        return lambda: np.copyto(out, read())
    made = {detail: _matrix(cast, row, source) for detail, row in {row.detail: row for row in rows}.items()}
    matrices = np.array([made[row.detail] for row in rows])
    _, own, theirs = matrices.shape
    beyond = prod(len(axis) for axis in here.axes[who + 1 :])
    if beyond == 1:
        turned, flat = matrices.transpose(0, 2, 1).copy(), out.reshape(len(rows), -1, own)
        return lambda: np.matmul(read().reshape(len(flat), -1, theirs), turned, out=flat)
    stacked, deep = matrices[:, None], out.reshape(len(rows), -1, own, beyond)
    return lambda: np.matmul(stacked, read().reshape(len(deep), -1, theirs, beyond), out=deep)


def life_after(cast: Cast, case: LifeCase, before: ArrayLike) -> Array:
    left: Array = np.clip(np.subtract(before, case.amount), cast.least_life, cast.most_life[case.who])
    return left


def _matrix(cast: Cast, row: Equation, source: Region) -> Array:
    """The chance that each amount of the victim's life becomes each other."""
    own, theirs = row.region.axes[row.victim], source.axes[row.victim]
    matrix = np.zeros((len(own), len(theirs)))
    for case, weight in row.detail:
        left = life_after(cast, case, own)
        before = np.flatnonzero((left >= case.lowest) & (left <= case.highest))
        matrix[before, np.searchsorted(theirs, left[before])] += weight
    return matrix


def _same_cells(here: Region, source: Region, victim: int) -> Array | None:
    """The source's cells in which all but the victim have life that they can have here. None for all."""
    if all(own == source.lives[who] for who, own in enumerate(here.lives) if who != victim):
        return None
    cells = np.zeros(1, np.intp)
    for who, (own, theirs) in enumerate(zip(here.axes, source.axes, strict=True)):
        places = np.arange(len(theirs)) if who == victim else np.searchsorted(theirs, own)
        cells = (cells[:, None] * len(theirs) + places).ravel()
    return cells


def _read(table: Array, inputs: Array, cells: Array | None) -> Array:
    rows = table.take(inputs, 0)
    return rows if cells is None else rows.take(cells, 2)


def _mix(table: Array, inputs: Array, weights: Array, out: Array) -> None:
    np.matmul(weights, table.take(inputs, 0), out=out)


def _pick(table: Array, options: Array, picks: Array, out: Array) -> None:
    out[...] = table.take(options[0], 0)
    for place, option in enumerate(options[1:], 1):
        np.copyto(out, table.take(option, 0), where=picks == place)


def _best(table: Array, options: Array, side: int, out: Array) -> None:
    out[...] = table.take(options[0], 0)
    for option in options[1:]:
        other = table.take(option, 0)
        np.copyto(out, other, where=other[:, :1] > out[:, :1] if side > 0 else other[:, :1] < out[:, :1])

"""The tables over life that policies have given, as arrays that many fights can read at once."""

import numpy as np

from combatkit.analysis.arrays import Array
from combatkit.engine.core.by_life import ByLife, Marks


class Lookups:
    def __init__(self) -> None:
        self._picks = bytearray()
        self._starts: dict[bytes, int] = {}
        self._grids: dict[Marks, int] = {}

    def __bool__(self) -> bool:
        return bool(self._picks)

    @property
    def size(self) -> int:
        """Roughly, in bytes."""
        return 2 * len(self._picks)

    def add(self, table: ByLife) -> tuple[int, int]:
        """The number of its marks, and where its picks start."""
        if table.picks not in self._starts:
            self._starts[table.picks] = len(self._picks)
            self._picks += table.picks
        return self._grids.setdefault(table.marks, len(self._grids)), self._starts[table.picks]

    def picks(self, grids: Array, starts: Array, life: Array) -> Array:
        """For each fight, which has a row of `life`. Where the grid is -1, there is no table, and it is 0."""
        picks = np.zeros(len(grids), np.uint8)
        for marks, grid in self._grids.items():
            some = np.flatnonzero(grids == grid)
            picks[some] = picks_at(life.take(some, 0).T, marks, self._picks, starts.take(some))
        return picks


def picks_at(life: Array, marks: Marks, picks: bytes | bytearray, starts: Array | int = 0) -> Array:
    """`life` has a row a fighter."""
    cells = np.zeros(life.shape[1], np.intp)
    for tops, own in zip(marks, life, strict=True):
        cells = cells * (len(tops) + 1) + np.searchsorted(tops, own)
    found: Array = np.frombuffer(picks, np.uint8).take(starts + cells)
    return found

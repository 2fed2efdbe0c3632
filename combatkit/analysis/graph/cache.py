"""What has been worked out about each cast, kept for next time within a bound."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import cache
from threading import RLock
from typing import NamedTuple, TypeAlias

import numpy as np

from combatkit.analysis import limits
from combatkit.analysis.arrays import Array
from combatkit.analysis.graph.nodes import Graph
from combatkit.engine.core.cast import Cast
from combatkit.engine.core.system import System

# The system itself, not its name: registering one again makes another.
_Key: TypeAlias = tuple[System, str, bool]

_MOST_STUDIES = 64
_MOST_SOLUTIONS = 8
_SOLUTION_BYTES = 40_000_000
_MOST_FAILURES = 200


class Solution(NamedTuple):
    """By state, in the order of `keys`: the chance of each ending, and the move to make."""

    keys: Array
    endings: Array
    picks: Array

    def rows(self, keys: Array) -> Array | None:
        """Where these states are, if all of them are here."""
        rows = np.searchsorted(self.keys, keys).clip(max=len(self.keys) - 1)
        return rows if (self.keys[rows] == keys).all() else None

    @property
    def size(self) -> int:
        return sum(array.nbytes for array in self)


@dataclass
class Study:
    graph: Graph
    solutions: list[Solution] = field(default_factory=list)
    too_big: list[int] = field(default_factory=list)
    """The hashes of starting states from which a solve gave up."""

    @property
    def size(self) -> int:
        return self.graph.size + sum(solution.size for solution in self.solutions)

    def remember(self, solution: Solution) -> None:
        self.solutions = [solution, *self.solutions[: _MOST_SOLUTIONS - 1]]
        while len(self.solutions) > 1 and sum(each.size for each in self.solutions) > _SOLUTION_BYTES:
            self.solutions.pop()

    def give_up(self, start: int) -> None:
        self.too_big = [start, *self.too_big[: _MOST_FAILURES - 1]]

    def shed(self, nodes: Array) -> Array:
        """Forget all but these nodes, and return their new numbers."""
        self.solutions, self.too_big = [], []
        return self.graph.keep_only(nodes)


class Shelf:
    """A study is taken off the shelf while it is in use, so no two threads ever share one."""

    def __init__(self) -> None:
        self._studies: dict[_Key, Study] = {}
        self._lock = RLock()

    @property
    def size(self) -> int:
        return sum(study.size for study in list(self._studies.values()))

    @contextmanager
    def borrow(self, cast: Cast, choosing: bool = False) -> Iterator[Study]:
        """A study that an interrupt or a fault may have left half changed is never put back."""
        key = (cast.system, cast.header, choosing)
        with self._lock:
            study = self._studies.pop(key, None)
        if study is None or study.graph.size > limits.GRAPH_BYTES // 2:
            study = Study(Graph(cast, choosing))
        try:
            yield study
        except (GeneratorExit, limits.TooBig):
            self._put_back(key, study)
            raise
        self._put_back(key, study)

    def _put_back(self, key: _Key, study: Study) -> None:
        kept: list[tuple[_Key, Study]] = []
        room = limits.CACHE_BYTES
        with self._lock:
            for name, each in reversed((self._studies | {key: study}).items()):
                if (size := each.size) <= room and len(kept) < _MOST_STUDIES:
                    kept.append((name, each))
                    room -= size
            self._studies = dict(reversed(kept))


@cache
def shelf() -> Shelf:
    return Shelf()

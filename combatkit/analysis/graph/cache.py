"""What has been worked out about each cast and tactics, kept for next time within a bound."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import cache
from threading import RLock
from typing import Protocol, TypeAlias

from combatkit.analysis import limits
from combatkit.analysis.graph.nodes import Graph
from combatkit.analysis.tactics.names import Tactics
from combatkit.engine.core.cast import Cast
from combatkit.engine.core.system import System

# The system itself, not its name: registering one again makes another.
_Key: TypeAlias = tuple[System, str, Tactics]

_MOST_ENTRIES = 64


class Sized(Protocol):
    @property
    def size(self) -> int: ...


@dataclass
class Cached:
    graph: Graph
    solution: Sized | None = None
    """The exact solver's latest, which holds the graph's numbers for its nodes."""
    too_big: dict[tuple[frozenset[int], limits.Budget], float] = field(default_factory=dict)
    """By who is out, and the budget: the product of the others' life at which a solve last gave up."""

    @property
    def size(self) -> int:
        return self.graph.size + (self.solution.size if self.solution else 0)

    def forget(self) -> None:
        self.graph, self.solution = Graph(self.graph.cast, self.graph.tactics), None


class Cache:
    """An entry is taken out while it is in use, so no two threads ever share one."""

    def __init__(self) -> None:
        self._entries: dict[_Key, Cached] = {}
        self._lock = RLock()

    @property
    def size(self) -> int:
        return sum(entry.size for entry in list(self._entries.values()))

    @contextmanager
    def borrow(self, cast: Cast, tactics: Tactics) -> Iterator[Cached]:
        """An entry that an interrupt or a fault may have left half changed is never put back."""
        key = (cast.system, cast.key, tactics)
        with self._lock:
            entry = self._entries.pop(key, None) or Cached(Graph(cast, tactics))
        if not entry.solution and entry.size > limits.GRAPH_BYTES // 2:
            entry.forget()
        try:
            yield entry
        except (GeneratorExit, limits.TooBig):
            self._put_back(key, entry)
            raise
        self._put_back(key, entry)

    def make_room(self, size: int) -> None:
        """Empty the oldest entries, until so many bytes more would fit."""
        room = limits.CACHE_BYTES - size
        with self._lock:
            for entry in reversed(self._entries.values()):
                if entry.size > room and entry.graph.places:
                    entry.forget()
                room -= entry.size

    def _put_back(self, key: _Key, entry: Cached) -> None:
        with self._lock:
            # The newest stays whatever its size, since the next move of its fight will want it.
            self.make_room(entry.size)
            self._entries = dict([*(self._entries | {key: entry}).items()][-_MOST_ENTRIES:])


@cache
def the_cache() -> Cache:
    return Cache()

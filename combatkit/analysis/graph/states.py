"""Every state that a fight can reach: a node of its graph, with each fighter's life."""

from collections import deque
from dataclasses import dataclass

import numpy as np

from combatkit.analysis import limits
from combatkit.analysis.arrays import Array, distinct, runs, with_room
from combatkit.analysis.graph.branches import THROW
from combatkit.analysis.graph.nodes import Graph
from combatkit.analysis.jobs import Job
from combatkit.engine.limits import FIGHTERS

_STATES_A_PAUSE = 8_000
# A state's key is a 64-bit sum with these weights. Two states in a full solve share one about once in 10^8.
_WEIGHTS = np.random.PCG64(0).random_raw(FIGHTERS + 1).view(np.int64) | 1


@dataclass(frozen=True)
class States:
    keys: Array
    nodes: Array
    life: Array
    starts: Array
    """Where each state's transitions start, and at the end their number."""
    targets: Array
    chances: Array
    """Of no meaning for the moves of a choice."""
    rounds: Array


def keys_of(nodes: Array, life: Array) -> Array:
    keys: Array = nodes * _WEIGHTS[-1]
    for who, column in enumerate(life.T):
        keys += column * _WEIGHTS[who : who + 1]
    return keys


def settle(graph: Graph, nodes: Array, life: Array, most_edges: float = np.inf) -> Job[Array]:
    """Take those at a harm past it, in place. Returns the rounds that this begins."""
    rows = np.flatnonzero(graph.victim.take(nodes) >= 0)
    edges = graph.suffer(nodes[rows], life, rows)
    nodes[rows] = yield from graph.follow(edges, most_edges)
    rounds = np.zeros(len(nodes), np.int16)
    rounds[rows] = graph.rounds[edges]
    return rounds


def explore(graph: Graph, nodes: Array, life: Array) -> Job[States]:
    """All that can follow from these settled states. Raises `TooBig` past a limit."""
    search = _Search(graph)
    search.admit(nodes, life)
    while search.waiting:
        yield
        yield from search.expand(*search.waiting.popleft())
    keys, all_nodes, all_life = (np.concatenate(part) for part in zip(*search.found, strict=True))
    widths, targets, chances, rounds = (np.concatenate(part) for part in zip(*search.moves, strict=True))
    return States(keys, all_nodes, all_life, np.append(0, np.cumsum(widths)), targets, chances, rounds)


class _Search:
    """Every count here is of what the fight can reach, whether or not the graph knew it already."""

    def __init__(self, graph: Graph) -> None:
        self.graph = graph
        self.waiting: deque[tuple[Array, Array]] = deque()
        self.found: list[tuple[Array, Array, Array]] = []
        self.moves: list[tuple[Array, Array, Array, Array]] = []
        self._numbers: dict[int, int] = {}
        self._totals: set[int] = set()
        self._met = np.zeros(0, bool)
        self._transitions = 0
        self._steps_left = limits.rule_steps(graph.cast)
        self._most_edges = graph.edges + self._steps_left

    def admit(self, nodes: Array, life: Array) -> Array:
        """Number these states, and queue those that are new."""
        keys, places = np.unique(keys_of(nodes, life), return_inverse=True)
        known, before = self._numbers, len(self._numbers)
        numbers = np.array([known.setdefault(key, len(known)) for key in keys.tolist()], np.int32)
        example = np.empty(len(keys), np.intp)
        example[places] = np.arange(len(places))
        new = numbers >= before
        nodes, life = nodes[example[new]], life[example[new]]
        self._count(nodes)
        self._transitions += int(self.graph.width[nodes].sum())
        self._totals.update(distinct(life.sum(axis=1)).tolist())
        if (
            len(known) > limits.STATES
            or len(known) * life.shape[1] > limits.FIGURES
            or self._transitions > limits.TRANSITIONS
            or len(self._totals) > limits.LIFE_TOTALS
        ):
            raise limits.TooBig
        self.found.append((keys[new], nodes.astype(np.int32), life))
        for start in range(0, len(nodes), _STATES_A_PAUSE):
            self.waiting.append(
                (nodes[start : start + _STATES_A_PAUSE], life[start : start + _STATES_A_PAUSE])
            )
        return numbers[places]

    def expand(self, nodes: Array, life: Array) -> Job[None]:
        graph = self.graph
        widths = graph.width[nodes]
        edges = runs(graph.first[nodes], widths)
        chances = graph.chance.take(runs(graph.fan[nodes], widths), mode="clip")
        reached = yield from graph.follow(edges, self._most_edges)
        self._count(reached)
        life = np.repeat(life, widths, axis=0)
        rounds = graph.rounds[edges] + (yield from settle(graph, reached, life, self._most_edges))
        self.moves.append((widths, self.admit(reached, life), chances, rounds))

    def _count(self, nodes: Array) -> None:
        self._met = with_room(self._met, len(self.graph.first))
        new = distinct(nodes[~self._met[nodes]])
        self._met[new] = True
        graph = self.graph
        edges = graph.width[new] + 2 * (graph.victim[new] >= 0) + (graph.wants[new] == THROW)
        self._steps_left -= int(edges.sum())
        if self._steps_left < 0:
            raise limits.TooBig

"""The hidden orders of play of many fights at once."""

import numpy as np

from combatkit.analysis.arrays import Array
from combatkit.analysis.graph.nodes import Graph
from combatkit.analysis.jobs import Job
from combatkit.engine.core.order import Initiative
from combatkit.engine.core.table import Table

_SHOWN_A_PAUSE = 100


class Orders:
    """A row a fight. Each method takes the fights at one kind of node, and picks their edges."""

    def __init__(self, graph: Graph, fights: int) -> None:
        self._graph, self._fighters = graph, len(graph.cast.names)
        self._order = np.zeros((fights, self._fighters), np.int16)
        """Those who were out when it was shuffled come last, past its `_length`."""
        self._length, self._taken = np.zeros(fights, np.int16), np.zeros(fights, np.int16)

    def shuffle(self, nodes: Array, rows: Array, luck: Array) -> Array:
        found, places = np.unique(nodes, return_inverse=True)
        ranks = np.array([self._ranks(node) for node in found.tolist()])[places]
        self._length[rows], self._taken[rows] = (ranks < self._fighters).sum(axis=1), 0
        self._order[rows] = np.argsort(ranks + luck, axis=1)
        edges: Array = self._graph.first.take(nodes) + self._graph.width.take(nodes)
        return edges

    def deal(self, nodes: Array, rows: Array) -> Array:
        """As `InOrder.run` does for one fight."""
        graph, order, places = self._graph, self._order.take(rows, axis=0), np.arange(self._fighters)
        sides = graph.dealt_sides.take(graph.detail.take(nodes)[:, None] + order)
        coming = (places >= self._taken.take(rows)[:, None]) & (places < self._length.take(rows)[:, None])
        coming &= sides >= 0
        each, place = np.arange(len(rows)), coming.argmax(axis=1)
        who, is_due = order[each, place], coming[each, place]
        opposed = (coming & (sides != sides[each, place][:, None])).any(axis=1)
        self._taken[rows] = (place + 1) * is_due
        edges: Array = graph.first.take(nodes) + 1 + (1 + 2 * who + opposed) * is_due
        return edges

    def show(self, nodes: Array, rows: Array) -> Job[Array]:
        """Put the order back in the position, for a rule that reads it."""
        edges: list[int] = []
        for start in range(0, len(rows), _SHOWN_A_PAUSE):
            some = rows[start : start + _SHOWN_A_PAUSE]
            columns = (nodes[start:][: len(some)], self._order[some], self._length[some], self._taken[some])
            cases = zip(*(column.tolist() for column in columns), strict=True)
            edges += self._graph.show(
                [(node, tuple(order[:end]), taken) for node, order, end, taken in cases]
            )
            yield None
        return np.array(edges)

    def _ranks(self, node: int) -> list[int]:
        """By fighter, from 0 for the first. Those who are out come after all."""
        position = self._graph.places[node][0]
        step = position.agenda[0]
        assert isinstance(step, Initiative)
        ranks = [self._fighters] * self._fighters
        for height, rank in enumerate(step.standing(Table(self._graph.cast, position))):
            for who in rank:
                ranks[who] = height
        return ranks

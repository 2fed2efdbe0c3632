"""The order of play of many fights at once, kept out of their positions so that these recur."""

import numpy as np

from combatkit.analysis.arrays import Array
from combatkit.analysis.graph.nodes import Graph
from combatkit.analysis.graph.states import keys_of
from combatkit.analysis.jobs import Job
from combatkit.dice import Formula
from combatkit.engine.core.order import Initiative
from combatkit.engine.core.table import Table
from combatkit.engine.limits import FIGHTERS

_SHOWN_A_PAUSE = 50
# A rank counts for more than any throw.
_RANK = 2**40


class Orders:
    """A row a fight. Each method takes the walkers at one kind of node, and picks their edges."""

    def __init__(self, graph: Graph, fights: int, dice: np.random.Generator) -> None:
        cast = graph.cast
        self._graph, self._dice, self._fighters = graph, dice, len(cast.names)
        self._sides = np.array([cast.side_names.index(side) for side in cast.sides], np.int16)
        self._order = np.zeros((fights, self._fighters), np.int16)
        """Those who were out when it was thrown come last, past its `_length`."""
        self._length, self._taken = np.zeros(fights, np.int16), np.zeros(fights, np.int16)

    def throw(self, nodes: Array, rows: Array) -> tuple[Array, Array]:
        """Settle the initiative. Also returns how many rolls that took."""
        graph = self._graph
        found, places = np.unique(nodes, return_inverse=True)
        all_dice, all_ranks, all_scores = zip(*map(self._so_far, found.tolist()), strict=True)
        ranks, scores = np.array(all_ranks)[places], np.array(all_scores)[places]
        self._length[rows], self._taken[rows] = (ranks > 0).sum(axis=1), 0
        rolls = np.zeros(len(rows), np.int32)
        for dice in sorted(set(all_dice), key=str):
            these = np.array([each == dice for each in all_dice])[places]
            ranks[these], rolls[these] = self._untied(dice, ranks[these], scores[these])
        self._order[rows] = np.argsort(-ranks, axis=1)
        return graph.first.take(nodes) + graph.width.take(nodes), rolls

    def deal(self, nodes: Array, rows: Array) -> Array:
        """As `InOrder.run` does for one fight."""
        graph, order = self._graph, self._order.take(rows, axis=0)
        coming = graph.standing.take(graph.dealer.take(nodes)[:, None] * self._fighters + order)
        coming &= np.arange(self._fighters) >= self._taken.take(rows)[:, None]
        each, place = np.arange(len(rows)), coming.argmax(axis=1)
        who, is_due = order[each, place], coming[each, place]
        opposed = (coming & (self._sides.take(order) != self._sides.take(who)[:, None])).any(axis=1)
        self._taken[rows] = (place + 1) * is_due
        edges: Array = graph.first.take(nodes) + 1 + (1 + 2 * who + opposed) * is_due
        return edges

    def show(self, nodes: Array, rows: Array) -> Job[Array]:
        """Put the order back in the position, for a rule that reads it."""
        order, length, taken = self._order[rows], self._length[rows], self._taken[rows]
        keys = keys_of((nodes * (FIGHTERS + 1) + taken) * (FIGHTERS + 1) + length, order)
        _, examples, places = np.unique(keys, return_index=True, return_inverse=True)
        edges = np.zeros(len(examples), np.intp)
        for start in range(0, len(examples), _SHOWN_A_PAUSE):
            some = examples[start : start + _SHOWN_A_PAUSE]
            cases = zip(*(each[some].tolist() for each in (nodes, order, length, taken)), strict=True)
            shown = [(node, tuple(whole[:end]), done) for node, whole, end, done in cases]
            edges[start : start + _SHOWN_A_PAUSE] = self._graph.show(shown)
            yield
        return edges[places]

    def _so_far(self, node: int) -> tuple[Formula, list[int], list[float]]:
        """The dice, and by fighter a rank (below 0 if out) and any score already thrown."""
        position = self._graph.position(node)
        step = position.agenda[0]
        assert isinstance(step, Initiative)
        ranks, scores = list(range(-self._fighters, 0)), [np.nan] * self._fighters
        for height, rank in enumerate(reversed(step.standing(Table(self._graph.cast, position))), 1):
            for who in rank:
                ranks[who] = height
        for who, score in step.scores:
            scores[who] = score
        return step.dice, ranks, scores

    def _untied(self, dice: Formula, ranks: Array, scores: Array) -> tuple[Array, Array]:
        """Ranks that nobody shares, and the rolls made. Which tie is thrown first changes no chance."""
        values, chances = np.array(list(dice.chances())), np.array(list(dice.chances().values()), float)
        rolls, rows = np.zeros(len(ranks), np.int32), np.arange(len(ranks))
        ranks, tied = _ranked(ranks)
        while len(rows):
            throwing = tied & np.isnan(scores)
            scores[throwing] = self._dice.choice(values, int(throwing.sum()), p=chances)
            rolls[rows] += throwing.sum(axis=1)
            ranks[rows], tied = _ranked(ranks[rows] * _RANK + np.where(tied, scores, 0).astype(np.int64))
            going = tied.any(axis=1)
            rows, tied = rows[going], tied[going]
            scores = np.full(tied.shape, np.nan)
        return ranks, rolls


def _ranked(keys: Array) -> tuple[Array, Array]:
    """Within each row: the keys renumbered from 1, and which of them are shared."""
    order = np.argsort(keys, axis=1)
    rising = np.take_along_axis(keys, order, axis=1)
    starts = np.ones(keys.shape, bool)
    starts[:, 1:] = rising[:, 1:] != rising[:, :-1]
    ranks, tied = np.empty_like(keys), np.empty_like(starts)
    np.put_along_axis(ranks, order, starts.cumsum(axis=1), axis=1)
    np.put_along_axis(tied, order, ~(starts & np.roll(starts, -1, axis=1)), axis=1)
    return ranks, tied

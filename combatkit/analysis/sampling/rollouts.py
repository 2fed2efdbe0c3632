"""Many fights at once, stepping through the graph together.

The dice that a fight gets never depend on what the graph knew beforehand.
"""

from collections.abc import Callable, Sequence
from functools import lru_cache, partial
from typing import NamedTuple

import numpy as np

from combatkit.analysis import limits
from combatkit.analysis.arrays import Array, distinct, with_room
from combatkit.analysis.exact.solver import Solution
from combatkit.analysis.graph.cache import Cached
from combatkit.analysis.graph.replies import DEAL, SHOW, SHUFFLE
from combatkit.analysis.jobs import Job
from combatkit.analysis.sampling.luck import Luck
from combatkit.analysis.sampling.orders import Orders
from combatkit.engine import limits as engine_limits
from combatkit.engine.history.snapshots import Snapshot

_TURNS_A_SWEEP = 4
# What numpy's own overhead for one turn comes to, in steps along the graph.
_STEPS_A_TURN = 600
# In steps of the rules: what it costs to add an edge, beyond the steps in it, and to follow one.
_A_NEW_EDGE, _A_KNOWN_EDGE = 1.7, 1 / 300
_MOST_BEST_MOVES = 200_000


class Played(NamedTuple):
    """A row a fight."""

    endings: Array
    """The winning side's number, or one more than the last for a draw."""
    rounds: Array
    life: Array
    fallen: Array


class _Going(NamedTuple):
    """The fights that are not over."""

    rows: Array
    nodes: Array
    rounds: Array
    actions: Array


class Rollouts:
    """If `metered`, it counts its work as from a cold start."""

    def __init__(self, cached: Cached, metered: bool, solution: Solution | None = None) -> None:
        self._cached, self._graph, self.metered = cached, cached.graph, metered
        self._best_exit: Callable[..., int] | None = None
        if solution:
            remembered = lru_cache(_MOST_BEST_MOVES)
            self._best_exit = remembered(lambda node, *life: solution.best_exit(node, list(life)))
        self._used = np.zeros(0, bool)
        self._held = 0
        self.actions = 0
        """The moves and rolls made."""
        self.building = 0.0
        """The work of adding edges to the graph, in steps of the rules."""
        self._walking = 0

    @property
    def cost(self) -> float:
        return self.building + self._walking * _A_KNOWN_EDGE

    def play(self, snapshots: Sequence[Snapshot], starts: Array, luck: Luck) -> Job[Played]:
        """One fight from each of the snapshots that `starts` picks."""
        graph, count = self._graph, len(starts)
        nodes, life, rounds, actions = (each[starts] for each in (yield from graph.enter(snapshots)))
        going = _Going(np.arange(count), nodes, rounds.astype(np.int32), actions.astype(np.int32))
        played = Played(
            np.zeros(count, np.int16), np.zeros(count, np.int16), life, np.zeros(life.shape, bool)
        )
        turn, orders = 0, Orders(graph, count)
        while True:
            late = going.rounds.max() > engine_limits.ROUNDS or going.actions.max() >= graph.cast.most_actions
            if late or turn % (2 * _TURNS_A_SWEEP) == 0:
                going = self._retire(played, going)
                if not len(going.rows):
                    return played
                if self._is_full():
                    going = going._replace(nodes=self._shed(going.nodes))
                yield None
            turn += 1
            if turn % 2:
                yield from self._ask_life(going, life)
                if graph.has_orders:
                    yield from self._ask_order(going, orders, luck)
                continue
            self._walking += _STEPS_A_TURN
            edges = self._throw(going, luck)
            if self._best_exit:
                self._choose(going, life, edges)
            going = going._replace(nodes=(yield from self._follow(edges)))
            np.add(going.rounds, graph.rounds.take(edges), out=going.rounds)
            np.add(going.actions, graph.actions.take(edges), out=going.actions)

    def _ask_life(self, going: _Going, life: Array) -> Job[None]:
        """A policy may ask about everyone's in a row."""
        graph = self._graph
        some = np.flatnonzero(graph.victim.take(going.nodes) >= 0)
        for _ in range(2 * life.shape[1]):
            if not len(some):
                return
            self._walking += _STEPS_A_TURN // 2
            edges = graph.suffer(going.nodes.take(some), life, going.rows.take(some))
            nodes = yield from self._move(going, some, edges)
            some = some[graph.victim.take(nodes) >= 0]
            some = some[going.rounds.take(some) <= engine_limits.ROUNDS]

    def _ask_order(self, going: _Going, orders: Orders, luck: Luck) -> Job[None]:
        """A round may end, and the next be thrown for."""
        graph, fighters = self._graph, len(self._graph.cast.names)
        for wants in (DEAL, SHOW, SHUFFLE, SHOW):
            some = np.flatnonzero(graph.wants.take(going.nodes) == wants)
            if not len(some):
                continue
            self._walking += len(some) * fighters // 4 + _STEPS_A_TURN
            nodes, rows = going.nodes.take(some), going.rows.take(some)
            if wants == DEAL:
                edges = orders.deal(nodes, rows)
            elif wants == SHUFFLE:
                edges = orders.shuffle(nodes, rows, luck.shuffle(rows, going.rounds.take(some), fighters))
                going.actions[some] += 1
            else:
                edges = yield from orders.show(nodes, rows)
            yield from self._move(going, some, edges)

    def _move(self, going: _Going, some: Array, edges: Array) -> Job[Array]:
        going.nodes[some] = nodes = yield from self._follow(edges)
        going.rounds[some] += self._graph.rounds.take(edges)
        going.actions[some] += self._graph.actions.take(edges)
        return nodes

    def _throw(self, going: _Going, luck: Luck) -> Array:
        graph, nodes = self._graph, going.nodes
        drawn = luck.draw(going.rows, partial(graph.stream.take, nodes), going.rounds)
        drawn *= graph.width.take(nodes)
        picks = drawn.astype(np.intp)
        places = graph.start.take(nodes) + picks
        # Arithmetic, since `np.where` is slow on a mask with no pattern.
        picks += (graph.alias.take(places, mode="clip") - picks) * (
            drawn >= graph.cut.take(places, mode="clip")
        )
        picks += graph.first.take(nodes)
        return picks

    def _choose(self, going: _Going, life: Array, edges: Array) -> None:
        assert self._best_exit
        some = np.flatnonzero(self._graph.chooser.take(going.nodes))
        states = np.column_stack([going.nodes[some], life[going.rows[some]]]).tolist()
        edges[some] = self._graph.first[going.nodes[some]] + [self._best_exit(*state) for state in states]

    def _follow(self, edges: Array) -> Job[Array]:
        graph = self._graph
        nodes = yield from graph.follow(edges)
        if self.metered:
            self._used = with_room(self._used, graph.edges)
            new = distinct(edges[~self._used.take(edges)])
            self._used[new] = True
            self._walking += len(edges)
            self.actions += int(graph.actions.take(edges).sum())
            self.building += len(new) * _A_NEW_EDGE + int(graph.actions.take(new).sum())
            self._held += graph.bytes_for(len(new), int(graph.width[graph.target[new]].sum()))
        return nodes

    def _is_full(self) -> bool:
        """Shedding changes the work, so a metered run goes by what it alone has put in the graph."""
        if self._best_exit:
            return False
        return self._held > limits.GRAPH_BYTES // 2 if self.metered else self._graph.size > limits.GRAPH_BYTES

    def _shed(self, nodes: Array) -> Array:
        self._cached.solution, self._used, self._held = None, np.zeros(0, bool), 0
        return self._graph.keep_only(nodes)

    def _retire(self, played: Played, going: _Going) -> _Going:
        """Record the fights that are over, or have gone on too long."""
        cast, endings = self._graph.cast, self._graph.ending.take(going.nodes)
        over = (endings >= 0) | (going.rounds > engine_limits.ROUNDS) | (going.actions >= cast.most_actions)
        done = np.flatnonzero(over)
        if not len(done):
            return going
        rows, rest = going.rows[done], np.flatnonzero(~over)
        played.endings[rows] = endings[done] % (len(cast.side_names) + 1)
        played.rounds[rows] = going.rounds[done].clip(1, engine_limits.ROUNDS)
        played.fallen[rows] = self._graph.fallen(going.nodes[done])
        return _Going(*(column.take(rest) for column in going))


def joined(batches: Sequence[Played]) -> Played:
    return Played(*(np.concatenate(column) for column in zip(*batches, strict=True)))

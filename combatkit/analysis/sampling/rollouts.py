"""Many fights at once by plain tactics, as walkers that step through the graph together.

The dice that a walker gets never depend on what the graph knew beforehand.
"""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np

from combatkit.analysis import limits
from combatkit.analysis.arrays import Array, distinct, with_room
from combatkit.analysis.graph.branches import DEAL, SHOW, THROW
from combatkit.analysis.graph.cache import Study
from combatkit.analysis.jobs import Job
from combatkit.analysis.sampling.orders import Orders
from combatkit.engine.history.snapshots import Snapshot
from combatkit.engine.limits import ROUNDS

_MOST_WALKERS = 20_000
_WALKING_FIGHTERS = 160_000
_TURNS_A_SWEEP = 8
# What numpy's own overhead for one turn comes to, in walked steps.
_STEPS_A_TURN = 1_200


class Played(NamedTuple):
    """A row a fight."""

    endings: Array
    """The winning side's number, or one more than the last for a draw."""
    rounds: Array
    life: Array
    fallen: Array


class Walk:
    def __init__(self, study: Study, seed: int, metered: bool = False) -> None:
        self._study, self._graph = study, study.graph
        self._dice = np.random.default_rng([abs(seed), seed < 0])
        self._metered = metered
        self._used = np.zeros(0, bool)
        self._held = 0
        self.cost = 0.0
        """If metered, the work so far from a cold start, in steps of the rules."""
        self.on_finish: Callable[[int], object] = lambda count: None
        fighters = len(self._graph.cast.names)
        self.first_batch = 1 + 400 // fighters**2
        self.largest_batch = min(_MOST_WALKERS, _WALKING_FIGHTERS // fighters)

    def play(self, snapshots: Sequence[Snapshot], starts: Array) -> Job[Played]:
        """One fight from each of the snapshots that `starts` picks. Harms and throws take turns."""
        graph, count = self._graph, len(starts)
        nodes, life, rounds, actions = (each[starts] for each in (yield from graph.enter(snapshots)))
        rounds, actions = rounds.astype(np.int32), actions.astype(np.int32)
        played = Played(
            np.zeros(count, np.int16), np.zeros(count, np.int16), life, np.zeros(life.shape, bool)
        )
        rows, turn, orders = np.arange(count), 0, Orders(graph, count, self._dice)
        while True:
            late = rounds.max() > ROUNDS or actions.max() >= graph.cast.most_actions
            if late or turn % _TURNS_A_SWEEP == 0:
                going = self._retire(played, rows, nodes, rounds, actions)
                if not len(going):
                    return played
                rows, nodes, rounds, actions = (each.take(going) for each in (rows, nodes, rounds, actions))
                if self._is_full():
                    nodes, self._used, self._held = self._study.shed(nodes), np.zeros(0, bool), 0
                yield
            turn += 1
            if turn % 2:
                hurt = np.flatnonzero(graph.victim.take(nodes) >= 0)
                edges = graph.suffer(nodes.take(hurt), life, rows.take(hurt))
                yield from self._move(hurt, edges, nodes, rounds, actions)
                if graph.has_orders:
                    yield from self._consult(orders, rows, nodes, rounds, actions)
            else:
                self.cost += (len(rows) + _STEPS_A_TURN) / limits.WALKED_STEPS_A_RULE_STEP
                edges = self._throw(nodes)
                nodes = yield from self._follow(edges)
                rounds += graph.rounds.take(edges)
                actions += graph.actions.take(edges)

    def _consult(self, orders: Orders, rows: Array, nodes: Array, rounds: Array, actions: Array) -> Job[None]:
        """Move on those who wait for their order of play. A round may end, and the next be thrown for."""
        graph = self._graph
        for wants in (DEAL, SHOW, THROW, SHOW):
            some = np.flatnonzero(graph.wants.take(nodes) == wants)
            if not len(some):
                continue
            self.cost += (
                len(some) * len(graph.cast.names) / 4 + _STEPS_A_TURN
            ) / limits.WALKED_STEPS_A_RULE_STEP
            if wants == DEAL:
                edges = orders.deal(nodes.take(some), rows.take(some))
            elif wants == THROW:
                edges, rolls = orders.throw(nodes.take(some), rows.take(some))
                actions[some] += rolls
            else:
                edges = yield from orders.show(nodes.take(some), rows.take(some))
            yield from self._move(some, edges, nodes, rounds, actions)

    def _move(self, some: Array, edges: Array, nodes: Array, rounds: Array, actions: Array) -> Job[None]:
        nodes[some] = yield from self._follow(edges)
        rounds[some] += self._graph.rounds.take(edges)
        actions[some] += self._graph.actions.take(edges)

    def _throw(self, nodes: Array) -> Array:
        graph = self._graph
        drawn = self._dice.random(len(nodes))
        drawn *= graph.width.take(nodes)
        picks = drawn.astype(np.intp)
        places = graph.fan.take(nodes) + picks
        # Arithmetic, since `np.where` is slow on a mask with no pattern.
        picks += (graph.alias.take(places) - picks) * (drawn >= graph.cut.take(places))
        picks += graph.first.take(nodes)
        return picks

    def _follow(self, edges: Array) -> Job[Array]:
        graph = self._graph
        nodes = yield from graph.follow(edges)
        if self._metered:
            self._used = with_room(self._used, graph.edges)
            new = distinct(edges[~self._used.take(edges)])
            self._used[new] = True
            self.cost += len(new)
            self._held += graph.bytes_for(len(new), int(graph.width[graph.target[new]].sum()))
        return nodes

    def _is_full(self) -> bool:
        """Shedding changes the cost, so a metered walk goes by what it alone has put in the graph."""
        return (
            self._held > limits.GRAPH_BYTES // 2 if self._metered else self._graph.size > limits.GRAPH_BYTES
        )

    def _retire(self, played: Played, rows: Array, nodes: Array, rounds: Array, actions: Array) -> Array:
        """Record the fights that are over, or have gone on too long. Returns the places of the rest."""
        endings = self._graph.ending.take(nodes)
        over = (endings >= 0) | (rounds > ROUNDS) | (actions >= self._graph.cast.most_actions)
        done = np.flatnonzero(over)
        if len(done):
            finished = rows[done]
            played.endings[finished] = endings[done] % (len(self._graph.cast.side_names) + 1)
            played.rounds[finished] = rounds[done].clip(1, ROUNDS)
            played.fallen[finished] = self._graph.fallen(nodes[done])
            self.on_finish(len(done))
        return np.flatnonzero(~over)


def joined(batches: Sequence[Played]) -> Played:
    return Played(*(np.concatenate(column) for column in zip(*batches, strict=True)))

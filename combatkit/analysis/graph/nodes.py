"""The positions of a fight as arrays, filled in as they are reached.

Life is no part of a position, so the rules are stepped once for each, whatever the fighters' life.
A node is a roll, a choice, a harm, an end, or a question about the order of play that a walker carries.
Whatever has only one answer is folded into the edge.
"""

from collections.abc import Sequence
from typing import NamedTuple, TypeAlias

import numpy as np

from combatkit.analysis.arrays import Array, Columns, distinct, with_room
from combatkit.analysis.graph.branches import DEAL, SHOW, THROW, Answer, Fan, Fans, Halt
from combatkit.analysis.jobs import Job
from combatkit.analysis.limits import TooBig
from combatkit.engine.core import machine
from combatkit.engine.core.cast import Cast
from combatkit.engine.core.events import ROUND, Notes
from combatkit.engine.core.moves import Move
from combatkit.engine.core.order import TurnHidden
from combatkit.engine.core.rolls import Reading
from combatkit.engine.core.steps import Choice, Harm, Over
from combatkit.engine.core.table import OrderHidden, Position
from combatkit.engine.history.snapshots import PendingRolls, Snapshot, outlasting

Shown: TypeAlias = tuple[int, tuple[int, ...], int]
"""A node that wants the whole order, an order, and how many of its places are taken."""

# Fighters may take turns for ever and never throw a die, so folding has to stop somewhere.
_LONGEST_FOLD = 32
_STEPS_A_PAUSE = 50


class Entry(NamedTuple):
    """A node, and the rounds begun and actions taken on the way to it."""

    node: int
    rounds: int
    actions: int


class Graph:
    """With `choosing`, every legal move is an edge, the plain one first. Without, only the plain one is."""

    def __init__(self, cast: Cast, choosing: bool) -> None:
        self.cast, self.choosing = cast, choosing
        self.most_life = np.array(cast.most_life, np.int32)
        self.clear()

    def clear(self) -> None:
        self.edges = 0
        self.target = np.zeros(0, np.int32)
        """By edge: its node, or -1 until the rules have been asked."""
        self.rounds, self.actions = np.zeros(0, np.int16), np.zeros(0, np.int16)
        self._places: list[tuple[Position, PendingRolls, Fan]] = []
        self._entries: dict[tuple[Position, PendingRolls], Entry] = {}
        self._shown: dict[Shown, int] = {}
        self._fans = Fans(self.cast, self.choosing)
        self._nodes = Columns(
            np.intp, np.intp, np.intp, np.int16, np.int64, np.int64, np.int16, np.int8, np.int8, np.intp
        )
        self._dealers: dict[frozenset[int], int] = {}
        self.standing = np.zeros(0, bool)
        """For each `dealer`, end to end: which fighters are not out."""
        self.has_orders = False
        self._flush()

    @property
    def size(self) -> int:
        """Roughly, in bytes."""
        return self.bytes_for(len(self._entries) + len(self._shown), self.edges) + self._fans.size

    def bytes_for(self, positions: int, edges: int) -> int:
        return positions * (520 + 24 * len(self.cast.names)) + edges * 14

    def replies(self, node: int) -> tuple[Answer, ...]:
        return self._places[node][2].replies

    def position(self, node: int) -> Position:
        return self._places[node][0]

    def fallen(self, nodes: Array) -> Array:
        """A row for each node: which fighters are out."""
        found, places = np.unique(nodes, return_inverse=True)
        out = np.zeros((len(found), len(self.cast.names)), bool)
        for row, node in zip(out, found.tolist(), strict=True):
            row[list(self._places[node][0].out)] = True
        return out[places]

    def enter(self, snapshots: Sequence[Snapshot]) -> Job[tuple[Array, Array, Array, Array]]:
        """For each snapshot, its node, a row of life, and the rounds and actions so far."""
        rows = []
        for count, now in enumerate(snapshots, 1):
            pending_rolls = (
                now.pending_rolls if any(pending.modifier for pending in now.pending_rolls) else ()
            )
            node, rounds, actions = self._enter(now.stop, pending_rolls)
            rows.append((node, now.tallies.get(ROUND, 0) + rounds, now.actions + actions))
            if count % _STEPS_A_PAUSE == 0:
                self._flush()
                yield
        self._flush()
        nodes, all_rounds, all_actions = np.array(rows).T.copy()
        return nodes, np.array([now.life for now in snapshots], np.int16), all_rounds, all_actions

    def follow(self, edges: Array, most_edges: float = np.inf) -> Job[Array]:
        """The node that each edge leads to."""
        nodes = self.target.take(edges)
        if nodes.min(initial=0) < 0:
            unknown = distinct(edges[nodes < 0])
            for start in range(0, len(unknown), _STEPS_A_PAUSE):
                self._step(unknown[start : start + _STEPS_A_PAUSE])
                if self.edges > most_edges:
                    raise TooBig
                yield
            nodes = self.target.take(edges)
        return nodes.astype(np.intp)

    def suffer(self, nodes: Array, life: Array, rows: Array) -> Array:
        """Apply the harms at these nodes to those rows of `life`. Returns the edges that this picks."""
        who = self.victim.take(nodes)
        cells, flat = rows * life.shape[1] + who, life.reshape(-1)
        left = np.maximum(np.minimum(flat.take(cells) - self.amount.take(nodes), self.most_life.take(who)), 0)
        flat[cells] = left
        edges: Array = self.first.take(nodes) + 1 + (left <= self.mark.take(nodes))
        return edges

    def show(self, cases: Sequence[Shown]) -> list[int]:
        """The edge for each. There are too many orders to set one aside for each, so they are added here."""
        new = [case for case in dict.fromkeys(cases) if case not in self._shown]
        rows = []
        for node, order, taken in new:
            position, _, fan = self._places[node]
            rows.append(self._edge(position._replace(order=order, taken=taken), fan, fan.replies[0]))
        edges = range(self.edges, self.edges + len(new))
        self.edges += len(new)
        if new:
            self._join(np.array(edges), rows)
        self._shown.update(zip(new, edges, strict=True))
        return [self._shown[case] for case in cases]

    def keep_only(self, nodes: Array) -> Array:
        """Forget all but these nodes, none of them an end. Returns their new numbers."""
        kept, places = np.unique(nodes, return_inverse=True)
        waiting = [self._places[node] for node in kept.tolist()]
        self.clear()
        for position, pending_rolls, fan in waiting:
            if fan.wants in (DEAL, SHOW):
                self._add((position, None), pending_rolls, fan)
            else:
                stop = machine.intervene(self.cast, position, lambda t: None, None)
                self._add(stop, pending_rolls, self._fans.of(stop, pending_rolls))
        self._flush()
        return places

    def _step(self, edges: Array) -> None:
        owners = np.searchsorted(self.first[: len(self._places)], edges, "right") - 1
        rows = []
        for node, pick in zip(owners.tolist(), (edges - self.first[owners]).tolist(), strict=True):
            position, pending_rolls, fan = self._places[node]
            if fan.wants == THROW and pick == len(fan.replies) - 1:
                position = position._replace(order=None, taken=0)
            try:
                rows.append(self._edge(position, fan, fan.replies[pick]))
            except OrderHidden:
                again = Fan((fan.replies[pick],), 0, fan.pending_rolls, SHOW)
                rows.append(Entry(self._add((position, None), pending_rolls, again), 0, 0))
        self._join(edges, rows)

    def _join(self, edges: Array, rows: Sequence[Entry]) -> None:
        self._flush()
        self.target[edges], self.rounds[edges], self.actions[edges] = zip(*rows, strict=True)

    def _edge(self, position: Position, fan: Fan, reply: Answer) -> Entry:
        notes = Notes()
        target, rounds, actions = self._enter(*self._answer(position, fan, reply, notes))
        return Entry(
            target, rounds + notes.tallies.get(ROUND, 0), actions + isinstance(reply, (Move, Reading))
        )

    def _answer(self, position: Position, fan: Fan, reply: Answer, notes: Notes) -> tuple[Halt, PendingRolls]:
        pending_rolls = fan.pending_rolls
        if pending_rolls and isinstance(reply, Move):
            pending_rolls = outlasting(pending_rolls, self.cast.system.verb[reply.word])
        try:
            if callable(reply):
                return machine.intervene(self.cast, position, reply, notes), pending_rolls
            return machine.answer(self.cast, position, reply, notes), pending_rolls
        except TurnHidden as hidden:
            return (hidden.position, None), pending_rolls

    def _enter(self, halt: Halt, pending_rolls: PendingRolls) -> Entry:
        key = (halt[0], pending_rolls)
        if entry := self._entries.get(key):
            return entry
        fan = self._fans.of(halt, pending_rolls)
        entry = (
            self._fold(halt, fan)
            if len(fan.replies) == 1
            else Entry(self._add(halt, pending_rolls, fan), 0, 0)
        )
        self._entries[key] = entry
        return entry

    def _fold(self, halt: Halt, fan: Fan) -> Entry:
        notes = Notes()
        for actions in range(1, _LONGEST_FOLD + 1):
            halt, pending_rolls = self._answer(halt[0], fan, fan.replies[0], notes)
            fan = self._fans.of(halt, pending_rolls)
            if len(fan.replies) != 1:
                fresh = Entry(len(self._places), 0, 0)
                entry = self._entries.setdefault((halt[0], pending_rolls), fresh)
                if entry is fresh:
                    self._add(halt, pending_rolls, fan)
                return Entry(entry.node, notes.tallies.get(ROUND, 0), actions)
        return Entry(self._add(halt, pending_rolls, fan), notes.tallies.get(ROUND, 0), _LONGEST_FOLD)

    def _add(self, halt: Halt, pending_rolls: PendingRolls, fan: Fan) -> int:
        (position, question), sides = halt, self.cast.side_names
        width, harm, ending, chooser = 1, (-1, 0, 0), -1, 0
        if isinstance(question, Harm):
            harm = question[:3]
        elif isinstance(question, Over):
            ending = len(sides) if question.winner is None else sides.index(question.winner)
        elif question is not None:
            width = len(fan.replies) - (fan.wants == THROW)
            if isinstance(question, Choice) and width > 1:
                chooser = 1 if self.cast.sides[question.who] == sides[0] else -1
        if question is None or isinstance(question, (Harm, Over)):
            # Those who stand here while the others throw stay here.
            self.target = with_room(self.target, self.edges + 1, -1)
            self.target[self.edges] = len(self._places)
        dealer = self._dealer(position.out) if fan.wants == DEAL else 0
        self._nodes.add(self.edges, width, fan.start, *harm, ending, chooser, fan.wants, dealer)
        self.has_orders |= bool(fan.wants)
        self.edges += len(fan.replies) or 1
        self._places.append((position, pending_rolls, fan))
        return len(self._places) - 1

    def _dealer(self, out: frozenset[int]) -> int:
        if out not in self._dealers:
            fighters, start = len(self.cast.names), len(self._dealers) * len(self.cast.names)
            self.standing = with_room(self.standing, start + fighters)
            self.standing[start : start + fighters] = [who not in out for who in range(fighters)]
            self._dealers[out] = len(self._dealers)
        return self._dealers[out]

    def _flush(self) -> None:
        """Bring the arrays up to date.

        By node: `first` edge and `width`; where its `fan` starts; a harm's `victim` (else -1), `amount` and
        `mark`; an `ending` (the winning side, one more for a draw, else -1); the `chooser` (1 for the first
        side, -1 for the second, else 0); what it `wants` of a walker's order, and for a deal its `dealer`.
        By place in a fan: `chance`, `cut` and `alias`.
        """
        self.first, self.width, self.fan, self.victim, *rest = self._nodes.flush()
        self.amount, self.mark, self.ending, self.chooser, self.wants, self.dealer = rest
        self.chance, self.cut, self.alias = self._fans.throws.flush()
        self.target = with_room(self.target, self.edges, -1)
        self.rounds, self.actions = with_room(self.rounds, self.edges), with_room(self.actions, self.edges)

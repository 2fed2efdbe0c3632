"""The positions of a fight under some tactics, as arrays that are filled in as they are reached.

Life is no part of a position, so the rules are stepped once for each, whatever the fighters' life.
A node is a roll, a choice, a question of life, an end, or a question about a hidden order of play.
Whatever has only one answer is folded into the edge.
"""

from collections.abc import Sequence
from typing import Any, NamedTuple, TypeAlias

import numpy as np

from combatkit.analysis.arrays import Array, Columns, distinct, with_room
from combatkit.analysis.graph.hidden_order import HIDDEN, OrderNeeded, pause_for, settle_order, table_at
from combatkit.analysis.graph.lookups import Lookups
from combatkit.analysis.graph.replies import DEAL, SHOW, SHUFFLE, Answer, Replier, Replies, Sight
from combatkit.analysis.jobs import Job
from combatkit.analysis.starts import promised
from combatkit.analysis.tactics.names import Tactics
from combatkit.engine.core import machine
from combatkit.engine.core.cast import Cast
from combatkit.engine.core.events import ROUND
from combatkit.engine.core.moves import Move
from combatkit.engine.core.rolls import Reading
from combatkit.engine.core.steps import Harmed, Over, Question, Wound
from combatkit.engine.core.system import System
from combatkit.engine.core.table import AnyTable, Position, Table
from combatkit.engine.history.snapshots import PendingRolls, Snapshot, outlasting

Shown: TypeAlias = tuple[int, tuple[int, ...], int]
"""A node that wants the whole order, an order, and how many of its places are taken."""

# Fighters may take turns for ever and never throw a die, so folding has to stop somewhere.
_LONGEST_FOLD = 32
_STEPS_A_PAUSE = 100


class Entry(NamedTuple):
    """A node, and the rounds begun and actions taken on the way to it."""

    node: int
    rounds: int
    actions: int


class Graph:
    def __init__(self, cast: Cast, tactics: Tactics) -> None:
        self.cast, self.tactics = cast, tactics
        self._most_life = np.array(cast.most_life, np.int32)
        self._replier = Replier(cast, tactics)
        self._ignores_amounts = type(cast.system).life_changed is System.life_changed
        self.clear()

    def clear(self) -> None:
        self.edges = 0
        self.target = np.zeros(0, np.intp)
        """By edge: its node, or -1 until the rules have been asked."""
        self.rounds, self.actions = np.zeros(0, np.int16), np.zeros(0, np.int16)
        self.places: list[tuple[Position, Replies]] = []
        """By node."""
        self._entries: dict[object, Entry] = {}
        self._shown: dict[Shown, int] = {}
        self._nodes = Columns(*[np.intp] * 4, np.int16, np.int64, np.int16, np.int8, np.int8, *[np.intp] * 3)
        self._lookups = Lookups()
        self._tops = Columns(np.int32)
        self._tops_at: dict[object, int] = {}
        self._most_cases = 1
        self._dealers: dict[object, int] = {}
        self.dealt_sides = np.zeros(0, np.int16)
        """For each `dealer`, end to end: each fighter's side, or -1 if they are out."""
        self.has_orders = False
        self._flush()

    @property
    def size(self) -> int:
        """Roughly, in bytes."""
        positions = len(self._entries) + len(self._shown)
        return self.bytes_for(positions, self.edges) + self._replier.size + self._lookups.size

    def bytes_for(self, positions: int, edges: int) -> int:
        return positions * (560 + 24 * len(self.cast.names)) + edges * 18

    def fallen(self, nodes: Array) -> Array:
        """A row for each node: which fighters have fallen."""
        found = distinct(nodes)
        fallen = np.zeros((len(found), len(self.cast.names)), bool)
        for row, node in zip(fallen, found.tolist(), strict=True):
            row[list(Table(self.cast, self.places[node][0]).fallen)] = True
        return fallen.take(found.searchsorted(nodes), axis=0)

    def enter(self, snapshots: Sequence[Snapshot]) -> Job[tuple[Array, Array, Array, Array]]:
        """For each snapshot, its node, a row of life, and the rounds and actions so far."""
        rows = []
        for count, now in enumerate(snapshots, 1):
            t: AnyTable = Table(self.cast, now.stop.position)
            node, rounds, actions = self._enter(t, now.stop.question, promised(now))
            rows.append((node, now.tallies.get(ROUND, 0) + rounds, now.actions + actions))
            if count % _STEPS_A_PAUSE == 0:
                self._flush()
                yield None
        self._flush()
        nodes, all_rounds, all_actions = np.array(rows).T.copy()
        return nodes, np.array([now.life for now in snapshots], np.int16), all_rounds, all_actions

    def follow(self, edges: Array) -> Job[Array]:
        """The node that each edge leads to."""
        nodes: Array = self.target.take(edges)
        if nodes.min(initial=0) < 0:
            unknown = distinct(edges[nodes < 0])
            for start in range(0, len(unknown), _STEPS_A_PAUSE):
                self._step(unknown[start : start + _STEPS_A_PAUSE])
                yield None
            nodes = self.target.take(edges)
        return nodes

    def suffer(self, nodes: Array, life: Array, rows: Array) -> Array:
        """Answer these questions of life from those rows of `life`, changing them. Returns the edges."""
        who = self.victim.take(nodes)
        cells, flat = rows * life.shape[1] + who, life.reshape(-1)
        left = np.minimum(flat.take(cells) - self.amount.take(nodes), self._most_life.take(who))
        flat[cells] = np.maximum(left, self.cast.least_life, out=left)
        start = self.detail.take(nodes)
        case = start.copy()
        for _ in range(self._most_cases - 1):
            case += left > self._top.take(case)
        edges: Array = self.first.take(nodes) + 1 + case - start
        if self._lookups:
            edges += self._lookups.picks(self._grid.take(nodes), self._picks.take(nodes), life.take(rows, 0))
        return edges

    def show(self, cases: Sequence[Shown]) -> list[int]:
        """The edge for each. There are too many orders to set one aside for each, so they are added here."""
        new = [case for case in dict.fromkeys(cases) if case not in self._shown]
        rows = []
        for node, order, taken in new:
            position, replies = self.places[node]
            shown = position._replace(order=order, taken=taken)
            rows.append(self._edge(shown, replies.pending, replies.each[-1]))
        edges = range(self.edges, self.edges + len(new))
        self.edges += len(new)
        if new:
            self._join(np.array(edges), rows)
        self._shown.update(zip(new, edges, strict=True))
        return [self._shown[case] for case in cases]

    def keep_only(self, nodes: Array) -> Array:
        """Forget all but these nodes. Returns their new numbers."""
        kept, places = np.unique(nodes, return_inverse=True)
        waiting = [self.places[node] for node in kept.tolist()]
        self.clear()
        for position, replies in waiting:
            self._add(position, replies)
        self._flush()
        return places

    def _step(self, edges: Array) -> None:
        owners = np.searchsorted(self.first[: len(self.places)], edges, "right") - 1
        rows = []
        for node, pick in zip(owners.tolist(), (edges - self.first[owners]).tolist(), strict=True):
            position, replies = self.places[node]
            answer = replies.each[pick]
            if answer is settle_order:
                position = position._replace(order=HIDDEN, taken=0)
            try:
                rows.append(self._edge(position, replies.pending, answer))
            except OrderNeeded:
                again = Replies((None, answer), replies.pending, wants=SHOW)
                rows.append(Entry(self._add(position, again), 0, 0))
        self._join(edges, rows)

    def _join(self, edges: Array, rows: Sequence[Entry]) -> None:
        self._flush()
        self.target[edges], self.rounds[edges], self.actions[edges] = zip(*rows, strict=True)

    def _edge(self, position: Position, pending: PendingRolls, answer: Answer) -> Entry:
        if isinstance(answer, Sight):
            answer = self._replier.seeing(position, pending, answer)
        if isinstance(answer, Harmed) and self._ignores_amounts and type(position.agenda[0]) is Wound:
            return self._wounded(position, pending, answer)
        if not isinstance(answer, Replies):
            return self._answered(position, pending, answer)
        if answer.cases:
            return Entry(self._add(position, answer), 0, 0)
        # A policy comes to the same moves by many sights of life.
        key = (position, pending, answer.each, answer.start)
        if key not in self._entries:
            self._entries[key] = (
                self._answered(position, pending, answer.each[0])
                if len(answer.each) == 1
                else Entry(self._add(position, answer), 0, 0)
            )
        return self._entries[key]

    def _wounded(self, position: Position, pending: PendingRolls, answer: Harmed) -> Entry:
        """Wounds that differ only in their amount lead to the same place."""
        wound: Any = position.agenda[0]
        key = (wound.who, wound.by, answer, pending, position._replace(agenda=position.agenda[1:]))
        if (entry := self._entries.get(key)) is None:
            entry = self._entries[key] = self._answered(position, pending, answer)
        return entry

    def _answered(self, position: Position, pending: PendingRolls, answer: Answer) -> Entry:
        t = table_at(self.cast, position)
        question, pending = self._advance(t, pending, answer)
        rounds = t.notes.tallies.get(ROUND, 0)
        entry = self._enter(t, question, pending)
        return Entry(entry.node, rounds + entry.rounds, entry.actions + isinstance(answer, (Move, Reading)))

    def _advance(
        self, t: AnyTable, pending: PendingRolls, answer: Answer
    ) -> tuple[Question | None, PendingRolls]:
        if callable(answer):
            answer(t)
            return machine.settle(t, pause_for(t)), pending
        if pending and isinstance(answer, Move):
            pending = outlasting(pending, self.cast.system.verb[answer.word])
        return machine.advance(t, answer, pause_for(t)), pending  # type: ignore[arg-type]

    def _enter(self, t: AnyTable, question: Question | None, pending: PendingRolls) -> Entry:
        position = t.position()
        key = _key(position, question, pending)
        # Entered at once as a new node, which it mostly is, since a position is slow to hash.
        fresh = Entry(len(self.places), 0, 0)
        if (entry := self._entries.setdefault(key, fresh)) is not fresh:
            return entry
        try:
            replies = self._replier.to(t, question, pending)
        except OrderNeeded:
            del self._entries[key]
            raise
        if len(replies.each) != 1:
            self._add(position, replies)
            return fresh
        del self._entries[key]
        entry = self._entries[key] = self._fold(t, replies)
        return entry

    def _fold(self, t: AnyTable, replies: Replies) -> Entry:
        before = t.notes.tallies.get(ROUND, 0)
        for actions in range(1, _LONGEST_FOLD + 1):
            question, pending = self._advance(t, replies.pending, replies.each[0])
            position, rounds = t.position(), t.notes.tallies.get(ROUND, 0) - before
            replies = self._replier.to(t, question, pending)
            if len(replies.each) != 1:
                fresh = Entry(len(self.places), 0, 0)
                entry = self._entries.setdefault(_key(position, question, pending), fresh)
                if entry is fresh:
                    self._add(position, replies)
                return Entry(entry.node, rounds, actions)
        return Entry(self._add(position, replies), rounds, _LONGEST_FOLD)

    def _add(self, position: Position, replies: Replies) -> int:
        node, cases, wants = len(self.places), replies.cases, replies.wants
        width, victim, amount, detail = len(replies.each) - (wants == SHUFFLE), -1, 0, 0
        if cases or wants in (DEAL, SHOW) or not replies.each:
            # Those who stand here while the others throw stay here.
            self.target = with_room(self.target, self.edges + 1, -1)
            self.target[self.edges], width = node, 1
        if cases:
            victim, amount, detail = cases[0].who, cases[0].amount, self._tops_of(replies)
        elif wants:
            self.has_orders = True
            detail = self._dealer(position) if wants == DEAL else 0
        luck = (replies.start, replies.stream)
        lookup = self._lookups.add(replies.by_life) if replies.by_life else (-1, 0)
        self._nodes.add(
            self.edges, width, *luck, victim, amount, replies.ending, replies.chooser, wants, detail, *lookup
        )
        self.edges += len(replies.each) or 1
        self.places.append((position, replies))
        return node

    def _tops_of(self, replies: Replies) -> int:
        if replies.cases not in self._tops_at:
            self._tops_at[replies.cases] = len(self._tops)
            self._most_cases = max(self._most_cases, len(replies.cases))
            for case in replies.cases:
                self._tops.add(case.highest)
        return self._tops_at[replies.cases]

    def _dealer(self, position: Position) -> int:
        key, fighters = (position.out, position.sides), len(position.sides)
        if key not in self._dealers:
            start = self._dealers[key] = len(self._dealers) * fighters
            self.dealt_sides = with_room(self.dealt_sides, start + fighters)
            self.dealt_sides[start : start + fighters] = [
                -1 if who in position.out else self.cast.side_names.index(side)
                for who, side in enumerate(position.sides)
            ]
        return self._dealers[key]

    def _flush(self) -> None:
        """Bring the arrays up to date.

        By node: `first` edge and `width`; the `victim` (else -1) and `amount` of a question of life; a
        `detail`, which is where its cases start or else its dealer; and the rest as in `Replies`.
        """
        self.first, self.width, self.start, self.stream, *rest, self._grid, self._picks = self._nodes.flush()
        self.victim, self.amount, self.ending, self.chooser, self.wants, self.detail = rest
        self.chance, self.cut, self.alias = self._replier.chances.flush()
        (self._top,) = self._tops.flush()
        self.target = with_room(self.target, self.edges, -1)
        self.rounds, self.actions = with_room(self.rounds, self.edges), with_room(self.actions, self.edges)


def _key(position: Position, question: Question | None, pending: PendingRolls) -> object:
    if isinstance(question, Over):
        return question.winner, position.out, position.bands, position.arrivals
    return (position, pending) if pending else position

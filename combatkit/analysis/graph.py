"""The positions of a fight as arrays, filled in as they are reached.

Life is no part of a position, so the rules are stepped once for each, whatever the fighters' life.
A node is a roll, a choice, a harm or an end. Whatever has only one answer is folded into the edge.
"""

from collections.abc import Sequence
from typing import NamedTuple, TypeAlias

import numpy as np

from combatkit.analysis.arrays import Array, Columns, distinct, with_room
from combatkit.analysis.jobs import Job
from combatkit.analysis.limits import TooBig
from combatkit.engine import machine
from combatkit.engine.cast import Cast
from combatkit.engine.events import ROUND, Notes
from combatkit.engine.machine import Stop
from combatkit.engine.moments import Moment, Rider
from combatkit.engine.moves import Move
from combatkit.engine.rolls import Roll, readings
from combatkit.engine.steps import Choice, Harm, Over, Reply
from combatkit.engine.table import Position

Riders: TypeAlias = tuple[Rider, ...]

# Fighters may take turns for ever and never throw a die, so folding has to stop somewhere.
_LONGEST_FOLD = 32
_STEPS_A_PAUSE = 50
# A harm's first edge, like an end's only one, leads back to itself. Then come "no" and "yes".
_HARM_REPLIES = (False, False, True)


class Entry(NamedTuple):
    """A node, and the rounds begun and actions taken on the way to it."""

    node: int
    rounds: int
    actions: int


class Fan(NamedTuple):
    """The answers to a question, and where their chances start in the graph's tables."""

    replies: tuple[Reply, ...]
    start: int = 0
    riders: Riders = ()
    """Those still to be used once it is answered."""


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
        self._places: list[tuple[Position, Riders, Fan]] = []
        self._entries: dict[tuple[Position, Riders], Entry] = {}
        self._fans: dict[Roll, Fan] = {}
        self._nodes = Columns(np.intp, np.intp, np.intp, np.int16, np.int64, np.int64, np.int16, np.int8)
        self._throws = Columns(float, float, np.intp)
        self._throws.add(1, 1, 0)
        self._flush()

    @property
    def size(self) -> int:
        """Roughly, in bytes."""
        rolls = len(self._fans) * 1500 + len(self._throws) * 150
        return self.bytes_for(len(self._entries), self.edges) + rolls

    def bytes_for(self, positions: int, edges: int) -> int:
        return positions * (520 + 24 * len(self.cast.names)) + edges * 14

    def replies(self, node: int) -> tuple[Reply, ...]:
        return self._places[node][2].replies

    def fallen(self, nodes: Array) -> Array:
        """A row for each node: which fighters are out."""
        found, places = np.unique(nodes, return_inverse=True)
        out = np.zeros((len(found), len(self.cast.names)), bool)
        for row, node in zip(out, found.tolist(), strict=True):
            row[list(self._places[node][0].out)] = True
        return out[places]

    def enter(self, moments: Sequence[Moment]) -> Job[tuple[Array, Array, Array, Array]]:
        """For each moment, its node, a row of life, and the rounds and actions so far."""
        rows = []
        for count, now in enumerate(moments, 1):
            riders = now.riders if any(rider.modifier for rider in now.riders) else ()
            node, rounds, actions = self._enter(now.stop, riders)
            rows.append((node, now.tallies.get(ROUND, 0) + rounds, now.actions + actions))
            if count % _STEPS_A_PAUSE == 0:
                self._flush()
                yield
        self._flush()
        nodes, all_rounds, all_actions = np.array(rows).T.copy()
        return nodes, np.array([now.life for now in moments], np.int16), all_rounds, all_actions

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

    def keep_only(self, nodes: Array) -> Array:
        """Forget all but these nodes, none of them an end. Returns their new numbers."""
        kept, places = np.unique(nodes, return_inverse=True)
        waiting = [self._places[node] for node in kept.tolist()]
        self.clear()
        for position, riders, _ in waiting:
            stop = machine.intervene(self.cast, position, lambda t: None, None)
            self._add(stop, riders, self._fan(stop, riders))
        self._flush()
        return places

    def _step(self, edges: Array) -> None:
        owners = np.searchsorted(self.first[: len(self._places)], edges, "right") - 1
        rows = []
        for node, pick in zip(owners.tolist(), (edges - self.first[owners]).tolist(), strict=True):
            position, _, fan = self._places[node]
            reply, notes = fan.replies[pick], Notes()
            if fan.replies is _HARM_REPLIES and not pick:
                rows.append((node, 0, 0))
                continue
            target, rounds, actions = self._enter(*self._answer(position, fan, reply, notes))
            rows.append(
                (target, rounds + notes.tallies.get(ROUND, 0), actions + (not isinstance(reply, bool)))
            )
        self._flush()
        self.target[edges], self.rounds[edges], self.actions[edges] = zip(*rows, strict=True)

    def _answer(self, position: Position, fan: Fan, reply: Reply, notes: Notes) -> tuple[Stop, Riders]:
        stop, riders = machine.answer(self.cast, position, reply, notes), fan.riders
        if riders and isinstance(reply, Move) and not self.cast.system.verb[reply.word].optional:
            return stop, ()
        return stop, riders

    def _enter(self, stop: Stop, riders: Riders) -> Entry:
        key = (stop.position, riders)
        if entry := self._entries.get(key):
            return entry
        fan = self._fan(stop, riders)
        entry = self._fold(stop, fan) if len(fan.replies) == 1 else Entry(self._add(stop, riders, fan), 0, 0)
        self._entries[key] = entry
        return entry

    def _fold(self, stop: Stop, fan: Fan) -> Entry:
        notes = Notes()
        for actions in range(1, _LONGEST_FOLD + 1):
            stop, riders = self._answer(stop.position, fan, fan.replies[0], notes)
            fan = self._fan(stop, riders)
            if len(fan.replies) != 1:
                fresh = Entry(len(self._places), 0, 0)
                entry = self._entries.setdefault((stop.position, riders), fresh)
                if entry is fresh:
                    self._add(stop, riders, fan)
                return Entry(entry.node, notes.tallies.get(ROUND, 0), actions)
        return Entry(self._add(stop, riders, fan), notes.tallies.get(ROUND, 0), _LONGEST_FOLD)

    def _fan(self, stop: Stop, riders: Riders) -> Fan:
        question = stop.question
        if isinstance(question, Roll):
            for place, rider in enumerate(riders):
                if rider.fits(question):
                    rest = riders[:place] + riders[place + 1 :]
                    return self._roll_fan(question.helped(rider.modifier))._replace(riders=rest)
            return self._roll_fan(question)._replace(riders=riders) if riders else self._roll_fan(question)
        if isinstance(question, Choice):
            plain = machine.plain_move(self.cast, stop)
            others = (move for move in question.moves if move != plain) if self.choosing else ()
            return Fan((plain, *others), 0, riders)
        return Fan(_HARM_REPLIES if isinstance(question, Harm) else (), 0, riders)

    def _roll_fan(self, roll: Roll) -> Fan:
        fan = self._fans.get(roll)
        if fan is None:
            chances = {reading: float(chance) for reading, chance in readings(roll).items() if chance}
            fan = self._fans[roll] = Fan(tuple(chances), len(self._throws))
            for row in _alias_table(list(chances.values())):
                self._throws.add(*row)
        return fan

    def _add(self, stop: Stop, riders: Riders, fan: Fan) -> int:
        question, width, sides = stop.question, len(fan.replies), self.cast.side_names
        if isinstance(question, Harm):
            self._nodes.add(self.edges, 1, 0, question.who, question.amount, question.mark, -1, 0)
        elif isinstance(question, Over):
            ending = len(sides) if question.winner is None else sides.index(question.winner)
            self._nodes.add(self.edges, 1, 0, -1, 0, 0, ending, 0)
        else:
            chooses = isinstance(question, Choice) and width > 1
            chooser = (1 if self.cast.sides[question.who] == sides[0] else -1) if chooses else 0
            self._nodes.add(self.edges, width, fan.start, -1, 0, 0, -1, chooser)
        if not width:
            self.target = with_room(self.target, self.edges + 1, -1)
            self.target[self.edges] = len(self._places)
        self.edges += width or 1
        self._places.append((stop.position, riders, fan))
        return len(self._places) - 1

    def _flush(self) -> None:
        """Bring the arrays up to date.

        By node: `first` edge and `width`; where its `fan` starts; a harm's `victim` (else -1), `amount` and
        `mark`; an `ending` (the winning side, one more for a draw, else -1); and the `chooser` (1 for the
        first side, -1 for the second, else 0). By place in a fan: `chance`, `cut` and `alias`.
        """
        self.first, self.width, self.fan, self.victim, *rest = self._nodes.flush()
        self.amount, self.mark, self.ending, self.chooser = rest
        self.chance, self.cut, self.alias = self._throws.flush()
        self.target = with_room(self.target, self.edges, -1)
        self.rounds, self.actions = with_room(self.rounds, self.edges), with_room(self.actions, self.edges)


def _alias_table(chances: list[float]) -> list[tuple[float, float, int]]:
    """Walker's method: a number drawn from 0 to n picks its own whole part below the cut, else the alias."""
    shares = [chance * len(chances) for chance in chances]
    aliases = list(range(len(chances)))
    small = [place for place, share in enumerate(shares) if share < 1]
    large = [place for place, share in enumerate(shares) if share >= 1]
    while small and large:
        place = small.pop()
        aliases[place] = large[-1]
        shares[large[-1]] -= 1 - shares[place]
        if shares[large[-1]] < 1:
            small.append(large.pop())
    return [(chance, place + shares[place], aliases[place]) for place, chance in enumerate(chances)]

"""A duel's table: the first fighter's chance less the second's at each turn, if both play their best.

Health only falls, so the table is filled a diagonal at a time, from the least health to the most. A diagonal
also depends on itself, through misses and concentration. So it starts from a guess, and is swept over again.
"""

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from itertools import product
from typing import Any, NamedTuple

import numpy as np

from combatkit.systems.shinobi.tactics.levels import Array, shares
from combatkit.systems.shinobi.tactics.turns import Action, Outcome, Turns

BARRED = 9
"""Worse than any defeat: what it costs to make a move that cannot be paid for."""


class Care(NamedTuple):
    """How closely a table is worked out."""

    health: Sequence[Array]
    """Each fighter's levels."""
    chakra: Sequence[Array]
    number: type[np.floating[Any]]
    sweeps: int
    tolerance: float = 0
    """A diagonal is left sooner, once a sweep changes it by less."""
    unhurt: float = 0
    """What a win with full health adds. It gives an aim to those who are sure to win, or to lose."""


class _Source(NamedTuple):
    """A footing's leads once someone has lost health."""

    footing: int
    victim: int = 0
    damage: int = 0


class _Update(NamedTuple):
    """An action as arrays."""

    rows: Array
    """Where to read: by share of the levels, the first fighter's chakra, outcome, and the second's chakra."""
    weights: Array
    chances: Array
    totals: Array

    def lead(self, rows: Array) -> Array:
        """The attacker's: the mean, over the totals, of what the best defence leaves."""
        read = rows.take(self.rows, 0)
        after = read[0] if len(read) == 1 else np.einsum("saob,saobc->aobc", self.weights, read)
        # Many small products, since numpy shares a big one among threads, which crawl on a busy machine.
        defended = self.chances @ after.reshape(*after.shape[:2], -1)
        lead: Array = self.totals @ defended.reshape(len(after), -1, len(self.totals), after[0, 0].size).min(
            1
        )
        return lead


class Leads:
    def __init__(self, turns: Turns, care: Care) -> None:
        self.turns, self.care = turns, care
        self.numbers = {footing: number for number, footing in enumerate(turns.actions)}
        self.table = np.zeros((len(self.numbers), *map(len, (*care.chakra, *care.health))), care.number)
        """By footing, by each fighter's level of chakra, and by each one's level of health."""
        first, second = care.health
        self.table[..., 1:, 0] = 1 + care.unhurt * first[1:] / first[-1]
        self.table[..., 0, 1:] = -1 - care.unhurt * second[1:] / second[-1]
        self._sources = {_Source(number): number for number in self.numbers.values()}
        self._filled = 1

    def fill(self, life: Sequence[int]) -> Iterator[None]:
        """As far as this much health needs. It pauses often, and may be left and taken up again."""
        last = sum(bisect_left(own[:-1], left) for own, left in zip(self.care.health, life, strict=True))
        if self._filled >= last:
            return
        updates = [
            [self._update(footing.attacker, action) for action in actions.values()]
            for footing, actions in self.turns.actions.items()
        ]
        while (diagonal := self._filled + 1) <= last:
            yield from self._fill_diagonal(diagonal, updates)
            self._filled = max(self._filled, diagonal)

    def _update(self, attacker: int, action: Action) -> _Update:
        target, exchange, (first, second) = 1 - attacker, action.exchange, self.care.chakra
        numbers = np.c_[[self._source(target, each) for each in exchange.outcomes]]
        gathered = np.array([each.gathered for each in exchange.outcomes]).T[:, None, :, None]
        left = np.array(np.broadcast_arrays(first[:, None, None], second, numbers)[:2])
        left[attacker] -= action.cost
        left[target] -= np.c_[[each.spent for each in exchange.outcomes]]
        corners = list(product(*map(shares, self.care.chakra, left + gathered)))
        rows = np.array([(numbers * len(first) + a.places) * len(second) + b.places for a, b in corners])
        for who in (target, attacker):
            rows[:, left[who] < 0] = who - 2
        weights = [a.weights * b.weights for a, b in corners]
        chances = exchange.chances.reshape(-1, len(numbers)) * (1 - 2 * attacker)
        figures = (weights, chances, list(exchange.totals.values()))
        return _Update(rows, *(np.array(each, self.care.number) for each in figures))

    def _source(self, target: int, outcome: Outcome) -> int:
        source = _Source(self.numbers[outcome.footing], target * bool(outcome.damage), outcome.damage)
        return self._sources.setdefault(source, len(self._sources))

    def _fill_diagonal(self, diagonal: int, updates: list[list[_Update]]) -> Iterator[None]:
        height, width = self.table.shape[-2:]
        table = self.table.reshape(len(updates), -1, height * width)
        first = np.arange(max(1, diagonal - width + 1), min(height, diagonal))
        places, cells = (first, diagonal - first), first * (width - 1) + diagonal
        # The last two rows are for a move that the first fighter cannot pay for, or the second.
        rows = np.zeros((len(self._sources) * table.shape[1] + 2, len(cells)), table.dtype)
        rows[-2:] = [[-BARRED], [BARRED]]
        sources = rows[:-2].reshape(len(self._sources), -1, len(cells))
        # A wound that ends between two levels may lie partly on this diagonal.
        unsettled: list[list[tuple[Array, Array, Array]]] = [[] for _ in updates]
        for source, (footing, victim, damage) in zip(sources, self._sources, strict=True):
            if not damage:
                continue
            levels, own, stride = self.care.health[victim], places[victim], (width, 1)[victim]
            found = shares(levels, levels[own] - damage)
            for after, weights in found:
                source += weights * (after < own) * table[footing].take(cells + (after - own) * stride, 1)
            if (stays := found[0].weights * (found[0].places == own)).any():
                unsettled[footing].append((source, source.copy(), stays.astype(table.dtype)))

        def put(footing: int, leads: Array) -> None:
            sources[footing] = leads
            for source, settled, stays in unsettled[footing]:
                np.add(settled, stays * leads, out=source)

        worse, better, both = (table.take(cells - step, 2) for step in (width, 1, width + 1))
        for footing, guess in enumerate(np.clip(worse + better - both, worse, better)):
            put(footing, guess)
        for _ in range(self.care.sweeps):
            before = sources[: len(updates)].copy()
            for (attacker, _tracks), footing in reversed(self.numbers.items()):
                best = np.maximum.reduce([update.lead(rows) for update in updates[footing]])
                put(footing, best.reshape(-1, len(cells)) * (1 - 2 * attacker))
                yield
            if np.abs(sources[: len(updates)] - before).max() < self.care.tolerance:
                break
        table[:, :, cells] = sources[: len(updates)]

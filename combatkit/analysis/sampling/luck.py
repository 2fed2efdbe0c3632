"""Random numbers from 0 to 1 for many fights at once."""

from collections.abc import Callable
from functools import partial
from typing import Protocol, TypeAlias

import numpy as np

from combatkit.analysis.arrays import Array

Streams: TypeAlias = Callable[[], Array]
"""Gives whose luck decides in each fight."""

_DRAWS_A_ROUND = 4_096


class Luck(Protocol):
    def draw(self, rows: Array, streams: Streams, rounds: Array) -> Array:
        """One number for each of these fights."""

    def shuffle(self, rows: Array, rounds: Array, fighters: int) -> Array:
        """A row of numbers for each, one a fighter."""


class FreshLuck:
    def __init__(self, generator: np.random.Generator) -> None:
        self._generator = generator

    def draw(self, rows: Array, streams: Streams, rounds: Array) -> Array:
        return self._generator.random(len(rows))

    def shuffle(self, rows: Array, rounds: Array, fighters: int) -> Array:
        return self._generator.random((len(rows), fighters))


class SharedLuck:
    """Fights with the same number get the same dice, by fighter and round, however else they differ.

    So the difference between two moves or two sheets shows through far less noise.
    """

    def __init__(self, seed: int, numbers: Array, fighters: int) -> None:
        self._streams = 2 * fighters
        self._fights = _scrambled(_scrambled(numbers.astype(np.uint64)) + np.uint64(seed % 2**64))
        self._drawn = np.zeros(len(numbers) * self._streams, np.int64)

    def draw(self, rows: Array, streams: Streams, rounds: Array) -> Array:
        stream = streams()
        cells = rows * self._streams + stream
        count = np.maximum(self._drawn.take(cells), rounds * _DRAWS_A_ROUND) + 1
        self._drawn[cells] = count
        return _fraction(self._fights.take(rows) + (count << 16 | stream).view(np.uint64))

    def shuffle(self, rows: Array, rounds: Array, fighters: int) -> Array:
        keys = self.draw(rows, partial(np.ones, len(rows), np.intp), rounds).view(np.uint64)
        return _fraction(_scrambled(keys)[:, None] + np.arange(fighters, dtype=np.uint64))


def _fraction(keys: Array) -> Array:
    fractions: Array = (_scrambled(keys) >> np.uint64(11)).view(np.int64) * 2.0**-53
    return fractions


def _scrambled(keys: Array) -> Array:
    """The SplitMix64 hash."""
    mixed: Array = keys * np.uint64(0x9E3779B97F4A7C15)
    for shift, factor in ((30, 0xBF58476D1CE4E5B9), (27, 0x94D049BB133111EB)):
        mixed ^= mixed >> np.uint64(shift)
        mixed *= np.uint64(factor)
    mixed ^= mixed >> np.uint64(31)
    return mixed

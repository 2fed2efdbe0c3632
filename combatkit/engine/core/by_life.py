"""A policy's answer as a table over life, where asking about it would take too many questions."""

from bisect import bisect_left
from collections.abc import Callable
from functools import partial
from math import prod
from typing import NamedTuple, TypeAlias

from combatkit.engine.core.moves import Move

LifeAtMost: TypeAlias = Callable[[int, int], bool]
Marks: TypeAlias = tuple[tuple[int, ...], ...]


class ByLife(NamedTuple):
    moves: tuple[Move, ...]
    marks: Marks
    """By fighter, the highest life of each band but the last. Someone whose life is no matter has none."""
    picks: bytes
    """A place in `moves` for each set of bands, with the last fighter's changing fastest."""

    @property
    def places(self) -> list[int]:
        """Those of the moves that are ever picked."""
        return sorted(set(self.picks))

    def fits(self, fighters: int) -> bool:
        is_in_order = all(list(own) == sorted(own) for own in self.marks)
        is_whole = len(self.marks) == fighters and len(self.picks) == prod(len(own) + 1 for own in self.marks)
        return is_in_order and is_whole and max(self.picks) < len(self.moves)

    def move(self, life_at_most: LifeAtMost) -> Move:
        cell = 0
        for who, marks in enumerate(self.marks):
            cell = cell * (len(marks) + 1) + bisect_left(marks, True, key=partial(life_at_most, who))
        return self.moves[self.picks[cell]]

"""Small tools for numpy arrays."""

from collections.abc import Sequence
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import DTypeLike, NDArray

Array: TypeAlias = NDArray[Any]


class Columns:
    """Arrays of one length that grow together. Rows wait in a list until `flush`."""

    def __init__(self, *kinds: DTypeLike) -> None:
        self.arrays: list[Array] = [np.zeros(0, kind) for kind in kinds]
        self._filled = 0
        self._waiting: list[Sequence[float]] = []

    def __len__(self) -> int:
        return self._filled + len(self._waiting)

    def add(self, *row: float) -> None:
        self._waiting.append(row)

    def flush(self) -> list[Array]:
        end = len(self)
        if self._waiting:
            self.arrays = [with_room(array, end) for array in self.arrays]
            for array, column in zip(self.arrays, zip(*self._waiting, strict=True), strict=True):
                array[self._filled : end] = column
            self._filled, self._waiting = end, []
        return self.arrays


def with_room(array: Array, length: int, blank: int = 0) -> Array:
    """The array, or a longer copy of it."""
    if len(array) >= length:
        return array
    return np.concatenate([array, np.full(length * 3 // 2 - len(array), blank, array.dtype)])


def distinct(values: Array) -> Array:
    """As `np.unique`, which is slower on whole numbers."""
    ordered = np.sort(values)
    first = np.ones(len(ordered), bool)
    first[1:] = ordered[1:] != ordered[:-1]
    return ordered[first]

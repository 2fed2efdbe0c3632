"""The amounts of health or of chakra that a table holds. Any other lies on a line between two of them."""

from typing import Any, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

Array: TypeAlias = NDArray[Any]


class Share(NamedTuple):
    places: Array
    weights: Array


def levels_up_to(top: int, most: int) -> Array:
    """0, and then at most so many. They are closest near 0, where a single point may decide."""
    count = min(most, top)
    spread = np.linspace(1, top ** (2 / 3), count) ** 1.5
    return np.array([0, *np.maximum(spread.round(), range(1, count + 1))], int)


def shares(levels: Array, amounts: Array | int) -> list[Share]:
    """The level at or above each amount, and then, unless all are levels themselves, the one below."""
    place = np.interp(amounts, levels, np.arange(len(levels)))
    above, below = np.ceil(place).astype(int), np.floor(place).astype(int)
    short = above - place
    return [Share(above, 1 - short), Share(below, short)][: 1 + bool(short.any())]

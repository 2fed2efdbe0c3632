"""The order in which a sweep works out its rows, in batches, and where each row is kept."""

from collections import Counter
from collections.abc import Sequence
from itertools import groupby

from combatkit.analysis.exact.equations import Equation
from combatkit.analysis.exact.regions import Region

_ROWS_A_STRETCH = 1_500


class Schedule:
    """If `thrifty`, the rows are taken a stretch at a time, and those that only their own stretch reads share
    their places with other stretches. That saves most of the memory, but they cannot be looked up afterwards.
    """

    def __init__(self, rows: Sequence[Equation], copied: set[int], thrifty: bool) -> None:
        depths, self.varies = _depths(rows)
        stretches = [
            1 + number // _ROWS_A_STRETCH * thrifty if depth and varies else 0
            for number, (depth, varies) in enumerate(zip(depths, self.varies, strict=True))
        ]
        self.passing = _read_only_nearby(rows, stretches) - copied if thrifty else set()
        regions = {region: n for n, region in enumerate(dict.fromkeys(row.region for row in rows))}

        def key(number: int) -> tuple[object, ...]:
            row = rows[number]
            if row.kind == "harm":
                shape = (regions[rows[row.inputs[0]].region], row.victim)
            else:
                shape = (len(row.inputs), row.detail if row.kind in ("best", "end") else 0)
            when = (stretches[number], self.varies[number], depths[number])
            return *when, regions[row.region], row.kind, shape, number in self.passing

        keys = list(map(key, range(len(rows))))
        order = sorted(range(len(rows)), key=keys.__getitem__)
        self.batches = [list(alike) for _, alike in groupby(order, keys.__getitem__)]
        """Rows of one kind and shape, whose places follow one another. None needs a later batch."""
        self.places = [0] * len(rows)
        kept = Counter(row.region for number, row in enumerate(rows) if number not in self.passing)
        self.lengths: dict[Region, int] = dict(kept)
        """How many places each region needs."""
        taken = Counter[tuple[Region, int]]()
        for number in order:
            region, stretch = rows[number].region, stretches[number] * (number in self.passing)
            self.places[number] = place = taken[region, stretch] + (kept[region] if stretch else 0)
            taken[region, stretch] += 1
            self.lengths[region] = max(self.lengths.get(region, 0), place + 1)


def _depths(rows: Sequence[Equation]) -> tuple[list[int], list[bool]]:
    """By row: how many others must be worked out one after another before it, and whether it ever changes."""
    depths: list[int] = []
    varies: list[bool] = []
    for row in rows:
        varying = [depths[each] for each in row.inputs if varies[each]]
        varies.append(bool(varying) or row.kind in ("round", "loop"))
        depths.append(1 + max(varying or [depths[each] for each in row.inputs], default=-1))
    return depths, varies


def _read_only_nearby(rows: Sequence[Equation], stretches: Sequence[int]) -> set[int]:
    nearby = {number for number, row in enumerate(rows) if stretches[number] and row.kind != "harm"}
    for row, stretch in zip(rows, stretches, strict=True):
        nearby.difference_update([each for each in row.inputs if stretches[each] != stretch])
    return nearby

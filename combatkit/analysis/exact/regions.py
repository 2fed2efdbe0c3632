"""Every node that a fight can reach, and the amounts of life with which it can be there.

Nodes with the same fighters out, and the same bands of life, form a region. In a region each fighter has
an axis: the amounts of life that they can have there. So someone who is gone or unhurt takes no room, and
bands cut an axis into pieces without making it longer.
"""

from collections import defaultdict
from dataclasses import dataclass, field
from functools import cached_property
from math import prod
from typing import NamedTuple

import numpy as np

from combatkit.analysis import limits
from combatkit.analysis.arrays import Array
from combatkit.analysis.graph.cache import the_cache
from combatkit.analysis.graph.nodes import Graph
from combatkit.analysis.graph.replies import SHUFFLE, LifeCase
from combatkit.analysis.jobs import Job
from combatkit.engine.core.table import Table

# No reduction leaves fewer rows than one for so many nodes.
_MOST_NODES_A_ROW = 16
_STEPS_UNNOTICED = 20_000


class Exit(NamedTuple):
    """An edge that can be taken. `chance` is 1 unless its node is a roll."""

    target: int
    rounds: int
    chance: float
    case: LifeCase | None


@dataclass(eq=False)
class Region:
    fallen: frozenset[int]
    least: int
    lives: list[int]
    """By fighter, a set of bits: the lowest stands for the least life that there is."""
    nodes: int = 0
    links: set[tuple["Region", LifeCase | None]] = field(default_factory=set)

    @property
    def cells(self) -> int:
        return prod(bits.bit_count() for bits in self.lives)

    @cached_property
    def axes(self) -> list[Array]:
        return [np.flatnonzero([bit == "1" for bit in f"{bits:b}"[::-1]]) + self.least for bits in self.lives]

    def holds(self, life: list[int]) -> bool:
        return all(bits >> (own - self.least) & 1 for bits, own in zip(self.lives, life, strict=True))

    def cell(self, life: list[int]) -> int:
        cell = 0
        for bits, own in zip(self.lives, life, strict=True):
            cell = cell * bits.bit_count() + (bits & ((1 << (own - self.least)) - 1)).bit_count()
        return cell

    def life_by_cell(self, who: int) -> Array:
        sizes = [len(axis) for axis in self.axes]
        return np.tile(np.repeat(self.axes[who], prod(sizes[who + 1 :])), prod(sizes[:who]))


class Reach:
    """Every count here is of what the fight can reach, whether or not the graph knew it already."""

    def __init__(self, graph: Graph, budget: limits.Budget) -> None:
        self.graph, self._budget = graph, budget
        self.region: dict[int, Region] = {}
        self.exits: dict[int, list[Exit]] = {}
        self._regions: dict[object, Region] = {}
        self._new_nodes: list[int] = []
        self._changed: set[Region] = set()
        # The edges of each case of life, until someone can meet that case.
        self._shut: dict[tuple[Region, LifeCase], list[tuple[int, int]]] = defaultdict(list)

    @property
    def size(self) -> int:
        """Roughly, in bytes, with the equations that are made from it."""
        return len(self.exits) * 900

    def explore(self, nodes: Array, life: Array) -> Job[None]:
        """Raises `TooBig` past the budget."""
        for node, lives in zip(nodes.tolist(), life.tolist(), strict=True):
            region = self.region.get(node) or self._admit(node)
            self._widen(region, [1 << (own - region.least) for own in lives])
        steps = 0
        while edges := self._open_edges():
            steps += len(edges)
            if steps > self._budget.steps:
                raise limits.TooManyPositions
            values = sum(region.nodes * region.cells for region in self._regions.values())
            if values > self._budget.values * _MOST_NODES_A_ROW:
                raise limits.TooBig
            if steps > _STEPS_UNNOTICED:
                the_cache().make_room(self.size + self.graph.size)
            numbers = np.array([edge for _, edge, _, _ in edges])
            targets = (yield from self.graph.follow(numbers)).tolist()
            for (node, _, chance, case), target, rounds in zip(
                edges, targets, self.graph.rounds[numbers].tolist(), strict=True
            ):
                self.exits[node].append(Exit(target, rounds, chance, case))
                here, there = self.region[node], self.region.get(target) or self._admit(target)
                if (there is not here or (case and case.amount)) and (there, case) not in here.links:
                    here.links.add((there, case))
                    self._changed.add(here)
            yield None

    def _admit(self, node: int) -> Region:
        cast, position = self.graph.cast, self.graph.places[node][0]
        key = (position.out, position.bands, position.arrivals)
        if key not in self._regions:
            self._regions[key] = Region(Table(cast, position).fallen, cast.least_life, [0] * len(cast.names))
        region = self.region[node] = self._regions[key]
        region.nodes += 1
        self.exits[node] = []
        self._new_nodes.append(node)
        return region

    def _open_edges(self) -> list[tuple[int, int, float, LifeCase | None]]:
        graph, nodes, self._new_nodes = self.graph, self._new_nodes, []
        edges: list[tuple[int, int, float, LifeCase | None]] = []
        for node, first in zip(nodes, graph.first[nodes].tolist(), strict=True):
            replies = graph.places[node][1]
            if replies.by_life:
                edges += [(node, first + 1 + place, 1.0, None) for place in replies.by_life.places]
                continue
            if replies.cases:
                for edge, case in enumerate(replies.cases, first + 1):
                    self._shut[self.region[node], case].append((node, edge))
                continue
            width = len(replies.each) - (replies.wants == SHUFFLE)
            start = replies.start
            chances = [1.0] * width if replies.chooser else graph.chance[start : start + width].tolist()
            edges += [(node, edge, chance, None) for edge, chance in enumerate(chances, first)]
        self._spread()
        for region, case in list(self._shut):
            if self._after(region, case):
                edges += [(node, edge, 1.0, case) for node, edge in self._shut.pop((region, case))]
        return edges

    def _spread(self) -> None:
        while self._changed:
            region = self._changed.pop()
            for there, case in region.links:
                lives = list(region.lives)
                if case:
                    lives[case.who] = self._after(region, case)
                self._widen(there, lives)

    def _widen(self, region: Region, lives: list[int]) -> None:
        wider = [old | new for old, new in zip(region.lives, lives, strict=True)]
        if wider != region.lives:
            region.lives = wider
            self._changed.add(region)

    def _after(self, region: Region, case: LifeCase) -> int:
        """The amounts of life that this case can leave."""
        bits, top = region.lives[case.who], self.graph.cast.most_life[case.who] - region.least
        amount = max(-top - 1, min(case.amount, bits.bit_length()))
        moved = bits >> amount | bool(bits & ((1 << amount) - 1)) if amount >= 0 else bits << -amount
        if moved >> top:
            moved = moved & ((1 << top) - 1) | 1 << top
        return moved & ((2 << (case.highest - region.least)) - (1 << (case.lowest - region.least)))

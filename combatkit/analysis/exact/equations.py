"""A fight's graph reduced to a few kinds of equation, each for one row of values: one a cell of life.

Chains of rolls are multiplied out, a roll's harms become one matrix, and equal equations share a row.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable
from typing import Any, Literal, NamedTuple, TypeAlias

from combatkit.analysis.exact.regions import Exit, Reach, Region
from combatkit.analysis.graph.replies import LifeCase
from combatkit.analysis.jobs import Job

Sum: TypeAlias = dict[tuple[int, LifeCase | None], float]
"""The weight of each row, seen through a case of life. `~node` stands for a node that has no row yet."""

_NODES_A_PAUSE = 400
# Weights that agree to so many places differ only by the order in which they were added up.
_PLACES = 15


class Equation(NamedTuple):
    """What a row is, by kind, and what its `detail` holds.

    end: a fixed payoff; the ending.
    mix: a weighted sum of its inputs; the weights.
    best: the best of its inputs; 1 or -1, for the side that picks.
    pick: one of its inputs, by life; a table's marks, and its picks among them.
    harm: its input after a change of life, perhaps in another region; the cases and their weights.
    round: a node's value from the sweep before, since a round begins on the way; that node, and how many.
    loop: the same for a node that the fight comes back to within a round.
    """

    kind: Literal["end", "mix", "best", "pick", "harm", "round", "loop"]
    region: Region
    inputs: tuple[int, ...]
    detail: Any

    @property
    def victim(self) -> int:
        """Whose life it changes or asks about, or -1."""
        return self.detail[0][0].who if self.kind == "harm" and self.detail else -1


class Equations:
    def __init__(self, reach: Reach) -> None:
        self._reach = reach
        self.rows: list[Equation] = []
        """Each follows its inputs."""
        self.row_of: dict[int, int] = {}
        self.sums: dict[int, Sum] = {}
        """For the nodes that need no row of their own."""
        self.sources: dict[int, int] = {}
        """For each row of the last two kinds, the row that it copies."""
        self._numbers: dict[Equation, int] = {}
        self._ways_in = Counter(way.target for exits in reach.exits.values() for way in exits)

    def reduce(self) -> Job[None]:
        for count, node in enumerate(self._successors_first(), 1):
            self._write(node)
            if count % _NODES_A_PAUSE == 0:
                yield None
        # Giving one node a row may add a loop to another.
        for row, equation in enumerate(self.rows):
            if equation.kind in ("round", "loop"):
                node, rounds = equation.detail
                self.sources[row] = self._later(node, rounds - 1) if rounds > 1 else self._row(node)

    def _successors_first(self) -> Iterable[int]:
        """As far as one round goes."""
        exits, seen = self._reach.exits, set()
        for root in exits:
            path = [] if root in seen else [(root, iter(exits[root]))]
            seen.add(root)
            while path:
                for way in path[-1][1]:
                    if not way.rounds and way.target not in seen:
                        seen.add(way.target)
                        path.append((way.target, iter(exits[way.target])))
                        break
                else:
                    yield path.pop()[0]

    def _write(self, node: int) -> None:
        region, exits = self._reach.region[node], self._reach.exits[node]
        replies = self._reach.graph.places[node][1]
        if not exits:
            self.row_of[node] = self._number(Equation("end", region, (), replies.ending))
        elif replies.chooser:
            options = tuple(sorted({self._sum_row(region, {(self._beyond(way), None): 1}) for way in exits}))
            best = Equation("best", region, options, replies.chooser)
            self.row_of[node] = self._number(best) if len(options) > 1 else options[0]
        elif table := replies.by_life:
            options = tuple(self._sum_row(region, {(self._beyond(way), None): 1}) for way in exits)
            picks = table.picks.translate(bytes.maketrans(bytes(table.places), bytes(range(len(options)))))
            self.row_of[node] = self._number(Equation("pick", region, options, (table.marks, picks)))
        elif replies.cases:
            rows = [self._beyond(way) for way in exits]
            if not replies.cases[0].amount and len(set(rows)) == 1:
                self.sums[node] = {(rows[0], None): 1}
            else:
                self.sums[node] = {(row, way.case): 1 for row, way in zip(rows, exits, strict=True)}
        else:
            self.sums[node] = self._roll(node, region, exits)

    def _roll(self, node: int, region: Region, exits: list[Exit]) -> Sum:
        total: Sum = defaultdict(float)
        for way in exits:
            if self._is_multiplied_out(region, way):
                for (row, case), weight in self.sums[way.target].items():
                    total[self._known(~row) if row < 0 else row, case] += weight * way.chance
            else:
                total[self._beyond(way), None] += way.chance
        # A roll that may lead straight back to itself, as a tie does, is thrown until it does not.
        if (~node, None) in total and len(total) > 1:
            rest = 1 - total.pop((~node, None))
            return {term: weight / rest for term, weight in total.items()}
        return dict(total)

    def _is_multiplied_out(self, region: Region, way: Exit) -> bool:
        own = self.sums.get(way.target)
        if own is None or way.rounds or self._reach.region[way.target] is not region:
            return False
        is_of_life = self._reach.exits[way.target][0].case is not None
        return is_of_life or self._ways_in[way.target] == 1 or min(row for row, _ in own) < 0

    def _beyond(self, way: Exit) -> int:
        return self._later(way.target, way.rounds) if way.rounds else self._known(way.target)

    def _known(self, node: int) -> int:
        return self._row(node) if node in self.row_of or node in self.sums else ~node

    def _later(self, node: int, rounds: int) -> int:
        return self._number(Equation("round", self._reach.region[node], (), (node, rounds)))

    def _row(self, node: int) -> int:
        if node not in self.row_of:
            self.row_of[node] = self._sum_row(self._reach.region[node], self.sums[node])
        return self.row_of[node]

    def _sum_row(self, region: Region, terms: Sum) -> int:
        groups: dict[tuple[int, int], dict[LifeCase | None, float]] = defaultdict(dict)
        for (row, case), weight in terms.items():
            if row < 0:
                row = self._number(Equation("loop", self._reach.region[~row], (), (~row, 0)))
            groups[row, case.who if case else -1][case] = weight
        weights: dict[int, float] = defaultdict(float)
        for (row, who), cases in groups.items():
            total = sum(cases.values())
            if who >= 0:
                shares = tuple(sorted((case, round(each / total, _PLACES)) for case, each in cases.items()))
                row = self._number(Equation("harm", region, (row,), shares))
            elif self.rows[row].region is not region:
                row = self._number(Equation("harm", region, (row,), ()))
            weights[row] += total
        rows = tuple(sorted(weights))
        rounded = tuple(round(weights[row], _PLACES) for row in rows)
        return rows[0] if rounded == (1,) else self._number(Equation("mix", region, rows, rounded))

    def _number(self, equation: Equation) -> int:
        row = self._numbers.setdefault(equation, len(self.rows))
        if row == len(self.rows):
            self.rows.append(equation)
        return row

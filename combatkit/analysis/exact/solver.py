"""Exact answers for snapshots of one fight. Each raises `TooBig` where it cannot give one."""

from collections.abc import Sequence
from functools import partial
from math import prod
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from combatkit.analysis import limits
from combatkit.analysis.arrays import Array
from combatkit.analysis.exact.equations import Equations
from combatkit.analysis.exact.iteration import Figures, Iteration
from combatkit.analysis.exact.lookahead import own_leads
from combatkit.analysis.exact.regions import Reach, Region
from combatkit.analysis.exact.updates import life_after
from combatkit.analysis.graph.cache import Cached, the_cache
from combatkit.analysis.jobs import Job
from combatkit.analysis.tactics.names import Tactics
from combatkit.analysis.tactics.plans import rehearsed
from combatkit.engine import limits as engine_limits
from combatkit.engine.history.snapshots import Snapshot

# A lead shrinks by this much a round, so that of moves that win alike, the quickest is the best.
# Without it, a side that cannot lose might as well wait for ever.
_HASTE = 1e-12
_TOLERANCE, _COST_TOLERANCE = 1e-11, 1e-9
_PLACES = 10
# A game's own leads know no haste, so those that differ only by noise must tie.
_OWN_PLACES = 8
_NOISE = 5e-9
# Values for a few rounds more or less than are left will do, if they differ by less than this.
_NEAR_ENOUGH = 1e-6


class Solved(NamedTuple):
    endings: Array
    """A row a snapshot: each side's chance to win, then that of a draw."""
    leads: Array
    """By snapshot: the first side's chance less the second's, as best play ranks it."""


class Solution:
    """The values of every state that can follow from some snapshots."""

    def __init__(self, reach: Reach, equations: Equations, budget: limits.Budget) -> None:
        self._reach, self._equations, self._budget = reach, equations, budget
        self._cast = reach.graph.cast
        self._sides = len(self._cast.side_names)
        scale = np.ones(self._sides)
        scale[0] -= _HASTE * reach.graph.tactics.has_best
        self.chances = self._iteration(
            Figures(partial(_chances, self._sides), scale, 0 * scale, _TOLERANCE), budget
        )

    @property
    def size(self) -> int:
        return self.chances.size + self._reach.size

    def holds(self, nodes: Array, life: Array) -> bool:
        regions = map(self._reach.region.get, nodes.tolist())
        return all(region and region.holds(own) for region, own in zip(regions, life.tolist(), strict=True))

    def costs(self) -> Iteration:
        """Its last figures are each fighter's chance to fall, their mean life, and the rounds to come."""
        # Best play needs the lead to pick by.
        leads = int(self._reach.graph.tactics.has_best)
        width = leads + 2 * len(self._cast.names) + 1
        scale, gain = np.ones(width), np.zeros(width)
        scale[0], gain[-1] = 1 - _HASTE * leads, 1

        def payoff(region: Region, ending: int) -> Sequence[ArrayLike]:
            everyone = range(len(region.lives))
            falls = (who in region.fallen for who in everyone)
            return *_chances(2, region, ending)[:leads], *falls, *map(region.life_by_cell, everyone), 0

        room = self._budget._replace(values=self._budget.values - self.chances.values)
        return self._iteration(Figures(payoff, scale, gain, _COST_TOLERANCE), room)

    def values(self, iteration: Iteration, nodes: Array, life: Array, rounds: Array) -> Job[Array]:
        """A row of figures for each state, in which so many rounds have begun."""
        found = np.zeros((len(nodes), iteration.width))
        for place in np.argsort(-rounds, kind="stable").tolist():
            sweeps = max(1, engine_limits.ROUNDS + 1 - int(rounds[place]))
            if not iteration.is_near(sweeps, _NEAR_ENOUGH):
                yield from iteration.run(sweeps)
            if iteration.has_loops and not iteration.is_settled:
                # A sweep is then not always a round, so the limit on rounds would fall in the wrong place.
                raise limits.TooBig
            found[place] = self._value(iteration, int(nodes[place]), life[place].tolist())
        return found

    def best_exit(self, node: int, life: list[int]) -> int:
        """Which of a node's moves best play makes."""
        side = self._reach.graph.places[node][1].chooser
        leads = [
            side * self._value(self.chances, way.target, life)[0] * (1 - _HASTE * way.rounds)
            for way in self._reach.exits[node]
        ]
        return leads.index(max(leads))

    def _iteration(self, figures: Figures, budget: limits.Budget) -> Iteration:
        iteration = Iteration(self._cast, self._equations, figures, budget)
        the_cache().make_room(iteration.size + self._reach.size + self._reach.graph.size)
        return iteration

    def _value(self, iteration: Iteration, node: int, life: list[int]) -> Array:
        if node in self._equations.row_of:
            return iteration.at(self._equations.row_of[node], life)
        total = np.zeros(iteration.width)
        for (row, case), weight in self._equations.sums[node].items():
            after = list(life)
            if case:
                after[case.who] = int(life_after(self._cast, case, life[case.who]))
                if not case.lowest <= after[case.who] <= case.highest:
                    continue
            total += weight * (self._value(iteration, ~row, after) if row < 0 else iteration.at(row, after))
        return total


def solved(snapshots: Sequence[Snapshot], tactics: Tactics, share: float = 1) -> Job[Solved]:
    """Within that `share` of the budget."""
    if leads := (yield from own_leads(snapshots, tactics)):
        values = np.column_stack([leads, np.ones(len(leads))])
        return Solved(_endings(values), values[:, 0].round(_OWN_PLACES))
    tactics = yield from rehearsed(snapshots[0].cast, tactics)
    with the_cache().borrow(snapshots[0].cast, tactics) as cached:
        _, found = yield from solve(cached, snapshots, share)
        return found


def solve(cached: Cached, snapshots: Sequence[Snapshot], share: float = 1) -> Job[tuple[Solution, Solved]]:
    out, cast = snapshots[0].stop.position.out, cached.graph.cast
    most = map(max, zip(*(now.life for now in snapshots), strict=True))
    lives = [own - cast.least_life + 1 for who, own in enumerate(most) if who not in out]
    budget = limits.exact_budget(len(lives), len(cast.side_names), cached.graph.tactics.has_best, share)
    nodes, life, rounds, _ = yield from cached.graph.enter(snapshots)
    solution = cached.solution
    is_known = isinstance(solution, Solution) and solution.holds(nodes, life)
    # Giving up takes a while, so it is tried again only once the fight has shrunk.
    if not is_known and prod(lives) * 4 > cached.too_big.get((out, budget), np.inf):
        raise limits.TooBig
    try:
        if not (is_known and isinstance(solution, Solution)):
            solution = cached.solution = None
            reach = Reach(cached.graph, budget)
            yield from reach.explore(nodes, life)
            equations = Equations(reach)
            yield from equations.reduce()
            solution = cached.solution = Solution(reach, equations, budget)
        values = yield from solution.values(solution.chances, nodes, life, rounds)
    except limits.TooBig as cause:
        cached.solution = None
        cached.too_big[out, budget] = 0 if isinstance(cause, limits.TooManyPositions) else prod(lives)
        if cached.graph.tactics.has_best:
            cached.forget()
        raise
    return solution, Solved(_endings(values), values[:, 0] * (1 - _HASTE * rounds))


def expected(now: Snapshot, tactics: Tactics, share: float = 1) -> Job[tuple[Array, Array, float]]:
    """Each fighter's chance to fall and mean life, and the mean number of the last round."""
    tactics = yield from rehearsed(now.cast, tactics)
    with the_cache().borrow(now.cast, tactics) as cached:
        solution, _ = yield from solve(cached, [now], share)
        nodes, life, rounds, _ = yield from cached.graph.enter([now])
        (values,) = yield from solution.values(solution.costs(), nodes, life, rounds)
    falls, left = values[-2 * len(now.life) - 1 : -1].reshape(2, -1)
    length = min(max(1, float(rounds[0] + values[-1])), engine_limits.ROUNDS)
    return falls.round(7).clip(0, 1), left.round(6), round(length, 6)


def _chances(sides: int, region: Region, ending: int) -> Sequence[float]:
    """The first two sides' difference and sum, and then the others' own."""
    first, second, *others = (float(side == ending) for side in range(sides))
    return first - second, first + second, *others


def _endings(values: Array) -> Array:
    """Without the noise that the last sweep leaves."""
    lead, either, *others = values.T
    wins = np.column_stack([(either + lead) / 2, (either - lead) / 2, *others])
    shares = np.column_stack([wins, 1 - wins.sum(axis=1)])
    shares[shares < _NOISE] = 0
    tidy: Array = (shares / shares.sum(axis=1, keepdims=True)).round(_PLACES)
    return tidy

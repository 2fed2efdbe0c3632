"""Fights from some snapshots, by whichever way is quicker: along the graph, or straight on the machine."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from random import Random

import numpy as np

from combatkit.analysis import limits
from combatkit.analysis.arrays import Array
from combatkit.analysis.exact.solver import Solution
from combatkit.analysis.graph.cache import Cached, the_cache
from combatkit.analysis.jobs import Job
from combatkit.analysis.sampling.luck import FreshLuck, SharedLuck
from combatkit.analysis.sampling.playouts import Playouts
from combatkit.analysis.sampling.rollouts import Played, Rollouts, joined
from combatkit.analysis.tactics.names import PLAIN, Tactics
from combatkit.engine.history.snapshots import Snapshot

_MOST_AT_ONCE, _FIGHTERS_AT_ONCE = 40_000, 160_000
# The graph is dear at first, and pays only later if at all. It is tried on this share of the fights.
_TRIAL = 0.03
# It is kept if a step then costs no more than this, against one on the machine, since it only gets cheaper.
_DEAREST = 1.3
# The trial may end after so many steps, if the last batch made them cheaper by less than this share.
_SHORTEST_TRIAL, _LEAST_FALL = 2_000, 0.15


class Sampler:
    """With `shared`, fights that have the same number have the same dice. `planned` is how many may come."""

    def __init__(
        self,
        cached: Cached,
        snapshots: Sequence[Snapshot],
        seed: int,
        shared: bool,
        planned: int,
        solution: Solution | None = None,
    ) -> None:
        self._cast, self._snapshots, self._seed, self._shared = cached.graph.cast, snapshots, seed, shared
        self._fighters = fighters = len(self._cast.names)
        standing = max(fighters - len(now.stop.position.out) for now in snapshots)
        is_a_group = standing > 2 and not solution
        # Plain tactics aside, anyone may fall first. Too few fights for the sets of survivors share little.
        self._is_direct = is_a_group and 2**standing > 2 * planned and cached.graph.tactics != PLAIN
        self._is_on_trial = is_a_group and not self._is_direct
        self._rollouts = Rollouts(cached, shared or self._is_on_trial, solution)
        self._playouts = Playouts(cached.graph.tactics)
        # Twice as quick as the default generator, and a duel is mostly the throwing of dice.
        self._generator = np.random.Generator(np.random.SFC64([abs(seed), seed < 0]))
        self._played, self._trial, self._price = 0, int(planned * _TRIAL), np.inf
        self._largest = min(_MOST_AT_ONCE, _FIGHTERS_AT_ONCE // fighters)
        self.first_batch = 1 + 400 // fighters**2

    @property
    def cost(self) -> float:
        """The work so far from a cold start, in steps of the rules."""
        return limits.in_a_crowd(self._rollouts.cost + self._playouts.steps, self._fighters)

    def play(self, starts: Array, numbers: Array) -> Job[Played]:
        """A fight of each number, from the snapshot that `starts` picks for it. Numbers must not fall."""
        batches, done = [], 0
        while done < len(starts):
            trial = max(self.first_batch, min(2 * self._played, self._trial - self._played))
            size = trial if self._is_on_trial else self._largest
            # Fights that share their dice go the same way.
            end = int(np.searchsorted(numbers, numbers[min(done + size, len(starts)) - 1], "right"))
            play = self._directly if self._is_direct else self._on_graph
            batches.append((yield from play(starts[done:end], numbers[done:end])))
            done = end
        return joined(batches)

    def _on_graph(self, starts: Array, numbers: Array) -> Job[Played]:
        rollouts = self._rollouts
        luck = SharedLuck(self._seed, numbers, self._fighters) if self._shared else FreshLuck(self._generator)
        actions, building = rollouts.actions, rollouts.building
        played = yield from rollouts.play(self._snapshots, starts, luck)
        self._played += len(starts)
        if self._is_on_trial:
            before, self._price = (
                self._price,
                (rollouts.building - building) / max(1, rollouts.actions - actions),
            )
            is_last = self._played >= self._trial
            is_stuck = rollouts.building > _SHORTEST_TRIAL and self._price > before * (1 - _LEAST_FALL)
            self._is_direct = self._price > _DEAREST and (is_last or is_stuck)
            self._is_on_trial = not (is_last or self._is_direct)
            rollouts.metered = self._shared or self._is_on_trial
        return played

    def _directly(self, starts: Array, numbers: Array) -> Job[Played]:
        sides, everyone = [*self._cast.side_names, None], range(self._fighters)
        luck = [Random(int(self._generator.integers(2**63))).random] * self._fighters
        rows = []
        for start, number in zip(starts.tolist(), numbers.tolist(), strict=True):
            if self._shared:
                luck = [Random(hash((self._seed, number, who))).random for who in everyone]
            end = yield from self._playouts.play(self._snapshots[start], luck)
            fallen = end.table.fallen
            rows.append((sides.index(end.winner), end.rounds, end.life, [who in fallen for who in everyone]))
            yield None
        endings, rounds, life, falls = zip(*rows, strict=True)
        small = partial(np.array, dtype=np.int16)
        return Played(small(endings), small(rounds), small(life), np.array(falls))


@contextmanager
def sampling(snapshots: Sequence[Snapshot], tactics: Tactics, seed: int, planned: int) -> Iterator[Sampler]:
    """With shared dice."""
    with the_cache().borrow(snapshots[0].cast, tactics) as cached:
        yield Sampler(cached, snapshots, seed, True, planned)

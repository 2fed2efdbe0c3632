"""Playing a fight as many times as a user asks."""

from numbers import Integral
from random import Random

import numpy as np

from combatkit.analysis import limits
from combatkit.analysis.exact.lookahead import playable
from combatkit.analysis.exact.solver import solve
from combatkit.analysis.graph.cache import the_cache
from combatkit.analysis.jobs import Job, finish, watch, with_progress
from combatkit.analysis.odds import refusing_best
from combatkit.analysis.sampling.playouts import Ending, OnMove, Playouts
from combatkit.analysis.sampling.rollouts import Played, joined
from combatkit.analysis.sampling.sampler import Sampler
from combatkit.analysis.starts import Start, snapshot_of
from combatkit.analysis.tactics.names import SENSIBLE, Tactics
from combatkit.analysis.tactics.plans import rehearsed
from combatkit.engine.history.snapshots import Snapshot
from combatkit.errors import InputError
from combatkit.messages import tr
from combatkit.words import quoted

_LARGEST_BATCH = 40_000


def simulated(
    start: Start, fights: float = 10_000, seed: int = 0, progress: bool = True, tactics: Tactics = SENSIBLE
) -> Played:
    """With `progress`, a long run shows a bar. Best play is exact or refused."""
    now = snapshot_of(start)
    most = min(limits.SIMULATIONS, limits.SIMULATED_CELLS // (len(now.life) + 2))
    if isinstance(fights, float) and fights.is_integer():
        fights = int(fights)
    if not isinstance(fights, Integral) or not 1 <= fights <= most:
        raise InputError(
            tr("Simulate a whole number of fights, from 1 to {most:,} with this many fighters.", most=most)
        )
    if not isinstance(seed, Integral):
        raise InputError(tr("A seed is a whole number, not {seed}.", seed=quoted(seed)))
    job = simulating(now, int(fights), int(seed), tactics)
    with refusing_best(now.cast):
        return watch(job, tr("Simulating")) if progress else finish(job)


def play_out(
    start: Start, tactics: Tactics = SENSIBLE, random: Random | None = None, on_move: OnMove | None = None
) -> Ending:
    """One fight. A side that is to play its best plays by the game's policy here."""
    now = snapshot_of(start)
    playouts = Playouts(finish(rehearsed(now.cast, tactics)), on_move)
    return finish(playouts.play(now, [(random or Random()).random] * len(now.life)))


def simulating(now: Snapshot, fights: int, seed: int, tactics: Tactics) -> Job[Played]:
    tactics = yield from rehearsed(now.cast, (yield from playable(now, tactics)))
    with the_cache().borrow(now.cast, tactics) as cached:
        solution = (yield from solve(cached, [now]))[0] if tactics.has_best else None
        sampler, batches = Sampler(cached, [now], seed, False, fights, solution), []
        # Small batches come first, so that a slow run soon shows how slow it is.
        done, size = 0, sampler.first_batch
        while done < fights:
            size = min(size, fights - done, _LARGEST_BATCH)
            job = sampler.play(np.zeros(size, np.intp), np.arange(size))
            batches.append((yield from with_progress(job, done / fights)))
            done, size = done + size, size * 8
    return joined(batches)

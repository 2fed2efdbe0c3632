"""Chances by simulation, for fights too big to solve. The same question always gets the same answer."""

from collections.abc import Sequence
from typing import NamedTuple, TypeAlias

import numpy as np

from combatkit.analysis import limits
from combatkit.analysis.arrays import Array
from combatkit.analysis.jobs import Job, with_progress
from combatkit.analysis.sampling.rollouts import Played, joined
from combatkit.analysis.sampling.sampler import sampling
from combatkit.analysis.tactics.names import Tactics
from combatkit.analysis.tactics.plans import rehearsed
from combatkit.engine.history.snapshots import Snapshot

Z = 1.959964
"""How many standard errors hold 95% of the chance."""

# Past so many fights the batches grow more slowly, so that a hunch is given up in good time.
_DOUBLED_UP_TO = 128


class Hunch(NamedTuple):
    """A side may have this chance. Fights stop short of a headline once it is known that it has not."""

    side: str
    chance: float
    error: float
    """They go on at least until this is met."""

    def is_refuted(self, wins: int, fights: int, headline: float) -> bool:
        error = margin(wins / fights, fights)
        return headline < error < min(self.error, abs(wins / fights - self.chance))


Precision: TypeAlias = float | Hunch | None
"""How far to simulate: to this error, to test a hunch, or for a headline."""


def sample(
    snapshots: Sequence[Snapshot], tactics: Tactics, error: Precision, effort: float = 1, seed: int = 0
) -> Job[list[Played]]:
    """Fights from each snapshot, on the same dice.

    It stops as soon as the `error` is met. With none, it goes on while that is cheap, and at a full `effort`
    at least until each chance is fit for a headline.
    """
    cast, count = snapshots[0].cast, len(snapshots)
    hunch, error = (error, None) if isinstance(error, Hunch) else (None, error)
    target = error or (limits.headline_error(len(cast.names)) if effort >= 1 else 1)
    cheap = 0 if error else limits.ESTIMATE_STEPS * effort
    most = limits.MOST_ESTIMATE_STEPS * min(effort, 1)
    batches: list[Played] = []
    tactics = yield from rehearsed(cast, tactics)
    with sampling(snapshots, tactics, seed, count * fights_for(target, 0.5)) as sampler:
        done, size, share = 0, max(1, sampler.first_batch // count), 0.0
        while size > 0:
            before, wanted = sampler.cost, done + size
            job = sampler.play(np.tile(np.arange(count), size), np.repeat(np.arange(done, wanted), count))
            batches.append((yield from with_progress(job, share)))
            endings = np.concatenate([batch.endings for batch in batches]).reshape(wanted, count)
            done, each = wanted, max(sampler.cost - before, 1) / size
            if hunch and hunch.is_refuted(
                (endings == cast.side_names.index(hunch.side)).sum(), endings.size, target
            ):
                break
            needed = max(fights_needed(column, target) for column in endings.T)
            spare = min(int((cheap - sampler.cost) / each), limits.ESTIMATE_FIGHTS - done)
            size = max(spare, max(needed - done, done // 16 + 1) if needed > done else 0)
            growth = 3 * done if size == spare else done if done < _DOUBLED_UP_TO else done // 2
            size = min(size, growth, int((most - sampler.cost) / each))
            share = done / max(needed, done + 1)
    played = joined(batches)
    return [Played(*(column[start::count] for column in played)) for start in range(count)]


def fights_needed(endings: Array, error: float) -> int:
    """How many it would take in all to meet the error, going by these."""
    return max(fights_for(error, count / len(endings)) for count in np.bincount(endings).tolist())


def fights_for(error: float, share: float) -> int:
    """The fewest whose `margin` is within the error: Wilson's interval, solved for their number."""
    far = min(share, 1 - share) + error
    return 1 + int(Z**2 * max(far * (1 - far), 0) / error**2)


def margin(share: float, fights: int) -> float:
    """The 95% half-width around a share of so many fights, to the far end of Wilson's interval."""
    if not fights:
        return 1.0
    pull = Z**2 / fights
    centre = (share + pull / 2) / (1 + pull)
    spread = (pull * share * (1 - share) + pull**2 / 4) ** 0.5 / (1 + pull)
    return float(abs(centre - share) + spread)

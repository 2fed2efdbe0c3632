"""Chances by simulation, for fights too big to solve. The same question always gets the same answer."""

from collections.abc import Sequence

import numpy as np

from combatkit.analysis import limits
from combatkit.analysis.graph.cache import shelf
from combatkit.analysis.jobs import Job
from combatkit.analysis.sampling.rollouts import Played, Walk, joined
from combatkit.engine.history.snapshots import Snapshot

_Z = 1.959964


def sample(snapshots: Sequence[Snapshot], effort: float = 1) -> Job[list[Played]]:
    """Fights from each snapshot in turn, as many as the budget allows. A snapshot may get none."""
    cast = snapshots[0].cast
    budget = limits.rule_steps(cast) * limits.ESTIMATE_EFFORT * effort
    wanted = limits.ESTIMATE_FIGHTS * min(len(snapshots), 40)
    batches: list[Played] = []
    with shelf().borrow(cast) as study:
        walk = Walk(study, seed=0, metered=True)
        done, size = 0, walk.first_batch
        while size > 0:
            before = walk.cost
            batches.append((yield from walk.play(snapshots, np.arange(done, done + size) % len(snapshots))))
            done += size
            affordable = int((budget - walk.cost) / max(walk.cost - before, 1) * size)
            size = min(4 * size, affordable, wanted - done, walk.largest_batch)
    played = joined(batches)
    return [
        Played(*(column[start :: len(snapshots)] for column in played)) for start in range(len(snapshots))
    ]


def margin(share: float, fights: int) -> float:
    """The 95% half-width around a share of so many fights, to the far end of Wilson's interval."""
    if not fights:
        return 1.0
    pull = _Z**2 / fights
    centre = (share + pull / 2) / (1 + pull)
    spread = (pull * share * (1 - share) + pull**2 / 4) ** 0.5 / (1 + pull)
    return float(abs(centre - share) + spread)

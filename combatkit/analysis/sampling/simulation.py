"""Playing a fight many times over, by plain tactics."""

from numbers import Integral

import numpy as np
from tqdm.auto import tqdm

from combatkit.analysis import limits
from combatkit.analysis.graph.cache import shelf
from combatkit.analysis.jobs import finish
from combatkit.analysis.odds import Start, moment_of
from combatkit.analysis.progress import QUIET_SECONDS
from combatkit.analysis.sampling.rollouts import Walk, joined
from combatkit.errors import InputError
from combatkit.forms.odds.frames import Simulation
from combatkit.words import quoted


def simulate(start: Start, fights: float = 10_000, seed: int = 0, progress: bool = True) -> Simulation:
    """One row a fight. With `progress`, a long run shows a bar."""
    now = moment_of(start)
    most = min(limits.SIMULATIONS, limits.SIMULATED_CELLS // (len(now.life) + 2))
    if isinstance(fights, float) and fights.is_integer():
        fights = int(fights)
    if not isinstance(fights, Integral) or not 1 <= fights <= most:
        raise InputError(f"Simulate a whole number of fights, from 1 to {most:,} with this many fighters.")
    if not isinstance(seed, Integral):
        raise InputError(f"A seed is a whole number, not {quoted(seed)}.")
    bar = tqdm(total=fights, unit=" fights", delay=QUIET_SECONDS, leave=False, disable=not progress)
    with bar, shelf().borrow(now.cast) as study:
        walk, batches = Walk(study, int(seed)), []
        walk.on_finish = bar.update
        # Small batches come first, so that a slow run soon shows how slow it is.
        left, size = int(fights), walk.first_batch
        while left:
            size = min(size, left, walk.largest_batch)
            batches.append(finish(walk.play([now], np.zeros(size, np.intp))))
            left, size = left - size, size * 8
    return Simulation.of(now.cast, joined(batches), int(seed))

"""The solver against brute force, on small random games full of loops, ties and stalls."""

from itertools import product
from random import Random

import numpy as np
import pytest

from combatkit.analysis.exact.solver import solve
from combatkit.analysis.graph.states import States
from combatkit.analysis.jobs import finish

ENDS = 2


def random_game(seed):
    """State 0 is a win for the first side, and 1 for the second."""
    rng = Random(seed)
    size = rng.randint(5, 10)
    choosers = [0] * ENDS + [rng.choice((1, -1, 0)) for _ in range(ENDS, size)]
    targets = [[0], [1], *([rng.randrange(size) for _ in range(2)] for _ in range(ENDS, size))]
    return np.array(choosers), targets


def leads(choosers, targets, picks):
    steps = np.zeros((len(targets), len(targets)))
    for state, onward in enumerate(targets):
        for target in [onward[picks[state]]] if choosers[state] else onward:
            steps[state, target] += 1 if choosers[state] else 1 / len(onward)
    ends = np.linalg.matrix_power(steps, 2**16)
    return ends[:, 0] - ends[:, 1]


@pytest.mark.parametrize("seeds", [range(start, start + 100) for start in (0, 100, 200, 300)])
def test_best_play_is_the_best_against_every_strategy(seeds):
    for seed in seeds:
        choosers, targets = random_game(seed)
        widths, blank = np.array([len(onward) for onward in targets]), np.zeros(len(targets))
        starts, chances = np.append(0, widths.cumsum()), np.repeat(1 / widths, widths)
        states = States(blank, blank, blank, starts, np.concatenate(targets), chances, chances * 0)
        values = np.eye(3)[np.minimum(np.arange(len(targets)), ENDS)]
        picks = finish(solve(states, values, choosers))

        found = values[:, 0] - values[:, 1]
        assert values.sum(axis=1) == pytest.approx(1), seed
        assert leads(choosers, targets, picks) == pytest.approx(found, abs=1e-9), seed
        for side in (1, -1):
            own = np.flatnonzero(choosers == side)
            for moves in product((0, 1), repeat=len(own)):
                tried = picks.copy()
                tried[own] = moves
                assert (side * (leads(choosers, targets, tried) - found) < 1e-9).all(), seed

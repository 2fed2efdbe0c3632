"""The exact worth of every state, solved from the ends of the fight backwards.

States that can lead back to each other form a loop, which takes a linear solve. Loops that do not depend
on one another are solved together, as a block.
"""

from collections.abc import Iterator
from itertools import pairwise

import numpy as np
from scipy.sparse import csr_array
from scipy.sparse.csgraph import connected_components

from combatkit.analysis import limits
from combatkit.analysis.arrays import Array, distinct, runs
from combatkit.analysis.exact.blocks import Block
from combatkit.analysis.exact.strategy import Contest
from combatkit.analysis.graph.states import States
from combatkit.analysis.jobs import Job

_STATES_A_BLOCK = 6_000


def solve(states: States, values: Array, choosers: Array, timed: bool = False) -> Job[Array]:
    """Fill in `values`, and return the move to make in each state, by its place among the state's own.

    On entry a state's row holds what it is worth if the fight stays there for ever, as it does at an end.
    With `timed`, the last column also counts the rounds begun on the way. A chooser of 1 seeks the
    first column and shuns the second, and one of -1 does the reverse.
    """
    loops = _loops(states)
    yield
    stages = yield from _stages(states, loops)
    picks, places = np.zeros(len(loops), np.int32), np.zeros(len(loops), np.intp)
    for members in _blocks(stages, loops):
        yield
        places[members] = np.arange(len(members))
        block = Block(states, members, loops, places, values, timed)
        if choosers[members].any():
            picks[members], values[members] = yield from Contest(block, choosers[members]).play()
        else:
            values[members] = block.worth(block.chances)
    return picks


def _loops(states: States) -> Array:
    """Each state's strongly connected component."""
    count = len(states.nodes)
    links = csr_array(
        (np.ones(len(states.targets), bool), states.targets, states.starts), (count, count), copy=True
    )
    links.sum_duplicates()
    loops: Array = connected_components(links, connection="strong")[1]
    if np.bincount(loops).max() > limits.STATES_IN_A_LOOP:
        raise limits.TooBig
    return loops


def _stages(states: States, loops: Array) -> Job[Array]:
    """A number for each state, above that of all it leads to outside its loop. Odd if it is in a loop."""
    count = int(loops.max()) + 1
    sources, targets = np.repeat(loops, np.diff(states.starts)), loops[states.targets]
    leaves = sources != targets
    stages = np.zeros(count, np.int32)
    stages[sources[~leaves]] = 1
    feeders = csr_array((np.ones(leaves.sum(), bool), (targets[leaves], sources[leaves])), (count, count))
    unsolved = np.bincount(feeders.indices, minlength=count)
    ready, stage = np.flatnonzero(unsolved == 0), 0
    while len(ready):
        yield
        stages[ready] += stage
        starts = feeders.indptr[ready]
        fed = feeders.indices[runs(starts, feeders.indptr[ready + 1] - starts)]
        np.subtract.at(unsolved, fed, 1)
        ready, stage = distinct(fed[unsolved[fed] == 0]), stage + 2
    return stages[loops]


def _blocks(stages: Array, loops: Array) -> Iterator[Array]:
    order = np.argsort(stages.astype(np.int64) * len(loops) + loops, kind="stable")
    heads = np.flatnonzero(np.diff(loops[order], prepend=-1))
    new_stage = np.diff(stages[order[heads]], prepend=-1) > 0
    full = np.diff(heads // _STATES_A_BLOCK, prepend=0) > 0
    for start, end in pairwise([*heads[new_stage | full].tolist(), len(order)]):
        yield order[start:end]

"""States that are solved together, once all that lies beyond them is known."""

import numpy as np
from scipy.sparse import csc_array, csr_array
from scipy.sparse.csgraph import connected_components
from scipy.sparse.linalg import splu

from combatkit.analysis.arrays import Array, runs
from combatkit.analysis.graph.states import States


class Block:
    """States and transitions are numbered within the block."""

    def __init__(
        self, states: States, members: Array, loops: Array, places: Array, values: Array, timed: bool
    ) -> None:
        widths = states.starts[members + 1] - states.starts[members]
        moves = runs(states.starts[members], widths)
        targets = states.targets[moves]
        self.size = len(members)
        self.starts = np.cumsum(widths) - widths
        self.sources = np.repeat(np.arange(self.size), widths)
        self.chances: Array = states.chances[moves]
        self.inside: Array = loops[targets] == loops[members][self.sources]
        self.has_loops = bool(self.inside.any())
        self.targets: Array = np.where(self.inside, places[targets], 0)
        self.gains: Array = values[targets]
        """What a transition is worth, apart from the worth of a target inside the block."""
        self.gains[self.inside] = 0
        if timed:
            self.gains[:, -1] += states.rounds[moves]
        self._resting = values[members]

    def worth(self, chances: Array) -> Array:
        """Each state's row of values, if transitions are taken with these chances."""
        gains: Array = np.add.reduceat(self.gains * chances[:, None], self.starts)
        if not self.has_loops:
            return gains
        taken = chances > 0
        endless = self._endless(taken)
        gains[endless] = self._resting[endless]
        kept = taken & self.inside & ~endless[self.sources]
        if not kept.any():
            return gains
        diagonal = np.arange(self.size)
        cells = (np.append(diagonal, self.sources[kept]), np.append(diagonal, self.targets[kept]))
        system = csc_array((np.append(np.ones(self.size), -chances[kept]), cells), (self.size, self.size))
        # The diagonal dominates, so no pivoting is needed, and without it a chance of 0 stays exactly 0.
        solved: Array = splu(system, diag_pivot_thresh=0, relax=1, panel_size=1).solve(gains)
        return solved

    def _endless(self, taken: Array) -> Array:
        """The states of loops with no way out."""
        within = taken & self.inside
        cells = (self.sources[within], self.targets[within])
        links = csr_array((np.ones(len(cells[0])), cells), (self.size, self.size))
        count, loops = connected_components(links, connection="strong")
        leaves = taken & (~self.inside | (loops[self.sources] != loops[self.targets]))
        endless = np.ones(count, bool)
        endless[loops[self.sources[leaves]]] = False
        return endless[loops]

"""Best play within one block, by strategy iteration.

A state's lead is the first side's chance to win less the second's, so a draw counts half to each.
"""

import numpy as np

from combatkit.analysis.arrays import Array
from combatkit.analysis.exact.blocks import Block
from combatkit.analysis.jobs import Job
from combatkit.analysis.limits import TooBig

TIE = 1e-11
_QUICK_TURNS = 8
_MOST_SOLVES = 500


class Contest:
    def __init__(self, block: Block, choosers: Array) -> None:
        self._block, self._choosers = block, choosers
        self._movers = choosers[block.sources]
        self._places = np.arange(len(block.sources)) - block.starts[block.sources]
        self._picks = np.zeros(block.size, np.intp)
        self._solves = 0
        self._evaluate()

    def play(self) -> Job[tuple[Array, Array]]:
        """The best move in each state, the plain one on a tie, and each state's values under those moves."""
        # Both sides improving at once mostly finds the answer, but may go round in circles.
        for _ in range(_QUICK_TURNS):
            if not self._adopt(self._better(self._choosers != 0)):
                break
            yield
        if self._block.has_loops:
            yield from self._secure(1)
            if self._adopt(np.where(self._tied[self._block.starts], 0, self._picks)):
                yield from self._secure(1)
            first_side = self._picks
            yield from self._secure(-1)
            self._adopt(np.where(self._choosers == 1, first_side, self._picks))
        return self._picks, self._values

    def _secure(self, side: int) -> Job[None]:
        """Improve one side's moves until they are the best against any reply."""
        while True:
            yield
            if not (self._improve(-side, self._chosen) or self._improve(side, self._tied)):
                return

    def _improve(self, side: int, replies: Array) -> bool:
        return self._adopt(self._better(self._choosers == side)) or self._adopt(self._stalling(side, replies))

    def _better(self, among: Array) -> Array:
        beaten = among & ~self._tied[self._block.starts + self._picks]
        return np.where(beaten, self._first(self._tied), self._picks)

    def _stalling(self, side: int, replies: Array) -> Array:
        """The picks, changed wherever a side that is behind can hold out for ever against those replies.

        No one move shows that gain, since each only ties with the move that it replaces.
        """
        block = self._block
        own = self._movers == side
        must_hold = ~own & (replies | (self._movers == 0))
        held = side * self._leads < -TIE
        while held.any():
            stays = block.inside & held[block.targets]
            options = own & self._tied & stays
            escapes = np.logical_or.reduceat(must_hold & ~stays, block.starts)
            still = held & np.where(
                self._choosers == side, np.logical_or.reduceat(options, block.starts), ~escapes
            )
            if (still == held).all():
                return np.where(held & (self._choosers == side), self._first(options), self._picks)
            held = still
        return self._picks

    def _first(self, wanted: Array) -> Array:
        firsts: Array = np.minimum.reduceat(np.where(wanted, self._places, len(wanted)), self._block.starts)
        return firsts

    def _adopt(self, picks: Array) -> bool:
        if (picks == self._picks).all():
            return False
        self._picks = picks
        self._evaluate()
        return True

    def _evaluate(self) -> None:
        self._solves += 1
        if self._solves > _MOST_SOLVES:
            raise TooBig
        block = self._block
        self._chosen = self._places == self._picks[block.sources]
        self._values = block.worth(np.where(self._movers, self._chosen, block.chances))
        self._leads = self._values[:, 0] - self._values[:, 1]
        after = np.where(block.inside, self._leads[block.targets], block.gains[:, 0] - block.gains[:, 1])
        merits = after * self._movers
        self._tied = merits >= np.maximum.reduceat(merits, block.starts)[block.sources] - TIE

"""The budget for one question about odds, counted in steps so that every machine gives the same answer."""

from dataclasses import dataclass
from fractions import Fraction

# A step is about one pass of a small Python loop, or 16 bytes kept: a few seconds and 250 MB in all.
MOST_STEPS = 15_000_000
TAIL = Fraction(1, 10**12)


class TooMuchWork(Exception):
    """Raised before the work is done. Callers turn it into a refusal that names the part."""


@dataclass
class WorkBudget:
    steps_left: float = MOST_STEPS
    tail: Fraction = TAIL
    """The chance that one pool's explosions may leave unfollowed."""
    was_cut: bool = False
    explosions: int | None = None
    """Follow so many and weigh them alike, to learn what is possible and not how likely it is."""

    def afford(self, steps: float) -> None:
        if steps > self.steps_left:
            raise TooMuchWork

    def spend(self, steps: float) -> None:
        self.afford(steps)
        self.steps_left -= steps


def steps_to_keep(totals: int, bits: int) -> int:
    """The cost of a table of so many totals, whose weights have so many bits."""
    return totals * (8 + bits // 120)


def steps_to_multiply(bits: int, other_bits: int) -> int:
    return 1 + (bits + other_bits) // 1200 + bits * other_bits // 100_000

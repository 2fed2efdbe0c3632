"""The odds of the dice that stay after keeping and dropping, without listing the ways they can fall."""

import math
from collections.abc import Callable

from combatkit.dice.probability.weights import Weights
from combatkit.dice.probability.work import WorkBudget, steps_to_keep


def ranked_sum(
    die: Weights, count: int, window: tuple[int, int], score: Callable[[int], int], work: WorkBudget
) -> Weights:
    """The total score of a slice of `count` like dice, sorted from low to high.

    Faces are dealt out in order, from the end nearer the slice. `placed[n]` holds the weights of the
    score so far when n dice have a face, side by side in one int, so a shift adds to every score at once.
    """
    start, stop = window
    if start == stop:
        return {0: 1}
    from_top = count - start < stop
    if from_top:
        start, stop = count - stop, count - start
    remaining = sum(die.values())
    lowest = min(map(score, die))
    totals = (max(map(score, die)) - lowest) * (stop - start) + 1
    width = int(count * math.log2(remaining)) // 8 + 2
    moves = len(die) * stop * (stop + 3) // 2
    each = 4 + width // 50 + totals * width * (40 + stop * max(die.values()).bit_length()) // 24_000
    work.spend(
        moves * each + len(die) * stop * width**2 // 500 + steps_to_keep(totals, 8 * width * (stop + 2))
    )

    placed, finished = [1] + [0] * (stop - 1), 0
    for face in sorted(die, reverse=from_top):
        weight, shift = die[face], (score(face) - lowest) * 8 * width
        remaining -= weight
        for before in reversed(range(stop)):
            if not (scores := placed[before]):
                continue
            free, first_kept = count - before, max(before, start)
            ways, short = 1, 0
            for more in range(stop - before):
                if more:
                    ways = ways * (free - more + 1) * weight // more
                    placed[before + more] += scores * ways << shift * max(before + more - first_kept, 0)
                short = short * remaining + ways
            short *= remaining ** (count - stop + 1)
            finished += scores * ((remaining + weight) ** free - short) << shift * (stop - first_kept)

    packed = finished.to_bytes(totals * width, "little")
    weights = (int.from_bytes(packed[at : at + width], "little") for at in range(0, len(packed), width))
    return {total: weight for total, weight in enumerate(weights, lowest * (stop - start)) if weight}

"""Rolling against d20, and exact odds against icepool: `python -m benchmarks.dice`."""

import math
import sys
from collections.abc import Callable, Iterable
from functools import partial

import d20
import icepool

from benchmarks.measure import Result, report, seconds
from combatkit import odds, roll
from combatkit.dice import Distribution

# The least depth at which icepool leaves less than 1e-12 of 8d6! unfollowed: 8 / 6^(depth + 1).
EXPLOSION_DEPTH = math.ceil(math.log(8e12, 6)) - 1


def run() -> Iterable[Result]:
    for text in ("2d6+3", "4d6kh3"):
        ours, theirs = (seconds(partial(roller, text), calls=20_000) for roller in (roll, d20.roll))
        yield Result(f"rolling `{text}`", "d20.roll", ours, theirs, target=1)
    yield _odds("100d100", lambda: 100 @ _new_die(100), target=100)
    yield _odds("20d20kh10", lambda: _new_die(20).highest(20, 10), target=1 / 1.5)
    yield _odds("8d6!", lambda: 8 @ _new_die(6).explode(depth=EXPLOSION_DEPTH), target=1 / 1.5)


def _new_die(sides: int) -> icepool.Die:
    """`icepool.d` would hand back a die that remembers its sums."""
    return icepool.Die(range(1, sides + 1))


def _odds(text: str, peer: Callable[[], icepool.Die], target: float) -> Result:
    answers = []
    # Once only: icepool caches what it has worked out, and a second run would not be cold.
    theirs = seconds(lambda: answers.append(peer()), best_of=1)
    ours = seconds(lambda: answers.append(odds(text)), best_of=1)
    _check_agreement(*answers)
    return Result(f"odds of `{text}`", "icepool", ours, theirs, target)


def _check_agreement(theirs: icepool.Die, ours: Distribution) -> None:
    for total in theirs.outcomes():
        if abs(ours.chance_of(total) - theirs.probability(total)) > 2 * ours.cut:
            raise AssertionError(f"The two disagree on the chance of {total}.")


if __name__ == "__main__":
    sys.exit(report(run()))

"""How a fight's cost grows with its size, and how quickly input past a limit is refused."""

import sys
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial

import combatkit as ck
from benchmarks.measure import Result, report, seconds
from combatkit.engine import limits

# Growth in line with size gives a ratio of 1. This leaves room for noise, and none for a square.
LINEAR = 0.6
DUEL = "A: {from: example-a, life: 9999}\nB: {from: example-b, life: 9999}\n---\n"
ROUND = "A initiative [9]\nB initiative [4]\nA charge\nB attack A with Heavy Blow [3]\n"
PAST_A_LIMIT = (
    "A: {from: example-a, count: 1000000000}",
    "A: {from: example-a, life: 1e300}",
    "".join(f"F{n}: example-a\n" for n in range(20_000)),
    "A: " + "[" * 400_000,
    "a: &a0 [x, x]\n" + "".join(f"k{n}: &a{n + 1} [*a{n}, *a{n}, *a{n}]\n" for n in range(99)),
    "A: {abilities: [" + "Smile, " * 70_000 + "]}",
    DUEL + "A charge\n" * (limits.SCRIPT_LINES + 1),
    DUEL + "A " + "x " * limits.LINE_CHARACTERS,
    DUEL + "A attack B " + ", " * 20_000,
    "#" * (limits.CELL_CHARACTERS + 1),
)


def script(lines: int) -> None:
    ck.fight("hell", DUEL + ROUND * (lines // 4))


def crowd(fighters: int) -> None:
    """A round in which everyone attacks, and the form after it."""
    half = fighters // 2
    header = f"Red: {{count: {half}}}\nBlue: {{count: {half}}}\n---\n"
    pairs = (("Red", "Blue"), ("Blue", "Red"))
    lines = (
        f"{own} {n} attack {other} {n} [5]\n{other} {n} take\n"
        for own, other in pairs
        for n in range(1, half + 1)
    )
    ck.fight("shinobi", header + "".join(lines)).form.render()


def refuse(text: str) -> None:
    with suppress(ck.InputError):
        ck.fight("hell", text)
        raise AssertionError("This should have been refused.")


def growth(work: str, peer: str, job: Callable[[int], None], size: int) -> Result:
    job(size)
    return Result(work, peer, seconds(partial(job, 10 * size)), 10 * seconds(partial(job, size)), LINEAR)


def run() -> Iterator[Result]:
    yield growth("a 1,000-line script", "ten times a 100-line one", script, 100)
    yield growth("a round of 100 fighters, drawn", "ten times one of 10", crowd, 10)
    slowest = max(seconds(partial(refuse, text)) for text in PAST_A_LIMIT)
    yield Result("the slowest refusal of a fight past a limit", "one second", slowest, 1, 1)


if __name__ == "__main__":
    sys.exit(report(run()))

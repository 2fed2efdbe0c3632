"""Times our work against a peer's in the same run, so that the ratio holds on any machine."""

import gc
import sys
import time
from collections.abc import Callable, Iterable
from dataclasses import dataclass


@dataclass(frozen=True)
class Result:
    """`ours` and `theirs` are seconds for the same work. `target` is the least `ratio` that will do."""

    work: str
    peer: str
    ours: float
    theirs: float
    target: float

    @property
    def ratio(self) -> float:
        """How many times faster than the peer."""
        return self.theirs / self.ours

    @property
    def met(self) -> bool:
        return self.ratio >= self.target


def seconds(work: Callable[[], object], *, best_of: int = 3, calls: int = 1) -> float:
    """The time of one call, in the best of several runs. Each run starts from cold caches."""
    runs = []
    for _ in range(best_of):
        clear_caches()
        start = time.perf_counter()
        for _ in range(calls):
            work()
        runs.append((time.perf_counter() - start) / calls)
    return min(runs)


def clear_caches() -> None:
    """Empties every `functools` cache at the top level of a combatkit module."""
    for name, module in list(sys.modules.items()):
        if name.partition(".")[0] == "combatkit":
            for member in vars(module).values():
                if hasattr(member, "cache_clear"):
                    member.cache_clear()
    gc.collect()


def report(results: Iterable[Result]) -> int:
    """Prints a Markdown table as the rows come. Returns an exit status: 1 if a target was missed."""
    print("| work | peer | ours | theirs | times faster | target | met |\n" + "| --- " * 7 + "|")
    missed = False
    for row in results:
        missed |= not row.met
        figures = (_duration(row.ours), _duration(row.theirs), f"{row.ratio:,.1f}", f"{row.target:.3g}")
        print("|", " | ".join((row.work, row.peer, *figures, "yes" if row.met else "NO")), "|", flush=True)
    return int(missed)


def _duration(elapsed: float) -> str:
    scale, unit = (1, "s") if elapsed >= 1 else (1e3, "ms") if elapsed >= 1e-3 else (1e6, "µs")
    return f"{elapsed * scale:.1f} {unit}"

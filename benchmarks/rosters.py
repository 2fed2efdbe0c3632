"""Loading 10,000 fighters against ten loads of 1,000: `python -m benchmarks.rosters`."""

import sys
import tempfile
from collections.abc import Iterable
from functools import partial
from pathlib import Path

import combatkit as ck
from benchmarks.measure import Result, report, seconds

SMALL, LARGE = 1_000, 10_000


def run() -> Iterable[Result]:
    sheets = list(ck.template("kobushi").values())
    rosters = [
        ck.roster({f"Fighter {n}": sheets[n % len(sheets)] for n in range(size)}, "kobushi")
        for size in (SMALL, LARGE)
    ]
    with tempfile.TemporaryDirectory() as folder:
        for suffix in ("csv", "xlsx", "yaml"):
            paths = [roster.save(Path(folder, f"{len(roster)}.{suffix}")) for roster in rosters]
            small, large = (seconds(partial(ck.roster, path, "kobushi")) for path in paths)
            peer = f"{LARGE // SMALL} loads of {SMALL:,} rows"
            yield Result(f"loading {LARGE:,} rows of {suffix}", peer, large, small * LARGE / SMALL, 1 / 1.5)


if __name__ == "__main__":
    sys.exit(report(run()))

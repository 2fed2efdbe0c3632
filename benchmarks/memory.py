"""The peak memory of a whole process that asks for odds: `python -m benchmarks.memory`."""

import subprocess
import sys

MOST_MEGABYTES = 500
PROGRAM = """
import contextlib, resource, sys
import IPython, pandas
import combatkit as ck
from combatkit.analysis.costs import costs
from tests.analysis.fights import DUELS, duel

def best(system, first, second):
    ck.fight(system, "A: " + first + "\\nB: " + second).odds("best")

def ask_everything(fight):
    fight.odds(), costs(fight.history.now), fight.auto().review()
    while len(fight.moves) < 2:
        fight.undo()
    fight.advice()

{}
print(resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10))
"""
CALLS = {
    "every question about each system's duel": "for s in DUELS: ask_everything(duel(s))",
    "every question about each system, six a side": "for s in DUELS: ask_everything(duel(s, count=6))",
    "best play in the largest duel of four systems": "best('oeil_noir', 'duellist', 'duellist')",
    "best play in the largest shinobi duel": "best('shinobi', 'water-warden', 'water-warden')",
    "odds with 200 fighters": "duel('oeil_noir', count=100).odds()",
    "1,000 simulated fights that share no positions": "duel('oeil_noir', count=6).simulate(1000)",
    "the largest simulation allowed": "repr(duel('hell').simulate(5_000_000))",
}
# Each is a job, the same job grown, and how many times bigger that is.
GROWTH = {
    "ten times the fights": ("duel('oeil_noir').simulate({})", 100_000, 10),
    "ten times the life, simulated": ("duel('oeil_noir', life={}).simulate(100_000)", 30, 10),
    "ten times the life of both, exact": ("duel('oeil_noir', life={}).odds('plain')", 12, 100),
}


def megabytes(code: str) -> float:
    done = subprocess.run([sys.executable, "-c", PROGRAM.format(code)], capture_output=True, check=True)
    return float(done.stdout)


def row(work: str, used: float, most: float) -> bool:
    print(f"| {work} | {used:.0f} MB | {most:.0f} MB | {'yes' if used <= most else 'NO'} |", flush=True)
    return used <= most


def main() -> int:
    print("| work | peak | at most | met |\n" + "| --- " * 4 + "|")
    met = [row(work, megabytes(code), MOST_MEGABYTES) for work, code in CALLS.items()]
    idle = megabytes("duel('oeil_noir')")
    for work, (code, size, factor) in GROWTH.items():
        small, large = (megabytes(code.format(n)) - idle for n in (size, 10 * size))
        met.append(row(f"{work}, above an idle process", large, factor * small))
    return int(not all(met))


if __name__ == "__main__":
    sys.exit(main())

"""A matrix of matchups against its fights solved one by one: `python -m benchmarks.matchups`."""

import random
import sys
from collections.abc import Iterable

import numpy as np

import combatkit as ck
from benchmarks.measure import Result, report, seconds
from combatkit.engine.sheets.yaml_text import write_yaml
from combatkit.systems.hell.sheet import BUNDLED

SIZE = 20


def fighters(prefix: str, seed: int) -> dict[str, object]:
    """All different, so that no fight is answered from another's cache."""
    dice = random.Random(seed)
    rungs = list(zip(*(sheet["abilities"] for sheet in BUNDLED.values()), strict=True))
    skills = [ability["skill"] for rung in rungs[:-1] for ability in rung]
    return {
        f"{prefix}{number}": {
            "abilities": [{"name": dice.choice(rung)["name"], "skill": dice.choice(skills)} for rung in rungs]
        }
        for number in range(SIZE)
    }


def run() -> Iterable[Result]:
    heroes, foes = fighters("Hero", 1), fighters("Foe", 2)
    headers = [[write_yaml({a: heroes[a], b: foes[b]}) for b in foes] for a in heroes]
    answers = {}

    def together() -> None:
        answers["together"] = ck.matchups("hell", heroes, foes).to_numpy()

    def singly() -> None:
        answers["singly"] = [
            [ck.fight("hell", header).odds()[hero] for header in row]
            for hero, row in zip(heroes, headers, strict=True)
        ]

    ck.matchups("hell", "example-a")  # Neither pays for the imports.
    # In turns, so that a busy spell on the machine slows both.
    ours, theirs = map(
        min, zip(*[[seconds(work, best_of=1) for work in (together, singly)] for _ in range(3)], strict=True)
    )
    np.testing.assert_allclose(answers["together"], answers["singly"], atol=1e-12)
    yield Result(f"a {SIZE} by {SIZE} `hell` matrix", "its fights one by one", ours, theirs, target=1)


if __name__ == "__main__":
    sys.exit(report(run()))

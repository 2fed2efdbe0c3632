"""GM prep against the fights that it is made of: `python -m benchmarks.matchups`."""

import random
import sys
from collections.abc import Iterable

import numpy as np

import combatkit as ck
from benchmarks.measure import Result, report, seconds
from combatkit.engine.sheets.yaml_text import write_yaml
from combatkit.systems.hell.sheet import BUNDLED

SIZE = 20
FOUR_AGAINST_FOUR = {
    "hell": ("2 example-a, 2 example-b", "3 example-b", "example-a", "life", range(1, 13)),
    "kobushi": ("2 ninja, gunslinger, medium", "demon, ghost, sniper", "oni", "health", range(5, 65, 5)),
    "oeil_noir": ("2 duellist, 2 guard", "2 orc, goblin", "guard", "life", range(5, 65, 5)),
    "samopal": ("paladin, cleric, monk, archer", "3 ghoul", "ogre", "health", range(20, 260, 20)),
    "shinobi": (
        "fire-adept, water-warden, wind-scout, illusionist",
        "3 brawler",
        "giant-toad",
        "health",
        range(5, 65, 5),
    ),
}
"""The party, three foes and their boss, and the boss's figure with twelve values."""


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


def matrix() -> Result:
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

    # In turns, so that a busy spell on the machine slows both.
    ours, theirs = map(
        min, zip(*[[seconds(work, best_of=1) for work in (together, singly)] for _ in range(3)], strict=True)
    )
    np.testing.assert_allclose(answers["together"], answers["singly"], atol=1e-12)
    return Result(f"a {SIZE} by {SIZE} `hell` matrix", "its fights one by one", ours, theirs, target=1)


def tuning(system: str) -> Iterable[Result]:
    party, others, boss, figure, values = FOUR_AGAINST_FOUR[system]
    fight, vary = (system, party, [{"Boss": boss}, others]), f"Boss {figure}"
    encounter = seconds(lambda: ck.encounter(*fight), best_of=1)
    balance = seconds(lambda: ck.balance(*fight, vary, 40), best_of=1)
    yield Result(f"balancing four against four in `{system}`", "four encounters", balance, 4 * encounter, 1)
    sweep = seconds(lambda: ck.sweep(*fight, vary, values), best_of=1)
    yield Result(f"a sweep of {len(values)} values there", "six encounters", sweep, 6 * encounter, 1)


def run() -> Iterable[Result]:
    ck.matchups("hell", "example-a")  # Nothing pays for the imports.
    yield matrix()
    for system in FOUR_AGAINST_FOUR:
        yield from tuning(system)


if __name__ == "__main__":
    sys.exit(report(run()))

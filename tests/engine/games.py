"""Every built-in game and the guide's two, each with a party of one and a way to name further sheets."""

import runpy
from functools import cache
from pathlib import Path
from typing import NamedTuple

import pytest

import combatkit as ck
from combatkit import systems
from combatkit.engine.history.history import plain_tactics

EXAMPLES = Path(__file__).parents[2] / "docs" / "examples"
_SHEETS = {
    "hell": ("from: example-a, life: 3", "from: example-b, life: 3"),
    "shinobi": ("from: fire-adept", "from: water-warden"),
    "kobushi": ("from: ninja", "from: oni"),
    "oeil_noir": ("from: duellist", "from: orc"),
    "samopal": ("from: cleric", "from: ghoul"),
    "snowballs": ("aim: 1", "health: 8"),
    "delve": ("hero: true, hp: 14, spells: 2", "hp: 20, armour: 8"),
}
every_game = pytest.mark.parametrize("game", _SHEETS, indirect=True)


class Game(NamedTuple):
    system: object
    hero: str
    foe: str

    @property
    def life(self):
        return self.system.life.name

    def header(self, boss="", more=""):
        """Ann against Boss. `boss` holds further fields of his, and `more` further lines."""
        fields = ", ".join(filter(None, (self.foe, "side: Foes", boss)))
        return f"Ann: {{{self.hero}, side: Party}}\nBoss: {{{fields}}}\n{more}\n"

    def fight(self, boss="", more="", seed=1, **options):
        return ck.fight(self.system, self.header(boss, more), seed=seed, **options)

    def foe_line(self, name, fields):
        return f"{name}: {{{self.foe}, side: Foes, {fields}}}"


@cache
def game_named(name):
    path = EXAMPLES / f"{name}.py"
    system = runpy.run_path(str(path))[name.capitalize()]() if path.exists() else systems.find(name)
    return Game(system, *_SHEETS[name])


def play_until(fight, reached):
    """By plain tactics, with dice from the seed. It stops at a choice."""
    fight.history.play_out(lambda now: None if reached(now) else plain_tactics(now))
    return fight


def replays(fight):
    again = ck.fight(fight.history.cast.system, fight.script, my_dice=True)
    then, now = again.history.now, fight.history.now
    return again.script == fight.script and all(
        getattr(then, part) == getattr(now, part) for part in ("stop", "life", "tallies", "tags", "hidden")
    )

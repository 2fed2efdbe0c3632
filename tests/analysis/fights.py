"""Fights for these tests, and a tiny game in which fighters can heal and stall."""

import yaml

import combatkit as ck
from combatkit.dice import formula
from combatkit.engine import (
    Choice,
    Move,
    Positive,
    Roll,
    Rule,
    Rulebook,
    Sheet,
    Step,
    System,
    Track,
    Turn,
    Verb,
    Wound,
    written,
)
from tests.case_files import CASES

HELL = "A: example-a\nB: example-b\n---\n"
HELL_OPENING = HELL + "A initiative [8]\nB initiative [5]\n"
HELL_DUEL = f"""{HELL_OPENING}A charge
B attack A with Heavy Blow [6]
A counter with Ki Blast [8]
B counter with Suplex [12]
A counter with Takedown [5]
"""
DUELS = {system: case["script"] for system, case in CASES if case["name"].startswith("the odds of")}
DUELS = {system: script for system, script in DUELS.items() if "---" not in script}
SWORD = (
    "{courage: %d, dexterity: 10, strength: 10, life: 30, attack: 12, parry: 8, damage: 1d6+4, protection: 2}"
)
DUELS |= {"hell": HELL, "oeil_noir": f"Alric: {SWORD % 13}\nOrc: {SWORD % 10}\n"}
BATTLE = """
Hero: {from: archer, count: 40}
Ogre: {from: ogre, count: 10, side: Foes}
Ghoul: {from: ghoul, count: 58, side: Foes}
"""


def duel(system, **changes):
    """The system's duel, with these fields changed on both sheets."""
    header = next(yaml.safe_load_all(DUELS[system]))
    sheets = {name: {"from": sheet} if isinstance(sheet, str) else sheet for name, sheet in header.items()}
    return ck.fight(
        system, yaml.safe_dump({n: s | changes for n, s in sheets.items()}, sort_keys=False), seed=0
    )


class SparringSheet(Sheet):
    life: Positive = 3
    moves: str = "hit"
    """The first is the plain one."""
    die: str = "1d2-1"


class Act(Turn):
    def ask(self, t):
        return Choice(self.who, tuple(map(Move, t.sheets[self.who].moves.split())))

    def chose(self, t, move):
        if move.word == "hit":
            t.then(Blow(self.who, t.enemies(self.who)[0]))
        elif move.word != "wait":
            t.then(Wound(self.who, -1) if move.word == "heal" else Wound(t.enemies(self.who)[0], 1))


class Blow(Step):
    who: int
    target: int

    def ask(self, t):
        return Roll(who=self.who, name="damage", dice=formula(t.sheets[self.who].die))

    def rolled(self, t, reading):
        t.then(Wound(self.target, max(0, reading.value)))


class Sparring(System):
    name = "sparring"
    title = "Sparring"
    starter = "A: {}\nB: {}\n"
    rulebook = Rulebook(Rule("T1", "Turns", (written("Fighters take turns."),)))
    sheet = SparringSheet
    verbs = tuple(Verb(word, "T1", "On one's turn.") for word in ("hit", "jab", "heal", "wait"))
    rolls = ("damage",)
    life = Track("life", most=lambda sheet: sheet.life)

    def round(self, t):
        t.then(*(Act(who) for who in t.standing))


def spar(a, b, script=""):
    return ck.fight(Sparring(), f"A: {{{a}}}\nB: {{{b}}}\n---\n{script}", seed=0)


def near(share, chance, fights):
    return abs(share - chance) <= 4 * (chance * (1 - chance) / fights) ** 0.5 + 1e-9

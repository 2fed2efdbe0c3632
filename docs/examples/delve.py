"""Delve, a made-up d20 game: swords, a burst of flame, and a last gasp at 0 hit points."""

from collections import namedtuple
from itertools import combinations

from combatkit import engine
from combatkit.dice import Formula, formula
from combatkit.engine import Choice, Grant, Move, Reading, Roll, Rule, Track, Verb, Wound, terms, written

Tracks = namedtuple("Tracks", "spells poisoned saves fails", defaults=(0, 0, 0))
D20, TEN = formula("1d20"), terms((10, ""))


class Sheet(engine.Sheet):
    hp: engine.Positive = 10
    max_hp: engine.Amount = 0
    hero: engine.Flag = False
    armour: engine.Positive = 10
    speed: engine.Whole = 0
    twice: engine.Flag = False
    spells: engine.Amount = 0


class AttackRoll(Roll):
    def read(self, natural, faces):
        return {1: Reading("fumble"), 20: Reading("critical")}.get(natural) or super().read(natural, faces)


class Initiative(engine.Initiative):
    dice = D20

    def bonus(self, t, who):
        return terms((t.sheets[who].speed, "speed"))

    def cites(self):
        return ("D1",)


class Act(engine.Turn):
    second: bool = False

    def ask(self, t):
        who, foes = self.who, t.enemies(self.who)
        if t.at_or_below(who, "down"):
            death_save = Roll(who=who, name="death", dice=D20, goal=TEN, cites=("D5",), unprompted=True)
            return death_save if t.tracks[who].saves < 3 else None
        moves = [Move("attack", foe) for foe in foes]
        if t.tracks[who].spells and not self.second:
            moves += [Move.at("flame", pair) for pair in combinations(foes, min(2, len(foes)))]
            moves += [Move("heal", friend) for friend in (who, *t.allies(who))]
        return Choice(who, tuple(moves))

    def chose(self, t, move):
        who, targets = self.who, ", ".join(t.names[target] for target in move.targets)
        if move.word == "attack":
            t.say(f"{t.names[who]} attacks {targets}.", "D2")
            t.then(Attack(who, move.target, formula("2d20kh1") if move.granted("advantage") else D20))
            t.then(*[Act(who, second=True)] * (t.sheets[who].twice and not self.second))
        else:
            t.say(f"{t.names[who]} casts {move.word} on {targets}.", "D4")
            t.set(who, spells=t.tracks[who].spells - 1)
            t.then(*(Save(target) if move.word == "flame" else Wound(target, -6) for target in move.targets))

    def rolled(self, t, reading):
        count(t, self.who, "saves" if reading.passed else "fails")


def count(t, who, track):
    t.set(who, **{track: min(3, getattr(t.tracks[who], track) + 1)})
    t.say(f"{t.names[who]} has {t.tracks[who].saves} of 3 saves and {t.tracks[who].fails} of 3 fails.", "D5")
    if t.tracks[who].fails == 3:
        t.knock_out(who)


class Attack(engine.Step):
    who: int
    target: int
    dice: Formula

    def ask(self, t):
        poison = terms((-2 if t.tracks[self.who].poisoned else 0, "poison"))
        goal = terms((t.sheets[self.target].armour, "armour"))
        return AttackRoll(who=self.who, name="attack", dice=self.dice, terms=poison, goal=goal, cites=("D2",))

    def rolled(self, t, reading):
        if reading.passed:
            fury = 2 if t.at_or_below(self.who, "bloodied") else 0
            t.then(Wound(self.target, 4 + fury, self.who, ("D3",)))
        if reading.outcome == "critical":
            t.set(self.target, poisoned=2)
            t.say(f"{t.names[self.target]} is poisoned.", "D2")


class Save(engine.Step):
    who: int

    def ask(self, t):
        return Roll(who=self.who, name="save", dice=D20, goal=TEN, cites=("D4",))

    def rolled(self, t, reading):
        t.then(Wound(self.who, 4 if reading.passed else 8))


class Delve(engine.System):
    name, title, sheet = "delve", "Delve", Sheet
    starter = "Ida: {hero: true, hp: 14, speed: 2, spells: 2}\nTroll: {hp: 20, armour: 8, twice: true}\n"
    rulebook = engine.Rulebook(
        Rule("D1", "Initiative", (written("Throw d20 + speed once. The highest acts first in each round."),)),
        Rule("D2", "Attacks", (written("d20 must reach armour. 1 misses; 20 poisons, for −2 next round."),)),
        Rule("D3", "Damage", (written("A hit deals 4, or 6 if you are bloodied: at half your hp or less."),)),
        Rule("D4", "Spells", (written("Heal gives 6. Flame deals 8 to two foes, or 4 on a save of 10+."),)),
        Rule("D5", "Dying", (written("At 0 a hero throws d20 for 10+ each turn. A wound is a fail too."),)),
    )
    verbs = (
        Verb("attack", "D2", "You attack on your own turn.", target="needed", grants=(Grant("advantage"),)),
        Verb("flame", "D4", "It takes a spell, and a whole turn.", target="several"),
        Verb("heal", "D4", "It takes a spell, and a whole turn.", target="needed"),
    )
    rolls, any_order = ("initiative", "attack", "save", "death"), ("initiative",)
    life, helpless = Track("hp", most=lambda sheet: sheet.max_hp or sheet.hp), "down"
    saves = Track("saves", words=("none", "one", "two", "stable"), quiet=True)
    tracks = (saves, *(Track(name, quiet=True) for name in ("fails", "spells", "poisoned")))

    def thresholds(self, sheet, rules):
        return {"bloodied": self.life.limit(sheet) // 2, "down": 0}

    def out_at(self, rules):
        return None

    def life_changed(self, t, who, change):
        if "down" in change.left:
            t.set(who, saves=0, fails=0)
        elif "down" in change.reached and not t.sheets[who].hero:
            t.knock_out(who)
        elif t.at_or_below(who, "down") and "down" not in change.reached:
            count(t, who, "fails")

    def start(self, sheet):
        return Tracks(sheet.spells)

    def carried(self, t, who):
        return {"max_hp": self.life.limit(t.sheets[who]), "spells": t.tracks[who].spells}

    def begin(self, t):
        t.then(Initiative(engine.ranked(dict.fromkeys(t.standing, 0))))

    def round(self, t):
        for who in t.order:
            t.set(who, poisoned=max(0, t.tracks[who].poisoned - 1))
            t.then(Act(who))

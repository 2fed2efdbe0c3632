"""Snowball Fight, a made-up game: pack snowballs, throw them, and stay warm."""

from typing import Annotated, NamedTuple

from combatkit import engine
from combatkit.dice import formula
from combatkit.engine import About, AnyTable, Choice, Move, Objection, Reading, Roll, Rule, Track, Verb, terms

ARMFUL = 3
CHILL = engine.stand_in("A hit takes 1d4 health.", switch="chill")


class Sheet(engine.Sheet):
    health: Annotated[engine.Positive, About("Warmth. At 0 you go indoors.")] = 6
    aim: Annotated[engine.Whole, About("Added to each throw.")] = 0


class HouseRules(engine.HouseRules):
    chill: Annotated[engine.Dice, About("What a hit takes.", default=CHILL)] = formula("1d4")


class Tracks(NamedTuple):
    snowballs: int = 1


class Act(engine.Turn):
    def ask(self, t: AnyTable) -> Choice:
        throws = [Move("throw", target) for target in t.enemies(self.who)]
        return Choice(self.who, self.legal(t, [*throws, Move("pack")]))

    def objection(self, t: AnyTable, move: Move) -> Objection | None:
        if move.word == "throw" and not t.tracks[self.who].snowballs:
            return Objection(f"{t.names[self.who]} has no snowball.", "B2")
        return None

    def chose(self, t: AnyTable, move: Move) -> None:
        held = t.tracks[self.who].snowballs
        if move.target is None:
            t.set(self.who, snowballs=min(held + 2, ARMFUL))
            t.say(f"{t.names[self.who]} packs snow.", "B1")
        else:
            t.set(self.who, snowballs=held - 1)
            t.say(f"{t.names[self.who]} throws at {t.names[move.target]}.", "B2")
            t.then(Throw(self.who, move.target))


class Throw(engine.Step):
    who: int
    target: int

    def ask(self, t: AnyTable) -> Roll:
        aim, goal = terms((t.sheets[self.who].aim, "aim")), terms((7, ""))
        return Roll(who=self.who, name="throw", dice=formula("2d6"), terms=aim, goal=goal, cites=("B2",))

    def rolled(self, t: AnyTable, reading: Reading) -> None:
        if reading.passed:
            t.then(Chill(self.who, self.target))


class Chill(engine.Step):
    who: int
    target: int

    def ask(self, t: AnyTable) -> Roll:
        return Roll(
            who=self.who, name="chill", dice=t.rules.chill, cites=("B3", *t.rules.resting_on("chill"))
        )

    def rolled(self, t: AnyTable, reading: Reading) -> None:
        t.then(engine.Wound(self.target, max(0, reading.value), self.who, ("B3",)))


class Snowballs(engine.System):
    name, title = "snowballs", "Snowball Fight"
    sheet, house_rules = Sheet, HouseRules
    starter = "Ada: {aim: 1}\nBen: {health: 8}\n"
    rulebook = engine.Rulebook(
        Rule("B1", "Packing", (engine.written("Spend a turn to make 2 snowballs. You can hold 3."),)),
        Rule("B2", "Throwing", (engine.written("Or throw one: it hits if 2d6 + aim reaches 7."),)),
        Rule("B3", "The cold", (CHILL, engine.ruling("At 0 health you go indoors."))),
    )
    verbs = (
        Verb("pack", "B1", "You pack on your own turn."),
        Verb("throw", "B2", "You throw on your own turn.", target="needed"),
    )
    rolls = ("throw", "chill")
    life = Track("health")
    tracks = (Track("snowballs", most=ARMFUL),)

    def start(self, sheet: Sheet) -> Tracks:
        return Tracks()

    def round(self, t: AnyTable) -> None:
        t.then(*(Act(who) for who in t.standing))

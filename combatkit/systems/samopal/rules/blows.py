"""What follows from an action: its test, the target's dodge, and the damage."""

from typing import NamedTuple, TypeAlias

from combatkit import engine
from combatkit.engine import Choice, Move, Objection, Reading, Roll, Step, Wound
from combatkit.systems.samopal import rulebook
from combatkit.systems.samopal.rules.rolls import Roller
from combatkit.systems.samopal.sheet import HouseRules, Sheet

ACTIONS = 3
DODGE, TAKE = Move("dodge"), Move("take")


class Tracks(NamedTuple):
    actions: int = ACTIONS
    prepared: str = ""
    hidden: bool = False
    dodges_free: bool = False
    """An action has already paid for all dodges until the fighter's turn."""

    @property
    def can_dodge(self) -> bool:
        return self.dodges_free or self.actions > 0

    def after_dodge(self, rules: HouseRules) -> "Tracks":
        if self.dodges_free:
            return self
        return self._replace(actions=self.actions - 1, dodges_free=rules.dodge_cost == "once")


Table: TypeAlias = engine.Table[Sheet, Tracks, None, HouseRules]


def roller(t: Table, who: int, difficulty: int | None = None) -> Roller:
    return Roller(t.sheets[who], t.rules, who, difficulty)


def actions_text(count: int) -> str:
    return f"{count or 'no'} action{'s' * (count != 1)}"


class Attempt(Step):
    """A d100 that waits to be thrown."""

    who: int
    difficulty: int | None

    def roller(self, t: Table) -> Roller:
        return roller(t, self.who, self.difficulty)


class StatTest(Attempt):
    stat: str
    skill: str

    def ask(self, t: Table) -> Roll:
        return self.roller(t).test(self.stat, self.skill)

    def rolled(self, t: Table, reading: Reading) -> None:
        """What a test achieves is for the GM to tell."""


class Hide(Attempt):
    def ask(self, t: Table) -> Roll:
        return self.roller(t).hide()

    def rolled(self, t: Table, reading: Reading) -> None:
        if reading.passed:
            t.set(self.who, hidden=True)
            t.add(f"{t.names[self.who]} is in cover until their next turn.", *t.rules.resting_on("cover"))
        elif t.tracks[self.who].hidden:
            t.add(f"{t.names[self.who]} keeps the cover already found.")


class Prepare(Attempt):
    miracle: str

    def ask(self, t: Table) -> Roll:
        return self.roller(t).prepare(self.miracle)

    def rolled(self, t: Table, reading: Reading) -> None:
        held = t.tracks[self.who].prepared
        if reading.passed:
            t.set(self.who, prepared=self.miracle)
            t.add(f"{self.miracle} is ready to cast.")
            if held not in ("", self.miracle):
                t.add(f"It replaces {held}.", rulebook.ONE_HELD)
        elif held:
            t.add(f"{t.names[self.who]} still holds {held}.", rulebook.ONE_HELD)


class Strike(Attempt):
    """An attack, or the aim of a miracle."""

    target: int
    thing: str

    def ask(self, t: Table) -> Roll:
        hidden = t.tracks[self.target].hidden
        if self.thing in t.sheets[self.who].miracles:
            return self.roller(t).aim(self.thing, hidden)
        return self.roller(t).attack(self.thing, hidden)

    def rolled(self, t: Table, reading: Reading) -> None:
        if reading.passed:
            t.then(Defend(self.target, self.who, self.thing))
        elif self.thing in t.sheets[self.who].miracles:
            t.add(f"{self.thing} misses, and is spent.", rulebook.ONE_HELD)


class Defend(Step):
    needs = ("who", "attacker")

    who: int
    attacker: int
    thing: str

    def ask(self, t: Table) -> Choice | None:
        if not t.tracks[self.who].can_dodge:
            return None
        return Choice(
            self.who, (DODGE, TAKE), f"{t.names[self.attacker]} hits with {self.thing}. Dodge it, or take it?"
        )

    def objection(self, t: Table, move: Move) -> Objection | None:
        if move.word in (DODGE.word, TAKE.word):
            return None
        return Objection(f"{t.names[self.who]} has been hit, and must first dodge or take it.", "M5")

    def chose(self, t: Table, move: Move) -> None:
        name, before = t.names[self.who], t.tracks[self.who]
        if move == TAKE:
            t.say(f"{name} takes the hit.", "M4")
            t.then(Effect(self.attacker, self.who, self.thing))
            return
        after = before.after_dodge(t.rules)
        t.set(self.who, actions=after.actions, dodges_free=after.dodges_free)
        cost = "at no further cost" if before.dodges_free else f"which leaves {actions_text(after.actions)}"
        coming = "" if before.dodges_free else " for their coming turn"
        t.say(f"{name} tries to dodge, {cost}{coming}.", rulebook.DODGE_COST)
        t.then(Dodge(self.who, move.granted("difficulty"), self.attacker, self.thing))

    def run(self, t: Table) -> None:
        t.say(f"{t.names[self.who]} has no action left to dodge with.", rulebook.DODGE_COST)
        t.then(Effect(self.attacker, self.who, self.thing))


class Dodge(Attempt):
    needs = ("who", "attacker")

    attacker: int
    thing: str

    def ask(self, t: Table) -> Roll:
        return self.roller(t).dodge()

    def rolled(self, t: Table, reading: Reading) -> None:
        if reading.passed:
            t.add("The hit does nothing.")
        else:
            t.then(Effect(self.attacker, self.who, self.thing))


class Effect(Step):
    """Damage or healing. With no target, it falls on every enemy."""

    who: int
    target: int | None
    thing: str

    def ask(self, t: Table) -> Roll:
        return roller(t, self.who).effect(self.thing)

    def rolled(self, t: Table, reading: Reading) -> None:
        # A minus from the GM must not turn a blow into healing, or healing into a blow.
        if reading.value <= 0:
            t.add("That does nothing.")
            return
        miracle = t.sheets[self.who].miracles.get(self.thing)
        amount = -reading.value if miracle and miracle.heals else reading.value
        for target in t.enemies(self.who) if self.target is None else [self.target]:
            cites = ("M7" if miracle else "M6", *t.sheets[target].resting_on("health"))
            t.then(Wound(target, amount, self.who, cites))

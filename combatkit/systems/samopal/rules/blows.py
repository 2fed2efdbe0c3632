"""What follows from an action: its test, the target's dodge, and the damage."""

from collections.abc import Callable
from functools import lru_cache
from typing import NamedTuple, TypeAlias

from combatkit import engine
from combatkit.engine import Cast, Choice, Move, Objection, Reading, Roll, Step, Wound
from combatkit.messages import msg, msg_n
from combatkit.systems.samopal import rulebook
from combatkit.systems.samopal.rules.rolls import Roller
from combatkit.systems.samopal.sheet import HouseRules, Sheet, shown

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


def roller(t: Table, who: int) -> Roller:
    return Roller(t.sheets[who], t.rules, who)


@lru_cache(maxsize=4096)
def _roll(cast: Cast, who: int, difficulty: int | None, kind: Callable[..., Roll], *details: object) -> Roll:
    """`kind` is a method of `Roller`."""
    return kind(Roller(cast.sheets[who], cast.rules, who, difficulty), *details)


class D100Step(Step):
    """A d100 that waits to be thrown."""

    who: int
    difficulty: int | None

    def roll(self, t: Table, kind: Callable[..., Roll], *details: object) -> Roll:
        return _roll(t.cast, self.who, self.difficulty, kind, *details)


class StatTest(D100Step):
    stat: str
    skill: str

    def ask(self, t: Table) -> Roll:
        return self.roll(t, Roller.test, self.stat, self.skill)

    def rolled(self, t: Table, reading: Reading) -> None:
        """What a test achieves is for the GM to tell."""


class Hide(D100Step):
    def ask(self, t: Table) -> Roll:
        return self.roll(t, Roller.hide)

    def rolled(self, t: Table, reading: Reading) -> None:
        if reading.passed:
            t.set(self.who, hidden=True)
            t.add(
                msg("{name} is in cover until their next turn.", name=t.names[self.who]),
                *t.rules.resting_on("cover"),
            )
        elif t.tracks[self.who].hidden:
            t.add(msg("{name} keeps the cover already found.", name=t.names[self.who]))


class Prepare(D100Step):
    miracle: str

    def ask(self, t: Table) -> Roll:
        return self.roll(t, Roller.prepare, self.miracle)

    def rolled(self, t: Table, reading: Reading) -> None:
        held = t.tracks[self.who].prepared
        if reading.passed:
            t.set(self.who, prepared=self.miracle)
            t.add(msg("{miracle} is ready to cast.", miracle=self.miracle))
            if held not in ("", self.miracle):
                t.add(msg("It replaces {held}.", held=held), rulebook.ONE_HELD)
        elif held:
            t.add(msg("{name} still holds {held}.", name=t.names[self.who], held=held), rulebook.ONE_HELD)


class Strike(D100Step):
    """An attack, or the aim of a miracle."""

    target: int
    thing: str

    def ask(self, t: Table) -> Roll:
        kind = Roller.aim if self.thing in t.sheets[self.who].miracles else Roller.attack
        return self.roll(t, kind, self.thing, t.tracks[self.target].hidden)

    def rolled(self, t: Table, reading: Reading) -> None:
        if reading.passed:
            t.then(Defend(self.target, self.who, self.thing))
        elif self.thing in t.sheets[self.who].miracles:
            t.add(msg("{thing} misses, and is spent.", thing=self.thing), rulebook.ONE_HELD)


@lru_cache(maxsize=4096)
def _dodge_or_take(who: int, attacker: str, thing: str) -> Choice:
    prompt = msg("{name} hits with {thing}. Dodge it, or take it?", name=attacker, thing=shown(thing))
    return Choice(who, (DODGE, TAKE), prompt)


class Defend(Step):
    needs = ("who", "attacker")

    who: int
    attacker: int
    thing: str

    def ask(self, t: Table) -> Choice | None:
        if not t.tracks[self.who].can_dodge:
            return None
        return _dodge_or_take(self.who, t.names[self.attacker], self.thing)

    def objection(self, t: Table, move: Move) -> Objection | None:
        if move.word in (DODGE.word, TAKE.word):
            return None
        return Objection(
            msg("{name} has been hit, and must first dodge or take it.", name=t.names[self.who]), "M5"
        )

    def chose(self, t: Table, move: Move) -> None:
        name, before = t.names[self.who], t.tracks[self.who]
        if move == TAKE:
            t.say(msg("{name} takes the hit.", name=name), "M4")
            t.then(Effect(self.attacker, self.who, self.thing))
            return
        after = before.after_dodge(t.rules)
        t.set(self.who, actions=after.actions, dodges_free=after.dodges_free)
        if before.dodges_free:
            words = msg("{name} tries to dodge, at no further cost.", name=name)
        elif not after.actions:
            words = msg("{name} tries to dodge, which leaves no actions for their coming turn.", name=name)
        else:
            words = msg_n(
                "{name} tries to dodge, which leaves {n} action for their coming turn.",
                "{name} tries to dodge, which leaves {n} actions for their coming turn.",
                after.actions,
                name=name,
            )
        t.say(words, rulebook.DODGE_COST)
        t.then(Dodge(self.who, move.granted("difficulty"), self.attacker, self.thing))

    def run(self, t: Table) -> None:
        t.say(msg("{name} has no action left to dodge with.", name=t.names[self.who]), rulebook.DODGE_COST)
        t.then(Effect(self.attacker, self.who, self.thing))


class Dodge(D100Step):
    needs = ("who", "attacker")

    attacker: int
    thing: str

    def ask(self, t: Table) -> Roll:
        return self.roll(t, Roller.dodge)

    def rolled(self, t: Table, reading: Reading) -> None:
        if reading.passed:
            t.add(msg("The hit does nothing."))
        else:
            t.then(Effect(self.attacker, self.who, self.thing))


class Effect(Step):
    """Damage or healing. With no target, it falls on every enemy."""

    who: int
    target: int | None
    thing: str

    def ask(self, t: Table) -> Roll:
        return _roll(t.cast, self.who, None, Roller.effect, self.thing)

    def rolled(self, t: Table, reading: Reading) -> None:
        # A minus from the GM must not turn a blow into healing, or healing into a blow.
        if reading.value <= 0:
            t.add(msg("That does nothing."))
            return
        miracle = t.sheets[self.who].miracles.get(self.thing)
        amount = -reading.value if miracle and miracle.heals else reading.value
        for target in t.enemies(self.who) if self.target is None else [self.target]:
            cites = ("M7" if miracle else "M6", *t.sheets[target].resting_on("health"))
            t.then(Wound(target, amount, self.who, cites))

"""A round, step by step: turns, attacks, armour and morale."""

from typing import NamedTuple, TypeAlias

from combatkit import engine
from combatkit.engine import PASS, Choice, Move, Objection, Reading, Roll, Step, Turn, Wound
from combatkit.systems.kobushi import rulebook
from combatkit.systems.kobushi.rules.blows import Blow, adversary_blow, hero_blow, recoil, strains_armour
from combatkit.systems.kobushi.rules.ranges import RANGES, reaches, step_from, too_close
from combatkit.systems.kobushi.rules.rolls import (
    D20Test,
    Edge,
    d20_test,
    damage_roll,
    morale_roll,
    resistance_roll,
)
from combatkit.systems.kobushi.sheet import HouseRules, Sheet


class Tracks(NamedTuple):
    armour: int
    range: int


MoraleTested: TypeAlias = bool
Table: TypeAlias = engine.Table[Sheet, Tracks, MoraleTested, HouseRules]

ALL_OUT = "all-out"
STEPS = ("approach", "retreat")
WAIT, BREAK = Move("wait"), Move("break")


def gap(t: Table, who: int, other: int) -> int:
    """How many spots lie between two fighters: a place in `RANGES`."""
    return abs(t.tracks[who].range - t.tracks[other].range)


def destination(t: Table, who: int, move: Move) -> int | None:
    assert move.target is not None
    return step_from(t.tracks[who].range, t.tracks[move.target].range, towards=move.word == "approach")


class Act(Turn):
    moved: bool = False

    def ask(self, t: Table) -> Choice:
        enemies, weapons = t.enemies(self.who), t.sheets[self.who].arms or ("",)
        attacks = (
            Move("attack", target, weapon, flags)
            for target in enemies
            for weapon in weapons
            for flags in ((), (ALL_OUT,))
        )
        steps = () if self.moved else (Move(word, target) for target in enemies for word in STEPS)
        prompt = "Attack or wait." if self.moved else "Take a step if you like, then attack or wait."
        return Choice(self.who, self.legal(t, (*attacks, *steps, WAIT)), prompt)

    def complete(self, t: Table, move: Move) -> Move:
        if move.word == "attack" and not move.thing:
            return move._replace(thing=t.sheets[self.who].usual_weapon)
        return move

    def objection(self, t: Table, move: Move) -> Objection | None:
        name = t.names[self.who]
        if move.word in STEPS and self.moved:
            return Objection(f"{name} has already taken this turn's step.", rulebook.ONE_STEP)
        if move.target is None:
            return Objection("Say whom to attack.", "K3") if move.word == "attack" else None
        other, apart = t.names[move.target], gap(t, self.who, move.target)
        if t.cast.sides[move.target] == t.cast.sides[self.who]:
            return Objection(f"{other} is not an enemy of {name}.", "K1" if move.word in STEPS else "K3")
        if move.word == "attack" and not reaches(t.sheets[self.who].kind_of(move.thing), apart):
            return Objection(f"Melee needs an adjacent target, and {other} is {RANGES[apart]}.", "K4")
        if move.word in STEPS and destination(t, self.who, move) is None:
            why = f"already on {other}'s spot" if move.word == "approach" else "at the end of the line"
            return Objection(f"{name} is {why}.", rulebook.ONE_STEP)
        return None

    def plain(self, t: Table, choice: Choice) -> Move:
        target = t.enemies(self.who)[0]
        wishes = (self.complete(t, Move("attack", target)), Move("approach", target), WAIT)
        return next(move for move in wishes if move in choice.moves)

    def chose(self, t: Table, move: Move) -> None:
        if move.target is None:
            t.say(f"{t.names[self.who]} waits.")
        elif move.word == "attack":
            self._attack(t, move.target, move)
        else:
            t.set(self.who, range=destination(t, self.who, move))
            way = "towards" if move.word == "approach" else "away from"
            now = RANGES[gap(t, self.who, move.target)]
            words = f"{t.names[self.who]} steps {way} {t.names[move.target]}: they are now {now}."
            t.say(words, rulebook.SPOTS, rulebook.ONE_STEP)
            t.then(Act(self.who, moved=True))

    def _attack(self, t: Table, target: int, move: Move) -> None:
        sheet, all_out = t.sheets[self.who], ALL_OUT in move.flags
        how = (move.thing and f" with {move.thing}") + ", all out" * all_out
        rules = ("K3", "K10" if sheet.adversary else "K9") if all_out else ("K3",)
        t.say(f"{t.names[self.who]} attacks {t.names[target]}{how}.", *rules)
        edge = _edge(t, self.who, target, move)
        if sheet.adversary:
            t.then(Dodge(target, self.who, all_out, edge))
        else:
            t.then(Attack(self.who, target, move.thing, all_out, edge))


class Attack(Step):
    who: int
    target: int
    weapon: str
    all_out: bool
    edge: Edge

    def ask(self, t: Table) -> D20Test:
        hero, level = t.sheets[self.who], t.sheets[self.target].level
        return d20_test(self.who, "attack", hero, hero.kind_of(self.weapon), level, self.edge)

    def rolled(self, t: Table, reading: Reading) -> None:
        if reading.passed:
            t.then(Damage(self.who, self.target, self.weapon, self.all_out, reading.outcome == "critical"))
        elif self.all_out:
            t.tally("collateral", 1)
            t.say("Something nearby suffers for the all-out miss: collateral +1. The GM says what.", "K9")


class Damage(Step):
    who: int
    target: int
    weapon: str
    all_out: bool
    critical: bool

    def ask(self, t: Table) -> Roll:
        return damage_roll(self.who, self.weapon, t.sheets[self.who].arms[self.weapon].damage, self.all_out)

    def rolled(self, t: Table, reading: Reading) -> None:
        blow = hero_blow(reading.value, self.critical, t.tracks[self.target].armour)
        t.then(Wound(self.target, _told(t, blow), self.who, ("K5",)))


class Dodge(Step):
    """`who` is the hero, and `target` the adversary who attacks."""

    who: int
    target: int
    all_out: bool
    edge: Edge

    def ask(self, t: Table) -> D20Test:
        adversary = t.sheets[self.target]
        return d20_test(self.who, "dodge", t.sheets[self.who], adversary.kind, adversary.level, self.edge)

    def rolled(self, t: Table, reading: Reading) -> None:
        damage, fumbled = t.sheets[self.target].damage or 0, reading.outcome == "fumble"
        if not reading.passed:
            if strains_armour(self.all_out, fumbled):
                t.then(Resistance(self.who))
            t.then(Hit(self.who, _told(t, adversary_blow(damage, self.all_out, fumbled)), self.target))
        elif self.all_out:
            blow = recoil(damage, t.tracks[self.target].armour, t.rules)
            t.then(Wound(self.target, _told(t, blow), self.who, ("K10",)))


class Resistance(Step):
    who: int

    def ask(self, t: Table) -> Roll | None:
        return resistance_roll(self.who, t.sheets[self.who], t.rules) if t.tracks[self.who].armour else None

    def rolled(self, t: Table, reading: Reading) -> None:
        if reading.passed:
            t.add("The armour holds.")
        else:
            _lose_a_point(t, self.who)


class Hit(Step):
    """A blow has landed on a hero, who may still break armour."""

    who: int
    amount: int
    by: int

    def ask(self, t: Table) -> Choice | None:
        if not t.tracks[self.who].armour:
            return None
        return Choice(self.who, (BREAK, PASS), f"Break a point of armour, or take {self.amount} damage?")

    def plain(self, t: Table, choice: Choice) -> Move:
        return BREAK

    def chose(self, t: Table, move: Move) -> None:
        if move == PASS:
            self.run(t)
        else:
            t.say(f"{t.names[self.who]} breaks a point of armour, and takes no damage.", "K7")
            _lose_a_point(t, self.who)

    def run(self, t: Table) -> None:
        t.then(Wound(self.who, self.amount, self.by, ("K5",)))


class TurnEnd(Step):
    """With morale on auto, sees whether the adversaries are shaken."""

    def run(self, t: Table) -> None:
        adversaries = [who for who, sheet in enumerate(t.sheets) if sheet.adversary]
        lost = [who for who in adversaries if who in t.out]
        leader = next((who for who in lost if t.sheets[who].leader), None)
        if leader is None and 2 * len(lost) < len(adversaries):
            return
        t.board = True
        t.cancel(lambda step: isinstance(step, TurnEnd))
        if tested := [who for who in t.standing if t.sheets[who].courage is not None]:
            loss = f"{len(lost)} of their {len(adversaries)}" if leader is None else t.names[leader]
            t.say(f"The adversaries have lost {loss}, and their morale is tested.", rulebook.AUTO_MORALE)
            t.then(*map(Morale, tested))


class Morale(Step):
    who: int

    def ask(self, t: Table) -> Roll:
        return morale_roll(self.who, t.sheets[self.who].courage or 0)

    def rolled(self, t: Table, reading: Reading) -> None:
        if reading.passed:
            t.add(f"{t.names[self.who]} fights on.")
        else:
            t.say(f"{t.names[self.who]} flees or surrenders.", rulebook.FLIGHT)
            t.knock_out(self.who)


def _edge(t: Table, who: int, target: int, move: Move) -> Edge:
    """Gathers, and tells, what bears on the hero's roll."""
    sheet = t.sheets[who]
    hero = t.names[target if sheet.adversary else who]
    words = {word for word, _ in move.grants}
    for word in sorted(words):
        t.add(f"The GM gives {hero} {word}.", "K2")
    if too_close(sheet.kind_of(move.thing), gap(t, who, target), sheet.point_blank):
        word, cite = ("advantage", rulebook.CLOSE_DODGE) if sheet.adversary else ("disadvantage", "K4")
        t.add(f"The shot is at an adjacent target, so {hero} has {word}.", cite)
        words.add(word)
    edge = Edge("advantage" in words, "disadvantage" in words)
    if all(edge):
        t.add("The two cancel out.", rulebook.TWO_D20)
    return edge


def _told(t: Table, blow: Blow) -> int:
    for sentence, cite in blow.working:
        t.add(sentence, cite)
    return blow.amount


def _lose_a_point(t: Table, who: int) -> None:
    left = t.tracks[who].armour - 1
    t.set(who, armour=left)
    t.add(f"Armour: {left + 1} → {left}.")
    if not left:
        t.add("The armour is destroyed.", "K7")

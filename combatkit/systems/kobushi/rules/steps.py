"""A round, step by step: turns, attacks, armour and morale."""

from functools import lru_cache
from typing import NamedTuple, TypeAlias

from combatkit import engine
from combatkit.engine import PASS, Cast, Choice, Move, Objection, Reading, Roll, Step, Turn, Wound
from combatkit.messages import Message, later, msg, term
from combatkit.systems.kobushi import rulebook
from combatkit.systems.kobushi.rules.blows import Blow, adversary_blow, hero_blow, past_armour, recoil
from combatkit.systems.kobushi.rules.ranges import RANGES, reaches, step_from, too_close
from combatkit.systems.kobushi.rules.rolls import (
    D20Test,
    Edge,
    d20_test,
    damage_roll,
    morale_roll,
    resistance_roll,
)
from combatkit.systems.kobushi.sheet import HouseRules, Sheet, weapon_name


class Tracks(NamedTuple):
    armour: int
    range: int


MoraleTested: TypeAlias = bool
Table: TypeAlias = engine.Table[Sheet, Tracks, MoraleTested, HouseRules]
EnemySpots: TypeAlias = tuple[tuple[int, int], ...]
"""Each enemy's number and spot."""

ALL_OUT = "all-out"
STEPS = ("approach", "retreat")
WAIT, BREAK = Move("wait"), Move("break")

_EVEN = Edge()
_RANGE_NAMES = tuple(later(term, name) for name in RANGES)


def gap(t: Table, who: int, other: int) -> int:
    """How many spots lie between two fighters: a place in `RANGES`."""
    return abs(t.tracks[who].range - t.tracks[other].range)


def destination(t: Table, who: int, move: Move) -> int | None:
    assert move.target is not None
    return step_from(t.tracks[who].range, t.tracks[move.target].range, towards=move.word == "approach")


def soak(t: Table, who: int) -> int:
    """What comes off each hit on this fighter. A hero's armour is for breaking instead."""
    return t.tracks[who].armour if t.sheets[who].adversary else 0


@lru_cache(maxsize=2048)
def _turn(cast: Cast, who: int, moved: bool, spot: int, enemies: EnemySpots) -> Choice:
    kinds, attacks, steps = cast.sheets[who].attack_kinds, list[Move](), list[Move]()
    for enemy in enemies:
        found = _moves_against(kinds, spot, *enemy)
        attacks += found[0]
        steps += found[1]
    if moved:
        return Choice(who, (*attacks, WAIT), msg("Attack or wait."))
    return Choice(who, (*attacks, *steps, WAIT), msg("Take a step if you like, then attack or wait."))


@lru_cache(maxsize=4096)
def _moves_against(
    kinds: tuple[tuple[str, str], ...], spot: int, target: int, their_spot: int
) -> tuple[tuple[Move, ...], tuple[Move, ...]]:
    """The attacks that reach an enemy, and the steps that can be taken towards them or away."""
    attacks = (
        Move("attack", target, weapon, flags)
        for weapon, kind in kinds
        if reaches(kind, abs(spot - their_spot))
        for flags in ((), (ALL_OUT,))
    )
    steps = (
        Move(word, target) for word in STEPS if step_from(spot, their_spot, word == "approach") is not None
    )
    return tuple(attacks), tuple(steps)


def enemy_spots(t: Table, who: int) -> EnemySpots:
    tracks = t.tracks
    return tuple([(enemy, tracks[enemy].range) for enemy in t.enemies(who)])


class Act(Turn):
    moved: bool = False

    def ask(self, t: Table) -> Choice:
        return _turn(t.cast, self.who, self.moved, t.tracks[self.who].range, enemy_spots(t, self.who))

    def complete(self, t: Table, move: Move) -> Move:
        if move.word == "attack" and not move.thing:
            return move._replace(thing=t.sheets[self.who].usual_weapon)
        return move

    def objection(self, t: Table, move: Move) -> Objection | None:
        name = t.names[self.who]
        if move.word in STEPS and self.moved:
            return Objection(msg("{name} has already taken this turn's step.", name=name), rulebook.ONE_STEP)
        if move.target is None:
            return Objection(msg("Say whom to attack."), "K3") if move.word == "attack" else None
        other, apart = t.names[move.target], gap(t, self.who, move.target)
        if t.sides[move.target] == t.sides[self.who]:
            reason = msg("{other} is not an enemy of {name}.", other=other, name=name)
            return Objection(reason, "K1" if move.word in STEPS else "K3")
        if move.word == "attack" and not reaches(t.sheets[self.who].kind_of(move.thing), apart):
            reason = msg(
                "Melee needs an adjacent target, and {other} is {range}.",
                other=other,
                range=_RANGE_NAMES[apart],
            )
            return Objection(reason, "K4")
        if move.word not in STEPS or destination(t, self.who, move) is not None:
            return None
        if move.word == "approach":
            return Objection(
                msg("{name} is already on {other}'s spot.", name=name, other=other), rulebook.ONE_STEP
            )
        return Objection(msg("{name} is at the end of the line.", name=name), rulebook.ONE_STEP)

    def plain(self, t: Table, choice: Choice) -> Move:
        target = t.enemies(self.who)[0]
        wishes = (self.complete(t, Move("attack", target)), Move("approach", target), WAIT)
        return next(move for move in wishes if move in choice.moves)

    def chose(self, t: Table, move: Move) -> None:
        if move.target is None:
            t.say(msg("{name} waits.", name=t.names[self.who]))
        elif move.word == "attack":
            self._attack(t, move.target, move)
        else:
            self._step(t, move.target, move)

    def _step(self, t: Table, target: int, move: Move) -> None:
        t.set(self.who, range=destination(t, self.who, move))
        parts = {
            "name": t.names[self.who],
            "other": t.names[target],
            "range": _RANGE_NAMES[gap(t, self.who, target)],
        }
        if move.word == "approach":
            words = msg("{name} steps towards {other}: they are now {range}.", **parts)
        else:
            words = msg("{name} steps away from {other}: they are now {range}.", **parts)
        t.say(words, rulebook.SPOTS, rulebook.ONE_STEP)
        t.then(Act(self.who, moved=True))

    def _attack(self, t: Table, target: int, move: Move) -> None:
        sheet, all_out = t.sheets[self.who], ALL_OUT in move.flags
        if t.logging:
            rules = ("K3", "K10" if sheet.adversary else "K9") if all_out else ("K3",)
            t.say(_declared(t.names[self.who], t.names[target], move.thing, all_out), *rules)
        if not sheet.adversary:
            t.then(Attack(self.who, target, move.thing, all_out, _edge(t, self.who, target, move)))
        elif not t.sheets[target].adversary:
            t.then(Dodge(target, self.who, all_out, _edge(t, self.who, target, move)))
        else:
            t.add(msg("Adversaries do not roll, so the blow lands."), rulebook.TURNCOATS)
            blow = past_armour(adversary_blow(sheet.damage or 0, all_out, False), t.tracks[target].armour)
            t.then(Wound(target, _told(t, blow), self.who, ("K5",)))


@lru_cache(maxsize=4096)
def _attack_test(cast: Cast, who: int, target: int, weapon: str, edge: Edge) -> D20Test:
    hero = cast.sheets[who]
    return d20_test(who, "attack", hero, hero.kind_of(weapon), cast.sheets[target].level, edge)


@lru_cache(maxsize=4096)
def _dodge_test(cast: Cast, who: int, attacker: int, edge: Edge) -> D20Test:
    adversary = cast.sheets[attacker]
    return d20_test(who, "dodge", cast.sheets[who], adversary.kind, adversary.level, edge)


class Attack(Step):
    who: int
    target: int
    weapon: str
    all_out: bool
    edge: Edge

    def ask(self, t: Table) -> D20Test:
        return _attack_test(t.cast, self.who, self.target, self.weapon, self.edge)

    def rolled(self, t: Table, reading: Reading) -> None:
        if reading.passed:
            t.then(Damage(self.who, self.target, self.weapon, self.all_out, reading.outcome == "critical"))
        elif self.all_out:
            t.tally("collateral", 1)
            t.say(
                msg("Something nearby suffers for the all-out miss: collateral +1. The GM says what."), "K9"
            )


class Damage(Step):
    who: int
    target: int
    weapon: str
    all_out: bool
    critical: bool

    def ask(self, t: Table) -> Roll:
        return damage_roll(self.who, self.weapon, t.sheets[self.who].arms[self.weapon].damage, self.all_out)

    def rolled(self, t: Table, reading: Reading) -> None:
        amount = _told(t, hero_blow(reading.value, self.critical, soak(t, self.target)))
        if t.sheets[self.target].adversary:
            t.then(Wound(self.target, amount, self.who, ("K5",)))
        else:
            t.add(msg("The blow lands on a hero."), rulebook.TURNCOATS)
            t.then(Hit(self.target, amount, self.who))


class Dodge(Step):
    """`who` is the hero, and `target` the adversary who attacks."""

    who: int
    target: int
    all_out: bool
    edge: Edge

    def ask(self, t: Table) -> D20Test:
        return _dodge_test(t.cast, self.who, self.target, self.edge)

    def rolled(self, t: Table, reading: Reading) -> None:
        damage, fumbled = t.sheets[self.target].damage or 0, reading.outcome == "fumble"
        if not reading.passed:
            if self.all_out and fumbled:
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
            t.add(msg("The armour holds."))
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
        return Choice(
            self.who,
            (BREAK, PASS),
            msg("Break a point of armour, or take {amount} damage?", amount=self.amount),
        )

    def plain(self, t: Table, choice: Choice) -> Move:
        return BREAK

    def chose(self, t: Table, move: Move) -> None:
        if move == PASS:
            self.run(t)
        else:
            t.say(msg("{name} breaks a point of armour, and takes no damage.", name=t.names[self.who]), "K7")
            _lose_a_point(t, self.who)

    def run(self, t: Table) -> None:
        t.then(Wound(self.who, self.amount, self.by, ("K5",)))


class TurnEnd(Step):
    """With morale on auto, sees whether the adversaries are shaken."""

    def run(self, t: Table) -> None:
        waiting, first_sides = t.waiting, t.cast.sides
        adversaries = [
            who
            for who, sheet in enumerate(t.sheets)
            if sheet.adversary and who not in waiting and t.sides[who] == first_sides[who]
        ]
        lost = [who for who in adversaries if who in t.out]
        leader = next((who for who in lost if t.sheets[who].leader), None)
        # With nobody there to be shaken, the test is kept for those still to come.
        if len(lost) == len(adversaries) or (leader is None and 2 * len(lost) < len(adversaries)):
            return
        t.board = True
        t.cancel(lambda step: isinstance(step, TurnEnd))
        tested = [who for who in adversaries if who not in t.out and t.sheets[who].courage is not None]
        if not tested:
            return
        if leader is None:
            loss = msg(
                "The adversaries have lost {lost} of their {all}, and their morale is tested.",
                lost=len(lost),
                all=len(adversaries),
            )
        else:
            loss = msg(
                "The adversaries have lost {leader}, and their morale is tested.", leader=t.names[leader]
            )
        t.say(loss, rulebook.AUTO_MORALE)
        t.then(*map(Morale, tested))


class Morale(Step):
    who: int

    def ask(self, t: Table) -> Roll:
        return morale_roll(self.who, t.sheets[self.who].courage or 0)

    def rolled(self, t: Table, reading: Reading) -> None:
        if reading.passed:
            t.add(msg("{name} fights on.", name=t.names[self.who]))
        else:
            t.say(msg("{name} flees or surrenders.", name=t.names[self.who]), rulebook.FLIGHT)
            t.knock_out(self.who)


def _declared(name: str, target: str, weapon: str, all_out: bool) -> Message:
    parts = {"name": name, "target": target, "weapon": weapon_name(weapon)}
    if weapon and all_out:
        return msg("{name} attacks {target} with {weapon}, all out.", **parts)
    if weapon:
        return msg("{name} attacks {target} with {weapon}.", **parts)
    return (
        msg("{name} attacks {target}, all out.", **parts)
        if all_out
        else msg("{name} attacks {target}.", **parts)
    )


def _edge(t: Table, who: int, target: int, move: Move) -> Edge:
    """Gathers, and tells, what bears on the hero's roll."""
    sheet = t.sheets[who]
    hero = t.names[target if sheet.adversary else who]
    edge = Edge(bool(move.granted("advantage")), bool(move.granted("disadvantage"))) if move.grants else _EVEN
    if edge.advantage:
        t.add(msg("The GM gives {hero} advantage.", hero=hero), "K2")
    if edge.disadvantage:
        t.add(msg("The GM gives {hero} disadvantage.", hero=hero), "K2")
    if too_close(sheet.kind_of(move.thing), gap(t, who, target), sheet.point_blank):
        if sheet.adversary:
            t.add(
                msg("The shot is at an adjacent target, so {hero} has advantage.", hero=hero),
                rulebook.CLOSE_DODGE,
            )
            edge = edge._replace(advantage=True)
        else:
            t.add(msg("The shot is at an adjacent target, so {hero} has disadvantage.", hero=hero), "K4")
            edge = edge._replace(disadvantage=True)
    if all(edge):
        t.add(msg("The two cancel out."), rulebook.TWO_D20)
    return edge


def _told(t: Table, blow: Blow) -> int:
    for sentence, cite in blow.working:
        t.add(sentence, cite)
    return blow.amount


def _lose_a_point(t: Table, who: int) -> None:
    left = t.tracks[who].armour - 1
    t.set(who, armour=left)
    t.add(msg("Armour: {before} → {after}.", before=left + 1, after=left))
    if not left:
        t.add(msg("The armour is destroyed."), "K7")

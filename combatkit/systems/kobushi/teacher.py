"""For exercises and drills: random fighters, the facts to show, and the classic mistakes."""

from collections.abc import Collection, Iterator
from dataclasses import replace
from random import Random

from combatkit.engine import Cite, Move, Roll, Snapshot, Term, terms
from combatkit.engine.teaching import Case, Facts, Misroll, Riddle, SheetData, Slip, Teacher
from combatkit.messages import Text, later, msg, msg_n, term
from combatkit.systems.kobushi.rules.blows import hero_blow
from combatkit.systems.kobushi.rules.ranges import RANGES, reaches, too_close
from combatkit.systems.kobushi.rules.rolls import D20Test
from combatkit.systems.kobushi.rules.steps import (
    Act,
    Attack,
    Damage,
    Dodge,
    Hit,
    Morale,
    Resistance,
    destination,
    gap,
)
from combatkit.systems.kobushi.sheet import BUNDLED, CHARACTERISTICS, Sheet

_EDGES = {1: msg("advantage"), -1: msg("disadvantage"), 0: msg("neither")}
_EDGE_REASONS: dict[Text, Text] = {
    _EDGES[1]: msg(
        "Advantage goes to a hero who dodges an awkward shot: one from an adjacent enemy with no point blank."
    ),
    _EDGES[-1]: msg("Disadvantage falls on a hero who shoots at an adjacent enemy, and has no point blank."),
    _EDGES[0]: msg("The range matters to a shot. Look at it again, and at who has point blank."),
}


class KobushiTeacher(Teacher):
    def sheets(self, rng: Random) -> list[SheetData]:
        heroes = [sheet for sheet in BUNDLED.values() if not sheet.get("adversary")]
        foes = [sheet for sheet in BUNDLED.values() if sheet.get("adversary")]
        hero = self.shaken(rng, rng.choice(heroes), CHARACTERISTICS.values())
        foe = self.shaken(rng, rng.choice(foes), ("level", "armour", "courage"))
        return [
            {**hero, "health": 30, "armour": rng.choice((0, 0, 2)), "range": rng.choice(RANGES[:2])},
            {**foe, "health": 30, "damage": rng.randint(2, 7), "range": rng.choice(RANGES[:3])},
        ]

    def twist(self, now: Snapshot, move: Move, rng: Random) -> tuple[int, Move] | None:
        shaken = [who for who, sheet in enumerate(now.cast.sheets) if sheet.courage is not None]
        if shaken and isinstance(now.stop.position.agenda[0], Act) and rng.random() < 0.06:
            return shaken[0], Move("morale")
        return None

    def facts(self, case: Case, who: int, named: Collection[str]) -> Facts:
        sheet = case.t.sheets[who]
        role = {"adversary" if sheet.adversary else msg("hero"): True, "level": sheet.level}
        common = {**role, "armour": case.t.tracks[who].armour, "point_blank": sheet.point_blank}
        if sheet.adversary:
            courage = sheet.courage if isinstance(case.step, Morale) else None
            return {**common, "courage": courage, "attack": _blow(sheet.damage, sheet.kind)}
        difficulties = {name: f"{getattr(sheet, name)}+" for name in CHARACTERISTICS.values()}
        arms = {name: _blow(arm.damage, arm.kind) for name, arm in sheet.arms.items() if name in named}
        return {**common, **difficulties, **arms}

    def notes(self, case: Case, kind: str) -> Iterator[Text]:
        step, t = case.step, case.t
        if isinstance(step, Resistance):
            yield msg("The resistance die must reach {target}.", target=t.rules.resistance_target)
        if isinstance(step, Act) and step.moved:
            yield msg("{name} has taken a step this turn.", name=t.names[step.who])
        if isinstance(step, Act | Attack | Dodge):
            for other in t.enemies(step.who) if isinstance(step, Act) else [step.target]:
                apart = later(term, RANGES[gap(t, step.who, other)])
                yield msg(
                    "The range between {name} and {other} is {range}.",
                    name=t.names[step.who],
                    other=t.names[other],
                    range=apart,
                )

    def prompt(self, case: Case, track: str, who: int) -> Text | None:
        if track != "armour":
            return None
        return msg_n(
            "Before this, {name} had {n} point of armour. How many are left?",
            "Before this, {name} had {n} points of armour. How many are left?",
            case.t.tracks[who].armour,
            name=case.t.names[who],
        )

    def deciding_rule(self, case: Case, kind: str) -> Cite | None:
        roll, throw = case.roll, case.throw
        if kind == "armour":
            return "K12" if isinstance(case.step, Resistance) else "K7"
        if kind == "target" and isinstance(roll, D20Test):
            return "K6" if any(part.key == "level" for part in roll.goal) else "K3"
        if kind != "outcome" or throw is None or not isinstance(roll, D20Test):
            return None
        return {"critical": "K11", "fumble": "K12"}.get(throw.reading.outcome or "", "K2")

    def merits(self, case: Case, move: Move) -> Iterator[Text]:
        step, t = case.step, case.t
        if isinstance(step, Hit):
            figures = {"damage": step.amount, "health": case.now.life[step.who], "name": t.names[step.who]}
            if move.word == "break":
                yield msg(
                    "The point stops {damage} damage now, and is not there for a bigger blow.", **figures
                )
            else:
                yield msg(
                    "{name} loses {damage} of {health} health, and keeps the point for a later blow.",
                    **figures,
                )
        elif isinstance(step, Act) and move.word == "attack":
            yield _force(t.sheets[step.who], move)
        elif isinstance(step, Act) and move.target is not None:
            yield from _after_a_step(case, step.who, move)
        else:
            yield msg("Waiting gives up this turn's attack.")

    def rule_of(self, roll: Roll, term: Term) -> Cite | None:
        return "K6" if term.key == "level" else None

    def slips(self, case: Case) -> Iterator[Misroll | Slip]:
        step, roll = case.step, case.roll
        if isinstance(roll, D20Test) and isinstance(step, Attack | Dodge):
            yield from _test_slips(case, step, roll)
        if isinstance(step, Damage) and case.throw:
            yield from _hero_blow_slips(case, step, case.throw.total)
        if isinstance(step, Dodge) and case.throw:
            yield from _adversary_blow_slips(case, step)
        if isinstance(step, Hit) and case.chosen and case.chosen.move.word == "break":
            for amount in (step.amount, step.amount - 1):
                yield Slip("damage", amount, msg("One broken point stops the whole blow."), "K7", step.who)

    def tempting(self, case: Case, move: Move) -> bool:
        # The spots are not shown, so the end of the line could not be seen.
        return move.word != "retreat" or (isinstance(case.step, Act) and case.step.moved)

    def riddles(self, case: Case) -> Iterator[Riddle]:
        step, roll, t = case.step, case.roll, case.t
        if not isinstance(roll, D20Test) or not isinstance(step, Attack | Dodge) or case.after:
            return
        attacker, weapon = (step.who, step.weapon) if isinstance(step, Attack) else (step.target, "")
        kind, name = t.sheets[attacker].kind_of(weapon), t.names[roll.who]
        tested = later(term, roll.characteristic)
        working = msg(
            "Heroes throw every d20, and a {kind} attack tests {characteristic}, both ways.",
            kind=later(term, kind),
            characteristic=tested,
        )
        wrong: dict[Text, Text] = {
            later(term, each): msg(
                "That is tested for a {kind} attack. Look at the kind of this one.", kind=later(term, other)
            )
            for other, each in CHARACTERISTICS.items()
        }
        prompt = msg("What does {name} test?", name=name)
        yield Riddle("characteristic", prompt, tested, "K3", tuple(wrong), working, wrong=wrong)
        if kind == "ranged":
            working = msg("A shot at an adjacent target is awkward, unless the shooter has point blank.")
            prompt = msg("Does {name} roll with advantage, or with disadvantage?", name=name)
            yield Riddle(
                "advantage",
                prompt,
                _EDGES[roll.edge.net],
                "K4",
                tuple(_EDGE_REASONS),
                working,
                wrong=_EDGE_REASONS,
            )

    def worth_asking(self, case: Case, kind: str) -> bool:
        if kind == "legal":
            return isinstance(case.step, Act)
        if kind == "armour":
            return isinstance(case.step, Resistance)
        return kind != "total" and not (kind == "target" and isinstance(case.step, Morale))


def _blow(damage: object, kind: str) -> Text:
    return msg("{damage} damage, {kind}", damage=damage, kind=later(term, kind))


def _force(sheet: Sheet, attack: Move) -> Text:
    if sheet.adversary and attack.flags:
        return msg("All out, the blow does double damage, but recoils if it is dodged.")
    if sheet.adversary:
        return msg("The blow does {damage} damage, and risks no recoil.", damage=sheet.damage)
    dice = sheet.arms[attack.thing].damage
    if attack.flags:
        return msg("A hit throws {dice}, and all out those dice can explode.", dice=dice)
    return msg("A hit throws {dice}, and held back those dice cannot explode.", dice=dice)


def _after_a_step(case: Case, who: int, step: Move) -> Iterator[Text]:
    t, spot = case.t, destination(case.t, who, step)
    assert step.target is not None and spot is not None
    apart, sheet, name = abs(spot - t.tracks[step.target].range), t.sheets[who], t.names[who]
    yield msg(
        "The step makes the range to {name} {range}.",
        name=t.names[step.target],
        range=later(term, RANGES[apart]),
    )
    other = t.sheets[step.target]
    if not reaches(other.kind_of(other.usual_weapon), max(0, apart - 1)):
        yield msg("{name} fights in melee, and cannot close that in one step.", name=t.names[step.target])
    kind = sheet.kind_of(sheet.usual_weapon)
    if not reaches(kind, apart):
        yield msg("From there, {name}'s usual attack cannot reach.", name=name)
    elif too_close(kind, apart, sheet.point_blank):
        yield msg("From there, {name}'s shot is an awkward one.", name=name)
    else:
        yield msg("From there, {name} can still attack in this turn, with no penalty.", name=name)


def _test_slips(case: Case, step: Attack | Dodge, roll: D20Test) -> Iterator[Misroll | Slip]:
    hero, level = case.t.sheets[step.who], case.t.sheets[step.target].level
    if hero.level > level:
        easier = roll.goal + terms((level - hero.level, ""))
        yield Misroll(replace(roll, goal=easier), msg("Outranking an opponent brings no bonus."), "K6")
    if level > hero.level:
        yield Misroll(
            replace(roll, goal=roll.goal[:1]), msg("A higher-level opponent raises the difficulty."), "K6"
        )
    if case.throw is None:
        for other in CHARACTERISTICS.values():
            wrong = replace(roll, goal=(Term(getattr(hero, other)), *roll.goal[1:]))
            yield Misroll(
                wrong,
                msg(
                    "That is the figure for {characteristic}. The kind of attack picks another.",
                    characteristic=later(term, other),
                ),
                "K3",
            )
        return
    natural = case.throw.natural
    if natural == 20:
        wrong_way = "success" if roll.name == "attack" else "critical"
        yield Slip("outcome", wrong_way, msg("A 20 is a critical on an attack, and only there."), "K11")
    if natural == 1:
        wrong_way = "failure" if roll.name == "dodge" else "fumble"
        yield Slip("outcome", wrong_way, msg("A 1 is a fumble on a dodge, and only there."), "K12")
    for die in case.throw.dice:
        cause = msg("This roll has {edge}, so it is the other die that counts.", edge=_EDGES[roll.edge.net])
        yield Slip("outcome", roll.read(die.face, ()).outcome or "", cause, "K4")


def _hero_blow_slips(case: Case, step: Damage, rolled: int) -> Iterator[Slip]:
    armour, who = case.t.tracks[step.target].armour, step.target
    yield Slip(
        "damage", hero_blow(rolled, step.critical, 0).amount, msg("Armour comes off every hit."), "K8", who
    )
    if hero_blow(rolled, step.critical, 0).amount <= armour:
        yield Slip("damage", 0, msg("A hit always does at least 1."), "K8", who)
    if step.critical:
        plain = hero_blow(rolled, False, armour).amount
        yield Slip("damage", plain, msg("A critical doubles the damage roll."), "K11", who)
        yield Slip("damage", 2 * plain, msg("Double first, and take the armour off afterwards."), "K11", who)
    if case.throw and any(die.exploded for die in case.throw.dice):
        first = sum(die.face for die in case.throw.dice[: len(case.throw.roll.dice.sides)])
        unexploded = hero_blow(first, step.critical, armour).amount
        yield Slip("damage", unexploded, msg("The extra dice of an explosion are added."), "K9", who)
    elif step.all_out:
        doubled = hero_blow(2 * rolled, step.critical, armour).amount
        yield Slip(
            "damage",
            doubled,
            msg("A hero who goes all out makes dice explode, and doubles nothing."),
            "K9",
            who,
        )


def _adversary_blow_slips(case: Case, step: Dodge) -> Iterator[Slip]:
    assert case.throw is not None
    damage, reading = case.t.sheets[step.target].damage or 0, case.throw.reading
    if reading.passed and step.all_out:
        yield Slip(
            "damage", 0, msg("An all-out attack that is dodged recoils on the adversary."), "K10", step.target
        )
        yield Slip(
            "damage", damage, msg("The adversary's own armour comes off the recoil."), "K10", step.target
        )
    # A hero with armour has still to choose whether to break it.
    if reading.passed or case.t.tracks[step.who].armour:
        return
    if reading.outcome == "fumble":
        yield Slip("damage", damage * (1 + step.all_out), msg("A fumbled dodge hurts more."), "K12", step.who)
        if step.all_out:
            yield Slip(
                "damage", 4 * damage, msg("All out and fumbled is three times, not four."), "K12", step.who
            )
    elif step.all_out:
        yield Slip(
            "damage", damage, msg("An adversary's all-out attack does double damage."), "K10", step.who
        )

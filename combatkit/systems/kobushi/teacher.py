"""For exercises and drills: random fighters, the facts to show, and the classic mistakes."""

from collections.abc import Collection, Iterator
from dataclasses import replace
from random import Random

from combatkit.engine import Cite, Move, Roll, Term, terms
from combatkit.engine.history.snapshots import Snapshot
from combatkit.engine.teaching import Case, Facts, Misroll, Riddle, SheetData, Slip, Teacher
from combatkit.systems.kobushi.rules.blows import hero_blow
from combatkit.systems.kobushi.rules.ranges import RANGES
from combatkit.systems.kobushi.rules.rolls import D20Test
from combatkit.systems.kobushi.rules.steps import Act, Attack, Damage, Dodge, Hit, Morale, Resistance, gap
from combatkit.systems.kobushi.sheet import BUNDLED, CHARACTERISTICS

_EDGES = ("advantage", "disadvantage", "neither")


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
        role = {"adversary" if sheet.adversary else "hero": True, "level": sheet.level}
        common = {**role, "armour": case.t.tracks[who].armour, "point blank": sheet.point_blank}
        if sheet.adversary:
            courage = sheet.courage if isinstance(case.step, Morale) else None
            return {**common, "courage": courage, "attack": f"{sheet.damage} damage, {sheet.kind}"}
        difficulties = {name: f"{getattr(sheet, name)}+" for name in CHARACTERISTICS.values()}
        arms = {name: f"{arm.damage}, {arm.kind}" for name, arm in sheet.arms.items() if name in named}
        return {**common, **difficulties, **arms}

    def notes(self, case: Case, kind: str) -> Iterator[str]:
        step, t = case.step, case.t
        if isinstance(step, Resistance):
            yield f"The resistance die must reach {t.rules.resistance_target}."
        if isinstance(step, Act) and step.moved:
            yield f"{t.names[step.who]} has taken a step this turn."
        if isinstance(step, Act | Attack | Dodge):
            for other in t.enemies(step.who) if isinstance(step, Act) else [step.target]:
                apart = RANGES[gap(t, step.who, other)]
                yield f"The range between {t.names[step.who]} and {t.names[other]} is {apart}."

    def rule_of(self, roll: Roll, term: Term) -> Cite | None:
        return "K6" if term.label == "for level" else None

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
                yield Slip("damage", amount, "One broken point stops the whole blow.", "K7", step.who)

    def tempting(self, case: Case, move: Move) -> bool:
        # The spots are not shown, so the end of the line could not be seen.
        return move.word != "retreat" or (isinstance(case.step, Act) and case.step.moved)

    def riddles(self, case: Case) -> Iterator[Riddle]:
        step, roll, t = case.step, case.roll, case.t
        if not isinstance(roll, D20Test) or not isinstance(step, Attack | Dodge) or case.after:
            return
        attacker, weapon = (step.who, step.weapon) if isinstance(step, Attack) else (step.target, "")
        kind, name = t.sheets[attacker].kind_of(weapon), t.names[roll.who]
        working = f"Heroes throw every d20, and a {kind} attack tests {roll.characteristic}, both ways."
        choices = tuple(CHARACTERISTICS.values())
        yield Riddle("characteristic", f"What does {name} test?", roll.characteristic, "K3", choices, working)
        if kind == "ranged":
            edge = roll.edge.word or "neither"
            working = "A shot at an adjacent target is awkward, unless the shooter has point blank."
            prompt = f"Does {name} roll with advantage, or with disadvantage?"
            yield Riddle("advantage", prompt, edge, "K4", _EDGES, working)

    def worth_asking(self, case: Case, kind: str) -> bool:
        if kind == "legal":
            return isinstance(case.step, Act)
        if kind == "armour":
            return isinstance(case.step, Resistance)
        return kind != "total" and not (kind == "target" and isinstance(case.step, Morale))


def _test_slips(case: Case, step: Attack | Dodge, roll: D20Test) -> Iterator[Misroll | Slip]:
    hero, level = case.t.sheets[step.who], case.t.sheets[step.target].level
    if hero.level > level:
        easier = roll.goal + terms((level - hero.level, ""))
        yield Misroll(replace(roll, goal=easier), "Outranking an opponent brings no bonus.", "K6")
    if level > hero.level:
        yield Misroll(
            replace(roll, goal=roll.goal[:1]), "A higher-level opponent raises the difficulty.", "K6"
        )
    if case.throw is None:
        for other in CHARACTERISTICS.values():
            wrong = replace(roll, goal=(Term(getattr(hero, other)), *roll.goal[1:]))
            yield Misroll(wrong, f"That is the figure for {other}. The kind of attack picks another.", "K3")
        return
    natural = case.throw.natural
    if natural == 20:
        wrong_way = "success" if roll.name == "attack" else "critical"
        yield Slip("outcome", wrong_way, "A 20 is a critical on an attack, and only there.", "K11")
    if natural == 1:
        wrong_way = "failure" if roll.name == "dodge" else "fumble"
        yield Slip("outcome", wrong_way, "A 1 is a fumble on a dodge, and only there.", "K12")
    for die in case.throw.dice:
        cause = f"This roll has {roll.edge.word}, so it is the other die that counts."
        yield Slip("outcome", roll.read(die.face, ()).outcome or "", cause, "K4")


def _hero_blow_slips(case: Case, step: Damage, rolled: int) -> Iterator[Slip]:
    armour, who = case.t.tracks[step.target].armour, step.target
    yield Slip("damage", hero_blow(rolled, step.critical, 0).amount, "Armour comes off every hit.", "K8", who)
    if hero_blow(rolled, step.critical, 0).amount <= armour:
        yield Slip("damage", 0, "A hit always does at least 1.", "K8", who)
    if step.critical:
        plain = hero_blow(rolled, False, armour).amount
        yield Slip("damage", plain, "A critical doubles the damage roll.", "K11", who)
        yield Slip("damage", 2 * plain, "Double first, and take the armour off afterwards.", "K11", who)
    if case.throw and any(die.exploded for die in case.throw.dice):
        first = sum(die.face for die in case.throw.dice[: len(case.throw.roll.dice.sides)])
        unexploded = hero_blow(first, step.critical, armour).amount
        yield Slip("damage", unexploded, "The extra dice of an explosion are added.", "K9", who)
    elif step.all_out:
        doubled = hero_blow(2 * rolled, step.critical, armour).amount
        yield Slip(
            "damage", doubled, "A hero who goes all out makes dice explode, and doubles nothing.", "K9", who
        )


def _adversary_blow_slips(case: Case, step: Dodge) -> Iterator[Slip]:
    assert case.throw is not None
    damage, reading = case.t.sheets[step.target].damage or 0, case.throw.reading
    if reading.passed and step.all_out:
        yield Slip(
            "damage", 0, "An all-out attack that is dodged recoils on the adversary.", "K10", step.target
        )
        yield Slip("damage", damage, "The adversary's own armour comes off the recoil.", "K10", step.target)
    # A hero with armour has still to choose whether to break it.
    if reading.passed or case.t.tracks[step.who].armour:
        return
    if reading.outcome == "fumble":
        yield Slip("damage", damage * (1 + step.all_out), "A fumbled dodge hurts more.", "K12", step.who)
        if step.all_out:
            yield Slip("damage", 4 * damage, "All out and fumbled is three times, not four.", "K12", step.who)
    elif step.all_out:
        yield Slip("damage", damage, "An adversary's all-out attack does double damage.", "K10", step.who)

"""For exercises and drills: random fighters, the facts to show, and the classic mistakes."""

from collections.abc import Collection, Iterator
from dataclasses import replace
from random import Random

from combatkit.engine import Cite, Roll, Term, terms
from combatkit.engine.teaching import Aid, Case, Facts, Misroll, Riddle, SheetData, Slip, Teacher
from combatkit.systems.hell.rules.catalogue import CATALOGUE
from combatkit.systems.hell.rules.check import BASE_TARGET, CheckRoll, routes
from combatkit.systems.hell.rules.grid import GAPS, SKILLS, Route, nearest_routes
from combatkit.systems.hell.rules.steps import Act, Check, Counter
from combatkit.systems.hell.sheet import KILLER_RUNG, MOST_HELD, RUNGS
from combatkit.systems.hell.ui.grid_view import draw_grid, grid_rows
from combatkit.words import listed

_NOBODY = "nobody yet"
_ON_THE_GRID = ("target", "outcome")


class HellTeacher(Teacher):
    def sheets(self, rng: Random) -> list[SheetData]:
        return [_random_sheet(rng) for _ in range(rng.choice((2, 2, 3)))]

    def facts(self, case: Case, who: int, named: Collection[str]) -> Facts:
        sheet, tracks = case.t.sheets[who], case.t.tracks[who]
        facts: dict[str, object] = {"charge": tracks.charge, "block": tracks.block}
        for title, ability in sheet.by_title.items():
            if title in named:
                skill = f", skill {ability.skill}" if ability.skill else ""
                effect = ability.does.text(ability.level).removesuffix(".")
                facts[title] = f"risk {ability.rung}{skill}" + (f" ({effect})" if effect else "")
        return facts

    def notes(self, case: Case, kind: str) -> Iterator[str]:
        if isinstance(case.step, Act):
            yield f"The order of play is {', then '.join(case.t.names[who] for who in case.t.order)}."

    def aid(self, case: Case, kind: str, solved: bool) -> Aid | None:
        check = case.step
        if not isinstance(check, Check) or check.pressure is None or kind not in _ON_THE_GRID:
            return None
        sheet, named = case.t.sheets[check.who], SKILLS[check.pressure.skill]
        way = routes(sheet, named.name, check.ability(case.t)) if solved else [Route(named, named, ())]
        gaps = f", with gap {listed(sheet.gaps)} filled" if sheet.gaps else ""
        grid = (sheet.learned, sheet.gaps, way)
        return Aid(f"{case.t.names[check.who]}'s skills{gaps}", grid_rows(*grid), draw_grid(*grid))

    def rule_of(self, roll: Roll, term: Term) -> Cite:
        return {"charge": "H5", "distance": "H10"}.get(term.label, "H13")

    def slips(self, case: Case) -> Iterator[Misroll | Slip]:
        roll, check = case.roll, case.step
        if isinstance(check, Act) and case.chosen:
            yield from _turn_slips(case, check)
        if not isinstance(roll, CheckRoll) or not isinstance(check, Check):
            return
        yield from _miscounts(case, check, roll)
        for place, term in enumerate(roll.risks[1:], 1):
            lower = replace(roll, risks=(*roll.risks[:place], *roll.risks[place + 1 :]))
            cause, rule = f"{term.label} raises the risk.", "H13"
            if term.label == "block":
                cause, rule = "Each block that is spent raises the risk by 1.", "H6"
            yield Misroll(lower, cause, rule)
            yield Slip("risk", lower.risk, cause, rule)
        if case.throw and case.throw.total == roll.risk:
            yield Misroll(replace(roll, risks=()), "A total equal to the risk is a fumble too.", "H8")
        yield Misroll(replace(roll, risks=()), "The total must clear the risk, as well as the target.", "H8")
        for outcome in ("success", "failure", "fumble"):
            if case.throw and case.throw.reading.outcome == "critical":
                yield Slip("outcome", outcome, "Look at the dice alone: 12 is special.", "H8")
        if case.throw and case.throw.total >= 12:
            yield Slip("outcome", "critical", "A critical needs 12 on the dice, not in the total.", "H8")
        charge = case.t.tracks[check.who].charge
        if charge and case.throw and case.throw.reading.passed:
            yield Slip("charge", 0, "Charge is never used up.", "H5", check.who)

    def riddles(self, case: Case) -> Iterator[Riddle]:
        roll, check, names = case.roll, case.step, case.t.names
        if not isinstance(roll, CheckRoll) or not isinstance(check, Check):
            return
        if case.after is None:
            parts = " + ".join(f"{term.value} {term.label or 'as printed'}" for term in roll.risks)
            rule = "H6" if any(term.label == "block" for term in roll.risks) else "H13"
            prompt = f"What is the raised risk of {names[check.who]}'s check?"
            yield Riddle("risk", prompt, roll.risk, rule, working=f"The risk is {parts}.")
        elif check.pressure is None or check.ability(case.t).rung == KILLER_RUNG:
            hurt = [who for who, life in enumerate(case.after.life) if life < case.now.life[who]]
            killer = hurt == [check.target] and check.ability(case.t).rung == KILLER_RUNG
            options = (names[check.who], names[check.target], _NOBODY)
            prompt = f"The target is {roll.target}. Who takes damage?"
            answer = names[hurt[0]] if hurt else _NOBODY
            yield Riddle("wound", prompt, answer, "H11" if killer else "H12", options)

    def worth_asking(self, case: Case, kind: str) -> bool:
        roll, step = case.roll, case.step
        if kind == "risk":
            return isinstance(roll, CheckRoll) and len(roll.risks) > 1
        if kind == "charge" and case.chosen:
            return bool(case.t.tracks[case.chosen.who].charge == MOST_HELD)
        if kind in ("charge", "block"):
            return isinstance(step, Act) or (roll is not None and not getattr(step, "pressure", None))
        # Damage is always 1, and souls need no working out.
        return kind not in ("damage", "souls") and (kind != "legal" or isinstance(step, Act | Counter))


def _random_sheet(rng: Random) -> SheetData:
    abilities = [
        {
            "name": rng.choice([effect.name for effect in CATALOGUE if effect.risk == rung]),
            "skill": rng.choice(list(SKILLS)) if rung < KILLER_RUNG else None,
            "level": rng.choice((1, 1, 2)),
        }
        for rung in RUNGS
    ]
    held = {"charge": rng.randint(0, 3), "block": rng.randint(0, 2)}
    return {"life": 3, "abilities": abilities, "gaps": rng.sample(GAPS, rng.choice((0, 0, 1))), **held}


def _turn_slips(case: Case, turn: Act) -> Iterator[Slip]:
    assert case.chosen is not None
    tracks, order = case.t.tracks, case.t.order
    if case.chosen.move.word == "charge":
        yield Slip("charge", tracks[turn.who].charge + 1, "Charge stops at 3.", "H3", turn.who)
        return
    for who in order[: order.index(turn.who)]:
        cause = "Only those who lose their turn to the attack gain a block."
        yield Slip("block", tracks[who].block + 1, cause, "H4", who)


def _miscounts(case: Case, check: Check, roll: CheckRoll) -> Iterator[Misroll | Slip]:
    if check.pressure is None:
        return
    sheet, ability, named = case.t.sheets[check.who], check.ability(case.t), check.pressure.skill

    def counted(distance: int, cause: str, rule: str = "H10") -> Misroll:
        return Misroll(replace(roll, goal=terms((BASE_TARGET, ""), (distance, "distance"))), cause, rule)

    distance = routes(sheet, named, ability)[0].distance
    if case.throw is None:
        yield counted(0, "That is the target of an opening. A counter adds the distance on the grid.")
    yield counted(nearest_routes(named, sheet.learned, GAPS)[0].distance, "A gap counts as a square.")
    yield counted(routes(sheet, named)[0].distance, f"{ability.title} shortens the way.", "H13")
    if sheet.gaps:
        yield counted(nearest_routes(named, sheet.learned)[0].distance, "A filled gap is not counted.")
    if case.throw is None:
        yield counted(distance + 1, "The square that you start from is not counted.")
    if ability.skill:
        own = nearest_routes(named, [ability.skill], sheet.gaps)[0].distance
        yield counted(own, "Count to the nearest learned skill, whichever ability is used.")
    yield Slip("target", distance, f"That is the distance. Add it to {BASE_TARGET}.", "H10")

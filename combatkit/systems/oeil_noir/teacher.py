"""For exercises and drills: random fighters, the facts to show, and the classic mistakes."""

from collections.abc import Collection, Iterator
from dataclasses import replace
from random import Random

from combatkit.engine import Cite, Roll, Term
from combatkit.engine.teaching import Aid, Case, Facts, Misroll, Riddle, SheetData, Slip, Teacher
from combatkit.systems.oeil_noir.rules.blows import Attack, Defend
from combatkit.systems.oeil_noir.rules.damage import Bonus, Damage, impact_taken
from combatkit.systems.oeil_noir.rules.fumbles import MISHAPS
from combatkit.systems.oeil_noir.rules.rolls import (
    GOOD_PARRY_MARGIN,
    MOVING_PENALTY,
    PUSHING_IMPACT,
    QUICK_RESULTS,
    D20Test,
    fist_wounds,
    wounds_of,
)
from combatkit.systems.oeil_noir.rules.state import is_armed, weapon_of
from combatkit.systems.oeil_noir.rules.turns import Act
from combatkit.systems.oeil_noir.sheet import BUNDLED

_SHAKEN = ("courage", "dexterity", "strength", "attack", "parry")
_LEADS = range(-20, 21)


class OeilNoirTeacher(Teacher):
    def sheets(self, rng: Random) -> list[SheetData]:
        unarmed = [sheet for sheet in BUNDLED.values() if "damage" not in sheet]
        armed = [sheet for sheet in BUNDLED.values() if "damage" in sheet]
        piles = rng.choice(((armed, armed), (armed, armed), (armed, unarmed), (unarmed, unarmed)))
        return [{**self.shaken(rng, rng.choice(pile), _SHAKEN), "life": 40} for pile in piles]

    def facts(self, case: Case, who: int, named: Collection[str]) -> Facts:
        t, sheet = case.t, case.t.sheets[who]
        weapon, tracks = weapon_of(t, who), t.tracks[who]
        if weapon is None:
            arms: Facts = {"unarmed": True, "shield": sheet.shield, "dodge": sheet.dodge_value}
        else:
            arms = {"attack (AT)": sheet.attack, "weapon (PI)": weapon}
        return {
            **arms,
            "parry (PRD)": sheet.parry if weapon is not None or sheet.shield else None,
            "dexterity (AD)": sheet.dexterity,
            "strength": None if all(is_armed(t, each) for each in t.standing) else sheet.strength,
            "courage": sheet.courage if len(case.history) == 1 else None,
            "protection": sheet.protection,
            "prone": tracks.prone,
            "dazed": tracks.dazed,
        }

    def notes(self, case: Case, kind: str) -> Iterator[str]:
        t, step = case.t, case.step
        for charge in sorted(t.board.charges):
            yield f"{t.names[charge.who]} is in a charge against {t.names[charge.target]}."
        if isinstance(step, Attack | Defend):
            attacker, defender = (step.who, step.target)[:: 1 if isinstance(step, Attack) else -1]
            if (step.full_blow(t) if isinstance(step, Attack) else step.blow).opening:
                yield f"{t.names[defender]}'s own last attack on {t.names[attacker]} was a moving one."
            one_defence = isinstance(step, Attack) and not (step.blow.free or step.blow.charging)
            if one_defence and kind == "damage" and defender in t.board.defended:
                yield f"{t.names[defender]} has already defended in this assault."

    def aid(self, case: Case, kind: str, solved: bool) -> Aid | None:
        step = case.step
        if kind != "damage" or not isinstance(step, Attack | Defend) or _parried_fist(case):
            return None
        bands: dict[int, list[int]] = {}
        for lead in _LEADS:
            bands.setdefault(fist_wounds(lead), []).append(lead)
        row = {_band(leads): wounds for wounds, leads in bands.items()}
        return Aid("A fist, by the attacker's lead in strength", [{"lead": "wounds", **row}])

    def rule_of(self, roll: Roll, term: Term) -> Cite:
        return "O6" if term.label == "fumbled parry" else "O3"

    def slips(self, case: Case) -> Iterator[Misroll | Slip]:
        step, roll, t = case.step, case.roll, case.t
        if isinstance(roll, D20Test):
            yield from _test_slips(case, roll)
        if isinstance(step, Damage | Bonus) and case.throw and not getattr(step, "moving", False):
            impact, protection = _impact(case, step), t.sheets[step.target].protection
            yield Slip("damage", impact, "Protection comes off the impact points.", "O2", step.target)
            if isinstance(step, Bonus):
                whole = wounds_of(step.impact + case.throw.natural, protection)
                yield Slip("damage", whole, "The bonus is half the die, rounded up.", "O3", step.target)
            if impact >= PUSHING_IMPACT:
                yield Slip("push", "no", "Count the impact before protection.", "O5")
        if isinstance(step, Defend) and case.after and case.after.life != case.now.life:
            hitter, hit = t.sheets[step.target], t.sheets[step.who]
            lead = hitter.strength - hit.strength
            cause = "Take the defender's strength from the attacker's, not the other way round."
            yield Slip("damage", fist_wounds(-lead), cause, "O7", step.who)
            softened = wounds_of(fist_wounds(lead), hit.protection)
            yield Slip("damage", softened, "Protection is no help against a fist.", "O7", step.who)

    def riddles(self, case: Case) -> Iterator[Riddle]:
        step, t, throw = case.step, case.t, case.throw
        if isinstance(step, Act) and len(case.history) == 1 and case.after is None:
            prompt, working = "A fight begins. Who acts first?", "The highest courage acts first."
            yield Riddle("order", prompt, t.names[step.who], "O1", t.names, working, tuple(t.standing))
        if throw is None or case.after is None:
            return
        if throw.roll.name == "fumble":
            titles = tuple(mishap.title for mishap in MISHAPS.values())
            yield Riddle("mishap", "What is the mishap?", MISHAPS[throw.reading.value].title, "O6", titles)
        if isinstance(step, Damage) and not step.moving and not impact_taken(t, step.target):
            pushed = case.after.table.tally("pushed", who=step.target) > t.tally("pushed", who=step.target)
            prompt = f"It is the first blow of the assault on {t.names[step.target]}. Does it push them back?"
            yield Riddle("push", prompt, "yes" if pushed else "no", "O5", ("yes", "no"), about=(step.target,))
        if isinstance(throw.roll, D20Test) and throw.roll.quick and throw.reading.value:
            results = (*QUICK_RESULTS.values(), "an ordinary hit")
            yield Riddle("brawl", "What does it bring?", QUICK_RESULTS[throw.natural], "O8", results)
        if _parried_fist(case):
            assert isinstance(step, Defend)
            options = (t.names[step.target], t.names[step.who], "nobody")
            yield Riddle("parried", "Who is about to be hurt?", options[0], "O9", options)

    def worth_asking(self, case: Case, kind: str) -> bool:
        return kind not in ("total", "pushed")


def _band(leads: list[int]) -> str:
    low, high = (f"{lead:+d}".replace("-", "−") for lead in (leads[0], leads[-1]))
    if leads[0] == _LEADS[0]:
        return f"{high} or less"
    return f"{low} or more" if leads[-1] == _LEADS[-1] else f"{low} to {high}"


def _impact(case: Case, step: Damage | Bonus) -> int:
    assert case.throw is not None
    return case.throw.total + (step.impact if isinstance(step, Bonus) else 0)


def _parried_fist(case: Case) -> bool:
    step, throw = case.step, case.throw
    parried = throw is not None and throw.roll.name == "parry" and throw.reading.passed
    return parried and isinstance(step, Defend) and not is_armed(case.t, step.target)


def _test_slips(case: Case, roll: D20Test) -> Iterator[Misroll | Slip]:
    sheet, step, base = case.t.sheets[roll.who], case.step, roll.goal[0].label
    if base == "dodge":
        cause = "Against a weapon, it is the dodge figure that is tested, not dexterity."
        yield Misroll(replace(roll, goal=(Term(sheet.dexterity), *roll.goal[1:])), cause, "O10")
    if base == "AD" and roll.name == "dodge":
        cause = "In a brawl, a dodge tests dexterity."
        yield Misroll(replace(roll, goal=(Term(sheet.dodge_value), *roll.goal[1:])), cause, "O7")
    if isinstance(step, Defend) and step.blow.moving and roll.name == "dodge":
        harder = replace(roll, goal=(*roll.goal, Term(-MOVING_PENALTY)))
        yield Misroll(harder, "A moving attack lowers a parry, but not a dodge.", "O3")
    if roll.stops_charge:
        cause = f"Against a charge, a parry {GOOD_PARRY_MARGIN} or more below its target is a critical."
        yield Misroll(replace(roll, stops_charge=False), cause, "O4")
    if roll.quick:
        yield Misroll(replace(roll, quick=False), "In a brawl, an attack roll of 1 to 3 is a critical.", "O8")
    if roll.fumbles_from:
        yield Misroll(replace(roll, fumbles_from=None), "On a parry, the worst face is a fumble.", "O6")
    elif case.throw and case.throw.natural >= roll.fails_from:
        yield Slip("outcome", "fumble", "Only a parry can be fumbled.", "O6")

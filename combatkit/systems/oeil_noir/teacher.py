"""For exercises and drills: random fighters, the facts to show, and the classic mistakes."""

from collections.abc import Collection, Iterator
from dataclasses import replace
from random import Random

from combatkit.engine import Cite, Move, Roll, Term
from combatkit.engine.teaching import Aid, Case, Facts, Misroll, Riddle, SheetData, Slip, Teacher
from combatkit.messages import Text, msg, msg_in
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
from combatkit.words import signed

_SHAKEN = ("courage", "dexterity", "strength", "attack", "parry")
_LEADS = range(-20, 21)
_YES, _NO = msg_in("term", "yes"), msg_in("term", "no")
_NOBODY, _ORDINARY = msg("nobody"), msg("an ordinary hit")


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
            arms: Facts = {msg("unarmed"): True, "shield": sheet.shield, "dodge": sheet.dodge_value}
        else:
            arms = {msg("attack (AT)"): sheet.attack, msg("weapon (PI)"): weapon}
        return {
            **arms,
            msg("parry (PRD)"): sheet.parry if weapon is not None or sheet.shield else None,
            msg("dexterity (AD)"): sheet.dexterity,
            "strength": None if all(is_armed(t, each) for each in t.standing) else sheet.strength,
            "courage": sheet.courage if len(case.history) == 1 else None,
            "protection": sheet.protection,
            "prone": tracks.prone,
            "dazed": tracks.dazed,
        }

    def notes(self, case: Case, kind: str) -> Iterator[Text]:
        t, step = case.t, case.step
        for charge in sorted(t.board.charges):
            yield msg(
                "{name} is in a charge against {other}.",
                name=t.names[charge.who],
                other=t.names[charge.target],
            )
        if isinstance(step, Attack | Defend):
            attacker, defender = (step.who, step.target)[:: 1 if isinstance(step, Attack) else -1]
            if (step.full_blow(t) if isinstance(step, Attack) else step.blow).opening:
                yield msg(
                    "{name}'s own last attack on {other} was a moving one.",
                    name=t.names[defender],
                    other=t.names[attacker],
                )
            one_defence = isinstance(step, Attack) and not (step.blow.free or step.blow.charging)
            if one_defence and kind == "damage" and defender in t.board.defended:
                yield msg("{name} has already defended in this assault.", name=t.names[defender])

    def aid(self, case: Case, kind: str, solved: bool) -> Aid | None:
        step = case.step
        if kind != "damage" or not isinstance(step, Attack | Defend) or _parried_fist(case):
            return None
        bands: dict[int, list[int]] = {}
        for lead in _LEADS:
            bands.setdefault(fist_wounds(lead), []).append(lead)
        rows = [{msg("lead"): _band(leads), msg("wounds"): wounds} for wounds, leads in bands.items()]
        return Aid(msg("A fist, by the attacker's lead in strength"), rows)

    def rule_of(self, roll: Roll, term: Term) -> Cite:
        return "O6" if term.key == "fumbled parry" else "O3"

    def deciding_rule(self, case: Case, kind: str) -> Cite | None:
        roll, throw = case.roll, case.throw
        if kind == "damage":
            return "O2" if isinstance(case.step, Damage | Bonus) else None
        if kind != "outcome" or throw is None or not isinstance(roll, D20Test):
            return None
        special = {"fumble": "O6", "critical": "O8" if roll.quick else "O4"}
        return special.get(throw.reading.outcome or "")

    def merits(self, case: Case, move: Move) -> Iterator[Text]:
        t, step = case.t, case.step
        if isinstance(step, Defend) and move.word == "take":
            yield msg("The blow lands for certain, but no defence is spent and nothing can be fumbled.")
        elif not isinstance(step, Act):
            return
        elif move.word == "stop":
            yield msg("{name} can defend again, but gives up the rest of the charge.", name=t.names[step.who])
        elif move.word == "pickup":
            yield msg(
                "That takes this turn's attack, and brings the weapon's {dice} back.",
                dice=t.sheets[step.who].damage,
            )
        elif move.word == "charge":
            yield msg(
                "In a charge {name} takes the other fighter's turns too, until an attack fails or meets a "
                "good parry.",
                name=t.names[step.who],
            )
        elif move.flags:
            yield msg(
                "On the move, the attack and the parry are both {penalty} lower, and a hit does more damage.",
                penalty=MOVING_PENALTY,
            )
        elif move.word == "attack":
            yield msg("A plain attack keeps its full value, and leaves no opening.")

    def slips(self, case: Case) -> Iterator[Misroll | Slip]:
        step, roll, t = case.step, case.roll, case.t
        if isinstance(roll, D20Test):
            yield from _test_slips(case, roll)
        if isinstance(step, Damage | Bonus) and case.throw and not getattr(step, "moving", False):
            impact, protection = _impact(case, step), t.sheets[step.target].protection
            yield Slip("damage", impact, msg("Protection comes off the impact points."), "O2", step.target)
            if isinstance(step, Bonus):
                whole = wounds_of(step.impact + case.throw.natural, protection)
                yield Slip("damage", whole, msg("The bonus is half the die, rounded up."), "O3", step.target)
            if impact >= PUSHING_IMPACT:
                yield Slip("push", _NO, msg("Count the impact before protection."), "O5")
        if isinstance(step, Defend) and case.after and case.after.life != case.now.life:
            hitter, hit = t.sheets[step.target], t.sheets[step.who]
            lead = hitter.strength - hit.strength
            cause = msg("Take the defender's strength from the attacker's, not the other way round.")
            yield Slip("damage", fist_wounds(-lead), cause, "O7", step.who)
            softened = wounds_of(fist_wounds(lead), hit.protection)
            yield Slip("damage", softened, msg("Protection is no help against a fist."), "O7", step.who)

    def riddles(self, case: Case) -> Iterator[Riddle]:
        step, t, throw = case.step, case.t, case.throw
        if isinstance(step, Act) and len(case.history) == 1 and case.after is None:
            wrong: dict[Text, Text] = {
                t.names[who]: msg(
                    "{name} has courage {courage}. Compare it with the others'.",
                    name=t.names[who],
                    courage=t.sheets[who].courage,
                )
                for who in t.standing
            }
            prompt, working = msg("A fight begins. Who acts first?"), msg("The highest courage acts first.")
            yield Riddle(
                "order", prompt, t.names[step.who], "O1", tuple(wrong), working, tuple(t.standing), wrong
            )
        if throw is None or case.after is None:
            return
        if throw.roll.name == "fumble":
            wrong = {each.title: _its_faces(each.faces) for each in MISHAPS.values()}
            answer = MISHAPS[throw.reading.value].title
            yield Riddle("mishap", msg("What is the mishap?"), answer, "O6", tuple(wrong), wrong=wrong)
        if isinstance(step, Damage) and not step.moving and not impact_taken(t, step.target):
            pushed = case.after.table.tally("pushed", who=step.target) > t.tally("pushed", who=step.target)
            prompt = msg(
                "It is the first blow of the assault on {name}. Does it push them back?",
                name=t.names[step.target],
            )
            too_light = msg(
                "A push takes {impact} impact points or more. Count this blow's again.", impact=PUSHING_IMPACT
            )
            yield Riddle(
                "push",
                prompt,
                _YES if pushed else _NO,
                "O5",
                (_YES, _NO),
                about=(step.target,),
                wrong={_YES: too_light},
            )
        if isinstance(throw.roll, D20Test) and throw.roll.quick and throw.reading.value:
            wrong = {result: _its_faces(range(face, face + 1)) for face, result in QUICK_RESULTS.items()}
            wrong[_ORDINARY] = msg("In a brawl, an attack roll of 1 to 3 is no ordinary hit.")
            yield Riddle(
                "brawl",
                msg("What does it bring?"),
                QUICK_RESULTS[throw.natural],
                "O8",
                tuple(wrong),
                wrong=wrong,
            )
        if _parried_fist(case):
            assert isinstance(step, Defend)
            wrong = {
                t.names[step.who]: msg("First judge the parry: it passes, so the fist does not land."),
                _NOBODY: msg("The parry passes, but it is made with a weapon, against a bare fist."),
            }
            options = (t.names[step.target], *wrong)
            yield Riddle("parried", msg("Who is about to be hurt?"), options[0], "O9", options, wrong=wrong)

    def worth_asking(self, case: Case, kind: str) -> bool:
        return kind not in ("total", "pushed")


def _its_faces(faces: range) -> Text:
    if len(faces) == 1:
        return msg("That comes when the d20 shows {face}.", face=faces[0])
    return msg("That comes when the d20 shows {low} to {high}.", low=faces[0], high=faces[-1])


def _band(leads: list[int]) -> Text:
    low, high = signed(leads[0]), signed(leads[-1])
    if leads[0] == _LEADS[0]:
        return msg("{figure} or less", figure=high)
    return (
        msg("{figure} or more", figure=low)
        if leads[-1] == _LEADS[-1]
        else msg("{low} to {high}", low=low, high=high)
    )


def _impact(case: Case, step: Damage | Bonus) -> int:
    assert case.throw is not None
    return case.throw.total + (step.impact if isinstance(step, Bonus) else 0)


def _parried_fist(case: Case) -> bool:
    step, throw = case.step, case.throw
    parried = throw is not None and throw.roll.name == "parry" and throw.reading.passed
    return parried and isinstance(step, Defend) and not is_armed(case.t, step.target)


def _test_slips(case: Case, roll: D20Test) -> Iterator[Misroll | Slip]:
    sheet, step, base = case.t.sheets[roll.who], case.step, roll.goal[0].key
    if base == "dodge":
        cause = msg("Against a weapon, it is the dodge figure that is tested, not dexterity.")
        yield Misroll(replace(roll, goal=(Term(sheet.dexterity), *roll.goal[1:])), cause, "O10")
    if base == "dexterity" and roll.name == "dodge":
        cause = msg("In a brawl, a dodge tests dexterity.")
        yield Misroll(replace(roll, goal=(Term(sheet.dodge_value), *roll.goal[1:])), cause, "O7")
    if isinstance(step, Defend) and step.blow.moving and roll.name == "dodge":
        harder = replace(roll, goal=(*roll.goal, Term(-MOVING_PENALTY)))
        yield Misroll(harder, msg("A moving attack lowers a parry, but not a dodge."), "O3")
    if roll.stops_charge:
        cause = msg(
            "Against a charge, a parry {margin} or more below its target is a critical.",
            margin=GOOD_PARRY_MARGIN,
        )
        yield Misroll(replace(roll, stops_charge=False), cause, "O4")
    if roll.quick:
        yield Misroll(
            replace(roll, quick=False), msg("In a brawl, an attack roll of 1 to 3 is a critical."), "O8"
        )
    if roll.fumbles_from:
        yield Misroll(replace(roll, fumbles_from=None), msg("On a parry, the worst face is a fumble."), "O6")
    elif case.throw and case.throw.natural >= roll.fails_from:
        yield Slip("outcome", "fumble", msg("Only a parry can be fumbled."), "O6")

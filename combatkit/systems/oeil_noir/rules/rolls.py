"""The d20 tests, the bonus of a moving attack, and the brawl's tables. Fights and live tables share them."""

from dataclasses import dataclass
from functools import lru_cache
from typing import Any, NamedTuple

from combatkit.dice import Formula, formula
from combatkit.engine import Cite, Reading, Roll, Term, sum_text
from combatkit.messages import Text, later, msg, msg_in, term, tr
from combatkit.systems.oeil_noir import rulebook
from combatkit.systems.oeil_noir.sheet import HouseRules, Sheet

D20 = formula("1d20")
FACES = range(1, 21)
MOVING_PENALTY = 2
OPENING = 2
GOOD_PARRY_MARGIN = 5
PUSHING_IMPACT = 4

KNOCKOUT, HAYMAKER, SURE_HIT = 1, 2, 3
HAYMAKER_WOUNDS = 10
QUICK_RESULTS = {
    KNOCKOUT: msg("a knockout"),
    HAYMAKER: msg("{wounds} wounds outright", wounds=HAYMAKER_WOUNDS),
    SURE_HIT: msg("no dodge allowed"),
}
STRENGTH_STEPS = (-5, -1, 2, 6)
"""The leads in strength at which a fist does one wound more."""


_LABELS: dict[str, Text] = {
    "attack": "AT",
    "parry": "PRD",
    "dexterity": "AD",
    "dodge": later(term, "dodge"),
    "moving": later(term, "moving"),
    "opening": msg("opening"),
    "fumbled parry": msg("fumbled parry"),
}


def _term(value: int, key: str) -> Term:
    return Term(value, _LABELS[key], key)


class Blow(NamedTuple):
    """How an attack is made."""

    moving: bool = False
    charging: bool = False
    free: bool = False
    opening: bool = False
    """It answers the defender's own moving attack."""
    edge: int = 0
    """What a fumbled parry adds. Such an attack cannot be defended."""


@dataclass(frozen=True, kw_only=True)
class D20Test(Roll):
    """The reading's value is the face, when that is one of the quick brawl's."""

    fails_from: int
    fumbles_from: int | None = None
    quick: bool = False
    stops_charge: bool = False

    def read(self, natural: int, faces: tuple[int, ...]) -> Reading:
        if self.fumbles_from and natural >= self.fumbles_from:
            return Reading("fumble")
        if natural >= self.fails_from or not self.meets(natural):
            return Reading("failure")
        if self.quick and natural in QUICK_RESULTS:
            return Reading("critical", natural)
        good = self.stops_charge and self.meets(natural + GOOD_PARRY_MARGIN)
        return Reading("critical" if good else "success")

    @property
    def target_text(self) -> str:
        return f"{self.target} ({sum_text(self.goal)})" if len(self.goal) > 1 else sum_text(self.goal)

    def verdict(self, natural: int, reading: Reading) -> str:
        if reading.outcome == "fumble":
            return tr("On a parry, {die} is a fumble.", die=natural)
        if not reading.passed:
            if self.meets(natural):
                return tr(
                    "Even against {target}, {die} always fails.",
                    target=self.target_text,
                    die=natural,
                )
            return tr("That is over {target}: a failure.", target=self.target_text)
        if reading.value:
            return tr(
                "That is within {target}, and a critical: {result}.",
                target=self.target_text,
                result=QUICK_RESULTS[natural],
            )
        if reading.outcome == "critical":
            return tr(
                "That is at least {margin} below {target}: a good parry.",
                margin=GOOD_PARRY_MARGIN,
                target=self.target_text,
            )
        return tr("That is within {target}: a success.", target=self.target_text)

    def grounds(self, natural: int, reading: Reading) -> tuple[Cite, ...]:
        if reading.outcome == "fumble":
            return (*self.cites, "O6")
        if reading.outcome == "critical":
            return (*self.cites, "O8" if self.quick else "O4")
        return self.cites


class BonusRoll(Roll):
    @property
    def thrown_text(self) -> str:
        return sum_text(self.terms, tr("half of {dice}", dice=self.dice))

    def total(self, natural: int) -> int:
        return super().total(_half(natural))

    def arithmetic(self, natural: int, working: str) -> str:
        half = Roll.arithmetic(self, natural, str(_half(natural)))
        if natural % 2:
            return tr("half of {die}, rounded up, is {half}", die=working, half=half)
        return tr("half of {die} is {half}", die=working, half=half)


def _half(face: int) -> int:
    return (face + 1) // 2


@lru_cache(maxsize=1024)
def damage_roll(who: int, weapon: Formula) -> Roll:
    return Roll(who=who, name="damage", dice=weapon, cites=("O2",))


@lru_cache(maxsize=1024)
def bonus_roll(who: int) -> BonusRoll:
    return BonusRoll(
        who=who, name="bonus", dice=formula("1d6"), about=msg("for moving"), cites=(rulebook.BONUS,)
    )


def _test(
    who: int, name: str, rules: HouseRules, goal: tuple[Term, ...], cites: tuple[Cite, ...], **more: Any
) -> D20Test:
    cites += rules.resting_on("fails_from")
    return D20Test(
        who=who, name=name, dice=D20, under=True, goal=goal, cites=cites, fails_from=rules.fails_from, **more
    )


def attack_roll(
    who: int, sheet: Sheet, rules: HouseRules, blow: Blow, *, armed: bool = True, against_armed: bool = True
) -> D20Test:
    cites: tuple[Cite, ...]
    if armed:
        value, cites = _term(sheet.attack, "attack"), ("O2", *sheet.resting_on("attack"))
    else:
        value, cites = (
            _term(sheet.dexterity, "dexterity"),
            ("O9" if against_armed else "O7", *sheet.resting_on("dexterity")),
        )
    changes: tuple[Term, ...] = ()
    if any(blow):
        sizes = {
            "moving": -MOVING_PENALTY * blow.moving,
            "opening": OPENING * blow.opening,
            "fumbled parry": blow.edge,
        }
        changes = tuple(_term(size, key) for key, size in sizes.items() if size)
        reasons: dict[Cite, int] = {
            "O3": blow.moving,
            rulebook.OPENING: blow.opening,
            "O4": blow.charging,
            "O6": blow.edge,
        }
        cites += tuple(cite for cite, applies in reasons.items() if applies)
    quick = rules.quick_brawl and not armed and not against_armed
    return _test(who, "attack", rules, (value, *changes), cites, quick=quick)


def parry_roll(who: int, sheet: Sheet, rules: HouseRules, blow: Blow) -> D20Test:
    goal, cites = _defending(_term(sheet.parry, "parry"), blow)
    if blow.moving:
        goal, cites = (*goal, _term(-MOVING_PENALTY, "moving")), (*cites, "O3")
    cites = ("O2", *cites, *sheet.resting_on("parry"))
    return _test(
        who, "parry", rules, goal, cites, fumbles_from=rules.fumbles_from, stops_charge=blow.charging
    )


def dodge_roll(who: int, sheet: Sheet, rules: HouseRules, blow: Blow, *, brawling: bool) -> D20Test:
    value = _term(sheet.dexterity, "dexterity") if brawling else _term(sheet.dodge_value, "dodge")
    goal, cites = _defending(value, blow)
    basis: tuple[Cite, ...] = (
        ("O7", *sheet.resting_on("dexterity")) if brawling else ("O10", *sheet.dodge_rests_on)
    )
    return _test(who, "dodge", rules, goal, (*basis, *cites))


def recover_roll(who: int, sheet: Sheet, rules: HouseRules) -> D20Test:
    goal = (_term(sheet.dexterity, "dexterity"),)
    return _test(
        who,
        "recover",
        rules,
        goal,
        ("O6", *sheet.resting_on("dexterity")),
        about=msg_in("after a roll's name", "test"),
        unprompted=True,
    )


def _defending(value: Term, blow: Blow) -> tuple[tuple[Term, ...], tuple[Cite, ...]]:
    return ((value, _term(-OPENING, "opening")), (rulebook.OPENING,)) if blow.opening else ((value,), ())


def fist_wounds(lead: int) -> int:
    """The wounds of a fist, by the attacker's strength less the defender's (O7)."""
    return 1 + sum(lead >= step for step in STRENGTH_STEPS)


def wounds_of(impact: int, protection: int) -> int:
    return max(0, impact - protection)

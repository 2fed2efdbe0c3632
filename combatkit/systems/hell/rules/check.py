"""One check: its target, its raised risk, and how its dice are read (H5 to H8, H10)."""

from dataclasses import dataclass
from fractions import Fraction
from typing import NamedTuple

from combatkit.dice import formula
from combatkit.engine import Cite, Reading, Roll, Term, outcome_chances, pass_chance, sum_text, terms
from combatkit.systems.hell import rulebook
from combatkit.systems.hell.rules.grid import Route, nearest_routes
from combatkit.systems.hell.sheet import OPENING_RUNGS, Ability, HouseRules, Sheet
from combatkit.words import listed

TWO_DICE = formula("2d6")
BASE_TARGET = 5


class Pressure(NamedTuple):
    """What a success leaves for its counter to answer."""

    ability: str
    skill: str
    rung: int
    """The rung to climb from."""
    risk: int = 0
    total: int = 0


@dataclass(frozen=True, kw_only=True)
class CheckRoll(Roll):
    """The reading's value says whether the ability's after-effect is set off."""

    risks: tuple[Term, ...]
    threshold: int | None
    fumble_on_dice: bool
    trigger_on_dice: bool

    @property
    def risk(self) -> int:
        return sum(term.value for term in self.risks)

    @property
    def need_text(self) -> str:
        assert self.target is not None
        if self.fumble_on_dice:
            return f"{super().need_text}, on dice above {max(2, self.risk)}"
        return (
            super().need_text
            if self.target > self.risk
            else f"{self.risk + 1} or more, to clear risk {self.risk}"
        )

    def read(self, natural: int, faces: tuple[int, ...]) -> Reading:
        total = self.total(natural)
        if natural != 12:
            if natural <= max(2, self.risk) if self.fumble_on_dice else total <= self.risk:
                return Reading("fumble")
            if not self.meets(total):
                return Reading("failure")
        reached = self.threshold is None or (natural if self.trigger_on_dice else total) >= self.threshold
        set_off = reached and (not self.by_faces or faces[0] == faces[1])
        return Reading("critical" if natural == 12 else "success", set_off)

    def verdict(self, natural: int, reading: Reading) -> str:
        target = f"the target of {self.target_text}"
        risk = f"risk {self.risk}" + (f" ({sum_text(self.risks)})" if len(self.risks) > 1 else "")
        met = self.meets(self.total(natural))
        if reading.outcome == "critical":
            return f"The dice show 12, which beats {target} and any risk: a critical."
        if reading.outcome == "fumble":
            if self.fumble_on_dice:
                why = "always fumble" if natural > self.risk else f"are not above {risk}"
                return f"Bare dice of {natural} {why}: a fumble."
            if met:
                return f"That meets {target}, but is not above {risk}: a fumble."
            return f"That falls short of {target}, and is not above {risk}: a fumble."
        clear = f"the dice are above {risk}" if self.fumble_on_dice else f"is above {risk}"
        if met:
            return f"That meets {target}, and {clear}: a success."
        return (
            f"That falls short of {target}, though {'' if self.fumble_on_dice else 'it '}{clear}: a failure."
        )

    def grounds(self, natural: int, reading: Reading) -> tuple[Cite, ...]:
        total = self.total(natural)
        saved = reading.outcome == "critical" and (total <= self.risk or not self.meets(total))
        return (*self.cites, rulebook.SURE_CRITICAL) if saved else self.cites


def routes(sheet: Sheet, named: str, ability: Ability | None = None) -> list[Route]:
    """The ways from the named skill to the nearest that this fighter has learned."""
    if ability is None:
        return nearest_routes(named, sheet.learned, sheet.gaps)
    skips, diagonals = ability.does.gaps_skipped * ability.level, ability.does.diagonals * ability.level
    return nearest_routes(named, sheet.learned, sheet.gaps, skips, diagonals)


def route_text(found: list[Route]) -> str:
    route = found[0]
    if not route.distance:
        return f"{route.start.name} is a learned skill, so the target stays at {BASE_TARGET}."
    ends = listed((each.end.name for each in found), "or")
    ways = {square.how for square in route.squares}
    savings = {
        "skipped": "skipping gaps",
        "diagonal": "going diagonally",
        "filled": "not counting filled gaps",
    }
    saved = listed(words for how, words in savings.items() if how in ways)
    return (
        f"From {route.start.name} to the nearest learned skill, {ends}, is {route.distance}"
        f"{saved and ', '}{saved}, so the target is {BASE_TARGET + route.distance}."
    )


def check_roll(
    who: int,
    sheet: Sheet,
    ability: Ability,
    rules: HouseRules,
    *,
    charge: int,
    pressure: Pressure | None,
    opponent_blocks: bool = False,
    other_blocks: int = 0,
) -> CheckRoll:
    effect, level = ability.does, ability.level
    declared = other_blocks + opponent_blocks
    blocks = max(0, declared - (opponent_blocks and effect.ignores_opponent) - effect.blocks_ignored * level)
    distance = routes(sheet, pressure.skill, ability)[0].distance if pressure else 0
    against = pressure or Pressure("", "", 0)
    return CheckRoll(
        who=who,
        name="check",
        about=f"with {ability.title}",
        dice=TWO_DICE,
        terms=terms(
            (charge, "charge"),
            (effect.total * level + effect.flat_total, ability.title),
            (against.total, against.ability),
        ),
        goal=terms((BASE_TARGET, ""), (distance, "distance")),
        risks=terms(
            (ability.rung, ""),
            (blocks, "block"),
            (effect.own_risk * level, ability.title),
            (against.risk, against.ability),
        ),
        threshold=effect.threshold,
        by_faces=effect.doubles,
        fumble_on_dice=rules.fumble_on == "dice",
        trigger_on_dice=rules.triggers_on == "dice",
        cites=("H8", "H5") if charge else ("H8",),
    )


def pressure_of(ability: Ability, rung: int, ahead_on_charge: bool) -> Pressure:
    assert ability.skill is not None
    effect, level = ability.does, ability.level
    total = effect.counter_total * level if ahead_on_charge else 0
    return Pressure(ability.title, ability.skill, rung, effect.counter_risk * level, total)


def open_rungs(pressure: Pressure | None) -> tuple[int, ...]:
    return (pressure.rung + 1, pressure.rung + 2) if pressure else OPENING_RUNGS


def closed_because(rung: int, pressure: Pressure | None) -> str:
    """A few words on why this rung cannot be used; nothing if it can."""
    rungs = open_rungs(pressure)
    if rung in rungs:
        return ""
    if pressure is None:
        return "too high to open with"
    return (
        f"more than 2 above risk {pressure.rung}" if rung > rungs[-1] else f"not above risk {pressure.rung}"
    )


def chance_to_pass(roll: CheckRoll, ability: Ability) -> Fraction:
    """With any further checks counted in."""
    again = outcome_chances(roll).get("failure", Fraction())
    if again == 0:
        return pass_chance(roll)
    checks = 1 + ability.does.further_checks * ability.level
    return pass_chance(roll) * (1 - again**checks) / (1 - again)

"""One check: its target, its raised risk, and how its dice are read (H5 to H8, H10)."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import NamedTuple

from combatkit.dice import formula
from combatkit.engine import Cite, Reading, Roll, Term, sum_text, terms
from combatkit.messages import Message, Text, later, msg, term, tr
from combatkit.systems.hell import rulebook
from combatkit.systems.hell.rules.grid import Route, nearest_routes
from combatkit.systems.hell.sheet import OPENING_RUNGS, Ability, HouseRules, Sheet
from combatkit.words import listed

TWO_DICE = formula("2d6")
BASE_TARGET = 5
_SAVINGS = {
    "skipped": msg("skipping gaps"),
    "diagonal": msg("going diagonally"),
    "filled": msg("not counting filled gaps"),
}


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

    @cached_property
    def risk(self) -> int:
        return sum(term.value for term in self.risks)

    @property
    def need_text(self) -> str:
        assert self.target is not None
        if self.fumble_on_dice:
            return tr("{target} or more, on dice above {risk}", target=self.target, risk=max(2, self.risk))
        if self.target > self.risk:
            return super().need_text
        return tr("{total} or more, to clear risk {risk}", total=self.risk + 1, risk=self.risk)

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
        risk = f"{self.risk} ({sum_text(self.risks)})" if len(self.risks) > 1 else self.risk
        against, met = {"target": self.target_text, "risk": risk}, self.meets(self.total(natural))
        if reading.outcome == "critical":
            return tr(
                "The dice show 12, which beats the target of {target} and any risk: a critical.", **against
            )
        if self.fumble_on_dice:
            if reading.outcome == "fumble" and natural > self.risk:
                return tr("Bare dice of {dice} always fumble: a fumble.", dice=natural)
            if reading.outcome == "fumble":
                return tr("Bare dice of {dice} are not above risk {risk}: a fumble.", dice=natural, risk=risk)
            if met:
                return tr(
                    "That meets the target of {target}, and the dice are above risk {risk}: a success.",
                    **against,
                )
            return tr(
                "That falls short of the target of {target}, though the dice are above risk {risk}: "
                "a failure.",
                **against,
            )
        if reading.outcome == "fumble" and met:
            return tr("That meets the target of {target}, but is not above risk {risk}: a fumble.", **against)
        if reading.outcome == "fumble":
            return tr(
                "That falls short of the target of {target}, and is not above risk {risk}: a fumble.",
                **against,
            )
        if met:
            return tr("That meets the target of {target}, and is above risk {risk}: a success.", **against)
        return tr(
            "That falls short of the target of {target}, though it is above risk {risk}: a failure.",
            **against,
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


@lru_cache(maxsize=1024)
def named(name: str) -> Message:
    """An ability, a skill or a track, as the reader's language has it."""
    return later(term, name)


def route_text(found: Sequence[Route]) -> Message:
    route = found[0]
    start, target = named(route.start.name), BASE_TARGET + route.distance
    if not route.distance:
        return msg("{start} is a learned skill, so the target stays at {target}.", start=start, target=target)
    ends = later(listed, tuple(named(each.end.name) for each in found), "or")
    figures = {"start": start, "end": ends, "distance": route.distance, "target": target}
    ways = {square.how for square in route.squares}
    if savings := tuple(words for how, words in _SAVINGS.items() if how in ways):
        return msg(
            "From {start} to the nearest learned skill, {end}, is {distance}, {savings}, "
            "so the target is {target}.",
            savings=later(listed, savings),
            **figures,
        )
    return msg(
        "From {start} to the nearest learned skill, {end}, is {distance}, so the target is {target}.",
        **figures,
    )


def counted_blocks(ability: Ability, opponent_blocks: bool, other_blocks: int) -> int:
    effect = ability.does
    declared = other_blocks + (opponent_blocks and not effect.ignores_opponent)
    return max(0, declared - effect.blocks_ignored * ability.level)


def check_roll(
    who: int,
    sheet: Sheet,
    ability: Ability,
    rules: HouseRules,
    *,
    charge: int,
    pressure: Pressure | None,
    blocks: int = 0,
) -> CheckRoll:
    effect, level = ability.does, ability.level
    distance = routes(sheet, pressure.skill, ability)[0].distance if pressure else 0
    against = pressure or Pressure("", "", 0)
    own, theirs = named(ability.title), named(against.ability)
    return CheckRoll(
        who=who,
        name="check",
        about=msg("with {thing}", thing=own),
        dice=TWO_DICE,
        terms=terms(
            (charge, named("charge"), "charge"),
            (effect.total * level + effect.flat_total, own, "ability"),
            (against.total, theirs, "ability"),
        ),
        goal=terms((BASE_TARGET, ""), (distance, msg("distance"), "distance")),
        risks=terms(
            (ability.rung, ""),
            (blocks, named("block"), "block"),
            (effect.own_risk * level, own, "ability"),
            (against.risk, theirs, "ability"),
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


def closed_because(rung: int, pressure: Pressure | None) -> Text:
    """A few words on why this rung cannot be used; nothing if it can."""
    rungs = open_rungs(pressure)
    if rung in rungs:
        return ""
    if pressure is None:
        return msg("Too high to open with")
    if rung > rungs[-1]:
        return msg("More than 2 above risk {risk}", risk=pressure.rung)
    return msg("Not above risk {risk}", risk=pressure.rung)

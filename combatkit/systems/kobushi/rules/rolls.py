"""The five rolls: attack, dodge, damage, resistance and morale."""

from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

from combatkit.dice import Formula, formula
from combatkit.engine import Cite, Reading, Roll, Term, terms
from combatkit.messages import Text, later, msg, term, tr
from combatkit.systems.kobushi import rulebook
from combatkit.systems.kobushi.sheet import CHARACTERISTICS, HouseRules, Sheet, weapon_name

D20 = range(1, 21)
_D20S = {0: formula("1d20"), 1: formula("2d20kh1"), -1: formula("2d20kl1")}
_TWO_DICE = formula("2d6")

_EDGE_WORDS: dict[int, Text] = {0: "", 1: msg("with advantage"), -1: msg("with disadvantage")}
_LABELS = {name: later(term, name) for name in (*CHARACTERISTICS.values(), "courage")}
_FOR_LEVEL = msg("for level")


class Edge(NamedTuple):
    """What helps or hinders the hero's d20."""

    advantage: bool = False
    disadvantage: bool = False

    @property
    def net(self) -> int:
        return self.advantage - self.disadvantage

    @property
    def word(self) -> str:
        return {1: "advantage", 0: "", -1: "disadvantage"}[self.net]


@dataclass(frozen=True, kw_only=True)
class D20Test(Roll):
    """An attack or a dodge (K2)."""

    characteristic: str
    edge: Edge

    def read(self, natural: int, faces: tuple[int, ...]) -> Reading:
        if natural == D20[-1]:
            return Reading("critical" if self.name == "attack" else "success")
        if natural == D20[0]:
            return Reading("fumble" if self.name == "dodge" else "failure")
        return super().read(natural, faces)

    def _overrides(self, natural: int, reading: Reading) -> bool:
        return reading.passed != self.meets(self.total(natural))

    def verdict(self, natural: int, reading: Reading) -> str:
        figures = {"target": self.target_text, "die": natural}
        if self._overrides(natural, reading):
            return {
                "critical": tr(
                    "A {die} always passes, even against the target of {target}: a critical.", **figures
                ),
                "success": tr(
                    "A {die} always passes, even against the target of {target}: a success.", **figures
                ),
                "failure": tr(
                    "A {die} always fails, even against the target of {target}: a failure.", **figures
                ),
                "fumble": tr(
                    "A {die} always fails, even against the target of {target}: a fumble.", **figures
                ),
            }[str(reading.outcome)]
        if reading.outcome == "critical":
            return tr("That meets the target of {target}, and the die shows {die}: a critical.", **figures)
        if reading.outcome == "fumble":
            return tr(
                "That falls short of the target of {target}, and the die shows {die}: a fumble.", **figures
            )
        return super().verdict(natural, reading)

    def grounds(self, natural: int, reading: Reading) -> tuple[Cite, ...]:
        return (*self.cites, rulebook.NATURALS) if self._overrides(natural, reading) else self.cites

    @property
    def target_text(self) -> str:
        return super().target_text if len(self.goal) > 1 else f"{self.target} ({term(self.characteristic)})"


def d20_test(who: int, name: str, hero: Sheet, kind: str, their_level: int, edge: Edge) -> D20Test:
    characteristic = CHARACTERISTICS[kind]
    outranked = max(0, their_level - hero.level)
    grounds: tuple[tuple[Cite, object], ...] = (
        ("K6", outranked),
        (rulebook.DIFFICULTY, characteristic not in hero.model_fields_set),
        (rulebook.TWO_D20, any(edge)),
    )
    return D20Test(
        who=who,
        name=name,
        about=_EDGE_WORDS[edge.net],
        dice=_D20S[edge.net],
        goal=terms(
            (getattr(hero, characteristic), _LABELS[characteristic], characteristic),
            (outranked, _FOR_LEVEL, "level"),
        ),
        characteristic=characteristic,
        edge=edge,
        cites=("K2", "K3", *(cite for cite, applies in grounds if applies)),
    )


@lru_cache(maxsize=1024)
def damage_roll(who: int, weapon: str, dice: Formula, all_out: bool) -> Roll:
    return Roll(
        who=who,
        name="damage",
        about=msg("with {thing}", thing=weapon_name(weapon)),
        dice=dice.exploding() if all_out else dice,
        cites=("K5", rulebook.CHAIN) if all_out else ("K5",),
    )


def resistance_roll(who: int, hero: Sheet, rules: HouseRules) -> Roll:
    return Roll(
        who=who,
        name="resistance",
        dice=hero.armour_die,
        goal=(Term(rules.resistance_target, key="resistance"),),
        cites=("K12", *hero.resting_on("armour_die"), *rules.resting_on("resistance_target")),
    )


def morale_roll(who: int, courage: int) -> Roll:
    return Roll(
        who=who,
        name="morale",
        dice=_TWO_DICE,
        goal=(Term(courage, _LABELS["courage"], "courage"),),
        under=True,
        cites=("K13",),
        unprompted=True,
    )

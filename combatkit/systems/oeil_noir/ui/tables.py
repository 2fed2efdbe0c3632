"""The live tables: attack against parry, fumbled parries, and the brawl."""

from collections.abc import Iterator
from fractions import Fraction
from itertools import pairwise
from random import Random
from typing import NamedTuple

from combatkit.engine import pass_chance
from combatkit.errors import InputError
from combatkit.systems.oeil_noir import rulebook
from combatkit.systems.oeil_noir.rules.fumbles import MISHAPS, FumbleRoll, fumble_roll
from combatkit.systems.oeil_noir.rules.rolls import (
    D20,
    FACES,
    HAYMAKER,
    KNOCKOUT,
    QUICK_RESULTS,
    STRENGTH_STEPS,
    Blow,
    attack_roll,
    bonus_roll,
    dodge_roll,
    fist_wounds,
    parry_roll,
    wounds_of,
)
from combatkit.systems.oeil_noir.sheet import HouseRules, Sheet
from combatkit.systems.oeil_noir.ui.exchange import Exchange, strip_key, strips
from combatkit.systems.oeil_noir.ui.fumble_view import draw_fumbles, final_chance, row_title, span_of
from combatkit.view.calculator import Calculator, Chance, Number, Rows, Select, Text, Toggle
from combatkit.view.markup import Html, h
from combatkit.view.parts import badge, button, chance_bar, data_table, die, row, term
from combatkit.view.screen import Fields
from combatkit.words import percent, plural, signed

_MOST = 30
_BY_THE_BOOK = HouseRules()


def _sheet(**figures: object) -> Sheet:
    return Sheet.read({"courage": 0, "dexterity": 0, "strength": 0, "life": 1} | figures)


def _test_badge() -> Html:
    return badge("stand-in", f"{rulebook.TEST.explanation}\n{rulebook.FUMBLE.explanation}")


class _Way(NamedTuple):
    """One way to attack."""

    title: str
    original: str
    exchange: Exchange
    wounds: float
    """On average, from one attack."""
    remark: str


class Attacks(Calculator):
    name = "attack"
    title = "Attack against parry"
    original = "attaque et parade"
    about = "Three ways to attack, against a defender who parries. Free attacks are not in the averages."
    rules = ("O2", "O3", "O4")
    inputs = (
        Number("attack", "Attack AT", 12, 0, _MOST),
        Number("parry", "Parry PRD", 10, 0, _MOST),
        Number("protection", "Protection", 2, 0, _MOST),
        Number("charge_attacks", "Attacks in a charge", 4, 1, _MOST),
        Text("damage", "Weapon PI", "1d6+4"),
        Toggle("opening", "The defender has just made a moving attack"),
    )

    def _way(self, blow: Blow) -> tuple[Exchange, float]:
        sheet = _sheet(**{key: value for key, value in self.values.items() if key != "opening"})
        if sheet.damage is None:
            raise InputError("Give the weapon's dice, such as 1d6+4.")
        exchange = Exchange(
            attack_roll(0, sheet, _BY_THE_BOOK, blow), parry_roll(1, sheet, _BY_THE_BOOK, blow)
        )
        bonus = bonus_roll(0)
        extras = [bonus.total(face) for face in bonus.dice.chances()] if blow.moving else [0]
        wounds = sum(
            float(chance) * wounds_of(impact + extra, sheet.protection)
            for impact, chance in sheet.damage.chances().items()
            for extra in extras
        )
        return exchange, float(exchange.lands) * wounds / len(extras)

    def _series(self) -> tuple[float, float]:
        """The mean attacks and wounds of a whole charge. An opening helps its first attack only."""
        reached, attacks, wounds = 1.0, 0.0, 0.0
        first, later = (
            self._way(Blow(charging=True, opening=each)) for each in (self.values["opening"], False)
        )
        for exchange, mean in (first, *[later] * (self.values["charge_attacks"] - 1)):
            attacks, wounds = attacks + reached, wounds + reached * mean
            reached *= float(pass_chance(exchange.attack) - exchange.answered("critical"))
        return attacks, wounds

    def _ways(self) -> Iterator[_Way]:
        blow = Blow(opening=self.values["opening"])
        yield _Way("plain", "attaque", *self._way(blow), "Nothing is risked.")
        exchange, wounds = self._way(blow._replace(moving=True))
        miss = percent(float(1 - pass_chance(exchange.attack)))
        price = f"Adds half a d6. Leaves an opening, and gives a free attack {miss} of the time."
        yield _Way("moving", "en mouvement", exchange, wounds, price)
        series = "A whole charge averages {:.2f} attacks and {:.2f} wounds.".format(*self._series())
        yield _Way("charging", "la charge", *self._way(blow._replace(charging=True)), series)

    def rows(self) -> Rows:
        return [
            {
                "attack": way.title,
                "hits_on": way.exchange.attack.target,
                "parried_on": way.exchange.defence and way.exchange.defence.target,
                "lands": Chance(way.exchange.lands),
                "good_parry": Chance(way.exchange.answered("critical")),
                "mean_wounds": way.wounds,
                "note": way.remark,
            }
            for way in self._ways()
        ]

    def draw(self) -> Html:
        cards = [
            h(
                "div.oeil-card",
                h(
                    "span.oeil-card-head",
                    h("b", term(way.title.capitalize(), way.original)),
                    h("span.oeil-remark", way.remark),
                    h("span", h("b", f"{way.wounds:.2f}"), " wounds an attack"),
                ),
                h("span.oeil-pair", strips(way.exchange)),
                chance_bar(way.exchange.lands, "The blow lands"),
            )
            for way in self._ways()
        ]
        return h("div.oeil-cards", cards, row(strip_key("good parry"), _test_badge()))


class Fumbles(Calculator):
    name = "fumble"
    title = "Fumbled parries"
    original = "maladresses de parade"
    about = "Roll, or enter your own d20. The chances allow for a 20 being thrown again."
    rules = ("O6",)
    inputs = (
        Number("d20", "The d20 (0 for none)", 0, 0, FACES[-1]),
        Select("last_row", "A 20 means", {key: each.title for key, each in MISHAPS.items()}, "again"),
    )

    @property
    def _roll(self) -> FumbleRoll:
        last_row = self.values["last_row"]
        return fumble_roll(0, _BY_THE_BOOK if last_row == "again" else HouseRules(last_row=last_row))

    def do_roll(self, value: str, fields: Fields) -> None:
        self.set(d20=D20.throw(Random()).value)

    def summary(self) -> str:
        if not (face := self.values["d20"]):
            return "No die has been thrown yet."
        mishap = MISHAPS[self._roll.read(face, ()).value]
        return f"{face}: {mishap.title}. {mishap.effect}"

    def rows(self) -> Rows:
        roll, face = self._roll, self.values["d20"]
        return [
            {
                "d20": "▶ " * bool(face and roll.row(face) == key) + span_of(mishap),
                "mishap": row_title(roll, key),
                "original": mishap.original,
                "effect": mishap.effect,
                "chance": None if (chance := final_chance(roll, key)) is None else Chance(chance),
            }
            for key, mishap in MISHAPS.items()
        ]

    def draw(self) -> Html:
        face = self.values["d20"] or None
        thrower = h("div.oeil-thrower", die(len(FACES), face), button("Roll", "roll", kind="primary"))
        return h("div.oeil-fumbles", thrower, draw_fumbles(self._roll, face))


class Brawl(Calculator):
    name = "brawl"
    title = "The brawl"
    original = "combat à mains nues"
    about = "One punch, against a defender who dodges. It starts with Torlok swinging at Tharn."
    rules = ("O7", "O8")
    inputs = (
        Number("dexterity", "Attacker's AD", 15, 0, _MOST),
        Number("strength", "Attacker's FO", 12, 0, _MOST),
        Number("their_dexterity", "Defender's AD", 12, 0, _MOST),
        Number("their_strength", "Defender's FO", 14, 0, _MOST),
        Toggle("quick_brawl", "Quick brawl", True),
    )

    @property
    def _lead(self) -> int:
        return int(self.values["strength"] - self.values["their_strength"])

    @property
    def _exchange(self) -> Exchange:
        rules = HouseRules(quick_brawl=self.values["quick_brawl"])
        attacker, defender = (_sheet(dexterity=self.values[key]) for key in ("dexterity", "their_dexterity"))
        return Exchange(
            attack_roll(0, attacker, rules, Blow(), armed=False, against_armed=False),
            dodge_roll(1, defender, rules, Blow(), brawling=True),
        )

    def summary(self) -> str:
        figures = f"{self.values['strength']} against {self.values['their_strength']}"
        wounds = plural(fist_wounds(self._lead), "wound")
        return (
            f"Strength {figures} is {signed(self._lead) if self._lead else 'level'}, so a blow does {wounds}."
        )

    def _results(self) -> Iterator[tuple[str, str, Fraction]]:
        exchange, wounds = self._exchange, plural(fist_wounds(self._lead), "wound")
        for face, result in QUICK_RESULTS.items():
            if chance := exchange.quick(face):
                yield f"a {face}", result if face in (KNOCKOUT, HAYMAKER) else f"{wounds}, {result}", chance
        yield "passes, and the dodge fails", wounds, exchange.answered("failure")
        yield "passes, and so does the dodge", "nothing", exchange.answered("success")
        yield "fails", "nothing", 1 - pass_chance(exchange.attack)

    def rows(self) -> Rows:
        return [
            {"attack_roll": roll, "result": result, "chance": Chance(chance)}
            for roll, result, chance in self._results()
        ]

    def _steps(self) -> Html:
        spans = [f"{signed(STRENGTH_STEPS[0] - 1)} or less"]
        spans += [f"{signed(low)} to {signed(high - 1)}" for low, high in pairwise(STRENGTH_STEPS)]
        spans += [f"{signed(STRENGTH_STEPS[-1])} or more"]
        steps = [
            h(
                "li",
                h("span.oeil-step", plural(wounds, "wound"), style=f"--oeil-wounds:{wounds}"),
                span,
                aria_current="true" if wounds == fist_wounds(self._lead) else None,
            )
            for span, wounds in zip(
                spans, map(fist_wounds, (STRENGTH_STEPS[0] - 1, *STRENGTH_STEPS)), strict=True
            )
        ]
        return h("ol.oeil-steps", steps, aria_label="Wounds by lead in strength")

    def draw(self) -> Html:
        key = row(strip_key("quick result", fumble=False), badge("stand-in", rulebook.TEST.explanation))
        dice = h("div.oeil-card", h("span.oeil-pair", strips(self._exchange)), key)
        return h("div.oeil-cards", self._steps(), dice, data_table(self.rows()))

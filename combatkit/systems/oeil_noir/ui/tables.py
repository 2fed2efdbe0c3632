"""The live tables: attack against parry, fumbled parries, and the brawl."""

from collections.abc import Iterator, Mapping
from fractions import Fraction
from functools import lru_cache, partial
from itertools import pairwise
from random import Random
from typing import NamedTuple

from combatkit.engine import Move, Reading, Sandbox, pass_chance
from combatkit.errors import InputError
from combatkit.messages import msg, msg_in, tr, tr_in, tr_n
from combatkit.messages import term as tr_term
from combatkit.systems.oeil_noir import rulebook
from combatkit.systems.oeil_noir.rules.blows import PARRY
from combatkit.systems.oeil_noir.rules.fumbles import MISHAPS, FumbleRoll, fumble_roll
from combatkit.systems.oeil_noir.rules.game import OeilNoirRules
from combatkit.systems.oeil_noir.rules.rolls import (
    D20,
    FACES,
    HAYMAKER,
    KNOCKOUT,
    QUICK_RESULTS,
    STRENGTH_STEPS,
    fist_wounds,
)
from combatkit.systems.oeil_noir.rules.turns import MOVING
from combatkit.systems.oeil_noir.rules.yields import Contest, Yield, attack_yield, contest_at
from combatkit.systems.oeil_noir.sheet import HouseRules, Sheet
from combatkit.systems.oeil_noir.ui.fumble_view import draw_fumbles, final_chance, row_title, span_of
from combatkit.systems.oeil_noir.ui.strips import strip_key, strips
from combatkit.view.calculator import Calculator, Chance, Number, Rows, Select, Text, Toggle
from combatkit.view.markup import Html, h
from combatkit.view.parts import badges, button, chance_bar, data_table, die, row, term
from combatkit.view.screen import Fields
from combatkit.words import number, percent, signed

_MOST = 30
_BY_THE_BOOK = HouseRules()

_PLAIN = Move("attack", 1)

# The headings of the columns whose names have an underscore.
_HEADINGS = (
    msg_in("term", "hits on"),
    msg_in("term", "parried on"),
    msg_in("term", "good parry"),
    msg_in("term", "mean wounds"),
    msg_in("term", "attack roll"),
)


def _duel(attacker: Mapping[str, object], defender: Mapping[str, object], rules: HouseRules) -> Sandbox:
    """Two fighters with these figures. The first is to move."""
    sheets = {
        "Attacker": Sheet.read({"courage": 1, "life": 1, **attacker}),
        "Defender": Sheet.read({"courage": 0, "life": 1, **defender}),
    }
    return Sandbox.begin(OeilNoirRules(), sheets, rules)


class _Way(NamedTuple):
    """One way to attack."""

    title: str
    original: str
    contest: Contest
    wounds: float
    """On average, from one attack."""
    remark: str


def _attack(figures: Mapping[str, object], opening: bool, move: Move) -> Sandbox:
    """The move has just been made. For an opening, the defender has first made a moving attack in vain."""
    fight, passed = _duel(figures, figures, _BY_THE_BOOK), Reading("success")
    if opening:
        fight = fight.after(
            _PLAIN, Reading("failure"), Move("attack", 0, flags=MOVING), passed, PARRY, passed
        )
    return fight.after(move)


@lru_cache(maxsize=32)
def _played(
    figures: tuple[tuple[str, object], ...], opening: bool, move: Move
) -> tuple[Contest, float, Yield]:
    """The attack's rolls, its mean wounds, and what a whole charge brings if it begins one."""
    attack = _attack(dict(figures), opening, move)
    contest, wounds = contest_at(attack), attack_yield(attack).wounds
    # A weapon that always does 1 counts the blows that land, and spares trying every throw at each attack.
    counted = attack_yield(_attack(dict(figures, damage="1", protection=0), opening, move), whole_charge=True)
    return contest, wounds, counted._replace(wounds=wounds and counted.wounds * wounds / float(contest.lands))


class Attacks(Calculator):
    name = "attack"
    title = msg("Attack against parry")
    original = "attaque et parade"
    about = msg("Three ways to attack, against a defender who parries. Free attacks are not in the averages.")
    rules = ("O2", "O3", "O4")
    inputs = (
        Number("attack", msg("Attack AT"), 12, 0, _MOST),
        Number("parry", msg("Parry PRD"), 10, 0, _MOST),
        Number("protection", msg("Protection"), 2, 0, _MOST),
        Number("charge_attacks", msg("Attacks in a charge"), 4, 1, _MOST),
        Text("damage", msg("Weapon PI"), "1d6+4"),
        Toggle("opening", msg("The defender has just made a moving attack")),
    )

    def _ways(self) -> Iterator[_Way]:
        if not self.values["damage"].strip():
            raise InputError(tr("Give the weapon's dice, such as 1d6+4."))
        figures = tuple((key, value) for key, value in self.values.items() if key != "opening")
        play = partial(_played, figures, self.values["opening"])
        contest, wounds, _ = play(_PLAIN)
        yield _Way(tr_in("attack", "plain"), "attaque", contest, wounds, tr("Nothing is risked."))
        contest, wounds, _ = play(_PLAIN._replace(flags=MOVING))
        miss = percent(float(1 - pass_chance(contest.attack)))
        price = tr(
            "Adds half a d6. Leaves an opening, and gives a free attack {chance} of the time.", chance=miss
        )
        yield _Way(tr_term("moving"), "en mouvement", contest, wounds, price)
        contest, wounds, whole = play(Move("charge", 1))
        series = tr(
            "A whole charge averages {attacks:.2f} attacks and {wounds:.2f} wounds.", **whole._asdict()
        )
        yield _Way(tr_in("attack", "charging"), "la charge", contest, wounds, series)

    def rows(self) -> Rows:
        return [
            {
                "attack": way.title,
                "hits_on": way.contest.attack.target,
                "parried_on": way.contest.defence and way.contest.defence.target,
                msg("lands"): Chance(way.contest.lands),
                "good_parry": Chance(way.contest.answered("critical")),
                "mean_wounds": way.wounds,
                msg("note"): way.remark,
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
                    h("span", msg("{mean} wounds an attack", mean=h("b", number(way.wounds, ".2f")))),
                ),
                h("span.oeil-pair", strips(way.contest)),
                chance_bar(way.contest.lands, tr("The blow lands")),
            )
            for way in self._ways()
        ]
        return h(
            "div.oeil-cards", cards, row(strip_key(brawling=False), badges((rulebook.TEST, rulebook.FUMBLE)))
        )


class Fumbles(Calculator):
    name = "fumble"
    title = msg("Fumbled parries")
    original = "maladresses de parade"
    about = msg("Roll, or enter your own d20. The chances allow for a 20 being thrown again.")
    rules = ("O6",)
    inputs = (
        Number("d20", msg("The d20 (0 for none)"), 0, 0, FACES[-1]),
        Select("last_row", msg("A 20 means"), {key: each.title for key, each in MISHAPS.items()}, "again"),
    )

    @property
    def _roll(self) -> FumbleRoll:
        last_row = self.values["last_row"]
        return fumble_roll(0, _BY_THE_BOOK if last_row == "again" else HouseRules(last_row=last_row))

    def do_roll(self, value: str, fields: Fields) -> None:
        self.set(d20=D20.throw(Random()).value)

    def summary(self) -> str:
        if not (face := self.values["d20"]):
            return tr("No die has been thrown yet.")
        mishap = MISHAPS[self._roll.read(face, ()).value]
        return f"{face}: {mishap.title}. {mishap.effect}"

    def rows(self) -> Rows:
        roll, face = self._roll, self.values["d20"]
        return [
            {
                "d20": "▶ " * bool(face and roll.row(face) == key) + span_of(mishap),
                msg("mishap"): row_title(roll, key),
                msg("original"): mishap.original,
                msg("effect"): mishap.effect,
                msg("chance"): None if (chance := final_chance(roll, key)) is None else Chance(chance),
            }
            for key, mishap in MISHAPS.items()
        ]

    def draw(self) -> Html:
        face = self.values["d20"] or None
        thrower = h("div.oeil-thrower", die(len(FACES), face), button(tr("Roll"), "roll", kind="primary"))
        return h("div.oeil-fumbles", thrower, draw_fumbles(self._roll, face))


class Brawl(Calculator):
    name = "brawl"
    title = msg("The brawl")
    original = "combat à mains nues"
    about = msg("One punch, against a defender who dodges. It starts with Torlok swinging at Tharn.")
    rules = ("O7", "O8")
    inputs = (
        Number("dexterity", msg("Attacker's AD"), 15, 0, _MOST),
        Number("strength", msg("Attacker's FO"), 12, 0, _MOST),
        Number("their_dexterity", msg("Defender's AD"), 12, 0, _MOST),
        Number("their_strength", msg("Defender's FO"), 14, 0, _MOST),
        Toggle("quick_brawl", msg("Quick brawl"), True),
    )

    @property
    def _lead(self) -> int:
        return int(self.values["strength"] - self.values["their_strength"])

    @property
    def _contest(self) -> Contest:
        attacker, defender = ({"dexterity": self.values[key]} for key in ("dexterity", "their_dexterity"))
        return contest_at(
            _duel(attacker, defender, HouseRules(quick_brawl=self.values["quick_brawl"])).after(_PLAIN)
        )

    def summary(self) -> str:
        parts = {
            "own": self.values["strength"],
            "other": self.values["their_strength"],
            "wounds": _wounds(self._lead),
        }
        if not self._lead:
            return tr("Strength {own} against {other} is level, so a blow does {wounds}.", **parts)
        return tr(
            "Strength {own} against {other} is {lead}, so a blow does {wounds}.",
            lead=signed(self._lead),
            **parts,
        )

    def _results(self) -> Iterator[tuple[str, str, Fraction]]:
        contest, wounds, nothing = self._contest, _wounds(self._lead), tr("nothing")
        for face, result in QUICK_RESULTS.items():
            if chance := contest.quick(face):
                effect = str(result) if face in (KNOCKOUT, HAYMAKER) else f"{wounds}, {result}"
                yield tr_in("a die", "a {face}", face=face), effect, chance
        yield tr("passes, and the dodge fails"), wounds, contest.answered("failure")
        yield tr("passes, and so does the dodge"), nothing, contest.answered("success")
        yield tr_in("a die", "fails"), nothing, 1 - pass_chance(contest.attack)

    def rows(self) -> Rows:
        return [
            {"attack_roll": roll, msg("result"): result, msg("chance"): Chance(chance)}
            for roll, result, chance in self._results()
        ]

    def _steps(self) -> Html:
        first, last = STRENGTH_STEPS[0] - 1, STRENGTH_STEPS[-1]
        spans = {
            first: tr("{target} or less", target=signed(first)),
            **{
                low: tr("{low} to {high}", low=signed(low), high=signed(high - 1))
                for low, high in pairwise(STRENGTH_STEPS)
            },
            last: tr("{target} or more", target=signed(last)),
        }
        steps = [
            h(
                "li",
                h("span.oeil-step", _wounds(lead), style=f"--oeil-wounds:{fist_wounds(lead)}"),
                span,
                aria_current="true" if fist_wounds(lead) == fist_wounds(self._lead) else None,
            )
            for lead, span in spans.items()
        ]
        return h("ol.oeil-steps", steps, aria_label=tr("Wounds by lead in strength"))

    def draw(self) -> Html:
        key = row(strip_key(brawling=True), badges([rulebook.TEST]))
        dice = h("div.oeil-card", h("span.oeil-pair", strips(self._contest)), key)
        return h("div.oeil-cards", self._steps(), dice, data_table(self.rows()))


def _wounds(lead: int) -> str:
    return tr_n("{n} wound", "{n} wounds", fist_wounds(lead))

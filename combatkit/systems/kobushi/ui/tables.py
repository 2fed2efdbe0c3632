"""The live tables: a test, the damage that each side deals, and morale."""

from fractions import Fraction

from combatkit.dice import formula
from combatkit.engine import OUTCOMES, Move, Outcome, Sandbox, literal_words, outcome_chances, pass_chance
from combatkit.messages import later, msg, msg_in, tr
from combatkit.messages import term as tr_term
from combatkit.systems.kobushi import rulebook
from combatkit.systems.kobushi.rules.blows import at_least, hit_chances, mean
from combatkit.systems.kobushi.rules.dodges import DodgeCost, cost_of
from combatkit.systems.kobushi.rules.game import KobushiRules
from combatkit.systems.kobushi.rules.rolls import D20Test, Edge, d20_test, damage_roll, morale_roll
from combatkit.systems.kobushi.rules.steps import ALL_OUT
from combatkit.systems.kobushi.sheet import HouseRules, Sheet
from combatkit.systems.kobushi.ui.drawings import damage_chart, heading
from combatkit.view.calculator import Calculator, Chance, Number, Rows, Select, Text, Toggle
from combatkit.view.markup import Html, h, join
from combatkit.view.parts import (
    OUTCOME_NAMES,
    badges,
    chance_bar,
    data_table,
    face_strip,
    outcome_bar,
    outcome_tag,
)
from combatkit.words import percent

_EFFORTS = {False: msg("holding back"), True: msg("all out")}
_BLOWS = {
    (False, False): msg("A hit, holding back"),
    (False, True): msg("A critical, holding back"),
    (True, False): msg("A hit, all out"),
    (True, True): msg("A critical, all out"),
}
_EDGES = {"disadvantage": Edge(disadvantage=True), "neither": Edge(), "advantage": Edge(advantage=True)}

_EDGE_NAMES = {
    "disadvantage": later(tr_term, "disadvantage"),
    "neither": msg("neither"),
    "advantage": later(tr_term, "advantage"),
}


class D20Tests(Calculator):
    name = "test"
    title = msg("A hero's test")
    original = "Prueba"
    about = msg("The chances of an attack or a dodge. Two d20 for advantage or disadvantage is our stand-in.")
    rules = ("K2", "K3", "K6")
    inputs = (
        Select("roll", msg_in("noun", "Roll"), ("attack", "dodge")),
        Number("difficulty", msg("Difficulty"), 11, 1, 30),
        Number("level", msg("Hero's level"), 1, 0, 30),
        Number("their_level", msg("Their level"), 3, 0, 30),
        Select("edge", msg_in("advantage", "With"), _EDGE_NAMES, "neither"),
    )

    def _test(self, edge: str) -> D20Test:
        hero = Sheet(health=1, level=self.values["level"], body=self.values["difficulty"])
        return d20_test(0, self.values["roll"], hero, "melee", self.values["their_level"], _EDGES[edge])

    def summary(self) -> str:
        test, base = self._test(self.values["edge"]), self.values["difficulty"]
        figures = {
            "base": base,
            "target": test.target,
            "roll": f"{tr_term(test.name)} {test.about}".strip(),
            "chance": percent(float(pass_chance(test))),
        }
        if test.target == base:
            return tr("The difficulty stays {base}+, and the {roll} passes {chance} of the time.", **figures)
        return tr(
            "The difficulty rises from {base}+ to {target}+, and the {roll} passes {chance} of the time.",
            **figures,
        )

    def rows(self) -> Rows:
        return [
            {
                msg_in("advantage", "with"): _EDGE_NAMES[edge],
                msg("needs"): test.target,
                msg("passes"): Chance(pass_chance(test)),
                **{name: Chance(chances[name]) for name in ("critical", "fumble") if name in chances},
            }
            for edge in _EDGES
            for test in [self._test(edge)]
            for chances in [outcome_chances(test)]
        ]

    def draw(self) -> Html:
        edge = self.values["edge"]
        test = self._test(edge)
        return join(
            heading(tr("What the die comes to"), badges((rulebook.NATURALS, *test.cites))),
            face_strip(test),
            data_table(self.rows(), highlight=[list(_EDGES).index(edge)]),
        )


class HeroDamage(Calculator):
    name = "damage"
    title = msg("A hero's damage")
    original = "Causar daño"
    about = msg("What a hit does to an adversary, after any critical and its armour.")
    rules = ("K5", "K8", "K9", "K11")
    inputs = (
        Text("dice", msg("Weapon's dice"), "2d6"),
        Number("armour", msg("Their armour"), 0, 0, 99),
        Number("health", msg("Their health"), 14, 1, 999),
        Toggle("all_out", msg("All out"), True),
        Toggle("critical", msg("Critical")),
    )

    def _chances(self, all_out: bool, critical: bool) -> dict[int, Fraction]:
        dice = formula(self.values["dice"])
        return hit_chances(damage_roll(0, "", dice, all_out), critical, self.values["armour"])

    def summary(self) -> str:
        held, all_out = (mean(self._chances(each, self.values["critical"])) for each in _EFFORTS)
        means = {"held": held, "all_out": all_out}
        if self.values["critical"]:
            return tr("An average critical does {held:.1f} holding back, and {all_out:.1f} all out.", **means)
        return tr("An average hit does {held:.1f} holding back, and {all_out:.1f} all out.", **means)

    def rows(self) -> Rows:
        return [
            {
                "attack": effort,
                msg("result"): OUTCOME_NAMES["critical"] if critical else msg_in("noun", "hit"),
                msg("least"): min(chances),
                msg("average"): mean(chances),
                msg("puts them out"): Chance(at_least(chances, self.values["health"])),
            }
            for all_out, effort in _EFFORTS.items()
            for critical in (False, True)
            for chances in [self._chances(all_out, critical)]
        ]

    def draw(self) -> Html:
        all_out, critical = self.values["all_out"], self.values["critical"]
        cites = [rulebook.CHAIN] * all_out + [rulebook.WHOLE_ROLL] * critical
        return join(
            heading(_BLOWS[all_out, critical], badges(cites)),
            damage_chart(self._chances(all_out, critical), self.values["health"]),
            data_table(self.rows(), highlight=[2 * all_out + critical]),
        )


class Wounds(Calculator):
    name = "wounds"
    title = msg("An adversary's damage")
    original = "Sufrir daño"
    about = msg("What each result of the hero's dodge costs, and whom. The resistance roll is our stand-in.")
    rules = ("K7", "K10", "K12")
    inputs = (
        Number("damage", msg("Their damage"), 4, 1, 99),
        Number("their_armour", msg("Their armour"), 1, 0, 99),
        Number("armour", msg("Hero's armour"), 2, 0, 99),
        Number("difficulty", msg("Dodge needs"), 11, 1, 30),
        Select("recoil", msg("Recoil"), literal_words(HouseRules.model_fields["recoil"].annotation)),
    )

    def _dodge(self, all_out: bool) -> Sandbox:
        """The adversary has just attacked."""
        values = self.values
        sheets = {
            "Adversary": Sheet(
                adversary=True, health=1, damage=values["damage"], armour=values["their_armour"]
            ),
            "Hero": Sheet(health=1, body=values["difficulty"], armour=values["armour"]),
        }
        fight = Sandbox.begin(KobushiRules(), sheets, HouseRules(recoil=values["recoil"]))
        return fight.after(Move("attack", 1, flags=(ALL_OUT,) * all_out))

    def _results(self, all_out: bool) -> list[tuple[Outcome, Fraction, DodgeCost]]:
        dodge = self._dodge(all_out)
        chances = outcome_chances(dodge.roll)
        return [
            (outcome, chances[outcome], cost_of(dodge, outcome)) for outcome in OUTCOMES if outcome in chances
        ]

    def summary(self) -> str:
        held, all_out = (cost_of(self._dodge(each), "failure").to_hero for each in _EFFORTS)
        costs = tr(
            "A failed dodge costs {held}, or {all_out} against an all-out attack.", held=held, all_out=all_out
        )
        if self.values["armour"]:
            return costs + " " + tr("The hero can break a point of armour to take none.")
        return costs + " " + tr("The hero has no armour to break.")

    def rows(self) -> Rows:
        return [
            {
                "attack": effort,
                "dodge": OUTCOME_NAMES[outcome],
                msg("chance"): Chance(chance),
                msg("hero takes"): cost.to_hero,
                msg("adversary takes"): cost.to_adversary,
                msg("resistance fails"): cost.resistance and Chance(1 - pass_chance(cost.resistance)),
            }
            for all_out, effort in _EFFORTS.items()
            for outcome, chance, cost in self._results(all_out)
        ]

    def draw(self) -> Html:
        results = {tr("Holding back"): self._results(False), tr("All out"): self._results(True)}
        head = [self._result(outcome, chance) for outcome, chance, _ in next(iter(results.values()))]
        rows = [(h("b", effort), [self._cell(*result) for result in row]) for effort, row in results.items()]
        return h("div.kobushi-wounds", h("span"), head, rows)

    @staticmethod
    def _result(outcome: Outcome, chance: Fraction) -> Html:
        """Heads a column, or on a phone each cell of it."""
        tag = outcome_tag(outcome, tr("dodge: {outcome}", outcome=OUTCOME_NAMES[outcome]))
        return h("div.kobushi-result", tag, chance_bar(chance))

    def _cell(self, outcome: Outcome, chance: Fraction, cost: DodgeCost) -> Html:
        amount = h("span.kobushi-loss", cost.to_hero or cost.to_adversary)
        if cost.to_hero:
            loss = msg("{amount} to the hero", amount=amount)
        elif cost.to_adversary:
            loss = msg("{amount} to the adversary", amount=amount)
        else:
            loss = msg("{amount} to anyone", amount=amount)
        lines = [(each.text, " ", badges(each.cites)) for each in cost.working]
        if roll := cost.resistance:
            risk = percent(float(1 - pass_chance(roll)))
            lines.append(
                (
                    tr("Resistance: {risk} to lose a point of armour first.", risk=risk),
                    " ",
                    badges(roll.cites),
                )
            )
        return h(
            "div.kobushi-wound",
            self._result(outcome, chance),
            h("span", loss),
            [h("span.kobushi-stake", line) for line in lines],
            data_outcome=outcome,
        )


class MoraleOdds(Calculator):
    name = "morale"
    title = msg("Morale")
    original = "Valentía a prueba"
    about = msg("The GM throws 2d6. Above its courage, an adversary flees or surrenders.")
    rules = ("K13",)
    inputs = (
        Number("courage", msg("Courage"), 7, 1, 12),
        Number("count", msg("Adversaries tested"), 3, 1, 99),
    )

    def summary(self) -> str:
        courage, count = self.values["courage"], self.values["count"]
        flees = float(1 - pass_chance(morale_roll(0, courage)))
        one = tr(
            "With courage {courage}, an adversary flees {chance} of the time.",
            courage=courage,
            chance=percent(flees),
        )
        if count == 1:
            return one
        return one + " " + tr("Of {count}, {mean:.1f} flee on average.", count=count, mean=flees * count)

    def rows(self) -> Rows:
        return [
            {
                "courage": courage,
                msg("flees"): Chance(1 - holds),
                msg("all flee"): Chance((1 - holds) ** self.values["count"]),
                msg("none flees"): Chance(holds ** self.values["count"]),
            }
            for courage in range(1, 13)
            for holds in [pass_chance(morale_roll(0, courage))]
        ]

    def draw(self) -> Html:
        courage = self.values["courage"]
        roll = morale_roll(0, courage)
        strip = h(
            "div.ck-stack",
            heading(tr("A success fights on, and a failure flees"), badges([rulebook.FLIGHT])),
            face_strip(roll),
            outcome_bar(outcome_chances(roll), named=True),
        )
        return join(strip, data_table(self.rows(), highlight=[courage - 1]))

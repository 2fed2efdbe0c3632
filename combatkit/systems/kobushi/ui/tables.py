"""The live tables: a test, the damage that each side deals, and morale."""

from fractions import Fraction

from combatkit.dice import formula
from combatkit.engine import Roll, outcome_chances, pass_chance
from combatkit.engine.sheets.sheet import literal_words
from combatkit.systems.kobushi import rulebook
from combatkit.systems.kobushi.rules.blows import (
    Blow,
    adversary_blow,
    at_least,
    hit_chances,
    mean,
    recoil,
    strains_armour,
)
from combatkit.systems.kobushi.rules.rolls import (
    D20Test,
    Edge,
    d20_test,
    damage_roll,
    morale_roll,
    resistance_roll,
)
from combatkit.systems.kobushi.sheet import HouseRules, Sheet
from combatkit.systems.kobushi.ui.drawings import badges, damage_chart, face_strip, heading
from combatkit.view.calculator import Calculator, Chance, Number, Rows, Select, Text, Toggle
from combatkit.view.markup import Html, h, join
from combatkit.view.parts import chance_bar, data_table, outcome_bar, outcome_tag
from combatkit.words import percent

_EFFORTS = {False: "holding back", True: "all out"}
_EDGES = {"disadvantage": Edge(disadvantage=True), "neither": Edge(), "advantage": Edge(advantage=True)}


class D20Tests(Calculator):
    name = "test"
    title = "A hero's test"
    original = "Prueba"
    about = "The chances of an attack or a dodge. Two d20 for advantage or disadvantage is our stand-in."
    rules = ("K2", "K3", "K6")
    inputs = (
        Select("roll", "Roll", ("attack", "dodge")),
        Number("difficulty", "Difficulty", 11, 1, 30),
        Number("level", "Hero's level", 1, 0, 30),
        Number("their_level", "Their level", 3, 0, 30),
        Select("edge", "With", tuple(_EDGES), "neither"),
    )

    def _test(self, edge: str) -> D20Test:
        hero = Sheet(health=1, level=self.values["level"], body=self.values["difficulty"])
        return d20_test(0, self.values["roll"], hero, "melee", self.values["their_level"], _EDGES[edge])

    def summary(self) -> str:
        test, base = self._test(self.values["edge"]), self.values["difficulty"]
        needs = f"stays {base}+" if test.target == base else f"rises from {base}+ to {test.target}+"
        roll = f"{test.name} {test.about}".strip()
        return (
            f"The difficulty {needs}, and the {roll} passes {percent(float(pass_chance(test)))} of the time."
        )

    def rows(self) -> Rows:
        return [
            {
                "with": edge,
                "needs": test.target,
                "passes": Chance(pass_chance(test)),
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
            heading("What the die comes to", badges(rulebook.NATURALS, *test.cites)),
            face_strip(test),
            data_table(self.rows(), highlight=[list(_EDGES).index(edge)]),
        )


class HeroDamage(Calculator):
    name = "damage"
    title = "A hero's damage"
    original = "Causar daño"
    about = "What a hit does to an adversary, after any critical and its armour."
    rules = ("K5", "K8", "K9", "K11")
    inputs = (
        Text("dice", "Weapon's dice", "2d6"),
        Number("armour", "Their armour", 0, 0, 99),
        Number("health", "Their health", 14, 1, 999),
        Toggle("all_out", "All out", True),
        Toggle("critical", "Critical"),
    )

    def _chances(self, all_out: bool, critical: bool) -> dict[int, Fraction]:
        dice = formula(self.values["dice"])
        return hit_chances(damage_roll(0, "", dice, all_out), critical, self.values["armour"])

    def summary(self) -> str:
        held, all_out = (mean(self._chances(each, self.values["critical"])) for each in _EFFORTS)
        blow = "critical" if self.values["critical"] else "hit"
        return f"An average {blow} does {held:.1f} holding back, and {all_out:.1f} all out."

    def rows(self) -> Rows:
        return [
            {
                "attack": effort,
                "result": "critical" if critical else "hit",
                "least": min(chances),
                "average": mean(chances),
                "puts them out": Chance(at_least(chances, self.values["health"])),
            }
            for all_out, effort in _EFFORTS.items()
            for critical in (False, True)
            for chances in [self._chances(all_out, critical)]
        ]

    def draw(self) -> Html:
        all_out, critical = self.values["all_out"], self.values["critical"]
        title = f"{'A critical' if critical else 'A hit'}, {_EFFORTS[all_out]}"
        return join(
            heading(title, badges(*[rulebook.CHAIN] * all_out, *[rulebook.WHOLE_ROLL] * critical)),
            damage_chart(self._chances(all_out, critical), self.values["health"]),
            data_table(self.rows(), highlight=[2 * all_out + critical]),
        )


class Wounds(Calculator):
    name = "wounds"
    title = "An adversary's damage"
    original = "Sufrir daño"
    about = "What each result of the hero's dodge costs, and whom. The resistance roll is our stand-in."
    rules = ("K7", "K10", "K12")
    inputs = (
        Number("damage", "Their damage", 4, 1, 99),
        Number("their_armour", "Their armour", 1, 0, 99),
        Number("armour", "Hero's armour", 2, 0, 99),
        Number("difficulty", "Dodge needs", 11, 1, 30),
        Select("recoil", "Recoil", literal_words(HouseRules.model_fields["recoil"].annotation)),
    )

    @property
    def _hero(self) -> Sheet:
        return Sheet(health=1, body=self.values["difficulty"], armour=self.values["armour"])

    @property
    def _dodge(self) -> dict[str, Fraction]:
        return outcome_chances(d20_test(0, "dodge", self._hero, "melee", self._hero.level, Edge()))

    def _blow(self, all_out: bool, outcome: str) -> Blow:
        """What the adversary takes after a success, and the hero after anything else."""
        damage, rules = self.values["damage"], HouseRules(recoil=self.values["recoil"])
        if outcome != "success":
            return adversary_blow(damage, all_out, outcome == "fumble")
        return recoil(damage, self.values["their_armour"], rules) if all_out else Blow(0)

    def _resistance(self, all_out: bool, outcome: str) -> Roll | None:
        due = strains_armour(all_out, outcome == "fumble") and self._hero.armour
        return resistance_roll(0, self._hero, HouseRules()) if due else None

    def summary(self) -> str:
        held, all_out = (self._blow(each, "failure").amount for each in _EFFORTS)
        armour = "can break a point of armour to take none" if self._hero.armour else "has no armour to break"
        return f"A failed dodge costs {held}, or {all_out} against an all-out attack. The hero {armour}."

    def rows(self) -> Rows:
        return [
            {
                "attack": effort,
                "dodge": outcome,
                "chance": Chance(chance),
                "hero takes": 0 if outcome == "success" else amount,
                "adversary takes": amount if outcome == "success" else 0,
                "resistance fails": Chance(1 - pass_chance(roll)) if roll else None,
            }
            for all_out, effort in _EFFORTS.items()
            for outcome, chance in self._dodge.items()
            for amount, roll in [(self._blow(all_out, outcome).amount, self._resistance(all_out, outcome))]
        ]

    def draw(self) -> Html:
        head = [
            h("div", outcome_tag(name, f"dodge: {name}"), chance_bar(p)) for name, p in self._dodge.items()
        ]
        rows = [
            (h("b", effort.capitalize()), [self._cell(all_out, outcome) for outcome in self._dodge])
            for all_out, effort in _EFFORTS.items()
        ]
        return h("div.kobushi-wounds", h("span"), head, rows)

    def _cell(self, all_out: bool, outcome: str) -> Html:
        blow, roll = self._blow(all_out, outcome), self._resistance(all_out, outcome)
        victim = "the hero" if outcome != "success" else "the adversary" if blow.amount else "anyone"
        lines = [(sentence, " ", badges(cite)) for sentence, cite in blow.working]
        if roll:
            risk = percent(float(1 - pass_chance(roll)))
            lines.append((f"Resistance: {risk} to lose a point of armour first.", " ", badges(*roll.cites)))
        return h(
            "div.kobushi-wound",
            h("span", h("span.kobushi-loss", blow.amount), f" to {victim}"),
            [h("span.kobushi-stake", line) for line in lines],
            data_outcome=outcome,
        )


class MoraleOdds(Calculator):
    name = "morale"
    title = "Morale"
    original = "Valentía a prueba"
    about = "The GM throws 2d6. Above its courage, an adversary flees or surrenders."
    rules = ("K13",)
    inputs = (Number("courage", "Courage", 7, 1, 12), Number("count", "Adversaries tested", 3, 1, 99))

    def summary(self) -> str:
        courage, count = self.values["courage"], self.values["count"]
        flees = float(1 - pass_chance(morale_roll(0, courage)))
        group = f" Of {count}, {flees * count:.1f} flee on average." if count > 1 else ""
        return f"With courage {courage}, an adversary flees {percent(flees)} of the time.{group}"

    def rows(self) -> Rows:
        return [
            {
                "courage": courage,
                "flees": Chance(1 - holds),
                "all flee": Chance((1 - holds) ** self.values["count"]),
                "none flees": Chance(holds ** self.values["count"]),
            }
            for courage in range(1, 13)
            for holds in [pass_chance(morale_roll(0, courage))]
        ]

    def draw(self) -> Html:
        courage = self.values["courage"]
        roll = morale_roll(0, courage)
        strip = h(
            "div.ck-stack",
            heading("A success fights on, and a failure flees", badges(rulebook.FLIGHT)),
            face_strip(roll),
            outcome_bar(outcome_chances(roll), named=True),
        )
        return join(strip, data_table(self.rows(), highlight=[courage - 1]))

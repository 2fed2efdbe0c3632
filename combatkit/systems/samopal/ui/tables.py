"""The live tables: a turn's three actions, the d100 test, and damage."""

from collections.abc import Iterator

from combatkit.engine import Roll, pass_chance, sum_text
from combatkit.engine.core.rolls import mean_total
from combatkit.systems.samopal.rules.blows import ACTIONS, Tracks, actions_text
from combatkit.systems.samopal.rules.rolls import (
    MELEE_AGILITY_STEP,
    RANGED_AGILITY_STEP,
    STRENGTH_STEP,
    D100Roll,
    Roller,
)
from combatkit.systems.samopal.sheet import BUNDLED, MIRACLES, HouseRules, Sheet
from combatkit.systems.samopal.ui.roll_view import draw_roll, needs_text, span_text, stand_in_badge, stand_ins
from combatkit.systems.samopal.ui.slots import Spent, draw_slots
from combatkit.view.calculator import Calculator, Chance, Number, Rows, Select, Toggle
from combatkit.view.markup import Child, Html, h, join
from combatkit.view.parts import chance_bar, data_table, die, section
from combatkit.words import listed, percent, plural

_USUAL = HouseRules()
_SPEAR, _WEAPON = "Spear of Light", "weapon"
_WISHES = ("attack", "miracle", "hide", "move", "nothing")
_DIFFICULTIES = range(20, 101, 20)


def _owning_up(text: str, *rolls: Roll) -> Html:
    """A summary, followed by any stand-ins behind it."""
    ours = stand_ins(cite for roll in rolls for cite in roll.cites)
    return join(text, h("span.ck-muted", f" Stand-in: {ours}") if ours else None)


class Actions(Calculator):
    name = "actions"
    title = "Three actions"
    original = "действия"
    about = f"Plan a turn. A dodge takes one action, and a miracle (here, {_SPEAR}) takes two."
    rules = ("M3", "M5", "M7")
    inputs = (
        Select("sheet", "Sheet", tuple(BUNDLED), "cleric"),
        Number("dodges", "Dodges before the turn", 0, 0, 9),
        Select("dodge_cost", "Dodge cost", ("once", "each")),
        Select("first", "First", _WISHES, "move"),
        Select("second", "Then", _WISHES, "miracle"),
        Select("third", "And then", _WISHES, "nothing"),
        Toggle("prepared", "Miracle prepared already"),
    )

    @property
    def _roller(self) -> Roller:
        return Roller(
            Sheet.read(BUNDLED[self.values["sheet"]]),
            HouseRules.read({"dodge_cost": self.values["dodge_cost"]}),
        )

    def _dodges(self) -> tuple[int, int]:
        """How many of the dodges can be made, and how many actions they take."""
        tracks, made, rules = Tracks(), 0, self._roller.rules
        while made < self.values["dodges"] and tracks.can_dodge:
            tracks, made = tracks.after_dodge(rules), made + 1
        return made, ACTIONS - tracks.actions

    def _plan(self) -> Iterator[tuple[Spent, D100Roll | None]]:
        """Every action wished for, whether or not the turn has room."""
        roller, held = self._roller, self.values["prepared"]
        made, cost = self._dodges()
        for _ in range(cost):
            yield Spent("dodge", plural(made // cost, "hit")), roller.dodge()
        for wish in (self.values[key] for key in ("first", "second", "third")):
            if wish == "miracle":
                if not held:
                    yield Spent("prepare", _SPEAR), roller.prepare(_SPEAR)
                yield Spent("cast", _SPEAR), roller.aim(_SPEAR)
                held = False
            elif wish == "attack":
                yield Spent(wish, roller.sheet.usual_weapon), roller.attack(roller.sheet.usual_weapon)
            elif wish != "nothing":
                yield Spent(wish), roller.hide() if wish == "hide" else None

    def rows(self) -> Rows:
        plan = list(self._plan())[:ACTIONS]
        rows: list[dict[str, object]] = [{"action": n, "spent on": "free"} for n in range(1, ACTIONS + 1)]
        for row, (spent, roll) in zip(rows, plan, strict=False):
            row |= {"spent on": str(spent), "roll": sum_text(roll.terms, "d100") if roll else "none"}
            if roll:
                row |= {"must beat": roll.difficulty_text, "passes": Chance(pass_chance(roll))}
        return rows

    def summary(self) -> str:
        plan, (made, _) = list(self._plan()), self._dodges()
        if late := [str(spent) for spent, _ in plan[ACTIONS:]]:
            text = f"That needs {actions_text(len(plan))}. Left for a later turn: {listed(late)}."
        else:
            text = f"That uses {len(plan)} of the {ACTIONS} actions."
        if taken := self.values["dodges"] - made:
            text += f" With no action left to dodge, {plural(taken, 'hit')} must be taken."
        return _owning_up(text, *(roll for _, roll in plan[:ACTIONS] if roll))

    def draw(self) -> Html:
        plan = list(self._plan())[:ACTIONS]
        notes = [
            (h("small", needs_text(roll), " ", stand_in_badge(roll.cites)), chance_bar(pass_chance(roll)))
            if roll
            else h("small", "no roll")
            for _, roll in plan
        ]
        return join(draw_slots([spent for spent, _ in plan], notes), data_table(self.rows()))


class Tests(Calculator):
    name = "test"
    title = "The d100 test"
    original = "бросок"
    about = "The die, the stat and 20 for a skill must come to more than the difficulty."
    rules = ("M1", "M2", "M8")
    inputs = (
        Select(
            "roll",
            "Roll",
            {"test": "climb, or any other test", "prepare": "prepare a miracle", "cover": "shoot at cover"},
        ),
        Number("stat", "Stat", 8, -99, 199),
        Toggle("skill", "Has the skill", True),
        Number("difficulty", "Difficulty", _USUAL.difficulty, 0, 299),
        Number("die", "The die shows", 12, 1, 100),
    )

    def _roll(self, difficulty: int, skilled: bool) -> D100Roll:
        kind, stat = self.values["roll"], self.values["stat"]
        skill = {"test": "climbing", "prepare": MIRACLES, "cover": "bow"}[kind]
        sheet = {
            "agility": stat,
            "intellect": stat,
            "weapons": {"bow": "ranged"},
            "skills": [skill] * skilled,
        }
        roller = Roller(Sheet.read(sheet), _USUAL, difficulty=difficulty)
        if kind == "test":
            return roller.test("agility", skill)
        return roller.prepare(_SPEAR) if kind == "prepare" else roller.attack("bow", hidden=True)

    @property
    def _chosen(self) -> D100Roll:
        return self._roll(self.values["difficulty"], self.values["skill"])

    @property
    def _difficulties(self) -> list[int]:
        return sorted({*_DIFFICULTIES, self.values["difficulty"]})

    def rows(self) -> Rows:
        return [
            {
                "difficulty": difficulty,
                "without the skill": Chance(pass_chance(self._roll(difficulty, False))),
                "with the skill": Chance(pass_chance(self._roll(difficulty, True))),
            }
            for difficulty in self._difficulties
        ]

    def summary(self) -> str:
        roll, face = self._chosen, self.values["die"]
        chance = f"This test {needs_text(roll)}: {percent(float(pass_chance(roll)))}."
        verdict = roll.verdict(face, roll.read(face, ()))
        return _owning_up(f"{chance} Here, {roll.arithmetic(face, str(face))}. {verdict}", roll)

    def draw(self) -> Html:
        face, place = self.values["die"], self._difficulties.index(self.values["difficulty"])
        return join(draw_roll(self._chosen, face, die(100, face)), data_table(self.rows(), highlight=[place]))


class Damage(Calculator):
    name = "damage"
    title = "Damage"
    original = "урон"
    about = "A d6, the weapon's damage, the fighter's own, and something for skill."
    rules = ("M6",)
    inputs = (
        Select("reach", "Attack", ("melee", "ranged")),
        Number("weapon", "Weapon", 3, 0, 99),
        Number("strength", "Strength", 10, 0, 99),
        Number("agility", "Agility", 7, 0, 99),
        Toggle("skill", "Has the skill", True),
        Number("skill_damage", "Skill damage", _USUAL.skill_damage, 0, 99),
        Select("melee_bonus", "Melee bonus", ("sum", "best")),
    )

    @property
    def _ranged(self) -> bool:
        return bool(self.values["reach"] == "ranged")

    @property
    def _roll(self) -> Roll:
        values = self.values
        sheet = {
            "strength": values["strength"],
            "agility": values["agility"],
            "weapons": {_WEAPON: {"damage": values["weapon"], "ranged": self._ranged}},
            "skills": [_WEAPON] * values["skill"],
        }
        changed = {
            key: values[key] for key in ("skill_damage", "melee_bonus") if values[key] != getattr(_USUAL, key)
        }
        return Roller(Sheet.read(sheet), HouseRules.read(changed)).effect(_WEAPON)

    def rows(self) -> Rows:
        roll, chances = self._roll, self._roll.dice.chances()
        return [
            {
                "d6": face,
                "damage": roll.total(face),
                "at least this": Chance(sum(chance for other, chance in chances.items() if other >= face)),
            }
            for face in sorted(chances)
        ]

    def summary(self) -> str:
        roll = self._roll
        mean = f"{float(mean_total(roll)):.1f} on average"
        return _owning_up(f"{sum_text(roll.terms, 'd6')} is {span_text(roll)}, {mean}.", roll)

    def draw(self) -> Html:
        roll = self._roll
        steps = {"strength": STRENGTH_STEP, "agility": MELEE_AGILITY_STEP}
        if self._ranged:
            steps = {"agility": RANGED_AGILITY_STEP}
        bonuses = {term.label: term.value for term in roll.terms}
        bundles = [self._bundles(stat, step, bonuses.get(f"from {stat}", 0)) for stat, step in steps.items()]
        faces = [
            h("span.samopal-tile", die(6, face), h("b", roll.total(face)))
            for face in sorted(roll.dice.chances())
        ]
        return join(
            draw_roll(roll),
            h(
                "div.ck-columns",
                section("Your own damage", bundles),
                section("Damage by the die", h("div.samopal-faces", faces)),
            ),
        )

    def _bundles(self, stat: str, step: int, bonus: int) -> Child:
        """A stat's points in groups, of which those that count are ringed."""
        points = self.values[stat]
        groups = [
            h(
                "span.samopal-bundle",
                [h("i", data_on=point < points) for point in range(first, first + step)],
                data_counts=first < bonus * step,
            )
            for first in range(0, points, step)
        ]
        words = h("div", h("b", f"+{bonus}"), f" from {stat} {points}, at 1 for every whole {step}")
        return h("div", words, h("div.samopal-bundles", groups, aria_hidden="true"))

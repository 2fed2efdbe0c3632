"""The live tables: a turn's three actions, the d100 test, and damage."""

from combatkit.engine import Roll, mean_total, pass_chance, sum_text
from combatkit.messages import later, msg, msg_in, tr, tr_in, tr_n
from combatkit.messages import term as tr_term
from combatkit.systems.samopal.rules.blows import ACTIONS
from combatkit.systems.samopal.rules.plans import SPEAR, Plan, Planned, plan_turn
from combatkit.systems.samopal.rules.rolls import (
    MELEE_AGILITY_STEP,
    OWN_AGILITY,
    OWN_STRENGTH,
    RANGED_AGILITY_STEP,
    STRENGTH_STEP,
    D100Roll,
    Roller,
)
from combatkit.systems.samopal.sheet import BUNDLED, MIRACLES, HouseRules, Sheet, shown
from combatkit.systems.samopal.ui.roll_view import draw_roll, needs_text, span_text, stand_ins
from combatkit.systems.samopal.ui.slots import SLOT_STATES, Spent, draw_slots
from combatkit.view.calculator import Calculator, Chance, Number, Rows, Select, Toggle
from combatkit.view.markup import Child, Html, h, join
from combatkit.view.parts import badges, chance_bar, data_table, die, section
from combatkit.words import listed, percent

_USUAL = HouseRules()
_WISHES = {
    "attack": later(tr_term, "attack"),
    "miracle": msg("miracle"),
    "hide": later(tr_term, "hide"),
    "move": later(tr_term, "move"),
    "nothing": msg("nothing"),
}
_DIFFICULTIES = range(20, 101, 20)

_OWN = {"strength": OWN_STRENGTH, "agility": OWN_AGILITY}


def _owning_up(text: str, *rolls: Roll) -> Html:
    """A summary, followed by any stand-ins behind it."""
    ours = " ".join(each.explanation for each in stand_ins(cite for roll in rolls for cite in roll.cites))
    return join(
        text, h("span.ck-muted", " ", tr("Stand-in: {explanation}", explanation=ours)) if ours else None
    )


def _spent(action: Planned) -> Spent:
    return Spent(
        action.move.word,
        tr_n("{n} hit", "{n} hits", action.hits) if action.hits else shown(action.move.thing),
    )


class Actions(Calculator):
    name = "actions"
    title = msg("Three actions")
    original = "действия"
    about = msg(
        "Plan a turn. A dodge takes one action, and a miracle (here, {spear}) takes two.", spear=SPEAR
    )
    rules = ("M3", "M5", "M7")
    inputs = (
        Select("sheet", msg("Sheet"), tuple(BUNDLED), "cleric"),
        Number("dodges", msg("Dodges before the turn"), 0, 0, 9),
        Select("dodge_cost", msg("Dodge cost"), ("once", "each")),
        Select("first", msg("First"), _WISHES, "move"),
        Select("second", msg("Then"), _WISHES, "miracle"),
        Select("third", msg("And then"), _WISHES, "nothing"),
        Toggle("prepared", msg("Miracle prepared already")),
    )

    @property
    def _plan(self) -> Plan:
        values = self.values
        rules = HouseRules.read({"dodge_cost": values["dodge_cost"]})
        wishes = [values[key] for key in ("first", "second", "third")]
        return plan_turn(BUNDLED[values["sheet"]], rules, values["dodges"], wishes, values["prepared"])

    def rows(self) -> Rows:
        spent_on, plan = msg("spent on"), self._plan.actions
        rows: list[dict[object, object]] = [
            {msg("action"): n, spent_on: SLOT_STATES["free"]} for n in range(1, ACTIONS + 1)
        ]
        for row, action in zip(rows, plan, strict=False):
            roll = action.roll
            row |= {
                spent_on: str(_spent(action)),
                msg("roll"): sum_text(roll.terms, "d100") if roll else tr_in("term", "none"),
            }
            if isinstance(roll, D100Roll):
                row |= {msg("must beat"): roll.difficulty_text, msg("passes"): Chance(pass_chance(roll))}
        return rows

    def summary(self) -> str:
        actions, undodged = self._plan
        if late := [_spent(action) for action in actions[ACTIONS:]]:
            text = tr_n(
                "That needs {n} action. Left for a later turn: {late}.",
                "That needs {n} actions. Left for a later turn: {late}.",
                len(actions),
                late=listed(late),
            )
        else:
            text = tr("That uses {used} of the {all} actions.", used=len(actions), all=ACTIONS)
        if undodged:
            text += " " + tr_n(
                "With no action left to dodge, {n} hit must be taken.",
                "With no action left to dodge, {n} hits must be taken.",
                undodged,
            )
        return _owning_up(text, *(action.roll for action in actions[:ACTIONS] if action.roll))

    def draw(self) -> Html:
        actions = self._plan.actions[:ACTIONS]
        notes = [
            (h("small", needs_text(roll), " ", badges(stand_ins(roll.cites))), chance_bar(pass_chance(roll)))
            if isinstance(roll, D100Roll)
            else h("small", tr("no roll"))
            for _, roll, _ in actions
        ]
        return join(draw_slots(list(map(_spent, actions)), notes), data_table(self.rows()))


class Tests(Calculator):
    name = "test"
    title = msg("The d100 test")
    original = "бросок"
    about = msg("The die, the stat and 20 for a skill must come to more than the difficulty.")
    rules = ("M1", "M2", "M8")
    inputs = (
        Select(
            "roll",
            msg_in("noun", "Roll"),
            {
                "test": msg("climb, or any other test"),
                "prepare": msg("prepare a miracle"),
                "cover": msg("shoot at cover"),
            },
        ),
        Number("stat", msg("Stat"), 8, -99, 199),
        Toggle("skill", msg("Has the skill"), True),
        Number("difficulty", msg("Difficulty"), _USUAL.difficulty, 0, 299),
        Number("die", msg("The die shows"), 12, 1, 100),
    )

    def _roll(self, difficulty: int, skilled: bool) -> D100Roll:
        kind, stat = self.values["roll"], self.values["stat"]
        bow = tr("bow")
        skill = {"test": tr("climbing"), "prepare": MIRACLES, "cover": bow}[kind]
        sheet = {
            "agility": stat,
            "intellect": stat,
            "weapons": {bow: "ranged"},
            "skills": [skill] * skilled,
        }
        roller = Roller(Sheet.read(sheet), _USUAL, difficulty=difficulty)
        if kind == "test":
            return roller.test("agility", skill)
        return roller.prepare(SPEAR) if kind == "prepare" else roller.attack(bow, hidden=True)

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
                msg("without the skill"): Chance(pass_chance(self._roll(difficulty, False))),
                msg("with the skill"): Chance(pass_chance(self._roll(difficulty, True))),
            }
            for difficulty in self._difficulties
        ]

    def summary(self) -> str:
        roll, face = self._chosen, self.values["die"]
        chance = tr(
            "This test {needs}: {chance}.", needs=needs_text(roll), chance=percent(float(pass_chance(roll)))
        )
        sums = tr("Here, {sums}.", sums=roll.arithmetic(face, str(face)))
        return _owning_up(f"{chance} {sums} {roll.verdict(face, roll.read(face, ()))}", roll)

    def draw(self) -> Html:
        face, place = self.values["die"], self._difficulties.index(self.values["difficulty"])
        return join(draw_roll(self._chosen, face, die(100, face)), data_table(self.rows(), highlight=[place]))


class DamageTable(Calculator):
    name = "damage"
    title = msg("Damage")
    original = "урон"
    about = msg("A d6, the weapon's damage, the fighter's own, and something for skill.")
    rules = ("M6",)
    inputs = (
        Select(
            "reach", msg("Attack"), {"melee": msg_in("term", "melee"), "ranged": msg_in("term", "ranged")}
        ),
        Number("weapon", msg("Weapon"), 3, 0, 99),
        Number("strength", msg("Strength"), 10, 0, 99),
        Number("agility", msg("Agility"), 7, 0, 99),
        Toggle("skill", msg("Has the skill"), True),
        Number("skill_damage", msg("Skill damage"), _USUAL.skill_damage, 0, 99),
        Select("melee_bonus", msg("Melee bonus"), ("sum", "best")),
    )

    @property
    def _ranged(self) -> bool:
        return bool(self.values["reach"] == "ranged")

    @property
    def _roll(self) -> Roll:
        values, weapon = self.values, tr("weapon")
        sheet = {
            "strength": values["strength"],
            "agility": values["agility"],
            "weapons": {weapon: {"damage": values["weapon"], "ranged": self._ranged}},
            "skills": [weapon] * values["skill"],
        }
        changed = {
            key: values[key] for key in ("skill_damage", "melee_bonus") if values[key] != getattr(_USUAL, key)
        }
        return Roller(Sheet.read(sheet), HouseRules.read(changed)).effect(weapon)

    def rows(self) -> Rows:
        roll, chances = self._roll, self._roll.dice.chances()
        return [
            {
                "d6": face,
                "damage": roll.total(face),
                msg("at least this"): Chance(
                    sum(chance for other, chance in chances.items() if other >= face)
                ),
            }
            for face in sorted(chances)
        ]

    def summary(self) -> str:
        roll = self._roll
        figures = {
            "sums": sum_text(roll.terms, "d6"),
            "span": span_text(roll),
            "mean": float(mean_total(roll)),
        }
        return _owning_up(tr("{sums} is {span}, {mean:.1f} on average.", **figures), roll)

    def draw(self) -> Html:
        roll = self._roll
        steps = {"strength": STRENGTH_STEP, "agility": MELEE_AGILITY_STEP}
        if self._ranged:
            steps = {"agility": RANGED_AGILITY_STEP}
        bonuses = {term.key: term.value for term in roll.terms}
        bundles = [self._bundles(stat, step, bonuses.get(_OWN[stat], 0)) for stat, step in steps.items()]
        faces = [
            h("span.samopal-tile", die(6, face), h("b", roll.total(face)))
            for face in sorted(roll.dice.chances())
        ]
        return join(
            draw_roll(roll),
            h(
                "div.ck-columns",
                section(tr("Your own damage"), bundles),
                section(tr("Damage by the die"), h("div.samopal-faces", faces)),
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
        parts = {"bonus": h("b", f"+{bonus}"), "stat": tr_term(stat), "points": points, "step": step}
        words = h("div", msg("{bonus} from {stat} {points}, at 1 for every whole {step}", **parts))
        return h("div", words, h("div.samopal-bundles", groups, aria_hidden="true"))

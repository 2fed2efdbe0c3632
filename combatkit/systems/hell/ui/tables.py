"""The live tables: the ladder, the abilities and the skill grid."""

from collections.abc import Iterator

from combatkit.engine.core.rolls import OUTCOMES
from combatkit.systems.hell.rules.catalogue import CATALOGUE
from combatkit.systems.hell.rules.check import (
    BASE_TARGET,
    CheckRoll,
    Pressure,
    check_roll,
    closed_because,
    open_rungs,
    pressure_of,
    route_text,
)
from combatkit.systems.hell.rules.grid import GAPS, SKILLS, Route, nearest_routes
from combatkit.systems.hell.sheet import BUNDLED, MOST_HELD, RUNGS, Ability, HouseRules, Sheet
from combatkit.systems.hell.ui.grid_view import KEY, draw_grid, grid_rows
from combatkit.systems.hell.ui.rung_view import (
    ability_effect,
    ability_heading,
    check_figures,
    check_row,
    outcome_key,
    rung_number,
)
from combatkit.view.calculator import Calculator, Many, Number, Rows, Select
from combatkit.view.markup import Html, h
from combatkit.view.screen import Fields
from combatkit.view.static import static_frame, static_muted, static_table, text_table
from combatkit.words import listed

_SHEETS = {name: Sheet.read(sheet) for name, sheet in BUNDLED.items()}
_COUNTERABLE = {a.title: a for sheet in _SHEETS.values() for a in sheet.abilities if a.skill}
_OPENING = "nothing"
_SKILL_LABELS = {skill.name: skill.original for skill in SKILLS.values()}

_SITUATION = (
    Select(
        "countering",
        "Countering",
        {_OPENING: "nothing: the opening"}
        | {name: f"{name} (risk {a.rung})" for name, a in _COUNTERABLE.items()},
    ),
    Number("charge", "Charge", 0, 0, MOST_HELD),
    Number("their_charge", "Their charge", 0, 0, MOST_HELD),
    Number("blocks", "Blocks", 0, 0, 5),
    Number("level", "Level", 1, 1, 5),
    Select("fumble_on", "Fumble on", ("total", "dice")),
)


class _Checks(Calculator):
    """Checks in one situation. The first block is the opponent's, and the level is every ability's."""

    def _levelled(self, ability: Ability) -> Ability:
        return Ability.read(ability.plain() | {"level": self.values["level"]})

    @property
    def _pressure(self) -> Pressure | None:
        if self.values["countering"] == _OPENING:
            return None
        ability = self._levelled(_COUNTERABLE[self.values["countering"]])
        return pressure_of(ability, ability.rung, self.values["their_charge"] > self.values["charge"])

    def _checks(self, sheet: Sheet) -> Iterator[tuple[Ability, CheckRoll]]:
        rules, blocks = HouseRules(fumble_on=self.values["fumble_on"]), self.values["blocks"]
        for ability in map(self._levelled, reversed(sheet.ladder.values())):
            roll = check_roll(
                0,
                sheet,
                ability,
                rules,
                charge=self.values["charge"],
                pressure=self._pressure,
                opponent_blocks=blocks > 0,
                other_blocks=max(0, blocks - 1),
            )
            yield ability, roll

    def _slot(self, ability: Ability, roll: CheckRoll) -> Html:
        why = closed_because(ability.rung, self._pressure)
        heading = ability_heading(ability, h("span.hell-effect", why or "legal"))
        words = h("span.hell-slot-words", heading, ability_effect(ability))
        figures = h("span.hell-slot-words", check_figures(roll, ability))
        return h("div.hell-slot", words, figures, data_state="idle" if why else "named")

    def _number(self, rung: int) -> Html:
        return rung_number(rung, "open" if rung in open_rungs(self._pressure) else "")

    def _row(self, ability: Ability, roll: CheckRoll) -> dict[str, object]:
        legal = ability.rung in open_rungs(self._pressure)
        return {"risk": ability.rung, "ability": ability.title, "legal": legal, **check_row(roll, ability)}

    def summary(self) -> str:
        pressure = self._pressure
        rungs = listed((rung for rung in open_rungs(pressure) if rung in RUNGS), "or")
        if pressure is None:
            return f"An attack opens at risk {rungs}, against a target of {BASE_TARGET}."
        return f"{pressure.ability} is countered at risk {rungs}, counting from {pressure.skill}."


class Ladder(_Checks):
    name = "ladder"
    title = "The risk ladder"
    original = "リスク"
    about = "The chances on every rung. The first block is the opponent's; the level is everyone's."
    rules = ("H7", "H8", "H9")
    inputs = (Select("sheet", "Sheet", tuple(_SHEETS)), *_SITUATION)

    def rows(self) -> Rows:
        return [self._row(*check) for check in self._checks(_SHEETS[self.values["sheet"]])]

    def draw(self) -> Html:
        rungs = [
            h("div.hell-rung", self._number(ability.rung), self._slot(ability, roll))
            for ability, roll in self._checks(_SHEETS[self.values["sheet"]])
        ]
        return h("div.hell-ladder.hell-ladder-single", rungs, outcome_key())


class Abilities(_Checks):
    name = "abilities"
    title = f"The {len(CATALOGUE)} abilities"
    original = "アビリティ"
    about = "Each is shown with the skills of the example sheet that has it."
    rules = ("H13",)
    inputs = _SITUATION

    def _rungs(self) -> Iterator[tuple[tuple[Ability, CheckRoll], ...]]:
        return zip(*map(self._checks, _SHEETS.values()), strict=True)

    def rows(self) -> Rows:
        return [
            {"risk": a.rung, "ability": a.title, "original": a.entry.original, "effect": a.does.text(a.level)}
            | {column: cell for column, cell in check_row(roll, a).items() if column not in OUTCOMES}
            for rung in self._rungs()
            for a, roll in rung
        ]

    def draw(self) -> Html:
        rungs = [
            h("div.hell-rung", self._slot(*left), self._number(left[0].rung), self._slot(*right))
            for left, right in self._rungs()
        ]
        return h("div.hell-ladder", rungs, outcome_key())


class Skills(Calculator):
    name = "skills"
    title = "The skill grid"
    original = "特技"
    about = "Click a skill to see the target of a counter against it, and a letter to fill that gap."
    rules = ("H10",)
    inputs = (
        Select("click", "A click", {"name": "names the skill", "learn": "learns it"}),
        Number("skips", "Gaps skipped", 0, 0, 5),
        Number("diagonals", "Diagonal steps", 0, 0, 5),
        Select("named", "Named skill", _SKILL_LABELS, "Doctor", hidden=True),
        Many("learned", "Learned", _SKILL_LABELS, _SHEETS["example-a"].learned, hidden=True),
        Many("gaps", "Filled gaps", tuple(GAPS), hidden=True),
    )

    def _routes(self, named: str) -> list[Route]:
        values = self.values
        learned = [name for name in SKILLS if name in values["learned"]]
        return nearest_routes(named, learned, values["gaps"], values["skips"], values["diagonals"])

    def rows(self) -> Rows:
        return [
            {
                "skill": skill.name,
                "original": skill.original,
                "column": skill.column,
                "row": skill.row,
                "learned": skill.name in self.values["learned"],
                "nearest": ", ".join(route.end.name for route in found),
                "distance": found[0].distance if found else None,
                "target": BASE_TARGET + found[0].distance if found else None,
            }
            for skill in SKILLS.values()
            for found in [self._routes(skill.name)]
        ]

    def summary(self) -> str:
        found = self._routes(self.values["named"])
        return route_text(found) if found else "No skill is learned yet, so there is nothing to count to."

    def do_pick(self, value: str, fields: Fields) -> None:
        if self.values["click"] == "learn":
            self.do_toggle(f"learned:{value}", fields)
        else:
            self.set(named=value)

    def draw(self) -> Html:
        return draw_grid(
            self.values["learned"],
            self.values["gaps"],
            self._routes(self.values["named"]),
            on_skill=lambda name: {"data_do": "pick", "data_value": name},
            on_gap=lambda gap: {"data_do": "toggle", "data_value": f"gaps:{gap}"},
        )

    def _picture(self) -> Rows:
        return grid_rows(self.values["learned"], self.values["gaps"], self._routes(self.values["named"]))

    def static_html(self) -> Html:
        picture = static_table(self._picture())
        return static_frame(self.title, self.summary(), picture, static_muted(KEY), original=self.original)

    def text(self) -> str:
        return "\n".join(
            (f"{self.title} ({self.original})", self.summary(), text_table(self._picture()), KEY)
        )

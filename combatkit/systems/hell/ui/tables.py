"""The live tables: the ladder, the abilities and the skill grid."""

from collections.abc import Iterator

from combatkit.engine import OUTCOMES, Cast
from combatkit.messages import Text, msg, term, tr
from combatkit.systems.hell.rules.catalogue import CATALOGUE
from combatkit.systems.hell.rules.check import (
    BASE_TARGET,
    CheckRoll,
    Pressure,
    closed_because,
    named,
    open_rungs,
    pressure_of,
    route_text,
)
from combatkit.systems.hell.rules.exchange import at_check, chance_to_pass
from combatkit.systems.hell.rules.game import HellRules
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
        msg("Countering"),
        {_OPENING: msg("nothing: the opening")}
        | {
            name: msg("{ability} (risk {risk})", ability=named(name), risk=a.rung)
            for name, a in _COUNTERABLE.items()
        },
    ),
    Number("charge", msg("Charge"), 0, 0, MOST_HELD),
    Number("their_charge", msg("Their charge"), 0, 0, MOST_HELD),
    Number("blocks", msg("Blocks"), 0, 0, 5),
    Number("level", msg("Level"), 1, 1, 5),
    Select("fumble_on", msg("Fumble on"), ("total", "dice")),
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

    def _checks(self, sheet: Sheet) -> Iterator[tuple[Ability, CheckRoll, float]]:
        """Each ability with its roll and its chance to pass, as the machine gives them."""
        abilities = [self._levelled(ability).plain() for ability in sheet.abilities]
        sheet, blocks = Sheet.read(sheet.plain() | {"abilities": abilities}), self.values["blocks"]
        cast = Cast(HellRules(), {"A": sheet, "B": sheet}, HouseRules(fumble_on=self.values["fumble_on"]))
        for ability in reversed(sheet.ladder.values()):
            stop = at_check(
                cast, 0, ability.title, self.values["charge"], self._pressure, blocks > 0, max(0, blocks - 1)
            )
            assert isinstance(stop.question, CheckRoll)
            yield ability, stop.question, chance_to_pass(cast, stop)

    def _slot(self, ability: Ability, roll: CheckRoll, passes: float) -> Html:
        why = closed_because(ability.rung, self._pressure)
        heading = ability_heading(ability, h("span.hell-effect", why or tr("Legal")))
        words = h("span.hell-slot-words", heading, ability_effect(ability))
        figures = h("span.hell-slot-words", check_figures(roll, passes))
        return h("div.hell-slot", words, figures, data_state="idle" if why else "named")

    def _number(self, rung: int) -> Html:
        return rung_number(rung, "open" if rung in open_rungs(self._pressure) else "")

    def _row(self, ability: Ability, roll: CheckRoll, passes: float) -> dict[object, object]:
        legal = ability.rung in open_rungs(self._pressure)
        return {**_naming(ability), msg("legal"): legal, **check_row(roll, passes)}

    def summary(self) -> Text:
        pressure = self._pressure
        risks = listed((rung for rung in open_rungs(pressure) if rung in RUNGS), "or")
        if pressure is None:
            return tr(
                "An attack opens at risk {risks}, against a target of {target}.",
                risks=risks,
                target=BASE_TARGET,
            )
        ability, skill = term(pressure.ability), term(pressure.skill)
        return tr(
            "{ability} is countered at risk {risks}, counting from {skill}.",
            ability=ability,
            risks=risks,
            skill=skill,
        )


def _naming(ability: Ability) -> dict[object, object]:
    return {msg("risk"): ability.rung, msg("ability"): term(ability.title)}


class Ladder(_Checks):
    name = "ladder"
    title = msg("The risk ladder")
    original = "リスク"
    about = msg("The chances on every rung. The first block is the opponent's; the level is everyone's.")
    rules = ("H7", "H8", "H9")
    inputs = (Select("sheet", msg("Sheet"), tuple(_SHEETS)), *_SITUATION)

    def rows(self) -> Rows:
        return [self._row(*check) for check in self._checks(_SHEETS[self.values["sheet"]])]

    def draw(self) -> Html:
        rungs = [
            h("div.hell-rung", self._number(ability.rung), self._slot(ability, roll, passes))
            for ability, roll, passes in self._checks(_SHEETS[self.values["sheet"]])
        ]
        return h("div.hell-ladder.hell-ladder-single", rungs, outcome_key())


class Abilities(_Checks):
    name = "abilities"
    title = msg("The {catalogue} abilities", catalogue=len(CATALOGUE))
    original = "アビリティ"
    about = msg("Each is shown with the skills of the example sheet that has it.")
    rules = ("H13",)
    inputs = _SITUATION

    def _rungs(self) -> Iterator[tuple[tuple[Ability, CheckRoll, float], ...]]:
        return zip(*map(self._checks, _SHEETS.values()), strict=True)

    def rows(self) -> Rows:
        return [
            {**_naming(a), msg("original"): a.entry.original, msg("effect"): a.does.text(a.level)}
            | {column: cell for column, cell in check_row(roll, passes).items() if column not in OUTCOMES}
            for rung in self._rungs()
            for a, roll, passes in rung
        ]

    def draw(self) -> Html:
        rungs = [
            h("div.hell-rung", self._slot(*left), self._number(left[0].rung), self._slot(*right))
            for left, right in self._rungs()
        ]
        return h("div.hell-ladder", rungs, outcome_key())


class Skills(Calculator):
    name = "skills"
    title = msg("The skill grid")
    original = "特技"
    about = msg("Click a skill to see the target of a counter against it, and a letter to fill that gap.")
    rules = ("H10",)
    inputs = (
        Select("click", msg("A click"), {"name": msg("names the skill"), "learn": msg("learns it")}),
        Number("skips", msg("Gaps skipped"), 0, 0, 5),
        Number("diagonals", msg("Diagonal steps"), 0, 0, 5),
        Select("named", msg("Named skill"), _SKILL_LABELS, "Doctor", hidden=True),
        Many("learned", msg("Learned"), _SKILL_LABELS, _SHEETS["example-a"].learned, hidden=True),
        Many("gaps", msg("Filled gaps"), tuple(GAPS), hidden=True),
    )

    def _routes(self, named: str) -> list[Route]:
        values = self.values
        learned = [name for name in SKILLS if name in values["learned"]]
        return nearest_routes(named, learned, values["gaps"], values["skips"], values["diagonals"])

    def rows(self) -> Rows:
        return [
            {
                msg("skill"): term(skill.name),
                msg("original"): skill.original,
                msg("column"): term(skill.column),
                msg("row"): skill.row,
                msg("learned"): skill.name in self.values["learned"],
                msg("nearest"): ", ".join(term(route.end.name) for route in found),
                msg("distance"): found[0].distance if found else None,
                msg("target"): BASE_TARGET + found[0].distance if found else None,
            }
            for skill in SKILLS.values()
            for found in [self._routes(skill.name)]
        ]

    def summary(self) -> Text:
        found = self._routes(self.values["named"])
        return route_text(found) if found else tr("No skill is learned yet, so there is nothing to count to.")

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
        return static_frame(
            f"{self.title} ({self.original})",
            self.summary(),
            picture,
            static_muted(KEY),
            original=self.original,
        )

    def text(self) -> str:
        return "\n".join(map(str, (self.title, self.summary(), text_table(self._picture()), KEY)))

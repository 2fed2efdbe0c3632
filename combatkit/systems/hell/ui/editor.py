"""The ladder and the skill grid in the sheet editor."""

from collections.abc import Mapping, Sequence
from contextlib import suppress

from combatkit.engine.sheet_panel import Chart, Draft, SheetPanel
from combatkit.messages import term, tr
from combatkit.systems.hell.rules.catalogue import CATALOGUE, Effect, catalogued
from combatkit.systems.hell.rules.grid import GAPS, SKILLS, skill_name
from combatkit.systems.hell.sheet import KILLER_RUNG, RUNGS, Sheet
from combatkit.systems.hell.ui.grid_view import draw_grid, grid_chart
from combatkit.systems.hell.ui.rung_view import rung_number
from combatkit.view import parts as ui
from combatkit.view.markup import Child, Html, h
from combatkit.words import fold

_ABILITIES = "abilities"


class LadderEditor(SheetPanel):
    def __init__(self, draft: Draft) -> None:
        super().__init__(draft)
        self._naming: int | None = None
        """The rung whose skill the next click on the grid names."""

    @staticmethod
    def card_lines(sheet: Sheet) -> Mapping[str, Sequence[str]]:
        no_skill = tr("killer trick")
        lines = [
            f"{rung} · {term(each.title)} ({term(each.skill) if each.skill else no_skill}): "
            f"{each.does.text(each.level)}"
            for rung, each in sheet.ladder.items()
        ]
        return {_ABILITIES: lines, "skills": [term(skill) for skill in sheet.learned]}

    @staticmethod
    def chart(sheet: Sheet | None) -> Chart:
        return grid_chart(sheet.learned, sheet.gaps) if sheet else grid_chart((), ())

    def click(self, value: str) -> None:
        what, _, which = value.partition(":")
        if what == "ability" and (effect := catalogued(which)):
            self._choose(effect)
        elif what == "rung" and which in map(str, RUNGS):
            self._naming = None if self._naming == int(which) else int(which)
        elif what == "gap" and which in list(GAPS):
            self._flip("gaps", [gap.upper() for gap in self._typed("gaps")], which)
        elif what == "skill" and which in SKILLS:
            if row := self._row(self._naming):
                row["skill"], self._naming = which, None
                if self._typed("skills") and which not in self._learned():
                    self._flip("skills", self._learned(), which)
            else:
                self._flip("skills", self._learned(), which)

    def _choose(self, effect: Effect) -> None:
        """The ability that gives way can be put back, and the new one keeps its skill."""
        old = self._row(effect.risk) or {}
        if old:
            self.draft.remove(_ABILITIES, self._numbers()[effect.risk])
        self._naming = None
        if catalogued(old.get("name")) != effect:
            self.draft.add(_ABILITIES, {"name": effect.name, "skill": old.get("skill", "")})
            self._naming = effect.risk if effect.risk < KILLER_RUNG and not old.get("skill") else None

    def _flip(self, field: str, chosen: list[str], one: str) -> None:
        self.draft.texts[field] = ", ".join(
            [each for each in chosen if each != one] + [one] * (one not in chosen)
        )

    def _typed(self, field: str) -> list[str]:
        parts = self.draft.texts.get(field, "").translate(str.maketrans("、，;；", ",,,,")).split(",")
        return [part.strip() for part in parts if part.strip()]

    def _learned(self) -> list[str]:
        named = [row["skill"] for row in self.draft.rows[_ABILITIES].values() if row.get("skill")]
        return list(dict.fromkeys(map(_in_english, self._typed("skills") or named)))

    def _numbers(self) -> dict[int, int]:
        """For each rung, the number of the row that stands on it."""
        rungs = {str(rung): rung for rung in RUNGS}
        found = {}
        for number, row in reversed(self.draft.rows[_ABILITIES].items()):
            entry = catalogued(row.get("name"))
            if rung := rungs.get(fold(row.get("risk", "")) or str(entry and entry.risk)):
                found[rung] = number
        return found

    def _row(self, rung: int | None) -> dict[str, str] | None:
        number = self._numbers().get(rung or 0)
        return None if number is None else self.draft.rows[_ABILITIES][number]

    def draw(self) -> Child:
        naming = self._row(self._naming)
        prompt = (
            tr("Click the skill that {ability} names.", ability=term(naming.get("name") or "…"))
            if naming
            else tr("Click a skill to learn it or forget it, and a letter to fill that gap.")
        )
        grid = draw_grid(
            self._learned(),
            [gap.upper() for gap in self._typed("gaps")],
            (),
            on_skill=lambda name: self.wiring(f"skill:{name}"),
            on_gap=lambda gap: self.wiring(f"gap:{gap}"),
        )
        return h(
            "div.hell-editor",
            ui.section(tr("The ladder"), h("div.hell-ladder", map(self._rung, reversed(RUNGS)))),
            ui.section(
                tr("The skill grid"),
                ui.note(prompt, tone="accent" if naming else "plain", data_announce=True),
                h("div.hell-grid-box", grid),
            ),
        )

    def _rung(self, rung: int) -> Html:
        row = self._row(rung) or {}
        held = catalogued(row.get("name"))
        offers = [self._offer(effect, effect == held) for effect in CATALOGUE if effect.risk == rung]
        own = row and (held is None or held.risk != rung)
        skill = ui.button(
            term(_in_english(row.get("skill", ""))) or tr("Name its skill"),
            "panel",
            f"rung:{rung}",
            pressed=self._naming == rung,
            title=tr("Name the skill of the ability at risk {rung} on the grid", rung=rung),
        )
        return h(
            "div.hell-editor-rung",
            rung_number(rung, "open" if row else ""),
            h("div.hell-slot.hell-editor-own", h("b", row.get("name")), data_state="named")
            if own
            else offers,
            skill if row and rung < KILLER_RUNG else None,
        )

    def _offer(self, effect: Effect, held: bool) -> Html:
        return h(
            "button.hell-slot",
            h("b", "✓ " if held else None, ui.term(effect.name, effect.original)),
            h("span.hell-effect", effect.text("L")),
            type="button",
            data_state="named" if held else "idle",
            aria_pressed=str(held).lower(),
            **self.wiring(f"ability:{effect.name}"),
        )


def _in_english(skill: str) -> str:
    with suppress(ValueError):
        return skill_name(skill)
    return skill

"""The fight's panel: the ladder with both fighters on it, and the grid behind the latest counter."""

from functools import cached_property, lru_cache
from itertools import pairwise

from combatkit.engine import PASS, Choice, Move, Panel, Stop, Threw, Throw, machine
from combatkit.messages import current_language, msg, term, tr
from combatkit.systems.hell.rules.check import CheckRoll, Pressure, closed_because, route_text, routes
from combatkit.systems.hell.rules.exchange import Check, Counter, Table, chance_to_pass
from combatkit.systems.hell.rules.grid import Route
from combatkit.systems.hell.rules.turns import Act
from combatkit.systems.hell.sheet import RUNGS, Ability
from combatkit.systems.hell.ui.grid_view import draw_grid
from combatkit.systems.hell.ui.rung_view import (
    PASSES,
    RAISED_RISK,
    ability_effect,
    ability_heading,
    check_figures,
    outcome_key,
    rung_number,
)
from combatkit.view.markup import Child, Html, h
from combatkit.view.parts import OUTCOME_NAMES, Chance, Rows, outcome_tag, rule_link


# The grid is a third of the work of each paint, and seldom changes.
@lru_cache(maxsize=32)
def _drawn_grid(
    learned: tuple[str, ...], gaps: tuple[str, ...], found: tuple[Route, ...], language: str
) -> Html:
    return draw_grid(learned, gaps, found)


class LadderPanel(Panel):
    t: Table

    def draw(self) -> Child:
        left, right = self._pair
        head = h("div.hell-rung.hell-ladder-head", self._name(left), h("div", tr("risk")), self._name(right))
        rungs = [
            h(
                "div.hell-rung",
                self._slot(left, rung),
                rung_number(rung, self._state(rung)),
                self._slot(right, rung),
            )
            for rung in reversed(RUNGS)
        ]
        return h(
            "div.hell-ladder", head, rungs, outcome_key(), role="group", aria_label=tr("Risk ladder")
        ), self._grid()

    def rows(self) -> Rows:
        left, right = self._pair
        figures = (msg("target"), RAISED_RISK, PASSES)
        rows: list[dict[object, object]] = []
        for rung in reversed(RUNGS):
            row: dict[object, object] = {msg("risk"): rung}
            for who in (left, right):
                ability = self.t.sheets[who].ladder.get(rung)
                row[msg("{name}'s abilities", name=self.t.names[who])] = (
                    self._slot_text(who, ability) if ability else ""
                )
                if ability and (roll := self._roll(who, ability)):
                    row |= zip(
                        figures,
                        (roll.target, roll.risk, Chance(self._passes(who, ability, roll))),
                        strict=True,
                    )
            rows.append(row)
        return [dict(sorted(row.items(), key=lambda cell: cell[0] in figures)) for row in rows]

    @cached_property
    def _step(self) -> Act | Counter | Check | None:
        step = self.t.agenda[0] if self.t.agenda else None
        return step if isinstance(step, Act | Counter | Check) else None

    @cached_property
    def _climb(self) -> list[tuple[Check, Throw]]:
        """The checks of the exchange under way, or of the last one until somebody's turn comes up."""
        climb: list[tuple[Check, Throw]] = []
        for later, earlier in pairwise(reversed(self.history)):
            step = earlier.stop.position.agenda[0] if earlier.stop.position.agenda else None
            if isinstance(self._step, Act) or isinstance(step, Act):
                break
            if isinstance(step, Check) and isinstance(later.action, Threw):
                climb.append((step, later.action.throw))
        return climb[::-1]

    @cached_property
    def _pair(self) -> tuple[int, int]:
        step = self._step or (self._climb[-1][0] if self._climb else None)
        if isinstance(step, Counter | Check):
            one, other = step.who, step.target
        else:
            one = step.who if step else self.t.standing[0] if self.t.standing else 0
            present = [who for who in range(len(self.t.names)) if who not in self.t.waiting and who != one]
            rivals = (who for who in present if self.t.sides[who] != self.t.sides[one])
            targets = (move.target for move in self.offers if move.target is not None)
            other = [*targets, *self.t.enemies(one), *rivals, *present, one][0]
        return min(one, other), max(one, other)

    def _name(self, who: int) -> Html:
        return h("div.hell-ladder-name", self.t.names[who], data_side=self.side(who))

    def _state(self, rung: int) -> str:
        if any(self._roll(who, a) for who in self._pair if (a := self.t.sheets[who].ladder.get(rung))):
            return "open"
        return "climbed" if any(check.ability(self.t).rung == rung for check, _ in self._climb) else ""

    def _move(self, who: int, ability: Ability) -> Move | None:
        if self._step is None or self._step.who != who:
            return None
        return next((move for move in self.offers if move.thing == ability.title), None)

    def _roll(self, who: int, ability: Ability) -> CheckRoll | None:
        """The check that this ability would have now, if it is on offer or has just been named."""
        step, question = self._step, self.now.question
        if isinstance(step, Check) and (step.who, step.title) == (who, ability.title):
            return question if isinstance(question, CheckRoll) else step.roll(self.t)
        move = self._move(who, ability)
        preview = self.offers[move].preview if move else None
        return preview.roll if preview and isinstance(preview.roll, CheckRoll) else None

    def _passes(self, who: int, ability: Ability, roll: CheckRoll) -> float:
        cast, stop = self.now.cast, self.now.stop
        if move := self._move(who, ability):
            stop = machine.answer(cast, stop.position, move)
        while isinstance(stop.question, Choice):
            stop = machine.answer(cast, stop.position, PASS)
        return chance_to_pass(cast, Stop(stop.position, roll))

    def _throws(self, who: int, ability: Ability) -> list[tuple[int, Throw]]:
        return [
            (place, throw)
            for place, (check, throw) in enumerate(self._climb, 1)
            if (check.who, check.title) == (who, ability.title)
        ]

    def _slot(self, who: int, rung: int) -> Html:
        ability = self.t.sheets[who].ladder.get(rung)
        if ability is None:
            return h("div.hell-slot", h("span.hell-effect", tr("No ability")), data_state="empty")
        results = [
            outcome_tag(throw.reading.outcome or "", f"{throw.total} · {_outcome(throw)}")
            for _, throw in self._throws(who, ability)
        ]
        heading, effect = ability_heading(ability, results), ability_effect(ability)
        if roll := self._roll(who, ability):
            body = heading, effect, check_figures(roll, self._passes(who, ability, roll))
            if move := self._move(who, ability):
                return self.button(move, body, class_="hell-slot")
            return h("div.hell-slot", body, data_state="named", data_side=self.side(who))
        if isinstance(self._step, Act | Counter) and self._step.who == who and not results:
            why = closed_because(rung, self._pressure)
            rule = "H9" if self._pressure else "H7"
            effect = h("span.hell-effect", why, " ", rule_link(rule)) if why else effect
        return h(
            "div.hell-slot",
            heading,
            effect,
            data_state="used" if results else "idle",
            data_side=self.side(who),
        )

    def _slot_text(self, who: int, ability: Ability) -> str:
        results = [f"{throw.total}, {_outcome(throw)}" for _, throw in self._throws(who, ability)]
        mark = "▶ " if self._roll(who, ability) else ""
        return mark + term(ability.title) + (f": {'; '.join(results)}" if results else "")

    @property
    def _pressure(self) -> Pressure | None:
        return self._step.pressure if isinstance(self._step, Counter | Check) else None

    def _grid(self) -> Html:
        step = self._step if isinstance(self._step, Counter | Check) else None
        step = step or (self._climb[-1][0] if self._climb else None)
        who = step.who if step else self._step.who if self._step else self._pair[0]
        sheet = self.t.sheets[who]
        ability = step.ability(self.t) if isinstance(step, Check) else None
        found = routes(sheet, step.pressure.skill, ability) if step and step.pressure else []
        caption = route_text(found) if found else tr("A counter's target is counted here.")
        summary = h("summary", h("b", tr("{name}'s skill grid.", name=self.t.names[who])), " ", caption)
        return h(
            "details.hell-grid-box",
            summary,
            _drawn_grid(sheet.learned, sheet.gaps, tuple(found), current_language()),
            open=True,
        )


def _outcome(throw: Throw) -> str:
    return str(OUTCOME_NAMES[throw.reading.outcome or "failure"])

"""A sweep as a chart, and the answer to a wanted chance."""

from typing import Any

import pandas as pd

from combatkit.engine.sheets.yaml_text import write_yaml
from combatkit.forms.balance.rehearsals import Playable
from combatkit.forms.balance.shown import odds_columns
from combatkit.forms.balance.wording import (
    basis,
    cautions,
    chance_text,
    footnotes,
    roughly,
    setting,
    timing_and_dice,
    whose,
)
from combatkit.messages import msg, tr, tr_in, tr_n
from combatkit.prep.balance.lineups import Plan
from combatkit.prep.balance.sweeps import NO_CHANGE, Curve, Point
from combatkit.prep.balance.tuning import Tuning
from combatkit.view.cells import Chance, Rows, cell_text
from combatkit.view.charts import Marker, Series, line_chart
from combatkit.view.markup import Child, Html, h
from combatkit.view.parts import code_block, data_table, frame, note, section
from combatkit.view.screen import Screen
from combatkit.view.static import static_frame, static_muted, static_table, text_table
from combatkit.words import give_or_take, listed, number, percent


class CurveChart(Screen):
    live = False

    def __init__(self, curve: Curve) -> None:
        self.curve = curve
        self._dial, self._points = curve.dial, curve.points
        self._best: Point | None = None
        self._wanted: float | None = None

    @property
    def table(self) -> pd.DataFrame:
        rows = [odds_columns(point.plan.first.side, point.odds) for point in self._points]
        return pd.DataFrame(rows, index=pd.Index([p.value for p in self._points], name=self._dial.label))

    def static_html(self) -> Html:
        headline, *rest = self._answer() or [""]
        return static_frame(
            tr("Sweep") if self._best is None else tr("Balance"),
            *(h("b", each) for each in cautions(self._dial.plan)),
            headline and [h("div", h("b", headline), style="font-size:1.25em"), " ".join(rest)],
            self._figures(static_table(self._rows())),
            static_muted(" ".join(self._notes())),
            subtitle=self._subtitle,
        )

    def text(self) -> str:
        opening = [*cautions(self._dial.plan), *self._answer(), self._subtitle]
        return "\n".join([*opening, text_table(self._rows()), " ".join(self._notes())])

    @property
    def _subtitle(self) -> str:
        names, figure = whose(self._dial.plan.first), self._dial.title
        if len(self._dial.plan.fights) > 1:
            return tr(
                "The chance for {names} to come through, as {figure} changes.", names=names, figure=figure
            )
        return tr("The chance for {names} to win, as {figure} changes.", names=names, figure=figure)

    def _notes(self) -> list[str]:
        dial, cast = self._dial, self._dial.plan.first.cast
        fixed = {name: value for name, value in cast.rules.plain().items() if not dial.turns_rule(name)}
        full = [point.odds for point in self._points if not point.rough]
        notes = [setting(cast.system, fixed), basis(full, self.curve.tactics)]
        if rough := [point.odds.error for point in self._points if point.rough]:
            notes.append(
                tr("Those marked rough only steered the search: {error}.", error=give_or_take(max(rough)))
            )
        shown = (self._best or self._points[0]).plan
        entries = (each for lineup in shown.fights for each in lineup.cast.entries.items())
        return [*notes, *timing_and_dice(each for each in entries if not dial.owns(each[0]))]

    def _answer(self) -> list[str]:
        """A headline and what follows it."""
        if not self.curve.level:
            return []
        figure, idle = self._dial.title, self.curve.idle
        if idle is None and not self.curve.exact:
            return [tr("Any difference that {figure} makes here is within the error.", figure=figure)]
        level = tr("{figure} makes no difference here.", figure=figure)
        if idle is None:
            return [level]
        if idle.thing:
            reason = tr_n(
                "That is because {thing} is never used: not once in {n:,} simulated fight.",
                "That is because {thing} is never used: not once in {n:,} simulated fights.",
                idle.fights,
                thing=idle.thing,
            )
        else:
            reason = tr_n(
                "That is because it is never used: with the same dice, {n:,} fight went the same way.",
                "That is because it is never used: with the same dice, {n:,} fights went the same way.",
                idle.fights,
            )
        return [level, reason]

    def _figures(self, table: Html) -> Child:
        if not self.curve.numeric or len(self._points) < 2:
            return table
        return [self._chart(), h("details", h("summary", static_muted(tr("The figures"))), table)]

    def _rows(self) -> Rows:
        draws = any(point.odds.draw >= NO_CHANGE for point in self._points)
        return [
            {
                msg("value"): self._dial.shown(point.value),
                msg("chance to win"): Chance(point.win),
                **({msg("draw"): percent(point.odds.draw)} if draws else {}),
                "": " ".join(
                    filter(None, (roughly(point.odds), tr("rough") * point.rough, self._mark(point)))
                ),
            }
            for point in self._points
        ]

    def _at(self, point: Point) -> str:
        return tr(
            "{chance} at {value}", chance=_chance(point), value=cell_text(self._dial.shown(point.value))
        )

    def _mark(self, point: Point) -> str:
        now, nearest = tr_in("a value", "now"), tr_in("a value", "nearest")
        return ", ".join([now] * (point.value == self._dial.now) + [nearest] * (point is self._best))

    def _chart(self) -> Child:
        points, words = self._points, self._trend()
        line = Series("", [(p.value, p.win) for p in points], [p.odds.error for p in points])
        markers = [Marker(p.value, p.win, f"{self._mark(p)}: {p.value}") for p in points if self._mark(p)]
        if self._wanted is not None:
            words += " " + tr("The dashed line is the {chance} wanted.", chance=_as_asked(self._wanted))
        return line_chart([line], words, x_label=self._dial.title, markers=markers, reference=self._wanted)

    def _trend(self) -> str:
        low, high = (pick(self._points, key=lambda point: point.win) for pick in (min, max))
        first, last = self._points[0], self._points[-1]
        if self.curve.level:
            return tr("The chance stays at {chance}.", chance=_chance(self._best or first))
        if not self.curve.steady or abs(last.win - first.win) <= max(first.odds.error, last.odds.error):
            return tr(
                "The chance goes both up and down, between {low} and {high}.",
                low=self._at(low),
                high=self._at(high),
            )
        if last.win > first.win:
            return tr("The chance rises from {first} to {last}.", first=self._at(first), last=self._at(last))
        return tr("The chance falls from {first} to {last}.", first=self._at(first), last=self._at(last))


class BalanceChart(CurveChart, Playable):
    live = True

    def __init__(self, tuning: Tuning) -> None:
        CurveChart.__init__(self, tuning.curve)
        Playable.__init__(self, tuning.nearest.plan)
        self.tuning = tuning
        self._best, self._wanted = tuning.nearest, tuning.wanted

    def html(self) -> Html:
        headline, *rest = self._answer()
        kept = _changes(self._dial.plan, self.tuning.nearest.plan) if not self.tuning.missed else ""
        keeping = tr(
            "Nothing of yours has been changed. To keep the value, paste this into a fight's header."
        )
        return frame(
            tr("Balance"),
            self.fight_on_show(),
            [note(each, tone="warn") for each in cautions(self._dial.plan)],
            h("div.ck-balance-answer", h("b", headline), h("div", " ".join(rest))),
            h("div.ck-balance-chart", self._figures(data_table(self._rows()))),
            section(tr("Keep it"), h("div.ck-muted", keeping), code_block(kept)) if kept else None,
            footnotes(self._notes()),
            subtitle=self._subtitle,
            tools=self.play_button(),
        )

    def _answer(self) -> list[str]:
        tuning, figure = self.tuning, self._dial.title
        best, wanted = tuning.nearest, _as_asked(tuning.wanted)
        if tuning.reached:
            return [self._advice(), *(super()._answer() or [self._closeness()]), *self._now()]
        nearest = tr("The nearest is {point}.", point=self._at(best))
        if not tuning.missed:
            headline = tr(
                "It is not known whether a value of {figure} gives about {chance}.",
                figure=figure,
                chance=wanted,
            )
            return [headline, nearest, tr("That is good to {error}.", error=give_or_take(best.odds.error))]
        if self.curve.numeric:
            headline = tr(
                "No value of {figure} from {low} to {high} gives about {chance}.",
                figure=figure,
                low=self._points[0].value,
                high=self._points[-1].value,
                chance=wanted,
            )
        else:
            headline = tr("No value of {figure} tried gives about {chance}.", figure=figure, chance=wanted)
        jumps = [
            tr("The chance jumps from {first} to {last}.", first=self._at(a), last=self._at(b))
            for a, b in tuning.crossings[:1]
        ]
        return [headline, *jumps, *(super()._answer() or [nearest]), tr("Try varying another figure.")]

    def _advice(self) -> str:
        best = self.tuning.nearest
        parts: dict[str, Any] = {
            "figure": self._dial.title,
            "value": cell_text(self._dial.shown(best.value)),
            "names": whose(best.plan.first),
            "chance": _chance(best),
        }
        if best.value == self._dial.now:
            return tr("Leave {figure} at {value}: the chance for {names} is {chance}.", **parts)
        return tr("Set {figure} to {value}: the chance for {names} is then {chance}.", **parts)

    def _closeness(self) -> str:
        best, alike = self.tuning.nearest, self.tuning.alike
        error, wanted = give_or_take(best.odds.error), _as_asked(self.tuning.wanted)
        if len(alike) == 1:
            return tr_n(
                "Of {n:,} value tried, that is the nearest to {chance}.",
                "Of {n:,} values tried, that is the nearest to {chance}.",
                len(self._points),
                chance=wanted,
            )
        if self.curve.numeric and alike[-1] - alike[0] == len(alike) - 1:
            return tr(
                "That is good to {error}, so any value from {low} to {high} may be as near to {chance}.",
                error=error,
                low=alike[0],
                high=alike[-1],
                chance=wanted,
            )
        values = listed((cell_text(self._dial.shown(each)) for each in alike), "or", most=8)
        return tr(
            "That is good to {error}, so {values} may be as near to {chance}.",
            error=error,
            values=values,
            chance=wanted,
        )

    def _now(self) -> list[str]:
        now = self.curve.tried(self._dial.now)
        return [tr("Now it is {point}.", point=self._at(now))] if now and now is not self._best else []


def _changes(before: Plan, after: Plan) -> str:
    """The lines of a header that differ."""
    changed: dict[str, object] = {}
    for old, new in zip(before.fights, after.fights, strict=True):
        if old.cast.rules != new.cast.rules:
            changed["rules"] = new.cast.rules.plain()
        sheets = {name: sheet.plain() for name, sheet in new.cast.entries.items()}
        changed |= {name: sheet for name, sheet in sheets.items() if sheet != old.cast.entries[name].plain()}
    return write_yaml(changed) if changed else ""


def _as_asked(chance: float) -> str:
    return tr("{figure}%", figure=number(chance * 100, ".4g"))


def _chance(point: Point) -> str:
    return chance_text(point.odds, point.win)

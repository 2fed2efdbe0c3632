"""Readings of the rules, side by side."""

from collections.abc import Sequence
from itertools import zip_longest
from typing import NamedTuple

import pandas as pd

from combatkit.analysis.tactics.names import Tactics
from combatkit.engine.core.steps import Over
from combatkit.engine.history.history import History
from combatkit.engine.history.records import roll_records, track_titles
from combatkit.forms.balance.shown import odds_columns, plain_grid
from combatkit.forms.balance.wording import basis, cautions, chance_text, roughly
from combatkit.messages import ENGLISH, term, tr, using
from combatkit.prep.balance.lineups import Plan
from combatkit.prep.balance.readings import UNCHANGED, RulesReading
from combatkit.prep.balance.sweeps import NO_CHANGE
from combatkit.view.cells import cell_text
from combatkit.view.markup import Child, Html, h
from combatkit.view.screen import Screen
from combatkit.view.static import static_bar, static_frame, static_muted
from combatkit.words import percent

_MOST_ROLLS_SHOWN = 30
_ROLLS_OF_LEAD_IN = 10
_LEFT = "text-align:left;vertical-align:top"
_MARKED = "rgba(217,154,11,0.18)"


class _Row(NamedTuple):
    heading: str
    cells: Sequence[str]
    drawn: Sequence[Child] = ()

    @property
    def label(self) -> str:
        return f"{self.heading} ≠" if self.differs else self.heading

    @property
    def differs(self) -> bool:
        return not self.drawn and len(set(self.cells)) > 1


class SideBySide(Screen):
    live = False

    def __init__(self, readings: Sequence[RulesReading], tactics: Tactics) -> None:
        self.readings, self._tactics = readings, tactics
        self._histories = [reading.history for reading in readings if reading.history]

    @property
    def table(self) -> pd.DataFrame:
        with using(ENGLISH):
            results = [each.history and _result(each.history, each.refusal) for each in self.readings]
        rows = [
            odds_columns(each.lineup.side, each.odds)
            | ({"result": result, "refusal": each.refusal} if result else {})
            for each, result in zip(self.readings, results, strict=True)
        ]
        return pd.DataFrame(rows, index=pd.Index([each.label for each in self.readings], name="reading"))

    @property
    def rolls(self) -> pd.DataFrame:
        rolls, labels = self._rolls, [each.label for each in self.readings]
        return pd.DataFrame(rolls, pd.RangeIndex(1, len(rolls) + 1, name="roll"), labels)

    @property
    def _labels(self) -> list[str]:
        return [tr("as it stands") if each.label == UNCHANGED else each.label for each in self.readings]

    @property
    def _rolls(self) -> list[tuple[str, ...]]:
        return list(zip_longest(*map(_rolls_in_words, self._histories), fillvalue=""))

    @property
    def _refusals(self) -> list[str]:
        return [
            tr("Under “{reading}”: {fault}", reading=label, fault=each.refusal)
            for label, each in zip(self._labels, self.readings, strict=True)
            if each.refusal
        ]

    @property
    def _cautions(self) -> list[str]:
        return cautions(Plan((self.readings[0].lineup,)))

    def static_html(self) -> Html:
        body = [
            h(
                "tr",
                h("th", static_muted(row.label), style=f"{_LEFT};white-space:nowrap"),
                [h("td", cell, style=f"{_LEFT};max-width:none") for cell in row.drawn or row.cells],
                style=f"background:{_MARKED if row.differs else 'transparent'}",
            )
            for row in self._rows()
        ]
        head = h("tr", h("th"), [h("th", label, style=_LEFT) for label in self._labels])
        table = h(
            "table", h("thead", head), h("tbody", body), style="margin:0;font-size:1em;table-layout:auto"
        )
        remarks = [
            h("div", each, style="white-space:pre-wrap") for each in (*self._cautions, *self._refusals)
        ]
        footing = static_muted(self._footing)
        return static_frame(tr("The rules compared"), table, *remarks, footing, subtitle=self._finding)

    def text(self) -> str:
        rows = self._rows()
        table = pd.DataFrame([row.cells for row in rows], [row.label for row in rows], self._labels)
        return "\n".join([self._finding, plain_grid(table), *self._cautions, *self._refusals, self._footing])

    @property
    def _first_difference(self) -> int | None:
        return next((place for place, rolls in enumerate(self._rolls) if len(set(rolls)) > 1), None)

    @property
    def _finding(self) -> str:
        side = self.readings[0].lineup.side
        wins = [reading.odds[side] for reading in self.readings]
        gap, noise = max(wins) - min(wins), 2 * max(reading.odds.error for reading in self.readings)
        if gap > max(noise, NO_CHANGE):
            finding = tr("The chance for {side} moves by {points:.1f} points.", side=side, points=gap * 100)
        elif noise:
            finding = tr("Any change in the chance for {side} is within the error.", side=side)
        elif gap:
            finding = tr("The chance for {side} hardly moves.", side=side)
        else:
            finding = tr("The chance for {side} stays the same.", side=side)
        if not self._rolls:
            return finding
        place = self._first_difference
        if place is None:
            return f"{finding} {tr('The rolls all agree.')}"
        return f"{finding} {tr('The rolls first differ at roll {number}.', number=place + 1)}"

    @property
    def _footing(self) -> str:
        notes = [basis([reading.odds for reading in self.readings], self._tactics)]
        if self._histories:
            notes.append(tr("Chances are from before the first roll, and ≠ marks a difference."))
        if any(event.throw and event.throw.drawn for history in self._histories for event in history.events):
            notes.append(tr("Dice marked * come from seed {seed}.", seed=str(self._histories[0].seed)))
        if (count := len(self._rolls)) > _MOST_ROLLS_SHOWN:
            notes.append(tr("All the rolls, {count:,} of them, are in .rolls.", count=count))
        return " ".join(notes)

    def _rows(self) -> list[_Row]:
        figures, cast = [reading.odds for reading in self.readings], self.readings[0].lineup.cast
        rows = [
            _Row(
                tr("{side} to win", side=side),
                [chance_text(odds, odds[side]) for odds in figures],
                [[static_bar(odds[side], side=colour), f" {roughly(odds)}"] for odds in figures],
            )
            for colour, side in enumerate(cast.side_names)
        ]
        if any(odds.draw for odds in figures):
            draws = [percent(odds.draw) for odds in figures]
            rows.append(_Row(tr("a draw"), draws, draws))
        if not self._histories:
            return rows
        rolls = self._rolls
        start = max(0, (self._first_difference or 0) - _ROLLS_OF_LEAD_IN)
        start = min(start, max(0, len(rolls) - _MOST_ROLLS_SHOWN))
        shown = enumerate(rolls[start : start + _MOST_ROLLS_SHOWN], start + 1)
        rows += [_Row(tr("roll {number}", number=number), each) for number, each in shown]
        titles = track_titles(self._histories[0].cast)
        for who, name in enumerate(self._histories[0].cast.names):
            states = [history.now.status(who) for history in self._histories]
            tracks = [
                _Row(f"{name} {titles.get(key, term(key))}", [cell_text(state.get(key)) for state in states])
                for key in states[0]
            ]
            rows += [tracks[0], *(row for row in tracks[1:] if row.differs)]
        results = [_result(each.history, each.refusal) for each in self.readings if each.history]
        return [*rows, _Row(tr("result"), results)]


def _rolls_in_words(history: History) -> list[str]:
    worded = []
    for roll in roll_records(history):
        dice = f"{roll['dice']}{'' if roll['given'] else '*'}"
        text = f"{roll['who']} {term(str(roll['roll']))} {dice} = {roll['total']}"
        if roll["target"] is not None:
            text = tr("{roll} against {target}", roll=text, target=roll["target"])
        worded.append(f"{text}, {term(str(roll['outcome']))}" if roll["outcome"] else text)
    return worded


def _result(history: History, refusal: str) -> str:
    end = history.now.question
    if refusal:
        return tr("the script is refused")
    if not isinstance(end, Over):
        return tr("the fight goes on")
    if end.truce:
        return tr("a truce in round {round}", round=history.now.round)
    if end.winner is None:
        return tr("a draw in round {round}", round=history.now.round)
    return tr("a win for {side} in round {round}", side=end.winner, round=history.now.round)

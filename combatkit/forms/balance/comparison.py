"""Readings of the rules, side by side."""

from collections.abc import Sequence
from itertools import zip_longest
from typing import NamedTuple

import pandas as pd

from combatkit.engine.core.steps import Over
from combatkit.engine.history.history import History
from combatkit.engine.history.records import roll_records
from combatkit.forms.balance.common import basis, chance_text, odds_columns, plain_grid, roughly
from combatkit.prep.balance.readings import Reading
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

    def __init__(self, readings: Sequence[Reading]) -> None:
        self.readings = readings
        self._bouts = [reading.history for reading in readings if reading.history]
        self._labels = [reading.label for reading in readings]
        self._rolls = list(zip_longest(*map(_rolls_in_words, self._bouts), fillvalue=""))

    @property
    def table(self) -> pd.DataFrame:
        rows = [
            odds_columns(each.lineup.side, each.odds)
            | (
                {"result": _result(each.history, each.refusal), "refusal": each.refusal}
                if each.history
                else {}
            )
            for each in self.readings
        ]
        return pd.DataFrame(rows, index=pd.Index(self._labels, name="reading"))

    @property
    def rolls(self) -> pd.DataFrame:
        return pd.DataFrame(self._rolls, pd.RangeIndex(1, len(self._rolls) + 1, name="roll"), self._labels)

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
        refusals = [
            h("div", h("b", f"Under “{each.label}”: "), each.refusal, style="white-space:pre-wrap")
            for each in self.readings
            if each.refusal
        ]
        footing = static_muted(self._footing)
        return static_frame("The rules compared", table, *refusals, footing, subtitle=self._finding)

    def text(self) -> str:
        rows = self._rows()
        table = pd.DataFrame([row.cells for row in rows], [row.label for row in rows], self._labels)
        refusals = [f"Under “{each.label}”: {each.refusal}" for each in self.readings if each.refusal]
        return "\n".join([self._finding, plain_grid(table), *refusals, self._footing])

    @property
    def _first_difference(self) -> int | None:
        return next((place for place, rolls in enumerate(self._rolls) if len(set(rolls)) > 1), None)

    @property
    def _finding(self) -> str:
        side = self.readings[0].lineup.side
        wins = [reading.odds[side] for reading in self.readings]
        gap, noise = max(wins) - min(wins), 2 * max(reading.odds.error for reading in self.readings)
        change = f"moves by {gap * 100:.1f} points" if gap > max(noise, 0.0005) else "hardly moves"
        finding = f"The chance for {side} {change if gap else 'stays the same'}."
        if not self._rolls:
            return finding
        place = self._first_difference
        return f"{finding} The rolls {'all agree' if place is None else f'first differ at roll {place + 1}'}."

    @property
    def _footing(self) -> str:
        notes = [basis([reading.odds for reading in self.readings])]
        if self._bouts:
            notes.append("Chances are from before the first roll, and ≠ marks a difference.")
        if any(event.throw and event.throw.drawn for history in self._bouts for event in history.events):
            notes.append(f"Dice marked * come from seed {self._bouts[0].seed}.")
        if len(self._rolls) > _MOST_ROLLS_SHOWN:
            notes.append(f"All {len(self._rolls):,} rolls are in .rolls.")
        return " ".join(notes)

    def _rows(self) -> list[_Row]:
        figures, cast = [reading.odds for reading in self.readings], self.readings[0].lineup.cast
        rows = [
            _Row(
                f"{side} to win",
                [chance_text(odds, odds[side]) for odds in figures],
                [[static_bar(odds[side], side=colour), f" {roughly(odds)}"] for odds in figures],
            )
            for colour, side in enumerate(cast.side_names)
        ]
        if any(odds.draw for odds in figures):
            draws = [percent(odds.draw) for odds in figures]
            rows.append(_Row("a draw", draws, draws))
        if not self._bouts:
            return rows
        start = max(0, (self._first_difference or 0) - _ROLLS_OF_LEAD_IN)
        start = min(start, max(0, len(self._rolls) - _MOST_ROLLS_SHOWN))
        shown = self._rolls[start : start + _MOST_ROLLS_SHOWN]
        rows += [_Row(f"roll {number}", rolls) for number, rolls in enumerate(shown, start + 1)]
        for who, name in enumerate(cast.names):
            states = [history.now.status(who) for history in self._bouts]
            tracks = [_Row(f"{name} {key}", [cell_text(state[key]) for state in states]) for key in states[0]]
            rows += [tracks[0], *(row for row in tracks[1:] if row.differs)]
        results = [_result(each.history, each.refusal) for each in self.readings if each.history]
        return [*rows, _Row("result", results)]


def _rolls_in_words(history: History) -> list[str]:
    return [
        f"{roll['who']} {roll['roll']} {roll['dice']}{'' if roll['given'] else '*'} = {roll['total']}"
        + ("" if roll["target"] is None else f" against {roll['target']}")
        + (f", {roll['outcome']}" if roll["outcome"] else "")
        for roll in roll_records(history)
    ]


def _result(history: History, refusal: str) -> str:
    end = history.now.question
    if refusal:
        return "the script is refused"
    if not isinstance(end, Over):
        return "the fight goes on"
    return f"{'a draw' if end.winner is None else f'a win for {end.winner}'} in round {history.now.round}"

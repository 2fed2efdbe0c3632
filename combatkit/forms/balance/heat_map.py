"""Matchups as a heat map, in which a cell opens its fight."""

from typing import Any

import pandas as pd

from combatkit.engine.sheets.sheet import Sheet
from combatkit.errors import InputError
from combatkit.forms.balance.rehearsals import Rehearsals
from combatkit.forms.balance.shown import plain_grid
from combatkit.forms.balance.wording import basis, chance_text, footnotes, left_out, setting, timing_and_dice
from combatkit.messages import msg, tr
from combatkit.prep.balance.lineups import Plan
from combatkit.prep.balance.matchups import Matchup, MatchupGrid
from combatkit.view.markup import Child, Html, h
from combatkit.view.parts import button, frame, note, section
from combatkit.view.screen import Fields, Screen
from combatkit.view.static import SIDE_COLOURS, static_frame, static_muted
from combatkit.words import per_cent, percent

_TITLE = msg("Matchups")
_MEANING = msg("The chance that the row beats the column.")
# Stronger than this, and the figure on it would be hard to read.
_STRONGEST_TINT = 0.62
_WORTH_A_WORD = 0.005
_MOST_ROOMY_COLUMNS = 8


class HeatMap(Screen):
    def __init__(self, grid: MatchupGrid) -> None:
        self.grid = grid
        self._pairs = {
            f"{down},{across}": (row, column)
            for down, row in enumerate(grid.rows)
            for across, column in enumerate(grid.columns)
        }
        self._open: str | None = None
        # Kept, so that a look at another cell loses no fight in progress.
        self.rehearsals: dict[tuple[str, str], Rehearsals] = {}

    def rehearsals_of(self, row: object, column: object) -> Rehearsals:
        pair = self.grid.pair(row, column)
        return self.rehearsals.setdefault(pair, Rehearsals(Plan((self.grid.lineup(*pair),))))

    def do_open(self, value: str, fields: Fields) -> None:
        if pair := self._pairs.get(value):
            self.rehearsals_of(*pair).open()
        self._open = value if pair else None

    def saved(self) -> Any:
        cells = [
            {"row": row, "column": column, "rehearsals": each.saved(), "open": self._is_open((row, column))}
            for (row, column), each in self.rehearsals.items()
            if each.played
        ]
        return {"cells": cells}

    def restore(self, state: Any) -> None:
        restored, opened = {}, None
        for cell in state.get("cells", [None]) if isinstance(state, dict) else [None]:
            match cell:
                case {"row": row, "column": column, "rehearsals": fights, "open": is_open}:
                    pair = self.grid.pair(row, column)
                    restored[pair] = Rehearsals(Plan((self.grid.lineup(*pair),)))
                    restored[pair].restore(fights)
                    opened = pair if is_open and restored[pair].played else opened
                case _:
                    raise InputError(tr("What was saved here is not a fight."))
        self.rehearsals = restored
        self._open = next((place for place, pair in self._pairs.items() if pair == opened), None)
        self.changed()

    def _is_open(self, pair: tuple[str, str]) -> bool:
        return self._pairs.get(self._open or "") == pair

    def html(self) -> Html:
        grid = self.grid
        head = [h("th", h("span", _label(name, sheet)), scope="col") for name, sheet in grid.columns.items()]
        body = [
            h(
                "tr",
                h("th", h("span", _label(row, sheet)), scope="row"),
                [self._cell(f"{down},{across}") for across in range(len(grid.columns))],
                h("td.ck-heat-mean", _whole(grid.mean(row))),
            )
            for down, (row, sheet) in enumerate(grid.rows.items())
        ]
        table = h(
            "table.ck-heat",
            h("thead", h("tr", h("td"), head, h("th.ck-heat-mean", tr("Mean"), scope="col"))),
            h("tbody", body),
            data_crowded=len(grid.columns) > _MOST_ROOMY_COLUMNS,
        )
        shades = [h("i", style=f"background:{_tint(step / 8)}") for step in range(9)]
        key = h(
            "div.ck-heat-key",
            tr("The column wins"),
            h("span", shades),
            tr("The row wins"),
            aria_hidden="true",
        )
        return frame(
            _TITLE,
            [note(each, tone="warn") for each in self._cautions()],
            h("div.ck-scroll.ck-heat-scroll", table),
            key,
            footnotes(self._notes()),
            self._fight(),
            subtitle=[_MEANING, " ", tr("Choose a cell to play that fight.")],
        )

    def static_html(self) -> Html:
        grid, centred = self.grid, "text-align:center"
        head = [h("th", _label(name, sheet), style=centred) for name, sheet in grid.columns.items()]
        body = [
            h(
                "tr",
                h("th", _label(row, sheet)),
                [
                    h("td", _figure(cell), style=f"{centred};min-width:44px;background:{_tint(cell.win)}")
                    for cell in (grid.cells[row, column] for column in grid.columns)
                ],
                h("td", static_muted(_whole(grid.mean(row)))),
                style="background:transparent",
            )
            for row, sheet in grid.rows.items()
        ]
        table = h(
            "table",
            h("thead", h("tr", h("th"), head, h("th", static_muted(tr("Mean"))))),
            h("tbody", body),
            style="margin:0;font-size:1em;table-layout:auto",
        )
        notes = static_muted(" ".join(self._notes()))
        return static_frame(
            _TITLE, *(h("b", each) for each in self._cautions()), table, notes, subtitle=_MEANING
        )

    def text(self) -> str:
        grid = self.grid
        table = pd.DataFrame(
            [[_figure(grid.cells[row, column]) for column in grid.columns] for row in grid.rows],
            index=[_label(*entry) for entry in grid.rows.items()],
            columns=[_label(*entry) for entry in grid.columns.items()],
        )
        return "\n".join([str(_MEANING), plain_grid(table), *self._cautions(), *self._notes()])

    def _cell(self, place: str) -> Html:
        cell, (row, column) = self.grid.cells[self._pairs[place]], self._pairs[place]
        opener = h(
            "button",
            _figure(cell),
            type="button",
            data_do="open",
            data_value=place,
            aria_pressed=str(place == self._open).lower(),
            aria_label=f"{_against(row, column)}: {_figure(cell) if cell.odds else tr('no odds')}",
            data_tip=f"{_against(row, column)}. {_detail(cell)}",
            style=f"background:{_tint(cell.win)}",
        )
        return h("td", opener)

    def _fight(self) -> Child:
        if self._open is None:
            return None
        row, column = pair = self._pairs[self._open]
        return section(
            _against(row, column),
            h("div", _detail(self.grid.cells[pair]), data_announce=True, data_next=self._open),
            self.embed("rehearsals", self.rehearsals[pair]),
            tools=button(tr("Close"), "open", "", kind="quiet"),
            data_key=self._open,
        )

    def _cautions(self) -> list[str]:
        return left_out([*self.grid.rows.items(), *self.grid.columns.items()])

    def _notes(self) -> list[str]:
        grid = self.grid
        notes = [setting(grid.system, grid.rules), basis(grid.odds, grid.tactics)]
        notes += [tr("The rows count as the party.")] * (not grid.even_handed)
        start = grid.head_start
        if start is None or abs(start) >= _WORTH_A_WORD:
            row, column = (
                tr("The row is listed first in each fight."),
                tr("The column is listed first in each fight."),
            )
            notes.append(row if grid.row_first else column)
        if start and start >= _WORTH_A_WORD:
            notes.append(tr("That adds {points:.1f} points on average.", points=start * 100))
        elif start and start <= -_WORTH_A_WORD:
            notes.append(tr("That costs {points:.1f} points on average.", points=-start * 100))
        if grid.rows == grid.columns:
            notes.append(tr("On the diagonal, each meets their own double."))
        if (draw := max(odds.draw for odds in grid.odds)) >= _WORTH_A_WORD:
            notes.append(tr("A draw is no win, and its chance reaches {chance}.", chance=percent(draw)))
        if refused := next(((pair, cell) for pair, cell in grid.cells.items() if cell.refusal), None):
            pair, fault = _against(*refused[0]), refused[1].refusal
            notes.append(tr("A dash has no odds, as for {pair}. {fault}", pair=pair, fault=fault))
        return [*notes, *timing_and_dice([*grid.rows.items(), *grid.columns.items()])]


def _against(row: str, column: str) -> str:
    return tr("{row} against {column}", row=row, column=column)


def _label(name: str, sheet: Sheet) -> str:
    count = sheet.unthrown.get("count") or sheet.count
    return name if count in (None, 1) else f"{name} ×{count}"


def _whole(chance: float | None) -> str:
    if chance is None:
        return "–"
    if 0 < chance <= 0.005:
        return "<" + per_cent(0.01)
    return ">" + per_cent(0.99) if 0.995 <= chance < 1 else per_cent(chance)


def _figure(cell: Matchup) -> str:
    return "–" if cell.odds is None or cell.win is None else chance_text(cell.odds, cell.win, _whole)


def _detail(cell: Matchup) -> str:
    if cell.odds is None or cell.win is None:
        return cell.refusal
    win, draw, how = percent(cell.win), percent(cell.odds.draw), cell.odds.basis
    if cell.odds.draw:
        return tr(
            "The chance to win is {win}, and to draw {draw}, by {basis}.", win=win, draw=draw, basis=how
        )
    return tr("The chance to win is {win}, by {basis}.", win=win, basis=how)


def _tint(win: float | None) -> str:
    """Translucent, so that it serves a light page and a dark one."""
    if win is None:
        return "transparent"
    red, green, blue = bytes.fromhex(SIDE_COLOURS[win < 0.5][1:])
    return f"rgba({red},{green},{blue},{abs(2 * win - 1) * _STRONGEST_TINT:.2f})"

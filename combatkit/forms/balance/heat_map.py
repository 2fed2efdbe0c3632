"""Matchups as a heat map, in which a cell opens its fight."""

import pandas as pd

from combatkit.engine.history.history import History
from combatkit.engine.sheets.sheet import Sheet
from combatkit.forms.balance.common import basis, chance_text, plain_grid, setting
from combatkit.forms.fight.form import FightForm
from combatkit.prep.balance.matchups import Cell, Grid
from combatkit.view.markup import Child, Html, h
from combatkit.view.parts import button, frame, section
from combatkit.view.screen import Fields, Screen
from combatkit.view.static import SIDE_COLOURS, static_frame, static_muted
from combatkit.words import percent

# Stronger than this, and the figure on it would be hard to read.
_STRONGEST_TINT = 0.62
_WORTH_A_WORD = 0.005
_MOST_ROOMY_COLUMNS = 8


class HeatMap(Screen):
    def __init__(self, grid: Grid) -> None:
        self.grid = grid
        self._pairs = {
            f"{down},{across}": (row, column)
            for down, row in enumerate(grid.rows)
            for across, column in enumerate(grid.columns)
        }
        self._open: str | None = None
        # Kept, so that a look at another cell loses no fight in progress.
        self.fights: dict[tuple[str, str], FightForm] = {}

    def do_open(self, value: str, fields: Fields) -> None:
        pair = self._pairs.get(value)
        if pair and pair not in self.fights:
            self.fights[pair] = FightForm(History(self.grid.lineup(*pair).cast))
        self._open = value if pair else None

    def html(self) -> Html:
        grid = self.grid
        head = [h("th", h("span", _label(name, sheet)), scope="col") for name, sheet in grid.columns.items()]
        body = [
            h(
                "tr",
                h("th", _label(row, sheet), scope="row"),
                [self._cell(f"{down},{across}") for across in range(len(grid.columns))],
                h("td.ck-heat-mean", _whole(grid.mean(row))),
            )
            for down, (row, sheet) in enumerate(grid.rows.items())
        ]
        table = h(
            "table.ck-heat",
            h("thead", h("tr", h("td"), head, h("th.ck-heat-mean", "Mean", scope="col"))),
            h("tbody", body),
            data_crowded=len(grid.columns) > _MOST_ROOMY_COLUMNS,
        )
        shades = [h("i", style=f"background:{_tint(step / 8)}") for step in range(9)]
        key = h("div.ck-heat-key", "The column wins", h("span", shades), "The row wins", aria_hidden="true")
        return frame(
            "Matchups",
            h("div.ck-scroll.ck-heat-scroll", table),
            key,
            h("div.ck-balance-notes", " ".join(self._notes())),
            self._fight(),
            subtitle="The chance that the row beats the column. Choose a cell to play that fight.",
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
            h("thead", h("tr", h("th"), head, h("th", static_muted("mean")))),
            h("tbody", body),
            style="margin:0;font-size:1em;table-layout:auto",
        )
        notes = static_muted(" ".join(self._notes()))
        return static_frame("Matchups", table, notes, subtitle="The chance that the row beats the column.")

    def text(self) -> str:
        grid = self.grid
        table = pd.DataFrame(
            [[_figure(grid.cells[row, column]) for column in grid.columns] for row in grid.rows],
            index=[_label(*entry) for entry in grid.rows.items()],
            columns=[_label(*entry) for entry in grid.columns.items()],
        )
        return "\n".join(["The chance that the row beats the column", plain_grid(table), *self._notes()])

    def _cell(self, place: str) -> Html:
        cell, (row, column) = self.grid.cells[self._pairs[place]], self._pairs[place]
        opener = h(
            "button",
            _figure(cell),
            type="button",
            data_do="open",
            data_value=place,
            aria_pressed=str(place == self._open).lower(),
            aria_label=f"{row} against {column}: {_figure(cell) if cell.odds else 'no odds'}",
            data_tip=f"{row} against {column}. {_detail(cell)}",
            style=f"background:{_tint(cell.win)}",
        )
        return h("td", opener)

    def _fight(self) -> Child:
        if self._open is None:
            return None
        row, column = pair = self._pairs[self._open]
        return section(
            f"{row} against {column}",
            h("div", _detail(self.grid.cells[pair]), data_announce=True),
            self.embed("fight", self.fights[pair]),
            tools=button("Close", "open", "", kind="quiet"),
            data_key=self._open,
        )

    def _notes(self) -> list[str]:
        grid, leader = self.grid, "row" if self.grid.row_first else "column"
        notes = [f"{setting(grid.system, grid.rules)}. {basis(grid.odds)}"]
        start = grid.head_start
        if start is None:
            notes.append(f"The {leader} is listed first in each fight.")
        elif abs(start) >= _WORTH_A_WORD:
            change = f"{'adds' if start > 0 else 'costs'} {abs(start) * 100:.1f} points on average"
            notes.append(f"The {leader} is listed first in each fight, which {change}.")
        if start is not None:
            notes.append("On the diagonal, each meets their own double.")
        if (draw := max(odds.draw for odds in grid.odds)) >= _WORTH_A_WORD:
            notes.append(f"A draw is no win, and its chance reaches {percent(draw)}.")
        if refused := next(((pair, cell) for pair, cell in grid.cells.items() if cell.refusal), None):
            notes.append(f"A dash has no odds, as for {' against '.join(refused[0])}. {refused[1].refusal}")
        return notes


def _label(name: str, sheet: Sheet) -> str:
    return f"{name} ×{sheet.count}" if (sheet.count or 1) > 1 else name


def _whole(chance: float | None) -> str:
    if chance is None:
        return "–"
    return "<1%" if 0 < chance <= 0.005 else ">99%" if 0.995 <= chance < 1 else f"{chance:.0%}"


def _figure(cell: Cell) -> str:
    return "–" if cell.odds is None or cell.win is None else chance_text(cell.odds, cell.win, _whole)


def _detail(cell: Cell) -> str:
    if cell.odds is None or cell.win is None:
        return cell.refusal
    draw = f", and to draw {percent(cell.odds.draw)}" if cell.odds.draw else ""
    return f"The chance to win is {percent(cell.win)}{draw}, by {cell.odds.basis}."


def _tint(win: float | None) -> str:
    """Translucent, so that it serves a light page and a dark one."""
    if win is None:
        return "transparent"
    red, green, blue = bytes.fromhex(SIDE_COLOURS[win < 0.5][1:])
    return f"rgba({red},{green},{blue},{abs(2 * win - 1) * _STRONGEST_TINT:.2f})"

"""Everyone against everyone."""

from dataclasses import dataclass
from itertools import product
from statistics import fmean
from typing import NamedTuple

from combatkit.analysis.odds import Odds
from combatkit.engine.core.system import System
from combatkit.engine.sheets.sheet import Sheet
from combatkit.errors import InputError
from combatkit.prep.balance import limits
from combatkit.prep.balance.groups import Entries, Rules
from combatkit.prep.balance.lineups import Lineup, heroes_among, opposed
from combatkit.prep.balance.solving import Solver
from combatkit.words import fold, quoted, suggest


class Cell(NamedTuple):
    lineup: Lineup | None
    """None if the game does not let these two meet."""
    odds: Odds | None
    refusal: str = ""

    @property
    def win(self) -> float | None:
        return self.odds[self.lineup.side] if self.odds and self.lineup else None


@dataclass(frozen=True)
class Grid:
    system: System
    rows: Entries
    columns: Entries
    cells: dict[tuple[str, str], Cell]
    rules: Rules
    row_first: bool

    @property
    def odds(self) -> list[Odds]:
        return [cell.odds for cell in self.cells.values() if cell.odds]

    def mean(self, row: str) -> float | None:
        wins = [win for column in self.columns if (win := self.cells[row, column].win) is not None]
        return fmean(wins) if wins else None

    @property
    def head_start(self) -> float | None:
        """What being listed first adds to a chance, on average, where every pair was tried both ways."""
        if self.rows != self.columns:
            return None
        scores = [c.odds.score(c.lineup.side) for c in self.cells.values() if c.odds and c.lineup]
        return (fmean(scores) - 0.5) * (1 if self.row_first else -1)

    def lineup(self, row: object, column: object) -> Lineup:
        cell = self.cells[_among(row, self.rows, "row"), _among(column, self.columns, "column")]
        if cell.lineup is None:
            raise InputError(cell.refusal)
        return cell.lineup


def divided(system: System, entries: Entries) -> tuple[Entries, Entries]:
    """Rows and columns from one roster: its two sides if it has just two, or else everyone twice."""
    rows = heroes_among(system, entries)
    sides = [fold(sheet.side or "") for sheet in entries.values()]
    if not rows and all(sides) and len(set(sides)) == 2:
        rows = {name: sheet for name, sheet in entries.items() if fold(sheet.side or "") == sides[0]}
    columns = {name: sheet for name, sheet in entries.items() if name not in rows}
    return (rows, columns) if rows and columns else (entries, entries)


def match_up(
    system: System, rows: Entries, columns: Entries, rules: Rules, row_first: bool, solver: Solver
) -> Grid:
    if not rows or not columns:
        raise InputError("Matchups need at least one fighter on each side.")
    if len(rows) * len(columns) > limits.PAIRS:
        raise InputError(
            f"{len(rows):,} against {len(columns):,} is more than the limit of {limits.PAIRS:,} pairs. "
            "Choose some of them with .pick()."
        )
    rows, columns = _sideless(rows), _sideless(columns)
    cells, lineups = {}, {}
    for row, column in product(rows, columns):
        try:
            pair = {row: rows[row]}, {column: columns[column]}
            lineups[row, column] = opposed(system, *pair, rules, row_first)
        except InputError as refusal:
            cells[row, column] = Cell(None, None, str(refusal))
    answers = solver.solve([lineup.cast for lineup in lineups.values()])
    for (key, lineup), answer in zip(lineups.items(), answers, strict=True):
        cells[key] = Cell(lineup, None, answer) if isinstance(answer, str) else Cell(lineup, answer)
    grid = Grid(system, rows, columns, cells, rules, row_first)
    if not grid.odds:
        raise InputError(f"None of these pairs has odds. {next(iter(cells.values())).refusal}")
    return grid


def _sideless(entries: Entries) -> Entries:
    def alone(sheet: Sheet) -> Sheet:
        return sheet.model_copy(update={"side": None}) if sheet.side else sheet

    return {name: alone(sheet) for name, sheet in entries.items()}


def _among(typed: object, entries: Entries, kind: str) -> str:
    for name in entries:
        if fold(name) == fold(str(typed)):
            return name
    raise InputError(f"There is no {kind} called {quoted(typed)}. {suggest(str(typed), entries)}")

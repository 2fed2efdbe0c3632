"""Everyone against everyone."""

from collections.abc import Mapping
from dataclasses import dataclass
from itertools import product
from statistics import fmean
from typing import NamedTuple

from combatkit.analysis.odds import Odds
from combatkit.analysis.tactics.names import Tactics
from combatkit.engine.core.system import System
from combatkit.engine.history.party import kind_of, party_side
from combatkit.engine.sheets.sheet import Sheet
from combatkit.errors import InputError
from combatkit.messages import tr
from combatkit.prep.balance.groups import Entries, Rules
from combatkit.prep.balance.lineups import FOES, PARTY, Lineup, Plan, opposed
from combatkit.prep.balance.solving import Workers, budget_among
from combatkit.words import fold, quoted, suggest

MOST_PAIRS = 2_500


class Matchup(NamedTuple):
    lineup: Lineup | None
    """None if the game does not let these two meet."""
    odds: Odds | None
    refusal: str = ""

    @property
    def win(self) -> float | None:
        return self.odds[self.lineup.side] if self.odds and self.lineup else None


@dataclass(frozen=True)
class MatchupGrid:
    system: System
    rows: Entries
    columns: Entries
    cells: dict[tuple[str, str], Matchup]
    rules: Rules
    row_first: bool
    tactics: Tactics

    @property
    def odds(self) -> list[Odds]:
        return [cell.odds for cell in self.cells.values() if cell.odds]

    def mean(self, row: str) -> float | None:
        wins = [win for column in self.columns if (win := self.cells[row, column].win) is not None]
        return fmean(wins) if wins else None

    @property
    def head_start(self) -> float | None:
        """What being listed first adds to a chance, on average, where every pair was tried both ways."""
        if self.rows != self.columns or not self.even_handed:
            return None
        scores = [c.odds.score(c.lineup.side) for c in self.cells.values() if c.odds and c.lineup]
        start = (fmean(scores) - 0.5) * (1 if self.row_first else -1)
        # Cells share their dice, so their errors need not cancel.
        return start if abs(start) > fmean(odds.error for odds in self.odds) else 0.0

    @property
    def even_handed(self) -> bool:
        """Whether rows and columns play by the same tactics."""
        ours, theirs = ((self.tactics.of(role), self.tactics.targets_of(role)) for role in (PARTY, FOES))
        return ours == theirs

    def pair(self, row: object, column: object) -> tuple[str, str]:
        """Their names as the map spells them."""
        return _among(row, self.rows), _among(column, self.columns)

    def lineup(self, row: object, column: object) -> Lineup:
        cell = self.cells[self.pair(row, column)]
        if cell.lineup is None:
            raise InputError(cell.refusal)
        return cell.lineup


def divided(system: System, entries: Entries) -> tuple[Entries, Entries]:
    """Rows and columns from one roster: its two sides if it has just two, or else everyone twice."""
    kinds = {name: kind_of(system, sheet) for name, sheet in entries.items()}
    sides = {name: fold(system.side(sheet) or "") for name, sheet in entries.items()}
    rows: Entries = {}
    if any(kinds.values()) or (all(sides.values()) and len(set(sides.values())) == 2):
        party = fold(party_side(system, entries))
        leader = next(name for name in entries if sides[name] == party)
        marks: Mapping[str, object] = kinds if any(kinds.values()) else sides
        rows = {name: sheet for name, sheet in entries.items() if marks[name] == marks[leader]}
    columns = {name: sheet for name, sheet in entries.items() if name not in rows}
    return (rows, columns) if rows and columns else (entries, entries)


def match_up(
    system: System, rows: Entries, columns: Entries, rules: Rules, row_first: bool, workers: Workers
) -> MatchupGrid:
    if not rows or not columns:
        raise InputError(tr("Matchups need at least one fighter on each side."))
    if len(rows) * len(columns) > MOST_PAIRS:
        raise InputError(
            tr(
                "{rows:,} against {columns:,} is more than the limit of {most:,} pairs. "
                "Choose some of them with .pick().",
                rows=len(rows),
                columns=len(columns),
                most=MOST_PAIRS,
            )
        )
    rows, columns = _on_their_own(rows), _on_their_own(columns)
    cells, lineups = {}, {}
    for row, column in product(rows, columns):
        try:
            pair = {row: rows[row]}, {column: columns[column]}
            lineups[row, column] = opposed(system, *pair, rules, row_first)
        except InputError as refusal:
            cells[row, column] = Matchup(None, None, str(refusal))
    answers = workers.solve(
        [Plan((lineup,)) for lineup in lineups.values()], exact=budget_among(len(lineups))
    )
    for (key, lineup), answer in zip(lineups.items(), answers, strict=True):
        cells[key] = Matchup(lineup, None, answer) if isinstance(answer, str) else Matchup(lineup, answer)
    grid = MatchupGrid(system, rows, columns, cells, rules, row_first, workers.tactics)
    if not grid.odds:
        fault = next(iter(cells.values())).refusal
        raise InputError(tr("None of these pairs has odds. {fault}", fault=fault))
    return grid


def _on_their_own(entries: Entries) -> Entries:
    """With no side, and not waiting for a word that the GM will never give."""

    def alone(sheet: Sheet) -> Sheet:
        dropped = ["side"] * bool(sheet.side) + ["arrives"] * (sheet.arrives == "later")
        return sheet.model_copy(update=dict.fromkeys(dropped))

    return {name: alone(sheet) for name, sheet in entries.items()}


def _among(typed: object, entries: Entries) -> str:
    for name in entries:
        if fold(name) == fold(str(typed)):
            return name
    hint = suggest(str(typed), entries)
    raise InputError(tr("There is no row or column called {typed}. {hint}", typed=quoted(typed), hint=hint))

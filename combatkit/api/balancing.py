"""`ck.matchups`, `ck.encounter`, `ck.sweep`, `ck.balance` and `ck.compare`.

Fighters are anything that `ck.roster` takes, a header, a fight, names of sheets (`"orc, 3 goblins"`), or a
list of any of these. `roster` holds sheets to be called by name, and `first` says who is listed first.
"""

from __future__ import annotations

from concurrent.futures import Executor
from typing import Any, NoReturn

import pandas as pd

from combatkit import systems
from combatkit.api.fights import Fight, fight
from combatkit.engine.core.cast import Cast
from combatkit.engine.core.system import System
from combatkit.engine.history.history import History
from combatkit.engine.script.header import Sheets, split_cell
from combatkit.errors import InputError
from combatkit.forms.balance.common import Shown
from combatkit.forms.balance.comparison import SideBySide
from combatkit.forms.balance.curves import CurveChart
from combatkit.forms.balance.heat_map import HeatMap
from combatkit.forms.balance.report import EncounterReport
from combatkit.prep.balance import readings as rule_readings
from combatkit.prep.balance import sweeps
from combatkit.prep.balance.dials import find_dial
from combatkit.prep.balance.forecasts import forecast
from combatkit.prep.balance.groups import read_group, read_rules
from combatkit.prep.balance.lineups import Lineup, party_first, read_lineup
from combatkit.prep.balance.matchups import divided, match_up
from combatkit.prep.balance.solving import solving
from combatkit.prep.rosters import Roster, read_roster


def matchups(
    system: str | System,
    heroes: object,
    foes: object = None,
    *,
    rules: object = None,
    tactics: str = "plain",
    first: str = "heroes",
    roster: object = None,
    executor: Executor | None = None,
) -> Matchups:
    """The chance that each row beats each column, shown as a heat map.

    With no `foes`, a roster of two sides is split in two. In any other, everyone meets everyone.
    """
    system = systems.find(system)
    sheets = _sheets(system, roster)
    ours = read_group(system, _source(heroes), sheets)
    theirs = ours if foes is None else read_group(system, _source(foes), sheets)
    rows, columns = divided(system, ours.entries) if foes is None else (ours.entries, theirs.entries)
    house = ours.rules | theirs.rules | read_rules(system, rules)
    with solving(tactics, executor) as solver:
        grid = match_up(system, rows, columns, house, party_first(first), solver)
    wins = [[grid.cells[row, column].win for column in columns] for row in rows]
    return Matchups.showing(pd.DataFrame(wins, list(rows), list(columns), float), HeatMap(grid))


def encounter(
    system: str | System,
    party: object,
    foes: object = None,
    *,
    rules: object = None,
    tactics: str = "plain",
    first: str | None = None,
    roster: object = None,
) -> Encounter:
    """The party's chance to win, each fighter's chance to fall, the likely length, and the cost."""
    return Encounter(forecast(_lineup(system, party, foes, rules, roster, first), tactics))


def sweep(
    system: str | System,
    party: object,
    foes: object = None,
    vary: str | None = None,
    values: object = None,
    *,
    rules: object = None,
    tactics: str = "plain",
    first: str | None = None,
    roster: object = None,
    executor: Executor | None = None,
) -> pd.DataFrame:
    """The party's chance as one figure changes, such as `vary="Orc life", values="10 to 40 by 5"`."""
    return _sweep(_lineup(system, party, foes, rules, roster, first), vary, values, tactics, executor)


def balance(
    system: str | System,
    party: object,
    foes: object = None,
    vary: str | None = None,
    chance: float | str = 50,
    values: object = None,
    *,
    rules: object = None,
    tactics: str = "plain",
    first: str | None = None,
    roster: object = None,
    executor: Executor | None = None,
) -> Balance:
    """The value of one figure that brings the party nearest to `chance`: 70, 0.7 or "70%"."""
    lineup = _lineup(system, party, foes, rules, roster, first)
    return _balance(lineup, vary, chance, values, tactics, executor)


def compare(
    system: str | System,
    party: object,
    foes: object = None,
    readings: object = None,
    *,
    rules: object = None,
    tactics: str = "plain",
    first: str | None = None,
    roster: object = None,
    seed: int = 0,
    executor: Executor | None = None,
) -> Comparison:
    """One fight under several readings of the rules. If `party` is a fight or has a script, that is replayed.

    `readings` is a house rule's name or its rule's id, house rules to set against the present ones, or
    several of those in a list or a dict by label. `seed` gives any dice that the script leaves out.
    """
    lineup = _lineup(system, party, foes, rules, roster, first)
    text = party.script if isinstance(party, Fight) else party
    header, lines = split_cell(text) if isinstance(text, str) and foes is None else ("", "")
    script = rule_readings.Script(lines, 1 + header.count("\n"), seed) if lines.strip() else None
    wanted = rule_readings.read_readings(lineup.cast.system, readings)
    with solving(tactics, executor) as solver:
        screen = SideBySide(rule_readings.compare(lineup, wanted, script, solver))
    return Comparison.showing(screen.table, screen)


class Matchups(Shown):
    """The row's chance against the column; missing where the two cannot meet."""

    @property
    def errors(self) -> pd.DataFrame:
        """The 95% half-width of each chance, which is 0 where it is exact."""
        grid = self.form.grid
        odds = [[grid.cells[row, column].odds for column in grid.columns] for row in grid.rows]
        errors = [[each and each.error for each in row] for row in odds]
        return pd.DataFrame(errors, list(grid.rows), list(grid.columns), float)

    def fight(self, row: str, column: str, *, seed: int | None = None, auto: bool = False) -> Fight:
        return _fight(self.form.grid.lineup(row, column).cast, seed, auto)


class NotPlayed(InputError, AttributeError):
    """An `AttributeError` too, so that completion and `hasattr` pass over it."""


class Encounter(EncounterReport):
    """`win`, `odds` and `rounds` are the main figures, and `table` has a row a fighter."""

    def fight(self, *, seed: int | None = None, auto: bool = False) -> Fight:
        """A new fight between these fighters."""
        return _fight(self.forecast.lineup.cast, seed, auto)

    def sweep(self, vary: str, values: object = None, *, executor: Executor | None = None) -> pd.DataFrame:
        """`ck.sweep`, for this encounter."""
        return _sweep(self.forecast.lineup, vary, values, self.odds.tactics, executor)

    def balance(
        self, vary: str, chance: float | str = 50, values: object = None, *, executor: Executor | None = None
    ) -> Balance:
        """`ck.balance`, for this encounter."""
        return _balance(self.forecast.lineup, vary, chance, values, self.odds.tactics, executor)

    @property
    def survivors(self) -> NoReturn:
        raise NotPlayed(
            "A report has no survivors, since nobody has fought yet. Play it first: "
            "f = report.fight(auto=True), and then use f.survivors."
        )

    @property
    def party(self) -> Roster:
        return _roster(self.forecast.lineup, party=True)

    @property
    def foes(self) -> Roster:
        return _roster(self.forecast.lineup, party=False)


class Balance(Shown):
    """Every value that was tried, with its chance."""

    @property
    def value(self) -> Any:
        """The nearest value, whether or not it is near."""
        return self._nearest.value

    @property
    def chance(self) -> float:
        return self._nearest.win

    @property
    def reached(self) -> bool:
        """Whether that is within 5 points of the wanted chance."""
        return bool(self.form.curve.reaches(self.form.wanted))

    def encounter(self) -> Encounter:
        """The report on the fight with that value in place."""
        return Encounter(forecast(self._nearest.lineup, self._nearest.odds.tactics))

    @property
    def _nearest(self) -> sweeps.Point:
        point: sweeps.Point = self.form.curve.nearest(self.form.wanted)
        return point


class Comparison(Shown):
    """One row a reading."""

    @property
    def rolls(self) -> pd.DataFrame:
        """The script's rolls in words, a column a reading."""
        screen: SideBySide = self.form
        return screen.rolls

    @property
    def fights(self) -> dict[str, Fight]:
        """By reading, the fight as far as its script was allowed."""
        return {
            each.label: Fight(each.history.branch() if each.history else History(each.lineup.cast))
            for each in self.form.readings
        }


def _sweep(lineup: Lineup, vary: object, values: object, tactics: str, executor: Executor | None) -> Shown:
    with solving(tactics, executor) as solver:
        chart = CurveChart(sweeps.sweep(find_dial(lineup, vary), values, solver))
    return Shown.showing(chart.table, chart)


def _balance(
    lineup: Lineup, vary: object, chance: object, values: object, tactics: str, executor: Executor | None
) -> Balance:
    wanted = sweeps.read_chance(chance)
    with solving(tactics, executor) as solver:
        chart = CurveChart(sweeps.search(find_dial(lineup, vary), values, wanted, solver), wanted)
    return Balance.showing(chart.table, chart)


def _lineup(
    system: str | System, party: object, foes: object, rules: object, roster: object, first: object
) -> Lineup:
    system = systems.find(system)
    if foes is not None and any(isinstance(each, Fight | Encounter) for each in (party, foes)):
        raise InputError("That holds both sides. For one, give a fight's .survivors or a report's .party.")
    return read_lineup(system, _source(party), _source(foes), rules, _sheets(system, roster), first)


def _source(fighters: object) -> object:
    if isinstance(fighters, Encounter):
        return fighters.forecast.lineup.cast
    return fighters.history.cast if isinstance(fighters, Fight) else fighters


def _sheets(system: System, roster: object) -> Sheets:
    return {} if roster is None else read_roster(roster, system)


def _roster(lineup: Lineup, party: bool) -> Roster:
    return Roster(lineup.cast.system, {name: sheet.plain() for name, sheet in lineup.entries(party).items()})


def _fight(cast: Cast, seed: int | None, auto: bool) -> Fight:
    return fight(cast.system, cast.header, seed=seed, auto=auto)

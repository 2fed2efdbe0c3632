"""What the calls of GM prep return."""

from __future__ import annotations

from concurrent.futures import Executor
from typing import Any

import pandas as pd

from combatkit.analysis.tactics.names import Tactics
from combatkit.api.fights import Fight, fight
from combatkit.errors import InputError
from combatkit.forms.balance.comparison import SideBySide
from combatkit.forms.balance.curves import BalanceChart, CurveChart
from combatkit.forms.balance.evening import EveningReport
from combatkit.forms.balance.rehearsals import Rehearsals
from combatkit.forms.balance.report import EncounterReport
from combatkit.forms.balance.shown import Shown
from combatkit.messages import tr
from combatkit.prep.balance import sweeps
from combatkit.prep.balance.dials import find_dial
from combatkit.prep.balance.encounters import assess
from combatkit.prep.balance.evenings import play_evening
from combatkit.prep.balance.lineups import Lineup, Plan
from combatkit.prep.balance.solving import solving
from combatkit.prep.balance.tuning import Tuning, read_chance, tune
from combatkit.prep.rosters import Roster


class NotPlayed(InputError, AttributeError):
    """An `AttributeError` too, so that completion and `hasattr` pass over it."""


class _Planned:
    """A result that stands for one plan, which can be played, kept and varied."""

    rehearsals: Rehearsals
    _tactics: Tactics

    def fight(self, *, seed: int | None = None, auto: bool = False) -> Fight:
        """A new fight between these fighters: of an evening, its first."""
        return _new_fight(self.rehearsals, self._tactics, seed, auto)

    @property
    def played(self) -> Fight:
        """The fight that was played in the form, or else the last that `fight` began."""
        return _played(self.rehearsals)

    @property
    def survivors(self) -> Roster:
        """Those of the fight that was played."""
        roster: Roster = self.played.survivors
        return roster

    @property
    def party(self) -> Roster:
        return _roster(self.rehearsals.plan.fights[:1], party=True)

    @property
    def foes(self) -> Roster:
        """Of an evening, those of all its fights."""
        return _roster(self.rehearsals.plan.fights, party=False)

    @property
    def header(self) -> str:
        """The text to paste at the top of a fight: of an evening, its first."""
        return self.rehearsals.plan.first.cast.header


class _Report(_Planned):
    def sweep(self, vary: str, values: object = None, *, executor: Executor | None = None) -> pd.DataFrame:
        """`ck.sweep`, for these fighters."""
        return swept(self.rehearsals.plan, self._tactics, vary, values, executor)

    def balance(
        self, vary: str, chance: float | str = 50, values: object = None, *, executor: Executor | None = None
    ) -> Balance:
        """`ck.balance`, for these fighters."""
        return balanced(self.rehearsals.plan, self._tactics, vary, chance, values, executor)


class Encounter(EncounterReport, _Report):
    """`win`, `odds` and `rounds` are the main figures, and `table` has a row a fighter."""

    def __init__(self, lineup: Lineup, tactics: Tactics) -> None:
        with solving(tactics) as workers:
            super().__init__(assess(lineup, workers))
        self._tactics = tactics

    @property
    def what_if(self) -> pd.DataFrame:
        """The party's chance if the foes spread their blows, and if the party plays plainly."""
        found = self.assessment
        cases = {"foes spread": found.if_foes_spread, "party plain": found.if_party_plain}
        rows = {case: (odds[found.lineup.side], odds.error) for case, odds in cases.items() if odds}
        return pd.DataFrame.from_dict(rows, "index", float, ["win", "error"])

    @property
    def unused(self) -> dict[str, list[str]]:
        """By fighter, the weapons and abilities that no simulated fight used."""
        return self.assessment.unused


class Evening(EveningReport, _Report):
    """`win` is the chance to come through every fight, and `table` has a row a fight."""

    def __init__(self, plan: Plan, tactics: Tactics) -> None:
        with solving(tactics) as workers:
            super().__init__(play_evening(plan, workers))
        self._tactics = tactics


class Balance(Shown, _Planned):
    """Every value that was tried, with its chance. Its fighters have the nearest value in place."""

    @property
    def value(self) -> Any:
        """The nearest value, whether or not it is near."""
        return self._tuning.nearest.value

    @property
    def chance(self) -> float:
        return self._tuning.nearest.win

    @property
    def reached(self) -> bool:
        """Whether that is within 5 points of the wanted chance."""
        return self._tuning.reached

    @property
    def alike(self) -> list[Any]:
        """The values that may be as near as that one, given the error."""
        return self._tuning.alike

    def encounter(self) -> Encounter:
        """The report on the fight with that value in place."""
        if len(self.rehearsals.plan.fights) > 1:
            raise InputError(tr("This is an evening of several fights. Use .evening()."))
        return Encounter(self.rehearsals.plan.first, self._tactics)

    def evening(self) -> Evening:
        """The report on the evening with that value in place."""
        return Evening(self.rehearsals.plan, self._tactics)

    @property
    def rehearsals(self) -> Rehearsals:  # type: ignore[override]
        chart: BalanceChart = self.form
        return chart.rehearsals

    @property
    def _tactics(self) -> Tactics:  # type: ignore[override]
        return self._tuning.curve.tactics

    @property
    def _tuning(self) -> Tuning:
        chart: BalanceChart = self.form
        return chart.tuning

    def __getattr__(self, name: str) -> Any:  # type: ignore[misc]
        # pandas would hide why there is no such fight behind a message of its own.
        if name in ("played", "survivors"):
            return _played(self.rehearsals)
        return super().__getattr__(name)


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
        """A new fight between these two."""
        return _new_fight(self.form.rehearsals_of(row, column), self.form.grid.tactics, seed, auto)

    def played(self, row: str, column: str) -> Fight:
        """The fight that this cell has had played in it, or else the last that `fight` began."""
        return _played(self.form.rehearsals_of(row, column))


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
            each.label: Fight(each.history.branch() if each.history else each.lineup.begin())
            for each in self.form.readings
        }


def swept(plan: Plan, tactics: Tactics, vary: object, values: object, executor: Executor | None) -> Shown:
    with solving(tactics, executor) as workers:
        chart = CurveChart(sweeps.sweep(find_dial(plan, vary), values, workers))
    return Shown.showing(chart.table, chart)


def balanced(
    plan: Plan, tactics: Tactics, vary: object, chance: object, values: object, executor: Executor | None
) -> Balance:
    wanted = read_chance(chance)
    with solving(tactics, executor) as workers:
        chart = BalanceChart(tune(find_dial(plan, vary), values, wanted, workers))
    return Balance.showing(chart.table, chart)


def _new_fight(rehearsals: Rehearsals, tactics: Tactics, seed: int | None, auto: bool) -> Fight:
    lineup = rehearsals.plan.first
    begun = fight(lineup.cast.system, lineup.cast.header, seed=seed)
    if auto:
        begun.auto(lineup.by_side(tactics))
    rehearsals.elsewhere = begun.form
    return begun


def _played(rehearsals: Rehearsals) -> Fight:
    if (form := rehearsals.latest) is None:
        raise NotPlayed(
            tr(
                "Nobody has fought yet. Play it first: press the button that opens the fight, or write "
                ".fight(auto=True)."
            )
        )
    return Fight.of(form)


def _roster(lineups: tuple[Lineup, ...], party: bool) -> Roster:
    cast = lineups[0].cast
    sheets = {name: sheet.plain() for lineup in lineups for name, sheet in lineup.entries(party).items()}
    return Roster(cast.system, sheets, rules=cast.rules.plain())

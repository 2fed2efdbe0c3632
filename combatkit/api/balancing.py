"""`ck.matchups`, `ck.encounter`, `ck.evening`, `ck.sweep`, `ck.balance` and `ck.compare`.

Fighters are anything that `ck.roster` takes, a header, a fight, names of sheets (`"orc, 3 goblins"`), or a
list of any of these. `roster` holds sheets to be called by name, and `first` says who is listed first.
`tactics` and `targets` are as for a fight's odds, and a dict of them has the keys "party" and "foes".
"""

from __future__ import annotations

from concurrent.futures import Executor

import pandas as pd

from combatkit import systems
from combatkit.analysis.tactics.names import Tactics, read_tactics
from combatkit.api import roster_files
from combatkit.api.fights import Fight
from combatkit.api.prep_results import Balance, Comparison, Encounter, Evening, Matchups, balanced, swept
from combatkit.engine.core.system import System
from combatkit.engine.script.header import Sheets, split_cell
from combatkit.errors import InputError
from combatkit.forms.balance.comparison import SideBySide
from combatkit.forms.balance.heat_map import HeatMap
from combatkit.forms.editor.sheet_editor import SheetEditor
from combatkit.messages import tr
from combatkit.prep.balance import readings as rule_readings
from combatkit.prep.balance.evenings import read_evening
from combatkit.prep.balance.groups import read_group, read_rules
from combatkit.prep.balance.lineups import FOES, PARTY, Lineup, Plan, party_first, read_lineup
from combatkit.prep.balance.matchups import divided, match_up
from combatkit.prep.balance.solving import solving


def matchups(
    system: str | System,
    heroes: object,
    foes: object = None,
    *,
    rules: object = None,
    tactics: object = "sensible",
    targets: object = None,
    first: str = "heroes",
    roster: object = None,
    executor: Executor | None = None,
) -> Matchups:
    """The chance that each row beats each column, shown as a heat map.

    With no `foes`, a roster of two sides is split in two. In any other, everyone meets everyone.
    """
    system = systems.find(system)
    sheets = _sheets(system, roster)
    ours = read_group(system, _source(heroes), sheets, as_party=foes is not None)
    theirs = ours if foes is None else read_group(system, _source(foes), sheets)
    rows, columns = divided(system, ours.entries) if foes is None else (ours.entries, theirs.entries)
    house = ours.rules | theirs.rules | read_rules(system, rules)
    with solving(_tactics(tactics, targets), executor) as workers:
        grid = match_up(system, rows, columns, house, party_first(first), workers)
    wins = [[grid.cells[row, column].win for column in columns] for row in rows]
    return Matchups.showing(pd.DataFrame(wins, list(rows), list(columns), float), HeatMap(grid))


def encounter(
    system: str | System,
    party: object,
    foes: object = None,
    *,
    rules: object = None,
    tactics: object = "sensible",
    targets: object = None,
    first: str | None = None,
    roster: object = None,
) -> Encounter:
    """The party's chance to win, each fighter's chance to fall, the likely length, and the cost."""
    play = _tactics(tactics, targets)
    return Encounter(_lineup(system, party, foes, rules, roster, first, play), play)


def evening(
    system: str | System,
    party: object,
    fights: object,
    *,
    rest: object = None,
    rules: object = None,
    tactics: object = "sensible",
    targets: object = None,
    first: str | None = None,
    roster: object = None,
) -> Evening:
    """The chance to come through several fights in a row, where it may go wrong, and what each one leaves.

    `fights` lists the foes of each. `rest` is what the party gets back in between, such as "health +4".
    """
    system, play = systems.find(system), _tactics(tactics, targets)
    _check_one_side(party, *(fights if isinstance(fights, list | tuple) else ()))
    sheets, as_typed = _sheets(system, roster), _goes_by_order(play)
    return Evening(
        read_evening(system, _source(party), _source(fights), rest, rules, sheets, first, as_typed), play
    )


def sweep(
    system: str | System,
    party: object,
    foes: object = None,
    vary: str | None = None,
    values: object = None,
    *,
    rules: object = None,
    tactics: object = "sensible",
    targets: object = None,
    first: str | None = None,
    roster: object = None,
    executor: Executor | None = None,
) -> pd.DataFrame:
    """The party's chance as one figure changes, such as `vary="Orc life", values="10 to 40 by 5"`."""
    play = _tactics(tactics, targets)
    return swept(_plan(system, party, foes, rules, roster, first, play), play, vary, values, executor)


def balance(
    system: str | System,
    party: object,
    foes: object = None,
    vary: str | None = None,
    chance: float | str = 50,
    values: object = None,
    *,
    rules: object = None,
    tactics: object = "sensible",
    targets: object = None,
    first: str | None = None,
    roster: object = None,
    executor: Executor | None = None,
) -> Balance:
    """The value of one figure that brings the party nearest to `chance`: 70, 0.7 or "70%"."""
    play = _tactics(tactics, targets)
    return balanced(
        _plan(system, party, foes, rules, roster, first, play), play, vary, chance, values, executor
    )


def compare(
    system: str | System,
    party: object,
    foes: object = None,
    readings: object = None,
    *,
    rules: object = None,
    tactics: object = "sensible",
    targets: object = None,
    first: str | None = None,
    roster: object = None,
    seed: int = 0,
    executor: Executor | None = None,
) -> Comparison:
    """One fight under several readings of the rules. If `party` is a fight or has a script, that is replayed.

    `readings` is a house rule's name or its rule's id, house rules to set against the present ones, or
    several of those in a list or a dict by label. `seed` gives any dice that the script leaves out.
    """
    play = _tactics(tactics, targets)
    lineup = _lineup(system, party, foes, rules, roster, first, play)
    text = party.script if isinstance(party, Fight) else party
    header, lines = split_cell(text) if isinstance(text, str) and foes is None else ("", "")
    script = rule_readings.GivenScript(lines, 1 + header.count("\n"), seed) if lines.strip() else None
    wanted = rule_readings.read_readings(lineup.cast.system, readings)
    with solving(play, executor) as workers:
        screen = SideBySide(rule_readings.compare(lineup, wanted, script, workers), play)
    return Comparison.showing(screen.table, screen)


def _tactics(tactics: object, targets: object) -> Tactics:
    return read_tactics(tactics, targets, (PARTY, FOES))


def _goes_by_order(tactics: Tactics) -> bool:
    """Plain tactics strike the first enemy listed, so there the order of typing is a marching order."""
    return tactics.of(PARTY) == tactics.of(FOES) == "plain"


def _plan(
    system: str | System,
    party: object,
    foes: object,
    rules: object,
    roster: object,
    first: object,
    play: Tactics,
) -> Plan:
    if not isinstance(party, Evening):
        return Plan((_lineup(system, party, foes, rules, roster, first, play),))
    if any(each is not None for each in (foes, rules, roster, first)):
        raise InputError(tr("An evening has its own foes and rules. Give only vary= and what follows it."))
    return party.rehearsals.plan


def _lineup(
    system: str | System,
    party: object,
    foes: object,
    rules: object,
    roster: object,
    first: object,
    play: Tactics,
) -> Lineup:
    system = systems.find(system)
    if foes is not None:
        _check_one_side(party, foes)
    sheets = _sheets(system, roster)
    lineup = read_lineup(system, _source(party), _source(foes), rules, sheets, first, _goes_by_order(play))
    if isinstance(party, Encounter | Balance) and first is None:
        return Lineup(lineup.cast, party.rehearsals.plan.first.side)
    return lineup


def _check_one_side(*groups: object) -> None:
    if any(isinstance(each, Fight | Encounter | Evening | Balance) for each in groups):
        raise InputError(
            tr("That holds both sides. For one, give a fight's .survivors or a report's .party.")
        )


def _source(fighters: object) -> object:
    if isinstance(fighters, list | tuple):
        return list(map(_source, fighters))
    if isinstance(fighters, Encounter | Evening | Balance):
        return fighters.rehearsals.plan.first.cast
    if isinstance(fighters, SheetEditor):
        return fighters.roster
    return fighters.history.cast if isinstance(fighters, Fight) else fighters


def _sheets(system: System, roster: object) -> Sheets:
    return {} if roster is None else roster_files.roster(roster, system)

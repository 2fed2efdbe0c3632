"""`ck.roster`, `ck.template`, `ck.editor`, `ck.handout` and `ck.cards`."""

from __future__ import annotations

from combatkit import systems
from combatkit.engine.system import System
from combatkit.prep import rosters
from combatkit.prep.rosters import Roster
from combatkit.prep.saving import FilePath


def roster(source: object, system: str | System) -> Roster:
    """Fighters' sheets by name.

    `source` is a file (.csv, .tsv, .xlsx, .ods, .yaml or .json), a DataFrame, a dict of sheets or a roster.
    """
    return rosters.read_roster(source, systems.find(system))


def template(system: str | System, path: FilePath | None = None, *, overwrite: bool = False) -> Roster:
    """A filled-in roster to start from, with a column for every field. It is saved if `path` is given."""
    filled = rosters.template(systems.find(system))
    if path is not None:
        filled.save(path, overwrite)
    return filled

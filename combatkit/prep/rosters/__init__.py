"""Rosters: fighters' sheets by name, read from files and saved back."""

from combatkit.prep.rosters.entries import fighter_name, mapping_entries, read_entries
from combatkit.prep.rosters.list_cells import cell_words, read_cell, write_cell
from combatkit.prep.rosters.loading import RosterError, read_roster, template
from combatkit.prep.rosters.roster import NamedSheet, Roster
from combatkit.prep.rosters.sources import is_names

__all__ = [
    "NamedSheet",
    "Roster",
    "RosterError",
    "cell_words",
    "fighter_name",
    "is_names",
    "mapping_entries",
    "read_cell",
    "read_entries",
    "read_roster",
    "template",
    "write_cell",
]

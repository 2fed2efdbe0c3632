"""Rosters: fighters' sheets by name, read from files and saved back."""

from combatkit.prep.rosters.roster import Roster
from combatkit.prep.rosters.sources import read_roster, template

__all__ = ["Roster", "read_roster", "template"]

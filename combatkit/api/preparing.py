"""`ck.template`, `ck.editor`, `ck.handout` and `ck.cards`."""

from __future__ import annotations

from combatkit import systems
from combatkit.api.fights import Fight
from combatkit.engine.core.system import System
from combatkit.forms.editor.sheet_editor import SheetEditor
from combatkit.prep import handouts, rosters
from combatkit.prep.documents import Document
from combatkit.prep.printed_cards import printed_cards
from combatkit.prep.rosters import Roster
from combatkit.prep.saving import FilePath


def template(system: str | System, path: FilePath | None = None, *, overwrite: bool = False) -> Roster:
    """A filled-in roster to start from, with a column for every field. It is saved if `path` is given."""
    filled = rosters.template(systems.find(system))
    if path is not None:
        filled.save(path, overwrite)
    return filled


def editor(system: str | System, sheet: object = None, name: str | None = None) -> SheetEditor:
    """A form for one sheet.

    `sheet` is what it starts from: a sheet, a bundled sheet's name, a header, or a roster of any kind, in
    which `name` picks the fighter.
    """
    return SheetEditor(systems.find(system), sheet, name)


def handout(system: str | System) -> Document:
    """The system's rules on one page, to print."""
    return handouts.handout(systems.find(system))


def cards(fighters: object, system: str | System | None = None, *, gm: bool = False) -> Document:
    """A card to print for each fighter of a roster or a fight. With `system`, whatever `roster` takes.

    Only with `gm` do they show hidden fighters' figures, and those who are yet to arrive.
    """
    source = fighters.history if isinstance(fighters, Fight) else fighters
    return printed_cards(source, None if system is None else systems.find(system), gm)

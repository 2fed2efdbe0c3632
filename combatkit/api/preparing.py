"""`ck.roster`, `ck.template`, `ck.editor`, `ck.handout` and `ck.cards`."""

from __future__ import annotations

from collections.abc import Mapping

from combatkit import systems
from combatkit.api.fights import Fight
from combatkit.engine.core.system import System
from combatkit.errors import InputError
from combatkit.forms.column_form import ColumnForm
from combatkit.forms.editor.form import SheetEditor
from combatkit.prep import handouts, rosters
from combatkit.prep.balance.groups import read_group
from combatkit.prep.cards import fight_cards, roster_cards
from combatkit.prep.documents import Document
from combatkit.prep.rosters import Roster, RosterError
from combatkit.prep.saving import FilePath

RosterError.ask = lambda refusal: ColumnForm(refusal).show()


def roster(
    source: object,
    system: str | System,
    columns: Mapping[str, str | None] | None = None,
    encoding: str | None = None,
) -> Roster:
    """Fighters' sheets by name.

    `source` is a file (.csv, .tsv, .xlsx, .ods, .yaml or .json) or its pasted text, a DataFrame, one sheet,
    a dict or list of sheets, or the names of bundled sheets. `columns` says what a heading stands for: a
    field, `"notes"`, or None to leave it out. `encoding` is that of a text file, which is otherwise guessed.
    """
    system = systems.find(system)
    if rosters.is_names(source):
        group = read_group(system, source, {})
        return Roster(
            system, {name: sheet.plain() for name, sheet in group.entries.items()}, rules=group.rules
        )
    return rosters.read_roster(source, system, columns, encoding)


def template(system: str | System, path: FilePath | None = None, *, overwrite: bool = False) -> Roster:
    """A filled-in roster to start from, with a column for every field. It is saved if `path` is given."""
    filled = rosters.template(systems.find(system))
    if path is not None:
        filled.save(path, overwrite)
    return filled


def editor(system: str | System, sheet: object = None, name: str = "Hero") -> SheetEditor:
    """A form for one sheet. `sheet` is what it starts from: a bundled sheet's name, or a dict."""
    return SheetEditor(systems.find(system), sheet, str(name))


def handout(system: str | System) -> Document:
    """The system's rules on one page, to print."""
    return handouts.handout(systems.find(system))


def cards(fighters: object, system: str | System | None = None) -> Document:
    """A card to print for each fighter of a roster or a fight. With `system`, whatever `roster` takes."""
    if isinstance(fighters, Fight):
        return fight_cards(fighters.history)
    if system is not None:
        fighters = roster(fighters, system)
    if not isinstance(fighters, Roster):
        raise InputError("Cards are made from a roster or a fight. For a file, add the system's name.")
    return roster_cards(fighters)

"""`ck.roster`, which asks in a form about the columns that it cannot place."""

from collections.abc import Mapping

from combatkit import systems
from combatkit.engine.core.system import System
from combatkit.forms.column_form import ColumnForm
from combatkit.prep import rosters
from combatkit.prep.balance.groups import read_group
from combatkit.prep.rosters import Roster, RosterError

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

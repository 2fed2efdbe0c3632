"""From a source to a roster, or else to everything in it that needs a decision."""

import json
import os
import re
from collections import Counter
from collections.abc import Callable, Iterator
from itertools import combinations
from typing import Any, ClassVar, NamedTuple

from combatkit.engine.core.system import System
from combatkit.engine.script.header import split_cell
from combatkit.engine.sheets.sheet import FieldError
from combatkit.engine.sheets.yaml_text import read_yaml
from combatkit.errors import InputError
from combatkit.messages import Text, later, msg, tr, tr_n
from combatkit.prep.rosters.columns import (
    LEAVE_OUT,
    NAME,
    NOTES,
    ColumnRole,
    Roles,
    columns_of,
    read_columns,
    read_roles,
)
from combatkit.prep.rosters.entries import RosterEntry, checked_entries
from combatkit.prep.rosters.roster import Roster
from combatkit.prep.rosters.row_values import RowValues, table_values
from combatkit.prep.rosters.source_table import SourceRow, SourceTable, cell_text
from combatkit.prep.rosters.sources import is_file, read_source
from combatkit.words import fold, listed, quoted

MOST_FAULTS_TOLD = 40

_TOTALS = ("total", "totals", "sum", "合計", "итого", "всего")
_FIGURE = re.compile("-?[0-9]{1,9}")
_STRAY_MARKS = " .,;:!。、'\"“”«»"
_MOST_SIDES_COMPARED = 50


class RosterError(InputError):
    """All that a source needs to have decided or mended."""

    ask: ClassVar[Callable[["RosterError"], bool] | None] = None
    """Shows a form for the decisions, and says whether it could."""
    loader: "Loader"
    outcome: "Loaded"

    def __reduce__(self) -> tuple[Any, ...]:
        return InputError, self.args

    def _render_traceback_(self) -> list[str]:
        if RosterError.ask and self.outcome.questions and RosterError.ask(self):
            return [tr("This roster needs a decision. Choose in the form, and run the line that it gives.")]
        return super()._render_traceback_()


class CellFault(NamedTuple):
    table: SourceTable
    rows: list[SourceRow]
    """All that have this same fault."""
    column: int | None
    error: FieldError

    def __str__(self) -> str:
        first, *others = self.rows
        told = self.table.about_cell(first, self.column, self.error)
        if not others:
            return told
        rows = listed((row.label for row in others), most=8)
        return tr_n(
            "{fault} Likewise row {rows}.",
            "{fault} Likewise rows {rows}.",
            len(others),
            fault=told,
            rows=rows,
        )


class Loaded(NamedTuple):
    """A source as it reads with each doubtful column taken at its best guess."""

    roles: list[ColumnRole]
    faults: list[CellFault]
    nameless: list[SourceTable]
    """The tables in which no column could be the names."""
    roster: Roster

    @property
    def questions(self) -> list[ColumnRole]:
        return [each for each in self.roles if each.question]

    @property
    def whole(self) -> bool:
        return not (self.questions or self.faults or self.nameless)

    def remarks(self) -> list[tuple[Text, str]]:
        """Each thing to decide or mend, after the file or worksheet that it is in."""
        no_names = tr("no column holds the names. Give each fighter a name, under the heading name.")
        return [
            *((table.where, no_names) for table in self.nameless),
            *(
                (column.table.where, column.table.about_column(column.number, str(question)))
                for column, _, question in self.questions
            ),
            *((fault.table.where, str(fault)) for fault in self.faults[:MOST_FAULTS_TOLD]),
        ]


class Loader:
    """A source that has been opened once, and can be read with any choice of columns."""

    def __init__(
        self, system: System, source: object, columns: object = None, encoding: str | None = None
    ) -> None:
        self.system = system
        self.file = os.fspath(source) if is_file(source) else None  # type: ignore[call-overload]
        self.encoding = encoding
        self.source = read_source(system, source, encoding)
        self._columns = [columns_of(table) for table in self.source.tables]
        self.given = read_roles(system.sheet, [each for table in self._columns for each in table], columns)
        try:
            self._rules = system.house_rules.read(self.source.rules).plain()
        except FieldError as error:
            raise FieldError(error.cause, ("rules", *error.path)) from None

    @property
    def guess(self) -> list[Text]:
        """A word on the encoding, if that was a guess."""
        if not (encoding := self.source.guessed_encoding):
            return []
        return [
            msg(
                "The file's encoding was guessed to be {encoding}. "
                "If a name looks wrong, give the right one, "
                'as in encoding="cp932", or save the file as UTF-8.',
                encoding=encoding,
            )
        ]

    def call(self, roles: Roles) -> str:
        """The Python that reads the source with these choices."""
        pairs = (
            f"{_literal(title)}: {'None' if role == LEAVE_OUT else _literal(role)}"
            for title, role in roles.items()
        )
        arguments = ["..." if self.file is None else _literal(self.file), _literal(self.system.name)]
        arguments += [f"columns={{{', '.join(pairs)}}}"] * bool(roles)
        arguments += [f"encoding={_literal(self.encoding)}"] * bool(self.encoding)
        return f"ck.roster({', '.join(arguments)})"

    def read(self, chosen: Roles) -> Loaded:
        record, every_role, nameless = self.system.sheet, [], []
        rows: list[_ReadRow] = []
        for table, columns in zip(self.source.tables, self._columns, strict=True):
            every_role += (roles := read_columns(record, columns, chosen))
            if all(each.role != NAME for each in roles):
                nameless.append(table)
                continue
            read = zip(table.rows, table_values(record, roles, table.rows), strict=True)
            own = [_ReadRow(table, roles, row, values) for row, values in read]
            _find_totals(own)
            rows += own
        _settle_sides(record, rows)
        entries = [RosterEntry(each.values.name, each.values.fields) for each in rows]
        sheets, errors = checked_entries(self.system, entries, {})
        roster = Roster(
            self.system, sheets, rules=self._rules, remarks=[*self._kept(every_role), *self.guess]
        )
        return Loaded(every_role, self._faults(rows, errors), nameless, roster)

    def refusal(self, loaded: Loaded) -> RosterError:
        remarks = loaded.remarks()
        if len(remarks) == 1:
            ((where, remark),) = remarks
            lines = [tr("{file}, {remark}", file=where, remark=remark) if where else remark]
        else:
            lines = []
            for place in dict.fromkeys(where for where, _ in remarks):
                lines.append(tr("{file} has these to decide or mend:", file=place or tr("The roster")))
                lines += [f"- {remark}" for where, remark in remarks if where == place]
        if len(loaded.faults) > MOST_FAULTS_TOLD:
            lines.append(tr("More cells than these need mending."))
        if loaded.questions:
            guesses = {**self.given, **{each.column.title: each.role for each in loaded.questions}}
            lines += [
                tr('Make each such column a field, "notes", or None to leave it out. The best guess is:'),
                self.call(guesses),
            ]
        error = RosterError("\n".join([*lines, *map(str, self.guess)]))
        error.loader, error.outcome = self, loaded
        return error

    def _kept(self, roles: list[ColumnRole]) -> list[Text]:
        record = self.system.sheet
        columns = (each.column for each in roles if each.role == NOTES and each.column.cells)
        kept = dict.fromkeys(each.title for each in columns if record.field_named(each.key) != NOTES)
        return [msg("Kept as notes, which no rule reads: {columns}.", columns=later(_quoted, *kept))] * bool(
            kept
        )

    def _faults(self, rows: list["_ReadRow"], errors: dict[int, list[FieldError]]) -> list[CellFault]:
        alike: dict[object, CellFault] = {}
        for number, (table, roles, row, values) in enumerate(rows):
            # A field whose cell could not be read is not also missing.
            told = {fault.path[0] for fault in values.faults}
            checked = (each for each in errors.get(number, ()) if told.isdisjoint(each.path[:1]))
            for error in (*values.faults, *checked):
                first = str(error.path[0]) if error.path else ""
                field = self.system.sheet.field_named(first) or first
                column = values.columns.get(
                    field, next((n for n, each in enumerate(roles) if each.role == field), None)
                )
                key = (id(table), column, error.cause, error.path)
                alike.setdefault(key, CellFault(table, [], column, error)).rows.append(row)
        return list(alike.values())


def read_roster(
    source: object, system: System, columns: object = None, encoding: str | None = None
) -> Roster:
    if isinstance(source, Roster):
        source.check_system(system)
        if source.system is system:
            return source
    loader = Loader(system, source, columns, encoding)
    loaded = loader.read(loader.given)
    if not loaded.whole:
        raise loader.refusal(loaded)
    return loaded.roster


def template(system: System) -> Roster:
    """The bundled sheets, or else the starter's, with a column for every field."""
    sheets = system.bundled or read_yaml(split_cell(system.starter)[0])
    return Roster(system, read_roster(sheets, system), every_column=True)


class _ReadRow(NamedTuple):
    table: SourceTable
    roles: list[ColumnRole]
    row: SourceRow
    values: RowValues


def _find_totals(rows: list[_ReadRow]) -> None:
    suspects = {n for n, each in enumerate(rows) if fold(str(each.values.name)).rstrip(":") in _TOTALS}
    sums: Counter[int] = Counter()
    for number, (_, _, row, values) in enumerate(rows[: max(suspects, default=-1) + 1]):
        texts = ((n, cell_text(cell)) for n, cell in row.cells.items())
        figures = {n: int(text) for n, text in texts if _FIGURE.fullmatch(text)}
        if number in suspects and figures and figures.items() <= sums.items():
            values.faults.append(
                FieldError(tr("this looks like a row of totals, not a fighter. Delete it"), (NAME,))
            )
        sums.update(figures)


def _settle_sides(record: Any, rows: list[_ReadRow]) -> None:
    """Sides that differ by a stray mark are one. Those that differ by one letter too many are asked about."""
    spellings: dict[str, str] = {}
    firsts: dict[str, RowValues] = {}
    sided = list(_sided(record, rows))
    for values, key in sorted(sided, key=lambda each: len(each[0].fields[each[1]])):
        spellings.setdefault(_side_key(values.fields[key]), values.fields[key])
    for values, key in sided:
        firsts.setdefault(side := _side_key(values.fields[key]), values)
        if fold(values.fields[key]) != fold(spellings[side]):
            values.fields[key] = spellings[side]
    for first, second in combinations(list(firsts)[:_MOST_SIDES_COMPARED], 2):
        if _one_letter_more(*sorted((first, second), key=len)):
            cause = tr(
                "{first} and {second} would fight each other. Spell them alike, or less alike",
                first=quoted(spellings[first]),
                second=quoted(spellings[second]),
            )
            firsts[second].faults.append(FieldError(cause, ("side",)))


def _sided(record: Any, rows: list[_ReadRow]) -> Iterator[tuple[RowValues, str]]:
    for values in (each.values for each in rows if "side" in each.values.columns):
        for key, value in values.fields.items():
            if value and isinstance(value, str) and record.field_named(key) == "side":
                yield values, key


def _side_key(side: str) -> str:
    return fold(side).strip(_STRAY_MARKS) or side


def _one_letter_more(short: str, long: str) -> bool:
    """`Foe` and `Foes`, or `Heros` and `Heroes`, but not `Team I` and `Team II`."""
    if len(long) != len(short) + 1 or not short.isalpha() or len(short) < len("foe"):
        return False
    inside = len(short) > len("foes") and any(long[:n] + long[n + 1 :] == short for n in range(1, len(short)))
    return inside or long == short + "s"


def _quoted(*headings: str) -> str:
    return listed(map(quoted, headings))


def _literal(text: object) -> str:
    return json.dumps(str(text), ensure_ascii=False)

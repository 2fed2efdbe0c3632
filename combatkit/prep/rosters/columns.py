"""What each column is: a field, notes, or something that the user must decide."""

import re
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple, TypeAlias

from combatkit.engine.sheets.sheet import Record, bare_key, field_key, inner_record
from combatkit.engine.sheets.synonyms import is_nothing, synonyms_of
from combatkit.errors import InputError
from combatkit.messages import Text, later, msg, term, tr
from combatkit.prep.rosters.headings import fields_headed, heads_names
from combatkit.prep.rosters.nested_data import INSIDE
from combatkit.prep.rosters.source_table import SourceTable, cell_text, column_letters
from combatkit.prep.shapes import shapes_of
from combatkit.words import fold, quoted, suggest

NAME, FROM, NOTES, LEAVE_OUT = "name", "from", "notes", "leave out"

Roles: TypeAlias = Mapping[str, str]
"""By a column's `title`: a field, or one of the four words above."""

_NOTES = re.compile(r"\b(?:notes?|notas?|заметки)\b|メモ|備考")
_NOT_COMBAT_WORDS = (
    "age, xp, exp, experience, gold, gp, money, coins, price, id, index, unnamed, page, height, weight, "
    "year, born, date, session, player, phone, description, "
    "âge, px, or, po, argent, écus, prix, taille, poids, année, joueur, "
    "edad, experiencia, oro, dinero, precio, página, altura, estatura, peso, año, fecha, jugador, "
    "возраст, опыт, золото, деньги, цена, страница, стр, рост, вес, год, дата, игрок, "
    "年齢, 経験値, 経験点, 所持金, ページ, 身長, 体重, プレイヤー"
)
_NOT_COMBAT = set(fold(_NOT_COMBAT_WORDS).split(", "))
_NUMBERING = ("", "no", "n", "num", "number", "numero", "row", "номер", "番号")
_FIGURE = re.compile(r"[+-]?[0-9]+(?:[.,/][0-9]+)?[+%]?(?: ?\(.*\))?")
_DIE = r"(?:[0-9]+[dwкд][0-9]*|[dwкд][0-9]+)(?: ?[+-] ?[0-9]+)?"
# Dice alone, after a weapon's name, or in its brackets; not dice in the middle of a sentence.
_DICE = re.compile(rf"(?<!\w){_DIE}$|\({_DIE}[,)]")
_LETTERS_READ = 200


@dataclass
class SourceColumn:
    table: SourceTable
    number: int
    title: str
    """What `columns=` calls it: its heading, or where that will not do, `column C`."""

    @property
    def heading(self) -> str:
        return self.table.headings[self.number]

    @cached_property
    def key(self) -> str:
        return " ".join(re.findall(r"\w+", field_key(self.heading[:_LETTERS_READ].rpartition(INSIDE)[2])))

    @cached_property
    def cells(self) -> dict[int, str]:
        """By row, those that say something."""
        rows = ((n, row.cells) for n, row in enumerate(self.table.rows) if self.number in row.cells)
        texts = ((n, cell_text(cells[self.number])[:_LETTERS_READ]) for n, cells in rows)
        return {n: text for n, text in texts if text != "?" and not is_nothing(text)}

    @cached_property
    def holds_figures(self) -> bool:
        """Dice anywhere, or numbers in most rows."""
        cells = set(map(fold, set(self.cells.values())))
        return any(map(_DICE.search, cells)) or 2 * sum(map(bool, map(_FIGURE.fullmatch, cells))) > len(cells)

    @property
    def is_distinct(self) -> bool:
        """No two rows of a catalogue share a number."""
        cells = list(self.cells.values())
        return len(set(cells)) == len(cells) and (len(cells) > 1 or len("".join(cells)) > 1)

    @property
    def numbers_the_rows(self) -> bool:
        cells = list(self.cells.values())
        running = any(cells == [str(n + start) for n in range(len(cells))] for start in (0, 1))
        return self.key in _NUMBERING and running and (len(cells) > 1 or not self.key)


class ColumnRole(NamedTuple):
    """How a column is read."""

    column: SourceColumn
    role: str
    question: Text = ""
    """Why the role is only a guess."""


def columns_of(table: SourceTable) -> list[SourceColumn]:
    times = Counter(map(fold, table.headings))
    return [
        SourceColumn(
            table, n, heading if heading and times[fold(heading)] == 1 else f"column {column_letters(n + 1)}"
        )
        for n, heading in enumerate(table.headings)
    ]


def roles_of(record: type[Record]) -> list[str]:
    return [NAME, *(field for field in shapes_of(record) if field != NOTES), FROM, NOTES, LEAVE_OUT]


def read_roles(record: type[Record], columns: list[SourceColumn], typed: object) -> Roles:
    """What the user gave as `columns=`, under each column's own title."""
    if not isinstance(typed, Mapping | None):
        example = '{"STR": "strength", "CR": "notes", "Page": None}'
        raise InputError(tr("Give the columns as a dictionary, such as {example}.", example=example))
    titles = {fold(f"column {column_letters(each.number + 1)}"): each.title for each in columns}
    titles |= {fold(each.title): each.title for each in columns}
    roles = {}
    for heading, role in (typed or {}).items():
        if fold(str(heading)) not in titles:
            hint = suggest(str(heading), dict.fromkeys(each.title for each in columns))
            raise InputError(tr("There is no column {heading}. {hint}", heading=quoted(heading), hint=hint))
        left_out = role is None or field_key(role) in (LEAVE_OUT, "ignore", "skip", "drop")
        if not (found := LEAVE_OUT if left_out else fields_headed(record, [str(role)])[0]):
            raise InputError(
                tr(
                    "The column {heading} cannot be {role}. {hint}",
                    heading=quoted(heading),
                    role=quoted(role),
                    hint=suggest(
                        str(role), (term(r) if r in record.abouts() else r for r in roles_of(record))
                    ),
                )
            )
        roles[titles[fold(str(heading))]] = found
    return roles


def read_columns(record: type[Record], columns: list[SourceColumn], chosen: Roles) -> list[ColumnRole]:
    """The columns of one table. Each that was not `chosen` is read by its heading and its cells."""
    taken = {chosen[each.title] for each in columns if each.title in chosen}
    found = []
    for column, field in zip(columns, fields_headed(record, [each.heading for each in columns]), strict=True):
        if column.title in chosen:
            found.append(ColumnRole(column, chosen[column.title]))
        elif field in taken and not _may_share(record, field):
            found.append(ColumnRole(column, NOTES))
        else:
            found.append(_headed(column, field) if field else _unknown(record, column))
    if all(each.role != NAME for each in found):
        found = _with_a_name(found, chosen)
    return [_among_rivals(record, each, found) for each in found]


def _headed(column: SourceColumn, field: str) -> ColumnRole:
    if field == "count" and column.key in _NUMBERING and column.is_distinct:
        question = msg(
            "{heading} may say how many there are of each fighter (count), or number the rows (notes).",
            heading=later(quoted, column.heading),
        )
        return ColumnRole(column, NOTES, question)
    return ColumnRole(column, field)


def _unknown(record: type[Record], column: SourceColumn) -> ColumnRole:
    key, heading = column.key, later(quoted, column.heading)
    if column.numbers_the_rows and not key:
        return ColumnRole(column, LEAVE_OUT)
    if _NOTES.search(key) or key in _NOT_COMBAT or column.numbers_the_rows or not column.cells:
        return ColumnRole(column, NOTES)
    if (meant := _meant(record, key)) and meant != NOTES:
        return ColumnRole(
            column, meant, msg("{heading} is no field. Did you mean {field}?", heading=heading, field=meant)
        )
    if key.partition(" ")[0] in _NOT_COMBAT or not column.holds_figures:
        return ColumnRole(column, NOTES)
    if not column.heading:
        question = msg("this column has no heading, so its figures would not count in a fight.")
    elif home := _home(record, column):
        question = msg(
            "{heading} is no field. For its figures to count, put each in brackets in the {field} column, "
            "as in {example}.",
            heading=heading,
            field=home[0],
            example=later(
                quoted, msg("Name ({detail})", detail=f"{home[1]} {next(iter(column.cells.values()))[:20]}")
            ),
        )
    else:
        question = msg("{heading} is no field, so its figures would not count in a fight.", heading=heading)
    return ColumnRole(column, NOTES, question)


def _meant(record: type[Record], key: str) -> str | None:
    """`Weapon 2` is more weapons."""
    numbered = record.field_named(key.rstrip("0123456789 "))
    if numbered and _may_share(record, numbered):
        return numbered
    return record.close_field(key)


def _home(record: type[Record], column: SourceColumn) -> tuple[str, str] | None:
    """The list field, and the detail of its entries, to which the column's figures may belong."""
    for field, info in record.model_fields.items():
        inner = inner_record(info.annotation)
        for detail in inner.abouts() if inner else ():
            named = inner and inner.field_named(column.key) == detail
            if named or column.key in map(field_key, synonyms_of(detail)):
                return field, detail
    return None


def _with_a_name(found: list[ColumnRole], chosen: Roles) -> list[ColumnRole]:
    """A heading such as Enemy may be a field's too."""
    free = [each for each in found if each.column.title not in chosen and each.column.cells]
    texts = [
        column
        for column, role, _ in free
        if (role == NOTES or heads_names(column.heading)) and not column.holds_figures
    ]
    likeliest = max(
        texts, key=lambda column: (heads_names(column.heading), len(set(column.cells.values()))), default=None
    )
    question = msg(
        "no column is headed name. Does {heading} hold the names?",
        heading=later(quoted, likeliest and likeliest.heading),
    )
    return [ColumnRole(likeliest, NAME, question) if each.column is likeliest else each for each in found]


def _may_share(record: type[Record], role: str) -> bool:
    """Whether several columns can go into it."""
    return role in (NOTES, LEAVE_OUT) or (role not in (NAME, FROM) and shapes_of(record)[role].nested)


def _among_rivals(record: type[Record], own: ColumnRole, found: list[ColumnRole]) -> ColumnRole:
    """Of two columns for one field that are filled in the same row, one keeps it."""
    column, role = own.column, own.role
    if _may_share(record, role):
        return own
    rivals = [
        each
        for each in found
        if each is own or (each.role == role and not each.column.cells.keys().isdisjoint(column.cells))
    ]
    if len(rivals) == 1:
        return own
    own_names = set(map(bare_key, record.spellings()))
    best = max(
        rivals,
        key=lambda each: (
            not each.question,
            each.column.holds_figures and role != NAME,
            bare_key(each.column.key) in own_names,
        ),
    )
    if best is own:
        return own
    # As Armour does with `chain mail`, beside a column that has the figure.
    if role != NAME and best.column.holds_figures and not column.holds_figures and not own.question:
        return ColumnRole(column, NOTES)
    question = msg(
        "there are two columns for {field}: {first} and {second}.",
        field=role,
        first=later(quoted, best.column.heading),
        second=later(quoted, column.heading),
    )
    return ColumnRole(column, NOTES, question)

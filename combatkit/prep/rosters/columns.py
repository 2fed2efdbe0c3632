"""What each column of a spreadsheet is: a field, notes, or something that must not be passed over."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from combatkit.engine.book.reference import inner_record
from combatkit.engine.sheets.sheet import Record, field_key
from combatkit.engine.sheets.synonyms import synonyms_of
from combatkit.errors import InputError
from combatkit.prep.shapes import shapes_of
from combatkit.words import fold, listed, nearest, quoted

NAME_HEADINGS = ("name", "名前", "имя", "nombre", "nom")

_NOTES = re.compile(r"\b(?:notes?|notas?|заметки)\b|メモ|備考")
_NOT_COMBAT_WORDS = (
    "age, xp, exp, experience, gold, gp, money, coins, price, id, index, unnamed, page, height, weight, "
    "year, born, date, session, player, phone, "
    "âge, px, or, po, argent, écus, prix, taille, poids, année, joueur, "
    "edad, experiencia, oro, dinero, precio, página, altura, estatura, peso, año, fecha, jugador, "
    "возраст, опыт, золото, деньги, цена, страница, стр, рост, вес, год, дата, игрок, "
    "年齢, 経験値, 経験点, 所持金, ページ, 身長, 体重, プレイヤー"
)
_NOT_COMBAT = set(fold(_NOT_COMBAT_WORDS).split(", "))
_ROW_NUMBERS = ("", "no", "n", "num", "number", "numero", "row", "номер", "番号")
_NOTHING = re.compile(r"[-–—?/.]*|n/a|none")
_FIGURE = re.compile(r"[+-]?[0-9]+(?:[.,/][0-9]+)?[+%]?")
_DIE = r"(?:[0-9]+[dwкд][0-9]*|[dwкд][0-9]+)(?: ?[+-] ?[0-9]+)?"
# Dice alone, after a weapon's name, or in its brackets; not dice in the middle of a sentence.
_DICE = re.compile(rf"(?<!\w){_DIE}$|\({_DIE}[,)]")
_LETTERS_READ = 200


class Column(NamedTuple):
    place: str
    heading: str
    cells: Sequence[str]
    """Those that are filled."""

    @property
    def key(self) -> str:
        return " ".join(re.findall(r"\w+", field_key(self.heading[:_LETTERS_READ])))

    @property
    def holds(self) -> str:
        """`dice` or `numbers`, or nothing for text."""
        cells = {fold(cell[:_LETTERS_READ]) for cell in set(self.cells)}
        cells = {cell for cell in cells if not _NOTHING.fullmatch(cell)}
        if any(map(_DICE.search, cells)):
            return "dice"
        return "numbers" if cells and all(map(_FIGURE.fullmatch, cells)) else ""

    @property
    def numbers_the_rows(self) -> bool:
        running = all(cell == str(number) for number, cell in enumerate(self.cells, 1))
        return self.key in _ROW_NUMBERS and len(self.cells) > 1 and running

    @property
    def way_to_keep(self) -> str:
        return f"To keep the column as notes, call it {quoted(f'{self.heading} notes'.strip())}."


def heads_names(heading: object) -> bool:
    return field_key(heading).rstrip(":") in NAME_HEADINGS


def fields_headed(record: type[Record], headings: Sequence[str]) -> list[str | None]:
    """The field that each heading names, if any."""
    keys = [field_key(heading[:_LETTERS_READ]).rstrip(": ") for heading in headings]
    # Nombre is a name in Spanish, but beside the French nom it says how many.
    names = set(NAME_HEADINGS) - ({"nombre"} if "nom" in keys else set())
    return ["name" if key in names else key if key == "from" else record.field_named(key) for key in keys]


def column_fields(record: type[Record], columns: Sequence[Column]) -> list[str | None]:
    """Each column's field; None for a column of notes."""
    headed = fields_headed(record, [column.heading for column in columns])
    fields = list(headed)
    seen = set()
    for number, (column, field) in enumerate(zip(columns, headed, strict=True)):
        key = field if field in ("name", "from") else field_key(column.heading)
        if field and key in seen:
            raise InputError(f"{column.place}: there are two columns for {field}. Remove or rename one.")
        seen.add(key)
        if field is None and (column.heading or number > headed.index("name")):
            _check_notes(record, column)
        elif field == "count" and column.numbers_the_rows:
            raise InputError(
                f"{column.place}: {quoted(column.heading)} may number the rows, or say how many there are "
                "of each fighter. Call it id for the first, or count for the second."
            )
        elif field and headed.count(field) > 1:
            rivals = [other for other, its in zip(columns, headed, strict=True) if its == field]
            fields[number] = None if _only_describes(record, field, column, rivals) else field
    return fields


def _only_describes(record: type[Record], field: str, column: Column, rivals: Sequence[Column]) -> bool:
    """As Armour does with `chain mail`, beside a column that has the figure."""
    own_names = set(map(field_key, record.spellings()))
    if column.key in own_names or column.holds or shapes_of(record)[field].nested:
        return False
    return any(other.key in own_names or other.holds for other in rivals)


def _check_notes(record: type[Record], column: Column) -> None:
    key = column.key
    if _NOTES.search(key) or key in _NOT_COMBAT or column.numbers_the_rows:
        return
    unknown = f"{column.place}: {quoted(column.heading)} is no field"
    if meant := _near_miss(record, key):
        raise InputError(f"{unknown}. Did you mean {meant}? {column.way_to_keep}")
    if key.partition(" ")[0] not in _NOT_COMBAT and (held := column.holds):
        fault = unknown if column.heading else f"{column.place}: this has no heading"
        raise InputError(
            f"{fault}, so its {held} would not count in a fight. {_home(record, column)} {column.way_to_keep}"
        )


def _near_miss(record: type[Record], key: str) -> str | None:
    """The field that this misspells, shortens or puts other words around."""
    if not key:
        return None
    known = {field_key(spelling): spelling for spelling in (*record.spellings(), "from")}
    alike = [each for each in known if each[0] == key[0]]
    meant = nearest(key, alike, 0.75) or nearest(key, known, 0.8)
    meant = meant or next((each for each in alike if len(key) > 2 and each.startswith(key)), None)
    # Everyday words are many, so only a close match with one is taken for a slip.
    known |= {field_key(word): field for word, field in record.synonyms().items() if field != "notes"}
    meant = meant or nearest(key, known, 0.85)
    meant = meant or next((each for each in known if each != "from" and f" {each} " in f" {key} "), None)
    return known[meant] if meant else None


def _home(record: type[Record], column: Column) -> str:
    """Where the column's figures may belong."""
    for field, info in record.model_fields.items():
        inner = inner_record(info.annotation)
        for detail in inner.abouts() if inner else ():
            named = inner and inner.field_named(column.key) == detail
            if named or column.key in map(field_key, synonyms_of(detail)):
                example = f"Name ({detail} {column.cells[0][:20]})"
                return f"Put each in brackets in the {field} column, as in {quoted(example)}."
    figures = [field for field, shape in shapes_of(record).items() if shape.kind in ("number", "dice")]
    return f"If they should, call it {listed(figures, 'or', most=20)}."

"""Sheets and house rules: records whose fields go by several names, and whose errors are plain."""

import re
from collections.abc import Callable, Hashable, Iterable, Mapping
from functools import cache, cached_property, lru_cache
from typing import Annotated, Any, ClassVar, Literal, Self, TypeAlias, get_args, get_origin

from pydantic import BaseModel, ConfigDict, Field, ValidationError, model_validator
from pydantic_core import ErrorDetails

from combatkit.dice import Formula
from combatkit.engine import limits
from combatkit.engine.book.rulebook import Statement
from combatkit.engine.sheets.fields import About, Arrival, Flag, Name, Positive
from combatkit.engine.sheets.starting_figures import average, figure_dice, least, most, settled
from combatkit.engine.sheets.synonyms import is_dash, is_everyday_word, is_nothing, misspelt, synonyms_of
from combatkit.errors import InputError
from combatkit.messages import Keyword, Text, current_language, later, msg, shown, term, tr
from combatkit.words import fold, listed, quoted, suggest

Path: TypeAlias = tuple[str | int, ...]

LIFE_NAMES = ("life", "health", "hp")

_FREE_TEXT = ("name", "side", "notes", "text")
_FILLER = {"points", "pts", "score", "value", "total", "base", "current", "cur", "stat", "bonus", "mod"}


class FieldError(InputError):
    """A value that a record refuses. `path` leads to it, so that callers can name its line or column."""

    others: tuple["FieldError", ...] = ()
    """Whatever else was wrong with the same record."""

    def __init__(self, cause: Text, path: Path = ()) -> None:
        super().__init__(str(cause), path)
        self.cause = str(cause)
        self.path = path

    def __str__(self) -> str:
        place = " › ".join(
            tr("no. {number}", number=part + 1) if isinstance(part, int) else str(shown(part))[:60]
            for part in self.path
        )
        cause = self.cause if self.cause.endswith(tuple(".?。？")) else tr("{clause}.", clause=self.cause)
        return tr("{place}: {cause}", place=place, cause=cause) if place else cause


def field_key(name: object) -> str:
    """The key under which all spellings of a field's name agree."""
    return fold(str(name)).replace("-", " ").replace("_", " ")


def bare_key(name: object) -> str:
    """A looser key, of letters and digits alone, under which `Max. HP` and `maxHp` agree."""
    return _letters_and_digits(fold(str(name)))


@lru_cache(maxsize=1024)
def _letters_and_digits(text: str) -> str:
    return "".join(re.findall(r"[^\W_]+", text))


class Record(BaseModel):
    """A group of fields. A trailing underscore, as in `class_`, is not part of a field's name."""

    model_config = ConfigDict(
        frozen=True,
        extra="forbid",
        coerce_numbers_to_str=True,
        alias_generator=lambda name: name.rstrip("_"),
    )

    @classmethod
    def read(cls, data: object) -> Self:
        try:
            return cls.model_validate(data)
        except ValidationError as error:
            first, *others = (_plain_error(cls, each) for each in error.errors())
            first.others = tuple(others)
            raise first from None

    def plain(self) -> dict[str, Any]:
        """The fields that were given, as data that `read` takes back."""
        return self.model_dump(mode="json", by_alias=True, exclude_unset=True, exclude_none=True)

    @property
    def foreign_fields(self) -> tuple[str, ...]:
        """Override where some fields belong to another kind of fighter than this one."""
        return ()

    @cached_property
    def stand_ins(self) -> Mapping[str, Statement]:
        """The fields that were left to a default of our own making."""
        given = {name.rstrip("_") for name in self.model_fields_set}
        return {
            name: about.default
            for name, about in self.abouts().items()
            if about.default and name not in given and name not in self.foreign_fields
        }

    def resting_on(self, *fields: str) -> tuple[Statement, ...]:
        """The stand-ins to cite for a result that uses these fields: none for one that the user gave."""
        return tuple(self.stand_ins[name] for name in fields if name in self.stand_ins)

    @classmethod
    @cache
    def abouts(cls) -> dict[str, About]:
        return {
            name.rstrip("_"): next((m for m in reversed(info.metadata) if isinstance(m, About)), About(""))
            for name, info in cls.model_fields.items()
        }

    @classmethod
    @cache
    def spellings(cls) -> dict[str, str]:
        """Every name that a field goes by, to its English name."""
        return {
            spelling: name
            for name, about in cls.abouts().items()
            for spelling in (name, *about.also, *(LIFE_NAMES if name in LIFE_NAMES else ()))
        }

    @classmethod
    def synonyms(cls) -> dict[str, str]:
        """Everyday words that are taken for a field too, but never listed."""
        return {}

    @classmethod
    def all_names(cls) -> dict[str, str]:
        """The spellings, the synonyms, and the names under which the chosen language shows the fields."""
        return {term(name): name for name in cls.abouts()} | cls.synonyms() | cls.spellings()

    @classmethod
    def field_named(cls, spelling: Hashable) -> str | None:
        return _field_finder(cls, current_language())(spelling)

    @classmethod
    def fields_named(cls, spellings: Iterable[Hashable]) -> list[str | None]:
        return list(map(_field_finder(cls, current_language()), spellings))

    @classmethod
    def close_field(cls, spelling: str) -> str | None:
        """The field that this misspells, shortens, or pads with a word such as points. None if in doubt."""
        known = _fields_by_key(cls, current_language())
        key = " ".join(word for word in re.findall(r"[^\W_]+", field_key(spelling)) if word not in _FILLER)
        if key in known or not key or is_everyday_word(key):
            return known.get(key)
        begun = {field for word, field in known.items() if len(key) > 2 and word.startswith(key)}
        return known.get(misspelt(key, known) or "") or (begun.pop() if len(begun) == 1 else None)

    @classmethod
    def in_english(cls, data: Mapping[Any, Any]) -> dict[str, Any]:
        """The same data under the fields' English names."""
        renamed: dict[str, Any] = {}
        for (spelling, value), name in zip(data.items(), cls.fields_named(data), strict=True):
            if name is None:
                raise FieldError(
                    tr("there is no such field. {hint}", hint=cls._hint(str(spelling))), (str(spelling),)
                )
            if name in renamed:
                raise FieldError(tr("{field} is given twice", field=term(name)), (str(spelling),))
            renamed[name] = value
        return renamed

    @classmethod
    def _hint(cls, spelling: str) -> str:
        if ":" in spelling:
            return tr("Put a space after the colon.")
        if meant := cls.close_field(spelling):
            return tr("Did you mean {word}?", word=term(meant))
        return tr("Choose from {choices}.", choices=listed(map(term, cls.abouts()), "or", most=30))

    @classmethod
    def expand(cls, data: object) -> object:
        """Override to accept a shorthand, such as a bare name, in place of a mapping."""
        return data

    @model_validator(mode="before")
    @classmethod
    def _as_typed(cls, data: object) -> object:
        data = cls.expand({} if data is None else data)
        if not isinstance(data, Mapping):
            return data
        words, given = _words_by_field(cls, current_language()), {}
        for name, value in cls.in_english(data).items():
            if name in words and (word := words[name].get(fold(str(value)))) is not None:
                given[name] = word
            elif value not in (None, "") and not (is_nothing(value) and _left_empty(cls, name, value)):
                given[name] = value
        return given


class Sheet(Record):
    """What every fighter's sheet may hold. A system adds a `life` or `health` field, and its own."""

    side: Annotated[Name | None, About(msg("Fighters of one side are allies."))] = None
    count: Annotated[
        Positive | None, Field(le=limits.FIGHTERS), About(msg("How many such fighters: a number, or dice."))
    ] = None
    notes: Annotated[str, Field(max_length=limits.NOTE_LENGTH), About(msg("Anything; no rule reads it."))] = (
        ""
    )
    hidden: Annotated[Flag, About(msg("The players do not see this fighter's figures."))] = False
    arrives: Annotated[
        Arrival | None, About(msg("The round in which they join, or later for the GM's word."))
    ] = None

    own_synonyms: ClassVar[Mapping[str, tuple[str, ...]]] = {}
    """By field, the everyday words that mean it in this game alone."""

    @classmethod
    @cache
    def synonyms(cls) -> dict[str, str]:
        taken = set(map(field_key, cls.spellings()))
        common = {word: name for name in cls.abouts() for word in synonyms_of(name)}
        own = {word: name for name, words in cls.own_synonyms.items() for word in words}
        return {word: name for word, name in (common | own).items() if field_key(word) not in taken}

    @classmethod
    def read(cls, data: object, life: str | None = None) -> Self:
        """`life` is the field of life, where that goes by none of the usual names."""
        if not isinstance(data, Mapping):
            return super().read(data)
        typed, texts = settled(cls, data, life or cls.field_named("life") or "")
        if not texts:
            return super().read(typed)
        dice = {}
        for field, text in texts.items():
            try:
                dice[field] = figure_dice(text, field)
            except ValueError as error:
                raise FieldError(str(error), (field,)) from None
        # Whatever the dice come to must make a sheet.
        for figure in (least, most, average):
            sheet = super().read(typed | {name: figure(each) for name, each in dice.items()})
        sheet.__dict__["unthrown"] = dice
        return sheet

    @classmethod
    def is_one(cls, data: Mapping[Any, Any]) -> bool:
        """Whether this is a sheet, and not sheets by name."""
        named = [key for key in data if cls.field_named(key) or field_key(key) == "from"]
        plain = [key for key in named if not isinstance(data[key], Mapping | None)]
        if len(named) < len(data):
            return any(not isinstance(data[key], str) or data[key][:1].isdigit() for key in plain)
        inner = (key for each in data.values() if isinstance(each, Mapping) for key in each)
        return bool(plain) or not all(cls.field_named(key) or field_key(key) == "from" for key in inner)

    @property
    def unthrown(self) -> Mapping[str, Formula]:
        """The life or count that was given as dice. Until a fight throws them, the field is their average."""
        dice: Mapping[str, Formula] = self.__dict__.get("unthrown", {})
        return dice

    @property
    def effectless(self) -> tuple[Text, ...]:
        """Override to name whatever on this sheet the rules cannot play."""
        return ()

    @property
    def caveats(self) -> tuple[Text, ...]:
        """What should be said beside any odds that rest on this sheet."""
        averaged = (
            msg(
                "{field} is {dice}, and counts here as its average, {average}.",
                field=later(term, name),
                dice=dice,
                average=getattr(self, name),
            )
            for name, dice in self.unthrown.items()
        )
        return (*self.effectless, *averaged)

    def plain(self) -> dict[str, Any]:
        return super().plain() | {name: str(dice) for name, dice in self.unthrown.items()}


class HouseRules(Record):
    """A system's switches, set under `rules:` in a header."""


def literal_words(annotation: object) -> tuple[str, ...]:
    """The words that a `Literal` field, optional or not, can hold."""
    if get_origin(annotation) is Literal:
        return get_args(annotation)
    members = [member for member in get_args(annotation) if member is not type(None)]
    return literal_words(members[0]) if len(members) == 1 else ()


def inner_record(annotation: object) -> type[Record] | None:
    """The kind of record that a field holds, alone or in a list or mapping."""
    if isinstance(annotation, type) and issubclass(annotation, Record):
        return annotation
    return next(filter(None, map(inner_record, get_args(annotation))), None)


@cache
def _field_finder(record: type[Record], language: str) -> Callable[[Hashable], str | None]:
    fields = _fields_by_key(record, language)
    return lru_cache(maxsize=1024)(lambda spelling: fields.get(field_key(spelling)))


@cache
def _fields_by_key(record: type[Record], language: str) -> dict[str, str]:
    return {field_key(spelling): name for spelling, name in record.all_names().items()}


@cache
def _words_by_field(record: type[Record], language: str) -> dict[str, dict[str, str]]:
    found = {}
    for (name, about), info in zip(record.abouts().items(), record.model_fields.values(), strict=True):
        if words := literal_words(info.annotation):
            spellings = {each: word for word in words for each in (term(word), word)} | dict(about.values)
            found[name] = {fold(spelling): word for spelling, word in spellings.items()}
    return found


def _left_empty(record: type[Record], name: str, value: object) -> bool:
    """Whether a word for nothing leaves this field empty."""
    if name in _FREE_TEXT:
        return False
    # To a switch, the Russian for none is a no.
    return (
        is_dash(value) or name not in record.model_fields or record.model_fields[name].annotation is not bool
    )


def _with_fields_as_terms(record: type[Record] | None, path: Path) -> Path:
    """The other parts of a path are the user's own names."""
    if not path or record is None:
        return path
    fields = dict(zip(record.abouts(), record.model_fields.values(), strict=True))
    if not isinstance(first := path[0], str) or first not in fields:
        return first, *_with_fields_as_terms(record, path[1:])
    return Keyword(first), *_with_fields_as_terms(inner_record(fields[first].annotation), path[1:])


def _plain_error(record: type[Record], error: ErrorDetails) -> FieldError:
    path = _with_fields_as_terms(record, tuple(part for part in error["loc"] if part != "[key]"))
    context = error.get("ctx", {})
    raised = context.get("error")
    if isinstance(raised, FieldError):
        return FieldError(raised.cause, path + raised.path)
    if raised is not None:
        return FieldError(str(raised), path)
    got = quoted(error["input"], 30)
    if error["type"] == "literal_error":
        hint = suggest(str(error["input"]), map(term, re.findall("'(.*?)'", context["expected"])))
        return FieldError(tr("{value} is not known. {hint}", value=got, hint=hint), path)
    limit = context.get("le", context.get("max_length"))
    wording = {
        "missing": msg("must be given"),
        "greater_than_equal": msg(
            "must be at least {least}, not {value}", least=context.get("ge"), value=got
        ),
        "less_than_equal": msg("must be at most {most}, not {value}", most=limit, value=got),
        "too_long": msg("may have at most {most} entries", most=limit),
        "string_too_long": msg("may have at most {most} characters", most=limit),
        "string_type": msg("must be text, not {value}", value=got),
        "tuple_type": msg("must be a list, such as [a, b], not {value}", value=got),
        "dict_type": msg("must be names with their values, such as {{name: value}}, not {value}", value=got),
        "model_type": msg(
            "must be fields with their values, such as {{field: value}}, not {value}", value=got
        ),
    }
    return FieldError(wording.get(error["type"], error["msg"]), path)

"""Sheets and house rules: records whose fields go by several names, and whose errors are plain."""

from collections.abc import Mapping
from functools import cache, cached_property
from typing import Annotated, Any, ClassVar, Literal, Self, TypeAlias, get_args, get_origin

from pydantic import BaseModel, ConfigDict, Field, ValidationError, model_validator
from pydantic_core import ErrorDetails

from combatkit.engine import limits
from combatkit.engine.book.rulebook import Statement
from combatkit.engine.sheets.fields import About, Arrival, Flag, Name, Positive
from combatkit.engine.sheets.synonyms import synonyms_of
from combatkit.errors import InputError
from combatkit.words import fold, quoted, suggest

Path: TypeAlias = tuple[str | int, ...]

LIFE_NAMES = ("life", "health", "hp")


class FieldError(InputError):
    """A value that a record refuses. `path` leads to it, so that callers can name its line or column."""

    def __init__(self, cause: str, path: Path = ()) -> None:
        super().__init__(cause, path)
        self.cause = cause
        self.path = path

    def __str__(self) -> str:
        place = " › ".join(f"no. {part + 1}" if isinstance(part, int) else part[:60] for part in self.path)
        cause = self.cause if self.cause.endswith((".", "?")) else self.cause + "."
        return f"{place}: {cause}" if place else cause


def field_key(name: object) -> str:
    """The key under which all spellings of a field's name agree."""
    return fold(str(name)).replace("-", " ").replace("_", " ")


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
            raise _plain_error(error.errors()[0]) from None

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
    def field_named(cls, spelling: object) -> str | None:
        return _fields_by_key(cls).get(field_key(spelling))

    @classmethod
    def in_english(cls, data: Mapping[Any, Any]) -> dict[str, Any]:
        """The same data under the fields' English names."""
        renamed: dict[str, Any] = {}
        for spelling, value in data.items():
            name = cls.field_named(spelling)
            if name is None:
                raise FieldError(f"there is no such field. {cls._hint(str(spelling))}", (str(spelling),))
            if name in renamed:
                raise FieldError(f"{name} is given twice", (str(spelling),))
            renamed[name] = value
        return renamed

    @classmethod
    def _hint(cls, spelling: str) -> str:
        if ":" in spelling:
            return "Put a space after the colon."
        hint = suggest(spelling, cls.spellings())
        return hint if hint.endswith("?") else suggest(spelling, cls.abouts())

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
        given = {name: value for name, value in cls.in_english(data).items() if value not in (None, "")}
        for name, words in _words_by_field(cls).items():
            if name in given:
                word = words.get(fold(str(given[name])))
                if word is None:
                    hint = suggest(str(given[name]), dict.fromkeys(words.values()))
                    raise FieldError(f"{quoted(given[name])} is not known. {hint}", (name,))
                given[name] = word
        return given


class Sheet(Record):
    """What every fighter's sheet may hold. A system adds a `life` or `health` field, and its own."""

    side: Annotated[Name | None, About("Fighters of one side are allies.")] = None
    count: Annotated[Positive | None, Field(le=limits.FIGHTERS), About("How many such fighters.")] = None
    notes: Annotated[str, Field(max_length=limits.NOTE_LENGTH), About("Anything; no rule reads it.")] = ""
    hidden: Annotated[Flag, About("The players do not see this fighter's figures.")] = False
    arrives: Annotated[Arrival | None, About("The round in which they join, or later for the GM's word.")] = (
        None
    )

    own_synonyms: ClassVar[Mapping[str, tuple[str, ...]]] = {}
    """By field, the everyday words that mean it in this game alone."""

    @classmethod
    @cache
    def synonyms(cls) -> dict[str, str]:
        taken = set(map(field_key, cls.spellings()))
        common = {word: name for name in cls.abouts() for word in synonyms_of(name)}
        own = {word: name for name, words in cls.own_synonyms.items() for word in words}
        return {word: name for word, name in (common | own).items() if field_key(word) not in taken}


class HouseRules(Record):
    """A system's switches, set under `rules:` in a header."""


def literal_words(annotation: object) -> tuple[str, ...]:
    """The words that a `Literal` field, optional or not, can hold."""
    if get_origin(annotation) is Literal:
        return get_args(annotation)
    members = [member for member in get_args(annotation) if member is not type(None)]
    return literal_words(members[0]) if len(members) == 1 else ()


@cache
def _fields_by_key(record: type[Record]) -> dict[str, str]:
    return {field_key(spelling): name for spelling, name in (record.synonyms() | record.spellings()).items()}


@cache
def _words_by_field(record: type[Record]) -> dict[str, dict[str, str]]:
    found = {}
    for (name, about), info in zip(record.abouts().items(), record.model_fields.values(), strict=True):
        if words := literal_words(info.annotation):
            spellings = {word: word for word in words} | dict(about.values)
            found[name] = {fold(spelling): word for spelling, word in spellings.items()}
    return found


def _plain_error(error: ErrorDetails) -> FieldError:
    path = tuple(part for part in error["loc"] if part != "[key]")
    context = error.get("ctx", {})
    raised = context.get("error")
    if isinstance(raised, FieldError):
        return FieldError(raised.cause, path + raised.path)
    if raised is not None:
        return FieldError(str(raised), path)
    got = quoted(error["input"], 30)
    wording = {
        "missing": "must be given",
        "greater_than_equal": f"must be at least {context.get('ge')}, not {got}",
        "less_than_equal": f"must be at most {context.get('le')}, not {got}",
        "too_long": f"may have at most {context.get('max_length')} entries",
        "string_too_long": f"may have at most {context.get('max_length')} characters",
        "string_type": f"must be text, not {got}",
        "tuple_type": f"must be a list, such as [a, b], not {got}",
        "dict_type": f"must be names with their values, such as {{name: value}}, not {got}",
        "model_type": f"must be fields with their values, such as {{field: value}}, not {got}",
    }
    return FieldError(wording.get(error["type"], error["msg"]), path)

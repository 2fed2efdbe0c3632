"""The kinds of value that a sheet or a house rule can hold, read as people type them."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Annotated, Any, TypeAlias, TypeVar

from pydantic import BeforeValidator, Field, PlainSerializer, PlainValidator

from combatkit.dice import Formula, formula
from combatkit.engine import limits
from combatkit.engine.book.rulebook import Statement
from combatkit.engine.sheets.synonyms import is_nothing
from combatkit.errors import InputError
from combatkit.messages import Text, tr
from combatkit.words import fold, quoted

T = TypeVar("T")

_YES = {"true", "yes", "y", "on", "x", "1", "1.0", "oui", "vrai", "si", "verdadero", "да", "истина", "はい"}
_NO = {"false", "no", "n", "off", "0", "0.0", "non", "faux", "falso", "нет", "ложь", "いいえ"}
_LATER = {
    fold(word) for word in ("later", "plus tard", "más tarde", "luego", "позже", "потом", "後で", "あとで")
}


@dataclass(frozen=True, eq=False)
class About:
    """What a field means. Goes in the field's `Annotated[...]`."""

    text: Text
    also: tuple[str, ...] = ()
    """Its other names, the game's own first."""
    values: Mapping[str, str] = field(default_factory=dict)
    """Other spellings of a `Literal`'s values: spelling to value."""
    default: Statement | None = None
    """The stand-in that the default rests on."""


def yes_or_no(value: object) -> bool:
    key = fold(str(value))
    if key not in _YES | _NO:
        raise ValueError(tr("must be true or false, not {value}", value=quoted(value)))
    return key in _YES


def whole_number(value: object) -> int:
    if (number := _whole(str(value)[:100])) is None:
        raise ValueError(tr("must be a whole number, not {value}", value=quoted(value)))
    return number


@lru_cache(maxsize=1024)
def _whole(text: str) -> int | None:
    try:
        number = float(fold(text))
    except ValueError:
        return None
    return int(number) if number.is_integer() else None


def tidy_name(value: object) -> str:
    if not isinstance(value, str) and (isinstance(value, Mapping | list | tuple) or value is None):
        raise ValueError(tr("must be a name; if it holds brackets, braces or a colon, put it in quotes"))
    name = " ".join(str(value).split())
    if len(name) > limits.NAME_LENGTH:
        raise ValueError(
            tr("{name} is longer than {most} characters", name=quoted(name, 30), most=limits.NAME_LENGTH)
        )
    # The joiners are part of ordinary spelling in Persian, and of emoji.
    if not fold(name) or not name.replace("\u200c", "").replace("\u200d", "").isprintable():
        raise ValueError(tr("{name} is empty or holds a character that cannot be shown", name=quoted(name)))
    return name


def playable(dice: Formula) -> Formula:
    """Refuses with the sheet what would otherwise fail in the middle of a fight, whose form shows chances."""
    try:
        dice.chances()
    except InputError:
        raise ValueError(
            tr("{dice} is too big for its chances to be shown. Use fewer dice", dice=quoted(dice))
        ) from None
    return dice


def _dice(value: object) -> Formula:
    if isinstance(value, Mapping | list | tuple):
        raise ValueError(tr("must be dice, such as 1d6+2"))
    return playable(formula(str(value)))


def _few(items: Any) -> Any:
    if isinstance(items, Mapping | list | tuple) and len(items) > limits.ITEMS_ON_A_SHEET:
        raise ValueError(tr("has more than {most} entries", most=limits.ITEMS_ON_A_SHEET))
    return items


def _several(value: object) -> object:
    """One item, or a few with commas between, stand for a list of them."""
    if isinstance(value, str):
        value = [part for part in value.replace("、", ",").split(",") if part.strip()]
    if isinstance(value, list):
        return [item for item in _few(value) if not is_nothing(item)]
    return _few([value] if isinstance(value, Mapping) else value)


def _distinct(entries: object) -> object:
    if isinstance(_few(entries), Mapping):
        assert isinstance(entries, Mapping)
        keys = [fold(str(name)) for name in entries]
        for name, key in zip(entries, keys, strict=True):
            if keys.count(key) > 1:
                raise ValueError(tr("names {name} twice", name=quoted(name)))
    return entries


Whole: TypeAlias = Annotated[int, Field(ge=-limits.FIGURE, le=limits.FIGURE), BeforeValidator(whole_number)]
Amount: TypeAlias = Annotated[int, Field(ge=0, le=limits.FIGURE), BeforeValidator(whole_number)]
Positive: TypeAlias = Annotated[int, Field(ge=1, le=limits.FIGURE), BeforeValidator(whole_number)]
Flag: TypeAlias = Annotated[bool, BeforeValidator(yes_or_no)]
Name: TypeAlias = Annotated[str, BeforeValidator(tidy_name)]
Dice: TypeAlias = Annotated[Formula, PlainValidator(_dice), PlainSerializer(str, return_type=str)]
Several: TypeAlias = Annotated[tuple[T, ...], BeforeValidator(_several)]
Named: TypeAlias = Annotated[dict[Name, T], BeforeValidator(_distinct)]


def _arrival(value: object) -> int | str:
    if fold(str(value)) in _LATER:
        return "later"
    with suppress(ValueError):
        if 1 <= (round_ := whole_number(value)) <= limits.ROUNDS:
            return round_
    raise ValueError(
        tr(
            "must be a round from 1 to {most:,}, or later, not {value}",
            most=limits.ROUNDS,
            value=quoted(value),
        )
    )


Arrival: TypeAlias = Annotated[int | str, BeforeValidator(_arrival)]

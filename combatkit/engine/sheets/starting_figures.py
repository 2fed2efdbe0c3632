"""Life and count as monster lists give them: dice, `59 (7d10+21)`, `12/20`, or a maximum alone."""

import math
import re
from collections.abc import Callable, Container, Mapping
from typing import Any

from combatkit.dice import Formula, formula
from combatkit.engine.sheets.fields import playable
from combatkit.engine.sheets.synonyms import is_nothing
from combatkit.messages import tr
from combatkit.words import fold, quoted

_DICE = re.compile(r"(?:\d|^)[dwкд](?![^\W\d])")
_AVERAGE_AND_DICE = re.compile(r"(\d+) ?\(\d*[dwкд][-+\d ]*\)")
_NOW_AND_MOST = re.compile(r"(\d+) ?/ ?(\d+)")
_LETTERS_READ = 100


def settled(
    data: Mapping[Any, Any], life: str, fields: Container[str], field_named: Callable[[object], str | None]
) -> tuple[dict[Any, Any], dict[str, str]]:
    """A sheet's data with its life as a plain figure, and apart from it the life and count that are dice."""
    named = {key: field_named(key) for key in data}
    blank = {key for key, value in data.items() if value in (None, "") or is_nothing(value)}
    typed = {key: data[key] for key in data if key not in blank or f"max_{named[key]}" not in fields}
    keys = {named[key]: key for key in typed if key not in blank}
    for field, key in list(keys.items()):
        # Someone with only a maximum starts at it.
        now = field_named(field.removeprefix("max_")) if field and field.startswith("max_") else None
        if now and now not in keys:
            keys[now], typed[now] = now, typed[key] if str(typed[key]).isdigit() else typed.pop(key)
    dice = {}
    for field in (life, "count"):
        if field not in keys or not isinstance(text := typed.get(keys[field]), str):
            continue
        text, limit = fold(text[:_LETTERS_READ]), f"max_{field}"
        if found := _AVERAGE_AND_DICE.fullmatch(text):
            typed[keys[field]] = found[1]
        elif (found := _NOW_AND_MOST.fullmatch(text)) and limit in fields and limit not in keys:
            typed[keys[field]], typed[limit] = found[1], found[2]
        elif _DICE.search(text):
            dice[field] = typed.pop(keys[field])
    return typed, dice


def figure_dice(text: str, field: str) -> Formula:
    """Thrown life is at least 1, as is the custom. A count of nobody would be a surprise, so is refused."""
    dice = playable(formula(text))
    if field == "count" and min(dice.chances()) < 1:
        raise ValueError(
            tr("{dice} can come to less than 1. Use dice that cannot, such as 1d4", dice=quoted(text))
        )
    return dice


def least(dice: Formula) -> int:
    return max(min(dice.chances()), 1)


def most(dice: Formula) -> int:
    return max(*dice.chances(), 1)


def average(dice: Formula) -> int:
    return math.floor(sum(max(value, 1) * chance for value, chance in dice.chances().items()))

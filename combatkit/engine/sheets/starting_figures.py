"""Life and count as monster lists give them: dice, `59 (7d10+21)`, `12/20`, or a maximum alone."""

import math
import re
from collections.abc import Mapping
from functools import cache
from typing import TYPE_CHECKING, Any

from combatkit.dice import Formula, formula
from combatkit.engine.sheets.fields import playable
from combatkit.engine.sheets.synonyms import is_nothing
from combatkit.messages import tr
from combatkit.words import fold, quoted

if TYPE_CHECKING:
    from combatkit.engine.sheets.sheet import Record

_DICE = re.compile(r"(?:\d|^)[dwкд](?![^\W\d])")
_AVERAGE_AND_DICE = re.compile(r"(\d+) ?\(\d*[dwкд][-+\d ]*\)")
_NOW_AND_MOST = re.compile(r"(\d+) ?/ ?(\d+)")
_LETTERS_READ = 100


def settled(
    record: "type[Record]", data: Mapping[Any, Any], life: str
) -> tuple[dict[Any, Any], dict[str, str]]:
    """A sheet's data with its life as a plain figure, and apart from it the life and count that are dice."""
    figures, starts = _figures(record, life)
    typed, keys = dict(data), {}
    for key, field in zip(data, record.fields_named(data), strict=True):
        if field not in figures:
            continue
        if data[key] not in (None, "") and not is_nothing(data[key]):
            keys[field] = key
        elif f"max_{field}" in starts:
            del typed[key]
    for limit, now in starts.items():
        # Someone with only a maximum starts at it.
        if limit in keys and now not in keys:
            key = keys[limit]
            keys[now], typed[now] = now, typed[key] if str(typed[key]).isdigit() else typed.pop(key)
    dice = {}
    for field in (life, "count"):
        if field not in keys or not isinstance(text := typed.get(keys[field]), str) or text.isdigit():
            continue
        text, limit = fold(text[:_LETTERS_READ]), f"max_{field}"
        if found := _AVERAGE_AND_DICE.fullmatch(text):
            typed[keys[field]] = found[1]
        elif (found := _NOW_AND_MOST.fullmatch(text)) and limit in starts and limit not in keys:
            typed[keys[field]], typed[limit] = found[1], found[2]
        elif _DICE.search(text):
            dice[field] = typed.pop(keys[field])
    return typed, dice


@cache
def _figures(record: "type[Record]", life: str) -> tuple[set[str], dict[str, str]]:
    """The fields to settle, and for each maximum the field that it limits."""
    limits = (field for field in record.abouts() if field.startswith("max_"))
    starts = {limit: now for limit in limits if (now := record.field_named(limit.removeprefix("max_")))}
    return {life, "count", *starts, *starts.values()}, starts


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

"""The elements: their names, which dominates which, and which feed one another (S5, S8)."""

from collections.abc import Mapping
from typing import Annotated

from pydantic import BeforeValidator

from combatkit.engine import Several, tidy_name
from combatkit.messages import Text, msg_in, tr
from combatkit.words import fold, nearest, quoted

ORIGINALS = {"fire": "огонь", "wind": "воздух", "lightning": "молния", "earth": "земля", "water": "вода"}
"""In the order of the wheel: each dominates the next."""

WHEEL = {one: (other,) for one, other in zip(ORIGINALS, [*list(ORIGINALS)[1:], "fire"], strict=True)}
FEEDS = {"wind": "fire", "water": "lightning"}

_SHOWN = {
    "fire": msg_in("term", "fire"),
    "wind": msg_in("term", "wind"),
    "lightning": msg_in("term", "lightning"),
    "earth": msg_in("term", "earth"),
    "water": msg_in("term", "water"),
}

_SPELLINGS = {
    **{name: name for name in ORIGINALS},
    **{original: name for name, original in ORIGINALS.items()},
    "air": "wind",
    "ветер": "wind",
}


def element_text(element: str) -> Text:
    """An element of the user's own stays as it was typed."""
    return _SHOWN.get(element, element)


def element_name(typed: object) -> str:
    """One of the five, or any other, such as ice, that does not look like a slip for one of them."""
    name = tidy_name(typed).lower()
    if fold(name) in _SPELLINGS:
        return _SPELLINGS[fold(name)]
    if meant := nearest(name, _SPELLINGS, cutoff=0.75):
        raise ValueError(tr("{typed} is not known. Did you mean {meant}?", typed=quoted(typed), meant=meant))
    return name


def _each_once(wheel: object) -> object:
    if isinstance(wheel, Mapping) and len(set(map(element_name, wheel))) < len(wheel):
        raise ValueError(tr("names one element twice"))
    return wheel


Element = Annotated[str, BeforeValidator(element_name)]
Wheel = Annotated[dict[Element, Several[Element]], BeforeValidator(_each_once)]

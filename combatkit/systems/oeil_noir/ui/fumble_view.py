"""The fumble table as a picture, for the fight and for the live table."""

from fractions import Fraction

from combatkit.engine import Reading, readings
from combatkit.messages import tr
from combatkit.systems.oeil_noir import rulebook
from combatkit.systems.oeil_noir.rules.fumbles import MISHAPS, FumbleRoll, Mishap
from combatkit.view.markup import Child, Html, h
from combatkit.view.parts import badge, chance_bar, term

_STAND_INS = {
    "fall": rulebook.PRONE,
    "drop": rulebook.PICKUP,
    "throw": rulebook.PICKUP,
    "again": rulebook.LAST_ROW,
}


def final_chance(roll: FumbleRoll, key: str) -> Fraction | None:
    """The chance of ending on a mishap, once any 20 has been thrown again."""
    chances = readings(roll)
    again = chances.get(Reading(None, "again"), Fraction())
    if key == "again" or again == 1:
        return None
    return chances.get(Reading(None, key), Fraction()) / (1 - again)


def row_title(roll: FumbleRoll, key: str) -> str:
    return str(MISHAPS[roll.last_row if key == "again" else key].title)


def span_of(mishap: Mishap) -> str:
    first, last = mishap.faces[0], mishap.faces[-1]
    return f"{first}–{last}" if last > first else str(first)


def draw_fumbles(roll: FumbleRoll, thrown: int | None, *, whole: bool = True) -> Html:
    lit = roll.row(thrown) if thrown else None
    rows = [
        h(
            "div.oeil-mishap",
            h("b.oeil-span", span_of(mishap)),
            h(
                "div",
                h("b", term(row_title(roll, key).capitalize(), mishap.original)),
                _badge(roll, key),
                h("div.oeil-remark", mishap.effect),
            ),
            None if (chance := final_chance(roll, key)) is None else chance_bar(chance),
            role="listitem",
            aria_current="true" if key == lit else None,
        )
        for key, mishap in MISHAPS.items()
        if whole or key == lit
    ]
    return h("div.oeil-mishaps", rows, role="list", aria_label=tr("Fumbled parries"))


def _badge(roll: FumbleRoll, key: str) -> Child:
    if key not in _STAND_INS or (key == "again" and not roll.last_row_is_ours):
        return None
    return " ", badge("stand-in", _STAND_INS[key].explanation)

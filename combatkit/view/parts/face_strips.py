"""Every value of a roll in a row, each marked with what it comes to."""

from collections.abc import Mapping
from fractions import Fraction
from itertools import groupby
from typing import Any, Protocol

from combatkit.messages import Text
from combatkit.view.markup import Child, Html, h
from combatkit.view.parts.gauges import OUTCOME_GLYPHS, OUTCOME_NAMES

_MOST_FACES = 24
_TALLEST = 30
_RARE = ("critical", "fumble")


class Judged(Protocol):
    """A roll that has something to pass, as far as its strip needs it."""

    @property
    def dice(self) -> Any: ...

    def read(self, natural: int, faces: tuple[int, ...]) -> Any: ...


def face_strip(roll: Judged, thrown: int | None = None) -> Child:
    """Values that are not equally likely get columns. A roll with too many for one row gets no strip."""
    chances: Mapping[int, Fraction] = roll.dice.chances()
    if len(chances) > _MOST_FACES:
        return None
    outcomes = {value: roll.read(value, ()).outcome for value in sorted(chances)}
    likeliest, even = max(chances.values()), len(set(chances.values())) == 1
    faces = [
        h(
            "span",
            OUTCOME_GLYPHS[outcome] if outcome in _RARE else None,
            None if even else h("i", style=f"height:{_TALLEST * float(chances[value] / likeliest):.0f}px"),
            h("b", value),
            data_outcome=outcome,
            data_thrown=value == thrown,
        )
        for value, outcome in outcomes.items()
    ]
    return h("span.ck-faces", faces, role="img", aria_label=_described(outcomes))


def face_key(meanings: Mapping[str, Text]) -> Html:
    """What the marks of a strip mean, by outcome."""
    entries = [
        h(
            "span",
            h("b", OUTCOME_GLYPHS[outcome] if outcome in _RARE else None, aria_hidden="true"),
            meaning,
            data_outcome=outcome,
        )
        for outcome, meaning in meanings.items()
    ]
    return h("div.ck-face-key", entries)


def _described(outcomes: Mapping[int, str]) -> str:
    runs = ((outcome, list(values)) for outcome, values in groupby(outcomes, outcomes.__getitem__))
    return ", ".join(
        f"{'–'.join(map(str, sorted({run[0], run[-1]})))}: {OUTCOME_NAMES[outcome]}" for outcome, run in runs
    )

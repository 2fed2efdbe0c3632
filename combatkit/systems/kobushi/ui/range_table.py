"""The live table of ranges: a converter, and the line with two pieces to move."""

import re

from combatkit.errors import InputError
from combatkit.systems.kobushi import rulebook
from combatkit.systems.kobushi.rules.ranges import (
    BANDS,
    RANGES,
    band_of,
    metres_text,
    reaches,
    squares_text,
    too_close,
)
from combatkit.systems.kobushi.ui.drawings import badges, field, heading, token
from combatkit.view.calculator import Calculator, Rows, Select, Text
from combatkit.view.markup import Child, Html, h, join
from combatkit.view.parts import button, term
from combatkit.words import fold, quoted

_PIECES = {"hero": "Hero", "adversary": "Adversary"}


class Ranges(Calculator):
    name = "ranges"
    title = "Ranges"
    original = "Tabla de Distancias"
    about = "Turn metres or squares into a range, and see what reaches across our line of four spots."
    rules = ("K1", "K4")
    inputs = (
        Text("distance", "Distance", "10"),
        Select("unit", "In", ("metres", "squares")),
        Select("hero", "Hero's spot", RANGES, "near", hidden=True),
        Select("adversary", "Adversary's spot", RANGES, hidden=True),
    )

    @property
    def _distance(self) -> float:
        typed = self.values["distance"]
        if not re.fullmatch(r"[0-9]{1,9}([.,][0-9]{0,2})?", fold(typed)):
            raise InputError(f"Distance must be a number such as 10 or 2.5, not {quoted(typed)}.")
        return float(fold(typed).replace(",", "."))

    @property
    def _band(self) -> int:
        return band_of(self._distance, self.values["unit"])

    def _spot(self, piece: str) -> int:
        return RANGES.index(self.values[piece])

    def summary(self) -> str:
        band = BANDS[self._band]
        unit = "m" if self.values["unit"] == "metres" else "square" if self._distance == 1 else "squares"
        return f"A target {self._distance:.12g} {unit} away is {band.name} ({band.original})."

    def rows(self) -> Rows:
        return [
            {
                "range": band.name,
                "original": band.original,
                "metres": metres_text(gap),
                "squares": squares_text(gap),
                "melee": _reach_text("melee", gap),
                "ranged": _reach_text("ranged", gap),
                "this distance": gap == self._band,
            }
            for gap, band in enumerate(BANDS)
        ]

    def draw(self) -> Html:
        ruler = [
            h(
                "div.kobushi-band",
                h("b", "▶ " * (gap == self._band), term(band.name, band.original)),
                h("span", metres_text(gap)),
                h("span", squares_text(gap)),
                aria_current="true" if gap == self._band else None,
            )
            for gap, band in enumerate(BANDS)
        ]
        apart = abs(self._spot("hero") - self._spot("adversary"))
        reach = f"Melee: {_reach_text('melee', apart)}. Ranged: {_reach_text('ranged', apart)}."
        return join(
            heading("The game's table", badges(rulebook.BOUNDARIES)),
            h("div.kobushi-ruler", ruler),
            heading(f"On the line, they are {RANGES[apart]}", h("span", reach), badges(rulebook.SPOTS)),
            field(self._on_spot, "the hero", self._spot("hero")),
        )

    def _on_spot(self, spot: int) -> Child:
        return [
            token(label, side, piece == "adversary")
            if self._spot(piece) == spot
            else button(
                f"{label} here",
                "set",
                f"{piece}:{RANGES[spot]}",
                class_="kobushi-place",
                aria_label=f"{label} here: {RANGES[spot]}",
            )
            for side, (piece, label) in enumerate(_PIECES.items())
        ]


def _reach_text(kind: str, gap: int) -> str:
    if not reaches(kind, gap):
        return "out of reach"
    return "disadvantage" if too_close(kind, gap, point_blank=False) else "in reach"

"""The live table of ranges: a converter, and the line with two pieces to move."""

import re

from combatkit.errors import InputError
from combatkit.messages import later, msg, msg_in, tr, tr_n
from combatkit.messages import term as tr_term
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
from combatkit.systems.kobushi.ui.drawings import field, heading, token
from combatkit.view.calculator import Calculator, Rows, Select, Text
from combatkit.view.cells import adds_to
from combatkit.view.markup import Child, Html, h, join
from combatkit.view.parts import badges, button, term
from combatkit.words import fold, number, quoted

_PIECES = {"hero": msg("Hero"), "adversary": msg("Adversary")}
_PLACE = {"hero": msg("Hero here"), "adversary": msg("Adversary here")}


class Ranges(Calculator):
    name = "ranges"
    title = msg("Ranges")
    original = "Tabla de Distancias"
    about = msg("Turn metres or squares into a range, and see what reaches across our line of four spots.")
    rules = ("K1", "K4")
    inputs = (
        Text("distance", msg("Distance"), "10"),
        Select("unit", msg_in("unit", "In"), {"metres": msg("metres"), "squares": msg("squares")}),
        Select("hero", msg("Hero's spot"), RANGES, "near", hidden=True),
        Select("adversary", msg("Adversary's spot"), RANGES, hidden=True),
    )

    @property
    def _distance(self) -> float:
        typed = self.values["distance"]
        if not re.fullmatch(r"[0-9]{1,9}([.,][0-9]{0,2})?", fold(typed)):
            raise InputError(
                tr("Distance must be a number such as 10 or 2.5, not {typed}.", typed=quoted(typed))
            )
        return float(fold(typed).replace(",", "."))

    @property
    def _band(self) -> int:
        return band_of(self._distance, self.values["unit"])

    def _spot(self, piece: str) -> int:
        return RANGES.index(self.values[piece])

    def summary(self) -> str:
        band, distance = BANDS[self._band], number(self._distance, ".12g")
        name = tr_term(band.name)
        if adds_to(name, band.original):
            name = f"{name} ({band.original})"
        if self.values["unit"] == "metres":
            return tr("A target {distance} m away is {range}.", distance=distance, range=name)
        return tr_n(
            "A target {distance} square away is {range}.",
            "A target {distance} squares away is {range}.",
            int(self._distance) if self._distance.is_integer() else self._distance,
            distance=distance,
            range=name,
        )

    def rows(self) -> Rows:
        return [
            {
                "range": tr_term(band.name),
                msg("original"): band.original,
                msg("metres"): metres_text(gap),
                msg("squares"): squares_text(gap),
                "melee": _reach_text("melee", gap),
                "ranged": _reach_text("ranged", gap),
                msg("this distance"): gap == self._band,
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
        reach = tr(
            "Melee: {melee}. Ranged: {ranged}.",
            melee=_reach_text("melee", apart),
            ranged=_reach_text("ranged", apart),
        )
        title = tr("On the line, they are {range}", range=later(tr_term, RANGES[apart]))
        return join(
            heading(tr("The game's table"), badges([rulebook.BOUNDARIES])),
            h("div.kobushi-ruler", ruler),
            heading(title, h("span", reach), badges([rulebook.SPOTS])),
            field(self._on_spot, tr("the hero"), self._spot("hero")),
        )

    def _on_spot(self, spot: int) -> Child:
        return [
            token(str(label), side, piece == "adversary")
            if self._spot(piece) == spot
            else button(
                _PLACE[piece],
                "set",
                f"{piece}:{RANGES[spot]}",
                class_="kobushi-place",
                aria_label=f"{_PLACE[piece]}: {tr_term(RANGES[spot])}",
            )
            for side, (piece, label) in enumerate(_PIECES.items())
        ]


def _reach_text(kind: str, gap: int) -> str:
    if not reaches(kind, gap):
        return tr("out of reach")
    return tr_term("disadvantage") if too_close(kind, gap, point_blank=False) else tr("in reach")

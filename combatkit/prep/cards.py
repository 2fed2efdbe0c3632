"""Fighters' cards, to print and cut out."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from combatkit.engine.core.cast import members
from combatkit.engine.core.system import System
from combatkit.engine.history.history import History
from combatkit.engine.sheets.sheet import Sheet
from combatkit.errors import InputError
from combatkit.prep.documents import Document
from combatkit.prep.handouts import MARKS
from combatkit.prep.rosters import Roster
from combatkit.prep.rosters.cells import cell_words
from combatkit.prep.shapes import shapes_of
from combatkit.view.cells import cell_text, heading_of
from combatkit.view.markup import Child, Html, h
from combatkit.view.static import SIDE_COLOURS
from combatkit.words import listed, plural

MOST_CARDS = 500
_MOST_BOXES = 60
_STAND_IN = MARKS["stand-in"]
_ROW_HEIGHT, _MOST_HEIGHT = 300, 900


class _Fighter(NamedTuple):
    name: str
    sheet: Any
    side: str | None


def roster_cards(roster: Roster) -> Document:
    system = roster.system
    fighters = []
    for entry, plain in roster.items():
        sheet = system.sheet.read(plain)
        fighters += [_Fighter(name, sheet, system.side(sheet)) for name in members(entry, sheet)]
        if len(fighters) > MOST_CARDS:
            raise InputError(f"At most {MOST_CARDS} cards are made at once. Choose some with .pick(names).")
    if not fighters:
        raise InputError("This roster has no fighters, so there are no cards to make.")
    return _document(system, fighters)


def fight_cards(history: History) -> Document:
    """The fighters as they entered the fight."""
    cast = history.cast
    return _document(cast.system, list(map(_Fighter, cast.names, cast.sheets, cast.sides)))


def _document(system: System, fighters: Sequence[_Fighter]) -> Document:
    sides = list(dict.fromkeys(fighter.side for fighter in fighters))
    cards = [
        _card(system, each, SIDE_COLOURS[sides.index(each.side) % len(SIDE_COLOURS)]) for each in fighters
    ]
    outline = [f"{plural(len(cards), 'card')}: {listed(fighter.name for fighter in fighters)}."]
    height = min(_ROW_HEIGHT * ((len(cards) + 1) // 2) + 60, _MOST_HEIGHT)
    return Document("Fighters' cards", f"{system.name}-cards.html", h("main.cards", cards), outline, height)


def _card(system: System, fighter: _Fighter, colour: str) -> Html:
    sheet, life = fighter.sheet, system.life.name
    given, ours = sheet.plain(), sheet.stand_ins
    values = sheet.model_dump(mode="json", by_alias=True)
    own_lines = system.sheet_panel.card_lines(sheet) if system.sheet_panel else {}
    figures, traits, lists = [], [], []
    for field, shape in shapes_of(system.sheet).items():
        label, value = heading_of(field), values[field]
        if field == life or field in Sheet.model_fields or value is None:
            continue
        if shape.nested:
            if lines := own_lines.get(field) or (field in given and cell_words(shape, given[field])):
                items = [h("li", line) for line in lines]
                lists += [h("h3", label), h("ul", items, class_=None if shape.inner.nested else "inline")]
        elif shape.kind in ("number", "dice") and (field in given or field in ours):
            mark = h("sup", _STAND_IN) if field in ours else None
            figures.append(h("div", h("dt", label), h("dd", cell_text(value), mark)))
        elif field in given and value is not False:
            traits.append(label if value is True else f"{label}: {value}")
    left = getattr(sheet, life)
    most = system.life.limit(sheet) if system.life.most else left
    tracks = [
        _boxes(track.name, track.most, track.most, "")
        for track in system.tracks
        if isinstance(track.most, int) and not (track.quiet or track.words or track.tally)
    ]
    shown = f"{cell_text(left)}{f' of {most}' * (left != most)}{_STAND_IN * (life in ours)}"
    marked = any(values[field] is not None for field in ours)
    return h(
        "article",
        h("header", h("h2", fighter.name), h("span", fighter.side) if fighter.side != fighter.name else None),
        h("p.traits", " · ".join(traits)) if traits else None,
        _boxes(life, left, most, shown),
        tracks,
        h("dl", figures) if figures else None,
        lists,
        h("p.notes", sheet.notes) if sheet.notes else None,
        h(
            "footer",
            h("span", system.title),
            h("span", f"{_STAND_IN} our stand-in figure") if marked else None,
        ),
        style=f"--side:{colour}",
    )


def _boxes(track: str, left: int, most: int, figure: str) -> Child:
    """Boxes to tick, or a line to write on where they would be too many."""
    boxes = [h("i", "×" if number >= left else None) for number in range(most * (most <= _MOST_BOXES))]
    fives = [h("span", boxes[start : start + 5]) for start in range(0, len(boxes), 5)]
    label = h("span", heading_of(track), " ", h("b", figure))
    return h("div.track", label, h("span.boxes" if boxes else "span.blank", fives, aria_hidden="true"))

"""Fighters' cards, to print and cut out."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from combatkit.engine.core.cast import members
from combatkit.engine.core.system import System
from combatkit.engine.history.history import History
from combatkit.engine.sheet_panel import SheetPanel
from combatkit.engine.sheets.sheet import Sheet
from combatkit.errors import InputError
from combatkit.messages import Text, term, tr, tr_n
from combatkit.prep.balance.groups import read_group
from combatkit.prep.documents import Document, printed_chart
from combatkit.prep.handouts import MARKS
from combatkit.prep.rosters import Roster, cell_words
from combatkit.prep.shapes import shapes_of
from combatkit.view.cells import cell_text, heading_of
from combatkit.view.markup import Child, Html, h
from combatkit.view.static import SIDE_COLOURS
from combatkit.words import listed

MOST_CARDS = 500
_MOST_BOXES = 60
_STAND_IN = MARKS["stand-in"]
_ROW_HEIGHT, _MOST_HEIGHT = 300, 900


class _Fighter(NamedTuple):
    name: str
    sheet: Any
    side: str | None
    hidden: bool
    waiting: bool


def printed_cards(fighters: object, system: System | None = None, gm: bool = False) -> Document:
    """Unless `gm`, a hidden fighter's card has only their name, and one yet to arrive has none."""
    if isinstance(fighters, History):
        return _document(fighters.cast.system, _in_fight(fighters), gm)
    if system is None:
        if not isinstance(fighters, Roster):
            raise InputError(
                tr("Cards are made from a roster or a fight. For a file or names, add the system's name.")
            )
        system = fighters.system
    return _document(system, _in_roster(system, fighters), gm)


def _in_roster(system: System, source: object) -> list[_Fighter]:
    fighters = []
    for entry, sheet in read_group(system, source, {}).entries.items():
        names = [entry] if "count" in sheet.unthrown else members(entry, sheet)
        waiting = sheet.arrives not in (None, 1)
        fighters += [_Fighter(name, sheet, system.side(sheet), sheet.hidden, waiting) for name in names]
        if len(fighters) > MOST_CARDS:
            raise InputError(
                tr("At most {most} cards are made at once. Choose some with .pick(names).", most=MOST_CARDS)
            )
    if not fighters:
        raise InputError(tr("This roster has no fighters, so there are no cards to make."))
    return fighters


def _in_fight(history: History) -> list[_Fighter]:
    """The sheets with which they entered the fight, and the secrets as they stand now."""
    cast, now = history.cast, history.now
    return [
        _Fighter(name, cast.sheets[who], cast.sides[who], who in now.hidden, who in now.table.waiting)
        for who, name in enumerate(cast.names)
    ]


def _document(system: System, everyone: Sequence[_Fighter], gm: bool) -> Document:
    fighters = [each for each in everyone if gm or not each.waiting]
    if not fighters:
        raise InputError(tr("All of these fighters are yet to arrive. For their cards, add gm=True."))
    sides = list(dict.fromkeys(fighter.side for fighter in fighters))
    drawn = [
        h(
            "article",
            h("header", h("h2", each.name), h("span", each.side) if each.side != each.name else None),
            _unknown(system) if each.hidden and not gm else _card(system, each),
            style=f"--side:{SIDE_COLOURS[sides.index(each.side) % len(SIDE_COLOURS)]}",
        )
        for each in fighters
    ]
    names = listed(fighter.name for fighter in fighters)
    outline = [tr_n("{n:,} card: {names}.", "{n:,} cards: {names}.", len(drawn), names=names)]
    withheld = not gm and any(each.hidden or each.waiting for each in everyone)
    remark = tr("These are for the players, and keep your secrets. For your own, add gm=True.") * withheld
    height = min(_ROW_HEIGHT * ((len(drawn) + 1) // 2) + 60, _MOST_HEIGHT)
    page = h("main.cards", drawn)
    return Document(tr("Fighters' cards"), f"{system.name}-cards.html", page, outline, height, remark)


def _unknown(system: System) -> Child:
    return h("p.unknown", "?", aria_label=tr("Unknown")), h("footer", h("span", system.title))


def _card(system: System, fighter: _Fighter) -> Child:
    sheet, panel = fighter.sheet, system.sheet_panel or SheetPanel
    values = sheet.model_dump(mode="json", by_alias=True)
    given, own_lines = sheet.plain(), panel.card_lines(sheet)
    labels = {track.name: track.label(sheet)[0] for track in (system.life, *system.tracks)}
    figures, traits, lists = [], _secrets(fighter), []
    for field, shape in shapes_of(system.sheet).items():
        label, value = heading_of(labels.get(field, field)), values[field]
        if field in (system.life.name, *Sheet.model_fields, *sheet.foreign_fields):
            continue
        if shape.nested:
            if lines := own_lines.get(field) or (field in given and cell_words(shape, given[field])):
                items = [h("li", line) for line in lines]
                lists += [h("h3", label), h("ul", items, class_=None if shape.inner.nested else "inline")]
        elif value is None or field.removeprefix("max_") in labels.keys() - {field}:
            continue
        elif shape.kind in ("number", "dice"):
            if value or field in given or field in sheet.stand_ins:
                figures.append(h("div", h("dt", label), h("dd", _figure(sheet, field, value))))
        elif value is True:
            traits.append(label)
        elif field in given and value is not False and value not in labels.values():
            traits.append(tr("{field}: {value}", field=label, value=term(str(value))))
    marked = any(values[field] is not None for field in sheet.stand_ins)
    key = h("span", tr("{mark} our stand-in figure", mark=_STAND_IN)) if marked else None
    return (
        h("p.traits", " · ".join(traits)) if traits else None,
        _tracks(system, sheet),
        h("dl", figures) if figures else None,
        lists,
        printed_chart(panel.chart(sheet), "h3"),
        h("p.notes", sheet.notes) if sheet.notes else None,
        h("footer", h("span", system.title), key),
    )


def _secrets(fighter: _Fighter) -> list[str]:
    """What only the GM's cards say."""
    sheet = fighter.sheet
    traits = [term("hidden")] * fighter.hidden
    if fighter.waiting:
        late = sheet.arrives == "later"
        traits.append(tr("arrives later") if late else tr("arrives in round {round}", round=sheet.arrives))
    if dice := sheet.unthrown.get("count"):
        traits.append(tr("{field}: {value}", field=term("count"), value=dice))
    return traits


def _figure(sheet: Any, field: str, value: object) -> Child:
    most = getattr(sheet, f"max_{field}", None)
    shown = tr("{left} of {most}", left=value, most=most) if most and most != value else cell_text(value)
    return shown, h("sup", _STAND_IN) if field in sheet.stand_ins else None


def _tracks(system: System, sheet: Any) -> Child:
    life = system.life
    left = getattr(sheet, life.name)
    most = getattr(sheet, f"max_{life.name}", None) or (life.limit(sheet) if life.most else left)
    if dice := sheet.unthrown.get(life.name):
        first = _boxes(life.label(sheet)[0], 0, 0, str(dice))
    else:
        shown = cell_text(left) if left == most else tr("{left} of {most}", left=left, most=most)
        first = _boxes(life.label(sheet)[0], left, most, shown + _STAND_IN * (life.name in sheet.stand_ins))
    return first, [
        _boxes(track.label(sheet)[0], track.most, track.most, "")
        for track in system.tracks
        if isinstance(track.most, int) and not (track.quiet or track.words or track.tally)
    ]


def _boxes(track: Text, left: int, most: int, figure: str) -> Html:
    """Boxes to tick, or a line to write on where they would be too many."""
    boxes = [h("i", "×" if number >= left else None) for number in range(most * (most <= _MOST_BOXES))]
    fives = [h("span", boxes[start : start + 5]) for start in range(0, len(boxes), 5)]
    label = h("span", heading_of(track), " ", h("b", figure))
    return h("div.track", label, h("span.boxes" if boxes else "span.blank", fives, aria_hidden="true"))

"""The drawings that the fight's panel and the live tables share."""

from collections.abc import Callable, Mapping
from fractions import Fraction

from combatkit.messages import Text, msg, tr
from combatkit.messages import term as tr_term
from combatkit.systems.kobushi.rules.ranges import BANDS, RANGES, metres_text
from combatkit.view.cells import adds_to
from combatkit.view.charts import bar_chart
from combatkit.view.markup import Child, Html, h

_MOST_BARS = 200
_TAIL = Fraction(1, 500)


def heading(title: Child, *extras: Child) -> Html:
    return h("div.kobushi-heading", h("b", title), extras)


def token(name: str, side: int, adversary: bool, state: str = "", detail: Child = None) -> Html:
    """A hero is a disc and an adversary a diamond."""
    first, *rest = name.split()
    last = rest[-1] if rest else ""
    initials = first[0].upper() + (last[-3:] if last.isdigit() else last[:1].upper())
    return h(
        "span.kobushi-token",
        h("span.kobushi-piece", h("span", initials), data_adversary=adversary, aria_hidden="true"),
        h("span.kobushi-token-words", h("b", name), h("span", detail) if detail else None),
        data_side=side,
        data_state=state or None,
    )


def field(on_spot: Callable[[int], Child], viewer: Text, viewpoint: int) -> Html:
    """The line of spots, and under it the range of each from the viewer's."""
    spots = [_spot(spot, on_spot(spot), viewer, abs(spot - viewpoint)) for spot in range(len(BANDS))]
    return h("div.kobushi-field", spots, role="group", aria_label=tr("Range track"))


def _spot(spot: int, pieces: Child, viewer: Text, gap: int) -> Html:
    on_a_sheet = tr("On a sheet: range: {range}", range=RANGES[spot])
    name = h("b", tr_term(RANGES[gap]))
    if gap > 1:
        how_far = msg("{range} from {viewer}", range=name, viewer=viewer)
    else:
        how_far = msg("{range} to {viewer}", range=name, viewer=viewer)
    original = f"{BANDS[gap].original} · " * adds_to(name, BANDS[gap].original)
    return h(
        "div.kobushi-spot",
        h("div.kobushi-stand", pieces),
        h("div.kobushi-ground", h("span", tr("spot {number}", number=spot + 1), title=on_a_sheet)),
        h("div.kobushi-range", h("span", how_far), h("span.ck-muted", original, metres_text(gap))),
        data_gap=gap,
    )


def damage_chart(chances: Mapping[int, Fraction], health: int) -> Html:
    """The long thin tail of exploding dice is left off."""
    bars, left = {}, Fraction(1)
    for amount, chance in sorted(chances.items()):
        if left > _TAIL:
            bars[amount] = chance
        left -= chance
    span = range(min(bars), max(bars) + 1)
    if len(span) <= _MOST_BARS:
        bars = {amount: bars.get(amount, Fraction()) for amount in span}
    words = tr("The chance of each amount, after armour.")
    if enough := range(health, span.stop):
        words += " " + tr("Solid bars are {health} or more, enough to put the adversary out.", health=health)
    return bar_chart(bars, words, x_label=tr_term("damage"), highlight=enough or None, height=160)

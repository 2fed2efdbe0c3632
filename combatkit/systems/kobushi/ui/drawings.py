"""The drawings that the fight's panel and the live tables share."""

from collections.abc import Callable, Container, Mapping
from fractions import Fraction

from combatkit.engine import Cite, Roll
from combatkit.engine.book.rulebook import marked
from combatkit.systems.kobushi.rules.ranges import BANDS, RANGES, metres_text
from combatkit.view.charts import bar_chart
from combatkit.view.markup import Child, Html, h
from combatkit.view.parts import OUTCOME_GLYPHS, badge
from combatkit.words import percent

_MOST_FACES = 24
_MOST_BARS = 200
_TAIL = Fraction(1, 500)


def badges(*cites: Cite) -> list[Html]:
    """One badge a kind, which explains all the statements of that kind."""
    by_kind: dict[str, list[str]] = {}
    for statement in marked(cites):
        by_kind.setdefault(statement.kind, []).append(statement.explanation)
    return [badge(kind, "\n".join(texts)) for kind, texts in by_kind.items()]


def heading(title: Child, *extras: Child) -> Html:
    return h("div.kobushi-heading", h("b", title), extras)


def token(name: str, side: int, adversary: bool, state: str = "", detail: Child = None) -> Html:
    """A hero is a disc and an adversary a diamond."""
    first, *rest = name.split()
    initials = first[0].upper() + (rest[-1][0].upper() if rest else "")
    return h(
        "span.kobushi-token",
        h("span.kobushi-piece", h("span", initials), data_adversary=adversary, aria_hidden="true"),
        h("span.kobushi-token-words", h("b", name), h("span", detail) if detail else None),
        data_side=side,
        data_state=state or None,
    )


def field(on_spot: Callable[[int], Child], viewer: str, viewpoint: int) -> Html:
    """The line of spots, and under it the range of each from the viewer's."""
    spots = [
        h(
            "div.kobushi-spot",
            h("div.kobushi-stand", on_spot(spot)),
            h("div.kobushi-ground", h("span", f"spot {spot + 1}", title=f"On a sheet: range: {band.name}")),
            h(
                "div.kobushi-range",
                h("span", h("b", RANGES[gap]), f" {'from' if gap > 1 else 'to'} {viewer}"),
                h("span.ck-muted", f"{BANDS[gap].original} · {metres_text(gap)}"),
            ),
            data_gap=gap,
        )
        for spot, band in enumerate(BANDS)
        for gap in [abs(spot - viewpoint)]
    ]
    return h("div.kobushi-field", spots, role="group", aria_label="Range track")


def face_strip(roll: Roll, thrown: Container[int] = ()) -> Child:
    """Each value of the dice, as tall as it is likely, with what it comes to."""
    chances = roll.dice.chances()
    if len(chances) > _MOST_FACES:
        return None
    tallest = max(chances.values())
    faces = [
        h(
            "span.kobushi-face",
            h("span.kobushi-column", h("i", style=f"height:{float(chance / tallest):.0%}")),
            h("b", natural),
            h("span", OUTCOME_GLYPHS[outcome]),
            data_outcome=outcome,
            data_thrown=natural in thrown,
            title=f"{natural}: {outcome}, {percent(float(chance))}",
        )
        for natural, chance in chances.items()
        if (outcome := roll.read(natural, ()).outcome)
    ]
    return h("div.kobushi-faces", faces, role="img", aria_label=f"What each value of {roll.dice} comes to")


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
    enough = range(health, span.stop)
    key = f" Solid bars are {health} or more, enough to put the adversary out." if enough else ""
    words = f"The chance of each amount, after armour.{key}"
    return bar_chart(bars, words, x_label="damage", highlight=enough or None, height=160)

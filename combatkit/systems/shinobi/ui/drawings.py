"""The pictures that the fight's panel and the live tables share."""

from collections.abc import Iterable
from itertools import groupby, permutations
from math import cos, hypot, sin, tau

from combatkit.engine import Roll, sum_text
from combatkit.messages import Text, tr, tr_in
from combatkit.messages import term as tr_term
from combatkit.systems.shinobi.rules.chances import Try
from combatkit.systems.shinobi.rules.elements import ORIGINALS, element_text
from combatkit.systems.shinobi.rules.ranks import HouseRules, Rank
from combatkit.systems.shinobi.sheet import Technique
from combatkit.view.markup import Child, Html, h
from combatkit.view.parts import chance_bar, face_strip

# Strokes in a box of 24.
_ICONS = {
    "fire": "M12 2c1 5 7 7 7 13a7 7 0 0 1-14 0c0-3 1.5-4.5 3-6 .5 2 1 3 2.5 3.5C10 9 10 5 12 2z",
    "wind": "M2 9h11a3 3 0 1 0-3-3M2 13h17a3 3 0 1 0-3-3M2 17h10a2.5 2.5 0 1 1-2.5 2.5",
    "lightning": "M14 2 5 14h6l-1 8 9-12h-6z",
    "earth": "M2 20 9 5l5 9 3-4 5 10z",
    "water": "M12 2c3 5 7 9 7 13a7 7 0 0 1-14 0c0-4 4-8 7-13zM9 15a3 3 0 0 0 3 3",
}
_MOVE_ICONS = {
    "attack": "M12 2l3 7 7 3-7 3-3 7-3-7-7-3 7-3zM12 12h.01",
    "dodge": "M4 20c0-9 5-13 15-13M15 3l5 4-5 4",
    "resist": "M2 12c5-8 15-8 20 0-5 8-15 8-20 0zM12 10v4",
    "take": "M12 3v12M7 11l5 5 5-5M5 20h14",
    "concentrate": "M12 12a2 2 0 0 1 4 0 4.5 4.5 0 0 1-9 0 7 7 0 0 1 14 0 9.5 9.5 0 0 1-18 4",
}
_WHEEL_RADIUS, _NODE_RADIUS = 74, 20


def _icon(strokes: str) -> Html:
    return h("svg", h("path", d=strokes), viewBox="0 0 24 24", aria_hidden="true")


def seal(rank: Rank, element: str | None = None) -> Html:
    """A rank's letter in its element's colour."""
    return h(
        "span.shinobi-seal", rank, data_element=element, role="img", aria_label=tr("rank {rank}", rank=rank)
    )


def move_mark(word: str) -> Html:
    """In place of a seal, for a move made without a technique."""
    return h("span.shinobi-seal", _icon(_MOVE_ICONS[word]) if word in _MOVE_ICONS else None, data_plain=True)


def element_tag(element: str | None) -> Child:
    if element is None:
        return None
    icon = _icon(_ICONS[element]) if element in _ICONS else None
    return h("span.shinobi-element", icon, element_text(element), data_element=element)


def heading(mark: Html, title: Text, *facts: Child) -> Html:
    tags = h("span.shinobi-facts", [h("span", fact) for fact in facts if fact])
    return h("span.shinobi-heading", mark, h("span", h("b", title), tags))


def technique_heading(technique: Technique, *facts: Child, title: Text = "") -> Html:
    return heading(
        seal(technique.rank, technique.element),
        title or technique.name,
        element_tag(technique.element),
        tr_term(technique.kind) if technique.kind != "ninjutsu" else None,
        tr_term("area") if technique.area else None,
        *facts,
    )


def damage_text(amount: int) -> str:
    return tr("{amount} damage", amount=amount) if amount else tr("no damage")


def roll_words(roll: Roll) -> str:
    """`d10 + 3`, with the bonuses added up."""
    bonus = sum(term.value for term in roll.terms)
    return f"d10 {'−' if bonus < 0 else '+'} {abs(bonus)}" if bonus else "d10"


def roll_sum(roll: Roll) -> str:
    return sum_text(roll.terms, "d10")


def escape_chart(tries: Iterable[Try], due: bool = False) -> Html:
    """`due` marks the first try as the one that the fight waits for."""
    head = h(
        "div.shinobi-try.shinobi-caption",
        *(h("span", w) for w in (tr_in("noun", "Roll"), tr("Faces that escape"), tr("Free by then"))),
    )
    posts = [
        h(
            "div.shinobi-post",
            h("b", tr("Post {post}", post=post)),
            [
                h(
                    "div.shinobi-try",
                    h("span", roll_words(each.roll), title=roll_sum(each.roll)),
                    face_strip(each.roll),
                    chance_bar(each.free),
                    data_due=due and not place,
                )
                for place, each in group
            ],
        )
        for post, group in groupby(enumerate(tries), key=lambda pair: pair[1].post)
    ]
    return h("div.shinobi-escape", h("div.shinobi-post", h("span"), head), posts)


def wheel(rules: HouseRules, attack: str | None, guard: str | None) -> Html:
    """Each arrow runs from an element to one that it dominates."""
    turns = {name: tau * place / len(ORIGINALS) for place, name in enumerate(ORIGINALS)}
    spots = {name: (_WHEEL_RADIUS * sin(turn), -_WHEEL_RADIUS * cos(turn)) for name, turn in turns.items()}
    pairs = [pair for pair in permutations(spots, 2) if rules.dominates(*pair)]
    arrows = [_arrow(spots[one], spots[other], (one, other) == (guard, attack)) for one, other in pairs]
    nodes = [
        _node(name, spot, [role for role, its in (("attack", attack), ("guard", guard)) if its == name])
        for name, spot in spots.items()
    ]
    said = " ".join(
        tr("{one} dominates {other}.", one=element_text(one), other=element_text(other))
        for one, other in pairs
    )
    return h("svg.shinobi-wheel", arrows, nodes, viewBox="-118 -126 236 244", role="img", aria_label=said)


def _arrow(start: tuple[float, float], end: tuple[float, float], lit: bool) -> Html:
    length = hypot(end[0] - start[0], end[1] - start[1])
    across, down = (end[0] - start[0]) / length, (end[1] - start[1]) / length
    turned = "matrix({:.3f} {:.3f} {:.3f} {:.3f} {:.1f} {:.1f})".format(across, down, -down, across, *start)
    shaft = f"M{_NODE_RADIUS + 5} 0H{length - _NODE_RADIUS - 6:.1f}m-7 -5 7 5-7 5"
    return h("path.shinobi-arrow", d=shaft, transform=turned, data_lit=lit)


def _node(name: str, spot: tuple[float, float], roles: list[str]) -> Html:
    outward = -1 if spot[1] < 0 else 1
    shift = 0 if outward > 0 else round(spot[0] / 4)
    return h(
        "g",
        h("circle", r=_NODE_RADIUS),
        h("path", d=_ICONS[name], transform="translate(-12 -12)"),
        h("text", element_text(name), x=shift, y=outward * 30),
        h("text.shinobi-role", ", ".join(map(tr_term, roles)), x=shift, y=outward * 43) if roles else None,
        transform="translate({:.1f} {:.1f})".format(*spot),
        data_element=name,
        data_chosen=bool(roles),
    )

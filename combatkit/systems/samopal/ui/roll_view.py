"""Drawings of a roll: its sum as tiles, and a d100 as a ruler."""

from collections.abc import Iterable

from combatkit.engine import Cite, Roll, Statement, Term, marked, mean_total, pass_chance
from combatkit.messages import Text, tr
from combatkit.messages import term as tr_term
from combatkit.systems.samopal.rules.rolls import D100Roll
from combatkit.view.markup import Child, Html, h
from combatkit.view.parts import badges, die, outcome_tag
from combatkit.words import percent

_FACES = 100


def stand_ins(cites: Iterable[Cite]) -> list[Statement]:
    """The figures of our own that a result rests on."""
    return [each for each in marked(cites) if each.kind == "stand-in"]


def needs_text(roll: D100Roll, *, brief: bool = False) -> str:
    if roll.lowest_face <= 1:
        return tr("cannot fail")
    if roll.lowest_face > _FACES:
        return tr("cannot pass")
    return (
        tr("needs {face}+", face=roll.lowest_face)
        if brief
        else tr("needs {face}+ on the die", face=roll.lowest_face)
    )


def span_text(roll: Roll) -> str:
    """The least and the most that a roll can come to."""
    least, most = (max(0, roll.total(pick(roll.dice.chances()))) for pick in (min, max))
    return str(least) if least == most else f"{least}–{most}"


def draw_roll(roll: Roll, natural: int | None = None, dice: Child = None) -> Html:
    """`natural` is None for a roll still to be thrown."""
    thrown: Child = dice or (die(roll.dice.sides[0]) if len(roll.dice.sides) == 1 else str(roll.dice))
    tiles = [_tile(thrown if dice or natural is None else natural, str(roll.dice)), _added(roll.terms)]
    if natural is not None:
        tiles += [_sign("="), _tile(_figure(roll.total(natural)), tr("total"), "total")]
    if not isinstance(roll, D100Roll):
        if natural is None:
            tiles += [
                _sign("="),
                _tile(span_text(roll), tr("{mean:.1f} on average", mean=float(mean_total(roll))), "total"),
            ]
        return h("div.samopal-roll", h("div.samopal-sum", tiles, badges(stand_ins(roll.cites))))
    outcome = None if natural is None else roll.read(natural, ()).outcome
    relation = {None: tr("must beat"), "success": tr("beats")}.get(outcome) or tr("does not beat")
    tiles += [
        _sign(relation),
        _tile(roll.goal[0].value, tr_term("difficulty"), "goal"),
        _added(roll.goal[1:], "goal"),
    ]
    tag = outcome_tag(outcome) if outcome else None
    return h(
        "div.samopal-roll",
        h("div.samopal-sum", tiles, badges(stand_ins(roll.cites)), tag),
        _ruler(roll, natural),
    )


def _figure(value: int) -> str:
    return str(value).replace("-", "−")


def _sign(sign: str) -> Html:
    return h("span.samopal-sign", sign)


def _tile(figure: Child, label: Text, kind: str | None = None) -> Html:
    return h("span.samopal-tile", h("b", figure), h("small", label), data_kind=kind)


def _added(parts: Iterable[Term], kind: str | None = None) -> Child:
    return [
        (_sign("−" if each.value < 0 else "+"), _tile(abs(each.value), each.label, kind)) for each in parts
    ]


def _ruler(roll: D100Roll, natural: int | None) -> Html:
    """The hundred faces, from those that fail to those that pass."""
    failing = _FACES - int(pass_chance(roll) * _FACES)
    zones = [
        h("span.samopal-zone", glyph, data_outcome=outcome, style=f"width:{last - first + 1}%")
        for outcome, glyph, first, last in (
            ("failure", "✕", 1, failing),
            ("success", "✓", failing + 1, _FACES),
        )
        if first <= last
    ]
    needle = None if natural is None else h("span.samopal-needle", natural, style=f"left:{natural - 0.5}%")
    chance = f"{needs_text(roll).capitalize()}: {percent(float(pass_chance(roll)))}"
    return h(
        "div.samopal-ruler",
        h("div.samopal-scale", zones, needle, aria_hidden="true"),
        h(
            "div.samopal-scale-ends",
            h("span", 1, aria_hidden="true"),
            chance,
            h("span", _FACES, aria_hidden="true"),
        ),
    )

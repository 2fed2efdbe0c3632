"""Dice that look like dice."""

from functools import lru_cache

from combatkit.messages import current_language, tr, tr_in
from combatkit.view.markup import Html, h

_PIPS = {
    1: [(20, 20)],
    2: [(12, 28), (28, 12)],
    3: [(12, 28), (20, 20), (28, 12)],
    4: [(12, 12), (28, 12), (12, 28), (28, 28)],
    5: [(12, 12), (28, 12), (20, 20), (12, 28), (28, 28)],
    6: [(12, 11), (28, 11), (12, 20), (28, 20), (12, 29), (28, 29)],
}
# Each outline in a box of 40, with the height at which its number sits best.
_SHAPES = {
    4: ("M20 2 39 36H1Z", 25),
    6: ("M10 3H30Q37 3 37 10V30Q37 37 30 37H10Q3 37 3 30V10Q3 3 10 3Z", 20),
    8: ("M20 1 39 20 20 39 1 20Z", 20),
    10: ("M20 1 38 17V25L20 39 2 25V17Z", 21),
    12: ("M20 1 39 15 32 38H8L1 15Z", 22),
    20: ("M20 1 37 10.5V29.5L20 39 3 29.5V10.5Z", 20),
}
_ANY_OTHER = ("M12 2H28L38 12V28L28 38H12L2 28V12Z", 20)


def die(
    sides: int, face: int | None = None, kept: bool = True, exploded: bool = False, drawn: bool = False
) -> Html:
    """One die. With no `face` it is not thrown yet; `drawn` says that the seed threw it."""
    return _die(sides, face, kept, exploded, drawn, current_language())


@lru_cache(maxsize=1024)
def _die(sides: int, face: int | None, kept: bool, exploded: bool, drawn: bool, language: str) -> Html:
    """Its description is worded, so each language has drawings of its own."""
    outline, middle = _SHAPES.get(sides, _ANY_OTHER)
    if sides == 6 and face in _PIPS:
        marks = [h("circle", cx=x, cy=y, r=3.4) for x, y in _PIPS[face]]
    else:
        shown = f"d{sides}" if face is None else str(face)
        size = min(17, 42 // len(shown)) - (3 if sides == 4 or face is None else 0)
        marks = [h("text", shown, x=20, y=middle, font_size=max(size, 6))]
    states = {
        tr_in("die", "dropped"): not kept,
        tr_in("die", "exploded"): exploded,
        tr_in("die", "from the seed"): drawn,
    }
    described = ", ".join(
        [
            tr("d{sides}: not thrown", sides=sides) if face is None else f"d{sides}: {face}",
            *(word for word in states if states[word]),
        ]
    )
    return h(
        "svg.ck-die",
        h("title", described),
        h("path.ck-die-body", d=outline),
        marks,
        None if kept else h("path.ck-die-strike", d="M3 37 37 3"),
        h("path.ck-die-burst", d="m35-3 2 5 6 1-4 4 1 6-5-3-5 3 1-6-4-4 6-1z") if exploded else None,
        viewBox="0 0 40 40",
        role="img",
        aria_label=described,
        data_unthrown=face is None,
        data_dropped=not kept,
        data_drawn=drawn,
    )

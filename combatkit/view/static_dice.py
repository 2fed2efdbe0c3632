"""Dice drawn with inline styles alone, which is all that an untrusted notebook keeps."""

from combatkit.view.markup import Html, h

_DIE = "display:inline-block;min-width:1.7em;margin:1px;line-height:1.7;text-align:center;font-weight:600"
_PIPS = "⚀⚁⚂⚃⚄⚅"


def static_die(sides: int, face: int, kept: bool = True, exploded: bool = False) -> Html:
    """One die. A dropped one is dashed and struck out; an exploded one has a `!`."""
    return static_face(str(face).replace("-", "−"), f"d{sides}", sides == 6, kept, exploded)


def static_face(shown: str, title: str, square: bool, kept: bool = True, exploded: bool = False) -> Html:
    style = f"{_DIE};border-radius:{'5px' if square else '40%'};border:2px "
    if not kept:
        style += "dashed;opacity:0.5;text-decoration:line-through"
    elif exploded:
        style += "solid #e07b1a;background:rgba(224,123,26,0.2)"
    else:
        style += "solid;background:rgba(128,128,128,0.12)"
    return h(
        "span",
        shown,
        "!" * exploded,
        style=style,
        title=title + ", exploded" * exploded + ", not kept" * (not kept),
    )

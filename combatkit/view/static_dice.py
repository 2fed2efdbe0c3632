"""Dice drawn with inline styles alone, which is all that an untrusted notebook keeps."""

from combatkit.messages import tr
from combatkit.view.markup import Html, h

_PIPS = "⚀⚁⚂⚃⚄⚅"
_PIPPED = "display:inline-block;font-size:36px;line-height:32px;vertical-align:top"
_NUMBERED = (
    "display:inline-block;min-width:22px;margin:3px 2px;padding:0 1px;border:2px solid;vertical-align:top;"
    "font-size:14px;line-height:24px;text-align:center;border-radius:{}px"
)


def static_die(sides: int, face: int, kept: bool = True, exploded: bool = False) -> Html:
    """A d6 with its pips, or another die with its number. One that is not kept is struck out."""
    if sides == 6:
        return _die(_PIPS[face - 1], f"d6: {face}", _PIPPED, kept, exploded)
    return _die(h("b", face), f"d{sides}: {face}", _NUMBERED.format(10), kept, exploded)


def static_fate_die(face: int, kept: bool = True, exploded: bool = False) -> Html:
    return _die(
        h("b", "−\u00a0+"[face + 1]), tr("Fate die: {face}", face=face), _NUMBERED.format(4), kept, exploded
    )


def _die(shown: str, title: str, style: str, kept: bool, exploded: bool) -> Html:
    if exploded:
        title, style = tr("{die}, exploded", die=title), style + ";color:#d9730d"
    if not kept:
        title, style = tr("{die}, not kept", die=title), style + ";opacity:0.45;text-decoration:line-through"
    return h(
        "span",
        shown,
        h("b", "!", style="font-size:16px;vertical-align:top") if exploded else None,
        title=title,
        style=style,
    )

"""What the displays of rolls and of odds share. Styles are inline, and greys suit either theme."""

from collections.abc import Iterable

from combatkit.view.markup import Child, Html, h

GREEN = "rgba(46,160,67,{})"
RED = "rgba(229,72,77,{})"


def card(*children: Child) -> Html:
    return h(
        "div.tex2jax_ignore.mathjax_ignore",
        children,
        style="padding:2px 12px;border-left:3px solid rgba(128,128,128,0.4);overflow-x:auto",
    )


def small_print(lines: Iterable[Child]) -> list[Html]:
    return [h("div", line, style="font-size:0.9em;opacity:0.75") for line in lines]

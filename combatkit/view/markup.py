"""HTML built so that text is always escaped."""

from collections.abc import Iterable
from typing import TypeAlias

from markupsafe import Markup, escape

from combatkit.messages import Message, Text, shown

Html: TypeAlias = Markup
Child: TypeAlias = "Text | int | float | Iterable[Child] | None"

_VOID_TAGS = frozenset({"br", "hr", "input", "meta"})


def h(selector: str, /, *children: Child, **attributes: object) -> Html:
    """One element: `h("td.ck-risk", 3, data_do="play")`.

    Underscores in an attribute become hyphens, `True` gives a bare attribute, `None` and `False`
    leave it out, and `class_` adds to the selector's classes.
    """
    tag, *classes = selector.split(".")
    if extra := attributes.pop("class_", None):
        classes.append(str(extra))
    opening = f'{tag} class="{escape(" ".join(classes))}"' if classes else tag
    for name, value in attributes.items():
        if value is not None and value is not False:
            opening += " " + name.rstrip("_").replace("_", "-")
            opening += "" if value is True else f'="{escape(value)}"'
    if tag in _VOID_TAGS:
        return Markup(f"<{opening}>")
    return Markup(f"<{opening}>{_text_of(children)}</{tag}>")


def join(*children: Child) -> Html:
    """Several elements with no wrapper."""
    return Markup(_text_of(children))


def _text_of(child: Child) -> str:
    if child is None:
        return ""
    if isinstance(child, Markup):
        return child
    if isinstance(child, Message):
        return child.worded(_piece)
    if isinstance(child, str) or not isinstance(child, Iterable):
        return escape(shown(child))
    return "".join([_text_of(each) for each in child])


def _piece(piece: object) -> str:
    return piece.worded(_piece) if isinstance(piece, Message) else escape(piece)

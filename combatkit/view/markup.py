"""HTML built so that text is always escaped."""

import re
from collections.abc import Callable, Iterable
from functools import cache, lru_cache, partial
from typing import TypeAlias

from markupsafe import Markup, escape

from combatkit.messages import Message, Text, shown

Html: TypeAlias = Markup
Child: TypeAlias = "Text | int | float | Iterable[Child] | None"

_VOID_TAGS = frozenset({"br", "hr", "input", "meta"})
_SPECIAL = re.compile("[&<>'\"]")
# `Markup(text)` would first look for other things that it can be made from, once for every element.
_safe: Callable[[str], Html] = partial(str.__new__, Markup)


def h(selector: str, /, *children: Child, **attributes: object) -> Html:
    """One element: `h("td.ck-risk", 3, data_do="play")`.

    Underscores in an attribute become hyphens, `True` gives a bare attribute, `None` and `False`
    leave it out, and `class_` adds to the selector's classes.
    """
    if extra := attributes.pop("class_", None):
        tag, opening = _selected(selector, str(extra))
    else:
        tag, opening = _selected(selector)
    for name, value in attributes.items():
        if value is True:
            opening += f" {_attribute(name)}"
        elif value is not None and value is not False:
            opening += f' {_attribute(name)}="{_escaped(value)}"'
    if tag in _VOID_TAGS:
        return _safe(f"<{opening}>")
    return _safe(f"<{opening}>{_text_of(children)}</{tag}>")


def join(*children: Child) -> Html:
    """Several elements with no wrapper."""
    return _safe(_text_of(children))


@lru_cache(maxsize=2048)
def _selected(selector: str, *more_classes: str) -> tuple[str, str]:
    """The tag, and the same with its classes."""
    tag, *classes = selector.split(".")
    classes += more_classes
    return tag, f'{tag} class="{escape(" ".join(classes))}"' if classes else tag


@cache
def _attribute(name: str) -> str:
    return name.rstrip("_").replace("_", "-")


def _text_of(children: Iterable[Child]) -> str:
    texts: list[str] = []
    for child in children:
        if type(child) is Markup:
            texts.append(child)
        elif type(child) is str:
            texts.append(_escaped(child))
        elif child is None:
            continue
        elif isinstance(child, Message):
            texts.append(child.worded(_piece))
        elif isinstance(child, Iterable) and not isinstance(child, str):
            texts.append(_text_of(child))
        else:
            texts.append(_escaped(shown(child)))
    return "".join(texts)


def _piece(piece: object) -> str:
    return piece.worded(_piece) if isinstance(piece, Message) else _escaped(piece)


def _escaped(value: object) -> str:
    """Most values need no escaping, and finding that out is the quicker."""
    if type(value) is str and not _SPECIAL.search(value):
        return value
    return str(value) if type(value) is int else escape(value)

"""Surfaces and words: the frame, its sections, and small labels."""

from collections.abc import Iterable
from typing import Literal, Protocol

from combatkit import messages
from combatkit.messages import Text, msg_in, tr
from combatkit.view.cells import adds_to
from combatkit.view.markup import Child, Html, h
from combatkit.view.screen import ALERT_SLOT

Tone = Literal["plain", "accent", "good", "warn", "bad"]

_KINDS = {"stand-in": msg_in("term", "stand-in"), "ruling": msg_in("term", "ruling")}


class Explained(Protocol):
    """A statement of a rulebook, as far as its badge needs it."""

    @property
    def kind(self) -> str: ...

    @property
    def explanation(self) -> Text: ...


def frame(
    title: Child, *children: Child, original: str | None = None, subtitle: Child = None, tools: Child = None
) -> Html:
    """The card around a whole form. `tools` are small buttons at the right of its heading."""
    heading = h(
        "div.ck-frame-heading",
        h("div.ck-title", term(title, original), role="heading", aria_level=3),
        h("div.ck-subtitle", subtitle) if subtitle else None,
    )
    return h(
        "div.ck-frame",
        h("div.ck-frame-head", heading, h("div.ck-tools", tools) if tools else None),
        h("div.ck-frame-body", ALERT_SLOT, children),
    )


def section(title: Child, *children: Child, tools: Child = None, **attributes: object) -> Html:
    """A titled part of a form."""
    head = h(
        "div.ck-section-head",
        h("div.ck-section-title", title, role="heading", aria_level=4) if title else None,
        h("div.ck-tools", tools) if tools else None,
    )
    return h("div.ck-section", head if title or tools else None, children, **attributes)


def row(*children: Child, **attributes: object) -> Html:
    """Things side by side, which wrap when there is no room."""
    return h("div.ck-row", children, **attributes)


def term(english: Child, original: str | None = None) -> Html:
    """A term in the reader's language, with the game's own word beside it."""
    shown = messages.term(english) if type(english) is str else english
    if not adds_to(shown, original):
        return h("span.ck-term", shown)
    return h("span.ck-term", shown, " ", h("span.ck-original", original))


def badge(kind: str, explanation: Text, *, focusable: bool = True) -> Html:
    """Marks a `ruling` or a `stand-in`. One inside a button must not be focusable."""
    name = _KINDS.get(kind, kind)
    return h(
        "span.ck-badge",
        name,
        data_kind=kind,
        data_tip=explanation,
        role="note",
        aria_label=f"{name}: {explanation}",
        tabindex=0 if focusable else None,
    )


def badges(cites: Iterable[Explained | str], *, focusable: bool = True) -> list[Html]:
    """One badge for the stand-ins among a result's cites, and one for the rulings."""
    statements = [cite for cite in dict.fromkeys(cites) if not isinstance(cite, str)]
    return [
        badge(kind, explanation, focusable=focusable)
        for kind in _KINDS
        if (explanation := "\n".join(str(each.explanation) for each in statements if each.kind == kind))
    ]


def chip(*children: Child, tone: Tone = "plain", side: int | None = None, **attributes: object) -> Html:
    """A short fact. With `side`, it carries that side's colour."""
    colour = None if side is None else side % 6
    return h("span.ck-chip", children, data_tone=tone, data_side=colour, **attributes)


def note(*children: Child, tone: Tone = "plain", **attributes: object) -> Html:
    """A remark set apart from the text around it."""
    return h("div.ck-note", children, data_tone=tone, **attributes)


def code_block(text: str) -> Html:
    """Text to be typed or pasted, with a button that copies it."""
    copy = h("button.ck-button", tr("Copy"), type="button", data_kind="quiet", data_copy=text)
    return h("div.ck-code", h("pre", h("code", text), tabindex=0), copy)

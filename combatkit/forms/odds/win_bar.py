"""Each side's chance as one bar, and the chance after each move."""

from __future__ import annotations

from typing import TYPE_CHECKING

from combatkit.engine.core.cast import Cast
from combatkit.engine.core.moves import Move
from combatkit.engine.history.snapshots import Action, Chose
from combatkit.engine.script.own_language import in_own_language
from combatkit.messages import tr
from combatkit.view.markup import Child, Html, h
from combatkit.view.parts import chance_bar
from combatkit.words import give_or_take, per_cent, percent

if TYPE_CHECKING:
    from combatkit.analysis.advice import Advice
    from combatkit.analysis.odds import Odds

_MOST_SIDES_NAMED = 8
_MOST_ALTERNATIVES = 8
_WIDEST_SHOWN = 0.25
"""A chance with more error than this says nothing."""


def win_bar(cast: Cast, odds: Odds | None) -> Html:
    """With no odds yet it keeps its size, and shows no figure."""
    sides, odds = cast.side_names, odds if odds and odds.error <= _WIDEST_SHOWN else None
    parts: list[tuple[str, int | None, float | None]] = [
        (side, cast.side_colour(side), odds[side] if odds else None) for side in sides
    ]
    if odds and odds.draw >= 0.0005:
        parts.insert(1 if len(sides) == 2 else len(sides), (tr("a draw"), None, odds.draw))
    fills = [h("span", data_side=colour, style=f"flex-grow:{share or 0:.4f}") for _, colour, share in parts]
    named = parts if len(parts) <= _MOST_SIDES_NAMED else sorted(parts, key=lambda part: -(part[2] or 0))
    key = [
        h("span", name, " ", h("b", _figure(share, odds)), data_side=colour)
        for name, colour, share in named[:_MOST_SIDES_NAMED]
    ]
    return h(
        "div.ck-win",
        h("div.ck-win-key", key),
        h("div.ck-win-track", fills if odds else None),
        role="group",
        aria_label=tr("Chance to win"),
        data_rough=bool(odds and not odds.known),
    )


def _figure(share: float | None, odds: Odds | None) -> str:
    if share is None or odds is None:
        return "…"
    return percent(share) if odds.known else "≈" + per_cent(min(max(share, 0.01), 0.99))


def move_chance(advice: Advice | None, move: Move, is_final: bool = True) -> Html:
    if advice is None or advice.after[move].error > _WIDEST_SHOWN:
        return h(
            "span.ck-move-win", h("span.ck-muted", tr("not known") if advice and is_final else tr("wins …"))
        )
    odds, cast = advice.after[move], advice.now.cast
    is_best = advice.best is not None and not advice.cost(move) and any(map(advice.cost, advice.after))
    label = h("span.ck-best", tr("best")) if is_best else tr("wins")
    return h(
        "span.ck-move-win",
        chance_bar(advice.win(move), label, cast.side_colour(advice.side)),
        h("span.ck-muted", give_or_take(odds.error)) if odds.error else None,
    )


def alternatives(advice: Advice, made: Action | None, is_final: bool) -> Child:
    """The likeliest moves of a past choice, and the one that was made."""
    played = made.move._replace(grants=()) if isinstance(made, Chose) else None
    ranked = sorted(advice.after, key=lambda move: (advice.after[move].fights == 0, advice.gap(move)))
    entries = [
        h(
            "li",
            h(
                "span",
                in_own_language(advice.now.cast, advice.line(move)),
                h("b", " · ", tr("played")) if move == played else None,
            ),
            move_chance(advice, move, is_final),
        )
        for place, move in enumerate(ranked)
        if place < _MOST_ALTERNATIVES or move == played
    ]
    return h("ul.ck-alternatives", entries, aria_label=tr("The moves on offer")) if len(entries) > 1 else None

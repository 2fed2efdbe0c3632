"""Each side's chance as one bar, and the chance after each move."""

from __future__ import annotations

from math import isnan
from typing import TYPE_CHECKING

from combatkit.engine.core.cast import Cast
from combatkit.engine.core.moves import Move
from combatkit.engine.history.snapshots import Action, Chose
from combatkit.view.markup import Child, Html, h
from combatkit.view.parts import chance_bar
from combatkit.view.static import SIDE_COLOURS
from combatkit.words import give_or_take, percent

if TYPE_CHECKING:
    from combatkit.analysis.advice import Advice
    from combatkit.analysis.odds import Odds

_MOST_SIDES_NAMED = 8
_MOST_ALTERNATIVES = 8


def win_bar(cast: Cast, odds: Odds | None) -> Html:
    """With no odds yet it keeps its size, and shows no figure."""
    sides = cast.side_names
    parts: list[tuple[str, int | None, float | None]] = [
        (side, n % len(SIDE_COLOURS), odds[side] if odds else None) for n, side in enumerate(sides)
    ]
    if odds and odds.draw >= 0.0005:
        parts.insert(1 if len(sides) == 2 else len(sides), ("a draw", None, odds.draw))
    fills = [h("span", data_side=colour, style=f"flex-grow:{share or 0:.4f}") for _, colour, share in parts]
    named = parts if len(parts) <= _MOST_SIDES_NAMED else sorted(parts, key=lambda part: -(part[2] or 0))
    key = [
        h("span", name, " ", h("b", "…" if share is None else percent(share)), data_side=colour)
        for name, colour, share in named[:_MOST_SIDES_NAMED]
    ]
    return h(
        "div.ck-win",
        h("div.ck-win-key", key),
        h("div.ck-win-track", fills if odds else None),
        role="group",
        aria_label="Chance to win",
    )


def move_chance(advice: Advice | None, move: Move) -> Html:
    if advice is None or isnan(advice.win(move)):
        return h("span.ck-move-win", h("span.ck-muted", "wins …" if advice is None else "not simulated"))
    odds, cast = advice.after[move], advice.now.cast
    is_best = advice.best is not None and not advice.cost(move) and any(map(advice.cost, advice.after))
    label = h("span.ck-best", "best") if is_best else "wins"
    return h(
        "span.ck-move-win",
        chance_bar(advice.win(move), label, cast.side_names.index(advice.side)),
        h("span.ck-muted", give_or_take(odds.error)) if odds.error else None,
    )


def alternatives(advice: Advice, made: Action | None) -> Child:
    """The likeliest moves of a past choice, and the one that was made."""
    played = made.move._replace(grants=()) if isinstance(made, Chose) else None
    ranked = sorted(advice.after, key=lambda move: -advice.after[move].score(advice.side))
    entries = [
        h(
            "li",
            h("span", advice.line(move), h("b", " · played") if move == played else None),
            move_chance(advice, move),
        )
        for place, move in enumerate(ranked)
        if place < _MOST_ALTERNATIVES or move == played
    ]
    return h("ul.ck-alternatives", entries, aria_label="The moves on offer") if len(entries) > 1 else None

"""The review inside the fight form: the graph, and a list of swings that step the fight."""

from __future__ import annotations

from typing import TYPE_CHECKING

from combatkit.view.markup import Html, h
from combatkit.view.parts import button, chip, section
from combatkit.words import percent, plural

if TYPE_CHECKING:
    from combatkit.analysis.review.summary import Review
    from combatkit.analysis.review.swings import Swing

_MOST_SWINGS = 150


def review_pane(review: Review | None, length: int, clicked: Swing | None) -> Html:
    """`length` is that of the history which the form is showing."""
    if review is None:
        return section("Review", h("div.ck-muted", "Going over the fight…"), class_="ck-review")
    steps = list(enumerate(review.swings, 1))
    here = max((step for step, swing in steps if swing.length < length), default=0)
    current = next((step for step, swing in steps if swing is clicked and shown_at(swing) == length), here)
    weightiest = sorted(steps, key=lambda pair: (not pair[1].mistake, -abs(_change(review, pair[1]))))
    listed = sorted(weightiest[:_MOST_SWINGS], key=lambda pair: pair[0])
    entries = [_entry(review, swing, step, step == current) for step, swing in listed]
    basis = f"{review.basis} Each swing is in points, for the side that acted."
    count = len(review.mistakes)
    tally = chip(plural(count, "mistake") if count else "no mistakes", tone="bad" if count else "good")
    return section(
        "Review",
        h(
            "div.ck-review-body",
            h("div", review.chart(here if here < len(steps) else None, 280), h("div.ck-muted", basis)),
            h("ol.ck-swings", entries, aria_label="Swings") if entries else None,
        ),
        tools=[
            tally if any(swing.advice for swing in review.swings) else None,
            button("Learn from your mistakes", "retry") if count else None,
        ],
        class_="ck-review",
    )


def shown_at(swing: Swing) -> int:
    """A choice is best seen just before it, with the moves on offer; anything else just after."""
    return swing.length + (swing.cause != "choice")


def _change(review: Review, swing: Swing) -> float:
    side = review.side_of(swing)
    return swing.after[side] - swing.before[side]


def _entry(review: Review, swing: Swing, step: int, current: bool) -> Html:
    from combatkit.analysis.review.summary import points

    side, verdict = review.side_of(swing), review.verdict(swing)
    cause = "? mistake" if swing.mistake else "best move" if swing.advice and not swing.cost else swing.cause
    return h(
        "li",
        h(
            "button",
            h("span.ck-muted", step),
            h("span.ck-swing-line", swing.line),
            h("span.ck-swing-cause", cause),
            h("span.ck-figure", points(_change(review, swing))),
            h("span.ck-swing-verdict", verdict) if verdict else None,
            type="button",
            title=f"{side}: {percent(swing.before[side])} → {percent(swing.after[side])}",
            data_do="look",
            data_value=step,
            data_mistake=swing.mistake,
            data_side=review.cast.colour(swing.who or 0),
            aria_current="step" if current else None,
        ),
        data_key=step,
    )

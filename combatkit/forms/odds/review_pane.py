"""The review inside the fight form: the graph, and a list of swings that step the fight."""

from combatkit.analysis.review.summary import Review, chance_text
from combatkit.analysis.review.swings import Swing
from combatkit.engine.script.own_language import in_own_language
from combatkit.forms.odds.review_display import cause_text, reach, review_chart, tally, verdict
from combatkit.messages import tr
from combatkit.view.markup import Html, h
from combatkit.view.parts import button, chip, section

_MOST_SWINGS = 150


def review_pane(review: Review, length: int, clicked: Swing | None) -> Html:
    """`length` is that of the history which the form is showing."""
    steps = list(enumerate(review.swings, 1))
    here = max((step for step, swing in steps if swing.length < length), default=0)
    current = next((step for step, swing in steps if swing is clicked and shown_at(swing) == length), here)
    weightiest = sorted(steps, key=lambda pair: (not pair[1].mistake, -abs(pair[1].change)))
    listed = sorted(weightiest[:_MOST_SWINGS], key=lambda pair: pair[0])
    entries = [_entry(review, swing, step, step == current) for step, swing in listed]
    notes = (review.basis, tr("Each swing is in points, for the side that acted."), reach(review))
    has_mistakes = bool(review.mistakes)
    return section(
        tr("Review"),
        h(
            "div.ck-review-body",
            h(
                "div",
                review_chart(review, here if here < len(steps) else None, 280),
                h("div.ck-muted", " ".join(filter(None, notes))),
            ),
            h("ol.ck-swings", entries, aria_label=tr("Swings")) if entries else None,
        ),
        tools=[
            chip(count, tone="bad" if has_mistakes else "good") if (count := tally(review)) else None,
            button(tr("Learn from your mistakes"), "retry") if has_mistakes else None,
        ],
        class_="ck-review",
    )


def shown_at(swing: Swing) -> int:
    """A choice is best seen just before it, with the moves on offer; anything else just after."""
    return swing.length + (swing.cause != "choice")


def _entry(review: Review, swing: Swing, step: int, current: bool) -> Html:
    before, after = chance_text(swing.before, swing.side), chance_text(swing.after, swing.side)
    return h(
        "li",
        h(
            "button",
            h("span.ck-muted", step),
            h("span.ck-swing-line", in_own_language(review.cast, swing.line)),
            h("span.ck-swing-cause", cause_text(swing)),
            h("span.ck-figure", review.points(swing.change) if swing.is_known else "·"),
            h("span.ck-swing-verdict", better) if (better := verdict(swing)) else None,
            type="button",
            title=f"{swing.side}: {before} → {after}",
            data_do="look",
            data_value=step,
            data_mistake=swing.mistake,
            data_side=review.cast.side_colour(swing.side),
            aria_current="step" if current else None,
        ),
        data_key=step,
    )

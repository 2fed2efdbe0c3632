"""A review as a graph and in words, as HTML and as plain text."""

from combatkit.analysis.review.causes import Cause
from combatkit.analysis.review.summary import Review, chance_text
from combatkit.analysis.review.swings import Swing
from combatkit.displays import html_of, text_of
from combatkit.engine.script.own_language import in_own_language
from combatkit.messages import Text, msg, msg_in, tr, tr_n
from combatkit.view.cells import Chance, Rows
from combatkit.view.charts import Marker, Series, line_chart
from combatkit.view.markup import Html, h
from combatkit.view.static import static_frame, static_muted, static_table, text_table
from combatkit.words import percent

_MOST_ROWS = 14
_MOST_MISTAKES = 6
_MOST_LINES = 6
_CAUSES: dict[Cause, Text] = {
    "choice": msg_in("cause", "choice"),
    "dice": msg_in("cause", "dice"),
    "GM": msg_in("cause", "GM"),
    "play": msg_in("cause", "play"),
}


def cause_text(swing: Swing) -> Text:
    if swing.mistake:
        return tr("? mistake")
    if swing.by_machine:
        return msg_in("cause", "machine")
    return tr("best move") if swing.move and swing.best == swing.move else _CAUSES[swing.cause]


def verdict(swing: Swing) -> str:
    """For a choice that was not the best, what would have been better."""
    advice, best = swing.advice, swing.best
    if advice is None or best is None or swing.move is None or not swing.cost:
        return ""
    if advice.basis == "search":
        return tr(
            "“{move}” was better, by {lead:.0f} ± {error:.0f} points.",
            move=in_own_language(advice.now.cast, advice.line(best)),
            lead=100 * swing.cost,
            error=max(1, 100 * advice.gap(swing.move).error),
        )
    taken, better = swing.after, advice.after[best]
    figures = {
        "taken": percent(taken[swing.side]),
        "better": percent(better[swing.side]),
        "move": in_own_language(advice.now.cast, advice.line(best)),
    }
    if abs(taken.draw - better.draw) < 0.0005:
        return tr("{taken}, against {better} for “{move}”.", **figures)
    return tr(
        "{taken}, against {better} for “{move}”, with a draw at {draw} and {other_draw}.",
        draw=percent(taken.draw),
        other_draw=percent(better.draw),
        **figures,
    )


def tally(review: Review) -> str:
    """How many mistakes there were, saying no more than was looked at."""
    if count := len(review.mistakes):
        return tr_n("{n} mistake", "{n} mistakes", count)
    if not review.examined:
        return ""
    return tr("no mistakes") if review.is_solved else tr("no clear mistakes")


def reach(review: Review) -> str:
    """What a review by search may have missed."""
    if review.is_solved or not review.examined:
        return ""
    return tr_n(
        "{n} choice was examined. A small mistake may have been too close to call.",
        "{n} choices were examined. Small mistakes may have been too close to call.",
        len(review.examined),
    )


def review_chart(review: Review, here: int | None = None, height: int = 230) -> Html:
    """`here` is a step to mark. Of two sides that cannot draw, one line says it all."""
    odds, sides = review.odds, review.cast.side_names
    if len(sides) == 2 and all(each.draw < 0.005 for each in odds):
        sides = sides[:1]
    sides = tuple(sorted(sides, key=lambda side: -max(each[side] for each in odds))[:_MOST_LINES])
    series = [
        Series(
            side if len(sides) > 1 else "",
            [(step, each[side]) for step, each in enumerate(odds)],
            [each.error for each in odds],
            review.cast.side_names.index(side),
        )
        for side in sides
    ]
    marks = {step: "?" for step, swing in enumerate(review.swings, 1) if swing.mistake}
    markers = []
    for step, label in (marks if here is None else marks | {here: tr("here")}).items():
        side = review.swings[step - 1].side if step else sides[0]
        markers.append(Marker(step, odds[step][side if side in sides else sides[0]], label))
    title = tr("The chance for {side} to win", side=sides[0]) if len(sides) == 1 else tr("The chance to win")
    return line_chart(
        series,
        review.summary,
        x_label=tr("step"),
        y_label=title,
        markers=markers,
        reference=0.5,
        height=height,
    )


@text_of.register
def _text(review: Review) -> str:
    rows, cut = _rows(review)
    heading = tr("Review. {basis} {summary}", basis=review.basis, summary=review.summary)
    notes = "\n".join(filter(None, (cut, reach(review), *map(str, review.remarks))))
    return "\n\n".join(filter(None, (heading, "\n".join(_findings(review)), text_table(rows), notes)))


@html_of.register
def _html(review: Review) -> Html:
    rows, cut = _rows(review)
    found = [h("div", line if n else h("b", line)) for n, line in enumerate(_findings(review))]
    notes = [static_muted(each) for each in (cut, reach(review), *review.remarks) if each]
    return static_frame(
        tr("Review"), review_chart(review), found, static_table(rows), notes, subtitle=review.basis
    )


def no_mistakes(review: Review) -> str:
    if not review.examined:
        return tr("The review examined no choice of yours.")
    return (
        tr("No choice of yours was a mistake.")
        if review.is_solved
        else tr("No choice of yours is known to be a mistake.")
    )


def _findings(review: Review) -> list[str]:
    if not (mistakes := review.mistakes):
        return [no_mistakes(review)] if review.swings else []
    worst = sorted(mistakes, key=lambda swing: -swing.cost)[:_MOST_MISTAKES]
    if len(mistakes) > len(worst):
        heading = tr_n("{n} mistake, of which the worst:", "{n} mistakes, of which the worst:", len(mistakes))
    else:
        heading = tr_n("{n} mistake:", "{n} mistakes:", len(mistakes))
    lines = (
        tr(
            "Round {round}, “{line}”: {verdict}",
            round=swing.round,
            line=in_own_language(review.cast, swing.line),
            verdict=verdict(swing),
        )
        for swing in sorted(worst, key=lambda swing: swing.length)
    )
    return [heading, *lines]


def _rows(review: Review) -> tuple[Rows, str]:
    side = review.cast.side_names[0]

    def change(swing: Swing) -> float:
        return swing.after[side] - swing.before[side]

    known = [(step, swing) for step, swing in enumerate(review.swings, 1) if swing.is_known]
    largest = sorted(known, key=lambda pair: -abs(change(pair[1])))[:_MOST_ROWS]
    rows: list[dict[Text, object]] = [
        {
            msg("step"): step,
            msg("line"): in_own_language(review.cast, swing.line),
            msg("cause"): cause_text(swing),
            msg("{side} to win", side=side): Chance(swing.after[side])
            if review.is_solved
            else chance_text(swing.after, side),
            msg("swing for {side}", side=side): review.points(change(swing)),
        }
        for step, swing in sorted(largest, key=lambda pair: pair[0])
    ]
    count = len(review.swings)
    cut = tr("These are the largest swings; .table has all {count:,}.", count=count)
    return rows, cut if rows and count > len(rows) else ""

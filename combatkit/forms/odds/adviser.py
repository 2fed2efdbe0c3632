"""The strip of a fight's form that knows the odds. Its work is done in slices, between clicks."""

from __future__ import annotations

from collections.abc import Callable
from contextlib import closing
from time import perf_counter
from typing import TYPE_CHECKING, Any, ClassVar

from combatkit.analysis.jobs import Job, Task
from combatkit.analysis.tactics.opponent import Opponent
from combatkit.engine.core.moves import Move
from combatkit.engine.core.steps import Over
from combatkit.engine.panel import Offer
from combatkit.forms.odds.live_advice import LiveAdvice
from combatkit.forms.odds.win_bar import alternatives, move_chance, win_bar
from combatkit.messages import Text, msg, msg_in, tr
from combatkit.view.markup import Child, Html, h
from combatkit.view.parts import button, chip, note, section, segmented
from combatkit.view.screen import Fields, Screen

if TYPE_CHECKING:
    from combatkit.analysis.review.summary import Review
    from combatkit.analysis.review.swings import Swing

_SLICE_SECONDS = 0.08
_DESERTED_SECONDS = 1.5
_PLAYERS: dict[str, Text] = {
    "": msg("You"),
    "plain": msg_in("tactics", "Plain"),
    "sensible": msg_in("tactics", "Sensible"),
    "best": msg("Best play"),
}


class Adviser(Screen):
    # Unfinished work holds memory, so one form at a time has any: that form, and when it last polled.
    _thinker: ClassVar[tuple[Adviser, float] | None] = None

    def __init__(self, opponent: Opponent, look_at: Callable[[int], None]) -> None:
        self.shows_odds = True
        self._opponent, self._history, self._look_at = opponent, opponent.history, look_at
        self._length = len(self._history.snapshots)
        self._live = LiveAdvice()
        self._plan: Task[str] = Task()
        self._review: Task[Review] = Task()
        self._review_share = 0.0
        self._clicked: Swing | None = None
        self._reviewing = self._choosing_players = False
        self._second_tries: Screen | None = None
        self._saved_tries: Any = None
        """Second tries that have come back from a saved notebook, and wait for the review."""

    def saved(self) -> dict[str, Any]:
        return {"retry": self._second_tries.saved() if self._second_tries else self._saved_tries}

    def restore(self, state: Any) -> None:
        self._second_tries, self._saved_tries = None, state.get("retry") if isinstance(state, dict) else None
        if self._saved_tries:
            self._reviewing = True
            self._review.drop()

    def show_odds(self, shown: bool) -> None:
        self.shows_odds = bool(shown)
        self.changed()

    def consider(self, length: int, offers: dict[Move, Offer]) -> dict[Move, Offer]:
        """Turn to the snapshot that the form is about to draw. Returns its offers, with their chances."""
        self._length, now = length, self._history.snapshots[length - 1]
        if self._reviewing and not self._second_tries:
            self._review.want((self._history.revision, [*self._opponent.sides]), self._reviewed)
        # The odds would give away the answer to a second try.
        is_secret = not self.shows_odds or self._second_tries or self._saved_tries
        if is_secret or isinstance(now.question, Over) or self._machine_is_due:
            self._live.drop()
            return offers
        self._live.turn_to(now, offers)
        advice, is_final = self._live.advice, not self._live.pending
        return {
            key: each._replace(win=move_chance(advice, each.move, is_final)) for key, each in offers.items()
        }

    def alternatives(self) -> Child:
        """When looking back at a choice: what each move was worth, and which was made."""
        advice, made = self._live.advice, self._history.snapshots[self._length].action
        return alternatives(advice, made, not self._live.pending) if advice else None

    def reply(self, until: float = 0) -> None:
        """Let the machine play, as far as it can without keeping a click waiting."""
        while self._opponent.due:
            self._plan.want((self._history.revision, self._opponent.sides), self._opponent.plan)
            self._plan.work(until)
            if self._plan.result:
                self._history.play(self._plan.result)
            if perf_counter() >= until:
                return

    def do_think(self, value: str, fields: Fields) -> None:
        if not self._take_turn():
            return
        until = perf_counter() + _SLICE_SECONDS
        if self._machine_is_due:
            self.reply(until)
        elif self._review.pending:
            self._review.work(until)
        else:
            self._live.work(until)
        Adviser._thinker = (self, perf_counter()) if self._is_busy else None
        if self._saved_tries and self._review.result:
            saved, self._saved_tries = self._saved_tries, None
            self._try_again(self._review.result).restore(saved)

    def do_odds(self, value: str, fields: Fields) -> None:
        self.shows_odds = value == "show"

    def do_players(self, value: str, fields: Fields) -> None:
        self._choosing_players = not self._choosing_players

    def do_hand_over(self, value: str, fields: Fields) -> None:
        number, _, tactics = value.partition(":")
        sides = {str(n): side for n, side in enumerate(self._history.cast.side_names)}
        if number in sides:
            self._opponent.hand_over(sides[number], tactics or None)

    def do_review(self, value: str, fields: Fields) -> None:
        self._reviewing, self._saved_tries = not self._reviewing, None
        if self._review.pending:
            self._review.drop()

    def do_retry(self, value: str, fields: Fields) -> None:
        if self._second_tries or not self._review.result:
            self._second_tries = None
        else:
            self._try_again(self._review.result)

    def do_look(self, value: str, fields: Fields) -> None:
        swings = self._review.result.swings if self._review.result else ()
        if swing := {str(step): swing for step, swing in enumerate(swings, 1)}.get(value):
            from combatkit.forms.odds.review_pane import shown_at

            self._clicked = swing
            self._look_at(shown_at(swing))

    def html(self) -> Html:
        if self._second_tries:
            back = button(tr("Back to the review"), "retry")
            return h("div.ck-adviser", self.embed("retry", self._second_tries), h("div.ck-tools", back))
        now, advice, basis = self._history.snapshots[self._length - 1], self._live.advice, self._basis()
        return h(
            "div.ck-adviser",
            win_bar(now.cast, advice.odds if advice else None) if basis else None,
            h("div.ck-adviser-foot", basis and h("span.ck-muted", basis), h("div.ck-tools", self._tools())),
            [h("div.ck-muted.ck-remark", remark) for remark in advice.odds.remarks] if advice else None,
            self._players() if self._choosing_players else None,
            self._unsolved(),
            self._review_pane() if self._reviewing else None,
            data_poll="think" if self._is_busy else None,
        )

    @property
    def _machine_is_due(self) -> bool:
        return self._length == len(self._history.snapshots) and self._opponent.due

    @property
    def _is_busy(self) -> bool:
        return self._machine_is_due or self._live.pending or self._review.pending

    def _take_turn(self) -> bool:
        other, polled = Adviser._thinker or (self, 0)
        if other is not self and other._is_busy:
            if perf_counter() - polled < _DESERTED_SECONDS:
                return False
            for work in (other._live, other._review, other._plan):
                work.drop()
        return True

    def _reviewed(self) -> Job[Review]:
        from combatkit.analysis.review.summary import reviewing

        self._review_share = 0
        with closing(reviewing(self._history.snapshots, self._opponent.sides)) as job:
            try:
                while True:
                    self._review_share = max(self._review_share, next(job) or 0)
                    yield None
            except StopIteration as done:
                review: Review = done.value
                return review

    def _try_again(self, review: Review) -> Screen:
        from combatkit.forms.mistakes import mistakes_form

        self._second_tries = mistakes_form(self._history, found=review)
        return self._second_tries

    def _basis(self) -> str:
        if self.shows_odds and self._machine_is_due:
            return tr("The machine is thinking…")
        advice = self._live.advice
        if advice is None:
            return tr("Working out the odds…") if self._live.pending else ""
        if self._live.pending:
            return tr("Chance to win by {basis}, and sharpening…", basis=advice.odds.basis)
        return tr("Chance to win by {basis}", basis=advice.odds.basis)

    def _review_pane(self) -> Html:
        if self._review.result is None:
            bar = h("progress.ck-review-progress", max=1, value=f"{self._review_share:.2f}")
            waiting = h("label.ck-muted", tr("Going over the fight…"), bar)
            return section(tr("Review"), waiting, class_="ck-review")
        from combatkit.forms.odds.review_pane import review_pane

        return review_pane(self._review.result, self._length, self._clicked)

    def _tools(self) -> Child:
        colour = self._history.cast.side_colour
        handed = self._opponent.sides.items() if not self._choosing_players else ()
        label, word = (tr("Hide odds"), "hide") if self.shows_odds else (tr("Show odds"), "show")
        return (
            [
                chip(tr("{side}: {tactics}", side=side, tactics=how.words), side=colour(side))
                for side, how in handed
            ],
            button(
                tr("Play the machine"), "players", kind="quiet", pressed=self._choosing_players, data_key="p"
            ),
            button(tr("Review"), "review", kind="quiet", pressed=self._reviewing, data_key="review"),
            button(label, "odds", word, "quiet", data_key="odds"),
        )

    def _players(self) -> Html:
        styles = {side: tactics.style for side, tactics in self._opponent.sides.items()}
        return h(
            "div.ck-fields",
            [
                segmented(
                    tr("Playing {side}", side=side), str(n), _PLAYERS, styles.get(side, ""), "hand-over"
                )
                for n, side in enumerate(self._history.cast.side_names)
            ],
            data_key="players",
        )

    def _unsolved(self) -> Child:
        if not self._opponent.unsolved:
            return None
        if len(self._history.cast.side_names) > 2:
            return note(
                tr("Best play needs two sides, so the machine searches: it plays each move out many times.")
            )
        return note(
            tr(
                "This fight is too big to solve for best play, so the machine searches: "
                "it plays each move out many times."
            )
        )

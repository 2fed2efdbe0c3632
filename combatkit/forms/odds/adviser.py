"""The strip of a fight's form that knows the odds. Its work is done in slices, between clicks."""

from __future__ import annotations

from collections.abc import Callable
from time import perf_counter
from typing import TYPE_CHECKING, ClassVar

from combatkit.analysis.jobs import Job, Task
from combatkit.analysis.tactics.names import TACTICS
from combatkit.analysis.tactics.opponent import Opponent
from combatkit.engine.core.moves import Move
from combatkit.engine.core.steps import Over
from combatkit.engine.panel import Offer
from combatkit.forms.odds.forecast import Forecast
from combatkit.forms.odds.review_pane import review_pane, shown_at
from combatkit.forms.odds.win_bar import alternatives, move_chance, win_bar
from combatkit.view.markup import Child, Html, h
from combatkit.view.parts import button, chip, note, segmented
from combatkit.view.screen import Fields, Screen

if TYPE_CHECKING:
    from combatkit.analysis.review.summary import Review
    from combatkit.analysis.review.swings import Swing

_SLICE_SECONDS = 0.08
_DESERTED_SECONDS = 1.5
_PLAYERS = {"": "You"} | {str(tactics): str(words).capitalize() for tactics, words in TACTICS.items()}


class Adviser(Screen):
    # Unfinished work holds memory, so one form at a time has any: that form, and when it last polled.
    _thinker: ClassVar[tuple[Adviser, float] | None] = None

    def __init__(self, opponent: Opponent, look_at: Callable[[int], None]) -> None:
        self.shows_odds = True
        self._opponent, self._bout, self._look_at = opponent, opponent.history, look_at
        self._length = len(self._bout.snapshots)
        self._forecast = Forecast()
        self._plan: Task[str] = Task()
        self._review: Task[Review] = Task()
        self._clicked: Swing | None = None
        self._reviewing = self._choosing_players = False
        self._second_tries: Screen | None = None

    def show_odds(self, shown: bool) -> None:
        self.shows_odds = bool(shown)
        self.changed()

    def consider(self, length: int, offers: dict[Move, Offer]) -> dict[Move, Offer]:
        """Turn to the snapshot that the form is about to draw. Returns its offers, with their chances."""
        self._length, now = length, self._bout.snapshots[length - 1]
        if self._reviewing:
            self._review.want(self._bout.revision, self._reviewed)
        if not self.shows_odds or isinstance(now.question, Over) or self._machine_is_due:
            self._forecast.drop()
            return offers
        self._forecast.turn_to(now, offers)
        advice = self._forecast.advice
        return {key: offer._replace(win=move_chance(advice, offer.move)) for key, offer in offers.items()}

    def alternatives(self) -> Child:
        """When looking back at a choice: what each move was worth, and which was made."""
        advice = self._forecast.advice
        return alternatives(advice, self._bout.snapshots[self._length].action) if advice else None

    def reply(self, until: float = 0) -> None:
        """Let the machine play, as far as it can without keeping a click waiting."""
        while self._opponent.due:
            self._plan.want((self._bout.revision, self._opponent.sides), self._opponent.plan)
            self._plan.work(until)
            if self._plan.result:
                self._bout.play(self._plan.result)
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
            self._forecast.work(until)
        Adviser._thinker = (self, perf_counter()) if self._is_busy else None

    def do_odds(self, value: str, fields: Fields) -> None:
        self.shows_odds = value == "show"

    def do_players(self, value: str, fields: Fields) -> None:
        self._choosing_players = not self._choosing_players

    def do_hand_over(self, value: str, fields: Fields) -> None:
        number, _, tactics = value.partition(":")
        sides = {str(n): side for n, side in enumerate(self._bout.cast.side_names)}
        if number in sides:
            self._opponent.hand_over(sides[number], tactics or None)

    def do_review(self, value: str, fields: Fields) -> None:
        self._reviewing = not self._reviewing
        self._review.drop()

    def do_retry(self, value: str, fields: Fields) -> None:
        from combatkit.forms.mistakes import mistakes_form

        if self._second_tries or not self._review.result:
            self._second_tries = None
        else:
            self._second_tries = mistakes_form(self._bout, self._opponent.sides, self._review.result)

    def do_look(self, value: str, fields: Fields) -> None:
        swings = self._review.result.swings if self._review.result else ()
        if swing := {str(step): swing for step, swing in enumerate(swings, 1)}.get(value):
            self._clicked = swing
            self._look_at(shown_at(swing))

    def html(self) -> Html:
        if self._second_tries:
            # The review and the odds would give the answers away.
            back = button("Back to the review", "retry", data_autofocus=True)
            return h("div.ck-adviser", self.embed("retry", self._second_tries), h("div.ck-tools", back))
        now, advice = self._bout.snapshots[self._length - 1], self._forecast.advice
        has_bar = advice is not None or self._forecast.pending
        basis = f"Chance to win by {advice.odds.basis}" if advice else "Working out the odds…"
        if self.shows_odds and self._machine_is_due:
            has_bar, basis = True, "The machine is thinking…"
        return h(
            "div.ck-adviser",
            win_bar(now.cast, advice.odds if advice else None) if has_bar else None,
            h(
                "div.ck-adviser-foot",
                h("span.ck-muted", basis) if has_bar else None,
                h("div.ck-tools", self._tools()),
            ),
            self._players() if self._choosing_players else None,
            self._unsolved(),
            review_pane(self._review.result, self._length, self._clicked) if self._reviewing else None,
            data_poll="think" if self._is_busy else None,
        )

    @property
    def _machine_is_due(self) -> bool:
        return self._length == len(self._bout.snapshots) and self._opponent.due

    @property
    def _is_busy(self) -> bool:
        return self._machine_is_due or self._forecast.pending or self._review.pending

    def _take_turn(self) -> bool:
        other, polled = Adviser._thinker or (self, 0)
        if other is not self and other._is_busy:
            if perf_counter() - polled < _DESERTED_SECONDS:
                return False
            for work in (other._forecast, other._review, other._plan):
                work.drop()
        return True

    def _reviewed(self) -> Job[Review]:
        from combatkit.analysis.review.summary import reviewing

        return (yield from reviewing(self._bout.snapshots))

    def _tools(self) -> Child:
        colour = self._bout.cast.side_names.index
        handed = self._opponent.sides.items() if not self._choosing_players else ()
        word = "hide" if self.shows_odds else "show"
        return (
            [chip(f"{side}: {tactics.words}", side=colour(side)) for side, tactics in handed],
            button("Play the machine", "players", kind="quiet", pressed=self._choosing_players, data_key="p"),
            button("Review", "review", kind="quiet", pressed=self._reviewing, data_key="review"),
            button(f"{word.capitalize()} odds", "odds", word, "quiet", data_key="odds"),
        )

    def _players(self) -> Html:
        sides = self._opponent.named_sides
        return h(
            "div.ck-fields",
            [
                segmented(f"Playing {side}", str(n), _PLAYERS, sides.get(side, ""), "hand-over")
                for n, side in enumerate(self._bout.cast.side_names)
            ],
            data_key="players",
        )

    def _unsolved(self) -> Child:
        if not self._opponent.unsolved:
            return None
        two_sided = len(self._bout.cast.side_names) == 2
        why = "This fight is too big to solve for best play" if two_sided else "Best play needs two sides"
        return note(f"{why}, so the machine makes the move that does best when plain tactics follow.")

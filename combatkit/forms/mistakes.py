"""Learn from your mistakes: each choice that the review marked, to be made again."""

from collections.abc import Collection
from dataclasses import replace
from typing import Self

from combatkit.analysis.review.summary import Review, review
from combatkit.engine.history.history import History
from combatkit.engine.teaching import Case
from combatkit.errors import InputError
from combatkit.forms.exercise import Questioning
from combatkit.forms.exercise_view import question_text, static_question
from combatkit.learn.attempts import Attempt
from combatkit.learn.best_questions import best_question
from combatkit.learn.move_questions import option_of
from combatkit.view.markup import Html, h
from combatkit.view.parts import button, chip, frame, note
from combatkit.view.screen import Fields, Screen
from combatkit.view.static import static_frame, static_muted
from combatkit.words import plural

_TITLE = "Learn from your mistakes"
_NONE = "The review marks no choice as a mistake, so there is nothing to try again."


def mistakes_form(history: History, leave_out: Collection[str] = (), found: Review | None = None) -> Screen:
    """`leave_out` names sides, such as the machine's. `found` is the fight's review, if it is to hand."""
    snapshots, tries = tuple(history.snapshots), []
    for swing in (found or review(snapshots)).mistakes:
        assert swing.advice is not None and swing.move is not None
        if swing.advice.side not in leave_out:
            question = best_question(Case(snapshots[: swing.length]), swing.advice)
            played = (
                f"In the fight, the move was “{option_of(swing.advice.now, swing.move)}”. Find a better one."
            )
            scene = replace(question.scene, story=(*question.scene.story, played))
            tries.append((swing.round, Attempt(replace(question, scene=scene))))
    return MistakesForm(tries) if tries else NoMistakes()


class NoMistakes(Screen):
    live = False

    def html(self) -> Html:
        return frame(_TITLE, note(_NONE, tone="good"))

    def static_html(self) -> Html:
        return static_frame(_TITLE, _NONE)

    def text(self) -> str:
        return _NONE


class MistakesForm(Questioning):
    def __init__(self, tries: list[tuple[int, Attempt]]) -> None:
        self._tries = tries
        self._place = 0
        self.attempt = tries[0][1]

    @property
    def revision(self) -> int:
        return self._place

    def next(self) -> Self:
        """Go on to the next mistake."""
        if self._is_last:
            raise InputError("That was the last mistake.")
        return self._go(self._place + 1)

    def do_next(self, value: str, fields: Fields) -> None:
        self.next()

    def do_again(self, value: str, fields: Fields) -> None:
        self._tries = [(round_, Attempt(attempt.question)) for round_, attempt in self._tries]
        self._go(0)

    def html(self) -> Html:
        solved, count = self.attempt.solved, len(self._tries)
        mended = sum(bool(each.mark and each.mark.status == "right") for _, each in self._tries)
        if self._is_last:
            onward = button("Start again", "again", kind="quiet", data_autofocus=solved)
        elif solved:
            onward = button("Next mistake", "next", kind="primary", data_autofocus=True)
        else:
            onward = button("Skip", "next", "skip", "quiet")
        done = f"That was the last one. You put right {mended} of {plural(count, 'mistake')}."
        return frame(
            _TITLE,
            self._question(onward),
            h("div.ck-summary", done) if solved and self._is_last else None,
            subtitle=self._where,
            tools=chip(f"{mended} of {count} put right", tone="accent"),
        )

    def static_html(self) -> Html:
        invitation = static_muted("Run this cell to try again.")
        return static_frame(_TITLE, *static_question(self.attempt.question), invitation, subtitle=self._where)

    def text(self) -> str:
        question = question_text(self.attempt.question)
        return f"{self._where}\n{question}\nAnswer with .check(), then go on with .next()."

    def _go(self, place: int) -> Self:
        self._place, self.attempt, self._rule = place, self._tries[place][1], None
        self.changed()
        return self

    @property
    def _is_last(self) -> bool:
        return self._place == len(self._tries) - 1

    @property
    def _where(self) -> str:
        return f"Mistake {self._place + 1} of {len(self._tries)}, in round {self._tries[self._place][0]}"

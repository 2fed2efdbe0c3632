"""Learn from your mistakes: each choice that the review marked, to be made again."""

from collections.abc import Collection
from typing import Any, Self

from combatkit.analysis.review.summary import Review, review
from combatkit.engine.history.history import History
from combatkit.engine.teaching import Case
from combatkit.errors import InputError
from combatkit.forms.exercise import Questioning
from combatkit.forms.exercise_view import question_text, static_question
from combatkit.forms.odds.review_display import no_mistakes
from combatkit.learn.attempts import Attempt
from combatkit.learn.best_questions import best_question
from combatkit.learn.questions import no_longer_fits
from combatkit.messages import msg, tr, tr_n
from combatkit.view.markup import Html, h
from combatkit.view.parts import button, chip, frame, note
from combatkit.view.screen import Fields, Screen
from combatkit.view.static import static_frame, static_muted

_TITLE = msg("Learn from your mistakes")


def mistakes_form(history: History, leave_out: Collection[str] = (), found: Review | None = None) -> Screen:
    """`leave_out` names the machine's sides. `found` is the fight's review, if it is to hand."""
    snapshots, tries = tuple(history.snapshots), []
    found = found or review(snapshots, leave_out)
    for swing in found.mistakes:
        assert swing.advice is not None
        question = best_question(Case(snapshots[: swing.length]), swing.advice, swing.move)
        tries.append((swing.round, Attempt(question)))
    return MistakesForm(tries) if tries else NoMistakes(found)


class NoMistakes(Screen):
    live = False

    def __init__(self, found: Review) -> None:
        self._review = found

    def html(self) -> Html:
        return frame(_TITLE, note(self.text(), tone="good"))

    def static_html(self) -> Html:
        return static_frame(_TITLE, self.text())

    def text(self) -> str:
        return tr("{finding} So there is nothing to try again.", finding=no_mistakes(self._review))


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
            raise InputError(tr("That was the last mistake."))
        return self._go(self._place + 1)

    def saved(self) -> dict[str, Any]:
        return {"place": self._place, "tries": [attempt.saved() for _, attempt in self._tries]}

    def restore(self, state: Any) -> None:
        match state:
            case {"place": int(place), "tries": list(saved)} if 0 <= place < len(saved) == len(self._tries):
                tries = self._fresh_tries()
                for (_, attempt), each in zip(tries, saved, strict=True):
                    attempt.restore(each)
                self._tries = tries
                self._go(place)
            case _:
                raise no_longer_fits()

    def do_next(self, value: str, fields: Fields) -> None:
        self.next()

    def do_again(self, value: str, fields: Fields) -> None:
        self._tries = self._fresh_tries()
        self._go(0)

    def html(self) -> Html:
        solved, count = self.attempt.solved, len(self._tries)
        mended = sum(bool(each.mark and each.mark.status == "right") for _, each in self._tries)
        if self._is_last:
            onward = button(tr("Start again"), "again", kind="quiet")
        elif solved:
            onward = button(tr("Next mistake"), "next", kind="primary", data_autofocus=True)
        else:
            onward = button(tr("Skip"), "next", "skip", "quiet")
        done = tr_n(
            "That was the last one. You put right {mended} of {n} mistake.",
            "That was the last one. You put right {mended} of {n} mistakes.",
            count,
            mended=mended,
        )
        return frame(
            _TITLE,
            self._question(onward),
            h("div.ck-summary", done) if solved and self._is_last else None,
            subtitle=self._where,
            tools=chip(tr("{mended} of {count} put right", mended=mended, count=count), tone="accent"),
        )

    def static_html(self) -> Html:
        invitation = static_muted(tr("Run this cell to try again."))
        return static_frame(_TITLE, *static_question(self.attempt.question), invitation, subtitle=self._where)

    def text(self) -> str:
        question = question_text(self.attempt.question)
        return "\n".join((self._where, question, tr("Answer with .check(), then go on with .next().")))

    def _fresh_tries(self) -> list[tuple[int, Attempt]]:
        return [(round_, Attempt(attempt.question)) for round_, attempt in self._tries]

    def _go(self, place: int) -> Self:
        self._place, self.attempt, self._rule = place, self._tries[place][1], None
        self.changed()
        return self

    @property
    def _is_last(self) -> bool:
        return self._place == len(self._tries) - 1

    @property
    def _where(self) -> str:
        return tr(
            "Mistake {place} of {count}, in round {round}",
            place=self._place + 1,
            count=len(self._tries),
            round=self._tries[self._place][0],
        )

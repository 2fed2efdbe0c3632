"""An exercise: one question, answered in its form or in code."""

from typing import Any

from combatkit.forms.exercise_view import (
    draw_question,
    mark_text,
    progress_text,
    question_text,
    solution_text,
    static_question,
)
from combatkit.forms.rule_view import opened_rule
from combatkit.learn.attempts import Attempt
from combatkit.learn.questions import Mark, Question, Status, one_after_another
from combatkit.messages import Text, msg, tr
from combatkit.view.markup import Child, Html, h
from combatkit.view.parts import button, frame
from combatkit.view.screen import Fields, Screen
from combatkit.view.static import WASH, static_frame, static_muted

_EDGES = {"right": "#2a9d78", "wrong": "#d9662b"}
_TITLE = msg("Exercise")


class Feedback(Screen):
    """What `check`, `hint` and `solution` return. It is true only for a right answer."""

    live = False

    def __init__(self, words: Text, status: Status | None = None) -> None:
        self.words, self.status = words, status

    def text(self) -> str:
        return str(self.words)

    def static_html(self) -> Html:
        edge = f"4px solid {_EDGES.get(self.status or '', WASH)}"
        style = f"border-left:{edge};padding:4px 12px;max-width:800px"
        return h("div.mathjax_ignore.tex2jax_ignore", self.words, style=style)

    def __bool__(self) -> bool:
        return self.status == "right"


class Questioning(Screen):
    """What exercises, drills and second tries share: a question, and the ways to answer it."""

    attempt: Attempt
    _rule: str | None = None

    @property
    def status(self) -> Status:
        """Of the latest answer: not attempted, wrong or right."""
        return self.attempt.mark.status if self.attempt.mark else "not attempted"

    def check(self, answer: object = None) -> Feedback:
        """Mark an answer. `...`, None and empty text count as not attempted."""
        mark = self._mark(answer)
        self.changed()
        working = solution_text(self.attempt) if mark.status == "right" else ""
        return Feedback(one_after_another(mark_text(self.attempt.question, mark), working), mark.status)

    def hint(self) -> Feedback:
        """The next hint."""
        if not self.attempt.has_hint:
            return Feedback(msg("No hint is left. Try .solution()."))
        self.attempt.hint()
        self.changed()
        return Feedback(one_after_another(msg("Hint."), self.attempt.hints[-1]))

    def solution(self) -> Feedback:
        """The answer, with its working."""
        self._reveal()
        self.changed()
        return Feedback(solution_text(self.attempt))

    def do_answer(self, value: str, fields: Fields) -> None:
        self.check(fields.get("answer"))

    def do_choose(self, value: str, fields: Fields) -> None:
        self.check(value)

    def do_hint(self, value: str, fields: Fields) -> None:
        self.hint()

    def do_solution(self, value: str, fields: Fields) -> None:
        self.solution()

    def do_rule(self, value: str, fields: Fields) -> None:
        system = self.attempt.question.system
        self._rule = value if system and value in system.rulebook and value != self._rule else None

    def _mark(self, answer: object) -> Mark:
        return self.attempt.check(answer)

    def _reveal(self) -> None:
        self.attempt.reveal()

    def _question(self, onward: Child = None) -> Html:
        # A new key empties the answer box for the next question.
        return h(
            "div.ck-stack", draw_question(self.attempt, onward), self._opened_rule(), data_key=self.revision
        )

    def _opened_rule(self) -> Child:
        system = self.attempt.question.system
        return opened_rule(system.rulebook, self._rule) if system and self._rule else None


class Exercise(Questioning):
    def __init__(self, question: Question) -> None:
        self.attempt = Attempt(question)

    def saved(self) -> Any:
        return self.attempt.saved()

    def restore(self, state: Any) -> None:
        self.attempt.restore(state)

    def do_again(self, value: str, fields: Fields) -> None:
        self.attempt, self._rule = Attempt(self.attempt.question), None

    def html(self) -> Html:
        # The focus rests beside the button, so that a second Enter does not wipe what the first one solved.
        again = h("div", button(tr("Start again"), "again", kind="quiet"), tabindex=-1, data_autofocus=True)
        return frame(_TITLE, self._question(again if self.attempt.solved else None), subtitle=self._subject)

    def static_html(self) -> Html:
        state = progress_text(self.attempt) or static_muted(
            tr("Run this cell to answer, or to ask for a hint.")
        )
        return static_frame(_TITLE, *static_question(self.attempt.question), state, subtitle=self._subject)

    def text(self) -> str:
        state = progress_text(self.attempt) or tr("Answer with .check(), or try .hint().")
        return f"{_TITLE}\n{question_text(self.attempt.question)}\n{state}"

    @property
    def _subject(self) -> Text | None:
        system = self.attempt.question.system
        return system.title if system else None

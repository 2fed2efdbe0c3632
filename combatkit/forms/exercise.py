"""An exercise: one question, answered in its form or in code."""

from combatkit.forms.exercise_view import (
    draw_question,
    mark_text,
    question_text,
    solution_text,
    static_question,
)
from combatkit.forms.rule_view import opened_rule
from combatkit.learn.attempts import Attempt
from combatkit.learn.questions import Mark, Question, Status
from combatkit.view.markup import Child, Html, h
from combatkit.view.parts import button, frame
from combatkit.view.screen import Fields, Screen
from combatkit.view.static import WASH, static_frame, static_muted

_EDGES = {"right": "#2a9d78", "wrong": "#d9662b"}


class Reply(Screen):
    """What `check`, `hint` and `solution` return. It is true only for a right answer."""

    live = False

    def __init__(self, words: str, status: Status | None = None) -> None:
        self.words, self.status = words, status

    def text(self) -> str:
        return self.words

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

    def check(self, answer: object = None) -> Reply:
        """Mark an answer. `...`, None and empty text count as not attempted."""
        mark = self._mark(answer)
        self.changed()
        working = f" {solution_text(self.attempt)}" if mark.status == "right" else ""
        return Reply(mark_text(mark) + working, mark.status)

    def hint(self) -> Reply:
        """The next hint."""
        fresh = self.attempt.has_hint
        self.attempt.hint()
        self.changed()
        return Reply(f"Hint. {self.attempt.hints[-1]}" if fresh else "No hint is left. Try .solution().")

    def solution(self) -> Reply:
        """The answer, with its working."""
        self._reveal()
        self.changed()
        return Reply(solution_text(self.attempt))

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
        system = self.attempt.question.system
        rule = opened_rule(system.rulebook, self._rule) if system and self._rule else None
        # A new key empties the answer box for the next question.
        return h("div.ck-stack", draw_question(self.attempt, onward), rule, data_key=self.revision)


class Exercise(Questioning):
    def __init__(self, question: Question) -> None:
        self.attempt = Attempt(question)

    def do_again(self, value: str, fields: Fields) -> None:
        self.attempt, self._rule = Attempt(self.attempt.question), None

    def html(self) -> Html:
        again = button("Start again", "again", kind="quiet", data_autofocus=True)
        return frame(
            "Exercise", self._question(again if self.attempt.solved else None), subtitle=self._subject
        )

    def static_html(self) -> Html:
        invitation = static_muted("Run this cell to answer, or to ask for a hint.")
        return static_frame(
            "Exercise", *static_question(self.attempt.question), invitation, subtitle=self._subject
        )

    def text(self) -> str:
        return f"Exercise\n{question_text(self.attempt.question)}\nAnswer with .check(), or try .hint()."

    @property
    def _subject(self) -> str | None:
        system = self.attempt.question.system
        return system.title if system else None

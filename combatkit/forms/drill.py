"""A drill's form: a question at a time, and the score by rule."""

from typing import TYPE_CHECKING, Self

from combatkit.engine.core.system import System
from combatkit.forms.exercise import Questioning
from combatkit.forms.exercise_view import question_text, static_question
from combatkit.learn.drills import Drill
from combatkit.learn.questions import Mark
from combatkit.view.markup import Child, Html, h
from combatkit.view.parts import button, chip, frame, rule_link, section
from combatkit.view.screen import Fields
from combatkit.view.static import static_frame, static_muted

if TYPE_CHECKING:
    import pandas as pd

_STREAK_SHOWN = 3


class DrillForm(Questioning):
    def __init__(self, system: System, seed: int | None = None) -> None:
        self._drill = Drill(system, seed)
        self.attempt = self._drill.attempt

    @property
    def seed(self) -> int:
        return self._drill.seed

    @property
    def score(self) -> "pd.DataFrame":
        """By rule: how many were asked, how many were right first time, and whether it will come back."""
        import pandas as pd

        columns = ["rule", "title", "asked", "right", "to revisit"]
        return pd.DataFrame(self._drill.rows(), columns=columns).set_index("rule")

    @property
    def revision(self) -> str:
        return self._place

    def next(self) -> Self:
        """Go on to the next question. One left unanswered is not scored."""
        self._drill.next()
        self.attempt, self._rule = self._drill.attempt, None
        self.changed()
        return self

    def do_next(self, value: str, fields: Fields) -> None:
        self.next()

    def html(self) -> Html:
        drill = self._drill
        if self.attempt.solved:
            onward = button("Next question", "next", kind="primary", data_autofocus=True)
        else:
            # With a value of its own, it does not inherit the focus from the button above.
            onward = button("Skip", "next", "skip", "quiet")
        asked = drill.asked.total()
        tools = [
            chip(f"{drill.streak} in a row", tone="good") if drill.streak >= _STREAK_SHOWN else None,
            chip(f"{drill.right.total()} of {asked} right", tone="accent") if asked else None,
        ]
        return frame(self._title, self._question(onward), self._by_rule(), subtitle=self._place, tools=tools)

    def static_html(self) -> Html:
        invitation = static_muted("Run this cell to start the drill.")
        return static_frame(
            self._title, *static_question(self.attempt.question), invitation, subtitle=self._place
        )

    def text(self) -> str:
        question = question_text(self.attempt.question)
        return f"{self._title}\n{self._place}\n{question}\nAnswer with .check(), then go on with .next()."

    def _mark(self, answer: object) -> Mark:
        return self._drill.check(answer)

    def _reveal(self) -> None:
        self._drill.reveal()

    @property
    def _title(self) -> str:
        return f"Drill: {self._drill.system.title}"

    @property
    def _place(self) -> str:
        drill = self._drill
        if drill.second_look:
            return f"A second look at {drill.attempt.question.rules[0]}, after question {drill.number}"
        return f"Question {drill.number} · seed {drill.seed}"

    def _by_rule(self) -> Child:
        drill = self._drill
        entries = [
            h(
                "li",
                rule_link(rule.id, rule.title),
                h("span", rule.title),
                h("span.ck-muted", "↻ to revisit") if rule.id in drill.owed else None,
                h("b", f"{drill.right[rule.id]}/{drill.asked[rule.id]}"),
                data_tone="warn" if rule.id in drill.owed else "good" if drill.right[rule.id] else "plain",
            )
            for rule in drill.system.rulebook
            if drill.asked[rule.id]
        ]
        return section("Score by rule", h("ul.ck-drill-score", entries)) if entries else None

"""A drill's form: a question at a time, the score by rule, and handing in."""

from pathlib import Path
from typing import TYPE_CHECKING, Any, Self

from combatkit.engine.core.system import System
from combatkit.forms.exercise import Questioning
from combatkit.forms.exercise_view import question_text, static_question
from combatkit.learn.drills import Drill
from combatkit.learn.hand_ins import hand_in
from combatkit.learn.questions import Mark
from combatkit.messages import msg, tr
from combatkit.prep.saving import FilePath, save_file
from combatkit.view.markup import Child, Html, h
from combatkit.view.parts import button, chip, frame, note, rule_link, section, text_field
from combatkit.view.screen import Download, Fields
from combatkit.view.static import static_frame, static_muted, static_table

if TYPE_CHECKING:
    import pandas as pd

_STREAK_SHOWN = 3
_MOST_STEPS_DRAWN = 40


class DrillForm(Questioning):
    def __init__(
        self, system: System, seed: int | None = None, rules: object = None, questions: object = None
    ) -> None:
        self._drill = Drill(system, seed, rules, questions)
        self.attempt = self._drill.attempt
        self._name = ""
        self._handing_in = False
        self._file = ""
        """The name of the one that was last handed in."""

    @property
    def seed(self) -> int:
        return self._drill.assignment.seed

    @property
    def finished(self) -> bool:
        """A drill of a set length has come to its end."""
        return self._drill.finished

    @property
    def score(self) -> "pd.DataFrame":
        """By rule: how many were asked, how many were right first time, and whether it will come back."""
        import pandas as pd

        columns = ["rule", "title", "asked", "right", "to revisit"]
        return pd.DataFrame(self._drill.rows(), columns=columns).set_index("rule")

    @property
    def revision(self) -> str:
        drill = self._drill
        return f"{self.seed} {drill.number} {drill.second_look} {drill.finished}"

    def next(self) -> Self:
        """Go on to the next question. One left unanswered is not scored."""
        self._drill.next()
        self.attempt, self._rule, self._file = self._drill.attempt, None, ""
        self.changed()
        return self

    def hand_in(self, name: str, folder: FilePath = ".", *, overwrite: bool = False) -> Path:
        """Save the file that the **Hand in** button gives, for `ck.class_report`."""
        paper = hand_in(self._drill, name)
        return save_file(Path(folder, paper.file_name), paper.text.encode(), overwrite)

    def saved(self) -> Any:
        return {**self._drill.saved(), "name": self._name}

    def restore(self, state: Any) -> None:
        if state != self.saved():
            self._drill = self._drill.restored(state)
            self.attempt, self._rule, self._name = self._drill.attempt, None, str(state.get("name", ""))

    def do_next(self, value: str, fields: Fields) -> None:
        self.next()

    def do_handing_in(self, value: str, fields: Fields) -> None:
        self._handing_in = not self._handing_in

    def do_hand_in(self, value: str, fields: Fields) -> Download:
        paper = hand_in(self._drill, fields.get("name"))
        self._name, self._file = paper.name, paper.file_name
        return Download(paper.file_name, paper.text)

    def html(self) -> Html:
        drill = self._drill
        streak = tr("{n} in a row", n=drill.streak) if drill.streak >= _STREAK_SHOWN else None
        tools = [
            chip(streak, tone="good") if streak and not drill.finished else None,
            chip(self._tally, tone="accent") if drill.scored and not drill.finished else None,
        ]
        if drill.finished:
            body: Child = (self._ending(), self._opened_rule())
        else:
            body = (self._question(self._onward()), self._hand_in() if self._handing_in else None)
        return frame(self._title, self._steps(), body, self._by_rule(), subtitle=self._place, tools=tools)

    def static_html(self) -> Html:
        drill = self._drill
        question = [] if drill.finished else static_question(self.attempt.question)
        if not drill.scored:
            invitation = static_muted(tr("Run this cell to start the drill."))
            return static_frame(self._title, *question, invitation, subtitle=self._place)
        asked, right = drill.asked, drill.right
        rows = [
            {msg("rule"): f"{rule.id} {rule.title}", msg("score"): f"{right[rule.id]}/{asked[rule.id]}"}
            for rule in drill.system.rulebook
            if asked[rule.id]
        ]
        return static_frame(
            self._title,
            *question,
            h("b", self._result if drill.finished else self._tally),
            static_table(rows),
            subtitle=self._place,
        )

    def text(self) -> str:
        if self.finished:
            lines = (self._result, tr('Save the file for your teacher with .hand_in("your name").'))
        else:
            lines = (
                question_text(self.attempt.question),
                tr("Answer with .check(), then go on with .next()."),
            )
        return "\n".join((self._title, self._place, *lines))

    def _mark(self, answer: object) -> Mark:
        return self._drill.check(answer)

    def _reveal(self) -> None:
        self._drill.reveal()

    @property
    def _title(self) -> str:
        return tr("Drill: {game}", game=self._drill.system.title)

    @property
    def _tally(self) -> str:
        return tr("{right} of {asked} right", right=self._drill.right.total(), asked=len(self._drill.scored))

    @property
    def _result(self) -> str:
        drill = self._drill
        right = sum(each.right for each in drill.scored if each.number)
        return tr("Right first time: {right} of {asked}.", right=right, asked=drill.number)

    @property
    def _place(self) -> str:
        drill, (_, seed, rules, length) = self._drill, self._drill.assignment
        if drill.finished:
            place = tr("Finished")
        elif drill.second_look:
            place = tr(
                "A second look at {rule}, after question {number}",
                rule=drill.second_look,
                number=drill.number,
            )
        elif length:
            place = tr("Question {number} of {length}", number=drill.number, length=length)
        else:
            place = tr("Question {number}", number=drill.number)
        return " · ".join(filter(None, (place, ", ".join(rules), tr("seed {seed}", seed=str(seed)))))

    def _onward(self) -> Html:
        if not self.attempt.solved:
            # With a value of its own, it does not inherit the focus from the button that it replaces.
            return button(tr("Skip"), "next", "skip", "quiet")
        label = tr("Finish") if self._drill.is_last else tr("Next question")
        return button(label, "next", kind="primary", data_autofocus=True)

    def _steps(self) -> Child:
        """A mark for each question of a set drill."""
        drill, length = self._drill, self._drill.assignment.length
        if not length or length > _MOST_STEPS_DRAWN:
            return None
        right = {each.number: each.right for each in drill.scored}
        steps = [
            h(
                "span",
                {True: "✓", False: "✕", None: number}[right.get(number)],
                data_tone={True: "good", False: "bad", None: "plain"}[right.get(number)],
                data_current=number == drill.number and not (drill.finished or drill.second_look),
            )
            for number in range(1, length + 1)
        ]
        return h("div.ck-drill-steps", steps, role="img", aria_label=self._result)

    def _ending(self) -> Html:
        return h("div.ck-quiz-desk", h("div.ck-quiz-prompt", self._result), self._hand_in())

    def _hand_in(self) -> Html:
        name = text_field(tr("Your name"), "name", self._name, data_autofocus=True)
        entry = h("form.ck-row", name, button(tr("Hand in"), kind="primary"), data_do="hand_in")
        saved = msg("Your browser has saved {file}. Give that file to your teacher.", file=h("b", self._file))
        about = tr("This saves one small file, with your name and your first answer to each question.")
        reply = note(saved, tone="good", data_announce=True) if self._file else h("div.ck-muted", about)
        return h("div.ck-section.ck-drill-hand-in", self.alert(), entry, reply, data_next="hand in")

    def _by_rule(self) -> Child:
        drill, asked, right = self._drill, self._drill.asked, self._drill.right
        entries = [
            h(
                "li",
                rule_link(rule.id, rule.title),
                h("span", rule.title),
                h("span.ck-muted", "↻ ", tr("to revisit")) if rule.id in drill.owed else None,
                h("b", f"{right[rule.id]}/{asked[rule.id]}"),
                data_tone="warn" if rule.id in drill.owed else "good" if right[rule.id] else "plain",
            )
            for rule in drill.system.rulebook
            if asked[rule.id]
        ]
        handing_in = button(tr("Hand in…"), "handing_in", kind="quiet", pressed=self._handing_in)
        tools = None if drill.finished else handing_in
        return section(tr("Score by rule"), h("ul.ck-drill-score", entries), tools=tools) if entries else None

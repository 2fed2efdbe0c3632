"""One learner's progress with one question."""

from typing import Annotated, Any

from pydantic import BaseModel, Field, ValidationError

from combatkit.engine.book.rulebook import Cite
from combatkit.learn.explanations import rule_in_words
from combatkit.learn.questions import Mark, Question, no_longer_fits
from combatkit.messages import Text, msg

_MISSES_KEPT = 50


class _SavedAttempt(BaseModel):
    question: str
    answers: Annotated[list[str], Field(max_length=_MISSES_KEPT + 1)]
    hints: Annotated[int, Field(ge=0)]
    solved: bool


class Attempt:
    def __init__(self, question: Question) -> None:
        self.question = question
        self.mark: Mark | None = None
        """Of the latest answer."""
        self.misses: list[Mark] = []
        self.hints: list[Text] = []
        """Those given so far."""
        self.solved = False
        """The answer has been found or asked for, and so may be shown."""
        self._every_hint = _hints_for(question)

    def check(self, answer: object) -> Mark:
        mark = self.mark = self.question.mark(answer)
        if mark.status == "wrong":
            self.misses = [*(old for old in self.misses if old.answer != mark.answer), mark][-_MISSES_KEPT:]
        self.solved |= mark.status == "right"
        return mark

    @property
    def has_hint(self) -> bool:
        return len(self.hints) < len(self._every_hint)

    def hint(self) -> None:
        self.hints = self._every_hint[: len(self.hints) + 1]

    def reveal(self) -> None:
        if not self.solved:
            self.mark, self.solved = None, True

    def saved(self) -> dict[str, Any]:
        """It holds the learner's own answers, and so the right one only once they have found it."""
        found = [self.mark] if self.mark and self.mark.status == "right" else []
        answers = [self.question.written(mark.answer) for mark in (*self.misses, *found)]
        return _SavedAttempt(
            question=self.question.fingerprint, answers=answers, hints=len(self.hints), solved=self.solved
        ).model_dump()

    def restore(self, state: object) -> None:
        try:
            saved = _SavedAttempt.model_validate(state)
        except ValidationError:
            raise no_longer_fits() from None
        if saved.question != self.question.fingerprint:
            raise no_longer_fits()
        self.mark, self.misses, self.solved = None, [], False
        self.hints = self._every_hint[: saved.hints]
        for answer in saved.answers:
            self.check(answer)
        if saved.solved:
            self.reveal()


def _hints_for(question: Question) -> list[Text]:
    """The rule that decides the question, then what to think of, then the other rules that it tests."""
    system = question.system
    if system is None:
        return [*filter(None, [question.lead_hint]), *question.hints]

    def quoting(cite: Cite) -> Text:
        rule = system.rulebook[system.rulebook.ids([cite])[0]]
        words = rule_in_words(system.rulebook, cite)
        return msg("{title} ({rule}): {words}", title=rule.title, rule=rule.id, words=words)

    deciding = [question.deciding] if question.deciding else []
    others = [rule for rule in question.rules if rule not in system.rulebook.ids(deciding)]
    return [
        *filter(None, [question.lead_hint]),
        *map(quoting, deciding),
        *question.hints,
        *map(quoting, others),
    ]

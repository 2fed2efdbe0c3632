"""One learner's progress with one question."""

from combatkit.learn.questions import Mark, Question


class Attempt:
    def __init__(self, question: Question) -> None:
        self.question = question
        self.mark: Mark | None = None
        """Of the latest answer."""
        self.misses: list[Mark] = []
        self.hints: list[str] = []
        """Those given so far."""
        self.solved = False
        """The answer has been found or asked for, and so may be shown."""
        self._unseen = list(dict.fromkeys((*question.hints, *_rule_hints(question))))

    def check(self, answer: object) -> Mark:
        self.mark = self.question.mark(answer)
        if self.mark.status == "wrong":
            self.misses.append(self.mark)
        self.solved |= self.mark.status == "right"
        return self.mark

    @property
    def has_hint(self) -> bool:
        return bool(self._unseen)

    def hint(self) -> None:
        if self._unseen:
            self.hints.append(self._unseen.pop(0))

    def reveal(self) -> None:
        if not self.solved:
            self.mark, self.solved = None, True


def _rule_hints(question: Question) -> list[str]:
    rules = [question.system.rulebook[rule] for rule in question.rules] if question.system else []
    return [
        f"{rule.title} ({rule.id}): "
        + " ".join([s.text for s in rule.statements if s.kind == "written"] or [rule.statements[0].text])
        for rule in rules
    ]

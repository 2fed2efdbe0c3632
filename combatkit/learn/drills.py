"""A drill: numbered questions that depend on the seed alone, and second looks at the rules missed."""

from collections import Counter

from combatkit.engine.core.system import System
from combatkit.engine.history.seeds import settled_seed
from combatkit.learn.attempts import Attempt
from combatkit.learn.decks import Deck
from combatkit.learn.questions import Mark

_QUESTIONS_BETWEEN = 2


class Drill:
    def __init__(self, system: System, seed: int | None = None) -> None:
        self.system, self.seed = system, settled_seed(seed)
        self.asked: Counter[str] = Counter()
        self.right: Counter[str] = Counter()
        self.owed: dict[str, int] = {}
        """The rules to return to, each after which numbered question."""
        self.streak = 0
        self.number = 0
        self.second_look = False
        """This question is an extra one, on a rule that was missed."""
        self._deck, self._spares = Deck(system, f"{self.seed}"), Deck(system, f"{self.seed}/again")
        self.next()

    def next(self) -> None:
        due = next((rule for rule, after in self.owed.items() if after <= self.number), None)
        question = self._spares.deal_on(due) if due and not self.second_look else None
        if due and not self.second_look:
            # Skipping a second look, or finding none, puts it off.
            self._owe(due)
        self.second_look = question is not None
        self.number += not self.second_look
        self.attempt = Attempt(question or self._deck.deal())
        self._scored = False

    def check(self, answer: object) -> Mark:
        mark = self.attempt.check(answer)
        if mark.status != "not attempted":
            self._score(mark.status == "right", mark.cause.rule)
        return mark

    def reveal(self) -> None:
        self.attempt.reveal()
        self._score(False)

    def rows(self) -> list[dict[str, object]]:
        return [
            {
                "rule": rule.id,
                "title": rule.title,
                "asked": self.asked[rule.id],
                "right": self.right[rule.id],
                "to revisit": rule.id in self.owed,
            }
            for rule in self.system.rulebook
            if self.asked[rule.id]
        ]

    def _score(self, right: bool, blamed: str = "") -> None:
        """Only the first answer counts. A known slip counts against the rule that it gets wrong."""
        if self._scored:
            return
        self._scored = True
        rule = blamed or self.attempt.question.rules[0]
        self.asked[rule] += 1
        self.right[rule] += right
        self.streak = self.streak + 1 if right else 0
        if not right:
            self._owe(rule)
        elif self.second_look:
            self.owed.pop(rule)

    def _owe(self, rule: str) -> None:
        self.owed.pop(rule, None)
        self.owed[rule] = self.number + _QUESTIONS_BETWEEN

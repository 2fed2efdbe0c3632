"""An endless run of questions that goes round a system's rules. It depends on its seed alone."""

from collections import Counter
from collections.abc import Hashable
from dataclasses import replace
from random import Random
from typing import NamedTuple

from combatkit.engine.core.system import System
from combatkit.engine.teaching import Case, teacher_of
from combatkit.errors import InputError
from combatkit.learn.exercises import questions_at
from combatkit.learn.positions import random_cases
from combatkit.learn.questions import Question

_FIGHTS_TO_START = 6
_FIGHTS_TO_SEARCH = 25
_KEPT_A_RULE = 24


class _Stocked(NamedTuple):
    question: Question
    fight: int

    @property
    def pattern(self) -> Hashable:
        """Questions of one pattern feel the same, whoever is in them."""
        question = self.question
        return (
            question.kind,
            question.rules,
            len(question.slips),
            None if question.kind == "legal" else question.answer,
        )


class Deck:
    def __init__(self, system: System, seed: str) -> None:
        self._teacher = teacher_of(system)
        self._rng = Random(seed)
        self._stock: dict[str, list[_Stocked]] = {}
        self._dealt: Counter[Hashable] = Counter()
        self._last_kind = ""
        self._fights = 0

    def deal(self) -> Question:
        """A question on whatever has been asked least. The rule that it is for comes first in its `rules`."""
        self._play()
        while self._fights < _FIGHTS_TO_START:
            self._play()
        if not self._search(None):
            raise InputError(f"The rules of {self._teacher.system.name} give nothing to ask about.")
        return self._take(list(self._stock))

    def deal_on(self, rule: str) -> Question | None:
        """None if the rule comes up too seldom."""
        self._play()
        return self._take([rule]) if self._search(rule) else None

    def _search(self, rule: str | None) -> bool:
        for _ in range(_FIGHTS_TO_SEARCH):
            if self._stock.get(rule) if rule else any(self._stock.values()):
                return True
            self._play()
        return False

    def _play(self) -> None:
        self._fights += 1
        for case in random_cases(self._teacher, self._rng):
            for question in questions_at(case, self._rng):
                if self._worth_asking(case, question):
                    for rule in question.rules:
                        self._keep(self._stock.setdefault(rule, []), _Stocked(question, self._fights))

    def _keep(self, pile: list[_Stocked], new: _Stocked) -> None:
        """A pile holds one question of each pattern, so that the common ones cannot crowd out the rest."""
        pile[:] = [*(old for old in pile if old.pattern != new.pattern), new][-_KEPT_A_RULE:]

    def _worth_asking(self, case: Case, question: Question) -> bool:
        roll = case.roll
        if question.kind in ("total", "outcome") and not question.slips:
            return False
        if question.kind == "damage" and not question.slips and case.throw and not case.throw.roll.goal:
            return False
        if question.kind == "target" and roll and len(roll.goal) == 1 and len(question.slips) == 1:
            return False
        return self._teacher.worth_asking(case, question.kind)

    def _take(self, rules: list[str]) -> Question:
        def staleness(offer: tuple[str, _Stocked]) -> float:
            rule, stocked = offer
            kind, dealt = stocked.question.kind, self._dealt
            repeats = 3 * dealt[stocked.pattern] + 2 * dealt[stocked.fight] + 2 * (kind == self._last_kind)
            return dealt[rule] + dealt[rule, kind] + dealt[kind] / 2 + repeats + self._rng.random()

        rule, taken = min(((rule, each) for rule in rules for each in self._stock[rule]), key=staleness)
        question = taken.question
        self._dealt.update([rule, question.kind, (rule, question.kind), taken.pattern, taken.fight])
        self._last_kind = question.kind
        for pile in self._stock.values():
            pile[:] = [each for each in pile if each.question is not question]
        return replace(question, rules=tuple(dict.fromkeys((rule, *question.rules))))

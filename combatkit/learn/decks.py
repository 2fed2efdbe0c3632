"""An endless run of questions that goes round a system's rules. It depends on its seed and rules alone."""

from collections import Counter
from collections.abc import Hashable, Sequence
from dataclasses import replace
from random import Random
from typing import NamedTuple

from combatkit.engine.core.system import System
from combatkit.engine.teaching import teacher_of
from combatkit.learn.exercises import questions_at
from combatkit.learn.positions import random_cases
from combatkit.learn.questions import Question

_FIGHTS_TO_START = 6
_FIGHTS_TO_SEARCH = 25
_FIGHTS_BEFORE_GIVING_UP = 150
_KEPT_A_RULE = 24
_DULLNESS = 6


class _Stocked(NamedTuple):
    question: Question
    fight: int

    @property
    def pattern(self) -> Hashable:
        """Questions of one pattern feel the same, whoever is in them."""
        question = self.question
        answer = None if question.kind == "legal" else question.answer
        return question.kind, question.rules, len(question.slips), answer


class Deck:
    """With no `rules`, it asks about any."""

    def __init__(self, system: System, seed: str, rules: Sequence[str] = ()) -> None:
        self._teacher = teacher_of(system)
        self._rng = Random(seed)
        self._rules = rules
        self._stock: dict[str, list[_Stocked]] = {
            rule: [] for rule in rules or [r.id for r in system.rulebook]
        }
        self._dealt: Counter[Hashable] = Counter()
        self._last_kind = ""
        self._fights = 0

    def lacking(self) -> list[str]:
        """Those of its rules on which no question comes up."""
        return [rule for rule in self._rules if not self._search([rule])]

    def deal(self) -> Question | None:
        """A question on whatever has been asked least. The rule that it is for comes first in its `rules`."""
        self._play()
        if self._rules:
            # Each rule that was set gets its share, however seldom it comes up.
            for rule in sorted(self._rules, key=self._dealt.__getitem__):
                if self._search([rule]):
                    return self._take([rule])
            return None
        while self._fights < _FIGHTS_TO_START:
            self._play()
        return self._take(list(self._stock)) if self._search(list(self._stock)) else None

    def _search(self, rules: list[str]) -> bool:
        """Plays on until there is a question to ask, and for a while longer if it is a dull one."""
        for fights in range(_FIGHTS_BEFORE_GIVING_UP):
            found = (each.question for rule in rules for each in self._stock[rule])
            if any(fights >= _FIGHTS_TO_SEARCH or not _dull(question) for question in found):
                return True
            self._play()
        return False

    def _play(self) -> None:
        self._fights += 1
        for case in random_cases(self._teacher, self._rng):
            for question in questions_at(case, for_a_drill=True):
                for rule in question.rules:
                    if rule in self._stock:
                        self._keep(self._stock[rule], _Stocked(question, self._fights))

    def _keep(self, pile: list[_Stocked], new: _Stocked) -> None:
        """A pile holds one question of each pattern, so that the common ones cannot crowd out the rest."""
        pattern = new.pattern
        pile[:] = [*(old for old in pile if old.pattern != pattern), new][-_KEPT_A_RULE:]

    def _take(self, rules: list[str]) -> Question:
        def staleness(offer: tuple[str, _Stocked]) -> float:
            rule, stocked = offer
            kind, dealt = stocked.question.kind, self._dealt
            repeats = 3 * dealt[stocked.pattern] + 2 * dealt[stocked.fight] + 2 * (kind == self._last_kind)
            dullness = _DULLNESS * _dull(stocked.question)
            return (
                2 * dealt[rule]
                + dealt[rule, kind]
                + dealt[kind] / 2
                + repeats
                + dullness
                + self._rng.random()
            )

        rule, taken = min(((rule, each) for rule in rules for each in self._stock[rule]), key=staleness)
        question = taken.question
        self._dealt.update([rule, question.kind, (rule, question.kind), taken.pattern, taken.fight])
        self._last_kind = question.kind
        for pile in self._stock.values():
            pile[:] = [each for each in pile if each.question is not question]
        return replace(question, rules=tuple(dict.fromkeys((rule, *question.rules))))


def _dull(question: Question) -> bool:
    """Nothing in it can be got wrong in a classic way."""
    assert question.case is not None
    roll = question.case.roll
    if question.kind == "target":
        return roll is not None and len(roll.goal) == 1 and len(question.slips) == 1
    if question.kind == "damage":
        return not question.slips and roll is not None and not roll.goal
    return question.kind in ("total", "outcome") and not question.slips

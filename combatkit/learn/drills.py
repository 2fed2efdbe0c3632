"""A drill: numbered questions that are the same for a whole class, and second looks at the rules missed."""

import re
from collections import Counter
from collections.abc import Iterable
from contextlib import suppress
from typing import Annotated, Any, NamedTuple, Self

from pydantic import BaseModel, Field, ValidationError

from combatkit.engine.book.lookup import rule_with_id
from combatkit.engine.core.system import System
from combatkit.engine.history.seeds import settled_seed
from combatkit.engine.sheets.fields import whole_number
from combatkit.errors import InputError
from combatkit.learn.attempts import Attempt
from combatkit.learn.decks import Deck
from combatkit.learn.questions import Mark, Question, no_longer_fits
from combatkit.messages import tr
from combatkit.words import listed, quoted

MOST_QUESTIONS = 200
"""In a drill of a set length, and in a file that is handed in."""
_LONGEST_RESTORED = 5_000
_QUESTIONS_BETWEEN = 2


class Assignment(NamedTuple):
    """All that the numbered questions depend on."""

    system: str
    seed: int
    rules: tuple[str, ...]
    length: int | None


class Scored(NamedTuple):
    """The first answer to a question, which is the one that counts."""

    number: int | None
    """None for a second look."""
    fingerprint: str
    rule: str
    right: bool
    answer: str | None
    """None if the solution was asked for instead."""


class _SavedDrill(BaseModel):
    system: str
    seed: Annotated[str, Field(pattern=r"^-?[0-9]{1,100}$")]
    """Text, since a browser would round a long number."""
    rules: tuple[str, ...]
    length: int | None
    number: Annotated[int, Field(ge=1, le=_LONGEST_RESTORED)]
    second_look: str | None
    finished: bool
    scored: list[Scored]
    owed: dict[str, int]
    attempt: Any


class Drill:
    def __init__(
        self, system: System, seed: int | None = None, rules: object = None, length: object = None
    ) -> None:
        self.system = system
        self.assignment = Assignment(
            system.name, settled_seed(seed), _read_rules(system, rules), _read_length(length)
        )
        self.questions: list[Question] = []
        """The numbered ones so far."""
        self.scored: list[Scored] = []
        self.owed: dict[str, int] = {}
        """The rules to return to, each after which numbered question."""
        self.second_look: str | None = None
        """The missed rule on which this question is an extra one."""
        self.finished = False
        self._seed_was_given = seed is not None
        self._deck = Deck(system, f"{self.assignment.seed}", self.assignment.rules)
        if lacking := self._deck.lacking():
            raise InputError(tr("A drill finds nothing to ask about {rules}.", rules=listed(lacking, "or")))
        self.attempt = Attempt(self._deal())

    @property
    def number(self) -> int:
        return len(self.questions)

    @property
    def asked(self) -> Counter[str]:
        return Counter(each.rule for each in self.scored)

    @property
    def right(self) -> Counter[str]:
        return Counter(each.rule for each in self.scored if each.right)

    @property
    def streak(self) -> int:
        return next((n for n, each in enumerate(reversed(self.scored)) if not each.right), len(self.scored))

    @property
    def is_last(self) -> bool:
        return self.number == self.assignment.length and self._due is None

    def next(self) -> None:
        if self.finished:
            raise InputError(tr("That was the last question."))
        due, question = self._due, None
        if due:
            question = self._look_again(due)
            # Skipping a second look, or finding none, puts it off.
            self._owe(due)
        self.finished = question is None and self.number == self.assignment.length
        if not self.finished:
            self.attempt, self.second_look = Attempt(question or self._deal()), due if question else None

    def check(self, answer: object) -> Mark:
        mark = self.attempt.check(answer)
        if mark.status != "not attempted":
            self._score(mark)
        return mark

    def reveal(self) -> None:
        self.attempt.reveal()
        self._score(None)

    def rows(self) -> list[dict[str, object]]:
        asked, right = self.asked, self.right
        return [
            {
                "rule": rule.id,
                "title": str(rule.title),
                "asked": asked[rule.id],
                "right": right[rule.id],
                "to revisit": rule.id in self.owed,
            }
            for rule in self.system.rulebook
            if asked[rule.id]
        ]

    def saved(self) -> dict[str, Any]:
        system, seed, rules, length = self.assignment
        return _SavedDrill(
            system=system,
            seed=str(seed),
            rules=rules,
            length=length,
            number=self.number,
            second_look=self.second_look,
            finished=self.finished,
            scored=self.scored,
            owed=self.owed,
            attempt=self.attempt.saved(),
        ).model_dump(mode="json")

    def restored(self, state: object) -> Self:
        """The drill that was saved, if this one was set in the same words. Its length may have grown."""
        try:
            saved = _SavedDrill.model_validate(state)
        except ValidationError:
            raise no_longer_fits() from None
        system, seed, rules, length = self.assignment
        if (
            (saved.system, saved.rules) != (system, rules)
            or (self._seed_was_given and int(saved.seed) != seed)
            or saved.number > (length or saved.number)
            or not all(
                rule in self.system.rulebook for rule in (*saved.owed, *filter(None, [saved.second_look]))
            )
        ):
            raise no_longer_fits()
        drill = type(self)(self.system, int(saved.seed), rules, length)
        drill._seed_was_given = self._seed_was_given
        while drill.number < saved.number:
            drill._deal()
        again = drill._look_again(saved.second_look) if saved.second_look else None
        drill.attempt = Attempt(again or drill.questions[-1])
        drill.second_look = saved.second_look if again else None
        drill.scored, drill.owed = saved.scored, saved.owed
        drill.finished = saved.finished and saved.number == length
        # Another version may deal other questions. The score still stands, and the new question is open.
        with suppress(InputError):
            drill.attempt.restore(saved.attempt)
        return drill

    @property
    def _due(self) -> str | None:
        """The rule for a second look. Two never come in a row."""
        owed = (rule for rule, after in self.owed.items() if after <= self.number)
        return None if self.second_look else next(owed, None)

    def _deal(self) -> Question:
        question = self._deck.deal()
        if question is None:
            raise InputError(tr("The rules of {system} give nothing to ask about.", system=self.system.name))
        self.questions.append(question)
        return question

    def _look_again(self, rule: str) -> Question | None:
        return Deck(self.system, f"{self.assignment.seed}/again/{self.number}", [rule]).deal()

    def _score(self, mark: Mark | None) -> None:
        """A known slip counts against the rule that it gets wrong."""
        question = self.attempt.question
        place = (None if self.second_look else self.number, question.fingerprint)
        if self.finished or (self.scored and self.scored[-1][:2] == place):
            return
        right = mark is not None and mark.status == "right"
        slip = question.slip(mark.answer) if mark and not right else None
        rule = (slip and slip.rule) or question.rules[0]
        self.scored.append(Scored(*place, rule, right, question.written(mark.answer) if mark else None))
        if not right:
            self._owe(rule)
        elif self.second_look:
            self.owed.pop(self.second_look, None)

    def _owe(self, rule: str) -> None:
        self.owed.pop(rule, None)
        self.owed[rule] = self.number + _QUESTIONS_BETWEEN


def _read_rules(system: System, typed: object) -> tuple[str, ...]:
    """In the rulebook's order, so that `H10,H8` sets the same drill as `H8,H10`."""
    if typed is None:
        return ()
    parts = list(typed) if isinstance(typed, Iterable) and not isinstance(typed, str) else [typed]
    ids, wanted = [rule.id for rule in system.rulebook], set()
    for word in re.findall(r"[^\s,;、，]+", " ".join(map(str, parts))):
        rule = rule_with_id(system, word)
        if rule is None:
            words = tr(
                "{system} has no rule {rule}. Its rules are {first} to {last}.",
                system=system.name,
                rule=quoted(word, 20),
                first=ids[0],
                last=ids[-1],
            )
            raise InputError(words)
        wanted.add(rule.id)
    return tuple(each for each in ids if each in wanted)


def _read_length(typed: object) -> int | None:
    if typed is None or typed == "":
        return None
    with suppress(ValueError):
        if 1 <= (length := whole_number(typed)) <= MOST_QUESTIONS:
            return length
    words = tr(
        "A drill has from 1 to {most} questions, not {typed}. Leave the number out for an endless one.",
        most=MOST_QUESTIONS,
        typed=quoted(typed, 20),
    )
    raise InputError(words)

"""The file that a learner hands in.

It holds each question as a fight's script, and the first answer given, but no mark. So whoever reads it
marks it again, and needs neither the same version of combatkit nor the same language.
"""

import json
import re
import unicodedata
from typing import Annotated, Literal, Self

from pydantic import AfterValidator, BaseModel, Field, ValidationError

from combatkit.engine.core.system import System
from combatkit.engine.history.history import History
from combatkit.engine.sheets.fields import Name, tidy_name
from combatkit.engine.teaching import Case
from combatkit.errors import InputError
from combatkit.learn.drills import MOST_QUESTIONS, Assignment, Drill
from combatkit.learn.exercises import questions_at
from combatkit.learn.questions import LONGEST_ANSWER, Question
from combatkit.messages import msg, tr

LARGEST_FILE = 2_000_000
_KIND: Literal["combatkit hand-in"] = "combatkit hand-in"
_LONGEST_SCRIPT = 20_000
_NAME_IN_A_FILE_NAME = 40


class Asked(BaseModel, frozen=True):
    """Enough to set a question again."""

    rule: str
    kind: str
    who: int | None
    script: Annotated[str, Field(max_length=_LONGEST_SCRIPT)]
    about: Literal["what comes next", "what was done last"]
    actions: Annotated[int, Field(ge=0)]
    """How many moves and rolls come before the one in question."""

    @classmethod
    def of(cls, question: Question) -> Self:
        assert question.case is not None
        return cls(
            rule=question.rules[0],
            kind=question.kind,
            who=question.who,
            script=question.source,
            about="what was done last" if question.case.after else "what comes next",
            actions=len(question.case.history) - 1,
        )

    def question(self, system: System) -> Question | None:
        """None if the script no longer leads to such a question."""
        try:
            snapshots = History.from_text(system, self.script, seed=0, my_dice=True).snapshots
        except InputError:
            return None
        done = self.about == "what was done last"
        if len(snapshots) <= self.actions + done or self.rule not in system.rulebook:
            return None
        case = Case(snapshots[: self.actions + 1], snapshots[self.actions + 1] if done else None)
        return next((q for q in questions_at(case) if (q.kind, q.who) == (self.kind, self.who)), None)


class Answered(BaseModel):
    answer: Annotated[str, Field(max_length=LONGEST_ANSWER, coerce_numbers_to_str=True)] | None
    saw_solution: bool
    """It was asked for before any answer was given."""
    question: Asked


class HandIn(BaseModel):
    format: Literal["combatkit hand-in"]
    version: Literal[1]
    # One letter has one spelling, whichever keyboard typed it.
    name: Annotated[Name, AfterValidator(lambda name: unicodedata.normalize("NFC", name))]
    system: Annotated[str, Field(max_length=100)]
    seed: Annotated[int, Field(gt=-(10**100), lt=10**100)]
    rules: tuple[str, ...]
    length: Annotated[int, Field(ge=1, le=MOST_QUESTIONS)] | None
    answers: Annotated[list[Answered], Field(min_length=1, max_length=MOST_QUESTIONS)]
    """To the numbered questions, from the first."""

    @property
    def assignment(self) -> Assignment:
        return Assignment(self.system, self.seed, self.rules, self.length)

    @property
    def file_name(self) -> str:
        name = "-".join(re.findall(r"\w+", self.name))[:_NAME_IN_A_FILE_NAME]
        return "-".join(filter(None, (self.system, str(self.seed)[:20], name))) + ".json"

    @property
    def text(self) -> str:
        return self.model_dump_json(indent=1) + "\n"


def hand_in(drill: Drill, name: object) -> HandIn:
    if name is None or not str(name).strip():
        raise InputError(tr("Type your name first, so that your teacher knows whose answers these are."))
    try:
        name = tidy_name(name)
    except ValueError:
        raise InputError(tr("That name is too long, or holds a character that cannot be shown.")) from None
    first = {(each.number, each.fingerprint): each for each in drill.scored}
    answers = []
    for number, question in enumerate(drill.questions[:MOST_QUESTIONS], 1):
        scored = first.get((number, question.fingerprint))
        answer = scored.answer if scored else None
        answers.append(
            Answered(answer=answer, saw_solution=bool(scored) and answer is None, question=Asked.of(question))
        )
    if not drill.finished and answers[-1].answer is None and not answers[-1].saw_solution:
        # The question on show has been neither answered nor skipped.
        answers.pop()
    if not answers:
        raise InputError(tr("Answer a question first: there is nothing to hand in yet."))
    return HandIn(format=_KIND, version=1, name=name, answers=answers, **drill.assignment._asdict())


def read_hand_in(content: bytes) -> HandIn:
    """A refusal says what is wrong with the file, in a sentence that can follow its name."""
    if not content.strip():
        raise InputError(msg("It is empty."))
    if len(content) > LARGEST_FILE:
        raise InputError(msg("It is too big to be a file that Hand in saved."))
    try:
        data = json.loads(content)
    except (ValueError, RecursionError):
        if _KIND.encode() in content:
            raise InputError(
                msg("It is damaged: it was cut short, or saved again by another program.")
            ) from None
        data = None
    if not isinstance(data, dict) or data.get("format") != _KIND:
        raise InputError(msg("It is not a file that Hand in saved."))
    try:
        return HandIn.model_validate(data)
    except ValidationError as error:
        place = error.errors()[0]["loc"]
        if place == ("version",) and isinstance(data.get("version"), int):
            raise InputError(msg("It comes from a newer combatkit. Upgrade, to read it.")) from None
        if len(place) > 1 and place[0] == "answers":
            raise damaged_at(int(place[1]) + 1) from None
        raise InputError(
            msg("It is damaged: its “{field}” is missing or cannot be read.", field=place[0])
        ) from None


def damaged_at(number: int) -> InputError:
    return InputError(msg("It is damaged: question {number} cannot be marked.", number=number))

"""A question, and how an answer to it is read and marked.

Answers, options and marks are the same in every language. Only what is shown of them is translated.
"""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from hashlib import sha256
from typing import Any, Literal, NamedTuple, TypeAlias

from combatkit.engine.book.rulebook import Cite
from combatkit.engine.core.events import Sentence
from combatkit.engine.core.system import System
from combatkit.engine.core.throws import Throw
from combatkit.engine.script.transcript import script_lines
from combatkit.engine.sheets.fields import whole_number, yes_or_no
from combatkit.engine.teaching import Aid, Case
from combatkit.errors import InputError
from combatkit.messages import ENGLISH, Text, later, msg, tr, using
from combatkit.words import fold, listed, nearest, quoted

Status: TypeAlias = Literal["not attempted", "wrong", "right"]

LONGEST_ANSWER = 500
_TYPING_SLIP = 0.8
_WHOLE_NUMBER = msg("a whole number")


class FactCard(NamedTuple):
    name: str
    colour: int
    facts: Mapping[Text, Text]


@dataclass(frozen=True)
class Scene:
    """All that the learner is told."""

    cards: tuple[FactCard, ...] = ()
    story: tuple[Text, ...] = ()
    throw: Throw | None = None
    """Dice to show after the story."""
    aid: Callable[[bool], Aid | None] = lambda solved: None
    epilogue: Callable[[], Aid] | None = None
    """Shown with the solution."""


class Cause(NamedTuple):
    """Why an answer is wrong."""

    text: Text = ""
    rule: str = ""
    closer: bool = False
    """It is still better than the move that was played."""


class Mark(NamedTuple):
    status: Status
    cause: Cause = Cause()
    answer: Any = None
    """As it was read."""


@dataclass(frozen=True, kw_only=True, repr=False)
class Question:
    """Its answer is a whole number, or one of `options`."""

    kind: str
    case: Case | None = None
    """None for a question on bare dice."""
    who: int | None = None
    """Whose figure it asks for, where a case has one for each fighter."""
    scene: Scene
    prompt: Text
    answer: Any
    options: Mapping[str, Text] = field(default_factory=dict)
    """Each in English, and as it is shown."""
    slips: Mapping[Any, Cause] = field(default_factory=dict)
    """Wrong answers whose cause is known."""
    parting: Callable[[Any], Cause]
    """For any other wrong answer, the step of the working at which it parts from the truth."""
    rules: tuple[str, ...] = ()
    """Those that it tests."""
    deciding: Cite = ""
    """The rule that settles it."""
    lead_hint: Text = ""
    """From whoever set the question. It comes before the deciding rule."""
    hints: tuple[Text, ...] = ()
    working: tuple[Sentence, ...] = ()
    expects: Text = _WHOLE_NUMBER

    @property
    def system(self) -> System | None:
        return self.case.now.cast.system if self.case else None

    @cached_property
    def source(self) -> str:
        """The script, or the dice, that it asks about."""
        assert self.case is not None
        lines = script_lines([*self.case.history, *filter(None, [self.case.after])])
        return "\n".join([f"{self.case.now.cast.header}---", *lines, ""])

    @cached_property
    def fingerprint(self) -> str:
        """Tells it from other questions, and says nothing of its answer."""
        return sha256(f"{self.kind} {self.who} {self.source}".encode()).hexdigest()[:8]

    def mark(self, given: object) -> Mark:
        if given is None or given is ... or fold(str(given)[:LONGEST_ANSWER]) in ("", "..."):
            return Mark("not attempted", Cause(self._wish))
        answer = self.read(given) if len(str(given)) <= LONGEST_ANSWER else None
        if answer is None:
            unread = msg("{typed} cannot be marked.", typed=later(quoted, str(given)[:LONGEST_ANSWER], 40))
            return Mark("not attempted", Cause(one_after_another(unread, self._wish)))
        if self.accepts(answer):
            return Mark("right", answer=answer)
        return Mark("wrong", self.slip(answer) or self.parting(answer), answer)

    def read(self, given: object) -> Any:
        """None for what is no answer."""
        try:
            if not self.options:
                return whole_number(given)
            if set(self.options) == {"yes", "no"}:
                return "yes" if yes_or_no(given) else "no"
        except ValueError:
            pass
        spellings = self._spellings()
        return spellings.get(nearest(str(given), spellings, _TYPING_SLIP) or "")

    def accepts(self, answer: Any) -> bool:
        return bool(answer == self.answer)

    def slip(self, answer: Any) -> Cause | None:
        return self.slips.get(answer)

    def written(self, answer: Any) -> str:
        """For keeping: `read` takes it back in any language."""
        return str(answer)

    def shown(self, answer: Any) -> Text:
        return figure(answer) if isinstance(answer, int) else self.options.get(answer, answer)

    def _spellings(self) -> dict[str, str]:
        shown = {str(label): option for option, label in self.options.items()}
        return shown | {option: option for option in self.options}

    @property
    def _wish(self) -> Text:
        wanted = later(_one_of, tuple(self.options.values())) if self.options else self.expects
        return msg("Answer with {wanted}.", wanted=wanted)

    def __repr__(self) -> str:
        return f"<question: {self.prompt}>"


def in_english(text: Text) -> str:
    with using(ENGLISH):
        return str(text)


def figure(number: int) -> str:
    return str(number).replace("-", "−")


def one_after_another(*sentences: Text) -> Text:
    return later(_spaced, sentences)


def no_longer_fits() -> InputError:
    return InputError(tr("The answers that were saved here belong to another question or drill."))


def _spaced(sentences: tuple[Text, ...]) -> str:
    return " ".join(filter(None, map(str, sentences)))


def _one_of(options: tuple[Text, ...]) -> str:
    return listed(map(quoted, options), "or")

"""A question, and how an answer to it is read and marked."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple, TypeAlias

from combatkit.engine.core.events import Sentence
from combatkit.engine.core.system import System
from combatkit.engine.core.throws import Throw
from combatkit.engine.sheets.fields import whole_number
from combatkit.engine.teaching import Aid
from combatkit.errors import InputError
from combatkit.words import fold, listed, nearest, quoted

Status: TypeAlias = Literal["not attempted", "wrong", "right"]


class Card(NamedTuple):
    name: str
    colour: int
    facts: Mapping[str, str]


@dataclass(frozen=True)
class Scene:
    """All that the learner is told."""

    cards: tuple[Card, ...] = ()
    story: tuple[str, ...] = ()
    throw: Throw | None = None
    """Dice to show after the story."""
    aid: Callable[[bool], Aid | None] = lambda solved: None


class Cause(NamedTuple):
    text: str
    rule: str = ""


class Mark(NamedTuple):
    status: Status
    cause: Cause = Cause("")
    answer: Any = None
    """As it was read."""


@dataclass(frozen=True, kw_only=True, repr=False)
class Question:
    """Its answer is a whole number, or one of `options`."""

    kind: str
    system: System | None
    scene: Scene
    prompt: str
    answer: Any
    options: tuple[str, ...] = ()
    slips: Mapping[Any, Cause] = field(default_factory=dict)
    """Wrong answers whose cause is known."""
    rules: tuple[str, ...] = ()
    """Those that it tests."""
    hints: tuple[str, ...] = ()
    working: tuple[Sentence, ...] = ()
    expects: str = "a whole number"

    def mark(self, given: object) -> Mark:
        if given is None or given is ... or fold(str(given)) in ("", "..."):
            return Mark("not attempted", Cause(f"Answer with {self._wanted}."))
        try:
            answer = self.read(given)
        except InputError as unread:
            return Mark("not attempted", Cause(str(unread)))
        if self.accepts(answer):
            return Mark("right", answer=answer)
        return Mark("wrong", self.cause(answer) or Cause(""), answer)

    def read(self, given: object) -> Any:
        if not self.options:
            try:
                return whole_number(given)
            except ValueError:
                raise self.unreadable(given) from None
        typed = {True: "yes", False: "no"}[given] if isinstance(given, bool) else str(given)
        if option := nearest(typed, self.options, cutoff=0.8):
            return option
        raise self.unreadable(given)

    def accepts(self, answer: Any) -> bool:
        return bool(answer == self.answer)

    def cause(self, answer: Any) -> Cause | None:
        return self.slips.get(answer)

    def spelt(self, answer: Any) -> str:
        return str(answer).replace("-", "−") if isinstance(answer, int) else str(answer)

    def unreadable(self, given: object) -> InputError:
        return InputError(f"{quoted(given, 40)} cannot be marked. Answer with {self._wanted}.")

    @property
    def _wanted(self) -> str:
        return listed(map(quoted, self.options), "or") if self.options else self.expects

    def __repr__(self) -> str:
        return f"<question: {self.prompt}>"

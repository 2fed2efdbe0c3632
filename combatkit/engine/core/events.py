"""What the log holds, and the tallies kept beside it."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Literal, NamedTuple, TypeAlias

from combatkit.engine.book.rulebook import Cite, Rulebook
from combatkit.engine.core.throws import Throw
from combatkit.messages import Text, tr

EventKind: TypeAlias = Literal["round", "rule", "roll", "harm", "gm", "narration", "end"]
Tallies: TypeAlias = Mapping[tuple[str, int | None], int]

ROUND = ("round", None)


class Sentence(NamedTuple):
    text: Text
    cites: tuple[Cite, ...] = ()

    def cited(self, rulebook: Rulebook) -> str:
        """The text with its rules' ids before the full stop."""
        ids = rulebook.ids(self.cites)
        text = str(self.text)
        if not ids:
            return text
        return tr(
            "{sentence} ({rules}).", sentence=text.removesuffix(".").removesuffix("。"), rules=", ".join(ids)
        )


@dataclass(frozen=True, slots=True)
class Event:
    round: int
    kind: EventKind
    sentences: tuple[Sentence, ...]
    throw: Throw | None = None

    @property
    def cites(self) -> tuple[Cite, ...]:
        return tuple(cite for sentence in self.sentences for cite in sentence.cites)

    def text(self, rulebook: Rulebook) -> str:
        return " ".join(sentence.cited(rulebook) for sentence in self.sentences)


@dataclass(slots=True)
class Notes:
    """What a step leaves beside the position. None of it may change what happens next."""

    tallies: Tallies = field(default_factory=dict)
    events: list[Event] | None = None
    """None when nobody will read them."""

    @property
    def round(self) -> int:
        return max(1, self.tallies.get(ROUND, 0))

    def log(self, kind: EventKind, text: Text, *cites: Cite, throw: Throw | None = None) -> None:
        if self.events is not None:
            self.events.append(Event(self.round, kind, (Sentence(text, cites),), throw))

    def end_at_round(self, last: int) -> None:
        """Forget that any later round began."""
        self.tallies = {**self.tallies, ROUND: min(self.round, last)}
        self.events = self.events and [event for event in self.events if event.round <= last]

    def append(self, text: Text, *cites: Cite) -> None:
        if self.events:
            last = self.events[-1]
            self.events[-1] = replace(last, sentences=(*last.sentences, Sentence(text, cites)))
        else:
            self.log("rule", text, *cites)

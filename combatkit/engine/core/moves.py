"""Moves, and the words of a system's script."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from combatkit.engine.book.rulebook import Cite
from combatkit.messages import Text, msg


class Move(NamedTuple):
    word: str
    target: int | None = None
    thing: str = ""
    """What follows `with`."""
    flags: tuple[str, ...] = ()
    topic: str = ""
    """What a move is about when it has no target, such as the stat of a test."""
    grants: tuple[tuple[str, int], ...] = ()
    """What the GM added. No listed move has any."""
    others: tuple[int, ...] = ()
    """Any further targets, in header order after `target`."""

    @classmethod
    def at(cls, word: str, targets: Iterable[int], thing: str = "") -> "Move":
        """A move with several targets, which is the same in whatever order they are named."""
        first, *others = sorted(targets)
        return cls(word, first, thing, others=tuple(others))

    @property
    def targets(self) -> tuple[int, ...]:
        return () if self.target is None else (self.target, *self.others)

    def granted(self, word: str) -> int | None:
        """The number given with a GM's word, 1 if it takes none, or None if it was not granted."""
        return dict(self.grants).get(word)


class Objection(NamedTuple):
    """Why a move is not legal now."""

    reason: Text
    rule: Cite


@dataclass(frozen=True)
class Grant:
    """A word that only the GM adds to a move."""

    word: str
    numbered: bool = False


@dataclass(frozen=True, eq=False)
class Verb:
    """One kind of move, and the shape of its line."""

    word: str
    rule: str
    when: Text
    """A sentence on when it may be made, for whoever tries it at another time."""
    original: str = ""
    target: Literal["none", "needed", "optional", "several"] = "none"
    thing: bool = False
    flags: tuple[str, ...] = ()
    grants: tuple[Grant, ...] = ()
    topics: Mapping[str, str] = field(default_factory=dict)
    """Every spelling of a topic, to its English name."""
    optional: bool = False
    """Declined when a script leaves it out."""
    own_dice: bool = False
    """An optional move whose dice are those of its maker's next roll. Other optional moves take none."""
    readies: str = ""
    """The verb that this one makes legal for the same thing, as preparing does for casting."""
    gm: bool = False
    """A GM line, which `System.gm_line` applies."""

    @property
    def takes_dice(self) -> bool:
        return self.own_dice or not self.optional


PASS = Move("pass")

_GM_WORDS = ("set", "skip", "leave", "enter", "tag", "untag", "truce", "conceal", "reveal")
COMMON_VERBS = (
    Verb(
        "pass",
        "",
        msg("A pass declines an optional move, and none is on offer to that fighter."),
        optional=True,
    ),
    *(Verb(word, "", "", gm=True) for word in _GM_WORDS),
)


def spell(move: Move, names: Sequence[str], verb: Verb) -> str:
    """The move as a script has it, without the mover's name."""
    target = ", ".join(names[who] for who in move.targets)
    numbered = {grant.word for grant in verb.grants if grant.numbered}
    grants = (f"{word} {number}" if word in numbered else word for word, number in move.grants)
    parts = (move.word, target, move.topic, move.thing and f"with {move.thing}", *move.flags, *grants)
    return " ".join(part for part in parts if part)

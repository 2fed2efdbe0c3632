"""What the parser must ask for, since the text alone does not say it."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple, Protocol

from combatkit.dice.syntax import tree


class CommandRoll(NamedTuple):
    """What a command throws. A fumble and a critical are judged on the dice alone, before any modifier."""

    dice: str
    target: int
    fumble: int
    """Dice of this much, or less, fail."""
    critical: int
    """Dice of this much, or more, pass."""


@dataclass(frozen=True)
class Command:
    """A game's own roll, in the shape that dice bots use: a word, a target, modifiers, and `,N` or `#N`."""

    word: str
    roll: Callable[[int, int | None], CommandRoll]
    """From the target, and from the figure after the comma if there is one."""


class Scope(Protocol):
    def fixed(self, node: tree.Node) -> int | None:
        """The value of a part, or None if it has dice."""

    def figure(self, node: tree.Node) -> int:
        """The value of a part that must be known before any die is thrown."""

    def command(self, word: str) -> Command | None: ...

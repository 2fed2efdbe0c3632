"""The two ways in which the machine plays, and reading what a user calls them and their sides."""

from collections.abc import Collection
from typing import Literal, TypeAlias

from combatkit.errors import InputError
from combatkit.words import fold, quoted, suggest

Tactics: TypeAlias = Literal["plain", "best"]
TACTICS: dict[Tactics, str] = {"plain": "plain tactics", "best": "best play"}


def read_tactics(typed: object) -> Tactics:
    for tactics, words in TACTICS.items():
        if fold(str(typed)) in (tactics, words):
            return tactics
    raise InputError(f'Tactics are "plain" or "best", not {quoted(typed)}.')


def side_named(typed: object, sides: Collection[str]) -> str:
    for side in sides:
        if fold(side) == fold(str(typed)):
            return side
    raise InputError(f"There is no side called {quoted(typed)}. {suggest(str(typed), sides)}")

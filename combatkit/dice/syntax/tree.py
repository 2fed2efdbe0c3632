"""The parse tree, and what each operator and modifier in it means."""

import operator
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import TypeAlias

from combatkit.errors import InputError

ARITHMETIC: dict[str, Callable[[int, int], int]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": operator.floordiv,
}
COMPARISONS: dict[str, Callable[[int, int], bool]] = {
    ">=": operator.ge,
    "<=": operator.le,
    ">": operator.gt,
    "<": operator.lt,
    "=": operator.eq,
}


@dataclass(frozen=True, slots=True)
class Condition:
    sign: str
    number: int

    def holds(self, value: int) -> bool:
        return COMPARISONS[self.sign](value, self.number)


@dataclass(frozen=True, slots=True)
class Keep:
    """Keeps, or drops, the highest or lowest few."""

    drops: bool
    highest: bool
    count: int

    def window(self, dice: int) -> tuple[int, int]:
        """The slice that stays of so many dice, sorted from low to high."""
        staying = max(dice - self.count, 0) if self.drops else min(self.count, dice)
        return (dice - staying, dice) if self.highest != self.drops else (0, staying)


@dataclass(frozen=True, slots=True)
class Explode:
    when: Condition


@dataclass(frozen=True, slots=True)
class Reroll:
    when: Condition
    once: bool


@dataclass(frozen=True, slots=True)
class Clamp:
    floor: bool
    limit: int

    def apply(self, value: int) -> int:
        return max(value, self.limit) if self.floor else min(value, self.limit)


Modifier: TypeAlias = Keep | Explode | Reroll | Clamp


@dataclass(frozen=True, slots=True)
class Number:
    value: int


@dataclass(frozen=True, slots=True)
class Name:
    name: str


@dataclass(frozen=True, slots=True)
class Named:
    """A name with what it was found to stand for."""

    name: str
    source: str
    inner: "Node"


FATE_FACES = range(-1, 2)
D6_FACES = range(1, 7)


@dataclass(frozen=True, slots=True)
class Pool:
    """Dice of one kind. Its value is their sum, or how many of them meet `counting`."""

    count: "Node"
    faces: range
    modifiers: tuple[Modifier, ...] = ()
    counting: Condition | None = None

    @property
    def explodes(self) -> bool:
        return any(isinstance(modifier, Explode) for modifier in self.modifiers)

    def score(self, value: int) -> int:
        return value if self.counting is None else int(self.counting.holds(value))


@dataclass(frozen=True, slots=True)
class Digits:
    """D66: two six-sided dice read as tens and units."""

    @staticmethod
    def read(tens: int, units: int) -> int:
        return 10 * tens + units


@dataclass(frozen=True, slots=True)
class Negated:
    inner: "Node"


@dataclass(frozen=True, slots=True)
class Group:
    inner: "Node"


@dataclass(frozen=True, slots=True)
class Labelled:
    inner: "Node"
    label: str


@dataclass(frozen=True, slots=True)
class Chain:
    """Terms of equal precedence, worked from left to right. Being flat, a long sum needs no deep stack."""

    terms: tuple["Node", ...]
    signs: tuple[str, ...]


Node: TypeAlias = Number | Name | Named | Pool | Digits | Negated | Group | Labelled | Chain


@dataclass(frozen=True, slots=True)
class Test:
    sign: str
    target: Node


@dataclass(frozen=True, slots=True)
class Expression:
    """All that one roll says."""

    root: Node
    test: Test | None = None
    repeats: int = 1
    comment: str = ""
    has_names: bool = False


def children(node: Node) -> tuple[Node, ...]:
    match node:
        case Chain():
            return node.terms
        case Pool():
            return (node.count,)
        case Named() | Negated() | Group() | Labelled():
            return (node.inner,)
    return ()


def walk(node: Node) -> Iterator[Node]:
    """The node and all below it, in the order written."""
    waiting = [node]
    while waiting:
        yield (current := waiting.pop())
        waiting.extend(reversed(children(current)))


def with_children(node: Node, change: Callable[[Node], Node]) -> Node:
    """A copy of the node with `change` applied to each child."""
    match node:
        case Chain():
            return Chain(tuple(map(change, node.terms)), node.signs)
        case Pool():
            return Pool(change(node.count), node.faces, node.modifiers, node.counting)
        case Named():
            return Named(node.name, node.source, change(node.inner))
        case Labelled():
            return Labelled(change(node.inner), node.label)
        case Negated() | Group():
            return type(node)(change(node.inner))
    return node


def has_dice(node: Node) -> bool:
    return any(isinstance(each, Pool | Digits) for each in walk(node))


def unbound(node: Name) -> InputError:
    return InputError(f"Only dice and numbers can stand here. Write a number in place of {node.name}.")

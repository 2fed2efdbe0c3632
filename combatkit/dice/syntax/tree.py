"""The parse tree, and what each operator and modifier in it means."""

import math
import operator
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import Any, Literal, TypeAlias

from combatkit.errors import InputError
from combatkit.messages import Text, tr

Verdict: TypeAlias = Literal["critical", "success", "failure", "fumble"]

EXACTLY = "÷"
"""Division inside a function that rounds. Only there is a value ever a `Fraction`."""
ARITHMETIC: dict[str, Callable[[Any, Any], Any]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": operator.floordiv,
    "/F": operator.floordiv,
    "/U": lambda left, right: -(-left // right),
    "/R": lambda left, right: (2 * left + right) // (2 * right),
    EXACTLY: Fraction,
}
DIVISIONS = frozenset(ARITHMETIC) - set("+-*")
ROUNDING: dict[str, Callable[[Any], int]] = {
    "floor": math.floor,
    "ceil": math.ceil,
    "round": lambda value: (2 * value + 1) // 2,
}
FUNCTIONS: dict[str, Callable[[Any], int]] = {**ROUNDING, "abs": abs}
COMPARISONS: dict[str, Callable[[int, int], bool]] = {
    ">=": operator.ge,
    "<=": operator.le,
    ">": operator.gt,
    "<": operator.lt,
    "=": operator.eq,
    "<>": operator.ne,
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
    compounds: bool = False
    """The extra dice are added to the die that exploded, and are kept or dropped with it."""
    penetrates: bool = False
    """Each extra die counts 1 less."""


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
class Constant:
    value: int


@dataclass(frozen=True, slots=True)
class Variable:
    name: str
    braced: bool = False


@dataclass(frozen=True, slots=True)
class Binding:
    """A name with what it was found to stand for."""

    name: str
    source: Text
    inner: "Node"
    braced: bool = False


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

    @property
    def counts_one_die(self) -> bool:
        """Whether it is written as `1d20cs>19` is, which some tools take for marking a critical."""
        if not (self.counting and isinstance(self.count, Constant)):
            return False
        dice = self.count.value
        for keep in self.modifiers:
            dice = len(range(*keep.window(dice))) if isinstance(keep, Keep) else dice
        return dice == 1

    def score(self, value: int) -> int:
        return value if self.counting is None else int(self.counting.holds(value))


@dataclass(frozen=True, slots=True)
class Digits:
    """D66: two six-sided dice read as tens and units. Several are added."""

    count: "Node"
    order: str = ""
    """`S` takes the lower die as the tens, and `D` the higher."""

    def read(self, first: int, second: int) -> int:
        tens, units = sorted((first, second), reverse=self.order == "D") if self.order else (first, second)
        return 10 * tens + units


@dataclass(frozen=True, slots=True)
class Selection:
    """The sum of the best or worst few of unlike rolls: `{1d8,1d6}kh1`, or by its `function`, `max`."""

    terms: tuple["Node", ...]
    keep: Keep
    function: str = ""


@dataclass(frozen=True, slots=True)
class Call:
    function: str
    inner: "Node"


@dataclass(frozen=True, slots=True)
class Negated:
    inner: "Node"


@dataclass(frozen=True, slots=True)
class Bracketed:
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


Node: TypeAlias = (
    Constant | Variable | Binding | Pool | Digits | Selection | Call | Negated | Bracketed | Labelled | Chain
)


@dataclass(frozen=True, slots=True)
class Naturals:
    """The bare dice that fail or pass whatever the target. They are the total less `modifier`."""

    fumble: int
    critical: int
    modifier: int

    def verdict(self, total: int) -> Verdict | None:
        bare = total - self.modifier
        return "critical" if bare >= self.critical else "fumble" if bare <= self.fumble else None


@dataclass(frozen=True, slots=True)
class TargetTest:
    sign: str
    target: Node
    naturals: Naturals | None = None

    def verdict(self, total: int, target: int) -> Verdict:
        natural = self.naturals.verdict(total) if self.naturals else None
        return natural or ("success" if COMPARISONS[self.sign](total, target) else "failure")


@dataclass(frozen=True, slots=True)
class Expression:
    """All that one roll says."""

    root: Node
    test: TargetTest | None = None
    repeats: int = 1
    comment: str = ""
    needs_names: bool = False
    loose_comment: bool = False
    """The comment has no # before it."""
    faces: tuple[int, ...] | None = None
    command: str = ""
    """The game's command that it was typed as."""


def chain(terms: Sequence[Node], signs: Sequence[str]) -> Node:
    return Chain(tuple(terms), tuple(signs)) if signs else terms[0]


def children(node: Node) -> tuple[Node, ...]:
    match node:
        case Chain() | Selection():
            return node.terms
        case Pool() | Digits():
            return (node.count,)
        case Binding() | Call() | Negated() | Bracketed() | Labelled():
            return (node.inner,)
    return ()


def descendants(node: Node) -> Iterator[Node]:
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
        case Digits():
            return Digits(change(node.count), node.order)
        case Selection():
            return Selection(tuple(map(change, node.terms)), node.keep, node.function)
        case Binding() | Call() | Negated() | Bracketed() | Labelled():
            return replace(node, inner=change(node.inner))
    return node


def has_dice(node: Node) -> bool:
    return any(isinstance(each, Pool | Digits) for each in descendants(node))


def unbound(node: Variable) -> InputError:
    return InputError(
        tr("Only dice and numbers can stand here. Write a number in place of {name}.", name=node.name)
    )

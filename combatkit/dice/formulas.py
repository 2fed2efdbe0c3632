"""Dice with no names and no comparison, as sheets and rules use them."""

import math
import random
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from fractions import Fraction
from functools import lru_cache
from itertools import product
from types import MappingProxyType
from typing import NamedTuple

from combatkit.dice.binding import read_unbound
from combatkit.dice.probability import face_sums
from combatkit.dice.probability.tree_odds import weights_of
from combatkit.dice.probability.work import MOST_STEPS, TooMuchWork, WorkBudget
from combatkit.dice.roll_limits import MOST_DICE, too_many_dice, within_digits
from combatkit.dice.rolling.hands import GivenHand, RandomHand, RolledDie
from combatkit.dice.rolling.roller import Rolled, rolled
from combatkit.dice.rolling.working import working
from combatkit.dice.syntax import tree
from combatkit.dice.syntax.notation import division_by_zero, negative_count, written
from combatkit.errors import InputError
from combatkit.messages import tr
from combatkit.words import quoted

# Hundreds of formulas' chances are kept at once, so each gets a part of the usual budget.
_STEPS = MOST_STEPS // 5
_MOST_CACHED_TOTALS = 1_000


class Die(NamedTuple):
    """A Fate die has 3 sides and shows -1, 0 or 1. A re-rolled die is not kept."""

    sides: int
    face: int
    kept: bool = True
    exploded: bool = False


class Thrown:
    """One throw of a formula. Only its value is worked out before somebody asks."""

    __slots__ = ("_dice", "_result", "value")

    def __init__(self, result: Rolled, dice: Sequence[RolledDie]) -> None:
        self.value = result.value
        self._result = result
        self._dice = dice

    @property
    def faces(self) -> tuple[int, ...]:
        return tuple([die.face for die in self._dice])

    @property
    def dice(self) -> tuple[Die, ...]:
        return tuple([Die(len(die.faces), die.face, die.kept, die.exploded) for die in self._dice])

    @property
    def working(self) -> str:
        return working(self._result)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Thrown) and self._result == other._result

    def __hash__(self) -> int:
        return hash((self.value, self.faces))

    def __repr__(self) -> str:
        return f"<Thrown {self.working} = {self.value}>"


@dataclass(frozen=True, slots=True, repr=False)
class Formula:
    """Made by `formula`. Two are equal when their tidy notation is."""

    _text: str
    _root: tree.Node = field(compare=False)
    sides: tuple[int, ...] = field(compare=False)

    def __str__(self) -> str:
        return self._text

    def __repr__(self) -> str:
        return f"formula({self._text!r})"

    def __hash__(self) -> int:
        return hash(self._text)

    @property
    def has_dice(self) -> bool:
        return bool(self.sides)

    def exploding(self) -> "Formula":
        """Every die explodes on its maximum, but for a d1, a D66 and those that explode already."""
        return _exploding(self)

    def throw(self, rng: random.Random) -> Thrown:
        hand = RandomHand(rng)
        return Thrown(rolled(self._root, hand), hand.thrown)

    def read(self, faces: Sequence[int]) -> Thrown:
        """The throw with these faces: the first dice of all terms, then any extra dice."""
        hand = GivenHand(faces, self._text)
        result = hand.throw_all(lambda hand: rolled(self._root, hand))
        return Thrown(result, hand.thrown)

    def chances(self) -> Mapping[int, Fraction]:
        """By rising value. They add up to 1: the longest explosions, below 1e-12, are ended early."""
        return _small_chances(self) or _chances(self)

    def values_for_sum(self, total: int) -> frozenset[int]:
        """The values that the formula can have when all its thrown faces add up to `total`."""
        return _values_for_sum(self, total)

    def can_total(self, value: int) -> bool:
        chances = self.chances()
        if value in chances or not any(pool.explodes for pool in _pools(self._root)):
            return value in chances
        # Each explosion adds at least 1 to its pool, and only the other terms can shrink that.
        enough = (abs(value) + _reach(self._root)) * math.prod(map(_reach, _divisors(self._root)))
        explosions = min(enough, MOST_DICE - len(self.sides))
        try:
            return value in weights_of([self._root], WorkBudget(explosions=explosions))[0]
        except InputError:
            raise InputError(
                tr(
                    "That total is too hard to check against {dice}. Give the faces of the dice.",
                    dice=quoted(self),
                )
            ) from None

    def every_throw(self) -> Iterable[tuple[Thrown, Fraction]]:
        """Each way that the dice can fall, with its chance."""
        first_faces = [faces for node in tree.descendants(self._root) for faces in _first_faces(node)]
        work = WorkBudget(_STEPS)
        try:
            work.afford(60 * math.prod(self.sides))
            return [
                (Thrown(result, dice), Fraction(1, math.prod(len(die.faces) for die in dice)))
                for result, dice in face_sums.completions(self._root, product(*first_faces), work)
            ]
        except TooMuchWork:
            raise InputError(
                tr("{dice} can fall in too many ways to list. Use fewer dice.", dice=quoted(self))
            ) from None


def formula(text: str) -> Formula:
    if not isinstance(text, str):
        raise InputError(
            tr('Give the roll as text, such as "2d6+3", not as {kind}.', kind=type(text).__name__)
        )
    return _formula(text)


@lru_cache(maxsize=512)
def _formula(text: str) -> Formula:
    expression = read_unbound(text)
    if expression.test or expression.repeats > 1 or expression.faces or expression.loose_comment:
        raise InputError(
            tr(
                "Only dice and numbers can stand here, as in 1d6+4, with no comparison, repeat, faces or "
                "words. "
                "{text} has more.",
                text=quoted(text),
            )
        )
    return _from_tree(_with_fixed_counts(expression.root))


def _from_tree(root: tree.Node) -> Formula:
    """Refuses now what could go wrong in the middle of a fight."""
    sides: list[int] = []
    for node in tree.descendants(root):
        if isinstance(node, tree.Variable):
            raise tree.unbound(node)
        sides += map(len, _first_faces(node))
        if len(sides) > MOST_DICE:
            raise too_many_dice()
    within_digits(_reach(root))
    work = WorkBudget(_STEPS)
    for divisor in _divisors(root):
        if 0 in weights_of([divisor], work)[0]:
            raise division_by_zero(divisor)
    text = written(root)
    read_unbound(text)  # Tidy notation can be the longer, and a saved script must be able to hold it.
    return Formula(text, root, tuple(sides))


def _with_fixed_counts(node: tree.Node) -> tree.Node:
    if not isinstance(node, tree.Pool | tree.Digits):
        return tree.with_children(node, _with_fixed_counts)
    if tree.has_dice(node.count):
        raise InputError(
            tr(
                "The number of dice must be fixed here, as in 2d6, not rolled as in {dice}.",
                dice=quoted(written(node)),
            )
        )
    count = rolled(node.count, GivenHand((), "")).value
    if count < 0:
        raise negative_count(node, count)
    if count > MOST_DICE:
        raise too_many_dice()
    return replace(node, count=tree.Constant(count))


def _first_faces(node: tree.Node) -> list[range]:
    match node:
        case tree.Pool(tree.Constant(count), faces):
            return [faces] * count
        case tree.Digits(tree.Constant(count)):
            return [tree.D6_FACES] * 2 * count
    return []


def _pools(root: tree.Node) -> list[tree.Pool]:
    return [node for node in tree.descendants(root) if isinstance(node, tree.Pool)]


def _divisors(root: tree.Node) -> list[tree.Node]:
    chains = [node for node in tree.descendants(root) if isinstance(node, tree.Chain)]
    return [
        term
        for each in chains
        for sign, term in zip(each.signs, each.terms[1:], strict=True)
        if sign in tree.DIVISIONS
    ]


def _reach(node: tree.Node) -> int:
    """How far from 0 the node can be with no explosion, or further."""
    match node:
        case tree.Constant():
            return max(node.value, 1)
        case tree.Digits():
            return _reach(node.count) * node.read(6, 6)
        case tree.Pool():
            limits = [abs(step.limit) for step in node.modifiers if isinstance(step, tree.Clamp)]
            return _reach(node.count) * max([len(node.faces), *limits])
        case tree.Chain() if node.signs[0] not in "+-":
            return math.prod(map(_reach, node.terms))
    return sum(map(_reach, tree.children(node)))


@lru_cache(maxsize=512)
def _exploding(plain: Formula) -> Formula:
    def explode(node: tree.Node) -> tree.Node:
        if isinstance(node, tree.Pool) and len(node.faces) > 1 and not node.explodes:
            return replace(
                node, modifiers=(*node.modifiers, tree.Explode(tree.Condition("=", node.faces[-1])))
            )
        return tree.with_children(node, explode)

    return _from_tree(explode(plain._root))


@lru_cache(maxsize=256)
def _small_chances(dice: Formula) -> Mapping[int, Fraction] | None:
    chances = _chances(dice)
    return chances if len(chances) <= _MOST_CACHED_TOTALS else None


@lru_cache(maxsize=2)
def _chances(dice: Formula) -> Mapping[int, Fraction]:
    (weights,) = weights_of([dice._root], WorkBudget(_STEPS))
    whole = sum(weights.values())
    return MappingProxyType({value: Fraction(weights[value], whole) for value in sorted(weights)})


@lru_cache(maxsize=1024)
def _values_for_sum(dice: Formula, total: int) -> frozenset[int]:
    if total > MOST_DICE * max(dice.sides, default=0):
        return frozenset()
    try:
        return face_sums.values_for_sum(dice._root, total, WorkBudget(_STEPS))
    except TooMuchWork:
        raise InputError(
            tr(
                "The sum alone does not say how {dice} fell. Give the face of each die, as in [4,4].",
                dice=quoted(dice),
            )
        ) from None

"""Throws a parse tree, giving a result tree of the same shape."""

from collections.abc import Sequence
from dataclasses import dataclass

from combatkit.dice.limits import MOST_DICE, too_many_dice, within_digits
from combatkit.dice.rolling.hands import Hand, RolledDie
from combatkit.dice.syntax import tree
from combatkit.dice.syntax.notation import division_by_zero, negative_count


@dataclass(slots=True)
class Rolled:
    """What one node came to. `parts` answer to the node's children."""

    node: tree.Node
    value: int = 0
    parts: Sequence["Rolled"] = ()
    dice: Sequence[RolledDie] = ()


@dataclass(slots=True)
class Attempt:
    """One roll of a whole expression, with its dice in the order thrown."""

    result: Rolled
    target: Rolled | None
    passed: bool | None
    dice: Sequence[RolledDie]


def attempted(expression: tree.Expression, hand: Hand) -> Attempt:
    before, test = len(hand.thrown), expression.test
    if not test:
        return Attempt(rolled(expression.root, hand), None, None, hand.thrown[before:])
    result, target = _first_dice(expression.root, hand), _first_dice(test.target, hand)
    passed = tree.COMPARISONS[test.sign](_settle(result, hand), _settle(target, hand))
    return Attempt(result, target, passed, hand.thrown[before:])


def rolled(node: tree.Node, hand: Hand) -> Rolled:
    """Throws as at a table: the first dice of all terms, then the extra dice that they call for."""
    result = _first_dice(node, hand)
    _settle(result, hand)
    return result


def _first_dice(node: tree.Node, hand: Hand) -> Rolled:
    if isinstance(node, tree.Number):
        return Rolled(node, node.value)
    if isinstance(node, tree.Pool):
        count = _first_dice(node.count, hand)
        if count.parts:
            _settle(count, hand)
        if count.value < 0:
            raise negative_count(node, count.value)
        if count.value > MOST_DICE:
            raise too_many_dice()
        return Rolled(node, 0, (count,), [hand.throw(node.faces) for _ in range(count.value)])
    if isinstance(node, tree.Chain):
        return Rolled(node, 0, [_first_dice(term, hand) for term in node.terms])
    if isinstance(node, tree.Digits):
        tens, units = hand.throw(tree.D6_FACES), hand.throw(tree.D6_FACES)
        return Rolled(node, node.read(tens.face, units.face), (), (tens, units))
    if isinstance(node, tree.Name):
        raise tree.unbound(node)
    return Rolled(node, 0, (_first_dice(node.inner, hand),))


def _settle(result: Rolled, hand: Hand) -> int:
    """Applies the modifiers and does the arithmetic."""
    node = result.node
    if isinstance(node, tree.Pool):
        for modifier in node.modifiers:
            result.dice = _modified(result.dice, modifier, hand)
        values = [die.value for die in result.dice if die.kept]
        result.value = sum(map(node.score, values) if node.counting else values)
    elif isinstance(node, tree.Chain):
        total = _settle(result.parts[0], hand)
        for sign, part in zip(node.signs, result.parts[1:], strict=True):
            value = _settle(part, hand)
            if sign == "/" and value == 0:
                raise division_by_zero(part.node)
            total = within_digits(tree.ARITHMETIC[sign](total, value))
        result.value = total
    elif result.parts:
        value = _settle(result.parts[0], hand)
        result.value = -value if isinstance(node, tree.Negated) else value
    return result.value


def _modified(dice: Sequence[RolledDie], modifier: tree.Modifier, hand: Hand) -> Sequence[RolledDie]:
    live = [die for die in dice if die.kept]
    match modifier:
        case tree.Keep():
            start, stop = modifier.window(len(live))
            live.sort(key=lambda die: die.value)
            for die in live[:start] + live[stop:]:
                die.kept = False
        case tree.Clamp():
            for die in live:
                die.value = modifier.apply(die.value)
        case tree.Reroll():
            return [each for die in dice for each in _rerolled(die, modifier, hand)]
        case tree.Explode():
            first_extra = len(live)
            for die in live:  # Grows as it goes, so that extra dice explode too.
                if modifier.when.holds(die.value):
                    die.exploded = True
                    live.append(hand.throw(die.faces, after=die))
            return [*dice, *live[first_extra:]]
    return dice


def _rerolled(die: RolledDie, reroll: tree.Reroll, hand: Hand) -> list[RolledDie]:
    """The die, followed by those that replace it."""
    throws = [die]
    while die.kept and reroll.when.holds(die.value) and not (reroll.once and len(throws) > 1):
        die.kept, die.rerolled = False, True
        throws.append(die := hand.throw(die.faces, after=die))
    return throws

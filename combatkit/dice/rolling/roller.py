"""Throws a parse tree, giving a result tree of the same shape."""

from collections.abc import Sequence
from dataclasses import dataclass
from operator import attrgetter

from combatkit.dice.roll_limits import MOST_DICE, too_many_dice, within_digits
from combatkit.dice.rolling.hands import AnyHand, RolledDie
from combatkit.dice.syntax import tree
from combatkit.dice.syntax.notation import division_by_zero, negative_count

_OF_TERMS = (tree.Chain, tree.Selection)
_VALUE = attrgetter("value")


@dataclass(slots=True)
class Rolled:
    """What one node came to. `parts` answer to the node's children."""

    node: tree.Node
    value: int = 0
    parts: Sequence["Rolled"] = ()
    dice: Sequence[RolledDie] = ()


@dataclass(slots=True)
class SingleRoll:
    """One roll of a whole expression, with its dice in the order thrown."""

    result: Rolled
    target: Rolled | None
    outcome: tree.Verdict | None
    dice: Sequence[RolledDie]

    @property
    def passed(self) -> bool | None:
        return None if self.outcome is None else self.outcome in ("success", "critical")


def roll_once(expression: tree.Expression, hand: AnyHand) -> SingleRoll:
    before, test = len(hand.thrown), expression.test
    if not test:
        return SingleRoll(rolled(expression.root, hand), None, None, hand.thrown[before:])
    result, target = _first_dice(expression.root, hand), _first_dice(test.target, hand)
    outcome = test.verdict(_settle(result, hand), _settle(target, hand))
    return SingleRoll(result, target, outcome, hand.thrown[before:])


def rolled(node: tree.Node, hand: AnyHand) -> Rolled:
    """Throws as at a table: the first dice of all terms, then the extra dice that they call for."""
    result = _first_dice(node, hand)
    _settle(result, hand)
    return result


def _first_dice(node: tree.Node, hand: AnyHand) -> Rolled:
    if isinstance(node, tree.Constant):
        return Rolled(node, node.value)
    if isinstance(node, tree.Pool):
        count = _count(node, hand)
        return Rolled(node, 0, (count,), [hand.throw(node.faces) for _ in range(count.value)])
    if isinstance(node, _OF_TERMS):
        return Rolled(node, 0, [_first_dice(term, hand) for term in node.terms])
    if isinstance(node, tree.Digits):
        count = _count(node, hand)
        return Rolled(node, 0, (count,), [hand.throw(tree.D6_FACES) for _ in range(2 * count.value)])
    if isinstance(node, tree.Variable):
        raise tree.unbound(node)
    return Rolled(node, 0, (_first_dice(node.inner, hand),))


def _count(dice: tree.Pool | tree.Digits, hand: AnyHand) -> Rolled:
    node = dice.count
    count = Rolled(node, node.value) if isinstance(node, tree.Constant) else rolled(node, hand)
    if count.value < 0:
        raise negative_count(dice, count.value)
    if count.value > MOST_DICE:
        raise too_many_dice()
    return count


def readings(digits: tree.Digits, dice: Sequence[RolledDie]) -> list[int]:
    return [digits.read(first.face, second.face) for first, second in zip(dice[::2], dice[1::2], strict=True)]


def _settle(result: Rolled, hand: AnyHand) -> int:
    """Applies the modifiers and does the arithmetic."""
    node = result.node
    if isinstance(node, tree.Pool):
        for modifier in node.modifiers:
            result.dice = _modified(result.dice, modifier, hand)
        values = [die.value for die in result.dice if die.kept]
        result.value = sum(map(node.score, values) if node.counting else values)
    elif isinstance(node, tree.Chain):
        total = _settle(result.parts[0], hand)
        for place, sign in enumerate(node.signs, 1):
            value = _settle(part := result.parts[place], hand)
            if value == 0 and sign in tree.DIVISIONS:
                raise division_by_zero(part.node)
            total = within_digits(tree.ARITHMETIC[sign](total, value))
        result.value = total
    elif isinstance(node, tree.Constant):
        return node.value
    elif isinstance(node, tree.Digits):
        result.value = sum(readings(node, result.dice))
    elif isinstance(node, tree.Selection):
        values = sorted([_settle(part, hand) for part in result.parts])
        result.value = within_digits(sum(values[slice(*node.keep.window(len(values)))]))
    elif isinstance(node, tree.Call):
        result.value = tree.FUNCTIONS[node.function](_settle(result.parts[0], hand))
    else:
        value = _settle(result.parts[0], hand)
        result.value = -value if isinstance(node, tree.Negated) else value
    return result.value


def _modified(dice: Sequence[RolledDie], modifier: tree.Modifier, hand: AnyHand) -> Sequence[RolledDie]:
    live = [die for die in dice if die.kept]
    match modifier:
        case tree.Keep():
            start, stop = modifier.window(len(live))
            live.sort(key=_VALUE)
            for die in live[:start] + live[stop:]:
                die.kept = False
                for extra in die.extras:
                    extra.kept = False
        case tree.Clamp():
            for die in live:
                die.value = modifier.apply(die.value)
        case tree.Reroll():
            return [each for die in dice for each in _rerolled(die, modifier, hand)]
        case tree.Explode():
            return _exploded(dice, live, modifier, hand)
    return dice


def _exploded(
    dice: Sequence[RolledDie], live: list[RolledDie], how: tree.Explode, hand: AnyHand
) -> Sequence[RolledDie]:
    extras = []
    waiting = [(die, die) for die in live if how.when.holds(die.value)]
    for first, die in waiting:  # Grows as it goes, so that extra dice explode too.
        die.exploded = True
        extra = hand.throw(die.faces, after=die)
        if how.when.holds(extra.face):
            waiting.append((first, extra))
        extra.value -= how.penetrates
        if how.compounds:
            first.value += extra.value
            first.extras += (extra,)
        else:
            extras.append(extra)
    return [*dice, *extras]


def _rerolled(die: RolledDie, reroll: tree.Reroll, hand: AnyHand) -> list[RolledDie]:
    """The die, followed by those that replace it."""
    throws = [die]
    while die.kept and reroll.when.holds(die.value) and not (reroll.once and len(throws) > 1):
        die.kept, die.rerolled = False, True
        throws.append(die := hand.throw(die.faces, after=die))
    return throws

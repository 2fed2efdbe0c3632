"""Exact arithmetic on distributions. Each is a whole-number weight for every possible total."""

import decimal
import math
import operator
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from typing import TypeAlias, TypeVar

from combatkit.dice.probability.work import WorkBudget, steps_to_keep, steps_to_multiply

Weights: TypeAlias = dict[int, int]
Outcome = TypeVar("Outcome")

# Python will not turn a longer number into text.
_MOST_PACKED_DIGITS = 4_000


def bits(weights: dict[Outcome, int]) -> int:
    return sum(weights.values()).bit_length()


def uniform(values: range, work: WorkBudget) -> Weights:
    work.spend(steps_to_keep(len(values), 0) // 2)
    return dict.fromkeys(values, 1)


def mapped(weights: dict[Outcome, int], change: Callable[[Outcome], int], work: WorkBudget) -> Weights:
    work.spend(steps_to_keep(len(weights), 0))
    result: Weights = {}
    for outcome, weight in weights.items():
        value = change(outcome)
        result[value] = result[value] + weight if value in result else weight
    return result


def split(weights: Weights, matches: Callable[[int], bool], work: WorkBudget) -> tuple[Weights, Weights]:
    """The values that match, and those that do not."""
    work.spend(steps_to_keep(len(weights), 0))
    matching = {value: weight for value, weight in weights.items() if matches(value)}
    return matching, {value: weight for value, weight in weights.items() if value not in matching}


def mixed(branches: Iterable[tuple[int, dict[Outcome, int]]], work: WorkBudget) -> dict[Outcome, int]:
    """One of several distributions, each chosen in proportion to the weight given with it."""
    sized = [(weight, branch, sum(branch.values())) for weight, branch in branches if weight]
    common = math.lcm(*{size for _, _, size in sized})
    result: dict[Outcome, int] = defaultdict(int)
    for weight, branch, size in sized:
        scale = weight * (common // size)
        scale_bits, size_bits = scale.bit_length(), size.bit_length()
        each = steps_to_multiply(scale_bits, size_bits) + (scale_bits + size_bits) // 240
        work.spend((len(branch) + 3) * (2 + each))
        for outcome, ways in branch.items():
            result[outcome] += scale * ways
    divisor = math.gcd(*result.values())
    return {outcome: weight // divisor for outcome, weight in result.items()}


def combined(
    left: Weights, right: Weights, operation: Callable[[int, int], int], work: WorkBudget
) -> Weights:
    """Any operation on two totals, pair by pair."""
    work.spend(_steps_pair_by_pair(left, right, totals=len(left) * len(right)))
    return _pair_by_pair(left, right, operation)


def _pair_by_pair(left: Weights, right: Weights, operation: Callable[[int, int], int]) -> Weights:
    result: Weights = {}
    for first, first_weight in left.items():
        for second, second_weight in right.items():
            value = operation(first, second)
            result[value] = result.get(value, 0) + first_weight * second_weight
    return result


def _steps_pair_by_pair(left: Weights, right: Weights, totals: int) -> int:
    pairs, left_bits, right_bits = len(left) * len(right), bits(left), bits(right)
    keeping = steps_to_keep(min(pairs, totals), left_bits + right_bits)
    return 2 * pairs * steps_to_multiply(left_bits, right_bits) + keeping


def added(left: Weights, right: Weights, work: WorkBudget) -> Weights:
    span = max(left) - min(left) + max(right) - min(right) + 1
    digits = (bits(left) + bits(right)) * 31 // 100 + 1
    steps = span * (12 + digits // 2 + digits**2 // 4_000)
    plain_steps = _steps_pair_by_pair(left, right, span)
    if digits > _MOST_PACKED_DIGITS or plain_steps < steps:
        work.spend(plain_steps)
        return _pair_by_pair(left, right, operator.add)
    work.spend(steps)
    # Weights written end to end as one long number multiply into the weights of the sum,
    # and decimal multiplies long numbers by a fast transform, which int does not.
    exact = decimal.Context(prec=decimal.MAX_PREC, Emax=decimal.MAX_EMAX)
    product = str(exact.multiply(_packed(left, digits), _packed(right, digits))).zfill(span * digits)
    lowest = min(left) + min(right)
    weights = (int(product[start : start + digits]) for start in range(0, len(product), digits))
    return {value: weight for value, weight in enumerate(weights, lowest) if weight}


def _packed(weights: Weights, digits: int) -> decimal.Decimal:
    values = range(min(weights), max(weights) + 1)
    return decimal.Decimal("".join([str(weights.get(value, 0)).zfill(digits) for value in values]))


def summed(die: Weights, count: int, work: WorkBudget) -> Weights:
    """The sum of `count` dice like this one."""
    if count < 2:
        return die if count else {0: 1}
    lowest, span = min(die), max(die) - min(die)
    if len(die) == span + 1 and len(set(die.values())) == 1:
        work.spend(steps_to_keep(count * span + 1, int(count * math.log2(len(die)))))
        return dict(enumerate(_ways_to_sum(count, len(die)), count * lowest))
    if len(die) == 2 and span == 1:
        work.spend(3 * steps_to_keep(count + 1, count * bits(die)))
        return dict(enumerate(binomial(count, die[lowest + 1], die[lowest]), count * lowest))
    work.afford(count * (len(die) - 1) * count * bits(die) // 7)
    half = summed(die, count // 2, work)
    doubled = added(half, half, work)
    return added(doubled, die, work) if count % 2 else doubled


def binomial(count: int, hit: int, miss: int) -> Sequence[int]:
    """The weight of each number of hits from 0 to `count`."""
    ways = [miss**count]
    for hits in range(count):
        ways.append(ways[-1] * (count - hits) * hit // ((hits + 1) * miss))
    return ways


def _ways_to_sum(count: int, sides: int) -> Sequence[int]:
    """The coefficients of ((1 - x^sides) / (1 - x))^count, by the recurrence that its derivative gives."""
    top = count * (sides - 1)
    ways = [0] * sides + [1]
    for k in range(top // 2):
        near, far, farther = ways[-1], ways[-sides], ways[-sides - 1]
        weighted = (k + count) * near + (k + 1 - sides - count * sides) * far + (top - k + sides) * farther
        ways.append(weighted // (k + 1))
    rising = ways[sides:]
    return rising + rising[: top + 1 - len(rising)][::-1]

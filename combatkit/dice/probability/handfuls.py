"""The odds of any pool, by listing each sorted handful that it can be. Slow, and so the last resort."""

import math
from collections import Counter, defaultdict
from itertools import combinations_with_replacement
from typing import TypeAlias

from combatkit.dice.probability.explosions import compounded, explosion_counts, extra_dice
from combatkit.dice.probability.weights import Weights, mapped, mixed, split, uniform
from combatkit.dice.probability.work import WorkBudget
from combatkit.dice.syntax import tree

Handfuls: TypeAlias = dict[tuple[int, ...], int]


def listed_sum(pool: tree.Pool, count: int, work: WorkBudget) -> Weights:
    handfuls = _handfuls_of(uniform(pool.faces, work), count, work)
    for modifier in pool.modifiers:
        handfuls = _modified(handfuls, modifier, pool.faces, work)
    return mapped(handfuls, lambda handful: sum(map(pool.score, handful)), work)


def _handfuls_of(die: Weights, count: int, work: WorkBudget) -> Handfuls:
    if not count:
        return {(): 1}
    work.spend(math.comb(len(die) + count - 1, count) * (30 + count + count**2 // 500))
    handfuls = {}
    for handful in combinations_with_replacement(sorted(die), count):
        ways, free = 1, count
        for face, times in Counter(handful).items():
            ways *= math.comb(free, times) * die[face] ** times
            free -= times
        handfuls[handful] = ways
    return handfuls


def _modified(handfuls: Handfuls, modifier: tree.Modifier, faces: range, work: WorkBudget) -> Handfuls:
    work.spend(sum(10 + 2 * len(handful) for handful in handfuls))
    if isinstance(modifier, tree.Keep | tree.Clamp):
        changed: Handfuls = defaultdict(int)
        for handful, weight in handfuls.items():
            if isinstance(modifier, tree.Keep):
                changed[handful[slice(*modifier.window(len(handful)))]] += weight
            else:
                changed[tuple(map(modifier.apply, handful))] += weight
        return changed
    if isinstance(modifier, tree.Explode) and modifier.compounds:
        return mixed(
            [(ways, _compounded(each, modifier, faces, work)) for each, ways in handfuls.items()], work
        )

    by_matches: dict[int, Handfuls] = defaultdict(lambda: defaultdict(int))
    for handful, weight in handfuls.items():
        others = tuple(value for value in handful if not modifier.when.holds(value))
        staying = handful if isinstance(modifier, tree.Explode) else others
        by_matches[len(handful) - len(others)][staying] += weight
    branches = [
        (sum(staying_dice.values()), _joined(staying_dice, _new_dice(matches, modifier, faces, work), work))
        for matches, staying_dice in by_matches.items()
    ]
    return mixed(branches, work)


def _compounded(handful: tuple[int, ...], how: tree.Explode, faces: range, work: WorkBudget) -> Handfuls:
    result: Handfuls = {(): 1}
    for value, times in Counter(handful).items():
        die = compounded({value: 1}, faces, how, len(handful), work)
        result = _joined(result, _handfuls_of(die, times, work), work)
    return result


def _new_dice(matches: int, modifier: tree.Explode | tree.Reroll, faces: range, work: WorkBudget) -> Handfuls:
    if isinstance(modifier, tree.Reroll):
        fresh = uniform(faces, work)
        return _handfuls_of(
            fresh if modifier.once else split(fresh, modifier.when.holds, work)[1], matches, work
        )
    going, stopping = extra_dice(faces, modifier, work)
    counts = explosion_counts(matches, len(going), len(stopping), work)
    runs = mixed([(weight, _handfuls_of(going, count, work)) for count, weight in counts.items()], work)
    return _joined(_handfuls_of(stopping, matches, work), runs, work)


def _joined(left: Handfuls, right: Handfuls, work: WorkBudget) -> Handfuls:
    work.spend(len(left) * len(right) * (10 + (max(map(len, left)) + max(map(len, right))) // 2))
    result: Handfuls = defaultdict(int)
    for first, first_weight in left.items():
        for second, second_weight in right.items():
            result[tuple(sorted(first + second))] += first_weight * second_weight
    return result

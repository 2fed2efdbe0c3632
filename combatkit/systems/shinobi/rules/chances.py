"""Exact chances over several rolls, from the same rolls that referee a fight."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import product
from math import prod
from typing import NamedTuple

from combatkit.engine import Roll, pass_chance, readings
from combatkit.systems.shinobi.rules.ranks import HouseRules
from combatkit.systems.shinobi.rules.rolls import TRIES_A_POST, defence_roll, escape_roll
from combatkit.systems.shinobi.sheet import Sheet


def chance_to_stop(
    rules: HouseRules, attacks: Sequence[Roll], sheet: Sheet, word: str, thing: str
) -> Fraction:
    """That a defence matches the best of the attackers' totals."""
    totals = best_totals(attacks).items()
    stops = (p * pass_chance(defence_roll(rules, 0, sheet, word, thing, total)) for total, p in totals)
    return sum(stops, Fraction())


def best_totals(attacks: Sequence[Roll]) -> dict[int, Fraction]:
    """The chance that each total is the best of these rolls."""
    best: dict[int, Fraction] = {}
    for throws in product(*(readings(roll).items() for roll in attacks)):
        total = max(reading.value for reading, _ in throws)
        best[total] = best.get(total, Fraction()) + prod(chance for _, chance in throws)
    return best


class Try(NamedTuple):
    post: int
    roll: Roll
    free: Fraction
    """The chance of having escaped by the end of this try."""


def escape_tries(
    rules: HouseRules, intellect: int, penalty: int, posts: int, tries: int = 0, used: int = 0
) -> Iterator[Try]:
    """The tries still to come, after `tries` earlier ones, `used` of them in the post under way."""
    still_held = Fraction(1)
    for place in range(used, posts * TRIES_A_POST):
        roll = escape_roll(rules, 0, intellect, tries + place - used, penalty)
        still_held *= 1 - pass_chance(roll)
        yield Try(place // TRIES_A_POST + 1, roll, 1 - still_held)
        if not still_held:
            return


def actions_lost(tries: Sequence[Try]) -> Fraction:
    """On average, over a whole hold. A post's action is saved only by its first die, or an earlier one."""
    return sum((1 - each.free for each in tries[::TRIES_A_POST]), Fraction())

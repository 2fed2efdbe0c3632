"""How much a blow hurts, with each step of the sum (K5, K8, K10 to K12)."""

from collections import defaultdict
from collections.abc import Mapping
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

from combatkit.engine import Cite, Roll, readings
from combatkit.messages import Message, later, msg
from combatkit.systems.kobushi import rulebook
from combatkit.systems.kobushi.sheet import HouseRules


class Blow(NamedTuple):
    amount: int
    working: tuple[tuple[Message, Cite], ...] = ()

    def becomes(self, amount: int, sentence: Message, cite: Cite) -> "Blow":
        return Blow(amount, (*self.working, (sentence, cite)))


@lru_cache(maxsize=1024)
def hero_blow(rolled: int, critical: bool, armour: int) -> Blow:
    blow = Blow(rolled)
    if critical:
        doubled = msg("The critical doubles it: {rolled} × 2 = {total}.", rolled=rolled, total=2 * rolled)
        blow = blow.becomes(2 * rolled, doubled, rulebook.WHOLE_ROLL)
    return past_armour(blow, armour)


@lru_cache(maxsize=1024)
def adversary_blow(damage: int, all_out: bool, fumbled: bool) -> Blow:
    total = damage * (1 + all_out + fumbled)
    sums = {"damage": damage, "total": total}
    if fumbled and all_out:
        step = (
            msg("A fumble against an all-out attack triples the damage: {damage} × 3 = {total}.", **sums),
            "K12",
        )
    elif fumbled:
        step = msg("The fumble doubles the damage: {damage} × 2 = {total}.", **sums), "K12"
    elif all_out:
        step = msg("Going all out doubles the damage: {damage} × 2 = {total}.", **sums), "K10"
    else:
        step = msg("The damage is a fixed {damage}.", damage=damage), "K5"
    return Blow(total, (step,))


def recoil(damage: int, armour: int, rules: HouseRules) -> Blow:
    """What a dodged all-out attack does to the adversary."""
    doubled = rules.recoil == "doubled"
    whole = adversary_blow(damage, all_out=doubled, fumbled=False).amount
    half = max(1, whole // 2)
    sums = {"whole": whole, "half": half}
    if whole < 2:
        sentence = msg("The all-out attack recoils for half of {whole}, but at least 1: {half}.", **sums)
    elif doubled:
        sentence = msg("The all-out attack recoils for half of the doubled {whole}: {half}.", **sums)
    elif whole % 2:
        sentence = msg(
            "The all-out attack recoils for half of the listed {whole}, rounded down: {half}.", **sums
        )
    else:
        sentence = msg("The all-out attack recoils for half of the listed {whole}: {half}.", **sums)
    return past_armour(Blow(half, ((sentence, rulebook.RECOIL),)), armour)


def past_armour(blow: Blow, armour: int) -> Blow:
    left = blow.amount - armour
    if armour:
        sums = later(_subtraction, blow.amount, armour)
        blow = blow.becomes(left, msg("Armour comes off: {sums}.", sums=sums), "K8")
    return blow if left >= 1 else blow.becomes(1, msg("A hit always does at least 1."), "K8")


def _subtraction(amount: int, armour: int) -> str:
    return f"{amount} − {armour} = {amount - armour}".replace("-", "−")


def hit_chances(roll: Roll, critical: bool, armour: int) -> dict[int, Fraction]:
    """The chance of each amount that a hero's hit can do."""
    chances: dict[int, Fraction] = defaultdict(Fraction)
    for reading, chance in readings(roll).items():
        chances[hero_blow(reading.value, critical, armour).amount] += chance
    return chances


def mean(chances: Mapping[int, Fraction]) -> float:
    return sum(amount * float(chance) for amount, chance in chances.items())


def at_least(chances: Mapping[int, Fraction], least: int) -> Fraction:
    return sum((chance for amount, chance in chances.items() if amount >= least), Fraction())

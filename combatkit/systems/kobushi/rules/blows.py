"""How much a blow hurts, with each step of the sum (K5, K8, K10 to K12)."""

from collections import defaultdict
from collections.abc import Mapping
from fractions import Fraction
from typing import NamedTuple

from combatkit.engine import Cite, Roll
from combatkit.engine.core.rolls import readings
from combatkit.systems.kobushi import rulebook
from combatkit.systems.kobushi.sheet import HouseRules


class Blow(NamedTuple):
    amount: int
    working: tuple[tuple[str, Cite], ...] = ()

    def becomes(self, amount: int, sentence: str, cite: Cite) -> "Blow":
        return Blow(amount, (*self.working, (sentence, cite)))


def hero_blow(rolled: int, critical: bool, armour: int) -> Blow:
    blow = Blow(rolled)
    if critical:
        doubled = f"The critical doubles it: {rolled} × 2 = {2 * rolled}."
        blow = blow.becomes(2 * rolled, doubled, rulebook.WHOLE_ROLL)
    return _past_armour(blow, armour)


def adversary_blow(damage: int, all_out: bool, fumbled: bool) -> Blow:
    times = 1 + all_out + fumbled
    product = f"{damage} × {times} = {damage * times}"
    if fumbled:
        cause = "A fumble against an all-out attack triples" if all_out else "The fumble doubles"
        sentence, rule = f"{cause} the damage: {product}.", "K12"
    elif all_out:
        sentence, rule = f"Going all out doubles the damage: {product}.", "K10"
    else:
        sentence, rule = f"The damage is a fixed {damage}.", "K5"
    return Blow(damage * times, ((sentence, rule),))


def strains_armour(all_out: bool, fumbled: bool) -> bool:
    """Must a hero who wears armour throw its resistance die?"""
    return all_out and fumbled


def recoil(damage: int, armour: int, rules: HouseRules) -> Blow:
    """What a dodged all-out attack does to the adversary."""
    whole = adversary_blow(damage, all_out=rules.recoil == "doubled", fumbled=False).amount
    half = max(1, whole // 2)
    rounding = "" if 2 * half == whole else ", rounded down" if whole > 1 else ", but at least 1"
    sentence = f"The all-out attack recoils for half of the {rules.recoil} {whole}{rounding}: {half}."
    return _past_armour(Blow(half, ((sentence, rulebook.RECOIL),)), armour)


def _past_armour(blow: Blow, armour: int) -> Blow:
    left = blow.amount - armour
    if armour:
        sums = f"{blow.amount} − {armour} = {left}".replace("-", "−")
        blow = blow.becomes(left, f"Armour comes off: {sums}.", "K8")
    return blow if left >= 1 else blow.becomes(1, "A hit always does at least 1.", "K8")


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

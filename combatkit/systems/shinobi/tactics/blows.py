"""What a blow and a defence are likely to do, read from the rules."""

from functools import lru_cache

from combatkit.engine import Cast, Move, pass_chance
from combatkit.systems.shinobi.rules.chances import best_totals
from combatkit.systems.shinobi.rules.exchange import TAKE, Blow, Blows, answering_roll, blow_roll, damage_of
from combatkit.systems.shinobi.rules.state import paid_for


@lru_cache(maxsize=4096)
def attack_totals(cast: Cast, blows: Blows) -> dict[int, float]:
    """The chance of each total that the defence must reach."""
    totals = best_totals([blow_roll(cast, blows, place) for place in range(len(blows))])
    return {total: float(chance) for total, chance in totals.items()}


@lru_cache(maxsize=4096)
def chance_to_hold(cast: Cast, who: int, defence: Move, total: int) -> float:
    return 0 if defence == TAKE else float(pass_chance(answering_roll(cast, who, defence, total)))


@lru_cache(maxsize=4096)
def damages(cast: Cast, blows: Blows) -> frozenset[int]:
    through = (damage_of(cast, blows, column).value for column in ("full", "failed_guard", "outranked"))
    return frozenset(filter(None, through))


def full_damage(cast: Cast, who: int, thing: str) -> int:
    return damage_of(cast, (Blow(who, thing),), "full").value


@lru_cache(maxsize=4096)
def full_damages(cast: Cast, who: int) -> frozenset[int]:
    return frozenset(full_damage(cast, who, thing) for thing in ("", *cast.sheets[who].by_name)) - {0}


@lru_cache(maxsize=4096)
def power(cast: Cast, who: int) -> int:
    """The heaviest blow that the fighter's starting chakra buys."""
    things = ("", *paid_for(cast, who, cast.sheets[who].chakra))
    return max(full_damage(cast, who, thing) for thing in things)

"""What a fight remembers of each fighter, and the ways in which that changes."""

from functools import lru_cache
from typing import NamedTuple, TypeAlias

from combatkit import engine
from combatkit.engine import Cast, Objection
from combatkit.messages import msg, msg_n
from combatkit.systems.shinobi import rulebook
from combatkit.systems.shinobi.rules.damage import figure
from combatkit.systems.shinobi.rules.ranks import HouseRules
from combatkit.systems.shinobi.sheet import Sheet, Technique

MOST_WARNINGS = 3

Lasting: TypeAlias = tuple[tuple[str, int], ...]


class Tracks(NamedTuple):
    chakra: int
    warnings: int = 0
    held: int = 0
    penalty: int = 0
    tries: int = 0
    concentrating: bool = False
    joined: bool = False
    """This round's action went on a paired attack, and the post has yet to come up."""
    lasting: Lasting = ()
    """Techniques that are free now, each with the rounds that it has left after this one."""


Table: TypeAlias = engine.Table[Sheet, Tracks, None, HouseRules]


def is_up(t: Table, who: int, technique: Technique) -> bool:
    return technique.lasts > 0 and any(name == technique.name for name, _ in t.tracks[who].lasting)


def price(t: Table, who: int, technique: Technique) -> int:
    return prices(t.cast, who, t.tracks[who].lasting)[technique.name]


@lru_cache(maxsize=4096)
def prices(cast: Cast, who: int, lasting: Lasting) -> dict[str, int]:
    costs = {each.name: figure(cast.rules, each, "cost").value for each in cast.sheets[who].techniques}
    return costs | {name: 0 for name, _ in lasting}


def affordable(t: Table, who: int) -> tuple[str, ...]:
    """The names of the techniques that can be paid for."""
    tracks = t.tracks[who]
    return paid_for(t.cast, who, tracks.chakra, tracks.lasting)


@lru_cache(maxsize=4096)
def paid_for(cast: Cast, who: int, chakra: int, lasting: Lasting = ()) -> tuple[str, ...]:
    return tuple(name for name, cost in prices(cast, who, lasting).items() if cost <= chakra)


def too_dear(t: Table, who: int, technique: Technique) -> Objection | None:
    if technique.name in affordable(t, who):
        return None
    reason = msg(
        "{technique} costs {cost} {pool}, and {name} has {left}.",
        technique=technique.name,
        cost=price(t, who, technique),
        pool=t.sheets[who].pool_name,
        name=t.names[who],
        left=t.tracks[who].chakra,
    )
    return Objection(reason, rulebook.PAYING)


def pay(t: Table, who: int, technique: Technique) -> None:
    if is_up(t, who, technique):
        t.add(msg("It is still up, and so costs nothing."), rulebook.LASTING)
        return
    cost, before = price(t, who, technique), t.tracks[who]
    if not cost:
        return
    left = before.chakra - cost
    t.set(who, chakra=left)
    if t.logging:
        sums = {"cost": cost, "pool": t.sheets[who].pool_name, "before": before.chakra, "after": left}
        cites = figure(t.rules, technique, "cost").cites
        t.add(msg("It costs {cost} {pool}: {before} → {after}.", **sums), "S6", *cites)
    if technique.lasts:
        t.set(who, lasting=tuple(sorted((*before.lasting, (technique.name, technique.lasts)))))
        stays = msg_n(
            "It stays up for this round and {n} round more.",
            "It stays up for this round and {n} rounds more.",
            technique.lasts,
        )
        t.add(stays, rulebook.LASTING)


def age_techniques(t: Table, who: int) -> None:
    """As a round begins."""
    lasting = t.tracks[who].lasting
    if lasting:
        t.set(who, lasting=tuple((name, left - 1) for name, left in lasting if left))
        for name, left in lasting:
            if not left:
                t.say(msg("{name}'s {technique} fades.", name=t.names[who], technique=name), "S12")


def break_concentration(t: Table, who: int) -> None:
    if t.tracks[who].concentrating:
        t.set(who, concentrating=False)
        t.add(msg("{name}'s concentration is broken.", name=t.names[who]), rulebook.GATHERING)


def set_held(t: Table, who: int, posts: int) -> None:
    if posts:
        t.set(who, held=posts)
        break_concentration(t, who)
    else:
        t.set(who, held=0, penalty=0, tries=0)


def set_warnings(t: Table, who: int, count: int) -> None:
    t.set(who, warnings=count)
    if count >= MOST_WARNINGS:
        t.add(msg("{most} warnings lose the fight.", most=MOST_WARNINGS), "S13")
        t.knock_out(who)

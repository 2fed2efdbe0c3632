"""Tactics for a group: chakra has a price in health, and every move is weighed at that price."""

from collections.abc import Sequence
from functools import lru_cache, partial
from typing import NamedTuple

from combatkit.engine import PASS, Cast, Move, View
from combatkit.systems.shinobi.rules.chances import actions_lost, escape_tries
from combatkit.systems.shinobi.rules.exchange import (
    Blow,
    Blows,
    Defend,
    Invite,
    cover_of,
    damage_of,
    defences,
    joined_attack,
)
from combatkit.systems.shinobi.rules.posts import CONCENTRATE
from combatkit.systems.shinobi.rules.ranks import RANKS
from combatkit.systems.shinobi.rules.state import Lasting, Table, paid_for, prices
from combatkit.systems.shinobi.tactics.blows import (
    attack_totals,
    chance_to_hold,
    damages,
    full_damage,
    full_damages,
    power,
)

CHAKRA = 0.9
"""What a point of chakra is worth in health."""
SAVING = 0.8
"""To one with a strong attack it is worth more: this share of the harm that it would buy."""
DRAINING = 1.8
"""What it is worth to make an enemy spend a point on a defence: it can no longer buy an attack."""
PRESSED = 0.4
"""One may fall before it is spent, so an attack pays this share."""
ENDING = 0.6
"""A fatal blow pays this share of that."""
CONCENTRATING = 0.75
"""The point that it gains counts for this share of what it brings, since the fight may end first."""
FALLING = 14
"""What being put out costs, besides the health."""
HELD = 0.29
"""A post spent held costs this share of the blows that the captive and the captors could strike in it."""


def priced_move(view: View) -> Move | Sequence[Move]:
    step = view.step
    if isinstance(step, Defend):
        return _defence(view, step)
    if isinstance(step, Invite):
        return _joining(view, step)
    return view.aim(_priorities(view.t.cast).__getitem__, partial(_action, view))


class Target(NamedTuple):
    who: int
    paid_for: tuple[str, ...] | None
    """The techniques with which they can defend. None if they are held."""


def _target(t: Table, who: int) -> Target:
    tracks = t.tracks[who]
    return Target(who, None if tracks.held else paid_for(t.cast, who, tracks.chakra))


def _action(view: View, target: int) -> Move:
    t, who, chakra = view.t, view.who, view.t.tracks[view.who].chakra
    things = tuple([move.thing for move in view.moves if move.target == target])
    worth, thing = _best_alone(view, target, things)
    if worth < CONCENTRATING * _gathering(t.cast, who, chakra, _target(t, target)):
        return CONCENTRATE
    return Move("attack", target, thing)


def _best_alone(view: View, target: int, things: tuple[str, ...]) -> tuple[float, str]:
    t, who = view.t, view.who
    fatal = view.least_fatal(target, full_damages(t.cast, who))
    return _best(t.cast, (), who, things, t.tracks[who].lasting, _target(t, target), fatal)


def _joining(view: View, invite: Invite) -> Move:
    t, who, leader = view.t, view.who, (Blow(invite.who, invite.thing),)
    things = tuple([move.thing for move in view.moves if move != PASS])
    target = _target(t, invite.target)
    own, _ = _best_alone(view, target.who, ("", *t.sheets[who].weapons, *things))
    together, thing = _best(t.cast, leader, who, things, t.tracks[who].lasting, target, None)
    return Move("join", thing=thing) if together > own + attack_harm(t.cast, leader, target, None) else PASS


def _defence(view: View, step: Defend) -> Move:
    t, who = view.t, view.who
    fatal = view.least_fatal(who, damages(t.cast, step.blows))
    rate = _saving_rate(
        t.cast, who, paid_for(t.cast, who, t.tracks[who].chakra), _target(t, step.blows[0].who)
    )
    return _least_loss(t.cast, step, view.moves, t.tracks[who].lasting, fatal, rate)


@lru_cache(maxsize=16_384)
def _saving_rate(cast: Cast, who: int, usable: tuple[str, ...], enemy: Target) -> float:
    """What a point of chakra is worth if it is kept for the attack that makes most of it."""
    costs = prices(cast, who, ())
    names = (name for name in usable if costs[name] and not cast.sheets[who].by_name[name].is_genjutsu)
    yields = (attack_harm(cast, (Blow(who, name),), enemy, None) / costs[name] for name in names)
    return max(CHAKRA, SAVING * max(yields, default=0))


@lru_cache(maxsize=16_384)
def _gathering(cast: Cast, who: int, chakra: int, target: Target) -> float:
    """What a point brings towards a technique that is too dear, if no blow breaks the concentration."""
    sheet, simple = cast.sheets[who], simple_harm(cast, who, target)

    def gain(name: str, cost: int) -> float:
        uses: int = 1 + sheet.by_name[name].lasts
        more = uses * (attack_harm(cast, (Blow(who, name),), target, None) - simple)
        # The chakra in hand counts half, since it might have bought something cheaper.
        return more / (cost - chakra / 2)

    costs = prices(cast, who, ()).items()
    best = max((gain(name, cost) for name, cost in costs if chakra < cost <= sheet.most_chakra), default=0)
    broken = simple_harm(cast, target.who, Target(who, ())) / max(1, full_damage(cast, target.who, ""))
    return best if target.paid_for is None else best * (1 - broken)


def simple_harm(cast: Cast, who: int, target: Target) -> float:
    return max(
        attack_harm(cast, (Blow(who, thing),), target, None) for thing in ("", *cast.sheets[who].weapons)
    )


@lru_cache(maxsize=16_384)
def _best(
    cast: Cast,
    leader: Blows,
    who: int,
    things: tuple[str, ...],
    lasting: Lasting,
    target: Target,
    fatal: int | None,
) -> tuple[float, str]:
    """What does most harm for its price, alone or with a leader."""

    def worth(thing: str) -> tuple[float, str]:
        blows = (*leader, Blow(who, thing))
        rate = CHAKRA * PRESSED * (ENDING if _is_fatal(cast, blows, fatal) else 1)
        return attack_harm(cast, blows, target, fatal) - rate * _cost(cast, who, lasting, thing), thing

    return max(map(worth, things))


@lru_cache(maxsize=16_384)
def _least_loss(
    cast: Cast, attack: Defend, moves: tuple[Move, ...], lasting: Lasting, fatal: int | None, rate: float
) -> Move:
    blows, who = _alike(cast, attack.blows), cast.like[attack.who]

    def loss(move: Move) -> tuple[float, Move]:
        suffered = _suffered(cast, blows, attack.total, who, move, fatal)
        return suffered + rate * _cost(cast, who, lasting, move.thing), move

    return min(moves, key=loss)


def _alike(cast: Cast, blows: Blows) -> Blows:
    return tuple(Blow(cast.like[who], thing) for who, thing in blows)


def _is_fatal(cast: Cast, blows: Blows, fatal: int | None) -> bool:
    return fatal is not None and damage_of(cast, blows, "full").value >= fatal


def _cost(cast: Cast, who: int, lasting: Lasting, thing: str) -> float:
    """A technique that lasts is paid for once, and then strikes and guards for nothing."""
    technique = cast.sheets[who].by_name.get(thing)
    return prices(cast, who, lasting)[thing] / (1 + 2 * technique.lasts) if technique else 0


@lru_cache(maxsize=16_384)
def attack_harm(cast: Cast, blows: Blows, target: Target, fatal: int | None) -> float:
    """What an attack costs a target who defends as well as they can."""
    who, usable = target
    if (blows, who) != (like := (_alike(cast, blows), cast.like[who])):
        return attack_harm(cast, like[0], Target(like[1], usable), fatal)
    if usable is None:
        return _hurt(damage_of(cast, blows, "full").value, fatal)
    rate, costs = CHAKRA if _is_fatal(cast, blows, fatal) else DRAINING, prices(cast, who, ())
    spent = {move: rate * costs.get(move.thing, 0) for move in defences(cast, who, blows, usable)}
    return sum(
        chance * min(_suffered(cast, blows, total, who, move, fatal) + cost for move, cost in spent.items())
        for total, chance in attack_totals(cast, blows).items()
    )


@lru_cache(maxsize=65_536)
def _suffered(cast: Cast, blows: Blows, total: int, who: int, defence: Move, fatal: int | None) -> float:
    holds = chance_to_hold(cast, who, defence, total)
    if joined_attack(cast, blows).is_genjutsu:
        return (1 - holds) * _hold(cast, blows, who)
    cover = cover_of(cast, blows, who, defence)
    if_so, if_not = (_hurt(damage_of(cast, blows, column).value, fatal) for column in cover[:2])
    return holds * if_so + (1 - holds) * if_not


@lru_cache(maxsize=4096)
def _hold(cast: Cast, blows: Blows, who: int) -> float:
    """What it costs to be caught in this genjutsu."""
    rank = RANKS[joined_attack(cast, blows).rank]
    tries = escape_tries(cast.rules, cast.sheets[who].intellect, rank.penalty, rank.posts)
    captors = (each for each, side in enumerate(cast.sides) if side == cast.sides[blows[0].who])
    theirs = sum(power(cast, each) for each in captors)
    # Chakra that would run out before the captive fell is only put off, not lost.
    a_post = _damage_a_point(cast, who) * cast.sheets[who].chakra * theirs / cast.life[who]
    own = max(full_damage(cast, who, ""), min(power(cast, who), a_post))
    return float(actions_lost(list(tries))) * HELD * (own + theirs)


def _hurt(damage: int, fatal: int | None) -> int:
    return fatal + FALLING if fatal and damage >= fatal else damage


@lru_cache(maxsize=4096)
def _damage_a_point(cast: Cast, who: int) -> float:
    costs = prices(cast, who, ()).items()
    return max((full_damage(cast, who, name) / cost for name, cost in costs if cost), default=0)


@lru_cache(maxsize=256)
def _priorities(cast: Cast) -> list[float]:
    return [power(cast, who) / life for who, life in enumerate(cast.life)]

"""Tactics for a group: every move is weighed in health, at a price for the chakra that it takes.

The figures were tuned by self-play between random groups.
"""

from collections.abc import Sequence
from functools import lru_cache, partial
from math import log2, sqrt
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

ATTACKING = 0.05
"""A point spent on an attack costs next to nothing, since the first to fell an enemy mostly wins."""
DEFENDING = 0.65
"""A point spent on a defence costs this share of the fighter's starting health for each point left."""
DRAINING = 0.7
"""What it is worth to make an enemy spend a point on a defence."""
CONCENTRATING = 0.3
"""The point that it gains counts for this share of what it brings, since the fight may end first."""
FALLING = 25
"""What being put out costs, besides the health."""
FREE_USES = 3
"""A technique that lasts is used about so often in each further round."""
HELD_SIMPLE, HELD_OWN, HELD_CAPTORS = 2, 0.15, 0.09
"""A post spent held costs so much of the captive's simple blow, their heaviest, and the captors' heaviest."""
THREAT, THREATENING_USES = 0.007, 4
"""An enemy's threat is their simple blow, which never runs out, and this share of so many techniques."""


def priced_move(view: View) -> Move | Sequence[Move]:
    step = view.t.agenda[0]
    if isinstance(step, Defend):
        return _defence(view, step)
    if isinstance(step, Invite):
        return _joining(view, step)
    return view.aim(partial(_priority, view), partial(_action, view))


class Target(NamedTuple):
    who: int
    paid_for: tuple[str, ...] | None
    """The techniques with which they can defend. None if they are held."""
    price: float = 1
    """What they take a point of chakra to be worth."""


def _target(t: Table, who: int) -> Target:
    tracks = t.tracks[who]
    return Target(who, None) if tracks.held else _free_target(t.cast, who, tracks.chakra)


@lru_cache(maxsize=16_384)
def _free_target(cast: Cast, who: int, chakra: int) -> Target:
    # Rounded to a few steps, so that what is worked out for one amount of chakra serves its neighbours.
    price = 2 ** (round(2 * log2(DEFENDING * cast.life[who] / (chakra + 1))) / 2)
    return Target(who, paid_for(cast, who, chakra), price)


def _priority(view: View, enemy: int) -> float:
    t, who = view.t, view.choice.who
    cast, tracks, life = t.cast, t.tracks[enemy], t.cast.life[enemy]
    usable = paid_for(cast, cast.like[who], t.tracks[who].chakra)
    share = 1 if not view.life_at_most(enemy, life // 2) else 4 if view.life_at_most(enemy, life // 4) else 2
    return _urgency(cast, cast.like[who], usable, cast.like[enemy], tracks.chakra, not tracks.held) * sqrt(
        share
    )


@lru_cache(maxsize=65_536)
def _urgency(cast: Cast, who: int, usable: tuple[str, ...], enemy: int, chakra: int, is_free: bool) -> float:
    """How well the enemy can be hurt, times their threat, for their health."""
    target = Target(enemy, paid_for(cast, enemy, chakra) if is_free else None)
    things = ("", *cast.sheets[who].weapons, *(each for each in usable if full_damage(cast, who, each)))
    harm = max(attack_harm(cast, (Blow(who, thing),), target, None) for thing in things)
    stores = (
        full_damage(cast, enemy, name) * (min(chakra // cost, THREATENING_USES) if cost else THREATENING_USES)
        for name, cost in prices(cast, enemy, ()).items()
    )
    threat = _simple_harm(cast, enemy, Target(who, ())) + THREAT * max(stores, default=0)
    return harm * threat / sqrt(cast.life[enemy])


def _action(view: View, enemy: int) -> Move:
    t, (who, moves, _), target = view.t, view.choice, _target(view.t, enemy)
    attacks = {move.thing: move for move in moves if move.target == enemy}
    worth, thing = _best_alone(view, target, tuple(attacks))
    if worth < CONCENTRATING * _gathering(t.cast, who, t.tracks[who].chakra, enemy, target.paid_for):
        return CONCENTRATE
    return attacks[thing]


def _best_alone(view: View, target: Target, things: tuple[str, ...]) -> tuple[float, str]:
    t, who = view.t, view.choice.who
    fatal = view.least_fatal(target.who, full_damages(t.cast, who))
    return _best(t.cast, (), who, things, t.tracks[who].lasting, target, fatal)


def _joining(view: View, invite: Invite) -> Move:
    t, who, leader = view.t, view.who, (Blow(invite.who, invite.thing),)
    things = tuple([move.thing for move in view.moves if move != PASS])
    target = _target(t, invite.target)
    own, _ = _best_alone(view, target, ("", *t.sheets[who].weapons, *things))
    together, thing = _best(t.cast, leader, who, things, t.tracks[who].lasting, target, None)
    return Move("join", thing=thing) if together > own + attack_harm(t.cast, leader, target, None) else PASS


def _defence(view: View, step: Defend) -> Move:
    t, (who, moves, _) = view.t, view.choice
    fatal, price = view.least_fatal(who, damages(t.cast, step.blows)), _target(t, who).price
    return _least_loss(t.cast, who, step.blows, step.total, moves, t.tracks[who].lasting, fatal, price)


@lru_cache(maxsize=16_384)
def _gathering(cast: Cast, who: int, chakra: int, enemy: int, usable: tuple[str, ...] | None) -> float:
    """What a point brings towards a technique that is too dear, if no blow breaks the concentration."""
    target = Target(enemy, usable)
    sheet, simple = cast.sheets[who], _simple_harm(cast, who, target)

    def gain(name: str, cost: int) -> float:
        uses: int = 1 + sheet.by_name[name].lasts
        more = uses * (attack_harm(cast, (Blow(who, name),), target, None) - simple)
        # The chakra in hand counts half, since it might have bought something cheaper.
        return more / (cost - chakra / 2)

    costs = prices(cast, who, ()).items()
    best = max((gain(name, cost) for name, cost in costs if chakra < cost <= sheet.most_chakra), default=0)
    broken = _simple_harm(cast, target.who, Target(who, ())) / max(1, full_damage(cast, target.who, ""))
    return best if target.paid_for is None else best * (1 - broken)


def _simple_harm(cast: Cast, who: int, target: Target) -> float:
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
        return attack_harm(cast, blows, target, fatal) - ATTACKING * _cost(cast, who, lasting, thing), thing

    return max(map(worth, things))


@lru_cache(maxsize=16_384)
def _least_loss(
    cast: Cast,
    who: int,
    blows: Blows,
    total: int,
    moves: tuple[Move, ...],
    lasting: Lasting,
    fatal: int | None,
    rate: float,
) -> Move:
    blows, who = _alike(cast, blows), cast.like[who]

    def loss(move: Move) -> tuple[float, Move]:
        suffered = _suffered(cast, blows, total, who, move, fatal)
        return suffered + rate * _cost(cast, who, lasting, move.thing), move

    return min(moves, key=loss)


def _alike(cast: Cast, blows: Blows) -> Blows:
    return tuple(Blow(cast.like[who], thing) for who, thing in blows)


def _cost(cast: Cast, who: int, lasting: Lasting, thing: str) -> float:
    """A technique that lasts is paid for once, and then strikes and guards for nothing."""
    technique = cast.sheets[who].by_name.get(thing)
    return prices(cast, who, lasting)[thing] / (1 + FREE_USES * technique.lasts) if technique else 0


@lru_cache(maxsize=16_384)
def attack_harm(cast: Cast, blows: Blows, target: Target, fatal: int | None) -> float:
    """What an attack costs a target who defends as well as they can."""
    who, usable, price = target
    if (blows, who) != (like := (_alike(cast, blows), cast.like[who])):
        return attack_harm(cast, like[0], Target(like[1], usable, price), fatal)
    if usable is None:
        return _hurt(damage_of(cast, blows, "full").value, fatal)
    costs, harm = {move: _cost(cast, who, (), move.thing) for move in defences(cast, who, blows, usable)}, 0.0
    for total, chance in attack_totals(cast, blows).items():
        answers = [(_suffered(cast, blows, total, who, move, fatal), cost) for move, cost in costs.items()]
        suffered, cost = min(answers, key=lambda answer: (answer[0] + price * answer[1], answer))
        harm += chance * (suffered + DRAINING * cost)
    return harm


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
    a_post = HELD_SIMPLE * full_damage(cast, who, "") + HELD_OWN * power(cast, who) + HELD_CAPTORS * theirs
    return float(actions_lost(list(tries))) * a_post


def _hurt(damage: int, fatal: int | None) -> int:
    return fatal + FALLING if fatal and damage >= fatal else damage

"""Sensible tactics: chakra has a price in health, and every move is weighed at that price."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import product
from math import prod

from combatkit.engine import PASS, Cast, Move, Policy, View, pass_chance, readings
from combatkit.messages import msg
from combatkit.systems.shinobi.rules.chances import actions_lost, escape_tries
from combatkit.systems.shinobi.rules.damage import DODGE, Attack, figure, guard_cover
from combatkit.systems.shinobi.rules.exchange import PLAIN_DODGE, RESIST, TAKE, Blow, Defend, Invite
from combatkit.systems.shinobi.rules.posts import CONCENTRATE
from combatkit.systems.shinobi.rules.ranks import RANKS
from combatkit.systems.shinobi.rules.rolls import attack_roll, defence_roll
from combatkit.systems.shinobi.rules.state import Table, price

CHAKRA = 0.9
"""What a point of chakra is worth in health."""
SAVING = 0.8
"""To one with a strong attack it is worth more: this share of the harm that it would buy."""
DRAINING = 1.8
"""What it is worth to make an enemy spend a point on a defence: it can no longer buy an attack."""
PRESSED = 0.4
"""In a group, or against a lasting technique, chakra may never be spent: an attack pays this share."""
ENDING = 0.6
"""So too near a fight's end: a fatal blow pays this share, as does one who will not live to spend it all."""
SURPLUS = 1.5
"""One with this much chakra to a point of health will not live to spend it all."""
CONCENTRATING = 0.3
"""The point that it gains is mostly lost to a blow."""
FALLING = 14
"""What being put out costs, besides the health."""
HELD = 0.29
"""A post spent held costs this share of the blows that the captive and the captors could strike in it."""

Blows = tuple[Blow, ...]


class Sensible(Policy):
    description = msg(
        "Count a point of chakra as a little less than one of health, and as more if a strong attack needs "
        "it. Strike the enemy who is most dangerous for their health, with whatever costs them most in "
        "health and chakra for its price: a technique, the best weapon, a genjutsu or a paired attack. "
        "Spend sparingly while the enemy has as much chakra, and freely in a group or near the end. Defend "
        "in the way that costs least, and spare nothing on a fatal blow."
    )

    def choose(self, view: View) -> Move | Sequence[Move]:
        t, step = view.t, view.step
        if isinstance(step, Defend):
            return _defence(view, step)
        if isinstance(step, Invite):
            return _joining(view, step)
        cast = t.cast
        targets = view.pick(t.enemies(view.who), lambda e: _power(cast, e, t.sheets[e].chakra) / cast.life[e])
        return [_action(view, target) for target in targets]


def _action(view: View, target: int) -> Move:
    t, who = view.t, view.who
    worth, thing = _best_alone(view, target, (move.thing for move in view.moves if move.target == target))
    can_gain = t.sheets[who].techniques and t.tracks[who].chakra < t.sheets[who].most_chakra
    return CONCENTRATE if can_gain and worth < CONCENTRATING else Move("attack", target, thing)


def _best_alone(view: View, target: int, things: Iterable[str]) -> tuple[float, str]:
    fatal = view.least_fatal(target, _full_damages(view.t.cast, view.who))
    rate = _attack_rate(view, target)
    return max((_worth(view.t, (Blow(view.who, thing),), target, fatal, rate), thing) for thing in things)


def _joining(view: View, invite: Invite) -> Move:
    t, who, target, leader = view.t, view.who, invite.target, Blow(invite.who, invite.thing)
    things, rate = [move.thing for move in view.moves if move != PASS], _attack_rate(view, target)
    own, _ = _best_alone(view, target, ("", *t.sheets[who].weapons, *things))
    apart = own + _harm(t, (leader,), target, None)
    together, thing = max((_worth(t, (leader, Blow(who, each)), target, None, rate), each) for each in things)
    return Move("join", thing=thing) if together > apart else PASS


def _defence(view: View, step: Defend) -> Move:
    t, who = view.t, view.who
    fatal = view.least_fatal(who, _damages(t.cast, step.blows))
    rate = _saving_rate(t, who, step.blows[0].who)

    def loss(move: Move) -> tuple[float, Move]:
        suffered = _suffered(t.cast, step.blows, step.total, who, move, fatal)
        return suffered + rate * _cost(t, who, move.thing), move

    return min(view.moves, key=loss)


def _attack_rate(view: View, target: int) -> float:
    """What a point of chakra spent on an attack counts for. Who runs out first cannot guard."""
    t, who, chakra = view.t, view.who, view.t.tracks[view.who].chakra
    if len(t.names) - len(t.out) > 2 or t.tracks[target].lasting:
        return CHAKRA * PRESSED
    rate = CHAKRA if chakra > t.tracks[target].chakra else _saving_rate(t, who, target)
    # One whose technique is still up strikes for nothing, and so need not hurry.
    mark = 0 if t.tracks[who].lasting else int(chakra / SURPLUS)
    return rate * ENDING if mark and view.life_at_most(who, mark) else rate


def _saving_rate(t: Table, who: int, enemy: int) -> float:
    """What a point of chakra is worth if it is kept for the attack that makes most of it."""
    usable = _affordable(t.cast, who, t.tracks[who].chakra)
    yields = (_harm(t, (Blow(who, name),), enemy, None) / cost for name, cost in usable if cost)
    return max(CHAKRA, SAVING * max(yields, default=0))


def _worth(t: Table, blows: Blows, target: int, fatal: int | None, rate: float) -> float:
    """The harm of an attack, less what the last to take part pays for it."""
    share = ENDING if _is_fatal(t.cast, blows, fatal) else 1
    return _harm(t, blows, target, fatal) - share * rate * _cost(t, *blows[-1])


def _is_fatal(cast: Cast, blows: Blows, fatal: int | None) -> bool:
    return fatal is not None and _attack(cast, blows).damage(cast.rules, "full").value >= fatal


def _cost(t: Table, who: int, thing: str) -> float:
    """A technique that lasts is paid for once, and then strikes and guards for nothing."""
    technique = t.sheets[who].by_name.get(thing)
    return price(t, who, technique) / (1 + 2 * technique.lasts) if technique else 0


def _harm(t: Table, blows: Blows, target: int, fatal: int | None) -> float:
    theirs = t.tracks[target]
    if theirs.held:
        return _hurt(_attack(t.cast, blows).damage(t.rules, "full").value, fatal)
    return _mean_loss(t.cast, blows, target, _affordable(t.cast, target, theirs.chakra), fatal)


@lru_cache(maxsize=16_384)
def _mean_loss(
    cast: Cast, blows: Blows, target: int, usable: tuple[tuple[str, int], ...], fatal: int | None
) -> float:
    """What an attack costs a target who defends as well as they can."""
    attack, techniques = _attack(cast, blows), cast.sheets[target].by_name
    defences = [(RESIST if attack.is_genjutsu else TAKE, 0), *[(PLAIN_DODGE, 0)] * attack.dodgeable]
    for name, cost in usable:
        defences += [(Move("guard", thing=name), cost)] * (not attack.is_genjutsu)
        defences += [(Move("dodge", thing=name), cost)] * (attack.dodgeable and techniques[name].evasive)
    rate = CHAKRA if _is_fatal(cast, blows, fatal) else DRAINING
    return sum(
        chance
        * min(_suffered(cast, blows, total, target, move, fatal) + rate * cost for move, cost in defences)
        for total, chance in _totals(cast, blows).items()
    )


@lru_cache(maxsize=65_536)
def _suffered(cast: Cast, blows: Blows, total: int, who: int, defence: Move, fatal: int | None) -> float:
    attack, sheet, rules = _attack(cast, blows), cast.sheets[who], cast.rules
    roll = None if defence == TAKE else defence_roll(rules, 0, sheet, defence.word, defence.thing, total)
    holds = float(pass_chance(roll)) if roll else 0
    if attack.is_genjutsu:
        rank = RANKS[attack.rank]
        posts = float(actions_lost(list(escape_tries(rules, sheet.intellect, rank.penalty, rank.posts))))
        captors = (each for each, side in enumerate(cast.sides) if side == cast.sides[blows[0].who])
        blows_a_post = sum(_power(cast, each, cast.sheets[each].chakra) for each in (who, *captors))
        return (1 - holds) * posts * HELD * blows_a_post
    cover = guard_cover(rules, attack, sheet.by_name[defence.thing]) if defence.word == "guard" else DODGE
    if_so, if_not = (
        _hurt(attack.damage(rules, column).value, fatal) for column in (cover.holds, cover.fails)
    )
    return holds * if_so + (1 - holds) * if_not


def _hurt(damage: int, fatal: int | None) -> int:
    return fatal + FALLING if fatal and damage >= fatal else damage


@lru_cache(maxsize=4096)
def _attack(cast: Cast, blows: Blows) -> Attack:
    techniques = (cast.sheets[who].by_name.get(thing) for who, thing in blows)
    return Attack(tuple(filter(None, techniques)), cast.sheets[blows[0].who].strike)


@lru_cache(maxsize=4096)
def _totals(cast: Cast, blows: Blows) -> dict[int, float]:
    """The chance of each total that the defence must reach."""
    partners = reversed(_attack(cast, blows).techniques) if len(blows) > 1 else [None]
    rolls = [
        attack_roll(cast.rules, 0, cast.sheets[who], thing, partner)
        for (who, thing), partner in zip(blows, partners, strict=True)
    ]
    totals: dict[int, float] = defaultdict(float)
    for throws in product(*(readings(roll).items() for roll in rolls)):
        totals[max(reading.value for reading, _ in throws)] += prod(float(chance) for _, chance in throws)
    return totals


@lru_cache(maxsize=4096)
def _damages(cast: Cast, blows: Blows) -> frozenset[int]:
    attack = _attack(cast, blows)
    through = (attack.damage(cast.rules, column).value for column in ("full", "failed_guard", "outranked"))
    return frozenset(filter(None, through))


@lru_cache(maxsize=4096)
def _full_damages(cast: Cast, who: int) -> frozenset[int]:
    attacks = (_attack(cast, (Blow(who, thing),)) for thing in ("", *cast.sheets[who].by_name))
    return frozenset(filter(None, (attack.damage(cast.rules, "full").value for attack in attacks)))


@lru_cache(maxsize=4096)
def _affordable(cast: Cast, who: int, chakra: int) -> tuple[tuple[str, int], ...]:
    """The techniques that strike or guard, with their costs."""
    techniques = (each for each in cast.sheets[who].techniques if not each.is_genjutsu)
    costs = ((each.name, figure(cast.rules, each, "cost").value) for each in techniques)
    return tuple((name, cost) for name, cost in costs if cost <= chakra)


@lru_cache(maxsize=4096)
def _power(cast: Cast, who: int, chakra: int) -> int:
    """The heaviest blow that this much chakra buys."""
    things = ("", *(name for name, _ in _affordable(cast, who, chakra)))
    return max(_attack(cast, (Blow(who, thing),)).damage(cast.rules, "full").value for thing in things)

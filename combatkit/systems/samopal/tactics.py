"""Sensible tactics: whatever does most for each action that it takes."""

from collections.abc import Sequence
from functools import lru_cache, partial
from typing import NamedTuple

from combatkit.engine import Cast, Move, Policy, View, mean_total, pass_chance
from combatkit.messages import msg
from combatkit.systems.samopal.rules.blows import ACTIONS, DODGE, TAKE, Defend, Table
from combatkit.systems.samopal.rules.rolls import Roller

FIRST_DODGE = 0.75
"""A dodge that is yet to be paid for also costs an action, so it counts for this much of its chance."""
HURT_AS_A_TURN_BEGINS, HURT = 0.6, 0.75
"""The shares of full health at which healing is worth a thought."""
GOOD_THROW = 1.4
"""A high roll, against the average."""


class Sensible(Policy):
    description = msg(
        "Strike the enemy who is most dangerous for their health, with the weapon or miracle that does most "
        "for each action, counting the dodge and the preparing. Against a healer, use the heaviest. Heal "
        "the hurt when that outpaces the enemy, unless an enemy is about to fall. Dodge unless the action "
        "is worth more."
    )

    def choose(self, view: View) -> Move | Sequence[Move]:
        t, who, step = view.t, view.who, view.step
        if isinstance(step, Defend):
            return DODGE if _should_dodge(view, step) else TAKE
        if _cures(t.cast, who) and (healing := _healing(view)):
            return healing
        priority = partial(_priority, t.cast, frozenset((who, *t.allies(who))))
        return view.aim(priority, lambda target: _move(t, who, target, _best_use(view, target)))


class _Use(NamedTuple):
    """A weapon or a miracle."""

    thing: str
    hits: float
    power: float
    actions: float = 1
    """On average, with the preparing."""
    dodgeable: bool = True
    area: bool = False

    @property
    def is_weapon(self) -> bool:
        return self.actions == 1

    def rate(self, dodge: float = 0, enemies: int = 1, held: str = "") -> float:
        """Damage or healing for each action."""
        effect = self.hits * self.power * (1 - dodge * self.dodgeable) * (enemies if self.area else 1)
        return effect if self.thing == held else effect / self.actions


def _best_use(view: View, target: int) -> _Use:
    t, who = view.t, view.who
    own, theirs, enemies = t.tracks[who], t.tracks[target], len(t.enemies(who))
    uses = _attacks(t.cast, who, theirs.hidden)
    dodge = _dodge(t.cast, target) * theirs.can_dodge * (1 if theirs.dodges_free else FIRST_DODGE)
    best = _quickest(t.cast, who, theirs.hidden, dodge, enemies, own.prepared)
    if best.is_weapon or best.thing == own.prepared or enemies > 1:
        return best
    # A weapon is worth more than it seems when it makes the enemy spend an action on dodging.
    wants_a_weapon = own.actions == 1
    if any(cure.rate() > best.rate(dodge) for cure in _cures(t.cast, target)):
        if view.life_at_most(target, int(2 * best.power)):
            wants_a_weapon |= not view.life_at_most(target, int(GOOD_THROW * best.power))
        elif own.actions == 1 or not theirs.dodges_free:
            return max(uses, key=lambda use: use.hits * use.power)
    if wants_a_weapon and not theirs.dodges_free:
        weapon = max((use for use in uses if use.is_weapon), key=_Use.rate)
        return weapon if weapon.rate() > best.rate(dodge) else best
    return best


@lru_cache(maxsize=4096)
def _quickest(cast: Cast, who: int, at_cover: bool, dodge: float, enemies: int, held: str) -> _Use:
    return max(_attacks(cast, who, at_cover), key=lambda use: use.rate(dodge, enemies, held))


def _move(t: Table, who: int, target: int, use: _Use) -> Move:
    if use.is_weapon:
        return Move("attack", target, use.thing)
    if use.thing == t.tracks[who].prepared:
        return Move("cast", None if use.area else target, use.thing)
    return Move("prepare", thing=use.thing)


def _healing(view: View) -> Sequence[Move]:
    t, who = view.t, view.who
    held, actions = t.tracks[who].prepared, t.tracks[who].actions
    cure = max(_cures(t.cast, who), key=lambda use: use.rate(held=held))
    if cure.rate(held=held) <= _action_price(t, who):
        return ()
    share = HURT_AS_A_TURN_BEGINS if actions == ACTIONS and held != cure.thing else HURT
    if held not in ("", cure.thing):
        # The miracle in hand would be lost. With three actions there is time for both.
        share = 0.5 * (actions == 2)
    hurt = [
        each for each in (who, *t.allies(who)) if view.life_at_most(each, int(t.cast.most_life[each] * share))
    ]
    if not hurt or held == cure.thing:
        return [Move("cast", each, held) for each in view.weakest(hurt)]
    blow = max(_attacks(t.cast, who, False), key=lambda use: use.rate(dodge=0.5)).power
    is_desperate = any(view.life_at_most(each, t.cast.most_life[each] // 4) for each in hurt)
    within_reach = int(blow * (GOOD_THROW if is_desperate else 2))
    if any(view.life_at_most(enemy, within_reach) for enemy in t.enemies(who)):
        return ()
    return [Move("prepare", thing=cure.thing)]


def _should_dodge(view: View, blow: Defend) -> bool:
    t, who, attacker = view.t, view.who, blow.attacker
    if t.tracks[who].dodges_free:
        return True
    coming = next(use.power for use in _attacks(t.cast, attacker, False) if use.thing == blow.thing)
    if t.rules.dodge_cost == "once":
        # The action also pays for dodging the rest of the enemies, who mostly have the same target.
        coming += sum(t.tracks[enemy].actions * _threat(t.cast, enemy, who) for enemy in t.enemies(who))
    saved = _dodge(t.cast, who) * coming
    price = max([_action_price(t, who), *(cure.rate() for cure in _cures(t.cast, who))])
    return saved > price or view.life_at_most(who, int(2.5 * coming))


def _action_price(t: Table, who: int) -> float:
    """The health that one action is worth: what the enemy does in the time that it saves."""
    return _price(t.cast, who, tuple(t.allies(who)), tuple(t.enemies(who)))


@lru_cache(maxsize=4096)
def _price(cast: Cast, who: int, allies: tuple[int, ...], enemies: tuple[int, ...]) -> float:
    own, *others = (_threat(cast, each, None, len(enemies)) for each in (who, *allies))
    return own / (own + sum(others)) * sum(_threat(cast, enemy, who, 1 + len(allies)) for enemy in enemies)


@lru_cache(maxsize=16_384)
def _priority(cast: Cast, friends: frozenset[int], enemy: int) -> float:
    """The damage that an enemy's fall would spare, for the time that it takes. A whole side agrees on it."""
    if enemy != cast.like[enemy]:
        return _priority(cast, friends, cast.like[enemy])
    dodge = FIRST_DODGE * sum(_dodge(cast, each) for each in friends) / len(friends)
    spared = max(use.rate(dodge, len(friends)) for use in _attacks(cast, enemy, False))
    return spared * sum(_threat(cast, each, enemy) for each in friends) / cast.life[enemy]


@lru_cache(maxsize=16_384)
def _threat(cast: Cast, who: int, target: int | None, in_an_area: int = 1) -> float:
    """Damage for each action, and never quite none. With no target, nobody dodges."""
    dodge = 0 if target is None else _dodge(cast, target) * FIRST_DODGE
    return max(1e-6, *(use.rate(dodge, in_an_area) for use in _attacks(cast, who, False)))


@lru_cache(maxsize=1024)
def _attacks(cast: Cast, who: int, at_cover: bool) -> tuple[_Use, ...]:
    sheet = cast.sheets[who]
    roller = Roller(sheet, cast.rules)
    uses = [
        _Use(weapon, float(pass_chance(roller.attack(weapon, at_cover))), _power(roller, weapon))
        for weapon in sheet.arms
    ]
    for name, miracle in sheet.miracles.items():
        if not miracle.heals:
            hits = float(pass_chance(roller.aim(name, at_cover))) if miracle.aimed else 1
            uses.append(
                _Use(name, hits, _power(roller, name), _casting(roller, name), miracle.aimed, miracle.area)
            )
    return tuple(sorted(uses))


@lru_cache(maxsize=1024)
def _cures(cast: Cast, who: int) -> tuple[_Use, ...]:
    roller = Roller(cast.sheets[who], cast.rules)
    names = (name for name, miracle in roller.sheet.miracles.items() if miracle.heals)
    return tuple(_Use(name, 1, _power(roller, name), _casting(roller, name)) for name in names)


@lru_cache(maxsize=1024)
def _dodge(cast: Cast, who: int) -> float:
    return float(pass_chance(Roller(cast.sheets[who], cast.rules).dodge()))


def _power(roller: Roller, thing: str) -> float:
    return float(mean_total(roller.effect(thing)))


def _casting(roller: Roller, miracle: str) -> float:
    prepares = float(pass_chance(roller.prepare(miracle)))
    return 1 + 1 / prepares if prepares else float("inf")

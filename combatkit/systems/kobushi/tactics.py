"""Sensible tactics: the best weapon from the best spot, and armour kept for the worst blows."""

from collections import Counter
from collections.abc import Sequence
from functools import lru_cache
from itertools import product

from combatkit.dice import Formula
from combatkit.engine import PASS, Cast, Move, Policy, View, pass_chance
from combatkit.messages import msg
from combatkit.systems.kobushi.rules.blows import hit_chances, mean, recoil
from combatkit.systems.kobushi.rules.ranges import reaches, step_from, too_close
from combatkit.systems.kobushi.rules.rolls import Edge, d20_test, damage_roll
from combatkit.systems.kobushi.rules.steps import (
    ALL_OUT,
    BREAK,
    STEPS,
    WAIT,
    Act,
    EnemySpots,
    Hit,
    enemy_spots,
    gap,
)

CAUTION = 0.9
"""Being out of an enemy's reach is worth a little less than striking."""
DRIFT = 0.01
"""Other things being equal, a fighter heads for the range that suits them."""
DARING = 2
"""An adversary is mostly the underdog, and so takes this many times the risk that pays on average."""


class Sensible(Policy):
    description = msg(
        "Strike the enemy who is most dangerous for the effort, with the weapon that does most at that "
        "range. Step to where you hit hardest and are hardest to hit. A hero always goes all out, and keeps "
        "armour for doubled or fatal blows. An adversary goes all out when the recoil is the smaller risk."
    )

    def choose(self, view: View) -> Move | Sequence[Move]:
        t, who, step = view.t, view.who, view.step
        if isinstance(step, Hit):
            heaviest = max(t.sheets[enemy].damage or 0 for enemy in t.enemies(who))
            return BREAK if step.amount >= 2 * heaviest or view.life_at_most(who, step.amount) else PASS
        assert isinstance(step, Act)
        field = _survey(t.cast, t.cast.like[who], step.moved, t.tracks[who].range, enemy_spots(t, who))
        return view.aim(
            field.priorities.__getitem__, lambda enemy: field.step_for(enemy) or _attack(view, enemy)
        )


class _Field:
    """The line of spots, as one fighter sees it on their turn."""

    def __init__(self, cast: Cast, who: int, moved: bool, here: int, enemies: EnemySpots) -> None:
        self._cast, self._who, self._enemies = cast, who, dict(enemies)
        ways = product(set(self._enemies.values()), () if moved else STEPS)
        self._steps = {(there, word): step_from(here, there, word == "approach") for there, word in ways}
        self._spots = (here, *sorted({spot for spot in self._steps.values() if spot is not None}))
        self._chosen: dict[int, Move | None] = {}
        self.priorities = {
            enemy: _priority(cast, self._who, self._spots, cast.like[enemy], there)
            for enemy, there in enemies
        }

    def step_for(self, target: int) -> Move | None:
        """The step to take before striking this enemy. It names them, if it can."""
        if target not in self._chosen:
            spot, steps, enemies = self._spot(target), self._steps, self._enemies
            ways = product((target, *enemies), STEPS if spot != self._spots[0] else ())
            moves = (Move(word, enemy) for enemy, word in ways if steps[enemies[enemy], word] == spot)
            self._chosen[target] = next(moves, None)
        return self._chosen[target]

    def _spot(self, target: int) -> int:
        cast, who, there, target = self._cast, self._who, self._enemies[target], self._cast.like[target]
        in_reach = [
            spot for spot in self._spots if _best(cast, who, target, abs(spot - there))[1] is not None
        ]
        if len(in_reach) < 2:
            return min(in_reach or self._spots, key=lambda spot: abs(spot - there))
        enemies = Counter((cast.like[enemy], theirs) for enemy, theirs in self._enemies.items()).items()
        worst = sum(count * _peak(cast, enemy, who) for (enemy, _), count in enemies)

        def worth(spot: int) -> float:
            apart = abs(spot - there)
            dealt = _best(cast, who, target, apart)[0] / _peak(cast, who, target)
            risked = sum(count * _danger(cast, *enemy, who, spot) for enemy, count in enemies) / worst
            return round(dealt - CAUTION * risked - DRIFT * apart * _wants_to_close(cast, who, target), 9)

        return max(in_reach, key=worth)


_survey = lru_cache(maxsize=2048)(_Field)


@lru_cache(maxsize=16_384)
def _priority(cast: Cast, who: int, spots: tuple[int, ...], enemy: int, there: int) -> float:
    """The first of the `spots` is the fighter's own."""
    now = max(_best(cast, who, enemy, abs(spot - there))[0] for spot in spots)
    soon = DRIFT * _peak(cast, who, enemy) / (1 + abs(spots[0] - there))
    return (now + soon) * _peak(cast, enemy, who) / cast.life[enemy]


def _attack(view: View, target: int) -> Move:
    t, who = view.t, view.who
    _, weapon = _best(t.cast, who, target, gap(t, who, target))
    if weapon is None:
        return WAIT
    all_out = not t.sheets[who].adversary or _worth_the_recoil(view, target)
    return Move("attack", target, weapon, (ALL_OUT,) * all_out)


def _worth_the_recoil(view: View, hero: int) -> bool:
    """Each side's likely loss, as a share of what it can still take."""
    t, who = view.t, view.who
    damage = t.sheets[who].damage or 0
    gained, armour = _best(t.cast, who, hero, gap(t, who, hero))[0], t.tracks[hero].armour
    if not gained or armour > 1:
        return False
    blows = (damage * count for count in (1, 2, 3, 4))
    health = view.least_fatal(hero, blows) or max(5 * damage, t.cast.life[hero])
    lost = (1 - gained / damage) * recoil(damage, t.tracks[who].armour, t.rules).amount
    to_take = health + 2 * damage * armour
    return health > damage and not view.life_at_most(who, int(lost * to_take / gained / DARING))


@lru_cache(maxsize=65_536)
def _best(cast: Cast, who: int, target: int, apart: int) -> tuple[float, str | None]:
    """The mean damage of the best attack at this range, and its weapon: None if nothing reaches."""
    if (who, target) != (cast.like[who], cast.like[target]):
        return _best(cast, cast.like[who], cast.like[target], apart)
    sheet, other = cast.sheets[who], cast.sheets[target]
    found: list[tuple[float, str]] = []
    for weapon in sheet.arms or ("",):
        kind = sheet.kind_of(weapon)
        if not reaches(kind, apart):
            continue
        close = too_close(kind, apart, sheet.point_blank)
        if sheet.adversary and other.adversary:
            found.append((sheet.damage or 0, weapon))
        elif sheet.adversary:
            dodge = d20_test(target, "dodge", other, kind, sheet.level, Edge(advantage=close))
            found.append(((1 - float(pass_chance(dodge))) * (sheet.damage or 0), weapon))
        else:
            attack = d20_test(who, "attack", sheet, kind, other.level, Edge(disadvantage=close))
            hit = _hit(sheet.arms[weapon].damage, other.armour * other.adversary)
            found.append((float(pass_chance(attack)) * hit, weapon))
    return max(found, default=(0, None))


@lru_cache(maxsize=256)
def _hit(dice: Formula, armour: int) -> float:
    return mean(hit_chances(damage_roll(0, "", dice, all_out=True), False, armour))


@lru_cache(maxsize=16_384)
def _peak(cast: Cast, who: int, target: int) -> float:
    return max(1e-6, _best(cast, who, target, 0)[0], _best(cast, who, target, 1)[0])


@lru_cache(maxsize=16_384)
def _wants_to_close(cast: Cast, who: int, target: int) -> bool:
    def edge(apart: int) -> float:
        own, theirs = _best(cast, who, target, apart)[0], _best(cast, target, who, apart)[0]
        return own / _peak(cast, who, target) - theirs / _peak(cast, target, who)

    return edge(0) > edge(1) + 1e-9


@lru_cache(maxsize=16_384)
def _danger(cast: Cast, enemy: int, theirs: int, who: int, spot: int) -> float:
    """What an enemy can do to someone on this spot, after a step of their own."""
    places = (theirs, step_from(theirs, spot, towards=True), step_from(theirs, spot, towards=False))
    return max(_best(cast, enemy, who, abs(place - spot))[0] for place in places if place is not None)

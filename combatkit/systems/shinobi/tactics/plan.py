"""A duel's plan: the lead in health that each pair of amounts of chakra will bring, if both use it well.

No fixed price can say when to wait: a point is worth most when it buys the guard that the enemy cannot match.
Life is left out, which makes the table small. Later rounds count for less, since the fight may be over.
"""

from collections.abc import Sequence
from functools import lru_cache
from math import cbrt, inf, prod
from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from combatkit.engine import Cast, Move, View, pass_chance
from combatkit.systems.shinobi.rules.chances import escape_tries
from combatkit.systems.shinobi.rules.exchange import (
    RESIST,
    Blow,
    Defend,
    cover_of,
    damage_of,
    defences,
    joined_attack,
)
from combatkit.systems.shinobi.rules.posts import CONCENTRATE
from combatkit.systems.shinobi.rules.ranks import RANKS
from combatkit.systems.shinobi.rules.rolls import TRIES_A_POST
from combatkit.systems.shinobi.rules.state import Lasting, Table, prices
from combatkit.systems.shinobi.tactics.blows import (
    attack_totals,
    chance_to_hold,
    damages,
    full_damage,
    full_damages,
    power,
)
from combatkit.systems.shinobi.tactics.prices import Target, attack_harm, simple_harm

PATIENCE = 3
"""Look this many times as far ahead as a win would take, since guards and waiting put it off."""
FEWEST_ROUNDS, MOST_ROUNDS = 4, 50
NEAR_THE_END = 1.25
"""A fighter is near the end with this many of the enemy's heaviest blows left. The plan is then shortest."""
LAST_HEALTH = 1.75
"""What a point of such a fighter's health counts for."""
FALLING = 25
"""What being put out costs, besides the health."""
LASTING = 0.65
"""Each further round of a technique that lasts is worth this share of what it adds to a blow."""

Grid: TypeAlias = NDArray[np.float32]
"""Its last two axes are the attacker's chakra and the target's."""
Near: TypeAlias = tuple[bool, ...]
"""Whether each fighter is near the end."""


class Footing(NamedTuple):
    """All that a choice depends on, but for chakra."""

    attacker: int
    concentrating: bool = False
    """The target is."""
    escapes: tuple[float, ...] = ()
    """If the target is held: the chance of each try to come."""
    lasting: tuple[Lasting, ...] = ((), ())
    fatal: int | None = None


def planned_move(view: View) -> Move:
    t, step = view.t, view.step
    who = step.blows[0].who if isinstance(step, Defend) else view.who
    target = 1 - who
    chakra = t.tracks[who].chakra, t.tracks[target].chakra
    near = tuple([view.life_at_most(each, int(NEAR_THE_END * power(t.cast, 1 - each))) for each in (0, 1)])
    if isinstance(step, Defend):
        footing = _footing(t, who, view.least_fatal(target, damages(t.cast, step.blows)))
        moves, picks = _best_defences(t.cast, near, footing, step.blows[0].thing, step.total)
    else:
        footing = _footing(t, who, view.least_fatal(target, full_damages(t.cast, who)))
        moves, picks = _best_actions(t.cast, near, footing)
    return moves[int(picks[chakra])]


def _horizon(cast: Cast) -> int:
    """The rounds to look ahead. The quicker winner counts twice, as they mostly end the fight."""
    quicker, slower = sorted([_quickest_win(cast, 0), _quickest_win(cast, 1)])
    return max(FEWEST_ROUNDS, round(min(PATIENCE * cbrt(quicker * quicker * slower), MOST_ROUNDS)))


def _quickest_win(cast: Cast, who: int) -> float:
    """In rounds, by one attack while it can be paid for and then simple blows, if no chakra defends."""
    sheet, life, target = cast.sheets[who], cast.life[1 - who], Target(1 - who, paid_for=())
    simple = simple_harm(cast, who, target)
    ways = [life / simple if simple else inf]
    for name, cost in prices(cast, who, ()).items():
        if full_damage(cast, who, name) and (harm := attack_harm(cast, (Blow(who, name),), target, None)):
            uses = (1 + sheet.by_name[name].lasts) * (sheet.chakra // cost) if cost else inf
            left = life - uses * harm
            ways.append(life / harm if left <= 0 else uses + left / simple if simple else inf)
    return min(ways)


def _footing(t: Table, who: int, fatal: int | None) -> Footing:
    target = t.tracks[1 - who]
    escapes = _escapes(t.cast, 1 - who, target.penalty, target.held, target.tries)
    lasting = tuple([tuple([(name, 0) for name, _ in each.lasting]) for each in t.tracks])
    return Footing(who, target.concentrating, escapes, lasting, fatal)


@lru_cache(maxsize=1024)
def _best_actions(cast: Cast, near: Near, footing: Footing) -> tuple[Sequence[Move], NDArray[np.uint8]]:
    leads = _plan(cast, near).actions(footing)
    return tuple(leads), np.argmax(list(leads.values()), axis=0).astype(np.uint8)


@lru_cache(maxsize=2048)
def _best_defences(
    cast: Cast, near: Near, footing: Footing, thing: str, total: int
) -> tuple[Sequence[Move], NDArray[np.uint8]]:
    leads = _plan(cast, near).answers(footing, thing, (total,))
    return tuple(leads), np.argmin(list(leads.values()), axis=0)[0].astype(np.uint8)


class Plan:
    """Each lead is the attacker's. The rounds are worked out from the last to the first."""

    def __init__(self, cast: Cast, near: Near) -> None:
        self._cast, self._rounds = cast, FEWEST_ROUNDS if any(near) else _horizon(cast)
        self._fade = 1 - 1 / (2 * self._rounds)
        self._health = [LAST_HEALTH if each else 1 for each in near]
        sizes = [sheet.most_chakra + 1 for sheet in cast.sheets]
        self._leads: dict[Footing, Grid] = {
            Footing(who, concentrating): np.zeros((sizes[who], sizes[1 - who]), np.float32)
            for who in (0, 1)
            for concentrating in (False, True)
        }
        for _ in range(self._rounds):
            for footing in self._leads:
                self._leads[footing] = self._best(footing)

    def actions(self, footing: Footing) -> dict[Move, Grid]:
        """The lead after each action. Of those that are alike, the first is the one to make."""
        cast, who, leads = self._cast, footing.attacker, {}
        held = self._after(footing._replace(concentrating=False)) if footing.escapes else None
        for thing in _things(cast, who):
            blows = (Blow(who, thing),)
            if held is None:
                totals = attack_totals(cast, blows)
                answered = np.minimum.reduce(list(self.answers(footing, thing, tuple(totals)).values()))
                lead = np.einsum("t,tab->ab", np.fromiter(totals.values(), np.float32), answered)
            elif joined_attack(cast, blows).is_genjutsu:
                continue
            else:
                lead = held + self._hurt(footing, full_damage(cast, who, thing))
            cost, gain = self._terms(footing, who, thing)
            leads[Move("attack", 1 - who, thing)] = _paying(lead.T + gain, cost, -inf).T
        return leads | {CONCENTRATE: self._after(footing, concentrates=True)}

    def answers(self, footing: Footing, thing: str, totals: tuple[int, ...]) -> dict[Move, Grid]:
        """The lead after each defence against an attack that is paid for, by the attack's total."""
        cast, target = self._cast, 1 - footing.attacker
        blows = (Blow(footing.attacker, thing),)
        attack, leads = joined_attack(cast, blows), {}
        unhurt, broken = self._after(footing), self._after(footing._replace(concentrating=False))
        if attack.is_genjutsu:
            rank = RANKS[attack.rank]
            caught = self._after(
                Footing(footing.attacker, escapes=_escapes(cast, target, rank.penalty, rank.posts))
            )
        for move, holds, through in _defences(cast, blows[0], totals):
            if_so, if_not = (broken + self._hurt(footing, each) if each else unhurt for each in through)
            if attack.is_genjutsu:
                if_not = caught
            cost, gain = self._terms(footing, target, move.thing)
            leads[move] = _paying(if_not - gain + holds * (if_so - if_not), cost, inf)
        return leads

    def _best(self, footing: Footing) -> Grid:
        best: Grid = np.maximum.reduce(list(self.actions(footing).values()))
        return best

    def _hurt(self, footing: Footing, damage: int) -> float:
        worth = self._health[1 - footing.attacker]
        return (
            worth * footing.fatal + FALLING if footing.fatal and damage >= footing.fatal else worth * damage
        )

    def _after(self, footing: Footing, concentrates: bool = False) -> Grid:
        """The lead once the attacker has acted."""
        who, theirs = footing.attacker, self._leads[Footing(1 - footing.attacker, concentrates)]
        if footing.concentrating:
            theirs = np.concatenate([theirs[1:], theirs[-1:]])
        free: Grid = -self._fade * theirs.T
        if not footing.escapes:
            return free
        # Only a post's first try saves its action.
        first, *others = footing.escapes[:TRIES_A_POST]
        again = self._leads[Footing(who)]
        if later := footing.escapes[TRIES_A_POST:]:
            stays = prod(1 - each for each in others)
            again = again + stays * (self._best(Footing(who, escapes=later)) - again)
        lead: Grid = first * free + (1 - first) * self._fade**2 * again
        return lead

    def _terms(self, footing: Footing, who: int, thing: str) -> tuple[int, float]:
        """What it costs to use a thing, and what it is worth that it then stays up."""
        cost = prices(self._cast, who, footing.lasting[who]).get(thing, 0)
        if not (lasts := cost and min(self._cast.sheets[who].by_name[thing].lasts, self._rounds)):
            return cost, 0
        cast, target = self._cast, Target(1 - who, paid_for=())
        added = attack_harm(cast, (Blow(who, thing),), target, None) - simple_harm(cast, who, target)
        return cost, LASTING * lasts * max(0, added)


_plan = lru_cache(maxsize=64)(Plan)


def _paying(grid: Grid, cost: int, barred: float) -> Grid:
    """By the chakra that was on the last axis before the cost was paid."""
    if not cost:
        return grid
    before = np.full_like(grid, barred)
    before[..., cost:] = grid[..., :-cost]
    return before


@lru_cache(maxsize=256)
def _things(cast: Cast, who: int) -> tuple[str, ...]:
    """The surest first, so that the order of typing settles no tie."""

    def mean_total(thing: str) -> float:
        return sum(total * chance for total, chance in attack_totals(cast, (Blow(who, thing),)).items())

    sheet = cast.sheets[who]
    return tuple(sorted(("", *sheet.weapons, *sheet.by_name), key=lambda thing: (-mean_total(thing), thing)))


@lru_cache(maxsize=4096)
def _defences(cast: Cast, blow: Blow, totals: tuple[int, ...]) -> list[tuple[Move, Grid, list[int]]]:
    """Each with its chance to hold by total, and the damage if it holds and if it fails."""
    target, attack = 1 - blow.who, joined_attack(cast, (blow,))
    moves = defences(cast, target, (blow,), tuple(cast.sheets[target].by_name))
    return [
        (
            move,
            np.array([[[chance_to_hold(cast, target, move, total)]] for total in totals], np.float32),
            [damage_of(cast, (blow,), column).value for column in cover_of(cast, (blow,), target, move)[:2]],
        )
        for move in ((RESIST,) if attack.only_resisted else sorted(moves))
    ]


@lru_cache(maxsize=1024)
def _escapes(cast: Cast, who: int, penalty: int, posts: int, tries: int = 0) -> tuple[float, ...]:
    to_come = escape_tries(cast.rules, cast.sheets[who].intellect, penalty, posts, tries)
    return tuple(float(pass_chance(each.roll)) for each in to_come)

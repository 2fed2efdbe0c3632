"""Sensible tactics: look up the ladder, to the end of the exchange."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache, partial

from combatkit.engine import PASS, Cast, Move, Policy, Step, System, View
from combatkit.messages import msg
from combatkit.systems.hell.rules.check import Pressure, open_rungs, pressure_of
from combatkit.systems.hell.rules.exchange import BLOCK, Check, Counter, Table, chance_with
from combatkit.systems.hell.rules.turns import CHARGE, Act
from combatkit.systems.hell.sheet import KILLER_RUNG, MOST_HELD, HouseRules, Sheet

WORTH_THE_LAST_BLOCK = 0.06
A_CHARGE_LATER = 0.1
"""In a group there are more exchanges to come, and a charge is never spent."""
BLOCKS_THAT_MATTER = 20
"""With so many, only a critical passes, so a greater crowd is reckoned as this one."""


class Sensible(Policy):
    description = msg(
        "Use the ability that is likeliest to win the whole exchange, against the enemy who is likeliest to "
        "lose it. Charge instead if being attacked with one more charge is the better prospect. Block an "
        "enemy's check where that makes it harder, but keep the last block for when it matters."
    )

    beats_simple_plans = True

    def choose(self, view: View) -> Move | Sequence[Move]:
        t = view.t
        step = t.agenda[0]
        if isinstance(step, Act):
            return _opening(view, step.who)
        if isinstance(step, Counter):
            holding = _holding(t)
            own, other = _stance_of(t, step.who, holding), _stance_of(t, step.target, holding)
            return _move("counter", None, _best(own, other, step.pressure)[1])
        return BLOCK if view.who in self.takers(t, step) else PASS

    def takers(self, t: Table, poll: Step) -> list[int]:
        """Only the side of the check's opponent blocks."""
        assert isinstance(poll, Check)
        sides, tracks, out, target = t.sides, t.tracks, t.out, poll.target
        side, ready, have_more = sides[target], [], []
        for who in poll.unasked:
            if sides[who] == side and (held := tracks[who].block) and who not in out:
                ready.append(who)
                have_more.append(held > 1)
        if not ready or side == sides[poll.who]:
            return []
        opponents_place = ready.index(target) if target in ready else -1
        places = _blocking(
            _ladders(t.cast)[poll.who], poll.title, tracks[poll.who].charge, poll.pressure,
            poll.opponent_blocks, poll.other_blocks, tuple(have_more), opponents_place,
        )  # fmt: skip
        return [ready[place] for place in places] if places else []


class _Ladder:
    """The chances of one set of abilities. Fighters who share it share this, whatever fight they are in."""

    def __init__(self, system: System, sheet: Sheet, rules: HouseRules) -> None:
        self.sheet = sheet
        self.chance = partial(chance_with, Cast(system, {"own": sheet, "other": sheet}, rules), 0)


@dataclass(frozen=True, eq=False)
class _Stance:
    """Equal ones are mostly one object, made by `_stance`, which is what makes them quick to look up."""

    ladder: _Ladder
    charge: int
    blocks: bool
    helpers: int
    """Allies who hold a block."""


@lru_cache(maxsize=4096)
def _stance(ladder: _Ladder, charge: int, blocks: bool, helpers: int) -> _Stance:
    if helpers > BLOCKS_THAT_MATTER:
        return _stance(ladder, charge, blocks, BLOCKS_THAT_MATTER)
    return _Stance(ladder, charge, blocks, helpers)


def _stance_of(t: Table, who: int, holding: dict[str, int]) -> _Stance:
    charge, block = t.tracks[who]
    return _stance(_ladders(t.cast)[who], charge, block > 0, holding[t.sides[who]] - (block > 0))


def _holding(t: Table) -> dict[str, int]:
    """By side, how many hold a block."""
    tracks, sides, counts = t.tracks, t.sides, dict.fromkeys(t.cast.side_names, 0)
    for who in t.standing:
        if tracks[who].block:
            counts[sides[who]] += 1
    return counts


def _opening(view: View, who: int) -> Move | Sequence[Move]:
    t = view.t
    ladders, tracks, sides, out, holding = _ladders(t.cast), t.tracks, t.sides, t.out, _holding(t)
    # Whoever loses the turn to an attack gains a block. These would gain their first.
    gainers, gaining = [], dict.fromkeys(holding, 0)
    for each in t.order[t.order.index(who) + 1 :]:
        if not tracks[each].block and each not in out:
            gainers.append(each)
            gaining[sides[each]] += 1
    own, ours = _stance_of(t, who, holding), gaining[sides[who]]
    plans, best, waiting = {}, 0.0, 0.0
    for enemy in t.enemies(who):
        (charge, block), side = tracks[enemy], sides[enemy]
        chance, _, if_attacked = plans[enemy] = _plan(
            own, ours, ladders[enemy], charge, block > 0, enemy in gainers, holding[side], gaining[side]
        )
        waiting += if_attacked
        if chance > best:
            best = chance
    waiting /= len(plans)
    if own.charge < MOST_HELD and len(sides) - len(out) > 2:
        waiting += A_CHARGE_LATER
    if waiting > best and view.choice.moves[0] == CHARGE:
        return CHARGE
    return view.aim(lambda enemy: plans[enemy][0], lambda enemy: _move("attack", enemy, plans[enemy][1]))


@lru_cache(maxsize=65_536)
def _plan(
    own: _Stance,
    ours: int,
    ladder: _Ladder,
    charge: int,
    blocks: bool,
    gains: bool,
    holding: int,
    theirs: int,
) -> tuple[float, str, float]:
    """The chance to win an exchange by opening it, with what, and the chance by charging and being attacked.

    `ours` and `theirs` count those who would gain a first block, and the rest describes the enemy.
    """
    opening = _stance(own.ladder, own.charge, own.blocks, own.helpers + ours)
    attacked = _stance(ladder, charge, blocks or gains, holding + theirs - (blocks or gains))
    charged = _stance(own.ladder, min(own.charge + 1, MOST_HELD), own.blocks, own.helpers)
    attacking = _stance(ladder, charge, blocks, holding - blocks)
    return *_best(opening, attacked, None), 1 - _best(attacking, charged, None)[0]


@lru_cache(maxsize=65_536)
def _blocking(
    ladder: _Ladder,
    title: str,
    charge: int,
    pressure: Pressure | None,
    opponent: bool,
    others: int,
    have_more: tuple[bool, ...],
    opponents_place: int,
) -> tuple[int, ...]:
    """The places of those who block, in a queue of fighters who hold just one block or more."""
    chance, places = partial(ladder.chance, title, charge, pressure), []
    for place, has_more in enumerate(have_more):
        is_opponent, before = place == opponents_place, chance(opponent, others)
        # One block may do nothing where all that are left together would.
        fall = max(
            (
                before
                - chance(opponent or with_opponent, min(others + count - with_opponent, BLOCKS_THAT_MATTER))
            )
            / count
            for count, with_opponent in ((1, is_opponent), (len(have_more) - place, place <= opponents_place))
        )
        if fall > (0 if has_more else WORTH_THE_LAST_BLOCK):
            places.append(place)
            opponent, others = opponent or is_opponent, others + (not is_opponent)
    return tuple(places)


@lru_cache(maxsize=65_536)
def _best(own: _Stance, other: _Stance, pressure: Pressure | None) -> tuple[float, str]:
    """The chance to win the exchange from here, and the ability to use. After-effects are left out."""
    best, answering = (-1.0, ""), _stance(other.ladder, other.charge, False, other.helpers)
    for title, left in _options(own.ladder, pressure, own.charge > other.charge):
        chance = own.ladder.chance(title, own.charge, pressure, other.blocks, other.helpers)
        if left and chance > best[0]:
            chance *= 1 - max(0, _best(answering, own, left)[0])
        if chance > best[0]:
            best = (chance, title)
    return best


@lru_cache(maxsize=4096)
def _options(ladder: _Ladder, pressure: Pressure | None, is_ahead: bool) -> list[tuple[str, Pressure | None]]:
    """The abilities that may be used, each with what it leaves to counter."""
    return [
        (each.title, pressure_of(each, each.rung, is_ahead) if each.rung < KILLER_RUNG else None)
        for each in filter(None, map(ladder.sheet.ladder.get, open_rungs(pressure)))
    ]


@lru_cache(maxsize=64)
def _ladders(cast: Cast) -> tuple[_Ladder, ...]:
    bare = (Sheet.model_construct(abilities=s.abilities, skills=s.skills, gaps=s.gaps) for s in cast.sheets)
    return tuple(_shared_ladder(cast.system, sheet, cast.rules) for sheet in bare)


_shared_ladder = lru_cache(maxsize=256)(_Ladder)
_move = lru_cache(maxsize=4096)(Move)

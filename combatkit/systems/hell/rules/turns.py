"""A round up to its attack: the order of play, and each turn."""

from collections.abc import Sequence
from functools import lru_cache

from combatkit import engine
from combatkit.engine import (
    Cast,
    Choice,
    Cite,
    Move,
    Objection,
    Turn,
    order_message,
)
from combatkit.messages import Message, msg
from combatkit.systems.hell import rulebook
from combatkit.systems.hell.rules.check import (
    TWO_DICE,
    named,
)
from combatkit.systems.hell.rules.exchange import Table, declared, gain, rung_objection, surest, usable
from combatkit.systems.hell.sheet import MOST_HELD

CHARGE = Move("charge")
_MAY_CHARGE, _MUST_ATTACK = msg("Charge, or open an attack."), msg("The last in the order must attack.")


class Initiative(engine.Initiative):
    dice = TWO_DICE
    rank_by_rank = True

    def cites(self) -> tuple[Cite, ...]:
        return (rulebook.TIES if self.again else "H2",)

    def announce(self, t: Table) -> None:
        t.say(order_message(t.names[who] for who in t.order), "H1", "H2")

    def settled(self, t: Table) -> None:
        t.then(Act(t.order[0]))


class Act(Turn):
    """A turn that passes without an attack deals the next one."""

    needs = ()

    def _later(self, t: Table) -> Sequence[int]:
        order, out = t.order, t.out
        later = order[order.index(self.who) + 1 :]
        return later if out.isdisjoint(later) else [who for who in later if who not in out]

    def ask(self, t: Table) -> Choice | None:
        if self.who in t.out:
            return None
        return _turn(t.cast, self.who, tuple(t.enemies(self.who)), bool(self._later(t)))

    def run(self, t: Table) -> None:
        if later_ones := self._later(t):
            t.then(Act(later_ones[0]))

    def skipped(self, t: Table) -> None:
        self.run(t)

    def objection(self, t: Table, move: Move) -> Objection | None:
        if move == CHARGE:
            return _charge_objection(t.names[self.who], bool(self._later(t)))
        return rung_objection(t.sheets[self.who], move, None) if move.word == "attack" else None

    def plain(self, t: Table, choice: Choice) -> Move:
        if CHARGE in choice.moves and t.tracks[self.who].charge < MOST_HELD:
            return CHARGE
        target = t.enemies(self.who)[0]
        moves = tuple(move for move in choice.moves if move.target == target)
        return surest(t.cast, self.who, t.tracks[self.who].charge, moves, None)

    def chose(self, t: Table, move: Move) -> None:
        name = t.names[self.who]
        if move.target is None:
            if t.logging:
                full = t.tracks[self.who].charge == MOST_HELD
                t.say(msg("{name} charges.", name=name), rulebook.FULL_CHARGE if full else "H3")
            gain(t, (self.who,), "charge", 1)
            self.run(t)
            return
        if t.logging:
            parts = {"name": name, "target": t.names[move.target], "thing": named(move.thing)}
            t.say(msg("{name} attacks {target} with {thing}.", **parts), "H4", "H7")
        gain(t, self._later(t), "block", 1, _turn_lost)
        t.then(declared(t.cast, t.order, self.who, move.target, move.thing, None))


def _turn_lost(name: str) -> Message:
    return msg("{name} loses the turn.", name=name)


def _charge_objection(name: str, others_to_come: bool) -> Objection | None:
    if others_to_come:
        return None
    return Objection(msg("{name} is last in the order, and so may not charge.", name=name), "H3")


@lru_cache(maxsize=4096)
def _attacks_on(target: int, titles: tuple[str, ...]) -> tuple[Move, ...]:
    return tuple(Move("attack", target, title) for title in titles)


@lru_cache(maxsize=256)
def _attacks(enemies: tuple[int, ...], titles: tuple[str, ...]) -> tuple[Move, ...]:
    return tuple([move for target in enemies for move in _attacks_on(target, titles)])


@lru_cache(maxsize=4096)
def _turn(cast: Cast, who: int, enemies: tuple[int, ...], others_to_come: bool) -> Choice | None:
    attacks = _attacks(enemies, usable(cast, who, None))
    if not attacks:
        return None
    if _charge_objection(cast.names[who], others_to_come):
        return Choice(who, attacks, _MUST_ATTACK)
    return Choice(who, (CHARGE, *attacks), _MAY_CHARGE)

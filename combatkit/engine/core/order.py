"""Steps that throw for the order of play, and deal out turns by it."""

from collections.abc import Iterable
from functools import lru_cache
from itertools import groupby
from typing import ClassVar, NamedTuple, TypeAlias

from combatkit.dice import Formula
from combatkit.engine.book.rulebook import Cite
from combatkit.engine.core.rolls import Reading, Roll, Term
from combatkit.engine.core.steps import Step
from combatkit.engine.core.table import AnyTable
from combatkit.messages import Message, Text, later, msg
from combatkit.words import in_turn, listed

Ranks: TypeAlias = tuple[tuple[int, ...], ...]
Scores: TypeAlias = tuple[tuple[int, int], ...]
"""Who has thrown, and what."""


def ranked(scores: dict[int, int]) -> Ranks:
    """These fighters by score, highest first. Equals share a rank."""
    best_first = sorted(scores, key=lambda who: (-scores[who], who))
    return tuple(tuple(rank) for _, rank in groupby(best_first, scores.get))


def order_message(fighters: Iterable[Text]) -> Message:
    return msg("The order of play is {fighters}.", fighters=later(in_turn, tuple(fighters)))


@lru_cache(maxsize=1024)
def _ties(ranks: Ranks, rank_by_rank: bool) -> Ranks:
    ties = tuple(rank for rank in ranks if len(rank) > 1)
    return ties[:1] if rank_by_rank else ties


@lru_cache(maxsize=1024)
def _thrower(ranks: Ranks, rank_by_rank: bool, scores: Scores) -> int | None:
    thrown = dict(scores)
    return min(
        (who for rank in _ties(ranks, rank_by_rank) for who in rank if who not in thrown), default=None
    )


@lru_cache(maxsize=1024)
def _reranked(ranks: Ranks, rank_by_rank: bool, scores: Scores) -> Ranks:
    thrown, ties, found = dict(scores), _ties(ranks, rank_by_rank), list[tuple[int, ...]]()
    for rank in ranks:
        found += ranked({who: thrown[who] for who in rank}) if rank in ties else [rank]
    return tuple(found)


class Initiative(Step):
    """Those who share a rank throw `dice`, highest first, until nobody does. That sets `t.order`."""

    dice: ClassVar[Formula]
    rank_by_rank: ClassVar[bool] = False
    """The highest tie is settled before the next is begun. Otherwise all who tie throw in header order."""

    ranks: Ranks
    scores: Scores = ()
    again: bool = False
    """This throw is for a tie that an earlier one left."""

    def cites(self) -> tuple[Cite, ...]:
        """The rules behind the next throw."""
        return ()

    def bonus(self, t: AnyTable, who: int) -> tuple[Term, ...]:
        """What this fighter adds to each throw."""
        return ()

    def announce(self, t: AnyTable) -> None:
        """Log the order. Called only if the log is kept, so it must change nothing else."""
        t.say(order_message(t.names[who] for who in t.order))

    def settled(self, t: AnyTable) -> None:
        """Called once the order is known."""

    def admitting(self, who: int) -> Step:
        if any(who in rank for rank in self.ranks):
            return self
        return type(self)((*self.ranks, (who,)), self.scores, self.again)

    def standing(self, t: AnyTable) -> Ranks:
        if not t.out:
            return self.ranks
        return tuple(filter(None, (tuple(who for who in rank if who not in t.out) for rank in self.ranks)))

    def _thrower(self, t: AnyTable) -> int | None:
        return _thrower(self.standing(t), self.rank_by_rank, self.scores)

    def ask(self, t: AnyTable) -> Roll | None:
        if (who := self._thrower(t)) is None:
            return None
        return Roll(
            who=who,
            name="initiative",
            dice=self.dice,
            terms=self.bonus(t, who),
            cites=self.cites(),
            unprompted=True,
        )

    def rolled(self, t: AnyTable, reading: Reading) -> None:
        who = self._thrower(t)
        assert who is not None
        t.then(type(self)(self.ranks, (*self.scores, (who, reading.value)), self.again))

    def run(self, t: AnyTable) -> None:
        standing = self.standing(t)
        if _ties(standing, self.rank_by_rank):
            ranks = _reranked(standing, self.rank_by_rank, self.scores)
            if t.logging:
                for rank in ranks:
                    if len(rank) > 1 and rank[0] in dict(self.scores):
                        names = later(listed, tuple(t.names[who] for who in rank))
                        t.say(msg("{names} tie, and will throw again.", names=names))
            t.then(type(self)(ranks, again=True))
            return
        t.order, t.taken = tuple([who for (who,) in standing]), 0
        if t.logging:
            self.announce(t)
        self.settled(t)


class Due(NamedTuple):
    """Whose turn it is."""

    who: int
    opposed: bool
    """An enemy of theirs has a turn still to come in this round."""


class InOrder(Step):
    """Finds the next fighter standing in `t.order`, so the order may change in the middle of a round."""

    def deal(self, t: AnyTable, due: Due | None) -> None:
        """Put the turn on the agenda, and then this step again. `due` is None when all have had theirs."""
        raise NotImplementedError(f"{type(self).__name__} deals out turns, so it needs deal()")

    def run(self, t: AnyTable) -> None:
        t.taken, due = _next_due(t.order, t.taken, t.sides, t.out)
        self.deal(t, due)


def _next_due(
    order: tuple[int, ...], taken: int, sides: tuple[str, ...], out: frozenset[int]
) -> tuple[int, Due | None]:
    """With the places that are then taken."""
    who = None
    for place in range(taken, len(order)):
        other = order[place]
        if other in out:
            continue
        if who is None:
            who, taken = other, place + 1
        elif sides[other] != sides[who]:
            return taken, Due(who, True)
    return (0, None) if who is None else (taken, Due(who, False))

"""The answers that each question can have, and the chances of those that are dice."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple, TypeAlias

import numpy as np

from combatkit.analysis.arrays import Columns
from combatkit.engine.core import machine
from combatkit.engine.core.cast import Cast
from combatkit.engine.core.machine import Stop
from combatkit.engine.core.order import Due, Initiative, InOrder
from combatkit.engine.core.rolls import Roll, readings
from combatkit.engine.core.steps import Choice, Harm, Question, Reply
from combatkit.engine.core.table import AnyTable, Position, Table
from combatkit.engine.history.snapshots import PendingRolls, take_pending

Answer: TypeAlias = Reply | Callable[[AnyTable], None]
Halt: TypeAlias = tuple[Position, Question | None]
"""A `Stop`, or with no question a position that waits to be told about a hidden order."""

# What a node wants of the order that a walker carries: nothing, a new one, whose turn it is, or all of it.
NOTHING, THROW, DEAL, SHOW = range(4)

# With fewer in a tie there are so few orders that they can stay in the position.
_FEWEST_TIED = 3
# A harm's first edge, like an end's only one, leads back to itself. Then come "no" and "yes".
_HARM_REPLIES = (False, False, True)


class Fan(NamedTuple):
    """The answers to a question, and where their chances start in the tables."""

    replies: tuple[Answer, ...]
    start: int = 0
    pending_rolls: PendingRolls = ()
    """Those still to be used once it is answered."""
    wants: int = NOTHING


class Fans:
    """With `choosing`, every legal move is an answer, the plain one first. Without, only the plain one is."""

    def __init__(self, cast: Cast, choosing: bool) -> None:
        self._cast, self._choosing = cast, choosing
        self._rolls: dict[Roll, Fan] = {}
        self.throws = Columns(float, float, np.intp)
        """By place in a fan: its chance, and its cut and alias for Walker's method."""
        self.throws.add(1, 1, 0)
        dues = (Due(who, opposed) for who in range(len(cast.names)) for opposed in (False, True))
        # As with a harm, the first edge leads back. Then come the end of the round, and two for each fighter.
        self._deals: tuple[Answer, ...] = (False, *(partial(_deal, due) for due in (None, *dues)))

    @property
    def size(self) -> int:
        """Roughly, in bytes."""
        return len(self._rolls) * 1500 + len(self.throws) * 150

    def of(self, halt: Halt, pending_rolls: PendingRolls) -> Fan:
        position, question = halt
        if isinstance(question, Roll):
            if pending_rolls:
                modifier, pending_rolls = take_pending(pending_rolls, question)
                question = question.helped(modifier)
            fan = self._rolls.get(question) or self._new_roll(question)
            if len(fan.replies) > 1 and self._is_crowded(position):
                # The last edge is no throw of this roll: only a walker with an order of its own takes it.
                return Fan((*fan.replies, _thrown), fan.start, pending_rolls, THROW)
            return fan._replace(pending_rolls=pending_rolls) if pending_rolls else fan
        if isinstance(question, Choice):
            plain = machine.plain_move(self._cast, Stop(position, question))
            others = (move for move in question.moves if move != plain) if self._choosing else ()
            return Fan((plain, *others), 0, pending_rolls)
        if question is None:
            return Fan(self._deals, 0, pending_rolls, DEAL)
        return Fan(_HARM_REPLIES if isinstance(question, Harm) else (), 0, pending_rolls)

    def _is_crowded(self, position: Position) -> bool:
        step = position.agenda[0]
        if not isinstance(step, Initiative):
            return False
        ranks = step.standing(Table(self._cast, position))
        return sum(len(rank) for rank in ranks if len(rank) > 1) >= _FEWEST_TIED

    def _new_roll(self, roll: Roll) -> Fan:
        chances = {reading: float(chance) for reading, chance in readings(roll).items() if chance}
        fan = self._rolls[roll] = Fan(tuple(chances), len(self.throws))
        for row in _alias_table(list(chances.values())):
            self.throws.add(*row)
        return fan


def _thrown(t: AnyTable) -> None:
    step, t.agenda = t.agenda[0], t.agenda[1:]
    assert isinstance(step, Initiative)
    step.settled(t)


def _deal(due: Due | None, t: AnyTable) -> None:
    step, t.agenda = t.agenda[0], t.agenda[1:]
    assert isinstance(step, InOrder)
    step.deal(t, due)


def _alias_table(chances: list[float]) -> list[tuple[float, float, int]]:
    """Walker's method: a number drawn from 0 to n picks its own whole part below the cut, else the alias."""
    shares = [chance * len(chances) for chance in chances]
    aliases = list(range(len(chances)))
    small = [place for place, share in enumerate(shares) if share < 1]
    large = [place for place, share in enumerate(shares) if share >= 1]
    while small and large:
        place = small.pop()
        aliases[place] = large[-1]
        shares[large[-1]] -= 1 - shares[place]
        if shares[large[-1]] < 1:
            small.append(large.pop())
    return [(chance, place + shares[place], aliases[place]) for place, chance in enumerate(chances)]

"""The replies that each question can have under some tactics, and their chances."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple, TypeAlias

import numpy as np

from combatkit.analysis.arrays import Columns
from combatkit.analysis.graph.hidden_order import deal, is_a_shuffle, settle_order, table_at
from combatkit.analysis.tactics.names import Tactics
from combatkit.analysis.tactics.play import table_moves
from combatkit.engine.core import life
from combatkit.engine.core.by_life import ByLife
from combatkit.engine.core.cast import Cast
from combatkit.engine.core.moves import Move
from combatkit.engine.core.order import Due
from combatkit.engine.core.rolls import Roll, readings
from combatkit.engine.core.steps import Choice, Harm, Question, Reply
from combatkit.engine.core.table import AnyTable, Position
from combatkit.engine.history.snapshots import PendingRolls, take_pending

# What a node wants of a hidden order: nothing, a new one, whose turn it is, or all of it.
NOTHING, SHUFFLE, DEAL, SHOW = range(4)

# With fewer in a tie there are so few orders that they can stay in the position.
_FEWEST_TIED = 3


class LifeCase(NamedTuple):
    """A fighter loses `amount`, and what is left lies in this range."""

    who: int
    amount: int
    lowest: int
    highest: int


class Sight(NamedTuple):
    """What a policy has learnt of life so far: by fighter, the least and the most that it can be."""

    ranges: dict[int, tuple[int, int]]


class Replies(NamedTuple):
    """A node's edges. At a question of life or of order, and at an end, the first is a stay where it is."""

    each: tuple[Answer, ...]
    pending: PendingRolls = ()
    """What the GM has promised to later rolls."""
    start: int = 0
    """Where their chances start in `Replier.chances`."""
    stream: int = 0
    """Whose luck decides. A fighter has one stream for dice, and the next for ties between moves."""
    cases: tuple[LifeCase, ...] = ()
    chooser: int = 0
    """1 if the first side picks its best, and -1 if the second does."""
    ending: int = -1
    """The winning side's number, or one more than the last for a draw."""
    wants: int = NOTHING
    by_life: ByLife | None = None
    """The table that picks among the moves. It passes for a question of life that has one case."""


Answer: TypeAlias = Reply | Callable[[AnyTable], None] | Sight | Replies | None


class Replier:
    def __init__(self, cast: Cast, tactics: Tactics) -> None:
        self._cast, self._tactics, self._has_best = cast, tactics, tactics.has_best
        self._rolls: dict[Roll, Replies] = {}
        self._harms: dict[tuple[int, int, int], Replies] = {}
        self._starts: dict[tuple[float, ...], int] = {}
        self.chances = Columns(float, float, np.intp)
        """A reply's chance, and its cut and alias for Walker's method."""
        self._start_of((1.0,))
        dues = (Due(who, opposed) for who in range(len(cast.names)) for opposed in (False, True))
        self._deals: tuple[Answer, ...] = (None, *(partial(deal, due) for due in (None, *dues)))

    @property
    def size(self) -> int:
        """Roughly, in bytes."""
        return len(self._rolls) * 1500 + len(self.chances) * 60

    def to(self, t: AnyTable, question: Question | None, pending: PendingRolls) -> Replies:
        """With no question, the machine has paused to be told whose turn it is."""
        if isinstance(question, Roll):
            if pending:
                modifier, pending = take_pending(pending, question)
                question = question.helped(modifier)
            replies = self._rolls.get(question) or self._new_roll(question)
            if question.unprompted and self._is_crowded(t):
                # The last edge is no throw of this roll: only a fight with an order of its own takes it.
                replies = replies._replace(each=(*replies.each, settle_order), wants=SHUFFLE)
        elif isinstance(question, Choice):
            return self._choice(t, question, pending)
        elif isinstance(question, Harm):
            replies = self._harms.get(question[:3]) or self._new_harm(question)
        elif question is None:
            replies = Replies(self._deals, wants=DEAL)
        else:
            sides = self._cast.side_names
            return Replies((), ending=len(sides) if question.winner is None else sides.index(question.winner))
        return replies._replace(pending=pending) if pending else replies

    def seeing(self, position: Position, pending: PendingRolls, sight: Sight) -> Replies:
        t = table_at(self._cast, position)
        choice = t.agenda[0].ask(t)
        assert isinstance(choice, Choice)
        return self._by_policy(t, choice, pending, dict(sight.ranges))

    def _choice(self, t: AnyTable, choice: Choice, pending: PendingRolls) -> Replies:
        if len(choice.moves) == 1:
            return Replies(choice.moves, pending)
        if self._has_best and self._tactics.of(t.cast.sides[choice.who]) == "best":
            is_first = t.sides[choice.who] == self._cast.side_names[0]
            return Replies(choice.moves, pending, chooser=1 if is_first else -1)
        return self._by_policy(t, choice, pending, {})

    def _by_policy(
        self, t: AnyTable, choice: Choice, pending: PendingRolls, ranges: dict[int, tuple[int, int]]
    ) -> Replies:
        """The policy is told "no" to each open question of life. A "yes" asks it again, when one comes."""
        least, most = self._cast.least_life, self._cast.most_life
        asked: list[tuple[int, int, Sight]] = []

        def life_at_most(who: int, mark: int) -> bool:
            low, high = ranges.get(who, (least, most[who]))
            if not low <= mark < high:
                return mark >= high
            mark = int(mark // 1)
            asked.append((who, mark, Sight(ranges | {who: (low, mark)})))
            ranges[who] = (mark + 1, high)
            return False

        moves = table_moves(t, choice, self._tactics, life_at_most)
        if not isinstance(moves, ByLife):
            replies = self._tie(moves, choice.who, pending)
        elif moves.picks.strip(moves.picks[:1]):
            any_life = (LifeCase(choice.who, 0, least, most[choice.who]),)
            replies = Replies((None, *moves.moves), pending, cases=any_life, by_life=moves)
        else:
            replies = Replies((moves.moves[moves.picks[0]],), pending)
        for who, mark, if_so in reversed(asked):
            cases = (LifeCase(who, 0, least, mark), LifeCase(who, 0, mark + 1, most[who]))
            replies = Replies((None, if_so, replies), pending, cases=cases)
        return replies

    def _tie(self, moves: Sequence[Move], who: int, pending: PendingRolls) -> Replies:
        if len(moves) == 1:
            return Replies((moves[0],), pending)
        counts = Counter(moves)
        start = self._start_of(tuple(count / len(moves) for count in counts.values()))
        return Replies(tuple(counts), pending, start, 2 * who + 1)

    def _is_crowded(self, t: AnyTable) -> bool:
        step = t.agenda[0]
        if self._has_best or not is_a_shuffle(step):
            return False
        return sum(len(rank) for rank in step.standing(t) if len(rank) > 1) >= _FEWEST_TIED

    def _new_roll(self, roll: Roll) -> Replies:
        chances = {reading: float(chance) for reading, chance in readings(roll).items() if chance}
        start = self._start_of(tuple(chances.values()))
        replies = self._rolls[roll] = Replies(tuple(chances), (), start, 2 * roll.who)
        return replies

    def _new_harm(self, harm: Harm) -> Replies:
        found = life.cases(self._cast, harm)
        cases = tuple(LifeCase(harm.who, harm.amount, case.lowest, case.highest) for case in found)
        replies = self._harms[harm[:3]] = Replies((None, *(case.reply for case in found)), cases=cases)
        return replies

    def _start_of(self, chances: tuple[float, ...]) -> int:
        if chances not in self._starts:
            self._starts[chances] = len(self.chances)
            for row in _alias_table(chances):
                self.chances.add(*row)
        return self._starts[chances]


def _alias_table(chances: Sequence[float]) -> list[tuple[float, float, int]]:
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

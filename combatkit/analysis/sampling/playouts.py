"""One fight at a time, straight on the machine and with no log: for where positions do not recur."""

from bisect import bisect
from collections.abc import Callable, Sequence
from itertools import accumulate
from typing import NamedTuple, TypeAlias

from combatkit.analysis.graph.hidden_order import is_a_shuffle, settle_order
from combatkit.analysis.jobs import Job
from combatkit.analysis.starts import promised
from combatkit.analysis.tactics.names import Tactics
from combatkit.analysis.tactics.play import shared_policy, table_moves
from combatkit.engine import limits
from combatkit.engine.core import life as life_rules
from combatkit.engine.core.by_life import ByLife
from combatkit.engine.core.events import ROUND
from combatkit.engine.core.machine import advance, settle
from combatkit.engine.core.moves import Move
from combatkit.engine.core.order import Initiative
from combatkit.engine.core.rolls import Reading, Roll, readings
from combatkit.engine.core.steps import Choice, Harm, Over, Poll, Question
from combatkit.engine.core.table import AnyTable
from combatkit.engine.history.snapshots import Snapshot, outlasting, take_pending

OnMove: TypeAlias = Callable[[int, Move], object]
_Throws: TypeAlias = tuple[list[Reading], list[float]]

_STEPS_A_PAUSE = 200
_MOST_ROLLS = 5_000
# The machine asks this at every step, so it is no function of ours.
_is_initiative = Initiative.__instancecheck__


class Ending(NamedTuple):
    table: AnyTable
    life: tuple[int, ...]
    winner: str | None
    rounds: int


class Playouts:
    def __init__(self, tactics: Tactics, on_move: OnMove | None = None) -> None:
        self._tactics, self._on_move = tactics, on_move
        # By id, since rules often hand out the same roll again, and one is slow to hash.
        self._rolls: dict[int, tuple[Roll, _Throws]] = {}
        self.steps = 0

    def play(self, now: Snapshot, luck: Sequence[Callable[[], float]]) -> Job[Ending]:
        """`luck` gives each fighter their random numbers."""
        cast, t, life, pending = now.cast, now.table, list(now.life), promised(now)
        tactics, on_move, notes, tallies = self._tactics, self._on_move, t.notes, now.tallies
        question: Question | None = now.stop.question
        if t.agenda and _is_initiative(t.agenda[0]):
            question = None
        actions, pause = now.actions, now.actions
        # A listener, or a GM's promise that a move may cancel, needs each move on its own.
        pollster = None if on_move or pending else shared_policy(cast, tactics)

        def life_at_most(who: int, mark: int) -> bool:
            return life[who] <= mark

        while True:
            if isinstance(question, Choice):
                step = t.agenda[0]
                if pollster and isinstance(step, Poll) and (takers := pollster.takers(t, step)) is not None:
                    question, actions = advance(t, takers, _is_initiative), actions + 1
                    continue
                moves = table_moves(t, question, tactics, life_at_most)
                if isinstance(moves, ByLife):
                    move = moves.move(life_at_most)
                else:
                    move = moves[0] if len(moves) == 1 else moves[int(luck[question.who]() * len(moves))]
                if on_move:
                    on_move(question.who, move)
                if pending:
                    pending = outlasting(pending, cast.system.verb[move.word])
                question = advance(t, move, _is_initiative)
            elif isinstance(question, Roll):
                if pending:
                    modifier, pending = take_pending(pending, question)
                    question = question.helped(modifier)
                _, (results, cuts) = self._rolls.get(id(question)) or self._new_roll(question)
                question = advance(t, results[bisect(cuts, luck[question.who]())], _is_initiative)
            elif isinstance(question, Harm):
                life[question.who] = left = life_rules.after(cast, question, life[question.who])
                question = advance(t, life_rules.reply(cast, question, left), _is_initiative)
                actions -= 1
            elif question is None:
                question = _settle_initiative(t, luck)
            else:
                break
            actions += 1
            if notes.tallies is not tallies:
                tallies = notes.tallies
                if tallies.get(ROUND, 0) > limits.ROUNDS:
                    break
            if actions >= pause:
                if actions >= cast.most_actions and not isinstance(question, Harm):
                    break
                pause = min(pause + _STEPS_A_PAUSE, cast.most_actions)
                yield None
        self.steps += actions - now.actions
        winner = question.winner if isinstance(question, Over) else None
        return Ending(t, tuple(life), winner, min(notes.round, limits.ROUNDS))

    def _new_roll(self, roll: Roll) -> tuple[Roll, _Throws]:
        if len(self._rolls) > _MOST_ROLLS:
            self._rolls.clear()
        found = self._rolls[id(roll)] = (roll, _throws(roll))
        return found


def _settle_initiative(t: AnyTable, luck: Sequence[Callable[[], float]]) -> Question | None:
    out, bands, step = t.out, t.bands, t.agenda[0]
    if not is_a_shuffle(step) or step.involves(out):
        return settle(t)
    order: list[int] = []
    for rank in step.ranks:
        draws = {who: luck[who]() for who in rank if who not in out}
        order += sorted(draws, key=draws.__getitem__)
    t.order, t.taken = tuple(order), 0
    settle_order(t)
    return settle(t, _is_initiative, out, bands)


def _throws(roll: Roll) -> _Throws:
    chances = readings(roll)
    return list(chances), list(accumulate(map(float, chances.values())))[:-1]

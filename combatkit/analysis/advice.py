"""What each legal move is worth."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from math import hypot

from combatkit.analysis.jobs import Job
from combatkit.analysis.limits import TooBig
from combatkit.analysis.odds import Odds, best_odds, plain_odds
from combatkit.analysis.progress import watch
from combatkit.engine.core import machine
from combatkit.engine.core.moves import Move
from combatkit.engine.core.steps import Choice
from combatkit.engine.history import actions
from combatkit.engine.history.snapshots import Snapshot

_NOISE = 1e-9


@dataclass(frozen=True)
class Advice:
    """At a roll or at the end, `after` is empty and `best` is None."""

    now: Snapshot
    odds: Odds
    """As the fight stands."""
    after: dict[Move, Odds]
    best: Move | None
    """A move displaces the plain one only if it is better by more than the error."""

    @property
    def side(self) -> str:
        """The mover's."""
        return self.now.cast.sides[self._who]

    def line(self, move: Move) -> str:
        return self.now.line(self._who, move)

    def win(self, move: Move) -> float:
        """The mover's chance after it."""
        return self.after[move][self.side]

    def cost(self, move: Move) -> float:
        """What it gives up against the best move, a draw counting half; 0 if that is within the error."""
        return 0 if self.best is None else _lead(self.after[self.best], self.after[move], self.side)

    @property
    def _who(self) -> int:
        assert isinstance(self.now.question, Choice)
        return self.now.question.who


def advice(now: Snapshot) -> Advice:
    """By best play where that can be solved; else each move is followed by plain tactics."""
    return watch(advise(now), "Weighing the moves")


def advise(now: Snapshot, moves: Sequence[Move] | None = None, try_best: bool = True) -> Job[Advice]:
    """`moves` are those to weigh, by default all that are legal."""
    moves = legal_moves(now) if moves is None else moves
    snapshots = [now, *(actions.choose(now, move) for move in moves)]
    if try_best:
        with suppress(TooBig):
            found, picks = yield from best_odds(snapshots)
            return weighed(now, found[0], dict(zip(moves, found[1:], strict=True)), picks[0])
    found = yield from plain_odds(snapshots)
    return weighed(now, found[0], dict(zip(moves, found[1:], strict=True)))


def legal_moves(now: Snapshot) -> tuple[Move, ...]:
    return now.question.moves if isinstance(now.question, Choice) else ()


def weighed(now: Snapshot, odds: Odds, after: dict[Move, Odds], solved_move: Move | None = None) -> Advice:
    """The solver's own move stands if it is among the best: one that only ties with it may stall for ever."""
    if not after:
        return Advice(now, odds, after, None)
    assert isinstance(now.question, Choice)
    side, usual = now.cast.sides[now.question.who], solved_move or machine.plain_move(now.cast, now.stop)
    if usual not in after and solved_move:
        return Advice(now, odds, after, None)
    baseline = after.get(usual, odds)
    better = [move for move in after if _lead(after[move], baseline, side)]
    best = max(better, key=lambda move: after[move].score(side), default=usual)
    return Advice(now, odds, after, best if best in after else None)


def _lead(one: Odds, other: Odds, side: str) -> float:
    lead = one.score(side) - other.score(side)
    return lead if lead > hypot(one.error, other.error) + _NOISE else 0

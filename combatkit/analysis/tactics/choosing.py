"""The move that some tactics make in a fight that is being played."""

from collections.abc import Callable
from random import Random

from combatkit.analysis.jobs import finish
from combatkit.analysis.tactics.names import SENSIBLE, Tactics
from combatkit.analysis.tactics.plans import rehearsed
from combatkit.analysis.tactics.play import policy_moves
from combatkit.engine.core.moves import Move
from combatkit.engine.history.snapshots import Snapshot


def moves_at(now: Snapshot, tactics: Tactics = SENSIBLE) -> tuple[Move, ...]:
    """A job that must not stall has its tactics `rehearsed` first."""
    tactics = finish(rehearsed(now.cast, tactics))
    return policy_moves(now.cast, now.stop, tactics, lambda who, mark: now.life[who] <= mark)


def chooser(tactics: Tactics, seed: int) -> Callable[[Snapshot], Move]:
    """For `History.play_out`. A tie goes the same way whenever the fight comes to it with this seed."""

    def choose(now: Snapshot) -> Move:
        moves = moves_at(now, tactics)
        return moves[0] if len(moves) == 1 else Random(f"{seed} move {now.actions}").choice(moves)

    return choose

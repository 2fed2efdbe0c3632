"""The move that some tactics make at a choice."""

from collections.abc import Callable, Sequence
from random import Random
from typing import Any

from combatkit.analysis.tactics.greedy import Greedy
from combatkit.analysis.tactics.names import SENSIBLE, Tactics
from combatkit.engine.core.by_life import ByLife, LifeAtMost
from combatkit.engine.core.cast import Cast
from combatkit.engine.core.machine import Stop
from combatkit.engine.core.moves import Move
from combatkit.engine.core.policy import Policy, View
from combatkit.engine.core.steps import Choice
from combatkit.engine.core.system import System
from combatkit.engine.core.table import AnyTable, Table
from combatkit.engine.history.snapshots import Snapshot
from combatkit.errors import InputError
from combatkit.messages import tr
from combatkit.words import quoted

_PLAIN, _GENERIC = Policy(), Greedy()


def sensible_policy(system: System) -> Policy:
    return system.sensible or _GENERIC


def table_moves(
    t: AnyTable, choice: Choice, tactics: Tactics, life_at_most: LifeAtMost
) -> Sequence[Move] | ByLife:
    """All are equally likely. Best play has no policy, so its sides get sensible moves, as in a rollout."""
    if len(choice.moves) == 1:
        return choice.moves
    style, targets = tactics.style, tactics.targets
    if tactics.sides or tactics.spreading:
        style, targets = tactics.of(t.sides[choice.who]), tactics.targets_of(t.sides[choice.who])
    if not isinstance(style, str):
        # On a copy, so that a slip in a user's function cannot change the fight.
        view = View(Table(t.cast, t.position()), choice, life_at_most, targets)
        if own := _checked(view, style.choose(view)):
            return own
    policy = _PLAIN if style == "plain" else t.cast.system.sensible or _GENERIC
    # A simulation makes views by the million, and this is three times as quick as `View(...)`.
    chosen = policy.choose(tuple.__new__(View, (t, choice, life_at_most, targets)))
    return (chosen,) if isinstance(chosen, Move) else chosen


def policy_moves(cast: Cast, stop: Stop, tactics: Tactics, life_at_most: LifeAtMost) -> tuple[Move, ...]:
    assert isinstance(stop.question, Choice)
    moves = table_moves(Table(cast, stop.position), stop.question, tactics, life_at_most)
    return (moves.move(life_at_most),) if isinstance(moves, ByLife) else tuple(moves)


def moves_at(now: Snapshot, tactics: Tactics = SENSIBLE) -> tuple[Move, ...]:
    return policy_moves(now.cast, now.stop, tactics, lambda who, mark: now.life[who] <= mark)


def chooser(tactics: Tactics, seed: int) -> Callable[[Snapshot], Move]:
    """For `History.play_out`. A tie goes the same way whenever the fight comes to it with this seed."""

    def choose(now: Snapshot) -> Move:
        moves = moves_at(now, tactics)
        return moves[0] if len(moves) == 1 else Random(f"{seed} move {now.actions}").choice(moves)

    return choose


def _checked(view: View, chosen: object) -> tuple[Move, ...] | ByLife:
    """A user's policy that gives nothing leaves the choice to sensible tactics."""
    if chosen is None:
        return ()
    if isinstance(chosen, ByLife) and chosen.fits(len(view.t.names)):
        _checked(view, [chosen.moves[place] for place in chosen.places])
        return chosen
    given: Sequence[Any] = (
        chosen if isinstance(chosen, list | tuple) and not isinstance(chosen, Move) else [chosen]
    )
    for move in given:
        if not isinstance(move, Move) or move not in view.moves:
            raise InputError(
                tr(
                    "Your tactics chose {move} for {name}. They must give one of view.moves, a list of them, "
                    "or None.",
                    move=quoted(move),
                    name=view.t.names[view.who],
                )
            )
    return tuple(given)

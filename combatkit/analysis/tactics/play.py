"""The move that some tactics make at a choice."""

from collections.abc import Sequence
from typing import Any

from combatkit.analysis.tactics.greedy import Greedy
from combatkit.analysis.tactics.habits import by_habit
from combatkit.analysis.tactics.names import Tactics
from combatkit.engine.core.by_life import ByLife, LifeAtMost
from combatkit.engine.core.cast import Cast
from combatkit.engine.core.machine import Stop
from combatkit.engine.core.moves import Move
from combatkit.engine.core.policy import NO_PLAN, Policy, View
from combatkit.engine.core.steps import Choice
from combatkit.engine.core.system import System
from combatkit.engine.core.table import AnyTable, Table
from combatkit.errors import InputError
from combatkit.messages import tr
from combatkit.words import quoted

_PLAIN, _GENERIC = Policy(), Greedy()


def sensible_policy(system: System) -> Policy:
    return system.sensible or _GENERIC


def shared_policy(cast: Cast, tactics: Tactics) -> Policy | None:
    """The game's policy, if it alone picks every side's kind of move."""
    for side in cast.side_names:
        plan = tactics.plan_of(side)
        if tactics.of(side) not in ("sensible", "best") or plan.habit or plan.is_plain:
            return None
    return sensible_policy(cast.system)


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
    plan = tactics.plan_of(t.sides[choice.who]) if tactics.plans and style != "plain" else NO_PLAN
    policy = _PLAIN if style == "plain" or plan.is_plain else t.cast.system.sensible or _GENERIC
    # A simulation makes views by the million, and this is three times as quick as `View(...)`.
    view = tuple.__new__(View, (t, choice, life_at_most, targets, plan))
    chosen = policy.choose(view)
    moves = (chosen,) if isinstance(chosen, Move) else chosen
    return by_habit(view, plan.habit, moves) if plan.habit else moves


def policy_moves(cast: Cast, stop: Stop, tactics: Tactics, life_at_most: LifeAtMost) -> tuple[Move, ...]:
    assert isinstance(stop.question, Choice)
    moves = table_moves(Table(cast, stop.position), stop.question, tactics, life_at_most)
    return (moves.move(life_at_most),) if isinstance(moves, ByLife) else tuple(moves)


def _checked(view: View, chosen: object) -> tuple[Move, ...] | ByLife:
    """A user's policy that gives nothing leaves the choice to sensible tactics."""
    if chosen is None:
        return ()
    if isinstance(chosen, ByLife) and chosen.fits(len(view.t.names)):
        _checked(view, [chosen.moves[place] for place in chosen.places])
        return chosen
    given: Sequence[Any] = (
        chosen if isinstance(chosen, Sequence) and not isinstance(chosen, Move | str) else [chosen]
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

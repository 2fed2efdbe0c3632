"""Finding each side's game plan, by playing the fight beforehand.

First the sides take turns to choose their targets, as in Churchill and Buro's portfolio greedy search. Then a
side that a simple strategy would serve better changes its plan again. It does not seek the best of all plans:
those often beat each other in a circle, and the odds would then be those of whoever chose last.
"""

from itertools import cycle

from combatkit.analysis import limits
from combatkit.analysis.jobs import Job
from combatkit.analysis.sampling.playouts import Ending, Playouts
from combatkit.analysis.tactics.changes import other_targets
from combatkit.analysis.tactics.names import Custom, Plans, Tactics
from combatkit.analysis.tactics.planners import Planners
from combatkit.analysis.tactics.play import sensible_policy
from combatkit.analysis.tactics.races import Races
from combatkit.analysis.tactics.rivals import Rivals
from combatkit.engine.core.cast import Cast
from combatkit.engine.core.policy import NO_PLAN

_FIGHTS_WATCHED, _FIGHTS_TO_SHOW_A_ROUT = 32, 100


def rehearse(cast: Cast) -> Job[Plans]:
    """Only sides that depart from the game's policy are given a plan."""
    planners, races, is_proven = Planners(cast), Races(cast), sensible_policy(cast.system).beats_simple_plans
    has_a_choice = not is_proven or any(len(targets) > 1 for targets in planners.targets.values())
    if not (has_a_choice and (yield from _is_worth_it(cast, planners, races))):
        return ()
    plans = yield from _with_targets(tuple((side, NO_PLAN) for side in cast.side_names), planners, races)
    if not is_proven:
        plans = yield from Rivals(planners, races).outdo(plans)
    return tuple((side, plan) for side, plan in plans if plan != NO_PLAN)


def _is_worth_it(cast: Cast, planners: Planners, races: Races) -> Job[bool]:
    """Not if the fight is too long to be played often, or a rout."""
    playouts, ends = Playouts(Tactics(Custom(planners.note), plans=())), []
    longest = limits.longest_rehearsed(len(cast.names))
    for number in range(_FIGHTS_TO_SHOW_A_ROUT):
        ends.append((yield from races.play(playouts, -2 - number)))
        if races.spent > max(len(ends), _FIGHTS_WATCHED) * longest:
            return False
        if len(ends) >= _FIGHTS_WATCHED and not _is_a_rout(cast, ends):
            return True
    return False


def _with_targets(plans: Plans, planners: Planners, races: Races) -> Job[Plans]:
    """Until no side would change, the plans go round in a circle, or the work runs out."""
    sides, left, content = cycle(planners.sides), set[Plans](), 0
    while content < len(planners.sides) and plans not in left and races.spent < limits.TARGET_STEPS:
        side, content = next(sides), content + 1
        others = other_targets(dict(plans)[side], planners.targets[side])
        if better := (yield from races.choose(plans, side, others)):
            left.add(plans)
            plans, content = planners.changed(plans, side, better.plan), 0
    return plans


def _is_a_rout(cast: Cast, ends: list[Ending]) -> bool:
    """One side wins every time, and keeps most of its life."""
    winners = [who for who, side in enumerate(cast.sides) if all(end.winner == side for end in ends)]
    kept = sum(end.life[who] for end in ends for who in winners if who not in end.table.fallen)
    return 2 * kept > len(ends) * sum(cast.life[who] for who in winners)

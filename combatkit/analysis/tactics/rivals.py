"""Changing the sides' plans until none would do better by plain tactics or a one-move strategy."""

from collections import defaultdict

from combatkit.analysis import limits
from combatkit.analysis.jobs import Job
from combatkit.analysis.sampling.playouts import Playouts
from combatkit.analysis.tactics.changes import answers_to, other_targets, simple_plans, unplain, with_plan
from combatkit.analysis.tactics.circles import Circle
from combatkit.analysis.tactics.names import Custom, Plans, Tactics
from combatkit.analysis.tactics.planners import Planners
from combatkit.analysis.tactics.races import Better, Races
from combatkit.engine.core.policy import GamePlan

_FIGHTS_WATCHED = 8
_SLIGHT = 0.04
"""A rival that leads by no more is taken up as it is, with no search for a plan that borrows from it."""
_CHANGES_IN_TURN = 3
"""After so many, the plans are taken to be going round in a circle."""


class Rivals:
    def __init__(self, planners: Planners, races: Races) -> None:
        self._planners, self._races = planners, races
        self._beaten_by: dict[Plans, float] = {}
        self._victors: list[tuple[str, GamePlan]] = []
        """The simple plans that have beaten a side's own, in the order met."""
        self._thought_of: dict[str, dict[GamePlan, None]] = defaultdict(dict)
        self._circle: Circle | None = None

    def outdo(self, plans: Plans) -> Job[Plans]:
        """If the work runs out, the plans that were beaten by least.

        Even the last change is put to the test, since it may leave another side far worse off.
        """
        is_last = False
        while worst := (yield from self._most_beaten(plans)):
            side, rival = worst
            self._beaten_by[plans] = rival.gain
            self._victors.append((side, rival.plan))
            changed = None if is_last else (yield from self._answer(plans, side, rival))
            if not changed:
                return min(self._beaten_by, key=self._beaten_by.__getitem__)
            plans, is_last = changed, not self._races.has_time
        return plans

    def _most_beaten(self, plans: Plans) -> Job[tuple[str, Better] | None]:
        """Among very many sides, the later ones may go untried."""
        beaten, limit = [], self._races.spent + limits.TEST_STEPS
        for side in self._planners.sides:
            if self._races.spent >= limit:
                break
            yield from self._watch(plans, side)
            rivals = simple_plans(self._planners.offered[side], self._planners.targets[side])
            if rival := (yield from self._races.test(plans, side, rivals)):
                beaten.append((side, rival))
        return max(beaten, key=lambda each: each[1].gain, default=None)

    def _watch(self, plans: Plans, side: str) -> Job[None]:
        """For further moves: a fighter who falls early by one plan may live to make them by another."""
        (plain,) = simple_plans((), self._planners.targets[side])
        for watched in (plans, with_plan(plans, side, plain)):
            playouts = Playouts(Tactics(sides=((side, Custom(self._planners.note)),), plans=watched))
            for dice in range(_FIGHTS_WATCHED):
                yield from self._races.play(playouts, dice)

    def _answer(self, plans: Plans, side: str, rival: Better) -> Job[Plans | None]:
        """The beaten side changes its plan, unless that leads in a circle. None if all has been tried."""
        changed, beaten = self._planners.changed, self._beaten_by
        answers = answers_to(rival.plan, dict(plans)[side], self._planners.targets[side])
        for each, own in plans:
            self._thought_of[each] |= dict.fromkeys((own, *answers) if each == side else (own,))
        if not self._circle and len(self._victors) <= _CHANGES_IN_TURN:
            new = [plan for plan in answers if changed(plans, side, plan) not in beaten]
            may_find_more = rival.gain > _SLIGHT and self._races.has_time
            better = (yield from self._races.choose(plans, side, new)) if may_find_more else None
            if (answer := changed(plans, side, (better or rival).plan)) not in beaten:
                return answer
        self._circle = self._circle or Circle(self._races)
        untried = [each for each in self._pairings(plans) if each not in beaten]
        return (yield from self._circle.way_out(untried, dict.fromkeys(self._victors))) if untried else None

    def _pairings(self, plans: Plans) -> list[Plans]:
        """Of all that has been thought of for two sides, which are the last two beaten if there are two."""
        pairings, beaten = [plans], [side for side, _ in reversed(self._victors)]
        for side in list(dict.fromkeys((*beaten, *self._planners.sides)))[:2]:
            thought_of, targets = self._thought_of[side], self._planners.targets[side]
            thought_of |= dict.fromkeys(other_targets(unplain(dict(plans)[side]), targets))
            pairings = [self._planners.changed(each, side, plan) for each in pairings for plan in thought_of]
        return pairings

"""Finding each side's game plan, by playing the fight beforehand.

First the sides take turns to choose their targets, as in Churchill and Buro's portfolio greedy search. Then a
side that a simple strategy would serve better changes its plan again. It does not seek the best of all plans:
those often beat each other in a circle, and the odds would then be those of whoever chose last.
"""

from collections import defaultdict
from itertools import cycle

from combatkit.analysis import limits
from combatkit.analysis.jobs import Job
from combatkit.analysis.likeness import teams
from combatkit.analysis.sampling.playouts import Ending, Playouts
from combatkit.analysis.tactics.changes import answers_to, other_targets, simple_plans, targets_of, unplain
from combatkit.analysis.tactics.circles import Circle
from combatkit.analysis.tactics.habits import kind_of
from combatkit.analysis.tactics.names import Custom, Plans, Tactics
from combatkit.analysis.tactics.play import sensible_policy
from combatkit.analysis.tactics.races import Better, Races
from combatkit.engine.core.cast import Cast
from combatkit.engine.core.moves import Move
from combatkit.engine.core.policy import NO_PLAN, GamePlan, View

_FIGHTS_WATCHED, _FIGHTS_TO_SHOW_A_ROUT = 32, 100
_SLIGHT = 0.04
"""A rival that leads by no more is taken up as it is, with no search for a plan that borrows from it."""
_CHANGES_IN_TURN = 3
"""After so many, the plans are taken to be going round in a circle."""


def rehearse(cast: Cast) -> Job[Plans]:
    """Only sides that depart from the game's policy are given a plan."""
    rehearsal, is_proven = _Rehearsal(cast), sensible_policy(cast.system).beats_simple_plans
    if (is_proven and not rehearsal.has_a_choice_of_targets) or not (yield from rehearsal.is_worth_it()):
        return ()
    plans = yield from rehearsal.choose_targets()
    if not is_proven:
        plans = yield from rehearsal.outdo_simple_plans(plans)
    return tuple((side, plan) for side, plan in plans if plan != NO_PLAN)


class _Rehearsal:
    def __init__(self, cast: Cast) -> None:
        self._cast, self._races = cast, Races(cast)
        self._targets = {side: targets_of(cast, side) for side in cast.side_names}
        self._offered: dict[str, dict[Move, None]] = defaultdict(dict)
        """By side, the kinds of move that have come up."""
        # Sides that nothing tells apart share a plan, so that their odds stay equal.
        self._kinds = {
            side: side if cast.system.goes_by_header else team for side, team in teams(cast).items()
        }
        self._planners = list({kind: side for side, kind in self._kinds.items()}.values())
        self._beaten_by: dict[Plans, float] = {}
        self._rivals: list[tuple[str, GamePlan]] = []
        """The simple plans that have beaten a side's own, in the order met."""
        self._thought_of: dict[str, dict[GamePlan, None]] = defaultdict(dict)
        self._circle: Circle | None = None

    @property
    def has_a_choice_of_targets(self) -> bool:
        return any(len(targets) > 1 for targets in self._targets.values())

    def is_worth_it(self) -> Job[bool]:
        """Not if the fight is too long to be played often, or a rout."""
        playouts, ends = Playouts(Tactics(Custom(self._note), plans=())), []
        longest = limits.longest_rehearsed(len(self._cast.names))
        for number in range(_FIGHTS_TO_SHOW_A_ROUT):
            ends.append((yield from self._races.play(playouts, -2 - number)))
            if self._races.spent > max(len(ends), _FIGHTS_WATCHED) * longest:
                return False
            if len(ends) >= _FIGHTS_WATCHED and not _is_a_rout(self._cast, ends):
                return True
        return False

    def choose_targets(self) -> Job[Plans]:
        """Until no side would change, the plans go round in a circle, or the work runs out."""
        plans: Plans = tuple((side, NO_PLAN) for side in self._cast.side_names)
        sides, left, content = cycle(self._planners), set[Plans](), 0
        while content < len(self._planners) and plans not in left and self._has_time(limits.TARGET_STEPS):
            side, content = next(sides), content + 1
            others = other_targets(dict(plans)[side], self._targets[side])
            if better := (yield from self._races.choose(plans, side, others)):
                left.add(plans)
                plans, content = self._changed(plans, side, better.plan), 0
        return plans

    def outdo_simple_plans(self, plans: Plans) -> Job[Plans]:
        """If the work runs out, the plans that were beaten by least.

        Even the last change is put to the test, since it may leave another side far worse off.
        """
        is_last = False
        while worst := (yield from self._most_beaten(plans)):
            side, rival = worst
            self._beaten_by[plans] = rival.gain
            self._rivals.append((side, rival.plan))
            changed = None if is_last else (yield from self._answer(plans, side, rival))
            if not changed:
                return min(self._beaten_by, key=self._beaten_by.__getitem__)
            plans, is_last = changed, not self._has_time()
        return plans

    def _most_beaten(self, plans: Plans) -> Job[tuple[str, Better] | None]:
        """Among very many sides, the later ones may go untried."""
        beaten, limit = [], self._races.spent + limits.TEST_STEPS
        for side in self._planners:
            rivals = simple_plans(self._offered[side], self._targets[side])
            if self._races.spent < limit and (rival := (yield from self._races.test(plans, side, rivals))):
                beaten.append((side, rival))
        return max(beaten, key=lambda each: each[1].gain, default=None)

    def _answer(self, plans: Plans, side: str, rival: Better) -> Job[Plans | None]:
        """The beaten side changes its plan, unless that leads in a circle. None if all has been tried."""
        answers = answers_to(rival.plan, dict(plans)[side], self._targets[side])
        for each, own in plans:
            self._thought_of[each] |= dict.fromkeys((own, *answers) if each == side else (own,))
        if not self._circle and len(self._rivals) <= _CHANGES_IN_TURN:
            new = [plan for plan in answers if self._changed(plans, side, plan) not in self._beaten_by]
            may_find_more = rival.gain > _SLIGHT and self._has_time()
            better = (yield from self._races.choose(plans, side, new)) if may_find_more else None
            if (changed := self._changed(plans, side, (better or rival).plan)) not in self._beaten_by:
                return changed
        self._circle = self._circle or Circle(self._races)
        if not (untried := [each for each in self._pairings(plans) if each not in self._beaten_by]):
            return None
        return (yield from self._circle.way_out(untried, list(dict.fromkeys(self._rivals)), self._has_time))

    def _pairings(self, plans: Plans) -> list[Plans]:
        """Of all that has been thought of for two sides, which are the last two beaten if there are two."""
        pairings, beaten = [plans], [side for side, _ in reversed(self._rivals)]
        for side in list(dict.fromkeys((*beaten, *self._planners)))[:2]:
            thought_of = self._thought_of[side]
            thought_of |= dict.fromkeys(other_targets(unplain(dict(plans)[side]), self._targets[side]))
            pairings = [self._changed(each, side, plan) for each in pairings for plan in thought_of]
        return pairings

    def _changed(self, plans: Plans, side: str, plan: GamePlan) -> Plans:
        return tuple((each, plan if self._kinds[each] == self._kinds[side] else own) for each, own in plans)

    def _has_time(self, steps: int | None = None) -> bool:
        return self._races.spent < (steps or limits.REHEARSAL_STEPS)

    def _note(self, view: View) -> None:
        kinds = (kind_of(move) for move in view.moves if not move.topic)
        self._offered[view.t.sides[view.who]] |= dict.fromkeys(kinds)


def _is_a_rout(cast: Cast, ends: list[Ending]) -> bool:
    """One side wins every time, and keeps most of its life."""
    winners = [who for who, side in enumerate(cast.sides) if all(end.winner == side for end in ends)]
    kept = sum(end.life[who] for end in ends for who in winners if who not in end.table.fallen)
    return 2 * kept > len(ends) * sum(cast.life[who] for who in winners)

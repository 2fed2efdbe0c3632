"""A way out where plans beat each other in a circle: plans that all the rivals met so far fail to beat.

It is a search by optimism. The most hopeful plans get more fights, until they are known to stand up.
"""

from collections import defaultdict
from collections.abc import Collection
from itertools import islice

from combatkit.analysis.jobs import Job
from combatkit.analysis.tactics.changes import with_plan
from combatkit.analysis.tactics.names import Plans
from combatkit.analysis.tactics.races import Races, Result
from combatkit.engine.core.policy import GamePlan

_FIRST_FIGHTS, _ENOUGH_FIGHTS = 16, 256
_SAFE_LEAD = 0.03
"""Plans that may lead every rival by this much are equally hopeful, so the best known of them goes on."""


class Circle:
    def __init__(self, races: Races) -> None:
        self._races, self._dice = races, list(islice(races.fresh_dice, _ENOUGH_FIGHTS))
        self._results: dict[Plans, list[Result]] = defaultdict(list)
        self._ranges: dict[tuple[Plans, str], tuple[float, float]] = {}

    def way_out(self, candidates: Collection[Plans], rivals: Collection[tuple[str, GamePlan]]) -> Job[Plans]:
        trials = {
            plans: [(side, with_plan(plans, side, rival)) for side, rival in rivals] for plans in candidates
        }

        def trouble(plans: Plans) -> tuple[float, int, float]:
            lag = max(
                self._range(other, side)[0] - self._range(plans, side)[1] for side, other in trials[plans]
            )
            return max(lag, -_SAFE_LEAD), -self._fights(plans), lag

        while True:
            best = min(candidates, key=trouble)
            least_known = min((best, *(other for _, other in trials[best])), key=self._fights)
            if self._fights(least_known) == _ENOUGH_FIGHTS or not self._races.has_time:
                return best
            yield from self._play_more(least_known)

    def _fights(self, plans: Plans) -> int:
        return len(self._results[plans])

    def _range(self, plans: Plans, side: str) -> tuple[float, float]:
        """The side's score, less and plus a standard error."""
        return self._ranges.get((plans, side), (0, 1))

    def _play_more(self, plans: Plans) -> Job[None]:
        results = self._results[plans]
        for dice in self._dice[len(results) : max(_FIRST_FIGHTS, 2 * len(results))]:
            results.append((yield from self._races.result(plans, dice)))
        error = 0.5 / len(results) ** 0.5
        for side, _ in plans:
            mean = (sum(result.score(side) for result in results) + 0.5) / (len(results) + 1)
            self._ranges[plans, side] = mean - error, mean + error

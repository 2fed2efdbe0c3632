"""Which of some game plans would do best for a side, in place of its own.

All get the same dice, and each is dropped once it is unlikely to gain enough.
"""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from itertools import count
from random import Random
from typing import NamedTuple

from combatkit.analysis import limits
from combatkit.analysis.jobs import Job
from combatkit.analysis.sampling.playouts import Ending, Playouts
from combatkit.analysis.starts import snapshot_of
from combatkit.analysis.tactics.names import SENSIBLE
from combatkit.engine.core.cast import Cast
from combatkit.engine.core.policy import GamePlan

_FIRST_LOOK = 10
_WORTH_FINDING = 0.03
# In standard errors: how far short of that a plan is dropped, and how far ahead it earns more time, wins
# when that runs out, or wins at once.
_HOPELESS, _PROMISING, _LIKELY_BETTER, _PLAINLY_BETTER = 1.8, 0.7, 1.65, 3


class Better(NamedTuple):
    gain: float
    plan: GamePlan


@dataclass(eq=False)
class _Runner:
    """A plan, and what it has gained on the usual one."""

    plan: GamePlan
    playouts: Playouts
    story: int = 0
    """Equal for plans whose fights have all ended alike."""
    fights: int = 0
    total: float = 0
    squares: float = 0

    def add(self, gain: float) -> None:
        self.fights, self.total, self.squares = self.fights + 1, self.total + gain, self.squares + gain**2

    def gain(self, errors: float = 0) -> float:
        """The mean, and so many standard errors more. Half a fight's worth of doubt keeps those above 0."""
        spread: float = (self.squares - self.total**2 / self.fights + 0.5) ** 0.5
        return (self.total + errors * spread) / self.fights

    def has_hope(self, is_late: bool) -> bool:
        return self.gain(_HOPELESS) >= _WORTH_FINDING and (not is_late or self.gain(-_PROMISING) > 0)


class Races:
    def __init__(self, cast: Cast) -> None:
        self._opening, self._fighters, self._dice = snapshot_of(cast), len(cast.names), count()
        self._fights = 0
        self.spent = 0.0
        """In steps of the rules."""

    def play(self, playouts: Playouts, dice: int) -> Job[Ending]:
        luck = [Random(hash((dice, who))).random for who in range(self._fighters)]
        before = playouts.steps
        end = yield from playouts.play(self._opening, luck)
        self.spent += limits.in_a_crowd(playouts.steps - before, self._fighters)
        self._fights += 1
        return end

    def run(self, plans: Mapping[str, GamePlan], side: str, others: Iterable[GamePlan]) -> Job[Better | None]:
        """Of two that play alike, the earlier is preferred."""
        usual, *runners = (
            _Runner(plan, Playouts(replace(SENSIBLE, plans=tuple({**plans, side: plan}.items()))))
            for plan in dict.fromkeys((plans[side], *others))
        )
        start, look = self.spent, _FIRST_LOOK
        each = max(limits.STEPS_A_PLAN, limits.FIGHTS_A_PLAN * self.spent / max(1, self._fights))
        allowed = min(each * (1 + len(runners)), limits.RACE_STEPS)
        while runners and runners[0].fights < limits.RACE_FIGHTS and self.spent - start < 2 * allowed:
            dice = next(self._dice)
            score = yield from self._score(side, usual, dice)
            for runner in runners:
                runner.add((yield from self._score(side, runner, dice)) - score)
            if runners[0].fights == look:
                look, is_late = look + look // 3, self.spent - start > allowed
                runners = [runner for runner in _distinct(usual, runners) if runner.has_hope(is_late)]
                if any(runner.gain(-_PLAINLY_BETTER) > 0 for runner in runners):
                    break
        best = max(runners, key=lambda runner: runner.gain(-1), default=None)
        return Better(best.gain(), best.plan) if best and best.gain(-_LIKELY_BETTER) > 0 else None

    def _score(self, side: str, runner: _Runner, dice: int) -> Job[float]:
        """Of one fight. A draw counts half."""
        end = yield from self.play(runner.playouts, dice)
        runner.story = hash((runner.story, end.life, end.rounds))
        return 0.5 if end.winner is None else float(end.winner == side)


def _distinct(usual: _Runner, runners: list[_Runner]) -> list[_Runner]:
    by_story: dict[int, _Runner] = {}
    for runner in (usual, *runners):
        by_story.setdefault(runner.story, runner)
    return list(by_story.values())[1:]

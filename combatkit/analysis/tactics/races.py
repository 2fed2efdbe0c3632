"""Which of some game plans would do best for a side, in place of its own.

All get the same dice, and each is dropped once it is unlikely to gain enough.
"""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from itertools import count
from random import Random
from typing import NamedTuple

from combatkit.analysis import limits
from combatkit.analysis.jobs import Job
from combatkit.analysis.sampling.playouts import Ending, Playouts
from combatkit.analysis.starts import snapshot_of
from combatkit.analysis.tactics.changes import with_plan
from combatkit.analysis.tactics.names import SENSIBLE, Plans
from combatkit.engine.core.cast import Cast
from combatkit.engine.core.policy import GamePlan

_FIRST_LOOK = 10
_FIRST_TEST = -2
"""The tests' dice count down from here, since -1 has the same hash."""
_PLAINLY_BETTER = 3
"""A plan that is ahead by so many standard errors wins at once."""


class _Standard(NamedTuple):
    worth_finding: float
    doubt: float
    """So many fights' worth is added to the spread, which keeps a run of like results from claiming none."""
    # In standard errors: how far short of what is worth finding a plan is dropped, and how far ahead it
    # earns more time, or wins when that runs out.
    hopeless: float
    promising: float
    better: float


# To overlook a good plan of one's own costs a few points. To overlook a rival breaks a promise.
_FOR_CHOOSING, _FOR_TESTING = _Standard(0.03, 0.5, 1.8, 0.7, 1.65), _Standard(0.02, 1, 2.5, 0, 1)


class Better(NamedTuple):
    gain: float
    plan: GamePlan


class Result(NamedTuple):
    winner: str | None
    story: int
    """Equal for fights that ended alike."""

    def score(self, side: str) -> float:
        return 0.5 if self.winner is None else float(self.winner == side)


@dataclass(eq=False)
class _Runner:
    """A plan, and what it has gained on the usual one."""

    plans: Plans
    standard: _Standard
    story: int = 0
    fights: int = 0
    total: float = 0
    squares: float = 0

    def add(self, gain: float) -> None:
        self.fights, self.total, self.squares = self.fights + 1, self.total + gain, self.squares + gain**2

    def gain(self, errors: float = 0) -> float:
        """The mean, and so many standard errors more."""
        spread: float = (self.squares - self.total**2 / self.fights + self.standard.doubt) ** 0.5
        return (self.total + errors * spread) / self.fights

    def has_hope(self, is_late: bool) -> bool:
        could_gain = self.gain(self.standard.hopeless) >= self.standard.worth_finding
        return could_gain and (not is_late or self.gain(-self.standard.promising) > 0)


class Races:
    def __init__(self, cast: Cast) -> None:
        self._opening, self._fighters = snapshot_of(cast), len(cast.names)
        self._known: dict[Plans, tuple[Playouts, dict[int, Result]]] = {}
        self._fights = 0
        self.fresh_dice = count()
        self.spent = 0.0
        """In steps of the rules."""

    @property
    def has_time(self) -> bool:
        return self.spent < limits.REHEARSAL_STEPS

    def play(self, playouts: Playouts, dice: int) -> Job[Ending]:
        luck = [Random(hash((dice, who))).random for who in range(self._fighters)]
        before = playouts.steps
        end = yield from playouts.play(self._opening, luck)
        self.spent += limits.in_a_crowd(playouts.steps - before, self._fighters)
        self._fights += 1
        return end

    def result(self, plans: Plans, dice: int) -> Job[Result]:
        """No fight is played twice."""
        if plans not in self._known:
            self._known[plans] = Playouts(replace(SENSIBLE, plans=plans)), {}
        playouts, results = self._known[plans]
        if dice not in results:
            end = yield from self.play(playouts, dice)
            results[dice] = Result(end.winner, hash((end.life, end.rounds)))
        return results[dice]

    def choose(self, plans: Plans, side: str, others: Iterable[GamePlan]) -> Job[Better | None]:
        """The best of the others, if it is likely to be better."""
        return self._run(plans, side, others, _FOR_CHOOSING, self.fresh_dice)

    def test(self, plans: Plans, side: str, rivals: Iterable[GamePlan]) -> Job[Better | None]:
        """The best rival, if it may well be better. All tests share dice on which nothing was chosen."""
        return self._run(plans, side, rivals, _FOR_TESTING, count(_FIRST_TEST, -1))

    def _run(
        self, plans: Plans, side: str, others: Iterable[GamePlan], standard: _Standard, throws: Iterator[int]
    ) -> Job[Better | None]:
        """Of two that play alike, the earlier is preferred."""
        entered = dict.fromkeys((plans, *(with_plan(plans, side, plan) for plan in others)))
        usual, *runners = (_Runner(each, standard) for each in entered)
        start, look = self.spent, _FIRST_LOOK
        each = max(limits.STEPS_A_PLAN, limits.FIGHTS_A_PLAN * self.spent / max(1, self._fights))
        allowed = min(each * (1 + len(runners)), limits.RACE_STEPS)
        while runners and runners[0].fights < limits.RACE_FIGHTS and self.spent - start < 2 * allowed:
            dice = next(throws)
            score = yield from self._score(side, usual, dice)
            for runner in runners:
                runner.add((yield from self._score(side, runner, dice)) - score)
            if runners[0].fights == look:
                look, is_late = look + look // 3, self.spent - start > allowed
                runners = [runner for runner in _distinct(usual, runners) if runner.has_hope(is_late)]
                if any(runner.gain(-_PLAINLY_BETTER) > 0 for runner in runners):
                    break
        best = max(runners, key=lambda runner: runner.gain(-1), default=None)
        if best and best.gain(-standard.better) > 0:
            return Better(best.gain(), dict(best.plans)[side])
        return None

    def _score(self, side: str, runner: _Runner, dice: int) -> Job[float]:
        result = yield from self.result(runner.plans, dice)
        runner.story = hash((runner.story, result.story))
        return result.score(side)


def _distinct(usual: _Runner, runners: list[_Runner]) -> list[_Runner]:
    by_story: dict[int, _Runner] = {}
    for runner in (usual, *runners):
        by_story.setdefault(runner.story, runner)
    return list(by_story.values())[1:]

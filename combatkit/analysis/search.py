"""Comparing moves by rollouts, where a fight is too big to solve.

Every move gets the same dice, moves that lead to the same state are played once, and one that has fallen
clearly behind is dropped, so that the effort goes to the close ones.
"""

from collections.abc import Callable, Sequence
from dataclasses import replace
from math import hypot
from typing import NamedTuple

import numpy as np

from combatkit.analysis import limits
from combatkit.analysis.arrays import Array
from combatkit.analysis.jobs import Job, with_progress
from combatkit.analysis.odds import Odds, ended
from combatkit.analysis.sampling.estimates import Z, fights_needed
from combatkit.analysis.sampling.sampler import Sampler, sampling
from combatkit.analysis.tactics.names import Tactics
from combatkit.analysis.tactics.plans import rehearsed
from combatkit.engine.history.snapshots import Snapshot

SURE = 3.0
"""The standard errors by which a lead is known. A leader is the luckiest of many, so 95% would not do."""

_FEWEST_FIGHTS = 4
# However small the effort, so much work may go on giving every move its first fights.
_STEPS_TO_TRY_ALL = 40_000
# No move is dropped before it has this many fights, while they take less than this share of the work.
_FIGHTS_FOR_A_FIGURE, _EARLY = 500, 0.1


class Gap(NamedTuple):
    """How far a move's score is behind another's, on the same dice."""

    lead: float
    error: float


class Search:
    """Its first start is the fight as it stands, which is played throughout. The others are the rivals."""

    def __init__(
        self, starts: Sequence[Snapshot], rivals: Sequence[int], side: str, tactics: Tactics
    ) -> None:
        self._starts, self._tactics, self._cast = starts, tactics, starts[0].cast
        self._rivals = list(rivals)
        self._endings = [np.zeros(0, np.int16) for _ in starts]
        self._scores = np.array([*(float(each == side) for each in self._cast.side_names), 0.5])

    @property
    def leader(self) -> int:
        return max(self._rivals, key=self.score, default=0)

    def score(self, start: int) -> float:
        """The chance to win, a draw counting half. Without a fight, it is below any other."""
        return float(self._scores[self._endings[start]].mean()) if len(self._endings[start]) else -1

    def gap(self, start: int, ahead: int) -> Gap:
        """Its error is of `SURE` standard errors, and 0 between a start and itself."""
        fights = min(len(self._endings[start]), len(self._endings[ahead]))
        if start == ahead or not fights:
            return Gap(0, float(start != ahead))
        leads = self._scores[self._endings[ahead][:fights]] - self._scores[self._endings[start][:fights]]
        # One more fight that went the other way keeps a short run of equal results from seeming certain.
        return Gap(float(leads.mean()), SURE * float((leads.var() + 1 / fights) / fights) ** 0.5)

    def odds(self, start: int) -> Odds:
        """Those of a move that was dropped are the leader's, moved by their difference on the same dice."""
        if over := ended(self._starts[start], self._tactics):
            return over
        own, leader = self._odds(start), self.leader
        if not start or not own.fights or own.fights >= len(self._endings[leader]):
            return own
        then, now = self._odds(leader, own.fights), self._odds(leader)
        shares = (_shares(own) + _shares(now) - _shares(then)).clip(0, 1)
        *wins, draw = (shares / shares.sum()).tolist()
        error = min(1, hypot(now.error, self.gap(start, leader).error * Z / SURE))
        return replace(own, wins=dict(zip(own.wins, wins, strict=True)), draw=draw, error=error, known=False)

    def run(self, effort: float, seed: int, report: Callable[[], object]) -> Job[None]:
        """`report` is called whenever the figures have sharpened."""
        budget, most = limits.SEARCH_STEPS * effort, max(_FEWEST_FIGHTS, int(limits.SEARCH_FIGHTS * effort))
        tactics = yield from rehearsed(self._cast, self._tactics)
        with sampling(self._starts, tactics, seed, min(most * len(self._starts), 2_000)) as sampler:
            each = yield from self._play(sampler, [0], min(sampler.first_batch, _FEWEST_FIGHTS), 0)
            # In a crowd there may be more moves than fights to spare. The first are the usual ones.
            self._rivals = self._rivals[: max(2, int(max(budget, _STEPS_TO_TRY_ALL) / each / _FEWEST_FIGHTS))]
            fights = max(
                _FEWEST_FIGHTS, min(4 * sampler.first_batch, int(budget / each / len(self._starts) / 8), most)
            )
            while fights > (done := min(len(self._endings[start]) for start in (0, *self._rivals))):
                each = yield from self._play(sampler, [0, *self._rivals], fights, sampler.cost / budget)
                is_early = fights < _FIGHTS_FOR_A_FIGURE and sampler.cost < budget * _EARLY
                if not is_early:
                    self._drop_losers()
                report()
                if len(self._rivals) < 2 and not is_early:
                    break
                more = int((budget - sampler.cost) / each / len({0, *self._rivals}))
                fights = min(
                    most, fights * (4 if is_early else 2), fights + more * (more * 8 > fights - done)
                )
            if effort >= 1:
                yield from self._finish_headline(sampler, each, report)

    def _finish_headline(self, sampler: Sampler, each: float, report: Callable[[], object]) -> Job[None]:
        error = limits.headline_error(len(self._cast.names))
        while (needed := fights_needed(self._endings[0], error)) > (done := len(self._endings[0])):
            fights = min(max(needed, done * 17 // 16), 2 * done)
            if sampler.cost + each * (fights - done) > limits.MOST_ESTIMATE_STEPS:
                return
            each = yield from self._play(sampler, [0], fights, done / needed)
            report()

    def _play(self, sampler: Sampler, starts: Sequence[int], fights: int, share: float) -> Job[float]:
        """Bring each up to so many fights. Returns the cost of one."""
        wanted = {start: np.arange(len(self._endings[start]), fights) for start in starts}
        numbers = np.concatenate(list(wanted.values()))
        order = np.argsort(numbers, kind="stable")
        owners = np.repeat(list(wanted), [len(each) for each in wanted.values()])[order]
        before = sampler.cost
        played = yield from with_progress(sampler.play(owners, numbers[order]), min(share, 1))
        for start in wanted:
            self._endings[start] = np.append(self._endings[start], played.endings[owners == start])
        return max(sampler.cost - before, 1) / len(numbers)

    def _drop_losers(self) -> None:
        gaps = {start: self.gap(start, self.leader) for start in self._rivals}
        self._rivals = [start for start, (lead, error) in gaps.items() if lead <= error]

    def _odds(self, start: int, fights: int | None = None) -> Odds:
        cast = self._cast
        return Odds.from_fights(
            cast.side_names, self._endings[start][:fights], self._tactics, len(cast.names)
        )


def _shares(odds: Odds) -> Array:
    return np.array([*odds.wins.values(), odds.draw])

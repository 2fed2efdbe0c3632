"""What each legal move is worth."""

from collections.abc import Callable, Sequence
from contextlib import closing, suppress
from dataclasses import dataclass
from itertools import count
from statistics import NormalDist
from typing import Literal, TypeAlias

from combatkit.analysis.exact.solver import solved
from combatkit.analysis.jobs import Job, watch
from combatkit.analysis.limits import TooBig
from combatkit.analysis.odds import Odds, ended, simulated_odds
from combatkit.analysis.search import SURE, Gap, Search
from combatkit.analysis.starts import state_of
from combatkit.analysis.tactics.choosing import moves_at
from combatkit.analysis.tactics.names import BEST, SENSIBLE, Tactics
from combatkit.analysis.tactics.plans import rehearsed
from combatkit.engine.core.moves import Move
from combatkit.engine.core.steps import Choice
from combatkit.engine.history import actions
from combatkit.engine.history.snapshots import Snapshot
from combatkit.messages import tr

Report: TypeAlias = Callable[["Advice"], object]

# Exact chances that differ by less are equal, and so are leads, which also say how soon a win comes.
_SAME_CHANCE, _SAME_LEAD = 1e-8, 1e-14
# How often the machine may leave the usual move for one that is no better.
_RASHNESS = 0.2
# A solve that pauses more often than this keeps someone waiting.
_PAUSES_UNNOTICED = 400
# For each of the solve's, since a search's come quicker.
_SEARCH_PAUSES = 8
# The effort of a quick figure at a roll, where there are no moves whose search would report as it goes.
_FIRST_LOOK = 0.03


@dataclass(frozen=True)
class Advice:
    """At a roll or at the end, `after` is empty, and `pick` and `best` are None."""

    now: Snapshot
    odds: Odds
    """As the fight stands."""
    after: dict[Move, Odds]
    gaps: dict[Move, Gap]
    pick: Move | None
    """The move to make: the usual one, unless another is likely to be better."""
    basis: Literal["best", "search"]

    @property
    def side(self) -> str:
        """The mover's."""
        return self.now.stop.position.sides[self._who]

    @property
    def best(self) -> Move | None:
        """None unless a move is known to be at least as good as every other."""
        return None if any(self.gaps[move].error for move in self.contenders) else self.pick

    @property
    def contenders(self) -> list[Move]:
        """The moves that are not known to be worse than another."""
        return [move for move in self.after if not self.cost(move)]

    def line(self, move: Move) -> str:
        return self.now.line(self._who, move)

    def win(self, move: Move) -> float:
        """The mover's chance after it."""
        return self.after[move][self.side]

    def gap(self, move: Move) -> Gap:
        """How far it is behind the move that did best, a draw counting half, and the error of that."""
        return self.gaps[move]

    def cost(self, move: Move) -> float:
        """What it is known to give up: its gap, or 0 if that is within the error."""
        lead, error = self.gaps[move]
        return lead if lead > error + _SAME_CHANCE else 0

    @property
    def _who(self) -> int:
        assert isinstance(self.now.question, Choice)
        return self.now.question.who


def advice(now: Snapshot) -> Advice:
    """By best play where that can be solved, and otherwise by search."""
    return watch(advise(now), tr("Weighing the moves"))


def advise(
    now: Snapshot,
    moves: Sequence[Move] | None = None,
    effort: float = 1,
    seed: int = 0,
    try_best: bool = True,
    report: Report | None = None,
    tactics: Tactics = SENSIBLE,
) -> Job[Advice]:
    """`moves` are those to weigh, by default all that are legal.

    A search follows each with `tactics`, and gives `report` its figures whenever they have sharpened.
    """
    after = {move: actions.choose(now, move) for move in (legal_moves(now) if moves is None else moves)}
    searching = _searched(now, after, tactics, effort, seed, report)
    if not try_best:
        return (yield from searching)
    with closing(solved_advice(now, after)) as solving, closing(searching):
        return (yield from _solved_or_searched(solving, searching, report))


def _solved_or_searched(solving: Job[Advice], searching: Job[Advice], report: Report | None) -> Job[Advice]:
    """A solve may take long to give up. So for someone who watches, the search takes turns with it."""
    searched: Advice | None = None
    with suppress(TooBig):
        for pauses in count(1):
            if solution := _advance(solving, 1):
                return solution
            is_due = pauses > _PAUSES_UNNOTICED and not searched
            if report and is_due and (searched := _advance(searching, _SEARCH_PAUSES)):
                report(searched)
            yield None
    return searched or (yield from searching)


def _advance(job: Job[Advice], pauses: int) -> Advice | None:
    """Its result, if it gets there."""
    try:
        for _ in range(pauses):
            next(job)
    except StopIteration as done:
        found: Advice = done.value
        return found
    return None


def legal_moves(now: Snapshot) -> tuple[Move, ...]:
    return now.question.moves if isinstance(now.question, Choice) else ()


def solved_advice(now: Snapshot, after: dict[Move, Snapshot]) -> Job[Advice]:
    """Raises `TooBig` if best play cannot be solved."""
    if over := ended(now, BEST):
        return Advice(now, over, {}, {}, None, "best")
    sides = now.cast.side_names
    endings, leads = yield from solved([now, *after.values()], BEST)
    odds, *each = (Odds.from_endings(sides, row, BEST) for row in endings)
    if not isinstance(choice := now.question, Choice) or not after:
        return Advice(now, odds, {}, {}, None, "best")
    side = now.stop.position.sides[choice.who]
    merits = dict(zip(after, (leads[1:] * (1 if side == sides[0] else -1)).tolist(), strict=True))
    top = [move for move in after if merits[move] >= max(merits.values()) - _SAME_LEAD]
    usual = moves_at(now, (yield from rehearsed(now.cast, SENSIBLE))) if len(top) > 1 else top
    pick = next((move for move in usual if move in top), top[0])
    found = dict(zip(after, each, strict=True))
    gaps = {move: Gap(max(0, found[pick].score(side) - found[move].score(side)), 0) for move in after}
    return Advice(now, odds, found, gaps, pick, "best")


def _searched(
    now: Snapshot,
    after: dict[Move, Snapshot],
    tactics: Tactics,
    effort: float,
    seed: int,
    report: Report | None,
) -> Job[Advice]:
    if not isinstance(choice := now.question, Choice) or not after:
        if report and effort > _FIRST_LOOK:
            report((yield from _searched(now, after, tactics, _FIRST_LOOK, seed, None)))
        (odds,) = yield from simulated_odds([now], tactics, None, effort, seed)
        return Advice(now, odds, {}, {}, None, "search")
    by_policy = moves_at(now, (yield from rehearsed(now.cast, tactics)))
    usual = [move for move in by_policy if move in after]
    # The fight as it stands is the same as the fight after the one move that the policy would make.
    standing = after[usual[0]] if usual and len(set(by_policy)) == 1 else now
    starts = {state_of(standing): standing}
    for move in (*usual, *after):
        starts.setdefault(state_of(after[move]), after[move])
    numbers = {state: number for number, state in enumerate(starts)}
    start_of = {move: numbers[state_of(result)] for move, result in after.items()}
    side = now.stop.position.sides[choice.who]
    search = Search(list(starts.values()), sorted(set(start_of.values())), side, tactics)

    def so_far() -> Advice:
        leader = search.leader
        pick = next(move for move in (*usual, *after) if start_of[move] == leader)
        if usual:
            habit = max(usual, key=lambda move: search.score(start_of[move]))
            lead, error = search.gap(start_of[habit], leader)
            likely = min(SURE, NormalDist().inv_cdf(1 - _RASHNESS / max(1, len(starts) - 1)))
            pick = pick if lead > error * likely / SURE else habit
        odds = {start: search.odds(start) for start in {0, *start_of.values()}}
        gaps = {move: search.gap(start, leader) for move, start in start_of.items()}
        return Advice(now, odds[0], {move: odds[n] for move, n in start_of.items()}, gaps, pick, "search")

    yield from search.run(effort, seed, lambda: report and report(so_far()))
    return so_far()

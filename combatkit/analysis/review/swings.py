"""A fight's history as swings in its odds, each put down to a choice, the dice or the GM."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from math import hypot

from combatkit.analysis.advice import Advice, legal_moves, solved_advice
from combatkit.analysis.jobs import Job, with_progress
from combatkit.analysis.limits import TooBig
from combatkit.analysis.odds import Odds, exact_odds, odds_of
from combatkit.analysis.review.causes import Cause, Stretch, outline, stretches, with_dice_joined
from combatkit.analysis.review.searching import JUDGING_SHARE, MISTAKE, judged, leader
from combatkit.analysis.sampling.estimates import Z
from combatkit.analysis.search import SURE
from combatkit.engine.core.moves import Move
from combatkit.engine.history import actions
from combatkit.engine.history.snapshots import Snapshot

_MOST_FIGHTERS, _MOST_CHOICES = 14, 600
_OUTLINE_PARTS = 10
# The graph is many estimates, so each gets a wider error than a headline, and a limit on its work.
_GRAPH_ERROR_A_FIGHTER, _WIDEST_GRAPH_ERROR, _GRAPH_EFFORT = 0.0125, 0.08, 0.06


@dataclass(frozen=True)
class Swing:
    length: int
    """How many snapshots the history had just before it: `history.branch(length)` stands there."""
    round: int
    cause: Cause
    who: int | None
    side: str
    """From which it is seen: that of whoever acted, or else the first."""
    line: str
    before: Odds
    after: Odds
    move: Move | None = None
    advice: Advice | None = None
    """For a choice that was examined: what the moves were worth."""
    by_machine: bool = False

    @property
    def change(self) -> float:
        return self.after[self.side] - self.before[self.side]

    @property
    def cost(self) -> float:
        """What the choice is known to have given up."""
        return self.advice.cost(self.move) if self.advice and self.move else 0

    @property
    def is_known(self) -> bool:
        """False if the change is within the error."""
        if self.cause == "choice":
            return self.advice is not None and (self.advice.basis == "best" or self.cost > 0)
        return abs(self.change) >= hypot(self.before.error, self.after.error) * SURE / Z

    @property
    def mistake(self) -> bool:
        """The machine's slips are not the user's mistakes."""
        return self.cost >= MISTAKE and not self.by_machine

    @property
    def best(self) -> Move | None:
        """A move known to be better than the one made; or that one, if it is known that none was."""
        if self.advice is None:
            return None
        if self.advice.basis == "best":
            return self.advice.best if self.cost else self.move
        return leader(self.advice) if self.cost else None


def swings(
    snapshots: Sequence[Snapshot], machine: Collection[str], effort: float
) -> Job[tuple[Odds, list[Swing]]]:
    """The odds at the start and the swings since, all on one basis. `machine` names the machine's sides."""
    found = stretches(snapshots)
    try:
        odds, advice = yield from _solved(snapshots, found)
    except TooBig:
        found = with_dice_joined(found)
        if found and _is_a_crowd(snapshots[0], found):
            found = outline(found, _OUTLINE_PARTS)
        odds, advice = yield from _searched(snapshots, found, machine, effort)
    made = []
    for n, (length, cause, who, line, result, move) in enumerate(found):
        now = snapshots[length - 1]
        side = now.cast.side_names[0] if who is None else now.sides[who]
        by_machine = cause == "choice" and side in machine
        when = result.round if cause == "play" else now.round
        made.append(
            Swing(length, when, cause, who, side, line, odds[n], odds[n + 1], move, advice.get(n), by_machine)
        )
    return odds[0], made


def _is_a_crowd(start: Snapshot, found: Sequence[Stretch]) -> bool:
    return len(start.life) > _MOST_FIGHTERS or sum(each.cause == "choice" for each in found) > _MOST_CHOICES


def _solved(
    snapshots: Sequence[Snapshot], found: Sequence[Stretch]
) -> Job[tuple[list[Odds], dict[int, Advice]]]:
    odds = yield from exact_odds([snapshots[0], *(each.result for each in found)])
    advice = {}
    for n, each in enumerate(found):
        if each.move:
            now = snapshots[each.length - 1]
            advice[n] = yield from solved_advice(now, {m: actions.choose(now, m) for m in legal_moves(now)})
            yield None
    return odds, advice


def _searched(
    snapshots: Sequence[Snapshot], found: Sequence[Stretch], machine: Collection[str], effort: float
) -> Job[tuple[list[Odds], dict[int, Advice]]]:
    choices = {
        n: (now, each.move)
        for n, each in enumerate(found)
        if each.move and (now := snapshots[each.length - 1]).sides[each.who or 0] not in machine
    }
    advice = dict(zip(choices, (yield from judged(list(choices.values()), effort)), strict=True))

    # Before a choice, the odds are those after it with its known cost put back. So no noise is blamed on one.
    states = [snapshots[0], *(each.result for each in found)]
    sampled = [n for n in range(len(states)) if n == len(found) or not found[n].move]
    error = min(_GRAPH_ERROR_A_FIGHTER * len(states[0].life), _WIDEST_GRAPH_ERROR)
    graph = odds_of([states[n] for n in sampled], error=error, effort=min(_GRAPH_EFFORT * effort, 1))
    odds = dict(zip(sampled, (yield from with_progress(graph, JUDGING_SHARE)), strict=True))
    for n in reversed(range(len(found))):
        if move := found[n].move:
            cost = advice[n].cost(move) if n in advice else 0
            odds[n] = _raised(odds[n + 1], advice[n].side, cost) if cost else odds[n + 1]
    return [odds[n] for n in range(len(states))], advice


def _raised(odds: Odds, side: str, gain: float) -> Odds:
    rest = 1 - odds[side]
    kept = max(0, rest - gain) / rest if rest else 0
    wins = {name: win * kept for name, win in odds.wins.items()} | {side: 1 - rest * kept}
    return replace(odds, wins=wins, draw=odds.draw * kept)

"""A fight's history as swings in its odds, each put down to a choice, the dice or the GM."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Literal, NamedTuple, TypeAlias

from combatkit.analysis.advice import Advice, legal_moves, weighed
from combatkit.analysis.jobs import Job
from combatkit.analysis.limits import TooBig
from combatkit.analysis.odds import Odds, best_odds, exact_odds, simulated_odds
from combatkit.engine.core.moves import Move
from combatkit.engine.core.rolls import Roll
from combatkit.engine.history import actions
from combatkit.engine.history.snapshots import Chose, PendingRoll, Snapshot, Threw, Told, take_pending

Cause: TypeAlias = Literal["choice", "dice", "GM", "play"]

MISTAKE = 0.02
"""A move is a mistake if it gives up this much of the chance to win."""
_MOST_SOLVED = 6_000
_MOST_SIMULATED = 4_000
_OUTLINE_STEPS = 10
_EFFORT = 2


@dataclass(frozen=True)
class Swing:
    """The cause `play` is a stretch of choices and dice, in a fight too big to review line by line."""

    length: int
    """How many snapshots the history had just before it: `history.branch(length)` stands there."""
    round: int
    cause: Cause
    who: int | None
    line: str
    before: Odds
    after: Odds
    move: Move | None = None
    advice: Advice | None = None
    """For a choice: what each legal move was worth."""

    @property
    def cost(self) -> float:
        return self.advice.cost(self.move) if self.advice and self.move else 0

    @property
    def mistake(self) -> bool:
        return self.cost >= MISTAKE

    @property
    def best(self) -> Move | None:
        """The move that was made, if none was better."""
        return self.advice.best if self.advice and self.cost else self.move


class _Step(NamedTuple):
    length: int
    cause: Cause
    who: int | None
    line: str
    result: Snapshot
    move: Move | None = None


def swings(snapshots: Sequence[Snapshot]) -> Job[tuple[Odds, list[Swing]]]:
    """The odds at the start and the swings since, all on one basis: the best that can be had."""
    steps = [step for length in range(1, len(snapshots)) for step in _steps(snapshots, length)]
    wanted = sum(len(legal_moves(snapshots[step.length - 1])) if step.move else 1 for step in steps)
    if wanted <= _MOST_SOLVED:
        roots = [snapshots[0]]
        for step in steps:
            now = snapshots[step.length - 1]
            roots += [actions.choose(now, move) for move in legal_moves(now)] if step.move else [step.result]
            yield
        found = yield from _solved(roots)
        if found is None and wanted * len(snapshots[0].life) ** 2 <= _MOST_SIMULATED:
            found = yield from simulated_odds(roots, _EFFORT)
        if found and all(odds.fights != 0 for odds in found):
            return found[0], list(_joined(snapshots, steps, found))
    steps = _outline(snapshots)
    roots = [snapshots[0], *(step.result for step in steps)]
    found = (yield from _solved(roots)) or (yield from simulated_odds(roots, _EFFORT))
    known = [(step, odds) for step, odds in zip(steps, found[1:], strict=True) if odds.fights != 0]
    return found[0], list(_joined(snapshots, [step for step, _ in known], [found[0], *(o for _, o in known)]))


def _solved(roots: Sequence[Snapshot]) -> Job[list[Odds] | None]:
    with suppress(TooBig):
        return (yield from best_odds(roots))[0]
    with suppress(TooBig):
        return (yield from exact_odds(roots))
    return None


def _joined(snapshots: Sequence[Snapshot], steps: Sequence[_Step], found: Sequence[Odds]) -> Iterator[Swing]:
    before, rest = found[0], iter(found[1:])
    for length, cause, who, line, result, move in steps:
        now = snapshots[length - 1]
        advice = weighed(now, before, {each: next(rest) for each in legal_moves(now)}) if move else None
        after = advice.after[move] if advice and move else next(rest)
        when = result.round if cause == "play" else now.round
        yield Swing(length, when, cause, who, line, before, after, move, advice)
        before = after


def _steps(snapshots: Sequence[Snapshot], length: int) -> Iterator[_Step]:
    """What the GM adds to a move or a roll is a swing of its own."""
    now, result = snapshots[length - 1], snapshots[length]
    action = result.action
    if isinstance(action, Chose):
        bare = action.move._replace(grants=())
        if len(legal_moves(now)) > 1:
            yield _Step(length, "choice", action.who, now.line(action.who, bare), result, bare)
        if action.modifier or action.move.grants:
            modifier = f" {action.modifier:+d}" if action.modifier else ""
            yield _Step(length, "GM", action.who, now.line(action.who, action.move) + modifier, result)
    elif isinstance(action, Threw):
        roll = action.throw.roll
        line = f"{now.cast.names[roll.who]} {roll.name}"
        if action.modifier and not roll.unprompted:
            yield _Step(length, "GM", roll.who, f"{line} {action.modifier:+d}", _helped(now, action.modifier))
        yield _Step(length, "dice", roll.who, f"{line} {action.throw.written}", result)
    elif isinstance(action, Told) and not action.line.startswith(">"):
        yield _Step(length, "GM", None, action.line, result)


def _helped(now: Snapshot, modifier: int) -> Snapshot:
    """The snapshot with this much more promised to the roll that it waits for."""
    roll = now.stop.question
    assert isinstance(roll, Roll)
    promised, pending_rolls = take_pending(now.pending_rolls, roll)
    return replace(now, pending_rolls=(PendingRoll(None, promised + modifier), *pending_rolls))


def _outline(snapshots: Sequence[Snapshot]) -> list[_Step]:
    ends = sorted({(len(snapshots) - 1) * n // _OUTLINE_STEPS for n in range(1, _OUTLINE_STEPS + 1)} - {0})
    return [
        _Step(end, "play", None, f"Play up to roll {snapshots[end].throws}", snapshots[end]) for end in ends
    ]

"""A fight's history, cut up by what moved it on: a choice, the dice or the GM."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Literal, NamedTuple, TypeAlias

from combatkit.analysis.advice import legal_moves
from combatkit.analysis.starts import state_of
from combatkit.engine.core.moves import Move
from combatkit.engine.core.rolls import Roll
from combatkit.engine.history import actions
from combatkit.engine.history.snapshots import Chose, PendingRoll, Snapshot, Threw, Told, take_pending

Cause: TypeAlias = Literal["choice", "dice", "GM", "play"]
"""`play` is a stretch of all three, in a fight too big to review choice by choice."""


class Stretch(NamedTuple):
    length: int
    """How many snapshots the history had just before it."""
    cause: Cause
    who: int | None
    line: str
    result: Snapshot
    move: Move | None = None


def stretches(snapshots: Sequence[Snapshot]) -> list[Stretch]:
    return [each for length in range(1, len(snapshots)) for each in _action(snapshots, length)]


def with_dice_joined(found: Sequence[Stretch]) -> list[Stretch]:
    """Rolls that follow one another become one stretch, which stands at the last of them."""
    joined: list[Stretch] = []
    for each in found:
        if joined and joined[-1].cause == each.cause == "dice":
            first = joined.pop().line.partition(" … ")[0]
            joined.append(each._replace(line=f"{first} … {each.line}"))
        else:
            joined.append(each)
    return joined


def outline(found: Sequence[Stretch], parts: int) -> list[Stretch]:
    ends = sorted({(len(found) - 1) * part // parts for part in range(1, parts + 1)})
    return [
        found[end]._replace(cause="play", who=None, line=f"… {found[end].line}", move=None) for end in ends
    ]


def _action(snapshots: Sequence[Snapshot], length: int) -> Iterator[Stretch]:
    """What the GM adds to a move or a roll is a stretch of its own."""
    now, result = snapshots[length - 1], snapshots[length]
    action = result.action
    if isinstance(action, Chose):
        bare = action.move._replace(grants=())
        by_gm = bool(action.modifier or action.move.grants)
        if len(legal_moves(now)) > 1:
            after = actions.choose(now, bare) if by_gm else result
            yield Stretch(length, "choice", action.who, now.line(action.who, bare), after, bare)
        if by_gm:
            modifier = f" {action.modifier:+d}" if action.modifier else ""
            yield Stretch(length, "GM", action.who, now.line(action.who, action.move) + modifier, result)
    elif isinstance(action, Threw):
        roll = action.throw.roll
        line = f"{now.cast.names[roll.who]} {roll.name}"
        if action.modifier and not roll.unprompted:
            yield Stretch(
                length, "GM", roll.who, f"{line} {action.modifier:+d}", _helped(now, action.modifier)
            )
        yield Stretch(length, "dice", roll.who, f"{line} {action.throw.written}", result)
    elif isinstance(action, Told) and state_of(result) != state_of(now):
        yield Stretch(length, "GM", None, action.line, result)


def _helped(now: Snapshot, modifier: int) -> Snapshot:
    """The snapshot with this much more promised to the roll that it waits for."""
    roll = now.stop.question
    assert isinstance(roll, Roll)
    promised, pending_rolls = take_pending(now.pending_rolls, roll)
    return replace(now, pending_rolls=(PendingRoll(None, promised + modifier), *pending_rolls))

"""Writing a fight's history back as a script that needs no seed."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from combatkit.engine.core.throws import Throw
from combatkit.engine.history.snapshots import Chose, PendingRoll, Snapshot, Threw, Told

_SET_ASIDE = re.compile(r"^# set aside in round ([0-9]{1,4}): (.+)$", re.MULTILINE)


class Written(NamedTuple):
    """A line as the script has it, and when it was played."""

    text: str
    round: int
    drawn: bool = False
    """Its dice came from the seed."""


@dataclass(slots=True)
class PlayedLine:
    """A line of the script, and the snapshots that came of it, by their places in the history."""

    words: str
    first: int
    round: int
    reacts: bool = False
    """An optional move, which may come ahead of the dice of the line above."""
    throw: Throw | None = None
    thrown_at: int | None = None

    @property
    def text(self) -> str:
        return f"{self.words} {self.throw.written}" if self.throw else self.words

    @property
    def written(self) -> Written:
        return Written(self.text, self.round, bool(self.throw and self.throw.drawn))


def write_script(snapshots: Sequence[Snapshot]) -> str:
    return "\n".join([f"{snapshots[0].cast.header}---", *script_lines(snapshots)]) + "\n"


def script_lines(snapshots: Sequence[Snapshot]) -> list[str]:
    return [line.text for line in played_lines(snapshots)]


def played_lines(snapshots: Sequence[Snapshot]) -> list[PlayedLine]:
    """Dice go on the line of the move that caused them, wherever that reads back the same."""
    lines: list[PlayedLine] = []
    open_lines: list[tuple[PendingRoll, PlayedLine]] = []
    called_for = False
    for place, snapshot in enumerate(snapshots):
        action, number = snapshot.action, snapshots[max(0, place - 1)].round
        if isinstance(action, Chose):
            verb = snapshot.cast.system.verb[action.move.word]
            words = snapshot.line(action.who, action.move) + _signed(action.modifier)
            lines.append(PlayedLine(words, place, number, verb.optional))
            open_lines = open_lines if verb.optional else []
            if verb.takes_dice:
                open_lines.append((PendingRoll(action.who if verb.own_dice else None, 0), lines[-1]))
        elif isinstance(action, Threw):
            roll = action.throw.roll
            if called_for:
                line = lines[-1]
            elif open_lines and open_lines[0][0].fits(roll) and not action.modifier:
                line = open_lines.pop(0)[1]
            else:
                open_lines, line = (
                    [],
                    PlayedLine(f"{snapshot.cast.names[roll.who]} {roll.name}", place, number),
                )
                lines.append(line)
            line.words += _signed(action.modifier)
            line.throw, line.thrown_at = action.throw, place
        elif action is not None:
            open_lines = []
            lines.append(PlayedLine(action.line, place, number))
        called_for = isinstance(action, Told) and action.rolls
        if not snapshot.pending_rolls:
            open_lines = []
    return lines


def set_aside_comments(lines: Iterable[Written]) -> list[str]:
    return [f"# set aside in round {line.round}: {line.text}" for line in lines]


def read_set_aside(script: str) -> tuple[Written, ...]:
    return tuple(Written(text.strip(), int(number)) for number, text in _SET_ASIDE.findall(script))


def _signed(modifier: int) -> str:
    return f" {modifier:+d}" if modifier else ""

"""The machine as a player: it moves and rolls for the sides handed to it."""

from __future__ import annotations

from typing import TYPE_CHECKING

from combatkit.analysis.jobs import Job, watch
from combatkit.analysis.tactics.choosing import chooser
from combatkit.analysis.tactics.names import Tactics, read_tactics, side_named
from combatkit.analysis.tactics.plans import rehearsed
from combatkit.engine.core.moves import Move
from combatkit.engine.core.rolls import Roll
from combatkit.engine.core.steps import Choice, Over
from combatkit.engine.history.history import History
from combatkit.engine.history.snapshots import Snapshot
from combatkit.errors import InputError
from combatkit.messages import tr

if TYPE_CHECKING:
    from combatkit.analysis.advice import Advice

_LINES_A_PAUSE = 20
_LINES_AT_ONCE = 200
_EFFORT = 0.5
"""Of a search for one move, against that of `advice`: someone is waiting for it."""


class Opponent:
    def __init__(self, history: History) -> None:
        self.history = history
        self.sides: dict[str, Tactics] = {}
        self.unsolved: set[str] = set()
        """The sides whose last best move came from search, since best play could not be solved."""

    @property
    def named_sides(self) -> dict[str, str]:
        """What can be saved: each side's tactics, as `hand_over` takes them. A function has no name."""
        return {side: name for side, tactics in self.sides.items() if (name := tactics.name)}

    def hand_over(self, side: str, tactics: object = "sensible", targets: object = None) -> None:
        """None takes the side back."""
        side = side_named(side, self.history.cast.side_names)
        others = {name: how for name, how in self.sides.items() if name != side}
        if tactics is not None:
            found = read_tactics(tactics, targets, self.history.cast.side_names)
            others[side] = Tactics(found.of(side), targets=found.targets_of(side))
        self.sides = others
        self.unsolved.discard(side)

    @property
    def due(self) -> bool:
        return self._plays(self.history.now)

    @property
    def can_undo(self) -> bool:
        return self.last_own_line() is not None

    def undo(self) -> None:
        """Take back the player's last line, and whatever the machine did after it."""
        length = self.last_own_line()
        if length is None:
            if self.history.can_undo:
                raise InputError(
                    tr("There is nothing to undo of yours. Take a side back from the machine first.")
                )
            raise InputError(tr("There is nothing to undo."))
        self.history.rewind(length)

    def redo(self) -> None:
        self.history.redo()
        while self.due and self.history.can_redo:
            self.history.redo()

    def play(self) -> None:
        """Play on until the fight waits for the player."""
        while self.due:
            self.history.play(watch(self.plan(), tr("The machine is thinking…")))

    def plan(self) -> Job[str]:
        """The machine's next lines, with at most one move that takes thought."""
        trial, has_thought = self.history.branch(), False
        lines: list[str] = []
        while self._plays(now := trial.now) and len(lines) < _LINES_AT_ONCE:
            question, line = now.question, now.moves[0]
            if isinstance(question, Choice) and len(question.moves) > 1:
                tactics = self.sides[now.sides[question.who]]
                if not tactics.has_best:
                    tactics = yield from rehearsed(now.cast, tactics)
                    line = now.line(question.who, chooser(tactics, self.history.seed)(now))
                elif has_thought:
                    break
                else:
                    line, has_thought = (yield from self._best_line(now)), True
            trial.play(line)
            lines.append(line)
            if len(lines) % _LINES_A_PAUSE == 0:
                yield None
        return "\n".join(lines)

    def _best_line(self, now: Snapshot) -> Job[str]:
        yield None
        advice = yield from _thought(now)
        solved = advice.basis == "best"
        self.unsolved = self.unsolved - {advice.side} if solved else self.unsolved | {advice.side}
        assert advice.pick is not None
        return advice.line(advice.pick)

    def _plays(self, now: Snapshot) -> bool:
        question = now.stop.question
        if isinstance(question, Over) or (isinstance(question, Roll) and self.history.my_dice):
            return False
        return now.sides[question.who] in self.sides

    def last_own_line(self) -> int | None:
        snapshots = self.history.snapshots
        starts = (n for n in range(len(snapshots) - 1, 0, -1) if snapshots[n].opens or n == 1)
        return next((n for n in starts if not self._plays(snapshots[n - 1])), None)


def play_out(history: History, tactics: object = "sensible", targets: object = None) -> None:
    """Play on to the end, with dice from the seed."""
    found = read_tactics(tactics, targets, history.cast.side_names)
    if not isinstance(history.now.question, Over):
        found = watch(rehearsed(history.cast, found), tr("The machine is thinking…"))
    by_policy = chooser(found, history.seed)

    def choose(now: Snapshot) -> Move | None:
        choice = now.question
        assert isinstance(choice, Choice)
        if len(choice.moves) == 1 or found.of(now.sides[choice.who]) != "best":
            return by_policy(now)
        return watch(_thought(now), tr("The machine is thinking…")).pick

    history.play_out(choose)


def _thought(now: Snapshot) -> Job[Advice]:
    from combatkit.analysis.advice import advise

    return advise(now, effort=_EFFORT)

"""A fight in progress: its history, which only ever changes by whole lines, with undo and redo."""

from collections.abc import Callable, Iterator
from typing import Self

from combatkit.engine.book.rulebook import marked
from combatkit.engine.core import machine
from combatkit.engine.core.cast import Cast
from combatkit.engine.core.events import Event
from combatkit.engine.core.moves import Move
from combatkit.engine.core.system import System
from combatkit.engine.history import actions
from combatkit.engine.history.seeds import settled_seed
from combatkit.engine.history.snapshots import Snapshot
from combatkit.engine.script.header import Sheets, read_header, split_cell
from combatkit.engine.script.lines import LineReader
from combatkit.engine.script.referee import Referee
from combatkit.engine.script.transcript import write_script
from combatkit.errors import InputError
from combatkit.words import quoted


def plain_tactics(now: Snapshot) -> Move:
    return machine.plain_move(now.cast, now.stop)


class History:
    def __init__(self, cast: Cast, seed: int | None = None, my_dice: bool = False) -> None:
        self.cast = cast
        self.seed = settled_seed(seed)
        self.my_dice = my_dice
        self.snapshots = [actions.opening(cast)]
        self.revision = 0
        """Goes up with every change."""
        self.watchers: list[Callable[[], None]] = []
        self._undone: list[list[Snapshot]] = []
        self._reader = LineReader(cast)

    @classmethod
    def from_text(
        cls,
        system: System,
        text: str,
        *,
        seed: int | None = None,
        my_dice: bool = False,
        roster: Sheets | None = None,
        first_line: int = 1,
    ) -> Self:
        header, script = split_cell(_text(text))
        history = cls(read_header(system, header, roster, first_line), seed, my_dice)
        history.play(script, first_line + header.count("\n"))
        return history

    @property
    def now(self) -> Snapshot:
        return self.snapshots[-1]

    @property
    def script(self) -> str:
        return write_script(self.snapshots)

    @property
    def events(self) -> Iterator[Event]:
        return (event for snapshot in self.snapshots for event in snapshot.events)

    def tell(self, event: Event) -> str:
        """The event in plain text, marked if it rests on a stand-in or on dice from the seed."""
        text = event.text(self.cast.system.rulebook)
        if any(statement.kind == "stand-in" for statement in marked(event.cites)):
            text += " [stand-in]"
        return f"{text} [seed {self.seed}]" if event.throw and event.throw.drawn else text

    @property
    def can_undo(self) -> bool:
        return len(self.snapshots) > 1

    @property
    def can_redo(self) -> bool:
        return bool(self._undone)

    def play(self, text: str, first_line: int | None = None) -> None:
        """Play one line or several. If any is refused, none is played."""
        referee = Referee(self.now, self.seed, self.my_dice)
        referee.play(self._reader.script(_text(text), first_line))
        self._extend(referee.added)

    def play_out(self, chooser: Callable[[Snapshot], Move | None] = plain_tactics) -> None:
        """Play on, with dice from the seed, until the fight is over or `chooser` gives no move."""
        referee = Referee(self.now, self.seed, self.my_dice)
        referee.play_out(chooser)
        self._extend(referee.added)

    def undo(self) -> None:
        """Take back the last line."""
        if not self.can_undo:
            raise InputError("There is nothing to undo.")
        self.rewind(self._line_start(len(self.snapshots)))

    def rewind(self, length: int) -> None:
        """Go back to when the history had `length` snapshots. Redo brings the rest back, line by line."""
        end, undone = len(self.snapshots), []
        while end > length:
            start = max(length, self._line_start(end))
            undone.append(self.snapshots[start:end])
            end = start
        self.snapshots, self._undone = self.snapshots[:length], self._undone + undone
        self._changed()

    def redo(self) -> None:
        if not self._undone:
            raise InputError("There is nothing to redo.")
        self.snapshots += self._undone.pop()
        self._changed()

    def branch(self, length: int | None = None, seed: int | None = None) -> Self:
        """A separate fight that shares the first `length` snapshots of this one."""
        other = type(self)(self.cast, self.seed if seed is None else seed, self.my_dice)
        other.snapshots = self.snapshots[:length]
        return other

    def _line_start(self, end: int) -> int:
        return next((n for n in range(end - 1, 0, -1) if self.snapshots[n].opens), 1)

    def _extend(self, added: list[Snapshot]) -> None:
        if added:
            self.snapshots += added
            self._undone = []
            self._changed()

    def _changed(self) -> None:
        self.revision += 1
        for watcher in self.watchers:
            watcher()


def _text(text: object) -> str:
    if not isinstance(text, str):
        raise InputError(f"A script is text, not {quoted(type(text).__name__)}.")
    return text

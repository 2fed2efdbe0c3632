"""Playing written lines again after the past has changed, and keeping those that still fit."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress

from combatkit.engine.core.steps import Over
from combatkit.engine.history.snapshots import Snapshot
from combatkit.engine.script.lines import Line, LineReader
from combatkit.engine.script.referee import Referee
from combatkit.engine.script.transcript import Written
from combatkit.errors import InputError


class Replay:
    """A line fits if it is legal in the round that it was played in.

    Otherwise a parry from round 5 could answer a blow in round 1, and the rounds between would be lost.
    """

    def __init__(self, start: Sequence[Snapshot], seed: int, my_dice: bool) -> None:
        self.snapshots = list(start)
        self.set_aside: list[Written] = []
        self.reader = LineReader(start[-1].cast)
        self._seed, self._my_dice = seed, my_dice

    def read(self, written: Written) -> Line | None:
        with suppress(InputError):
            for line in self.reader.script(written.text, None):
                return line._replace(round=written.round, drawn=written.drawn)
        return None

    def play(self, needed: Sequence[Line], later: Iterable[Written] = ()) -> None:
        """Play the `needed` lines, or raise; then those of `later` that fit."""
        groups = self._groups(later)
        for number, group in enumerate(groups):
            self.snapshots += self._best_of(list(needed) if number == 0 else [], group)

    def _groups(self, later: Iterable[Written]) -> Iterator[list[tuple[Written, Line | None]]]:
        """Lines that must be played together. The first group, which may be empty, joins what went before."""
        system = self.snapshots[-1].cast.system
        group: list[tuple[Written, Line | None]] = []
        for written in later:
            line = self.read(written)
            word = line.move.word if line and line.move else ""
            reacts = word in system.verb and system.verb[word].optional
            in_a_run = word in system.any_order and all(
                each and line and each.move == line.move for _, each in group
            )
            if not reacts and not in_a_run:
                yield group
                group = []
            group.append((written, line))
        yield group

    def _best_of(self, needed: list[Line], group: list[tuple[Written, Line | None]]) -> list[Snapshot]:
        lines = [line for _, line in group if line]
        if len(lines) == len(group) and (whole := self._tried(needed + lines)) is not None:
            return whole
        kept, added = needed, self._played(needed)
        for written, line in group:
            if line and (longer := self._tried([*kept, line])) is not None:
                kept, added = [*kept, line], longer
            else:
                self.set_aside.append(written)
        return added

    def _tried(self, lines: list[Line]) -> list[Snapshot] | None:
        now = self.snapshots[-1]
        too_soon = lines and lines[0].move is None and (lines[0].round or 0) > now.round
        if too_soon and not isinstance(now.question, Over):
            return None
        with suppress(InputError):
            return self._played(lines)
        return None

    def _played(self, lines: list[Line]) -> list[Snapshot]:
        referee = Referee(self.snapshots[-1], self._seed, self._my_dice)
        referee.play(lines)
        return referee.added

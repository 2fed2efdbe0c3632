"""A fight in progress: its history, which only ever changes by whole lines, with undo and redo."""

from collections.abc import Callable, Collection, Iterator, Mapping
from copy import copy
from numbers import Integral
from typing import NamedTuple, Self

from combatkit.engine.book.rulebook import marked
from combatkit.engine.core import machine
from combatkit.engine.core.cast import Cast, members
from combatkit.engine.core.events import Event
from combatkit.engine.core.moves import Move
from combatkit.engine.core.system import System
from combatkit.engine.history import actions
from combatkit.engine.history.seeds import settled_seed
from combatkit.engine.history.snapshots import Snapshot, Told
from combatkit.engine.script.header import Sheets, make_cast, read_header, split_cell
from combatkit.engine.script.lines import Line, LineReader
from combatkit.engine.script.referee import Referee
from combatkit.engine.script.replay import Replay
from combatkit.engine.script.transcript import (
    PlayedLine,
    Written,
    played_lines,
    read_set_aside,
    set_aside_comments,
)
from combatkit.engine.sheets.sheet import Sheet
from combatkit.engine.sheets.yaml_text import write_yaml
from combatkit.errors import InputError
from combatkit.messages import tr, tr_n
from combatkit.words import fold, quoted


def plain_tactics(now: Snapshot) -> Move:
    return machine.plain_move(now.cast, now.stop)


class _Version(NamedTuple):
    snapshots: tuple[Snapshot, ...]
    set_aside: tuple[Written, ...]


class _Rewrite(NamedTuple):
    """A change to the past, which is undone in one step."""

    before: _Version
    after: _Version


class History:
    def __init__(self, cast: Cast, seed: int | None = None, my_dice: bool = False) -> None:
        self.seed = settled_seed(seed)
        self.seed_is_given = seed is not None
        self.my_dice = my_dice
        self.snapshots = [actions.opening(cast)]
        self.set_aside: tuple[Written, ...] = ()
        """The lines that no longer fitted when the past was corrected."""
        self.roster: Sheets = {}
        """Where the names of latecomers' sheets are looked up."""
        self.revision = 0
        """Goes up with every change."""
        self.watchers: list[Callable[[], None]] = []
        self._source: Cast | str = cast
        self._foreseen = frozenset(cast.entries)
        self._undone: list[list[Snapshot] | _Rewrite] = []
        self._rewrites: list[_Rewrite] = []
        self._reader = LineReader(cast)
        self._transcript: tuple[Snapshot | None, list[PlayedLine]] = None, []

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
        drawn: Collection[int] = (),
    ) -> Self:
        """`drawn` holds the places, from 0, of the lines whose dice once came from the seed."""
        header, script = split_cell(_text(text))
        settled = settled_seed(seed)
        history = cls(
            read_header(system, header, roster, first_line, seed=settled, my_dice=my_dice), settled, my_dice
        )
        history.seed_is_given, history.roster, history._source = seed is not None, roster or {}, header
        lines = history._reader.script(script, first_line + header.count("\n"))
        history._play([line._replace(drawn=True) if n in drawn else line for n, line in enumerate(lines)])
        history.set_aside = read_set_aside(script)
        return history

    @property
    def now(self) -> Snapshot:
        return self.snapshots[-1]

    @property
    def cast(self) -> Cast:
        return self.snapshots[0].cast

    @property
    def played(self) -> list[PlayedLine]:
        if self._transcript[0] is not self.now:
            self._transcript = self.now, played_lines(self.snapshots)
        return self._transcript[1]

    @property
    def lines(self) -> list[str]:
        return [line.text for line in self.played]

    @property
    def script_body(self) -> str:
        """All that the script has below its header."""
        return "".join(f"{line}\n" for line in (*self.lines, *set_aside_comments(self.set_aside)))

    @property
    def script(self) -> str:
        return f"{self.cast.header}---\n{self.script_body}"

    @property
    def events(self) -> Iterator[Event]:
        return (event for snapshot in self.snapshots for event in snapshot.events)

    def tell(self, event: Event) -> str:
        """The event in plain text, marked if it rests on a stand-in or on dice from the seed."""
        text = event.text(self.cast.system.rulebook)
        if any(statement.kind == "stand-in" for statement in marked(event.cites)):
            text += f" [{tr('stand-in')}]"
        return f"{text} [{tr('seed {seed}', seed=self.seed)}]" if event.throw and event.throw.drawn else text

    def play(self, text: str, first_line: int | None = None) -> None:
        """Play one line or several. If any is refused, none is played."""
        self._play(self._read(text, first_line))

    def play_out(self, chooser: Callable[[Snapshot], Move | None] = plain_tactics) -> None:
        """Play on, with dice from the seed, until the fight is over or `chooser` gives no move."""
        referee = Referee(self.now, self.seed, self.my_dice)
        referee.play_out(chooser)
        self._extend(referee.added)

    def amend(self, number: int, text: str) -> None:
        """Replace a line, counted from 1. The later lines that no longer fit are set aside."""
        played = self.played
        if isinstance(number, bool) or not isinstance(number, Integral) or not 1 <= number <= len(played):
            count = tr_n("The script has {n:,} line.", "The script has {n:,} lines.", len(played))
            raise InputError(f"{tr('There is no line {number}.', number=quoted(number))} {count}")
        # An optional move comes ahead of the dice of the line that it answers, so that is played again too.
        head = next((n for n in range(number - 2, 0, -1) if not played[n].reacts), 0)
        replay = Replay(self.snapshots[: played[head].first], self.seed, self.my_dice)
        earlier = [line for each in played[head : number - 1] if (line := replay.read(each.written))]
        replay.play([*earlier, *self._read(text)], [each.written for each in played[number:]])
        self._rewrite(replay.snapshots, sorted((*replay.set_aside, *self.set_aside), key=_round))

    def retry(self) -> None:
        """Play those of the lines set aside that fit now."""
        replay = Replay(self.snapshots, self.seed, self.my_dice)
        replay.play([], self.set_aside)
        if len(replay.set_aside) == len(self.set_aside):
            raise InputError(tr("No line that was set aside fits here. First play what the fight waits for."))
        self._rewrite(replay.snapshots, replay.set_aside)

    def discard(self) -> None:
        """Forget the lines that were set aside."""
        if self.set_aside:
            self._rewrite(self.snapshots, ())

    def add(self, entries: Mapping[str, Sheet]) -> None:
        """Bring in fighters whom the header did not foresee: at once, unless a sheet says when."""
        system, sheets, lines = self.cast.system, dict(self.cast.entries), []
        for name, sheet in entries.items():
            if name in sheets:
                raise InputError(
                    tr("{name} is in this fight already. Choose another name.", name=quoted(name))
                )
            # A line says when. A round on the sheet would hold from the start, and so undo a past victory.
            sheets[name] = sheet.model_copy(update={"arrives": "later"})
            if sheet.arrives != "later":
                is_due = not isinstance(sheet.arrives, int) or sheet.arrives <= self.now.round
                words = "enter" if is_due else f"enter round {sheet.arrives}"
                lines += [f"{member} {words}" for member in members(name, sheet)]
        cast = make_cast(
            system,
            {"rules": self.cast.rules.plain()} | {name: each.plain() for name, each in sheets.items()},
            seed=self.seed,
        )
        replay = Replay([actions.opening(cast)], self.seed, self.my_dice)
        replay.play([line for each in self.played if (line := replay.read(each.written))])
        replay.play(replay.reader.script("\n".join(lines), None))
        self._rewrite(replay.snapshots, self.set_aside)

    @property
    def known_sheets(self) -> Sheets:
        """The roster, and under any name that is still free, one more like each entry of this fight."""
        system, own = self.cast.system, {}
        bundled = set(map(fold, system.bundled))
        for name, sheet in self.cast.entries.items():
            if fold(name) not in bundled:
                fields = {
                    key: value for key, value in sheet.plain().items() if key not in ("count", "arrives")
                }
                own[name] = fields if system.side(sheet) else fields | {"side": name}
        return {**own, **self.roster}

    @property
    def sheet_names(self) -> list[str]:
        """Those from which a newcomer can be made."""
        return list(dict.fromkeys((*self.roster, *self.cast.system.bundled, *self.known_sheets)))

    @property
    def added_header(self) -> str:
        """The header's lines for the fighters who were added since the fight was made."""
        added = {
            name: sheet.plain() for name, sheet in self.cast.entries.items() if name not in self._foreseen
        }
        return write_yaml(added) if added else ""

    @property
    def can_start_again(self) -> bool:
        return self._scene_is_set < len(self.snapshots)

    def start_again(self) -> None:
        """Take back every move and roll. What the GM said before the first of them stands."""
        if not self.can_start_again:
            raise InputError(tr("The fight has not begun."))
        self._rewrite(self.snapshots[: self._scene_is_set], ())

    def resume(self, kept: "History") -> None:
        """Take over the lines and the seed that were kept of an earlier run of this same fight."""
        if self.seed_is_given and kept.seed != self.seed:
            raise InputError(tr("The fight that was kept has another seed: {seed}.", seed=kept.seed))
        first = self._source
        if isinstance(first, str):
            first = read_header(self.cast.system, first, self.roster, seed=kept.seed)
        later = [sheet for name, sheet in kept.cast.entries.items() if name not in first.entries]
        if not kept.cast.header.startswith(first.header) or not all(sheet.arrives for sheet in later):
            raise InputError(tr("The fight that was kept has other fighters or other house rules."))
        self.snapshots, self.set_aside, self.seed = list(kept.snapshots), kept.set_aside, kept.seed
        self._foreseen, self._undone, self._rewrites = frozenset(first.entries), [], []
        self._changed()

    @property
    def can_undo(self) -> bool:
        return len(self.snapshots) > 1 or self.rewritten_at is not None

    @property
    def can_redo(self) -> bool:
        return bool(self._undone)

    @property
    def rewritten_at(self) -> int | None:
        """How many snapshots the last change to the past left, if the fight has gone on from there."""
        rewrite = self._last_rewrite()
        return len(rewrite.after.snapshots) if rewrite else None

    def undo(self, length: int | None = None) -> None:
        """Take back the last line, or all after `length` snapshots, but at most one change to the past."""
        if not self.can_undo:
            raise InputError(tr("There is nothing to undo."))
        here, rewrite = len(self.snapshots), self._last_rewrite()
        floor = len(rewrite.after.snapshots) if rewrite else 1
        if length is None and here > floor:
            length = max(floor, self._line_start(here))
        if rewrite and (length is None or length < floor):
            self._take_back(floor)
            self._undone.append(rewrite)
            del self._rewrites[next(n for n, each in enumerate(self._rewrites) if each is rewrite) :]
            self._show(rewrite.before)
        else:
            self.rewind(max(floor, length or 0))

    def rewind(self, length: int) -> None:
        """Go back to when the history had `length` snapshots. Redo brings the rest back, line by line."""
        self._take_back(length)
        self._changed()

    def redo(self) -> None:
        if not self._undone:
            raise InputError(tr("There is nothing to redo."))
        undone = self._undone.pop()
        if isinstance(undone, _Rewrite):
            self._rewrites.append(undone)
            self._show(undone.after)
        else:
            self.snapshots += undone
            self._changed()

    def branch(self, length: int | None = None, seed: int | None = None) -> Self:
        """A separate fight that shares the first `length` snapshots of this one."""
        other = copy(self)
        other.snapshots, other.seed = (
            self.snapshots[:length],
            self.seed if seed is None else settled_seed(seed),
        )
        other.set_aside = self.set_aside if length is None else ()
        other.watchers, other._undone, other._rewrites, other.revision = [], [], [], 0
        return other

    @property
    def _scene_is_set(self) -> int:
        told = (isinstance(each.action, Told) and not each.action.rolls for each in self.snapshots[1:])
        return next((n for n, is_told in enumerate(told, 1) if not is_told), len(self.snapshots))

    def _read(self, text: str, first_line: int | None = None) -> list[Line]:
        if self._reader.cast is not self.cast:
            self._reader = LineReader(self.cast)
        return self._reader.script(_text(text), first_line)

    def _play(self, lines: list[Line]) -> None:
        referee = Referee(self.now, self.seed, self.my_dice)
        referee.play(lines)
        self._extend(referee.added)

    def _line_start(self, end: int) -> int:
        return next((n for n in range(end - 1, 0, -1) if self.snapshots[n].opens), 1)

    def _take_back(self, length: int) -> None:
        end = len(self.snapshots)
        while end > length:
            start = max(length, self._line_start(end))
            self._undone.append(self.snapshots[start:end])
            end = start
        self.snapshots = self.snapshots[:length]

    def _extend(self, added: list[Snapshot]) -> None:
        if added:
            self.snapshots += added
            self._undone = []
            self._changed()

    def _last_rewrite(self) -> _Rewrite | None:
        for rewrite in reversed(self._rewrites):
            left = rewrite.after.snapshots
            if len(left) <= len(self.snapshots) and self.snapshots[len(left) - 1] is left[-1]:
                return rewrite
        return None

    def _rewrite(self, snapshots: list[Snapshot], set_aside: Collection[Written]) -> None:
        after = _Version(tuple(snapshots), tuple(set_aside))
        self._rewrites.append(_Rewrite(_Version(tuple(self.snapshots), self.set_aside), after))
        self._undone = []
        self._show(after)

    def _show(self, version: _Version) -> None:
        self.snapshots, self.set_aside = list(version.snapshots), version.set_aside
        self._changed()

    def _changed(self) -> None:
        self.revision += 1
        for watcher in self.watchers:
            watcher()


def _round(line: Written) -> int:
    return line.round


def _text(text: object) -> str:
    if not isinstance(text, str):
        raise InputError(tr("A script is text, not {kind}.", kind=quoted(type(text).__name__)))
    return text

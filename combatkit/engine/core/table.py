"""A position, and the working copy of it that rules read and change."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, Any, Generic, NamedTuple, TypeAlias, TypeVar

from combatkit.engine.book.rulebook import Cite
from combatkit.engine.core.events import Notes
from combatkit.engine.core.steps import Step

if TYPE_CHECKING:
    from combatkit.engine.core.cast import Cast

SheetT = TypeVar("SheetT")
TracksT = TypeVar("TracksT")
BoardT = TypeVar("BoardT")
RulesT = TypeVar("RulesT")


class Position(NamedTuple):
    """Everything, life aside, on which the rest of the fight depends."""

    tracks: tuple[Any, ...]
    board: Any
    out: frozenset[int]
    skips: frozenset[int]
    agenda: tuple[Step, ...]
    order: tuple[int, ...] | None
    """None while a simulation keeps it, and `taken`, beside the position."""
    taken: int = 0


class OrderHidden(Exception):
    """A rule has touched a hidden order. The simulation puts it back, and takes the step again."""


class Table(Generic[SheetT, TracksT, BoardT, RulesT]):
    """Fighters are numbered in header order.

    `tracks` holds a NamedTuple a fighter, and `board` whatever hashable state they share.
    """

    __slots__ = (
        "_next",
        "_order",
        "_taken",
        "agenda",
        "board",
        "cast",
        "names",
        "notes",
        "out",
        "rules",
        "sheets",
        "skips",
        "tracks",
    )

    def __init__(self, cast: Cast, position: Position, notes: Notes | None = None) -> None:
        self.cast = cast
        self.names = cast.names
        self.sheets: tuple[SheetT, ...] = cast.sheets
        self.rules: RulesT = cast.rules
        self.tracks: tuple[TracksT, ...] = position.tracks
        self.board: BoardT = position.board
        self.out = position.out
        self.skips = position.skips
        self.agenda = position.agenda
        self._order = position.order
        self._taken = position.taken
        self.notes = notes or Notes()
        self._next: tuple[Step, ...] = ()

    @property
    def order(self) -> tuple[int, ...]:
        """The order of play: header order unless the rules set another, and empty while it is not known."""
        return self._shown_order()

    @order.setter
    def order(self, order: tuple[int, ...]) -> None:
        self._shown_order()
        self._order = order

    @property
    def taken(self) -> int:
        """How many places in the order `InOrder` has dealt in this round, the turn under way included."""
        self._shown_order()
        return self._taken

    @taken.setter
    def taken(self, taken: int) -> None:
        self._shown_order()
        self._taken = taken

    @property
    def order_hidden(self) -> bool:
        return self._order is None

    def _shown_order(self) -> tuple[int, ...]:
        if self._order is None:
            raise OrderHidden
        return self._order

    @property
    def standing(self) -> list[int]:
        out = self.out
        return [who for who in range(len(self.names)) if who not in out]

    def enemies(self, who: int) -> list[int]:
        """Those standing on other sides, in header order."""
        own, out = self.cast.sides[who], self.out
        return [other for other, side in enumerate(self.cast.sides) if side != own and other not in out]

    def allies(self, who: int) -> list[int]:
        """The others standing on the same side, in header order."""
        sides = self.cast.sides
        return [other for other in self.standing if sides[other] == sides[who] and other != who]

    def set(self, who: int, **changes: object) -> None:
        tracks: Any = self.tracks
        self.tracks = (*tracks[:who], tracks[who]._replace(**changes), *tracks[who + 1 :])

    def then(self, *steps: Step) -> None:
        """Do these next, in the order given, ahead of what was already waiting."""
        self._next += steps

    def cancel(self, unwanted: Callable[[Step], bool]) -> None:
        """Drop steps that were waiting."""
        self.agenda = tuple(step for step in self.agenda if not unwanted(step))

    def knock_out(self, who: int, by: int | None = None) -> None:
        if who not in self.out:
            self.out |= {who}
            self.skips -= {who}
            self.cast.system.fell(self, who, by)

    def say(self, text: str, *cites: Cite) -> None:
        """Add an event to the log."""
        self.notes.log("rule", text, *cites)

    def add(self, text: str, *cites: Cite) -> None:
        """Add a sentence to the event just logged."""
        self.notes.append(text, *cites)

    def tally(self, name: str, change: int = 0, who: int | None = None) -> int:
        """Add to a count, and return it. A tally may affect the log and other tallies, and nothing else."""
        count = self.notes.tallies.get((name, who), 0) + change
        if change:
            self.notes.tallies = {**self.notes.tallies, (name, who): count}
        return count

    def commit(self) -> None:
        """Put the steps named by `then` on the agenda. The machine calls this between steps."""
        if self._next:
            self.agenda, self._next = self._next + self.agenda, ()

    def position(self) -> Position:
        return Position(self.tracks, self.board, self.out, self.skips, self.agenda, self._order, self._taken)


AnyTable: TypeAlias = Table[Any, Any, Any, Any]

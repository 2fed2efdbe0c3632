"""A position, and the working copy of it that rules read and change."""

from __future__ import annotations

from collections.abc import Callable
from functools import lru_cache
from typing import TYPE_CHECKING, Any, Generic, NamedTuple, TypeAlias, TypeVar

from combatkit.engine.book.rulebook import Cite
from combatkit.engine.core.events import Notes
from combatkit.engine.core.steps import Step
from combatkit.messages import Text, msg

if TYPE_CHECKING:
    from combatkit.engine.core.cast import Cast

SheetT = TypeVar("SheetT")
TracksT = TypeVar("TracksT")
BoardT = TypeVar("BoardT")
RulesT = TypeVar("RulesT")

Arrivals: TypeAlias = tuple[tuple[int, int | None], ...]
"""Those yet to come, each with the rounds still to begin until then, or None to wait for the GM."""


class Position(NamedTuple):
    """Everything, life aside, on which the rest of the fight depends."""

    tracks: tuple[Any, ...]
    board: Any
    out: frozenset[int]
    skips: frozenset[int]
    agenda: tuple[Step, ...]
    order: tuple[int, ...]
    """The order of play: header order unless the rules set another, and empty while it is not known."""
    taken: int
    """How many places in the order `InOrder` has dealt in this round, the turn under way included."""
    bands: tuple[int, ...]
    """How many of the system's thresholds each fighter's life has reached."""
    sides: tuple[str, ...]
    arrivals: Arrivals
    before_end: Position | None = None
    """Of a finished fight: where it goes on from, should the GM bring someone in."""


class Table(Generic[SheetT, TracksT, BoardT, RulesT]):
    """Fighters are numbered in header order.

    `tracks` holds a NamedTuple a fighter, and `board` whatever hashable state they share.
    """

    __slots__ = (
        "agenda",
        "arrivals",
        "bands",
        "before_end",
        "board",
        "cast",
        "logging",
        "names",
        "notes",
        "order",
        "out",
        "queued",
        "rules",
        "sheets",
        "sides",
        "skips",
        "taken",
        "tracks",
    )

    def __init__(self, cast: Cast, position: Position, notes: Notes | None = None) -> None:
        self.cast = cast
        self.names = cast.names
        self.sheets: tuple[SheetT, ...] = cast.sheets
        self.rules: RulesT = cast.rules
        self.tracks: tuple[TracksT, ...]
        self.board: BoardT
        (
            self.tracks, self.board, self.out, self.skips, self.agenda, self.order, self.taken,
            self.bands, self.sides, self.arrivals, self.before_end,
        ) = position  # fmt: skip
        self.notes = notes or Notes()
        self.logging = self.notes.events is not None
        """False in a simulation, where a rule may spare itself the making of its messages."""
        self.queued: tuple[Step, ...] = ()
        """What `then` has named. The machine puts it on the agenda between steps."""

    @property
    def standing(self) -> list[int]:
        return _standing(len(self.names), self.out).copy()

    @property
    def waiting(self) -> frozenset[int]:
        """Those yet to arrive. They count as out."""
        return frozenset(who for who, _ in self.arrivals)

    @property
    def fallen(self) -> frozenset[int]:
        """Those who were in the fight, and are now out of it."""
        return self.out - self.waiting if self.arrivals else self.out

    @property
    def sides_fighting(self) -> frozenset[str]:
        """The sides with someone standing who is not helpless."""
        helpless, able = self.cast.system.helpless, self.standing
        if helpless:
            able = [who for who in able if not self.at_or_below(who, helpless)]
        return frozenset(map(self.sides.__getitem__, able))

    def enemies(self, who: int) -> list[int]:
        """Those standing on other sides, in header order."""
        return _camps(self.sides, self.out, self.sides[who])[1].copy()

    def allies(self, who: int) -> list[int]:
        """The others standing on the same side, in header order."""
        return [ally for ally in _camps(self.sides, self.out, self.sides[who])[0] if ally != who]

    def colour(self, who: int) -> int:
        """Which of the side colours is this fighter's."""
        return self.cast.side_colour(self.sides[who])

    def at_or_below(self, who: int, threshold: str) -> bool:
        """Has this fighter's life come down to one of `System.thresholds`? False if they have no such one."""
        band = self.cast.band_named[who].get(threshold)
        return band is not None and self.bands[who] >= band

    def set(self, who: int, **changes: object) -> None:
        tracks: list[Any] = list(self.tracks)
        kind, values = type(tracks[who]), list(tracks[who])
        for name, value in changes.items():
            if name not in kind._fields:
                raise AttributeError(f"{kind.__name__} has no track called {name}")
            values[kind._fields.index(name)] = value
        tracks[who] = tuple.__new__(kind, values)
        self.tracks = tuple(tracks)

    def then(self, *steps: Step) -> None:
        """Do these next, in the order given, ahead of what was already waiting."""
        self.queued += steps

    def cancel(self, unwanted: Callable[[Step], bool]) -> None:
        """Drop steps that were waiting."""
        self.agenda = tuple(step for step in self.agenda if not unwanted(step))

    def knock_out(self, who: int, by: int | None = None) -> None:
        if who not in self.out:
            self.out |= {who}
            self.skips -= {who}
            self.cast.system.fell(self, who, by)

    def enter(self, who: int) -> None:
        """Bring in someone who is yet to arrive, or bring back someone who is out."""
        if who not in self.out:
            return
        name = self.names[who]
        if who in self.waiting:
            self.say(msg("{name} joins the fight.", name=name))
        else:
            self.say(msg("{name} is back in the fight.", name=name))
        self.arrivals = tuple(arrival for arrival in self.arrivals if arrival[0] != who)
        self.agenda = tuple(step.admitting(who) for step in self.agenda if not step.involves(self.out))
        self.out -= {who}
        self.cast.system.entered(self, who)

    def change_side(self, who: int, side: str) -> None:
        """`side` is one of `cast.side_names`."""
        self.sides = (*self.sides[:who], side, *self.sides[who + 1 :])
        self.cast.system.changed_side(self, who)

    def say(self, text: Text, *cites: Cite) -> None:
        """Add an event to the log."""
        if self.logging:
            self.notes.log("rule", text, *cites)

    def add(self, text: Text, *cites: Cite) -> None:
        """Add a sentence to the event just logged."""
        if self.logging:
            self.notes.append(text, *cites)

    def tally(self, name: str, change: int = 0, who: int | None = None) -> int:
        """Add to a count, and return it. A tally may affect the log and other tallies, and nothing else."""
        count = self.notes.tallies.get((name, who), 0) + change
        if change:
            self.notes.tallies = {**self.notes.tallies, (name, who): count}
        return count

    def position(self) -> Position:
        fields = (
            self.tracks, self.board, self.out, self.skips, self.agenda, self.order, self.taken,
            self.bands, self.sides, self.arrivals, self.before_end,
        )  # fmt: skip
        return tuple.__new__(Position, fields)


AnyTable: TypeAlias = Table[Any, Any, Any, Any]


@lru_cache(maxsize=4096)
def _standing(fighters: int, out: frozenset[int]) -> list[int]:
    return [who for who in range(fighters) if who not in out]


@lru_cache(maxsize=4096)
def _camps(sides: tuple[str, ...], out: frozenset[int], side: str) -> tuple[list[int], list[int]]:
    """Those standing on this side, and on any other."""
    camps: tuple[list[int], list[int]] = [], []
    for who in _standing(len(sides), out):
        camps[sides[who] != side].append(who)
    return camps

"""What happened to each kind of fighter over many trials: falls, losses, and what they never used."""

from collections import defaultdict
from collections.abc import Hashable, Iterator
from statistics import fmean, stdev
from typing import Any, NamedTuple

from combatkit.analysis.likeness import likeness
from combatkit.engine.core import machine
from combatkit.engine.core.system import System
from combatkit.engine.core.table import AnyTable, Table
from combatkit.prep.balance.lineups import Lineup, side_of
from combatkit.prep.balance.trials import Leg
from combatkit.prep.shapes import shapes_of

_STANDARD_ERRORS = 1.96


class Loss(NamedTuple):
    """One fighter's store of something: what they start with, and the mean that they lose."""

    start: float
    lost: float
    error: float = 0.0


class Usage:
    """Allies whose sheets fight alike are counted together, so they get the same figures."""

    def __init__(self, lineup: Lineup) -> None:
        cast, system = lineup.cast, lineup.cast.system
        self._cast = cast
        self._kinds = {
            name: (side_of(system, name, sheet), likeness(system, sheet))
            for name, sheet in cast.entries.items()
        }
        self.opening: AnyTable = Table(cast, machine.start(cast).position)
        carried = {
            field
            for who in range(len(cast.names))
            for field, value in system.carried(self.opening, who).items()
            if type(value) is int and value
        }
        self.tracks = [track for track in system.tracks if track.name in carried]
        """Those that are spent and not merely used: a survivor takes them into the next fight."""
        self.rounds: list[int] = []
        self.moves = 0
        self._falls: defaultdict[Hashable, list[bool]] = defaultdict(list)
        self._starts: defaultdict[Hashable, list[int]] = defaultdict(list)
        self._left: defaultdict[Hashable, list[int]] = defaultdict(list)
        self._used: set[tuple[Hashable, str]] = set()

    def add(self, leg: Leg) -> None:
        kinds, end = [self._kind(name) for name in leg.cast.names], leg.ending
        fallen, life = end.table.fallen, self._cast.system.life.name
        for who, kind in enumerate(kinds):
            self._falls[kind].append(who in fallen)
            self._starts[kind].append(leg.cast.life[who])
            self._left[kind, life].append(end.life[who])
            for track in self.tracks:
                self._left[kind, track.name].append(track.value(end.table, who))
        self._used.update((kinds[who], move.thing) for who, move in leg.moves)
        self.rounds.append(end.rounds)
        self.moves += len(leg.moves) + 1

    def falls(self) -> list[float]:
        return [fmean(self._falls[self._kind(name)]) for name in self._cast.names]

    def life(self) -> list[Loss]:
        kinds, life = map(self._kind, self._cast.names), self._cast.system.life.name
        return [Loss(start := fmean(self._starts[k]), start - fmean(self._left[k, life])) for k in kinds]

    def spent(self) -> dict[str, list[Loss]]:
        """By track, life aside, and then by fighter."""
        return {
            track.name: [
                _loss(track.value(self.opening, who), self._left[self._kind(name), track.name])
                for who, name in enumerate(self._cast.names)
            ]
            for track in self.tracks
        }

    def unused(self) -> dict[str, list[str]]:
        """By entry, the weapons, abilities and the like that no move named."""
        system = self._cast.system
        unused = {
            name: [thing for thing in gear(system, sheet) if (self._kinds[name], thing) not in self._used]
            for name, sheet in self._cast.entries.items()
            if sheet.arrives != "later"
        }
        return {name: things for name, things in unused.items() if things}

    def _kind(self, fighter: str) -> Hashable:
        """A member of a count has the entry's name and a number."""
        return self._kinds.get(fighter) or self._kinds[fighter.rpartition(" ")[0]]


def gear(system: System, sheet: Any) -> Iterator[str]:
    """The things that a move can name and that have figures of their own on the sheet."""
    things, values = system.things(sheet), {name.rstrip("_"): value for name, value in sheet}
    for field, shape in shapes_of(system.sheet).items():
        if shape.kind == "named" or (shape.kind == "list" and shape.inner.kind == "record"):
            names = (getattr(entry, "name", entry) for entry in values[field] or ())
            yield from (things[name] for name in names if isinstance(name, str) and name in things)


def _loss(start: int, left: list[int]) -> Loss:
    return Loss(start, start - fmean(left), _STANDARD_ERRORS * stdev(left) / len(left) ** 0.5)

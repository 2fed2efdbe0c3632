"""Each side's chance to win."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import Self, TypeAlias

import numpy as np

from combatkit.analysis.arrays import Array
from combatkit.analysis.exact.answers import solved
from combatkit.analysis.jobs import Job, finish
from combatkit.analysis.limits import TooBig
from combatkit.analysis.progress import watch
from combatkit.analysis.sampling.estimates import margin, sample
from combatkit.analysis.tactics.names import TACTICS, Tactics, read_tactics, side_named
from combatkit.engine.core.cast import Cast
from combatkit.engine.core.moves import Move
from combatkit.engine.core.steps import Over
from combatkit.engine.history import actions
from combatkit.engine.history.snapshots import Snapshot
from combatkit.errors import InputError
from combatkit.view.cells import Chance
from combatkit.view.markup import Html, h
from combatkit.view.static import static_bar, static_frame, static_table, text_table
from combatkit.words import give_or_take, percent, plural


@dataclass(frozen=True, repr=False)
class Odds:
    """`odds[side]` is that side's chance to win."""

    wins: dict[str, float]
    draw: float
    tactics: Tactics = "plain"
    error: float = 0.0
    """The 95% half-width of the least certain figure; 0 when exact."""
    fights: int | None = None
    """How many were simulated; None when exact."""

    @classmethod
    def from_endings(cls, sides: Sequence[str], endings: Array, tactics: Tactics = "plain") -> Self:
        *wins, draw = endings.tolist()
        return cls(dict(zip(sides, wins, strict=True)), draw, tactics)

    @classmethod
    def from_fights(cls, sides: Sequence[str], endings: Array) -> Self:
        fights, counts = len(endings), np.bincount(endings, minlength=len(sides) + 1)
        *wins, draw = (counts / (fights or np.nan)).tolist()
        error = max(margin(share, fights) for share in (*wins, draw))
        return cls(dict(zip(sides, wins, strict=True)), draw, "plain", error, fights)

    @property
    def exact(self) -> bool:
        return self.fights is None

    @property
    def basis(self) -> str:
        """Such as `best play, exact`."""
        if self.fights is None:
            return f"{TACTICS[self.tactics]}, exact"
        fights = plural(self.fights, "simulated fight")
        return f"{TACTICS[self.tactics]}, {give_or_take(self.error)} from {fights}"

    def score(self, side: str) -> float:
        """What best play seeks: the chance to win, with a draw counting half."""
        return self[side] + self.draw / 2

    def __getitem__(self, side: str) -> float:
        return self.wins[side if side in self.wins else side_named(side, self.wins)]

    def __iter__(self) -> Iterator[str]:
        return iter(self.wins)

    def keys(self) -> list[str]:
        return list(self.wins)

    def bars(self) -> Html:
        """A static table of each side's bar."""
        bars = [(side, static_bar(win, side=n)) for n, (side, win) in enumerate(self.wins.items())]
        drawn = [(h("i", "a draw"), percent(self.draw))] if self.draw else []
        return static_table([{"side": side, "chance to win": bar} for side, bar in (*bars, *drawn)])

    @property
    def _subtitle(self) -> str:
        return f"By {self.basis}." + ("" if self.exact else " The fight is too big to solve exactly.")

    def __repr__(self) -> str:
        chances = [*self.wins.items(), *([("(a draw)", self.draw)] if self.draw else [])]
        rows = [{"side": side, "chance to win": Chance(chance)} for side, chance in chances]
        return f"{text_table(rows)}\n{self._subtitle}"

    def _repr_html_(self) -> str:
        return str(static_frame("The odds", self.bars(), subtitle=self._subtitle))


Start: TypeAlias = Cast | Snapshot


def moment_of(start: Start) -> Snapshot:
    return actions.opening(start) if isinstance(start, Cast) else start


def odds(start: Start, tactics: str = "plain", progress: bool = False) -> Odds:
    """Plain odds are exact if the fight is small enough, else simulated. Best odds are exact or refused.

    With `progress`, long work shows a bar.
    """
    job = _odds(moment_of(start), read_tactics(tactics))
    return watch(job, "Working out the odds") if progress else finish(job)


def _odds(now: Snapshot, tactics: Tactics) -> Job[Odds]:
    if tactics == "plain":
        return (yield from plain_odds([now]))[0]
    if len(now.cast.side_names) > 2:
        raise InputError('Best play is defined for two sides only. Use tactics="plain".')
    try:
        return (yield from best_odds([now]))[0][0]
    except TooBig:
        raise InputError(
            'This fight is too big to solve for best play. Use tactics="plain", or advice() to compare moves.'
        ) from None


def best_odds(snapshots: Sequence[Snapshot]) -> Job[tuple[list[Odds], list[Move | None]]]:
    """Also the best move at each snapshot that has several. Raises `TooBig` if best play cannot be solved."""
    sides = snapshots[0].cast.side_names
    if len(sides) > 2:
        raise TooBig
    endings, moves = yield from solved(snapshots, choosing=True)
    return [Odds.from_endings(sides, row, "best") for row in endings], moves


def exact_odds(snapshots: Sequence[Snapshot]) -> Job[list[Odds]]:
    """By plain tactics. Raises `TooBig` if they cannot be solved."""
    endings, _ = yield from solved(snapshots, choosing=False)
    return [Odds.from_endings(snapshots[0].cast.side_names, row) for row in endings]


def simulated_odds(snapshots: Sequence[Snapshot], effort: float = 1) -> Job[list[Odds]]:
    """A fight that is over needs no simulating."""
    sides = snapshots[0].cast.side_names
    going = [now for now in snapshots if not isinstance(now.question, Over)]
    samples = iter((yield from sample(going, effort)) if going else ())
    return [
        Odds({side: float(side == end.winner) for side in sides}, float(end.winner is None))
        if isinstance(end := now.question, Over)
        else Odds.from_fights(sides, next(samples).endings)
        for now in snapshots
    ]


def plain_odds(snapshots: Sequence[Snapshot]) -> Job[list[Odds]]:
    with suppress(TooBig):
        return (yield from exact_odds(snapshots))
    return (yield from simulated_odds(snapshots))

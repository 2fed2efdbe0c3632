"""Each side's chance to win."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from typing import Self

import numpy as np

from combatkit.analysis.arrays import Array
from combatkit.analysis.exact.solver import solved
from combatkit.analysis.jobs import Job, finish, watch
from combatkit.analysis.limits import TooBig, headline_error
from combatkit.analysis.sampling.estimates import Precision, margin, sample
from combatkit.analysis.starts import Start, snapshot_of
from combatkit.analysis.tactics.names import BEST, SENSIBLE, Tactics, side_named
from combatkit.analysis.tactics.plan_words import plan_words
from combatkit.displays import Displayed
from combatkit.engine.core.cast import Cast
from combatkit.engine.core.steps import Over
from combatkit.engine.history.snapshots import Snapshot
from combatkit.errors import InputError
from combatkit.messages import Text, msg, msg_n, tr, tr_n
from combatkit.words import give_or_take

_MOST_REMARKS = 6


@dataclass(frozen=True, repr=False)
class Odds(Displayed):
    """`odds[side]` is that side's chance to win."""

    wins: dict[str, float]
    draw: float
    tactics: Tactics = SENSIBLE
    error: float = 0.0
    """The 95% half-width of the least certain figure; 0 when exact."""
    fights: int | None = None
    """How many were simulated; None when exact."""
    known: bool = True
    """False if the error is too wide for a headline."""
    remarks: tuple[Text, ...] = field(default=(), compare=False)
    """The plans that the figures assume, and what they leave out."""

    @classmethod
    def from_endings(cls, sides: Sequence[str], endings: Array, tactics: Tactics) -> Self:
        *wins, draw = endings.tolist()
        return cls(dict(zip(sides, wins, strict=True)), draw, tactics)

    @classmethod
    def from_fights(cls, sides: Sequence[str], endings: Array, tactics: Tactics, fighters: int) -> Self:
        fights, counts = len(endings), np.bincount(endings, minlength=len(sides) + 1)
        *wins, draw = (counts / (fights or np.nan)).tolist()
        error = max(margin(share, fights) for share in (*wins, draw))
        known = error <= headline_error(fighters)
        return cls(dict(zip(sides, wins, strict=True)), draw, tactics, error, fights, known)

    @property
    def exact(self) -> bool:
        return self.fights is None

    @property
    def basis(self) -> str:
        """Such as `best play, exact`."""
        if self.fights is None:
            return tr("{tactics}, exact", tactics=self.tactics.words)
        return tr_n(
            "{tactics}, {error} from {n:,} simulated fight",
            "{tactics}, {error} from {n:,} simulated fights",
            self.fights,
            tactics=self.tactics.words,
            error=give_or_take(self.error),
        )

    def score(self, side: str) -> float:
        """What best play seeks: the chance to win, with a draw counting half."""
        return self[side] + self.draw / 2

    def __getitem__(self, side: str) -> float:
        return self.wins[side if side in self.wins else side_named(side, self.wins)]

    def __iter__(self) -> Iterator[str]:
        return iter(self.wins)

    def keys(self) -> list[str]:
        return list(self.wins)


def odds(
    start: Start,
    tactics: Tactics = SENSIBLE,
    progress: bool = False,
    error: Precision = None,
    exact: float = 1,
) -> Odds:
    """As `odds_of`, for one start. With `progress`, long work shows a bar."""
    now = snapshot_of(start)
    job = odds_of([now], tactics, error, exact)
    with refusing_best(now.cast):
        (found,) = watch(job, tr("Working out the odds")) if progress else finish(job)
    plans = () if isinstance(now.question, Over) else plan_words(now.cast, tactics)
    return replace(found, remarks=(*plans, *remarks_on(now)))


def odds_of(
    snapshots: Sequence[Snapshot],
    tactics: Tactics = SENSIBLE,
    error: Precision = None,
    exact: float = 1,
    effort: float = 1,
) -> Job[list[Odds]]:
    """Exact if the fight can be solved within the share `exact` of the budget, else simulated.

    Best play cannot be simulated, so it is exact or raises `TooBig`.
    """
    if exact or tactics.has_best:
        try:
            return (yield from exact_odds(snapshots, tactics, exact))
        except TooBig:
            if tactics.has_best:
                raise
    return (yield from simulated_odds(snapshots, tactics, error, effort))


def exact_odds(snapshots: Sequence[Snapshot], tactics: Tactics = BEST, share: float = 1) -> Job[list[Odds]]:
    """One solve serves them all. Raises `TooBig` if there can be none."""
    sides = snapshots[0].cast.side_names
    going = [now for now in snapshots if not isinstance(now.question, Over)]
    endings = iter((yield from solved(going, tactics, share)).endings if going else ())
    return [ended(now, tactics) or Odds.from_endings(sides, next(endings), tactics) for now in snapshots]


def simulated_odds(
    snapshots: Sequence[Snapshot],
    tactics: Tactics = SENSIBLE,
    error: Precision = None,
    effort: float = 1,
    seed: int = 0,
) -> Job[list[Odds]]:
    """See `sample` for when it stops."""
    cast = snapshots[0].cast
    going = [now for now in snapshots if not isinstance(now.question, Over)]
    samples = iter((yield from sample(going, tactics, error, effort, seed)) if going else ())
    return [
        ended(now, tactics)
        or Odds.from_fights(cast.side_names, next(samples).endings, tactics, len(cast.names))
        for now in snapshots
    ]


def ended(now: Snapshot, tactics: Tactics) -> Odds | None:
    """The odds of a fight that is over."""
    if not isinstance(end := now.question, Over):
        return None
    return Odds(
        {side: float(side == end.winner) for side in now.cast.side_names}, float(not end.winner), tactics
    )


def remarks_on(now: Snapshot) -> tuple[Text, ...]:
    """What any odds of this fight leave out."""
    entries, names = now.cast.entries.items(), now.cast.names
    remarks = [
        msg("{name}: {remark}", name=name, remark=each) for name, own in entries for each in own.caveats
    ]
    remarks += [
        msg("{name} waits for the GM's word, and is left out of the odds.", name=names[who])
        for who, rounds in now.stop.position.arrivals
        if rounds is None
    ]
    if (more := len(remarks) - _MOST_REMARKS) > 0:
        remarks[-more:] = [msg_n("There is {n} more of the kind.", "There are {n} more of the kind.", more)]
    return tuple(remarks)


@contextmanager
def refusing_best(cast: Cast) -> Iterator[None]:
    """Tells the user why best play was not solved."""
    try:
        yield
    except TooBig:
        if len(cast.side_names) > 2:
            raise InputError(tr('Best play is defined for two sides only. Use tactics="sensible".')) from None
        raise InputError(
            tr(
                "This fight is too big to solve for best play. "
                'Use tactics="sensible", or advice() to compare moves.'
            )
        ) from None

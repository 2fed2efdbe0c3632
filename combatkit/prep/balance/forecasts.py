"""What one fight is likely to bring: who wins, who falls, how long it takes, and what it costs."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from combatkit.analysis.costs import Outlook, outlook
from combatkit.analysis.odds import Odds, odds
from combatkit.analysis.sampling.estimates import margin
from combatkit.analysis.tactics.names import read_tactics
from combatkit.engine.core.cast import Cast
from combatkit.engine.history.history import History
from combatkit.prep.balance.lineups import Lineup

# The solver follows life alone, so other tracks are read off whole fights, within this much work.
_MOST_FIGHTS, _MOST_ACTIONS = 400, 8_000
_STANDARD_ERRORS = 1.96


class Cost(NamedTuple):
    """One fighter's store of something: what they start with, and the mean that they lose."""

    start: int
    lost: float
    error: float = 0.0


@dataclass(frozen=True)
class Forecast:
    lineup: Lineup
    odds: Odds
    outlook: Outlook
    """Always by plain tactics."""
    spent: dict[str, list[Cost]]
    """By track, life aside, and then by fighter."""
    spent_fights: int

    @property
    def life(self) -> list[Cost]:
        cast = self.lineup.cast
        left = self.outlook.life
        return [Cost(start, start - left[name]) for name, start in zip(cast.names, cast.life, strict=True)]

    @property
    def falls_error(self) -> float:
        fights = self.outlook.fights
        return max(margin(share, fights) for share in self.outlook.falls.values()) if fights else 0.0


def forecast(lineup: Lineup, tactics: object) -> Forecast:
    best = odds(lineup.cast, "best") if read_tactics(tactics) == "best" else None
    plain = outlook(lineup.cast)
    return Forecast(lineup, best or plain.odds, plain, *_spent(lineup.cast))


def _spent(cast: Cast) -> tuple[dict[str, list[Cost]], int]:
    """A track is spent, and not merely used, if a survivor takes it into the next fight."""
    opening, everyone = History(cast, 0).now.table, range(len(cast.names))
    carried = {
        field
        for who in everyone
        for field, value in cast.system.carried(opening, who).items()
        if type(value) is int and value
    }
    tracks = [track for track in cast.system.tracks if track.name in carried]
    if not tracks:
        return {}, 0
    ends: list[list[list[int]]] = []
    actions = 0
    while len(ends) < 2 or (len(ends) < _MOST_FIGHTS and actions < _MOST_ACTIONS):
        history = History(cast, seed=len(ends))
        history.play_out()
        actions += history.now.actions
        end = history.now.table
        ends.append([[track.value(end, who) for who in everyone] for track in tracks])
    left, errors = np.mean(ends, axis=0), _STANDARD_ERRORS * np.std(ends, axis=0, ddof=1) / len(ends) ** 0.5
    spent = {
        track.name: [
            Cost(start := track.value(opening, who), float(start - left[n, who]), float(errors[n, who]))
            for who in everyone
        ]
        for n, track in enumerate(tracks)
    }
    return spent, len(ends)

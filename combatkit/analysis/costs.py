"""What a fight is likely to cost, by plain tactics."""

from contextlib import suppress
from dataclasses import dataclass

from combatkit.analysis.exact.answers import expected
from combatkit.analysis.jobs import finish
from combatkit.analysis.limits import TooBig
from combatkit.analysis.odds import Odds, Start, moment_of, odds
from combatkit.analysis.sampling.estimates import sample


@dataclass(frozen=True)
class Outlook:
    odds: Odds
    """The same as `odds` gives, and so at times exact where the other figures are not."""
    falls: dict[str, float]
    """Each fighter's chance to be out at the end."""
    life: dict[str, float]
    """Each fighter's mean life at the end, fallen or not."""
    rounds: float
    """The mean number of the last round."""
    fights: int | None
    """How many were simulated for those three; None if they are exact."""


def outlook(start: Start) -> Outlook:
    now = moment_of(start)
    names, sides = now.cast.names, now.cast.side_names

    def by_name(figures: list[float]) -> dict[str, float]:
        return dict(zip(names, figures, strict=True))

    with suppress(TooBig):
        endings, falls, life, rounds = finish(expected(now))
        exact = Odds.from_endings(sides, endings)
        return Outlook(exact, by_name(falls.tolist()), by_name(life.tolist()), rounds, None)
    (played,) = finish(sample([now]))
    falls, life = played.fallen.mean(axis=0), played.life.mean(axis=0)
    rounds, fights = float(played.rounds.mean()), len(played.rounds)
    return Outlook(odds(now), by_name(falls.tolist()), by_name(life.tolist()), rounds, fights)

"""What one fight is likely to bring: who wins, who falls, how long it takes, and what it costs."""

from dataclasses import dataclass
from itertools import islice
from statistics import fmean

from combatkit.analysis.costs import costs
from combatkit.analysis.odds import Odds
from combatkit.analysis.tactics.names import Tactics, read_tactics
from combatkit.prep.balance.lineups import FOES, PARTY, Lineup, Plan
from combatkit.prep.balance.solving import Workers
from combatkit.prep.balance.trials import Score, trials
from combatkit.prep.balance.usage import Loss, Usage

# The solver follows life alone, so all else is read off whole fights, within this much work.
_LEAST_FIGHTS, _MOST_FIGHTS, _MOST_MOVES = 20, 400, 8_000


@dataclass(frozen=True)
class Assessment:
    """Each list is by fighter, in the order of the cast."""

    lineup: Lineup
    tactics: Tactics
    odds: Odds
    falls: list[float]
    life: list[Loss]
    rounds: float
    fights: int | None
    """How many were simulated for the falls, life and rounds; None if those are exact."""
    spent: dict[str, list[Loss]]
    unused: dict[str, list[str]]
    watched: int
    """How many fights were watched for what is spent and unused."""
    if_foes_spread: Odds | None
    if_party_plain: Odds | None
    """None where that is no change, or has no odds."""


def assess(lineup: Lineup, workers: Workers) -> Assessment:
    plan, tactics, cast = Plan((lineup,)), workers.tactics, lineup.cast
    usage, played = Usage(lineup), trials(plan, tactics)
    if lineup.has_dice:
        score = Score(plan, None)
        while not score.settled:
            score.add(legs := next(played))
            usage.add(legs[0])
            workers.reach(score.trials, score.needed)
        odds, falls, life = score.odds(tactics), usage.falls(), usage.life()
        rounds, fights = fmean(usage.rounds), odds.fights
    else:
        found = costs(cast, lineup.by_side(tactics), progress=True)
        odds, rounds, fights = found.odds, found.rounds, found.fights
        falls = [found.falls[name] for name in cast.names]
        life = [
            Loss(start, start - found.life[name]) for name, start in zip(cast.names, cast.life, strict=True)
        ]
        for (leg,) in islice(played, _MOST_FIGHTS):
            usage.add(leg)
            if usage.moves > _MOST_MOVES and len(usage.rounds) >= _LEAST_FIGHTS:
                break

    workers.reach(1, 3)

    def under(other: Tactics) -> Odds | None:
        if lineup.by_side(other) == lineup.by_side(tactics):
            return None
        (answer,) = workers.by(other).solve([plan], exact=odds.exact)
        return None if isinstance(answer, str) else answer

    can_spread = cast.sides.count(lineup.side) > 1 and tactics.of(FOES) != "best"
    return Assessment(
        lineup,
        tactics,
        odds,
        falls,
        life,
        rounds,
        fights,
        usage.spent(),
        {} if tactics.has_best else usage.unused(),
        len(usage.rounds),
        under(_changed(tactics, spread=True)) if can_spread else None,
        under(_changed(tactics, party="plain")),
    )


def _changed(tactics: Tactics, party: str | None = None, spread: bool = False) -> Tactics:
    """With another style for the party, or with the foes spreading their blows."""
    styles = {PARTY: party or tactics.of(PARTY), FOES: tactics.of(FOES)}
    targets = {PARTY: tactics.targets_of(PARTY), FOES: "spread" if spread else tactics.targets_of(FOES)}
    return read_tactics(styles, targets, styles)

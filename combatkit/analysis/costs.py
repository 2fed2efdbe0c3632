"""What a fight is likely to cost."""

from collections import defaultdict
from dataclasses import dataclass

from combatkit.analysis.arrays import Array
from combatkit.analysis.exact.lookahead import playable
from combatkit.analysis.exact.solver import expected
from combatkit.analysis.jobs import Job, finish, watch
from combatkit.analysis.likeness import likeness
from combatkit.analysis.limits import TooBig
from combatkit.analysis.odds import Odds, exact_odds, refusing_best
from combatkit.analysis.sampling.estimates import sample
from combatkit.analysis.sampling.simulation import simulating
from combatkit.analysis.starts import Start, snapshot_of
from combatkit.analysis.tactics.names import SENSIBLE, Tactics
from combatkit.engine.history.snapshots import Snapshot
from combatkit.messages import tr

_FIGHTS_OF_BEST_PLAY = 4_000


@dataclass(frozen=True)
class Costs:
    odds: Odds
    """The same as `odds` gives, and so at times exact where the other figures are not."""
    falls: dict[str, float]
    """Each fighter's chance to have fallen by the end."""
    life: dict[str, float]
    """Each fighter's mean life at the end, fallen or not."""
    rounds: float
    """The mean number of the last round."""
    fights: int | None
    """How many were simulated for those three; None if they are exact."""


def costs(
    start: Start,
    tactics: Tactics = SENSIBLE,
    error: float | None = None,
    exact: float = 1,
    progress: bool = False,
) -> Costs:
    """The arguments are as for `odds`."""
    now = snapshot_of(start)
    job = _costs(now, tactics, error, exact)
    with refusing_best(now.cast):
        return watch(job, tr("Working out the odds")) if progress else finish(job)


def _costs(now: Snapshot, tactics: Tactics, error: float | None, exact: float) -> Job[Costs]:
    odds = None
    if exact or tactics.has_best:
        try:
            (odds,) = yield from exact_odds([now], tactics, exact)
            falls, life, rounds = yield from expected(now, (yield from playable(now, tactics)), exact)
            return Costs(odds, _by_name(now, tactics, falls), _by_name(now, tactics, life), rounds, None)
        except TooBig:
            if tactics.has_best and not odds:
                raise
    if tactics.has_best:
        played = yield from simulating(now, _FIGHTS_OF_BEST_PLAY, 0, tactics)
    else:
        (played,) = yield from sample([now], tactics, error)
    odds = odds or Odds.from_fights(now.cast.side_names, played.endings, tactics, len(now.life))
    falls, life = played.fallen.mean(axis=0), played.life.mean(axis=0)
    return Costs(
        odds,
        _by_name(now, tactics, falls),
        _by_name(now, tactics, life),
        float(played.rounds.mean()),
        len(played.rounds),
    )


def _by_name(now: Snapshot, tactics: Tactics, figures: Array) -> dict[str, float]:
    """Until the fight begins, nothing but the order of typing tells equal sheets of one side apart.

    So they share their figures, as if they drew lots for their places. Plain tactics do go by that order.
    """
    cast, alike = now.cast, defaultdict(list)
    are_apart = now.actions or any(tactics.of(side) == "plain" for side in cast.side_names)
    for who, sheet in enumerate(cast.sheets):
        kind = (cast.sides[who], now.life[who], likeness(cast.system, sheet))
        alike[who if are_apart else kind].append(who)
    shared = {who: float(figures[group].mean()) for group in alike.values() for who in group}
    return {name: shared[who] for who, name in enumerate(cast.names)}

"""A plan played through one trial at a time, for what the solver cannot follow.

Between fights a party's sheets change, and dice on a sheet give every trial its own cast. Trial n throws the
same dice in any plan, so that two plans differ by what was changed and not by luck.
"""

import json
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from functools import cache, lru_cache
from itertools import count
from random import Random
from typing import NamedTuple

from combatkit.analysis.jobs import finish
from combatkit.analysis.limits import headline_error
from combatkit.analysis.odds import Odds
from combatkit.analysis.sampling.estimates import Hunch, Precision, fights_for, margin
from combatkit.analysis.sampling.playouts import Ending
from combatkit.analysis.sampling.simulation import play_out
from combatkit.analysis.tactics.names import Tactics
from combatkit.analysis.tactics.plans import rehearsed
from combatkit.engine.core.cast import Cast
from combatkit.engine.core.moves import Move
from combatkit.engine.history.party import rested, survivors
from combatkit.engine.script.header import Sheets, read_sheet, thrown
from combatkit.errors import InputError
from combatkit.messages import tr
from combatkit.prep.balance.lineups import Lineup, Plan

_LEAST_FOR_A_HEADLINE = 400
_TRIALS_A_LOOK = 100
_MOST_CASTS_KEPT = 256


class Leg(NamedTuple):
    """One fight of a trial."""

    cast: Cast
    ending: Ending
    moves: list[tuple[int, Move]]
    won: bool


def trials(plan: Plan, tactics: Tactics) -> Iterator[list[Leg]]:
    """Without end. A trial stops at the first fight that the party does not win."""
    if tactics.has_best and not plan.is_one_cast:
        raise InputError(
            tr('Best play is solved for one fight with no dice for life or count. Use tactics="sensible".')
        )
    system = plan.first.cast.system
    # Rehearsed once, with a fresh party and dice at their average, since each trial has a cast of its own.
    by_side = cache(lambda place: _rehearsed(plan.fights[place], tactics))
    joined = lru_cache(_MOST_CASTS_KEPT)(lambda place, party: _joined(plan.fights[place], json.loads(party)))
    for number in count():
        legs: list[Leg] = []
        for place, lineup in enumerate(plan.fights):
            cast = lineup.cast
            if legs:
                end = legs[-1].ending
                party = survivors(end.table, end.life, plan.fights[place - 1].side)
                cast = joined(place, json.dumps(rested(system, party, plan.rest, legs[0].cast)))
            if lineup.has_dice:
                seed = number * len(plan.fights) + place
                cast = Cast(system, thrown(system, cast.entries, seed), cast.rules)
            legs.append(_played(cast, lineup.side, by_side(place), Random(f"{number} {place}")))
            if not legs[-1].won:
                break
        yield legs


class Score:
    """How the trials so far have ended."""

    def __init__(self, plan: Plan, error: Precision) -> None:
        self._plan = plan
        self._hunch: Hunch | None
        self._hunch, error = (error, None) if isinstance(error, Hunch) else (None, error)
        self._least = 1 if error else _LEAST_FOR_A_HEADLINE
        self._headline = max(headline_error(len(lineup.cast.names)) for lineup in plan.fights)
        self._wanted = error or self._headline
        self._endings: defaultdict[str | None, int] = defaultdict(int)
        self.trials = 0

    def add(self, legs: list[Leg]) -> None:
        winner = legs[-1].ending.winner
        if len(self._plan.fights) > 1 and winner is not None:
            winner = self._plan.first.side if legs[-1].won else self._others[0]
        self._endings[winner] += 1
        self.trials += 1

    @property
    def error(self) -> float:
        return max((margin(n / self.trials, self.trials) for n in self._endings.values()), default=1.0)

    @property
    def settled(self) -> bool:
        hunch, trials = self._hunch, self.trials
        # Looked at only now and then, since every look may refute it by chance.
        if (
            hunch
            and trials
            and trials % _TRIALS_A_LOOK == 0
            and hunch.is_refuted(self._endings[hunch.side], trials, self._wanted)
        ):
            return True
        return trials >= self._least and self.error <= self._wanted

    @property
    def needed(self) -> int:
        """How many it will take in all, going by those so far."""
        shares = (n / self.trials for n in self._endings.values())
        return max(self._least, self.trials, *(fights_for(self._wanted, share) for share in shares))

    def odds(self, tactics: Tactics) -> Odds:
        """Over several fights, all the party's enemies count as its first."""
        first = self._plan.first
        wins = {side: self._endings[side] / self.trials for side in first.cast.side_names}
        draw = self._endings[None] / self.trials
        known = self.error <= self._headline
        return Odds(wins, draw, first.by_side(tactics), self.error, self.trials, known)

    @property
    def _others(self) -> list[str]:
        return [side for side in self._plan.first.cast.side_names if side != self._plan.first.side]


def trial_odds(plan: Plan, tactics: Tactics, error: Precision) -> Odds:
    score, played = Score(plan, error), trials(plan, tactics)
    while not score.settled:
        score.add(next(played))
    return score.odds(tactics)


def _rehearsed(lineup: Lineup, tactics: Tactics) -> Tactics:
    found = finish(rehearsed(lineup.cast, lineup.by_side(tactics)))
    return replace(found, plans=found.plans or ())


def _played(cast: Cast, side: str, tactics: Tactics, random: Random) -> Leg:
    moves: list[tuple[int, Move]] = []
    ending = play_out(cast, tactics, random, on_move=lambda who, move: moves.append((who, move)))
    return Leg(cast, ending, moves, ending.winner == side)


def _joined(lineup: Lineup, party: Sheets) -> Cast:
    """The lineup with these in the place of its party."""
    system, foes = lineup.cast.system, lineup.entries(party=False)
    ours = {name: read_sheet(system, {**sheet, "side": lineup.side}) for name, sheet in party.items()}
    foes_lead = next(iter(lineup.cast.entries)) in foes
    return Cast(system, foes | ours if foes_lead else ours | foes, lineup.cast.rules)

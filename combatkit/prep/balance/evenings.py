"""One fight after another: the chance to come through them all, and what is left after each."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from statistics import fmean
from typing import NamedTuple

from combatkit.analysis.odds import Odds
from combatkit.analysis.sampling.estimates import margin
from combatkit.analysis.tactics.names import Tactics
from combatkit.engine.core.system import System
from combatkit.engine.core.table import AnyTable
from combatkit.engine.history.party import read_rest
from combatkit.engine.script.header import Sheets
from combatkit.errors import InputError
from combatkit.messages import tr
from combatkit.prep.balance.lineups import Lineup, Plan, read_lineup
from combatkit.prep.balance.solving import Workers
from combatkit.prep.balance.trials import Leg, Score, trials
from combatkit.prep.balance.usage import Usage

MOST_FIGHTS = 12


class Remainder(NamedTuple):
    """What the whole party has as a fight ends, before any rest."""

    standing: float
    tracks: dict[str, float]
    """Life first."""


@dataclass
class Stage:
    """One of the fights. Chances are out of all the trials."""

    lineup: Lineup
    trials: int = 0
    reached: int = 0
    rounds: int = 0
    remainders: list[Remainder] = field(default_factory=list)
    """One for each time that it was won."""

    @property
    def through(self) -> float:
        return len(self.remainders) / self.trials

    @property
    def ends_here(self) -> float:
        return (self.reached - len(self.remainders)) / self.trials

    @property
    def win(self) -> float | None:
        """The chance once the party has got this far; None if it never did."""
        return len(self.remainders) / self.reached if self.reached else None

    @property
    def error(self) -> float | None:
        return None if self.win is None else margin(self.win, self.reached)

    @property
    def left(self) -> Remainder | None:
        """On average, after a win."""
        if not (each := self.remainders):
            return None
        tracks = {name: fmean(one.tracks[name] for one in each) for name in each[0].tracks}
        return Remainder(fmean(one.standing for one in each), tracks)


@dataclass(frozen=True)
class EveningOdds:
    plan: Plan
    tactics: Tactics
    odds: Odds
    stages: list[Stage]
    start: Remainder

    @property
    def likeliest_ends(self) -> list[int]:
        """The places of the fight that ends most evenings, and of any that is within the error of it."""
        worst = max(stage.ends_here for stage in self.stages)
        count = self.stages[0].trials
        return [
            place
            for place, stage in enumerate(self.stages)
            # The two shares come from the same trials, so the error of their gap grows with their sum.
            if stage.ends_here
            and worst - stage.ends_here <= 1.96 * ((worst + stage.ends_here) / count) ** 0.5
        ]


def read_evening(
    system: System,
    party: object,
    fights: object,
    rest: object,
    rules: object,
    roster: Sheets,
    first: object,
    as_typed: bool,
) -> Plan:
    if not isinstance(fights, list | tuple) or not 1 <= len(fights) <= MOST_FIGHTS:
        raise InputError(
            tr(
                'Give the foes as a list, with an entry for each of 1 to {most} fights: ["3 rats", "ogre"].',
                most=MOST_FIGHTS,
            )
        )
    lineups = []
    for number, foes in enumerate(fights, 1):
        try:
            lineups.append(
                read_lineup(system, party, {} if foes is None else foes, rules, roster, first, as_typed)
            )
        except InputError as refusal:
            raise InputError(tr("Fight {number}: {fault}", number=number, fault=str(refusal))) from None
    return Plan(tuple(lineups), read_rest(system, rest))


def play_evening(plan: Plan, workers: Workers) -> EveningOdds:
    first, stages = plan.first, [Stage(lineup) for lineup in plan.fights]
    usage, score, played = Usage(first), Score(plan, None), trials(plan, workers.tactics)
    party = [who for who, side in enumerate(first.cast.sides) if side == first.side]
    tracks = [track for track in usage.tracks if any(track.value(usage.opening, who) for who in party)]
    life = first.cast.system.life.name

    def remainder(table: AnyTable, lives: tuple[int, ...], standing: Iterable[int]) -> Remainder:
        whos = list(standing)
        others = {track.name: sum(track.value(table, who) for who in whos) for track in tracks}
        return Remainder(len(whos), {life: sum(lives[who] for who in whos), **others})

    def record(stage: Stage, leg: Leg) -> None:
        table = leg.ending.table
        stage.reached += 1
        stage.rounds += leg.ending.rounds
        if leg.won:
            standing = (who for who in table.standing if table.sides[who] == stage.lineup.side)
            stage.remainders.append(remainder(table, leg.ending.life, standing))

    while not score.settled:
        score.add(legs := next(played))
        for stage, leg in zip(stages, legs, strict=False):
            record(stage, leg)
        workers.reach(score.trials, score.needed)
    for stage in stages:
        stage.trials = score.trials
    start = remainder(usage.opening, first.cast.life, party)
    return EveningOdds(plan, workers.tactics, score.odds(workers.tactics), stages, start)

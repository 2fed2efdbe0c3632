"""Exact odds and simulation against icepool and d20, in CPU time: `python -m benchmarks.fights`."""

import signal
import sys
import time
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from functools import partial

import d20
import icepool

import combatkit as ck
from benchmarks.measure import Result, clear_caches, report
from benchmarks.plain_solver import first_sides_score
from combatkit.analysis.jobs import finish
from combatkit.analysis.odds import odds
from combatkit.analysis.tactics.choosing import chooser
from combatkit.analysis.tactics.names import BEST, PLAIN, SENSIBLE, Tactics
from combatkit.analysis.tactics.plans import rehearsed
from combatkit.forms.odds.frames import simulate
from tests.analysis.fights import BATTLE, DUELS, duel

# Growth in line with the job gives a ratio of 1. This leaves room for noise, and none for a square.
IN_LINE = 0.6
# Sensible tactics in a crowd seldom meet a position twice, so they run at the speed of the rules.
NO_RECURRENCE = 0.15
# A turn in a crowd has more enemies to look over.
IN_A_CROWD = 0.3
PEER_DUELS, PEER_PATIENCE = 3_000, 120.0
CHARGES = (4, 3)
"""The most attacks in a charge by each swordsman."""
SAMPLED_FIGHTS = 40
STARTERS = {
    "samopal": ("cleric", "ghoul"),
    "kobushi": ("gunslinger", "demon"),
    "oeil_noir": ("duellist", "orc"),
}


def cpu_seconds(work: Callable[[], object], best_of: int = 1) -> float:
    """From cold caches."""
    runs = []
    for _ in range(best_of):
        clear_caches()
        start = time.process_time()
        work()
        runs.append(time.process_time() - start)
    return min(runs)


def plain_wounds() -> icepool.Die:
    lands = (icepool.d20 <= 12) & (icepool.d20 > 8)
    return lands.if_else(icepool.d6 + 2, 0)


def charge_wounds(attacks: int) -> icepool.Die:
    """A charge ends at a miss or a good parry."""
    if not attacks:
        return icepool.Die([0])
    rest = charge_wounds(attacks - 1)
    parried = icepool.d20.map(
        lambda parry: 0 if parry <= 3 else rest if parry <= 8 else rest + icepool.d6 + 2
    )
    return (icepool.d20 <= 12).if_else(parried, 0).simplify()


def icepool_duel(wounds: Sequence[icepool.Die], life: int = 30) -> float:
    """The two take turns to deal these wounds."""

    def assault(lives: tuple[int, int], first: int, second: int) -> tuple[int, int]:
        alric, orc = lives
        if alric and orc:
            orc = max(0, orc - first)
            alric = max(0, alric - second) if orc else alric
        return alric, orc

    ends = icepool.map(assault, icepool.Die([(life, life)]), *wounds, star=False, repeat="inf")
    return float(ends.marginals[1].probability(0))


def d20_duels() -> None:
    """Each charges, as by sensible tactics."""
    for _ in range(PEER_DUELS):
        life, target = [30, 30], 0
        while life[target] > 0:
            target = 1 - target
            for _ in range(CHARGES[1 - target]):
                if life[target] <= 0 or d20.roll("1d20").total > 12 or (parry := d20.roll("1d20").total) <= 3:
                    break
                if parry > 8:
                    life[target] -= d20.roll("1d6+2").total


def against_icepool(tactics: Tactics, wounds: Sequence[icepool.Die]) -> Result:
    """A peer that is stopped gives a ratio that is too low."""
    short = ck.fight(
        "oeil_noir", "rules: {fumbles_from: 21}\n" + duel("oeil_noir", life=8).history.cast.header
    )
    if abs(odds(short.history.now, tactics)["Alric"] - icepool_duel(wounds, 8)) > 1e-7:
        raise AssertionError("The peer should play the same duel, fumbles aside.")
    ours = cpu_seconds(partial(exact, duel("oeil_noir"), tactics), best_of=3)
    theirs = PEER_PATIENCE
    signal.signal(signal.SIGPROF, _stop)
    with suppress(TimeoutError):
        signal.setitimer(signal.ITIMER_PROF, PEER_PATIENCE)
        theirs = cpu_seconds(partial(icepool_duel, wounds))
    signal.setitimer(signal.ITIMER_PROF, 0)
    peer = "icepool, stopped unfinished" if theirs == PEER_PATIENCE else "icepool"
    return Result(f"the duel's exact odds, by {tactics.words}", peer, ours, theirs, 530)


def _stop(*_: object) -> None:
    raise TimeoutError


def exact(fight: ck.Fight, tactics: Tactics = SENSIBLE) -> None:
    if not odds(fight.history.now, tactics).exact:
        raise AssertionError("These odds should be exact.")


def known(fight: ck.Fight) -> None:
    if odds(fight.history.now).error > 0.05:
        raise AssertionError("These odds should be good to 5 points.")


def best_play(system: str, first: str, second: str) -> Result:
    cast = ck.fight(system, f"A: {first}\nB: {second}").history.cast
    scores: list[float] = []
    ours = cpu_seconds(lambda: scores.append(odds(cast, BEST).score(cast.sides[0])))
    theirs = cpu_seconds(lambda: scores.append(first_sides_score(cast)))
    if max(scores) - min(scores) > 1e-4:
        raise AssertionError(f"The two solvers disagree: {scores}.")
    return Result(f"best play, {first} against {second}", "plain value iteration", ours, theirs, 0.5)


def simulating(fight: ck.Fight, fights: int, tactics: Tactics = SENSIBLE) -> float:
    """A group's rehearsal comes once however many fights follow, so it counts with its odds and not here."""
    tactics = finish(rehearsed(fight.history.cast, tactics))
    return cpu_seconds(partial(simulate, fight.history.now, fights, progress=False, tactics=tactics))


def against_dice(system: str, tactics: Tactics, fights: int, target: float = 1) -> Result:
    """The peer throws the dice of some ordinary fights, one call a roll, and its time is scaled up."""
    fight, rolls = duel(system, count=6), []
    for seed in range(SAMPLED_FIGHTS):
        history = fight.history.branch(seed=seed)
        history.play_out(chooser(tactics, seed))
        thrown = (Counter(die.sides for die in event.throw.dice) for event in history.events if event.throw)
        rolls += ["+".join(f"{count}d{sides}" for sides, count in dice.items()) for dice in thrown]
    theirs = cpu_seconds(lambda: all(map(d20.roll, rolls)), best_of=3) * fights / SAMPLED_FIGHTS
    work = f"{fights:,} fights of {system}, six a side, by {tactics.words}"
    return Result(work, "d20.roll, as many dice", simulating(fight, fights, tactics), theirs, target)


def run() -> Iterator[Result]:
    swords = duel("oeil_noir")
    yield against_icepool(PLAIN, [plain_wounds()] * 2)
    yield against_icepool(SENSIBLE, list(map(charge_wounds, CHARGES)))
    million = simulating(swords, 1_000_000)
    theirs = cpu_seconds(d20_duels) * 1_000_000 / PEER_DUELS
    yield Result("a million simulated duels", "a loop over d20.roll", million, theirs, 250)
    for system, sheets in STARTERS.items():
        yield best_play(system, *sheets)

    yield against_dice("hell", SENSIBLE, 1_000)
    yield against_dice("hell", PLAIN, 1_000)
    yield against_dice("oeil_noir", PLAIN, 1_000)
    for system in ("oeil_noir", "kobushi", "samopal", "shinobi"):
        yield against_dice(system, PLAIN, 10_000)
        yield against_dice(system, SENSIBLE, 300, NO_RECURRENCE)

    tenth = simulating(swords, 100_000)
    yield Result("ten times the fights", "10 × 100,000 duels", million, 10 * tenth, IN_LINE)
    longer = simulating(duel("oeil_noir", life=300), 100_000)
    yield Result("ten times the life, simulated", "10 × the duels at 30", longer, 10 * tenth, IN_LINE)
    small, large = (cpu_seconds(partial(exact, duel("oeil_noir", life=life), PLAIN), 3) for life in (12, 120))
    yield Result(
        "ten times the life of both, exact by plain tactics",
        "100 × the duel at 12",
        large,
        100 * small,
        IN_LINE,
    )
    slowest = max(cpu_seconds(partial(odds, duel(system, count=6).history.now)) for system in DUELS)
    yield Result("the slowest odds of six a side", "ten seconds", slowest, 10, 1)
    for system in DUELS:
        small, large = (simulating(duel(system, count=count), 3) for count in (10, 100))
        yield Result(f"ten times the fighters in {system}", "10 × ten a side", large, 10 * small, IN_A_CROWD)
    battle = ck.fight("samopal", BATTLE)
    yield Result("the odds of 40 against 68", "two minutes", cpu_seconds(partial(known, battle)), 120, 1)


if __name__ == "__main__":
    sys.exit(report(run()))

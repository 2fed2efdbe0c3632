"""How well the machine plays. With the names of systems, only those: `python -m benchmarks.tactics hell`."""

import json
import sys
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import islice, pairwise, product
from random import Random
from statistics import mean, stdev
from typing import NamedTuple
from unittest.mock import patch

import combatkit as ck
from combatkit import systems
from combatkit.analysis import limits
from combatkit.analysis.advice import advise
from combatkit.analysis.jobs import finish
from combatkit.analysis.odds import exact_odds
from combatkit.analysis.sampling.estimates import Z
from combatkit.analysis.sampling.simulation import play_out
from combatkit.analysis.tactics.choosing import chooser
from combatkit.analysis.tactics.names import PLAIN, SENSIBLE, read_tactics
from combatkit.api.fights import Fight
from combatkit.engine import Move, Policy, Snapshot, View
from combatkit.engine.history import actions

# The best reply to a policy needs more room than best play, since the policy's questions are positions too.
ROOMY = limits.Budget(*(8 * limit for limit in limits.BEST_DUEL))
MADE_UP_DUELS, SMALL_GROUPS = 20, 12
OTHER_GROUPS = ((2, 1), (3, 2), (4, 2), (4, 4), (4, 4), (6, 6))
MOST_ON_AVERAGE, MOST_AT_WORST = 3, 10
LOSING_FIGHTS, MACHINE_FIGHTS = 40_000, 1_000_000
SCREENING_FIGHTS = (20, 60, 200)
"""After each of these many fights, a rival that is behind beyond the error is dropped."""
JUDGED_FIGHTS, RETRIAL = 1000, range(10_000, 14_000)
SEARCHED_FIGHTS = 100
MOST_DRAWS = 2000
SYSTEMS = ("hell", "kobushi", "oeil_noir", "samopal", "shinobi")


class Always(Policy):
    """One kind of move whenever it is legal, and otherwise plain tactics. It casts what it has prepared."""

    def __init__(self, kind: Move) -> None:
        self.kind = kind

    def choose(self, view: View) -> Move | Sequence[Move]:
        for wanted in (self.kind._replace(word=self.kind.word.replace("prepare", "cast")), self.kind):
            for move in view.moves:
                if kind_of(move) == wanted:
                    return move
        return super().choose(view)


def kind_of(move: Move) -> Move:
    return Move(move.word, thing=move.thing, flags=move.flags)


def meeting(system: str, first: str, second: str) -> Fight:
    teams = {"A": first.split(), "B": second.split()}
    lines = (
        f"{side}{n}: {{from: {each}, side: {side}}}" for side in teams for n, each in enumerate(teams[side])
    )
    return ck.fight(system, "\n".join(lines), seed=0)


def duels(system: str) -> Iterator[tuple[str, str]]:
    """In both orders, and each against itself, where the rules let them meet."""
    for first, second in product(systems.find(system).bundled, repeat=2):
        try:
            meeting(system, first, second)
        except ck.InputError:
            continue
        yield first, second


def made_up_ninja(random: Random) -> str:
    """A sheet that no constant was tuned on."""
    element = random.choice(["fire", "wind", "lightning", "earth", "water"])
    ranks = random.sample("DCBAS", random.randint(1, 3), counts=[1, 3, 4, 2, 1])
    techniques = [
        f"Art{n} {rank} {element}{' area' * (rank in 'AS' and random.random() < 0.5)}"
        for n, rank in enumerate(ranks)
    ]
    techniques += [each for each in ("Clone D evasive", "Dream B genjutsu") if random.random() < 0.3]
    spans = {"health": (14, 28), "chakra": (8, 22), "intellect": (0, 3), "taijutsu": (0, 3)}
    return json.dumps(
        {name: random.randint(*span) for name, span in spans.items()} | {"techniques": techniques}
    )


def given_up(fight: Fight) -> Iterator[list[float]]:
    """Each side's points lost to best play, by plain and by sensible tactics. A draw counts half."""
    best, theirs = fight.odds("best"), dict.fromkeys("AB", "best")
    for side in theirs:
        replies = (fight.odds(theirs | {side: how}) for how in (PLAIN.name, SENSIBLE.name))
        yield [100 * (best.score(side) - each.score(side)) for each in replies]


class Estimate(NamedTuple):
    """In points, with a draw counting half."""

    value: float
    error: float
    """The 95% half-width."""

    @classmethod
    def of(cls, scores: Sequence[float]) -> "Estimate":
        # One more fight of each extreme keeps a run of like results from claiming no error.
        return cls(mean(scores), Z * stdev([*scores, 0, 100]) / len(scores) ** 0.5)

    @classmethod
    def between(cls, scores: Sequence[float], others: Sequence[float]) -> "Estimate":
        return cls.of([a - b for a, b in zip(scores, others, strict=True)])

    def __str__(self) -> str:
        return f"{self.value:.1f} ± {self.error:.1f}"


def against_sensible(fight: Fight, side: str, tactics: object, seeds: range) -> list[float]:
    cast = fight.history.cast
    played = read_tactics({side: tactics}, None, cast.side_names)
    return [{side: 100.0, None: 50.0}.get(play_out(cast, played, Random(seed)).winner, 0.0) for seed in seeds]


def best_rival(fight: Fight, side: str) -> object:
    """Plain tactics or a one-move strategy, picked on other dice than those that judge it."""
    rivals: dict[object, list[float]] = {each: [] for each in (PLAIN.name, *one_move_strategies(fight, side))}
    for done, fights in pairwise((0, *SCREENING_FIGHTS)):
        seeds = range(JUDGED_FIGHTS + done, JUDGED_FIGHTS + fights)
        for rival, scores in rivals.items():
            scores += against_sensible(fight, side, rival, seeds)
        found = {rival: Estimate.of(scores) for rival, scores in rivals.items()}
        top = max(each.value for each in found.values())
        rivals = {rival: rivals[rival] for rival, each in found.items() if each.value + each.error >= top}
    return max(rivals, key=lambda rival: mean(rivals[rival]))


def comparisons(fight: Fight) -> Iterator[tuple[float, float, Estimate]]:
    """For each side: the best rival's score, that of sensible tactics, and how far they trail it."""
    first = against_sensible(fight, "A", SENSIBLE.name, range(JUDGED_FIGHTS))
    for side, own in (("A", first), ("B", [100 - score for score in first])):
        rival = best_rival(fight, side)
        theirs = against_sensible(fight, side, rival, range(JUDGED_FIGHTS))
        # Among hundreds of sides a few seem to trail by luck, so the figure for those comes from fresh dice.
        if (gap := Estimate.between(theirs, own)).value > gap.error:
            theirs, own = (against_sensible(fight, side, each, RETRIAL) for each in (rival, SENSIBLE.name))
        yield mean(theirs), mean(own), Estimate.between(theirs, own)


def one_move_strategies(fight: Fight, side: str) -> list[Always]:
    """Each kind of move that is offered to the side in a few fights, but for tests of a stat."""
    cast, kinds = fight.history.cast, set[Move]()

    def note(view: View) -> None:
        kinds.update(kind_of(move) for move in view.moves if not move.topic)

    for seed in range(5):
        play_out(cast, read_tactics({side: note}, None, cast.side_names), Random(seed))
    return [Always(kind) for kind in sorted(kinds, key=str)]


def simulated_score(fight: Fight, side: str, own: object, theirs: object, fights: int) -> float:
    tactics = dict.fromkeys(fight.history.cast.side_names, theirs) | {side: own}
    return 100 * fight.simulate(fights, tactics=tactics).odds.score(side)


def given_up_in_shinobi(fight: Fight) -> Iterator[list[float]]:
    """The best reply to a policy is too big to solve here, so the opponent plays as if against best play."""
    best, solver = fight.odds("best"), fight.history.cast.system.solver
    for side in best:
        scores = (
            simulated_score(fight, side, how, solver, LOSING_FIGHTS) for how in (PLAIN.name, SENSIBLE.name)
        )
        yield [100 * best.score(side) - score for score in scores]


def gained_by_search(fight: Fight, side: str, seed: int) -> float:
    """The exact points that search added in one fight, by leaving the sensible move."""
    usual, gains = chooser(SENSIBLE, seed), []

    def choose(now: Snapshot) -> Move:
        if now.sides[now.question.who] != side or len(now.question.moves) == 1:
            return usual(now)
        pick = finish(advise(now, effort=0.5, seed=seed, try_best=False)).pick
        before, after = finish(exact_odds([now, actions.choose(now, pick)], SENSIBLE))
        gains.append(100 * (after.score(side) - before.score(side)))
        return pick

    ck.fight(fight.history.cast.system, fight.history.cast.header, seed=seed).history.play_out(choose)
    return sum(gains)


def _row(*cells: object) -> None:
    print(
        "|",
        " | ".join(f"{cell:.1f}" if isinstance(cell, float) else str(cell) for cell in cells),
        "|",
        flush=True,
    )


def _heading(*cells: str) -> None:
    print()
    _row(*cells)
    _row(*["---"] * len(cells))


@patch.object(limits, "BEST_DUEL", ROOMY)
def against_best_play(names: Sequence[str]) -> bool:
    _heading("system", "duels", "plain, mean", "plain, worst", "sensible, mean", "sensible, worst")
    everywhere = []
    for system in names:
        fights = [meeting(system, *pair) for pair in duels(system)]
        measure = given_up_in_shinobi if system == "shinobi" else given_up
        plain, sensible = zip(*(row for fight in fights for row in measure(fight)), strict=True)
        _row(f"`{system}`", len(fights), mean(plain), max(plain), mean(sensible), max(sensible))
        everywhere += sensible
    return mean(everywhere) <= MOST_ON_AVERAGE and max(everywhere) <= MOST_AT_WORST


def close_groups(system: str, made_up: bool = False) -> Iterator[Fight]:
    """At random, leaving out those that are refused or all but decided. Most are two or three a side."""
    random, bundled = Random(2), list(systems.find(system).bundled)

    def drawn(sizes: Sequence[int] | None) -> Fight | None:
        lines = []
        for side, size in zip("AB", sizes or [random.choice([2, 2, 3])] * 2, strict=True):
            for n in range(size):
                sheet = json.loads(made_up_ninja(random)) if made_up else {"from": random.choice(bundled)}
                lines.append(f"{side}{n}: {json.dumps(sheet | {'side': side})}")
        with suppress(ck.InputError):
            fight = ck.fight(system, "\n".join(lines), seed=0)
            if 5 < mean(against_sensible(fight, "A", SENSIBLE.name, range(-60, 0))) < 95:
                return fight
        return None

    for sizes in (*[None] * SMALL_GROUPS, *OTHER_GROUPS):
        yield from islice(filter(None, (drawn(sizes) for _ in range(MOST_DRAWS))), 1)


def compared(title: str, fights: Iterable[Fight]) -> list[Estimate]:
    rivals, own, gaps = zip(*(row for fight in fights for row in comparisons(fight)), strict=True)
    worst, trailing = max(gaps), sum(gap.value > gap.error for gap in gaps)
    _row(title, len(gaps), mean(rivals), mean(own), worst._replace(value=0 - worst.value), trailing)
    return list(gaps)


def against_simple_play(names: Sequence[str]) -> bool:
    _heading("fights", "sides", "best rival", "sensible", "least lead", "sides that trail")
    gaps = [gap for each in names for gap in compared(f"`{each}` groups", close_groups(each))]
    if "shinobi" in names:
        gaps += compared("`shinobi` groups, made up", close_groups("shinobi", True))
        random = Random(0)
        headers = (f"A: {made_up_ninja(random)}\nB: {made_up_ninja(random)}" for _ in range(MADE_UP_DUELS))
        gaps += compared("`shinobi` duels", (meeting("shinobi", *pair) for pair in duels("shinobi")))
        gaps += compared("`shinobi` duels, made up", (ck.fight("shinobi", each, seed=0) for each in headers))
    return not any(gap.value > gap.error for gap in gaps)


def by_the_machine() -> bool:
    _heading("`shinobi` starter", "by sensible tactics", "points gained by best play")
    fight, met = ck.fight("shinobi", systems.find("shinobi").starter, seed=0), True
    for side in fight.history.cast.side_names:
        own, best = (
            simulated_score(fight, side, how, SENSIBLE.name, MACHINE_FIGHTS)
            for how in (SENSIBLE.name, fight.history.cast.system.solver)
        )
        gain = Estimate(best - own, Z * (2 * own * (100 - own) / MACHINE_FIGHTS) ** 0.5)
        _row(side, own, gain)
        met &= gain.value > gain.error
    return met


def by_search() -> bool:
    _heading("`kobushi` duel", "by sensible tactics", "points gained by search")
    fight, met = ck.fight("kobushi", "gunslinger: gunslinger\ndemon: demon"), True
    for side in (start := fight.odds()):
        gains = [gained_by_search(fight, side, seed) for seed in range(SEARCHED_FIGHTS)]
        gain = Estimate(mean(gains), Z * stdev(gains) / len(gains) ** 0.5)
        _row(side, 100 * start[side], gain)
        met &= gain.value > -gain.error
    return met


def main(names: Sequence[str]) -> int:
    met = [against_best_play(names), against_simple_play(names)]
    met += [
        check() for system, check in (("shinobi", by_the_machine), ("kobushi", by_search)) if system in names
    ]
    return int(not all(met))


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:] or SYSTEMS))

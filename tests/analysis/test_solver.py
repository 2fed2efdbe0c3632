"""The exact solver against brute force, on small random games full of loops, ties, healing and stalls."""

from functools import cache
from random import Random

import pytest

import combatkit as ck
from combatkit.analysis import limits
from combatkit.analysis.costs import costs
from combatkit.analysis.exact import schedule
from combatkit.analysis.graph.cache import the_cache
from combatkit.analysis.jobs import finish
from combatkit.analysis.odds import exact_odds, odds
from combatkit.analysis.sampling.simulation import simulated
from combatkit.analysis.tactics.names import BEST, PLAIN, SENSIBLE, read_tactics
from combatkit.analysis.tactics.play import policy_moves
from combatkit.dice import formula
from combatkit.engine import Choice, Move, Notes, Over, Policy, Roll, Step, Wound, machine, readings
from combatkit.engine import limits as engine_limits
from combatkit.engine.core.events import ROUND
from tests.analysis.fights import Sparring, near, spar

ROOMS, DOORS = 9, ("hit", "jab", "heal")
KINDS = ("choice", "roll", "wound", "wound", "wound", "fork")
MIXED = read_tactics({"A": "sensible", "B": "best"}, sides="AB")


class Room(Step):
    number: int

    def ask(self, t):
        kind, who, *_ = t.cast.system.rooms[self.number]
        if kind == "choice":
            return Choice(who, tuple(map(Move, DOORS)))
        return Roll(who=who, name="damage", dice=formula("1d3")) if kind == "roll" else None

    def chose(self, t, move):
        self.leave(t, DOORS.index(move.word))

    def rolled(self, t, reading):
        self.leave(t, reading.value - 1)

    def run(self, t):
        kind, who, amount, _ = t.cast.system.rooms[self.number]
        if kind == "wound":
            t.then(Wound(who, amount))
        self.leave(t, kind == "fork" and t.at_or_below(who, "bloodied"))

    def leave(self, t, door):
        onward, is_next_round = t.cast.system.rooms[self.number][-1][door]
        if is_next_round:
            t.board = onward
        else:
            t.then(Room(onward))


class Wary(Policy):
    def choose(self, view):
        if view.life_at_most(view.who, 2):
            return view.moves[2] if view.life_at_most(1 - view.who, 1) else view.moves[1]
        return [view.moves[0], view.moves[0], view.moves[1]]


class Maze(Sparring):
    """A door leads on, or to an early room in the next round. With `loops`, a roll may lead back."""

    board = 0
    sensible = Wary()

    def __init__(self, seed, loops=False):
        rng = Random(seed)
        self.floor = rng.choice((0, -2))
        self.rooms = []
        for number, kind in enumerate(["roll", "choice", "choice", *rng.choices(KINDS, k=ROOMS - 3)]):
            onward = (rng.randrange(number, ROOMS) for _ in DOORS)
            doors = [(to, False) if to > number else (rng.randrange(3), True) for to in onward]
            if loops and kind == "roll":
                doors[0] = (rng.randint(0, number), False)
            self.rooms.append((kind, rng.randrange(2), rng.choice((1, 2, 3, -2)), doors))

    def thresholds(self, sheet, rules):
        return {"bloodied": 2}

    def out_at(self, rules):
        return self.floor

    def round(self, t):
        t.then(Room(t.board))


def maze(seed, loops=False):
    return ck.fight(Maze(seed, loops), "A: {life: 5}\nB: {life: 4}", seed=0).history.now


def brute_force(now, tactics):
    """A's and B's chances, by trying everything that can happen to each amount of life in each round."""
    cast = now.cast

    def after(stop, life, rounds, reply):
        notes = Notes()
        stop, life = machine.suffer(cast, machine.answer(cast, stop.position, reply, notes), life, notes)
        rounds += notes.tallies.get(ROUND, 0)
        return (0, 0) if rounds > engine_limits.ROUNDS else chances(stop, life, rounds)

    @cache
    def chances(stop, life, rounds):
        question = stop.question
        if isinstance(question, Over):
            return question.winner == "A", question.winner == "B"
        if isinstance(question, Roll):
            ways = readings(question).items()
        elif tactics.of(cast.sides[question.who]) == "best":
            results = [after(stop, life, rounds, move) for move in question.moves]
            return max(results, key=lambda wins: wins[question.who] - wins[1 - question.who])
        else:
            moves = policy_moves(cast, stop, tactics, lambda who, mark: life[who] <= mark)
            ways = [(move, 1 / len(moves)) for move in moves]
        results = [(after(stop, life, rounds, reply), float(chance)) for reply, chance in ways]
        return tuple(sum(wins[side] * chance for wins, chance in results) for side in (0, 1))

    return chances(now.stop, now.life, now.round)


@pytest.mark.parametrize("tactics", [BEST, MIXED, SENSIBLE])
def test_odds_are_those_of_trying_everything(tactics, monkeypatch):
    monkeypatch.setattr(engine_limits, "ROUNDS", 7)
    open_games = 0
    for seed in range(60):
        now = maze(seed)
        first, second = brute_force(now, tactics)
        found = odds(now, tactics)
        assert found.exact and found["A"] - found["B"] == pytest.approx(first - second, abs=1e-8), seed
        # Best play may be torn between a draw and an even fight.
        assert tactics.has_best or found["A"] == pytest.approx(first, abs=1e-8), seed
        open_games += 0 < first < 1
    assert open_games >= 10


@pytest.mark.parametrize("tactics", [BEST, SENSIBLE])
def test_odds_and_costs_agree_with_simulation_where_a_round_has_loops(tactics, monkeypatch):
    monkeypatch.setattr(engine_limits, "ROUNDS", 300)
    compared = 0
    for seed in range(16):
        now = maze(seed, loops=True)
        try:
            (chances,) = finish(exact_odds([now], tactics))
        except limits.TooBig:
            continue
        if not chances.draw:
            exact = costs(now, tactics)
            played = simulated(now, 2_000, progress=False, tactics=tactics)
            assert near((played.endings == 0).mean(), exact.odds["A"], 2_000), seed
            assert near(played.fallen[:, 1].mean(), exact.falls["B"], 2_000), seed
            # Best play may be torn between ways to win.
            if not tactics.has_best:
                assert played.life[:, 0].mean() == pytest.approx(exact.life["A"], abs=0.3), seed
                assert played.rounds.mean() == pytest.approx(exact.rounds, rel=0.1), seed
            compared += 1
    assert compared >= 6


@pytest.mark.parametrize(
    ("system", "first", "second", "best", "plain"),
    [
        ("samopal", "cleric", "ghoul", 0.89519, 0.516),
        ("kobushi", "gunslinger", "demon", 0.42558, 0.091),
        ("oeil_noir", "duellist", "orc", 0.76272, 0.642),
    ],
)
def test_the_starters_are_solved(system, first, second, best, plain):
    """The figures are those of two other solvers, one of them over separately written rules."""
    now = ck.fight(system, f"A: {first}\nB: {second}", seed=0).history.now
    side = now.cast.sides[0]
    assert odds(now, BEST)[side] == pytest.approx(best, abs=1e-5)
    assert odds(now, PLAIN)[side] == pytest.approx(plain, abs=1e-3)


def test_a_solve_that_is_short_of_room_keeps_fewer_rows_and_gives_the_same_advice(monkeypatch):
    history = ck.fight("samopal", "A: {from: cleric, health: 9}\nB: {from: ghoul, health: 8}", seed=1).history
    history.play_out()

    def solve():
        the_cache.cache_clear()
        wins = [each["A"] for each in finish(exact_odds(history.snapshots))]
        with the_cache().borrow(history.cast, BEST) as cached:
            return wins, cached.solution.chances.values

    wins, values = solve()
    monkeypatch.setattr(schedule, "_ROWS_A_STRETCH", 60)
    monkeypatch.setattr(limits, "BEST_DUEL", limits.BEST_DUEL._replace(values=values - 1))
    thrifty_wins, fewer = solve()
    assert thrifty_wins == pytest.approx(wins, abs=1e-9) and fewer < 0.8 * values


def test_a_fight_that_mostly_outlasts_the_last_round_is_mostly_a_draw():
    rare = "life: 14, die: 1d100-99"
    now = spar(rare, rare).history.now
    exact, played = odds(now), simulated(now, 2_000, progress=False)
    assert exact.exact and 0.7 < exact.draw < 0.8
    assert near((played.endings == 2).mean(), exact.draw, 2_000)
    assert costs(now).rounds == pytest.approx(played.rounds.mean(), abs=10)


def test_the_rounds_already_played_count_towards_the_limit(monkeypatch):
    monkeypatch.setattr(engine_limits, "ROUNDS", 5)
    fight = spar("", "moves: wait")
    assert odds(fight.history.now)["A"] == pytest.approx(1 / 2)
    fight.play("A hit [1]\nB wait\nA hit [1]\nB wait")
    assert odds(fight.history.now)["A"] == pytest.approx(1 / 8)
    assert odds(fight.history.snapshots[0])["A"] == pytest.approx(1 / 2)


def test_bands_take_no_more_values_than_the_life_that_they_cut_up():
    class Banded(Sparring):
        def thresholds(self, sheet, rules):
            return {"hurt": 90, "bloodied": 60, "reeling": 30}

    found = []
    for system in (Sparring(), Banded()):
        now = ck.fight(system, "A: {life: 120, die: 1d6}\nB: {life: 120, die: 1d6}", seed=0).history.now
        chance = odds(now)["A"]
        with the_cache().borrow(now.cast, SENSIBLE) as cached:
            found.append((chance, cached.solution.size))
    (chance, size), (banded_chance, banded_size) = found
    assert banded_chance == pytest.approx(chance, abs=1e-9) and banded_size < 2 * size


@pytest.mark.parametrize("limit", limits.Budget._fields)
def test_past_a_limit_odds_are_simulated_and_say_so(monkeypatch, limit):
    fight = spar("life: 6", "life: 6, moves: hit jab")
    right = odds(fight.history.now)
    the_cache.cache_clear()
    for budget in ("DUEL", "BEST_DUEL"):
        monkeypatch.setattr(limits, budget, limits.DUEL._replace(**{limit: 1}))
    found = odds(fight.history.now)
    assert not found.exact and abs(found["A"] - right["A"]) < 2 * found.error < 0.025
    assert "simulated" in repr(found) and "simulated" in found._repr_html_()
    assert costs(fight.history.now).odds == found
    for ask in (odds, costs, simulated):
        with pytest.raises(ck.InputError, match="too big"):
            ask(fight.history.now, tactics=BEST)

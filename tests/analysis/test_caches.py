"""What is cached must never show in an answer, grow without bound, or be spoilt by an interrupt."""

import sys
from contextlib import closing, suppress
from functools import partial

import pytest

import combatkit as ck
from combatkit.analysis import limits
from combatkit.analysis.graph.cache import the_cache
from combatkit.analysis.jobs import finish
from combatkit.analysis.odds import exact_odds, simulated_odds
from tests.analysis.fights import Act, Sparring, duel, spar


def test_a_simulation_is_the_same_warm_or_cold():
    fight = duel("oeil_noir", count=2)
    cold = fight.simulate(100, seed=5)
    fight.simulate(50, seed=6)
    assert fight.simulate(100, seed=5).equals(cold)


def test_budgets_count_the_same_warm_or_cold(monkeypatch):
    monkeypatch.setattr(limits, "ESTIMATE_STEPS", 500)
    fight = duel("oeil_noir")
    ask = partial(simulated_odds, [fight.history.now], effort=0.9)
    (cold,) = finish(ask())
    assert 1 < cold.fights < limits.ESTIMATE_FIGHTS
    fight.simulate(1_000)
    assert finish(ask()) == [cold]


def test_a_solve_that_gave_up_is_not_tried_again_until_the_fight_has_shrunk(monkeypatch):
    monkeypatch.setattr(limits, "BEST_DUEL", limits.BEST_DUEL._replace(values=2_000))
    fight = spar("moves: hit jab, life: 40", "life: 40")

    def pauses():
        count = 0
        with suppress(limits.TooBig):
            for _ in exact_odds([fight.history.now]):
                count += 1
        return count

    assert pauses() > 0 and pauses() == 0
    assert fight.play("A set life 5\nB set life 5").odds("best").exact


def test_the_cache_is_bounded(monkeypatch):
    monkeypatch.setattr(limits, "CACHE_BYTES", 600_000)
    sizes = []
    for health in range(20, 30):
        duel("samopal", health=health).odds("plain")
        sizes.append(the_cache().size)
    assert 0 < max(sizes) <= 601_000 < sum(sizes)


def test_a_system_registered_again_is_not_mistaken_for_its_old_self():
    class Backwards(Sparring):
        def round(self, t):
            t.then(*map(Act, reversed(t.standing)))

    header = "A: {moves: jab}\nB: {moves: jab}"
    assert [ck.fight(system(), header).odds()["A"] for system in (Sparring, Backwards)] == [1, 0]


def interrupted(work, line):
    """Raise KeyboardInterrupt at that line run in the analysis. Returns how many lines ran."""
    count = 0

    def trace(frame, event, argument):
        nonlocal count
        if "combatkit/analysis" not in frame.f_code.co_filename.replace("\\", "/"):
            return None
        count += event == "line"
        if count == line and event == "line":
            raise KeyboardInterrupt
        return trace

    before = sys.gettrace()
    sys.settrace(trace)
    try:
        with suppress(KeyboardInterrupt):
            work()
    finally:
        sys.settrace(before)
    return count


@pytest.mark.parametrize("ask", [lambda f: f.odds("best"), lambda f: f.simulate(30).values.tolist()])
def test_an_interrupt_anywhere_leaves_the_answers_right(ask):
    fight = spar("moves: hit heal, life: 2", "life: 2, die: 1d3-1")
    right = ask(fight)
    the_cache.cache_clear()
    lines = interrupted(lambda: ask(fight), None)
    for line in range(1, lines, lines // 80):
        the_cache.cache_clear()
        assert interrupted(lambda: ask(fight), line) >= line
        assert ask(fight) == right, line


def test_abandoned_work_is_taken_up_again():
    now = ck.fight("kobushi", "A: medium\nB: thug").history.now
    right = finish(exact_odds([now]))
    the_cache.cache_clear()
    tries = 0
    with suppress(StopIteration):
        while True:
            tries += 1
            with closing(exact_odds([now])) as job:
                for _ in range(8 * tries):
                    next(job)
    assert tries > 3 and finish(exact_odds([now])) == right

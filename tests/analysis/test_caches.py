"""What is cached must never show in an answer, grow without bound, or be spoilt by an interrupt."""

import sys
from contextlib import suppress

import pytest

import combatkit as ck
from combatkit.analysis import limits
from combatkit.analysis.graph.cache import the_cache
from combatkit.analysis.jobs import finish
from combatkit.analysis.odds import best_odds
from tests.analysis.fights import HELL, Sparring, duel, spar


def test_a_simulation_is_the_same_warm_cold_or_short_of_room(monkeypatch):
    fight = duel("oeil_noir", count=2)
    cold = fight.simulate(150, seed=5)
    fight.simulate(100, seed=6), fight.copy().auto().undo().odds()
    assert fight.simulate(150, seed=5).equals(cold)
    monkeypatch.setattr(limits, "GRAPH_BYTES", 200_000)
    assert fight.simulate(150, seed=5).equals(cold)


def test_budgets_count_the_same_warm_or_cold(monkeypatch):
    monkeypatch.setattr(limits, "_RULE_STEPS", 3_000)
    fight = duel("oeil_noir", count=2)
    cold = fight.odds()
    assert 1 < cold.fights < limits.ESTIMATE_FIGHTS
    fight.simulate(1_000)
    assert fight.odds() == cold

    monkeypatch.setattr(limits, "_RULE_STEPS", 1_000)
    for _ in range(5):
        with pytest.raises(ck.InputError, match="too big"):
            ck.fight("hell", HELL + "A initiative [8]").odds("best")
        ck.fight("hell", HELL + "A initiative [9]\nB initiative [2]").advice()


def test_the_cache_is_bounded(monkeypatch):
    monkeypatch.setattr(limits, "CACHE_BYTES", 400_000)
    sizes = []
    for health in range(20, 30):
        duel("samopal", health=health).odds()
        sizes.append(the_cache().size)
    assert 0 < max(sizes) <= 400_000 < sum(sizes)


def test_a_system_registered_again_is_not_mistaken_for_its_old_self():
    class Backwards(Sparring):
        def round(self, t):
            super().round(t)
            t.commit()
            t.agenda = t.agenda[::-1]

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
    now = ck.fight("hell", HELL).history.now
    for pauses in range(1, 40, 6):
        job = best_odds([now])
        for _ in range(pauses):
            next(job)
        job.close()
    assert the_cache().size > 0
    assert finish(best_odds([now]))[0][0]["A"] == pytest.approx(0.4678907262)

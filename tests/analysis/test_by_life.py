"""A table over life plays as the same policy does when it asks questions."""

from random import Random

import pytest

import combatkit as ck
from combatkit.analysis import limits
from combatkit.analysis.costs import costs
from combatkit.analysis.exact import iteration
from combatkit.analysis.sampling.simulation import play_out
from combatkit.analysis.tactics.names import read_tactics
from combatkit.engine import ByLife, Move
from tests.analysis.fights import near, spar

HIT, JAB, HEAL = map(Move, ("hit", "jab", "heal"))
MOVES = (Move("wait"), HEAL, HIT, JAB)


def by_questions(view):
    if view.life_at_most(1, 1):
        return JAB
    return HEAL if view.life_at_most(0, 2) and not view.life_at_most(1, 3) else HIT


def by_table(view):
    return ByLife(MOVES, ((2,), (1, 3)), bytes([3, 2, 1, 3, 2, 2]))


def bout():
    return spar("moves: hit jab heal, life: 6", "life: 6")


@pytest.mark.parametrize("other", ["sensible", "best"])
def test_the_exact_figures_are_the_same(other):
    now = spar("moves: hit jab heal, life: 6", "moves: hit heal, life: 6").history.now
    table, asked = (
        costs(now, read_tactics({"A": how, "B": other}, None, "AB")) for how in (by_table, by_questions)
    )
    assert table.fights is None and table.odds.wins == pytest.approx(asked.odds.wins)
    assert table.life == pytest.approx(asked.life)


def test_they_are_the_same_when_memory_is_short(monkeypatch):
    truth, schedule = bout().odds({"A": by_questions}), iteration.Schedule
    monkeypatch.setattr(iteration, "Schedule", lambda rows, copied, _: schedule(rows, copied, True))
    fight = bout().play("A heal\nB hit [1]")
    assert fight.odds({"A": by_table}).wins == pytest.approx(truth.wins)


def test_simulation_and_play_follow_the_table(monkeypatch):
    fight, truth = bout(), bout().odds({"A": by_questions})["A"]
    monkeypatch.setattr(limits, "GRAPH_BYTES", 1)
    assert near(fight.simulate(20_000, tactics={"A": by_table}).odds["A"], truth, 20_000)
    for seed in range(10):
        table, asked = (read_tactics({"A": how}, None, "AB") for how in (by_table, by_questions))
        now = fight.history.now
        assert play_out(now, table, Random(seed))[1:] == play_out(now, asked, Random(seed))[1:]
    assert fight.copy().auto({"A": by_table}).script == fight.copy().auto({"A": by_questions}).script


def test_a_table_that_picks_an_illegal_move_is_refused():
    with pytest.raises(ck.InputError, match="Your tactics chose"):
        bout().odds({"A": lambda view: ByLife(MOVES, ((2,), ()), bytes([0, 2]))})


@pytest.mark.parametrize(
    ("marks", "picks"),
    [(((2,), ()), [2]), (((2,),), [2, 3]), (((2,), ()), [2, 9]), (((4, 2), ()), [1, 2, 3])],
)
def test_a_table_of_the_wrong_shape_is_refused(marks, picks):
    with pytest.raises(ck.InputError, match="Your tactics chose"):
        bout().odds({"A": lambda view: ByLife(MOVES, marks, bytes(picks))})

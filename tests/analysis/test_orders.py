"""Simulation keeps a crowd's order of play beside its positions. That must change no chance."""

import numpy as np
import pytest

import combatkit as ck
from combatkit import engine
from combatkit.analysis import limits
from combatkit.analysis.costs import costs
from combatkit.analysis.graph.cache import the_cache
from combatkit.dice import formula
from tests.analysis.fights import Act, Sparring, duel
from tests.analysis.test_odds import near

SWORD = "courage: %d, dexterity: 10, strength: 10, life: 5, attack: 16, parry: 5, damage: 1d2+3"
THREE = f"A: {{{SWORD % 10}}}\nB: {{{SWORD % 10}, count: 2}}\n---\n"
TWO_TIES = f"A: {{{SWORD % 12}, count: 2}}\nB: {{{SWORD % 10}, count: 2}}\n---\n"
THROWN = "A initiative [6]\nB 1 initiative [4]\nB 2 initiative [2]\n"
TRADE = "A charge B 2 [3]\nB 2 parry [4]\nB 1 attack A [19]\nA attack B 2 [19]"
HELL = "A: {from: example-a, life: 2}\nB: {from: example-b, life: 1, count: 2}\n---\n"


class Draw(engine.Initiative):
    dice = formula("1d2")


class Deal(engine.InOrder):
    def deal(self, t, due):
        if due:
            t.then(Act(due.who), self)


class Rout(engine.InOrder):
    """Whoever has no enemy still to come gets two turns."""

    def deal(self, t, due):
        if due:
            t.then(*[Act(due.who)] * (2 - due.opposed), self)


class Reverse(engine.Step):
    def run(self, t):
        t.order = t.order[::-1]


class EveryRound(Sparring):
    def round(self, t):
        t.then(Draw((tuple(t.standing),)), Rout())


class Reversing(Sparring):
    def begin(self, t):
        t.then(Draw((tuple(t.standing),)))

    def round(self, t):
        t.then(Deal())

    def fell(self, t, who, by):
        t.then(Reverse())


SPARRERS = "A: {life: 2, count: 2}\nB: {life: 1, moves: jab}\nC: {life: 2}"
FIGHTS = {
    "all tie": ("oeil_noir", THREE),
    "two ties": ("oeil_noir", TWO_TIES),
    "one has thrown": ("oeil_noir", THREE + "A initiative [5]"),
    "one has thrown and left": ("oeil_noir", TWO_TIES + "A 1 initiative [5]\nA 1 leave"),
    "one of four has left": ("oeil_noir", TWO_TIES.replace("12", "10") + "B 1 leave\nB 2 skip"),
    "a charge is under way": ("oeil_noir", THREE + THROWN + "A charge B 1 [3]\nB 1 parry [4]"),
    "a charge has traded places": ("oeil_noir", THREE + THROWN + TRADE),
    "thrown every round": ("hell", HELL),
    "one has thrown this round": ("hell", HELL + "A initiative [11]"),
    "thrown and dealt every round": (EveryRound(), SPARRERS),
    "a rule changes it mid-round": (Reversing(), SPARRERS),
}
each_fight = pytest.mark.parametrize(("system", "cell"), FIGHTS.values(), ids=FIGHTS)


@each_fight
def test_simulation_agrees_with_the_exact_costs(system, cell, monkeypatch):
    monkeypatch.setattr(limits, "GROUP", limits.BEST_DUEL)
    if system == "hell":
        monkeypatch.setattr("combatkit.systems.hell.rules.steps.Initiative.dice", formula("1d3"))
        cell = cell.replace("[11]", "[3]")
    elif system == "oeil_noir":
        cell = "rules: {fumbles_from: 21}\n" + cell
    fight = ck.fight(system, cell, seed=0)
    played, exact = fight.simulate(20_000, seed=1), costs(fight.history.now)
    assert exact.fights is None
    assert all(near((played.winner == side).mean(), exact.odds[side], len(played)) for side in exact.odds)
    for name, life in exact.life.items():
        left = played[f"{name} life"]
        assert left.mean() == pytest.approx(life, abs=4 * left.sem() + 1e-9)
    assert played.rounds.mean() == pytest.approx(exact.rounds, abs=4 * played.rounds.sem())


@each_fight
def test_simulation_agrees_with_ordinary_play(system, cell):
    fight, ends = ck.fight(system, cell, seed=0), []
    for seed in range(200):
        history = fight.history.branch(seed=seed)
        history.play_out()
        ends.append((history.now.question.winner == "A", history.now.round, *history.now.life))
    played = fight.simulate(3_000, seed=2)
    simulated = np.column_stack([played.winner == "A", played.iloc[:, 1:]]).astype(float)
    spread = 4 * simulated.std(axis=0) * (1 / len(ends) + 1 / len(played)) ** 0.5
    assert (abs(np.mean(ends, axis=0) - simulated.mean(axis=0)) <= spread + 1e-9).all()


def test_the_charge_above_did_trade_places():
    assert ck.fight(*FIGHTS["a charge has traded places"], seed=0).history.now.table.order == (2, 1, 0)


@each_fight
def test_a_simulation_is_the_same_warm_cold_or_short_of_room(system, cell, monkeypatch):
    fight = ck.fight(system, cell, seed=0)
    cold = fight.simulate(100, seed=5)
    the_cache.cache_clear()
    fight.simulate(200, seed=6)
    assert fight.simulate(100, seed=5).equals(cold)
    monkeypatch.setattr(limits, "GRAPH_BYTES", 10_000)
    assert fight.simulate(100, seed=5).equals(cold)


def test_throws_for_the_order_count_towards_the_limit_on_actions(monkeypatch):
    monkeypatch.setattr("combatkit.engine.limits.ACTIONS_A_FIGHTER", 100)
    fight = ck.fight(EveryRound(), "A: {moves: wait, count: 2}\nB: {moves: wait, count: 2}", seed=0)
    rounds = [ck.Fight(fight.history.branch(seed=seed)).auto().history.now.round for seed in range(20)]
    assert fight.simulate(500).rounds.mean() == pytest.approx(np.mean(rounds), abs=2)


def test_a_crowd_of_equal_courage_gets_close_odds():
    assert duel("oeil_noir", count=6).odds().error < 0.015

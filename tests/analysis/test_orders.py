"""Every driver plays the same rules: simulation's shortcuts with the order of play change no chance."""

from dataclasses import replace
from random import Random

import numpy as np
import pytest

import combatkit as ck
from combatkit import engine
from combatkit.analysis import limits
from combatkit.analysis.costs import costs
from combatkit.analysis.graph.cache import the_cache
from combatkit.analysis.odds import odds
from combatkit.analysis.sampling import sampler
from combatkit.analysis.sampling.simulation import play_out, simulated
from combatkit.analysis.tactics.names import PLAIN
from combatkit.dice import formula
from tests.analysis.fights import Act, Sparring, duel

SWORD = "courage: %d, dexterity: 10, strength: 10, life: 5, attack: 16, parry: 5, damage: 1d2+3"
NO_FUMBLES = "rules: {fumbles_from: 21}\n"
THREE = f"{NO_FUMBLES}A: {{{SWORD % 10}}}\nB: {{{SWORD % 10}, count: 2}}\n---\n"
TWO_TIES = f"{NO_FUMBLES}A: {{{SWORD % 12}, count: 2}}\nB: {{{SWORD % 10}, count: 2}}\n---\n"
THROWN = "A initiative [6]\nB 1 initiative [4]\nB 2 initiative [2]\n"
TRADE = "A charge B 2 [3]\nB 2 parry [4]\nB 1 attack A [19]\nA attack B 2 [19]"


class Draw(engine.Initiative):
    dice = formula("1d2")


class WithBonus(Draw):
    def bonus(self, t, who):
        return engine.terms((int(who == 0), "quick"))


class WithOwnAsk(Draw):
    def ask(self, t):
        roll = super().ask(t)
        return roll and replace(roll, terms=engine.terms((int(roll.who == 0), "quick")))


class Ambush(Draw):
    def settled(self, t):
        t.then(Act(self.ranks[0][0]))


class Deal(engine.InOrder):
    def deal(self, t, due):
        if due:
            t.then(Act(due.who), self)


class Rout(engine.InOrder):
    """Whoever has no enemy still to come gets two turns."""

    def deal(self, t, due):
        if due:
            t.then(*[Act(due.who)] * (2 - due.opposed), self)


class LeaderOnly(Deal):
    def run(self, t):
        t.then(Act(next(who for who in t.order if who not in t.out)))


class Reverse(engine.Step):
    def run(self, t):
        t.order = t.order[::-1]


class Defect(engine.Step):
    def run(self, t):
        t.change_side(0, "C")


class EveryRound(Sparring):
    def __init__(self, initiative=Draw, turns=Rout):
        self.initiative, self.turns = initiative, turns

    def round(self, t):
        t.then(self.initiative((tuple(t.standing),)), self.turns())


class Once(Sparring):
    def __init__(self, on_a_fall=engine.Step):
        self.on_a_fall = on_a_fall

    def begin(self, t):
        t.then(Draw((tuple(t.standing),)))

    def round(self, t):
        t.then(Rout())

    def fell(self, t, who, by):
        t.then(self.on_a_fall())


SPARRERS = "A: {life: 2, count: 2}\nB: {life: 1, moves: jab}\nC: {life: 2}\n"
SUDDEN = "A: {life: 1, moves: jab}\nB: {life: 1, moves: jab, count: 2}"
FIGHTS = {
    "all tie": ("oeil_noir", THREE),
    "two ties": ("oeil_noir", TWO_TIES),
    "one has thrown": ("oeil_noir", THREE + "A initiative [5]"),
    "one of four has left": ("oeil_noir", TWO_TIES.replace("12", "10") + "B 1 leave\nB 2 skip"),
    "a charge has traded places": ("oeil_noir", THREE + THROWN + TRADE),
    "thrown every round": (EveryRound(), SPARRERS),
    "a bonus": (EveryRound(WithBonus), SUDDEN.replace("A: {life: 1", "A: {life: 2")),
    "a bonus by overriding ask": (EveryRound(WithOwnAsk), SUDDEN.replace("A: {life: 1", "A: {life: 2")),
    "a rule reads the final ranks": (EveryRound(Ambush), SPARRERS),
    "turns dealt another way": (EveryRound(turns=LeaderOnly), SPARRERS),
    "a rule changes it mid-round": (Once(Reverse), SPARRERS),
    "someone changes sides": (Once(Defect), SPARRERS),
    "someone arrives": (Once(), SPARRERS + "D: {life: 2, side: B, arrives: 2}\nE: {side: B, arrives: later}"),
}
each_fight = pytest.mark.parametrize(("system", "cell"), FIGHTS.values(), ids=FIGHTS)


def agree(rows, exact):
    """Each row is a fight: whether A won, its last round, and everyone's life."""
    rows = np.array(rows, float)
    expected = [exact.odds["A"], exact.rounds, *exact.life.values()]
    return (
        abs(rows.mean(axis=0) - expected) <= 4 * rows.std(axis=0) / len(rows) ** 0.5 + 8 / len(rows)
    ).all()


def columns(played):
    return np.column_stack([played.endings == 0, played.rounds, played.life])


@each_fight
def test_the_solver_the_graph_the_machine_and_the_referee_agree(system, cell, monkeypatch):
    monkeypatch.setattr(limits, "GROUP", limits.BEST_DUEL)
    monkeypatch.setattr(sampler, "_DEAREST", float("inf"))
    history = ck.fight(system, cell, seed=0).history
    exact = costs(history.now, PLAIN)
    assert exact.fights is None
    assert agree(columns(simulated(history.now, 5_000, 1, False, PLAIN)), exact)

    random = Random(2)
    ends = (play_out(history.now, PLAIN, random) for _ in range(500))
    assert agree([(end.winner == "A", end.rounds, *end.life) for end in ends], exact)

    rows = []
    for seed in range(40):
        other = history.branch(seed=seed)
        other.play_out(lambda now: engine.machine.plain_move(now.cast, now.stop))
        rows.append((other.now.question.winner == "A", other.now.round, *other.now.life))
    assert agree(rows, exact)


@pytest.mark.parametrize("initiative", [WithBonus, WithOwnAsk])
def test_a_bonus_to_initiative_counts(initiative):
    even, helped = (
        ck.fight(EveryRound(each, LeaderOnly), SUDDEN, seed=0).history.now for each in (Draw, initiative)
    )
    assert odds(even)["A"] == pytest.approx(1 / 3 * 1 / 2)
    assert odds(helped)["A"] > 0.8 and odds(helped, exact=False)["A"] > 0.8


def test_the_charge_above_did_trade_places():
    assert ck.fight(*FIGHTS["a charge has traded places"], seed=0).history.now.table.order == (2, 1, 0)


@each_fight
def test_a_simulation_is_the_same_warm_cold_or_short_of_room(system, cell, monkeypatch):
    monkeypatch.setattr(sampler, "_DEAREST", float("inf"))
    now = ck.fight(system, cell, seed=0).history.now
    cold = columns(simulated(now, 60, 5))
    the_cache.cache_clear()
    simulated(now, 100, 6)
    assert (columns(simulated(now, 60, 5)) == cold).all()
    monkeypatch.setattr(limits, "GRAPH_BYTES", 10_000)
    assert (columns(simulated(now, 60, 5)) == cold).all()


def test_a_crowd_of_equal_courage_gets_close_odds():
    assert odds(duel("oeil_noir", count=6).history.now, PLAIN).error < 0.015

import pickle
import subprocess
import sys
from collections import Counter

import numpy as np
import pandas as pd
import pytest

import combatkit as ck
from combatkit.analysis import limits
from combatkit.analysis.costs import costs
from combatkit.analysis.sampling.estimates import margin
from combatkit.engine import limits as engine_limits
from tests.analysis.fights import DUELS, HELL, HELL_DUEL, HELL_OPENING, duel, spar

each_system = pytest.mark.parametrize("system", sorted(DUELS))


def near(share, chance, fights):
    return abs(share - chance) <= 4 * (chance * (1 - chance) / fights) ** 0.5 + 1e-9


@each_system
def test_exact_odds_agree_with_ordinary_play(system):
    fight, fights = duel(system), 400
    winners, rounds = Counter(), []
    for seed in range(fights):
        history = fight.history.branch(seed=seed)
        history.play_out()
        winners[history.now.question.winner] += 1
        rounds.append(history.now.round)
    odds = fight.odds()
    assert odds.exact and odds.error == 0
    assert all(near(winners[side] / fights, odds[side], fights) for side in odds)
    assert abs(np.mean(rounds) - costs(fight.history.now).rounds) <= 4 * np.std(rounds) / fights**0.5 + 1e-9


@each_system
def test_simulation_agrees_with_the_exact_costs(system):
    fight = duel(system)
    played, exact = fight.simulate(40_000, seed=1), costs(fight.history.cast)
    life = fight.history.cast.system.life.name
    assert list(played.columns) == ["winner", "rounds", *(f"{name} {life}" for name in exact.life)]
    assert exact.fights is None and exact.odds == fight.odds()
    for name, side in zip(fight.history.cast.names, fight.history.cast.sides, strict=True):
        assert near((played.winner == side).mean(), exact.odds[side], len(played))
        assert exact.falls[name] == pytest.approx(1 - exact.odds[side])
        left = played[f"{name} {life}"]
        assert left.mean() == pytest.approx(exact.life[name], abs=4 * left.sem())
    assert played.rounds.mean() == pytest.approx(exact.rounds, abs=4 * played.rounds.sem() + 1e-9)


@each_system
def test_each_chance_is_kept_along_a_fight(system):
    """By plain tactics a plain move changes nothing, and the end is certain."""
    fight = duel(system)
    for length, now in enumerate(fight.copy().auto().history.snapshots[1:12], 1):
        before = ck.Fight(fight.copy().auto().history.branch(length))
        if len(before.moves) > 1:
            after = ck.Fight(fight.copy().auto().history.branch(length + 1))
            assert after.odds().wins == pytest.approx(before.odds().wins), now.action
    assert fight.auto().odds()[fight.winner] == 1


def test_a_free_for_all_has_plain_odds_and_advice_but_no_best_play():
    fight = ck.fight("samopal", "A: {health: 6}\nB: {health: 6}\nC: {health: 6}", seed=0)
    odds, played = fight.odds(), fight.simulate(20_000)
    assert odds.exact and sum(odds.wins.values()) == pytest.approx(1)
    assert all(near((played.winner == side).mean(), odds[side], len(played)) for side in "ABC")
    with pytest.raises(ck.InputError, match="two sides"):
        fight.odds("best")


def test_a_promised_modifier_counts_even_behind_an_optional_move():
    start = "A: example-a\nB: {from: example-b, block: 1}\n---\nA initiative [8]\nB initiative [5]\n"
    helped = ck.fight("hell", start + "A attack B with Smile +2")
    assert helped.moves == ["B block", "B pass"]
    chance = 0
    for total in range(2, 13):
        thrown = helped.copy().play(f"B block\nA check [{total}]")
        chance += thrown.odds()["A"] * (6 - abs(total - 7)) / 36
    assert helped.odds()["A"] == pytest.approx(chance)
    assert chance > ck.fight("hell", start + "A attack B with Smile").odds()["A"] + 0.02
    assert near((helped.simulate(20_000).winner == "A").mean(), chance, 20_000)


def test_a_pending_skip_counts():
    assert spar("moves: jab", "moves: jab").odds()["A"] == 1
    assert spar("moves: jab", "moves: jab", "B skip\nA skip\nA skip").odds()["B"] == 1


@pytest.mark.parametrize(
    ("a", "b"), [("moves: wait", "moves: wait"), ("moves: jab", "moves: heal"), ("moves: hit", "moves: heal")]
)
def test_a_fight_that_can_never_end_is_a_draw(a, b):
    fight = spar(a, b)
    assert (fight.odds().draw, fight.odds("best").draw) == (1, 1)
    played = fight.simulate(20)
    assert played.winner.isna().all() and (played.rounds == engine_limits.ROUNDS).all()
    assert costs(fight.history.now).rounds == engine_limits.ROUNDS


@pytest.mark.parametrize(("life", "winner"), [(1000, "A"), (1001, None)])
def test_simulation_calls_a_draw_when_the_referee_does(life, winner):
    fight = spar("moves: jab", f"moves: wait, life: {life}")
    played = fight.simulate(3)
    assert fight.auto().winner == winner
    assert (played.winner == "A").all() == (winner == "A")
    assert set(played["B life"]) == {fight.status.life["B"]}


def test_simulation_stops_at_the_limit_on_actions(monkeypatch):
    monkeypatch.setattr("combatkit.engine.limits.ACTIONS_A_FIGHTER", 15)
    played = spar("life: 100", "life: 100").simulate(50)
    assert played.winner.isna().all() and set(played.rounds) == {8}


def test_healing_that_only_delays_is_solved():
    odds = spar("die: 1d3-1", "moves: heal, life: 6").odds()
    assert odds.exact and odds["A"] == 1


def test_best_play_stalls_when_behind_and_presses_on_when_ahead():
    behind = spar("moves: jab", "moves: hit heal")
    assert behind.odds()["A"] == 1 and behind.odds("best").draw == 1
    ahead = spar("moves: wait jab", "moves: wait")
    assert ahead.odds().draw == 1 and ahead.odds("best")["A"] == 1
    assert ahead.advice().best.idxmax() == "A jab"
    assert ahead.hand_over("A").hand_over("B").winner == "A"


def test_a_tie_keeps_the_plain_move():
    advice = spar("moves: hit jab", "moves: wait").advice()
    assert advice.win.tolist() == [1, 1] and advice.best.tolist() == [True, False]


def test_advice_weighs_every_move():
    advice = ck.fight("hell", HELL_OPENING).advice()
    assert list(advice.index) == ck.fight("hell", HELL_OPENING).moves
    assert advice.win["A charge"] == pytest.approx(0.338, abs=5e-4)
    assert advice.win.max() == pytest.approx(0.640, abs=5e-4)
    assert set(advice.basis) == {"best"} and not advice.error.any()
    for still in (ck.fight("hell", HELL), ck.fight("hell", HELL_DUEL)):
        assert still.advice().empty and {"win", "error", "basis"} <= set(still.advice())


@pytest.mark.parametrize("limit", ["STATES", "TRANSITIONS", "STATES_IN_A_LOOP", "LIFE_TOTALS", "FIGURES"])
def test_past_a_limit_odds_are_simulated_and_say_so(monkeypatch, limit):
    fight = duel("oeil_noir")
    monkeypatch.setattr(limits, limit, 1)
    odds = fight.odds()
    assert not odds.exact and abs(odds["Alric"] - 0.5255631181) < 2 * odds.error < 0.025
    assert "simulated" in repr(odds) and "simulated" in odds._repr_html_()
    assert set(fight.advice().basis) == {"plain"} and fight.advice().error.all()
    assert costs(fight.history.now).fights == limits.ESTIMATE_FIGHTS
    with pytest.raises(ck.InputError, match="too big"):
        fight.odds("best")


def test_two_hundred_fighters_get_an_answer():
    fight = duel("kobushi", count=100)
    odds = fight.odds()
    assert not odds.exact and sum(odds.wins.values()) + odds.draw == pytest.approx(1)
    assert fight.simulate(2).shape == (2, 202)


def test_an_estimate_is_never_called_certain():
    assert margin(0, 100) > 0.03 and margin(0.5, 10_000) == pytest.approx(0.0098, abs=1e-4)


def test_a_simulation_is_an_ordinary_frame_with_pictures():
    played = spar("", "").simulate(500, seed=-3)
    assert isinstance(played, pd.DataFrame) and type(played[played.rounds > 3]) is pd.DataFrame
    assert played._repr_html_().count("<svg") == 3
    assert pickle.loads(pickle.dumps(played))._repr_html_() == played._repr_html_()
    assert not played.equals(spar("", "").simulate(500, seed=3))
    del played["winner"]
    assert "<svg" not in played._repr_html_() and "rounds" in repr(played)


def test_names_stay_text():
    fight = ck.fight("hell", "<img src=x>: example-a\nB: example-b", seed=0)
    fight.play("<img src=x> initiative [9]\nB initiative [3]")
    for shown in (fight.odds(), fight.advice(), fight.simulate(50), fight.auto().review()):
        assert "<img" not in shown._repr_html_() and "&lt;img" in shown._repr_html_()


@pytest.mark.parametrize(
    ("ask", "words"),
    [
        (lambda f: f.simulate(10**9), "5,000,000"),
        (lambda f: f.simulate(0), "from 1"),
        (lambda f: f.simulate("many"), "whole number"),
        (lambda f: f.simulate(10, seed=1.5), "seed"),
        (lambda f: f.odds("clever"), '"plain" or "best"'),
        (lambda f: f.odds()["C"], "no side"),
        (lambda f: f.hand_over("C"), "no side"),
        (lambda f: f.hand_over("A", "clever"), '"plain" or "best"'),
    ],
)
def test_refusals(ask, words):
    with pytest.raises(ck.InputError, match=words):
        ask(ck.fight("hell", HELL))


def test_showing_a_fight_solves_nothing():
    code = f"""
import sys, combatkit as ck
fight = ck.fight("hell", {HELL_OPENING!r})
fight._repr_mimebundle_(), fight.form.render()
assert not {{"numpy", "combatkit.analysis.graph.nodes"}} & set(sys.modules)
"""
    subprocess.run([sys.executable, "-c", code], check=True)

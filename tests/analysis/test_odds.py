import pickle
import subprocess
import sys
from collections import Counter
from random import Random

import numpy as np
import pandas as pd
import pytest

import combatkit as ck
from combatkit.analysis import limits
from combatkit.analysis.costs import costs
from combatkit.analysis.jobs import finish
from combatkit.analysis.odds import exact_odds, odds, simulated_odds
from combatkit.analysis.sampling.estimates import fights_for, margin, sample
from combatkit.analysis.sampling.simulation import play_out
from combatkit.analysis.tactics.choosing import chooser, moves_at
from combatkit.analysis.tactics.names import PLAIN, SENSIBLE
from combatkit.engine import Choice
from combatkit.engine import limits as engine_limits
from combatkit.engine.history import actions
from combatkit.forms.odds.frames import simulate
from tests.analysis.fights import BATTLE, DUELS, HELL, HELL_DUEL, HELL_OPENING, Sparring, duel, near, spar

each_system = pytest.mark.parametrize("system", sorted(DUELS))


@each_system
def test_exact_odds_agree_with_ordinary_play(system):
    history, fights = duel(system).history, 100
    winners, rounds = Counter(), []
    for seed in range(fights):
        other = history.branch(seed=seed)
        other.play_out(chooser(SENSIBLE, seed))
        winners[other.now.question.winner] += 1
        rounds.append(other.now.round)
    exact = costs(history.now)
    assert exact.odds.exact and exact.odds.error == 0
    assert all(near(winners[side] / fights, exact.odds[side], fights) for side in exact.odds)
    assert abs(np.mean(rounds) - exact.rounds) <= 4 * np.std(rounds) / fights**0.5 + 1e-9


@each_system
@pytest.mark.parametrize("tactics", [PLAIN, SENSIBLE])
def test_simulation_agrees_with_the_exact_costs(system, tactics):
    cast = duel(system).history.cast
    played, exact = simulate(cast, 20_000, 1, tactics=tactics), costs(cast, tactics)
    life = cast.system.life.name
    assert list(played.columns) == ["winner", "rounds", *(f"{name} {life}" for name in exact.life)]
    assert exact.fights is None and exact.odds == odds(cast, tactics)
    for name, side in zip(cast.names, cast.sides, strict=True):
        assert near((played.winner == side).mean(), exact.odds[side], len(played))
        assert exact.falls[name] == pytest.approx(1 - exact.odds[side], abs=1e-6)
        left = played[f"{name} {life}"]
        assert left.mean() == pytest.approx(exact.life[name], abs=4 * left.sem())
    assert played.rounds.mean() == pytest.approx(exact.rounds, abs=4 * played.rounds.sem() + 1e-9)


@each_system
def test_the_policys_own_move_changes_no_chance(system):
    history = duel(system).history
    history.play_out(chooser(SENSIBLE, 0))
    choices = [now for now in history.snapshots if isinstance(now.question, Choice)]
    for now in choices:
        results = [actions.choose(now, move) for move in moves_at(now)]
        before, *after = finish(exact_odds([now, *results], SENSIBLE))
        side = now.cast.sides[0]
        assert np.mean([each[side] for each in after]) == pytest.approx(before[side], abs=1e-8)
    assert choices and odds(history.now)[history.now.question.winner] == 1


def test_a_free_for_all_has_odds_but_no_best_play():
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
    random = Random(0)
    assert near(
        np.mean([play_out(helped.history.now, random=random).winner == "A" for _ in range(3_000)]),
        chance,
        3_000,
    )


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
    assert behind.odds("plain")["A"] == 1 and behind.odds("best").draw == 1
    ahead = spar("moves: wait jab", "moves: wait")
    assert ahead.odds("plain").draw == 1 and ahead.odds("best")["A"] == 1
    assert ahead.advice().best.idxmax() == "A jab"
    assert ahead.hand_over("A").hand_over("B").winner == "A"


def test_of_moves_that_win_alike_the_quickest_is_best_and_none_costs_anything():
    advice = spar("moves: hit jab", "moves: wait").advice()
    assert advice.win.tolist() == [1, 1] and advice.best.tolist() == [False, True]
    assert not advice.cost.any()


def test_advice_weighs_every_move():
    advice = ck.fight("hell", HELL_OPENING).advice()
    assert list(advice.index) == ck.fight("hell", HELL_OPENING).moves
    assert advice.win["A charge"] == pytest.approx(0.338, abs=5e-4)
    assert advice.win.max() == pytest.approx(0.640, abs=5e-4)
    assert set(advice.basis) == {"best"} and not advice.error.any()
    for still in (ck.fight("hell", HELL), ck.fight("hell", HELL_DUEL)):
        assert still.advice().empty and {"win", "error", "basis"} <= set(still.advice())


def test_a_crowd_gets_as_many_fights_as_its_headline_needs():
    """With no work to spare beyond that."""
    for header, error in (("count: 7", 0.03), ("count: 8", 0.05)):
        now = spar(f"life: 1, {header}", f"life: 1, {header}").history.now
        with pytest.MonkeyPatch.context() as patch:
            patch.setattr(limits, "ESTIMATE_STEPS", 1)
            found = odds(now)
        assert found.known and error - 0.01 < found.error <= error


def test_forty_against_sixty_eight_is_never_judged_from_a_few_fights(monkeypatch):
    """The benchmark gives it all the work that it needs."""
    monkeypatch.setattr(limits, "MOST_ESTIMATE_STEPS", 10_000)
    found = ck.fight("samopal", BATTLE).odds()
    assert not found.known and found.error > 0.05
    for shown in (repr(found), found._repr_html_()):
        assert "not known" in shown and "chance to win" not in shown


def test_two_hundred_fighters_can_be_simulated():
    assert spar("count: 100, life: 1", "count: 100, life: 1").simulate(2).shape == (2, 202)


def test_a_chosen_error_is_met_with_few_fights():
    found = odds(spar("", "").history.now, error=0.08, exact=False)
    assert found.error <= 0.08 and found.fights < 200


@pytest.mark.parametrize("share", [0, 0.05, 0.5, 0.9])
def test_the_fights_for_an_error_are_just_enough(share):
    fights = fights_for(0.03, share)
    assert margin(share, fights) <= 0.03 < margin(share, fights - 1)


def test_neighbouring_sheets_share_their_dice():
    """So one more point of life never seems to harm, as it often would on other dice."""
    nows = [spar(f"life: {life}, die: 1d20", "life: 50, die: 1d20").history.now for life in range(40, 52)]
    wins = [finish(simulated_odds([now], error=0.08))[0] for now in nows]
    fights = min(each.fights for each in wins)
    counts = [(finish(sample([now], SENSIBLE, 0.08))[0].endings[:fights] == 0).sum() for now in nows]
    assert counts == sorted(counts) and counts[0] < counts[-1]


def test_identical_sheets_get_the_same_figures_until_the_fight_begins():
    fight = ck.fight(Sparring(), "A: {side: X}\nB: {side: X}\nC: {side: X, life: 2}\nD: {life: 9}", seed=0)
    found = costs(fight.history.now)
    assert found.falls["A"] == found.falls["B"] != found.falls["C"] and found.life["A"] == found.life["B"]
    plain = costs(fight.history.now, PLAIN)
    assert plain.falls["A"] > plain.falls["B"] + 0.1


def test_those_yet_to_arrive_count_in_the_odds_but_not_among_the_fallen():
    header = (
        "A: {moves: jab, life: 4}\nB: {moves: wait, life: 1}\nC: {side: B, moves: jab, life: 9, arrives: %s}"
    )
    timed, later = (ck.fight(Sparring(), header % when, seed=0).history.now for when in (3, "later"))
    for exact in (True, False):
        assert costs(timed, exact=exact).odds["B"] == 1 and costs(timed, exact=exact).rounds == 6
        assert costs(later, exact=exact).falls == {"A": 0, "B": 1, "C": 0}
    for shown in (odds(later), simulate(later, 5)):
        assert "C waits for the GM" in repr(shown) and "C waits for the GM" in shown._repr_html_()


def test_one_fight_can_be_played_without_a_graph_or_a_log():
    moves = []
    cast = spar("moves: jab", "moves: wait").history.cast
    end = play_out(cast, random=Random(0), on_move=lambda who, move: moves.append((who, move.word)))
    assert (end.winner, end.rounds, end.life, end.table.fallen) == ("A", 3, (3, 0), {1})
    assert moves == [(0, "jab"), (1, "wait")] * 2 + [(0, "jab")]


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
        (lambda f: f.odds("clever"), "Tactics are"),
        (lambda f: f.odds()["C"], "no side"),
        (lambda f: f.hand_over("C"), "no side"),
        (lambda f: f.hand_over("A", "clever"), "Tactics are"),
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

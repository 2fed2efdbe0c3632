"""Advice by search: it finds what the solver finds, and claims nothing that is within its error."""

import pytest

import combatkit as ck
from combatkit.analysis import limits
from combatkit.analysis.advice import advise
from combatkit.analysis.jobs import finish
from combatkit.analysis.odds import exact_odds
from combatkit.analysis.tactics.choosing import chooser
from combatkit.analysis.tactics.names import PLAIN, SENSIBLE
from combatkit.engine import Move
from combatkit.engine.history import actions
from combatkit.forms.odds.frames import AdviceTable
from tests.analysis.fights import HELL_OPENING, Sparring, duel, spar

HIT, JAB, HEAL, WAIT = map(Move, ("hit", "jab", "heal", "wait"))


def searched(fight, **options):
    return finish(advise(fight.history.now, try_best=False, tactics=PLAIN, **options))


@pytest.mark.parametrize(
    "fight",
    [ck.fight("hell", HELL_OPENING), ck.fight("shinobi", "A: fire-adept\nB: water-warden")],
    ids=["hell", "shinobi"],
)
def test_each_figure_is_within_its_error_of_the_truth(fight):
    advice, now = searched(fight), fight.history.now
    truths = finish(exact_odds([now, *(actions.choose(now, move) for move in advice.after)], PLAIN))
    for found, truth in zip((advice.odds, *advice.after.values()), truths, strict=True):
        assert abs(found["A"] - truth["A"]) <= 1.5 * found.error
    scores = {move: truth.score("A") for move, truth in zip(advice.after, truths[1:], strict=True)}
    assert advice.basis == "search" and advice.odds.error <= 0.03
    assert max(scores, key=scores.get) in advice.contenders
    assert scores[advice.pick] > max(scores.values()) - 0.02


def test_a_clear_winner_is_best_and_the_losers_are_dropped_early():
    advice = searched(spar("moves: hit jab wait, life: 5", "life: 5"), effort=0.5)
    assert advice.best == advice.pick == JAB and advice.contenders == [JAB]
    assert advice.cost(WAIT) > advice.cost(HIT) > 0.05
    assert advice.after[WAIT].fights < limits.SEARCH_FIGHTS / 2


def test_moves_that_lead_to_the_same_state_are_played_as_one():
    advice = searched(spar("moves: wait heal", "moves: hit"))
    assert advice.after[WAIT] == advice.after[HEAL] and advice.gap(HEAL) == (0, 0)
    assert advice.best == WAIT


def test_no_move_is_best_or_costly_while_the_difference_is_within_the_error():
    header = "A: {health: 6, side: X}\nB: {health: 6, side: Y}\nC: {health: 6, side: Y}"
    fight = ck.fight("samopal", header + "\n---\nA set health 6")
    moves = [move for move in fight.history.now.question.moves if move.target is not None][:2]
    claims = [searched(fight, moves=moves, effort=0.01, seed=seed) for seed in range(10)]
    assert len(moves) == 2 and all(advice.best is None and advice.pick in moves for advice in claims)
    table = AdviceTable.of(claims[0])
    assert not table.best.any() and not table.cost.any() and "too close" in table._repr_html_()


def test_shared_dice_narrow_the_error_of_a_gap():
    advice = searched(spar("moves: hit jab, life: 60, die: 1d3", "life: 60, die: 1d3"), effort=0.25)
    apart = (advice.after[HIT].error ** 2 + advice.after[JAB].error ** 2) ** 0.5
    assert advice.gap(JAB).error < apart


def test_the_figures_sharpen_and_the_last_report_is_the_answer():
    reports = []
    advice = searched(
        duel("hell", count=2).play(
            "A 1 initiative [9]\nA 2 initiative [8]\nB 1 initiative [7]\nB 2 initiative [6]"
        ),
        effort=0.1,
        report=reports.append,
    )
    errors = [each.odds.error for each in reports]
    assert len(errors) > 2 and errors[0] > 2 * errors[-1] and reports[-1] == advice


def test_a_long_solve_gives_a_first_look_by_search(monkeypatch):
    monkeypatch.setattr("combatkit.analysis.advice._PAUSES_UNNOTICED", 2)
    reports = []
    advice = finish(advise(ck.fight("hell", HELL_OPENING).history.now, report=reports.append))
    assert {each.basis for each in reports} == {"search"} and advice.basis == "best"


def test_a_solve_that_will_give_up_holds_back_no_figure(monkeypatch):
    reports, seen = [], []

    def giving_up(now, after):
        yield from [None] * 5_000
        seen.extend(reports)
        raise limits.TooBig

    monkeypatch.setattr("combatkit.analysis.advice.solved_advice", giving_up)
    now = ck.fight("hell", HELL_OPENING).history.now
    advice = finish(advise(now, report=reports.append))
    fights = [each.odds.fights for each in reports]
    assert seen[-1] == advice and advice.odds.known and fights == sorted(fights)


def test_a_crowd_with_more_moves_than_fights_says_which_were_not_tried():
    advice = searched(ck.fight("samopal", "A: {count: 24}\nB: {count: 24}"), effort=0.01)
    untried = [move for move, odds in advice.after.items() if not odds.fights]
    assert untried and advice.pick not in untried and advice.best is None
    assert not any(map(advice.cost, untried)) and "not simulated" in AdviceTable.of(advice)._repr_html_()


def test_a_free_for_all_gets_advice_by_search():
    fight = ck.fight(Sparring(), "A: {moves: hit jab, life: 6}\nB: {}\nC: {}")
    advice = finish(advise(fight.history.now, effort=0.2))
    assert advice.basis == "search" and advice.pick == JAB


def test_search_finds_what_sensible_tactics_miss():
    """The duel can be solved, so each gain is exact."""
    gains = []

    def choose(now):
        if now.question.who or len(now.question.moves) == 1:
            return chooser(SENSIBLE, 0)(now)
        pick = finish(advise(now, effort=0.4, try_best=False)).pick
        before, after = finish(exact_odds([now, actions.choose(now, pick)], SENSIBLE))
        gains.append(after.score("heroes") - before.score("heroes"))
        return pick

    for seed in range(5):
        ck.fight("kobushi", "A: gunslinger\nB: demon", seed=seed).history.play_out(choose)
    assert sum(gains) / 5 > 0.02

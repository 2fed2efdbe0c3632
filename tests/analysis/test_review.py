import pytest

import combatkit as ck
from combatkit.analysis import limits
from combatkit.analysis.advice import advice
from tests.analysis.fights import DUELS, HELL, HELL_DUEL, HELL_OPENING, duel


def test_the_mistakes_of_the_hell_duel():
    fight = ck.fight("hell", HELL_DUEL)
    review = fight.review()
    table = review.table.set_index("line").round(3)
    figures = ["after", "best_win", "best"]
    assert table.loc["A charge", figures].tolist() == [0.338, 0.640, "A attack B with Quick Thrust"]
    assert table.loc["A counter with Takedown", figures].tolist() == [
        0.421,
        0.583,
        "A counter with Wolf Fang Barrage",
    ]
    assert list(table.index[table.mistake & (table.side == "A")]) == ["A charge", "A counter with Takedown"]
    assert table.cause["A check [5]"] == "dice" and table.after["A check [5]"] == 0
    assert "33.8%, against 64.0%" in repr(review) and "<svg" in review._repr_html_()
    for mistake in review.mistakes:
        then = fight.history.branch(mistake.length).now
        assert mistake.line in then.moves and advice(then).best == mistake.best


def test_what_the_gm_does_is_put_down_to_the_gm():
    script = HELL_OPENING + "> A hush.\nA set charge 2\nA attack B with Smile +1\nA check +2 [4]"
    table = ck.fight("hell", script).review().table.iloc[2:]
    assert table.cause.tolist() == ["GM", "choice", "GM", "choice", "GM", "dice"]
    assert (table.swing[table.cause == "GM"] > 0).all()


@pytest.mark.parametrize("system", sorted(DUELS))
def test_the_swings_lead_from_the_start_to_the_result(system):
    fight = duel(system).auto()
    review = fight.review()
    moved = sum(swing.after[fight.winner] - swing.before[fight.winner] for swing in review.swings)
    assert review.start[fight.winner] + moved == pytest.approx(1)
    assert set(review.table.cause) <= {"choice", "dice"}
    assert review.table.best[review.table.cause == "choice"].notna().all()


def test_a_fight_not_yet_begun_has_an_empty_review():
    review = ck.fight("hell", HELL).review()
    assert review.table.empty and not review.mistakes and "46.8%" in repr(review)


def test_a_simulated_review_says_so_and_blames_nobody_for_noise(monkeypatch):
    monkeypatch.setattr(limits, "STATES", 1)
    review = ck.fight("hell", HELL_DUEL).review()
    assert "simulated" in review.basis and review.table.error.max() > 0
    assert "A charge" in [swing.line for swing in review.mistakes]
    assert "B attack A with Heavy Blow" not in [swing.line for swing in review.mistakes]


def test_a_crowd_is_reviewed_in_outline(monkeypatch):
    monkeypatch.setattr(limits, "_RULE_STEPS", 4_000)
    fight = duel("samopal", count=6).auto()
    review = fight.review()
    assert set(review.table.cause) == {"play"} and "too big" in review.basis
    assert review.swings[-1].after[fight.winner] == 1

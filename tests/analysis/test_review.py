import json
from pathlib import Path

import pytest

import combatkit as ck
from combatkit.analysis.advice import advice, legal_moves
from combatkit.forms.mistakes import mistakes_form
from tests.analysis.fights import HELL, HELL_DUEL, HELL_OPENING, duel
from tests.analysis.meetings import always, meeting, refuse_to_solve

STORED = Path(__file__).parents[1] / "stored" / "second_tries.json"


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


@pytest.mark.parametrize("system", ["hell", "samopal"])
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


def test_a_searched_review_finds_the_same_mistake_and_blames_no_good_move(monkeypatch):
    refuse_to_solve(monkeypatch)
    review = ck.fight("hell", HELL_DUEL).review()
    assert "By search" in review.basis and review.table.error.max() > 0
    lines = [swing.line for swing in review.mistakes]
    assert "A charge" in lines and "B attack A with Heavy Blow" not in lines
    assert "“A attack B with Quick Thrust” was better" in repr(review)


def test_preparing_sunburst_is_the_best_move_and_no_mistake():
    fight = ck.fight("samopal", "Cleric: cleric\nGhoul: ghoul", seed=1)
    assert fight.advice().best.idxmax() == "Cleric prepare with Sunburst"
    review = fight.play("Cleric prepare with Sunburst [50]").review()
    assert review.examined and not review.mistakes and "89.5%" in review.summary


def test_parries_refused_in_two_against_two_are_mistakes_to_try_again():
    fight = meeting("oeil_noir", "duellist guard", "orc guard", seed=2).auto({"A": always("take")})
    review = fight.review(effort=0.2)
    refused = [swing for swing in review.examined if swing.line.endswith("take")]
    assert len(refused) >= 9 and len(review.mistakes) >= 2
    assert all(swing in refused and swing.best.word == "parry" for swing in review.mistakes)
    tries = mistakes_form(fight.history, found=review)
    assert not tries.check("take") and tries.check("parry")


def test_a_group_played_by_the_reviews_own_basis_loses_nothing_to_noise():
    fight = meeting("hell", "example-a example-b", "example-b example-a", seed=2).auto()
    review = fight.review()
    choices = review.table[review.table.cause == "choice"]
    assert len(choices) == len(review.examined) > 5 and (choices.swing == 0).all()
    assert "from choices" not in review.summary and "is known to be a mistake" in repr(review)
    assert review.odds[-1][fight.winner] == 1


def test_four_against_four_is_reviewed_choice_by_choice():
    fight = meeting("kobushi", "gunslinger ninja medium ninja", "oni sniper ghost demon").auto("plain")
    made = [now for now in fight.history.snapshots[:-1] if len(legal_moves(now)) > 1]
    assert len(fight.review(effort=0.05).examined) == len(made) > 20


def test_an_optional_move_that_a_script_leaves_out_is_reviewed():
    fight = ck.fight(
        "kobushi", "Demon: demon\nNinja: {from: ninja, health: 4}\n---\nDemon attack Ninja [2]\nNinja pass"
    )
    hell = ck.fight("hell", HELL_OPENING + "A attack B with Smile [3]")
    assert [swing.best.word for swing in fight.review().mistakes if swing.line == "Ninja pass"] == ["break"]
    assert "B pass" in [swing.line for swing in hell.review().examined]


def test_the_machines_slips_are_not_the_users_mistakes():
    fight = ck.fight("hell", HELL_DUEL).hand_over("B", "plain")
    assert [swing.line for swing in fight.review().mistakes] == ["A charge", "A counter with Takedown"]
    assert "Mistake 1 of 2" in repr(fight.mistakes())
    fight.hand_over("A")
    assert not fight.review().mistakes and "no choice of yours" in repr(fight.review())


def test_a_second_try_says_when_a_move_is_better_though_not_best():
    tries = ck.fight("samopal", "Cleric: cleric\nGhoul: ghoul\n---\nCleric end").mistakes()
    assert "Better" in repr(tries.check("hide")) and tries.status == "wrong"


@pytest.mark.parametrize("state", [None, {"place": 9, "tries": []}, {"place": 0, "tries": [1, 2, 3]}])
def test_saved_tries_that_do_not_fit_are_refused_and_change_nothing(state):
    tries = ck.fight("hell", HELL_DUEL).mistakes().next()
    before = tries.saved()
    with pytest.raises(ck.InputError):
        tries.restore(state)
    assert tries.saved() == before


def test_stored_second_tries_still_open():
    tries = ck.fight("hell", HELL_DUEL).mistakes()
    tries.restore(json.loads(STORED.read_text(encoding="utf-8")))
    assert "Mistake 2 of 3" in repr(tries) and "1 of 3 put right" in tries.render()


def test_a_crowd_is_reviewed_in_outline_and_claims_nothing_of_its_choices():
    fight = meeting("kobushi", "ninja " * 7, "thug " * 8).auto()
    review = fight.review(effort=0.1)
    assert set(review.table.cause) == {"play"} and "too big" in review.basis
    assert "examined no choice" in repr(review) and review.swings[-1].after[fight.winner] == 1

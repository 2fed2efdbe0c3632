import json
from fractions import Fraction

import pytest

import combatkit as ck
from combatkit.analysis.advice import advice
from combatkit.engine import Move
from combatkit.engine.teaching import Case
from combatkit.forms.exercise import Exercise
from combatkit.forms.mistakes import mistakes_form
from combatkit.learn.best_questions import best_question

OPENING = """
A: example-a
B: example-b
---
A initiative [8]
B initiative [5]
A charge
B attack A with Heavy Blow [6]
"""
COUNTER = OPENING + "A counter with Ki Blast"
ALL_OUT = "Hero: ninja\nDemon: demon\n---\nHero attack Demon all-out [20]\nHero damage [6,2,3]"
FIST = "Torlok: torlok\nTharn: tharn\n---\nTorlok attack Tharn [9]\nTharn take"
TIE = "Monk: monk\nGhoul: ghoul\n---\nMonk attack Ghoul [8]"
GUARD = "A: fire-adept\nM: water-warden\n---\nA attack M with Flame Lance [5]\nM guard with River Fang [5]"


@pytest.mark.parametrize(
    ("kind", "system", "text", "right", "wrong", "cause"),
    [
        ("target", "hell", COUNTER, 10, 8, "A gap counts as a square (H10)."),
        ("total", "hell", COUNTER + " [4,4]", 10, 9, "missing from your total: charge"),
        ("outcome", "hell", COUNTER + " [1,1]", "fumble", "failure", "risk"),
        ("risk", "hell", COUNTER, 4, 3, "Ki Blast raises the risk"),
        ("legal", "hell", OPENING, "A counter with 気功弾", "counter with Takedown", "more than 2 above"),
        ("damage", "kobushi", ALL_OUT, 21, 20, "Double first"),
        ("damage", "oeil_noir", FIST, 2, 4, "not the other way round"),
        ("outcome", "samopal", TIE, "failure", "success", "a tie fails"),
        ("outcome", "shinobi", GUARD, "Success", "failure", "A tie goes to the defender"),
        ("chakra", "shinobi", GUARD.rpartition(" [")[0], 17, 20, "It does change"),
        ("chance", "2d6 >= 9", "", "5/18", "4/11", "not equally likely"),
        ("chance", "d10 > d10", "", "45%", 0.55, "Mind the ties"),
        ("mean", "d6!", "", "21/5", 3.5, "leaves out the explosions"),
    ],
)
def test_a_right_answer_is_taken_and_a_slip_is_told_its_cause(kind, system, text, right, wrong, cause):
    exercise = ck.exercise(kind, system, text)
    reply = exercise.check(wrong)
    assert (reply.status, bool(reply), exercise.status) == ("wrong", False, "wrong")
    assert cause in repr(reply)
    assert exercise.check(right)


@pytest.mark.parametrize("blank", [..., None, "", "  ", "ten", "1/0", float("nan"), [1], "\n#"])
@pytest.mark.parametrize("call", [("target", "hell", COUNTER), ("legal", "hell", OPENING), ("mean", "d6")])
def test_what_is_no_answer_is_not_attempted(call, blank):
    assert ck.exercise(*call).check(blank).status == "not attempted"


@pytest.mark.parametrize(
    ("given", "right"),
    [(Fraction(5, 18), True), ("10 in 36", True), (5 / 18, True), ("28 %", True), ("27,8", True),
     ("27%", False), ("28/100", False), ("28 percent", True), ("27.8 per cent", True), ("27 7/9 %", True),
     ("27,8 pour cent", True), ("5 de cada 18", True), ("18分の5", True), ("２８パーセント", True)],
)  # fmt: skip
def test_a_fraction_must_be_exact_but_a_per_cent_may_be_rounded(given, right):
    assert bool(ck.exercise("chance", "2d6 >= 9").check(given)) == right


@pytest.mark.parametrize(
    ("kind", "dice", "given"),
    [("chance", "d6 >= 5", "⅓"), ("chance", "d6 >= 5", "33 percent"), ("chance", "d6 >= 5", "33⅓%"),
     ("mean", "d6", "3½"), ("mean", "d6!", "4 1/5"), ("mean", "d6 - 7", "−3½")],
)  # fmt: skip
def test_a_figure_is_taken_as_people_write_it(kind, dice, given):
    assert ck.exercise(kind, dice).check(given)


def test_the_first_hint_is_the_rule_that_decides():
    script = OPENING + "A counter with Ki Blast [8]\nB counter with Suplex [12]\nA counter with Takedown [5]"
    assert "(H8)" in repr(ck.exercise("outcome", "hell", script).hint())
    assert "(H8)" in repr(ck.exercise("outcome", "hell", COUNTER + " [4,4]").hint())
    assert "(H10)" in repr(ck.exercise("target", "hell", COUNTER).hint())
    assert "Count." in repr(ck.exercise("target", "hell", COUNTER, hint="Count.").hint())


@pytest.mark.parametrize(
    ("call", "typed", "answer"),
    [(("damage", "kobushi", ALL_OUT), 20, 21), (("chance", "2d6 >= 9"), "150%", "5/18"),
     (("legal", "hell", OPENING), "charge", "counter with Smile")],
)  # fmt: skip
def test_an_exercise_comes_back_and_keeps_its_answer_out_until_it_is_found(call, typed, answer):
    first, second = ck.exercise(*call), ck.exercise(*call)
    untouched = second.saved()
    first.check(typed)
    first.hint()
    second.restore(json.loads(json.dumps(first.saved())))
    assert (second.status, second.html()) == ("wrong", first.html())
    first.solution()
    assert first.saved()["answers"] == second.saved()["answers"] != []
    second.check(answer)
    first.restore(second.saved())
    assert first.status == "right" and "Right." in first.static_html()
    first.restore(untouched)
    assert (first.status, first.attempt.solved, first.attempt.hints) == ("not attempted", False, [])


@pytest.mark.parametrize("state", [None, [], {"answers": 3}, ck.exercise("mean", "d8").saved()])
def test_another_question_s_answers_are_refused_and_nothing_is_lost(state):
    exercise = ck.exercise("mean", "d6")
    exercise.check(3.5)
    with pytest.raises(ck.InputError, match="another question"):
        exercise.restore(state)
    assert exercise.status == "right"


def test_never_is_not_a_rounding_of_seldom():
    assert ck.exercise("chance", "3d6 >= 18").check("0%").status == "wrong"


def test_the_answer_is_nowhere_until_it_is_earned():
    exercise = ck.exercise("damage", "kobushi", ALL_OUT)
    exercise.check(20)
    for _ in range(9):
        exercise.hint()
    assert "21" not in exercise.render().striptags() + exercise.static_html().striptags() + exercise.text()
    assert "21" in repr(exercise.solution())
    assert "21" in exercise.render().striptags()
    assert "21" not in exercise.static_html()


def test_the_grid_shows_its_path_only_with_the_solution():
    exercise = ck.exercise("target", "hell", COUNTER)
    assert "Doctor" in exercise.render() and "data-named" in exercise.render()
    assert "hell-count" not in exercise.render()
    exercise.solution()
    assert "hell-count" in exercise.render()


def test_a_refused_move_does_not_list_the_legal_ones():
    assert "Smile" not in repr(ck.exercise("legal", "hell", OPENING).check("charge"))


def test_a_fight_is_left_as_it_was():
    fight = ck.fight("hell", OPENING)
    script = fight.script
    assert ck.exercise("target", fight, "A counter with Ki Blast").check(10)
    assert fight.script == script and ck.Fight.latest is fight


def test_the_best_move_is_the_one_that_advice_gives():
    wins = ck.fight("hell", OPENING).advice().win
    exercise = ck.exercise("best", "hell", OPENING)
    assert "%" not in exercise.render().striptags()
    assert wins.max() - wins.min() > 0.01
    assert exercise.check(wins.idxmin()).status == "wrong"
    assert exercise.check(wins.idxmax())


def test_a_best_move_is_explained_in_the_game_s_terms_and_the_grid_is_shown():
    script = "A: {from: example-a, charge: 2}\nB: example-b\n---\nA initiative [9]\nB initiative [4]"
    exercise = ck.exercise("best", "hell", script)
    assert "B&#39;s skills" in exercise.render()
    assert "leaves the opening" in repr(exercise.check("charge"))
    solution = repr(exercise.solution())
    assert "which B has learned" in solution and "squares away" in solution


@pytest.mark.parametrize(
    ("system", "header", "why"),
    [
        ("samopal", "Cleric: cleric\nGhoul: ghoul", "needs no aim and cannot be dodged"),
        ("kobushi", "K: gunslinger\nD: demon", "D fights in melee, and cannot close that"),
        ("oeil_noir", "A: {from: duellist, life: 8}\nB: {from: orc, life: 8}", "leaves no opening"),
    ],
)
def test_each_game_says_what_its_moves_do(system, header, why):
    exercise = ck.exercise("best", system, header)
    assert why in repr(exercise.solution())
    assert len(exercise.attempt.question.options) <= 8


def test_a_second_try_is_told_when_it_is_better_though_not_best():
    history = ck.fight("kobushi", "K: gunslinger\nD: demon").history.snapshots
    question = best_question(Case(history), advice(history[-1]), played=Move("wait"))
    assert repr(Exercise(question).check("approach D")).startswith("◐ Better, but not the best.")
    assert repr(Exercise(question).check("wait")).startswith("✕ Not quite.")


def test_moves_that_tie_are_all_best():
    twins = "Hero: {health: 3, weapons: {left: 1d6, right: 1d6}}\nThug: thug"
    wins = ck.fight("kobushi", twins).advice().win
    best = wins[wins > wins.max() - 1e-9].index
    assert len(best) > 1
    assert all(ck.exercise("best", "kobushi", twins).check(move) for move in best)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (("target", "hell", "A: example-a\nB: example-b"), "stops just before a roll with a target"),
        (("colour", "hell", COUNTER), "This one allows"),
        (("chance", "2d6"), "needs a test"),
        (("mean", "2d6 vs d12"), "one roll"),
    ],
)
def test_an_exercise_that_cannot_be_set_says_why(call, message):
    with pytest.raises(ck.InputError, match=message):
        ck.exercise(*call)


def test_each_mistake_is_set_again_and_the_fight_is_untouched():
    fight = ck.fight("hell", OPENING, seed=1)
    wins = fight.advice().win
    fight.play(wins.idxmin()).auto()
    script, marked = fight.script, fight.review().mistakes
    form = mistakes_form(fight.history)
    assert wins.idxmin() in [swing.line for swing in marked]
    for place, swing in enumerate(marked):
        if place:
            form.next()
        assert "%" not in form.render().striptags()
        assert form.check(swing.line).status == "wrong"
        assert form.check(swing.advice.line(swing.best))
    assert f"You put right {len(marked)} of" in form.render()
    assert fight.script == script
    assert "nothing to try again" in mistakes_form(fight.history, leave_out=("A", "B")).text()

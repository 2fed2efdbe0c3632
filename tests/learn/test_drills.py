import json
import os
import runpy
import subprocess
import sys
from functools import cache
from pathlib import Path
from random import Random

import pytest

import combatkit as ck
from combatkit import engine, systems
from combatkit.engine.core.events import Sentence
from combatkit.engine.teaching import Teacher
from combatkit.forms.exercise import Exercise
from combatkit.forms.exercise_view import question_text
from combatkit.learn.explanations import figures_in
from combatkit.learn.hand_ins import Asked
from combatkit.learn.questions import in_english
from tests.learn.answers import wrong_answer
from tests.learn.languages import rot13

EXAMPLES = Path(__file__).parents[2] / "docs" / "examples"
STORED = Path(__file__).parents[1] / "stored" / "answers"
SNOWBALLS = runpy.run_path(str(EXAMPLES / "snowballs.py"))["Snowballs"]()
EVERY_SYSTEM = [*map(systems.find, systems.names()), SNOWBALLS]


@cache
def eighty_questions(system):
    drill = ck.drill(system, seed=1)
    return [drill.attempt.question, *(drill.next().attempt.question for _ in range(79))]


@pytest.fixture(params=EVERY_SYSTEM, ids=lambda system: system.name)
def questions(request):
    return eighty_questions(request.param)


def test_questions_are_markable_and_keep_their_answers_back(questions):
    for question in questions:
        form = Exercise(question)
        assert question.working and "The answer" not in form.render() + form.static_html()
        assert ".;" not in form.text() and "{" not in form.text()
        for slip, cause in question.slips.items():
            assert question.mark(slip)[:2] == ("wrong", cause)
        assert form.check(question.answer)
        assert "The answer" in form.render()
    assert len({question.fingerprint for question in questions}) == len(questions)


def test_a_drill_reaches_every_rule(questions):
    assert {question.rules[0] for question in questions} == {rule.id for rule in questions[0].system.rulebook}


def test_every_wrong_answer_is_explained(questions):
    for question in questions:
        wrong = list(question.options) or [question.answer + miss for miss in (-40, -3, -2, -1, 1, 2, 3, 40)]
        for answer in wrong:
            mark = question.mark(answer)
            assert mark.status == ("right" if question.accepts(answer) else "wrong")
            if mark.status == "wrong":
                assert len(str(mark.cause.text)) > 15, (question, answer)
                assert mark.cause.rule or question.slip(answer), (question, answer)


def test_a_step_of_a_sum_does_not_give_the_sum_away(questions):
    sums = [question for question in questions if question.kind in ("total", "target")]
    for question in sums:
        for answer in range(question.answer - 9, question.answer + 9):
            assert question.answer not in figures_in(Sentence(question.parting(answer).text))
    assert sums


def test_the_first_hint_is_a_rule_and_a_solution_cites_what_is_scored(questions):
    for question in questions:
        rulebook = question.system.rulebook
        assert f"({rulebook.ids([question.deciding])[0]}): " in repr(Exercise(question).hint())
        if question.kind in ("target", "total", "outcome", "damage"):
            assert set(question.rules) <= set(
                rulebook.ids(cite for each in question.working for cite in each.cites)
            )


def test_a_question_is_set_again_from_what_is_handed_in(questions):
    for question in questions[:40]:
        again = Asked.of(question).question(question.system)
        assert (again.answer, list(again.options)) == (question.answer, list(question.options))
        assert again.slips.keys() == question.slips.keys()


@pytest.mark.parametrize(
    ("dice", "wrong", "step"),
    [
        ("2d6 >= 9", "2/7", "a count out of 36"),
        ("2d6 >= 9", "7/36", "too few ways to pass. The totals that pass run from 9 to 12"),
        ("2d6 >= 9", "250%", "between 0"),
        ("d6! >= 10", "20%", "too many ways to pass. The lowest total that passes is 10"),
        ("d10 > d10", "30%", "each total from 1 to 10"),
        ("3d6", "30", "from 3 to 18"),
        ("3d6", "12", "too high. Begin with one plain d6, whose mean is 3.5"),
        ("d6", "2", "1 × 1/6"),
    ],
)
def test_a_wrong_chance_or_mean_is_shown_a_step(dice, wrong, step):
    assert step in repr(ck.exercise("chance" if ">" in dice else "mean", dice).check(wrong))


def test_an_outside_game_is_dealt_possible_sheets():
    class Sheet(SNOWBALLS.sheet):
        max_health: engine.Amount = 0
        coats: engine.Amount = 2
        max_coats: engine.Amount = 2

    class Winter(type(SNOWBALLS)):
        sheet = Sheet
        starter = "Ada: {aim: 3, health: 6, max_health: 6}\nBen: {health: 29}\n"

    teacher, rng = Teacher(Winter()), Random(1)
    sheets = [Sheet.read(sheet) for _ in range(30) for sheet in teacher.sheets(rng)]
    assert all(sheet.max_health in (0, sheet.health) and sheet.coats <= sheet.max_coats for sheet in sheets)
    assert len({sheet.aim for sheet in sheets}) > 3


def test_an_outside_game_s_drill_shows_bands_and_reaches_rules_that_need_an_ally():
    delve = runpy.run_path(str(EXAMPLES / "delve.py"))["Delve"]()
    assert "down" in ck.drill(delve, seed=1, rules="D5").text()
    script = (
        "A: {hp: 4, max_hp: 20, speed: 9}\nB: {}\n---\nA initiative [9]\nB initiative [2]\nA attack B [15]"
    )
    assert "bloodied" in ck.exercise("damage", delve, script).text()


def test_questions_and_marks_are_the_same_in_another_language():
    english = [question for system in EVERY_SYSTEM for question in eighty_questions(system)[:8]]
    with rot13():
        drills = [ck.drill(system, seed=1) for system in EVERY_SYSTEM]
        translated = []
        for drill in drills:
            translated += [drill.attempt.question, *(drill.next().attempt.question for _ in range(7))]
        for one, other in zip(english, translated, strict=True):
            assert (one.fingerprint, one.answer, one.rules) == (other.fingerprint, other.answer, other.rules)
            assert str(one.prompt) == str(other.prompt) != in_english(one.prompt)
            assert one.mark(str(one.shown(one.answer))).status == one.mark(one.answer).status == "right"


def numbered_questions(drill, count, answer):
    found = []
    while len(found) < count:
        if "Question" in drill.text().splitlines()[1]:
            found.append(drill.text())
        drill.check(answer(drill.attempt.question))
        drill.next()
    return found


def test_the_numbered_questions_are_the_same_whatever_is_missed():
    ace = numbered_questions(ck.drill("kobushi", seed=7), 12, lambda question: question.answer)
    assert numbered_questions(ck.drill("kobushi", seed=7), 12, wrong_answer) == ace
    assert numbered_questions(ck.drill("kobushi", seed=8), 12, wrong_answer) != ace


def test_a_seed_gives_the_same_questions_under_any_hash_seed():
    program = (
        "import combatkit as ck; from combatkit import systems\n"
        "for name in systems.names():\n"
        "    drill = ck.drill(name, seed=5)\n"
        "    for _ in range(5): print(ascii((drill.next(), drill.solution())))"
    )
    first, second = (
        subprocess.check_output([sys.executable, "-c", program], env=os.environ | {"PYTHONHASHSEED": seed})
        for seed in "12"
    )
    assert first == second


def test_a_missed_rule_comes_back_until_it_is_answered():
    drill = ck.drill("hell", seed=2)
    missed = drill.attempt.question
    drill.solution()
    drill.check(missed.answer)
    rule = missed.rules[0]
    assert drill.score.loc[rule].tolist()[1:] == [1, 0, True]
    for _ in range(2):
        drill.next()
    assert f"A second look at {rule}" in drill.next().text()
    assert question_text(drill.attempt.question) != question_text(missed)
    drill.check(drill.attempt.question.answer)
    assert drill.score.loc[rule].tolist()[1:] == [2, 1, False]


def test_a_blank_or_a_skip_is_not_scored():
    drill = ck.drill("samopal", seed=1)
    drill.check(...)
    assert drill.next().score.empty


def test_a_seed_is_a_whole_number():
    with pytest.raises(ck.InputError, match="whole number"):
        ck.drill("hell", seed="monday")


def test_a_die_that_settles_the_roll_gets_no_hint_about_the_target():
    exercise = ck.exercise("outcome", "kobushi", "Hero: ninja\nOni: oni\n---\nHero attack Oni [20]")
    assert "(K11)" in repr(exercise.hint())
    assert "Look at the dice themselves" in repr(exercise.hint())


def test_a_set_drill_shares_its_length_among_its_rules_and_ends():
    drill = ck.drill("hell", seed=7, rules="h10, H8", questions="6")
    assert drill.text() == ck.drill("hell", seed=7, rules=["H8", "H10"], questions=6).text()
    while not drill.finished:
        drill.check(drill.attempt.question.answer)
        drill.next()
    assert drill.score.asked.to_dict() == {"H8": 3, "H10": 3}
    assert "6 of 6" in drill.text()
    with pytest.raises(ck.InputError, match="last question"):
        drill.next()


@pytest.mark.parametrize(
    ("options", "message"),
    [({"rules": "H8,K2"}, "no rule “K2”. Its rules are H1 to H13"), ({"rules": 8}, "no rule"),
     ({"questions": 0}, "from 1 to 200"), ({"questions": "ten"}, "“ten”"), ({"questions": 201}, "from 1 to")],
)  # fmt: skip
def test_a_drill_that_cannot_be_set_says_why(options, message):
    with pytest.raises(ck.InputError, match=message):
        ck.drill("hell", **options)


def test_a_rule_that_gives_no_question_is_refused():
    class Polite(type(SNOWBALLS)):
        rulebook = engine.Rulebook(
            *SNOWBALLS.rulebook, engine.Rule("B4", "Manners", (engine.written("Be kind."),))
        )

    with pytest.raises(ck.InputError, match="nothing to ask about B4"):
        ck.drill(Polite(), rules="B2,B4")


def test_a_drill_with_no_seed_comes_back_at_every_point():
    drill, again = ck.drill("kobushi", seed=10**30, questions=3), ck.drill("kobushi", questions=3)
    while not drill.finished:
        drill.check(wrong_answer(drill.attempt.question))
        again.restore(json.loads(json.dumps(drill.saved())))
        assert again.html() == drill.html() and again.score.equals(drill.score)
        again.check(again.attempt.question.answer)
        assert again.score.equals(drill.score), "Only the first answer counts, before a restart or after."
        assert again.next().text() == drill.next().text()
    again.restore(drill.saved())
    assert again.finished and "0 of 3" in again.static_html()


def test_a_saved_drill_holds_no_answer_that_was_not_found():
    drill = ck.drill("samopal", seed=3)
    drill.solution()
    assert drill.saved()["attempt"]["answers"] == [] and drill.saved()["scored"][0][-1] is None
    assert "The answer" not in drill.static_html()


def test_another_drill_s_work_is_refused_and_nothing_is_lost():
    drill = ck.drill("kobushi", seed=7)
    drill.solution()
    before = drill.saved()
    for change in (
        {"seed": "8"},
        {"system": "hell"},
        {"rules": ["K2"]},
        {"number": 10**9},
        {"scored": "all"},
    ):
        with pytest.raises(ck.InputError, match="another question or drill"):
            drill.restore(before | change)
    assert drill.saved() == before


def test_stored_answers_and_a_stored_score_still_come_back():
    exercise, drill = ck.exercise("chance", "2d6 >= 9"), ck.drill("hell", rules="H8,H10", questions=5)
    exercise.restore(json.loads((STORED / "exercise.json").read_text(encoding="utf-8")))
    drill.restore(json.loads((STORED / "drill.json").read_text(encoding="utf-8")))
    assert (exercise.status, len(exercise.attempt.misses)) == ("right", 1)
    assert (drill.seed, drill.score.asked.sum(), drill.score.right.sum()) == (7, 2, 1)
    assert "Question 3 of 5" in drill.text()

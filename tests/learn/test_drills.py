import os
import runpy
import subprocess
import sys
from pathlib import Path

import pytest

import combatkit as ck
from combatkit import systems
from combatkit.forms.exercise_view import question_text
from tests.learn.answers import wrong_answer

SNOWBALLS = runpy.run_path(str(Path(__file__).parents[2] / "docs" / "examples" / "snowballs.py"))[
    "Snowballs"
]()
# These say how play is arranged, and leave nothing to work out.
NEVER_ASKED = {"H1", "H2", "S1", "S9", "S13", "S14", "B3"}


@pytest.mark.parametrize("system", [*map(systems.find, systems.names()), SNOWBALLS], ids=lambda s: s.name)
def test_questions_are_fresh_markable_and_go_round_the_rules(system):
    drill, seen = ck.drill(system, seed=1), set()
    for _ in range(80):
        question = drill.attempt.question
        seen.add(question_text(question))
        assert question.working and "The answer" not in drill.render() + drill.static_html()
        for slip, cause in question.slips.items():
            assert question.mark(slip)[:2] == ("wrong", cause)
        assert drill.check(question.answer)
        assert "The answer" in drill.render()
        drill.next()
    assert len(seen) == 80
    assert drill.score.right.sum() == drill.score.asked.sum() == 80
    assert {rule.id for rule in system.rulebook} - set(drill.score.index) <= NEVER_ASKED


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
        "    for _ in range(12): print(ascii((drill.next(), drill.solution())))"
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
    question = ck.drill("kobushi", seed=7).attempt.question
    assert question.scene.throw.natural == 20 and question.scene.story[-1].endswith("attack roll:")
    assert question.hints == ("Look at the dice themselves, before you count anything.",)


@pytest.mark.parametrize("system", [*map(systems.find, systems.names())], ids=lambda s: s.name)
def test_questions_read_plainly_and_solutions_cite_what_is_scored(system):
    drill = ck.drill(system, seed=7)
    for _ in range(25):
        question = drill.attempt.question
        assert ".;" not in question_text(question)
        if question.kind == "actions":
            assert "How many actions has" in question.prompt
        if question.kind in ("target", "total", "outcome", "damage"):
            cited = system.rulebook.ids(cite for each in question.working for cite in each.cites)
            assert set(question.rules) <= set(cited)
        drill.next()

"""An exercise, a drill and a second try, in real front ends."""

import pytest
from playwright.sync_api import expect

import combatkit as ck
from tests.browser.test_phones import faults_of  # noqa: F401
from tests.learn.test_class_report import STORED
from tests.learn.test_exercises import COUNTER, OPENING

LOAD = "%load_ext combatkit\nimport combatkit as ck"


@pytest.mark.parametrize(("front_end", "theme"), [("lab", "light"), ("voila", "dark")])
def test_an_exercise_is_answered_by_keyboard(open_notebook, front_end, theme):
    cell = f"exercise = ck.exercise('target', 'hell', {COUNTER!r})\nexercise"
    notebook = open_notebook(LOAD, cell, front_end=front_end, theme=theme, width=800)
    form, keyboard = notebook.form(), notebook.page.keyboard
    form.get_by_label("Your answer").focus()
    for typed, reply in (("", "Not attempted"), ("8", "A gap counts as a square"), ("10", "Right.")):
        keyboard.press("ControlOrMeta+a")
        keyboard.type(typed)
        keyboard.press("Enter")
        expect(form).to_contain_text(reply)
        assert notebook.axe() == []
    keyboard.press("Enter")
    notebook.settle()
    expect(form).to_contain_text("Right.")
    form.get_by_role("button", name="H10").first.press("Enter")
    expect(form.locator(".ck-rule")).to_contain_text("The target of a counter")
    assert notebook.evaluate("exercise.status") == "right"


def test_a_drill_keeps_score_and_returns_to_a_miss(open_notebook):
    notebook = open_notebook(LOAD, "drill = %drill kobushi --seed 1\ndrill", theme="dark", width=800)
    form, keyboard = notebook.form(), notebook.page.keyboard
    form.get_by_role("button", name="Solution").click()
    for number in (2, 3):
        expect(form.get_by_role("button", name="Next question")).to_be_focused()
        keyboard.press("Enter")
        expect(form).to_contain_text(f"Question {number}")
        answer, options = notebook.evaluate(
            "drill.attempt.question.answer, list(drill.attempt.question.options)"
        )
        if options:
            form.get_by_role("button", name=answer, exact=True).press("Enter")
        else:
            expect(form.get_by_label("Your answer")).to_be_focused()
            keyboard.type(f"{answer}\n")
        expect(form).to_contain_text(f"{number - 1} of {number} right")
        assert notebook.axe() == []
    keyboard.press("Enter")
    expect(form).to_contain_text("A second look at")
    assert notebook.axe() == []


def test_a_drill_is_handed_in_and_marked(open_notebook, tmp_path):
    notebook = open_notebook(LOAD, "%drill hell --seed 7 --rules H10 --questions 1", width=800)
    form = notebook.form()
    form.get_by_role("button", name="Solution").click()
    form.get_by_role("button", name="Finish").click()
    form.get_by_role("button", name="Hand in").click()
    expect(form).to_contain_text("Type your name first")
    form.get_by_label("Your name").fill("Аня <b>")
    with notebook.page.expect_download() as saving:
        notebook.page.keyboard.press("Enter")
    saving.value.save_as(tmp_path / saving.value.suggested_filename)
    expect(form).to_contain_text("hell-7-Аня-b.json")
    assert notebook.axe() == []

    notebook = open_notebook(LOAD, f"ck.class_report({str(tmp_path)!r})", theme="dark", width=800)
    report = notebook.form()
    expect(report.get_by_role("row", name="Аня <b>")).to_contain_text("0/1")
    assert notebook.axe() == []
    report.get_by_role("button", name="Hardest questions").click()
    report.get_by_role("button", name="Question 1").click()
    expect(report).to_contain_text("The answer is")
    assert notebook.axe() == []


def test_a_mistake_is_put_right(open_notebook):
    cell = (
        f"fight = ck.fight('hell', {OPENING!r})\n"
        "fight.play(fight.advice().win.idxmin())\n"
        "tries = fight.mistakes()\n"
        "tries"
    )
    notebook = open_notebook(LOAD, cell, theme="dark")
    form = notebook.form()
    expect(form).not_to_contain_text("What each move is worth")
    form.get_by_role("button", name=notebook.evaluate("tries.attempt.question.answer"), exact=True).click()
    expect(form).to_contain_text("What each move is worth")
    assert notebook.axe() == []


def test_a_class_s_forms_and_the_rulebook_s_pages_can_be_read_on_a_phone(faults_of):  # noqa: F811
    report, book = ck.class_report(STORED), ck.rules("shinobi")
    drill = ck.drill("shinobi", seed=3, rules="S5", questions=1)
    report.act("question", "2")
    drill.check(99)
    pages = [drill.render(), drill.next().render(), ck.rules().render()]
    for form, names in ((report, ("learners", "questions", "slips")), (book, ("sheet", "script", "house"))):
        for name in names:
            form.act("page", name)
            pages.append(form.render())
    assert [fault for page in pages for fault in faults_of(page)] == []

"""An exercise, a drill and a second try, in real front ends."""

import pytest
from playwright.sync_api import expect

from tests.learn.test_exercises import COUNTER, OPENING

LOAD = "%load_ext combatkit\nimport combatkit as ck"


@pytest.mark.parametrize(("front_end", "theme"), [("lab", "light"), ("notebook", "dark"), ("voila", "dark")])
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
    expect(form.get_by_role("button", name="Start again")).to_be_focused()
    form.get_by_role("button", name="H10").first.press("Enter")
    expect(form.locator(".ck-rule")).to_contain_text("The target of a counter")
    assert notebook.evaluate("exercise.status") == "right"


@pytest.mark.parametrize("theme", ["light", "dark"])
def test_a_drill_keeps_score_and_returns_to_a_miss(open_notebook, theme):
    notebook = open_notebook(LOAD, "drill = %drill kobushi --seed 1\ndrill", theme=theme, width=800)
    form, keyboard = notebook.form(), notebook.page.keyboard
    form.get_by_role("button", name="Solution").click()
    for number in (2, 3):
        expect(form.get_by_role("button", name="Next question")).to_be_focused()
        keyboard.press("Enter")
        expect(form).to_contain_text(f"Question {number}")
        answer, options = notebook.evaluate("drill.attempt.question.answer, drill.attempt.question.options")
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


def test_a_mistake_is_put_right(open_notebook):
    cell = (
        "from combatkit.forms.mistakes import mistakes_form\n"
        f"fight = ck.fight('hell', {OPENING!r})\n"
        "fight.play(fight.advice().win.idxmin())\n"
        "tries = mistakes_form(fight.bout, leave_out=['B'])\n"
        "tries"
    )
    notebook = open_notebook(LOAD, cell, theme="dark")
    form = notebook.form()
    expect(form).not_to_contain_text("What each move is worth")
    form.get_by_role("button", name=notebook.evaluate("tries.attempt.question.answer"), exact=True).click()
    expect(form).to_contain_text("What each move is worth")
    assert notebook.axe() == []

import pytest
from playwright.sync_api import expect

from tests.analysis.fights import HELL_DUEL, HELL_OPENING, SWORD
from tests.browser.harness import THEMES

LOAD = "%load_ext combatkit"


def button(form, name):
    return form.get_by_role("button", name=name, exact=True)


def test_the_win_bar_and_a_game_against_the_machine(open_notebook):
    notebook = open_notebook(LOAD, f"%%fight hell --seed 3 --as duel\n{HELL_OPENING}")
    form = notebook.form()
    bar, charge = form.get_by_role("group", name="Chance to win"), form.locator("[data-value='A charge']")
    expect(bar).to_contain_text("A 64.0%")
    expect(charge).to_contain_text("33.8%")
    button(form, "Hide odds").click()
    expect(bar).to_have_count(0)
    expect(charge).not_to_contain_text("%")
    button(form, "Show odds").click()

    button(form, "Play the machine").click()
    button(form.get_by_role("group", name="Playing B"), "Best play").click()
    assert notebook.axe() == []
    before = notebook.evaluate("duel.script")
    charge.click()
    assert "A charge\nB attack A with Heavy Blow [" in notebook.evaluate("duel.script")
    button(form, "Undo").click()
    assert notebook.evaluate("duel.script") == before
    expect(bar).to_contain_text("A 64.0%")


@pytest.mark.parametrize("theme", THEMES)
def test_a_swing_of_the_review_steps_the_fight(open_notebook, theme):
    notebook = open_notebook(LOAD, f"%%fight hell\n{HELL_DUEL}", theme=theme, width=800)
    form = notebook.form()
    button(form, "Review").click()
    takedown = form.get_by_role("list", name="Swings").get_by_role("button", name="A counter with Takedown")
    expect(takedown).to_contain_text("42.1%, against 58.3%")
    takedown.press("Enter")
    expect(form.get_by_role("group", name="Chance to win")).to_contain_text("A 58.3%")
    expect(form.get_by_role("list", name="The moves on offer")).to_contain_text("Takedown · played")
    expect(takedown).to_be_focused()
    assert notebook.axe() == []


def test_a_click_is_drawn_before_a_long_solve_ends(open_notebook):
    crowd = "".join(f"{name}: {SWORD[:-1] % n}, count: 6}}\n" for name, n in (("Guard", 13), ("Orc", 10)))
    notebook = open_notebook(LOAD, f"%%fight oeil_noir --seed 1\n{crowd}")
    form = notebook.form()
    button(form, "Roll").click()
    expect(form.locator(".ck-event[data-kind=roll]")).to_have_count(1)
    expect(form.get_by_text("Working out the odds…")).to_be_visible()
    notebook.settle()
    expect(form.get_by_text("simulated fights")).to_be_visible()

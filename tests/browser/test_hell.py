"""The worked duel and the tables, in real JupyterLab."""

from playwright.sync_api import expect

from tests.browser.playing import LOAD, click, type_dice

HEADER = "%%fight hell --as duel --seed 7\nA: example-a\nB: example-b"
A_FIRST = f"{HEADER}\n---\nA initiative [9]\nB initiative [4]"


def test_the_worked_duel_by_clicking_and_typing(open_notebook):
    notebook = open_notebook(LOAD, HEADER)
    form = notebook.form()
    type_dice(notebook, "13")
    expect(form.get_by_role("alert")).to_contain_text("cannot come to 13")
    type_dice(notebook, "8")
    type_dice(notebook, "2, 3")
    expect(form.locator("button.hell-slot")).to_have_count(2)
    expect(form.locator(".hell-slot", has_text="Ki Blast")).to_contain_text("Too high to open with H7")
    click(notebook, "Charge")
    for ability, dice in (("Heavy Blow", "6"), ("Ki Blast", "8"), ("Suplex", "6 6"), ("Takedown", "5")):
        click(notebook, ability)
        type_dice(notebook, dice)

    expect(form.locator(".ck-ending")).to_have_text("Victory for B.")
    expect(form.locator(".ck-log")).to_contain_text(
        "5 + 1 charge = 6. That meets the target of 5, but is not"
    )
    assert notebook.evaluate("duel.winner, duel.scene") == ("B", {"rating": -10})
    assert notebook.evaluate("duel.rolls.total.tolist()") == [8, 5, 6, 10, 12, 6]

    click(notebook, "Undo")
    click(notebook, "Undo")
    expect(form.get_by_role("button", name="Wolf Fang Barrage")).to_contain_text("58.3%")
    assert notebook.evaluate("duel.moves") == ["A counter with Takedown", "A counter with Wolf Fang Barrage"]
    click(notebook, "Redo")
    assert notebook.evaluate("duel.moves") == ["A check"]
    assert notebook.axe() == []


def test_python_and_two_forms_stay_in_step(open_notebook):
    notebook = open_notebook(LOAD, A_FIRST, "duel")
    notebook.form(1)
    notebook.execute("duel.play('A attack B with Smile')")
    for index in (0, 1):
        expect(notebook.form(index).locator(".ck-fight-desk")).to_contain_text("Spend a block on A's Smile?")
    click(notebook, "Block", index=1)
    expect(notebook.form(0).locator(".ck-log")).to_contain_text("The risk of Smile rises: 2 → 3")
    assert notebook.evaluate("duel.moves") == ["A check"]


def test_a_double_click_rolls_once(open_notebook):
    notebook = open_notebook(LOAD, HEADER)
    notebook.form().get_by_role("button", name="Roll", exact=True).dblclick()
    assert notebook.evaluate("len(duel.rolls)") == 1


def test_clicked_moves_go_into_a_cell_that_replays_them(open_notebook):
    notebook = open_notebook(LOAD, A_FIRST)
    click(notebook, "Charge")
    click(notebook, "Script to cell")
    notebook.page.wait_for_function(
        "jupyterapp.shell.currentWidget.model.cells.get(2)?.sharedModel.getSource().endsWith('A charge')"
    )
    cell = notebook.cells()[2]
    notebook.execute(f"first = duel; get_ipython().run_cell({cell!r})")
    assert notebook.evaluate("first is not duel and first.script == duel.script")


def test_stepping_back_and_opening_a_rule(open_notebook):
    notebook = open_notebook(LOAD, f"{A_FIRST}\nA attack B with Smile [3]")
    form = notebook.form()
    form.get_by_role("button", name="H8").click()
    expect(form.locator(".ck-rule")).to_contain_text("raised risk")
    click(notebook, "Back one roll")
    expect(form.locator(".ck-fight-desk")).to_contain_text("after roll 2 of 3")
    assert notebook.evaluate("duel.winner") == "B"
    click(notebook, "Play on from here")
    assert notebook.evaluate("duel.over, len(duel.rolls)") == (False, 2)


def test_the_grid_and_the_ladder_are_forms(open_notebook):
    notebook = open_notebook(LOAD, "grid = %rules hell skills\ngrid", "%rules hell ladder", theme="dark")
    grid, ladder = notebook.form(0), notebook.form(1)
    click(notebook, "Punk")
    expect(grid.locator(".ck-summary")).to_contain_text(
        "From Punk to the nearest learned skill, Formal, is 3"
    )
    click(notebook, "Fill gap C")
    expect(grid.locator(".ck-summary")).to_contain_text("Formal or Tattoo, is 3")
    click(notebook, "learns it")
    click(notebook, "Punk")
    assert notebook.evaluate("int(grid.table.set_index('skill').target['Punk'])") == 5

    smile = ladder.locator(".hell-slot", has_text="Smile")
    expect(smile).to_contain_text("83.3%")
    ladder.get_by_label("Charge", exact=True).fill("2")
    expect(smile).to_contain_text("97.2%")
    assert notebook.axe(0) == notebook.axe(1) == []

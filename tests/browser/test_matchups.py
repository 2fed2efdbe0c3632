import pytest

HOSTILE = "<img src=x onerror=window.hit=1>"
SETUP = f"""import combatkit as ck
heroes = {{{HOSTILE!r}: "ninja", "Kizuka": "gunslinger"}}"""


@pytest.mark.parametrize(("theme", "width"), [("light", 1000), ("dark", 700)])
def test_a_cell_opens_its_fight_and_names_stay_text(open_notebook, theme, width):
    cell = 'table = ck.matchups("kobushi", heroes, "thug, 2 demons, medium")\ntable'
    notebook = open_notebook(SETUP, cell, theme=theme, width=width)
    form = notebook.form()
    assert form.get_by_role("rowheader").all_inner_texts() == [HOSTILE, "Kizuka"]
    assert notebook.axe() == []

    cell = form.get_by_role("button", name=f"{HOSTILE} against demon")
    assert cell.inner_text() == format(notebook.evaluate("float(table.iloc[0, 1])"), ".0%")
    cell.click()
    notebook.settle()
    assert cell.get_attribute("aria-pressed") == "true"
    form.get_by_role("button", name="Play out").click()
    played = "[(form.bout.cast.names, form.bout.can_undo) for form in table.form.fights.values()]"
    assert notebook.evaluate(played) == [((HOSTILE, "demon 1", "demon 2"), True)]
    assert notebook.axe() == []

    cell.focus()
    notebook.page.keyboard.press("Tab")
    notebook.page.keyboard.press("Enter")
    assert "K3" in form.get_by_role("alert").inner_text()
    notebook.page.keyboard.press("Tab")
    notebook.page.keyboard.press("Enter")
    notebook.settle()
    assert form.get_by_role("heading", name="Kizuka against thug").count() == 1
    assert form.locator("img").count() == 0
    assert notebook.page.evaluate("window.hit") is None


def test_a_report_opens_its_fight(open_notebook):
    notebook = open_notebook(SETUP, 'ck.encounter("kobushi", heroes, "oni")')
    form = notebook.form()
    assert form.get_by_role("cell", name=HOSTILE).count() == 1
    assert notebook.axe() == []
    form.get_by_role("button", name="Play this fight").click()
    notebook.settle()
    assert form.get_by_role("button", name="Play out").count() == 1
    assert form.locator("img").count() == 0

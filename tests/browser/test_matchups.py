import pytest

import combatkit as ck
from scripts.screenshot import page_of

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
    played = f"list((f := table.played({HOSTILE!r}, 'demon')).status.index), f.over"
    assert notebook.evaluate(played) == ([HOSTILE, "demon 1", "demon 2"], True)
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


def test_an_evening_is_played_in_place_and_comes_back_on_a_rerun(open_notebook):
    strong = '{name: {"from": sheet, "health": 90} for name, sheet in heroes.items()}'
    notebook = open_notebook(SETUP, f'night = ck.evening("kobushi", {strong}, ["thug", "2 thugs"])\nnight')
    form = notebook.form()
    assert HOSTILE in form.inner_text() and notebook.axe() == []
    for name in ("Play this evening", "Play out", "On to fight 2", "Play out"):
        form.get_by_role("button", name=name).click()
        notebook.settle()
    script = notebook.evaluate("night.played.script")
    assert "thug 2" in script and form.locator("img").count() == 0
    notebook.execute("del night")
    notebook.run()
    assert notebook.evaluate("night.played.script") == script
    notebook.form().get_by_role("button", name="Try 1, fight 1").click()
    assert "thug 2" not in notebook.evaluate("night.played.script")


def test_a_report_and_a_balance_open_their_fights(open_notebook):
    cells = (
        'report = ck.encounter("kobushi", heroes, "oni")\nreport',
        'report.balance("oni health", 90, [9, 30])',
    )
    notebook = open_notebook(SETUP, *cells, theme="dark")
    for index in range(2):
        form = notebook.form(index)
        assert HOSTILE in form.inner_text() and notebook.axe(index) == []
        form.get_by_role("button", name="Play this fight").click()
        notebook.settle()
        assert form.get_by_role("button", name="Play out").count() == 1
        assert form.locator("img").count() == 0


def test_a_crowded_map_shows_the_whole_of_every_name(new_page):
    goblins = {f"Goblin skirmisher of the northern tribe {n}": "thug" for n in range(1, 13)}
    heroes = {name.replace("Goblin", "Ninja"): "ninja" for name in list(goblins)[:2]}
    page = new_page()
    page.set_content(page_of(ck.matchups("kobushi", heroes, goblins).form, dark=False, static=False))
    overflow = "all => all.map(n => Math.max(n.scrollWidth - n.clientWidth, n.scrollHeight - n.clientHeight))"
    names = page.locator("th span")
    assert names.count() == 14 and max(names.evaluate_all(overflow)) <= 2

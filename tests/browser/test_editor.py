"""The sheet editor and the printed pages, in a real browser."""

import re
from pathlib import Path

import pytest
from playwright.sync_api import expect

import combatkit as ck
from combatkit import systems

LOAD = "%load_ext combatkit\nimport combatkit as ck"


def test_typing_a_sheet(open_notebook):
    notebook = open_notebook(LOAD, "editor = ck.editor('kobushi')\neditor", width=800)
    form = notebook.form()
    health = form.get_by_label("Health", exact=True)
    health.press_sequentially("1x")
    expect(health).to_have_accessible_description(re.compile("whole number"))
    assert notebook.axe() == []
    health.press("Backspace")
    health.press_sequentially("2")
    form.get_by_label("Name", exact=True).fill("<img src=x onerror=alert(1)>")
    form.get_by_role("button", name="Add to weapons").click()
    row = form.get_by_role("group", name="Weapons 1")
    row.get_by_label("Name").fill("bow")
    row.get_by_label("Damage").fill("1d8")
    row.get_by_label("Kind").select_option("ranged")
    sheet = {"health": 12, "weapons": {"bow": {"damage": "1d8", "kind": "ranged"}}}
    assert notebook.evaluate("editor.sheet") == sheet
    expect(form.locator("img")).to_have_count(0)

    form.get_by_label("Start from").select_option("oni")
    expect(health).to_have_value("20")
    form.get_by_role("button", name="Back to what I had").click()
    expect(health).to_have_value("12")
    form.get_by_role("button", name="Copy").click()
    assert notebook.page.evaluate("navigator.clipboard.readText()") == notebook.evaluate("editor.header")
    form.get_by_role("button", name="Try it in a new cell").click()
    expect(notebook.page.locator(".cm-content", has_text="%%fight kobushi")).to_contain_text("bow")


def test_the_ladder_the_grid_and_a_handout(open_notebook):
    notebook = open_notebook(LOAD, "editor = ck.editor('hell')\neditor", "ck.handout('hell')", theme="dark")
    for name in ("Heavy Blow", "Doctor", "Fill gap C"):
        notebook.form().get_by_role("button", name=name).first.click()
    expected = {"abilities": [{"name": "Heavy Blow", "skill": "Doctor"}], "gaps": ["C"]}
    assert notebook.evaluate("editor.sheet") == expected

    preview = notebook.form(1)
    preview.scroll_into_view_if_needed()
    expect(preview.frame_locator("iframe").locator("h1")).to_have_text("The risk ladder")
    with notebook.page.expect_download() as download:
        preview.get_by_role("button", name="Download").click()
    assert Path(download.value.path()).read_text("utf-8") == ck.handout("hell").html


@pytest.mark.parametrize("system", systems.names())
def test_a_handout_fits_one_page(new_page, system):
    page = new_page()
    page.set_content(ck.handout(system).html)
    for paper in ("A4", "Letter"):
        assert len(re.findall(rb"/Type /Page\b", page.pdf(format=paper))) == 1


def test_a_sheet_is_saved_to_a_file_and_comes_back_on_a_rerun(open_notebook):
    notebook = open_notebook(
        LOAD, "editor = ck.editor('samopal', 'monk')\neditor", "kept = dict(editor.sheet)"
    )
    form = notebook.form()
    form.get_by_label("Health", exact=True).fill("77")
    notebook.settle()
    form.get_by_label("File").fill(file := f"{notebook.name}.csv")
    form.get_by_role("button", name="Save").click()
    expect(form).to_contain_text("Saved in")
    assert ck.roster(notebook.server.notebooks / file, "samopal")["Hero"]["health"] == 77
    notebook.run()
    assert notebook.evaluate("kept['health']") == 77
    expect(notebook.form().get_by_label("Health", exact=True)).to_have_value("77")

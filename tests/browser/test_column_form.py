"""From a spreadsheet that is refused to a fight, by clicking."""

from playwright.sync_api import expect

BESTIARY = "Monster,Size,AC,HP,Might\nWolf,Medium,13,11 (2d8+2),12\nOgre,Large,11,59,19"


def test_choosing_the_columns(open_notebook, tmp_path):
    (path := tmp_path / "bestiary.csv").write_text(BESTIARY)
    notebook = open_notebook(f"import combatkit as ck\nck.roster({str(path)!r}, 'samopal')", width=390)
    form = notebook.form()
    expect(form.get_by_label("AC", exact=True)).to_have_value("notes")
    expect(form.get_by_label("Monster", exact=True)).to_have_value("name")
    assert notebook.axe() == []
    assert form.evaluate("form => form.scrollWidth <= form.clientWidth")

    form.get_by_label("Size", exact=True).select_option("strength")
    expect(form).to_contain_text("must be a whole number, not “Medium”")
    expect(form.get_by_role("button", name="Put it in a new cell")).to_be_disabled()
    form.get_by_label("Size", exact=True).select_option("leave out")
    form.get_by_label("Might", exact=True).select_option("strength")
    expect(form).to_contain_text('"Might": "strength", "Size": None')
    form.get_by_role("button", name="Put it in a new cell").click()

    expect(notebook.page.locator(".cm-content", has_text="columns=")).to_be_visible()
    notebook.execute(next(cell for cell in notebook.cells() if "columns=" in cell))
    assert notebook.evaluate("dict(party['Wolf'])") == {"health": 11, "strength": 12, "notes": "AC: 13"}
    assert notebook.evaluate("list(ck.fight('samopal', roster=party).status.index)") == ["Wolf", "Ogre"]

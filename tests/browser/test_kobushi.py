"""A fight and the tables, in real JupyterLab."""

import pytest
from playwright.sync_api import expect

from tests.browser.playing import LOAD, click, type_dice

pytestmark = pytest.mark.browser

FIGHT = "%%fight kobushi --as duel --seed 7\nKizuka: gunslinger\nBeltzur: demon"


def test_a_fight_by_clicking_and_two_tables(open_notebook):
    notebook = open_notebook(LOAD, FIGHT, "%rules kobushi ranges", "test = %rules kobushi test\ntest")
    form, ranges, test = (notebook.form(index) for index in range(3))
    expect(form.get_by_role("button", name="Hold back")).to_contain_text("hits 40.0%")
    assert notebook.axe() == []
    click(notebook, "All out")
    type_dice(notebook, "12")
    click(notebook, "Approach Kizuka")
    expect(form.locator(".kobushi-spot").nth(1).locator(".kobushi-token")).to_have_count(2)
    click(notebook, "All out")
    type_dice(notebook, "1")
    type_dice(notebook, "5")
    expect(form.get_by_role("button", name="Pass, and take it")).to_contain_text("10 → 0")
    assert notebook.axe() == []
    click(notebook, "Break a point")
    click(notebook, "Retreat from Beltzur")
    click(notebook, "All out")
    type_dice(notebook, "20")
    type_dice(notebook, "8")
    expect(form.get_by_role("alert")).to_contain_text("the 8 explodes")
    type_dice(notebook, "8, 2")

    expect(form.locator(".ck-ending")).to_have_text("Victory for heroes.")
    expect(form.locator(".ck-log")).to_contain_text("10 × 2 = 20")
    assert notebook.evaluate("duel.winner, duel.scene") == ("heroes", {"collateral": 1})
    assert notebook.evaluate("duel.status.loc['Kizuka'].to_dict()") == {
        "health": 10,
        "armour": 1,
        "range": "far",
        "out": False,
    }

    ranges.get_by_label("Distance").fill("36.5")
    expect(ranges.locator(".ck-summary")).to_contain_text("36.5 m away is distant")
    click(notebook, "Hero here: adjacent", index=1)
    expect(ranges).to_contain_text("Ranged: disadvantage")
    test.get_by_label("Their level", exact=True).fill("6")
    expect(test.locator(".ck-summary")).to_contain_text("from 11+ to 16+")
    assert notebook.evaluate("float(test.table.passes[1])") == 0.25
    assert notebook.axe(0) == notebook.axe(1) == notebook.axe(2) == []


@pytest.mark.parametrize(("width", "height"), [(390, 750), (1366, 700)])
def test_what_comes_next_is_in_view(open_notebook, width, height):
    notebook = open_notebook(
        LOAD,
        FIGHT.replace("--as duel", "--no-odds") + "\nNinja: ninja",
        front_end="notebook",
        width=width,
        height=height,
    )
    form = notebook.form()
    click(notebook, "All out")
    expect(form.get_by_role("button", name="Roll", exact=True)).to_be_in_viewport(ratio=0.9)
    type_dice(notebook, "2")
    expect(form.get_by_role("button", name="Hold back")).to_be_in_viewport(ratio=0.9)

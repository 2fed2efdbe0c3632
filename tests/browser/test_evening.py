"""A GM's evening, by clicking alone; and what must be done next stays in view."""

import pytest
from playwright.sync_api import expect

from tests.browser.playing import LOAD, click, type_dice

pytestmark = pytest.mark.hosts

AMBUSH = """%%fight kobushi --as night --no-odds
rules: {morale: auto}
Rin: {health: 12, weapons: {katana: 2d6}}
Boss: {adversary: true, hidden: true, health: 4321, damage: 5}
---
Rin set health 6"""


def gm_tools(notebook):
    if not notebook.form().get_by_label("Fighter", exact=True).is_visible():
        notebook.form().get_by_text("GM tools").click()
    return notebook.form()


def test_two_fights_with_a_latecomer_a_corrected_die_a_hidden_boss_and_a_restart(open_notebook):
    notebook = open_notebook(LOAD, AMBUSH)
    form = notebook.form()
    with notebook.page.expect_popup() as opened:
        click(notebook, "Players' view")
    table = opened.value.locator("body")
    expect(table).to_contain_text("unhurt")

    form.locator("[data-value='Rin attack Boss with katana']").click()
    notebook.settle()
    type_dice(notebook, "2")
    gm_tools(notebook).get_by_label("Newcomer").select_option("medium")
    form.get_by_label("Name", exact=True).fill("Kai")
    click(notebook, "Add to the fight")
    form.locator(".ck-log .ck-thrown").click()
    form.get_by_label("Dice (1d20)").fill("18")
    assert notebook.axe() == []
    click(notebook, "Change it")
    type_dice(notebook, "3 4")
    expect(table).to_contain_text("Boss takes a wound: hurt.")
    expect(table).to_contain_text("Kai joins the fight.")
    assert not any(secret in table.inner_html() for secret in ("4321", "4314", "GM tools"))

    gm_tools(notebook).get_by_label("Fighter", exact=True).select_option("Boss")
    notebook.settle()
    click(notebook, "Leave")
    click(notebook, "Next fight")
    form.get_by_label("New foes").fill("2 ghosts")
    form.get_by_label("A rest first").fill("health +4")
    click(notebook, "Begin the next fight")
    form.locator("[data-value='Rin wait']").click()
    expect(table).to_contain_text("Rin waits")
    evening = notebook.evaluate("night.script, night.following.script")
    assert "Rin attack Boss with katana [18]\nKai enter" in notebook.cells()[1]

    notebook.save()
    notebook.page.evaluate("() => jupyterapp.shell.currentWidget.sessionContext.restartKernel()")
    notebook.load()
    notebook.run()
    expect(notebook.form()).to_contain_text("ghost 2")
    assert notebook.evaluate("night.script, night.following.script") == evening
    assert notebook.evaluate("night.following.status.health.tolist()[0]") == 10
    click(notebook, "Play out")
    assert notebook.evaluate("night.following.over, night.following.history.cast.rules.morale") == (
        True,
        "auto",
    )


@pytest.mark.parametrize(
    ("width", "height", "cell"),
    [
        (
            390,
            750,
            "%%fight hell --seed 1 --no-odds\nA: {from: example-a, life: 5}\nB: {from: example-b, life: 5}",
        ),
        (1366, 700, "%%fight kobushi --seed 1 --no-odds\nKizuka: gunslinger\nNinja: ninja\nBeltzur: demon"),
    ],
    ids=["phone", "laptop"],
)
def test_what_must_be_done_next_is_in_view(open_notebook, width, height, cell):
    notebook = open_notebook(LOAD, cell, front_end="notebook", width=width, height=height)
    form = notebook.form()
    for _ in range(10):
        # The lowest button lies furthest from the desk.
        form.locator("[data-do=play], [data-do=roll]").last.click()
        notebook.settle()
        expect(form.locator("[data-autofocus]").first).to_be_in_viewport(ratio=0.99)

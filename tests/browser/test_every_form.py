"""Every form, in every front end: by keyboard, with no serious axe finding, and with users' text as text."""

import pytest
from playwright.sync_api import expect

from combatkit import systems
from tests.browser.harness import LOOKS
from tests.browser.playing import LOAD

pytestmark = pytest.mark.hosts

IMPORT = "import combatkit as ck"
DUEL = "%%fight hell --as duel\nA: example-a\nB: example-b"
MARKUP = "<img src=x onerror=document.title=1>"


def tab_to(notebook, control):
    for _ in range(150):
        if control.evaluate("control => control === document.activeElement"):
            return
        notebook.page.keyboard.press("Tab")
    pytest.fail(f"Tab never reaches {control}")


def type_and_enter(notebook, text):
    notebook.page.keyboard.type(text)
    notebook.page.keyboard.press("Enter")
    notebook.settle()


@pytest.mark.parametrize(("front_end", "theme"), LOOKS)
def test_forms_work_by_keyboard_and_pass_axe(open_notebook, front_end, theme):
    others = [name for name in systems.names() if name != "hell"]
    cells = [
        DUEL,
        "%rules hell",
        "%drill hell --seed 1",
        "ck.editor('hell')",
        "ck.matchups('hell', ck.template('hell'))",
        *(f"%%fight {name} --seed 1\n{systems.find(name).starter}" for name in others),
    ]
    notebook = open_notebook(LOAD, IMPORT, *cells, front_end=front_end, theme=theme, width=900)
    notebook.form(len(cells) - 1)
    form = notebook.form()

    form.get_by_role("button", name="Play out").focus()
    for dice in ("9", "4"):
        tab_to(notebook, form.get_by_label("Your own dice"))
        type_and_enter(notebook, dice)
    tab_to(notebook, form.get_by_role("button", name="Quick Thrust"))
    type_and_enter(notebook, "")
    expect(form.get_by_role("button", name="Block").first).to_be_focused()
    type_and_enter(notebook, "")
    assert notebook.evaluate("duel.moves, duel.script.splitlines()[-1]") == (["A check"], "B block")

    for index, cell in enumerate(cells):
        assert notebook.axe(index) == [], cell
        assert notebook.form(index).evaluate("form => form.scrollWidth <= form.clientWidth"), cell


def test_every_table_passes_axe(open_notebook):
    cells = [f"%rules {name} {table.name}" for name in systems.names() for table in systems.find(name).tables]
    notebook = open_notebook(LOAD, *cells, front_end="voila", width=800)
    for index, cell in enumerate(cells):
        assert notebook.axe(index) == [], cell


def test_markup_stays_text(open_notebook):
    fighters = {
        "hell": f"abilities: [{{name: {MARKUP}, risk: 1, skill: Shout}}]",
        "shinobi": f"techniques: [{{name: {MARKUP}, rank: B}}]",
        "kobushi": f"health: 9, weapons: {{{MARKUP}: {{damage: '1d6[<img src=x>]'}}}}",
        "oeil_noir": "from: torlok",
        "samopal": f"weapons: {{{MARKUP}: {{damage: 1}}}}, skills: [{MARKUP}]",
    }
    foes = {"hell": "example-b", "kobushi": "{adversary: true, health: 9, damage: 2}", "oeil_noir": "tharn"}
    cells = [f"%roll 2d6[{MARKUP}] # {MARKUP}", f"%odds 2d6[{MARKUP}]"]
    for name, sheet in fighters.items():
        header = f"{MARKUP}: {{{sheet}, side: {MARKUP}, notes: {MARKUP}}}\nFoe: {foes.get(name, '{}')}"
        cells += [
            f"%%fight {name} --seed 1 --as f\n{header}\n---\n> {MARKUP} $x^2$",
            "f.copy().auto()",
            f"ck.editor({name!r}, f.survivors[{MARKUP!r}], name={MARKUP!r})",
            "display(f.odds(), f.advice(), f.simulate(50), f.log, f.survivors, ck.cards(f.survivors))",
        ]
    cells += ["f.copy().auto().review()", "ck.matchups('samopal', f.survivors)", "%rules hell H8"]
    notebook = open_notebook(LOAD, IMPORT, *cells)
    expect(notebook.page.locator(".ck-rule")).to_be_visible(timeout=120_000)
    notebook.settle()

    outputs = notebook.page.locator(".jp-OutputArea")
    expect(notebook.form().locator(".ck-log")).to_contain_text(f"{MARKUP} $x^2$")
    assert outputs.locator("img[src=x], mjx-container").count() == 0
    assert [frame.locator("img[src=x]").count() for frame in notebook.page.frames] == [0] * len(
        notebook.page.frames
    )
    assert notebook.page.title() != "1"

import nbformat
import pytest
from playwright.sync_api import expect

from tests.browser.harness import FRONT_ENDS, THEMES
from tests.browser.screens import SCRIPT
from tests.view.gallery import Gallery

GAME = "from tests.browser.screens import Game\ngame = Game()\ngame"
GALLERY = "from tests.view.gallery import Gallery\nkit = Gallery()\nkit"


def button(form, name):
    return form.get_by_role("button", name=name, exact=True)


def test_stale_and_doubled_clicks_play_once(open_notebook):
    notebook = open_notebook(GAME, front_end="voila")
    form, mouse = notebook.form(), notebook.page.mouse

    button(form, "Move 0").hover()
    for count in (1, 2):
        mouse.down(click_count=count)
        mouse.up(click_count=count)
        notebook.settle()
    assert notebook.evaluate("game.moves") == ["move 0"]

    button(form, "Move 1").evaluate("button => { button.click(); button.click() }")
    assert notebook.evaluate("game.moves") == ["move 0", "move 1"]

    button(form, "Step").click(click_count=3)
    assert notebook.evaluate("game.steps") == 3


def test_a_repaint_keeps_what_the_user_was_doing(open_notebook):
    notebook = open_notebook(GAME, "game")
    form, twin, keyboard = notebook.form(), notebook.form(1), notebook.page.keyboard
    line = form.get_by_label("Line")
    form.get_by_text("Why").click()
    form.get_by_label("Loud").check()
    line.press_sequentially("bd")
    keyboard.press("ArrowLeft")

    notebook.execute("game.moves += ['<img src=x>'] * 30; game.changed()")
    for view in (form, twin):
        expect(view.locator(".turn")).to_have_text("Turn 30")
    expect(form.locator("[aria-live]")).to_have_text("Turn 30")
    expect(form.get_by_text("It costs $1 or $2 on turn 30.")).to_be_visible()
    assert form.locator("img").count() == 0
    assert form.locator(".log").evaluate("log => log.scrollHeight - log.scrollTop - log.clientHeight") < 2

    keyboard.type("a\n")
    expect(form.get_by_role("alert")).to_have_text("That line is bad.")
    expect(line).to_have_value("bad")
    expect(line).to_be_focused()

    notebook.execute("game.polls_left = 3; game.changed()")
    expect(form.get_by_text("Thinking")).to_have_count(0)
    form.locator(".log").evaluate("log => { log.scrollTop = 7 }")
    notebook.execute("game.polls_left = 30; game.changed()")
    expect(form.get_by_text("Thinking")).to_be_visible()
    assert notebook.evaluate("game.polls_left <= 0")
    expect(form.get_by_role("alert")).to_be_visible()
    assert form.locator(".log").evaluate("log => log.scrollTop") == 7

    keyboard.type("n\n")
    assert notebook.evaluate("game.moves[-1]") == "band true"
    expect(line).to_have_value("")
    expect(form.get_by_role("alert")).to_have_count(0)

    button(form, "Crash").click()
    expect(form.get_by_role("alert")).to_contain_text("KeyError")
    button(twin, "Move 31").click()
    expect(form.locator(".turn")).to_have_text("Turn 32")


@pytest.mark.parametrize("front_end", FRONT_ENDS)
def test_keyboard_and_effects(open_notebook, front_end):
    notebook = open_notebook(GAME, "last = 1", front_end=front_end)
    form, page = notebook.form(), notebook.page

    button(form, "Open").press("Enter")
    expect(button(form, "Move 1")).to_be_focused()
    page.keyboard.type("abddxm")
    page.keyboard.press("Space")
    for keys in ("Control+Enter", "Alt+Enter", "Shift+Enter"):
        page.keyboard.press(keys)
    assert notebook.evaluate("game.moves") == ["opening", "move 1"]
    if front_end != "voila":
        expect(page.locator(".jp-Cell.jp-mod-active")).to_contain_text("last = 1")

    button(form, "Crash").focus()
    page.keyboard.press("Tab")
    expect(form.get_by_role("tooltip")).to_have_text("Ties go to the defender.")

    button(form, "Copy").click()
    expect(form.get_by_role("status")).to_have_text("Copied")
    assert page.evaluate("navigator.clipboard.readText()") == SCRIPT

    with page.expect_download() as download:
        button(form, "File").click()
    assert download.value.suggested_filename == "fight.txt"
    assert download.value.path().read_text(encoding="utf-8") == SCRIPT

    button(form, "Cell").dblclick()
    if front_end == "voila":
        box = form.get_by_label("Copy this into a notebook cell.")
        expect(box).to_be_focused()
        assert box.evaluate("box => box.value.slice(box.selectionStart, box.selectionEnd)") == SCRIPT
    else:
        expect(form.get_by_role("status")).to_have_text("Added a cell below")
        notebook.settle()
        assert notebook.cells() == [GAME, SCRIPT, "last = 1"]


def test_a_nested_calculator_loses_no_fast_input(open_notebook):
    notebook = open_notebook(GALLERY, front_end="voila")
    form = notebook.form()
    bonus = form.get_by_role("spinbutton", name="Bonus")

    button(form, "Raise Bonus").click(click_count=7, delay=15)
    button(form, "light").click()
    button(form, "reach").click()
    button(form, "d20").click()
    form.get_by_label("Helped").check()
    form.get_by_label("Stance").select_option("bold")
    form.get_by_label("Name").press("End")
    form.get_by_label("Name").press_sequentially(" of the Fens", delay=190)
    expect(form.locator(".ck-summary")).to_have_text("Ann of the Fens rolls with +7.")
    chosen = (
        "[kit.targets.values[key] for key in ('sides', 'helped', 'stance')], set(kit.targets.values['edges'])"
    )
    assert notebook.evaluate(chosen) == ([20, True, "bold"], {"light"})

    bonus.fill("99")
    bonus.press("Enter")
    expect(form.get_by_role("alert")).to_contain_text("from −3 to 30")
    assert notebook.evaluate("kit.targets.values['bonus']") == 7

    notebook.execute("kit.targets.set(bonus=2, stance='wary')")
    expect(bonus).to_have_value("2")
    expect(form.get_by_label("Stance")).to_have_value("wary")

    bonus.fill("99")
    bonus.press("Enter")
    button(form, "d8").click()
    expect(bonus).to_have_value("2")

    button(form, "Reset").click()
    expect(bonus).to_have_value("0")
    expect(form.get_by_label("Helped")).not_to_be_checked()


@pytest.mark.parametrize("theme", THEMES)
def test_the_kit_is_accessible_and_fits(open_notebook, theme):
    notebook = open_notebook(GALLERY, front_end="voila", theme=theme, width=700, height=2200)
    assert notebook.axe() == []
    assert notebook.form().evaluate("form => getComputedStyle(form).colorScheme") == theme
    assert notebook.form().evaluate("form => form.scrollWidth <= form.clientWidth")


def test_widgets_on_show_outlive_those_that_are_gone(open_notebook):
    notebook = open_notebook(GAME)
    button(notebook.form(), "Move 0").click()
    notebook.settle()
    notebook.execute(
        "import gc, weakref\n"
        "from combatkit.notebook import widget\n"
        "widget.MOST_WIDGETS = 3\n"
        "shown = weakref.WeakSet()\n"
        "for other in (Game() for _ in range(10)):\n"
        "    shown.add(other)\n"
        "    widget.present(other)\n"
        "gc.collect()"
    )
    assert notebook.evaluate("len(shown)") == 2
    button(notebook.form(), "Move 1").click()
    assert notebook.evaluate("len(game.moves)") == 2


def test_an_old_browser_paints_and_shows_tips(open_notebook):
    notebook = open_notebook(GAME, front_end="voila")
    form = notebook.form()
    notebook.page.evaluate("() => { delete Map.groupBy; delete HTMLElement.prototype.togglePopover }")
    form.locator("[popover]").evaluate_all("boxes => boxes.forEach(box => box.removeAttribute('popover'))")
    button(form, "Move 0").click()
    expect(form.locator(".turn")).to_have_text("Turn 1")
    form.get_by_text("ruling").hover()
    expect(form.get_by_role("tooltip")).to_be_in_viewport()


def test_the_next_step_comes_into_view_and_a_second_window_follows(open_notebook):
    notebook = open_notebook("from tests.browser.screens import Tall\nTall()", front_end="voila", height=500)
    form = notebook.form()
    with notebook.page.expect_popup() as opened:
        button(form, "Window").click()
    window = opened.value.locator("body")
    expect(window).to_have_text("Turn 0")
    expect(form.locator("[data-next]")).not_to_be_in_viewport()

    button(form, "Far below").click()
    expect(form.locator("[data-next]")).to_be_in_viewport(ratio=1)
    expect(window).to_have_text("Turn 1")
    assert "secret" not in opened.value.content()


def test_a_game_brings_its_styles_and_the_page_its_language(open_notebook):
    notebook = open_notebook("import combatkit as ck", GAME, front_end="voila")
    turn = notebook.form().locator(".turn")
    notebook.execute(
        "from combatkit import systems\n"
        "class Mine(type(systems.find('hell'))):\n"
        "    name, css = 'mine', '.turn { color: rgb(1, 2, 3) }'\n"
        "ck.register(Mine)\n"
        "systems.find('mine')\n"
        "ck.language('es')"
    )
    expect(turn).to_have_css("color", "rgb(1, 2, 3)")
    expect(notebook.form()).to_have_attribute("lang", "es")
    expect(notebook.page.locator("html")).to_have_attribute("lang", "es")


def test_static_output_survives_an_untrusted_notebook(open_notebook):
    stored = nbformat.v4.new_output("display_data", {"text/html": str(Gallery().static_html())})
    notebook = open_notebook(nbformat.v4.new_code_cell("kit", outputs=[stored]), run=False)
    output = notebook.page.locator(".jp-RenderedHTML")
    expect(output.get_by_text("Ann is the favourite from a bonus of 5.")).to_be_visible()
    assert output.locator("svg").count() == 0
    expect(output.get_by_text("80%")).to_be_hidden()
    fill = output.locator("span > span > span").first
    assert fill.bounding_box()["width"] == pytest.approx(0.62 * 60, abs=1)
    assert fill.evaluate("fill => getComputedStyle(fill).backgroundColor") == "rgb(59, 130, 217)"

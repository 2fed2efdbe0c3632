"""The notebook is the save file, and a form that gets no answer says so."""

import json
from contextlib import ExitStack, closing

import nbconvert
import pytest
from playwright.sync_api import expect

from combatkit.notebook.widget import WIDGET_MIME_TYPE
from tests.browser.harness import OpenNotebook
from tests.browser.playing import LOAD, click, type_dice
from tests.browser.servers import Cable, start_jupyter

START = f"{LOAD}\nimport combatkit as ck"
DUEL = "%%fight hell --as duel\nA: example-a\nB: example-b"
CELLS = (
    START,
    DUEL,
    "editor = ck.editor('kobushi', 'ninja')\neditor",
    "health = editor.sheet['health']",
    "drill = %drill hell\ndrill",
)
WORK = "duel.form.cell, dict(editor.sheet), drill.seed, drill.score.asked.to_dict()"


def work_on(notebook):
    click(notebook, "Hide odds")
    type_dice(notebook, "9")
    type_dice(notebook, "4")
    health = notebook.form(1).get_by_label("Health", exact=True)
    health.fill("7")
    health.press("Enter")
    click(notebook, "Solution", 2)
    assert notebook.page.evaluate("jupyterapp.shell.currentWidget.model.dirty")
    return notebook.evaluate(WORK)


@pytest.mark.hosts
def test_work_outlives_the_server_in_lab_and_notebook(tmp_path, new_page):
    notebooks = [OpenNotebook(None, None, front_end) for front_end in ("lab", "notebook")]

    def sitting(act):
        """Each has a new server and a new browser, so only the file carries anything over."""
        with ExitStack() as endings:
            server = start_jupyter(tmp_path)
            endings.callback(server.stop)
            for notebook in notebooks:
                notebook.server, notebook.page = server, new_page()
                endings.callback(notebook.close)
            return [act(notebook) for notebook in notebooks]

    def first(notebook):
        notebook.open(CELLS, "light")
        notebook.run()
        work = work_on(notebook)
        return work, notebook.save()

    def untouched(notebook):
        notebook.load()
        expect(notebook.page.locator(".jp-OutputArea").nth(1)).to_contain_text("B's initiative: 4")
        expect(notebook.page.locator(".jp-Notebook")).not_to_contain_text("widget")
        return notebook.save().cells

    def run_again(notebook):
        notebook.load()
        notebook.run()
        expect(notebook.form(2)).to_contain_text("0 of 1 right")
        assert notebook.evaluate("health") == 7
        return notebook.evaluate(WORK), notebook.save()

    works, files = zip(*sitting(first), strict=True)
    assert sitting(untouched) == [file.cells for file in files]
    for work, file, (work_again, file_again) in zip(works, files, sitting(run_again), strict=True):
        assert work_again == work
        assert "--no-odds" in work[0]
        assert file.cells[1].source.endswith("\n---\nA initiative [9]\nB initiative [4]")
        assert WIDGET_MIME_TYPE not in json.dumps(file)
        assert len(json.dumps(file_again)) <= len(json.dumps(file)) + 200
        page, _ = nbconvert.HTMLExporter().from_notebook_node(file)
        assert "initiative: 4" in page


def test_a_cell_follows_its_form_but_never_loses_what_was_typed(open_notebook):
    typed = "%%fight hell --seed 1 --as duel\nA: example-a  # mine\nB: example-b\n---\na initiative [9]"
    notebook = open_notebook(LOAD, typed, "\n" * 40, height=700)
    form, page = notebook.form(), notebook.page
    form.get_by_label("Your own dice").evaluate("box => box.scrollIntoView({block: 'start'})")
    top = form.bounding_box()["y"]
    type_dice(notebook, "4")
    assert notebook.cells()[1] == f"{typed}\nB initiative [4]"
    page.wait_for_timeout(300)
    assert form.bounding_box()["y"] == pytest.approx(top, abs=2)
    click(notebook, "Undo")
    assert notebook.cells()[1] == typed
    click(notebook, "Redo")

    # A reload finds the kernel alive, and the form takes up the cell again, unsaved click and all.
    notebook.save()
    click(notebook, "Charge")
    page.on("dialog", lambda dialog: dialog.accept())
    notebook.load()
    expect(notebook.form().locator(".ck-log")).to_contain_text("A charges")
    expect(page.locator(".jp-Cell .cm-content").nth(1)).to_contain_text("A charge")

    page.locator(".jp-Cell .cm-content").nth(1).click()
    page.keyboard.press("Control+End")
    page.keyboard.type("\n# a thought")
    edited = notebook.cells()[1]
    click(notebook, "Heavy Blow")
    expect(notebook.form()).to_contain_text("You have edited this cell")
    assert notebook.cells()[1] == edited
    notebook.run()
    expect(page.locator(".jp-Cell .cm-content").nth(1)).to_contain_text("B attack")
    assert notebook.cells()[1] == f"{edited}\nB attack A with Heavy Blow"


def test_a_form_says_when_it_gets_no_answer_and_recovers(open_notebook):
    slow = "import time\nduel.form.do_undo = lambda *_: time.sleep(5)"
    notebook = open_notebook(LOAD, DUEL, slow, run=False)
    with closing(Cable(notebook.server)) as cable:
        notebook.load(url=cable.url)
        notebook.run()
        form, page = notebook.form(), notebook.page
        notice, roll = form.locator(".ck-stopped"), form.locator("[data-do=roll]")
        # JupyterLab reports a lost server too, over the whole page.
        page.add_locator_handler(page.locator(".jp-Dialog"), lambda: page.keyboard.press("Escape"))
        type_dice(notebook, "9")

        form.get_by_role("button", name="Undo").click()
        expect(notice).to_contain_text("busy")
        expect(notice).to_have_count(0)
        notebook.settle()

        cable.stall()
        roll.click()
        expect(notice).to_contain_text("No answer yet")
        expect(roll).to_be_disabled()
        cable.cut()
        expect(notice).to_contain_text("The link to the server is lost")
        notice.get_by_role("button", name="Copy its script").click()
        assert page.evaluate("navigator.clipboard.readText()").endswith("A initiative [9]")
        with page.expect_download() as download:
            notice.get_by_role("button", name="Download its script").click()
        assert download.value.path().read_text(encoding="utf-8").endswith("A initiative [9]")

        cable.mend()
        expect(notice).to_have_count(0)
        type_dice(notebook, "4")
        assert notebook.cells()[1].endswith("B initiative [4]")

        page.evaluate("() => jupyterapp.shell.currentWidget.sessionContext.restartKernel()")
        expect(notice).to_contain_text("its kernel has stopped")


def test_with_no_notebook_the_browser_offers_the_work_back(open_notebook):
    notebook = open_notebook(LOAD, DUEL, front_end="voila")
    type_dice(notebook, "9")
    for _ in range(2):
        notebook.load()
        expect(notebook.form()).to_contain_text("Your earlier work on this form was kept.")
    assert notebook.evaluate("duel.lines") == []
    assert notebook.axe() == []
    click(notebook, "Bring it back")
    assert notebook.evaluate("duel.lines") == ["A initiative [9]"]

"""`combatkit lab` and `combatkit demo`, really started, on stand-in tutorials."""

import secrets
from contextlib import ExitStack
from urllib.error import HTTPError

import nbformat
import pytest
from playwright.sync_api import expect

from combatkit import cli
from tests.browser.harness import OpenNotebook
from tests.browser.playing import LOAD, type_dice
from tests.browser.servers import OFFLINE_LAB, Server

LAUNCHER = """
import pathlib
from combatkit import assets, cli
assets.TUTORIALS = pathlib.Path(__file__).parent / "source"
cli.main()
"""


@pytest.fixture
def start(tmp_path):
    source = tmp_path / "notebooks" / "source"
    source.mkdir(parents=True)
    (source.parent / "launcher.py").write_text(LAUNCHER)
    (source / "private.svg").write_text("<svg/>")
    drawing = nbformat.v4.new_output("display_data", {"text/html": "<svg id='kept'><circle r=9 /></svg>"})
    cell = nbformat.v4.new_code_cell("from tests.browser.screens import Game\nGame()", outputs=[drawing])
    kernelspec = {"name": "python3", "display_name": "Python 3", "language": "python"}
    for name in (cli.FIRST_TUTORIAL, cli.DEMO):
        nbformat.write(
            nbformat.v4.new_notebook(cells=[cell], metadata={"kernelspec": kernelspec}), source / name
        )
    with ExitStack() as servers:

        def started(*arguments):
            server = Server(tmp_path, "launcher", *arguments)
            servers.callback(server.stop)
            return server

        yield started


def test_lab_opens_on_the_first_tutorial_trusted(start, new_page):
    token = secrets.token_hex()
    server = start("lab", *OFFLINE_LAB, f"--IdentityProvider.token={token}")
    page = new_page()
    page.goto(f"{server.url}/?token={token}")
    page.locator(".jp-NotebookPanel svg circle[r='9']").wait_for()
    expect(page.locator(".lm-TabBar-tab.jp-mod-current")).to_contain_text(cli.FIRST_TUTORIAL)


def test_demo_serves_its_page_and_no_file(start, new_page):
    server = start("demo")
    page = new_page()
    page.goto(server.url)
    page.get_by_role("button", name="Move 0").click()
    expect(page.locator(".turn")).to_have_text("Turn 1")
    for path in ("voila/files/private.svg", "voila/files/demo.ipynb"):
        with pytest.raises(HTTPError, match="403"):
            server.api(path)


def test_a_saved_fight_reopens_as_a_picture_whose_script_can_be_copied(start, new_page):
    token = secrets.token_hex()
    options = (*OFFLINE_LAB, f"--IdentityProvider.token={token}", "--LabApp.expose_app_in_browser=True")
    server = start("lab", ".", *options)
    server.token = token
    notebook = OpenNotebook(server, new_page(), "lab")
    notebook.open([LOAD, "%%fight hell\nA: example-a\nB: example-b"], "light")
    notebook.run()
    type_dice(notebook, "8")
    expect(notebook.form().locator(".ck-stopped")).to_have_count(0)
    notebook.command("docmanager:save")

    notebook.page.evaluate("() => jupyterapp.shell.currentWidget.sessionContext.restartKernel()")
    expect(notebook.form()).to_contain_text("its kernel has stopped")
    notebook.page.reload()
    expect(notebook.form().locator(".ck-log")).to_contain_text("A's initiative: 8")
    notebook.form().get_by_role("button", name="Copy its script").click()
    expect(notebook.form()).to_contain_text("Copied")
    assert notebook.page.evaluate("navigator.clipboard.readText()").endswith("A initiative [8]")

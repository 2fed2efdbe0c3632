"""`combatkit lab` and `combatkit demo`, really started, on stand-in tutorials."""

import re
import secrets
from contextlib import ExitStack
from urllib.error import HTTPError

import nbformat
import pytest
from playwright.sync_api import expect

from combatkit import cli
from tests.browser.harness import voila_kernel
from tests.browser.servers import OFFLINE_LAB, Server

pytestmark = pytest.mark.hosts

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


def test_demo_needs_its_printed_link_serves_no_file_and_has_only_so_many_seats(start, new_page):
    server = start("demo", "--token", "--visitors=1")
    link = re.search(r"http://\S+token=(\w+)", server.log.read_text())
    first, second = new_page(), new_page()
    first.goto(server.url)
    expect(first).to_have_url(re.compile("/login"))
    first.goto(link[0])
    first.get_by_role("button", name="Move 0").click()
    expect(first.locator(".turn")).to_have_text("Turn 1")
    server.token = link[1]
    for path in ("voila/files/private.svg", "voila/files/demo.ipynb"):
        with pytest.raises(HTTPError, match="403"):
            server.api(path)

    assert second.goto(link[0]).status == 503
    expect(second.get_by_role("heading")).to_have_text("Every seat is taken")
    kernel = voila_kernel(first)
    first.goto("about:blank")
    second.get_by_role("button", name="Move 0").wait_for()
    with pytest.raises(HTTPError, match="404"):
        server.api(f"api/kernels/{kernel}")

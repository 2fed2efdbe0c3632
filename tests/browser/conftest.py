import os
from contextlib import ExitStack
from functools import cache
from pathlib import Path

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.browser.chromium import MISSING, find_chromium, launch_chromium
from tests.browser.harness import OpenNotebook
from tests.browser.servers import start_jupyter, start_voila

TIMEOUT_MS = 120_000


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    for item in items:
        if item.path.is_relative_to(Path(__file__).parent):
            item.add_marker("browser")


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    report = yield
    if report.skipped and os.environ.get("COMBATKIT_REQUIRE_BROWSER") == "1":
        report.outcome = "failed"
        report.longrepr = f"No browser test may be skipped here: {report.longrepr}"
    return report


# Playwright runs an event loop, which must be gone before tests that start their own.
@pytest.fixture(scope="module")
def browser():
    if find_chromium() is None:
        pytest.skip(MISSING)
    expect.set_options(timeout=TIMEOUT_MS / 4)
    with sync_playwright() as playwright:
        yield launch_chromium(playwright)


@pytest.fixture
def new_page(browser):
    """Makes pages that share nothing, as two visitors would."""
    with ExitStack() as contexts:

        def make(theme="light", width=1200, height=1400, **options):
            context = browser.new_context(
                color_scheme=theme,
                viewport={"width": width, "height": height},
                permissions=["clipboard-read", "clipboard-write"],
                **options,
            )
            contexts.callback(context.close)
            context.set_default_timeout(TIMEOUT_MS)
            return context.new_page()

        yield make


@pytest.fixture(scope="session")
def server_for(tmp_path_factory):
    with ExitStack() as servers:

        @cache
        def started(start):
            server = start(tmp_path_factory.mktemp("server"))
            servers.callback(server.stop)
            return server

        yield lambda front_end: started(start_voila if front_end == "voila" else start_jupyter)


@pytest.fixture
def open_notebook(new_page, server_for):
    """Opens a notebook of the given cells in `lab`, `notebook` or `voila`, and runs it."""
    with ExitStack() as notebooks:

        def opened(*cells, front_end="lab", theme="light", width=1200, height=1400, run=True):
            notebook = OpenNotebook(server_for(front_end), new_page(theme, width, height), front_end)
            notebooks.callback(notebook.close)
            notebook.open(cells, theme)
            if run:
                notebook.run()
            return notebook

        yield opened

"""Take the README's picture: the ladder in the middle of a duel, in real JupyterLab."""

import tempfile
from pathlib import Path

from playwright.sync_api import sync_playwright

from tests.browser.chromium import launch_chromium
from tests.browser.harness import OpenNotebook
from tests.browser.servers import ROOT, start_jupyter

PICTURE = ROOT / "docs" / "ladder.png"
DUEL = """%%fight hell --seed 7
A: example-a
B: example-b
---
A initiative [5,3]
B initiative [1,4]
A charge
B attack A with Heavy Blow [2,4]
A counter with Ki Blast [2,6]
B counter with Suplex [6,6]"""


def main() -> None:
    with tempfile.TemporaryDirectory() as home, sync_playwright() as playwright:
        server = start_jupyter(Path(home))
        try:
            window = launch_chromium(playwright).new_context(
                viewport={"width": 1280, "height": 1900}, device_scale_factor=1.5
            )
            notebook = OpenNotebook(server, window.new_page(), "lab")
            notebook.open(["%load_ext combatkit", DUEL], "light")
            notebook.run()
            form = notebook.form()
            form.locator(".hell-grid-box > summary").click()
            notebook.settle()
            form.locator(".ck-log").evaluate("log => log.scrollTop = log.scrollHeight")
            form.screenshot(path=PICTURE)
        finally:
            server.stop()


if __name__ == "__main__":
    main()

"""Click to paint in JupyterLab: a screen of 40 KB against a bare anywidget that sets the same HTML."""

import statistics
import sys
import tempfile
from pathlib import Path

from playwright.sync_api import Locator, sync_playwright

from benchmarks.measure import Result, report
from tests.browser.chromium import launch_chromium
from tests.browser.harness import OpenNotebook
from tests.browser.servers import start_jupyter

OURS = """
from combatkit.view import parts as ui
from combatkit.view.screen import Screen

class Table(Screen):
    clicks = 0
    def do_count(self, value, fields):
        self.clicks += 1
    def html(self):
        rows = [{"row": n, "chance": ui.Chance((n + self.clicks) % 50 / 50)} for n in range(190)]
        return ui.frame("Table", ui.button(self.clicks, "count"), ui.data_table(rows))
    static_html = html
    def text(self):
        return ""

Table()
"""
THEIRS = """
import anywidget, traitlets

class Bare(anywidget.AnyWidget):
    _esm = '''export default { render({ model, el }) {
        el.className = "bare ck";
        el.onclick = () => model.send({});
        const paint = () => { el.innerHTML = model.get("html") };
        model.on("change:html", paint);
        paint();
    } }'''
    html = traitlets.Unicode().tag(sync=True)

table = Table()
bare = Bare(html=table.html())
bare.on_msg(lambda *_: (table.do_count("", {}), setattr(bare, "html", table.html())))
bare
"""
CLICK_TO_PAINT = """async form => {
    const before = form.querySelector("button").textContent;
    const start = performance.now();
    await new Promise(changed => {
        const watcher = new MutationObserver(() => {
            if (form.querySelector("button").textContent !== before) changed(watcher.disconnect());
        });
        watcher.observe(form, { subtree: true, childList: true, characterData: true });
        form.querySelector("button").click();
    });
    await new Promise(painted => requestAnimationFrame(() => setTimeout(painted)));
    return (performance.now() - start) / 1000;
}"""


def one_click(notebook: OpenNotebook, form: Locator) -> float:
    # What follows our click must not be timed as part of the peer's.
    notebook.settle()
    form.locator("button").scroll_into_view_if_needed()
    return form.evaluate(CLICK_TO_PAINT)


def measure() -> Result:
    with tempfile.TemporaryDirectory() as home, sync_playwright() as playwright:
        server = start_jupyter(Path(home))
        try:
            notebook = OpenNotebook(server, launch_chromium(playwright).new_page(), "lab")
            notebook.open([OURS, THEIRS], "light")
            notebook.run()
            forms = notebook.form(), notebook.page.locator(".bare")
            rounds = [[one_click(notebook, form) for form in forms] for _ in range(30)]
        finally:
            server.stop()
    ours, theirs = map(statistics.median, zip(*rounds, strict=True))
    return Result("click to paint, 40 KB of HTML", "bare anywidget", ours, theirs, target=0.67)


if __name__ == "__main__":
    sys.exit(report([measure()]))

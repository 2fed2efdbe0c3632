"""How quickly the notebook answers: loading the extension, and a move in the hell fight with its odds."""

import statistics
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

from playwright.sync_api import sync_playwright

from benchmarks.measure import Result, report
from tests.analysis.fights import HELL_OPENING
from tests.browser.chromium import launch_chromium
from tests.browser.harness import OpenNotebook
from tests.browser.servers import start_jupyter

TIMED_CELL = """
import time
from IPython.core.interactiveshell import InteractiveShell
from traitlets.config import Config
shell = InteractiveShell.instance(config=Config(HistoryManager={{"enabled": False}}))
start = time.process_time()
shell.run_cell({!r}).raise_error()
print(time.process_time() - start)
"""
BARE = """
import anywidget, traitlets

class Counter(anywidget.AnyWidget):
    _esm = '''export default { render({ model, el }) {
        el.innerHTML = "<div class=bare><button>0</button></div>";
        el.onclick = () => model.send({});
        model.on("change:clicks", () => { el.querySelector("button").textContent = model.get("clicks") });
    } }'''
    clicks = traitlets.Int().tag(sync=True)

counter = Counter()
counter.on_msg(lambda *_: setattr(counter, "clicks", counter.clicks + 1))
counter
"""
CLICK_TO_PAINT = """async (form, [clicked, watched, wanted]) => {
    const start = performance.now();
    await new Promise(shown => {
        const watcher = new MutationObserver(() => {
            if (form.querySelector(watched)?.textContent.includes(wanted)) shown(watcher.disconnect());
        });
        watcher.observe(form, { subtree: true, childList: true, characterData: true });
        form.querySelector(clicked).click();
    });
    await new Promise(painted => requestAnimationFrame(() => setTimeout(painted)));
    return (performance.now() - start) / 1000;
}"""


def cell_seconds(cell: str) -> float:
    command = [sys.executable, "-c", TIMED_CELL.format(cell)]
    return min(float(subprocess.check_output(command)) for _ in range(5))


def clicks(notebook: OpenNotebook) -> Iterator[tuple[float, float]]:
    """Ours ends only when the win bar shows the chance after the move."""
    form, bare = notebook.form(), notebook.page.locator(".bare")
    for count in range(1, 31):
        notebook.settle()
        ours = form.evaluate(CLICK_TO_PAINT, ["[data-value='A charge']", ".ck-win-key", "33.8%"])
        notebook.settle()
        form.evaluate(CLICK_TO_PAINT, ["[data-do=undo]", ".ck-win-key", "64.0%"])
        notebook.page.wait_for_timeout(300)
        yield ours, bare.evaluate(CLICK_TO_PAINT, ["button", "button", str(count)])
        notebook.page.wait_for_timeout(300)


def run() -> Iterator[Result]:
    ours, theirs = cell_seconds("%load_ext combatkit"), cell_seconds("import pandas")
    yield Result("`%load_ext combatkit`", "`import pandas`", ours, theirs, 1)
    with tempfile.TemporaryDirectory() as home, sync_playwright() as playwright:
        server = start_jupyter(Path(home))
        try:
            page = launch_chromium(playwright).new_page(viewport={"width": 1200, "height": 2000})
            notebook = OpenNotebook(server, page, "lab")
            notebook.open(["%load_ext combatkit", BARE, f"%%fight hell\n{HELL_OPENING}"], "light")
            notebook.run()
            ours, theirs = map(statistics.median, zip(*clicks(notebook), strict=True))
        finally:
            server.stop()
    yield Result("click to paint in the `hell` fight, odds included", "bare anywidget", ours, theirs, 0.5)


if __name__ == "__main__":
    sys.exit(report(run()))

"""One whole fight in Firefox, by mouse and keyboard, which its cell then plays again."""

from contextlib import closing

import nbformat
import pytest

import combatkit as ck
from tests.browser.firefox import MISSING, Firefox, find_firefox
from tests.browser.harness import KERNEL_IS_READY, SETTLED, write_notebook
from tests.browser.playing import LOAD

pytestmark = pytest.mark.hosts

ENTER = "\ue007"
ENDING = "document.querySelector('.ck-ending')?.textContent"
DUEL = "%%fight hell --seed 3 --no-odds\nA: example-a\nB: example-b"


@pytest.mark.skipif(find_firefox() is None, reason=MISSING)
def test_a_whole_fight(server_for, tmp_path):
    server = server_for("lab")
    path = server.notebooks / "firefox.ipynb"
    write_notebook(path, [LOAD, DUEL])
    with closing(Firefox(tmp_path)) as browser:
        browser.goto(f"{server.url}/notebooks/{path.name}?token={server.token}")
        browser.wait_for(f"({KERNEL_IS_READY})()")
        browser.evaluate("jupyterapp.commands.execute('notebook:run-all-cells').then(() => 0)")
        browser.click(".ck [data-do=roll]")
        for _ in range(200):
            browser.wait_for(SETTLED)
            if ending := browser.evaluate(ENDING):
                break
            browser.evaluate("document.querySelector('.ck :is([data-do=roll], [data-do=play])').focus()")
            browser.press(ENTER)
        browser.evaluate("jupyterapp.commands.execute('docmanager:save').then(() => 0)")

    cell = nbformat.read(path, 4).cells[1]
    assert ck.fight("hell", cell.source.partition("\n")[2], my_dice=True).winner in ending
    assert ending in cell.outputs[0].data["text/plain"]

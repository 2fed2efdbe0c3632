"""nbval passes a cleared notebook without checking anything, so how tutorials are stored is checked here."""

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_notebook, new_output

from combatkit import assets, cli
from combatkit.notebook.widget import WIDGET_MIME_TYPE
from scripts.refresh_tutorials import refresh


def faults(notebook):
    cells = [cell for cell in notebook.cells if cell.cell_type == "code" and cell.source.strip()]
    outputs = [(output, cell.metadata.get("tags", ())) for cell in cells for output in cell.outputs]
    found = {
        "cleared": any(cell.execution_count is None for cell in cells) or (cells and not outputs),
        "error": any(
            each.output_type == "error" and "raises-exception" not in tags for each, tags in outputs
        ),
        "widget": "widgets" in notebook.metadata
        or any(WIDGET_MIME_TYPE in each.get("data", ()) for each, _ in outputs),
    }
    return [fault for fault, present in found.items() if present]


@pytest.mark.parametrize("path", sorted(assets.TUTORIALS.glob("*.ipynb")), ids=lambda path: path.name)
def test_a_tutorial_is_stored_as_it_ran(path):
    assert faults(nbformat.read(path, 4)) == [], "Run scripts/refresh_tutorials.py."


@pytest.mark.parametrize("name", ["00-index.ipynb", cli.FIRST_TUTORIAL, cli.DEMO])
def test_the_notebooks_that_are_opened_by_name_exist(name):
    assert (assets.TUTORIALS / name).is_file()


@pytest.mark.parametrize(
    ("outputs", "fault"),
    [
        ([], "cleared"),
        ([new_output("error", ename="KeyError", evalue="", traceback=[])], "error"),
        ([new_output("display_data", {WIDGET_MIME_TYPE: {}})], "widget"),
    ],
)
def test_each_fault_is_noticed(outputs, fault):
    assert faults(new_notebook(cells=[new_code_cell("x", execution_count=1, outputs=outputs)])) == [fault]


def test_refreshing_stores_outputs_and_no_widget_and_repeats_itself(tmp_path):
    path = tmp_path / "lesson.ipynb"
    show = "from tests.browser.screens import Game\nGame( )"
    refusal = "from combatkit.errors import InputError\nraise InputError('No.')"
    cells = [new_code_cell(show), new_code_cell(refusal, metadata={"tags": ["raises-exception"]})]
    nbformat.write(new_notebook(cells=cells), path)

    refresh(path)
    stored = path.read_text()
    notebook = nbformat.reads(stored, 4)
    assert faults(notebook) == []
    assert notebook.cells[0].source.endswith("Game()")
    assert notebook.cells[0].outputs[0].data == {"text/plain": "0 moves", "text/html": "<div>0 moves</div>"}

    refresh(path)
    assert path.read_text() == stored

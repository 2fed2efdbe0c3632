"""Each exercise in a tutorial starts unanswered, takes its right answer and refuses a wrong one."""

import re
import shutil

import nbformat
import pytest
from IPython.utils.capture import capture_output

import combatkit as ck
from combatkit import assets, cli
from tests.learn.answers import wrong_answer

TUTORIALS = [
    p for p in sorted(assets.TUTORIALS.glob("*.ipynb")) if p.name not in ("00-index.ipynb", cli.DEMO)
]
BINDING = re.compile(r"^(?:def )?(\w+)(?: = |\(.*:$|\.(?:play|undo|auto))|--as (\w+)", re.MULTILINE)
SET_UP = re.compile(r"^(?:%load_ext|import|from|%%writefile)\b", re.MULTILINE)


def cells_needed(path):
    """The exercises, and whatever sets or changes a name that they use."""
    needed, words = [], set()
    for cell in reversed(nbformat.read(path, 4).cells):
        if cell.cell_type == "code" and "raises-exception" not in cell.metadata.get("tags", ()):
            bound = {name for names in BINDING.findall(cell.source) for name in names}
            if "ck.exercise(" in cell.source or SET_UP.search(cell.source) or bound & words:
                needed.insert(0, cell.source)
                words |= set(re.findall(r"\w+", cell.source))
    return needed


@pytest.fixture
def exercises_of(shell, monkeypatch, tmp_path):
    made, make = [], ck.exercise

    def recording(*arguments, **options):
        exercise = make(*arguments, **options)
        made.append((exercise, exercise.status))
        return exercise

    def run(path):
        monkeypatch.chdir(shutil.copytree(path.parent, tmp_path / "tutorials"))
        for source in cells_needed(path):
            with capture_output():
                shell.run_cell(source, silent=True).raise_error()
        return made

    monkeypatch.setattr(ck, "exercise", recording)
    return run


@pytest.mark.parametrize("path", TUTORIALS, ids=lambda path: path.stem)
def test_a_tutorial_has_exercises_that_mark(path, exercises_of):
    exercises = exercises_of(path)
    assert exercises, "Every tutorial needs an exercise."
    for exercise, status_at_first in exercises:
        question = exercise.attempt.question
        assert status_at_first == exercise.check(...).status == "not attempted"
        assert exercise.check(wrong_answer(question)).status == "wrong"
        assert exercise.check(question.answer).status == "right"

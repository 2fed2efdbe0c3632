"""Imports go one way, and generic code names no game."""

import ast
import re
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
PACKAGE = ROOT / "combatkit"
GAMES = sorted(path.parent.name for path in PACKAGE.glob("systems/*/__init__.py"))
TOP_DOWN = [
    "__main__", "cli", "testing", "notebook", "__init__", "api", "forms", "learn", "prep", "analysis",
    "systems", "engine", "dice", "view", "assets", "words", "messages", "displays", "errors",
]  # fmt: skip
MODULES = sorted(PACKAGE.rglob("*.py"))


def layer_of(path):
    return path.relative_to(PACKAGE).parts[0].removesuffix(".py")


def game_of(path):
    return next((part for part in path.relative_to(ROOT).with_suffix("").parts if part in GAMES), None)


def imports_of(path):
    for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            yield from (f"{node.module}.{alias.name}" for alias in node.names)


def test_imports_go_down():
    upward = [
        (str(path.relative_to(ROOT)), name)
        for path in MODULES
        for name in imports_of(path)
        if name.partition(".")[0] == "combatkit"
        and TOP_DOWN.index([*name.split("."), "__init__"][1]) < TOP_DOWN.index(layer_of(path))
    ]
    assert upward == []


def test_only_the_notebook_layer_knows_ipython():
    knowing = {
        layer_of(path)
        for path in MODULES
        for name in imports_of(path)
        if name.partition(".")[0] in ("IPython", "ipywidgets", "anywidget")
    }
    assert knowing <= {"notebook", "__init__"}


@pytest.mark.parametrize("game", GAMES)
def test_only_a_game_names_itself(game):
    files = [*MODULES, *(ROOT / "widgets").rglob("*.js"), *(ROOT / "widgets").rglob("*.css")]
    named = [
        str(path.relative_to(ROOT))
        for path in files
        if game_of(path) != game and re.search(rf"\b{game}\b", path.read_text(encoding="utf-8"))
    ]
    assert named == []


def test_a_fight_needs_no_ipython_and_a_roll_no_pandas():
    program = (
        "import sys, combatkit as ck\n"
        "repr(ck.roll('2d6')); assert 'pandas' not in sys.modules\n"
        "repr(ck.fight('hell', 'A: example-a\\nB: example-b', auto=True))\n"
        "assert 'IPython' not in sys.modules"
    )
    assert subprocess.run([sys.executable, "-c", program]).returncode == 0

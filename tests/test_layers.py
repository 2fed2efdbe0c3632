"""Imports go one way, and generic code names no game."""

import ast
import re
import subprocess
import sys
from collections import defaultdict
from functools import cache
from graphlib import TopologicalSorter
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


def module_of(path):
    return ".".join(path.relative_to(ROOT).with_suffix("").parts).removesuffix(".__init__")


KNOWN = {module_of(path) for path in MODULES}


@cache
def tree_of(path):
    return ast.parse(path.read_text(encoding="utf-8"))


def imports_of(path, at_run_time=False):
    nodes = [tree_of(path)]
    for node in nodes:
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            yield from (f"{node.module}.{alias.name}" for alias in node.names)
        elif not (at_run_time and isinstance(node, ast.If) and ast.unparse(node.test) == "TYPE_CHECKING"):
            nodes += ast.iter_child_nodes(node)


def modules_used(path):
    names = (name for name in imports_of(path, at_run_time=True) if name.startswith("combatkit"))
    return {name if name in KNOWN else name.rpartition(".")[0] for name in names}


def test_imports_go_down():
    upward = [
        (str(path.relative_to(ROOT)), name)
        for path in MODULES
        for name in imports_of(path)
        if name.partition(".")[0] == "combatkit"
        and TOP_DOWN.index([*name.split("."), "__init__"][1]) < TOP_DOWN.index(layer_of(path))
    ]
    assert upward == []


def test_no_imports_go_round_in_a_circle():
    uses = {module_of(path): modules_used(path) - {module_of(path)} for path in MODULES}
    assert set(TopologicalSorter(uses).static_order()) >= KNOWN


def test_what_computes_imports_nothing_that_draws():
    computes = re.compile(
        r"combatkit\.(dice(?!\.render)|engine\.\w+\.|analysis|systems\.\w+\.(rules|tactics))"
    )
    draws = re.compile(r"markupsafe|combatkit\.(view|forms|dice\.render|systems\.\w+\.ui|engine\.\w*panel)")
    computing = [path for path in MODULES if computes.match(module_of(path))]
    drawing = [
        (module_of(path), name)
        for path in computing
        for name in imports_of(path, at_run_time=True)
        if draws.match(name)
    ]
    assert len(computing) > 100
    assert drawing == []


@pytest.mark.parametrize("game", GAMES)
def test_a_built_in_game_uses_only_what_an_outside_one_may(game):
    offered = re.compile(
        rf"combatkit\.(systems\.{game}.*|view.*|dice|messages|words|errors|engine(\.(panel|sheet_panel|teaching))?)"
    )
    used = {
        name if name in KNOWN else name.rpartition(".")[0]
        for path in MODULES
        if game_of(path) == game
        for name in imports_of(path)
        if name.startswith("combatkit")
    }
    assert [name for name in used if not offered.fullmatch(name)] == []


def test_no_two_files_or_classes_share_a_name_outside_the_games():
    homes = defaultdict(list)
    for path in MODULES:
        if not game_of(path) and path.stem not in ("__init__", "limits"):
            classes = (node.name for node in tree_of(path).body if isinstance(node, ast.ClassDef))
            for name in (path.name, *classes):
                homes[name].append(module_of(path))
    assert {name: modules for name, modules in homes.items() if len(modules) > 1} == {}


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

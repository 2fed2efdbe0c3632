"""The manual's examples run, its links lead somewhere, and its rule pages match the rulebooks."""

import re
import runpy
import subprocess
import sys
from pathlib import Path

import pytest

from combatkit import systems

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]
PYTHON_BLOCK = re.compile(r"^```python\n(.*?)^```", re.MULTILINE | re.DOTALL)

# A process a page, since a page may register a system or leave a fight behind.
RUN_CELLS = """
import sys
from IPython.core.interactiveshell import InteractiveShell
from traitlets.config import Config

shell = InteractiveShell.instance(config=Config({"HistoryManager": {"enabled": False}}))
for cell in ["%load_ext combatkit\\nimport combatkit as ck", *sys.argv[1:]]:
    result = shell.run_cell(cell)
    result.raise_error()
    shell.display_formatter.format(result.result)
"""


def examples(page):
    return PYTHON_BLOCK.findall(page.read_text(encoding="utf-8"))


@pytest.mark.parametrize("page", [page for page in PAGES if examples(page)], ids=lambda page: page.stem)
def test_the_examples_run(page, tmp_path):
    command = [sys.executable, "-X", "utf8", "-c", RUN_CELLS, *examples(page)]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, encoding="utf-8")
    assert done.returncode == 0, done.stderr[-3000:]
    assert "Traceback" not in done.stdout


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.stem)
def test_the_links_lead_somewhere(page):
    prose = re.sub(r"```.*?```|`.*?`", "", page.read_text(encoding="utf-8"), flags=re.DOTALL)
    targets = re.findall(r"\]\((?!https?:)([^)#]+)", prose)
    assert [target for target in targets if not (page.parent / target).exists()] == []


@pytest.mark.parametrize("name", systems.names())
def test_a_rule_page_matches_its_rulebook(name):
    page = runpy.run_path(str(ROOT / "scripts" / "write_rule_docs.py"))["page"]
    stored = (ROOT / "docs" / "systems" / f"{name}.md").read_text(encoding="utf-8")
    assert stored == page(systems.find(name)), "Run scripts/write_rule_docs.py."


@pytest.mark.parametrize(("game", "most_lines"), [("snowballs", 100), ("delve", 150)])
def test_the_guide_shows_its_games_whole_and_short(game, most_lines):
    source = (ROOT / "docs" / "examples" / f"{game}.py").read_text(encoding="utf-8")
    assert source in examples(ROOT / "docs" / "adding-a-system.md")
    assert len(source.splitlines()) <= most_lines

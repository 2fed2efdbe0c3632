"""What can be told of binder/ without installing it. scripts/check_binder.py does the rest."""

import json
import os
import tomllib
from pathlib import Path

from packaging.specifiers import SpecifierSet

from scripts.check_binder import DEMO, INDEX

ROOT = Path(__file__).parents[1]
BINDER = ROOT / "binder"
PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]


def test_its_python_is_one_that_the_project_runs_on():
    version = (BINDER / "runtime.txt").read_text().strip().removeprefix("python-")
    assert version in SpecifierSet(PROJECT["requires-python"])


def test_it_installs_the_project_with_voila():
    assert ".[lab]" in (BINDER / "requirements.txt").read_text().splitlines()
    assert any(each.startswith("voila") for each in PROJECT["optional-dependencies"]["lab"])


def test_the_post_build_step_can_run():
    assert os.access(BINDER / "postBuild", os.X_OK)


def test_every_way_in_leads_to_the_index():
    config = json.loads((BINDER / "jupyter_config.json").read_text())
    assert {section["default_url"] for section in config.values()} == {f"/lab/tree/{INDEX}"}
    workspace = json.loads((BINDER / "workspace.json").read_text())["data"]
    assert workspace[workspace["layout-restorer:data"]["main"]["current"]]["data"]["path"] == INDEX


def test_the_documented_links_name_the_index_and_the_demo():
    page = (ROOT / "docs" / "demo.md").read_text(encoding="utf-8")
    assert f"urlpath=lab/tree/{INDEX}" in page
    assert f"urlpath=voila/render/{DEMO}" in page

import sys

import pytest
from IPython.core.interactiveshell import InteractiveShell
from traitlets.config import Config

import combatkit as ck


@pytest.fixture
def shell(monkeypatch):
    """A fresh IPython with the extension loaded."""
    # IPython puts its own module in the place of __main__, which process pools need.
    monkeypatch.setitem(sys.modules, "__main__", sys.modules["__main__"])
    monkeypatch.setattr(ck.Fight, "latest", None)
    shell = InteractiveShell.instance(config=Config({"HistoryManager": {"enabled": False}}))
    shell.run_line_magic("load_ext", "combatkit")
    yield shell
    shell.run_line_magic("unload_ext", "combatkit")
    InteractiveShell.clear_instance()


@pytest.fixture(autouse=True)
def in_english():
    yield
    ck.language("en")

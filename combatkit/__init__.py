"""Learn, run and prepare tabletop combat in Jupyter.

Everything loads on first use, so that `%load_ext combatkit` is instant.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from combatkit.displays import DRAWN_IN, Presented
from combatkit.errors import InputError
from combatkit.messages import choose_language as language

if TYPE_CHECKING:
    from IPython.core.interactiveshell import InteractiveShell

_HOMES = {
    "combatkit.api.dice_rolls": ("roll", "odds"),
    "combatkit.systems": ("register",),
    "combatkit.api.fights": ("Fight", "fight"),
    "combatkit.api.rulebooks": ("rules",),
    "combatkit.api.preparing": ("template", "editor", "handout", "cards"),
    "combatkit.api.roster_files": ("roster",),
    "combatkit.api.balancing": ("matchups", "encounter", "sweep", "balance", "compare", "evening"),
    "combatkit.api.learning": ("exercise", "drill", "demo", "class_report"),
}
_HOME_OF = {name: module for module, names in _HOMES.items() for name in names}

__all__ = ["InputError", "language", *_HOME_OF]


def __getattr__(name: str) -> Any:
    if name not in _HOME_OF:
        raise AttributeError(f"module 'combatkit' has no attribute {name!r}")
    globals()[name] = found = getattr(import_module(_HOME_OF[name]), name)
    return found


def __dir__() -> list[str]:
    return __all__


def load_ipython_extension(shell: "InteractiveShell") -> None:
    import_module("combatkit.notebook.extension").load(shell)


def unload_ipython_extension(shell: "InteractiveShell") -> None:
    import_module("combatkit.notebook.extension").unload(shell)


def _present(screen: Presented) -> Any:
    return import_module("combatkit.notebook.widget").present(screen)


def _show(screen: Presented) -> bool:
    return bool(import_module("combatkit.notebook.widget").show(screen))


Presented.presenter, Presented.displayer = _present, _show
DRAWN_IN |= {
    "combatkit.dice": "combatkit.dice.render",
    "combatkit.analysis.review": "combatkit.forms.odds.review_display",
    "combatkit.analysis": "combatkit.forms.odds.summaries",
}

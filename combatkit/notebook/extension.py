"""Loading into a shell, and unloading without a trace."""

from typing import Any

import IPython

from combatkit.notebook.magics import CombatMagics
from combatkit.notebook.transformers import ShowEveryResult, mend_magics

_SHOW = ShowEveryResult()
# Colab has an older IPython, where all but Tab works.
_COMPLETES = IPython.version_info >= (8, 6)


def load(shell: Any) -> None:
    unload(shell)
    shell.register_magics(CombatMagics)
    for hooks, hook in _hooks(shell):
        hooks.append(hook)


def unload(shell: Any) -> None:
    for hooks, hook in _hooks(shell):
        if hook in hooks:
            hooks.remove(hook)
    if loaded := shell.magics_manager.registry.pop(CombatMagics.__name__, None):
        for kind, magics in loaded.magics.items():
            for name in magics:
                shell.magics_manager.magics[kind].pop(name, None)


def _hooks(shell: Any) -> list[tuple[list[Any], Any]]:
    hooks: list[tuple[list[Any], Any]] = [
        (shell.input_transformers_cleanup, mend_magics),
        (shell.ast_transformers, _SHOW),
    ]
    if _COMPLETES:
        from combatkit.notebook.completion import complete

        hooks.append((shell.Completer.custom_matchers, complete))
    return hooks

"""Loading into a shell, and unloading without a trace."""

from typing import Any

from IPython.core.completer import CompletionContext, SimpleCompletion, SimpleMatcherResult, context_matcher
from IPython.core.getipython import get_ipython

from combatkit.notebook.cells import ShowEveryResult, mend_magics
from combatkit.notebook.magics import CombatMagics

_SHOW = ShowEveryResult()


@context_matcher(identifier="combatkit")  # type: ignore[untyped-decorator]
def _complete(context: CompletionContext) -> SimpleMatcherResult:
    from combatkit.notebook.completion import completions

    before = context.full_text.split("\n")[: context.cursor_line]
    shell: Any = get_ipython()
    found = completions(before, context.text_until_cursor, shell.user_ns)
    if found is None:
        return {"completions": [], "suppress": False}
    fragment, texts = found
    offered = [SimpleCompletion(text, type="keyword") for text in texts]
    return {"completions": offered, "suppress": True, "matched_fragment": fragment, "ordered": True}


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
    return [
        (shell.input_transformers_cleanup, mend_magics),
        (shell.ast_transformers, _SHOW),
        (shell.Completer.custom_matchers, _complete),
    ]

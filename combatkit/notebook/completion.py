"""What Tab offers on a magic's line and inside a fight."""

import re
from typing import Any

from IPython.core.completer import CompletionContext, SimpleCompletion, SimpleMatcherResult, context_matcher
from IPython.core.getipython import get_ipython

from combatkit.errors import InputError
from combatkit.messages import LANGUAGES
from combatkit.notebook.options import DRILL_VALUES, FIGHT_SWITCHES, FIGHT_VALUES

_MAGIC = re.compile(r"\s*(?:\w+\s*=\s*)?%%?(fight|rules|drill|language)\s+(.*)")


@context_matcher(identifier="combatkit")  # type: ignore[untyped-decorator]
def complete(context: CompletionContext) -> SimpleMatcherResult:
    before = context.full_text.split("\n")[: context.cursor_line]
    shell: Any = get_ipython()
    found = _completions(before, context.text_until_cursor, shell.user_ns)
    if found is None:
        return {"completions": [], "suppress": False}
    fragment, texts = found
    offered = [SimpleCompletion(text, type="keyword") for text in texts]
    return {"completions": offered, "suppress": True, "matched_fragment": fragment, "ordered": True}


def _completions(above: list[str], line: str, variables: dict[str, Any]) -> tuple[str, list[str]] | None:
    """The fragment before the cursor, and what can replace it. None outside our magics."""
    above = "\n".join(above).lstrip().split("\n")
    try:
        if above[0].startswith("%%fight"):
            from combatkit.notebook.fight_completion import in_fight

            return in_fight(above[0].removeprefix("%%fight"), "\n".join([*above[1:], ""]), line, variables)
        if magic := _MAGIC.fullmatch(line):
            return _on_magic_line(magic[1], magic[2])
    except InputError:
        return "", []
    return None


def _on_magic_line(magic: str, typed: str) -> tuple[str, list[str]] | None:
    from combatkit import systems
    from combatkit.notebook.continuations import continuations

    if magic == "language":
        return continuations(typed, LANGUAGES)
    if " " not in typed:
        return continuations(typed, systems.names())
    name, last = typed.split()[0], typed.rpartition(" ")[2]
    if magic == "rules":
        system = systems.find(name)
        topics = [*(table.name for table in system.tables), *(rule.id for rule in system.rulebook)]
        return continuations(last, topics)
    if typed.removesuffix(last).split()[-1] == "--roster":
        return None
    options = (*FIGHT_VALUES, *FIGHT_SWITCHES) if magic == "fight" else DRILL_VALUES
    return continuations(last, (f"--{option}" for option in options))

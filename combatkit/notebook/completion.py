"""What Tab offers on a magic's line and inside a fight."""

import re
from collections.abc import Iterable
from typing import Any

from combatkit.errors import InputError
from combatkit.notebook.options import FIGHT_SWITCHES, FIGHT_VALUES
from combatkit.words import fold

_MAGIC = re.compile(r"\s*(?:\w+\s*=\s*)?%%?(fight|rules|drill)\s+(.*)")


def completions(above: list[str], line: str, variables: dict[str, Any]) -> tuple[str, list[str]] | None:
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


def continuations(typed: str, lines: Iterable[str]) -> tuple[str, list[str]]:
    """Of the lines that start as `typed` does, the part from its last word on."""
    done = typed.split()
    fragment = done.pop() if typed and not typed[-1].isspace() else ""
    start = [fold(word) for word in done]
    rests = [
        " ".join(words[len(done) :])
        for words in (line.split() for line in lines)
        if [fold(word) for word in words[: len(done)]] == start
    ]
    return fragment, [rest for rest in dict.fromkeys(rests) if rest and fold(rest).startswith(fold(fragment))]


def _on_magic_line(magic: str, typed: str) -> tuple[str, list[str]] | None:
    from combatkit import systems

    if " " not in typed:
        return continuations(typed, systems.names())
    name, last = typed.split()[0], typed.rpartition(" ")[2]
    if magic == "rules":
        system = systems.find(name)
        topics = [*(table.name for table in system.tables), *(rule.id for rule in system.rulebook)]
        return continuations(last, topics)
    if typed.removesuffix(last).split()[-1] == "--roster":
        return None
    options = (*FIGHT_VALUES, *FIGHT_SWITCHES) if magic == "fight" else ("seed",)
    return continuations(last, (f"--{option}" for option in options))

"""Completing what is typed from whole lines."""

from collections.abc import Iterable

from combatkit.words import fold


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

"""Which names a script can tell apart. The rest are refused in the header, with the reason."""

from collections.abc import Iterable, Mapping
from functools import lru_cache

from combatkit.engine.core.system import System
from combatkit.engine.script.lines import continues_a_line
from combatkit.engine.script.vocabulary import flag_forms, word_forms
from combatkit.messages import current_language, tr
from combatkit.words import fold, quoted


def fighter_fault(system: System, names: Iterable[str]) -> tuple[str, str] | None:
    """The first name that a script could misread, and why."""
    names = list(names)
    flags = _flags(system)
    for name in names:
        key = fold(name)
        if key.startswith(">") or continues_a_line(key, {"with": None}) or key in flags:
            return name, tr(
                "a script would take {name} for narration, a comment, dice or a keyword.", name=quoted(name)
            )
    return _clash(names, {**word_forms(system), **flags, "with": "with"})


def thing_fault(system: System, things: Mapping[str, str]) -> str | None:
    """Why a script could not tell these weapons, abilities or the like apart."""
    clash = _thing_clash(system, tuple(things.items()), current_language())
    return clash[1] if clash else None


# The fighters of a long roster have much the same things.
@lru_cache(maxsize=256)
def _thing_clash(
    system: System, things: tuple[tuple[str, str], ...], language: str
) -> tuple[str, str] | None:
    distinct = {(fold(spelling), name): spelling for spelling, name in things}
    return _clash(distinct.values(), _flags(system))


def _flags(system: System) -> dict[str, str]:
    return {form: word for verb in system.verbs for form, word in flag_forms(verb).items()}


def _clash(names: Iterable[str], keywords: Mapping[str, object]) -> tuple[str, str] | None:
    seen: dict[str, str] = {}
    for name in names:
        if (key := fold(name)) in seen:
            return name, tr("{name} is there twice: case and accents make no difference.", name=quoted(name))
        seen[key] = name
    for key, name in seen.items():
        for end in range(1, len(key)):
            if key[end] in " [【#" and key[:end] in seen and continues_a_line(key[end:].lstrip(), keywords):
                shorter = quoted(seen[key[:end]])
                return name, tr(
                    "a script could not tell {name} from {other} and the words after it.",
                    name=quoted(name),
                    other=shorter,
                )
    return None

"""Finding rules by id or by any term, in any of a system's languages."""

import re
from collections.abc import Callable, Iterable
from difflib import SequenceMatcher

from combatkit.engine.book.rulebook import Rule
from combatkit.engine.core.system import System
from combatkit.words import fold

_CYRILLIC_LOOKALIKES = str.maketrans("нкмо", "hkmo")
_LIFE = dict.fromkeys(("hit points", "hitpoints"), "hp")
_SLIP = 0.75
_LONGEST_QUERY = 100


def find_rules(among: Iterable[System], query: str) -> list[tuple[System, Rule]]:
    """Rules with such a term; failing that, those that mention it; failing that, those with one like it."""
    wanted = _key(query[:_LONGEST_QUERY])
    rules = [(system, rule) for system in among for rule in system.rulebook]
    as_id = wanted.translate(_CYRILLIC_LOOKALIKES).replace(" ", "")
    if re.fullmatch(r"[a-z]+[0-9]+", as_id) and (by_id := [r for r in rules if fold(r[1].id) == as_id]):
        return by_id
    # A sheet's field is also looked for under its English name, which is the one that the rules use.
    fields = {system: system.sheet.field_named(_LIFE.get(wanted, wanted)) for system, _ in rules}
    tests: tuple[Callable[[System, Rule], bool], ...] = (
        lambda system, rule: any(
            f" {word} " in f" {term} "
            for term in _terms(system, rule)
            for word in (wanted, fields[system])
            if word
        ),
        lambda system, rule: any(_mentions(term, wanted) for term in _terms(system, rule)),
        lambda system, rule: any(
            _mentions(_key(each.text), word)
            for each in rule.statements
            for word in (wanted, fields[system] or "")
        ),
    )
    for test in tests:
        if found := [pair for pair in rules if test(*pair)]:
            return found
    likeness = [max(_likeness(term, wanted) for term in _terms(*pair)) for pair in rules]
    best = max([_SLIP, *likeness])
    return [pair for pair, score in zip(rules, likeness, strict=True) if score == best]


def _key(text: str) -> str:
    """Hiragana reads as katakana, and punctuation as space."""
    katakana = "".join(chr(ord(c) + 0x60) if "ぁ" <= c <= "ゖ" else c for c in fold(text))
    return " ".join(re.findall(r"[^\W_]+", katakana))


def _terms(system: System, rule: Rule) -> list[str]:
    verbs = (word for verb in system.verbs if verb.rule == rule.id for word in (verb.word, verb.original))
    switches = (statement.switch for statement in rule.statements)
    return [_key(term) for term in (rule.title, rule.original, *rule.terms, *verbs, *switches) if term]


def _mentions(text: str, wanted: str) -> bool:
    # Japanese has no spaces to mark where a word starts.
    return bool(wanted) and (f" {wanted}" in f" {text}" if wanted.isascii() else wanted in text)


def _likeness(term: str, wanted: str) -> float:
    return max(SequenceMatcher(None, part, wanted).ratio() for part in (term, *term.split()))

"""Finding rules by id or by any term, in English, in the game's language or in the reader's."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from difflib import SequenceMatcher
from functools import cached_property, lru_cache
from typing import NamedTuple, TypeAlias

from combatkit.engine.book.glossary import Headword, glossary
from combatkit.engine.book.rulebook import Rule
from combatkit.engine.core.system import System
from combatkit.messages import ENGLISH, current_language, using
from combatkit.words import fold

Printed: TypeAlias = Callable[[System], Iterable[Headword]]
"""Gives the words that a system's drawings print, in the current language."""

LONGEST_QUERY = 100
_CYRILLIC_LOOKALIKES = str.maketrans("нкмов", "hkmob")
_SLIP = 0.75
_STEM = 4
"""Letters that two forms of one word share at their start."""


class SearchHit(NamedTuple):
    system: System
    rules: Sequence[Rule]
    fields: Sequence[Headword] = ()
    """Of the sheet or of the house rules."""


def rule_with_id(system: System, typed: str) -> Rule | None:
    wanted = _key(typed).replace(" ", "")
    spellings = (wanted, wanted.translate(_CYRILLIC_LOOKALIKES))
    return next((rule for rule in system.rulebook if _key(rule.id).replace(" ", "") in spellings), None)


def look_up(among: Sequence[System], query: str, printed: Printed = lambda system: ()) -> list[SearchHit]:
    """Rules with such a term; failing that, those that mention it; failing that, those with one like it."""
    query = query[:LONGEST_QUERY]
    if by_id := [SearchHit(system, [rule]) for system in among if (rule := rule_with_id(system, query))]:
        return by_id
    wanted, shown = _key(query), current_language()
    if not wanted:
        return []
    for indexes in _by_language(among, shown, printed):
        for search in (_Index.declared, _Index.drawn, _Index.begun, _Index.mentioned):
            if hits := [hit for index in indexes if (hit := search(index, wanted))]:
                return hits
    likeliest = [index.likeliest(wanted) for each in _by_language(among, shown, printed) for index in each]
    best = max([_SLIP, *(likeness for likeness, _ in likeliest)])
    return list({hit.system: hit for likeness, hit in likeliest if hit and likeness == best}.values())


def _by_language(among: Sequence[System], shown: str, printed: Printed) -> Iterator[list["_Index"]]:
    """A game's translation is read only if the words on show do not serve, as loading it takes a moment."""
    yield [_index(system, shown, printed) for system in among]
    yield [
        _index(system, system.language, printed)
        for system in among
        if system.language not in (shown, ENGLISH)
    ]


@lru_cache(maxsize=64)
def _index(system: System, language: str, printed: Printed) -> "_Index":
    return _Index(system, language, printed)


class _Index:
    """One system's words, in English and in one other language."""

    def __init__(self, system: System, language: str, printed: Printed) -> None:
        self._system, self._printed = system, printed
        self._languages = dict.fromkeys((ENGLISH, language))
        self._terms: dict[str, list[str]] = {rule.id: [] for rule in system.rulebook}
        self._texts: dict[str, list[str]] = {rule.id: [] for rule in system.rulebook}
        for code in self._languages:
            with using(code):
                for rule in system.rulebook:
                    switches = (statement.switch for statement in rule.statements)
                    verbs = (word for v in system.verbs if v.rule == rule.id for word in (v.word, v.original))
                    terms = (rule.title, rule.original, *rule.terms, *verbs, *switches)
                    self._terms[rule.id] += [_key(str(term)) for term in terms if term]
                    self._texts[rule.id] += [_key(statement.text) for statement in rule.statements]
        self._declared = self._by_spelling(glossary)

    def declared(self, wanted: str) -> SearchHit | None:
        return self._hit(self._listing(wanted), self._declared.get(wanted, []))

    def drawn(self, wanted: str) -> SearchHit | None:
        return self._hit([], self._drawn.get(wanted, []))

    def begun(self, wanted: str) -> SearchHit | None:
        ids = [rule for rule, terms in self._terms.items() if any(_mentions(each, wanted) for each in terms)]
        words = [word for key, each in self._declared.items() if _mentions(key, wanted) for word in each]
        return self._hit(ids, [] if ids else words)

    def mentioned(self, wanted: str) -> SearchHit | None:
        ids = self._mentioning(wanted)
        words = [word for key, each in self._drawn.items() if _mentions(key, wanted) for word in each]
        return self._hit(ids, [] if ids else words)

    def likeliest(self, wanted: str) -> tuple[float, SearchHit | None]:
        terms = (term for each in self._terms.values() for term in each)
        words = dict.fromkeys(
            part for key in (*terms, *self._declared, *self._drawn) for part in (key, *key.split())
        )
        likeness, word = max(((_likeness(each, wanted), each) for each in words), default=(0, ""))
        return likeness, self.declared(word) or self.drawn(word) or self.begun(word) or self.mentioned(word)

    @cached_property
    def _drawn(self) -> dict[str, list[Headword]]:
        return self._by_spelling(self._printed)

    def _by_spelling(self, source: Printed) -> dict[str, list[Headword]]:
        found: dict[str, list[Headword]] = {}
        for code in self._languages:
            with using(code):
                for word in source(self._system):
                    for key in dict.fromkeys(map(_key, word.forms())):
                        found.setdefault(key, []).append(word)
        return found

    def _listing(self, wanted: str) -> list[str]:
        return [rule for rule, terms in self._terms.items() if any(f" {wanted} " in f" {t} " for t in terms)]

    def _mentioning(self, wanted: str) -> list[str]:
        return [rule for rule, texts in self._texts.items() if any(_mentions(each, wanted) for each in texts)]

    def _hit(self, ids: list[str], words: list[Headword]) -> SearchHit | None:
        """A word leads to the rules that list its English name, or else to those that it belongs to."""
        names = [_key(word.name) for word in words]
        homes = [rule for word in words for rule in word.rules]
        mentioning = [rule for name in names for rule in self._mentioning(name)]
        ids = (
            ids
            or [rule for name in names for rule in self._listing(name)]
            or [rule for rule in mentioning if rule in homes]
            or homes
            or mentioning
        )
        fields = list({word.field: word for word in words if word.field}.values())
        rules = [rule for rule in self._system.rulebook if rule.id in ids]
        return SearchHit(self._system, rules, fields) if rules or fields else None


def _key(text: str) -> str:
    """Hiragana reads as katakana, and punctuation as space."""
    katakana = "".join(chr(ord(c) + 0x60) if "ぁ" <= c <= "ゖ" else c for c in fold(text))
    return " ".join(re.findall(r"[^\W_]+", katakana))


def _mentions(text: str, wanted: str) -> bool:
    # Japanese has no spaces to mark where a word starts.
    return bool(wanted) and (f" {wanted}" in f" {text}" if wanted[0] < "\u3000" else wanted in text)


def _likeness(word: str, wanted: str) -> float:
    """Words are inflected at their ends, so one that starts alike is nearer. A tiny one is like any other."""
    if len(word) < _STEM and word.isascii():
        return 0
    stem = sum(word[:length] == wanted[:length] for length in range(1, _STEM + 1))
    return SequenceMatcher(None, word, wanted).ratio() + stem / 50

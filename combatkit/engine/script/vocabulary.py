"""The words of a script line, in English and in the game's own language."""

import re
from collections.abc import Iterable, Mapping
from functools import lru_cache
from typing import NamedTuple, TypeVar

from combatkit.engine import limits
from combatkit.engine.core.moves import Verb
from combatkit.engine.core.system import System
from combatkit.messages import ENGLISH, current_language
from combatkit.words import fold

T = TypeVar("T")

_BOUNDARY = " [【#,、"
# "-" holds the prepositions and particles that carry no meaning in a line.
_COMMON = {
    "en": {"-": "and, at, on, to", "yes": "true", "no": "false", "rounds": "round", "for": "for"},
    "es": {
        "-": "a, al, y, e, de, del, contra, hacia, sobre, en, el, la, su",
        "with": "con, usando",
        "pass": "pasar, pasa",
        "set": "fijar, fija, poner, pone, ajustar, ajusta",
        "skip": "saltar, salta, pierde el turno",
        "leave": "salir, sale, abandonar, abandona",
        "enter": "entrar, entra, llegar, llega",
        "tag": "marcar, marca",
        "untag": "desmarcar, desmarca",
        "truce": "tregua",
        "conceal": "ocultar, oculta",
        "reveal": "revelar, revela",
        "side": "bando",
        "yes": "sí",
        "none": "nada, ninguno",
        "full": "todo, completo, completa",
        "rounds": "ronda, rondas, asalto, asaltos",
        "for": "durante, por",
    },
    "fr": {
        "-": "à, au, et, sur, contre, de, le, la, son, sa",
        "with": "avec",
        "pass": "passer, passe",
        "set": "fixer, fixe, régler, règle",
        "skip": "sauter, saute, passe son tour",
        "leave": "partir, part, quitter, quitte",
        "enter": "entrer, entre, arriver, arrive",
        "tag": "marquer, marque",
        "untag": "démarquer, démarque",
        "truce": "trêve",
        "conceal": "masquer, masque, cacher, cache",
        "reveal": "révéler, révèle",
        "side": "camp",
        "yes": "oui, vrai",
        "no": "non, faux",
        "none": "aucun, rien",
        "full": "complet, tout, plein",
        "rounds": "assaut, assauts, tour, tours",
        "for": "pendant, pour",
    },
    "ru": {
        "-": "и, на, по, в, против, от",
        "with": "с, со, с помощью, используя, техникой, оружием, чудом, навыком",
        "pass": "пас, пасует",
        "set": "задать, установить, ставит",
        "skip": "пропуск, пропускает, пропускает ход",
        "leave": "уходит, выходит, выбывает",
        "enter": "входит, вступает, появляется",
        "tag": "метка, пометить",
        "untag": "снять метку, снять",
        "truce": "перемирие",
        "conceal": "скрыть",
        "reveal": "раскрыть, показать",
        "side": "сторона, сторону",
        "yes": "да",
        "no": "нет",
        "none": "ничего, нет",
        "full": "полностью, полный",
        "rounds": "раунд, раунда, раундов",
        "for": "на",
    },
    "ja": {
        "-": "は, が, を, に, で, の, へ, と",
        "pass": "パス",
        "set": "設定, 変更",
        "skip": "スキップ, 手番放棄",
        "leave": "退場, 離脱",
        "enter": "登場, 参戦",
        "tag": "タグ, 付与",
        "untag": "タグ解除, 解除",
        "truce": "休戦, 停戦",
        "conceal": "非公開",
        "reveal": "公開",
        "side": "陣営",
        "yes": "はい",
        "no": "いいえ",
        "none": "なし",
        "full": "全回復, 全快",
        "rounds": "ラウンド",
    },
}
_VERB_LAST = {"ja": ("する", "した", "します", "。")}
"""The languages that put no spaces between words and the verb at the end, with what may follow the verb."""
_MEANS = {"ja": "で"}
"""The particle that says “with”, after its noun."""
# Within a run of kana, the same letters are more likely part of the word.
_NOUN = re.compile(r"(.+?)((?<![ぁ-ん])[がはをにへで]|[がはをにへで](?![ぁ-ん]))")


class _Grammar(NamedTuple):
    line: str
    targets: str
    thing: str


_GRAMMARS = {
    "en": _Grammar("{name} {verb} {targets} {topic} {thing} {rest}", "{}", "with {}"),
    "ja": _Grammar("{name}が{targets}{thing}{verb} {topic} {rest}", "{}を", "{}で"),
    "ru": _Grammar("{name} {verb} {targets} {topic}{thing} {rest}", "{}", ", используя {}"),
    "es": _Grammar("{name} {verb} {targets} {topic} {thing} {rest}", "{}", "con {}"),
    "fr": _Grammar("{name} {verb} {targets} {topic} {thing} {rest}", "{}", "avec {}"),
}


def word_forms(system: System) -> dict[str, str]:
    """Every way to write a move or a roll that a name must not be mistaken for, to its plain form."""
    forms = {fold(verb.original): word for word, verb in system.verb.items() if verb.original}
    words = (*system.verb, *system.rolls)
    for word in words:
        forms |= dict.fromkeys((f"{word}s", f"{word}es", f"{word.removesuffix('y')}ies"), word)
    return forms | {word: word for word in words}


def flag_forms(verb: Verb) -> dict[str, str]:
    words = (*verb.flags, *(grant.word for grant in verb.grants))
    return {word.replace("-", dash): word for word in words for dash in ("-", " ", "", "_")}


def longest_match(text: str, known: Mapping[str, T], particles: str = "") -> tuple[T, str] | None:
    """The longest known spelling that the folded `text` starts with, and the text after it."""
    # Folding can lengthen a name, as when a ligature is spelt out.
    for end in _word_ends(text[: 20 * limits.NAME_LENGTH + 1], particles) if known else ():
        if text[:end] in known:
            return known[text[:end]], text[end:].lstrip()
    return None


@lru_cache(maxsize=256)
def _word_ends(text: str, particles: str) -> list[int]:
    """Last first."""
    return [
        end
        for end in range(len(text), 0, -1)
        if end == len(text) or text[end] in _BOUNDARY or text[end] in particles or text[end - 1] in particles
    ]


class Vocabulary:
    """Each table goes from a folded spelling to the English word that a saved script has."""

    def __init__(self, system: System) -> None:
        self._own, self._language = system.words, system.language
        self._originals = {word: verb.original for word, verb in system.verb.items()}
        self._common = [_COMMON["en"], _COMMON.get(system.language, {})]
        self.fillers = {each: "" for each in self.forms("-") if each != "-"}
        self.endings = _VERB_LAST.get(system.language, ())
        self.particles = "".join(each for each in self.fillers if self.endings and not each.isascii())
        self._means = _MEANS.get(system.language)
        self.verbs = self.forms(*system.verb, *system.rolls) | word_forms(system)
        self.withs = self.forms("with")
        self.flags = {
            word: self.forms(*flag_forms(verb).values()) | flag_forms(verb)
            for word, verb in system.verb.items()
        }

    def forms(self, *words: str) -> dict[str, str]:
        others = {fold(spelling): word for word in words for spelling in self._spellings(word)}
        return others | {fold(word): word for word in words}

    @property
    def is_chosen(self) -> bool:
        """Does the reader use the game's own language? A line is typed in that or in English."""
        return current_language() == self._language != ENGLISH and self._language in _GRAMMARS

    def shown(self, word: str, has_target: bool = False) -> str:
        """The spelling to offer the reader."""
        if not self.is_chosen:
            return word
        spellings = (*self._own.get(word, ()), self._originals.get(word), *self._spellings(word), word)
        # A spelling that ends in a preposition needs a target after it.
        return next(
            each for each in spellings if each and (has_target or each.split()[-1] not in self.fillers)
        )

    def line(
        self,
        name: str,
        word: str,
        targets: str,
        topic: str,
        thing: str,
        rest: str,
        optional: Iterable[str] = (),
    ) -> str:
        """These parts in the order that the reader would type them. Those named `optional` get brackets."""
        grammar = _GRAMMARS[self._language if self.is_chosen else ENGLISH]
        parts = {
            "targets": targets and grammar.targets.format(targets),
            "topic": topic,
            "thing": thing and grammar.thing.format(thing),
        }
        parts |= {key: f" [{parts[key].lstrip(', ')}] " for key in optional if parts[key]}
        worded = grammar.line.format(name=name, verb=self.shown(word, bool(targets)), rest=rest, **parts)
        return " ".join(worded.split()).replace(" ,", ",")

    def match(self, text: str, known: Mapping[str, T]) -> tuple[T, str] | None:
        return longest_match(text, known, self.particles)

    def past_filler(self, text: str) -> str | None:
        """The text after the comma, preposition or particle that it starts with."""
        if text[:1] in (",", "、"):
            return text[1:].lstrip()
        found = self.match(text, self.fillers)
        return found[1] if found else None

    def find(self, text: str, known: Mapping[str, T]) -> tuple[T, str] | None:
        """Like `match`, but a filler may come first."""
        after = self.past_filler(text)
        return self.match(text, known) or (self.match(after, known) if after else None)

    def noun(self, phrase: str) -> str:
        """The phrase up to its first particle, where the language has them."""
        found = _NOUN.match(phrase) if self.particles else None
        return found[1].strip() if found else phrase

    def is_means(self, phrase: str) -> bool:
        """Does a particle mark the first noun as what the move is made with?"""
        found = _NOUN.match(phrase)
        return found is not None and found[2] == self._means

    def final_verb(self, phrase: str) -> tuple[str, str] | None:
        """The verb that ends the phrase, where the language puts it there, and the text before it."""
        if not self.endings:
            return None
        for ending in reversed(self.endings):
            phrase = phrase.removesuffix(ending).rstrip()
        spelling = max((each for each in self.verbs if phrase.endswith(each)), key=len, default="")
        return (self.verbs[spelling], phrase.removesuffix(spelling).strip()) if spelling else None

    def last_word(self, phrase: str) -> str:
        """What follows the last noun and its particle."""
        rest = self.past_filler(phrase) or phrase if self.particles else phrase
        while self.particles and (found := _NOUN.match(rest)) and found.end() < len(rest):
            rest = rest[found.end() :]
        return rest

    def _spellings(self, word: str) -> Iterable[str]:
        common = (spelling for table in self._common if word in table for spelling in table[word].split(", "))
        return (*common, *self._own.get(word, ()))


vocabulary_of = lru_cache(maxsize=32)(Vocabulary)

"""Sentences that are worded when they are read, in the language that was chosen.

The English stands whole in the source, and is the key in each gettext catalogue. `tr` words a sentence now.
`msg` keeps it with its arguments, for anything that is stored: an event, a prompt, a constant.
"""

import re
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache
from pathlib import Path
from string import Formatter
from typing import NamedTuple, TypeAlias

from combatkit.errors import InputError

ENGLISH = "en"
LANGUAGES = {"en": "English", "ja": "日本語", "ru": "Русский", "es": "Español", "fr": "Français"}
TERM = "term"
"""The context of the names that scripts and sheets use: verbs, rolls, tracks, fields and their values."""
VERB = "verb"

_PACKAGE = Path(__file__).parent
_outside_folders: list[Path] = []
_chosen = ENGLISH
_watchers: list[Callable[[], None]] = []
_forced: ContextVar[str | None] = ContextVar("language", default=None)


class Message:
    """Text that is worded each time that it is read. It is hashable if its arguments are."""

    __slots__ = ()

    def worded(self, quote: Callable[[object], str] | None = None) -> str:
        """`quote` is applied to each piece apart, so that markup may stand inside a sentence."""
        raise NotImplementedError

    def __str__(self) -> str:
        return self.worded()

    def __format__(self, spec: str) -> str:
        return format(self.worded(), spec)

    def __repr__(self) -> str:
        return f"<message {self.worded()!r}>"


Text: TypeAlias = str | Message


class _Phrase(Message):
    __slots__ = ("arguments", "context", "plural", "template")

    def __init__(self, context: str | None, template: str, plural: str, arguments: dict[str, object]) -> None:
        self.context, self.template, self.plural, self.arguments = context, template, plural, arguments

    def worded(self, quote: Callable[[object], str] | None = None) -> str:
        code, count = current_language(), self.arguments["n"] if self.plural else 1
        if code != ENGLISH:
            catalogue = _catalogue(code)
            if forms := catalogue.entries.get((self.context, self.template)):
                form = catalogue.plural_form(count if isinstance(count, int) else 2) if self.plural else 0
                return _fill(forms[form], self.arguments, quote)
            # With no translation, the whole sentence is English, and so are its lists and numbers.
            with using(ENGLISH):
                return self.worded(quote)
        template = self.template if count == 1 else self.plural
        return _fill(template, self.arguments, quote) if quote else template.format_map(self.arguments)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, _Phrase) and (
            (self.template, self.context, self.arguments) == (other.template, other.context, other.arguments)
        )

    def __hash__(self) -> int:
        return hash((self.template, *self.arguments.values()))


class _Later(Message):
    __slots__ = ("arguments", "function")

    def __init__(self, function: Callable[..., Text], arguments: tuple[object, ...]) -> None:
        self.function, self.arguments = function, arguments

    def worded(self, quote: Callable[[object], str] | None = None) -> str:
        return (quote or str)(self.function(*self.arguments))

    def __eq__(self, other: object) -> bool:
        return isinstance(other, _Later) and (self.function, self.arguments) == (
            other.function,
            other.arguments,
        )

    def __hash__(self) -> int:
        return hash((self.function, self.arguments))


def msg(template: str, /, **arguments: object) -> Message:
    return _Phrase(None, template, "", arguments)


def msg_n(one: str, several: str, n: float, /, **arguments: object) -> Message:
    return _Phrase(None, one, several, {"n": n, **arguments})


def msg_in(context: str, template: str, /, **arguments: object) -> Message:
    """For a short text that another language would word in more than one way."""
    return _Phrase(context, template, "", arguments)


def later(function: Callable[..., Text], /, *arguments: object) -> Message:
    """What `function(*arguments)` gives at the time of reading."""
    return _Later(function, arguments)


def tr(template: str, /, **arguments: object) -> str:
    return _Phrase(None, template, "", arguments).worded()


def tr_n(one: str, several: str, n: float, /, **arguments: object) -> str:
    return _Phrase(None, one, several, {"n": n, **arguments}).worded()


def tr_in(context: str, template: str, /, **arguments: object) -> str:
    return _Phrase(context, template, "", arguments).worded()


class Keyword(str):
    """A name that scripts and code use as it is, but that sentences and forms show as a term."""

    __slots__ = ()


def shown(value: object) -> object:
    return term(value) if isinstance(value, Keyword) else value


def verb_term(word: str) -> str:
    """How a move's verb is shown. In many languages that is not how the roll of the same name is."""
    code = current_language()
    return word if code == ENGLISH else _catalogue(code).entries.get((VERB, word), (term(word),))[0]


def term(name: str) -> str:
    """How a verb, roll, flag, track, field or value is shown. Any other name stays as it is.

    Those that a system declares are extracted by themselves. Declare another with `msg_in("term", name)`.
    """
    code = current_language()
    return name if code == ENGLISH else _catalogue(code).entries.get((TERM, name), (name,))[0]


def current_language() -> str:
    return _forced.get() or _chosen


def choose_language(language: str | None = None) -> str:
    """Choose the language of all that is shown from now on: en, ja, ru, es or fr. Returns its code."""
    global _chosen
    if language is not None:
        typed = str(language).strip().casefold().replace("_", "-").partition("-")[0]
        code = next((code for code, name in LANGUAGES.items() if typed in (code, name.casefold())), None)
        if code is None:
            raise InputError(tr("Choose a language from {codes}.", codes=", ".join(LANGUAGES)))
        changed, _chosen = code != _chosen, code
        for watcher in _watchers * changed:
            watcher()
    return _chosen


def watch_language(watcher: Callable[[], None]) -> None:
    """Call this whenever another language is chosen."""
    if watcher not in _watchers:
        _watchers.append(watcher)


@contextmanager
def using(code: str) -> Iterator[None]:
    """Word everything in this language for a while, whatever was chosen."""
    token = _forced.set(code)
    try:
        yield
    finally:
        _forced.reset(token)


def add_catalogues(folder: Path) -> None:
    """Also look in `folder/LANGUAGE/LC_MESSAGES/*.po`. What is already translated stays as it is."""
    if folder not in _outside_folders and not folder.is_relative_to(_PACKAGE):
        _outside_folders.append(folder)
    _catalogue.cache_clear()


def local_digits(figure: str) -> str:
    """A number as English writes it, with this language's decimal mark and thousands separator."""
    code = current_language()
    return figure if code == ENGLISH else figure.translate(_number_marks(code))


def placeholders(template: str) -> set[str]:
    return set(re.findall(r"(?<!{){(\w+)", template))


class _Catalogue(NamedTuple):
    entries: Mapping[tuple[str | None, str], tuple[str, ...]]
    plural_form: Callable[[int], int]


@cache
def _catalogue(code: str) -> _Catalogue:
    from gettext import c2py

    from babel.messages.plurals import get_plural

    entries: dict[tuple[str | None, str], tuple[str, ...]] = {}
    for folder in reversed(
        (_PACKAGE / "locale", *sorted(_PACKAGE.glob("systems/*/locale")), *_outside_folders)
    ):
        for path in sorted(folder.glob(f"{code}/LC_MESSAGES/*.po")):
            entries |= _entries(path, path.stat().st_mtime_ns)
    return _Catalogue(entries, c2py(get_plural(code).plural_expr))


@cache
def _entries(path: Path, version: int) -> dict[tuple[str | None, str], tuple[str, ...]]:
    from babel.messages.pofile import read_po

    with path.open("rb") as file:
        catalogue = read_po(file)
    found = {}
    for entry in catalogue:
        english = (entry.id,) if isinstance(entry.id, str) else tuple(entry.id)
        forms = (entry.string,) if isinstance(entry.string, str) else tuple(entry.string or ("",))
        known = placeholders(" ".join(english)) | ({"n"} if entry.pluralizable else set())
        if english[0] and not entry.fuzzy and all(form and placeholders(form) <= known for form in forms):
            found[entry.context, english[0]] = forms
    return found


@cache
def _number_marks(code: str) -> dict[int, str]:
    from babel.numbers import get_decimal_symbol, get_group_symbol

    return {ord("."): get_decimal_symbol(code), ord(","): get_group_symbol(code)}


def _fill(template: str, arguments: Mapping[str, object], quote: Callable[[object], str] | None) -> str:
    pieces: list[object] = []
    for literal, name, spec, _ in Formatter().parse(template):
        pieces.append(literal)
        if name is not None:
            value = shown(arguments[name])
            if isinstance(value, int | float):
                value = local_digits(format(value, spec or ""))
            elif spec:
                value = format(value, spec)
            pieces.append(value)
    return "".join(map(quote or str, pieces))

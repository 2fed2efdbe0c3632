"""Matching and phrasing words the way people type and read them."""

import unicodedata
from collections.abc import Iterable
from functools import lru_cache, reduce

from combatkit.messages import ENGLISH, current_language, local_digits, shown, tr, tr_n

_LATIN_ACCENTS = range(0x300, 0x370)


@lru_cache(maxsize=4096)
def fold(text: str) -> str:
    """A key under which case, width, accents and spacing make no difference."""
    if text.isascii():
        return " ".join(text.lower().split())
    # Kana voicing marks lie outside the range, so バ and ハ stay apart.
    letters = unicodedata.normalize("NFKD", unicodedata.normalize("NFKC", text).casefold())
    bare = "".join(letter for letter in letters if ord(letter) not in _LATIN_ACCENTS)
    return " ".join(unicodedata.normalize("NFC", bare).replace("−", "-").replace("’", "'").split())


def nearest(word: str, known: Iterable[str], cutoff: float = 0.6) -> str | None:
    """The known spelling that `word` was most likely meant to be."""
    import difflib

    by_key = {fold(spelling): spelling for spelling in known}
    matches = difflib.get_close_matches(fold(word[:100]), by_key, n=1, cutoff=cutoff)
    return by_key[matches[0]] if matches else None


def suggest(word: str, known: Iterable[str]) -> str:
    """A sentence that offers the nearest spelling, or else the choices."""
    choices = list(known)
    if match := nearest(word, choices):
        return tr("Did you mean {word}?", word=match)
    if not choices:
        return tr("There are none to choose from.")
    return tr("Choose from {choices}.", choices=listed(choices, "or"))


def listed(items: Iterable[object], conjunction: str = "and", most: int = 12) -> str:
    """`a, b and c`, cut short after `most` items."""
    words = [str(shown(item)) for item in items]
    if len(words) > most:
        words = [*words[:most], tr_n("{n} more", "{n} more", len(words) - most)]
    if len(words) < 2:
        return "".join(words)
    if (code := current_language()) != ENGLISH:
        from babel.lists import format_list

        return format_list(words, "or" if conjunction == "or" else "standard", code)
    return f"{', '.join(words[:-1])} {conjunction} {words[-1]}"


def in_turn(items: Iterable[object]) -> str:
    return reduce(
        lambda earlier, next_: tr("{earlier}, then {next}", earlier=earlier, next=next_), map(str, items)
    )


def quoted(text: object, most: int = 80) -> str:
    """The user's own text for a message, cut short and free of control characters."""
    shown = str(text)
    shown = shown if len(shown) <= most else shown[:most] + "…"
    return tr("“{text}”", text="".join(letter if letter.isprintable() else " " for letter in shown))


def signed(figure: int) -> str:
    """`+2` or `−2`, with a real minus sign."""
    return f"{figure:+d}".replace("-", "−")


def number(value: float, spec: str = ",") -> str:
    """A number in the language's own marks. `spec` is as for `format`."""
    return local_digits(format(value, spec))


def per_cent(share: float, decimals: int = 0) -> str:
    return tr("{figure}%", figure=number(share * 100, f".{decimals}f"))


def percent(chance: float) -> str:
    """A chance to one decimal, which never rounds to a certainty that it is not."""
    if 0 < chance < 0.0005:
        return "<" + per_cent(0.001, 1)
    if 0.9995 <= chance < 1:
        return ">" + per_cent(0.999, 1)
    return per_cent(chance, 0 if chance in (0, 1) else 1)


def give_or_take(error: float) -> str:
    """The error of a chance, which never rounds down to none."""
    return "±" + per_cent(max(error, 0.001), 1)

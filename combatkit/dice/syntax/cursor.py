"""A place in the text being parsed."""

import re

from combatkit.dice.limits import MOST_CHARACTERS, within_digits
from combatkit.errors import InputError
from combatkit.words import quoted

# One character for one, so that places match the typed text. NFKC would also turn 2d6² into 2d62.
_PLAIN_FORMS = {code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F)} | {
    ord(typed): ord(plain) for typed, plain in zip("−–×÷【】≧≦", "--*/[]≥≤", strict=True)
}
_SIGNS = {"≥": ">=", "≤": "<=", "==": "="}


class Cursor:
    def __init__(self, typed: str) -> None:
        if len(typed) > MOST_CHARACTERS:
            raise InputError(
                f"A roll may have at most {MOST_CHARACTERS:,} characters, and this has {len(typed):,}. "
                "Write a shorter one."
            )
        self.typed = typed
        self.text = typed.translate(_PLAIN_FORMS)
        self.at = 0

    def sees(self, pattern: str) -> re.Match[str] | None:
        return re.compile(pattern, re.IGNORECASE | re.DOTALL).match(self.text, self.at)

    def take(self, pattern: str) -> re.Match[str] | None:
        if match := self.sees(pattern):
            self.at = match.end()
        return match

    def number(self, signed: bool = False) -> int | None:
        match = self.take(r"-?\d+" if signed else r"\d+")
        if match and self.sees(r"[.,]\d"):
            raise self.refusal("Use whole numbers, with no point or comma. For a half, write /2.")
        return within_digits(int(match[0])) if match else None

    def comparison(self) -> str | None:
        if self.sees("=[<>]|<>|!=|≠"):
            raise self.refusal("Compare with >=, <=, >, < or =.")
        match = self.take("[<>=]=|[<>=≥≤]")
        return _SIGNS.get(match[0], match[0]) if match else None

    def as_typed(self, match: re.Match[str]) -> str:
        """The match's first group in the user's own characters, on one line."""
        typed = self.typed[match.start(1) : match.end(1)]
        return " ".join("".join(letter if letter.isprintable() else " " for letter in typed).split())

    def refusal(self, advice: str) -> InputError:
        """Points at the text from here on."""
        whole, rest = self.typed.strip(), self.typed[self.at :].strip()
        if not rest:
            return InputError(f"{quoted(whole)} stops short. {advice}")
        place = quoted(whole) if rest == whole else f"{quoted(rest, 20)} in {quoted(whole)}"
        return InputError(f"Cannot read {place}. {advice}")

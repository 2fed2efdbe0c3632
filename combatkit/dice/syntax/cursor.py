"""A place in the text being parsed."""

import re

from combatkit.dice.roll_limits import MOST_CHARACTERS, within_digits
from combatkit.errors import InputError
from combatkit.messages import Text, tr
from combatkit.words import quoted

# One character for one, so that places match the typed text. NFKC would also turn 2d6² into 2d62.
_PLAIN_FORMS = {code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F)} | {
    ord(typed): ord(plain) for typed, plain in zip("−–×÷【】≧≦", "--*/[]≥≤", strict=True)
}
_SIGNS = {"≥": ">=", "≤": "<=", "==": "=", "!=": "<>", "≠": "<>"}


class Cursor:
    def __init__(self, typed: str) -> None:
        if len(typed) > MOST_CHARACTERS:
            raise InputError(
                tr(
                    "A roll may have at most {most:,} characters, and this has {length:,}. "
                    "Write a shorter one.",
                    most=MOST_CHARACTERS,
                    length=len(typed),
                )
            )
        self.typed = typed
        self.text = typed.translate(_PLAIN_FORMS)
        self.at = 0
        self.in_a_list = False
        """Whether a comma parts two things here, and so is no decimal mark."""

    def sees(self, pattern: str) -> re.Match[str] | None:
        return re.compile(pattern, re.IGNORECASE | re.DOTALL).match(self.text, self.at)

    def take(self, pattern: str) -> re.Match[str] | None:
        if match := self.sees(pattern):
            self.at = match.end()
        return match

    @property
    def after_a_space(self) -> bool:
        return self.text[self.at - 1 : self.at].isspace()

    def number(self, signed: bool = False) -> int | None:
        match = self.take(r"-?\d+" if signed else r"\d+")
        if match and self.sees(r"\.\d" if self.in_a_list else r"[.,]\d"):
            raise self.refusal(tr("Use whole numbers, with no point or comma. For a half, write /2."))
        return within_digits(int(match[0])) if match else None

    def comparison(self) -> str | None:
        if self.sees("=[<>]"):
            raise self.refusal(tr("Compare with >=, <=, >, <, = or <>."))
        match = self.take("<>|[<>=!]=|[<>=≥≤≠]")
        return _SIGNS.get(match[0], match[0]) if match else None

    def as_typed(self, match: re.Match[str]) -> str:
        """The match's first group in the user's own characters, on one line."""
        typed = self.typed[match.start(1) : match.end(1)]
        return " ".join("".join(letter if letter.isprintable() else " " for letter in typed).split())

    def refusal(self, advice: Text) -> InputError:
        """Points at the text from here on."""
        whole, rest = self.typed.strip(), self.typed[self.at :].strip()
        if not rest:
            return InputError(tr("{roll} stops short. {advice}", roll=quoted(whole), advice=advice))
        if rest == whole:
            return InputError(tr("Cannot read {roll}. {advice}", roll=quoted(whole), advice=advice))
        return InputError(
            tr(
                "Cannot read {part} in {roll}. {advice}",
                part=quoted(rest, 20),
                roll=quoted(whole),
                advice=advice,
            )
        )

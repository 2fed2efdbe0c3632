"""How much one expression may ask for. Each limit is far above real play."""

from fractions import Fraction
from typing import TypeVar

from combatkit.errors import InputError
from combatkit.messages import tr

MOST_DICE = 10_000
MOST_SIDES = 1_000_000
MOST_CHARACTERS = 1_000
MOST_NESTING = 50
MOST_DIGITS = 100
MOST_TERMS = 50_000
MOST_COMPARED = 8

_NUMBER_BOUND = 10**MOST_DIGITS


Value = TypeVar("Value", bound=int | Fraction)


def within_digits(number: Value) -> Value:
    if not (-_NUMBER_BOUND < number.numerator < _NUMBER_BOUND and number.denominator < _NUMBER_BOUND):
        raise InputError(
            tr("A number in a roll may have at most {most} digits. Use smaller numbers.", most=MOST_DIGITS)
        )
    return number


def too_many_dice() -> InputError:
    return InputError(
        tr(
            "A roll may throw at most {most:,} dice, explosions, re-rolls and repeats included. "
            "Roll fewer dice.",
            most=MOST_DICE,
        )
    )


def too_deep() -> InputError:
    return InputError(
        tr(
            "Brackets, signs and names may be nested at most {most} deep. Write the roll more simply.",
            most=MOST_NESTING,
        )
    )


def too_many_terms() -> InputError:
    return InputError(
        tr(
            "With its names and repeats written out, a roll may have at most {most:,} terms. "
            "Write a shorter roll.",
            most=MOST_TERMS,
        )
    )

"""How much one expression may ask for. Each limit is far above real play."""

from combatkit.errors import InputError

MOST_DICE = 10_000
MOST_SIDES = 1_000_000
MOST_CHARACTERS = 1_000
MOST_NESTING = 50
MOST_DIGITS = 100
MOST_TERMS = 50_000
MOST_COMPARED = 8

_NUMBER_BOUND = 10**MOST_DIGITS


def within_digits(number: int) -> int:
    if not -_NUMBER_BOUND < number < _NUMBER_BOUND:
        raise InputError(f"A number in a roll may have at most {MOST_DIGITS} digits. Use smaller numbers.")
    return number


def too_many_dice() -> InputError:
    return InputError(
        f"A roll may throw at most {MOST_DICE:,} dice, explosions, re-rolls and repeats included. "
        "Roll fewer dice."
    )


def too_deep() -> InputError:
    return InputError(
        f"Brackets, signs and names may be nested at most {MOST_NESTING} deep. Write the roll more simply."
    )


def too_many_terms() -> InputError:
    return InputError(
        f"With its names and repeats written out, a roll may have at most {MOST_TERMS:,} terms. "
        "Write a shorter roll."
    )

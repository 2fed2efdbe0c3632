"""Rolling an expression."""

import random
from collections.abc import Iterable

from combatkit.dice.rolling.hands import GivenHand, Hand, RandomHand, whole_number
from combatkit.dice.rolling.results import RollResult
from combatkit.dice.rolling.roller import attempted
from combatkit.dice.syntax.names import Names, bound
from combatkit.dice.syntax.parser import parse
from combatkit.errors import InputError

# It has no state for rolls to share, and seeding a generator would take longer than the roll.
_UNSEEDED = random.SystemRandom()


def roll(
    text: str, names: Names | None = None, *, dice: Iterable[int] | None = None, seed: int | None = None
) -> RollResult:
    """Rolls `text`, such as `"2d6+charge >= 10"`.

    `names` gives each name's value. `dice` gives the faces of real dice, in the order thrown;
    otherwise `seed` makes the roll repeatable.
    """
    expression = bound(parse(text), names)
    hand = _hand(text, dice, seed)
    attempts = [attempted(expression, hand) for _ in range(expression.repeats)]
    if isinstance(hand, GivenHand):
        hand.finish()
    return RollResult(expression, attempts)


def _hand(text: str, dice: Iterable[int] | None, seed: int | None) -> Hand:
    if seed is not None and (seed := whole_number(seed)) is None:
        raise InputError("The seed must be a whole number, such as 7.")
    if dice is not None:
        return GivenHand(dice, text)
    return RandomHand(_UNSEEDED if seed is None else random.Random(seed))

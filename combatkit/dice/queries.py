"""The two things to ask of an expression: a roll, or its odds."""

import random
from collections.abc import Iterable

from combatkit.dice.binding import Commands, Names, read, read_compared
from combatkit.dice.probability.distribution import ComparedOdds, Distribution
from combatkit.dice.probability.work import WorkBudget, steps_to_keep
from combatkit.dice.rolling.hands import AnyHand, GivenHand, RandomHand, whole_number
from combatkit.dice.rolling.results import RollResult
from combatkit.dice.rolling.roller import roll_once
from combatkit.errors import InputError
from combatkit.messages import tr

# It has no state for rolls to share, and seeding a generator would take longer than the roll.
_UNSEEDED = random.SystemRandom()


def roll(
    text: str,
    names: Names | None = None,
    *,
    dice: Iterable[int] | None = None,
    seed: int | None = None,
    commands: Commands | None = None,
) -> RollResult:
    """Rolls `text`, such as `"2d6+charge >= 10"`.

    `names` gives each name's value. `dice` gives the faces of real dice, in the order thrown;
    otherwise `seed` makes the roll repeatable.
    """
    expression = read(text, names, commands)
    if expression.faces and dice is not None:
        raise InputError(tr("The faces are given twice. Give them in the brackets, or as the dice."))
    hand = _hand(text, expression.faces or dice, seed)
    rolls = hand.throw_all(lambda hand: [roll_once(expression, hand) for _ in range(expression.repeats)])
    return RollResult(expression, rolls)


def odds(
    text: str, names: Names | None = None, *, commands: Commands | None = None
) -> Distribution | ComparedOdds:
    """The exact odds of `text`, such as `"2d6+1 >= 10"`, or of several rolls: `"2d6 vs 1d12"`."""
    work, found = WorkBudget(), []
    for expression in read_compared(text, names, commands):
        found.append(Distribution(expression, work))
        # Each is kept while the next is worked out, and all may go into one table.
        work.steps_left -= steps_to_keep(len(found[-1].totals), 0) // 2
    return found[0] if len(found) == 1 else ComparedOdds(found)


def _hand(text: str, dice: Iterable[int] | None, seed: int | None) -> AnyHand:
    if seed is not None and (seed := whole_number(seed)) is None:
        raise InputError(tr("The seed must be a whole number, such as 7."))
    if dice is not None:
        return GivenHand(dice, text)
    return RandomHand(_UNSEEDED if seed is None else random.Random(seed))

"""The dice of one roll, whether a script gives them or the seed does."""

from dataclasses import dataclass
from random import Random
from typing import NamedTuple

from combatkit.dice import Die, Thrown
from combatkit.engine.core.rolls import Reading, Roll
from combatkit.errors import InputError
from combatkit.messages import Text, msg, tr


class Given(NamedTuple):
    """What stands between a line's brackets."""

    numbers: tuple[int, ...]
    is_total: bool = False

    def __str__(self) -> str:
        return f"[{'=' * self.is_total}{','.join(map(str, self.numbers))}]"


@dataclass(frozen=True, slots=True)
class Throw:
    roll: Roll
    natural: int
    reading: Reading
    dice: tuple[Die, ...]
    """Empty when only a sum or a total is known."""
    working: Text
    written: Given
    drawn: bool = False

    @property
    def total(self) -> int:
        return self.roll.total(self.natural)


def draw(roll: Roll, rng: Random) -> Throw:
    thrown = roll.dice.throw(rng)
    return _from_faces(roll, thrown, drawn=True)


def take(roll: Roll, given: Given) -> Throw:
    """The throw that a script describes, if it is possible and says enough."""
    if given.is_total:
        return _from_total(roll, given)
    try:
        return _from_dice(roll, given)
    except InputError as refusal:
        if len(given.numbers) > 1 or not _is_a_total(roll, given.numbers[0]):
            raise
        hint = tr("If {number} is the total after modifiers, write [={number}].", number=given.numbers[0])
        raise InputError(f"{refusal} {hint}") from None


def _is_a_total(roll: Roll, number: int) -> bool:
    try:
        _from_total(roll, Given((number,), is_total=True))
    except InputError:
        return False
    return True


def _from_dice(roll: Roll, given: Given) -> Throw:
    number, sides = given.numbers[0], roll.dice.sides
    if len(given.numbers) > 1:
        return _from_faces(roll, roll.dice.read(given.numbers))
    if roll.loose:
        die = Die(sides[0], number, True, False)
        return Throw(roll, number, roll.read(number, ()), (die,), str(number), given)
    if len(sides) == 1 and number <= sides[0]:
        return _from_faces(roll, roll.dice.read(given.numbers))
    naturals = roll.dice.values_for_sum(number)
    if not naturals:
        raise InputError(
            tr("the dice are {dice}, and they cannot come to {number}.", dice=roll.dice, number=number)
        )
    if len(naturals) > 1:
        raise _needs_faces(roll, given)
    return _from_natural(roll, min(naturals), given)


def _from_faces(roll: Roll, thrown: Thrown, drawn: bool = False) -> Throw:
    reading = roll.read(thrown.value, thrown.faces if roll.by_faces else ())
    return Throw(roll, thrown.value, reading, thrown.dice, thrown.working, Given(thrown.faces), drawn)


def _from_total(roll: Roll, given: Given) -> Throw:
    total = given.numbers[0]
    if type(roll).total is Roll.total:
        natural = total - roll.total(0)
        naturals = [natural] if roll.dice.can_total(natural) else []
    else:
        naturals = [natural for natural in roll.dice.chances() if roll.total(natural) == total]
    if not naturals:
        raise InputError(
            tr("{dice} with its modifiers cannot give a total of {total}.", dice=roll.dice, total=total)
        )
    throws = [_from_natural(roll, natural, given) for natural in naturals]
    if len({throw.reading for throw in throws}) > 1:
        raise _needs_faces(roll, given)
    return throws[0]


def _from_natural(roll: Roll, natural: int, given: Given) -> Throw:
    ways: list[tuple[int, ...]] = [()]
    if roll.by_faces:
        ways = [thrown.faces for thrown, _ in roll.dice.every_throw() if thrown.value == natural]
    possible = {roll.read(natural, faces) for faces in ways}
    if len(possible) > 1:
        raise _needs_faces(roll, given)
    only_dice = given.is_total or given.numbers[0] == natural
    working = (
        str(natural) if only_dice else msg("{dice} with dice of {sum}", dice=roll.dice, sum=given.numbers[0])
    )
    return Throw(roll, natural, possible.pop(), (), working, given)


def _needs_faces(roll: Roll, given: Given) -> InputError:
    blanks = ",".join("…" for _ in roll.dice.sides)
    return InputError(
        tr(
            "here the faces of {dice} matter, and {given} does not settle them. Write [{blanks}].",
            dice=roll.dice,
            given=given,
            blanks=blanks,
        )
    )

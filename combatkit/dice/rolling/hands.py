"""Where faces come from: a random generator, or the user's own dice."""

import random
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from numbers import Real
from typing import TypeVar

from combatkit.dice.roll_limits import MOST_DICE, too_many_dice
from combatkit.dice.syntax.notation import die_name
from combatkit.errors import InputError
from combatkit.messages import tr
from combatkit.words import listed, quoted

T = TypeVar("T")

_D10, _D100 = range(1, 11), range(1, 101)


@dataclass(slots=True)
class RolledDie:
    """One die on the table. `value` is its face after any floor or ceiling."""

    faces: range
    face: int
    value: int
    kept: bool = True
    exploded: bool = False
    rerolled: bool = False
    extras: tuple["RolledDie", ...] = ()
    """The dice that were compounded into it."""


class TooFewFaces(InputError):
    """The given faces ran out while a die with these `faces` was still to come."""

    faces: range


class AnyHand:
    """Throws the dice of one expression, and remembers them in the order thrown."""

    __slots__ = ("thrown",)

    def __init__(self) -> None:
        self.thrown: list[RolledDie] = []

    def throw(self, faces: range, after: RolledDie | None = None) -> RolledDie:
        """One more die. `after` is the die that exploded or is being rolled again."""
        if len(self.thrown) >= MOST_DICE:
            raise too_many_dice()
        face = self._face(faces, after)
        self.thrown.append(die := RolledDie(faces, face, face))
        return die

    def throw_all(self, throws: Callable[["AnyHand"], T]) -> T:
        """What `throws` makes of this hand, when it throws every die of the expression."""
        return throws(self)

    def _face(self, faces: range, after: RolledDie | None) -> int:
        raise NotImplementedError


class RandomHand(AnyHand):
    __slots__ = ("_rng",)

    def __init__(self, rng: random.Random) -> None:
        self.thrown = []
        self._rng = rng

    def _face(self, faces: range, after: RolledDie | None) -> int:
        # Only random() is promised to give the same numbers from a seed in every Python.
        return faces[int(self._rng.random() * len(faces))]


class GivenHand(AnyHand):
    __slots__ = ("_given", "_roll")

    def __init__(self, given: Iterable[int], roll: str) -> None:
        super().__init__()
        self._roll = roll
        self._given: list[int] = []
        if isinstance(given, str | bytes) or not isinstance(given, Iterable):
            raise InputError(tr("Give the dice as a list of their faces, such as [4, 4]."))
        for face in given:
            if len(self._given) >= MOST_DICE:
                raise too_many_dice()
            if (number := whole_number(face)) is None or abs(number) > 10**9:
                raise InputError(tr("Each face must be a whole number that a die can show, as in [4, 4]."))
            self._given.append(number)

    def throw_all(self, throws: Callable[[AnyHand], T]) -> T:
        result = throws(self)
        if [die.faces for die in self.thrown] == [_D100] and len(self._given) == 2:
            # A lone d100 may be given as its two dice lie, the tens and then the units.
            tens, units = self._given
            if tens in (*range(10), *range(10, 100, 10)) and 0 <= units < 10:
                self._given, self.thrown = [(tens * 10 if tens < 10 else tens) + units], []
                result = throws(self)
        if spare := self._given[len(self.thrown) :]:
            raise InputError(
                tr(
                    "Too many dice: {roll} throws {thrown} here, not {given}. Leave out the last {faces}.",
                    roll=quoted(self._roll),
                    thrown=len(self.thrown),
                    given=len(self._given),
                    faces=listed(spare),
                )
            )
        return result

    def _face(self, faces: range, after: RolledDie | None) -> int:
        if len(self.thrown) == len(self._given):
            raise self._too_few(faces, after)
        face = self._given[len(self.thrown)]
        if face == 0 and faces in (_D10, _D100):  # As these dice print their highest face.
            return faces[-1]
        if face not in faces:
            raise InputError(
                tr(
                    "A {die} cannot show {face}. For die {number} of {roll}, give a face from {low} to "
                    "{high}.",
                    die=die_name(faces),
                    face=face,
                    number=len(self.thrown) + 1,
                    roll=quoted(self._roll),
                    low=faces[0],
                    high=faces[-1],
                )
            )
        return face

    def _too_few(self, faces: range, after: RolledDie | None) -> TooFewFaces:
        roll, die = quoted(self._roll), die_name(faces)
        if after is None:
            cause = tr(
                "Too few dice: {roll} throws more than the {given} given. "
                "Give the face of every die, in the order thrown.",
                roll=roll,
                given=len(self._given),
            )
        elif after.exploded:
            cause = tr(
                "Too few dice: in {roll} the {face} explodes. "
                "Throw another {die} and add its face at the end.",
                roll=roll,
                face=after.face,
                die=die,
            )
        else:
            cause = tr(
                "Too few dice: in {roll} the {face} is rolled again. "
                "Throw another {die} and add its face at the end.",
                roll=roll,
                face=after.value,
                die=die,
            )
        error = TooFewFaces(cause)
        error.faces = faces
        return error


def whole_number(value: object) -> int | None:
    """The value as an int if it is a whole number of any type, numpy's included. True is not one."""
    if type(value) is int:
        return value
    if isinstance(value, bool) or not isinstance(value, Real):
        return None
    try:
        number = int(value)  # type: ignore[call-overload]
    except (ValueError, OverflowError, TypeError):
        return None
    return number if number == value else None

"""Steps, the units in which rules are written, and the questions that they ask."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, ClassVar, NamedTuple, TypeAlias, dataclass_transform

from combatkit.engine.book.rulebook import Cite
from combatkit.engine.core.moves import PASS, Move, Objection
from combatkit.engine.core.rolls import Reading, Roll
from combatkit.messages import Text

if TYPE_CHECKING:
    from combatkit.engine.core.table import AnyTable


class Choice(NamedTuple):
    who: int
    moves: tuple[Move, ...]
    prompt: Text = ""
    """What is being decided, for the form: `Counter Ki Blast.`"""

    @property
    def optional(self) -> bool:
        """A choice that offers `PASS` is declined when a script says nothing."""
        return PASS in self.moves


class Harm(NamedTuple):
    """Take `amount` from a fighter's life, or heal if it is negative. Is life then `mark` or less?

    Rules never see life itself, only its bands. So the solver works out a rule once for each band,
    however much life the fighters have.
    """

    who: int
    amount: int
    mark: int
    cites: tuple[Cite, ...] = ()
    by: int | None = None


class Harmed(NamedTuple):
    """The answer to a `Harm`."""

    reached: bool
    band: int


class LifeChange(NamedTuple):
    """What `System.life_changed` is told."""

    amount: int
    """The harm done, or less than 0 for healing."""
    reached: frozenset[str]
    """The thresholds that life has just come down to."""
    left: frozenset[str]
    """Those that it has just risen above."""
    by: int | None = None
    gm: bool = False


class Over(NamedTuple):
    winner: str | None
    truce: bool = False


Question: TypeAlias = Choice | Roll | Harm | Over
Takers: TypeAlias = list[int]
"""The answer to the whole of a `Poll`."""
Reply: TypeAlias = Move | Reading | Harmed | Takers


@dataclass_transform(frozen_default=True)
class Step:
    """One thing still to be done. Every subclass is a dataclass with hashable fields, never changed.

    `ask` may be called many times and must change nothing. The method for its answer is then called
    once: `chose`, `rolled` or `harmed`, or `run` if it asked nothing.
    """

    needs: ClassVar[tuple[str, ...]] = ("who", "target")
    """The step is dropped if a fighter in one of these fields is out."""

    def __init_subclass__(cls) -> None:
        # Steps are made by the million, and `frozen` would triple the cost of each. Type checkers hold it.
        dataclass(unsafe_hash=True)(cls)

    def ask(self, t: AnyTable) -> Choice | Roll | Harm | None:
        return None

    def run(self, t: AnyTable) -> None:
        """By default a step with nothing to ask does nothing."""

    def chose(self, t: AnyTable, move: Move) -> None:
        raise NotImplementedError(f"{type(self).__name__} asks for a choice, so it needs chose()")

    def rolled(self, t: AnyTable, reading: Reading) -> None:
        raise NotImplementedError(f"{type(self).__name__} asks for a roll, so it needs rolled()")

    def harmed(self, t: AnyTable, reached: bool) -> None:
        raise NotImplementedError(f"{type(self).__name__} asks about life, so it needs harmed()")

    def plain(self, t: AnyTable, choice: Choice) -> Move:
        """The move of plain tactics: by default, decline if one may, else the first."""
        return PASS if choice.optional else choice.moves[0]

    def complete(self, t: AnyTable, move: Move) -> Move:
        """Fill in what a line may leave out, such as a default weapon."""
        return move

    def objection(self, t: AnyTable, move: Move) -> Objection | None:
        """Why the chooser may not make this move, which can be of any of the system's verbs."""
        return None

    def legal(self, t: AnyTable, moves: Iterable[Move]) -> tuple[Move, ...]:
        """The moves with no objection, so that what is listed and what is refused are one rule."""
        return tuple(move for move in moves if self.objection(t, move) is None)

    def admitting(self, who: int) -> Step:
        """This step as it stands once `who` has entered the fight."""
        return self

    def involves(self, fighters: frozenset[int]) -> bool:
        for field in self.needs:  # noqa: SIM110  Twice as quick as `any`, and asked at every step.
            if getattr(self, field, None) in fighters:
                return True
        return False


class Turn(Step):
    """A fighter's own turn, which the GM can have them skip."""

    who: int

    def skipped(self, t: AnyTable) -> None:
        """Called in place of the turn."""


class Poll(Step):
    """Offers one optional move to several fighters in turn, where a pass only moves on to the next.

    In a crowd most questions are of this kind, so a simulation has a policy answer them all at once.
    """

    def polled(self, t: AnyTable, takers: Sequence[int]) -> None:
        """Called in place of every `chose` still to come: these fighters make the move, and the rest pass."""
        raise NotImplementedError(f"{type(self).__name__} is a poll, so it needs polled()")


class Wound(Step):
    """Take life from a fighter, and put them out if it runs out. A negative amount heals."""

    who: int
    amount: int
    by: int | None = None
    cites: tuple[Cite, ...] = ()

    def ask(self, t: AnyTable) -> Harm:
        return Harm(self.who, self.amount, t.cast.out_at, self.cites, self.by)

    def harmed(self, t: AnyTable, reached: bool) -> None:
        if reached:
            t.knock_out(self.who, self.by)

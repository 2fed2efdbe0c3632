"""A fight whose every answer the caller gives, so that a live table can ask the rules what would happen."""

from collections.abc import Iterator, Mapping
from fractions import Fraction
from typing import NamedTuple

from combatkit.engine.core import life, machine
from combatkit.engine.core.cast import Cast
from combatkit.engine.core.events import Notes, Sentence
from combatkit.engine.core.machine import Stop
from combatkit.engine.core.moves import Move
from combatkit.engine.core.rolls import Reading, Roll, readings
from combatkit.engine.core.steps import Harm, Question, Step
from combatkit.engine.core.system import System
from combatkit.engine.core.table import AnyTable, Table
from combatkit.engine.sheets.sheet import HouseRules, Sheet


class Sandbox(NamedTuple):
    """Wounds are noted and never taken, so nobody falls."""

    cast: Cast
    stop: Stop
    harms: tuple[Harm, ...] = ()
    """Those that the last answer led to."""
    said: tuple[Sentence, ...] = ()
    """What the rules logged for it."""

    @classmethod
    def begin(cls, system: System, sheets: Mapping[str, Sheet], rules: HouseRules) -> "Sandbox":
        cast = Cast(system, sheets, rules)
        return cls(cast, machine.start(cast))

    @property
    def question(self) -> Question:
        return self.stop.question

    @property
    def step(self) -> Step:
        return self.stop.position.agenda[0]

    @property
    def t(self) -> AnyTable:
        return Table(self.cast, self.stop.position)

    @property
    def roll(self) -> Roll:
        assert isinstance(self.question, Roll)
        return self.question

    def after(self, *replies: Move | Reading) -> "Sandbox":
        """Moves must be legal. A reading need not be one that the dice can give."""
        cast, stop, notes, harms = self.cast, self.stop, Notes(events=[]), []
        for reply in replies:
            stop = machine.answer(cast, stop.position, reply, notes)
            while isinstance(harm := stop.question, Harm):
                harms.append(harm)
                stop = machine.answer(cast, stop.position, life.reply(cast, harm, cast.life[harm.who]), notes)
        said = (
            sentence for event in notes.events or () if event.kind != "round" for sentence in event.sentences
        )
        return Sandbox(cast, stop, tuple(harms), tuple(said))

    def branches(self) -> Iterator[tuple[Reading, Fraction, "Sandbox"]]:
        """Each way in which the roll that is due can fall, with its chance and what follows."""
        for reading, chance in readings(self.roll).items():
            yield reading, chance, self.after(reading)

    def lost(self, who: int) -> int:
        """The life that the last answer would have cost this fighter."""
        return sum(harm.amount for harm in self.harms if harm.who == who)

"""A fight's history: each action, and the fight as it stood after it."""

from dataclasses import dataclass
from typing import NamedTuple, TypeAlias

from combatkit.engine.core.cast import Cast
from combatkit.engine.core.events import ROUND, Event, Notes, Tallies
from combatkit.engine.core.machine import Stop
from combatkit.engine.core.moves import Move, Verb, spell
from combatkit.engine.core.rolls import Roll
from combatkit.engine.core.steps import Choice, Question
from combatkit.engine.core.table import AnyTable, Table
from combatkit.engine.core.throws import Throw
from combatkit.messages import Text

_MOST_OF_A_KIND = 6


class Chose(NamedTuple):
    who: int
    move: Move
    modifier: int = 0


class Threw(NamedTuple):
    throw: Throw
    modifier: int = 0
    """The GM's plus or minus on the roll's own line."""


class Told(NamedTuple):
    """Narration or a GM line, as the script writes it."""

    line: str
    rolls: bool = False
    """The next action is a roll that this line called for."""
    who: int | None = None
    """The fighter whom it concerns."""
    says: Text | None = None
    """The line in words, unless the rules tell of it themselves."""
    figures: bool = False
    """Those words give some of that fighter's figures."""
    move: Move | None = None
    """Of a game's own GM verb."""


class Tag(NamedTuple):
    """The GM's own marker, which no rule reads."""

    who: int
    name: str
    ends: int | None
    """The round at whose start it runs out."""


Action: TypeAlias = Chose | Threw | Told


class PendingRoll(NamedTuple):
    """What a move's line says about a roll still to come."""

    thrower: int | None
    """None for the next roll that the move causes, whoever throws it."""
    modifier: int

    def fits(self, roll: Roll) -> bool:
        return not roll.unprompted and self.thrower in (None, roll.who)


PendingRolls: TypeAlias = tuple[PendingRoll, ...]


def take_pending(pending_rolls: PendingRolls, roll: Roll) -> tuple[int, PendingRolls]:
    """The plus or minus promised to this roll, and the pending rolls left for later ones."""
    for place, pending in enumerate(pending_rolls):
        if pending.fits(roll):
            return pending.modifier, pending_rolls[:place] + pending_rolls[place + 1 :]
    return 0, pending_rolls


def outlasting(pending_rolls: PendingRolls, verb: Verb) -> PendingRolls:
    """Those left after a move: only an optional one can come between a line and its roll."""
    return pending_rolls if verb.optional else ()


@dataclass(frozen=True, slots=True)
class Snapshot:
    cast: Cast
    stop: Stop
    life: tuple[int, ...]
    tallies: Tallies
    events: tuple[Event, ...]
    """What happened since the snapshot before."""
    action: Action | None = None
    pending_rolls: PendingRolls = ()
    opens: bool = False
    """The first action of a script line: undo stops just before it."""
    actions: int = 0
    throws: int = 0
    tags: tuple[Tag, ...] = ()
    hidden: frozenset[int] = frozenset()
    """Those whose figures the players may not see."""

    @property
    def table(self) -> AnyTable:
        """A fresh working copy, for reading."""
        return Table(self.cast, self.stop.position, Notes(self.tallies))

    @property
    def round(self) -> int:
        return Notes(self.tallies).round

    @property
    def rounds_begun(self) -> int:
        """What comes before the first round is shown as part of it, but here it counts for none."""
        return self.tallies.get(ROUND, 0)

    @property
    def sides(self) -> tuple[str, ...]:
        return self.stop.position.sides

    @property
    def waiting(self) -> frozenset[int]:
        return frozenset(who for who, _ in self.stop.position.arrivals)

    def colour(self, who: int) -> int:
        return self.cast.side_colour(self.sides[who])

    def tags_of(self, who: int) -> list[Tag]:
        return [tag for tag in self.tags if tag.who == who]

    def full_life(self, who: int) -> int:
        """What the fighter has when unhurt."""
        life, sheet = self.cast.system.life, self.cast.sheets[who]
        full = life.limit(sheet) if life.most else getattr(sheet, f"max_{life.name}", None)
        return max(full or self.cast.life[who], self.life[who])

    @property
    def question(self) -> Question:
        """What the fight waits for. A roll includes any plus or minus that the GM has promised it."""
        question = self.stop.question
        if isinstance(question, Roll):
            return question.helped(take_pending(self.pending_rolls, question)[0])
        return question

    @property
    def moves(self) -> list[str]:
        question = self.stop.question
        if isinstance(question, Choice):
            return [self.line(question.who, move) for move in question.moves]
        return [f"{self.cast.names[question.who]} {question.name}"] if isinstance(question, Roll) else []

    @property
    def typical_moves(self) -> list[str]:
        """For a message: every kind of legal move, but only the first few of a kind that has many."""
        question = self.stop.question
        if not isinstance(question, Choice):
            return self.moves
        lines = []
        for word in dict.fromkeys(move.word for move in question.moves):
            alike = [self.line(question.who, move) for move in question.moves if move.word == word]
            lines += (
                alike
                if len(alike) <= _MOST_OF_A_KIND
                else [*alike[:2], f"{self.line(question.who, Move(word))} …"]
            )
        return lines

    def line(self, who: int, move: Move) -> str:
        return f"{self.cast.names[who]} {spell(move, self.cast.names, self.cast.system.verb[move.word])}"

    def status(self, who: int) -> dict[str, object]:
        system, t = self.cast.system, self.table
        tracks = {track.name: track.shown(t, who) for track in system.tracks}
        return {system.life.name: self.life[who], **tracks, "out": who in t.fallen}

    @property
    def scene(self) -> dict[str, int]:
        return {track.name: self.tallies.get((track.name, None), 0) for track in self.cast.system.scene}

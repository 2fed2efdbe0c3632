"""What a game may add to its exercises and drills. A game that adds nothing still gets both."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from random import Random
from typing import Any, NamedTuple, TypeAlias

from combatkit.dice import Formula
from combatkit.engine.book.rulebook import Cite
from combatkit.engine.core.moves import Move
from combatkit.engine.core.rolls import Roll, Term
from combatkit.engine.core.steps import Step
from combatkit.engine.core.system import System
from combatkit.engine.core.table import AnyTable
from combatkit.engine.core.throws import Throw
from combatkit.engine.history.snapshots import Chose, Snapshot, Threw
from combatkit.engine.script.header import read_header, read_sheet, split_cell
from combatkit.engine.sheets.sheet import FieldError, Sheet
from combatkit.messages import Text
from combatkit.view.cells import Rows
from combatkit.view.markup import Html

Facts: TypeAlias = Mapping[Text, object]
"""By name. One that is True shows as its name alone, and one that is False, None or empty not at all."""
SheetData: TypeAlias = Mapping[str, Any]


@dataclass(frozen=True)
class Case:
    """A position to ask about and, if the question is about one, the move, throw or GM line there."""

    history: Sequence[Snapshot]
    after: Snapshot | None = None

    @property
    def now(self) -> Snapshot:
        return self.history[-1]

    @cached_property
    def t(self) -> AnyTable:
        return self.now.table

    @property
    def step(self) -> Step:
        return self.now.stop.position.agenda[0]

    @property
    def throw(self) -> Throw | None:
        return self.after.action.throw if self.after and isinstance(self.after.action, Threw) else None

    @property
    def chosen(self) -> Chose | None:
        return self.after.action if self.after and isinstance(self.after.action, Chose) else None

    @cached_property
    def roll(self) -> Roll | None:
        question = self.throw.roll if self.throw else self.now.question
        return question if isinstance(question, Roll) else None


class Misroll(NamedTuple):
    """The roll as someone would make it who had a rule wrong. Every wrong answer follows from it."""

    roll: Roll
    cause: Text
    rule: Cite


class Slip(NamedTuple):
    """One wrong answer. `kind` is the question's, and `who` the fighter whose damage or track it asks for."""

    kind: str
    answer: int | Text
    cause: Text
    rule: Cite
    who: int | None = None


class Riddle(NamedTuple):
    """A question of the game's own. With no `options`, its answer is a number."""

    kind: str
    prompt: Text
    answer: int | Text
    rule: Cite
    options: tuple[Text, ...] = ()
    working: Text = ""
    """By default, what the log says of the move or throw."""
    about: tuple[int, ...] = ()
    """Fighters to show, besides those in the story."""
    wrong: Mapping[Text, Text] = {}
    """Why each other option is not the answer."""


class Aid(NamedTuple):
    """A table that a referee would have to hand. A live form shows `drawing` in its place."""

    title: Text
    rows: Rows
    drawing: Html | None = None


class Teacher:
    """Name a subclass as `System.teacher`. Take all chance from `rng`, and never iterate over a set."""

    def __init__(self, system: System) -> None:
        self.system = system

    def sheets(self, rng: Random) -> Sequence[SheetData]:
        """The fighters of a random fight. By default the starter's, shaken, and now and then with an ally."""
        cast = read_header(self.system, split_cell(self.system.starter)[0])
        everyone = list(range(len(cast.sheets)))
        everyone += rng.sample(everyone, rng.choice((0, 0, 1)))
        return [
            self.shaken(
                rng,
                {**cast.sheets[who].plain(), "count": None, "side": cast.sides[who]},
                self._free_figures(cast.sheets[who]),
            )
            for who in everyone
        ]

    def shaken(self, rng: Random, sheet: SheetData, fields: Iterable[str]) -> SheetData:
        """The sheet with each of these numbers moved a little, as far as it stays a possible sheet."""
        figures = self.system.figures(read_sheet(self.system, sheet))
        for field in fields:
            if isinstance(figure := figures.get(field), int):
                changed = {**sheet, field: figure + rng.randint(-2, 3)}
                with suppress(FieldError):
                    sheet = changed if self._within_limits(read_sheet(self.system, changed)) else sheet
        return sheet

    def _free_figures(self, sheet: Sheet) -> list[str]:
        """A 0 or a 1 often means none or the usual, and `hp` and `max_hp` cannot move apart."""
        figures = self.system.figures(sheet)
        names = [name.rstrip("_") for name in type(sheet).model_fields]
        return [
            name
            for name, figure in figures.items()
            if figure not in (0, 1)
            and name not in Sheet.model_fields
            and not any(
                f"_{name}_" in f"_{other}_" or f"_{other}_" in f"_{name}_" for other in names if other != name
            )
        ]

    def _within_limits(self, sheet: Sheet) -> bool:
        system, start = self.system, self.system.start(sheet)
        figures = [(track, getattr(start, track.name, 0)) for track in system.tracks]
        figures.append((system.life, getattr(sheet, system.life.name)))
        return all(figure <= track.limit(sheet) for track, figure in figures if isinstance(figure, int))

    def twist(self, now: Snapshot, move: Move, rng: Random) -> tuple[int, Move] | None:
        """In a random fight, who does what in place of `move`: a GM line, or the move with a GM's grant."""
        return None

    def facts(self, case: Case, who: int, named: Collection[str]) -> Facts:
        """What to show of a fighter. `named` holds what follows `with` in their moves and options."""
        system, t, sheet = self.system, case.t, case.t.sheets[who]
        shown: dict[Text, object] = {
            name.rstrip("_"): value
            for name, value in sheet
            if isinstance(value, int | str | Formula) and value != 0 and name not in Sheet.model_fields
        }
        shown[system.life.name] = case.now.life[who]
        for track in system.tracks:
            shown[track.name] = track.shown(t, who) if track.value(t, who) or not track.quiet else None
        shown.update((name, t.at_or_below(who, name)) for name in system.thresholds(sheet, t.rules))
        return shown

    def notes(self, case: Case, kind: str) -> Iterable[Text]:
        """Whatever else the answer depends on, in sentences."""
        return ()

    def prompt(self, case: Case, track: str, who: int) -> Text | None:
        """The game's own way to ask for a track's new figure."""
        return None

    def aid(self, case: Case, kind: str, solved: bool) -> Aid | None:
        """Only once `solved` may it show the answer."""
        return None

    def slips(self, case: Case) -> Iterable[Misroll | Slip]:
        """The game's classic mistakes. One that happens to give the right answer is ignored."""
        return ()

    def rule_of(self, roll: Roll, term: Term) -> Cite | None:
        """The rule that puts this term in the roll, if that is not the roll's first."""
        return None

    def deciding_rule(self, case: Case, kind: str) -> Cite | None:
        """The rule that settles a question, and so is its first hint, if that is not the first one cited."""
        return None

    def merits(self, case: Case, move: Move) -> Iterable[Text]:
        """What speaks for and against a legal move, in sentences. It must not say which move is best."""
        return ()

    def tempting(self, case: Case, move: Move) -> bool:
        """Would anyone try this move here? If not, it is never offered as a wrong answer."""
        return True

    def riddles(self, case: Case) -> Iterable[Riddle]:
        return ()

    def worth_asking(self, case: Case, kind: str) -> bool:
        """False keeps a dull or unfair question out of drills."""
        return True


def teacher_of(system: System) -> Teacher:
    return (system.teacher or Teacher)(system)

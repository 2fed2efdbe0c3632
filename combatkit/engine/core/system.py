"""What a game must say about itself. Everything else is generic."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Collection, Hashable, Mapping, Sequence
from functools import cached_property
from typing import TYPE_CHECKING, Any

from combatkit.dice import Formula
from combatkit.engine.book.rulebook import Rulebook
from combatkit.engine.core.moves import COMMON_VERBS, Move, Verb
from combatkit.engine.core.policy import Policy, Solver
from combatkit.engine.core.steps import LifeChange
from combatkit.engine.core.table import AnyTable
from combatkit.engine.core.tracks import Track
from combatkit.engine.sheets.sheet import HouseRules, Sheet
from combatkit.messages import Text, msg
from combatkit.words import fold

if TYPE_CHECKING:
    from combatkit.dice import Command
    from combatkit.engine.panel import Panel
    from combatkit.engine.sheet_panel import SheetPanel
    from combatkit.engine.teaching import Teacher
    from combatkit.view.calculator import Calculator


class System(ABC):
    name: str
    """The word after `%%fight`."""
    title: Text
    credit: Text = ""
    """The game that the rules come from, and the language of its text."""
    summary: Text = ""
    """The whole system in a few sentences."""
    tactics: Text = msg("Make the first legal move, and decline optional ones.")
    """Plain tactics, in words."""
    sensible: Policy | None = None
    """Its sensible tactics. A game that writes none gets the generic ones."""
    solver: Solver | None = None
    goes_by_header: bool = True
    """False if the order of the header has no part in the order of play."""
    rulebook: Rulebook

    sheet: type[Sheet]
    house_rules: type[HouseRules] = HouseRules
    bundled: Mapping[str, Mapping[str, Any]] = {}
    """Ready-made sheets by name."""
    starter: str
    """The body of the cell that `%fight` offers."""

    verbs: tuple[Verb, ...]
    rolls: tuple[str, ...]
    language: str = "en"
    """That of the game's own text, in which a script line may be written too."""
    words: Mapping[str, tuple[str, ...]] = {}
    """From a verb, roll, flag, grant or track's word, to its spellings and forms in that language."""
    terms: tuple[str, ...] = ()
    """Further names, such as those of its spells, that its catalogues translate for `messages.term`."""
    commands: tuple[Command, ...] = ()
    """Dice commands of its own, for `%roll` and `%odds`."""
    any_order: tuple[str, ...] = ()
    """Rolls whose lines may come in any order when they stand together."""

    set_rule: str = ""
    """The rule, if there is one, under which the GM mends a track."""

    life: Track = Track("life")
    """Named as the sheet's field is. The engine keeps it: see `Wound`."""
    helpless: str = ""
    """One of `thresholds`. A fighter there is not out, but a side with nobody else left has lost."""
    tracks: tuple[Track, ...] = ()
    scene: tuple[Track, ...] = ()
    """Tallies that belong to no fighter."""
    board: Hashable = None
    """The shared state at the start."""

    tables: tuple[type[Calculator], ...] = ()
    css: str = ""
    """The stylesheet of its panel and tables."""
    panel: type[Panel] | None = None
    sheet_panel: type[SheetPanel] | None = None
    """Its own part of the sheet editor and of a fighter's card, which otherwise come from `sheet` alone."""
    teacher: type[Teacher] | None = None

    @abstractmethod
    def round(self, t: AnyTable) -> None:
        """Put a round's steps on the agenda. Called whenever that is empty."""

    def begin(self, t: AnyTable) -> None:  # noqa: B027
        """Called once, before the first round."""

    def fell(self, t: AnyTable, who: int, by: int | None) -> None:
        """Called as a fighter goes out, for any reason."""
        t.add(msg("{name} is out.", name=t.names[who]))

    def life_changed(self, t: AnyTable, who: int, change: LifeChange) -> None:  # noqa: B027
        """Called after each wound, healing or GM's `set` that does not put the fighter out."""

    def entered(self, t: AnyTable, who: int) -> None:
        """Called as a fighter arrives or comes back. By default, one with no place in the order goes last."""
        if t.order and who not in t.order:
            t.order = (*t.order, who)

    def changed_side(self, t: AnyTable, who: int) -> None:  # noqa: B027
        """Called once a fighter has gone over to another side."""

    def finish(self, t: AnyTable) -> None:  # noqa: B027
        """Called as the fight ends."""

    def gm_line(self, t: AnyTable, who: int, move: Move) -> None:
        """Apply one of the system's own GM verbs. May raise `InputError`."""
        raise NotImplementedError(f"{self.name} has a GM verb, so it needs gm_line()")

    def start(self, sheet: Any) -> tuple[Any, ...]:
        """A fighter's tracks at the start, as a NamedTuple."""
        return ()

    def things(self, sheet: Any) -> Mapping[str, str]:
        """What may follow `with`: every spelling, to the name that moves use."""
        return {}

    def figures(self, sheet: Any) -> Mapping[str, int | str]:
        """The sheet's numbers and dice, for use by name in `%roll`."""
        values = {name.rstrip("_"): value for name, value in sheet}
        dice = {name: str(value) for name, value in values.items() if isinstance(value, Formula)}
        return dice | {name: value for name, value in values.items() if type(value) is int}

    def side(self, sheet: Any) -> str | None:
        """The fighter's side, if it is not simply their name."""
        side: str | None = sheet.side
        return side

    def thresholds(self, sheet: Any, rules: Any) -> Mapping[str, int]:
        """The amounts of life that matter to the rules, by name. `t.at_or_below` reads them."""
        return {}

    def out_at(self, rules: Any) -> int | None:
        """A fighter with this much life, or less, is out. With None, `life_changed` decides who is."""
        return 0

    def check(self, names: Sequence[str], sheets: Sequence[Any], rules: Any) -> None:  # noqa: B027
        """Raise `InputError` if these fighters cannot meet."""

    def carried(self, t: AnyTable, who: int) -> Mapping[str, object]:
        """The fields, besides life, that a survivor takes changed into the next fight. None drops one."""
        return {}

    def imported(self, document: object) -> Mapping[str, object] | None:
        """One sheet, with its `name`, from another tool's JSON. None if that is not this game's format."""
        return None

    def palette(self, sheet: Any) -> Sequence[Text] | None:
        """A fighter's rolls as lines of a chat palette. With None they are found by playing the rules."""
        return None

    @cached_property
    def verb(self) -> Mapping[str, Verb]:
        """The system's verbs and those common to all, by word."""
        own = {verb.word: verb for verb in self.verbs}
        return own | {verb.word: verb for verb in COMMON_VERBS if verb.word not in own}

    def __getstate__(self) -> dict[str, object]:
        # The common verbs are known by their identity, which a copy would lose.
        return {name: value for name, value in vars(self).items() if name != "verb"}

    def __repr__(self) -> str:
        return f"<system {self.name}>"


def spellings_of(names: Collection[str], others: Mapping[str, tuple[str, ...]]) -> dict[str, str]:
    """For `System.things`: every spelling, to its name. One that is itself a name keeps that meaning."""
    taken = set(map(fold, names))
    more = {other: name for name in names for other in others.get(name, ()) if fold(other) not in taken}
    return {name: name for name in names} | more

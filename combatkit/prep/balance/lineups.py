"""A party against its foes, as a cast in which one side is the party's."""

from dataclasses import dataclass
from math import inf
from typing import NamedTuple

from combatkit.analysis.likeness import likeness
from combatkit.analysis.tactics.names import Tactics, read_tactics
from combatkit.engine import limits
from combatkit.engine.core.cast import Cast, members
from combatkit.engine.core.system import System
from combatkit.engine.history.history import History
from combatkit.engine.history.party import Rest, kind_of, party_side
from combatkit.engine.script.header import Sheets
from combatkit.engine.script.naming import fighter_fault
from combatkit.engine.sheets.sheet import Sheet
from combatkit.errors import InputError
from combatkit.messages import shown, tr
from combatkit.prep.balance.groups import Entries, Rules, free_name, names_in, read_group, read_rules
from combatkit.words import fold, listed, quoted

PARTY, FOES = "party", "foes"
"""The keys of `tactics` and `targets`, whatever the sides are called."""

_GOES_FIRST = {PARTY: True, "heroes": True, "row": True, FOES: False, "column": False}


@dataclass(frozen=True)
class Lineup:
    cast: Cast
    """A life or a count that is dice stands here at its average."""
    side: str
    """The party's. A chance to win is always this side's."""

    @classmethod
    def of(cls, system: System, entries: Entries, rules: Rules, side: str) -> "Lineup":
        _check_size(entries)
        names = (each for name, sheet in entries.items() for each in members(name, sheet))
        if fault := fighter_fault(system, names):
            cause = str(fault[1])
            raise InputError(tr("{fault} Choose another name.", fault=cause[0].upper() + cause[1:]))
        cast = Cast(system, entries, system.house_rules.read(rules))
        own = next((each for each in cast.side_names if fold(each) == fold(side)), None)
        if own is None:
            raise InputError(tr("Nobody is left on the side {side}.", side=quoted(side)))
        return cls(cast, own)

    @property
    def has_dice(self) -> bool:
        return any(sheet.unthrown for sheet in self.cast.entries.values())

    def entries(self, party: bool) -> Entries:
        """The party's, or everybody else's."""
        return {
            name: sheet
            for name, sheet in self.cast.entries.items()
            if (fold(side_of(self.cast.system, name, sheet)) == fold(self.side)) == party
        }

    def by_side(self, tactics: Tactics) -> Tactics:
        """From the tactics of the party and the foes, to those of this cast's sides."""
        roles = {side: PARTY if side == self.side else FOES for side in self.cast.side_names}
        styles = {side: tactics.of(role) for side, role in roles.items()}
        return read_tactics(styles, {side: tactics.targets_of(role) for side, role in roles.items()}, roles)

    def begin(self, seed: int | None = None) -> History:
        return History.from_text(self.cast.system, self.cast.header, seed=seed)


class Plan(NamedTuple):
    """One fight, or several in a row. In each, the party stands as it did before the first."""

    fights: tuple[Lineup, ...]
    rest: Rest = Rest()

    @property
    def first(self) -> Lineup:
        return self.fights[0]

    @property
    def is_one_cast(self) -> bool:
        """Whether the same fighters meet every time, so that the solver can take it."""
        return len(self.fights) == 1 and not self.first.has_dice


def read_lineup(
    system: System,
    party: object,
    foes: object,
    rules: object,
    roster: Sheets,
    first: object = None,
    as_typed: bool = False,
) -> Lineup:
    """With no `foes`, the fighters keep the sides that their sheets give them.

    Unless `as_typed`, the order in which they were given plays no part. A whole fight keeps its own.
    """
    ours = read_group(system, party, roster, as_party=foes is not None)
    theirs = None if foes is None else read_group(system, foes, roster)
    house = ours.rules | (theirs.rules if theirs else {}) | read_rules(system, rules)
    if not ours.entries:
        raise InputError(tr("There is nobody among the party. Name at least one fighter."))
    if theirs is not None:
        if not theirs.entries:
            raise InputError(tr("There is nobody among the foes. Name at least one fighter."))
        lineup = opposed(system, ours.entries, theirs.entries, house, party_first(first))
    else:
        lineup = Lineup.of(system, ours.entries, house, party_side(system, ours.entries))
        as_typed |= ours.is_a_fight
    if as_typed and first is None:
        return lineup
    ahead, entries = party_first(first), dict[str, Sheet]()
    for group in (lineup.entries(ahead), lineup.entries(not ahead)):
        entries |= group if as_typed else _in_order(system, group)
    return Lineup.of(system, entries, house, lineup.side)


def opposed(system: System, party: Entries, foes: Entries, rules: Rules, party_leads: bool) -> Lineup:
    """Each group is one side, whatever sides its sheets carry. A foe whose name is taken gets a number."""
    for group in (party, foes):
        _check_size(group)
        if len(kinds := {str(shown(kind_of(system, sheet))) for sheet in group.values()}) > 1:
            mixed = listed(sorted(kinds))
            fault = (
                tr("There are {kinds} among the party, and they cannot be on one side.", kinds=mixed)
                if group is party
                else tr("There are {kinds} among the foes, and they cannot be on one side.", kinds=mixed)
            )
            raise InputError(f"{fault} {tr('Choose some of them with .pick().')}")
    taken, renamed = names_in(party), {}
    for name, sheet in foes.items():
        name = free_name(name, sheet, taken)
        renamed[name] = sheet
        taken |= names_in({name: sheet})
    sides = _shared_side(system, party) or "Party", _shared_side(system, renamed) or "Foes"
    if fold(sides[0]) == fold(sides[1]):
        sides = "Party", "Foes"
    ours, theirs = _on_side(system, party, sides[0]), _on_side(system, renamed, sides[1])
    return Lineup.of(system, ours | theirs if party_leads else theirs | ours, rules, sides[0])


def party_first(first: object) -> bool:
    word = PARTY if first is None else fold(str(first))
    if word not in _GOES_FIRST:
        raise InputError(tr('first is "party" or "foes", not {typed}.', typed=quoted(first)))
    return _GOES_FIRST[word]


def side_of(system: System, name: str, sheet: Sheet) -> str:
    return system.side(sheet) or name


def _in_order(system: System, entries: Entries) -> Entries:
    """Latecomers last, and the rest by what is on their sheets."""

    def place(name: str) -> tuple[float, tuple[str, str], str]:
        arrives = entries[name].arrives or 1
        return arrives if isinstance(arrives, int) else inf, likeness(system, entries[name]), name

    return {name: entries[name] for name in sorted(entries, key=place)}


def _shared_side(system: System, entries: Entries) -> str | None:
    sides = [side_of(system, name, sheet) for name, sheet in entries.items()]
    return sides[0] if len(set(map(fold, sides))) == 1 else None


def _on_side(system: System, entries: Entries, side: str) -> Entries:
    return {
        name: sheet if side_of(system, name, sheet) == side else sheet.model_copy(update={"side": side})
        for name, sheet in entries.items()
    }


def _check_size(entries: Entries) -> None:
    if sum(sheet.count or 1 for sheet in entries.values()) > limits.FIGHTERS:
        raise InputError(
            tr("A fight may have at most {most} fighters. Choose some with .pick().", most=limits.FIGHTERS)
        )

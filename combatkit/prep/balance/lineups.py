"""A party against its foes, as a cast in which one side is the party's."""

from dataclasses import dataclass

from combatkit.engine import limits
from combatkit.engine.core.cast import Cast, members
from combatkit.engine.core.system import System
from combatkit.engine.script.header import Sheets, read_header, split_cell
from combatkit.engine.script.naming import fighter_fault
from combatkit.engine.sheets.sheet import Sheet
from combatkit.errors import InputError
from combatkit.prep.balance.groups import Entries, Rules, free_name, names_in, read_group, read_rules
from combatkit.words import fold, listed, quoted

_GOES_FIRST = {"party": True, "heroes": True, "row": True, "foes": False, "column": False}


@dataclass(frozen=True)
class Lineup:
    cast: Cast
    side: str
    """The party's. A chance to win is always this side's."""

    @classmethod
    def of(cls, system: System, entries: Entries, rules: Rules, side: str) -> "Lineup":
        _check_size(entries)
        names = (each for name, sheet in entries.items() for each in members(name, sheet))
        if fault := fighter_fault(system, names):
            raise InputError(f"{fault[1][0].upper()}{fault[1][1:]} Choose another name.")
        cast = Cast(system, entries, system.house_rules.read(rules))
        own = next((each for each in cast.side_names if fold(each) == fold(side)), None)
        if own is None:
            raise InputError(f"Nobody is left on the side {quoted(side)}.")
        return cls(cast, own)

    @property
    def title(self) -> str:
        others = [side for side in self.cast.side_names if side != self.side]
        if len(others) == 1:
            return f"{self.side} against {others[0]}"
        return f"{self.side} against {len(others)} other sides" + ", in a free-for-all" * bool(self.caution)

    @property
    def caution(self) -> str:
        """Says so, where fighters are each other's enemies only for want of a side."""
        cast = self.cast
        loners = [name for name, sheet in cast.entries.items() if not cast.system.side(sheet)]
        if not loners or len(cast.side_names) <= 2:
            return ""
        fault = (
            "No sides were given, so this is a free-for-all: everyone fights everyone else."
            if len(loners) == len(cast.entries)
            else f"No side was given for {listed(loners, most=4)}, so they fight everyone else."
        )
        return f"{fault} Add a side column, or give the party and the foes separately."

    def entries(self, party: bool) -> Entries:
        """The party's, or everybody else's."""
        return {
            name: sheet
            for name, sheet in self.cast.entries.items()
            if (fold(side_of(self.cast.system, name, sheet)) == fold(self.side)) == party
        }


def read_lineup(
    system: System, party: object, foes: object, rules: object, roster: Sheets, first: object = None
) -> Lineup:
    """With no `foes`, the fighters keep the sides that their sheets give them."""
    ours = read_group(system, party, roster)
    theirs = None if foes is None else read_group(system, foes, roster)
    house = ours.rules | (theirs.rules if theirs else {}) | read_rules(system, rules)
    for group, word in ((ours, "party"), (theirs, "foes")):
        if group is not None and not group.entries:
            raise InputError(f"There is nobody among the {word}. Name at least one fighter.")
    if theirs is not None:
        return opposed(system, ours.entries, theirs.entries, house, party_first(first))
    leader = next(iter(heroes_among(system, ours.entries) or ours.entries))
    lineup = Lineup.of(system, ours.entries, house, side_of(system, leader, ours.entries[leader]))
    if first is None:
        return lineup
    ahead = party_first(first)
    return Lineup.of(system, lineup.entries(ahead) | lineup.entries(not ahead), house, lineup.side)


def opposed(system: System, party: Entries, foes: Entries, rules: Rules, party_leads: bool) -> Lineup:
    """Each group is one side, whatever sides its sheets carry. A foe whose name is taken gets a number."""
    for group, word in ((party, "party"), (foes, "foes")):
        _check_size(group)
        if len(kinds := {str(_kind(system, sheet)) for sheet in group.values()}) > 1:
            raise InputError(
                f"There are {listed(sorted(kinds))} among the {word}, and they cannot be on one side. "
                "Choose some of them with .pick()."
            )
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
    word = "party" if first is None else fold(str(first))
    if word not in _GOES_FIRST:
        raise InputError(f'first is "party" or "foes", not {quoted(first)}.')
    return _GOES_FIRST[word]


def side_of(system: System, name: str, sheet: Sheet) -> str:
    return system.side(sheet) or name


def heroes_among(system: System, entries: Entries) -> Entries:
    """Where a game sorts its fighters into sides, those of the kind that leads its starter. Else nobody."""
    kinds = {name: _kind(system, sheet) for name, sheet in entries.items()}
    if not any(kinds.values()):
        return {}
    heroic = _kind(system, read_header(system, split_cell(system.starter)[0]).sheets[0])
    return {name: sheet for name, sheet in entries.items() if kinds[name] == heroic}


def _kind(system: System, sheet: Sheet) -> str | None:
    return system.side(sheet.model_copy(update={"side": None}))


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
        raise InputError(f"A fight may have at most {limits.FIGHTERS} fighters. Choose some with .pick().")

"""What a position holds: each fighter's condition, who has defended, and the charges under way."""

from typing import NamedTuple, TypeAlias

from combatkit import engine
from combatkit.dice import Formula
from combatkit.systems.oeil_noir.sheet import HouseRules, Sheet


class Tracks(NamedTuple):
    prone: bool = False
    dazed: bool = False
    pickups: int = 0
    """The attacks that it will take to get the first weapon back; 0 while it is in hand."""
    spare_lost: bool = False
    """Only the GM can take the spare away."""
    openings: frozenset[int] = frozenset()
    """Those who have made a moving attack on this fighter, and have not been attacked back."""


class Charge(NamedTuple):
    who: int
    target: int
    made: int = 1


class Board(NamedTuple):
    defended: frozenset[int] = frozenset()
    charges: frozenset[Charge] = frozenset()


Table: TypeAlias = engine.Table[Sheet, Tracks, Board, HouseRules]


_CONDITIONS = ("prone", "dazed", "pickups", "spare_lost")
_FRESH = Tracks()


def retire(t: Table, who: int) -> None:
    """Take a fighter who is out off the position. The condition that they fell in becomes tallies."""
    if t.tracks[who] != _FRESH:
        for name in _CONDITIONS:
            t.tally(name, int(getattr(t.tracks[who], name)), who)
        t.set(who, **_FRESH._asdict())
    t.board = Board(t.board.defended - {who}, t.board.charges)
    for other, tracks in enumerate(t.tracks):
        if who in tracks.openings:
            t.set(other, openings=tracks.openings - {who})


def restore(t: Table, who: int) -> None:
    """Forget the condition that a fighter fell in, now that they are back."""
    for name in _CONDITIONS:
        t.tally(name, -t.tally(name, who=who), who)


def condition_of(t: Table, who: int) -> Tracks:
    """As it is now, or as it was when the fighter fell."""
    if who not in t.out:
        return t.tracks[who]
    prone, dazed, pickups, spare_lost = (t.tally(name, who=who) for name in _CONDITIONS)
    return Tracks(bool(prone), bool(dazed), pickups, bool(spare_lost))


def weapon_of(t: Table, who: int) -> Formula | None:
    """The PI of the weapon in hand."""
    tracks = condition_of(t, who) if who in t.out else t.tracks[who]
    if not tracks.pickups:
        return t.sheets[who].damage
    return None if tracks.spare_lost else t.sheets[who].spare


def is_armed(t: Table, who: int) -> bool:
    return weapon_of(t, who) is not None


def charge_of(t: Table, who: int) -> Charge | None:
    """The charge that this fighter is in, at either end."""
    for charge in t.board.charges:
        if who in (charge.who, charge.target):
            return charge
    return None


def own_charge(t: Table, who: int) -> Charge | None:
    for charge in t.board.charges:
        if charge.who == who:
            return charge
    return None

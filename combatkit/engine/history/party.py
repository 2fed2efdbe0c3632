"""Who the party is, and what it takes from one fight into the next."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Any, TypeAlias

from combatkit.engine import limits
from combatkit.engine.core.cast import Cast
from combatkit.engine.core.system import System
from combatkit.engine.core.table import AnyTable
from combatkit.engine.core.tracks import Track
from combatkit.engine.history.gm import Setting
from combatkit.engine.history.snapshots import Snapshot
from combatkit.engine.script.header import read_header, split_cell
from combatkit.engine.script.lines import track_spellings
from combatkit.engine.script.vocabulary import vocabulary_of
from combatkit.engine.sheets.sheet import FieldError, Sheet
from combatkit.errors import InputError
from combatkit.messages import term, tr
from combatkit.words import fold, listed, quoted, signed

PlainSheets: TypeAlias = dict[str, dict[str, Any]]

_PARTY_WORDS = (
    "party, the party, heroes, hero, pcs, pc, players, adventurers, "
    "groupe, héros, joueurs, pj, pjs, aventuriers, grupo, héroes, jugadores, aventureros, "
    "партия, отряд, герои, игроки, パーティ, パーティー, 味方, プレイヤー"
)
_PARTY_NAMES = frozenset(map(fold, _PARTY_WORDS.split(", ")))
_AMOUNT = re.compile(r"([+-]?) ?([0-9]{1,5})")


def party_side(system: System, entries: Mapping[str, Sheet]) -> str:
    """The side called Party or the like, else that of the game's heroes, else the first that is no secret."""
    sides = {name: system.side(sheet) or name for name, sheet in entries.items()}
    return _declared_party(system, entries) or next(
        (sides[name] for name, sheet in entries.items() if not sheet.hidden and not sheet.arrives),
        next(iter(sides.values())),
    )


def _declared_party(system: System, entries: Mapping[str, Sheet]) -> str | None:
    sides = [system.side(sheet) or name for name, sheet in entries.items()]
    if named := next((side for side in sides if fold(side) in _PARTY_NAMES), None):
        return named
    kinds = [kind_of(system, sheet) for sheet in entries.values()]
    if not any(kinds):
        return None
    heroic = _heroic_kind(system)
    return next((side for side, kind in zip(sides, kinds, strict=True) if kind == heroic), None)


@lru_cache(maxsize=32)
def _heroic_kind(system: System) -> str | None:
    return kind_of(system, read_header(system, split_cell(system.starter)[0]).sheets[0])


def kind_of(system: System, sheet: Sheet) -> str | None:
    """The side that a game gives this sheet by itself, as to a hero or a monster."""
    return system.side(sheet.model_copy(update={"side": None}))


def party_of(now: Snapshot) -> str:
    """The side that goes on. Where nothing marks one as the party, that is the winner."""
    cast = now.cast
    side = party_side(cast.system, cast.entries)
    if not _declared_party(cast.system, cast.entries):
        in_the_open = [now.sides[who] for who in now.table.standing if who not in now.hidden]
        side = side if side in in_the_open or not in_the_open else in_the_open[0]
    return next(each for each in cast.side_names if fold(each) == fold(side))


def survivors(t: AnyTable, life: Sequence[int], side: str | None = None) -> PlainSheets:
    """Sheets for those standing, as they are now: all of them, or one side's, with any of it yet to come."""
    cast, system, sheets = t.cast, t.cast.system, {}
    going = [who for who in t.standing if side in (None, t.sides[who])]
    late = [who for who in t.waiting if going and t.sides[who] == side]
    for who in sorted(going + late):
        name, sheet = cast.names[who], cast.sheets[who]
        keeps_side = t.sides[who] == cast.sides[who] and (system.side(sheet) or t.sides[who] == name)
        changes = {
            "count": None,
            "arrives": "later" if who in late and dict(t.arrivals)[who] is None else None,
            "side": sheet.side if keeps_side else t.sides[who],
            system.life.name: life[who],
        }
        if (most := f"max_{system.life.name}") in system.sheet.abouts():
            changes[most] = max(cast.life[who], life[who], getattr(sheet, most) or 0)
        fields = sheet.plain() | changes | dict(system.carried(t, who))
        sheets[name] = _on_their_feet(
            system, {key: value for key, value in fields.items() if value is not None}
        )
    return sheets


def survivors_at(now: Snapshot, side: str | None = None) -> PlainSheets:
    """The same of a fight that was played, in which the GM may have hidden or shown someone."""
    sheets = survivors(now.table, now.life, side)
    for who, name in enumerate(now.cast.names):
        if name in sheets and (who in now.hidden) != now.cast.sheets[who].hidden:
            sheets[name]["hidden"] = who in now.hidden
    return sheets


def _on_their_feet(system: System, fields: dict[str, Any]) -> dict[str, Any]:
    """Someone standing at 0 or below comes round with 1, unless the game's sheet can hold that figure."""
    if fields[system.life.name] < 1:
        try:
            system.sheet.read(fields)
        except FieldError:
            return fields | {system.life.name: 1}
    return fields


def lasting_lines(now: Snapshot, party: Sequence[int]) -> list[str]:
    """The GM lines that bring this fight's lasting tallies into the next."""
    system, names, t = now.cast.system, now.cast.names, now.table
    counts = [(names[party[0]], track, now.scene[track.name]) for track in system.scene if track.lasting]
    counts += [
        (names[who], track, track.value(t, who)) for who in party for track in system.tracks if track.lasting
    ]
    return [f"{name} set {track.name} {Setting(track, n, False).figure}" for name, track, n in counts if n]


@dataclass(frozen=True)
class Rest:
    """What a party gets back between two fights."""

    changes: tuple[tuple[str, int | None, bool], ...] = ()
    """Each track's name, a number or None for all of it, and whether that number is added."""

    def __bool__(self) -> bool:
        return bool(self.changes)

    def __str__(self) -> str:
        return ", ".join(
            tr("{track} in full", track=term(name))
            if n is None
            else f"{term(name)} {signed(n) if added else n}"
            for name, n, added in self.changes
        )


def restable(system: System) -> list[Track]:
    """The tracks that a sheet carries as a number."""
    fields = system.sheet.abouts()
    return [
        track
        for track in (system.life, *system.tracks)
        if track.name in fields and not track.words and not track.choices and not track.tally
        if track is system.life or track.most is not None
    ]


def read_rest(system: System, typed: object) -> Rest:
    """From `health +4, armour full`, from `full`, or from a dict of the same."""
    if isinstance(typed, Rest) or typed is None:
        return typed or Rest()
    if isinstance(typed, Mapping):
        typed = ", ".join(f"{name} {n:+d}" if type(n) is int else f"{name} {n}" for name, n in typed.items())
    words, tracks = vocabulary_of(system), restable(system)
    spellings = {spelling: track for spelling, track in track_spellings(system).items() if track in tracks}
    in_full = words.forms("full")
    changes: list[tuple[str, int | None, bool]] = []
    for part in filter(str.strip, re.split("[,;、，\n]", str(typed)[: limits.NOTE_LENGTH])):
        text = " ".join(re.sub(r"(?=[+-])|:", " ", fold(part), count=1).split())
        track, amount = words.match(text, spellings) or (None, "")
        if text in in_full:
            wounds = (
                each for each in tracks if each is system.life or f"max_{each.name}" in system.sheet.abouts()
            )
            changes += [(each.name, None, False) for each in wounds]
        elif track and amount in in_full:
            changes.append((track.name, None, False))
        elif track and (found := _AMOUNT.fullmatch(amount)):
            changes.append((track.name, int(found[1] + found[2]), bool(found[1])))
        else:
            raise InputError(
                tr(
                    "{text} is not a rest. Write {example}, or {full}. A rest can restore {tracks}.",
                    text=quoted(part.strip()),
                    example=f"{term(system.life.name)} +4",
                    full=words.shown("full"),
                    tracks=listed(term(each.name) for each in tracks),
                )
            )
    return Rest(tuple(changes))


def rested(system: System, sheets: PlainSheets, rest: Rest, began: Cast | None = None) -> PlainSheets:
    """Where a sheet keeps no full life, nobody ends with more than they had in the cast that `began`."""
    tracks = {track.name: track for track in restable(system)}
    starts = dict(zip(began.names, began.life, strict=True)) if began else {}
    after = {}
    for name, fields in sheets.items():
        sheet, after[name] = system.sheet.read(fields) if rest else None, dict(fields)
        for field, number, added in rest.changes:
            track = tracks[field]
            before = after[name].get(field, getattr(sheet, field)) or 0
            most = track.limit(sheet) if track.most else fields.get(f"max_{field}") or starts.get(name)
            if most is None and number is None:
                raise InputError(
                    tr("A sheet in this game keeps no full {track}. Give a number.", track=term(field))
                )
            setting = Setting(track, limits.FIGURE if number is None else number, added)
            value = setting.applied(
                before,
                min(before, int(track is system.life)),
                max(before, limits.FIGURE if most is None else most),
            )
            if value != before:
                after[name][field] = value
    return after

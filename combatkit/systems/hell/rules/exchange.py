"""The exchange: checks, blocks and counters, up the ladder until someone fails."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple, TypeAlias

from combatkit import engine
from combatkit.engine import (
    PASS,
    Cast,
    Choice,
    Move,
    Objection,
    Poll,
    Reading,
    Roll,
    Step,
    Stop,
    Wound,
    machine,
    readings,
)
from combatkit.messages import Message, later, msg
from combatkit.systems.hell import rulebook
from combatkit.systems.hell.rules.check import (
    CheckRoll,
    Pressure,
    check_roll,
    counted_blocks,
    named,
    open_rungs,
    pressure_of,
    route_text,
    routes,
)
from combatkit.systems.hell.sheet import KILLER_RUNG, MOST_HELD, Ability, HouseRules, Sheet
from combatkit.words import listed, signed


class Tracks(NamedTuple):
    charge: int
    block: int


Table: TypeAlias = engine.Table[Sheet, Tracks, None, HouseRules]

BLOCK = Move("block")
_NEGLIGIBLE = 1e-15


class Counter(Step):
    who: int
    target: int
    pressure: Pressure

    def ask(self, t: Table) -> Choice | None:
        return _counter(t.cast, self.who, self.pressure)

    def objection(self, t: Table, move: Move) -> Objection | None:
        if move.word != "counter":
            name, ability = t.names[self.who], named(self.pressure.ability)
            return Objection(msg("{name} must counter {ability}.", name=name, ability=ability), "H9")
        return rung_objection(t.sheets[self.who], move, self.pressure)

    def plain(self, t: Table, choice: Choice) -> Move:
        return surest(t.cast, self.who, t.tracks[self.who].charge, choice.moves, self.pressure)

    def chose(self, t: Table, move: Move) -> None:
        if t.logging:
            sheet = t.sheets[self.who]
            t.say(msg("{name} counters with {thing}.", name=t.names[self.who], thing=named(move.thing)), "H9")
            t.add(route_text(routes(sheet, self.pressure.skill, sheet.by_title[move.thing])), "H10")
        t.then(declared(t.cast, t.order, self.who, self.target, move.thing, self.pressure))

    def run(self, t: Table) -> None:
        name, risks = t.names[self.who], later(listed, open_rungs(self.pressure), "or")
        t.say(
            msg("{name} has no ability of risk {risks} to counter with.", name=name, risks=risks),
            rulebook.NO_ANSWER,
        )
        t.then(Wound(self.who, 1, self.target, ("H12",)))


class Check(Poll):
    """An ability has been named. Blocks are asked for, and then the dice."""

    who: int
    target: int
    title: str
    pressure: Pressure | None
    unasked: tuple[int, ...]
    further: int
    opponent_blocks: bool = False
    other_blocks: int = 0

    def ability(self, t: Table) -> Ability:
        return t.sheets[self.who].by_title[self.title]

    def roll(self, t: Table) -> CheckRoll:
        charge = t.tracks[self.who].charge
        return _roll(
            t.cast, self.who, self.title, charge, self.pressure, self.opponent_blocks, self.other_blocks
        )

    def _blocker(self, t: Table) -> int | None:
        for who in self.unasked:
            if t.tracks[who].block and who not in t.out:
                return who
        return None

    def ask(self, t: Table) -> Choice | Roll:
        if (blocker := self._blocker(t)) is None:
            return self.roll(t)
        return _block(blocker, t.names[self.who], self.title)

    def plain(self, t: Table, choice: Choice) -> Move:
        return BLOCK if t.sides[self.who] != t.sides[choice.who] else PASS

    def chose(self, t: Table, move: Move) -> None:
        blocker = self._blocker(t)
        assert blocker is not None
        blockers = [blocker] if move.word == "block" else []
        after = self._blocked(t, blockers, self.unasked[self.unasked.index(blocker) + 1 :])
        if blockers and t.logging:
            self._tell_of_block(t, blocker, after.roll(t).risk)
        t.then(after)

    def polled(self, t: Table, takers: Sequence[int]) -> None:
        t.then(self._blocked(t, takers, ()))

    def _blocked(self, t: Table, blockers: Sequence[int], unasked: tuple[int, ...]) -> "Check":
        opponent, others = self.opponent_blocks, self.other_blocks
        if blockers:
            _shift(t, blockers, "block", -1)
            by_opponent = self.target in blockers
            opponent, others = opponent or by_opponent, others + len(blockers) - by_opponent
        return Check(
            self.who, self.target, self.title, self.pressure, unasked, self.further, opponent, others
        )

    def _tell_of_block(self, t: Table, blocker: int, risk: int) -> None:
        name, left, ability = t.names[blocker], t.tracks[blocker].block, named(self.title)
        t.say(msg("{name} spends a block, and has {left} left.", name=name, left=left), "H6")
        if risk > (before := self.roll(t).risk):
            t.add(
                msg(
                    "The risk of {ability} rises: {before} → {after}.",
                    ability=ability,
                    before=before,
                    after=risk,
                )
            )
        else:
            t.add(msg("{ability} ignores it.", ability=ability), rulebook.SPENT_BLOCK)

    def rolled(self, t: Table, reading: Reading) -> None:
        if reading.outcome in ("critical", "fumble"):
            _rate(t, 10 if reading.passed else -20)
        if reading.passed:
            self._succeed(t, set_off=reading.value)
        elif reading.outcome == "failure" and self.further:
            t.add(msg("{ability} tries again.", ability=named(self.title)), rulebook.FURTHER_CHECKS)
            t.then(replace(self, unasked=(), further=self.further - 1))
        else:
            t.then(Wound(self.who, 1, self.target, ("H12",)))

    def _succeed(self, t: Table, set_off: bool) -> None:
        ability = self.ability(t)
        if set_off:
            self._after_effect(t)
        if ability.rung == KILLER_RUNG:
            t.say(
                msg("{ability} is a killer trick, which nobody can counter.", ability=named(self.title)),
                rulebook.KILLER_DAMAGE,
            )
            _rate(t, 10)
            t.then(Wound(self.target, 1, self.who, ("H12",)))
            return
        rung = self.roll(t).risk if t.rules.ladder == "raised" else ability.rung
        is_ahead = t.tracks[self.who].charge > t.tracks[self.target].charge
        pressure = _pressure(t.cast, self.who, self.title, rung, is_ahead)
        if t.logging:
            self._tell_of_pressure(t, pressure)
        t.then(Counter(self.target, self.who, pressure))

    def _tell_of_pressure(self, t: Table, pressure: Pressure) -> None:
        title = named(self.title)
        if pressure.risk:
            figure = later(signed, pressure.risk)
            t.say(
                msg("{ability} puts {figure} on the risk of the counter.", ability=title, figure=figure),
                "H13",
            )
        if pressure.total:
            figure = later(signed, pressure.total)
            t.say(
                msg("{ability} puts {figure} on the total of the counter.", ability=title, figure=figure),
                "H13",
            )

    def _after_effect(self, t: Table) -> None:
        for is_own, track, change in _after_effects(t.cast, self.who, self.title):
            if t.logging:
                t.say(msg("{ability} takes effect.", ability=named(self.title)), "H13")
            gain(t, (self.who if is_own else self.target,), track, change)


def declared(
    cast: Cast, order: tuple[int, ...], who: int, target: int, title: str, pressure: Pressure | None
) -> Check:
    ability, others = cast.sheets[who].by_title[title], list(order)
    if who in others:
        others.remove(who)
    return Check(who, target, title, pressure, tuple(others), ability.does.further_checks * ability.level)


def chance_to_pass(cast: Cast, stop: Stop) -> float:
    """That of the check at which the machine waits, with any further checks."""
    passes, reach, stops = 0.0, 1.0, [stop]
    while stops and reach > _NEGLIGIBLE:
        position, roll = stops.pop()
        assert isinstance(roll, Roll)
        again = 0.0
        for reading, chance in readings(roll).items():
            if reading.passed:
                passes += reach * chance
            elif isinstance((after := machine.answer(cast, position, reading)).question, CheckRoll):
                again, stops = again + chance, [after]
        reach *= again
    return passes


def at_check(
    cast: Cast,
    who: int,
    title: str,
    charge: int,
    pressure: Pressure | None,
    opponent_blocks: bool = False,
    other_blocks: int = 0,
) -> Stop:
    """The machine as it waits for the dice of such a check."""
    target = next(other for other, side in enumerate(cast.sides) if side != cast.sides[who])
    check = declared(cast, (), who, target, title, pressure)

    def lay_out(t: Table) -> None:
        t.set(who, charge=charge)
        t.out, t.arrivals = frozenset(), ()
        t.agenda = (replace(check, opponent_blocks=opponent_blocks, other_blocks=other_blocks),)

    return machine.intervene(cast, _opening(cast).position, lay_out, None)


def rung_objection(sheet: Sheet, move: Move, pressure: Pressure | None) -> Objection | None:
    rung, rungs = sheet.by_title[move.thing].rung, open_rungs(pressure)
    if rung in rungs:
        return None
    figures = {"ability": named(move.thing), "risk": rung}
    if pressure is None:
        return Objection(msg("{ability} has risk {risk}, which is too high to open with.", **figures), "H7")
    figures["last"] = pressure.rung
    if rung > rungs[-1]:
        return Objection(
            msg("{ability} has risk {risk}, which is more than 2 above risk {last}.", **figures), "H9"
        )
    return Objection(msg("{ability} has risk {risk}, which is not above risk {last}.", **figures), "H9")


# In a crowd, positions seldom recur, but the questions that these answer do.
_opening = lru_cache(maxsize=8)(machine.start)


@lru_cache(maxsize=4096)
def usable(cast: Cast, who: int, pressure: Pressure | None) -> tuple[str, ...]:
    sheet = cast.sheets[who]
    return tuple(
        title for title in sheet.by_title if not rung_objection(sheet, Move("", thing=title), pressure)
    )


@lru_cache(maxsize=4096)
def _after_effects(cast: Cast, who: int, title: str) -> list[tuple[bool, str, int]]:
    """Each change of a track, and whether it is the user's own or the opponent's."""
    ability = cast.sheets[who].by_title[title]
    effect, level = ability.does, ability.level
    changes = (
        (True, "block", effect.own_block * level),
        (True, "charge", MOST_HELD if effect.fills_charge else effect.own_charge * level),
        (False, "charge", effect.their_charge * level),
    )
    return [each for each in changes if each[2]]


@lru_cache(maxsize=4096)
def _pressure(cast: Cast, who: int, title: str, rung: int, is_ahead: bool) -> Pressure:
    return pressure_of(cast.sheets[who].by_title[title], rung, is_ahead)


@lru_cache(maxsize=4096)
def _counter(cast: Cast, who: int, pressure: Pressure) -> Choice | None:
    moves = tuple(Move("counter", thing=title) for title in usable(cast, who, pressure))
    return Choice(who, moves, msg("Counter {ability}.", ability=named(pressure.ability))) if moves else None


@lru_cache(maxsize=4096)
def _block(blocker: int, name: str, title: str) -> Choice:
    return Choice(
        blocker, (BLOCK, PASS), msg("Spend a block on {name}'s {ability}?", name=name, ability=named(title))
    )


@lru_cache(maxsize=4096)
def _roll(
    cast: Cast, who: int, title: str, charge: int, pressure: Pressure | None, opponent: bool, others: int
) -> CheckRoll:
    blocks = counted_blocks(cast.sheets[who].by_title[title], opponent, others)
    roll = _shared_roll(cast, cast.like[who], title, charge, pressure, blocks)
    return roll if roll.who == who else replace(roll, who=who)


@lru_cache(maxsize=4096)
def _shared_roll(
    cast: Cast, who: int, title: str, charge: int, pressure: Pressure | None, blocks: int
) -> CheckRoll:
    sheet = cast.sheets[who]
    return check_roll(
        who, sheet, sheet.by_title[title], cast.rules, charge=charge, pressure=pressure, blocks=blocks
    )


@lru_cache(maxsize=4096)
def chance_with(
    cast: Cast,
    who: int,
    title: str,
    charge: int,
    pressure: Pressure | None,
    opponent_blocks: bool = False,
    other_blocks: int = 0,
) -> float:
    ability = cast.sheets[who].by_title[title]
    if opponent_blocks:
        # The opponent's block is as good as a bystander's, or as none.
        counts = counted_blocks(ability, True, other_blocks) > counted_blocks(ability, False, other_blocks)
        return chance_with(cast, who, title, charge, pressure, False, other_blocks + counts)
    # Rounded, so that abilities with the same chance tie.
    return round(chance_to_pass(cast, at_check(cast, who, title, charge, pressure, False, other_blocks)), 12)


@lru_cache(maxsize=4096)
def surest(cast: Cast, who: int, charge: int, moves: tuple[Move, ...], pressure: Pressure | None) -> Move:
    """Moves come lowest rung first, so a tie goes to the lower risk."""
    return max(moves, key=lambda move: chance_with(cast, who, move.thing, charge, pressure))


def gain(
    t: Table, fighters: Sequence[int], track: str, change: int, why: Callable[[str], Message] | None = None
) -> None:
    """`why` gives a sentence for the log, from a fighter's name."""
    before = t.tracks
    _shift(t, fighters, track, change)
    for who in fighters if t.logging else ():
        if why:
            t.add(why(t.names[who]))
        figures = getattr(before[who], track), getattr(t.tracks[who], track)
        t.add(_track_message(t.names[who], named(track), *figures))


def _shift(t: Table, fighters: Sequence[int], track: str, change: int) -> None:
    tracks = list(t.tracks)
    for who in fighters:
        tracks[who] = _shifted(tracks[who], track, change)
    t.tracks = tuple(tracks)


@lru_cache(maxsize=1024)
def _shifted(tracks: Tracks, track: str, change: int) -> Tracks:
    return tracks._replace(**{track: max(0, min(getattr(tracks, track) + change, MOST_HELD))})


def _track_message(name: str, track: Message, before: int, after: int) -> Message:
    if after == before:
        return msg("{name}'s {track} stays at {after}.", name=name, track=track, after=after)
    return msg("{name}'s {track}: {before} → {after}.", name=name, track=track, before=before, after=after)


def _rate(t: Table, points: int) -> None:
    t.tally("rating", points)
    if t.logging:
        t.add(msg("Rating {points}.", points=later(signed, points)))

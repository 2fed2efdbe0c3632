"""The exchange: checks, blocks and counters, up the ladder until someone fails."""

from functools import lru_cache
from typing import NamedTuple, TypeAlias

from combatkit import engine
from combatkit.engine import (
    PASS,
    Cast,
    Choice,
    Move,
    Objection,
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


class Check(Step):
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

    def _with(self, unasked: tuple[int, ...], further: int, opponent: bool, others: int) -> "Check":
        return Check(self.who, self.target, self.title, self.pressure, unasked, further, opponent, others)

    def ask(self, t: Table) -> Choice | Roll:
        if (blocker := self._blocker(t)) is None:
            return self.roll(t)
        return _block(blocker, t.names[self.who], self.title)

    def plain(self, t: Table, choice: Choice) -> Move:
        return BLOCK if t.sides[self.who] != t.sides[choice.who] else PASS

    def chose(self, t: Table, move: Move) -> None:
        blocker, opponent, others = self._blocker(t), self.opponent_blocks, self.other_blocks
        assert blocker is not None
        unasked = self.unasked[self.unasked.index(blocker) + 1 :]
        if blocks := move.word == "block":
            t.set(blocker, block=t.tracks[blocker].block - 1)
            opponent, others = opponent or blocker == self.target, others + (blocker != self.target)
        after = Check(
            self.who, self.target, self.title, self.pressure, unasked, self.further, opponent, others
        )
        if blocks and t.logging:
            self._tell_of_block(t, blocker, after.roll(t).risk)
        t.then(after)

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
            t.then(self._with((), self.further - 1, self.opponent_blocks, self.other_blocks))
        else:
            t.then(Wound(self.who, 1, self.target, ("H12",)))

    def _succeed(self, t: Table, set_off: bool) -> None:
        ability, title = self.ability(t), named(self.title)
        if set_off:
            self._after_effect(t, ability)
        if ability.rung == KILLER_RUNG:
            t.say(
                msg("{ability} is a killer trick, which nobody can counter.", ability=title),
                rulebook.KILLER_DAMAGE,
            )
            _rate(t, 10)
            t.then(Wound(self.target, 1, self.who, ("H12",)))
            return
        rung = self.roll(t).risk if t.rules.ladder == "raised" else ability.rung
        pressure = pressure_of(ability, rung, t.tracks[self.who].charge > t.tracks[self.target].charge)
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
        t.then(Counter(self.target, self.who, pressure))

    def _after_effect(self, t: Table, ability: Ability) -> None:
        effect, level = ability.does, ability.level
        changes = (
            (self.who, "block", effect.own_block * level),
            (self.who, "charge", MOST_HELD if effect.fills_charge else effect.own_charge * level),
            (self.target, "charge", effect.their_charge * level),
        )
        for who, track, change in changes:
            if change:
                t.say(msg("{ability} takes effect.", ability=named(self.title)), "H13")
                gain(t, who, track, change)


def declared(
    cast: Cast, order: tuple[int, ...], who: int, target: int, title: str, pressure: Pressure | None
) -> Check:
    ability = cast.sheets[who].by_title[title]
    others = tuple([other for other in order if other != who])
    return Check(who, target, title, pressure, others, ability.does.further_checks * ability.level)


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
        t.agenda = (check._with((), check.further, opponent_blocks, other_blocks),)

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
    sheet = cast.sheets[who]
    return check_roll(
        who,
        sheet,
        sheet.by_title[title],
        cast.rules,
        charge=charge,
        pressure=pressure,
        opponent_blocks=opponent,
        other_blocks=others,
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
    # Rounded, so that abilities with the same chance tie.
    return round(
        chance_to_pass(cast, at_check(cast, who, title, charge, pressure, opponent_blocks, other_blocks)), 12
    )


@lru_cache(maxsize=4096)
def surest(cast: Cast, who: int, charge: int, moves: tuple[Move, ...], pressure: Pressure | None) -> Move:
    """Moves come lowest rung first, so a tie goes to the lower risk."""
    return max(moves, key=lambda move: chance_with(cast, who, move.thing, charge, pressure))


def gain(t: Table, who: int, track: str, change: int) -> None:
    before = getattr(t.tracks[who], track)
    after = max(0, min(before + change, MOST_HELD))
    if after != before:
        t.set(who, **{track: after})
    if t.logging:
        t.add(_track_message(t.names[who], named(track), before, after))


def _track_message(name: str, track: Message, before: int, after: int) -> Message:
    if after == before:
        return msg("{name}'s {track} stays at {after}.", name=name, track=track, after=after)
    return msg("{name}'s {track}: {before} → {after}.", name=name, track=track, before=before, after=after)


def _rate(t: Table, points: int) -> None:
    t.tally("rating", points)
    t.add(msg("Rating {points}.", points=later(signed, points)))

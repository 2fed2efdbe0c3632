"""A round, step by step: initiative, turns, and the exchange of checks."""

from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple, TypeAlias

from combatkit import engine
from combatkit.engine import PASS, Choice, Cite, Move, Objection, Reading, Roll, Step, Turn, Wound
from combatkit.engine.core.cast import Cast
from combatkit.systems.hell import rulebook
from combatkit.systems.hell.rules.check import (
    TWO_DICE,
    CheckRoll,
    Pressure,
    chance_to_pass,
    check_roll,
    closed_because,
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

CHARGE, BLOCK = Move("charge"), Move("block")


class Initiative(engine.Initiative):
    dice = TWO_DICE
    rank_by_rank = True

    def cites(self) -> tuple[Cite, ...]:
        return (rulebook.TIES if self.again else "H2",)

    def announce(self, t: Table) -> None:
        t.say(f"The order of play is {', then '.join(t.names[who] for who in t.order)}.", "H1", "H2")

    def settled(self, t: Table) -> None:
        t.then(*(Act(who) for who in t.order))


class Act(Turn):
    def _later(self, t: Table) -> list[int]:
        return [who for who in t.order[t.order.index(self.who) + 1 :] if who not in t.out]

    def ask(self, t: Table) -> Choice:
        charge = self.legal(t, [CHARGE])
        prompt = "Charge, or open an attack." if charge else "The last in the order must attack."
        return Choice(self.who, charge + _attacks(t.cast, self.who, tuple(t.enemies(self.who))), prompt)

    def objection(self, t: Table, move: Move) -> Objection | None:
        if move == CHARGE and not self._later(t):
            return Objection(f"{t.names[self.who]} is last in the order, and so may not charge.", "H3")
        return _rung_objection(t.sheets[self.who], move, None) if move.word == "attack" else None

    def plain(self, t: Table, choice: Choice) -> Move:
        if CHARGE in choice.moves and t.tracks[self.who].charge < MOST_HELD:
            return CHARGE
        target = t.enemies(self.who)[0]
        moves = tuple(move for move in choice.moves if move.target == target)
        return _surest(t.cast, self.who, t.tracks[self.who].charge, moves, None)

    def chose(self, t: Table, move: Move) -> None:
        name = t.names[self.who]
        if move.target is None:
            full = t.tracks[self.who].charge == MOST_HELD
            t.say(f"{name} charges.", rulebook.FULL_CHARGE if full else "H3")
            _gain(t, self.who, "charge", 1)
            return
        t.say(f"{name} attacks {t.names[move.target]} with {move.thing}.", "H4", "H7")
        for who in self._later(t):
            t.add(f"{t.names[who]} loses the turn.")
            _gain(t, who, "block", 1)
        t.cancel(lambda step: isinstance(step, Act))
        t.then(_declared(t, self.who, move.target, move.thing, None))


class Counter(Step):
    who: int
    target: int
    pressure: Pressure

    def ask(self, t: Table) -> Choice | None:
        moves = self.legal(t, (Move("counter", thing=title) for title in t.sheets[self.who].by_title))
        return Choice(self.who, moves, f"Counter {self.pressure.ability}.") if moves else None

    def objection(self, t: Table, move: Move) -> Objection | None:
        if move.word != "counter":
            return Objection(f"{t.names[self.who]} must counter {self.pressure.ability}.", "H9")
        return _rung_objection(t.sheets[self.who], move, self.pressure)

    def plain(self, t: Table, choice: Choice) -> Move:
        return _surest(t.cast, self.who, t.tracks[self.who].charge, choice.moves, self.pressure)

    def chose(self, t: Table, move: Move) -> None:
        sheet = t.sheets[self.who]
        t.say(f"{t.names[self.who]} counters with {move.thing}.", "H9")
        t.add(route_text(routes(sheet, self.pressure.skill, sheet.by_title[move.thing])), "H10")
        t.then(_declared(t, self.who, self.target, move.thing, self.pressure))

    def run(self, t: Table) -> None:
        rungs = listed(open_rungs(self.pressure), "or")
        t.say(f"{t.names[self.who]} has no ability of risk {rungs} to counter with.", rulebook.NO_ANSWER)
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
        charge, blocks = t.tracks[self.who].charge, (self.opponent_blocks, self.other_blocks)
        return _roll(t.cast, self.who, self.title, charge, self.pressure, *blocks)

    def _blocker(self, t: Table) -> int | None:
        return next((who for who in self.unasked if who not in t.out and t.tracks[who].block), None)

    def ask(self, t: Table) -> Choice | Roll:
        if (blocker := self._blocker(t)) is None:
            return self.roll(t)
        return Choice(blocker, (BLOCK, PASS), f"Spend a block on {t.names[self.who]}'s {self.title}?")

    def plain(self, t: Table, choice: Choice) -> Move:
        return BLOCK if self.who in t.enemies(choice.who) else PASS

    def chose(self, t: Table, move: Move) -> None:
        blocker = self._blocker(t)
        assert blocker is not None
        after = replace(self, unasked=self.unasked[self.unasked.index(blocker) + 1 :])
        if move == BLOCK:
            t.set(blocker, block=t.tracks[blocker].block - 1)
            if blocker == self.target:
                after = replace(after, opponent_blocks=True)
            else:
                after = replace(after, other_blocks=self.other_blocks + 1)
            before, now = self.roll(t).risk, after.roll(t).risk
            t.say(f"{t.names[blocker]} spends a block, and has {t.tracks[blocker].block} left.", "H6")
            if now > before:
                t.add(f"The risk of {self.title} rises: {before} → {now}.")
            else:
                t.add(f"{self.title} ignores it.", rulebook.SPENT_BLOCK)
        t.then(after)

    def rolled(self, t: Table, reading: Reading) -> None:
        if reading.outcome in ("critical", "fumble"):
            _rate(t, 10 if reading.passed else -20)
        if reading.passed:
            self._succeed(t, set_off=reading.value)
        elif reading.outcome == "failure" and self.further:
            t.add(f"{self.title} tries again.", rulebook.FURTHER_CHECKS)
            t.then(replace(self, further=self.further - 1, unasked=()))
        else:
            t.then(Wound(self.who, 1, self.target, ("H12",)))

    def _succeed(self, t: Table, set_off: bool) -> None:
        ability = self.ability(t)
        if set_off:
            self._after_effect(t, ability)
        if ability.rung == KILLER_RUNG:
            t.say(f"{self.title} is a killer trick, which nobody can counter.", rulebook.KILLER_DAMAGE)
            _rate(t, 10)
            t.then(Wound(self.target, 1, self.who, ("H12",)))
            return
        rung = self.roll(t).risk if t.rules.ladder == "raised" else ability.rung
        pressure = pressure_of(ability, rung, t.tracks[self.who].charge > t.tracks[self.target].charge)
        for figure, part in ((pressure.risk, "risk"), (pressure.total, "total")):
            if figure:
                t.say(f"{self.title} puts {signed(figure)} on the {part} of the counter.", "H13")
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
                t.say(f"{self.title} takes effect.", "H13")
                _gain(t, who, track, change)


def _declared(t: Table, who: int, target: int, title: str, pressure: Pressure | None) -> Check:
    ability = t.sheets[who].by_title[title]
    others = tuple(other for other in t.order if other != who)
    return Check(who, target, title, pressure, others, ability.does.further_checks * ability.level)


def _rung_objection(sheet: Sheet, move: Move, pressure: Pressure | None) -> Objection | None:
    rung = sheet.by_title[move.thing].rung
    if why := closed_because(rung, pressure):
        return Objection(f"{move.thing} has risk {rung}, which is {why}.", "H9" if pressure else "H7")
    return None


# In a crowd, positions seldom recur, but the questions that these three answer do.
@lru_cache(maxsize=1024)
def _attacks(cast: Cast, who: int, enemies: tuple[int, ...]) -> tuple[Move, ...]:
    sheet = cast.sheets[who]
    moves = (Move("attack", target, title) for target in enemies for title in sheet.by_title)
    return tuple(move for move in moves if not _rung_objection(sheet, move, None))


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
def _surest(cast: Cast, who: int, charge: int, moves: tuple[Move, ...], pressure: Pressure | None) -> Move:
    """Moves come lowest rung first, so a tie goes to the lower risk."""

    def chance(move: Move) -> float:
        roll = _roll(cast, who, move.thing, charge, pressure, False, 0)
        return float(chance_to_pass(roll, cast.sheets[who].by_title[move.thing]))

    return max(moves, key=chance)


def _gain(t: Table, who: int, track: str, change: int) -> None:
    before = getattr(t.tracks[who], track)
    after = max(0, min(before + change, MOST_HELD))
    t.set(who, **{track: after})
    t.add(
        f"{t.names[who]}'s {track}" + (f": {before} → {after}." if after != before else f" stays at {after}.")
    )


def _rate(t: Table, points: int) -> None:
    t.tally("rating", points)
    t.add(f"Rating {signed(points)}.")

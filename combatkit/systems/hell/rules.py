"""A round, step by step: initiative, turns, and the exchange of checks."""

from dataclasses import replace
from typing import NamedTuple, TypeAlias

from combatkit import engine
from combatkit.engine import PASS, Choice, Move, Objection, Reading, Roll, Step, Turn, Wound
from combatkit.systems.hell import rulebook
from combatkit.systems.hell.check import (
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


Order: TypeAlias = tuple[int, ...]
Table: TypeAlias = engine.Table[Sheet, Tracks, Order, HouseRules]

CHARGE, BLOCK = Move("charge"), Move("block")


class Initiative(Step):
    ranks: tuple[tuple[int, ...], ...]
    """The order so far. A rank of several fighters is still to be settled."""
    scores: tuple[tuple[int, int], ...] = ()
    again: bool = False

    def _unsettled(self, t: Table) -> list[int]:
        ranks = ([who for who in rank if who not in t.out] for rank in self.ranks)
        return next((rank for rank in ranks if len(rank) > 1), [])

    def _thrower(self, t: Table) -> int | None:
        scores = dict(self.scores)
        return next((who for who in self._unsettled(t) if who not in scores), None)

    def ask(self, t: Table) -> Roll | None:
        if (who := self._thrower(t)) is None:
            return None
        cite = rulebook.TIES if self.again else "H2"
        return Roll(who=who, name="initiative", dice=TWO_DICE, cites=(cite,), unprompted=True)

    def rolled(self, t: Table, reading: Reading) -> None:
        who = self._thrower(t)
        assert who is not None
        t.then(replace(self, scores=(*self.scores, (who, reading.value))))

    def run(self, t: Table) -> None:
        if tied := self._unsettled(t):
            scores = dict(self.scores)
            best_first = sorted({scores[who] for who in tied}, reverse=True)
            split = [tuple(who for who in tied if scores[who] == score) for score in best_first]
            place = next(n for n, rank in enumerate(self.ranks) if tied[0] in rank)
            t.then(Initiative((*self.ranks[:place], *split, *self.ranks[place + 1 :]), again=True))
            return
        t.board = tuple(who for rank in self.ranks for who in rank if who not in t.out)
        t.say(f"The order of play is {', then '.join(t.names[who] for who in t.board)}.", "H1", "H2")
        t.then(*(Act(who) for who in t.board))


class Act(Turn):
    def _later(self, t: Table) -> list[int]:
        return [who for who in t.board[t.board.index(self.who) + 1 :] if who not in t.out]

    def ask(self, t: Table) -> Choice:
        titles = t.sheets[self.who].by_title
        attacks = (Move("attack", target, title) for target in t.enemies(self.who) for title in titles)
        prompt = "Charge, or open an attack." if self._later(t) else "The last in the order must attack."
        return Choice(self.who, self.legal(t, (CHARGE, *attacks)), prompt)

    def objection(self, t: Table, move: Move) -> Objection | None:
        if move == CHARGE and not self._later(t):
            return Objection(f"{t.names[self.who]} is last in the order, and so may not charge.", "H3")
        return _rung_objection(t, self.who, move, None) if move.word == "attack" else None

    def plain(self, t: Table, choice: Choice) -> Move:
        if CHARGE in choice.moves and t.tracks[self.who].charge < MOST_HELD:
            return CHARGE
        target = t.enemies(self.who)[0]
        return _surest(t, self.who, [move for move in choice.moves if move.target == target], None)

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
        return _rung_objection(t, self.who, move, self.pressure)

    def plain(self, t: Table, choice: Choice) -> Move:
        return _surest(t, self.who, list(choice.moves), self.pressure)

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
        return check_roll(
            self.who,
            t.sheets[self.who],
            self.ability(t),
            t.rules,
            charge=t.tracks[self.who].charge,
            pressure=self.pressure,
            opponent_blocks=self.opponent_blocks,
            other_blocks=self.other_blocks,
        )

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
    others = tuple(other for other in t.board if other != who)
    return Check(who, target, title, pressure, others, ability.does.further_checks * ability.level)


def _rung_objection(t: Table, who: int, move: Move, pressure: Pressure | None) -> Objection | None:
    rung = t.sheets[who].by_title[move.thing].rung
    if why := closed_because(rung, pressure):
        return Objection(f"{move.thing} has risk {rung}, which is {why}.", "H9" if pressure else "H7")
    return None


def _surest(t: Table, who: int, moves: list[Move], pressure: Pressure | None) -> Move:
    """Moves come lowest rung first, so a tie goes to the lower risk."""
    sheet, charge = t.sheets[who], t.tracks[who].charge

    def chance(move: Move) -> float:
        ability = sheet.by_title[move.thing]
        roll = check_roll(who, sheet, ability, t.rules, charge=charge, pressure=pressure)
        return float(chance_to_pass(roll, ability))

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

"""What each turn of a duel can lead to, whatever the chakra and health: found by trying it on the rules.

A move is tried with just the chakra that it costs, so any that is there at the next turn has been gathered.
"""

from collections import defaultdict
from functools import lru_cache
from math import prod
from operator import le
from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from combatkit.engine import PASS, Cast, Choice, Harm, Harmed, Move, Position, Roll, Stop, machine, readings
from combatkit.systems.shinobi.rules.exchange import Blow, Defend, cover_of, damage_of, defences
from combatkit.systems.shinobi.rules.posts import CONCENTRATE
from combatkit.systems.shinobi.rules.ranks import HEIGHT
from combatkit.systems.shinobi.rules.state import Table, Tracks, paid_for, prices
from combatkit.systems.shinobi.sheet import Technique
from combatkit.systems.shinobi.tactics.blows import attack_totals, chance_to_hold

MOST_CASES = 6_000
MOST_WAYS_TO_LAST = 9
"""Each is more footings. Past it, only one technique a fighter is seen to last, and for one round."""


class Footing(NamedTuple):
    """All that a choice depends on, but for chakra and health."""

    attacker: int
    tracks: tuple[Tracks, ...]


class Outcome(NamedTuple):
    """How things stand at the next turn."""

    footing: Footing
    gathered: tuple[int, ...]
    damage: int = 0
    spent: int = 0
    """On the defence."""


Chances: TypeAlias = dict[Outcome, float]


class Exchange(NamedTuple):
    """What follows an action that has been paid for."""

    defences: tuple[Move, ...]
    """Only a pass, if the target has no choice. There is then only one total, too."""
    totals: dict[int, float]
    outcomes: tuple[Outcome, ...]
    chances: NDArray[np.float64]
    """By defence, total and outcome."""


class Action(NamedTuple):
    cost: int
    exchange: Exchange


class Turns:
    """Every footing that a duel can come to without the GM, unless there are too many cases."""

    def __init__(self, cast: Cast) -> None:
        self.cast = cast
        self.actions: dict[Footing, dict[Move, Action]] = {}
        self.exchanges: dict[tuple[Footing, str], Exchange] = {}
        """By the footing once an attack is paid for, and the thing that it is made with."""
        self.cases = 0
        """Of a footing, an action, a total and a defence."""
        lasting = [[each for each in sheet.techniques if each.lasts] for sheet in cast.sheets]
        self.sees_all = prod(each.lasts + 2 for own in lasting for each in own) <= MOST_WAYS_TO_LAST
        self._seen = [None if self.sees_all else _strongest(own) for own in lasting]
        self._starts: dict[Footing, Position] = {}
        self._known: dict[Position, Chances] = {}
        self._outcomes(machine.start(cast))
        while self.is_whole and (new := [each for each in self._starts if each not in self.actions]):
            self.actions[new[0]] = self._actions(new[0].attacker, self._starts[new[0]])
        self._known.clear()

    @property
    def is_whole(self) -> bool:
        return self.cases <= MOST_CASES

    def footing(self, attacker: int, tracks: tuple[Tracks, ...]) -> Footing:
        return Footing(attacker, tuple(map(_bare, tracks, self._seen)))

    def _actions(self, who: int, position: Position) -> dict[Move, Action]:
        t = Table(self.cast, position)
        t.set(who, chakra=t.sheets[who].most_chakra)
        choice = t.agenda[0].ask(t)
        assert isinstance(choice, Choice)
        attacks = [Move("attack", 1 - who, thing) for thing in _worth_using(self.cast, who)]
        actions = {}
        for move in (*attacks, CONCENTRATE):
            if move in choice.moves and self.is_whole:
                cost, stop = self._paying(position, who, move)
                exchange = _unanswered(self._outcomes(stop)) if move == CONCENTRATE else self._attack(stop)
                actions[move] = Action(cost, exchange)
                self.cases += len(exchange.defences) * len(exchange.totals)
        return actions

    def _attack(self, stop: Stop) -> Exchange:
        assert isinstance(stop.question, Roll)
        totals: dict[int, float] = defaultdict(float)
        answers: dict[Move, dict[int, Chances]] = defaultdict(dict)
        for reading, chance in readings(stop.question).items():
            position = machine.answer(self.cast, stop.position, reading).position
            if not isinstance(step := position.agenda[0], Defend):
                return _unanswered(self._outcomes(stop))
            totals[step.total] += float(chance)
            for move in _worth_trying(self.cast, step.blows[0]):
                cost, answered = self._paying(position, step.who, move)
                found = self._outcomes(answered).items()
                answers[move][step.total] = {each._replace(spent=cost): share for each, share in found}
            ((who, thing),) = step.blows
        exchange = self.exchanges[self.footing(who, position.tracks), thing] = _exchange(totals, answers)
        return exchange

    def _paying(self, position: Position, who: int, move: Move) -> tuple[int, Stop]:
        t = Table(self.cast, position)
        cost = prices(self.cast, who, t.tracks[who].lasting).get(move.thing, 0)
        t.set(who, chakra=cost)
        return cost, machine.answer(self.cast, t.position(), move)

    def _outcomes(self, stop: Stop) -> Chances:
        """Up to the next choice. Nobody falls, since the table of leads sees to that."""
        position, question = stop
        if isinstance(question, Choice):
            footing = self.footing(question.who, position.tracks)
            if footing not in self._starts:
                self._starts[footing] = position._replace(tracks=footing.tracks)
            return {Outcome(footing, tuple([each.chakra for each in position.tracks])): 1}
        if found := self._known.get(position):
            return found
        found = self._known[position] = defaultdict(float)
        if isinstance(question, Harm):
            after = self._outcomes(machine.answer(self.cast, position, Harmed(False, 0)))
            found |= {each._replace(damage=question.amount): chance for each, chance in after.items()}
        elif isinstance(question, Roll):
            for reading, share in readings(question).items():
                for each, chance in self._outcomes(machine.answer(self.cast, position, reading)).items():
                    found[each] += float(share) * chance
        return found


def _strongest(techniques: list[Technique]) -> str:
    return max(((HEIGHT[each.rank], each.name) for each in techniques), default=(0, ""))[1]


@lru_cache(maxsize=4096)
def _bare(tracks: Tracks, seen: str | None) -> Tracks:
    bare = tracks._replace(chakra=0, warnings=0)
    if seen is None:
        return bare
    return bare._replace(lasting=tuple([(name, min(left, 1)) for name, left in bare.lasting if name == seen]))


def _unanswered(chances: Chances) -> Exchange:
    return _exchange({0: 1}, {PASS: {0: chances}})


def _exchange(totals: dict[int, float], answers: dict[Move, dict[int, Chances]]) -> Exchange:
    outcomes = tuple({each: None for own in answers.values() for found in own.values() for each in found})
    chances = [
        [[own[total].get(each, 0) for each in outcomes] for total in totals] for own in answers.values()
    ]
    return Exchange(tuple(answers), dict(totals), outcomes, np.array(chances, float))


@lru_cache(maxsize=256)
def _worth_using(cast: Cast, who: int) -> tuple[str, ...]:
    """The surest simple attack, and then the techniques. So the order of typing settles no tie."""

    def surest(thing: str) -> tuple[float, str]:
        totals = attack_totals(cast, (Blow(who, thing),))
        return -sum(total * chance for total, chance in totals.items()), thing

    sheet = cast.sheets[who]
    return min(("", *sheet.weapons), key=surest), *sorted(sheet.by_name, key=surest)


@lru_cache(maxsize=256)
def _worth_trying(cast: Cast, blow: Blow) -> tuple[Move, ...]:
    """The cheapest first, and without any defence that an earlier one matches in every way."""
    who, blows = 1 - blow.who, (blow,)
    sheet, costs = cast.sheets[who], prices(cast, who, ())

    def drawbacks(move: Move) -> tuple[float, ...]:
        fails = (1 - chance_to_hold(cast, who, move, total) for total in attack_totals(cast, blows))
        through = (damage_of(cast, blows, column).value for column in cover_of(cast, blows, who, move)[:2])
        return costs.get(move.thing, 0), *fails, *through

    kept: dict[Move, tuple[float, ...]] = {}
    moves = defences(cast, who, blows, paid_for(cast, who, sheet.most_chakra))
    for own, move in sorted((drawbacks(move), move) for move in moves):
        lasts = move.thing and sheet.by_name[move.thing].lasts
        if lasts or not any(all(map(le, other, own)) for other in kept.values()):
            kept[move] = own
    return tuple(kept)

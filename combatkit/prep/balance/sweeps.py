"""The chance to win as one figure changes."""

import re
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import islice, pairwise
from math import ceil, hypot
from typing import Any, NamedTuple

from combatkit.analysis.limits import ESTIMATE_FIGHTS, headline_error
from combatkit.analysis.odds import Odds
from combatkit.analysis.sampling.estimates import Hunch, Precision
from combatkit.analysis.tactics.names import Tactics
from combatkit.errors import InputError
from combatkit.messages import tr
from combatkit.prep.balance.dials import Dial
from combatkit.prep.balance.lineups import Plan
from combatkit.prep.balance.solving import Workers, budget_among
from combatkit.prep.balance.trials import trials
from combatkit.words import fold, quoted

MOST_VALUES = 500
NO_CHANGE = 0.0005
ROUNDING = 1e-9
ROUGH = 0.08
"""The error of a figure that only steers a search."""

_USUAL_DICE = ("1d4", "1d6", "1d8", "1d10", "1d12", "2d6", "2d8", "3d6")
# As `fold` leaves them, and so with no accents.
_FROM, _TO = "from|de|del|desde|от|с", r"to|a|al|hasta|jusqu'a|до|по|から|\.\.\.?|[-–—~〜]"
_BY = "by|step|par|par pas de|cada|de(?= [0-9]+ en)|с шагом|шаг|через"
_SPAN = re.compile(
    rf"(?:(?:{_FROM}) )?(-?\d{{1,6}})\+? ?(?:{_TO}) ?(-?\d{{1,6}})\+?(?:まで)?"
    rf"(?:(?:,? (?:{_BY}) |[ 、]?(?=\d+(?:刻み|ずつ))(?<!\d))([1-9]\d{{0,5}})(?: en \3|刻み|ずつ)?)?"
)
_USUAL_STEPS = 12
_MOST_VALUES_IN_FULL, _WIDER = 8, 0.01
_TRIALS_WATCHED, _MOST_MOVES_WATCHED = 200, 4_000


class Point(NamedTuple):
    value: Any
    plan: Plan
    odds: Odds
    rough: bool = False
    """Simulated only far enough to steer a search."""

    @property
    def win(self) -> float:
        return self.odds[self.plan.first.side]


class Idleness(NamedTuple):
    """The figure changed nothing in so many fights, played with the same dice at its extremes."""

    fights: int
    thing: str
    """The weapon or ability that it belongs to, if no move named that."""


@dataclass(frozen=True)
class Curve:
    dial: Dial
    tactics: Tactics
    points: list[Point]
    idle: Idleness | None = None

    @property
    def numeric(self) -> bool:
        return all(type(point.value) is int for point in self.points)

    @property
    def exact(self) -> bool:
        return all(point.odds.exact for point in self.points)

    @property
    def steady(self) -> bool:
        """Whether the chance only rises, or only falls, as far as the errors let one tell."""
        steps = [(b.win - a.win, a.odds.error + b.odds.error + ROUNDING) for a, b in pairwise(self.points)]
        return all(step > -error for step, error in steps) or all(step < error for step, error in steps)

    @property
    def level(self) -> bool:
        """Whether no two points differ by more than their error."""
        low, high = (pick(self.points, key=lambda point: point.win) for pick in (min, max))
        return (
            len(self.points) > 1 and high.win - low.win < hypot(low.odds.error, high.odds.error) + NO_CHANGE
        )

    def tried(self, value: object) -> Point | None:
        return next((point for point in self.points if point.value == value), None)


def sweep(dial: Dial, values: object, workers: Workers, for_a_headline: bool = False) -> Curve:
    """The present value goes ahead, to find out whether the others can be solved, and how dear they are.

    A long curve of dear fights is read for its shape, so unless one of its points is to be a headline, they
    may have a slightly wider error.
    """
    plans = plans_for(dial, values)
    pilot, exact = dial.now if dial.now in plans else list(plans)[len(plans) // 2], budget_among(len(plans))
    curve = solved(Curve(dial, workers.tactics, []), {pilot: plans[pilot]}, workers, exact)
    is_dear = 0 < (curve.points[0].odds.fights or 0) < ESTIMATE_FIGHTS
    coarse = is_dear and len(plans) > _MOST_VALUES_IN_FULL and not for_a_headline
    error = headline_error(len(dial.plan.first.cast.names)) + _WIDER if coarse else None
    others = {value: plan for value, plan in plans.items() if value != pilot}
    curve = solved(curve, others, workers, exact, error)
    in_order = [point for value in plans if (point := curve.tried(value))]
    return explained(curve if curve.numeric else replace(curve, points=in_order))


def plans_for(dial: Dial, values: object) -> dict[Any, Plan]:
    """A value that the user gave must be allowed. Of the usual ones, any that is not is passed over."""
    if values is None:
        if not (usual := allowed(dial, _usual_values(dial))):
            raise InputError(tr("Say which values of {figure} to try, with values=[…].", figure=dial.title))
        return usual
    plans = {}
    for typed in _listed_values(dial, values):
        try:
            value = dial.read(typed)
            plans[value] = dial.at(value)
        except InputError as refusal:
            fault = tr("{figure} cannot be {value}.", figure=dial.title, value=quoted(typed))
            raise InputError(f"{fault} {refusal}") from None
    return plans


def allowed(dial: Dial, values: Iterable[object]) -> dict[Any, Plan]:
    plans = {}
    for value in values:
        with suppress(InputError):
            plans[value] = dial.at(value)
    return plans


def solved(
    curve: Curve, plans: dict[Any, Plan], workers: Workers, exact: float, error: Precision = None
) -> Curve:
    """With these values added, or worked out anew.

    Once a value has had to be simulated, the others are spared the attempt to solve them.
    """
    exact *= curve.exact
    points = {point.value: point for point in curve.points}
    answers = workers.solve(list(plans.values()), error, exact)
    for (value, plan), answer in zip(plans.items(), answers, strict=True):
        if isinstance(answer, str):
            raise InputError(
                tr("With {figure} at {value}: {fault}", figure=curve.dial.title, value=value, fault=answer)
            )
        rough = not answer.known if isinstance(error, Hunch) else error == ROUGH and not answer.exact
        points[value] = Point(value, plan, answer, rough)
    curve = replace(curve, points=list(points.values()))
    return replace(curve, points=[points[value] for value in sorted(points)]) if curve.numeric else curve


def explained(curve: Curve) -> Curve:
    """A level curve with its cause, if that is that the figure never comes into play."""
    if not curve.level or curve.tactics.has_best:
        return curve
    extremes = (curve.points[0], curve.points[-1]) if curve.numeric else curve.points
    dial, fights, moves, named = curve.dial, 0, 0, False
    for together in islice(
        zip(*(trials(each.plan, curve.tactics) for each in extremes), strict=False), _TRIALS_WATCHED
    ):
        stories = [[(leg.moves, leg.ending.life, leg.ending.rounds) for leg in legs] for legs in together]
        if any(story != stories[0] for story in stories):
            return curve
        for leg in together[0]:
            named |= any(
                move.thing == dial.thing and dial.owns(leg.cast.names[who]) for who, move in leg.moves
            )
            fights, moves = fights + 1, moves + len(leg.moves)
        if moves > _MOST_MOVES_WATCHED:
            break
    return replace(curve, idle=Idleness(fights, "" if named else dial.thing))


def _usual_values(dial: Dial) -> Iterable[object]:
    own = () if dial.now is None else (dial.now,)
    match dial.shape.kind:
        case "number":
            now = 10 if dial.centre is None else dial.centre
            low, high = min(0, 2 * now), max(2 * now, now + (3 if dial.is_count else 5))
            step = ceil((high - low) / _USUAL_STEPS)
            # Many figures start at 1, not 0.
            return sorted({*range(low, high + 1, step), 1, *(() if dial.centre is None else (now,))})
        case "flag":
            return False, True
        case "dice":
            return dict.fromkeys((*_USUAL_DICE, *own))
    return dial.shape.words


def _listed_values(dial: Dial, typed: Any) -> list[object]:
    if isinstance(typed, str):
        if dial.shape.kind == "number" and (span := _SPAN.fullmatch(fold(typed[:50]))):
            low, high = sorted((int(span[1]), int(span[2])))
            typed = range(low, high + 1, int(span[3] or 1))
        else:
            typed = [part.strip() for part in re.split("[,;、，]", typed) if part.strip()]
    values = list(islice(typed, MOST_VALUES + 1)) if isinstance(typed, Iterable) else [typed]
    if not 0 < len(values) <= MOST_VALUES:
        raise InputError(
            tr('Give from 1 to {most} values, as in [1, 2, 3] or "10 to 50 by 5".', most=MOST_VALUES)
        )
    return values

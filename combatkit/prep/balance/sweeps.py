"""The chance to win as one figure changes, and the value that comes nearest a wanted chance."""

import re
from bisect import bisect_left
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from itertools import islice, pairwise
from math import ceil
from typing import Any, NamedTuple

from combatkit.analysis.odds import Odds
from combatkit.engine.sheets.fields import whole_number, yes_or_no
from combatkit.errors import InputError
from combatkit.prep.balance import limits
from combatkit.prep.balance.dials import Dial
from combatkit.prep.balance.lineups import Lineup
from combatkit.prep.balance.solving import Solver
from combatkit.words import fold, quoted

NEAR = 0.05
"""A chance this close to the wanted one counts as reaching it."""

_USUAL_DICE = ("1d4", "1d6", "1d8", "1d10", "1d12", "2d6", "2d8", "3d6")
_SPAN = re.compile(r"(-?\d{1,6}) ?(?:to|\.\.|[-–]) ?(-?\d{1,6})(?: (?:by|step) ([1-9]\d{0,5}))?")
_USUAL_STEPS = 12
_MOST_WIDENINGS = 4
_LEVEL = 0.005
_ROUNDING = 1e-9


class Point(NamedTuple):
    value: Any
    lineup: Lineup
    odds: Odds

    @property
    def win(self) -> float:
        return self.odds[self.lineup.side]


@dataclass(frozen=True)
class Curve:
    dial: Dial
    points: list[Point]

    @property
    def numeric(self) -> bool:
        return self.dial.shape.kind == "number"

    @property
    def steady(self) -> bool:
        """Whether the chance only rises, or only falls, as far as the errors let one tell."""
        steps = [(b.win - a.win, a.odds.error + b.odds.error + _ROUNDING) for a, b in pairwise(self.points)]
        return all(step > -error for step, error in steps) or all(step < error for step, error in steps)

    def nearest(self, wanted: float) -> Point:
        """Of equals, the one that changes the sheet least."""
        now = self.dial.now

        def distance(point: Point) -> tuple[float, int]:
            change = abs(point.value - (now or 0)) if self.numeric else point.value != now
            return round(abs(point.win - wanted), 9), change

        return min(self.points, key=distance)

    def reaches(self, wanted: float) -> bool:
        return abs(self.nearest(wanted).win - wanted) <= NEAR + _ROUNDING

    def crossings(self, wanted: float) -> list[tuple[Point, Point]]:
        return [(a, b) for a, b in pairwise(self.points) if (a.win - wanted) * (b.win - wanted) < 0]


def read_chance(typed: object) -> float:
    """70, 0.7 and "70%" are all the same."""
    text = fold(str(typed)[:50]).replace(",", ".")
    with suppress(ValueError):
        number = float(text.removesuffix("%"))
        if 0 <= number <= 100:
            return number / 100 if number > 1 or text.endswith("%") else number
    raise InputError(f'A chance runs from 0 to 100%, as in 70, 0.7 or "70%", not {quoted(typed)}.')


def sweep(dial: Dial, values: object, solver: Solver) -> Curve:
    """A value that the user gave must be allowed. Of the usual ones, any that is not is passed over."""
    if values is None:
        curve = _extended(Curve(dial, []), _usual_values(dial), solver)
        if not curve.points:
            raise InputError(f"Say which values of {dial.label} to try, with values=[…].")
        return curve
    lineups = {}
    for value in _read_values(dial, values):
        try:
            lineups[value] = dial.at(value)
        except InputError as refusal:
            raise InputError(f"{dial.label} cannot be {quoted(value)}. {refusal}") from None
    return _solved(Curve(dial, []), lineups, solver)


def search(dial: Dial, values: object, wanted: float, solver: Solver) -> Curve:
    """Given values are all tried. Else the range widens while that helps, and gaps that matter are filled."""
    curve = sweep(dial, values, solver)
    if values is not None or not curve.numeric:
        return curve
    for _ in range(_MOST_WIDENINGS):
        if not curve.crossings(wanted):
            curve = _extended(curve, _beyond(curve, wanted), solver)
    curve = _extended(curve, _last_allowed(curve), solver)
    tried: set[int] = set()
    while untried := [value for value in _between(curve, wanted) if value not in tried]:
        tried.update(untried)
        curve = _extended(curve, untried, solver)
    return curve


def _beyond(curve: Curve, wanted: float) -> list[int]:
    """Values past the end that lies nearer the wanted chance, unless the chance has levelled off there."""
    first, last = curve.points[0], curve.points[-1]
    reach = max(last.value - first.value, 2)
    end, way = (first, -1) if abs(first.win - wanted) < abs(last.win - wanted) else (last, 1)
    nearby = [point.win for point in curve.points if abs(point.value - end.value) <= reach / 2]
    # A near certainty is level too, but need not stay so.
    levelled = len(nearby) > 2 and max(nearby) - min(nearby) < _LEVEL and NEAR < end.win < 1 - NEAR
    if levelled or abs(curve.nearest(wanted).win - wanted) < _LEVEL:
        return []
    return [end.value + way * (reach // 2), end.value + way * reach]


def _last_allowed(curve: Curve) -> Iterator[int]:
    """The limits that the sheet or the rules set, where one lies a little past the values tried."""

    def refused(value: int) -> bool:
        return not _allowed(curve.dial, [value])

    low, high = curve.points[0].value, curve.points[-1].value
    for past in (range(low - 1, 2 * low - high - 1, -1), range(high + 1, 2 * high - low + 1)):
        if 0 < (room := bisect_left(past, True, key=refused)) < len(past):
            yield past[room - 1]


def _between(curve: Curve, wanted: float) -> list[int]:
    """Halves the gaps around the wanted chance. A curve that turns back gets every gap filled."""
    values = [point.value for point in curve.points]
    if not curve.steady and values[-1] - values[0] < limits.VALUES:
        return [value for value in range(values[0], values[-1]) if value not in values]
    best, crossed = curve.nearest(wanted).value, {a.value for a, _ in curve.crossings(wanted)}
    return [(a + b) // 2 for a, b in pairwise(values) if b - a > 1 and (best in (a, b) or a in crossed)]


def _allowed(dial: Dial, values: Iterable[object]) -> dict[Any, Lineup]:
    lineups = {}
    for value in values:
        with suppress(InputError):
            lineups[value] = dial.at(value)
    return lineups


def _extended(curve: Curve, values: Iterable[object], solver: Solver) -> Curve:
    return _solved(curve, _allowed(curve.dial, values), solver)


def _solved(curve: Curve, lineups: dict[Any, Lineup], solver: Solver) -> Curve:
    points = list(curve.points)
    answers = solver.solve([lineup.cast for lineup in lineups.values()])
    for (value, lineup), answer in zip(lineups.items(), answers, strict=True):
        if isinstance(answer, str):
            raise InputError(f"With {curve.dial.label} at {value}: {answer}")
        points.append(Point(value, lineup, answer))
    return Curve(curve.dial, sorted(points, key=lambda point: point.value) if curve.numeric else points)


def _usual_values(dial: Dial) -> Iterable[object]:
    own = () if dial.now is None else (dial.now,)
    match dial.shape.kind:
        case "number":
            now = 10 if dial.now is None else dial.now
            low, high = min(0, 2 * now), max(2 * now, now + (3 if dial.is_count else 5))
            step = ceil((high - low) / _USUAL_STEPS)
            # Many figures start at 1, not 0.
            return sorted({*range(low, high + 1, step), 1, *own})
        case "flag":
            return False, True
        case "dice":
            return dict.fromkeys((*_USUAL_DICE, *own))
    return dial.shape.words


def _read_values(dial: Dial, typed: Any) -> list[object]:
    if isinstance(typed, str):
        if dial.shape.kind == "number" and (span := _SPAN.fullmatch(fold(typed[:50]))):
            low, high = sorted((int(span[1]), int(span[2])))
            typed = range(low, high + 1, int(span[3] or 1))
        else:
            typed = [part.strip() for part in typed.split(",") if part.strip()]
    values = list(islice(typed, limits.VALUES + 1)) if isinstance(typed, Iterable) else [typed]
    if not 0 < len(values) <= limits.VALUES:
        raise InputError(f'Give from 1 to {limits.VALUES} values, as in [1, 2, 3] or "10 to 50 by 5".')
    try:
        match dial.shape.kind:
            case "number":
                return [whole_number(value) for value in values]
            case "flag":
                return [yes_or_no(value) for value in values]
    except ValueError as error:
        raise InputError(f"Each value of {dial.label} {error}.") from None
    if not all(values := [str(value).strip() for value in values]):
        raise InputError(f"A value of {dial.label} cannot be empty.")
    return values

"""The value of one figure that comes nearest a wanted chance."""

from bisect import bisect_left
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import pairwise
from math import hypot, sqrt
from typing import Any

from combatkit.analysis.sampling.estimates import Hunch, Precision
from combatkit.errors import InputError
from combatkit.messages import tr
from combatkit.prep.balance.dials import Dial
from combatkit.prep.balance.solving import QUICKLY, Workers
from combatkit.prep.balance.sweeps import (
    MOST_VALUES,
    ROUGH,
    ROUNDING,
    Curve,
    Point,
    allowed,
    explained,
    plans_for,
    solved,
    sweep,
)
from combatkit.words import fold, quoted

NEAR = 0.05
"""A chance this close to the wanted one counts as reaching it."""

_MOST_WIDENINGS = 4
_MOST_GUESSES, _MOST_RETRIES = 8, 2
_LEVEL = 0.005
_NARROW = 4


@dataclass(frozen=True)
class Tuning:
    curve: Curve
    wanted: float

    def gap(self, point: Point) -> float:
        return abs(point.win - self.wanted)

    @cached_property
    def nearest(self) -> Point:
        """Of equals, the one that changes the sheet least. No change is made for a gain within the error."""
        dial = self.curve.dial

        def distance(point: Point) -> tuple[bool, float, int]:
            change = abs(point.value - (dial.centre or 0)) if self.curve.numeric else point.value != dial.now
            return point.rough, round(self.gap(point), 9), change

        best, now = min(self.curve.points, key=distance), self.curve.tried(dial.now)
        if now and self.gap(now) - self.gap(best) < max(now.odds.error, best.odds.error):
            return now
        return best

    @property
    def reached(self) -> bool:
        return self.gap(self.nearest) <= NEAR + ROUNDING

    @property
    def missed(self) -> bool:
        """Whether even the nearest value is known not to be near."""
        return self.gap(self.nearest) - self.nearest.odds.error > NEAR + ROUNDING

    @property
    def alike(self) -> list[Any]:
        """The values that the error does not tell apart from the nearest, itself among them."""
        best, points = self.nearest, self.curve.points
        if best.odds.exact:
            return [best.value]
        wins = {point.value: point.win for point in points}
        for a, b in pairwise(points) if self.curve.numeric else ():
            wins |= {value: _along(a, b, value) for value in range(a.value + 1, b.value)}
        room = self.gap(best) + best.odds.error
        alike = [value for value, win in wins.items() if abs(win - self.wanted) <= room]
        return sorted(alike) if self.curve.numeric else alike

    @property
    def crossings(self) -> list[tuple[Point, Point]]:
        pairs = pairwise(self.curve.points) if self.curve.numeric else ()
        return [(a, b) for a, b in pairs if (a.win - self.wanted) * (b.win - self.wanted) < 0]


def read_chance(typed: object) -> float:
    """70, 0.7 and "70%" are all the same."""
    text = fold(str(typed)[:50]).replace(",", ".")
    with suppress(ValueError):
        number = float(text.removesuffix("%"))
        if 0 <= number <= 100:
            return number / 100 if number > 1 or text.endswith("%") else number
    raise InputError(
        tr('A chance runs from 0 to 100%, as in 70, 0.7 or "70%", not {typed}.', typed=quoted(typed))
    )


def tune(dial: Dial, values: object, wanted: float, workers: Workers) -> Tuning:
    """Given values are all tried. Else the range widens while that helps, and then narrows."""
    if values is not None or dial.shape.kind != "number":
        return Tuning(sweep(dial, values, workers, for_a_headline=True), wanted)
    search, usual = _Search(Curve(dial, workers.tactics, []), wanted, workers), list(plans_for(dial, None))
    search.add([dial.centre if dial.centre in usual else usual[len(usual) // 2]], None)
    # Only a duel is solved so quickly that many values can be afforded.
    search.thorough = search.curve.exact and len(dial.plan.first.cast.names) == 2 and not dial.is_count
    search.add(usual if search.thorough else usual[:1], ROUGH)
    if not search.found.crossings:
        search.add(usual[-1:], ROUGH)
    search.widen()
    if search.thorough:
        search.fill_in()
    if not (search.thorough and search.curve.exact):
        search.close_in()
    return Tuning(explained(search.curve), wanted)


@dataclass
class _Search:
    curve: Curve
    wanted: float
    workers: Workers
    thorough: bool = False

    @property
    def found(self) -> Tuning:
        return Tuning(self.curve, self.wanted)

    def add(self, values: list[Any], error: Precision) -> bool:
        """False if every one of them is refused, or known that well already."""
        new = [v for v in values if not (point := self.curve.tried(v)) or (point.rough and error is None)]
        plans = allowed(self.curve.dial, new)
        self.curve = solved(self.curve, plans, self.workers, QUICKLY, error)
        return bool(plans)

    def widen(self) -> None:
        for _ in range(_MOST_WIDENINGS):
            if not self.found.crossings:
                self.add(self._beyond(), ROUGH)
        if self.thorough or not self.found.crossings:
            self.add(list(self._last_allowed()), ROUGH)

    def fill_in(self) -> None:
        """Halve the gaps around the wanted chance, or fill all in a curve that turns back."""
        while self.curve.exact:
            values, found = [point.value for point in self.curve.points], self.found
            if not self.curve.steady and values[-1] - values[0] < MOST_VALUES:
                between = list(range(values[0], values[-1]))
            else:
                best, crossed = found.nearest.value, {a.value for a, _ in found.crossings}
                between = [(a + b) // 2 for a, b in pairwise(values) if best in (a, b) or a in crossed]
            if not self.add(between, ROUGH):
                return

    def close_in(self) -> None:
        """Each guess gets fights until it is known to be off, or is fit for a headline."""
        hunch = Hunch(self.curve.dial.plan.first.side, self.wanted, ROUGH)
        for _ in range(_MOST_GUESSES):
            if self._is_near or not self.add(self._guess(), hunch):
                break
            self._drop_unclear()
        for _ in range(_MOST_RETRIES):
            if self._is_near or not self.add(self._may_be_nearer(), None):
                break

    @property
    def _is_near(self) -> bool:
        """No other value could be shown to be nearer, since its figure would have an error too."""
        best = self.found.nearest
        return self.found.gap(best) <= min(NEAR, sqrt(2) * best.odds.error)

    def _drop_unclear(self) -> None:
        """A rough figure that may lie on either side would only mislead the next guess."""
        first, *inner, last = self.curve.points
        clear = [point for point in inner if not point.rough or self.found.gap(point) > point.odds.error]
        self.curve = replace(self.curve, points=[first, *clear, last])

    def _may_be_nearer(self) -> list[int]:
        """The likeliest of the rough values, if any may be nearer than those that are known well."""
        gap, known = self.found.gap, self.found.gap(self.found.nearest)
        rough = sorted((point for point in self.curve.points if point.rough), key=gap)
        return [point.value for point in rough if gap(point) - point.odds.error < known][:1]

    def _guess(self) -> list[int]:
        """Where the line between two points meets the wanted chance, if a value lies between them."""
        centre = self.curve.dial.centre or 0
        if not (crossings := self.found.crossings):
            return []
        a, b = min(crossings, key=lambda pair: abs(pair[0].value + pair[1].value - 2 * centre))
        if b.value - a.value == 1:
            return []
        if b.value - a.value <= _NARROW:
            # So near, the curve is more steps than line: one more point of life may take one more blow.
            return [(a.value + b.value) // 2]
        # Kept off the ends, where a curve that bends would be crept along.
        share = min(max((self.wanted - a.win) / (b.win - a.win), 0.15), 0.85)
        return [min(max(round(a.value + share * (b.value - a.value)), a.value + 1), b.value - 1)]

    def _beyond(self) -> list[int]:
        """Values past the end that lies nearer the wanted chance, unless it has levelled off there."""
        points, gap = self.curve.points, self.found.gap
        first, last = points[0], points[-1]
        reach = max(last.value - first.value, 2)
        lower = gap(last) - gap(first) > hypot(first.odds.error, last.odds.error)
        end, way = (first, -1) if lower else (last, 1)
        nearby = [point.win for point in points if abs(point.value - end.value) <= (reach + 1) / 2]
        # A near certainty is level too, but need not stay so.
        levelled = len(nearby) > 1 + self.thorough and max(nearby) - min(nearby) < _LEVEL
        if (levelled and NEAR < end.win < 1 - NEAR) or min(map(gap, points)) < _LEVEL:
            return []
        return [end.value + way * step for step in ((reach // 2, reach) if self.thorough else (reach,))]

    def _last_allowed(self) -> Iterator[int]:
        """The limits that the sheet or the rules set, where one lies a little past the values tried."""

        def refused(value: int) -> bool:
            return not allowed(self.curve.dial, [value])

        low, high = self.curve.points[0].value, self.curve.points[-1].value
        for past in (range(low - 1, 2 * low - high - 1, -1), range(high + 1, 2 * high - low + 1)):
            if 0 < (room := bisect_left(past, True, key=refused)) < len(past):
                yield past[room - 1]


def _along(a: Point, b: Point, value: int) -> float:
    return float(a.win + (b.win - a.win) * (value - a.value) / (b.value - a.value))

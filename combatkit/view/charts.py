"""Charts as inline SVG. They carry their own styles, so one drawing serves live and static output.

Places across are percentages and places down are pixels, so type keeps its size on any screen.
"""

import math
from collections.abc import Callable, Container, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import Any, NamedTuple, SupportsFloat, TypeAlias

from combatkit.messages import Text, tr
from combatkit.view.markup import Child, Html, h
from combatkit.view.static import SIDE_COLOURS, text_width
from combatkit.words import number

_LEFT, _RIGHT, _TOP, _BOTTOM = 46, 16, 12, 40
_NARROW_PLOT, _WIDE_PLOT = 240, 500
_LETTER, _WIDEST_BAR = 7, 10
_DASHES = (None, "7 4", "2 4", "10 4 2 4", "4 4", "12 6")
_MOST_DOTS = 30
_RING = 6
_LABEL_DROPS = (-11, 20, -19, 28, -27, 36)
"""From a ring to the foot of its label, nearest first."""

_Point: TypeAlias = tuple[float, float]


@dataclass(frozen=True)
class Series:
    """One line. `errors` gives the half-width of a band around each point."""

    label: Text
    points: Sequence[tuple[float, float]]
    errors: Sequence[float] = ()
    side: int | None = None


@dataclass(frozen=True)
class Marker:
    """A point worth a ring and a word."""

    x: float
    y: float
    label: Text = ""


@dataclass(frozen=True)
class _Scale:
    low: float
    high: float
    start: float
    end: float

    def __call__(self, value: float) -> float:
        along = (float(value) - self.low) / (self.high - self.low) if self.high > self.low else 0.5
        return round(self.start + min(max(along, 0), 1) * (self.end - self.start), 2)

    def ticks(self, most: int, least_step: float = 0) -> list[float]:
        step = max(_round_step((self.high - self.low) / most), least_step)
        first, last = math.ceil(self.low / step - 1e-9), math.floor(self.high / step + 1e-9)
        return [index * step for index in range(first, last + 1)]


def _round_step(rough: float) -> float:
    if rough <= 0:
        return 1
    power = 10.0 ** math.floor(math.log10(rough))
    return next(power * factor for factor in (1, 2, 5, 10) if power * factor >= rough * (1 - 1e-9))


def _figure(value: float) -> str:
    return number(value, ",.10g").replace("-", "−")


def _percent(value: float) -> str:
    return tr("{figure}%", figure=number(value * 100, ".4g"))


def _colour(side: int) -> str:
    side %= len(SIDE_COLOURS)
    return f"var(--ck-side-{side},{SIDE_COLOURS[side]})"


def _text(words: Text, x: float, y: float, anchor: str = "middle", **attributes: object) -> Html:
    return h("text", words, x=f"{x:g}%", y=y, text_anchor=anchor, **attributes)


def _axis(labels: Sequence[tuple[str, float]], spacing: float, height: int) -> list[Html]:
    """As many labels as fit. Those for which only a wide chart has room are shown by the stylesheet."""
    room = max((text_width(label) for label, _ in labels), default=1) * _LETTER + 8
    wide = math.ceil(room / (_WIDE_PLOT * spacing))
    narrow = wide * math.ceil(room / (_NARROW_PLOT * spacing * wide))
    spare: dict[str, Any] = {"class_": "ck-chart-spare", "display": "none"}
    return [
        _text(label, x, height - _BOTTOM + 17, **(spare if place % narrow else {}))
        for place, (label, x) in enumerate(labels)
        if place % wide == 0
    ]


def _rule(y: float, opacity: float, dashes: str | None = None) -> Html:
    return h("line", x2="100%", y1=y, y2=y, stroke="currentColor", opacity=opacity, stroke_dasharray=dashes)


def _grid(y: _Scale, write: Callable[[float], str]) -> list[Child]:
    return [[_rule(y(tick), 0.14), _text(write(tick), 0, y(tick) + 4, "end", dx=-8)] for tick in y.ticks(5)]


def _chart(description: Text, height: int, x_label: Text, y_label: Text, drawing: Child, key: Child) -> Html:
    svg = h(
        "svg",
        drawing,
        _text(x_label, 50, height - 4) if x_label else None,
        width="100%",
        height=height,
        role="img",
        aria_label=description,
        fill="currentColor",
        style="font-size:11px;overflow:visible",
    )
    return h(
        "div.ck-chart",
        h("div", y_label, style="font-size:12px;font-weight:bold") if y_label else None,
        # An untrusted notebook drops the SVG but keeps its labels, which a size of 0 hides.
        h("div", svg, style=f"font-size:0px;padding:0 {_RIGHT}px 0 {_LEFT}px"),
        h("div", key, style="font-size:12px") if key else None,
        h("div", description, style="font-size:12px;opacity:0.8"),
        style="width:100%;max-width:760px",
    )


def line_chart(
    series: Sequence[Series],
    description: Text,
    *,
    x_label: Text = "",
    y_label: Text = "",
    y_range: tuple[float, float] | None = None,
    chances: bool = True,
    markers: Sequence[Marker] = (),
    reference: float | None = None,
    height: int = 230,
) -> Html:
    """Lines over a numeric axis. `description` is the caption, and stands in where the drawing cannot.

    With `chances`, heights are percentages and run from 0 to 1 unless `y_range` says otherwise.
    """
    xs = [x for line in series for x, _ in line.points] or [0]
    ys = [0, *(y for line in series for _, y in line.points)]
    x = _Scale(min(xs), max(xs), 0, 100)
    low, high = y_range or ((0, 1) if chances else (min(ys), max(ys)))
    y = _Scale(low, high, height - _BOTTOM, _TOP)
    x_ticks = x.ticks(10, least_step=1 if all(value == int(value) for value in xs) else 0)
    drawing: list[Child] = [
        _grid(y, _percent if chances else _figure),
        _axis([(_figure(tick), x(tick)) for tick in x_ticks], 1 / (len(x_ticks) + 1), height),
        None if reference is None else _rule(y(reference), 0.6, "4 4"),
        [_line(line, index, x, y, height) for index, line in enumerate(series)],
        list(_markers(markers, series, reference, x, y)),
    ]
    key = [_key(line, index) for index, line in enumerate(series) if line.label]
    return _chart(description, height, x_label, y_label, drawing, key)


def _stroke(line: Series, index: int, path: str) -> Html:
    return h(
        "path",
        d=path,
        fill="none",
        stroke_width=2.2,
        stroke_linejoin="round",
        vector_effect="non-scaling-stroke",
        stroke_dasharray=_DASHES[index % len(_DASHES)],
        style=f"stroke:{_colour(index if line.side is None else line.side)}",
    )


def _line(line: Series, index: int, x: _Scale, y: _Scale, height: int) -> Child:
    def through(points: Sequence[tuple[float, float]]) -> str:
        return "M" + " ".join(f"{x(across)},{y(up)}" for across, up in points)

    if not line.points:
        return None
    band = None
    if any(line.errors):
        spans = list(zip(line.points, line.errors, strict=True))
        upper, lower = ([(at, up + sign * error) for (at, up), error in spans] for sign in (1, -1))
        band = h("path", d=through(upper + lower[::-1]) + "Z", opacity=0.18)
    # A path takes no percentages, so it is drawn 100 wide and stretched.
    stretched = h(
        "svg",
        band,
        _stroke(line, index, through(line.points)),
        viewBox=f"0 0 100 {height}",
        preserveAspectRatio="none",
        overflow="visible",
    )
    dotted = line.points if len(line.points) <= _MOST_DOTS else ()
    dots = [h("circle", cx=f"{x(across)}%", cy=y(up), r=3) for across, up in dotted]
    return h("g", stretched, dots, style=f"fill:{_colour(index if line.side is None else line.side)}")


def _key(line: Series, index: int) -> Html:
    sample = h("svg", _stroke(line, index, "M0 4H26"), width=26, height=8, aria_hidden="true")
    return h("span", sample, " ", line.label, style="display:inline-block;margin-right:16px")


class _Box(NamedTuple):
    """In per cents across the narrowest plot, where a label covers most, and pixels down."""

    left: float
    right: float
    top: float
    bottom: float

    def meets(self, other: "_Box") -> bool:
        return (
            self.left < other.right
            and other.left < self.right
            and self.top < other.bottom
            and other.top < self.bottom
        )

    def is_crossed(self, start: _Point, end: _Point) -> bool:
        (x0, y0), (x1, y1) = sorted((start, end))
        if x1 < self.left or self.right < x0:
            return False
        if x0 < x1:
            y0, y1 = (
                y0 + (y1 - y0) * (x - x0) / (x1 - x0) for x in (max(x0, self.left), min(x1, self.right))
            )
        return min(y0, y1) < self.bottom and self.top < max(y0, y1)


def _markers(
    markers: Sequence[Marker], series: Sequence[Series], reference: float | None, x: _Scale, y: _Scale
) -> Iterator[Child]:
    """Each label takes the nearest place that is clear of the lines, the rings and the other labels."""
    strokes = [each for line in series for each in pairwise((x(at), y(up)) for at, up in line.points)]
    spots, across_ring = [(x(marker.x), y(marker.y)) for marker in markers], 100 * _RING / _NARROW_PLOT
    taken = [_Box(across - across_ring, across + across_ring, up - _RING, up + _RING) for across, up in spots]

    def faults(box: _Box) -> tuple[bool, ...]:
        """The worst first."""
        return (
            box.left < -3 or box.right > 103 or box.top < 0 or box.bottom > y.start + 4,
            any(map(box.meets, taken)),
            any(box.is_crossed(*stroke) for stroke in strokes),
            reference is not None and box.top < y(reference) < box.bottom,
        )

    for marker, (across, up) in zip(markers, spots, strict=True):
        width = 100 * text_width(str(marker.label)) * _LETTER / _NARROW_PLOT
        places = {
            _Box(across - width * share, across + width * (1 - share), up + drop - 11, up + drop + 4): anchor
            for drop in _LABEL_DROPS
            for anchor, share in (("middle", 0.5), ("start", 0), ("end", 1))
        }
        taken.append(box := min(places, key=faults))
        yield h(
            "circle", cx=f"{across}%", cy=up, r=_RING, fill="none", stroke="currentColor", stroke_width=1.5
        )
        yield _text(marker.label, across, round(box.bottom - 4, 2), places[box])


def bar_chart(
    bars: Mapping[int, SupportsFloat] | Mapping[str, SupportsFloat],
    description: Text,
    *,
    x_label: Text = "",
    y_label: Text = "",
    chances: bool = True,
    highlight: Container[object] | None = None,
    side: int = 0,
    height: int = 200,
) -> Html:
    """Upright bars from 0, in the order given. Those outside a given `highlight` are drawn hollow."""
    heights = {name: float(value) for name, value in bars.items()}
    tallest = max(heights.values(), default=0) or 1
    step = _round_step(tallest / 5)
    y = _Scale(0, math.ceil(tallest / step - 1e-9) * step, height - _BOTTOM, _TOP)
    write = _percent if chances else _figure
    slot = 100 / max(len(heights), 1)
    width = min(slot * 0.8, _WIDEST_BAR)
    middles = {name: round(slot * (place + 0.5), 2) for place, name in enumerate(heights)}
    shapes = [
        h(
            "rect",
            h("title", f"{name}: {write(value)}"),
            x=f"{middles[name] - width / 2:.2f}%",
            y=y(value),
            width=f"{width:.2f}%",
            height=round(y(0) - y(value), 1),
            fill_opacity=None if highlight is None or name in highlight else 0.15,
        )
        for name, value in heights.items()
    ]
    labels = _axis([(str(name), middle) for name, middle in middles.items()], slot / 100, height)
    colour = _colour(side)
    drawing = [_grid(y, write), h("g", shapes, style=f"fill:{colour};stroke:{colour}"), labels]
    return _chart(description, height, x_label, y_label, drawing, None)

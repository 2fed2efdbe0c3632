"""Charts as inline SVG. They carry their own styles, so one drawing serves live and static output."""

import math
from collections.abc import Callable, Container, Mapping, Sequence
from dataclasses import dataclass
from typing import SupportsFloat

from combatkit.view.markup import Child, Html, h
from combatkit.view.static import SIDE_COLOURS

_WIDTH, _LEFT, _RIGHT, _TOP, _BOTTOM = 640, 46, 16, 12, 40
_DASHES = (None, "7 4", "2 4", "10 4 2 4", "4 4", "12 6")
_MOST_DOTS = 30


@dataclass(frozen=True)
class Series:
    """One line. `errors` gives the half-width of a band around each point."""

    label: str
    points: Sequence[tuple[float, float]]
    errors: Sequence[float] = ()
    side: int | None = None


@dataclass(frozen=True)
class Marker:
    """A point worth a ring and a word."""

    x: float
    y: float
    label: str = ""


@dataclass(frozen=True)
class _Scale:
    low: float
    high: float
    start: float
    end: float

    def __call__(self, value: float) -> float:
        along = (float(value) - self.low) / (self.high - self.low) if self.high > self.low else 0.5
        return round(self.start + min(max(along, 0), 1) * (self.end - self.start), 1)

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
    return f"{value:,.10g}".replace("-", "−")


def _percent(value: float) -> str:
    return f"{value * 100:.4g}%"


def _colour(side: int) -> str:
    side %= len(SIDE_COLOURS)
    return f"var(--ck-side-{side},{SIDE_COLOURS[side]})"


def _text(words: str, x: float, y: float, anchor: str = "middle") -> Html:
    return h("text", words, x=x, y=y, text_anchor=anchor)


def _rule(y: float, opacity: float, dashes: str | None = None) -> Html:
    path = f"M{_LEFT} {y}H{_WIDTH - _RIGHT}"
    return h("path", d=path, stroke="currentColor", opacity=opacity, stroke_dasharray=dashes)


def _grid(y: _Scale, write: Callable[[float], str]) -> list[Child]:
    return [[_rule(y(tick), 0.14), _text(write(tick), _LEFT - 8, y(tick) + 4, "end")] for tick in y.ticks(5)]


def _chart(description: str, height: int, x_label: str, y_label: str, drawing: Child, key: Child) -> Html:
    svg = h(
        "svg",
        drawing,
        _text(x_label, (_LEFT + _WIDTH - _RIGHT) / 2, height - 4) if x_label else None,
        viewBox=f"0 0 {_WIDTH} {height}",
        role="img",
        aria_label=description,
        fill="currentColor",
        style="width:100%;height:auto;font-size:11px;overflow:visible",
    )
    return h(
        "div.ck-chart",
        h("div", y_label, style="font-size:12px;font-weight:bold") if y_label else None,
        # An untrusted notebook drops the SVG but keeps its labels, which a size of 0 hides.
        h("div", svg, style="font-size:0px"),
        h("div", key, style="font-size:12px") if key else None,
        h("div", description, style="font-size:12px;opacity:0.8"),
        style="max-width:760px",
    )


def line_chart(
    series: Sequence[Series],
    description: str,
    *,
    x_label: str = "",
    y_label: str = "",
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
    x = _Scale(min(xs), max(xs), _LEFT, _WIDTH - _RIGHT)
    low, high = y_range or ((0, 1) if chances else (min(ys), max(ys)))
    y = _Scale(low, high, height - _BOTTOM, _TOP)
    x_ticks = x.ticks(10, least_step=1 if all(value == int(value) for value in xs) else 0)
    drawing: list[Child] = [
        _grid(y, _percent if chances else _figure),
        [_text(_figure(tick), x(tick), height - _BOTTOM + 17) for tick in x_ticks],
        None if reference is None else _rule(y(reference), 0.6, "4 4"),
        [_line(line, index, x, y) for index, line in enumerate(series)],
        [_marker(marker, x, y) for marker in markers],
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
        stroke_dasharray=_DASHES[index % len(_DASHES)],
        style=f"stroke:{_colour(index if line.side is None else line.side)}",
    )


def _line(line: Series, index: int, x: _Scale, y: _Scale) -> Child:
    def through(points: Sequence[tuple[float, float]]) -> str:
        return "M" + " ".join(f"{x(across)},{y(up)}" for across, up in points)

    if not line.points:
        return None
    filled = []
    if any(line.errors):
        spans = list(zip(line.points, line.errors, strict=True))
        upper, lower = ([(at, up + sign * error) for (at, up), error in spans] for sign in (1, -1))
        filled.append(h("path", d=through(upper + lower[::-1]) + "Z", opacity=0.18))
    if len(line.points) <= _MOST_DOTS:
        filled += [h("circle", cx=x(across), cy=y(up), r=3) for across, up in line.points]
    colour = _colour(index if line.side is None else line.side)
    return [h("g", filled, style=f"fill:{colour}"), _stroke(line, index, through(line.points))]


def _key(line: Series, index: int) -> Html:
    sample = h("svg", _stroke(line, index, "M0 4H26"), width=26, height=8, aria_hidden="true")
    return h("span", sample, " ", line.label, style="display:inline-block;margin-right:16px")


def _marker(marker: Marker, x: _Scale, y: _Scale) -> Child:
    across, up = x(marker.x), y(marker.y)
    anchor = "start" if across < _LEFT + 60 else "end" if across > _WIDTH - 80 else "middle"
    ring = h("circle", cx=across, cy=up, r=6, fill="none", stroke="currentColor", stroke_width=1.5)
    return [ring, _text(marker.label, across, up - 11 if up > _TOP + 20 else up + 20, anchor)]


def bar_chart(
    bars: Mapping[int, SupportsFloat] | Mapping[str, SupportsFloat],
    description: str,
    *,
    x_label: str = "",
    y_label: str = "",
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
    slot = (_WIDTH - _LEFT - _RIGHT) / max(len(heights), 1)
    width = round(min(slot * 0.8, 56), 2)
    widest_label = max((len(str(name)) for name in heights), default=1) * 7 + 8
    labelled_every = math.ceil(widest_label / slot)
    shapes, labels = [], []
    for index, (name, value) in enumerate(heights.items()):
        middle = round(_LEFT + slot * (index + 0.5), 1)
        shapes.append(
            h(
                "rect",
                h("title", f"{name}: {write(value)}"),
                x=round(middle - width / 2, 1),
                y=y(value),
                width=width,
                height=round(y(0) - y(value), 1),
                fill_opacity=None if highlight is None or name in highlight else 0.15,
            )
        )
        if index % labelled_every == 0:
            labels.append(_text(str(name), middle, height - _BOTTOM + 17))
    colour = _colour(side)
    drawing = [_grid(y, write), h("g", shapes, style=f"fill:{colour};stroke:{colour}"), labels]
    return _chart(description, height, x_label, y_label, drawing, None)

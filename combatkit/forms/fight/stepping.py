"""Stepping back and forth through a fight's history."""

from collections.abc import Sequence

from combatkit.engine.history.snapshots import Snapshot, Threw
from combatkit.messages import tr
from combatkit.view.markup import Html
from combatkit.view.parts import button


def stepped(snapshots: Sequence[Snapshot], here: int, place: str) -> int:
    """The length of history to show next. Stepping stops at the start, after each roll, and at the end."""
    stops = sorted(
        {1, len(snapshots), *(n for n, m in enumerate(snapshots, 1) if isinstance(m.action, Threw))}
    )
    places = {
        "first": stops[0],
        "back": max((stop for stop in stops if stop < here), default=stops[0]),
        "next": min((stop for stop in stops if stop > here), default=stops[-1]),
    }
    return places.get(place, stops[-1])


def stepper(at_start: bool, at_end: bool) -> list[Html]:
    steps = (
        ("«", "first", tr("To the start"), at_start),
        ("‹", "back", tr("Back one roll"), at_start),
        ("›", "next", tr("On one roll"), at_end),
        ("»", "last", tr("To the present"), at_end),
    )
    return [
        button(mark, "step", place, "quiet", disabled, aria_label=label, data_repeat=True, class_="ck-step")
        for mark, place, label, disabled in steps
    ]

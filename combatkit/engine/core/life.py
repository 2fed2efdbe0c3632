"""Every change of life, from a blow or from the GM, and the bands that follow from it.

A position holds no life, only each fighter's band: how many of the system's thresholds they have reached.
"""

from typing import NamedTuple

from combatkit.engine.core.cast import Cast
from combatkit.engine.core.steps import Harm, Harmed, LifeChange
from combatkit.engine.core.table import AnyTable

_NO_THRESHOLDS: frozenset[str] = frozenset()


class HarmCase(NamedTuple):
    """A range of life left after a harm, to which the rules react alike."""

    lowest: int
    highest: int
    reply: Harmed


def after(cast: Cast, harm: Harm, before: int) -> int:
    return max(cast.least_life, min(before - harm.amount, cast.most_life[harm.who]))


def reply(cast: Cast, harm: Harm, left: int) -> Harmed:
    return Harmed(left <= harm.mark, cast.band(harm.who, left))


def cases(cast: Cast, harm: Harm) -> list[HarmCase]:
    """Every answer that a harm can have, from the least life to the most."""
    least, most = cast.least_life, cast.most_life[harm.who]
    tops = sorted({mark for mark in (harm.mark, *cast.marks[harm.who]) if least <= mark < most} | {most})
    bottoms = [least, *(top + 1 for top in tops[:-1])]
    return [HarmCase(low, top, reply(cast, harm, top)) for low, top in zip(bottoms, tops, strict=True)]


def change(t: AnyTable, who: int, band: int, amount: int, by: int | None = None, gm: bool = False) -> None:
    """Put a fighter in their new band, and tell the rules."""
    was, bands = t.bands[who], t.cast.band_named[who]
    if band != was:
        t.bands = (*t.bands[:who], band, *t.bands[who + 1 :])
    if amount and who not in t.out:
        reached = left = _NO_THRESHOLDS
        if band != was:
            reached = frozenset(name for name, its_band in bands.items() if was < its_band <= band)
            left = frozenset(name for name, its_band in bands.items() if band < its_band <= was)
        t.cast.system.life_changed(t, who, LifeChange(amount, reached, left, by, gm))


def set_life(t: AnyTable, who: int, before: int, now: int) -> None:
    """The GM's word. It puts a fighter out, or brings one back, as the figure demands."""
    if now <= t.cast.out_at:
        t.knock_out(who)
    elif who in t.fallen and now > t.cast.least_life:
        t.enter(who)
    change(t, who, t.cast.band(who, now), before - now, gm=True)

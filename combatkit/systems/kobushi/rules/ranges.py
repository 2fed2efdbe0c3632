"""The four ranges, the line of spots, and what each kind of attack can reach (K1, K4)."""

from math import inf
from typing import NamedTuple

from combatkit.messages import tr


class Band(NamedTuple):
    name: str
    original: str
    metres: float
    squares: float
    """With `metres`, the furthest that is still in the band."""


BANDS = (
    Band("adjacent", "Adyacente", 2, 1),
    Band("near", "Cercano", 12, 6),
    Band("far", "Lejano", 36, 18),
    Band("distant", "Distante", inf, inf),
)
RANGES = tuple(band.name for band in BANDS)


def band_of(distance: float, unit: str) -> int:
    """`unit` is metres or squares."""
    return next(gap for gap, band in enumerate(BANDS) if distance <= getattr(band, unit))


def metres_text(gap: int) -> str:
    start, end = BANDS[gap - 1].metres if gap else 0, BANDS[gap].metres
    if end == inf:
        return tr("over {start} m", start=start)
    return tr("{start}–{end} m", start=start, end=end)


def squares_text(gap: int) -> str:
    start, end = BANDS[gap - 1].squares + 1 if gap else 0, BANDS[gap].squares
    if end == inf:
        return tr("{start}+ squares", start=start)
    return tr("{start}–{end} squares", start=start, end=end)


def step_from(spot: int, enemy: int, towards: bool) -> int | None:
    """The spot that one step leads to, or None if there is no such step."""
    if towards and spot == enemy:
        return None
    away = 1 if spot >= enemy else -1
    after = spot - away if towards else spot + away
    return after if 0 <= after < len(BANDS) else None


def reaches(kind: str, gap: int) -> bool:
    return kind != "melee" or gap == 0


def too_close(kind: str, gap: int, point_blank: bool) -> bool:
    return kind == "ranged" and gap == 0 and not point_blank

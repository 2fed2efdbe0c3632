"""Which sheets fight alike, whatever they are called."""

from collections import defaultdict

from combatkit.engine.core.cast import Cast
from combatkit.engine.core.system import System
from combatkit.engine.sheets.sheet import Sheet

_NO_PART_IN_A_FIGHT = {"side", "count", "notes", "hidden"}


def life_fields(system: System) -> set[str]:
    return {system.life.name, f"max_{system.life.name}"}


def likeness(system: System, sheet: Sheet) -> tuple[str, str]:
    """Equal for sheets that fight alike. Life comes last, so that a wound seldom changes an order by it."""
    life = life_fields(system)
    dice = str(sheet.unthrown.get(system.life.name, ""))
    rest = sheet.model_dump_json(exclude=_NO_PART_IN_A_FIGHT | life)
    return rest, sheet.model_dump_json(include=life) + dice


def teams(cast: Cast) -> dict[str, tuple[tuple[str, str], ...]]:
    """By side, the likeness of those who will come, in an order that owes nothing to the header's."""
    found = defaultdict[str, list[tuple[str, str]]](list)
    for side, sheet in zip(cast.sides, cast.sheets, strict=True):
        found[side] += [likeness(cast.system, sheet)] * (sheet.arrives != "later")
    return {side: tuple(sorted(team)) for side, team in found.items()}

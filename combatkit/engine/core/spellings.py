"""Other ways to write the things on a sheet, for `System.things`."""

from collections.abc import Collection, Mapping

from combatkit.words import fold


def spellings_of(names: Collection[str], others: Mapping[str, tuple[str, ...]]) -> dict[str, str]:
    """Every spelling, to its name. One that is itself among the names keeps that meaning."""
    taken = set(map(fold, names))
    more = {other: name for name in names for other in others.get(name, ()) if fold(other) not in taken}
    return {name: name for name in names} | more

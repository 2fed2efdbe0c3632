"""Who is fighting, and under which rules: all that stays fixed through a fight."""

from collections.abc import Mapping
from functools import cached_property
from typing import Any

from combatkit.engine import limits
from combatkit.engine.core.system import System
from combatkit.engine.core.table import Arrivals
from combatkit.engine.sheets.sheet import HouseRules, Sheet
from combatkit.engine.sheets.yaml_text import write_yaml
from combatkit.errors import InputError
from combatkit.messages import term, tr
from combatkit.words import fold


def members(name: str, sheet: Sheet) -> list[str]:
    """The fighters that one header entry stands for."""
    return [name] if sheet.count in (None, 1) else [f"{name} {n}" for n in range(1, (sheet.count or 1) + 1)]


class Cast:
    def __init__(self, system: System, entries: Mapping[str, Sheet], rules: HouseRules) -> None:
        self.system = system
        self.entries = dict(entries)
        self.rules: Any = rules
        if sum(sheet.count or 1 for sheet in entries.values()) > limits.FIGHTERS:
            raise InputError(tr("A fight may have at most {fighters} fighters.", fighters=limits.FIGHTERS))

        spellings: dict[str, str] = {}
        names, sheets, sides, like = list[str](), [], [], []
        for entry, sheet in entries.items():
            side = system.side(sheet) or entry
            first = len(names)
            for name in members(entry, sheet):
                like.append(first)
                names.append(name)
                sheets.append(sheet)
                sides.append(spellings.setdefault(fold(side), side))
        self.names: tuple[str, ...] = tuple(names)
        self.sheets: tuple[Any, ...] = tuple(sheets)
        self.sides: tuple[str, ...] = tuple(sides)
        self.like: tuple[int, ...] = tuple(like)
        """For each fighter, the first of their header entry. What is worked out for one serves them all."""
        self.side_names = tuple(spellings.values())

        self.life: tuple[int, ...] = tuple(getattr(sheet, system.life.name) for sheet in sheets)
        self.most_life = tuple(system.life.limit(sheet) for sheet in sheets)
        self.most_actions = limits.ACTIONS_A_FIGHTER * len(names)
        self.arrivals: Arrivals = tuple(
            (who, sheet.arrives if isinstance(sheet.arrives, int) else None)
            for who, sheet in enumerate(sheets)
            if sheet.arrives not in (None, 1)
        )

        thresholds = [system.thresholds(sheet, rules) for sheet in sheets]
        self.marks = tuple(tuple(sorted(set(own.values()), reverse=True)) for own in thresholds)
        """Each fighter's thresholds of life, highest first."""
        self.band_named = tuple(
            {name: self.band(who, mark) for name, mark in own.items()} for who, own in enumerate(thresholds)
        )
        out_at = system.out_at(rules)
        self.least_life = min(0, out_at or 0, *(mark for marks in self.marks for mark in marks))
        self.out_at = self.least_life - 1 if out_at is None else out_at
        self._check()

    @cached_property
    def header(self) -> str:
        """A header that needs no roster and no bundled sheet, so that it keeps its meaning."""
        return write_yaml(self._plain())

    @cached_property
    def key(self) -> str:
        """The same for casts with the same header, and far quicker to make."""
        return repr(self._plain())

    def _plain(self) -> dict[str, Any]:
        rules = self.rules.plain()
        sheets = {name: sheet.plain() for name, sheet in self.entries.items()}
        return ({"rules": rules} if rules else {}) | sheets

    @cached_property
    def aliases(self) -> dict[str, int]:
        """Other names by which a script may call a fighter: under `count: 1`, Alric is also Alric 1."""
        taken = set(map(fold, self.names))
        numbered = {f"{name} 1": who for who, name in enumerate(self.names) if self.sheets[who].count == 1}
        return {alias: who for alias, who in numbered.items() if fold(alias) not in taken}

    def band(self, who: int, life: int) -> int:
        marks = self.marks[who]
        return sum(life <= mark for mark in marks) if marks else 0

    def colour(self, who: int) -> int:
        """The colour of the side on which this fighter starts."""
        return self.side_colour(self.sides[who])

    def side_colour(self, side: str) -> int:
        return self.side_names.index(side) % limits.SIDE_COLOURS

    def _check(self) -> None:
        self.system.check(self.names, self.sheets, self.rules)
        if len(self.side_names) < 2:
            raise InputError(tr("A fight needs at least two sides. Add a fighter, or give one another side."))
        if (
            len(
                {
                    side
                    for side, sheet in zip(self.sides, self.sheets, strict=True)
                    if sheet.arrives != "later"
                }
            )
            < 2
        ):
            raise InputError(
                tr(
                    "Only one side would be there, since the others arrive later. "
                    "Let one of them be there from the start, or give a round: arrives: 2."
                )
            )
        for name, life in zip(self.names, self.life, strict=True):
            if life <= self.out_at:
                raise InputError(
                    tr(
                        "{name} would be out from the start, with {life} {track}.",
                        name=name,
                        life=life,
                        track=term(self.system.life.name),
                    )
                )

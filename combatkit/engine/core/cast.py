"""Who is fighting, and under which rules: all that stays fixed through a fight."""

from collections.abc import Mapping
from functools import cached_property
from typing import Any

from combatkit.engine import limits
from combatkit.engine.core.system import System
from combatkit.engine.sheets.sheet import HouseRules, Sheet
from combatkit.engine.sheets.yaml_text import write_yaml
from combatkit.errors import InputError
from combatkit.view.static import SIDE_COLOURS
from combatkit.words import fold


def members(name: str, sheet: Sheet) -> list[str]:
    """The fighters that one header entry stands for."""
    return [name] if sheet.count is None else [f"{name} {n}" for n in range(1, sheet.count + 1)]


class Cast:
    def __init__(self, system: System, entries: Mapping[str, Sheet], rules: HouseRules) -> None:
        self.system = system
        self.entries = dict(entries)
        self.rules: Any = rules
        if sum(sheet.count or 1 for sheet in entries.values()) > limits.FIGHTERS:
            raise InputError(f"A fight may have at most {limits.FIGHTERS} fighters.")

        spellings: dict[str, str] = {}
        names, sheets, sides = [], [], []
        for entry, sheet in entries.items():
            side = system.side(sheet) or entry
            for name in members(entry, sheet):
                names.append(name)
                sheets.append(sheet)
                sides.append(spellings.setdefault(fold(side), side))
        self.names: tuple[str, ...] = tuple(names)
        self.sheets: tuple[Any, ...] = tuple(sheets)
        self.sides: tuple[str, ...] = tuple(sides)
        self.side_names = tuple(spellings.values())

        self.life: tuple[int, ...] = tuple(getattr(sheet, system.life.name) for sheet in sheets)
        self.most_life = tuple(system.life.limit(sheet) for sheet in sheets)
        self.most_actions = limits.ACTIONS_A_FIGHTER * len(names)
        self.out_at = system.out_at(rules)
        self._check()

    @cached_property
    def header(self) -> str:
        """A header that needs no roster and no bundled sheet, so that it keeps its meaning."""
        rules = self.rules.plain()
        sheets = {name: sheet.plain() for name, sheet in self.entries.items()}
        return write_yaml(({"rules": rules} if rules else {}) | sheets)

    def colour(self, who: int) -> int:
        """Which of the side colours is this fighter's."""
        return self.side_names.index(self.sides[who]) % len(SIDE_COLOURS)

    def _check(self) -> None:
        self.system.check(self.names, self.sheets, self.rules)
        if len(self.side_names) < 2:
            raise InputError("A fight needs at least two sides. Add a fighter, or give one another side.")
        for name, life in zip(self.names, self.life, strict=True):
            if life <= self.out_at:
                raise InputError(f"{name} would be out from the start, with {life} {self.system.life.name}.")

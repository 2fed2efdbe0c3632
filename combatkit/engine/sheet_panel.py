"""A system's own part of the sheet editor, and the half-written sheet that it works on."""

from abc import ABC, abstractmethod
from collections import defaultdict
from collections.abc import Mapping, Sequence
from itertools import count
from typing import Any

from combatkit.engine import limits
from combatkit.errors import InputError
from combatkit.view.markup import Child


class Draft:
    """A sheet exactly as it is typed, right or wrong. Each row of a list has a number that it keeps."""

    def __init__(self, name: str) -> None:
        self.name = name
        self.texts: dict[str, str] = {}
        self.rows: defaultdict[str, dict[int, dict[str, str]]] = defaultdict(dict)
        self.removed: list[tuple[str, int, dict[str, str]]] = []
        self._numbers = count()

    def add(self, field: str, texts: Mapping[str, str]) -> int:
        if len(self.rows[field]) >= limits.ITEMS_ON_A_SHEET:
            raise InputError(f"A sheet may have at most {limits.ITEMS_ON_A_SHEET} {field}.")
        self.rows[field][number := next(self._numbers)] = dict(texts)
        return number

    def remove(self, field: str, number: int) -> None:
        if any((row := self.rows[field].pop(number)).values()):
            self.removed.append((field, number, row))

    def put_back(self) -> None:
        field, number, row = self.removed.pop()
        self.rows[field] = dict(sorted({**self.rows[field], number: row}.items()))


class SheetPanel(ABC):
    """Drawn above the editor's lists. It lives as long as its draft, so it may keep what is selected."""

    def __init__(self, draft: Draft) -> None:
        self.draft = draft

    @abstractmethod
    def draw(self) -> Child:
        """Any element that has `wiring(value)` as attributes sends that value to `click`."""

    @abstractmethod
    def click(self, value: str) -> None:
        """Change the draft. May raise `InputError`."""

    @staticmethod
    def wiring(value: str) -> dict[str, Any]:
        return {"data_do": "panel", "data_value": value}

    @staticmethod
    def card_lines(sheet: Any) -> Mapping[str, Sequence[str]]:
        """By field, what a fighter's card says in place of the entries as they were typed."""
        return {}

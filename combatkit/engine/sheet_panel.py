"""A system's own part of the sheet editor and of printed pages, and the half-written sheet that it edits."""

from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from typing import Any, NamedTuple

from combatkit.engine import limits
from combatkit.errors import InputError
from combatkit.messages import Text, term, tr
from combatkit.view.markup import Child


class Draft:
    """A sheet exactly as it is typed, right or wrong. Each row of a list has a number that it keeps."""

    def __init__(self, name: str) -> None:
        self.name = name
        self.texts: dict[str, str] = {}
        self.rows: defaultdict[str, dict[int, dict[str, str]]] = defaultdict(dict)
        self.removed: list[tuple[str, int, dict[str, str]]] = []
        self._added = 0

    def add(self, field: str, texts: Mapping[str, str]) -> int:
        if len(self.rows[field]) >= limits.ITEMS_ON_A_SHEET:
            most = limits.ITEMS_ON_A_SHEET
            raise InputError(
                tr("{field}: a list may have at most {most} entries.", field=term(field), most=most)
            )
        self.rows[field][self._added] = dict(texts)
        self._added += 1
        return self._added - 1

    def remove(self, field: str, number: int) -> None:
        if any((row := self.rows[field].pop(number)).values()):
            self.removed.append((field, number, row))

    def put_back(self) -> None:
        field, number, row = self.removed.pop()
        self.rows[field] = dict(sorted({**self.rows[field], number: row}.items()))


class Chart(NamedTuple):
    """A table to print. A column whose cells are all empty is a narrow gap."""

    title: Text
    headings: Sequence[Text]
    rows: Sequence[Sequence[Text]]
    marked: Collection[tuple[int, int]] = ()
    """The shaded cells, by row and column from 0."""
    key: Text = ""


class SheetPanel:
    """Override any part. It lives as long as its draft, so it may keep what is selected."""

    def __init__(self, draft: Draft) -> None:
        self.draft = draft

    def draw(self) -> Child:
        """Shown above the editor's lists. An element with `wiring(value)` sends that value to `click`."""
        return None

    def click(self, value: str) -> None:
        """Change the draft. May raise `InputError`."""

    @staticmethod
    def wiring(value: str) -> dict[str, Any]:
        return {"data_do": "panel", "data_value": value}

    @staticmethod
    def card_lines(sheet: Any) -> Mapping[str, Sequence[Text]]:
        """By field, what a fighter's card says in place of the entries as they were typed."""
        return {}

    @staticmethod
    def chart(sheet: Any) -> Chart | None:
        """A table for this sheet's card, or, when `sheet` is None, for the handout."""
        return None

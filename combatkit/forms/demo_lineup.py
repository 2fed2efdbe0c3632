"""The demo's fighters: who they are, whose side they are on, and which side the machine plays."""

from dataclasses import dataclass
from itertools import count

from combatkit.engine.core.cast import Cast
from combatkit.engine.core.system import System
from combatkit.engine.script.header import make_cast, read_sheet, split_cell
from combatkit.engine.sheets.yaml_text import read_yaml
from combatkit.errors import InputError
from combatkit.words import fold, quoted

SIDES = ("Blue", "Orange", "Green")
MOST_FIGHTERS = 6
FEWEST_FIGHTERS = 2


@dataclass
class Entrant:
    name: str
    sheet: str
    side: str


class Lineup:
    """It starts as the system's starter cell does."""

    def __init__(self, system: System) -> None:
        self.system = system
        self.sheets = dict(system.bundled)
        self.entrants: list[Entrant] = []
        header = read_yaml(split_cell(system.starter)[0])
        self._rules = {"rules": header.pop("rules", None)}
        for place, (name, entry) in enumerate(header.items()):
            sheet = entry if isinstance(entry, str) else str(name)
            self.sheets.setdefault(sheet, read_sheet(system, entry).plain())
            self.entrants.append(Entrant(str(name), sheet, SIDES[place % len(SIDES)]))
        self.machine = self.sides[-1]
        """The side that the machine plays, or nothing."""

    def fixed_side(self, entrant: Entrant) -> str | None:
        """The side that the rules put this sheet on, if they do."""
        return self.system.side(read_sheet(self.system, self.sheets[entrant.sheet]))

    @property
    def sides(self) -> list[str]:
        return list(dict.fromkeys(self.fixed_side(each) or each.side for each in self.entrants))

    def add(self) -> None:
        if len(self.entrants) >= MOST_FIGHTERS:
            raise InputError(f"This page takes at most {MOST_FIGHTERS} fighters.")
        taken = {fold(each.name) for each in self.entrants}
        name = next(name for n in count(len(taken) + 1) if fold(name := f"Fighter {n}") not in taken)
        sheet = list(self.sheets)[len(self.entrants) % len(self.sheets)]
        self.entrants.append(Entrant(name, sheet, SIDES[len(self.entrants) % 2]))

    def cast(self) -> Cast:
        header: dict[str, object] = {}
        for entrant in self.entrants:
            if entrant.name in header:
                raise InputError(f"Two fighters are called {quoted(entrant.name)}. Rename one.")
            side = {} if self.fixed_side(entrant) else {"side": entrant.side}
            header[entrant.name] = {**self.sheets[entrant.sheet], **side}
        return make_cast(self.system, self._rules | header)

"""The demo's fighters: who they are, whose side they are on, and which side the machine plays."""

from collections import Counter
from dataclasses import astuple, dataclass
from itertools import count
from typing import Any

from combatkit.engine.core.cast import Cast
from combatkit.engine.core.system import System
from combatkit.engine.script.header import make_cast, read_sheet, split_cell
from combatkit.engine.script.naming import fighter_fault
from combatkit.engine.sheets.yaml_text import read_yaml
from combatkit.errors import InputError
from combatkit.messages import msg_in, term, tr
from combatkit.words import fold, quoted

SIDES = {"Blue": msg_in("side", "Blue"), "Orange": msg_in("side", "Orange"), "Green": msg_in("side", "Green")}
MOST_FIGHTERS = 6
FEWEST_FIGHTERS = 2


@dataclass
class Entrant:
    name: str
    sheet: str
    side: str


def side_label(side: str) -> str:
    return str(SIDES.get(side) or term(side))


class DemoFighters:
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
            self.entrants.append(Entrant(str(name), sheet, list(SIDES)[place % len(SIDES)]))
        self.machine = self.sides[-1]
        """The side that the machine plays, or nothing."""

    def fixed_side(self, entrant: Entrant) -> str | None:
        """The side that the rules put this sheet on, if they do."""
        return self.system.side(read_sheet(self.system, self.sheets[entrant.sheet]))

    def side_of(self, entrant: Entrant) -> str:
        return self.fixed_side(entrant) or entrant.side

    @property
    def sides(self) -> list[str]:
        return list(dict.fromkeys(map(self.side_of, self.entrants)))

    def change(self, entrant: Entrant, field: str, given: str) -> None:
        if field == "name":
            entrant.name = given.strip()
        elif field == "sheet" and given in self.sheets:
            entrant.sheet = given
        elif field == "side" and given in SIDES:
            entrant.side = given
        self._keep_machine(self.side_of(entrant))

    def add(self) -> None:
        if len(self.entrants) >= MOST_FIGHTERS:
            raise InputError(tr("This page takes at most {n} fighters.", n=MOST_FIGHTERS))
        taken = {fold(each.name) for each in self.entrants}
        names = (tr("Fighter {n}", n=n) for n in count(len(taken) + 1))
        name = next(name for name in names if fold(name) not in taken)
        sheet = list(self.sheets)[len(self.entrants) % len(self.sheets)]
        self.entrants.append(Entrant(name, sheet, self.entrants[len(self.entrants) % 2].side))

    def remove(self, leaving: Entrant) -> None:
        if len(self.entrants) > FEWEST_FIGHTERS:
            self.entrants = [each for each in self.entrants if each is not leaving]
            self._keep_machine(self.sides[-1])

    def cast(self) -> tuple[Cast, str | None]:
        """The fighters, and what they call the machine's side. A side of one has that fighter's name."""
        self._check()
        sizes = Counter(map(self.side_of, self.entrants))
        teams = {fold(side_label(side)) for side, size in sizes.items() if size > 1}
        header: dict[str, object] = {}
        for entrant in self.entrants:
            side = self.side_of(entrant)
            alone = sizes[side] == 1 and fold(entrant.name) not in teams
            header[entrant.name] = {
                **self.sheets[entrant.sheet],
                "side": entrant.name if alone else side_label(side),
            }
        cast = make_cast(self.system, self._rules | header)
        called = dict(zip(self.sides, cast.side_names, strict=True))
        return cast, called.get(self.machine)

    def saved(self) -> dict[str, Any]:
        return {"fighters": [list(astuple(each)) for each in self.entrants], "machine": self.machine}

    def restore(self, state: dict[str, Any]) -> None:
        entrants = [Entrant(*map(str, each)) for each in state["fighters"]]
        known = all(each.sheet in self.sheets and each.side in SIDES for each in entrants)
        if known and FEWEST_FIGHTERS <= len(entrants) <= MOST_FIGHTERS:
            self.entrants, self.machine = entrants, str(state["machine"])

    def _keep_machine(self, otherwise: str) -> None:
        if self.machine and self.machine not in self.sides and len(self.sides) > 1:
            self.machine = otherwise

    def _check(self) -> None:
        """In a visitor's words, where the header's own would speak of scripts and fields."""
        names = [each.name for each in self.entrants]
        for place, name in enumerate(names):
            if not name:
                raise InputError(tr("Fighter {n} has no name. Type one.", n=place + 1))
            if fold(name) in map(fold, names[:place]):
                raise InputError(tr("Two fighters are called {name}. Rename one.", name=quoted(name)))
            if fold(name) == "rules" or fighter_fault(self.system, names[: place + 1]):
                raise InputError(
                    tr("A fighter cannot be called {name} here. Choose another name.", name=quoted(name))
                )
        if len(self.sides) < 2:
            raise InputError(tr("Everyone is on one side. A fight needs two sides."))

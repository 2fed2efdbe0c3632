"""One page with no code: pick a system and fighters, then fight, look up rules or drill."""

from combatkit import systems
from combatkit.analysis.tactics.opponent import Opponent
from combatkit.engine.core.system import System
from combatkit.engine.history.history import History
from combatkit.errors import InputError
from combatkit.forms.demo_lineup import FEWEST_FIGHTERS, MOST_FIGHTERS, SIDES, Entrant, Lineup
from combatkit.forms.drill import DrillForm
from combatkit.forms.fight.form import FightForm
from combatkit.forms.rulebook import RulebookForm
from combatkit.view.markup import Child, Html, h
from combatkit.view.parts import button, frame, row, section, segmented, select_field, tabs, text_field
from combatkit.view.screen import Fields, Screen
from combatkit.view.static import static_frame, static_muted, static_table, text_table

_TITLE = "combatkit"
_SUBTITLE = "Pick a game. Then fight, look up its rules, or test yourself on them."
_PAGES = {"fight": "Fight", "rules": "Rules", "drill": "Drill"}


class _Corner:
    """All that a visitor has under way in one system. It is kept while they look at another."""

    def __init__(self, system: System) -> None:
        self.lineup = Lineup(system)
        self.rules = RulebookForm(system)
        self.drill: DrillForm | None = None
        self.fight: FightForm | None = None
        self.fighting = False

    def start(self) -> None:
        opponent = Opponent(History(self.lineup.cast()))
        if self.lineup.machine in self.lineup.sides:
            opponent.hand_over(self.lineup.machine, "plain")
            opponent.play()
        self.fight, self.fighting = FightForm(opponent.history, opponent, in_notebook=False), True


class Demo(Screen):
    def __init__(self) -> None:
        self._name = systems.names()[0]
        self._page = "fight"
        self._corners: dict[str, _Corner] = {}

    @property
    def revision(self) -> object:
        return self._name, len(self._corner.lineup.entrants)

    def do_system(self, value: str, fields: Fields) -> None:
        self._name = systems.find(value).name

    def do_page(self, value: str, fields: Fields) -> None:
        self._page = value if value in _PAGES else self._page

    def do_edit(self, value: str, fields: Fields) -> None:
        key, _, given = value.partition(":")
        field, _, place = key.partition("-")
        entrant = self._entrant(place)
        if field == "name":
            entrant.name = given.strip()
        elif field == "sheet" and given in self._corner.lineup.sheets:
            entrant.sheet = given
        elif field == "side" and given in SIDES:
            entrant.side = given

    def do_add(self, value: str, fields: Fields) -> None:
        self._corner.lineup.add()

    def do_remove(self, value: str, fields: Fields) -> None:
        entrants, leaving = self._corner.lineup.entrants, self._entrant(value)
        if len(entrants) > FEWEST_FIGHTERS:
            entrants[:] = [each for each in entrants if each is not leaving]

    def do_machine(self, value: str, fields: Fields) -> None:
        self._corner.lineup.machine = value.partition(":")[2]

    def do_start(self, value: str, fields: Fields) -> None:
        self._corner.start()

    def do_switch(self, value: str, fields: Fields) -> None:
        self._corner.fighting = value == "fight"

    def html(self) -> Html:
        games = [
            h(
                "button.ck-demo-game",
                h("b", system.title),
                h("span.ck-muted", system.credit or system.name),
                type="button",
                data_do="system",
                data_value=system.name,
                aria_pressed=str(system.name == self._name).lower(),
            )
            for system in map(systems.find, systems.names())
        ]
        return h(
            "div.ck-demo",
            frame(
                _TITLE,
                h("div.ck-demo-games", games, role="group", aria_label="Games"),
                tabs(_PAGES, self._page, "page"),
                self._shown(),
                subtitle=_SUBTITLE,
            ),
        )

    def static_html(self) -> Html:
        invitation = static_muted("Run this cell to play.")
        return static_frame(_TITLE, static_table(self._games()), invitation, subtitle=_SUBTITLE)

    def text(self) -> str:
        return f"{_SUBTITLE}\n{text_table(self._games())}\nThis page needs a browser: run combatkit demo."

    @property
    def _corner(self) -> _Corner:
        if self._name not in self._corners:
            self._corners[self._name] = _Corner(systems.find(self._name))
        return self._corners[self._name]

    def _games(self) -> list[dict[str, object]]:
        return [{"game": each.title, "from": each.credit} for each in map(systems.find, systems.names())]

    def _entrant(self, place: str) -> Entrant:
        entrants = {str(n): each for n, each in enumerate(self._corner.lineup.entrants)}
        if place not in entrants:
            raise InputError("That fighter is no longer in the list.")
        return entrants[place]

    def _shown(self) -> Child:
        corner = self._corner
        if self._page == "rules":
            return self.embed("rules", corner.rules)
        if self._page == "drill":
            corner.drill = corner.drill or DrillForm(corner.lineup.system)
            return self.embed("drill", corner.drill)
        if corner.fight is None or not corner.fighting:
            return self._setup(corner)
        tools = (button("Change fighters", "switch", "setup"), button("New fight", "start"))
        return h("div.ck-tools", tools), self.embed("fight", corner.fight)

    def _setup(self, corner: _Corner) -> Child:
        lineup = corner.lineup
        sides = lineup.sides
        add = button("Add a fighter", "add", disabled=len(lineup.entrants) >= MOST_FIGHTERS)
        machine = lineup.machine if lineup.machine in sides else ""
        return (
            h("div.ck-demo-summary", lineup.system.summary),
            section(
                "Fighters",
                h("div.ck-cards", [_draw_entrant(lineup, n) for n in range(len(lineup.entrants))]),
                tools=add,
            ),
            row(
                segmented(
                    "The machine plays", "machine", {"": "Nobody"} | {s: s for s in sides}, machine, "machine"
                ),
                h(
                    "div.ck-quiz-onward",
                    button("Back to the fight", "switch", "fight") if corner.fight else None,
                    button("Start the fight", "start", kind="primary", data_autofocus=True),
                ),
            ),
        )


def _draw_entrant(lineup: Lineup, place: int) -> Html:
    entrant = lineup.entrants[place]
    fixed = lineup.fixed_side(entrant)
    side, sides = fixed or entrant.side, [fixed] if fixed else SIDES
    remove = button("Remove", "remove", place, kind="quiet", aria_label=f"Remove {entrant.name}")
    return h(
        "div.ck-fighter.ck-demo-entrant",
        text_field("Name", f"name-{place}", entrant.name, "edit", maxlength=40, data_live=True),
        select_field("Sheet", f"sheet-{place}", lineup.sheets.keys(), entrant.sheet, "edit"),
        select_field("Side", f"side-{place}", sides, side, "edit", disabled=bool(fixed)),
        remove if len(lineup.entrants) > FEWEST_FIGHTERS else None,
        data_side=lineup.sides.index(side),
        data_key=f"{lineup.system.name}-{len(lineup.entrants)}-{place}",
    )

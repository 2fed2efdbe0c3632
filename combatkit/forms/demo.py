"""One page with no code: pick a system and fighters, then fight, look up rules or drill."""

from typing import Any

from combatkit import systems
from combatkit.errors import InputError
from combatkit.forms.demo_fighters import (
    FEWEST_FIGHTERS,
    MOST_FIGHTERS,
    SIDES,
    DemoFighters,
    Entrant,
    side_label,
)
from combatkit.forms.demo_game import DemoGame
from combatkit.messages import ENGLISH, LANGUAGES, choose_language, current_language, msg, msg_in, tr
from combatkit.view.markup import Child, Html, h
from combatkit.view.parts import button, frame, row, section, segmented, select_field, tabs, text_field
from combatkit.view.screen import Fields, Screen, Visit
from combatkit.view.static import static_frame, static_muted, static_table, text_table

_TITLE = "combatkit"
_SUBTITLE = msg("Pick a game. Then fight, look up its rules, or test yourself on them.")
_PAGES = {"fight": msg_in("noun", "Fight"), "rules": msg("Rules"), "drill": msg_in("noun", "Drill")}
_ASSIGNMENT = ("seed", "rules", "questions")


class Demo(Screen):
    resumes = True
    _name: str
    _page: str

    def __init__(self) -> None:
        self._games: dict[str, DemoGame] = {}
        self._language: str | None = None
        """What the visitor chose with the switch."""
        self._visit: Visit | None = None
        self._go_to(_readers_game(), "fight")

    @property
    def revision(self) -> object:
        game = self._game
        return self._name, len(game.lineup.entrants), game.fighting, id(game.fight)

    def visited(self, visit: Visit) -> None:
        self._visit = visit
        self._follow_visit()
        if self._page == "fight" and not self._game.fight:
            self._go_to(_readers_game(), "fight")

    def saved(self) -> Any:
        games = {name: game.saved() for name, game in self._games.items()}
        return {"game": self._name, "page": self._page, "language": self._language, "games": games}

    def restore(self, state: Any) -> None:
        other = Demo()
        try:
            for name, kept in state["games"].items():
                other._games[name] = DemoGame(systems.find(name))
                other._games[name].restore(kept)
            other._go_to(state["game"], state["page"])
            language = state["language"] if state["language"] in LANGUAGES else None
        except (AttributeError, KeyError, TypeError):
            raise InputError(tr("The work that was kept is damaged, and cannot be read.")) from None
        self._games, self._name, self._page = other._games, other._name, other._page
        self._language = language
        self._follow_visit()

    def do_system(self, value: str, fields: Fields) -> None:
        self._go_to(value, self._page)

    def do_page(self, value: str, fields: Fields) -> None:
        self._go_to(self._name, value)

    def do_language(self, value: str, fields: Fields) -> None:
        self._language = choose_language(value.rpartition(":")[2])

    def do_edit(self, value: str, fields: Fields) -> None:
        key, _, given = value.partition(":")
        field, _, place = key.partition("-")
        self._game.lineup.change(self._entrant(place), field, given)

    def do_add(self, value: str, fields: Fields) -> None:
        self._game.lineup.add()

    def do_remove(self, value: str, fields: Fields) -> None:
        self._game.lineup.remove(self._entrant(value))

    def do_machine(self, value: str, fields: Fields) -> None:
        self._game.lineup.machine = value.partition(":")[2]

    def do_start(self, value: str, fields: Fields) -> None:
        self._game.start()

    def do_earlier(self, value: str, fields: Fields) -> None:
        self._game.bring_back_fight()

    def do_switch(self, value: str, fields: Fields) -> None:
        self._game.fighting = value == "fight"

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
                h("div.ck-demo-games", games, role="group", aria_label=tr("Games")),
                tabs(_PAGES, self._page, "page"),
                self._shown(),
                subtitle=_SUBTITLE,
                tools=_language_switch(),
            ),
        )

    def static_html(self) -> Html:
        invitation = static_muted(tr("Run this cell to play."))
        return static_frame(_TITLE, static_table(_game_rows()), invitation, subtitle=_SUBTITLE)

    def text(self) -> str:
        advice = tr("This page needs a browser: run combatkit demo.")
        return f"{_SUBTITLE}\n{text_table(_game_rows())}\n{advice}"

    @property
    def _game(self) -> DemoGame:
        return self._games[self._name]

    def _go_to(self, name: str, page: str, assignment: Fields | None = None) -> None:
        system = systems.find(name)
        game = self._games.get(system.name) or DemoGame(system)
        if page == "drill" and (assignment is not None or game.drill is None):
            game.open_drill(assignment or {})
        self._games[system.name] = game
        self._name, self._page = system.name, page if page in _PAGES else "fight"

    def _follow_visit(self) -> None:
        """A link outranks where the visitor last was, and the switch outranks both link and browser."""
        if self._visit is None:
            return
        query = self._visit.query
        wanted = (self._language or "", query.get("lang", ""), *self._visit.languages)
        codes = (each.lower().partition("-")[0] for each in wanted)
        choose_language(next((code for code in codes if code in LANGUAGES), None))
        if "drill" in query:
            try:
                self._go_to(
                    query["drill"], "drill", {key: query[key] for key in _ASSIGNMENT if query.get(key)}
                )
            except InputError as refusal:
                self.error = f"{tr('The link to this drill has a mistake.')} {refusal}"

    def _entrant(self, place: str) -> Entrant:
        entrants = {str(n): each for n, each in enumerate(self._game.lineup.entrants)}
        if place not in entrants:
            raise InputError(tr("That fighter is no longer in the list."))
        return entrants[place]

    def _shown(self) -> Child:
        game = self._game
        if self._page == "rules":
            return self.embed("rules", game.rules)
        if self._page == "drill" and game.drill:
            return self.embed("drill", game.drill)
        if game.fight is None or not game.fighting:
            return _setup(game)
        tools = (
            button(tr("Change fighters"), "switch", "setup"),
            button(tr("New fight"), "start"),
            button(tr("Back to the previous fight"), "earlier", kind="quiet")
            if game.earlier_fights
            else None,
        )
        return h("div.ck-tools", tools), self.embed("fight", game.fight)


def _game_rows() -> list[dict[Any, object]]:
    every = map(systems.find, systems.names())
    return [{msg("game"): each.title, msg_in("source", "from"): each.credit} for each in every]


def _language_switch() -> Html:
    chosen = current_language()
    options = [
        h("option", name, value=code, lang=code, selected=code == chosen) for code, name in LANGUAGES.items()
    ]
    return h("select.ck-input", options, data_do="language", aria_label=tr("Language"))


def _setup(game: DemoGame) -> Child:
    lineup = game.lineup
    add = button(tr("Add a fighter"), "add", disabled=len(lineup.entrants) >= MOST_FIGHTERS)
    players = {"": tr("Nobody")} | {side: side_label(side) for side in lineup.sides}
    return (
        h("div.ck-demo-summary", lineup.system.summary),
        section(
            tr("Fighters"),
            h("div.ck-cards", [_draw_entrant(lineup, n) for n in range(len(lineup.entrants))]),
            tools=add,
        ),
        row(
            segmented(tr("The machine plays"), "machine", players, lineup.machine, "machine"),
            h(
                "div.ck-demo-onward",
                button(tr("Back to the fight"), "switch", "fight") if game.fight else None,
                button(tr("Start the fight"), "start", kind="primary", data_autofocus=True),
            ),
        ),
    )


def _draw_entrant(lineup: DemoFighters, place: int) -> Html:
    entrant = lineup.entrants[place]
    fixed, side = lineup.fixed_side(entrant), lineup.side_of(entrant)
    sides = {each: side_label(each) for each in ([fixed] if fixed else SIDES)}
    remove = button(
        tr("Remove"), "remove", place, kind="quiet", aria_label=tr("Remove {name}", name=entrant.name)
    )
    return h(
        "div.ck-fighter.ck-demo-entrant",
        text_field(tr("Name"), f"name-{place}", entrant.name, "edit", maxlength=40, data_live=True),
        select_field(tr("Sheet"), f"sheet-{place}", lineup.sheets.keys(), entrant.sheet, "edit"),
        select_field(tr("Side"), f"side-{place}", sides, side, "edit", disabled=bool(fixed)),
        remove if len(lineup.entrants) > FEWEST_FIGHTERS else None,
        data_side=lineup.sides.index(side),
        data_key=f"{lineup.system.name}-{len(lineup.entrants)}-{place}",
    )


def _readers_game() -> str:
    """The first that is written in the reader's language, or else the first of all."""
    names, language = systems.names(), current_language()
    own = (name for name in names if systems.find(name).language == language)
    return names[0] if language == ENGLISH else next(own, names[0])

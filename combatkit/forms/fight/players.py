"""What the players may see of a fight. It is built without the secrets, not with them covered."""

from collections.abc import Callable

from combatkit.engine.core.events import Event
from combatkit.engine.core.steps import Over
from combatkit.engine.history.history import History
from combatkit.engine.history.public_log import CONDITIONS, condition, public_events
from combatkit.engine.history.records import track_titles
from combatkit.engine.history.snapshots import Snapshot
from combatkit.forms.fight.fighter_cards import cards, scene_chips, seen_to_move, subtitle, tag_words
from combatkit.forms.fight.log import public_entry, recent
from combatkit.forms.fight.still import ending
from combatkit.messages import term, tr
from combatkit.view.cells import Rows
from combatkit.view.markup import Html, h
from combatkit.view.parts import button, frame
from combatkit.view.screen import Fields, Screen, Window
from combatkit.view.static import static_frame, static_table, text_table

_MOST_EVENTS = 30


class PlayersView(Screen):
    def __init__(self, current: Callable[[], History]) -> None:
        """`current` gives the fight on the table, which is another after Next fight."""
        self._current = current
        self._drawn_for = current().now

    def keep_up(self) -> None:
        if self._drawn_for is not self._current().now:
            self._drawn_for = self._current().now
            self.changed()

    def do_window(self, value: str, fields: Fields) -> Window:
        return Window(self)

    def html(self) -> Html:
        now = self._current().now
        rulebook, groups = now.cast.system.rulebook, self._events()
        log = [public_entry(event, rulebook, events is groups[-1]) for events in groups for event in events]
        mover = seen_to_move(now)
        window = button(tr("Open on a second screen"), "window", kind="quiet", data_not_in_window=True)
        body = frame(
            now.cast.system.title,
            cards(now, public=True),
            h("div.ck-prompt.ck-ending", _next(now), data_side=None if mover is None else now.colour(mover)),
            h("ol.ck-log", log, data_scroll_end=True, tabindex=0, aria_label=tr("Log")),
            subtitle=subtitle(now),
            tools=[scene_chips(now), window],
        )
        return h("div.ck-players", body)

    def static_html(self) -> Html:
        now = self._current().now
        log = [h("div", line, style="margin:3px 0") for line in self._lines()]
        title = now.cast.system.title
        return static_frame(title, static_table(_rows(now)), log, h("b", _next(now)), subtitle=subtitle(now))

    def text(self) -> str:
        now = self._current().now
        parts = (
            f"{now.cast.system.title} · {subtitle(now)}",
            text_table(_rows(now)),
            "\n".join(self._lines()),
        )
        return "\n\n".join([*parts, _next(now)])

    def _events(self) -> list[list[Event]]:
        snapshots = self._current().snapshots
        found = recent(len(snapshots), lambda place: public_events(snapshots, place), _MOST_EVENTS)
        return [list(events) for _, events in found if events]

    def _lines(self) -> list[str]:
        rulebook = self._current().cast.system.rulebook
        return [event.text(rulebook) for events in self._events() for event in events]


def _next(now: Snapshot) -> str:
    if isinstance(now.question, Over):
        return ending(now.question)
    mover = seen_to_move(now)
    return tr("Waiting for the GM") if mover is None else tr("{name} to move", name=now.cast.names[mover])


def _rows(now: Snapshot) -> Rows:
    rows, life = [], now.cast.system.life.name
    for who, name in enumerate(now.cast.names):
        status = {
            key: term(value) if isinstance(value, str) else value for key, value in now.status(who).items()
        }
        if who in now.hidden:
            status = {life: "" if status["out"] else CONDITIONS[condition(now, who)], "out": status["out"]}
        tags = {"tags": "; ".join(tag_words(now, tag) for tag in own)} if (own := now.tags_of(who)) else {}
        if who not in now.waiting:
            rows.append({"fighter": name, **status, **tags})
    titles = track_titles(now.cast)
    return [{titles.get(key, key): cell for key, cell in row.items()} for row in rows]

"""A fight for a saved notebook, and for a terminal."""

from combatkit.engine.actions import roll_title
from combatkit.engine.bout import Bout
from combatkit.engine.events import Event
from combatkit.engine.moments import Moment
from combatkit.engine.records import status_records
from combatkit.engine.rolls import Roll, pass_chance
from combatkit.engine.rulebook import marked
from combatkit.engine.steps import Choice, Over
from combatkit.forms.fight.cards import scene_figure, subtitle
from combatkit.forms.fight.offers import chosen_target, offers_at, roll_terms
from combatkit.view.cells import Rows
from combatkit.view.markup import Html, h
from combatkit.view.static import static_frame, static_muted, static_table, text_table
from combatkit.view.static_dice import static_die
from combatkit.words import listed, percent, plural

_MOST_EVENTS = 30
_MOST_DICE = 8


def ending(over: Over) -> str:
    return "A draw." if over.winner is None else f"Victory for {over.winner}."


def still_html(bout: Bout) -> Html:
    events, earlier = _recent(bout)
    log = [h("div", _event_html(bout, event), style="margin:3px 0") for event in events]
    return static_frame(
        bout.cast.system.title,
        static_table(status_records(bout.now)),
        static_table(_panel_rows(bout)),
        [static_muted(earlier), log],
        h("b", waiting) if (waiting := _waiting(bout.now)) else None,
        *(static_muted(line) for line in _stand_ins(bout, events)),
        subtitle=_subtitle(bout.now),
    )


def still_text(bout: Bout) -> str:
    events, earlier = _recent(bout)
    log = [bout.tell(event) if event.kind == "round" else f"  {bout.tell(event)}" for event in events]
    parts = (
        f"{bout.cast.system.title} · {_subtitle(bout.now)}",
        text_table(status_records(bout.now)),
        text_table(_panel_rows(bout)),
        "\n".join([earlier, *log]).strip(),
        _waiting(bout.now),
        "\n".join(_stand_ins(bout, events)),
    )
    return "\n\n".join(part for part in parts if part)


def _subtitle(now: Moment) -> str:
    scene = (f"{track.name} {scene_figure(track, now.scene[track.name])}" for track in now.cast.system.scene)
    return " · ".join((subtitle(now), *scene))


def _recent(bout: Bout) -> tuple[list[Event], str]:
    events = list(bout.events)
    left_out = len(events) - _MOST_EVENTS
    return events[-_MOST_EVENTS:], f"({plural(left_out, 'earlier event')} in .log)" if left_out > 0 else ""


def _panel_rows(bout: Bout) -> Rows:
    panel, choice = bout.cast.system.panel, bout.now.question
    if panel is None:
        return []
    if not isinstance(choice, Choice):
        return panel(bout.moments, {}).rows()
    return panel(bout.moments, offers_at(bout.now, choice, chosen_target(bout.now, choice), {})).rows()


def _event_html(bout: Bout, event: Event) -> Html:
    dice = [(static_die(*each), " ") for each in event.throw.dice[:_MOST_DICE]] if event.throw else None
    return h({"round": "b", "end": "b", "narration": "i"}.get(event.kind, "span"), dice, bout.tell(event))


def _waiting(now: Moment) -> str:
    question = now.question
    if isinstance(question, Roll):
        chance = f" ({percent(float(pass_chance(question)))})" if question.goal else ""
        return f"Next: {roll_title(now.cast, question)}: {roll_terms(question)}{chance}."
    return f"Next: {listed(now.typical_moves, 'or')}." if now.moves else ""


def _stand_ins(bout: Bout, events: list[Event]) -> list[str]:
    life = bout.cast.system.life.name
    on_sheets = (each for sheet in bout.cast.entries.values() for each in sheet.resting_on(life))
    statements = marked((*on_sheets, *(cite for event in events for cite in event.cites)))
    return [f"Stand-in: {each.explanation}" for each in statements if each.kind == "stand-in"]

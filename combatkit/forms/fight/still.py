"""A fight for a saved notebook, and for a terminal."""

from combatkit.engine.book.rulebook import marked
from combatkit.engine.core.events import Event
from combatkit.engine.core.rolls import Roll, pass_chance
from combatkit.engine.core.steps import Choice, Over
from combatkit.engine.history.actions import roll_title
from combatkit.engine.history.history import History
from combatkit.engine.history.records import status_records, track_titles
from combatkit.engine.history.snapshots import Snapshot
from combatkit.engine.script.own_language import in_own_language
from combatkit.forms.fight.fighter_cards import scene_figure, subtitle
from combatkit.forms.fight.offers import chosen_target, offers_at, roll_terms
from combatkit.messages import term, tr, tr_n
from combatkit.view.cells import Rows
from combatkit.view.markup import Html, h
from combatkit.view.static import static_frame, static_muted, static_table, text_table
from combatkit.view.static_dice import static_die
from combatkit.words import listed, percent, quoted

_MOST_EVENTS = 30
_MOST_DICE = 8


def ending(over: Over) -> str:
    if over.winner is not None:
        return tr("Victory for {side}.", side=over.winner)
    return tr("A truce.") if over.truce else tr("A draw.")


def still_html(history: History) -> Html:
    events, earlier = _recent(history)
    log = [h("div", _event_html(history, event), style="margin:3px 0") for event in events]
    return static_frame(
        history.cast.system.title,
        static_table(_status(history.now)),
        static_table(_panel_rows(history)),
        [static_muted(earlier), log],
        h("b", waiting) if (waiting := _waiting(history.now)) else None,
        *(static_muted(line) for line in _set_aside(history)),
        *(static_muted(line) for line in _stand_ins(history, events)),
        subtitle=_subtitle(history.now),
    )


def still_text(history: History) -> str:
    events, earlier = _recent(history)
    log = [history.tell(event) if event.kind == "round" else f"  {history.tell(event)}" for event in events]
    parts = (
        f"{history.cast.system.title} · {_subtitle(history.now)}",
        text_table(_status(history.now)),
        text_table(_panel_rows(history)),
        "\n".join([earlier, *log]).strip(),
        _waiting(history.now),
        "\n".join(_set_aside(history)),
        "\n".join(_stand_ins(history, events)),
    )
    return "\n\n".join(part for part in parts if part)


def _status(now: Snapshot) -> Rows:
    titles = track_titles(now.cast)
    worded = {track.name for track in now.cast.system.tracks if track.words}
    return [
        {
            titles.get(column, column): term(str(cell)) if column in worded else cell
            for column, cell in row.items()
        }
        for row in status_records(now)
    ]


def _subtitle(now: Snapshot) -> str:
    scene = (
        f"{term(track.name)} {scene_figure(track, now.scene[track.name])}" for track in now.cast.system.scene
    )
    return " · ".join((subtitle(now), *scene))


def _recent(history: History) -> tuple[list[Event], str]:
    events = list(history.events)
    left_out = len(events) - _MOST_EVENTS
    more = tr_n("({n:,} earlier event in .log)", "({n:,} earlier events in .log)", left_out)
    return events[-_MOST_EVENTS:], more if left_out > 0 else ""


def _panel_rows(history: History) -> Rows:
    panel, choice = history.cast.system.panel, history.now.question
    if panel is None:
        return []
    if not isinstance(choice, Choice):
        return panel(history.snapshots, {}).rows()
    return panel(
        history.snapshots, offers_at(history.now, choice, chosen_target(history.now, choice), {})
    ).rows()


def _event_html(history: History, event: Event) -> Html:
    dice = [(static_die(*each), " ") for each in event.throw.dice[:_MOST_DICE]] if event.throw else None
    return h({"round": "b", "end": "b", "narration": "i"}.get(event.kind, "span"), dice, history.tell(event))


def _waiting(now: Snapshot) -> str:
    question = now.question
    if isinstance(question, Roll):
        chance = f" ({percent(float(pass_chance(question)))})" if question.goal else ""
        return tr(
            "Next: {roll}: {terms}.", roll=roll_title(now.cast, question), terms=roll_terms(question) + chance
        )
    lines = (in_own_language(now.cast, line) for line in now.typical_moves)
    return tr("Next: {lines}.", lines=listed(lines, "or")) if now.moves else ""


def _set_aside(history: History) -> list[str]:
    lines = [quoted(line.text) for line in history.set_aside]
    return [tr("Set aside: {lines}.", lines=listed(lines))] if lines else []


def _stand_ins(history: History, events: list[Event]) -> list[str]:
    life = history.cast.system.life.name
    on_sheets = (each for sheet in history.cast.entries.values() for each in sheet.resting_on(life))
    statements = marked((*on_sheets, *(cite for event in events for cite in event.cites)))
    return [
        tr("Stand-in: {explanation}", explanation=each.explanation)
        for each in statements
        if each.kind == "stand-in"
    ]

"""The log, with its dice, its rule ids and its badges."""

from collections.abc import Callable, Sequence

from combatkit.engine.book.rulebook import Rulebook
from combatkit.engine.core.events import Event, Sentence
from combatkit.engine.core.throws import Throw
from combatkit.engine.history.snapshots import Snapshot
from combatkit.messages import tr
from combatkit.view.markup import Child, Html, h
from combatkit.view.parts import badges, die, outcome_tag, rule_link

_MOST_DICE_DRAWN = 12


def recent(
    count: int, events_at: Callable[[int], Sequence[Event]], most: int
) -> list[tuple[int, Sequence[Event]]]:
    """The last of `count` snapshots, each by its place and with its events, until they hold `most` events."""
    found = []
    for place in reversed(range(count)):
        if most <= 0:
            break
        found.append((place, events_at(place)))
        most -= len(found[-1][1])
    return found[::-1]


def log_entries(snapshots: Sequence[Snapshot], most: int, seed: int) -> tuple[list[Html], bool]:
    """The GM's log, in which moves and dice can be clicked, and whether there is more above it."""
    rulebook = snapshots[-1].cast.system.rulebook
    shown = recent(len(snapshots), lambda place: snapshots[place].events, most)
    entries = [
        _entry(
            event,
            rulebook,
            seed,
            place if place and not number else None,
            f"{place}-{number}",
            place == shown[-1][0],
        )
        for place, events in shown
        for number, event in enumerate(events)
    ]
    return entries, shown[0][0] > 0


def public_entry(event: Event, rulebook: Rulebook, fresh: bool) -> Html:
    """With nothing to click, and without the seed, from which the dice to come can be told."""
    return h(
        "li.ck-event",
        h("span.ck-event-dice", _dice(event.throw)) if event.throw else None,
        h("span", event.text(rulebook)),
        data_kind=event.kind,
        data_fresh=fresh,
    )


def _entry(event: Event, rulebook: Rulebook, seed: int, place: int | None, key: str, fresh: bool) -> Html:
    """With a `place`, this event tells of the action that led to that snapshot."""
    clicked = {"data_do": "correct", "data_value": place} if place else {}
    throw, dice = event.throw, None
    if throw:
        source = h("span.ck-seed", tr("seed {seed}", seed=seed), title=tr("No line gave these dice."))
        dice = h(
            "span.ck-event-dice",
            h("span.ck-thrown", _dice(throw), **clicked),
            source if throw.drawn else None,
        )
    sentences = [
        _sentence(each, rulebook, {} if n or throw else clicked) for n, each in enumerate(event.sentences)
    ]
    label = tr("Correct these dice") if throw else tr("Correct this line")
    pencil = (
        h("button.ck-correct", "✎", type="button", aria_label=label, title=label, **clicked)
        if place
        else None
    )
    return h(
        "li.ck-event",
        dice,
        h("span", sentences),
        pencil,
        data_kind=event.kind,
        data_fresh=fresh,
        data_key=key,
    )


def _dice(throw: Throw) -> Child:
    dice: Child = [die(*each, drawn=throw.drawn) for each in throw.dice[:_MOST_DICE_DRAWN]]
    return (
        dice or h("span.ck-sum", h("small", f"{throw.roll.dice} "), throw.natural),
        "…" if len(throw.dice) > _MOST_DICE_DRAWN else None,
        outcome_tag(throw.reading.outcome) if throw.reading.outcome else None,
    )


def _sentence(sentence: Sentence, rulebook: Rulebook, clicked: dict[str, object]) -> Child:
    links = [rule_link(each, rulebook[each].title) for each in rulebook.ids(sentence.cites)]
    text = h("span", sentence.text, **clicked) if clicked else sentence.text
    return [(each, " ") for each in (text, *links, *badges(sentence.cites))]

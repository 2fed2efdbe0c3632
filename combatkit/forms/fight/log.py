"""The log, with its dice, its rule ids and its badges."""

from collections.abc import Sequence

from combatkit.engine.book.rulebook import Rulebook, marked
from combatkit.engine.core.events import Event, Sentence
from combatkit.engine.core.throws import Throw
from combatkit.view.markup import Child, Html, h
from combatkit.view.parts import badge, die, outcome_tag, rule_link

_MOST_DICE_DRAWN = 12


def log_entries(events: Sequence[Event], first: int, fresh: int, rulebook: Rulebook, seed: int) -> list[Html]:
    """Events numbered from `first`; those from `fresh` on have just happened."""
    return [
        h(
            "li.ck-event",
            _dice(event.throw, seed) if event.throw else None,
            h("span", [_sentence(sentence, rulebook) for sentence in event.sentences]),
            data_kind=event.kind,
            data_fresh=number >= fresh,
            data_key=number,
        )
        for number, event in enumerate(events, first)
    ]


def _dice(throw: Throw, seed: int) -> Html:
    dice: Child = [die(*each, drawn=throw.drawn) for each in throw.dice[:_MOST_DICE_DRAWN]]
    return h(
        "span.ck-event-dice",
        dice or h("span.ck-sum", h("small", f"{throw.roll.dice} "), throw.natural),
        "…" if len(throw.dice) > _MOST_DICE_DRAWN else None,
        outcome_tag(throw.reading.outcome) if throw.reading.outcome else None,
        h("span.ck-seed", f"seed {seed}", title="No line gave these dice.") if throw.drawn else None,
    )


def _sentence(sentence: Sentence, rulebook: Rulebook) -> Child:
    links = [(rule_link(each, rulebook[each].title), " ") for each in rulebook.ids(sentence.cites)]
    explanations: dict[str, list[str]] = {}
    for statement in marked(sentence.cites):
        explanations.setdefault(statement.kind, []).append(statement.explanation)
    return (
        sentence.text,
        " ",
        links,
        [(badge(kind, "\n".join(texts)), " ") for kind, texts in explanations.items()],
    )

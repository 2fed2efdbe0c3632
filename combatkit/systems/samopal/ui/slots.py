"""The three action slots: what a fight's history has put in them, and how they are drawn."""

from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from combatkit.engine import Chose, Snapshot, Threw
from combatkit.messages import Text, msg_in, tr_in
from combatkit.messages import term as tr_term
from combatkit.systems.samopal.rules.blows import ACTIONS
from combatkit.systems.samopal.sheet import shown
from combatkit.view.markup import Child, Html, h
from combatkit.view.parts import OUTCOME_NAMES, outcome_tag

# Line drawings in a box of 24.
_ICONS = {
    "attack": "M20 4v4L10 18l-4-4L16 4zM4 12l8 8M8 16l-4 4",
    "dodge": "M4 20C4 10 9 7 19 7M15 3l4 4-4 4M14 17a2.5 2.5 0 1 0 5 0 2.5 2.5 0 1 0-5 0",
    "take": "M12 20 5 12.5a4.4 4.4 0 0 1 7-5.3 4.4 4.4 0 0 1 7 5.3z",
    "prepare": "M6 3h12M6 21h12M8 3v4l8 10v4M16 3v4L8 17v4",
    "cast": "M12 2l2.5 7.5L22 12l-7.5 2.5L12 22l-2.5-7.5L2 12l7.5-2.5z",
    "hide": "M3 6h18v13H3zM3 12.5h18M12 6v6.5M7.5 12.5V19M16.5 12.5V19",
    "move": "M3 12h18M7 8l-4 4 4 4M17 8l4 4-4 4",
    "test": "M8 3h8l5 5v8l-5 5H8l-5-5V8zM8.5 12l2.5 3 4.5-6",
    "end": "M6 5l9 7-9 7zM19 5v14",
    "lost": "M6 6l12 12M18 6 6 18",
}

SLOT_STATES = {"next": msg_in("action", "next"), "free": msg_in("action", "free")}


class Spent(NamedTuple):
    """What one action went on."""

    word: str
    detail: Text = ""
    outcomes: tuple[str, ...] = ()
    """One action can pay for several dodges."""

    @property
    def title(self) -> str:
        return tr_in("action", "lost") if self.word == "lost" else tr_term(self.word)

    def __str__(self) -> str:
        words, outcomes = f"{self.title} {self.detail}".strip(), ", ".join(map(tr_term, self.outcomes))
        return f"{words}: {outcomes}" if outcomes else words


def spent_by(history: Sequence[Snapshot], who: int) -> list[Spent]:
    """The actions that a fighter has used since last having all three."""

    def used(snapshot: Snapshot) -> int:
        return ACTIONS - int(snapshot.stop.position.tracks[who].actions)

    start = next(n for n in reversed(range(len(history))) if not used(history[n]))
    slots: list[Spent] = []
    for earlier, later in pairwise(history[start:]):
        action = later.action
        if isinstance(action, Chose) and action.who == who and used(later) > used(earlier):
            slots.append(Spent(action.move.word, tr_term(action.move.topic) or shown(action.move.thing)))
        elif isinstance(action, Threw) and action.throw.roll.who == who and action.throw.reading.outcome:
            word = "cast" if action.throw.roll.name == "aim" else action.throw.roll.name
            if place := max((n for n, slot in enumerate(slots, 1) if slot.word == word), default=0):
                slot = slots[place - 1]
                slots[place - 1] = slot._replace(outcomes=(*slot.outcomes, action.throw.reading.outcome))
        else:
            slots = (slots + [Spent("lost", msg_in("lost action", "to the GM"))] * ACTIONS)[: used(later)]
    return slots


def icon(word: str) -> Html:
    return h("svg.samopal-icon", h("path", d=_ICONS[word]), viewBox="0 0 24 24", aria_hidden="true")


def draw_slots(spent: Sequence[Spent], notes: Sequence[Child] = (), *, active: bool = False) -> Html:
    """`notes` go under the spent slots, one each. An `active` row marks its next free slot."""
    slots = []
    for place, slot in enumerate(spent):
        tags = [outcome_tag(each, h("span.ck-hidden", OUTCOME_NAMES[each])) for each in slot.outcomes]
        words = h(
            "span.samopal-words", h("b", slot.title.capitalize()), h("small", slot.detail), notes[place:][:1]
        )
        joined = slot.word == "cast" and place > 0 and spent[place - 1][:2] == ("prepare", slot.detail)
        slots.append(
            h("div.samopal-slot", icon(slot.word), words, tags, data_state="spent", data_joined=joined)
        )
    for place in range(len(spent), ACTIONS):
        state = "next" if active and place == len(spent) else "free"
        slots.append(
            h("div.samopal-slot", h("span.samopal-number", place + 1), SLOT_STATES[state], data_state=state)
        )
    return h("div.samopal-slots", slots)

"""What each result of a dodge costs, found by playing it."""

from typing import NamedTuple

from combatkit.engine import PASS, Outcome, Reading, Roll, Sandbox, Sentence
from combatkit.systems.kobushi.rules.steps import Dodge, Hit, Resistance


class DodgeCost(NamedTuple):
    to_hero: int
    to_adversary: int
    working: tuple[Sentence, ...]
    resistance: Roll | None
    """The roll that the hero's armour must make, if there is one."""


def cost_of(dodge: Sandbox, outcome: Outcome) -> DodgeCost:
    """`dodge` waits for the hero's roll. The hero breaks no armour."""
    step = dodge.step
    assert isinstance(step, Dodge)
    now = dodge.after(Reading(outcome))
    working, resistance = now.said, None
    if isinstance(now.step, Resistance):
        resistance, now = now.roll, now.after(Reading("success"))
    if isinstance(now.step, Hit):
        now = now.after(PASS)
    return DodgeCost(now.lost(step.who), now.lost(step.target), working, resistance)

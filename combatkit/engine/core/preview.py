"""The exact chances of the roll that a move leads to."""

from collections import defaultdict
from fractions import Fraction
from typing import NamedTuple

from combatkit.engine.core import machine
from combatkit.engine.core.cast import Cast
from combatkit.engine.core.machine import Stop
from combatkit.engine.core.moves import PASS, Move
from combatkit.engine.core.rolls import OUTCOMES, Roll, outcome_chances, readings
from combatkit.engine.core.steps import Choice, Turn
from combatkit.engine.history.snapshots import Snapshot

_ROLLS_AHEAD = 3
_WIDEST_ROLL = 40


class Preview(NamedTuple):
    roll: Roll
    """The first roll that the move causes, if nobody steps in."""
    judged: Roll | None
    """The roll that `chances` speak of: the first itself, or the one that opposes it."""
    chances: dict[str, Fraction]


def preview(now: Snapshot, move: Move) -> Preview | None:
    """None if the move causes no roll."""
    stop = machine.answer(now.cast, now.stop.position, move)
    while isinstance(stop.question, Choice) and stop.question.optional:
        stop = machine.answer(now.cast, stop.position, PASS)
    if not isinstance(stop.question, Roll) or stop.question.unprompted:
        return None
    judged, chances = _judgement(now.cast, stop, _ROLLS_AHEAD) or (None, {})
    return Preview(stop.question, judged, chances)


def _judgement(cast: Cast, stop: Stop, rolls_ahead: int) -> tuple[Roll, dict[str, Fraction]] | None:
    """The next roll with something to pass, by plain tactics, provided that every path leads to one."""
    while isinstance(stop.question, Choice) and not isinstance(stop.position.agenda[0], Turn):
        stop = machine.answer(cast, stop.position, machine.plain_move(cast, stop))
    roll = stop.question
    if not isinstance(roll, Roll) or roll.unprompted:
        return None
    if roll.goal:
        return roll, outcome_chances(roll)
    if not rolls_ahead or sum(roll.dice.sides) > _WIDEST_ROLL:
        return None
    chances: dict[str, Fraction] = defaultdict(Fraction)
    for reading, chance in readings(roll).items():
        found = _judgement(cast, machine.answer(cast, stop.position, reading), rolls_ahead - 1)
        if found is None:
            return None
        roll = found[0]
        for outcome, share in found[1].items():
            chances[outcome] += chance * share
    return roll, {outcome: chances[outcome] for outcome in OUTCOMES if outcome in chances}

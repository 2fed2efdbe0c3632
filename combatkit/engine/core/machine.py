"""The state machine: a position and an answer give the next position and its question.

It holds no dice and no life. Script replay, the solver and simulation all drive it.
"""

from collections.abc import Callable
from typing import NamedTuple

from combatkit.engine import limits
from combatkit.engine.core.cast import Cast
from combatkit.engine.core.events import ROUND, Notes
from combatkit.engine.core.moves import Move
from combatkit.engine.core.rolls import Reading, Roll
from combatkit.engine.core.steps import Choice, Harm, Over, Question, Reply, Turn
from combatkit.engine.core.table import AnyTable, Position, Table


class Stop(NamedTuple):
    """A position at which the machine waits. The question follows from the position."""

    position: Position
    question: Question


def start(cast: Cast, notes: Notes | None = None) -> Stop:
    tracks = tuple(cast.system.start(sheet) for sheet in cast.sheets)
    position = Position(tracks, cast.system.board, frozenset(), frozenset(), (), tuple(range(len(tracks))))
    return intervene(cast, position, cast.system.begin, notes)


def answer(cast: Cast, position: Position, reply: Reply, notes: Notes | None = None) -> Stop:
    """`reply` is a legal move for a `Choice`, a reading for a `Roll`, or yes or no for a `Harm`."""
    t: AnyTable = Table(cast, position, notes)
    step, t.agenda = t.agenda[0], t.agenda[1:]
    if isinstance(reply, Reading):
        step.rolled(t, reply)
    elif isinstance(reply, Move):
        step.chose(t, reply)
    else:
        step.harmed(t, reply)
    return _settle(t, judged=position.out)


def intervene(
    cast: Cast, position: Position, change: Callable[[AnyTable], None], notes: Notes | None
) -> Stop:
    """Change a waiting position from outside, as the GM does."""
    t: AnyTable = Table(cast, position, notes)
    change(t)
    return _settle(t)


def call_draw(cast: Cast, position: Position, notes: Notes) -> Stop:
    return _end(Table(cast, position, notes), None, "This fight shows no sign of ending: it is a draw.")


def plain_move(cast: Cast, stop: Stop) -> Move:
    assert isinstance(stop.question, Choice)
    return stop.position.agenda[0].plain(Table(cast, stop.position), stop.question)


def suffer(cast: Cast, stop: Stop, life: tuple[int, ...], notes: Notes) -> tuple[Stop, tuple[int, ...]]:
    """Answer every `Harm` from the fighters' life, until the machine waits for something else."""
    while isinstance(harm := stop.question, Harm):
        before = life[harm.who]
        after = harm.leaves(before, cast.most_life[harm.who])
        life = (*life[: harm.who], after, *life[harm.who + 1 :])
        if harm.amount:
            change = f"loses {harm.amount}" if harm.amount > 0 else f"regains {after - before}"
            text = f"{cast.names[harm.who]} {change} {cast.system.life.name}: {before} → {after}."
            notes.log("harm", text, *harm.cites)
        stop = answer(cast, stop.position, after <= harm.mark, notes)
    return stop, life


def _settle(t: AnyTable, judged: frozenset[int] = frozenset()) -> Stop:
    """Run every step that asks nothing. With just `judged` out, the fight is known to go on."""
    idle_rounds = 0
    while True:
        t.commit()
        if t.out is not judged and t.out:
            judged = t.out
            sides = {t.cast.sides[who] for who in t.standing}
            if len(sides) < 2:
                winner = min(sides, default=None)
                return _end(t, winner, f"Victory for {winner}." if sides else "Nobody is left: a draw.")
        if not t.agenda:
            idle_rounds += 1
            if idle_rounds > limits.ROUNDS:
                return _end(t, None, "Nobody can do anything more: it is a draw.")
            t.notes.log("round", f"Round {t.tally(ROUND[0], 1)}")
            t.cast.system.round(t)
        elif question := _take_step(t):
            if t.out:
                # Steps that can no longer happen would make equal positions look different.
                t.agenda = tuple([step for step in t.agenda if not step.involves(t.out)])
            return Stop(t.position(), question)


def _take_step(t: AnyTable) -> Question | None:
    step = t.agenda[0]
    if t.out and step.involves(t.out):
        t.agenda = t.agenda[1:]
        return None
    if isinstance(step, Turn) and step.who in t.skips:
        t.agenda, t.skips = t.agenda[1:], t.skips - {step.who}
        t.say(f"{t.names[step.who]} gives up the turn.")
        step.skipped(t)
        return None
    question = step.ask(t)
    if question is None:
        t.agenda = t.agenda[1:]
        step.run(t)
    elif isinstance(question, Roll) and not question.dice.has_dice:
        t.agenda = t.agenda[1:]
        (natural,) = question.dice.chances()
        figure = question.arithmetic(natural, str(natural))
        t.say(f"{t.names[question.who]}'s {question.name} needs no dice: {figure}.", *question.cites)
        step.rolled(t, question.read(natural, ()))
    else:
        return question
    return None


def _end(t: AnyTable, winner: str | None, text: str) -> Stop:
    t.cast.system.finish(t)
    t.notes.log("end", text)
    t.agenda = ()
    return Stop(t.position(), Over(winner))

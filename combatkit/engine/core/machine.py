"""The state machine: a position and an answer give the next position and its question.

It holds no dice and no life. Script replay, the solver and simulation all drive it.
"""

from collections.abc import Callable
from typing import NamedTuple, TypeAlias

from combatkit.engine import limits
from combatkit.engine.core import life
from combatkit.engine.core.cast import Cast
from combatkit.engine.core.events import ROUND, Notes
from combatkit.engine.core.life import set_life as set_life
from combatkit.engine.core.moves import Move
from combatkit.engine.core.rolls import Reading, Roll
from combatkit.engine.core.steps import Choice, Harm, Harmed, Over, Poll, Question, Reply, Step, Turn
from combatkit.engine.core.table import AnyTable, Position, Table
from combatkit.messages import Message, later, msg, term

Pause: TypeAlias = Callable[[Step], bool]
"""True of a step that the driver will deal with itself: the machine leaves it first on the agenda."""


class Stop(NamedTuple):
    """A position at which the machine waits. The question follows from the position."""

    position: Position
    question: Question


def start(cast: Cast, notes: Notes | None = None) -> Stop:
    everyone = range(len(cast.names))
    position = Position(
        tracks=tuple(cast.system.start(sheet) for sheet in cast.sheets),
        board=cast.system.board,
        out=frozenset(who for who, _ in cast.arrivals),
        skips=frozenset(),
        agenda=(),
        order=tuple(everyone),
        taken=0,
        bands=tuple(cast.band(who, cast.life[who]) for who in everyone),
        sides=cast.sides,
        arrivals=cast.arrivals,
    )
    return intervene(cast, position, cast.system.begin, notes)


def answer(cast: Cast, position: Position, reply: Reply, notes: Notes | None = None) -> Stop:
    """`reply` is a legal move for a `Choice`, a reading for a `Roll`, or `life.reply` for a `Harm`."""
    t: AnyTable = Table(cast, position, notes)
    question = advance(t, reply)
    assert question is not None
    return Stop(t.position(), question)


def advance(t: AnyTable, reply: Reply, pause: Pause | None = None) -> Question | None:
    """Like `answer`, on a table that is kept from one question to the next, as in a simulated fight."""
    out, bands, sides = t.out, t.bands, t.sides
    step, t.agenda = t.agenda[0], t.agenda[1:]
    if isinstance(reply, Move):
        step.chose(t, reply)
    elif isinstance(reply, Reading):
        step.rolled(t, reply)
    elif isinstance(reply, Harmed):
        _harm(t, step, reply)
    else:
        assert isinstance(step, Poll)
        step.polled(t, reply)
    return settle(t, pause, out if t.sides is sides else None, bands)


def intervene(
    cast: Cast, position: Position, change: Callable[[AnyTable], None], notes: Notes | None
) -> Stop:
    """Change a position from outside, as the GM does. A fight that had ended is judged afresh."""
    t: AnyTable = Table(cast, position.before_end or position, notes)
    change(t)
    question = settle(t)
    assert question is not None
    return Stop(t.position(), question)


def call_draw(cast: Cast, position: Position, notes: Notes) -> Stop:
    t: AnyTable = Table(cast, position, notes)
    _end(t, msg("This fight shows no sign of ending: it is a draw."))
    return Stop(t.position(), Over(None))


def truce(cast: Cast, position: Position, notes: Notes) -> Stop:
    t: AnyTable = Table(cast, position, notes)
    _end(t, msg("A truce ends the fight, with no winner."))
    return Stop(t.position(), Over(None, truce=True))


def plain_move(cast: Cast, stop: Stop) -> Move:
    assert isinstance(stop.question, Choice)
    return stop.position.agenda[0].plain(Table(cast, stop.position), stop.question)


def suffer(cast: Cast, stop: Stop, lives: tuple[int, ...], notes: Notes) -> tuple[Stop, tuple[int, ...]]:
    """Answer every `Harm` from the fighters' life, until the machine waits for something else."""
    while isinstance(harm := stop.question, Harm):
        if notes.round > limits.ROUNDS:
            notes.end_at_round(limits.ROUNDS)
            return call_draw(cast, stop.position, notes), lives
        before = lives[harm.who]
        after = life.after(cast, harm, before)
        lives = (*lives[: harm.who], after, *lives[harm.who + 1 :])
        if harm.amount and notes.events is not None:
            notes.log("harm", _harm_message(cast, harm, before, after), *harm.cites)
        stop = answer(cast, stop.position, life.reply(cast, harm, after), notes)
    return stop, lives


def _harm_message(cast: Cast, harm: Harm, before: int, after: int) -> Message:
    figures = {
        "name": cast.names[harm.who],
        "life": later(term, cast.system.life.name),
        "before": before,
        "after": after,
    }
    if harm.amount > 0:
        return msg("{name} loses {amount} {life}: {before} → {after}.", amount=harm.amount, **figures)
    return msg("{name} regains {amount} {life}: {before} → {after}.", amount=after - before, **figures)


def _harm(t: AnyTable, step: Step, reply: Harmed) -> None:
    harm = step.ask(t)
    assert isinstance(harm, Harm)
    if reply.reached and harm.mark <= t.cast.out_at:
        # The step puts them out first, so that the rules are not told of a wound to someone who is gone.
        step.harmed(t, True)
        life.change(t, harm.who, reply.band, harm.amount, harm.by)
    else:
        life.change(t, harm.who, reply.band, harm.amount, harm.by)
        step.harmed(t, reply.reached)


class _Round(Step):
    """Starts the round's own steps, once those who have just arrived have their places."""

    def run(self, t: AnyTable) -> None:
        if len(t.sides_fighting) > 1:
            t.cast.system.round(t)


def settle(
    t: AnyTable,
    pause: Pause | None = None,
    out: frozenset[int] | None = None,
    bands: tuple[int, ...] | None = None,
) -> Question | None:
    """Run every step that asks nothing. With this `out` and these `bands`, the fight is known to go on."""
    idle_rounds, lull = 0, False
    judged, sides = out, t.sides
    while True:
        if queued := t.queued:
            if t.out and (len(queued) > 1 or queued[0].involves(t.out)):
                queued = _possible(queued, t.out)
            t.agenda, t.queued = queued + t.agenda, ()
        if t.out is not judged or t.bands is not bands or t.sides is not sides or t.arrivals:
            if t.out and t.agenda:
                t.agenda = _possible(t.agenda, t.out)
            judged, bands, sides = t.out, t.bands, t.sides
            left = fighting = t.sides_fighting
            if t.arrivals:
                left |= {sides[who] for who, rounds in t.arrivals if rounds is not None}
            if len(left) < 2:
                winner = min(left, default=None)
                _end(t, msg("Victory for {side}.", side=winner) if left else msg("Nobody is left: a draw."))
                return Over(winner)
            lull = len(fighting) < 2
        if not t.agenda:
            idle_rounds += 1
            if idle_rounds > limits.ROUNDS:
                _end(t, msg("Nobody can do anything more: it is a draw."))
                return Over(None)
            _begin_round(t, lull)
            continue
        step = t.agenda[0]
        if lull and step.involves(frozenset(range(len(t.names)))):
            t.agenda = t.agenda[1:]
        elif pause and pause(step):
            return None
        elif t.skips and isinstance(step, Turn) and step.who in t.skips:
            _skip(t, step)
        elif (question := step.ask(t)) is None:
            t.agenda = t.agenda[1:]
            step.run(t)
        elif isinstance(question, Roll) and not question.dice.sides:
            _roll_without_dice(t, step, question)
        else:
            return question


def _possible(steps: tuple[Step, ...], out: frozenset[int]) -> tuple[Step, ...]:
    """The others are dropped at once, since they would make equal positions look different."""
    for step in steps:
        if step.involves(out):
            return tuple([step for step in steps if not step.involves(out)])
    return steps


def _begin_round(t: AnyTable, lull: bool) -> None:
    number = t.tally(ROUND[0], 1)
    if t.logging:
        t.notes.log("round", msg("Round {number}", number=number))
    if not t.arrivals:
        t.cast.system.round(t)
        return
    t.arrivals = tuple((who, rounds and rounds - 1) for who, rounds in t.arrivals)
    due = [who for who, rounds in t.arrivals if rounds == 0]
    for who in due:
        t.enter(who)
    if lull and not due:
        t.say(msg("There is nobody to fight yet."))
    t.then(_Round())


def _skip(t: AnyTable, step: Turn) -> None:
    t.agenda, t.skips = t.agenda[1:], t.skips - {step.who}
    t.say(msg("{name} gives up the turn.", name=t.names[step.who]))
    step.skipped(t)


def _roll_without_dice(t: AnyTable, step: Step, roll: Roll) -> None:
    t.agenda = t.agenda[1:]
    (natural,) = roll.dice.chances()
    figure = later(roll.arithmetic, natural, str(natural))
    name, title = t.names[roll.who], later(term, roll.name)
    t.say(msg("{name}'s {roll} needs no dice: {figure}.", name=name, roll=title, figure=figure), *roll.cites)
    step.rolled(t, roll.read(natural, ()))


def _end(t: AnyTable, text: Message) -> None:
    before_end = t.position()
    t.cast.system.finish(t)
    t.notes.log("end", text)
    t.agenda, t.before_end = (), before_end

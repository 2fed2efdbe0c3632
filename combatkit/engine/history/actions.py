"""One action takes a snapshot to the next, and writes the log."""

from combatkit.engine import limits
from combatkit.engine.core import machine
from combatkit.engine.core.cast import Cast
from combatkit.engine.core.events import Notes
from combatkit.engine.core.machine import Stop
from combatkit.engine.core.moves import PASS, Move
from combatkit.engine.core.rolls import Roll
from combatkit.engine.core.steps import Choice, Over
from combatkit.engine.core.throws import Throw
from combatkit.engine.history.snapshots import (
    Action,
    Chose,
    PendingRoll,
    PendingRolls,
    Snapshot,
    Tag,
    Threw,
    Told,
    outlasting,
    take_pending,
)
from combatkit.errors import InputError
from combatkit.messages import Message, later, msg, term, tr, verb_term


def opening(cast: Cast) -> Snapshot:
    notes = Notes(events=[])
    stop, life = machine.suffer(cast, machine.start(cast, notes), cast.life, notes)
    hidden = frozenset(who for who, sheet in enumerate(cast.sheets) if sheet.hidden)
    return Snapshot(cast, stop, life, notes.tallies, tuple(notes.events or ()), hidden=hidden)


def choose(now: Snapshot, move: Move, modifier: int = 0) -> Snapshot:
    choice = now.stop.question
    assert isinstance(choice, Choice)
    notes = Notes(now.tallies, [])
    if move == PASS:
        notes.log("rule", msg("{name} passes.", name=now.cast.names[choice.who]))
    stop = machine.answer(now.cast, now.stop.position, move, notes)
    verb = now.cast.system.verb[move.word]
    pending_rolls = outlasting(now.pending_rolls, verb)
    if verb.takes_dice:
        pending_rolls += (PendingRoll(choice.who if verb.own_dice else None, modifier),)
    return following(now, Chose(choice.who, move, modifier), stop, notes, pending_rolls)


def throw(now: Snapshot, thrown: Throw, modifier: int = 0) -> Snapshot:
    roll, notes = thrown.roll, Notes(now.tallies, [])
    grounds = roll.grounds(thrown.natural, thrown.reading)
    notes.log("roll", later(_roll_text, now.cast, thrown), *grounds, throw=thrown)
    stop = machine.answer(now.cast, now.stop.position, thrown.reading, notes)
    return following(now, Threw(thrown, modifier), stop, notes, take_pending(now.pending_rolls, roll)[1])


def roll_title(cast: Cast, roll: Roll) -> str:
    name = cast.names[roll.who]
    if about := str(roll.about):
        return tr("{name}'s {roll} {about}", name=name, roll=term(roll.name), about=about)
    return tr("{name}'s {roll}", name=name, roll=term(roll.name))


def _roll_text(cast: Cast, thrown: Throw) -> str:
    roll = thrown.roll
    sums = tr(
        "{roll}: {sum}.",
        roll=roll_title(cast, roll),
        sum=roll.arithmetic(thrown.natural, str(thrown.working)),
    )
    return f"{sums} {roll.verdict(thrown.natural, thrown.reading)}".strip()


def move_words(cast: Cast, move: Move) -> str:
    """The move for a reader, without the mover's name. In English it is as the script has it."""
    numbered = {grant.word for grant in cast.system.verb[move.word].grants if grant.numbered}
    targets = ", ".join(cast.names[who] for who in move.targets)
    parts = (
        tr("{verb} {targets}", verb=verb_term(move.word), targets=targets)
        if targets
        else verb_term(move.word),
        term(move.topic),
        move.thing and tr("with {thing}", thing=term(move.thing)),
        *map(term, move.flags),
        *(f"{term(word)} {number}" if word in numbered else term(word) for word, number in move.grants),
    )
    return " ".join(part for part in parts if part)


def tag_ends(cast: Cast, tag: Tag) -> Message:
    return msg("A tag on {name} runs out: {tag}.", name=cast.names[tag.who], tag=tag.name)


def narrate(now: Snapshot, text: str) -> Snapshot:
    notes = Notes(now.tallies, [])
    notes.log("narration", text)
    return following(now, Told(f"> {text}".strip()), now.stop, notes, now.pending_rolls)


def following(
    now: Snapshot, action: Action, stop: Stop, notes: Notes, pending_rolls: PendingRolls
) -> Snapshot:
    """The snapshot that an action leads to, once its harms are taken."""
    stop, life = machine.suffer(now.cast, stop, now.life, notes)
    if now.actions >= limits.RECORDED_ACTIONS:
        raise InputError(
            tr(
                "This fight is too long to record: it passes {most:,} moves and rolls in round {round}. "
                "Use fewer fighters or less life, or ask for its odds() instead.",
                most=limits.RECORDED_ACTIONS,
                round=now.round,
            )
        )
    endless = notes.round > limits.ROUNDS or now.actions + 1 >= now.cast.most_actions
    if endless and not isinstance(stop.question, Over):
        notes.end_at_round(limits.ROUNDS)
        stop = machine.call_draw(now.cast, stop.position, notes)
    if isinstance(stop.question, Choice) and not stop.question.optional:
        pending_rolls = ()
    ended = [tag for tag in now.tags if tag.ends is not None and tag.ends <= notes.round]
    for tag in ended:
        if tag.who not in stop.position.out:
            notes.log("gm", tag_ends(now.cast, tag))
    return Snapshot(
        now.cast,
        stop,
        life,
        notes.tallies,
        tuple(notes.events or ()),
        action,
        pending_rolls,
        actions=now.actions + 1,
        throws=now.throws + isinstance(action, Threw),
        tags=tuple(tag for tag in now.tags if tag not in ended) if ended else now.tags,
        hidden=now.hidden,
    )

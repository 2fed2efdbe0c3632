"""The log as the players may read it.

A game's own sentences can give away any figure, so none is used while a hidden fighter is in the fight.
That part of the log is written afresh, from what anyone at the table would see.
"""

from collections.abc import Iterator, Sequence
from typing import Literal, TypeAlias

from combatkit.engine.core.events import Event, EventKind, Sentence
from combatkit.engine.core.moves import PASS
from combatkit.engine.core.throws import Throw
from combatkit.engine.history.actions import move_words, tag_ends
from combatkit.engine.history.snapshots import Chose, Snapshot, Threw, Told
from combatkit.messages import Message, Text, later, msg, msg_in, term

Condition: TypeAlias = Literal["unhurt", "hurt", "nearly down"]

CONDITIONS: dict[Condition, Message] = {
    "unhurt": msg_in("condition", "unhurt"),
    "hurt": msg_in("condition", "hurt"),
    "nearly down": msg_in("condition", "nearly down"),
}
_VERDICTS = {
    "critical": msg("That is a critical."),
    "success": msg("That is a success."),
    "failure": msg("That is a failure."),
    "fumble": msg("That is a fumble."),
}


def has_secrets(now: Snapshot) -> bool:
    return bool(now.hidden or now.waiting)


def condition(now: Snapshot, who: int) -> Condition:
    """Nearly down is with a third of one's life left, or less."""
    floor, life, full = max(0, now.cast.out_at), now.life[who], now.full_life(who)
    return "unhurt" if life >= full else "nearly down" if 3 * (life - floor) <= full - floor else "hurt"


def public_events(snapshots: Sequence[Snapshot], place: int) -> list[Event]:
    """What the players may read of one snapshot. Who is hidden is judged by the last."""
    now, hidden = snapshots[place], snapshots[-1].hidden
    action = now.action
    if isinstance(action, Told) and action.who in now.waiting:
        return [event for event in now.events if event.kind == "end"]
    if not hidden - now.waiting:
        return list(now.events)
    before = snapshots[max(0, place - 1)]
    # The engine words these itself, though a game may add to them.
    rounds, ends, told = (
        [_event(event.round, kind, event.sentences[0].text) for event in now.events if event.kind == kind]
        for kind in ("round", "end", "narration")
    )
    ended = [tag for tag in before.tags if tag.ends is not None and tag.ends <= now.round]
    return [
        *told,
        *_action(before, now, hidden),
        *(_event(before.round, "harm", text) for text in _harms(before, now, hidden)),
        *rounds,
        *(_event(now.round, "rule", text) for text in _arrivals(before, now)),
        *(
            _event(now.round, "gm", tag_ends(now.cast, tag))
            for tag in ended
            if tag.who not in now.stop.position.out
        ),
        *ends,
    ]


def _event(number: int, kind: EventKind, *texts: Text, throw: Throw | None = None) -> Event:
    return Event(number, kind, tuple(map(Sentence, texts)), throw)


def _action(before: Snapshot, now: Snapshot, hidden: frozenset[int]) -> Iterator[Event]:
    cast, action, number = now.cast, now.action, before.round
    if isinstance(action, Chose) and action.move != PASS:
        move = later(move_words, cast, action.move._replace(grants=()))
        yield _event(number, "rule", msg("{name}: {move}.", name=cast.names[action.who], move=move))
    elif isinstance(action, Threw):
        throw, who = action.throw, action.throw.roll.who
        words = {"name": cast.names[who], "roll": later(term, throw.roll.name)}
        verdict = [_VERDICTS[throw.reading.outcome]] if throw.reading.outcome else []
        if who in hidden:
            yield _event(number, "roll", msg("{name}'s {roll} is rolled in secret.", **words), *verdict)
        else:
            text = msg("{name}'s {roll}: {number} on the dice.", number=_on_the_dice(throw), **words)
            yield _event(number, "roll", text, *verdict, throw=throw)
    elif isinstance(action, Told) and action.move and action.who is not None:
        move = later(move_words, cast, action.move)
        yield _event(number, "gm", msg("{name}: {move}.", name=cast.names[action.who], move=move))
    elif isinstance(action, Told) and action.says and not (action.figures and action.who in hidden):
        yield _event(number, "gm", action.says)


def _on_the_dice(throw: Throw) -> str:
    """What lies on the table, without any number that the formula adds."""
    faces = [die.face for die in throw.dice if die.kept]
    if not faces:
        return str(throw.natural if throw.written.is_total else throw.written.numbers[0])
    return str(throw.natural) if sum(faces) == throw.natural else ", ".join(map(str, faces))


def _harms(before: Snapshot, now: Snapshot, hidden: frozenset[int]) -> Iterator[Message]:
    cast, out = now.cast, now.stop.position.out
    was_set = now.action.who if isinstance(now.action, Told) and now.action.figures else None
    for who, name in enumerate(cast.names):
        old, new = before.life[who], now.life[who]
        if old != new and who != was_set and who not in hidden:
            life = later(term, cast.system.life.name)
            yield msg("{name}'s {track}: {before} → {after}.", name=name, track=life, before=old, after=new)
        elif old != new and who != was_set and who not in out:
            state = CONDITIONS[condition(now, who)]
            if new < old:
                yield msg("{name} takes a wound: {condition}.", name=name, condition=state)
            else:
                yield msg("{name} recovers: {condition}.", name=name, condition=state)
        if who in out and who not in before.stop.position.out:
            yield msg("{name} is out.", name=name)


def _arrivals(before: Snapshot, now: Snapshot) -> Iterator[Message]:
    for who in sorted(before.stop.position.out - now.stop.position.out):
        if who in before.waiting:
            yield msg("{name} joins the fight.", name=now.cast.names[who])
        else:
            yield msg("{name} is back in the fight.", name=now.cast.names[who])

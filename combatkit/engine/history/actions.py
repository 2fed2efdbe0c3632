"""One action takes a snapshot to the next, and writes the log."""

from collections.abc import Callable
from dataclasses import replace

from combatkit.engine import limits
from combatkit.engine.core import machine
from combatkit.engine.core.cast import Cast
from combatkit.engine.core.events import Notes
from combatkit.engine.core.machine import Stop
from combatkit.engine.core.moves import PASS, Move
from combatkit.engine.core.rolls import Roll
from combatkit.engine.core.steps import Choice, Over
from combatkit.engine.core.table import AnyTable
from combatkit.engine.core.throws import Throw
from combatkit.engine.history.snapshots import (
    Action,
    Chose,
    PendingRoll,
    PendingRolls,
    Snapshot,
    Threw,
    Told,
    outlasting,
    take_pending,
)
from combatkit.engine.script.lines import Setting
from combatkit.errors import InputError


def opening(cast: Cast) -> Snapshot:
    notes = Notes(events=[])
    stop, life = machine.suffer(cast, machine.start(cast, notes), cast.life, notes)
    return Snapshot(cast, stop, life, notes.tallies, tuple(notes.events or ()))


def choose(now: Snapshot, move: Move, modifier: int = 0) -> Snapshot:
    choice = now.stop.question
    assert isinstance(choice, Choice)
    notes = Notes(now.tallies, [])
    if move == PASS:
        notes.log("rule", f"{now.cast.names[choice.who]} passes.")
    stop = machine.answer(now.cast, now.stop.position, move, notes)
    verb = now.cast.system.verb[move.word]
    pending_rolls = outlasting(now.pending_rolls, verb)
    if verb.takes_dice:
        pending_rolls += (PendingRoll(choice.who if verb.own_dice else None, modifier),)
    return _after(now, Chose(choice.who, move, modifier), stop, notes, pending_rolls)


def throw(now: Snapshot, thrown: Throw, modifier: int = 0) -> Snapshot:
    roll, notes = thrown.roll, Notes(now.tallies, [])
    sums = f"{roll_title(now.cast, roll)}: {roll.arithmetic(thrown.natural, thrown.working)}."
    verdict = roll.verdict(thrown.natural, thrown.reading)
    grounds = roll.grounds(thrown.natural, thrown.reading)
    notes.log("roll", f"{sums} {verdict}".strip(), *grounds, throw=thrown)
    stop = machine.answer(now.cast, now.stop.position, thrown.reading, notes)
    return _after(now, Threw(thrown, modifier), stop, notes, take_pending(now.pending_rolls, roll)[1])


def roll_title(cast: Cast, roll: Roll) -> str:
    return f"{cast.names[roll.who]}'s {roll.name} {roll.about}".strip()


def narrate(now: Snapshot, text: str) -> Snapshot:
    notes = Notes(now.tallies, [])
    notes.log("narration", text)
    return _after(now, Told(f"> {text}".strip()), now.stop, notes, now.pending_rolls)


def gm_move(now: Snapshot, who: int, move: Move) -> Snapshot:
    name = now.cast.names[who]

    def change(t: AnyTable) -> None:
        if move.word == "skip":
            t.notes.log("gm", f"{name} is to skip a turn.")
            t.skips |= {who}
        elif move.word == "leave":
            t.notes.log("gm", f"{name} leaves the fight.")
            t.knock_out(who)
        else:
            t.cast.system.gm_line(t, who, move)

    return _intervene(now, Told(now.line(who, move), rolls=move.word in now.cast.system.rolls), change)


def gm_set(now: Snapshot, who: int, setting: Setting) -> Snapshot:
    cast, track, name = now.cast, setting.track, now.cast.names[who]
    is_life = track is cast.system.life
    before = now.life[who] if is_life else track.value(now.table, who)
    named = track.named(cast.sheets[who])
    if track.choices:
        before = named.index(before, 1) if before else 0
    elif not isinstance(before, int):
        raise InputError(f"{track.name} is not a number, so it cannot be set.")
    most = 1 if isinstance(before, bool) else track.limit(cast.sheets[who])
    after = max(0, min(setting.number + before * setting.relative, most))

    def change(t: AnyTable) -> None:
        old, new = (named[n] if named else str(type(before)(n)).lower() for n in (before, after))
        text = f"The GM sets {name}'s {track.label(cast.sheets[who])[0]}: {old} → {new}."
        t.notes.log("gm", text, *filter(None, [cast.system.set_rule]))
        if not is_life:
            track.put(t, who, after)
        elif after <= cast.out_at:
            t.knock_out(who)

    if is_life:
        now = replace(now, life=(*now.life[:who], after, *now.life[who + 1 :]))
    figure = (
        named[after]
        if named and (after or not track.choices)
        else f"{setting.number:{'+' * setting.relative}d}"
    )
    return _intervene(now, Told(f"{name} set {track.name} {figure}"), change)


def _intervene(now: Snapshot, told: Told, change: Callable[[AnyTable], None]) -> Snapshot:
    notes = Notes(now.tallies, [])
    return _after(
        now, told, machine.intervene(now.cast, now.stop.position, change, notes), notes, now.pending_rolls
    )


def _after(now: Snapshot, action: Action, stop: Stop, notes: Notes, pending_rolls: PendingRolls) -> Snapshot:
    stop, life = machine.suffer(now.cast, stop, now.life, notes)
    if now.actions >= limits.RECORDED_ACTIONS:
        raise InputError(
            f"This fight is too long to record: it passes {limits.RECORDED_ACTIONS:,} moves and rolls in "
            f"round {now.round}. Use fewer fighters or less life, or ask for its odds() instead."
        )
    endless = notes.round > limits.ROUNDS or now.actions + 1 >= now.cast.most_actions
    if endless and not isinstance(stop.question, Over):
        notes.end_at_round(limits.ROUNDS)
        stop = machine.call_draw(now.cast, stop.position, notes)
    if isinstance(stop.question, Choice) and not stop.question.optional:
        pending_rolls = ()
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
    )

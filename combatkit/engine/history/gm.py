"""The GM's lines: what each does to a fight, and which of them are possible."""

from collections.abc import Callable
from dataclasses import replace
from typing import NamedTuple, TypeAlias

from combatkit.engine import limits
from combatkit.engine.core import machine
from combatkit.engine.core.events import Notes
from combatkit.engine.core.moves import COMMON_VERBS, Move
from combatkit.engine.core.steps import Over
from combatkit.engine.core.table import AnyTable
from combatkit.engine.core.tracks import Track
from combatkit.engine.history.actions import following
from combatkit.engine.history.snapshots import Snapshot, Tag, Told
from combatkit.errors import InputError
from combatkit.messages import Message, Text, later, msg, msg_n, term, tr
from combatkit.words import fold, quoted, suggest


class Setting(NamedTuple):
    track: Track
    number: int
    relative: bool

    @property
    def figure(self) -> str:
        if self.relative:
            return f"{self.number:+d}"
        number = self.number + self.track.first
        return f"={number}" if number < 0 else str(number)

    def applied(self, before: int, least: int, most: int) -> int:
        return max(least, min(self.number + before * self.relative, most))


class SideChange(NamedTuple):
    side: str


class Tagging(NamedTuple):
    name: str
    rounds: int | None


class Arrival(NamedTuple):
    round: int


Order: TypeAlias = Setting | SideChange | Tagging | Arrival

_AFTER_THE_END = ("set", "enter", "tag", "untag", "conceal", "reveal")


def is_open(now: Snapshot, word: str) -> bool:
    """Can the GM use this verb at all, as the fight stands?"""
    verb = now.cast.system.verb.get(word)
    if verb is None or not verb.gm:
        return False
    return not isinstance(now.question, Over) or (verb in COMMON_VERBS and word in _AFTER_THE_END)


def gm_words(now: Snapshot, who: int) -> list[str]:
    """The verbs that need nothing more than this fighter's name, and that suit the fighter now."""
    verbs, t = now.cast.system.verb, now.table
    suits = {
        "skip": who not in t.out,
        "leave": who not in t.out or dict(t.arrivals).get(who) is not None,
        "enter": who in t.waiting or (who in t.out and _can_stand(now, now.life[who])),
        "conceal": who not in now.hidden,
        "reveal": who in now.hidden,
        "truce": True,
    }
    return [
        word
        for word, verb in verbs.items()
        if is_open(now, word) and (suits.get(word) if verb in COMMON_VERBS else who not in t.out)
    ]


def gm_lines(now: Snapshot) -> list[str]:
    """A sample of every kind of GM line that is possible now. A game's own rules may still refuse one."""
    cast, system, t = now.cast, now.cast.system, now.table
    common = {word for word, verb in system.verb.items() if verb in COMMON_VERBS}
    lines = []
    for who, name in enumerate(cast.names):
        tracks = [
            system.life,
            *system.scene,
            *(each for each in system.tracks if each.tally or who not in t.out),
        ]
        endings = [
            *gm_words(now, who),
            *(f"set {track.name} {amount}" for track in tracks for amount in ("0", "2", "+1", "-1", "+99")),
            *(f"set side {side}" for side in cast.side_names if side != t.sides[who]),
        ]
        endings += [f"enter round {now.round + 2}"] if "enter" in common and who in t.waiting else []
        endings += ["tag poisoned 2", "tag Marked"] if "tag" in common else []
        endings += [f"untag {tag.name}" for tag in now.tags_of(who) if "untag" in common]
        lines += [f"{name} {ending}" for ending in endings]
    return lines


def intervene(now: Snapshot, who: int, move: Move, order: Order | None) -> Snapshot:
    if isinstance(order, Setting):
        return _set(now, who, order)
    if isinstance(order, SideChange):
        return _change_side(now, who, order.side)
    if isinstance(order, Tagging):
        return _tag(now, who, order) if move.word == "tag" else _untag(now, who, order.name)
    if move.word not in gm_words(now, who):
        raise _unsuited(now, who, move.word)
    if isinstance(order, Arrival) and order.round > now.round:
        return _expect(now, who, order.round)
    system, name, told = now.cast.system, now.cast.names[who], Told(now.line(who, move), who=who)
    if system.verb[move.word] not in COMMON_VERBS:
        told = told._replace(rolls=move.word in system.rolls, move=move)
        return _changed(now, told, None, lambda t: system.gm_line(t, who, move))
    match move.word:
        case "skip":
            return _changed(now, told, msg("{name} is to skip a turn.", name=name), lambda t: _skip(t, who))
        case "leave" if who in now.stop.position.out:
            return _changed(
                now, told, msg("{name} is not coming after all.", name=name), lambda t: _due_in(t, who)
            )
        case "leave":
            return _changed(now, told, msg("{name} leaves the fight.", name=name), lambda t: t.knock_out(who))
        case "enter":
            return _changed(now, told, None, lambda t: t.enter(who), resumes=True)
        case "conceal":
            text = msg("The GM hides {name}'s figures from the players.", name=name)
            return _noted(replace(now, hidden=now.hidden | {who}), told, text)
        case "reveal":
            text = msg("The GM shows {name}'s figures to the players.", name=name)
            return _noted(replace(now, hidden=now.hidden - {who}), told, text)
    notes = Notes(now.tallies, [])
    return following(now, Told(told.line), machine.truce(now.cast, now.stop.position, notes), notes, ())


def _unsuited(now: Snapshot, who: int, word: str) -> InputError:
    name, t = now.cast.names[who], now.table
    if word == "conceal":
        return InputError(tr("{name} is hidden already.", name=name))
    if word == "reveal":
        return InputError(tr("{name} is not hidden.", name=name))
    if who not in t.out:
        return InputError(tr("{name} is in the fight already.", name=name))
    if who in t.waiting or _can_stand(now, now.life[who]):
        return InputError(
            tr("{name} is not in the fight. First write {line}.", name=name, line=quoted(f"{name} enter"))
        )
    line = f"{name} set {now.cast.system.life.name} {max(0, now.cast.out_at) + 1}"
    return InputError(
        tr("{name} is out of the fight. To bring them back, write {line}.", name=name, line=quoted(line))
    )


def _can_stand(now: Snapshot, life: int) -> bool:
    return life > max(now.cast.out_at, now.cast.least_life)


def _skip(t: AnyTable, who: int) -> None:
    t.skips |= {who}


def _due_in(t: AnyTable, who: int, rounds: int | None = None) -> None:
    """With no number of rounds, they wait for the GM."""
    t.arrivals = tuple((dict(t.arrivals) | {who: rounds}).items())


def _expect(now: Snapshot, who: int, number: int) -> Snapshot:
    name = now.cast.names[who]
    if who not in now.waiting:
        raise InputError(tr("Only someone who is yet to arrive can be given a round."))
    told = Told(f"{name} enter round {number}", who=who)
    text = msg("{name} joins in round {round}.", name=name, round=number)
    return _changed(now, told, text, lambda t: _due_in(t, who, number - now.rounds_begun), resumes=True)


def _set(now: Snapshot, who: int, setting: Setting) -> Snapshot:
    system, track = now.cast.system, setting.track
    told = Told(f"{now.cast.names[who]} set {track.name} {setting.figure}", who=who, figures=True)
    if track is system.life:
        return _set_life(now, who, setting, told)
    if track in system.scene:
        before = now.scene[track.name]
        after = setting.applied(before, -limits.FIGURE, limits.FIGURE)
        text = msg(
            "The GM sets the {track}: {before} → {after}.",
            track=later(term, track.name),
            **_change(before, after),
        )
        return _noted(replace(now, tallies={**now.tallies, (track.name, None): after}), Told(told.line), text)
    if who in now.stop.position.out and not track.tally:
        raise _unsuited(now, who, "set")
    return _set_track(now, who, setting, told)


def _set_life(now: Snapshot, who: int, setting: Setting, told: Told) -> Snapshot:
    cast, before = now.cast, now.life[who]
    after = setting.applied(before, cast.least_life, cast.most_life[who])
    if who in now.table.waiting and not _can_stand(now, after):
        raise InputError(tr("{name} would be out before arriving.", name=cast.names[who]))
    text = _setting_message(now, who, setting.track, _change(before, after))
    now = replace(now, life=(*now.life[:who], after, *now.life[who + 1 :]))
    comes_back = _can_stand(now, after) and (who in now.table.fallen or not _can_stand(now, before))
    return _changed(now, told, text, lambda t: machine.set_life(t, who, before, after), resumes=comes_back)


def _set_track(now: Snapshot, who: int, setting: Setting, told: Told) -> Snapshot:
    track, sheet, name = setting.track, now.cast.sheets[who], now.cast.names[who]
    before, named = track.value(now.table, who), track.named(sheet)
    if track.choices:
        before = named.index(before, 1) if before else 0
    elif not isinstance(before, int):
        raise InputError(tr("{track} is not a number, so it cannot be set.", track=term(track.name)))
    after = setting.applied(before, 0, 1 if isinstance(before, bool) else track.limit(sheet))
    if named:
        text = _setting_message(
            now, who, track, {"before": later(term, named[before]), "after": later(term, named[after])}
        )
        if after or not track.choices:
            told = told._replace(line=f"{name} set {track.name} {named[after]}")
    elif not isinstance(before, bool):
        text = _setting_message(now, who, track, _change(before, after))
    elif after:
        text = msg("The GM marks {name} as {state}.", name=name, state=later(term, track.label(sheet)[0]))
    else:
        text = msg("The GM marks {name} as not {state}.", name=name, state=later(term, track.label(sheet)[0]))
    return _changed(now, told, text, lambda t: track.put(t, who, after))


def _change(before: int, after: int) -> dict[str, Text]:
    return {"before": str(before).replace("-", "−"), "after": str(after).replace("-", "−")}


def _setting_message(now: Snapshot, who: int, track: Track, change: dict[str, Text]) -> Message:
    label = later(term, track.label(now.cast.sheets[who])[0])
    return msg(
        "The GM sets {name}'s {track}: {before} → {after}.", name=now.cast.names[who], track=label, **change
    )


def _change_side(now: Snapshot, who: int, side: str) -> Snapshot:
    name = now.cast.names[who]
    if now.sides[who] == side:
        raise InputError(tr("{name} is on that side already.", name=name))
    text = msg("{name} goes over to the side {side}.", name=name, side=side)
    told = Told(f"{name} set side {side}", who=who)
    return _changed(
        now, told, text, lambda t: t.change_side(who, side), resumes=who not in now.stop.position.out
    )


def _tag(now: Snapshot, who: int, tagging: Tagging) -> Snapshot:
    name, (word, rounds) = now.cast.names[who], tagging
    others = tuple(tag for tag in now.tags if (tag.who, fold(tag.name)) != (who, fold(word)))
    if sum(tag.who == who for tag in others) >= limits.ITEMS_ON_A_SHEET:
        raise InputError(tr("a fighter may have at most {most} tags.", most=limits.ITEMS_ON_A_SHEET))
    if rounds is None:
        text = msg("The GM tags {name}: {tag}.", name=name, tag=word)
    else:
        text = msg_n(
            "The GM tags {name}: {tag}, for {n} round.",
            "The GM tags {name}: {tag}, for {n} rounds.",
            rounds,
            name=name,
            tag=word,
        )
    tags = (*others, Tag(who, word, None if rounds is None else now.round + rounds))
    return _noted(replace(now, tags=tags), Told(f"{name} tag {word} {rounds or ''}".strip(), who=who), text)


def _untag(now: Snapshot, who: int, word: str) -> Snapshot:
    name, own = now.cast.names[who], now.tags_of(who)
    gone = next((tag for tag in own if fold(tag.name) == fold(word)), None)
    if gone is None:
        hint = suggest(word, (tag.name for tag in own))
        raise InputError(f"{tr('{name} has no tag {tag}.', name=name, tag=quoted(word))} {hint}")
    text = msg("The GM takes a tag off {name}: {tag}.", name=name, tag=gone.name)
    left = tuple(tag for tag in now.tags if tag is not gone)
    return _noted(replace(now, tags=left), Told(f"{name} untag {gone.name}", who=who), text)


def _noted(now: Snapshot, told: Told, text: Message) -> Snapshot:
    """For a line that no rule reads."""
    notes = Notes(now.tallies, [])
    notes.log("gm", text)
    return following(now, told._replace(says=text), now.stop, notes, now.pending_rolls)


def _changed(
    now: Snapshot, told: Told, text: Message | None, change: Callable[[AnyTable], None], resumes: bool = False
) -> Snapshot:
    """A truce or a draw stands, unless the line `resumes` the fight. A victory is judged afresh."""
    cast, ending, notes = now.cast, now.stop.question, Notes(now.tallies, [])
    if text:
        notes.log("gm", text, *([cast.system.set_rule] if told.figures and cast.system.set_rule else []))
    stop = machine.intervene(cast, now.stop.position, change, notes)
    if isinstance(ending, Over):
        if ending.winner is None and not resumes and not isinstance(stop.question, Over):
            end = machine.truce if ending.truce else machine.call_draw
            stop = end(cast, stop.position, notes)
        if stop.question == ending:
            notes.events = [event for event in notes.events or () if event.kind != "end"]
    return following(now, told._replace(says=text), stop, notes, now.pending_rolls)

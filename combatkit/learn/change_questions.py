"""Questions about what a move or a throw changes: damage, and the fighters' tracks."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace

from combatkit.engine.book.rulebook import Cite
from combatkit.engine.core import machine
from combatkit.engine.core.events import Sentence
from combatkit.engine.core.rolls import Roll
from combatkit.engine.core.steps import Harm, Over, Reply
from combatkit.engine.core.tracks import Track
from combatkit.engine.history import actions
from combatkit.engine.history.snapshots import Snapshot
from combatkit.engine.teaching import Case, Riddle, Slip, teacher_of
from combatkit.learn.questions import Question
from combatkit.learn.scenes import scene_of, sentences_of
from combatkit.learn.slips import causes, citing, reread, tested


def damage_questions(case: Case) -> Iterator[Question]:
    """One for each fighter who is hurt, or whom a classic slip would hurt."""
    reply = case.throw.reading if case.throw else case.chosen.move if case.chosen else None
    if reply is None or case.after is None:
        return
    damage, cast = _damage(case.now, reply), case.now.cast
    for who in dict.fromkeys([*(+damage), *_suspects(case, "damage")]):

        def damage_by(roll: Roll, who: int = who) -> int | None:
            return _damage(case.now, reread(roll, case.throw))[who] if case.throw else None

        slips = causes(case, "damage", damage[who], damage_by, who)
        working = sentences_of(case.after)
        harmed = max((n for n, each in enumerate(working) if "→" in each.text), default=len(working))
        counting = [each for each in working[: harmed + 1] if each.cites and str(damage[who]) in each.text]
        cites = (counting or working)[-1].cites or [cite for each in working for cite in each.cites]
        yield Question(
            kind="damage",
            system=cast.system,
            scene=scene_of(case, "damage", [who]),
            prompt=f"How much damage does {cast.names[who]} take?",
            answer=damage[who],
            slips=slips,
            rules=tested(case, slips, cites),
            working=citing(case, slips, working[: harmed + 1]),
        )


def track_questions(case: Case, track: Track) -> Iterator[Question]:
    """One for each fighter whose track changes, or would through a classic slip."""
    after, cast = case.after, case.now.cast
    if after is None or isinstance(after.question, Over):
        return
    suspects = _suspects(case, track.name)
    values = {who: (track.value(case.t, who), track.value(after.table, who)) for who in case.t.standing}
    for who in sorted(values, key=lambda who: values[who][0] == values[who][1]):
        old, new = values[who]
        if type(new) is not int or track.words or (old == new and who not in suspects):
            continue

        def value_by(roll: Roll, who: int = who) -> object:
            if case.throw is None:
                return None
            mistaken = replace(case.throw, roll=roll, reading=reread(roll, case.throw))
            return track.value(actions.throw(case.now, mistaken).table, who)

        name, working = cast.names[who], sentences_of(after)
        unchanged = Slip(track.name, old, "It does change. Look again at what happens.", "", who)
        slips = causes(case, track.name, new, value_by, who, [unchanged])
        yield Question(
            kind=track.name,
            system=cast.system,
            scene=scene_of(case, track.name, [who]),
            prompt=_how_much(name, track.label(cast.sheets[who])[0], old),
            answer=new,
            slips=slips,
            rules=tested(case, slips, _behind(after, f"{old} → {new}")),
            working=citing(case, slips, working),
        )


def riddle_question(case: Case, riddle: Riddle) -> Question:
    slips = causes(case, riddle.kind, riddle.answer)
    logged = sentences_of(case.after) if case.after else ()
    system = case.now.cast.system
    return Question(
        kind=riddle.kind,
        system=system,
        scene=scene_of(case, riddle.kind, riddle.about),
        prompt=riddle.prompt,
        answer=riddle.answer,
        options=riddle.options,
        slips=slips,
        rules=system.rulebook.ids([riddle.rule]),
        working=(Sentence(riddle.working, (riddle.rule,)),) if riddle.working else logged,
    )


def _how_much(name: str, track: str, old: object) -> str:
    """A track's name is a plural (actions), a state (held, pushed) or a stuff (chakra)."""
    if track.endswith("s"):
        had = f"{old} {track.removesuffix('s') if old == 1 else track}"
        return f"Before this, {name} had {had}. How many {track} has {name} now?"
    if track.endswith(("ed", "held")):
        return f"Before this, {name}'s count for “{track}” was {old}. What is it now?"
    return f"Before this, {name} had {old} {track}. How much {track} has {name} now?"


def _behind(after: Snapshot, change: str) -> tuple[Cite, ...]:
    """The rule that the log gives for a change, or else the first that it gives for the action."""
    for event in after.events:
        for sentence in event.sentences:
            if change in sentence.text:
                return (sentence.cites or event.cites)[:1]
    return tuple(cite for event in after.events for cite in event.cites)[:1]


def _damage(now: Snapshot, reply: Reply) -> Counter[int]:
    """In full, even where it is more than the life that is left."""
    damage: Counter[int] = Counter()
    stop = machine.answer(now.cast, now.stop.position, reply)
    while isinstance(harm := stop.question, Harm):
        left = harm.leaves(now.life[harm.who] - damage[harm.who], now.cast.most_life[harm.who])
        damage[harm.who] += harm.amount
        stop = machine.answer(now.cast, stop.position, left <= harm.mark)
    return damage


def _suspects(case: Case, kind: str) -> list[int]:
    slips = teacher_of(case.now.cast.system).slips(case)
    return [s.who for s in slips if isinstance(s, Slip) and s.kind == kind and s.who is not None]

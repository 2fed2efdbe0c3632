"""Questions about what a move or a throw changes: damage, the fighters' tracks, and a game's own riddles."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from combatkit.engine.book.rulebook import Cite
from combatkit.engine.core import life, machine
from combatkit.engine.core.events import Sentence
from combatkit.engine.core.rolls import Roll
from combatkit.engine.core.steps import Harm, Over, Reply
from combatkit.engine.core.tracks import Track
from combatkit.engine.history import actions
from combatkit.engine.history.snapshots import Snapshot
from combatkit.engine.teaching import Case, Riddle, Slip, teacher_of
from combatkit.learn.explanations import (
    by_the_rule,
    figures_in,
    in_the_log,
    in_the_total,
    in_the_track,
    reread,
)
from combatkit.learn.questions import Cause, Question, in_english
from combatkit.learn.scenes import scene_of, sentences_of
from combatkit.learn.slips import answer_key, causes, citing, deciding_rule, tested
from combatkit.messages import later, msg, term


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
        working = _up_to_the_harm(case.after)
        counting = [each for each in working if each.cites and damage[who] in figures_in(each)]
        cites = next((each.cites for each in reversed(counting or working) if each.cites), ())
        deciding = deciding_rule(case, "damage", counting[0].cites if counting else cites)
        yield Question(
            kind="damage",
            case=case,
            who=who,
            scene=scene_of(case, "damage", [who]),
            prompt=msg("How much damage does {name} take?", name=cast.names[who]),
            answer=damage[who],
            slips=slips,
            parting=_parting(case, working, damage[who], deciding),
            rules=tested(case, slips, cites),
            deciding=deciding,
            working=citing(case, slips, working),
        )


def track_questions(case: Case, track: Track) -> Iterator[Question]:
    """One for each fighter whose track changes, or would through a classic slip."""
    after, cast = case.after, case.now.cast
    if after is None or isinstance(after.question, Over) or track.words:
        return
    suspects, teacher, later_table = _suspects(case, track.name), teacher_of(cast.system), after.table
    values = {who: (track.value(case.t, who), track.value(later_table, who)) for who in case.t.standing}
    for who in sorted(values, key=lambda who: values[who][0] == values[who][1]):
        old, new = values[who]
        if type(new) is not int or (old == new and who not in suspects):
            continue

        def value_by(roll: Roll, who: int = who) -> object:
            if case.throw is None:
                return None
            mistaken = replace(case.throw, roll=roll, reading=reread(roll, case.throw))
            return track.value(actions.throw(case.now, mistaken).table, who)

        unchanged = Slip(track.name, old, msg("It does change. Look again at what happens."), "", who)
        slips = causes(case, track.name, new, value_by, who, [unchanged])
        prompt = teacher.prompt(case, track.name, who) or msg(
            "Before this, {name}'s card showed “{track} {old}”. What figure does it show now?",
            name=cast.names[who],
            track=later(term, track.label(cast.sheets[who])[0]),
            old=old,
        )
        cites = _behind(after, old, new)
        deciding = deciding_rule(case, track.name, cites)
        amount = by_the_rule(cast.system.rulebook, deciding)
        yield Question(
            kind=track.name,
            case=case,
            who=who,
            scene=scene_of(case, track.name, [who]),
            prompt=prompt,
            answer=new,
            slips=slips,
            parting=partial(in_the_track, old, new, track.limit(cast.sheets[who]), amount),
            rules=tested(case, slips, filter(None, [deciding])),
            deciding=deciding,
            working=citing(case, slips, sentences_of(after)),
        )


def riddle_question(case: Case, riddle: Riddle) -> Question:
    answer, rulebook = answer_key(riddle.answer), case.now.cast.system.rulebook
    rules = rulebook.ids([riddle.rule])
    reasons = {in_english(option): Cause(why, rules[0]) for option, why in riddle.wrong.items()}
    slips = reasons | causes(case, riddle.kind, answer)
    slips.pop(str(answer), None)
    logged = sentences_of(case.after) if case.after else ()
    working = (Sentence(riddle.working, (riddle.rule,)),) if riddle.working else logged
    deciding = deciding_rule(case, riddle.kind, [riddle.rule])
    return Question(
        kind=riddle.kind,
        case=case,
        scene=scene_of(case, riddle.kind, riddle.about),
        prompt=riddle.prompt,
        answer=answer,
        options={in_english(option): option for option in riddle.options},
        slips=slips,
        parting=_parting(case, working, answer, deciding),
        rules=rules,
        deciding=deciding,
        working=working,
    )


def _parting(
    case: Case, working: Sequence[Sentence], truth: object, deciding: Cite
) -> Callable[[Any], Cause]:
    system, throw = case.now.cast.system, case.throw
    if throw and throw.roll.terms and not throw.roll.goal and throw.total == truth:
        return partial(in_the_total, teacher_of(system), throw, system.rulebook.ids([deciding])[0])
    judged = throw is not None and throw.reading.outcome is not None
    return partial(in_the_log, system.rulebook, working, truth, deciding, judged)


def _up_to_the_harm(after: Snapshot) -> tuple[Sentence, ...]:
    """What the log says as far as the last loss of life, and nothing of what follows from that."""
    working = sentences_of(after)
    losses = [event.sentences[0] for event in after.events if event.kind == "harm"]
    last = max((place for place, each in enumerate(working) if each in losses), default=len(working))
    return working[: last + 1]


def _behind(after: Snapshot, old: int, new: int) -> tuple[Cite, ...]:
    """The rule that the log gives for a change, or else the first that it gives for the action."""
    for event in after.events:
        for sentence in event.sentences:
            if figures_in(sentence)[-2:] == [old, new]:
                return (sentence.cites or event.cites)[:1]
    return tuple(cite for event in after.events for cite in event.cites)[:1]


def _damage(now: Snapshot, reply: Reply) -> Counter[int]:
    """In full, even where it is more than the life that is left."""
    damage: Counter[int] = Counter()
    lives, stop = list(now.life), machine.answer(now.cast, now.stop.position, reply)
    while isinstance(harm := stop.question, Harm):
        lives[harm.who] = life.after(now.cast, harm, lives[harm.who])
        damage[harm.who] += harm.amount
        stop = machine.answer(now.cast, stop.position, life.reply(now.cast, harm, lives[harm.who]))
    return damage


def _suspects(case: Case, kind: str) -> list[int]:
    slips = teacher_of(case.now.cast.system).slips(case)
    return [s.who for s in slips if isinstance(s, Slip) and s.kind == kind and s.who is not None]

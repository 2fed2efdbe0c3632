"""Questions about one roll: its target, its total and its outcome."""

from collections.abc import Iterator
from functools import partial

from combatkit.engine.book.rulebook import Cite
from combatkit.engine.core.events import Sentence
from combatkit.engine.core.moves import PASS
from combatkit.engine.core.rolls import OUTCOMES, Roll
from combatkit.engine.core.throws import Throw
from combatkit.engine.history.actions import roll_title
from combatkit.engine.history.snapshots import Chose
from combatkit.engine.teaching import Case, Slip, teacher_of
from combatkit.learn.explanations import (
    bears_on,
    in_the_outcome,
    in_the_target,
    in_the_total,
    reread,
    target_in_full,
    verdict_length,
)
from combatkit.learn.questions import Question
from combatkit.learn.scenes import scene_of, sentences_of, whose_roll
from combatkit.learn.slips import causes, citing, deciding_rule, first_rule, tested
from combatkit.messages import Text, later, msg, term
from combatkit.words import listed


def target_questions(case: Case) -> Iterator[Question]:
    roll, teacher = case.roll, teacher_of(case.now.cast.system)
    if roll is None or roll.target is None:
        return
    slips = causes(case, "target", roll.target, lambda mistaken: mistaken.target)
    whose = whose_roll(case.now.cast.names, roll)
    prompt = (
        msg("What is the target of {roll}: the total that it must not exceed?", roll=whose)
        if roll.under
        else msg("What is the target of {roll}: the total that it must reach?", roll=whose)
    )
    shifted_by = filter(None, (teacher.rule_of(roll, each) for each in roll.goal[1:]))
    deciding = deciding_rule(case, "target", (*shifted_by, *roll.cites))
    found = Sentence(msg("The target is {target}.", target=target_in_full(roll)), roll.cites)
    yield Question(
        kind="target",
        case=case,
        scene=scene_of(case, "target"),
        prompt=prompt,
        answer=roll.target,
        slips=slips,
        parting=partial(in_the_target, teacher, roll, _id_of(case, deciding)),
        rules=tested(case, slips, roll.cites),
        deciding=deciding,
        hints=_target_hints(roll),
        working=citing(case, slips, (*_build_up(case), found)),
    )


def total_questions(case: Case) -> Iterator[Question]:
    throw, cast = case.throw, case.now.cast
    if throw is None:
        return
    roll = throw.roll
    bare = Slip("total", throw.natural, msg("That is the dice alone. The total has more to it."), "")
    slips = causes(case, "total", throw.total, lambda other: other.total(throw.natural), general=[bare])
    sums = msg(
        "{roll}: {sums}.",
        roll=later(roll_title, cast, roll),
        sums=later(roll.arithmetic, throw.natural, throw.working),
    )
    deciding = deciding_rule(case, "total", roll.cites)
    yield Question(
        kind="total",
        case=case,
        scene=scene_of(case, "total"),
        prompt=msg(
            "What is the total of {roll}, with everything counted?", roll=whose_roll(cast.names, roll)
        ),
        answer=throw.total,
        slips=slips,
        parting=partial(in_the_total, teacher_of(cast.system), throw, _id_of(case, deciding)),
        rules=tested(case, slips, roll.cites),
        deciding=deciding,
        hints=_total_hints(roll),
        working=citing(case, slips, (Sentence(sums, roll.cites),)),
    )


def outcome_questions(case: Case) -> Iterator[Question]:
    throw = case.throw
    if throw is None or case.after is None or throw.reading.outcome is None:
        return
    roll, outcome = throw.roll, throw.reading.outcome
    slips = causes(case, "outcome", outcome, lambda r: reread(r, throw).outcome, general=_misjudged(throw))
    # A game's own way of reading dice offers all four outcomes, or the choice would be a clue.
    offered = ("success", "failure", *slips) if type(roll).read is Roll.read else OUTCOMES
    grounds = roll.grounds(throw.natural, throw.reading)
    deciding = deciding_rule(case, "outcome", grounds)
    yield Question(
        kind="outcome",
        case=case,
        scene=scene_of(case, "outcome"),
        prompt=msg("How does {roll} come out?", roll=whose_roll(case.now.cast.names, roll)),
        answer=outcome,
        options={each: later(term, each) for each in OUTCOMES if each in offered},
        slips=slips,
        parting=partial(in_the_outcome, throw, _id_of(case, deciding)),
        rules=tested(case, slips, grounds),
        deciding=deciding,
        hints=_outcome_hints(throw),
        working=citing(case, slips, (*_build_up(case), *_verdict(case))),
    )


def _verdict(case: Case) -> tuple[Sentence, ...]:
    """The log's account of the throw, up to the first rule that it cites."""
    assert case.after is not None
    sentences = sentences_of(case.after)
    return sentences[: verdict_length(sentences)]


def _id_of(case: Case, cite: Cite) -> str:
    return case.now.cast.system.rulebook.ids([cite])[0]


def _misjudged(throw: Throw) -> Iterator[Slip]:
    roll = throw.roll
    by_target = "success" if roll.meets(throw.total) else "failure"
    cause = msg("There is more to this roll than the total against the target.")
    yield Slip("outcome", by_target, cause, first_rule(roll))
    if roll.under and throw.total != roll.target and throw.reading.outcome == by_target:
        upside_down = "failure" if by_target == "success" else "success"
        yield Slip("outcome", upside_down, msg("Low is good here: it passes at or below the target."), "")


def _outcome_hints(throw: Throw) -> tuple[Text, ...]:
    """Only of what bears on this throw."""
    by_total, by_target = bears_on(throw, "terms"), bears_on(throw, "goal")
    if not by_total and not by_target:
        return (msg("Look at the dice themselves, before you count anything."),)
    return _total_hints(throw.roll) * by_total + _target_hints(throw.roll) * by_target


def _total_hints(roll: Roll) -> tuple[Text, ...]:
    labels = tuple(each.label for each in roll.terms if each.label)
    return (msg("These count in the total: {labels}.", labels=later(listed, labels)),) if labels else ()


def _target_hints(roll: Roll) -> tuple[Text, ...]:
    labels = tuple(each.label for each in roll.goal if each.label)
    return (msg("These count in the target: {labels}.", labels=later(listed, labels)),) if labels else ()


def _build_up(case: Case) -> list[Sentence]:
    """What the log added to the moves that led straight to this roll, such as how a target was counted."""
    sentences: list[Sentence] = []
    for snapshot in reversed(case.history):
        if not isinstance(snapshot.action, Chose):
            break
        sentences[:0] = sentences_of(snapshot)[1:] if snapshot.action.move != PASS else ()
        if not snapshot.cast.system.verb[snapshot.action.move.word].optional:
            break
    return sentences

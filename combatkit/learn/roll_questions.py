"""Questions about one roll: its target, its total and its outcome."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from combatkit.engine.core.events import Sentence
from combatkit.engine.core.moves import PASS
from combatkit.engine.core.rolls import OUTCOMES, Roll, Term
from combatkit.engine.core.throws import Throw
from combatkit.engine.history.actions import roll_title
from combatkit.engine.history.snapshots import Chose
from combatkit.engine.teaching import Case, Slip
from combatkit.learn.questions import Question
from combatkit.learn.scenes import scene_of, sentences_of, whose_roll
from combatkit.learn.slips import causes, citing, first_rule, reread, tested
from combatkit.words import listed

_FAR = 1_000


def target_question(case: Case) -> Question | None:
    roll = case.roll
    if roll is None or roll.target is None:
        return None
    slips = causes(case, "target", roll.target, lambda mistaken: mistaken.target)
    edge, whose = "not exceed" if roll.under else "reach", whose_roll(case.now.cast.names, roll)
    return Question(
        kind="target",
        system=case.now.cast.system,
        scene=scene_of(case, "target"),
        prompt=f"What is the target of {whose}: the total that it must {edge}?",
        answer=roll.target,
        slips=slips,
        rules=tested(case, slips, roll.cites),
        hints=_ingredients("target", roll.goal),
        working=citing(
            case, slips, (*_build_up(case), Sentence(f"The target is {roll.target_text}.", roll.cites))
        ),
    )


def total_question(case: Case) -> Question | None:
    throw = case.throw
    if throw is None or case.after is None:
        return None
    roll = throw.roll
    bare = Slip("total", throw.natural, "That is the dice alone. The total has more to it.", "")
    slips = causes(case, "total", throw.total, lambda other: other.total(throw.natural), general=[bare])
    sums = f"{roll_title(case.now.cast, roll)}: {roll.arithmetic(throw.natural, throw.working)}."
    return Question(
        kind="total",
        system=case.now.cast.system,
        scene=scene_of(case, "total"),
        prompt=f"What is the total of {whose_roll(case.now.cast.names, roll)}, with everything counted?",
        answer=throw.total,
        slips=slips,
        rules=tested(case, slips, roll.cites),
        hints=_ingredients("total", roll.terms),
        working=citing(case, slips, (Sentence(sums, roll.cites),)),
    )


def outcome_question(case: Case) -> Question | None:
    throw = case.throw
    if throw is None or case.after is None or throw.reading.outcome is None:
        return None
    roll, outcome = throw.roll, throw.reading.outcome
    slips = causes(case, "outcome", outcome, lambda r: reread(r, throw).outcome, general=_misjudged(throw))
    possible = (
        {roll.read(natural, ()).outcome for natural in roll.dice.chances()} if _plain(roll) else OUTCOMES
    )
    return Question(
        kind="outcome",
        system=case.now.cast.system,
        scene=scene_of(case, "outcome"),
        prompt=f"How does {whose_roll(case.now.cast.names, roll)} come out?",
        answer=outcome,
        options=tuple(each for each in OUTCOMES if each in {*possible, *slips, "success", "failure"}),
        slips=slips,
        rules=tested(case, slips, roll.grounds(throw.natural, throw.reading)),
        hints=_outcome_hints(throw),
        working=citing(case, slips, (*_build_up(case), sentences_of(case.after)[0])),
    )


def _plain(roll: Roll) -> bool:
    """A game's own way of reading dice offers all four outcomes, or the choice would be a clue."""
    return type(roll).read is Roll.read


def _misjudged(throw: Throw) -> Iterator[Slip]:
    roll = throw.roll
    by_target = "success" if roll.meets(throw.total) else "failure"
    cause = "There is more to this roll than the total against the target."
    yield Slip("outcome", by_target, cause, first_rule(roll))
    if roll.under and throw.total != roll.target and throw.reading.outcome == by_target:
        upside_down = "failure" if by_target == "success" else "success"
        yield Slip("outcome", upside_down, "Low is good here: it passes at or below the target.", "")


def _outcome_hints(throw: Throw) -> tuple[str, ...]:
    """Only of what bears on this throw: some dice settle a roll whatever its total or target."""
    roll = throw.roll

    def matters(part: str) -> bool:
        shifts: list[dict[str, Any]] = [{part: (*getattr(roll, part), Term(by))} for by in (-_FAR, _FAR)]
        return any(reread(replace(roll, **each), throw).outcome != throw.reading.outcome for each in shifts)

    if not matters("terms") and not matters("goal"):
        return ("Look at the dice themselves, before you count anything.",)
    return (
        *(_ingredients("total", roll.terms) if matters("terms") else ()),
        *(_ingredients("target", roll.goal) if matters("goal") else ()),
    )


def _ingredients(whole: str, terms: tuple[Term, ...]) -> tuple[str, ...]:
    labels = [term.label.removeprefix("for ").removeprefix("from ") for term in terms if term.label]
    return (f"For the {whole}, think of {listed(labels)}.",) if labels else ()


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

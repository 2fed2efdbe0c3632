"""Common wrong answers: those that follow from any roll's labelled terms, and the game's own."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from typing import Any

from combatkit.engine.book.rulebook import Cite
from combatkit.engine.core.events import Sentence
from combatkit.engine.core.rolls import Roll, Term
from combatkit.engine.teaching import Case, Misroll, Slip, Teacher, teacher_of
from combatkit.learn.explanations import with_terms
from combatkit.learn.questions import Cause, in_english
from combatkit.messages import Message, Text, msg


def causes(
    case: Case,
    kind: str,
    answer: object,
    answer_by: Callable[[Roll], object] | None = None,
    who: int | None = None,
    general: Iterable[Slip] = (),
) -> dict[Any, Cause]:
    """Each wrong answer with its likeliest cause. `answer_by` answers the question for a mistaken roll."""
    system = case.now.cast.system
    teacher = teacher_of(system)
    misrolls = _misrolls(teacher, case.roll, case.throw is not None) if case.roll and answer_by else ()
    found: dict[Any, Cause] = {}
    mistakes: tuple[Misroll | Slip, ...] = (*teacher.slips(case), *misrolls, *general)
    for slip in mistakes:
        if isinstance(slip, Misroll):
            wrong = answer_by(slip.roll) if answer_by else answer
        else:
            wrong = answer_key(slip.answer) if (slip.kind, slip.who) == (kind, who) else answer
        if wrong != answer and wrong is not None:
            found.setdefault(wrong, Cause(slip.cause, system.rulebook.ids([slip.rule])[0]))
    return found


def answer_key(answer: int | Text) -> int | str:
    return in_english(answer) if isinstance(answer, Message) else answer


def tested(case: Case, slips: dict[Any, Cause], cites: Iterable[Cite]) -> tuple[str, ...]:
    """The rules that a question tests: those that can be got wrong in it, or else those that it cites."""
    at_stake = [cause.rule for cause in slips.values() if cause.rule]
    return tuple(filter(None, case.now.cast.system.rulebook.ids(at_stake or cites)))


def citing(case: Case, slips: dict[Any, Cause], working: tuple[Sentence, ...]) -> tuple[Sentence, ...]:
    """The working, whose last step also cites any rule that a slip would be scored against."""
    cited = case.now.cast.system.rulebook.ids(cite for each in working for cite in each.cites)
    missing = [rule for rule in tested(case, slips, ()) if rule not in cited]
    return (*working[:-1], *(Sentence(last.text, (*last.cites, *missing)) for last in working[-1:]))


def deciding_rule(case: Case, kind: str, cites: Iterable[Cite]) -> Cite:
    """The teacher's choice, or else the first of these."""
    return teacher_of(case.now.cast.system).deciding_rule(case, kind) or next(iter(cites), "")


def first_rule(roll: Roll) -> Cite:
    return roll.cites[0] if roll.cites else ""


def _misrolls(teacher: Teacher, roll: Roll, thrown: bool) -> Iterator[Misroll]:
    left_out, reversed_ = [], []
    for part, parts in (("terms", roll.terms), ("goal", roll.goal)):
        for place, term in enumerate(parts):
            if not term.label or not term.value or (part == "goal" and not place):
                continue
            rule = teacher.rule_of(roll, term) or first_rule(roll)
            others = (*parts[:place], *parts[place + 1 :])
            left_out.append(Misroll(with_terms(roll, part, others), _left_out(part, term), rule))
            # Nobody takes a bonus off a total.
            if part == "goal" or term.value < 0:
                mistaken = with_terms(roll, part, (*others, Term(-term.value)))
                reversed_.append(Misroll(mistaken, _reversed(part, term), rule))
    yield from (*left_out, *reversed_)
    if roll.goal:
        tighter = replace(roll, goal=(*roll.goal, Term(-1 if roll.under else 1)))
        cause = msg("A total that equals the target passes: it need not beat it.")
        # Any target can be missed by one, so that alone does not make it a test of this rule.
        yield Misroll(tighter, cause, first_rule(roll) if thrown else "")


def _left_out(part: str, term: Term) -> Text:
    if part == "terms":
        return msg("A figure is missing from your total: {label}.", label=term.label)
    return msg("A figure is missing from your target: {label}.", label=term.label)


def _reversed(part: str, term: Term) -> Text:
    if part == "terms":
        return msg("One figure goes the other way, and comes off the total: {label}.", label=term.label)
    if term.value > 0:
        return msg("One figure goes the other way, and adds to the target: {label}.", label=term.label)
    return msg("One figure goes the other way, and comes off the target: {label}.", label=term.label)

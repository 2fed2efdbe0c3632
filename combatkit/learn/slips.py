"""Common wrong answers: those that follow from any roll's labelled terms, and the game's own."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from typing import Any

from combatkit.engine.book.rulebook import Cite
from combatkit.engine.core.events import Sentence
from combatkit.engine.core.rolls import Reading, Roll, Term
from combatkit.engine.core.throws import Throw
from combatkit.engine.teaching import Case, Misroll, Slip, Teacher, teacher_of
from combatkit.learn.questions import Cause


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
    misrolls = _misrolls(teacher, case.roll, case.throw is not None) if case.roll else ()
    found: dict[Any, Cause] = {}
    mistakes: tuple[Misroll | Slip, ...] = (*teacher.slips(case), *misrolls, *general)
    for slip in mistakes:
        if isinstance(slip, Misroll):
            wrong = answer_by(slip.roll) if answer_by else answer
        else:
            wrong = slip.answer if (slip.kind, slip.who) == (kind, who) else answer
        if wrong != answer and wrong is not None:
            found.setdefault(wrong, Cause(slip.cause, system.rulebook.ids([slip.rule])[0]))
    return found


def tested(case: Case, slips: dict[Any, Cause], cites: Iterable[Cite]) -> tuple[str, ...]:
    """The rules that a question tests: those that can be got wrong in it, or else those that it cites."""
    at_stake = [cause.rule for cause in slips.values() if cause.rule]
    return tuple(filter(None, case.now.cast.system.rulebook.ids(at_stake or cites)))


def citing(case: Case, slips: dict[Any, Cause], working: tuple[Sentence, ...]) -> tuple[Sentence, ...]:
    """The working, whose last step also cites any rule that a slip would be scored against."""
    cited = case.now.cast.system.rulebook.ids(cite for each in working for cite in each.cites)
    missing = [rule for rule in tested(case, slips, ()) if rule not in cited]
    return (*working[:-1], *(Sentence(last.text, (*last.cites, *missing)) for last in working[-1:]))


def first_rule(roll: Roll) -> Cite:
    return roll.cites[0] if roll.cites else ""


def reread(roll: Roll, throw: Throw) -> Reading:
    """The same dice, read for another roll."""
    faces = throw.written.numbers
    if roll.by_faces and not throw.dice:
        faces = next(each.faces for each, _ in roll.dice.every_throw() if each.value == throw.natural)
    return roll.read(throw.natural, faces if roll.by_faces else ())


def _misrolls(teacher: Teacher, roll: Roll, thrown: bool) -> Iterator[Misroll]:
    left_out, reversed_ = [], []
    for part, whole, parts in (("terms", "total", roll.terms), ("goal", "target", roll.goal)):
        for place, term in enumerate(parts):
            if not term.label or not term.value or (part == "goal" and not place):
                continue
            rule = teacher.rule_of(roll, term) or first_rule(roll)
            source = term.label if term.label.startswith(("for ", "from ")) else f"for {term.label}"
            others: dict[str, Any] = {part: (*parts[:place], *parts[place + 1 :])}
            cause = f"Remember the figure {source}: it counts in the {whole}."
            left_out.append(Misroll(replace(roll, **others), cause, rule))
            # Nobody takes a bonus off a total.
            if part == "goal" or term.value < 0:
                others[part] += (Term(-term.value),)
                way = "adds to" if term.value > 0 else "comes off"
                cause = f"The figure {source} goes the other way: it {way} the {whole}."
                reversed_.append(Misroll(replace(roll, **others), cause, rule))
    yield from (*left_out, *reversed_)
    if roll.goal:
        tighter = replace(roll, goal=(*roll.goal, Term(-1 if roll.under else 1)))
        cause = "A total that equals the target passes: it need not beat it."
        # Any target can be missed by one, so that alone does not make it a test of this rule.
        yield Misroll(tighter, cause, first_rule(roll) if thrown else "")

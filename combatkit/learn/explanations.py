"""Where a wrong answer that no classic slip explains parts from the working.

Each function shows one step, and keeps back the steps after it.
"""

import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import takewhile
from operator import attrgetter

from combatkit.engine.book.rulebook import Cite, Rulebook
from combatkit.engine.core.events import Sentence
from combatkit.engine.core.rolls import Reading, Roll, Term
from combatkit.engine.core.throws import Throw
from combatkit.engine.teaching import Teacher
from combatkit.learn.questions import Cause, figure, in_english, one_after_another
from combatkit.messages import Text, later, msg, term
from combatkit.words import listed

_FAR = 1_000
_FIGURE = re.compile(r"(?<![\w−-])[−-]?[0-9]+\b")


def rule_in_words(rulebook: Rulebook, cite: Cite) -> Text:
    """What the game's text says under a rule, or the very ruling that is cited."""
    if not isinstance(cite, str):
        return cite.wording
    statements = rulebook[cite].statements
    return one_after_another(
        *[s.wording for s in statements if s.kind == "written"] or [statements[0].wording]
    )


def figures_in(sentence: Sentence) -> list[int]:
    """The numbers that a reader would see in it."""
    return [int(each.replace("−", "-")) for each in _FIGURE.findall(in_english(sentence.text))]


def in_the_log(
    rulebook: Rulebook,
    working: Sequence[Sentence],
    truth: object,
    deciding: Cite,
    judged: bool,
    given: object,
) -> Cause:
    """For any question whose working is a run of sentences. With `judged`, it opens with a roll's outcome."""
    rule = rulebook.ids([deciding])[0]
    if judged and bool(given) == bool(truth):
        # An answer of something rather than nothing has the roll right, and so parts later.
        working = working[verdict_length(working) :]
    harmless = takewhile(lambda step: truth not in figures_in(step), working[:-1])
    steps = list(harmless) if isinstance(truth, int) else []
    if stopped := [step for step in steps if figures_in(step)[-1:] == [given]]:
        return Cause(one_after_another(stopped[-1].text, msg("You stopped there, but more follows.")), rule)
    if steps:
        return Cause(one_after_another(msg("Check this step, and go on from it."), steps[0].text), rule)
    return by_the_rule(rulebook, deciding)


def by_the_rule(rulebook: Rulebook, deciding: Cite) -> Cause:
    """Where the working is one step, which would give the answer away."""
    if not deciding:
        return Cause(msg("That does not follow from what happened. Go through it again, a step at a time."))
    words = one_after_another(msg("Check it against the rule."), rule_in_words(rulebook, deciding))
    return Cause(words, rulebook.ids([deciding])[0])


def verdict_length(working: Sequence[Sentence]) -> int:
    """How many sentences the log's account of a throw takes: the last of them cites its rules."""
    return next((place for place, each in enumerate(working) if each.cites), 0) + 1


def in_the_total(teacher: Teacher, throw: Throw, rule: str, given: int) -> Cause:
    roll = throw.roll
    running = [replace(roll, terms=roll.terms[:n]).total(throw.natural) for n in range(len(roll.terms) + 1)]
    place = _parting_step(running, given)
    if place is None:
        return Cause(msg("Begin with the dice, and count only what the rule adds to this roll."), rule)
    step = roll.terms[place]
    so_far = (
        msg("The dice count as {figure}.", figure=figure(running[0]))
        if place == 0
        else msg(
            "Up to {label}, the total is {figure}.",
            label=roll.terms[place - 1].label,
            figure=figure(running[place]),
        )
    )
    return Cause(one_after_another(so_far, _next_step(step)), _rule_of(teacher, roll, step) or rule)


def in_the_target(teacher: Teacher, roll: Roll, rule: str, given: int) -> Cause:
    running = [replace(roll, goal=roll.goal[:n]).target or 0 for n in range(1, len(roll.goal) + 1)]
    place = _parting_step(running, given)
    if place is None:
        source = roll.goal[0].label
        words = (
            msg("Begin with the figure that is tested: {label}.", label=source)
            if source
            else msg("Begin with the figure that the rule sets for this roll.")
        )
        alone = msg("Nothing raises or lowers it here.") if len(roll.goal) == 1 else ""
        return Cause(one_after_another(words, alone), rule)
    step = roll.goal[place + 1]
    so_far = (
        msg("The target starts at {figure}.", figure=figure(running[0]))
        if place == 0
        else msg(
            "Up to {label}, the target is {figure}.",
            label=roll.goal[place].label,
            figure=figure(running[place]),
        )
    )
    return Cause(one_after_another(so_far, _next_step(step)), _rule_of(teacher, roll, step) or rule)


def in_the_outcome(throw: Throw, rule: str, given: str) -> Cause:
    roll, outcome = throw.roll, later(term, given)
    giving = [natural for natural in roll.dice.chances() if read_sum(roll, natural).outcome == given]
    if given in ("critical", "fumble") and throw.natural not in giving:
        if not giving:
            return Cause(
                msg("Whatever the dice show, this roll is never a {outcome}.", outcome=outcome), rule
            )
        words = msg(
            "Here a {outcome} takes {needed} on the dice, and they show {natural}.",
            outcome=outcome,
            needed=_span(sorted(giving)),
            natural=figure(throw.natural),
        )
        return Cause(words, rule)
    if not bears_on(throw, "terms") and not bears_on(throw, "goal"):
        return Cause(msg("No bonus or target could change this result. Look at what the dice show."), rule)
    if roll.terms:
        sums = later(roll.arithmetic, throw.natural, throw.working)
        return Cause(
            msg("Begin with the total, which is {sums}. Now work out what it needs.", sums=sums), rule
        )
    words = msg(
        "Begin with the target, which is {target}. Now hold the dice against it.", target=target_in_full(roll)
    )
    return Cause(words, rule)


def in_the_track(old: int, new: int, most: int, otherwise: Cause, given: int) -> Cause:
    """`otherwise` speaks of the amount, for an answer that goes the right way."""
    if not 0 <= given <= most and new not in (0, most):
        words = msg("It never goes below 0.") if given < 0 else msg("It never goes above {most}.", most=most)
        return otherwise._replace(text=words)
    if new == old:
        return otherwise
    if (given > old) != (new > old):
        return otherwise._replace(
            text=msg("It goes up here, not down.") if new > old else msg("It goes down here, not up.")
        )
    way = (
        msg("It does go up, but by another amount.")
        if new > old
        else msg("It does go down, but by another amount.")
    )
    return otherwise._replace(text=one_after_another(way, otherwise.text))


def target_in_full(roll: Roll) -> Text:
    return later(attrgetter("target_text"), roll)


def bears_on(throw: Throw, part: str) -> bool:
    """Could the roll's `terms`, or its `goal`, change the outcome? Some dice settle a roll by themselves."""
    roll = throw.roll
    shifted = (with_terms(roll, part, (*getattr(roll, part), Term(by))) for by in (-_FAR, _FAR))
    return any(reread(each, throw).outcome != throw.reading.outcome for each in shifted)


def with_terms(roll: Roll, part: str, terms: tuple[Term, ...]) -> Roll:
    return replace(roll, terms=terms) if part == "terms" else replace(roll, goal=terms)


def reread(roll: Roll, throw: Throw) -> Reading:
    """The same dice, read for another roll."""
    if roll.by_faces and throw.dice:
        return roll.read(throw.natural, throw.written.numbers)
    return read_sum(roll, throw.natural)


def read_sum(roll: Roll, natural: int) -> Reading:
    """How some dice that come to `natural` are read."""
    if not roll.by_faces:
        return roll.read(natural, ())
    return roll.read(
        natural, next(each.faces for each, _ in roll.dice.every_throw() if each.value == natural)
    )


def _parting_step(running: Sequence[int], given: int) -> int | None:
    """The step that starts from the figure nearest to the answer. None if each would give the truth away."""
    harmless = [place for place, value in enumerate(running[:-1]) if value != running[-1]]
    return min(harmless, key=lambda place: abs(running[place] - given), default=None)


def _next_step(step: Term) -> Text:
    if not step.label:
        return msg("Check what the rule does to it next.")
    return msg("Check the next figure: {label}.", label=step.label)


def _rule_of(teacher: Teacher, roll: Roll, step: Term) -> str:
    return teacher.system.rulebook.ids([teacher.rule_of(roll, step) or ""])[0]


def _span(numbers: list[int]) -> Text:
    if len(numbers) > 2 and numbers[-1] - numbers[0] == len(numbers) - 1:
        return msg("{low} to {high}", low=figure(numbers[0]), high=figure(numbers[-1]))
    return later(listed, tuple(map(figure, numbers)), "or")

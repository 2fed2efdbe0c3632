"""Questions about bare dice: the chance of a test, and the mean of a roll."""

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

from combatkit.dice import Distribution, odds
from combatkit.dice.syntax.tree import COMPARISONS
from combatkit.engine.core.events import Sentence
from combatkit.engine.teaching import Aid
from combatkit.errors import InputError
from combatkit.learn.questions import Cause, Question, Scene
from combatkit.view.markup import Html
from combatkit.words import fold, percent, quoted

ODDS_KINDS = ("chance", "mean")

_NUMBER = re.compile(r"(-?[0-9]{1,30}) ?(?:/|in|out of) ?([0-9]{1,30})|(-?[0-9]{0,30}[.,]?[0-9]{1,30}) ?(%)?")
_LAST_SIGN = re.compile(r"(?:[<>]=?|[≥≤])(?!.*[<>≥≤])")
_EXACT = Fraction(1, 10**9)
_TIDY_DENOMINATOR = 100_000
_OTHER_EDGE = {">=": ">", ">": ">=", "<=": "<", "<": "<="}


@dataclass(frozen=True, kw_only=True, repr=False)
class OddsQuestion(Question):
    """A fraction must be exact. A decimal may be rounded: a chance to a whole per cent, a mean to a tenth."""

    def read(self, given: object) -> Fraction | float:
        found = _NUMBER.fullmatch(fold(f"{given:.12f}" if isinstance(given, float) else str(given)))
        if not found or (found[2] and not int(found[2])):
            raise self.unreadable(given)
        if found[2]:
            return Fraction(int(found[1]), int(found[2]))
        number = float(found[3].replace(",", "."))
        return number / 100 if found[4] or (self.kind == "chance" and number > 1) else number

    def accepts(self, answer: Any) -> bool:
        return self._matches(answer, self.answer)

    def cause(self, answer: Any) -> Cause | None:
        return next((cause for wrong, cause in self.slips.items() if self._matches(answer, wrong)), None)

    def spelt(self, answer: Any) -> str:
        figure = percent(float(answer)) if self.kind == "chance" else f"{float(answer):.4g}"
        tidy = Fraction(answer).limit_denominator(_TIDY_DENOMINATOR)
        exact = isinstance(answer, Fraction) and abs(tidy - answer) < _EXACT / 100
        return f"{tidy}, or {figure}" if exact and tidy.denominator > 1 else figure

    def _matches(self, given: Fraction | float, value: Fraction) -> bool:
        # Half a per cent would let “never” pass for a rare thing, and “always” for a likely one.
        rounding = min(0.005, float(min(value, 1 - value)) / 5) if self.kind == "chance" else 0.05
        return abs(float(given - value)) <= _EXACT + (0 if isinstance(given, Fraction) else rounding)


def odds_question(kind: str, expression: str) -> OddsQuestion:
    """`kind` is chance or mean."""
    roll = odds(expression)
    if not isinstance(roll, Distribution):
        raise InputError("An exercise asks about one roll, so leave out “vs”.")
    if (roll.chance is None) == (kind == "chance"):
        example = "a test, such as 2d6 >= 8" if kind == "chance" else "a roll with no test, such as 2d6"
        raise InputError(f"A {kind} exercise needs {example}, not {quoted(expression)}.")
    answer = roll.mean if roll.chance is None else roll.chance
    slips: dict[Fraction, Cause] = {}
    for wrong, cause in _slips(roll, expression):
        if abs(wrong - answer) > _EXACT:
            slips.setdefault(wrong, Cause(cause))
    if roll.cut:
        hint = "Split it: what happens if the die does not explode, and what if it does?"
    elif kind == "chance":
        hint = "Count the ways in which the dice can fall, and then the ways that pass."
    else:
        hint = "Weigh each total by its chance. The mean of a sum is the sum of the means."
    picture = Html(roll._repr_html_())
    return OddsQuestion(
        kind=kind,
        system=None,
        scene=Scene(aid=lambda solved: Aid("Every total", [], picture) if solved else None),
        prompt=f"What is the {kind} of {expression}?",
        answer=answer,
        slips=slips,
        hints=(hint,),
        working=(Sentence(f"To try other figures, run %odds {expression}"),),
        expects="a fraction such as 3/8, or a per cent" if kind == "chance" else "a number, such as 4.5",
    )


def _slips(roll: Distribution, expression: str) -> Iterator[tuple[Fraction, str]]:
    test, totals = roll.expression.test, roll.totals
    if test and roll.chance is not None:
        if test.sign in _OTHER_EDGE:
            other = _LAST_SIGN.sub(_OTHER_EDGE[test.sign], fold(expression))
            ties = "passes" if "=" in test.sign else "fails"
            yield from _answer_to(other, f"Mind the ties: with {test.sign}, an equal total {ties}.")
        yield 1 - roll.chance, "That is the chance of failing."
        if (target := roll.fixed_target) is not None:
            yield roll.chance_of(target), f"That is the chance of exactly {target}. Other totals count too."
            passing = sum(COMPARISONS[test.sign](total, target) for total in totals)
            yield Fraction(passing, len(totals)), "You counted totals, but they are not equally likely."
        else:
            yield Fraction(1, 2), "It is not even: a tie has to go to one side."
    if "!" in expression:
        yield from _answer_to(expression.replace("!", ""), "That leaves out the explosions.")
    if not test:
        yield (
            Fraction(totals[0] + totals[-1], 2),
            "That is the middle of the range, but this roll is lopsided.",
        )
        yield Fraction(totals[-1], 2), "That is half the highest total, but dice start at 1, not at 0."


def _answer_to(expression: str, cause: str) -> Iterator[tuple[Fraction, str]]:
    """The answer to a slightly different question, if that is one."""
    with suppress(InputError):
        roll = odds(expression)
        assert isinstance(roll, Distribution)
        yield roll.mean if roll.chance is None else roll.chance, cause

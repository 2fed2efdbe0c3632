"""Questions about bare dice: the chance of a test, and the mean of a roll."""

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property, partial
from math import lcm
from typing import Any

from combatkit.dice import Distribution, odds
from combatkit.engine.core.events import Sentence
from combatkit.engine.teaching import Aid
from combatkit.errors import InputError
from combatkit.learn.questions import Cause, Question, Scene, figure, one_after_another
from combatkit.messages import Text, later, msg, msg_n, tr
from combatkit.view.markup import Html
from combatkit.words import fold, number, percent, quoted

ODDS_KINDS = ("chance", "mean")

_DIGITS = "[0-9]{1,30}"
_NUMBER = re.compile(
    rf"(?P<minus>-)?(?:(?:(?P<whole>{_DIGITS}) )?(?P<above>{_DIGITS}) ?"
    rf"(?:[/⁄∕]|(?:chances? )?(?:in|out of|sur)|de cada|de|entre|из) ?(?P<below>{_DIGITS})"
    rf"|(?P<below_ja>{_DIGITS})分の(?P<above_ja>{_DIGITS})|(?P<decimal>[0-9]{{0,30}}[.,]?{_DIGITS}))"
    r" ?(?P<per_cent>%|per[ -]?cent|pct|por ?ciento|pour ?cent|процент(?:а|ов)?|パーセント)?\.?"
)
_VULGAR_FRACTION = re.compile("[¼-¾⅐-⅞]")
_LAST_SIGN = re.compile(r"(?:[<>]=?|[≥≤])(?!.*[<>≥≤])")
_EXACT = Fraction(1, 10**9)
_TIDY_DENOMINATOR = 100_000
_MOST_WAYS_COUNTED = 10_000
_OTHER_EDGE = {">=": ">", ">": ">=", "<=": "<", "<": "<="}


@dataclass(frozen=True, kw_only=True, repr=False)
class OddsQuestion(Question):
    """A fraction must be exact. A decimal may be rounded: a chance to a whole per cent, a mean to a tenth."""

    expression: str

    @cached_property
    def source(self) -> str:
        return self.expression

    def read(self, given: object) -> Fraction | float | None:
        typed = f"{given:.12f}" if isinstance(given, float) else str(given)
        # Folding would run the 4 of 4⅕ into the 1.
        found = _NUMBER.fullmatch(fold(_VULGAR_FRACTION.sub(r" \g<0>", typed)))
        if not found:
            return None
        sign, value = -1 if found["minus"] else 1, Fraction(found["whole"] or 0)
        if found["decimal"]:
            decimal = float(found["decimal"].replace(",", "."))
            return (
                sign * decimal / (100 if found["per_cent"] or (self.kind == "chance" and decimal > 1) else 1)
            )
        if not (below := int(found["below"] or found["below_ja"])):
            return None
        value += Fraction(int(found["above"] or found["above_ja"]), below)
        return sign * value / (100 if found["per_cent"] else 1)

    def accepts(self, answer: Any) -> bool:
        return self._matches(answer, self.answer)

    def slip(self, answer: Any) -> Cause | None:
        return next((cause for wrong, cause in self.slips.items() if self._matches(answer, wrong)), None)

    def written(self, answer: Any) -> str:
        if isinstance(answer, Fraction):
            return f"{answer.numerator}/{answer.denominator}"
        return f"{answer * 100:.10f}%"

    def shown(self, answer: Any) -> Text:
        rounded = (
            later(percent, float(answer)) if self.kind == "chance" else later(number, float(answer), ".4g")
        )
        tidy = Fraction(answer).limit_denominator(_TIDY_DENOMINATOR)
        exact = isinstance(answer, Fraction) and abs(tidy - answer) < _EXACT / 100
        both = msg("{fraction}, or {rounded}", fraction=str(tidy), rounded=rounded)
        return both if exact and tidy.denominator > 1 else rounded

    def _matches(self, given: Fraction | float, value: Fraction) -> bool:
        # Half a per cent would let “never” pass for a rare thing, and “always” for a likely one.
        rounding = min(0.005, float(min(value, 1 - value)) / 5) if self.kind == "chance" else 0.05
        return abs(float(given - value)) <= _EXACT + (0 if isinstance(given, Fraction) else rounding)


def odds_question(kind: str, expression: str) -> OddsQuestion:
    """`kind` is chance or mean."""
    roll = odds(expression)
    if not isinstance(roll, Distribution):
        raise InputError(tr("An exercise asks about one roll, so leave out “vs”."))
    if kind == "chance" and roll.chance is None:
        raise InputError(
            tr("A chance exercise needs a test, such as 2d6 >= 8, not {dice}.", dice=quoted(expression))
        )
    if kind == "mean" and roll.chance is not None:
        words = tr(
            "A mean exercise needs a roll with no test, such as 2d6, not {dice}.", dice=quoted(expression)
        )
        raise InputError(words)
    answer = roll.mean if roll.chance is None else roll.chance
    slips: dict[Fraction, Cause] = {}
    for wrong, cause in _slips(roll, expression):
        if abs(wrong - answer) > _EXACT:
            slips.setdefault(wrong, Cause(cause))
    if kind == "chance":
        prompt = msg("What is the chance of {dice}?", dice=expression)
        hint = msg("Count the ways in which the dice can fall, and then the ways that pass.")
        expects = msg("a fraction such as 3/8, or a per cent")
    else:
        prompt = msg("What is the mean of {dice}?", dice=expression)
        hint = msg("Weigh each total by its chance. The mean of a sum is the sum of the means.")
        expects = msg("a number, such as 4.5")
    if roll.cut:
        hint = msg("Split it: what happens if the die does not explode, and what if it does?")
    return OddsQuestion(
        kind=kind,
        expression=expression,
        scene=Scene(epilogue=lambda: Aid(msg("Every total"), [], Html(roll._repr_html_()))),
        prompt=prompt,
        answer=answer,
        slips=slips,
        parting=partial(_in_the_chance if kind == "chance" else _in_the_mean, roll, expression),
        hints=(hint,),
        working=(Sentence(msg("To try other figures, run %odds {dice}", dice=expression)),),
        expects=expects,
    )


def _slips(roll: Distribution, expression: str) -> Iterator[tuple[Fraction, Text]]:
    test, totals = roll.expression.test, roll.totals
    if test and roll.chance is not None:
        if test.sign in _OTHER_EDGE:
            ties = (
                msg("Mind the ties: with {sign}, an equal total passes.", sign=test.sign)
                if "=" in test.sign
                else msg("Mind the ties: with {sign}, an equal total fails.", sign=test.sign)
            )
            yield from _answer_to(_LAST_SIGN.sub(_OTHER_EDGE[test.sign], fold(expression)), ties)
        yield 1 - roll.chance, msg("That is the chance of failing.")
        if (target := roll.fixed_target) is not None:
            exactly = msg(
                "That is the chance of exactly {total}. Other totals count too.", total=figure(target)
            )
            yield roll.chance_of(target), exactly
            alike = msg("You counted totals, but they are not equally likely.")
            yield Fraction(len(_passing(roll)), len(totals)), alike
        else:
            yield Fraction(1, 2), msg("It is not even: a tie has to go to one side.")
    if "!" in expression:
        yield from _answer_to(expression.replace("!", ""), msg("That leaves out the explosions."))
    if not test:
        yield (
            Fraction(totals[0] + totals[-1], 2),
            msg("That is the middle of the range, but this roll is lopsided."),
        )
        yield Fraction(totals[-1], 2), msg("That is half the highest total, but dice start at 1, not at 0.")


def _answer_to(expression: str, cause: Text) -> Iterator[tuple[Fraction, Text]]:
    """The answer to a slightly different question, if that is one."""
    with suppress(InputError):
        roll = odds(expression)
        assert isinstance(roll, Distribution)
        yield roll.mean if roll.chance is None else roll.chance, cause


def _in_the_chance(roll: Distribution, expression: str, given: Fraction | float) -> Cause:
    """The steps are: what a chance is, how many ways there are, which totals pass, and their count."""
    assert roll.chance is not None
    if not 0 <= given <= 1:
        return Cause(msg("A chance lies between 0, for never, and 1, for always."))
    miscount = (
        msg("Your answer counts too many ways to pass.")
        if given > roll.chance
        else msg("Your answer counts too few ways to pass.")
    )
    ways = lcm(roll.chance.denominator, *(roll.chance_of(total).denominator for total in roll.totals))
    countable = not roll.cut and ways <= _MOST_WAYS_COUNTED and roll.fixed_target is not None
    if countable and isinstance(given, Fraction) and (given * ways).denominator > 1:
        return Cause(
            msg(
                "Begin with the ways in which the dice can fall: the chance is a count out of {ways:,}.",
                ways=ways,
            )
        )
    passing = _passing(roll)
    if roll.fixed_target is None or not passing:
        lowest, highest = figure(roll.totals[0]), figure(roll.totals[-1])
        step = msg(
            "Take each total from {low} to {high} in turn, and see when it passes.", low=lowest, high=highest
        )
    elif roll.cut and passing[-1] == roll.totals[-1]:
        step = msg(
            "The lowest total that passes is {total}: see what each die must show for it.",
            total=figure(passing[0]),
        )
    elif len(passing) == 1:
        step = msg("Only a total of {total} passes.", total=figure(passing[0]))
    else:
        step = msg(
            "The totals that pass run from {low} to {high}.", low=figure(passing[0]), high=figure(passing[-1])
        )
    whole = msg_n("Count out of {n:,} way.", "Count out of {n:,} ways.", ways) if countable else ""
    return Cause(one_after_another(miscount, step, whole))


def _in_the_mean(roll: Distribution, expression: str, given: Fraction | float) -> Cause:
    """The steps are: the range, one plain die, and the weighing."""
    lowest, highest = roll.totals[0], roll.totals[-1]
    if not lowest <= given <= highest and not roll.cut:
        words = msg(
            "The totals run from {low} to {high}, and a mean lies among them.",
            low=figure(lowest),
            high=figure(highest),
        )
        return Cause(words)
    miss = msg("Your answer is too high.") if given > roll.mean else msg("Your answer is too low.")
    die = re.search(r"d([0-9]+)", fold(expression))
    if die and (plain := Fraction(int(die[1]) + 1, 2)) != roll.mean and roll.totals[0] != roll.totals[-1]:
        step = msg("Begin with one plain {die}, whose mean is {mean:g}.", die=die[0], mean=float(plain))
    else:
        step = msg(
            "Begin with the lowest total: {total} counts for {share} of the mean.",
            total=figure(lowest),
            share=f"{figure(lowest)} × {roll.chance_of(lowest).limit_denominator(_TIDY_DENOMINATOR)}",
        )
    return Cause(one_after_another(miss, step))


def _passing(roll: Distribution) -> list[int]:
    return [total for total in roll.totals if roll.passing_between(total, total)]

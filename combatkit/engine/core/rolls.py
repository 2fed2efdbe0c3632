"""A roll that a rule asks for: its dice, its arithmetic, and what each throw comes to."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property, lru_cache
from math import lcm
from typing import Any, Literal, NamedTuple, Self, TypeAlias

from combatkit.dice import Formula
from combatkit.engine.book.rulebook import Cite
from combatkit.messages import Text, msg, tr

Outcome: TypeAlias = Literal["critical", "success", "failure", "fumble"]
OUTCOMES: tuple[Outcome, ...] = ("critical", "success", "failure", "fumble")


class Term(NamedTuple):
    """One figure in a sum, and where it comes from."""

    value: int
    label: Text = ""
    key: str = ""
    """What code knows it by, since the label is for reading."""


def terms(*parts: tuple[int, Text] | tuple[int, Text, str]) -> tuple[Term, ...]:
    """Terms for these figures, leaving out the zeros. A label that is a plain string is its own key."""
    found = (Term(*part) for part in parts if part[0])
    return tuple(
        [
            each if each.key or not isinstance(each.label, str) else each._replace(key=each.label)
            for each in found
        ]
    )


def sum_text(parts: Iterable[Term], start: str = "") -> str:
    """`5 + 1 charge − 2 Aerial Assault`, following on from `start`."""
    text = start
    for value, label, _ in parts:
        figure = f"{abs(value)} {label}".strip()
        if text:
            text += f" {'−' if value < 0 else '+'} {figure}"
        else:
            text = ("−" if value < 0 else "") + figure
    return text


class Reading(NamedTuple):
    """All that the rules need to know of a throw. Throws that read alike are one case to the solver."""

    outcome: Outcome | None
    value: Any = None

    @property
    def passed(self) -> bool:
        return self.outcome in ("success", "critical")


@dataclass(frozen=True, kw_only=True)
class Roll:
    """Subclass it, as a frozen dataclass, where a system reads dice in its own way.

    Throughout, `natural` is the value of `dice` alone, before `terms`.
    """

    who: int
    name: str
    dice: Formula
    terms: tuple[Term, ...] = ()
    goal: tuple[Term, ...] = ()
    """The figures that add up to the target; empty if there is nothing to pass."""
    under: bool = False
    """Passes at or below the target, not at or above it."""
    about: Text = ""
    """Follows the roll's name in the log, such as `with Ki Blast`."""
    cites: tuple[Cite, ...] = ()
    unprompted: bool = False
    """No move causes it (initiative, say), so dice written on a move never go to it."""
    by_faces: bool = False
    """`read` looks at the faces, and not just at their sum. For a few dice only."""
    loose: bool = False
    """Its one die may be given as any number, even one that it cannot show."""

    @cached_property
    def target(self) -> int | None:
        return sum(term.value for term in self.goal) if self.goal else None

    @cached_property
    def _bonus(self) -> int:
        return sum(term.value for term in self.terms)

    def total(self, natural: int) -> int:
        return natural + self._bonus

    def meets(self, total: int) -> bool:
        target = self.target
        return target is not None and (total <= target if self.under else total >= target)

    def read(self, natural: int, faces: tuple[int, ...]) -> Reading:
        """`faces` is empty unless `by_faces` is set."""
        total = self.total(natural)
        if not self.goal:
            return Reading(None, total)
        return Reading("success" if self.meets(total) else "failure")

    def arithmetic(self, natural: int, working: str) -> str:
        """How the total is reached, given how the dice came to `natural`."""
        text = sum_text(self.terms, working)
        total = str(self.total(natural)).replace("-", "−")
        return total if text in (total, str(self.total(natural))) else f"{text} = {total}"

    def verdict(self, natural: int, reading: Reading) -> str:
        """A sentence on what the total means, or nothing."""
        if reading.outcome is None:
            return ""
        met, target = self.meets(self.total(natural)), self.target_text
        if not self.goal or met != reading.passed or reading.outcome in ("critical", "fumble"):
            # Only a game's own `read` gives these, so the target is not what decided.
            return {
                "critical": tr("With {dice} on the dice, that is a critical.", dice=natural),
                "success": tr("With {dice} on the dice, that is a success.", dice=natural),
                "failure": tr("With {dice} on the dice, that is a failure.", dice=natural),
                "fumble": tr("With {dice} on the dice, that is a fumble.", dice=natural),
            }[reading.outcome]
        if self.under and met:
            return tr("That is within the target of {target}: a success.", target=target)
        if self.under:
            return tr("That is over the target of {target}: a failure.", target=target)
        if met:
            return tr("That meets the target of {target}: a success.", target=target)
        return tr("That falls short of the target of {target}: a failure.", target=target)

    def grounds(self, natural: int, reading: Reading) -> tuple[Cite, ...]:
        """The rules that this throw's result rests on."""
        return self.cites

    @property
    def target_text(self) -> str:
        """The target, with its sum if it has one."""
        return f"{self.target} ({sum_text(self.goal)})" if len(self.goal) > 1 else str(self.target)

    @property
    def thrown_text(self) -> str:
        """What is thrown, before the dice are known."""
        return sum_text(self.terms, str(self.dice))

    @property
    def need_text(self) -> str:
        """What it takes to pass."""
        if self.under:
            return tr("{target} or less", target=self.target)
        return tr("{target} or more", target=self.target)

    def helped(self, modifier: int) -> Self:
        """The same roll with the GM's plus or minus."""
        extra = terms((modifier, msg("from the GM"), "gm"))
        if self.under and self.goal:
            return replace(self, goal=self.goal + extra)
        return replace(self, terms=self.terms + extra) if extra else self


@lru_cache(maxsize=4096)
def readings(roll: Roll) -> Mapping[Reading, Fraction]:
    """The exact chance of each way in which the roll can be read."""
    throws, whole = _weighted_throws(roll.dice, roll.by_faces)
    weights: dict[Reading, int] = defaultdict(int)
    for natural, faces, weight in throws:
        weights[roll.read(natural, faces)] += weight
    return {reading: Fraction(weight, whole) for reading, weight in weights.items()}


@lru_cache(maxsize=64)
def _weighted_throws(dice: Formula, by_faces: bool) -> tuple[list[tuple[int, tuple[int, ...], int]], int]:
    """Whole weights and their sum, since fractions are slow to add."""
    if by_faces:
        throws = [(thrown.value, thrown.faces, chance) for thrown, chance in dice.every_throw()]
    else:
        throws = [(natural, (), chance) for natural, chance in dice.chances().items()]
    whole = lcm(*(chance.denominator for *_, chance in throws))
    return [(natural, faces, int(chance * whole)) for natural, faces, chance in throws], whole


def outcome_chances(roll: Roll) -> dict[str, Fraction]:
    """The exact chance of each outcome that can occur, best first."""
    found = readings(roll).items()
    chances = {o: sum((p for reading, p in found if reading.outcome == o), Fraction()) for o in OUTCOMES}
    return {outcome: chance for outcome, chance in chances.items() if chance}


def pass_chance(roll: Roll) -> Fraction:
    return sum((chance for reading, chance in readings(roll).items() if reading.passed), Fraction())


def mean_total(roll: Roll) -> Fraction:
    return sum((roll.total(natural) * p for natural, p in roll.dice.chances().items()), Fraction())

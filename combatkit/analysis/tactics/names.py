"""How each side plays, and reading that from what a user types."""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Literal, Self, TypeAlias, get_args

from combatkit.engine.core.by_life import ByLife
from combatkit.engine.core.moves import Move
from combatkit.engine.core.policy import NO_PLAN, GamePlan, Policy, Targets, View
from combatkit.errors import InputError
from combatkit.messages import ENGLISH, Text, later, msg, tr, using
from combatkit.words import fold, listed, quoted, suggest

StyleName: TypeAlias = Literal["plain", "sensible", "best"]
TACTICS: dict[StyleName, Text] = {
    "plain": msg("plain tactics"),
    "sensible": msg("sensible tactics"),
    "best": msg("best play"),
}


@dataclass(frozen=True, eq=False)
class Custom:
    """A user's own policy. No two are equal, so a function that has changed never meets its old figures."""

    choose: Callable[[View], Move | Sequence[Move] | ByLife | None]


Style: TypeAlias = StyleName | Custom
Plans: TypeAlias = tuple[tuple[str, GamePlan], ...]


@dataclass(frozen=True, eq=False)
class Tactics:
    """It equals its name, such as "best", when all sides play so and focus their blows."""

    style: Style = "sensible"
    """Of every side that `sides` leaves out."""
    sides: tuple[tuple[str, Style], ...] = ()
    targets: Targets = "focus"
    spreading: tuple[str, ...] = ()
    """Sides that spread their blows, whatever `targets` says of the rest."""
    plans: Plans | None = None
    """By side, for when it plays sensibly. None until `rehearsed` has suited these tactics to a fight."""

    def targets_of(self, side: str) -> Targets:
        return "spread" if side in self.spreading else self.targets

    def of(self, side: str) -> Style:
        for name, style in self.sides:
            if name == side:
                return style
        return self.style

    def plan_of(self, side: str) -> GamePlan:
        for name, plan in self.plans or ():
            if name == side:
                return plan
        return NO_PLAN

    @property
    def has_best(self) -> bool:
        return self.style == "best" or any(style == "best" for _, style in self.sides)

    def renamed(self, names: Mapping[str, str]) -> Self:
        sides = tuple((names.get(side, side), style) for side, style in self.sides)
        return replace(self, sides=sides, spreading=tuple(names.get(side, side) for side in self.spreading))

    @property
    def name(self) -> str:
        """Such as `sensible` or `plain spread`, which `read_tactics` reads. Empty if words cannot say it."""
        if self.sides or self.spreading or isinstance(self.style, Custom):
            return ""
        return self.style if self.targets == "focus" else f"{self.style} {self.targets}"

    @property
    def words(self) -> Text:
        """Such as `sensible tactics`, to follow "by"."""
        words = style_words(self.style)
        if self.sides:
            each = (msg("{tactics} for {side}", tactics=style_words(how), side=s) for s, how in self.sides)
            words = later(listed, tuple(each))
        if self.spreading:
            sides = later(listed, self.spreading)
            return msg("{tactics} with blows spread by {sides}", tactics=words, sides=sides)
        return words if self.targets == "focus" else msg("{tactics} with blows spread", tactics=words)

    @property
    def _key(self) -> object:
        details = (self.sides, self.spreading, self.plans or ())
        return (self.style, self.targets, details) if any(details) or self.targets != "focus" else self.style

    def __eq__(self, other: object) -> bool:
        return self._key == (other._key if isinstance(other, Tactics) else other)

    def __hash__(self) -> int:
        return hash(self._key)


PLAIN, SENSIBLE, BEST = Tactics("plain"), Tactics("sensible"), Tactics("best")


def style_words(style: Style) -> Text:
    return msg("your own tactics") if isinstance(style, Custom) else TACTICS[style]


def read_tactics(
    tactics: object = "sensible", targets: object = None, sides: Collection[str] = ()
) -> Tactics:
    """`tactics` is a name, a `Policy`, a function of a `View`, or a dict of those for some of `sides`.

    `targets` may be such a dict too.
    """
    if isinstance(tactics, Tactics):
        found = tactics
    elif isinstance(tactics, Mapping):
        given = {side_named(side, sides): read_style(style) for side, style in tactics.items()}
        styles: dict[str, Style] = {side: given.get(side, "sensible") for side in sides}
        kinds = set(styles.values())
        found = Tactics(kinds.pop()) if len(kinds) == 1 else Tactics(sides=tuple(styles.items()))
    elif isinstance(tactics, str) and fold(tactics).endswith(" spread"):
        found = Tactics(read_style(fold(tactics).removesuffix(" spread")), targets="spread")
    else:
        found = Tactics(read_style(tactics))
    if isinstance(targets, Mapping):
        aims = {side_named(side, sides): _read_targets(each) for side, each in targets.items()}
        spreading = tuple(side for side in sides if aims.get(side) == "spread")
        everyone = 0 < len(spreading) == len(sides)
        found = replace(
            found, targets="spread" if everyone else "focus", spreading=() if everyone else spreading
        )
    elif targets is not None:
        found = replace(found, targets=_read_targets(targets), spreading=())
    # Best play picks its own targets.
    return BEST if found.style == "best" and not found.sides else found


def read_style(typed: object) -> Style:
    if isinstance(typed, Custom):
        return typed
    if isinstance(typed, type) and issubclass(typed, Policy):
        typed = typed()
    if callable(choose := typed.choose if isinstance(typed, Policy) else typed):
        return Custom(choose)
    for name, words in TACTICS.items():
        with using(ENGLISH):
            english = str(words)
        if fold(str(typed)) in (name, english, fold(str(words))):
            return name
    raise InputError(
        tr(
            'Tactics are "sensible", "plain", "best" or a function of yours, not {typed}.',
            typed=quoted(typed),
        )
    )


def _read_targets(typed: object) -> Targets:
    known: tuple[Targets, ...] = get_args(Targets)
    for targets in known:
        if fold(str(typed)) == targets:
            return targets
    raise InputError(tr('Targets are "focus" or "spread", not {typed}.', typed=quoted(typed)))


def side_named(typed: object, sides: Collection[str]) -> str:
    for side in sides:
        if fold(side) == fold(str(typed)):
            return side
    hint = suggest(str(typed), sides)
    raise InputError(tr("There is no side called {typed}. {hint}", typed=quoted(typed), hint=hint))

"""The figures that a fight shows for each fighter, and that the GM may set."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any

from combatkit.engine import limits
from combatkit.engine.core.table import AnyTable


@dataclass(frozen=True, eq=False)
class Track:
    """By default, the field of the same name in a fighter's tracks."""

    name: str
    original: str = ""
    also: tuple[str, ...] = ()
    most: int | Callable[[Any], int] | None = None
    """Its upper limit, or a function from the sheet to that. The lower limit is 0."""
    tally: bool = False
    """Kept with `Table.tally`, outside the position."""
    words: tuple[str, ...] = ()
    """Names for the values 0, 1, 2 and so on."""
    first: int = 0
    """The number that the GM types for the first of `words`."""
    lasting: bool = False
    """A tally that goes on into the next fight."""
    choices: Callable[[Any], Iterable[str]] | None = None
    """For a track that holds one of a sheet's names, or nothing: those names."""
    unit: str = ""
    wording: Callable[[Any], tuple[str, str]] | None = None
    """Its name and original for a given sheet, where fighters have different words for it."""
    quiet: bool = False
    """Left off the fighter's card while it is zero, false or empty."""
    on_card: bool = True
    """False for one that the panel shows better."""
    read: Callable[[AnyTable, int], Any] | None = None
    write: Callable[[AnyTable, int, int], None] | None = None
    """Applies the GM's `set`, already within limits. May raise `InputError`."""

    def label(self, sheet: object) -> tuple[str, str]:
        return self.wording(sheet) if self.wording else (self.name, self.original)

    def named(self, sheet: object) -> tuple[str, ...]:
        """What the GM writes for the values 0, 1, 2 and so on, if they have names."""
        return ("none", *self.choices(sheet)) if self.choices else self.words

    def limit(self, sheet: object) -> int:
        if named := self.named(sheet):
            return len(named) - 1
        if self.most is None:
            return limits.FIGURE
        return self.most if isinstance(self.most, int) else self.most(sheet)

    def value(self, t: AnyTable, who: int) -> Any:
        if self.read:
            return self.read(t, who)
        return t.tally(self.name, who=who) if self.tally else getattr(t.tracks[who], self.name)

    def shown(self, t: AnyTable, who: int) -> Any:
        value = self.value(t, who)
        return self.words[value] if self.words else value

    def put(self, t: AnyTable, who: int, value: int) -> None:
        if self.write:
            self.write(t, who, value)
        elif self.choices:
            t.set(who, **{self.name: self.named(t.sheets[who])[value] if value else ""})
        elif self.tally:
            t.tally(self.name, value - self.value(t, who), who)
        else:
            t.set(who, **{self.name: type(self.value(t, who))(value)})

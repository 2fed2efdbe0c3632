"""A system's own part of the fight form."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from combatkit.engine.core.moves import Move
from combatkit.engine.core.preview import Preview
from combatkit.engine.history.snapshots import Snapshot
from combatkit.view.cells import Rows
from combatkit.view.markup import Child, Html, h


class Offer(NamedTuple):
    """A legal move, as the form offers it."""

    move: Move
    """As it would be played, with anything that the GM has granted."""
    line: str
    preview: Preview | None
    win: Html | None = None
    """The chance to win after it, ready drawn."""


def offer_button(offer: Offer, *children: Child, class_: str, autofocus: bool) -> Html:
    return h(
        "button.ck-offer",
        children,
        offer.win,
        class_=class_,
        type="button",
        data_do="play",
        data_value=offer.line,
        data_autofocus=autofocus,
    )


class Panel(ABC):
    """Made anew for each paint. It reads the fight, and changes nothing."""

    def __init__(self, history: Sequence[Snapshot], offers: Mapping[Move, Offer]) -> None:
        self.history = history
        self.now = history[-1]
        self.t = self.now.table
        self.offers = offers
        """Empty unless a choice is open. Of the moves at enemies, only those at the chosen one."""
        self.drawn: set[Move] = set()

    @abstractmethod
    def draw(self) -> Child:
        """The live panel."""

    @abstractmethod
    def rows(self) -> Rows:
        """The same in a small table, for saved notebooks and terminals. May be empty."""

    def side(self, who: int) -> int:
        """The value of `data-side` that gives this fighter's colour."""
        return self.t.colour(who)

    def button(self, move: Move, *children: Child, class_: str = "") -> Html:
        """A button that plays an offered move. The frame lists the moves that get none."""
        self.drawn.add(move)
        return offer_button(self.offers[move], children, class_=class_, autofocus=len(self.drawn) == 1)

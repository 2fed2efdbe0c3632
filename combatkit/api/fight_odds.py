"""The part of a fight's interface that knows the odds."""

from __future__ import annotations

from abc import ABC, abstractmethod
from typing import TYPE_CHECKING, Self

from combatkit.analysis.tactics.opponent import Opponent
from combatkit.engine.history.history import History
from combatkit.forms.fight.form import FightForm
from combatkit.view.screen import Screen

if TYPE_CHECKING:
    import pandas as pd

    from combatkit.analysis.odds import Odds
    from combatkit.analysis.review.summary import Review


class FightOdds(ABC):
    history: History
    _opponent: Opponent

    @property
    @abstractmethod
    def form(self) -> FightForm: ...

    def odds(self, tactics: str = "plain") -> Odds:
        """Each side's chance from here on: exact if the fight is small enough, else simulated.

        `tactics="best"` has both sides play their best, and is exact or refused.
        """
        from combatkit.analysis.odds import odds

        return odds(self.history.now, tactics, progress=True)

    def advice(self) -> pd.DataFrame:
        """One row a legal move, with the mover's chance after it. Empty at a roll."""
        from combatkit.analysis.advice import advice
        from combatkit.forms.odds.frames import AdviceTable

        return AdviceTable.of(advice(self.history.now))

    def simulate(self, n: int = 10_000, seed: int | None = None) -> pd.DataFrame:
        """Play on from here `n` times by plain tactics, one row a fight. `seed` defaults to the fight's."""
        from combatkit.analysis.sampling.simulation import simulate

        return simulate(self.history.now, n, self.history.seed if seed is None else seed)

    def review(self) -> Review:
        """The odds through the fight so far, what moved them, and the best move at each choice."""
        from combatkit.analysis.review.summary import review

        return review(self.history.snapshots)

    def mistakes(self) -> Screen:
        """A form that sets you back at each choice that the review marked, to try again."""
        from combatkit.forms.mistakes import mistakes_form

        return mistakes_form(self.history, self._opponent.sides)

    def hand_over(self, side: str, tactics: object = "best", targets: str | None = None) -> Self:
        """Have the machine move and roll for a side, by any tactics that `odds` takes. None takes it back."""
        self._opponent.hand_over(side, tactics, targets)
        self._opponent.play()
        self.form.changed()
        return self

    def show_odds(self, shown: bool = True) -> Self:
        """Show or hide the form's win bar and the chance after each move."""
        self.form.adviser.show_odds(shown)
        return self

"""The part of a fight's interface that knows the odds."""

from __future__ import annotations

from abc import ABC, abstractmethod
from numbers import Real
from typing import TYPE_CHECKING, Self

from combatkit.analysis.tactics.names import Tactics, read_tactics
from combatkit.analysis.tactics.opponent import Opponent
from combatkit.engine.history.history import History
from combatkit.errors import InputError
from combatkit.forms.fight.form import FightForm
from combatkit.messages import tr
from combatkit.view.screen import Screen

if TYPE_CHECKING:
    import pandas as pd

    from combatkit.analysis.odds import Odds
    from combatkit.analysis.review.summary import Review

_LEAST_EFFORT, _MOST_EFFORT = 0.01, 100


class FightOdds(ABC):
    history: History
    _opponent: Opponent

    @property
    @abstractmethod
    def form(self) -> FightForm: ...

    def odds(self, tactics: object = "sensible", targets: object = None) -> Odds:
        """Each side's chance from here on: exact if the fight is small enough, else simulated.

        `tactics` is "sensible", "plain", "best" (exact or refused), a policy of yours, or a dict of those by
        side. `targets` is "focus", or "spread" for a random enemy at each blow.
        """
        from combatkit.analysis.odds import odds

        return odds(self.history.now, self._tactics(tactics, targets), progress=True)

    def advice(self) -> pd.DataFrame:
        """One row a legal move, with the mover's chance after it. Empty at a roll."""
        from combatkit.analysis.advice import advice
        from combatkit.forms.odds.frames import AdviceTable

        return AdviceTable.of(advice(self.history.now))

    def simulate(
        self, n: int = 10_000, seed: int | None = None, tactics: object = "sensible", targets: object = None
    ) -> pd.DataFrame:
        """Play on from here `n` times, one row a fight. `seed` defaults to the fight's."""
        from combatkit.forms.odds.frames import simulate

        seed = self.history.seed if seed is None else seed
        return simulate(self.history.now, n, seed, True, self._tactics(tactics, targets))

    def review(self, effort: float = 1) -> Review:
        """The odds through the fight so far, what moved them, and your mistakes.

        Where the fight cannot be solved, more `effort` finds smaller mistakes, and takes longer.
        """
        from combatkit.analysis.review.summary import review

        if not isinstance(effort, Real) or not _LEAST_EFFORT <= float(effort) <= _MOST_EFFORT:
            raise InputError(
                tr("The effort is a number from {least} to {most}.", least=_LEAST_EFFORT, most=_MOST_EFFORT)
            )
        return review(self.history.snapshots, self._opponent.sides, effort)

    def mistakes(self, effort: float = 1) -> Screen:
        """A form that sets you back at each choice that the review marked, to try again."""
        from combatkit.forms.mistakes import mistakes_form

        return mistakes_form(self.history, found=self.review(effort))

    def hand_over(self, side: str, tactics: object = "sensible", targets: object = None) -> Self:
        """Have the machine move and roll for a side, by any tactics that `odds` takes. None takes it back."""
        before = self._opponent.sides
        self._opponent.hand_over(side, tactics, targets)
        try:
            self._opponent.play()
        except Exception:
            # A policy that fails would fail again at every click.
            self._opponent.sides = before
            raise
        self.form.changed()
        return self

    def show_odds(self, shown: bool = True) -> Self:
        """Show or hide the form's win bar and the chance after each move."""
        self.form.adviser.show_odds(shown)
        return self

    def _tactics(self, tactics: object, targets: object) -> Tactics:
        return read_tactics(tactics, targets, self.history.cast.side_names)

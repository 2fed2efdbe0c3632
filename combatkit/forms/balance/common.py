"""What these displays share."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, Self, SupportsIndex

import pandas as pd

from combatkit.analysis.odds import Odds
from combatkit.analysis.tactics.names import TACTICS
from combatkit.engine.core.system import System
from combatkit.forms.odds.frames import Pictured
from combatkit.prep.balance.readings import rules_in_words
from combatkit.view.markup import Html
from combatkit.view.screen import Screen
from combatkit.words import give_or_take, percent


class Shown(Pictured):
    """A DataFrame that shows as a screen, until anything in it is changed."""

    @classmethod
    def showing(cls, frame: pd.DataFrame, screen: Screen) -> Self:
        return cls(frame.copy())._described((frame, screen))

    @property
    def form(self) -> Any:
        return self._about[1]

    @property
    def _intact(self) -> bool:
        return self._about is not None and bool(self._about[0].equals(self))

    def _picture(self) -> Html:
        screen: Screen = self.form
        return screen.static_html()

    def _repr_mimebundle_(self, include: object = None, exclude: object = None) -> dict[str, object]:
        return self.form._repr_mimebundle_() if self._intact else {}

    def __repr__(self) -> str:
        return self.form.text() if self._intact else repr(pd.DataFrame(self))

    def __reduce_ex__(self, protocol: SupportsIndex) -> Any:
        return pd.DataFrame, (pd.DataFrame(self),)


def basis(figures: Sequence[Odds]) -> str:
    """Such as `By plain tactics, exact.`"""
    tactics, errors = TACTICS[figures[0].tactics], [each.error for each in figures if not each.exact]
    if not errors:
        return f"By {tactics}, exact."
    rest = "" if len(errors) == len(figures) else "; the rest are exact"
    return f"By {tactics}. Figures marked ≈ are simulated, and good to {give_or_take(max(errors))}{rest}."


def roughly(odds: Odds) -> str:
    return "" if odds.exact else "≈"


def chance_text(odds: Odds, chance: float, written: Callable[[float], str] = percent) -> str:
    """With ≈ if it is simulated. That sign already says that 0% or 100% is no certainty."""
    text = written(chance)
    return text if odds.exact else "≈" + {"<": "0%", ">": "100%"}.get(text[0], text)


def setting(system: System, rules: Mapping[str, object]) -> str:
    return f"In {system.name}, with {rules_in_words(rules)}" if rules else f"In {system.name}"


def odds_columns(side: str, odds: Odds) -> dict[str, float]:
    return {"win": odds[side], "draw": odds.draw, "error": odds.error}


def plain_grid(frame: pd.DataFrame) -> str:
    """For a table with users' names as headings, which must stay as they were typed."""
    with pd.option_context("display.unicode.east_asian_width", True, "display.max_colwidth", None):
        return "\n".join(line.rstrip() for line in frame.to_string().splitlines())

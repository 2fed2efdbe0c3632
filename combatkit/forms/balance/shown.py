"""A table of results that shows as a screen."""

from typing import Any, Self, SupportsIndex

import pandas as pd

from combatkit.analysis.odds import Odds
from combatkit.forms.odds.frames import Pictured
from combatkit.view.markup import Html
from combatkit.view.screen import MimeBundle, Screen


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

    def _repr_mimebundle_(self, include: object = None, exclude: object = None) -> MimeBundle:
        return self.form._repr_mimebundle_() if self._intact else {}

    def __repr__(self) -> str:
        return self.form.text() if self._intact else repr(pd.DataFrame(self))

    def __reduce_ex__(self, protocol: SupportsIndex) -> Any:
        return pd.DataFrame, (pd.DataFrame(self),)


def odds_columns(side: str, odds: Odds) -> dict[str, float]:
    return {"win": odds[side], "draw": odds.draw, "error": odds.error}


def plain_grid(frame: pd.DataFrame) -> str:
    """For a table with users' names as headings, which must stay as they were typed."""
    with pd.option_context("display.unicode.east_asian_width", True, "display.max_colwidth", None):
        return "\n".join(line.rstrip() for line in frame.to_string().splitlines())

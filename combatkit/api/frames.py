"""A fight's records as DataFrames."""

from typing import Self

import pandas as pd

from combatkit.analysis.frames import Pictured
from combatkit.engine.bout import Bout
from combatkit.engine.records import log_records, roll_records, status_records
from combatkit.view.markup import Html
from combatkit.view.static import static_frame, static_table
from combatkit.words import plural

_ROLL_COLUMNS = ["round", "who", "roll", "dice", "total", "target", "outcome", "given", "rules"]
_ROLL_TYPES = {"round": int, "total": int, "target": "Int64", "outcome": "string", "given": bool}
_MOST_EVENTS_SHOWN = 100


class Log(Pictured):
    """Shows its sentences whole and as text, where pandas would cut them short and typeset `$…$`."""

    @classmethod
    def of(cls, bout: Bout) -> Self:
        return cls(log_records(bout), columns=["round", "kind", "text", "rules", "stand_ins"])._described(
            None
        )

    def _picture(self) -> Html:
        shown = self.tail(_MOST_EVENTS_SHOWN)
        rows = [
            {"round": number, "text": text}
            for number, text in zip(shown["round"], shown["text"], strict=True)
        ]
        cut = f"The last {len(shown)} of " if len(shown) < len(self) else ""
        return static_frame("The log", static_table(rows), subtitle=cut + plural(len(self), "event"))


def rolls(bout: Bout) -> pd.DataFrame:
    return pd.DataFrame(roll_records(bout), columns=_ROLL_COLUMNS).astype(_ROLL_TYPES)  # type: ignore[arg-type]


def status(bout: Bout) -> pd.DataFrame:
    return pd.DataFrame(status_records(bout.now)).set_index("fighter")

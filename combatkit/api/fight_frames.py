"""A fight's records as DataFrames."""

from typing import Self

import pandas as pd

from combatkit.engine.history.history import History
from combatkit.engine.history.records import log_records, roll_records, status_records
from combatkit.forms.odds.frames import Pictured
from combatkit.messages import msg_in, tr, tr_n
from combatkit.view.markup import Html
from combatkit.view.static import static_frame, static_table

_ROLL_COLUMNS = ["round", "who", "roll", "dice", "total", "target", "outcome", "given", "rules"]
_ROLL_TYPES = {"round": int, "total": int, "target": "Int64", "outcome": "string", "given": bool}
_MOST_EVENTS_SHOWN = 100


class Log(Pictured):
    """Shows its sentences whole and as text, where pandas would cut them short and typeset `$…$`."""

    @classmethod
    def of(cls, history: History) -> Self:
        return cls(log_records(history), columns=["round", "kind", "text", "rules", "stand_ins"])._described(
            None
        )

    def _picture(self) -> Html:
        shown = self.tail(_MOST_EVENTS_SHOWN)
        rows = [
            {msg_in("term", "round"): number, msg_in("term", "text"): text}
            for number, text in zip(shown["round"], shown["text"], strict=True)
        ]
        if len(shown) < len(self):
            about = tr_n(
                "The last {shown} of {n:,} event",
                "The last {shown} of {n:,} events",
                len(self),
                shown=len(shown),
            )
        else:
            about = tr_n("{n:,} event", "{n:,} events", len(self))
        return static_frame(tr("The log"), static_table(rows), subtitle=about)


def rolls(history: History) -> pd.DataFrame:
    return pd.DataFrame(roll_records(history), columns=_ROLL_COLUMNS).astype(_ROLL_TYPES)  # type: ignore[arg-type]


def status(history: History) -> pd.DataFrame:
    return pd.DataFrame(status_records(history.now)).set_index("fighter")

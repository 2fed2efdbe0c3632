"""The names that `%roll` and `%odds` know: the notebook's variables, then the latest fight's figures."""

import sys
from collections import ChainMap
from collections.abc import Iterator, Mapping
from typing import TYPE_CHECKING, Any

from combatkit.dice import Sourced
from combatkit.messages import msg

if TYPE_CHECKING:
    from combatkit.engine.history.snapshots import Snapshot


class NotebookNames(Mapping[str, object]):
    def __init__(self, *namespaces: dict[str, Any]) -> None:
        self._variables = ChainMap(*namespaces)

    def __getitem__(self, name: str) -> object:
        if name in self._variables:
            return Sourced(self._variables[name], msg("notebook variable"))
        if now := _latest_snapshot():
            from combatkit.engine.history.figures import figure

            if found := figure(now, name):
                return found
        raise KeyError(name)

    def __iter__(self) -> Iterator[str]:
        yield from (name for name, value in self._variables.items() if type(value) is int and name[0] != "_")
        if now := _latest_snapshot():
            from combatkit.engine.history.figures import figures_of

            yield from figures_of(now, 0)

    def __len__(self) -> int:
        return sum(1 for _ in self)


def _latest_snapshot() -> "Snapshot | None":
    # A notebook that only rolls dice never loads the engine.
    fights = sys.modules.get("combatkit.api.fights")
    return fights.Fight.latest.history.now if fights and fights.Fight.latest else None

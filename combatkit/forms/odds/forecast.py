"""The odds of the one snapshot that a form is showing, worked out in slices."""

from __future__ import annotations

from collections.abc import Mapping
from typing import TYPE_CHECKING

from combatkit.analysis.jobs import Job, Task
from combatkit.engine.core.moves import Move
from combatkit.engine.core.steps import Choice
from combatkit.engine.history.snapshots import Snapshot
from combatkit.engine.panel import Offer

if TYPE_CHECKING:
    from combatkit.analysis.advice import Advice

_MOST_REMEMBERED = 100


class Forecast:
    def __init__(self) -> None:
        self._task: Task[Advice] = Task()
        # By the id of the snapshot, which the advice keeps alive.
        self._known: dict[tuple[int, tuple[Move, ...]], Advice] = {}
        self._too_much_life: int | None = None
        """How much life was in the fight when best play last proved too big."""

    @property
    def advice(self) -> Advice | None:
        """Never that of another snapshot."""
        return self._task.result

    @property
    def pending(self) -> bool:
        return self._task.pending

    def turn_to(self, now: Snapshot, offers: Mapping[Move, Offer]) -> None:
        choice = now.question
        weighed = tuple(offer.move for offer in offers.values()) or (
            choice.moves if isinstance(choice, Choice) else ()
        )
        is_new = self._task.want((id(now), weighed), lambda: self._advised(now, weighed))
        # A snapshot that is solved already takes no pause, and so gets into this very paint.
        if is_new and self._known:
            self._task.work()

    def work(self, until: float) -> None:
        self._task.work(until)

    def drop(self) -> None:
        self._task.drop()

    def _advised(self, now: Snapshot, moves: tuple[Move, ...]) -> Job[Advice]:
        from combatkit.analysis.advice import advise

        key, life = (id(now), moves), sum(now.life)
        if key in self._known:
            return self._known[key]
        # Failing takes a while, so best play is tried again only once the fight has shrunk.
        try_best = self._too_much_life is None or life <= self._too_much_life // 2
        advice = yield from advise(now, moves, try_best)
        if try_best and advice.odds.tactics != "best":
            self._too_much_life = life
        self._known = dict([*self._known.items()][-_MOST_REMEMBERED:]) | {key: advice}
        return advice

"""Advice for the one snapshot that a form is showing, which sharpens as it is worked out in slices."""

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


class LiveAdvice:
    def __init__(self) -> None:
        self._task: Task[Advice] = Task()
        self._so_far: Advice | None = None
        # By the id of the snapshot, which the advice keeps alive.
        self._known: dict[tuple[int, tuple[Move, ...]], Advice] = {}
        self._was_solved = False

    @property
    def advice(self) -> Advice | None:
        """Never that of another snapshot."""
        return self._task.result or self._so_far

    @property
    def pending(self) -> bool:
        return self._task.pending

    def turn_to(self, now: Snapshot, offers: Mapping[Move, Offer]) -> None:
        choice = now.question
        moves = tuple(offer.move for offer in offers.values())
        moves = moves or (choice.moves if isinstance(choice, Choice) else ())
        if self._task.want((id(now), moves), lambda: self._advised(now, moves)):
            self._so_far = None
            # What is known already takes no pause, and so gets into this very paint.
            if self._was_solved or (id(now), moves) in self._known:
                self._task.work()

    def work(self, until: float) -> None:
        self._task.work(until)

    def drop(self) -> None:
        self._task.drop()
        self._so_far = None

    def _advised(self, now: Snapshot, moves: tuple[Move, ...]) -> Job[Advice]:
        from combatkit.analysis.advice import advise

        key = (id(now), moves)
        if key not in self._known:
            advice = yield from advise(now, moves, report=self._sharpen)
            self._known = dict([*self._known.items()][-_MOST_REMEMBERED:]) | {key: advice}
            self._was_solved = advice.basis == "best"
        return self._known[key]

    def _sharpen(self, advice: Advice) -> None:
        self._so_far = advice

"""The odds of many plans, worked out here or on an executor, with the same results."""

import copy
import pickle
import sys
from collections.abc import Iterator, Sequence
from concurrent.futures import Executor, as_completed
from contextlib import contextmanager, suppress
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Any, NamedTuple, Self, TypeAlias

from combatkit.analysis.jobs import progress_bar
from combatkit.analysis.odds import Odds, odds
from combatkit.analysis.sampling.estimates import Precision
from combatkit.analysis.tactics.names import Custom, Tactics
from combatkit.engine.core.system import System
from combatkit.engine.history.party import Rest
from combatkit.engine.script.header import Sheets, read_sheet
from combatkit.errors import InputError
from combatkit.messages import current_language, tr, using
from combatkit.prep.balance.groups import Rules
from combatkit.prep.balance.lineups import FOES, PARTY, Lineup, Plan
from combatkit.prep.balance.trials import trial_odds
from combatkit.words import quoted

Answer: TypeAlias = Odds | str
"""The odds, or why the solver refuses to give them."""

QUICKLY = 0.25
"""The share of the solver's budget for one fight among many. Past it, simulation is many times cheaper."""

_MOST_SOLVED_IN_FULL = 4
_QUIET_SECONDS = 3


@dataclass(frozen=True)
class Workers:
    tactics: Tactics
    """Of the party and the foes."""
    executor: Executor | None
    bar: Any

    def by(self, tactics: Tactics) -> Self:
        return replace(self, tactics=tactics)

    def reach(self, done: int, total: int) -> None:
        """Show the progress of work that is not done by `solve`."""
        self.bar.total = total
        self.bar.update(done - self.bar.n)

    def solve(self, plans: Sequence[Plan], error: Precision = None, exact: float = 1) -> list[Answer]:
        """`error` and `exact` are as for `odds`."""
        self.bar.total = max(self.bar.total, self.bar.n + len(plans))
        tasks = [_Task(plan, self.tactics, error, exact, current_language()) for plan in plans]
        answers: list[Answer] = [""] * len(tasks)
        if self.executor is None:
            for place, task in enumerate(tasks):
                answers[place] = _run(task)
                self.bar.update()
            return answers
        futures = {}
        try:
            for place, task in enumerate(tasks):
                futures[self.executor.submit(_run, task)] = place
            for future in as_completed(futures):
                answers[futures[future]] = future.result()
                self.bar.update()
        finally:
            for future in futures:
                future.cancel()
        return answers


def budget_among(fights: int) -> float:
    return 1 if fights <= _MOST_SOLVED_IN_FULL else QUICKLY


@contextmanager
def solving(tactics: Tactics, executor: Executor | None = None) -> Iterator[Workers]:
    """One progress bar for all that the workers are given. It shows only if the work is long."""
    if executor is not None and (isinstance(executor, type) or not hasattr(executor, "submit")):
        raise InputError(
            tr("An executor is a pool such as ProcessPoolExecutor(), not {typed}.", typed=quoted(executor))
        )
    with progress_bar(tr("Working out the odds"), _QUIET_SECONDS) as bar:
        yield Workers(tactics, executor, bar)


@dataclass(frozen=True)
class _Task:
    plan: Plan
    tactics: Tactics
    error: Precision
    exact: float
    language: str

    def opened(self) -> "_Task":
        return self

    def __reduce__(self) -> tuple[type["_Posted"], tuple[object, ...]]:
        system = self.plan.first.cast.system
        fights = [
            (
                {name: sheet.plain() for name, sheet in each.cast.entries.items()},
                each.cast.rules.plain(),
                each.side,
            )
            for each in self.plan.fights
        ]
        code = _packed(system, self.tactics)
        return _Posted, (system.name, code, fights, self.plan.rest, self.error, self.exact, self.language)


class _Posted(NamedTuple):
    """A task as it reaches another process. It unpickles whatever happens, so that no pool breaks."""

    name: str
    code: bytes
    fights: list[tuple[Sheets, Rules, str]]
    rest: Rest
    error: Precision
    exact: float
    language: str

    def opened(self) -> _Task:
        try:
            system, tactics = _unpacked(self.code)
        except (EOFError, ImportError, AttributeError):
            raise InputError(
                tr(
                    "Another process cannot import {system}, or your own tactics, from this notebook. "
                    "Put them in a .py file and import them, or leave out executor=.",
                    system=self.name,
                )
            ) from None
        fights = tuple(
            Lineup.of(
                system, {name: read_sheet(system, sheet) for name, sheet in sheets.items()}, rules, side
            )
            for sheets, rules, side in self.fights
        )
        return _Task(Plan(fights, self.rest), tactics, self.error, self.exact, self.language)


def _run(given: _Task | _Posted) -> Answer:
    with using(given.language):
        task = given.opened()
        lineup = task.plan.first
        try:
            if not task.plan.is_one_cast:
                return trial_odds(task.plan, task.tactics, task.error)
            return odds(lineup.cast, lineup.by_side(task.tactics), error=task.error, exact=task.exact)
        except InputError as refusal:
            return str(refusal)


def _packed(system: System, tactics: Tactics) -> bytes:
    """Empty for code with no file: a forked worker might hold an older run of its cell."""
    own = [style.choose for style in map(tactics.of, (PARTY, FOES)) if isinstance(style, Custom)]
    if all(getattr(sys.modules.get(each.__module__), "__file__", None) for each in (type(system), *own)):
        bare = copy.copy(system)
        vars(bare).pop("verb", None)
        with suppress(pickle.PicklingError, AttributeError):
            return pickle.dumps((bare, tactics))
    return b""


@lru_cache(maxsize=16)
def _unpacked(packed: bytes) -> tuple[System, Tactics]:
    code: tuple[System, Tactics] = pickle.loads(packed)
    return code

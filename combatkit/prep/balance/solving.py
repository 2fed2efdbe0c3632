"""The odds of many fights, worked out here or on an executor, with the same results."""

import copy
import pickle
import sys
from collections.abc import Iterator, Sequence
from concurrent.futures import Executor, as_completed
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from functools import lru_cache
from typing import Any, NamedTuple, TypeAlias

from tqdm.auto import tqdm

from combatkit.analysis.odds import Odds, odds
from combatkit.analysis.tactics.names import Tactics, read_tactics
from combatkit.engine.core.cast import Cast
from combatkit.engine.core.system import System
from combatkit.engine.script.header import read_header
from combatkit.errors import InputError
from combatkit.words import quoted

Answer: TypeAlias = Odds | str
"""The odds, or why the solver refuses to give them."""

_QUIET_SECONDS = 3


@dataclass(frozen=True)
class Solver:
    tactics: Tactics
    executor: Executor | None
    bar: Any

    def solve(self, casts: Sequence[Cast]) -> list[Answer]:
        self.bar.total += len(casts)
        tasks = [_Task(cast, self.tactics) for cast in casts]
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


@contextmanager
def solving(tactics: object, executor: Executor | None) -> Iterator[Solver]:
    """One progress bar for all that the solver is given. It shows only if the work is long."""
    if executor is not None and (isinstance(executor, type) or not hasattr(executor, "submit")):
        raise InputError(f"An executor is a pool such as ProcessPoolExecutor(), not {quoted(executor)}.")
    with tqdm(total=0, unit=" fights", delay=_QUIET_SECONDS, leave=False) as bar:
        yield Solver(read_tactics(tactics), executor, bar)


class _Posted(NamedTuple):
    """A task as it reaches another process. It unpickles whatever happens, so that no pool breaks."""

    name: str
    system: bytes
    header: str
    tactics: Tactics

    @property
    def cast(self) -> Cast:
        try:
            system = _unpacked(self.system)
        except (EOFError, ImportError, AttributeError):
            raise InputError(
                f"Another process cannot import {self.name}, which was defined in this notebook or session. "
                "Put the system in a .py file and import it, or leave out executor=."
            ) from None
        return read_header(system, self.header)


@dataclass(frozen=True)
class _Task:
    cast: Cast
    tactics: Tactics

    def __reduce__(self) -> tuple[type[_Posted], tuple[str, bytes, str, Tactics]]:
        system = self.cast.system
        return _Posted, (system.name, _packed(system), self.cast.header, self.tactics)


def _run(task: _Task | _Posted) -> Answer:
    cast = task.cast
    try:
        return odds(cast, task.tactics)
    except InputError as refusal:
        return str(refusal)


def _packed(system: System) -> bytes:
    """Empty for a system with no file: a forked worker might hold an older run of its cell."""
    if getattr(sys.modules.get(type(system).__module__), "__file__", None):
        bare = copy.copy(system)
        vars(bare).pop("verb", None)
        with suppress(pickle.PicklingError, AttributeError):
            return pickle.dumps(bare)
    return b""


@lru_cache(maxsize=16)
def _unpacked(packed: bytes) -> System:
    system: System = pickle.loads(packed)
    return system

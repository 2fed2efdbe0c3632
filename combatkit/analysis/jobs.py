"""Long work as generators that pause often, so that a form can do it between clicks."""

import sys
from collections.abc import Callable, Generator
from time import perf_counter
from typing import Any, Generic, TypeAlias, TypeVar

from combatkit.messages import Text

T = TypeVar("T")

Job: TypeAlias = Generator[float | None, None, T]
"""At a pause it may say what share of its work is done."""

QUIET_SECONDS = 2


def finish(job: Job[T]) -> T:
    try:
        while True:
            next(job)
    except StopIteration as done:
        result: T = done.value
        return result


def progress_bar(doing: Text, delay: float = 0) -> Any:
    """From 0 to 1. It is text, since a widget that has gone reopens as "model not found"."""
    from tqdm import tqdm

    # A notebook paints standard error red.
    stream = sys.stdout if "ipykernel" in sys.modules else sys.stderr
    layout = "{desc} {bar:20} {elapsed}"
    return tqdm(
        desc=str(doing), total=1, bar_format=layout, file=stream, delay=delay, leave=False, miniters=0
    )


def watch(job: Job[T], doing: Text) -> T:
    """As `finish`, with a progress bar if the work turns out to be long."""
    start = perf_counter()
    try:
        while perf_counter() - start < QUIET_SECONDS:
            next(job)
        with progress_bar(doing) as bar:
            while True:
                bar.update(max(0, (next(job) or 0) - bar.n))
    except StopIteration as done:
        result: T = done.value
        return result


def with_progress(job: Job[T], share: float) -> Job[T]:
    """A part of a longer job, which has got so far."""
    try:
        while True:
            next(job)
            yield share
    except StopIteration as done:
        result: T = done.value
        return result
    finally:
        job.close()


class Task(Generic[T]):
    """One job at a time, done in slices. Asking for another abandons it."""

    def __init__(self) -> None:
        self.result: T | None = None
        self._key: object = None
        self._job: Job[T] | None = None

    @property
    def pending(self) -> bool:
        return self._job is not None

    def want(self, key: object, start: Callable[[], Job[T]]) -> bool:
        """True if this is not the job already in hand or done."""
        if key == self._key:
            return False
        self.drop()
        self._key, self._job = key, start()
        return True

    def drop(self) -> None:
        if self._job is not None:
            self._job.close()
        self.result = self._key = self._job = None

    def work(self, until: float = 0) -> None:
        """Go on to the first pause after that time of `perf_counter`."""
        try:
            while self._job is not None:
                next(self._job)
                if perf_counter() >= until:
                    return
        except StopIteration as done:
            self.result, self._job = done.value, None
        except BaseException:
            self.drop()
            raise

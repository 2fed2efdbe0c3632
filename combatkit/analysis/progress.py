"""A progress bar for work that turns out to be long."""

from time import perf_counter

from combatkit.analysis.jobs import Job, T

QUIET_SECONDS = 2


def watch(job: Job[T], doing: str) -> T:
    """As `finish`. How much is left to solve is never known, so the bar counts the seconds so far."""
    start = perf_counter()
    try:
        while perf_counter() - start < QUIET_SECONDS:
            next(job)
        from tqdm.auto import tqdm

        with tqdm(desc=doing, bar_format="{desc}: {n:.0f} s", initial=QUIET_SECONDS, leave=False) as bar:
            while True:
                next(job)
                bar.update(perf_counter() - start - bar.n)
    except StopIteration as done:
        result: T = done.value
        return result

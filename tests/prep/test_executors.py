"""Long work: spread over an executor, shown as it goes, and interrupted."""

import multiprocessing
import runpy
from concurrent.futures import Executor, Future, ProcessPoolExecutor, ThreadPoolExecutor
from pathlib import Path

import pytest

import combatkit as ck
from combatkit.prep.balance import solving

EXAMPLES = Path(__file__).parents[2] / "docs" / "examples"


@pytest.fixture(scope="module")
def pool():
    with ProcessPoolExecutor(2, multiprocessing.get_context("spawn")) as pool:
        yield pool


@pytest.mark.parametrize(
    "ask",
    [
        lambda **more: ck.matchups(
            "oeil_noir", "duellist", "goblin, 6 goblins", rules="out_at: 2", tactics="plain", **more
        ),
        lambda **more: ck.matchups("kobushi", {"No": "ninja"}, "medium, demon", tactics="best", **more),
        lambda **more: ck.balance("samopal", "monk", "ghoul", "ghoul health", 60, targets="spread", **more),
        lambda **more: ck.sweep(
            "shinobi", "brawler", "wind-scout", "Gale Blade rank", "B, A", tactics="plain", **more
        ),
        lambda **more: ck.evening("kobushi", "ninja", ["thug", "1d2 thugs"], rest="full").sweep(
            "rest", [1], **more
        ),
        lambda **more: ck.compare("hell", "example-a", "example-b", "ladder", **more),
    ],
)
def test_other_processes_give_the_same_results(pool, ask):
    here, there = ask(), ask(executor=pool)
    assert there.equals(here) and repr(there) == repr(here)


def test_a_system_with_no_file_is_refused_by_processes_and_taken_by_threads(pool):
    game = runpy.run_path(str(EXAMPLES / "snowballs.py"))["Snowballs"]()
    with pytest.raises(ck.InputError, match=r"cannot import snowballs.*\.py file"):
        ck.matchups(game, game.starter, executor=pool)
    assert pool.submit(abs, -1).result() == 1
    with ThreadPoolExecutor(2) as threads:
        assert ck.matchups(game, game.starter, executor=threads).equals(ck.matchups(game, game.starter))


def test_a_system_in_a_file_reaches_other_processes(monkeypatch):
    monkeypatch.syspath_prepend(EXAMPLES)
    game = __import__("snowballs").Snowballs()
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        assert ck.matchups(game, game.starter, executor=pool).equals(ck.matchups(game, game.starter))


def test_an_interrupt_cancels_what_is_waiting(monkeypatch):
    futures = []

    class Busy(Executor):
        def submit(self, *work):
            futures.append(Future())
            return futures[-1]

    def interrupted(waiting):
        raise KeyboardInterrupt

    monkeypatch.setattr(solving, "as_completed", interrupted)
    with pytest.raises(KeyboardInterrupt):
        ck.matchups("hell", "example-a, example-b", executor=Busy())
    assert [future.cancelled() for future in futures] == [True] * 4


def test_only_long_work_shows_progress(monkeypatch, capsys):
    ck.sweep("kobushi", "ninja", "thug", "thug health", [1])
    assert "".join(capsys.readouterr()) == ""
    monkeypatch.setattr(solving, "_QUIET_SECONDS", 1e-9)
    ck.sweep("kobushi", "ninja", "oni", "oni health", "1 to 10")
    assert "Working out the odds" in "".join(capsys.readouterr())

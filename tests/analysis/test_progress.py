import pytest

import combatkit as ck
from combatkit.analysis import jobs
from combatkit.analysis.odds import odds
from tests.analysis.fights import HELL_OPENING


@pytest.mark.parametrize(
    ("ask", "words"),
    [
        (lambda f: odds(f.history.now, progress=True), "the odds"),
        (lambda f: f.simulate(100), "Simulating"),
        (lambda f: f.advice(), "the moves"),
        (lambda f: f.review(), "Reviewing"),
    ],
)
def test_only_long_work_shows_a_bar(ask, words, monkeypatch, capsys):
    fight = ck.fight("hell", HELL_OPENING, seed=0)
    monkeypatch.setattr(jobs, "QUIET_SECONDS", 3600)
    quiet = repr(ask(fight))
    assert not "".join(capsys.readouterr())
    monkeypatch.setattr(jobs, "QUIET_SECONDS", 0)
    assert repr(ask(fight)) == quiet
    assert words in "".join(capsys.readouterr())

"""A game from outside the package gets every feature."""

import os
import runpy
import subprocess
import sys
from pathlib import Path

import pytest

import combatkit as ck
from combatkit import systems
from combatkit.engine import Rulebook
from combatkit.testing import check_system

EXAMPLE = Path(__file__).parents[1] / "docs" / "examples" / "snowballs.py"


@pytest.fixture
def game(monkeypatch):
    monkeypatch.setattr(systems, "_registered", {})
    game = runpy.run_path(str(EXAMPLE))
    ck.register(game["Snowballs"])
    return game


def test_a_registered_game_is_played_solved_and_taught(game, tmp_path):
    (tmp_path / "kids.csv").write_text("name,aim,hp\nAda,9,1\nBen,,1\n")
    fight = ck.fight("snowballs", roster=tmp_path / "kids.csv", seed=1)
    assert fight.odds()["Ada"] == pytest.approx(1)
    assert fight.advice().win.idxmax() == "Ada throw Ben"
    assert set(fight.simulate(50, seed=1).winner) == {"Ada"}
    assert fight.play("Ada pack").undo().auto().winner == "Ada"
    assert ck.matchups("snowballs", tmp_path / "kids.csv").loc["Ada", "Ben"] > 0.5
    assert [rule.id for _, rule in ck.rules("snowballs chill").found] == ["B3"]
    for screen in (fight.form, ck.drill("snowballs", seed=1), ck.editor("snowballs")):
        assert "ck-frame" in screen.render()
    assert "Packing" in ck.handout("snowballs").html


def test_registering_again_replaces_the_rules_and_their_odds(game):
    header = "Ada: {health: 1}\nBen: {health: 1}"
    assert ck.fight("snowballs", header).odds()["Ada"] > 0.5

    class Backwards(game["Snowballs"]):
        def round(self, t):
            t.then(*map(game["Act"], reversed(t.standing)))

    ck.register(Backwards)
    assert ck.fight("snowballs", header).odds()["Ada"] < 0.5


def test_an_entry_point_needs_no_call(tmp_path):
    package = tmp_path / "snow-1.dist-info"
    package.mkdir()
    (package / "METADATA").write_text("Metadata-Version: 2.1\nName: snow\nVersion: 1\n")
    (package / "entry_points.txt").write_text("[combatkit.systems]\nsnowballs = snowballs:Snowballs\n")
    program = "import combatkit as ck; print(ck.fight('snowballs', 'A:\\nB:', auto=True).over)"
    path = {"PYTHONPATH": os.pathsep.join((str(tmp_path), str(EXAMPLE.parent)))}
    assert (
        subprocess.check_output([sys.executable, "-B", "-c", program], env=os.environ | path).strip()
        == b"True"
    )


@pytest.mark.parametrize(
    ("change", "said"), [({"name": "hell"}, "built-in"), ({"name": "Two Words"}, "one word")]
)
def test_a_bad_name_is_refused(game, change, said):
    with pytest.raises(ck.InputError, match=said):
        ck.register(type("Odd", (game["Snowballs"],), change))


def test_the_contract_catches_a_missing_rule(game):
    class Forgetful(game["Snowballs"]):
        rulebook = Rulebook(*list(game["Snowballs"].rulebook)[:2])

    with pytest.raises(AssertionError, match=r"B3|Statement"):
        check_system(Forgetful())


def test_the_contract_catches_a_track_past_its_limit(game):
    class Greedy(game["Snowballs"]):
        def start(self, sheet):
            return game["Tracks"](9)

    with pytest.raises(AssertionError, match="snowballs is out of its limits"):
        check_system(Greedy())


def test_the_contract_catches_rules_that_play_otherwise_when_nobody_looks(game):
    class Sly(game["Snowballs"]):
        def round(self, t):
            t.then(game["Act"](0 if t.logging else 1))

    with pytest.raises(AssertionError, match="by real play, but"):
        check_system(Sly())

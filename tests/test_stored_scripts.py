"""Scripts as a release saved them. Add new files for a new format; never rewrite these."""

import json
from pathlib import Path

import pytest
import yaml

import combatkit as ck
from combatkit import systems
from combatkit.forms.fight.form import FightForm

STORED = Path(__file__).parent / "stored" / "scripts"
RESULTS = yaml.safe_load((STORED / "results.yaml").read_text(encoding="utf-8"))


@pytest.mark.parametrize("system", RESULTS)
def test_a_saved_script_plays_as_it_did_whatever_became_of_the_bundled_sheets(system, monkeypatch):
    monkeypatch.setattr(systems.find(system), "bundled", {})
    fight = ck.fight(system, (STORED / f"{system}.txt").read_text(encoding="utf-8"), my_dice=True)
    assert RESULTS[system] == {
        "winner": fight.winner,
        "rolls": len(fight.rolls),
        "sum of totals": fight.rolls.total.sum(),
        "life": fight.status.iloc[:, 0].tolist(),
    }


def test_a_saved_evening_keeps_its_latecomers_secrets_tags_and_lines_set_aside():
    script = (STORED / "kobushi-table.txt").read_text(encoding="utf-8")
    fight = ck.fight("kobushi", script, my_dice=True)
    assert (fight.over, fight.winner, fight.scene) == (True, None, {"collateral": 2})
    assert fight.status.waiting.to_dict() == {"Rin": False, "Boss": False, "Wolf": True, "Kai": False}
    assert fight.status.loc["Kai", ["side", "tags"]].tolist() == ["adversaries", "Cursed, slow 2"]
    assert (fight.history.now.hidden, fight.set_aside) == ({3}, ["Rin damage [4,1]"])


def test_a_saved_form_opens_with_the_fight_that_followed():
    state = json.loads((STORED.parent / "forms" / "fight.json").read_text(encoding="utf-8"))
    fight = ck.Fight.of(FightForm.from_saved(state))
    assert (fight.seed, fight.winner, fight.rolls.given.tolist()) == (7, "A", [False, True])
    assert (fight.following.scene, fight.following.status.souls["A"]) == ({"rating": -10}, 1)
    assert fight.following.form.opponent.named_sides == {"example-b": "plain"}


def test_a_script_outlives_its_roster(tmp_path):
    roster = tmp_path / "party.csv"
    roster.write_text("name,health\nAnn,7\nBen,9\n")
    fight = ck.fight("samopal", roster=roster, seed=1, auto=True)
    roster.write_text("name,health\nAnn,70\n")
    assert ck.fight("samopal", fight.script, roster=roster).status.equals(fight.status)

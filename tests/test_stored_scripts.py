"""Scripts as a release saved them. Add new files for a new format; never rewrite these."""

from pathlib import Path

import pytest
import yaml

import combatkit as ck
from combatkit import systems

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


def test_a_script_outlives_its_roster(tmp_path):
    roster = tmp_path / "party.csv"
    roster.write_text("name,health\nAnn,7\nBen,9\n")
    fight = ck.fight("samopal", roster=roster, seed=1, auto=True)
    roster.write_text("name,health\nAnn,70\n")
    assert ck.fight("samopal", fight.script, roster=roster).status.equals(fight.status)

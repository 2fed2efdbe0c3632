import re

import pandas as pd
import pytest

import combatkit as ck
from combatkit import systems
from tests.case_files import CASES, case_id, cases_of

ROLL_COLUMNS = ["who", "roll", "total", "target", "outcome"]
BUILT_IN = sorted({system for system, _ in CASES})


def each_case(wanted):
    return pytest.mark.parametrize(
        ("system", "case"), [pair for pair in CASES if wanted(pair[1])], ids=case_id
    )


def rolls_of(fight):
    return [
        [None if pd.isna(cell) else cell for cell in row] for row in fight.rolls[ROLL_COLUMNS].values.tolist()
    ]


@each_case(lambda case: "refused" not in case)
def test_plays_as_stated(system, case):
    fight = ck.fight(system, case["script"], seed=0)

    if "rolls" in case:
        got = rolls_of(fight)
        assert len(got) == len(case["rolls"]), got
        assert [roll[: len(want)] for roll, want in zip(got, case["rolls"], strict=True)] == case["rolls"]
    for who, tracks in case.get("status", {}).items():
        assert {track: fight.status.loc[who, track] for track in tracks} == tracks, who
    for name, value in case.get("scene", {}).items():
        assert fight.scene[name] == value
    if "winner" in case:
        assert fight.winner == case["winner"]
    if "moves" in case:
        assert sorted(fight.moves) == sorted(case["moves"])
    for phrase in case.get("log", []):
        assert phrase in "\n".join(fight.log.text)

    again = ck.fight(system, fight.script, my_dice=True)
    assert again.status.equals(fight.status)
    assert (rolls_of(again), again.moves, again.scene) == (rolls_of(fight), fight.moves, fight.scene)


@each_case(lambda case: "refused" in case)
def test_is_refused(system, case):
    with pytest.raises(ck.InputError) as refusal:
        ck.fight(system, case["script"], seed=0)
    for word in case["refused"]:
        assert word in str(refusal.value)


@each_case(lambda case: "odds" in case)
def test_has_exact_odds(system, case):
    fight = ck.fight(system, case["script"], seed=0)
    for tactics, chances in case["odds"].items():
        odds = fight.odds(tactics=tactics)
        assert odds.exact
        assert {side: odds[side] for side in chances} == pytest.approx(chances, abs=1e-8)


@pytest.mark.parametrize("system", BUILT_IN)
def test_every_rule_is_exercised(system):
    cited = set()
    for case in cases_of(system):
        try:
            said = " ".join(ck.fight(system, case["script"], seed=0).log.rules)
        except ck.InputError as refusal:
            said = str(refusal)
        cited.update(re.findall(r"\w+", said))
    assert {rule.id for rule in systems.find(system).rulebook} - cited == set()


@pytest.mark.parametrize("system", BUILT_IN)
def test_every_switch_is_exercised(system):
    used = set()
    for case in cases_of(system):
        if "refused" not in case:
            used.update(ck.fight(system, case["script"], seed=0).history.cast.rules.plain())
    assert set(systems.find(system).house_rules.abouts()) - used == set()

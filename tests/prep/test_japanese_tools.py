"""Sheets from helltv, and characters to and from Cocofolia."""

import json
from pathlib import Path

import pytest

import combatkit as ck
from combatkit import systems

HELLTV = Path(__file__).parents[1] / "inputs/rosters/helltv.json"


def helltv(**changes):
    return json.loads(HELLTV.read_text("utf-8")) | changes


def palette(system, name):
    return json.loads(ck.template(system).cocofolia(name))["data"]["commands"].splitlines()


def test_a_helltv_sheet_from_a_file_or_pasted():
    party = ck.roster(HELLTV, "hell")
    assert party == ck.roster(HELLTV.read_text("utf-8"), "hell") == ck.roster([helltv()], "hell")
    sheet = systems.find("hell").sheet.read(party["アカリ"])
    assert (sheet.charge, sheet.block, sheet.learned) == (1, 0, ("Student", "Shout", "Formal"))
    assert {risk: (each.title, each.skill, each.level, each.text) for risk, each in sheet.ladder.items()} == {
        1: ("Quick Thrust", "Student", 1, ""),
        3: ("Ki Blast", "Formal", 2, "はどうけん"),
        5: ("紙吹雪", "Shout", 1, "観客が沸く。"),
        7: ("Wolf Fang Barrage", None, 1, ""),
    }


def test_an_ability_outside_the_catalogue_is_named_wherever_odds_are_given():
    party = ck.roster(HELLTV, "hell")
    odds = ck.fight("hell", "アカリ:\nB: example-b", roster=party).odds()
    for shown in (party, odds, ck.encounter("hell", party, "example-b")):
        assert "紙吹雪 is not in the catalogue" in repr(shown)


def test_anything_on_a_helltv_sheet_may_be_missing():
    rows = [None] * 6 + [{"name": "速衝\nはやわざ", "targetSkill": "学生"}]
    party = ck.roster({"base": None, "ability": rows}, "hell")
    assert party["Fighter"] == {
        "abilities": [{"name": "速衝", "skill": "Student", "risk": 1, "text": "はやわざ"}]
    }


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"ability": helltv()["ability"][2:]}, "seven rows"),
        ({"learned": [{"id": "skills.row11.name0"}]}, "no place on the skill grid"),
        (
            {"ability": [None] * 6 + [{"name": "速衝", "targetSkill": "自由"}]},
            "“自由” is not on the skill grid",
        ),
    ],
)
def test_a_doubtful_helltv_sheet_is_refused(changes, message):
    with pytest.raises(ck.InputError, match=message):
        ck.roster(helltv(**changes), "hell")


@pytest.mark.parametrize("system", systems.names())
def test_every_bundled_sheet_goes_to_cocofolia_and_back(system):
    party = ck.template(system)
    read = party.system.sheet.read
    for name in party:
        text = party.cocofolia(name)
        assert read(ck.roster(text, system)[name]).model_dump() == read(party[name]).model_dump()
        data = json.loads(text)["data"]
        statuses = {each["label"]: each["value"] for each in data["status"]}
        assert all(type(each[key]) is int for each in data["status"] for key in ("value", "max"))
        assert all(isinstance(each["value"], str) for each in data["params"])
        for line in data["commands"].splitlines():
            assert line.startswith(("For a counter", "BCDice")) or ck.roll(line, statuses).faces


def test_wounds_notes_and_secrets_go_to_cocofolia_and_back():
    party = ck.roster({"Rin": {"health": 5, "max_health": 12, "hidden": True, "notes": "Limps."}}, "samopal")
    data = json.loads(party.cocofolia())["data"]
    assert (data["status"][0], data["secret"]) == ({"label": "здоровье", "value": 5, "max": 12}, True)
    assert ck.roster(party.cocofolia(), "samopal") == party


def test_a_status_that_is_no_field_is_asked_about():
    status = [{"label": "HP", "value": 9, "max": 0}, {"label": "MP", "value": 4, "max": 4}]
    character = {"kind": "character", "data": {"name": "Rin", "status": status}}
    with pytest.raises(ck.InputError, match="“MP” is no field"):
        ck.roster(character, "shinobi")
    assert ck.roster(character, "shinobi", columns={"MP": "chakra"})["Rin"] == {"health": 9, "chakra": 4}
    assert ck.roster('{"kind": "character", "data": {}}', "shinobi") == {"Fighter": {}}


def test_a_palette_has_the_rolls_as_the_rules_make_them():
    assert {"1D100+23>=41 attack with sword", "1D6+9 damage with sword"} <= set(palette("samopal", "paladin"))
    assert {"1D20<=13 attack (AT)", "1D6+3 damage"} <= set(palette("oeil_noir", "duellist"))
    assert {"1D20>=8 attack (mind)", "1D10 damage with exorcism"} <= set(palette("kobushi", "medium"))


def test_the_palette_of_hell_has_a_judge_line_an_ability():
    lines = palette("hell", "example-a")
    assert sum(line.startswith("JD") for line in lines) == 7
    assert {"JD5+{チャージ},1 速衝", "JD5+{チャージ}+1,4 気功弾", "JD5+{チャージ}-2,5 空中殺法"} <= set(lines)
    assert "before any modifier" in lines[-1]

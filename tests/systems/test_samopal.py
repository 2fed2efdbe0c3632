import json

import pytest
from markupsafe import Markup

import combatkit as ck
from combatkit.engine.history.party import survivors_at
from combatkit.systems.samopal.sheet import Sheet
from combatkit.systems.samopal.ui.slots import spent_by

CLERIC = "Cleric: cleric\nGhoul: ghoul\n---\n"


def fight(text):
    return ck.fight("samopal", text, seed=0)


def slots(played, who):
    return [str(spent) for spent in spent_by(played.history.snapshots, who)]


@pytest.mark.parametrize(
    ("field", "short", "long"),
    [
        ("weapons", 3, {"damage": 3}),
        ("weapons", "2 ranged", {"damage": 2, "ranged": True}),
        ("weapons", "урон 2, метательное", {"damage": 2, "ranged": True}),
        ("miracles", "3 area", {"damage": 3, "area": True}),
        ("miracles", "heal 0", {"heal": 0}),
    ],
)
def test_a_shorthand_is_the_mapping_it_stands_for(field, short, long):
    assert Sheet.read({field: {"thing": short}}).plain() == {field: {"thing": long}}


@pytest.mark.parametrize(
    ("sheet", "words"),
    [
        ({"miracles": {"Odd": {"damage": 1, "heal": 1}}}, "either damage or heal"),
        ({"miracles": {"Odd": {}}}, "either damage or heal"),
        ({"miracles": {"Odd": "heal 2 area"}}, "cannot have an area"),
        ({"miracles": {"Spear": 1}, "weapons": {"spear": 1}}, "a weapon has that name"),
        ({"miracles": {"Spear": 1}, "prepared": "Spar"}, "Did you mean Spear"),
        ({"weapons": {"bow": "2 rangd"}}, "Did you mean ranged"),
        ({"weapons": {"bow": "2 3"}}, "only one figure"),
        ({"weapons": {"bow": "1d6"}}, "whole number"),
        ({"weapons": {"fists": 1, "кулаки": 2}}, "twice"),
        ({"health": 30, "max_health": 20}, "at least the health"),
    ],
)
def test_a_bad_sheet_is_refused_with_its_cause(sheet, words):
    with pytest.raises(ck.InputError, match=words):
        Sheet.read(sheet)


@pytest.mark.parametrize(
    ("switch", "lines"),
    [
        ("skill_damage: 3", "A attack B [90]\nB take [1]"),
        ("untrained_miracle: 30", "A prepare [90]"),
        ("miracle_dice: d6", "A cast B point-blank [1]"),
        ("cover: 20", "A hide [90]"),
    ],
)
def test_a_stand_in_is_owned_up_to_until_it_is_replaced(switch, lines):
    text = (
        "A: {class: paladin, weapons: {sword: 3}, miracles: {Spark: 1}, prepared: Spark}\n"
        f"B: {{health: 20}}\n---\n{lines}"
    )
    assert switch.partition(":")[0] in "".join(fight(text).log.stand_ins)
    assert "".join(fight(f"rules: {{{switch}}}\n{text}").log.stand_ins) == ""


def test_a_survivor_keeps_wounds_the_limit_of_healing_and_the_miracle_held():
    first = fight(CLERIC + "Cleric prepare with Mend Wounds [50]\nCleric set health 15\nGhoul leave")
    second = fight(json.dumps(survivors_at(first.history.now) | {"Rat": {}}))
    assert second.status.loc["Cleric", "health"] == 15
    assert second.play("Cleric cast [6]").status.loc["Cleric", "health"] == 22


def test_the_slots_hold_what_each_action_went_on():
    played = fight(
        CLERIC + "Cleric attack Ghoul [90]\nGhoul dodge [90]\nCleric attack Ghoul [90]\nGhoul dodge [1]"
    )
    assert slots(played, 0) == ["attack mace: success"] * 2
    assert slots(played, 1) == ["dodge: success, failure"]
    played.play("Cleric end\nGhoul set actions 1")
    assert slots(played, 0) == []
    assert slots(played, 1) == ["dodge: success, failure", "lost to the GM"]


def test_a_monks_card_has_the_class_skill_and_the_fists():
    card = Markup(ck.cards("monk", "samopal").html).striptags()
    assert "fists: damage 0" in card
    assert card.count("fists") == 2


def test_the_tests_are_tucked_away_and_every_move_has_a_button():
    played = fight(CLERIC)
    in_sight, _, tucked = played.form.render().partition('class="samopal-tests"')
    for line in played.moves:
        assert f'data-value="{line}"' in (tucked if " test " in line else in_sight)


def test_the_planner_fits_a_dodge_and_a_miracle_into_three_actions():
    plan = ck.rules("samopal", "actions", dodges=2, first="miracle", second="attack")
    assert list(plan.table["spent on"]) == ["dodge 2 hits", "prepare Spear of Light", "cast Spear of Light"]
    assert list(plan.table["passes"]) == pytest.approx([0.64, 0.88, 0.84])
    assert "later turn: attack mace" in plan.summary()
    assert "1 hit must be taken" in plan.set(dodges=4, dodge_cost="each").summary()


@pytest.mark.parametrize(
    ("roll", "chances"), [("test", [0.68, 0.88]), ("prepare", [0.38, 0.88]), ("cover", [0.48, 0.68])]
)
def test_the_test_calculator(roll, chances):
    table = ck.rules("samopal", "test", roll=roll, stat=8).table.set_index("difficulty")
    assert list(table.loc[40]) == pytest.approx(chances)


@pytest.mark.parametrize(
    ("values", "least"), [({}, 11), ({"melee_bonus": "best"}, 10), ({"reach": "ranged", "skill": False}, 6)]
)
def test_the_damage_calculator(values, least):
    table = ck.rules("samopal", "damage", strength=10, agility=7, weapon=3, **values).table
    assert list(table.damage) == list(range(least, least + 6))

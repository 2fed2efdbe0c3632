import pytest

import combatkit as ck
from combatkit.systems.kobushi.sheet import Sheet

DUEL = "Kizuka: gunslinger\nBeltzur: demon\n---\n"


def fight(text, **options):
    return ck.fight("kobushi", text, seed=1, **options)


def table(name, **values):
    return ck.rules("kobushi", name, **values)


def test_plain_tactics_close_in_hold_back_and_break_armour():
    duel = fight("Ninja: {from: ninja, range: distant}\nOni: {from: oni, damage: 9}").auto("plain")
    lines = [line.partition(" [")[0] for line in duel.script.partition("---\n")[2].splitlines()]
    assert lines[:6] == [
        "Ninja approach Oni",
        "Ninja wait",
        "Oni approach Ninja",
        "Oni wait",
        "Ninja approach Oni",
        "Ninja attack Oni with katana",
    ]
    assert "Ninja break" in lines
    assert not [line for line in lines if "all-out" in line or "pass" in line]


def test_stand_ins_are_cited_only_where_the_figure_is_ours():
    script = "Oni: oni\nNinja: {{health: 30, armour: 1{}}}\n{}\n---\n"
    script += "Oni attack Ninja all-out [1]\nNinja resistance [4]"
    ours = " ".join(fight(script.format("", "")).log.stand_ins)
    assert all(words in ours for words in ("is 11+", "is a d6", "needs 3 or more"))
    own = fight(script.format(", body: 11, armour_die: d6", "rules: {resistance_target: 3}"))
    assert set(own.log.stand_ins) == {""}


def test_a_sheet_owns_up_only_to_the_stand_ins_that_it_can_use():
    assert Sheet.read({"adversary": True, "health": 3, "damage": 1}).stand_ins == {}
    assert set(Sheet.read({"health": 3, "body": "9+", "armour_die": "d8"}).stand_ins) == {
        "speed",
        "mind",
        "interaction",
    }


@pytest.mark.parametrize(
    ("typed", "dice", "kind"),
    [
        ("2d6", "2d6", "melee"),
        ("1D8+1 Ranged", "1d8+1", "ranged"),
        ("1d4 mágico", "1d4", "mind"),
        (3, "3", "melee"),
    ],
)
def test_weapon_shorthands(typed, dice, kind):
    sheet = Sheet.read({"health": 3, "weapons": {"it": typed}})
    weapon = Sheet.read(sheet.plain()).weapons["it"]
    assert (str(weapon.damage).replace(" ", ""), weapon.kind) == (dice, kind)


def test_a_weapon_called_unarmed_replaces_the_bare_hands():
    duel = fight(
        "Monk: {health: 9, weapons: {Unarmed: 1d8}}\nOni: oni\n---\nMonk attack Oni [19]\nMonk damage [8]"
    )
    assert duel.status.health["Oni"] == 13


@pytest.mark.parametrize(
    ("fields", "words"),
    [
        ({"body": "eleven"}, "whole number"),
        ({"max_health": 2}, "at least the health of 3"),
        ({"weapons": {"cannon": "1000d6"}}, "Use fewer dice"),
        ({"weapons": {"bow": {"damage": "1d6", "kind": "range"}}}, "Did you mean ranged"),
        ({"leader": "yes"}, "only an adversary"),
    ],
)
def test_bad_sheets_are_refused(fields, words):
    with pytest.raises(ck.InputError, match=words):
        Sheet.read({"health": 3} | fields)


def test_a_shared_spreadsheet_column_may_say_no():
    assert not Sheet.read({"health": 3, "adversary": "no", "leader": "no", "damage": ""}).leader


def test_survivors_keep_wounds_and_broken_armour_and_can_be_mended():
    first = fight("Oni: oni\nKizuka: {from: gunslinger, range: adjacent}")
    first.play(
        "Oni attack Kizuka [2]\nKizuka break\nKizuka wait\nOni attack Kizuka [2]\nKizuka pass\nOni leave"
    )
    second = fight("Kizuka:\nThug: thug", roster=first.survivors)
    assert second.status.loc["Kizuka", ["health", "armour"]].tolist() == [7, 1]
    second.play("Kizuka set health +9\nKizuka set armour +9")
    assert second.status.loc["Kizuka", ["health", "armour"]].tolist() == [10, 2]


def test_the_panel_shows_the_chances_and_stakes_of_each_attack():
    duel = fight(DUEL)
    # 1d8 less 1 armour, at least 1: (1 + 1 + 2 + ... + 7) / 8.
    assert all(words in duel.form.render() for words in ("hits 40.0%", "3.6 damage", "Out of reach"))
    duel.play("Kizuka wait\nBeltzur approach Kizuka")
    assert all(words in duel.form.render() for words in ("8 damage, or 12 on a fumble", "3 recoil if dodged"))
    duel.play("Beltzur attack Kizuka [2]")
    assert "10 → 6" in duel.form.render()


@pytest.mark.parametrize(
    ("unit", "bands"),
    [
        ("metres", {0: "adjacent", 2: "adjacent", "2,5": "near", 12: "near", 36: "far", 36.5: "distant"}),
        ("squares", {1: "adjacent", 2: "near", 6: "near", 7: "far", 18: "far", 19: "distant"}),
    ],
)
def test_the_converter(unit, bands):
    for distance, band in bands.items():
        rows = table("ranges", distance=distance, unit=unit).table
        assert rows.range[rows["this distance"]].tolist() == [band]


@pytest.mark.parametrize("distance", ["-1", "nan", "far", "1,000"])
def test_the_converter_refuses_what_is_no_distance(distance):
    with pytest.raises(ck.InputError, match="must be a number"):
        table("ranges", distance=distance)


def test_the_test_table():
    rows = table("test", difficulty=11, level=1, their_level=3).table
    assert rows.needs.tolist() == [13] * 3
    assert rows.passes.tolist() == pytest.approx([0.4**2, 0.4, 1 - 0.6**2])
    assert rows.critical.tolist() == pytest.approx([0.05**2, 0.05, 1 - 0.95**2])


def test_the_damage_table():
    rows = table("damage", dice="2d6", armour=1, health=11).table
    # An exploding d6 averages 3.5 × 6/5.
    assert rows.average.tolist() == pytest.approx([6, 13, 7.4, 15.8])
    assert rows["puts them out"].tolist()[:2] == pytest.approx([1 / 36, 26 / 36])


def test_the_wounds_table():
    rows = table("wounds", damage=7, their_armour=1, recoil="listed").table
    assert rows["hero takes"].tolist() == [0, 7, 14, 0, 14, 21]
    assert rows["adversary takes"].tolist() == [0, 0, 0, 2, 0, 0]
    assert rows["resistance fails"].dropna().to_dict() == pytest.approx({5: 1 / 3})


def test_the_morale_table():
    row = table("morale", count=2).table.set_index("courage").loc[7]
    assert row.tolist() == pytest.approx([15 / 36, (15 / 36) ** 2, (21 / 36) ** 2])

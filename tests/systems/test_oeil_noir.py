import pytest

import combatkit as ck
from combatkit.systems.oeil_noir import rulebook
from combatkit.systems.oeil_noir.rules.rolls import fist_wounds
from combatkit.systems.oeil_noir.ui.tables import Attacks, Brawl, Fumbles

DUEL = "Alric: duellist\nOrc: orc\n---\n"
BARE = "CO: 12, AD: 10, FO: 10, EV: 5"


def fight(text, **options):
    return ck.fight("oeil_noir", text, seed=0, **options)


def cited(text):
    return {cite for event in fight(text).history.events for cite in event.cites}


def test_the_strength_table_at_every_edge():
    leads = (-20, -6, -5, -2, -1, 1, 2, 5, 6, 20)
    assert [fist_wounds(lead) for lead in leads] == [1, 1, 2, 2, 3, 3, 4, 4, 5, 5]


@pytest.mark.parametrize(
    ("statement", "attacker", "defender", "script"),
    [
        (rulebook.ATTACK_VALUE, ", attack: 10", "", "A attack B [5]"),
        (rulebook.CHARGE_LENGTH, ", charge_attacks: 4", "", "A charge B [5]"),
        (rulebook.PARRY_VALUE, "", ", parry: 8", "A attack B [5]\nB dodge [5]"),
        (rulebook.DODGE, "", ", dodge: 8", "A attack B [5]\nB dodge [5]"),
    ],
)
def test_a_default_is_cited_until_the_sheet_gives_the_figure(statement, attacker, defender, script):
    def text(a, b):
        return f"A: {{{BARE}, PI: 1d6{a}}}\nB: {{CO: 9, AD: 9, FO: 9, EV: 9{b}}}\n---\n{script}"

    assert statement in cited(text("", ""))
    assert statement not in cited(text(attacker, defender))


@pytest.mark.parametrize(
    ("statement", "setting"),
    [
        (rulebook.TEST, "fails_from: 20"),
        (rulebook.FUMBLE, "fumbles_from: 20"),
        (rulebook.LAST_ROW, "last_row: again"),
        (rulebook.OUT, "out_at: 0"),
    ],
)
def test_a_stand_in_is_cited_until_a_house_rule_replaces_it(statement, setting):
    script = DUEL + (
        "Orc set life 3\nAlric attack Orc [5]\nOrc parry [20]\nAlric damage [1]\n"
        "Orc fumble [20]\nOrc fumble [1]\nAlric attack [5]\nAlric damage [1]"
    )
    assert statement in cited(script)
    assert statement not in cited(f"rules: {{{setting}}}\n{script}")


def test_every_stand_in_says_how_to_replace_it():
    stand_ins = [each for rule in rulebook.RULEBOOK for each in rule.statements if each.kind == "stand-in"]
    assert stand_ins
    assert [each.text for each in stand_ins if not (each.switch or each.replace)] == []


def test_a_duel_forgets_how_a_turn_was_reached():
    ways = ("[19]", "[5]\nOrc parry [1]", "[5]\nOrc take [6]", "[5]\nOrc parry [19]\nAlric damage [1]")
    assert len({fight(f"{DUEL}Alric attack Orc {way}").history.now.stop for way in ways}) == 1


def test_a_repeated_tie_comes_back_to_the_same_position():
    tie = "A: orc\nB: orc\n---\nA initiative [1]\nB initiative [1]\n"
    assert fight(tie).history.now.stop == fight(tie + "A initiative [6]\nB initiative [6]").history.now.stop


def test_plain_tactics_stand_and_then_fetch_the_weapon():
    played = fight(DUEL.replace("orc", "{from: orc, life: 99}") + "Orc set prone 1\nOrc set armed 0").auto(
        "plain"
    )
    turns = [line.split()[1] for line in played.script.splitlines() if line.startswith("Orc ")]
    assert [word for word in turns if word in ("stand", "pickup", "attack")][:3] == [
        "stand",
        "pickup",
        "attack",
    ]


def test_the_attack_table():
    table = Attacks(attack=12, parry=10, protection=2, charge_attacks=2).table.set_index("attack")
    assert table.hits_on.tolist() == [12, 10, 12]
    assert table.parried_on.tolist() == [10, 8, 10]
    assert table.lands.tolist() == pytest.approx([0.6 * 0.5, 0.5 * 0.6, 0.6 * 0.5])
    assert table.good_parry.tolist() == pytest.approx([0, 0, 0.6 * 0.25])
    assert table.mean_wounds.tolist() == pytest.approx([0.3 * 5.5, 0.3 * 7.5, 0.3 * 5.5])
    assert "1.45 attacks and 2.39 wounds" in table.note["charging"]
    assert Attacks(opening=True).table.parried_on.tolist() == [8, 6, 8]


def test_the_attack_table_follows_the_rules_when_they_change(monkeypatch):
    monkeypatch.setattr("combatkit.systems.oeil_noir.rules.blows.end_charge", lambda *_: None)
    assert "averages 3.00 attacks" in Attacks(charge_attacks=3, attack=7).table.note[2]


def test_a_monster_printed_without_ad_and_fo_rests_on_stand_ins():
    rat = "Rat: {CO: 20, EV: 5}\nTharn: tharn\n---\nRat attack Tharn [10]\nTharn take"
    assert {rulebook.DEXTERITY, rulebook.STRENGTH} <= cited(rat)
    assert rulebook.STRENGTH not in cited(rat.replace("EV: 5", "EV: 5, KK: 10"))


@pytest.mark.parametrize("damage", ["sword", "", "1d6+"])
def test_the_attack_table_refuses_what_is_not_dice(damage):
    table = Attacks()
    with pytest.raises(ck.InputError):
        table.set(damage=damage)
    assert table.values["damage"] == "1d6+4"


def test_the_fumble_table_shares_out_the_missing_row():
    assert Fumbles().table.chance[:5].tolist() == pytest.approx([n / 19 for n in (7, 4, 3, 3, 2)])
    assert Fumbles(last_row="fall").table.chance[:5].tolist() == pytest.approx([0.35, 0.25, 0.15, 0.15, 0.1])


def test_the_fumble_table_lights_a_row_only_once_rolled():
    table = Fumbles()
    assert "aria-current" not in table.draw()
    table.act("roll", "")
    assert 1 <= table.values["d20"] <= 20
    assert table.draw().count("aria-current") == 1
    assert table.set(d20=12).summary().startswith("12: lose bearings.")


def test_the_brawl_table():
    assert Brawl().table.chance.tolist() == pytest.approx([0.05, 0.05, 0.05, 0.6 * 0.4, 0.6 * 0.6, 0.25])
    assert Brawl(quick_brawl=False).table.chance.tolist() == pytest.approx([0.75 * 0.4, 0.75 * 0.6, 0.25])
    assert "5 wounds" in Brawl(strength=20).summary()


def test_the_panel_shows_the_charge_and_the_chance_that_the_next_blow_lands():
    form = fight("Alric: duellist\nOrc: {from: orc, parry: 8}\n---\nAlric charge Orc [5]\nOrc parry [7]").form
    shown = form.render().striptags()
    assert "1 of 4 attacks made" in shown
    assert "Alric for Orc" in shown
    assert "lands 39.0%" in shown
    assert "charging: attack 1 of 4" in form.text()


def test_the_fallen_keep_their_condition_in_the_status_but_not_in_the_position():
    group = "Alric: duellist\nGuard: guard\nOrc: orc\n---\n"
    hurt = fight(group + "Orc set prone 1\nOrc set armed 0\nOrc leave")
    assert hurt.status.loc["Orc", ["prone", "armed", "out"]].tolist() == [True, False, True]
    assert hurt.history.now.stop == fight(group + "Orc leave").history.now.stop

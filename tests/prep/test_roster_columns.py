"""A column that bears on the fight is read or refused, and never slips into the notes."""

import io

import pandas as pd
import pytest

import combatkit as ck


def load(text, system):
    return ck.roster(pd.read_csv(io.StringIO(text), sep=";", dtype=str, keep_default_na=False), system)


ORC = "Nom;CO;AD;FO;EV;{}\nOrque;10;10;10;15;{}"


@pytest.mark.parametrize(
    ("heading", "cell", "field", "value"),
    [
        *((word, "1D+4", "damage", "1d6+4") for word in ("Dégâts", "DEGATS", "Weapon", "Arme")),
        *((word, "3", "protection", 3) for word in ("Armour", "Armure")),
        *((word, "2", "count", 2) for word in ("Qty", "Number", "Cantidad", "Количество", "数", "Nombre")),
        *((word, "A", "side", "A") for word in ("Team", "Camp", "Équipe", "Bando", "Команда", "陣営")),
    ],
)
def test_everyday_headings(heading, cell, field, value):
    party = load(ORC.format(heading, cell), "oeil_noir")
    assert party == load(ORC.format(field, value), "oeil_noir") and field in party["Orque"]


def test_everyday_headings_of_the_other_games():
    ana = load("Nombre;Vida;Armadura;Velocidad;Arma\nAna;9;1;12+;katana 2d6", "kobushi")["Ana"]
    assert ana == {"health": 9, "armour": 1, "speed": 12, "weapons": {"katana": {"damage": "2d6"}}}
    assert load("名前;from;生命力\n太郎;example-a;20", "hell")["太郎"]["life"] == 20
    assert load("Имя;Жизнь;Dexterity\nОля;9;4", "samopal")["Оля"] == {"health": 9, "agility": 4}
    assert load("Имя;ХП;Intelligence\nОля;9;4", "shinobi")["Оля"] == {"health": 9, "intellect": 4}


@pytest.mark.parametrize("cell", ["7", "+2", "11+", "1D+4", "2к6", "axe (1d6+4)", "axe 2d6"])
def test_unknown_figures_are_refused_unless_called_notes(cell):
    with pytest.raises(ck.InputError, match=r'(?s)“Wallop” is no field.*columns={"Wallop": "notes"}'):
        load(ORC.format("Wallop", cell) + "\nRat;1;1;1;1;-", "oeil_noir")
    assert load(ORC.format("Wallop notes", cell), "oeil_noir")["Orque"]["notes"] == f"Wallop notes: {cell}"


@pytest.mark.parametrize("heading", ["Damage", "Урон", "Dmg"])
def test_a_figure_of_a_weapon_is_pointed_to_its_column(heading):
    with pytest.raises(ck.InputError, match=r"in the weapons column, as in “Name \(damage 5\)”"):
        load(f"Name;Weapons;{heading}\nIvan;sword;5", "samopal")
    assert load("Name;Weapons\nIvan;sword (damage 5)", "samopal")["Ivan"]["weapons"]["sword"]["damage"] == 5


@pytest.mark.parametrize(
    ("heading", "cell"),
    [
        *((word, "40") for word in ("Âge", "XP", "Gold pieces", "Weight (kg)", "Возраст", "年齢")),
        *((word, "has 2d6 coins") for word in ("Equipment", "Race", "Description", "Campaign", "Clan")),
    ],
)
def test_harmless_columns_are_notes_and_the_display_says_so(heading, cell):
    party = load(ORC.format(heading, cell), "oeil_noir")
    assert party["Orque"]["notes"] == f"{heading}: {cell}"
    for shown in (repr(party), party._repr_html_()):
        assert f"Kept as notes, which no rule reads: “{heading}”" in shown


def test_a_description_beside_its_figure_is_a_note():
    orc = load(ORC.format("Arme;Dégâts;Armure;PR", "hache;1d6+4;cuir;2"), "oeil_noir")["Orque"]
    assert (orc["damage"], orc["protection"], orc["notes"]) == ("1d6+4", 2, "Arme: hache\nArmure: cuir")
    with pytest.raises(ck.InputError, match="Arme"):
        load(ORC.format("Arme", "hache"), "oeil_noir")


def test_row_numbers_are_not_taken_for_a_count():
    assert "count" not in load("#;Name\n1;Ana\n2;Bo", "samopal")["Bo"]
    with pytest.raises(ck.InputError, match="or number the rows"):
        load("Number;Name\n1;Ana\n2;Bo", "samopal")


@pytest.mark.parametrize(
    ("headings", "cells", "message"),
    [
        ("Weapons;Damage", "Katana;2d6", r"“Katana \(2d6\)” in the Weapons column"),
        ("Adversary;Weapons;Damage", "yes;Club;3", "adversary takes no weapons"),
        ("Side;Damage", "adversaries;3", "yes in an Adversary column"),
        ("Bando;Armas;Daño", "Enemigos;Club;3", "yes in an Adversary column"),
        ("Tipo", "Enemigo", "yes in an Adversary column"),
    ],
)
def test_heroes_and_adversaries_mixed_up(headings, cells, message):
    with pytest.raises(ck.InputError, match=message):
        load(f"Name;Health;{headings}\nAna;9;{cells}", "kobushi")


def test_pick_splits_on_commas_unless_that_is_a_name():
    party = ck.roster({"Hana": {}, "Jiro": {}, "Bo, the Bold": {}}, "samopal")
    assert list(party.pick("Jiro, Hana", "Bo, the Bold")) == ["Jiro", "Hana", "Bo, the Bold"]


def test_an_adversary_by_way_of_from_may_change_its_damage():
    assert load("Name;From;Damage\nOgre;oni;9", "kobushi")["Ogre"]["damage"] == 9


def test_the_display_has_no_table_to_squeeze_on_a_phone():
    page = load(
        "Name;Weapons;Notes;Secret\nIvan;long sword 5, bow 3;Limps a bit;yes", "samopal"
    )._repr_html_()
    assert "<table" not in page and "nowrap" not in page
    assert all(words in page for words in ("long sword (damage 5);", "Limps a bit", "hidden"))

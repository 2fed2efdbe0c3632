"""Rosters as other people and programs make them."""

import json
import pickle
from contextlib import suppress
from pathlib import Path

import pandas as pd
import pytest
import xlsxwriter
import yaml
from hypothesis import given, settings
from hypothesis import strategies as st

import combatkit as ck
from combatkit import systems
from combatkit.forms.column_form import ColumnForm
from combatkit.prep.rosters import RosterError

INPUTS = Path(__file__).parents[1] / "inputs"
MONK = {"class": "monk", "health": 24, "strength": 6, "agility": 12, "side": "Party"}
ORC = {"courage": 8, "life": 15, "attack": 9, "parry": 5, "damage": "1d6+3", "protection": 2}
WOLF = {"Wolf": {"health": 11}}


def load(name, system="samopal", **options):
    return ck.roster(INPUTS / "rosters" / name, system, **options)


def refusal(source, system="samopal", **options):
    with pytest.raises(ck.InputError) as caught:
        ck.roster(source, system, **options)
    return caught.value


@pytest.mark.parametrize(
    ("file", "system", "name", "sheet"),
    [
        ("max_hp.csv", "samopal", "Ogre", {"health": 59, "max_health": 59}),
        ("no_weapon.csv", "samopal", "Monk", MONK),
        ("no_weapon.csv", "samopal", "Novice", MONK),
        ("side_dot.csv", "samopal", "Ana", {"side": "Heroes", "health": 9}),
        ("dash.csv", "samopal", "Wraith", {"health": 47}),
        ("hp_text.csv", "samopal", "Ogre", {"health": 59}),
        ("monster.csv", "samopal", "Wolf", {"health": 11}),
        ("cou.csv", "oeil_noir", "Rat", {"courage": 8, "dexterity": 9, "strength": 9, "life": 15}),
        ("german.csv", "oeil_noir", "Ork", ORC | {"dexterity": 10, "strength": 12}),
        ("monster_no_ad.csv", "oeil_noir", "Orc", ORC),
        ("one.json", "samopal", "Rin", {"health": 12}),
        ("wrapped.json", "samopal", "Wolf", {"health": 11}),
        ("extra.json", "samopal", "Wolf", {"health": 11, "notes": "description: grey\nxp: 50"}),
        ("cocofolia.json", "samopal", "Rin", {"health": 12}),
    ],
)
def test_each_sample(file, system, name, sheet):
    assert load(file, system)[name] == sheet


def test_a_monster_printed_without_ad_and_fo_has_marked_stand_ins():
    sheet = systems.find("oeil_noir").sheet.read(load("monster_no_ad.csv", "oeil_noir")["Orc"])
    assert {"dexterity", "strength"} <= set(sheet.stand_ins)


def test_a_count_of_one_keeps_the_name():
    fight = ck.fight("oeil_noir", roster=load("foes_first.csv", "oeil_noir"))
    assert list(fight.status.index) == ["Orc 1", "Orc 2", "Alric"]


def test_the_side_called_party_is_the_party_wherever_it_stands():
    fighters = load("foes_first.csv", "oeil_noir")
    whole = ck.encounter("oeil_noir", fighters)
    assert whole.win == ck.encounter("oeil_noir", fighters.pick("Alric"), fighters.pick("Orc")).win < 0.5


def test_a_number_is_asked_about():
    assert "(count), or number the rows" in str(refusal(INPUTS / "rosters/number.csv"))
    assert load("number.csv", columns={"Number": "count"})["Rat"] == {"health": 3, "count": 15}
    assert load("number.csv", columns={"number": None})["Rat"] == {"health": 3}


def test_one_message_names_every_column_and_its_line_loads_the_file():
    message = str(refusal(INPUTS / "rosters/many.csv"))
    assert "“AC”" in message and "“CR”" in message and "Size" not in message
    party = eval(message.splitlines()[-1])
    assert party == {"Wolf": {"health": 11, "notes": "Size: Medium\nAC: 13\nCR: 0.25"}}


def test_one_message_names_every_cell():
    text = "name,helth,class,strength,weapons,AC\nAna,lots,bard,x,bow (2,12\nBo,3,bard,1,,9\n,4,,,,\n"
    lines = str(refusal(text)).splitlines()
    places = ["column B: “helth”", "column F: “AC”", "row 2, column E", "row 2, column B", "row 2, column C"]
    places += ["row 2, column D", "row 4, column A"]
    assert [line[2 : 2 + len(place)] for line, place in zip(lines[1:-2], places, strict=True)] == places
    assert lines[5].endswith("Likewise row 3.")


def test_a_long_file_with_one_mistake_throughout_gets_a_short_message():
    message = str(refusal("name,hp\n" + "".join(f"F{n},x{n}\n" for n in range(3_000))))
    assert len(message.splitlines()) < 50 and "More cells" in message


@pytest.mark.parametrize("heading", ["Size", "Armor Class", "con"])
@pytest.mark.parametrize("system", ["kobushi", "shinobi"])
def test_what_is_not_close_is_not_guessed(heading, system):
    assert f'{{"{heading}": "notes"}}' in str(refusal(f"name,hp,{heading}\nA,3,12", system))


@pytest.mark.parametrize(
    "heading",
    ["Character", "Creature Name", "PC", "Monstre", "Nombre del personaje", "Персонаж", "キャラクター名"],
)
def test_the_name_under_the_words_that_people_use(heading):
    party = ck.roster(f"Player name,{heading},HP\nSam,Wolf,11", "samopal")
    assert party == {"Wolf": {"health": 11, "notes": "Player name: Sam"}}


def test_a_heading_that_is_a_field_too_may_hold_the_names():
    assert '{"Enemy": "name"}' in str(refusal("Enemy,HP,damage,adversary\nRat,3,2,yes", "kobushi"))


def test_choices_of_columns():
    text = "Name,Alias,Str,Might,Weapon 1,Weapon 2,,HP\nSam,Ox,1,7,axe 2,bow 1,5,9"
    columns = {
        "Alias": "name",
        "Might": "STR",
        "Weapon 1": "weapons",
        "Weapon 2": "weapons",
        "column G": None,
    }
    assert ck.roster(text, "samopal", columns=columns)["Ox"] == {
        "health": 9,
        "strength": 7,
        "weapons": {"axe": {"damage": 2}, "bow": {"damage": 1}},
        "notes": "Name: Sam\nStr: 1",
    }
    assert '"Weapon 2": "weapons"' in str(refusal(text))
    assert "Did you mean Might?" in str(refusal(text, columns={"Mihgt": "notes"}))
    assert "Did you mean strength?" in str(refusal(text, columns={"Might": "strenth"}))


@pytest.mark.parametrize("word", ["-", "–", "none", "N/A", "нет", "なし"])
def test_a_word_for_nothing_is_no_weapon_skill_or_side(word):
    party = ck.roster(
        f"name;weapons;skills;side\nA;{word};{word};{word}\nB;axe, {word};hide, {word};", "samopal"
    )
    assert party == {"A": {}, "B": {"weapons": {"axe": {}}, "skills": ["hide"]}}


def test_none_takes_away_what_a_dash_inherits():
    party = ck.roster("name,from,weapons\nA,paladin,-\nB,paladin,none", "samopal")
    assert "sword" in party["A"]["weapons"] and "weapons" not in party["B"]


@pytest.mark.parametrize("sides", [("Heroes", "Heros"), ("Foe", "foes")])
def test_sides_one_letter_apart_are_named(sides):
    message = str(refusal("name,side\nA,{}\nB,{}".format(*sides)))
    assert all(f"“{side}”" in message for side in sides)


@pytest.mark.parametrize("sides", [("Team I", "Team II"), ("Red", "Reed"), ("A+", "A-"), ("1", "11")])
def test_sides_that_are_merely_alike_stay_apart(sides):
    party = ck.roster("name,side\nA,{}\nB,{}".format(*sides), "samopal")
    assert tuple(party.table.side) == sides


@pytest.mark.parametrize(
    "document",
    [
        {"Wolf": {"HP": 11}},
        {"Monster": "Wolf", "hitPoints": 11.0, "strength": None, "weapons": "-"},
        [{"name": "Wolf", "hit_points": "11 (2d8+2)"}],
        {"title": "Bestiary", "version": 2, "count": 1, "results": [{"name": "Wolf", "hp": 11}]},
        {"name": "Bestiary", "monsters": [{"name": "Wolf", "hp": 11}]},
        {"party": [{"name": "Wolf", "hp": 11}]},
        {"monsters": {"Wolf": {"hp": 11}}},
        {"m01": {"name": "Wolf", "hp": 11}},
    ],
    ids=str,
)
def test_every_shape_of_document(document, tmp_path):
    texts = {"json": json.dumps(document, indent=1), "yaml": yaml.dump(document, sort_keys=False) + "# end"}
    assert ck.roster(document, "samopal") == WOLF
    for suffix, text in texts.items():
        (path := tmp_path / f"a.{suffix}").write_text(text)
        assert ck.roster(path, "samopal") == ck.roster(text, "samopal") == WOLF
        assert ck.roster(f"```{suffix}\n{text}\n```", "samopal") == WOLF


def test_lists_under_several_keys_are_sides():
    party = ck.roster(
        {"party": [{"name": "Ana"}], "foes": [{"name": "Orc"}, {"name": "Rat", "side": "X"}]}, "samopal"
    )
    assert list(party.table.side) == ["party", "foes", "X"]


def test_what_is_nested_in_a_sheet():
    sheet = {
        "name": "Ox",
        "stats": {"str": 7},
        "weapons": [{"name": "axe", "damage": 2}, "bow 1"],
        "tags": ["big"],
    }
    assert '"stats › str": "strength"' in str(refusal(sheet))
    assert ck.roster(sheet, "samopal", columns={"stats › str": "strength"})["Ox"] == {
        "strength": 7,
        "weapons": {"axe": {"damage": 2}, "bow": {"damage": 1}},
        "notes": "tags: big",
    }


def test_a_monsters_actions_are_not_fighters():
    wolf = {"name": "Wolf", "actions": [{"name": "Bite", "note": "hard"}]}
    assert list(ck.roster(wolf, "samopal")) == ["Wolf"]


def test_any_document_gives_a_roster_or_a_refusal():
    words = ["name", "hp", "from", "weapons", "abilities", "skills", "side", "rules", "party", "kind", "data"]
    words += [
        "character",
        "status",
        "label",
        "value",
        "base",
        "ability",
        "learned",
        "Ana",
        "monk",
        "2d6",
        "-",
        "",
    ]
    plain = st.sampled_from(words) | st.integers(0, 3) | st.none() | st.booleans()
    documents = st.recursive(
        plain,
        lambda inner: (
            st.lists(inner, max_size=3) | st.dictionaries(st.sampled_from(words), inner, max_size=4)
        ),
    )
    loaded = []

    @settings(derandomize=True, max_examples=300, deadline=None, database=None)
    @given(documents, st.sampled_from(["samopal", "shinobi", "kobushi", "hell"]))
    def read(document, system):
        for source in (document, [document], {"name": "A", "hp": 3, "weapons": document}):
            with suppress(ck.InputError):
                party = ck.roster(source, system)
                assert repr(party) and party._repr_html_()
                loaded.extend(party)

    read()
    assert len(loaded) > 50


def test_fighters_may_be_called_after_fields():
    assert list(ck.roster({"Monster": "oni", "Leader": {"health": 3}, "Health": "thug"}, "kobushi")) == [
        "Monster",
        "Leader",
        "Health",
    ]


def test_one_sheet_and_names_stand_for_a_roster():
    party = ck.template("kobushi")
    assert ck.roster(party["ninja"], "kobushi") == party.pick("ninja")
    assert ck.roster([party["ninja"], "oni"], "kobushi") == ck.roster("ninja, oni", "kobushi")
    assert ck.roster({"health": 3, "weapons": {"axe": "1d6"}}, "kobushi")["Fighter"]["health"] == 3
    assert pickle.loads(pickle.dumps(party["ninja"])).name == "ninja"


@pytest.mark.parametrize("suffix", ["csv", "xlsx", "yaml", "json"])
def test_dice_secrets_and_arrivals_come_back(suffix, tmp_path):
    party = ck.roster("name,HP,Qty,Secret,Arrival\nBoss,7d10+21,,yes,3\nRat,4,1d4,,later", "samopal")
    assert party == {
        "Boss": {"health": "7d10+21", "hidden": True, "arrives": 3},
        "Rat": {"health": 4, "count": "1d4", "arrives": "later"},
    }
    assert (
        ck.roster(party.save(tmp_path / f"a.{suffix}"), "samopal")
        == ck.roster(party.table, "samopal")
        == party
    )


def test_a_stored_roster_with_house_rules_opens_whole():
    party = ck.roster(INPUTS.parent / "stored/rosters/samopal.yaml", "samopal")
    assert party["Rat"] == {"health": "1d4", "count": "1d4+1", "hidden": True, "arrives": 2}
    assert ck.roster(party.pick("Ana, Rat").header, "samopal").rules == {"difficulty": 50}
    script = ck.fight("samopal", "rules: {cover: 5}", roster=party).script
    assert "difficulty: 50" in script and "cover: 5" in script


@pytest.mark.parametrize("suffix", ["xlsx", "ods"])
def test_formulas_and_merged_cells_as_libreoffice_saves_them(suffix):
    assert ck.roster(INPUTS / f"saved/libreoffice_formulas.{suffix}", "samopal") == {
        "Пётр": {"side": "Party", "health": 30, "strength": 0},
        "Zoé": {
            "side": "Party",
            "health": 12,
            "strength": 3,
            "weapons": {"bow": {"damage": 2, "ranged": True}},
        },
        "太郎": {"side": "Foes", "health": 9, "strength": 2},
    }


@pytest.mark.parametrize("suffix", ["xlsx", "ods", "csv"])
def test_error_cells_as_libreoffice_saves_them(suffix):
    lines = str(refusal(INPUTS / f"saved/libreoffice_errors.{suffix}")).splitlines()[1:]
    assert [line[2:17] for line in lines] == ["row 2, column B", "row 3, column C", "row 3, column D"]
    assert all("gives an error" in line for line in lines)


def test_a_formula_that_was_never_worked_out(tmp_path):
    message = str(refusal(INPUTS / "saved/openpyxl_formulas.xlsx"))
    assert "row 4, column C (health): its formula has never been worked out" in message
    with xlsxwriter.Workbook(tmp_path / "a.xlsx") as book:
        sheet = book.add_worksheet()
        sheet.write_row(0, 0, ["name", "strength"])
        sheet.write_row(1, 0, ["Ana", "=2*3"])
    assert "never been worked out" in str(refusal(tmp_path / "a.xlsx"))


def test_the_column_form():
    form = ColumnForm(refusal(INPUTS / "rosters/many.csv"))
    assert 'columns={"AC": "notes", "CR": "notes"}' in form.line
    assert all(words in form.render() for words in ("Medium", "0.25", "This gives 1 fighter"))
    untouched = form.saved()
    form.act("choose", "column-0:health")
    form.act("choose", "column-1:strength")
    assert "Still to mend" in form.render() and "must be a whole number" in form.render()
    form.act("choose", "column-1:leave out")
    names = {}
    exec(form.act("cell").text, names)
    assert names["party"] == {"Wolf": {"health": 13, "notes": "Size: Medium\nHP: 11"}}
    with pytest.raises(ck.InputError, match="other columns"):
        form.restore({"columns": {"Speed": "notes"}})
    form.restore(untouched)
    assert 'columns={"AC": "notes", "CR": "notes"}' in form.line


def test_a_heading_stays_text_in_the_form_and_in_its_line():
    heading = '<img src=x>"}); raise SystemExit #\\'
    error = refusal(pd.DataFrame({"name": ["<b>"], heading: [3]}))
    assert isinstance(error, RosterError)
    form = ColumnForm(error)
    assert all("<img" not in page and "<b><" not in page for page in (form.render(), form.static_html()))
    assert eval(form.line.partition("columns=")[2][:-1]) == {heading: "notes"}

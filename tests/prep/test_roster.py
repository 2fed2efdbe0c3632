"""The roster, the layout of its cells, and saving it."""

import csv
import errno
import os
import pickle
import runpy
import zipfile
from contextlib import suppress
from pathlib import Path

import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import combatkit as ck
from combatkit import systems

ROOT = Path(__file__).parents[2]
STORED = ROOT / "tests/stored/rosters"
SNOWBALLS = runpy.run_path(str(ROOT / "docs/examples/snowballs.py"))["Snowballs"]()
FORMATS = ("csv", "tsv", "xlsx", "yaml", "json")
ODD_NAMES = [
    "007", "No", "NA", "null", "1e3", "=1+1", "'=1", "'x", "-x", "+x", "@x", "TRUE", "Mar 1", "name", "#1",
    "<img src=x onerror=alert(1)>", "[url]", "{=A1}", 'a "b", (c); d: e', "<r>x</r>", "_x0041_", "太郎（兄）",
    "heal 3", "ranged", "http://example.org", "“q”",
]  # fmt: skip


def cell(system, field, text, **others):
    frame = pd.DataFrame([{"name": "A", field: text, **others}])
    return ck.roster(frame, system)["A"][field]


def named_everywhere(name):
    technique = {"name": name, "rank": "B", "skills": [name], "element": name, "area": False}
    return {"side": name, "notes": f"{name}\n\t{name}", "skills": {name: -1}, "techniques": [technique]}


@pytest.mark.parametrize("system", [*systems.names(), SNOWBALLS], ids=str)
def test_a_template_comes_back_from_every_format(system, tmp_path):
    for suffix in FORMATS:
        template = ck.template(system, tmp_path / f"party.{suffix}")
        assert list(ck.roster(tmp_path / f"party.{suffix}", system).items()) == list(template.items())
    assert len(template) > 1
    assert set(template.table) == {"name", *template.system.sheet.abouts()}
    assert (
        ck.roster(template.table, system) == ck.roster(template.table.set_index("name"), system) == template
    )


@pytest.mark.parametrize("suffix", FORMATS)
def test_odd_names_come_back_the_same(suffix, tmp_path):
    ninjas = ck.roster({name: named_everywhere(name) for name in ODD_NAMES}, "shinobi")
    sheets = {name: {"weapons": {name: {}, "b": {"ranged": True}}, "skills": [name]} for name in ODD_NAMES}
    knights = ck.roster(sheets | {"bare": {"skills": [], "weapons": {}}}, "samopal")
    for party in (ninjas, knights):
        assert ck.roster(party.save(tmp_path / f"{party.system.name}.{suffix}"), party.system) == party
    assert list(ninjas) == ODD_NAMES


@settings(derandomize=True, max_examples=150, deadline=None)
@given(st.text("ab B1'\"“”()（[]{};,、:：=-#\\", min_size=1, max_size=8))
def test_any_name_comes_back(tmp_path_factory, name):
    try:
        party = ck.roster({name: named_everywhere(name)}, "shinobi")
    except ck.InputError:
        return
    assert ck.roster(party.save(tmp_path_factory.getbasetemp() / "any.csv", True), "shinobi") == party


@settings(derandomize=True, max_examples=200, deadline=None)
@given(st.lists(st.sampled_from([*'();,:"[{ \n', "a", "B", "2", "area", "skills ", "damage "]), max_size=12))
def test_any_cell_gives_a_sheet_or_a_refusal(parts):
    for system, field in (("shinobi", "techniques"), ("shinobi", "weapons"), ("samopal", "miracles")):
        with suppress(ck.InputError):
            assert list(ck.roster(pd.DataFrame({"name": ["A"], field: ["".join(parts)]}), system)) == ["A"]


def test_saved_text_is_inert(tmp_path):
    party = ck.roster({name: {} for name in ODD_NAMES}, "samopal")
    with party.save(tmp_path / "a.csv").open(encoding="utf-8-sig") as file:
        cells = {row[0] for row in csv.reader(file)}
    assert {"'007", "'1e3", "'=1+1", "''=1", "'-x", "'+x", "'@x", "'TRUE", "'Mar 1", "No", "'x"} <= cells
    with zipfile.ZipFile(party.save(tmp_path / "a.xlsx")) as book:
        worksheet = book.read("xl/worksheets/sheet1.xml").decode()
    assert worksheet.count('t="s"') == len(ODD_NAMES) + 1
    assert "<f" not in worksheet and "hyperlink" not in worksheet
    assert "<img" not in party._repr_html_()


@pytest.mark.parametrize(
    "text",
    [
        "old sword (2d6); bow (1d8, ranged)",
        "old sword 2d6, bow 1d8 ranged",
        "old sword: 2d6\nbow: 1d8 a distancia",
        "old sword (daño: 2d6)、bow（kind ranged，damage 1d8）",
        "{old sword: 2d6, bow: {damage: 1d8, kind: ranged}}",
    ],
)
def test_ways_to_type_weapons(text):
    weapons = {"old sword": {"damage": "2d6"}, "bow": {"damage": "1d8", "kind": "ranged"}}
    assert cell("kobushi", "weapons", text, health=3) == weapons


def test_ways_to_type_other_lists():
    assert cell("hell", "abilities", "重打（医師、レベル 2）; Jab (Big Shot, risk 2); Hell Malpractice") == [
        {"name": "重打", "level": 2, "skill": "Doctor"},
        {"name": "Jab", "skill": "Big Shot", "risk": 2},
        {"name": "Hell Malpractice"},
    ]
    assert cell("shinobi", "techniques", "Sand Wave A earth area; Veil (D, lasts 2)") == [
        {"name": "Sand Wave", "rank": "A", "element": "earth", "area": True},
        {"name": "Veil", "rank": "D", "lasts": 2},
    ]
    assert cell("shinobi", "weapons", "kunai 2, sword") == {"kunai": 2, "sword": 0}
    assert cell("samopal", "miracles", "Mend heal 4; Heal (heal 2)") == {
        "Mend": {"heal": 4},
        "Heal": {"heal": 2},
    }


@pytest.mark.parametrize(
    ("system", "field", "text", "message"),
    [
        ("samopal", "weapons", "bow 2, ranged", "needs a name before it"),
        ("samopal", "weapons", "bow (2", "do not pair up"),
        ("samopal", "weapons", "axe (3) bow (2)", "Put ; between entries"),
        ("samopal", "weapons", "bow (2); bow (3)", "twice"),
        ("shinobi", "techniques", "Wave (B, aarea)", "Did you mean area?"),
        ("shinobi", "techniques", "Wave (B, 3)", "needs the name of its field"),
    ],
)
def test_a_doubtful_cell_is_refused(system, field, text, message):
    with pytest.raises(ck.InputError, match=message):
        cell(system, field, text)


@pytest.mark.parametrize("index", ["name", "side", ["side", "name"]])
def test_a_data_frame_keeps_what_is_in_its_index(index):
    frame = pd.DataFrame({"name": ["A", "B"], "side": ["x", "y"], "health": [3, None]}).set_index(index)
    assert ck.roster(frame, "samopal") == {"A": {"side": "x", "health": 3}, "B": {"side": "y"}}


def test_a_data_frame_with_names_in_an_unnamed_index():
    assert ck.roster(pd.DataFrame({"health": [3]}, index=["A"]), "samopal") == {"A": {"health": 3}}


def test_a_roster_is_a_mapping_that_never_changes():
    party = ck.roster({"Ana": "ninja", "Bo": {"from": "thug", "count": 2}}, "kobushi")
    party["Ana"]["weapons"].clear()
    assert list(party["Ana"]["weapons"]) == ["katana", "shuriken"]
    assert list(party.pick("bo", "Ana")) == ["Bo", "Ana"]
    assert (party | {"ana": {"from": "Ana", "health": 1}}).table.health.tolist() == [1, 5]
    assert list({"Cy": "oni"} | party) == ["Cy", "Ana", "Bo"]
    assert party.get("Cy") is None
    assert pickle.loads(pickle.dumps(party)) == party
    assert list(ck.fight("kobushi", party.header).status.index) == ["Ana", "Bo 1", "Bo 2"]
    with pytest.raises(ck.InputError, match="Did you mean Ana"):
        party.pick("Anna")
    with pytest.raises(ck.InputError, match="is for kobushi"):
        ck.roster(party, "samopal")


@pytest.mark.parametrize("suffix", FORMATS)
def test_an_empty_roster(suffix, tmp_path):
    nobody = ck.roster({}, "hell")
    assert "0 fighters" in repr(nobody) and nobody.table.empty
    assert ck.roster(nobody.save(tmp_path / f"a.{suffix}"), "hell") == {}


@pytest.mark.parametrize("links", [True, False])
def test_saving_replaces_nothing_unasked(links, tmp_path, monkeypatch):
    def unsupported(*paths):
        raise OSError(errno.EPERM, "no links here")

    if not links:
        monkeypatch.setattr(os, "link", unsupported)
    path = ck.template("hell").save(tmp_path / "party.csv")
    with pytest.raises(ck.InputError, match="overwrite=True"):
        ck.template("kobushi", path)
    assert "example-a" in ck.roster(path, "hell")
    ck.template("kobushi").save(path, overwrite=True)
    assert "ninja" in ck.roster(path, "kobushi")
    assert list(tmp_path.iterdir()) == [path]


def test_a_failed_save_leaves_the_old_file(tmp_path, monkeypatch):
    def full(descriptor):
        raise OSError(errno.ENOSPC, "No space left on device")

    (path := tmp_path / "party.csv").write_text("old")
    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(ck.InputError, match="No space left"):
        ck.template("hell").save(path, overwrite=True)
    assert [each.read_text() for each in tmp_path.iterdir()] == ["old"]


@pytest.mark.parametrize("suffix", ["csv", "yaml", "xlsx"])
def test_stored_rosters_open_whole(suffix):
    assert ck.roster(STORED / f"shinobi.{suffix}", "shinobi") == {
        "007": {
            "health": 24,
            "weapons": {"kunai": 2, "fan (old)": -1},
            "skills": {"speed": 1, "wit": 0},
            "techniques": [
                {"name": "Огненный шар", "rank": "A", "element": "fire", "area": True},
                {"name": "Leaf Step", "rank": "D", "evasive": False, "skills": ["speed", "wit"], "lasts": 1},
            ],
            "notes": 'Says "no".\nPlayer: Sam',
        },
        "=太郎": {"chakra": 9, "pool": "stamina", "side": "No", "count": 2},
    }

"""The sheet editor, driven by its actions."""

import json
import re

import pytest

import combatkit as ck
from combatkit import systems
from tests.prep.test_roster import SNOWBALLS


def enter(editor, *entries):
    for entry in entries:
        editor.act("set", entry)


def message_at(editor, key):
    return "".join(re.findall(f' id="ck-\\w+-{key}">([^<]*)', editor.render()))


@pytest.mark.parametrize("system", [*systems.names(), SNOWBALLS], ids=str)
def test_every_sheet_passes_through_whole_and_can_fight(system):
    for sheet in ck.template(system).values():
        editor = ck.editor(system, sheet, name="No")
        assert editor.sheet == sheet
        assert "Ready" in editor.render() and editor.header.strip() in editor.text()
        cell = editor.act("new-cell").text.partition("\n")[2]
        assert ck.fight(system, cell).status.index[0] == "No"


def test_each_fault_shows_beside_its_box_and_the_text_stays():
    editor = ck.editor("kobushi")
    editor.act("add", "weapons")
    enter(editor, "level:<b>", "speed:0", "weapons.0.@name:bow", "weapons.0.damage:1d6+")
    assert "whole number" in message_at(editor, "level")
    assert "at least 1" in message_at(editor, "speed")
    assert message_at(editor, "weapons.0.damage")
    assert 'value="&lt;b&gt;"' in editor.render()
    with pytest.raises(ck.InputError, match="Still needed: health"):
        _ = editor.header
    enter(editor, "level:", "speed:9+", "weapons.0.damage:1d6", "health:5", "leader:true")
    assert "Only an adversary" in message_at(editor, "leader")
    enter(editor, "leader:false")
    assert editor.sheet == {"health": 5, "speed": 9, "weapons": {"bow": {"damage": "1d6"}}}


def test_a_fault_finds_its_row_past_blank_and_removed_ones():
    editor = ck.editor("shinobi", "wind-scout")
    rows = editor.render().count('class="ck-editor-row"')
    editor.act("remove", f"techniques.{rows - 2}")
    editor.act("add", "techniques")
    editor.act("add", "techniques")
    last = f"techniques.{rows + 1}"
    enter(editor, f"{last}.name:Dash", f"{last}.rank:C", f"{last}.skills:sped")
    assert "Did you mean speed?" in message_at(editor, f"{last}.skills")


@pytest.mark.parametrize("name", ["", "rules", "with", "x" * 200])
def test_a_name_that_no_fight_takes(name):
    assert message_at(ck.editor("samopal", name=name), "@name")


def test_nothing_typed_is_lost():
    editor = ck.editor("samopal", "archer")
    enter(editor, "health:77")
    typed = editor.header
    editor.act("remove", "weapons.0")
    assert list(editor.sheet["weapons"]) == ["knife"]
    editor.act("put-back")
    editor.act("start", "start:ogre")
    editor.act("start", "start:monk")
    assert editor.sheet["class"] == "monk"
    editor.act("back")
    assert editor.header == typed


def test_stray_actions_change_nothing():
    editor = ck.editor("shinobi", "brawler")
    before = editor.header
    for action in ("set", "add", "remove", "put-back", "panel", "start", "back"):
        for value in ("", "nothing", "techniques:x", "techniques.99.name:x", "skills.0.rank:x", "..:"):
            editor.act(action, value)
    assert editor.header == before


def test_the_ladder_and_the_grid():
    editor = ck.editor("hell")
    for click in ("ability:Smile", "skill:Joy", "gap:B", "skill:Hat", "ability:Downward Slash"):
        editor.act("panel", click)
    assert editor.sheet == {
        "abilities": [{"name": "Downward Slash", "skill": "Joy"}],
        "skills": ["Joy", "Hat"],
        "gaps": ["B"],
    }
    for click in ("rung:2", "skill:Gun", "skill:Joy", "gap:B"):
        editor.act("panel", click)
    assert editor.sheet == {
        "abilities": [{"name": "Downward Slash", "skill": "Gun"}],
        "skills": ["Hat", "Gun"],
    }


def test_its_work_comes_back_however_wrong_or_unfinished():
    editor, again = ck.editor("samopal", "archer"), ck.editor("samopal", "archer")
    enter(editor, "health:77")
    editor.act("start", "start:rogue")
    editor.act("remove", "weapons.0")
    enter(editor, "@name:Ana", "agility:1x")
    again.restore(json.loads(json.dumps(editor.saved())))
    assert again.saved() == editor.saved() and "whole number" in message_at(again, "agility")
    enter(again, "agility:3")
    again.act("put-back")
    assert list(again.sheet["weapons"]) == ["dagger", "throwing knife"] and again.name == "Ana"
    again.act("back")
    assert again.sheet["health"] == 77


def test_a_changed_starting_sheet_shows_and_the_edits_are_kept():
    editor, again = ck.editor("samopal", {"health": 5}), ck.editor("samopal", {"health": 6})
    enter(editor, "agility:3")
    again.restore(editor.saved())
    assert again.sheet == {"health": 6} and "has changed" in again.render()
    again.act("back")
    assert again.sheet == editor.sheet and "has changed" not in again.render()


def test_work_that_does_not_fit_is_refused_and_changes_nothing():
    editor, other = ck.editor("samopal", "monk"), ck.editor("kobushi")
    enter(other, "health:3")
    before = editor.saved()
    for state in (other.saved(), other.saved() | {"system": "samopal", "shown": 1}, [], None):
        with pytest.raises(ck.InputError):
            editor.restore(state)
    assert editor.saved() == before


@pytest.mark.parametrize("system", [*systems.names(), SNOWBALLS], ids=str)
def test_it_takes_back_its_own_header_and_sheet(system):
    editor = ck.editor(system, dict(next(iter(ck.template(system).values()))), name="Rin")
    for own in (editor.header, editor.sheet, editor.roster):
        assert ck.editor(system, own).header == editor.header


def test_it_picks_one_fighter_of_a_roster_by_name():
    everyone = ck.template("samopal")
    assert ck.editor("samopal", everyone, name="monk").sheet == everyone["monk"]
    with pytest.raises(ck.InputError, match="Say which, with name="):
        ck.editor("samopal", everyone)


def test_life_and_count_may_be_dice():
    editor = ck.editor("samopal")
    enter(editor, "health:2d6+3", "count:1d4")
    assert editor.sheet == {"health": "2d6+3", "count": "1d4"}


def test_it_saves_to_a_roster_file_and_loses_nobody(tmp_path):
    path, editor = tmp_path / "party.csv", ck.editor("samopal", "monk", name="Rin")
    ck.roster({"Ana": "rogue"}, "samopal").save(path)
    before, fields = path.read_bytes(), {"file": str(path)}
    with pytest.raises(ck.InputError, match="there already"):
        editor.save(path)
    editor.act("save", "", fields)
    assert path.read_bytes() == before and "Put this sheet in it" in editor.render()
    editor.act("save", "join", fields)
    enter(editor, "health:9")
    assert "Saved in" not in editor.render()
    editor.act("save", "", fields)
    assert "Saved in" in editor.render()
    assert dict(ck.roster(path, "samopal")) == {"Ana": ck.template("samopal")["rogue"], "Rin": editor.sheet}

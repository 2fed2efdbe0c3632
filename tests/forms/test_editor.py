"""The sheet editor, driven by its actions."""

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

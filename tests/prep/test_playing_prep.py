"""From a report, a map or a balance to a played fight, and on to the next."""

import json
from pathlib import Path

import pytest

import combatkit as ck

STORED = Path(__file__).parents[1] / "stored" / "prep"
DUEL = ("kobushi", "ninja", "thug")


def report():
    return ck.encounter(*DUEL)


def balance():
    return ck.balance(*DUEL, "thug health", 90, [5, 30])


def clicked(result):
    """Open the result's fight, and play it out."""
    form = getattr(result, "form", result)
    if hasattr(form, "grid"):
        form.act("open", "0,0")
        rehearsals = form.rehearsals["ninja", "thug"]
    else:
        form.act("play", "open")
        rehearsals = form.rehearsals
    rehearsals.played[-1].form.act("auto")
    return form, rehearsals


def played(result):
    return result.played("ninja", "thug") if callable(result.played) else result.played


EVERY_RESULT = pytest.mark.parametrize("make", [report, balance, lambda: ck.matchups(*DUEL)])


@EVERY_RESULT
def test_the_fight_that_was_clicked_is_reachable_and_can_be_played_again(make):
    result = make()
    with pytest.raises(ck.InputError, match="Play it first"):
        played(result)
    form, rehearsals = clicked(result)
    first = played(result)
    assert first.over and first.form is rehearsals.played[0].form and "Play again" in form.render()
    rehearsals.act("again")
    assert not rehearsals.played[1].form.history.lines and "Try 2" in form.render()
    rehearsals.act("look", "0")
    assert played(result).script == first.script


@EVERY_RESULT
def test_clicked_fights_come_back_when_the_cell_is_run_again(make):
    result, again = make(), make()
    blank = getattr(again, "form", again).saved()
    form, _ = clicked(result)
    state = json.loads(json.dumps(form.saved()))
    (fresh := getattr(again, "form", again)).restore(state)
    assert played(again).script == played(result).script and fresh.saved() == state
    assert "Play again" in fresh.render()
    for damaged in (None, [], {}, {"rehearsals": 3, "cells": [3]}):
        with pytest.raises(ck.InputError):
            fresh.restore(damaged)
    assert fresh.saved() == state
    fresh.restore(blank)
    assert "Play again" not in fresh.render()


def test_a_fight_between_others_is_not_taken_back():
    form, _ = clicked(report())
    other = ck.encounter("kobushi", "ninja", {"thug": {"from": "thug", "health": 6}})
    with pytest.raises(ck.InputError, match="other fighters"):
        other.restore(form.saved())
    assert not other.rehearsals.played


def test_stored_work_still_opens():
    found = report()
    found.restore(json.loads((STORED / "encounter.json").read_text("utf-8")))
    assert found.played.winner == "heroes" and list(found.survivors) == ["ninja"]
    editor = ck.editor("kobushi", "ninja")
    editor.restore(json.loads((STORED / "editor.json").read_text("utf-8")))
    assert (
        editor.name == "Aiko" and editor.sheet["health"] == 15 and list(editor.sheet["weapons"]) == ["katana"]
    )


def test_survivors_bring_their_house_rules_and_leave_their_enemies():
    fight = ck.fight("oeil_noir", "rules: {out_at: 5}\nAlric: {from: guard, life: 9}\nGrum: orc")
    found = ck.encounter("oeil_noir", fight.survivors, "goblin")
    assert list(found.table.index) == ["Alric", "goblin"] and "out_at: 5" in found.text()
    assert (
        found.win == ck.encounter("oeil_noir", {"from": "guard", "life": 9}, "goblin", rules="out_at: 5").win
    )
    assert "out_at: 5" in ck.encounter("oeil_noir", found.party, "goblin").header
    assert "out_at: 2" in ck.encounter("oeil_noir", fight.survivors, "goblin", rules="out_at: 2").header


@pytest.mark.parametrize(
    ("health", "value", "most"), [(40, 33, 33), (40, 45, 45), (30, 33, 40), (30, 45, 45)]
)
def test_a_maximum_follows_the_value_unless_they_were_wounded(health, value, most):
    boss = {"Boss": {"from": "oni", "health": health, "max_health": 40}}
    fix = ck.balance("kobushi", "ninja", boss, "Boss health", 50, [value])
    assert (fix.foes["Boss"]["health"], fix.foes["Boss"]["max_health"]) == (value, most)


def test_a_balance_can_be_played_and_kept(tmp_path):
    fix = ck.balance("kobushi", "ninja", "demon", "demon health", "70%")
    assert f"Set demon health to {fix.value}: the chance for ninja is then" in repr(fix)
    assert fix.fight().odds()["heroes"] == pytest.approx(fix.chance)
    assert ck.fight("kobushi", fix.header).status.health["demon"] == fix.value
    assert ck.roster(fix.foes.save(tmp_path / "foes.csv"), "kobushi")["demon"]["health"] == fix.value
    assert f"health: {fix.value}" in fix.form.render() and "ninja:" not in fix.form.render()
    assert list(fix.fight(seed=1, auto=True).survivors) == list(fix.survivors)


def test_one_sheet_is_a_party():
    editor, party = ck.editor("kobushi", "ninja", name="Aiko"), ck.template("kobushi")
    for one, name in ((party["ninja"], "ninja"), (editor.sheet, "Aiko"), (editor, "Aiko")):
        found = ck.encounter("kobushi", one, party["thug"])
        assert found.win == report().win and list(found.table.index) == [name, "thug"]
    assert ck.encounter("kobushi", dict(editor.sheet), "thug").win == report().win
    assert len(ck.encounter("kobushi", [editor.sheet, party["medium"]], "thug").party) == 2


@pytest.mark.parametrize("values", ["8+, 10+", "8+ to 10+ by 2", ["8+", 10]])
def test_values_are_typed_as_on_a_sheet(values):
    assert ck.sweep(*DUEL, "ninja body", values).equals(ck.sweep(*DUEL, "ninja body", [8, 10]))

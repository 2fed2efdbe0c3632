"""Any text gives a fight or an InputError, and a refusal leaves the fight as it was."""

from contextlib import suppress
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import combatkit as ck
from combatkit import systems
from combatkit.engine.sheets.yaml_text import write_yaml
from tests.engine.mangling import mangled

quick = settings(derandomize=True, max_examples=150, deadline=None, database=None)


def check_text(system, text):
    try:
        fight = ck.fight(system, text, seed=0)
    except ck.InputError as refusal:
        assert 0 < len(str(refusal)) < 3000
        return
    again = ck.fight(system, fight.script, my_dice=True)
    assert (again.script, again.moves, again.history.now.life) == (
        fight.script,
        fight.moves,
        fight.history.now.life,
    )
    assert fight.form.render()
    assert repr(fight)


@pytest.mark.parametrize("seed", range(5))
def test_mangled_fights(seed):
    rng = Random(seed)
    for _ in range(120):
        check_text(*mangled(rng))


@quick
@given(st.sampled_from(systems.names()), st.text())
def test_any_header(system, text):
    check_text(system, text)


@quick
@given(st.sampled_from(systems.names()), st.data())
def test_any_lines_are_played_whole_or_not_at_all(system, data):
    fight = ck.fight(system, systems.find(system).starter, seed=0)
    words = st.sampled_from([*" ".join(fight.moves).split(), "\n", "[4]", "set", "+1"]) | st.text(max_size=4)
    text, before = "\n".join([fight.moves[0], " ".join(data.draw(st.lists(words, max_size=8)))]), fight.script
    try:
        fight.play(text)
    except ck.InputError:
        assert fight.script == before
    else:
        assert fight.script != before


@quick
@given(st.text(min_size=1, max_size=12) | st.text("B attck#[]1+with ", min_size=1, max_size=10))
def test_any_name_is_refused_or_plays_to_the_end(name):
    fight = None
    with suppress(ck.InputError):
        fight = ck.fight(
            "hell", write_yaml({"B": "example-b", "C": "example-a"} | {name: "example-a"}), seed=1
        )
    if fight:
        while not fight.over:
            fight.play(fight.moves[-1])
        assert ck.fight("hell", fight.script, my_dice=True).status.equals(fight.status)

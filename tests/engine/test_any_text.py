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
    """Returns whether the text was taken."""
    try:
        fight = ck.fight(system, text, seed=0)
    except ck.InputError as refusal:
        assert 0 < len(str(refusal)) < 3000
        return False
    again = ck.fight(system, fight.script, my_dice=True)
    assert (again.script, again.moves, again.history.now.life) == (
        fight.script,
        fight.moves,
        fight.history.now.life,
    )
    assert fight.form.render()
    assert repr(fight)
    return True


@pytest.mark.parametrize("seed", range(5))
def test_mangled_fights(seed):
    rng = Random(seed)
    taken = sum(check_text(*mangled(rng)) for _ in range(120))
    assert 10 <= taken <= 110


def test_any_header():
    taken = []

    @quick
    @given(st.sampled_from(systems.names()), st.text(), st.sampled_from(("{}", "# {}\nSTARTER", "STARTER{}")))
    def check(system, text, around):
        taken.append(check_text(system, around.format(text).replace("STARTER", systems.find(system).starter)))

    check()
    assert min(taken.count(True), taken.count(False)) >= 15


def test_any_lines_are_played_whole_or_not_at_all():
    taken = []

    @quick
    @given(st.sampled_from(systems.names()), st.data())
    def check(system, data):
        fight = ck.fight(system, systems.find(system).starter, seed=0)
        known = [*" ".join(fight.moves).split(), "\n", "[4]", "set", "tag", "+1", ">"]
        words = data.draw(st.lists(st.sampled_from(known) | st.text(max_size=4), max_size=8))
        before = fight.script
        try:
            fight.play(f"{fight.moves[0]}\n{' '.join(words)}")
        except ck.InputError:
            taken.append(False)
        else:
            taken.append(True)
        assert (fight.script != before) == taken[-1]

    check()
    assert min(taken.count(True), taken.count(False)) >= 8


def test_any_name_or_tag_is_refused_or_plays_to_the_end():
    taken = []

    @quick
    @given(st.text(min_size=1, max_size=12) | st.text("B attck#[]1+with ,にを", min_size=1, max_size=10))
    def check(name):
        fight = None
        with suppress(ck.InputError):
            fight = ck.fight(
                "hell", write_yaml({"B": "example-b", "C": "example-a"} | {name: "example-a"}), seed=1
            )
            fight.play(f"B tag {name}")
        taken.append(fight is not None)
        if fight:
            while not fight.over:
                fight.play(fight.moves[-1])
            assert ck.fight("hell", fight.script, my_dice=True).status.equals(fight.status)

    check()
    assert taken.count(True) >= 40

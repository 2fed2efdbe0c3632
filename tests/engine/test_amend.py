"""The past can be corrected."""

from collections import Counter
from random import Random

import pytest

import combatkit as ck
from tests.engine.games import every_game, replays

DUEL = """Torlok: torlok
Tharn: tharn
---
Torlok attack Tharn [19]
> Tharn grins.
Tharn attack Torlok [19]
Torlok attack Tharn [9]
Tharn take
"""


def with_other_dice(line, rng):
    thrown = line.throw.roll.dice.throw(rng)
    return f"{line.words} [{','.join(map(str, thrown.faces))}]"


@every_game
def test_any_die_can_be_changed_no_line_is_lost_and_one_undo_restores_all(game):
    rng, kept = Random(0), 0
    for seed in range(6):
        fight = game.fight(seed=seed, auto=True)
        before, script = fight.lines, fight.script
        number, line = rng.choice([each for each in enumerate(fight.history.played, 1) if each[1].throw])
        fight.amend(number, changed := with_other_dice(line, rng))
        assert fight.lines[:number] == [*before[: number - 1], changed]
        assert not Counter(before[number:]) - Counter(fight.lines[number:] + fight.set_aside)
        assert replays(fight)
        kept += len(before[number:]) - len(fight.set_aside)
        amended = fight.script
        assert (fight.undo().script, fight.set_aside) == (script, [])
        assert fight.redo().script == amended
    assert kept


@every_game
def test_a_line_put_back_as_it_was_changes_nothing(game):
    fight = game.fight(auto=True)
    script = fight.script
    for number, line in list(enumerate(fight.lines, 1))[:25]:
        assert fight.amend(number, line).script == script


def test_a_harmless_change_keeps_every_line_and_its_mark():
    fight = ck.fight("oeil_noir", DUEL + "Tharn attack Torlok\nTharn attack", seed=1).amend(
        1, "Torlok attack Tharn [18]"
    )
    assert (len(fight.lines), fight.set_aside) == (6, [])
    assert fight.rolls.given.tolist() == [True, True, True, False]


def test_a_later_round_does_not_answer_an_earlier_blow_and_waits_to_be_tried_again():
    fight = ck.fight("oeil_noir", DUEL, seed=1).amend(1, "Torlok attack Tharn [9]")
    assert fight.lines == ["Torlok attack Tharn [9]", "> Tharn grins."]
    assert fight.set_aside == ["Tharn attack Torlok [19]", "Torlok attack Tharn [9]", "Tharn take"]
    assert "Set aside: “Tharn attack Torlok [19]”" in repr(fight)
    with pytest.raises(ck.InputError, match="First play what the fight waits for"):
        fight.retry()
    reopened = ck.fight("oeil_noir", fight.script).play("Tharn dodge [3]").retry()
    assert (reopened.lines[-3:], reopened.set_aside) == (fight.set_aside, [])


def test_lines_played_since_are_undone_first():
    fight = ck.fight("oeil_noir", DUEL, seed=1)
    script = fight.script
    fight.amend(1, "Torlok attack Tharn [9]").play("Tharn take")
    assert fight.undo().lines[-1] == "> Tharn grins."
    assert fight.undo().script == script


def test_a_line_is_removed_or_a_block_put_in():
    assert "> Tharn grins." not in ck.fight("oeil_noir", DUEL).amend(2, "").lines
    header = "A: example-a\nB: example-b\n---\nA initiative [9]\nB initiative [4]\n"
    fight = ck.fight("hell", header + "A attack B with Smile [9]")
    assert fight.amend(4, "B block").lines[2:] == ["A attack B with Smile [9]", "B block"]


@pytest.mark.parametrize(
    ("number", "line", "said"),
    [
        (0, "", "has 5 lines"),
        (6, "", "no line “6”"),
        ("1", "", "no line"),
        (1, "Tharn take", "not Tharn's move"),
    ],
)
def test_a_refused_correction_changes_nothing(number, line, said):
    fight = ck.fight("oeil_noir", DUEL)
    script = fight.script
    with pytest.raises(ck.InputError, match=said):
        fight.amend(number, line)
    assert fight.script == script


def test_starting_again_keeps_the_scene_and_is_undone_at_once_even_against_the_machine():
    fight = ck.fight("oeil_noir", DUEL.replace("---", "---\nTharn tag drunk"), seed=1)
    script = fight.script
    assert fight.start_again().lines == ["Tharn tag drunk"]
    assert fight.undo().script == script
    script = fight.hand_over("Torlok", "plain").script
    assert fight.start_again().lines[1].startswith("Torlok attack")
    assert fight.undo().script == script

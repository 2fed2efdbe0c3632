"""A fight's form is saved, restored, copied and pickled."""

import copy
import json
import pickle

import pytest

import combatkit as ck
from combatkit.forms.fight.form import FightForm

HEADER = "Rin: ninja\nOni: {from: oni, health: 4d6}\n---\nRin attack Oni"


def evening(**options):
    """Two fights, with a latecomer, a line set aside and the machine at play."""
    fight = ck.fight("kobushi", HEADER, **options).show_odds(False)
    fight.add("Kai: ninja").play("Oni leave")
    fight.hand_over("adversaries", "plain")
    fight.form.onward.act("start", fields={"foes": "2 ghosts", "rest": "health +4"})
    fight.following.play("Rin wait")
    return fight


def test_a_rerun_takes_back_the_whole_evening_and_its_seed():
    played, rerun = evening(), ck.fight("kobushi", HEADER)
    state, first = json.loads(json.dumps(played.form.saved())), rerun.form.saved()
    rerun.form.restore(state)
    assert rerun.form.saved() == state
    assert (rerun.seed, rerun.following.script) == (played.seed, played.following.script)
    assert list(rerun.following.form.opponent.named_sides.values()) == ["plain"]
    assert rerun.history.added_header.startswith("Kai:")
    rerun.form.restore(first)
    assert (rerun.form.saved(), rerun.following) == (first, None)


def test_dice_from_the_seed_are_still_marked():
    fight = ck.fight("kobushi", HEADER, auto=True)
    assert FightForm.from_saved(fight.form.saved()).text() == repr(fight)


@pytest.mark.parametrize(
    "change",
    [
        {"seed": 8},
        {"system": "hell"},
        {"script": "Rin: ninja\nOni: thug\n"},
        {"script": 3},
        {"seed": "x"},
        {"drawn": 1},
        {"machine": {"nobody": "plain"}},
        {"next": {"script": ""}},
        {"next": [1]},
    ],
)
def test_a_state_that_does_not_fit_is_refused_and_changes_nothing(change):
    fight = ck.fight("kobushi", HEADER, seed=7)
    before = fight.form.saved()
    for state in (evening(seed=7).form.saved() | change, None, [change]):
        with pytest.raises(ck.InputError):
            fight.form.restore(state)
    assert fight.form.saved() == before


@pytest.mark.parametrize("copied", [copy.deepcopy, lambda fight: pickle.loads(pickle.dumps(fight))])
def test_a_fight_that_has_been_shown_is_copied(copied):
    fight = evening(seed=10**30)
    fight.following.show_odds().form.render()
    fight.following.form.adviser.act("think")
    fight.players_view().render()
    other = copied(fight)
    assert other.form.saved() == fight.form.saved()
    assert other.following.auto().over
    assert not fight.following.over


def test_the_copied_cell_keeps_its_options(shell):
    shell.run_cell("%%fight samopal --as duel --no-odds --my-dice\nSir Ann: cleric\nGhoul: ghoul")
    first = shell.user_ns.pop("duel").hand_over("Sir Ann", "plain")
    shell.run_cell(first.form.act("copy").text).raise_error()
    assert shell.user_ns["duel"].form.saved() == first.form.saved()

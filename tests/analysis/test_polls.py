"""A poll answered all at once gives the very fight that asking each fighter gives."""

from dataclasses import replace
from random import Random

import pytest

import combatkit as ck
from combatkit.analysis.jobs import finish
from combatkit.analysis.sampling.playouts import Playouts
from combatkit.analysis.tactics.names import SENSIBLE, read_tactics
from combatkit.engine import PASS
from combatkit.engine.core.policy import GamePlan
from tests.analysis.meetings import meeting

CROWDS = (
    "A: {from: example-a, count: 6}\nB: {from: example-b, count: 6}",
    "A: {from: example-a, count: 2, life: 3, block: 3}\nB: {from: example-b, count: 3}\nC: example-b",
    "rules: {ladder: raised}\nA: {from: example-b, count: 3, block: 1}\n"
    "B: {from: example-a, count: 3, arrives: 2}\nC: {from: example-a, side: B, life: 2}",
)


def played(fight, tactics, on_move=None):
    """How some fights end, and the steps that they take."""
    now, playouts = fight.history.now, Playouts(tactics, on_move)
    ends = [finish(playouts.play(now, [Random(seed).random] * len(now.life))) for seed in range(60)]
    return [(end.table.position(), end.table.notes, *end[1:]) for end in ends], playouts.steps


@pytest.mark.parametrize("header", CROWDS)
def test_a_poll_changes_nothing_but_the_number_of_steps(header):
    fight, words = ck.fight("hell", header), set()
    at_once, few = played(fight, SENSIBLE)
    in_turn, many = played(fight, SENSIBLE, lambda who, move: words.add(move.word))
    assert at_once == in_turn
    assert few < many and {"block", "pass"} <= words


@pytest.mark.parametrize(
    "tactics",
    [
        read_tactics({"A": "plain"}, None, "AB"),
        read_tactics({"A": lambda view: PASS if view.choice.optional else None}, None, "AB"),
        replace(SENSIBLE, plans=(("B", GamePlan(habit=PASS)),)),
        replace(SENSIBLE, plans=(("B", GamePlan(is_plain=True)),)),
    ],
)
def test_a_side_that_plays_otherwise_is_still_asked(tactics):
    fight = meeting("hell", "example-a example-b example-b", "example-a example-a example-b")
    assert played(fight, tactics) == played(fight, tactics, lambda who, move: None)

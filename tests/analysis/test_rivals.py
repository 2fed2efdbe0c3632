"""Outdoing the simple plans, in a made-up fight whose chances are a table."""

from random import Random

import pytest

import combatkit as ck
from combatkit.analysis import limits
from combatkit.analysis.jobs import finish
from combatkit.analysis.sampling.simulation import play_out
from combatkit.analysis.tactics.names import Custom, Tactics
from combatkit.analysis.tactics.planners import Planners
from combatkit.analysis.tactics.races import Races, Result
from combatkit.analysis.tactics.rivals import Rivals
from combatkit.engine import Move
from combatkit.engine.core.policy import NO_PLAN, GamePlan
from tests.analysis.meetings import meeting

CAST = meeting("samopal", "monk", "ghoul").history.cast
UNPLANNED = (("A", NO_PLAN), ("B", NO_PLAN))


class Tabled(Races):
    """`chance` gives A's, from what each side plays: `policy`, `habit`, `plain` or `one move`."""

    def __init__(self, chance):
        super().__init__(CAST)
        self.chance = chance

    def result(self, plans, dice):
        yield None
        self.spent, self._fights = self.spent + 100, self._fights + 1
        luck = Random(f"{styles(plans)} {dice}").random()
        return Result("A" if luck < self.chance(*styles(plans)) else "B", hash(luck))


def styles(plans):
    names = ("policy", "habit"), ("plain", "one move")
    return tuple(names[plan.is_plain][bool(plan.habit)] for _, plan in plans)


def outdone(chance):
    planners = Planners(CAST)
    for side in "AB":
        planners.offered[side][Move("attack")] = None
    return finish(Rivals(planners, Tabled(chance)).outdo(UNPLANNED))


def lag(chance, plans):
    a, b = styles(plans)
    simple = ("plain", "one move")
    return max(max(chance(x, b) - chance(a, b), chance(a, b) - chance(a, x)) for x in simple)


def circular(a, b):
    """A wants to match B's simple plan, and B to differ. Only a habit on both sides is safe."""
    if "policy" in (a, b):
        return 0.5 if a == b else 0.2 if a == "policy" else 0.8
    if "habit" in (a, b):
        return 0.5 if a == b else 0.55 if a == "habit" else 0.45
    return 0.9 if a == b else 0.1


def lured(a, b):
    """As `circular`, but against the policy a habit looks poor, so neither side takes it up in its turn."""
    return 0.5 if {a, b} == {"habit", "policy"} else circular(a, b)


def test_a_move_that_comes_up_only_in_plain_play_is_a_rival():
    # By this plan Ken spends his action on joining Rin's attack, and is out before he has another.
    cast = ck.fight(
        "shinobi",
        """Rin: {side: A, techniques: [Rock S earth]}
Ken: {side: A, health: 1, chakra: 8, techniques: [Slide S earth, Dream B genjutsu]}
Foe: {health: 60, techniques: [Storm S wind area]}""",
    ).history.cast
    planners, dream = Planners(cast), Move("attack", thing="Dream")
    plans = (("A", GamePlan(habit=Move("join", thing="Slide"))), ("Foe", GamePlan((frozenset({"Ken"}),))))
    play_out(cast, Tactics(Custom(planners.note), plans=plans), Random(0))
    assert dream not in planners.offered["A"]
    finish(Rivals(planners, Races(cast)).outdo(plans))
    assert dream in planners.offered["A"]


def test_a_policy_that_no_rival_beats_is_kept():
    assert outdone(lambda a, b: 0.5 + 0.1 * ((a == "policy") - (b == "policy"))) == UNPLANNED


def test_a_rival_five_points_ahead_is_found():
    plans = outdone(lambda a, b: 0.5 + 0.05 * (a == "one move") + 0.2 * (b != "policy"))
    assert dict(plans) == {"A": GamePlan((frozenset({"B0"}),), Move("attack"), is_plain=True), "B": NO_PLAN}


@pytest.mark.parametrize("chance", [circular, lured])
def test_a_circle_ends_at_plans_that_no_rival_beats(chance):
    plans = outdone(chance)
    assert styles(plans) == ("habit", "habit") and lag(chance, plans) < 0


def test_with_no_way_out_or_no_time_the_least_beaten_plans_are_kept(monkeypatch):
    def endless(a, b):
        return circular(*(each.replace("habit", "policy") for each in (a, b)))

    assert lag(endless, outdone(endless)) == pytest.approx(0.3)
    monkeypatch.setattr(limits, "REHEARSAL_STEPS", 1)
    assert outdone(lured) == UNPLANNED

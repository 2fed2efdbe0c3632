"""A group's sides rehearse their fight, and play it by the plans that did best."""

from dataclasses import replace
from itertools import islice

import pytest

import combatkit as ck
from combatkit import systems
from combatkit.analysis import limits
from combatkit.analysis.jobs import finish
from combatkit.analysis.odds import odds
from combatkit.analysis.tactics import plans as plan_store
from combatkit.analysis.tactics.choosing import moves_at
from combatkit.analysis.tactics.names import SENSIBLE, read_tactics
from combatkit.analysis.tactics.opponent import Opponent
from combatkit.analysis.tactics.plan_words import plan_words
from combatkit.analysis.tactics.plans import rehearsed
from combatkit.engine import Move, Policy
from combatkit.engine.core.policy import GamePlan
from combatkit.forms.fight.form import FightForm
from combatkit.prep.balance.lineups import Plan, read_lineup
from combatkit.prep.balance.trials import trials
from tests.analysis.meetings import meeting

UNREHEARSED = replace(SENSIBLE, plans=())
# By the game's policy alone A strikes the guard first, and wins 10 points less.
RAID = ("oeil_noir", "orc guard", "guard goblin")
SNIPERS = ("kobushi", "sniper sniper", "ninja")


def chance(fight, side, tactics="sensible"):
    cast = fight.history.cast
    return odds(cast, read_tactics(tactics, None, cast.side_names), error=0.025, exact=False)[side]


def plans_of(fight):
    return dict(finish(rehearsed(fight.history.cast, SENSIBLE)).plans or ())


def lines_under(fight, plan):
    now = fight.history.now
    tactics = replace(SENSIBLE, plans=((now.sides[now.question.who], plan),))
    return {now.line(now.question.who, move) for move in moves_at(now, tactics)}


def first(*names):
    return tuple(frozenset(each.split("+")) for each in names)


def one_move(word, thing="", flags=()):
    def choose(view):
        wanted = (move for move in view.moves if (move.word, move.thing, move.flags) == (word, thing, flags))
        return next(wanted, None) or Policy().choose(view)

    return choose


@pytest.fixture
def rehearsals(monkeypatch):
    """The casts whose rehearsal has begun."""
    begun, rehearse = [], plan_store.rehearse
    plan_store._rehearsal.cache_clear()
    monkeypatch.setattr(plan_store, "rehearse", lambda cast: begun.append(cast) or rehearse(cast))
    return begun


def test_a_one_move_strategy_that_beats_the_policy_does_not_beat_the_plan():
    fight, rival = meeting(*SNIPERS), {"A": one_move("attack", flags=("all-out",))}
    unrehearsed = replace(read_tactics(rival, None, "AB"), plans=())
    assert chance(fight, "A", unrehearsed) > chance(fight, "A", UNREHEARSED) + 0.1
    assert chance(fight, "A") > chance(fight, "A", rival) - 0.025


def test_plans_that_go_round_in_a_circle_leave_no_side_behind():
    # Here each answer to a rival lets another rival win, by up to 40 points.
    fight = meeting("shinobi", "brawler wind-scout", "wind-scout brawler")
    for thing in ("Falling Heel", "Crossed Arms"):
        assert chance(fight, "B") > chance(fight, "B", {"B": one_move("join", thing)}) - 0.035


def test_a_better_first_target_is_found_played_and_told():
    fight = meeting(*RAID)
    assert chance(fight, "A") > chance(fight, "A", UNREHEARSED) + 0.05
    assert "Rehearsed plan for A: first strike B1." in repr(fight.odds())
    for unplanned in (read_tactics({"A": "plain"}, None, "AB"), read_tactics(targets="spread")):
        assert not list(plan_words(fight.history.cast, unplanned))
    aimed = [line for line in fight.auto().lines if line.startswith("A") and " B" in line]
    assert " B1" in aimed[0]


def test_an_encounter_report_tells_the_plan():
    report = ck.encounter("kobushi", "ninja", "2 sniper")
    assert "play “attack all-out” whenever it is legal" in repr(report)


def test_names_and_an_order_that_the_rules_ignore_make_no_difference(rehearsals):
    turned = ck.fight(
        "oeil_noir",
        """Gob: {from: goblin, side: Red, hidden: true}
Urk: {from: orc, side: Blue, notes: limps}
Hans: {from: guard, side: Red}
Piet: {from: guard, side: Blue}
Kai: {from: duellist, side: Red, arrives: later}""",
    )
    assert plans_of(meeting(*RAID)) == {"A": GamePlan(first("B1"))}
    assert plans_of(turned) == {"Blue": GamePlan(first("Gob"))}
    assert len(rehearsals) == 1


def test_great_lives_that_are_near_share_a_rehearsal(rehearsals):
    for health in (110, 120, 12, 13):
        plans_of(ck.fight("kobushi", f"A: ninja\nB: {{from: thug, health: {health}}}\nC: thug"))
    assert len(rehearsals) == 3


def test_sides_that_nothing_tells_apart_share_a_plan():
    plans = plans_of(meeting("oeil_noir", "guard goblin", "goblin guard"))
    assert plans["A"] == plans["B"] == GamePlan(first("A1+B0"))


def test_a_plan_holds_whatever_the_dice_make_of_a_count():
    party, foes = "orc, guard", {"guard": "guard", "goblin": {"from": "goblin", "count": "1d2"}}
    lineup = read_lineup(systems.find("oeil_noir"), party, foes, None, {})
    counts = set()
    for (leg,) in islice(trials(Plan((lineup,)), SENSIBLE), 12):
        names = leg.cast.names
        counts.add(len(names))
        aimed = (move for who, move in leg.moves if leg.cast.sides[who] == "Party" and move.word == "charge")
        assert names[next(aimed).target].startswith("goblin")
    assert len(counts) == 2


def test_an_abandoned_rehearsal_is_taken_up_where_it_stopped(rehearsals):
    cast = meeting(*SNIPERS).history.cast
    job = rehearsed(cast, SENSIBLE)
    assert len(list(islice(job, 50))) == 50
    job.close()
    assert finish(rehearsed(cast, SENSIBLE)).plan_of("A").habit == Move("attack", flags=("all-out",))
    assert len(rehearsals) == 1


def test_nothing_is_rehearsed_for_a_duel_a_click_or_plain_tactics(rehearsals):
    ck.fight("kobushi", "A: ninja\nB: oni\nC: {from: oni, arrives: later}").auto()
    fight = meeting(*SNIPERS)
    assert "A0" in str(FightForm(fight.play(fight.moves[0]).history).html())
    fight.odds("plain")
    fight.auto("plain").odds()
    assert rehearsals == []


def test_the_machine_pauses_while_it_rehearses(rehearsals):
    machine = Opponent(meeting(*SNIPERS).history)
    machine.hand_over("A")
    job = machine.plan()
    assert len(list(islice(job, 100))) == 100
    assert "all-out" in finish(job)


def test_a_fight_too_long_to_play_often_is_left_to_the_policy(rehearsals, monkeypatch):
    monkeypatch.setattr(limits, "REHEARSED_STEPS", 1)
    assert plans_of(meeting(*SNIPERS)) == {}
    plan_store._rehearsal.cache_clear()


def test_a_plan_gives_way_to_finish_a_badly_hurt_enemy_whom_the_policy_prefers():
    fight, plan = meeting("samopal", "monk", "archer ogre"), GamePlan(first("B1"))
    assert lines_under(fight, GamePlan()) == {"A0 attack B0 with fists"}
    assert lines_under(fight, plan) == {"A0 attack B1 with fists"}
    assert lines_under(fight.play("B0 set health 2"), plan) == {"A0 attack B0 with fists"}


def test_a_habit_of_preparing_casts_what_it_has_prepared():
    fight = meeting("samopal", "cleric", "ghoul ogre")
    plan = GamePlan(first("B1"), Move("prepare", thing="Sunburst"), is_plain=True)
    assert lines_under(fight, plan) == {"A0 prepare with Sunburst"}
    (line,) = lines_under(fight.play("A0 prepare with Sunburst [20]"), plan)
    assert line.startswith("A0 cast") and line.endswith("with Sunburst")


def test_a_plain_plan_keeps_to_its_own_targets():
    fight = meeting("samopal", "monk", "ghoul ogre")
    assert lines_under(fight, GamePlan(first("B1", "B0"), is_plain=True)) == {"A0 attack B1 with fists"}

"""Rules that depend on life, and a cast that changes, played by a game from outside the package."""

import runpy
from copy import deepcopy
from pathlib import Path

import pytest

import combatkit as ck
from combatkit import engine
from combatkit.testing import check_system

EXAMPLES = Path(__file__).parents[2] / "docs" / "examples"
DELVE = runpy.run_path(str(EXAMPLES / "delve.py"))
Delve, Snowballs = DELVE["Delve"], runpy.run_path(str(EXAMPLES / "snowballs.py"))["Snowballs"]
PARTY = """
Ida: {hero: true, hp: 14, spells: 2, side: Party}
Odo: {hero: true, hp: 8, side: Party}
Troll: {hp: 20}
"""
ORDER = "---\nIda initiative [15]\nOdo initiative [12]\nTroll initiative [9]\n"


def delve(lines=""):
    return ck.fight(Delve(), PARTY + ORDER + lines, my_dice=True)


@pytest.mark.parametrize(
    ("lines", "left"), [("", 16), ("Ida set hp 7\n", 14), ("Ida set hp 2\nIda set hp 8\n", 16)]
)
def test_bloodied_follows_the_life_that_the_gm_sets(lines, left):
    assert delve(f"{lines}Ida attack Troll [12]").status.hp["Troll"] == left


def test_setting_a_hero_to_0_calls_for_a_death_save():
    fight = delve("Odo set hp 0\nIda attack Troll [2]")
    assert fight.moves == ["Odo death"]
    assert fight.play("Odo death [3]").status.fails["Odo"] == 1
    assert fight.play("Odo set hp 5").status.fails["Odo"] == 0


def test_three_fails_kill_and_healing_clears_them():
    fight = delve("Odo set hp 0\nIda attack Troll [2]\nOdo death [3]\nTroll attack Odo [15]")
    assert fight.status.fails["Odo"] == 2
    assert fight.copy().play("Ida attack Troll [2]\nOdo death [9]").status.out["Odo"]
    assert fight.play("Ida heal Odo").status.loc["Odo", ["hp", "fails"]].tolist() == [6, 0]


def test_a_side_that_is_all_down_has_lost_until_the_gm_says_otherwise():
    fight = delve("Odo set hp 0\nIda set hp 0")
    assert fight.winner == "Troll"
    assert not fight.play("Ida set hp 3").over


def test_someone_standing_at_0_is_a_survivor():
    fight = delve("Odo set hp 0\nTroll set hp 0")
    assert fight.winner == "Party"
    assert list(fight.survivors) == ["Ida", "Odo"]


def test_the_log_does_not_say_that_a_fumble_met_its_target():
    fight = ck.fight(
        Delve(), "Ida: {}\nRat: {armour: 1}\n---\nIda initiative [9]\nRat initiative [2]\nIda attack Rat [1]"
    )
    (text,) = fight.log.text[fight.log.text.str.contains("fumble")]
    assert "meets" not in text


def test_life_goes_below_0_where_the_game_lets_it():
    class Hardy(Snowballs):
        def out_at(self, rules):
            return -3

    fight = ck.fight(Hardy(), "Ada: {aim: 9}\nBen: {health: 2}\n---\nAda throw Ben [3,3]\nAda chill [4]")
    assert (fight.status.health["Ben"], fight.over) == (-2, False)
    assert fight.odds().draw == pytest.approx(0, abs=1e-6)
    assert fight.play("Ben set health -1").winner == "Ada"


def test_a_side_that_is_wiped_out_fights_on_with_its_reinforcements():
    header = "Ada: {}\nBen: {side: Blue}\nCy: {side: Blue, arrives: 3}\n---\n"
    fight = ck.fight(Snowballs(), header + "Ben leave")
    assert not fight.over
    assert fight.log["round"].max() == 3
    assert fight.moves == ["Ada throw Cy", "Ada pack"]


def by_its_own_ask(self, t):
    roll = engine.Initiative.ask(self, t)
    return roll and roll.helped(t.sheets[roll.who].speed)


@pytest.mark.parametrize("overrides", [{}, {"bonus": engine.Initiative.bonus, "ask": by_its_own_ask}])
def test_simulation_honours_an_initiative_bonus(overrides):
    quick = type("Quick", (DELVE["Initiative"],), overrides)

    class Race(Delve):
        def begin(self, t):
            t.then(quick(engine.ranked(dict.fromkeys(t.standing, 0))))

    header = "Fast: {count: 2, hp: 1, armour: 1, speed: 30}\nSlow: {count: 2, hp: 1, armour: 1}"
    assert (ck.fight(Race(), header).simulate(2000, seed=1).winner == "Fast").mean() > 0.9


def test_the_d20_game_keeps_the_contract():
    check_system(Delve(), [PARTY + "Rat: {count: 2, hp: 4, twice: true, side: Troll, arrives: 2}"], fights=3)


def test_a_fight_of_nothing_but_healing_is_a_draw():
    class Spa(Snowballs):
        def round(self, t):
            t.then(engine.Wound(0, -1))

    fight = ck.fight(Spa(), "Ada: {}\nBen: {}")
    assert (fight.over, fight.winner) == (True, None)


def test_a_copy_of_an_outside_games_fight_still_takes_gm_lines():
    assert deepcopy(delve("Odo set hp 3")).play("Odo set hp 2").status.hp["Odo"] == 2

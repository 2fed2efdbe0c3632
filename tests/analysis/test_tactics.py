"""Sensible tactics play well, use the whole sheet, and ignore the order of typing."""

import pickle
import runpy
from pathlib import Path

import pytest

import combatkit as ck
from combatkit.analysis.odds import odds
from combatkit.analysis.tactics.choosing import moves_at
from combatkit.analysis.tactics.names import Tactics, read_tactics
from combatkit.engine import Move, Policy
from tests.analysis.fights import HELL, spar
from tests.analysis.meetings import always, meeting

EXAMPLES = Path(__file__).parents[2] / "docs" / "examples"
GROUPS = {
    "hell": ("example-a example-b", "example-b example-a"),
    "kobushi": ("gunslinger ninja medium", "oni sniper ghost demon"),
    "oeil_noir": ("duellist guard", "orc goblin orc"),
    "samopal": ("paladin cleric rogue", "ghoul ogre archer ghoul"),
    "shinobi": ("fire-adept wind-scout", "water-warden brawler"),
}


def roughly(fight, tactics, targets=None, error=0.08):
    cast = fight.history.cast
    return odds(cast, read_tactics(tactics, targets, cast.side_names), error=error, exact=False)


def next_lines(fight, targets="focus"):
    now = fight.history.now
    return {now.line(now.question.who, move) for move in moves_at(now, read_tactics("sensible", targets))}


@pytest.mark.parametrize(
    ("system", "first", "second"),
    [
        ("hell", "example-a", "example-b"),
        ("kobushi", "gunslinger", "demon"),
        ("kobushi", "ninja", "sniper"),
        ("oeil_noir", "orc", "goblin"),
        ("samopal", "cleric", "ghoul"),
    ],
)
def test_they_give_up_at_most_ten_points_to_best_play(system, first, second):
    fight = meeting(system, first, second)
    best = fight.odds("best")
    for side, other in ("AB", "BA"):
        assert -1e-6 < best.score(side) - fight.odds({other: "best"}).score(side) < 0.1


def test_the_cleric_is_the_favourite_by_default_and_plain_is_the_way_back():
    fight = ck.fight("samopal", "Cleric: cleric\nGhoul: ghoul")
    assert fight.odds().tactics == "sensible" and fight.odds()["Cleric"] > 0.865
    assert fight.odds("plain")["Cleric"] == pytest.approx(0.516, abs=5e-4)
    assert fight.odds("best")["Cleric"] == pytest.approx(0.895, abs=5e-4)


def test_an_area_miracle_is_cast_on_a_crowd():
    cleric = "Cleric: {class: cleric, intellect: 8, miracles: {Sun: {damage: 10, area: true}}}"
    fight = ck.fight("samopal", cleric + "\nGhoul: {from: ghoul, health: 11, count: 3}", seed=1)
    assert roughly(fight, "sensible")["Cleric"] > 0.95 > 0.05 > roughly(fight, "plain")["Cleric"]


def test_a_swordsman_draws_his_katana():
    def chance(skill):
        return ck.fight(
            "shinobi", f"A: {{weapons: {{katana: {skill}}}, chakra: 0}}\nB: {{chakra: 0}}"
        ).odds()["A"]

    assert chance(0) < 0.6 and chance(9) > 0.99


@pytest.mark.parametrize(
    ("system", "text", "line"),
    [
        ("kobushi", "N: ninja\nD: demon", "N attack D with katana all-out"),
        ("kobushi", "G: {from: gunslinger, range: adjacent}\nD: demon", "G retreat D"),
        ("oeil_noir", "A: duellist\nO: orc", "A charge O"),
        ("samopal", "C: cleric\nG: ghoul", "C prepare with Sunburst"),
        (
            "samopal",
            "C: {from: cleric, prepared: Mend Wounds}\nG: ghoul\n---\nC set health 5",
            "C cast C with Mend Wounds",
        ),
        (
            "shinobi",
            "I: {from: illusionist, side: A}\nF: {from: fire-adept, side: A}\nT: giant-toad",
            "I attack T with Endless Stair",
        ),
        (
            "shinobi",
            "F: {from: fire-adept, side: A}\nW: {from: wind-scout, side: A}\n"
            "B: brawler\n---\nF attack B with Flame Lance",
            "W join with Gale Blade",
        ),
    ],
)
def test_they_use_the_whole_sheet(system, text, line):
    assert next_lines(ck.fight(system, text, seed=0)) == {line}


@pytest.mark.parametrize("system", sorted(GROUPS))
def test_a_group_does_better_by_them_than_by_plain_tactics(system):
    fight = meeting(system, *GROUPS[system])
    sensible, plain = roughly(fight, "sensible"), roughly(fight, {"A": "plain"})
    assert sensible["A"] - plain["A"] > sensible.error


@pytest.mark.parametrize("system", ["kobushi", "oeil_noir", "samopal", "shinobi"])
def test_the_target_does_not_depend_on_the_order_of_typing(system):
    first, second = GROUPS[system]
    foes = second.split()

    def opening(order):
        lines = [f"Hero: {{from: {first.split()[0]}, side: A{', courage: 20' * (system == 'oeil_noir')}}}"]
        lines += [f"Foe {n}: {{from: {foes[n]}, side: B}}" for n in order]
        fight = ck.fight(system, "\n".join(lines), seed=0)
        while "initiative" in fight.moves[0]:
            fight.play(fight.moves[0])
        return next_lines(fight)

    assert opening(range(len(foes))) == opening(reversed(range(len(foes))))


def test_look_alikes_are_equally_likely_until_one_is_hurt_and_spreading_ignores_that():
    fight = ck.fight("samopal", "Monk: monk\nGhoul: {from: ghoul, count: 3}")
    assert len(next_lines(fight)) == 3
    fight.play("Ghoul 1 set health 9\nGhoul 3 set health 8")
    assert next_lines(fight) == {"Monk attack Ghoul 3 with fists"} and len(next_lines(fight, "spread")) == 3


@pytest.mark.parametrize("system", sorted(GROUPS))
@pytest.mark.parametrize("tactics", ["sensible", "sensible spread", "plain spread"])
def test_every_move_is_legal_even_after_a_change_of_side(system, tactics):
    fight = meeting(system, *GROUPS[system]).play("B0 set side A")
    policy = read_tactics(tactics)
    for now in fight.auto(policy).history.snapshots:
        if len(getattr(now.question, "moves", ())) > 1:
            assert set(moves_at(now, policy)) <= set(now.question.moves)
    assert fight.over


def test_a_game_that_writes_no_tactics_gets_some_that_beat_the_first_legal_move():
    fight = spar("moves: wait hit jab, die: 1d4", "moves: hit")
    assert fight.odds({"A": "plain"})["A"] == 0 and fight.odds()["A"] > 0.9


def test_the_generic_tactics_beat_the_first_legal_move_in_the_guides_d20_game():
    game = runpy.run_path(str(EXAMPLES / "delve.py"))["Delve"]()
    heroes = "Hero: {hero: true, hp: 12, spells: 2, count: 2}\n"
    fight = ck.fight(
        game, heroes + "Troll: {hp: 30, side: Foes}\nImp: {hp: 5, twice: true, side: Foes, count: 2}"
    )
    generic, first = roughly(fight, {"Foes": "plain"}), roughly(fight, "plain")
    assert generic["Hero"] - first["Hero"] > 2 * generic.error


def test_a_users_function_or_policy_plays_and_leaves_the_rest_to_sensible_tactics():
    fight = meeting("oeil_noir", "orc", "goblin")
    assert fight.odds(lambda view: None)["A"] == pytest.approx(fight.odds()["A"])
    assert fight.odds(Policy())["A"] == pytest.approx(fight.odds("plain")["A"])
    assert fight.odds({"a": always("take")})["A"] < fight.odds()["A"]
    assert "your own tactics for A" in fight.odds({"A": always("take")}).basis


def test_a_function_that_has_changed_never_gets_its_old_figures():
    fight, wanted = ck.fight("hell", HELL), ["charge"]

    def policy(view):
        return [move for move in view.moves if move.word == wanted[0]]

    before = fight.odds({"A": policy})["A"]
    wanted[0] = "attack"
    assert fight.odds({"A": policy})["A"] != pytest.approx(before)


@pytest.mark.parametrize(
    ("tactics", "targets", "words"),
    [
        ("clever", None, "not “clever”"),
        ({"C": "best"}, None, "no side called “C”"),
        ("plain", "all", "focus"),
    ],
)
def test_bad_tactics_are_refused_in_words(tactics, targets, words):
    with pytest.raises(ck.InputError, match=words):
        ck.fight("hell", HELL).odds(tactics, targets)


def test_tactics_by_side_can_go_to_another_process():
    tactics = read_tactics({"a": "plain"}, {"b": "spread"}, ("A", "B"))
    assert pickle.loads(pickle.dumps(tactics)) == tactics
    assert (tactics.of("A"), tactics.of("B"), tactics.targets_of("B")) == ("plain", "sensible", "spread")


def test_a_dodge_is_worth_its_action_when_it_serves_against_several_enemies():
    refused = []

    def watch(view):
        if len(view.t.enemies(view.who)) > 1 and Move("dodge") in view.moves:
            refused.append(view.t.cast.system.sensible.choose(view) != Move("dodge"))

    meeting("samopal", "ghoul ogre", "ghoul ogre").simulate(40, tactics=watch)
    assert refused and not any(refused)


def test_an_area_miracle_on_three_enemies_outpaces_healing():
    now = (
        meeting("samopal", "cleric rogue cleric", "cleric cleric paladin").play("A1 set health 9").history.now
    )
    assert {move.thing for move in moves_at(now, Tactics(plans=()))} == {"Sunburst"}


def test_a_hell_crowd_reckons_with_the_bystanders_blocks():
    fight = ck.fight("hell", "A: {from: example-a, count: 9}\nB: {from: example-b, count: 9}")
    assert roughly(fight, "sensible")["A"] > roughly(fight, {"A": "plain"})["A"] + 0.1


def test_a_users_function_may_aim_at_look_alikes():
    def punch(view):
        return view.aim(lambda enemy: 1, lambda enemy: view.moves[0]._replace(target=enemy))

    now = ck.fight("samopal", "Monk: monk\nGhoul: {from: ghoul, count: 2}").history.now
    assert [move.target for move in moves_at(now, read_tactics(punch))] == [1, 2]

"""One fight leads to the next."""

import pytest

import combatkit as ck
from tests.engine.games import every_game, replays

WON = """rules: {morale: auto}
Rin: {health: 12, armour: 2}
Oni: oni
---
Rin set health 3
Rin set armour 0
Oni leave
"""


@every_game
def test_the_party_goes_on_with_its_wounds_and_rests_no_further_than_full(game):
    fight = game.fight()
    full, foes = fight.status[game.life]["Ann"], f"Imp: {{{game.foe}, count: 2}}"
    fight.play(f"Ann set {game.life} 1\nBoss leave")
    following = fight.next(foes)
    assert following.status[game.life].to_dict()["Ann"] == 1
    assert list(following.status.index) == ["Ann", "Imp 1", "Imp 2"]
    assert fight.next(foes, rest=f"{game.life} +1").status[game.life]["Ann"] == 2
    assert fight.next(foes, rest=f"{game.life} +999").status[game.life]["Ann"] == full
    assert fight.next(foes, rest="full").status[game.life]["Ann"] == full
    if game.system.name != "snowballs":
        assert following.history.now.full_life(0) == full
    assert replays(following.auto())


def test_house_rules_and_maxima_carry_over():
    fight = ck.fight("kobushi", WON, seed=4)
    following = fight.next("2 ghosts", rest="Salud+4, armour full")
    assert following.history.cast.rules.morale == "auto"
    assert following.status.loc["Rin", ["health", "armour"]].tolist() == [7, 2]
    assert following.play("Rin set health +99").status.health["Rin"] == 12
    assert following.seed == fight.next("ghost").seed != fight.seed
    assert fight.survivors.rules == {"morale": "auto"}


def test_souls_and_rating_carry_over_and_outlast_starting_again():
    fight = ck.fight("hell", "A: example-a\nB: example-b\n---\nB set souls 2\nA set rating -20\nA leave")
    following = fight.next("example-a").auto().start_again()
    assert (following.status.souls.tolist(), following.scene) == ([2, 0], {"rating": -20})


def test_an_enemy_who_still_stands_does_not_join_the_party():
    fight = ck.fight("samopal", "Ghoul: {from: ghoul, side: Dead}\nAnn: {from: cleric, side: Party}")
    assert (list(fight.survivors), list(fight.survivors.party)) == (["Ghoul", "Ann"], ["Ann"])
    assert list(fight.next("ogre").status.index) == ["Ann", "ogre"]
    assert list(fight.next("ogre", side="dead").status.index) == ["Ghoul", "ogre"]
    with pytest.raises(ck.InputError, match="Nobody on the side “Party”"):
        fight.play("Ann leave").next("ogre")


def test_a_secret_stays_a_secret_in_the_next_fight():
    following = ck.fight("kobushi", WON + "Rin conceal").next("Boss: {from: ghost, hidden: true}")
    assert following.history.now.hidden == {0, 1}


@every_game
def test_someone_who_came_over_goes_on_with_the_party(game):
    fight = game.fight(more=game.foe_line("Mio", "notes: x")).play("Mio set side Party\nBoss leave")
    now = fight.next(f"Mio: {{{game.foe}}}").history.now
    assert now.cast.names == ("Ann", "Mio", "Mio (2)")
    assert now.sides[0] == now.sides[1] != now.sides[2]


def test_allies_who_never_arrived_go_on_too():
    allies = "Kai: {from: ninja, arrives: later}\nMio: {from: ninja, arrives: 9}\n"
    following = ck.fight("kobushi", allies + WON).next("ghost")
    assert following.status.waiting.to_dict() == {"Kai": True, "Mio": False, "Rin": False, "ghost": False}


@pytest.mark.parametrize(
    ("foes", "rest", "said"),
    [
        ("", None, "Name the foes"),
        ("gost", None, "ghost"),
        ("ghost", "nap", "health and armour"),
        ("ghost", 4, "not a rest"),
    ],
)
def test_a_slip_is_named(foes, rest, said):
    with pytest.raises(ck.InputError, match=said):
        ck.fight("kobushi", WON).next(foes, rest)


def test_the_machine_and_the_settings_go_on_to_the_next_fight():
    fight = ck.fight("kobushi", "Rin: ninja\nOni: oni\n---\nOni leave", seed=1)
    view = fight.hand_over("adversaries", "plain").show_odds(False).players_view()
    second = fight.next("ghost")
    assert second.form.opponent.named_sides == {"adversaries": "plain"}
    assert not second.form.adviser.shows_odds
    assert "ghost" in view.render()
    third = second.play("ghost leave").hand_over("heroes").next("thug")
    assert third.over
    assert "thug" in view.render()
    assert fight.following is None

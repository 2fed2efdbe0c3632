"""Latecomers, the revived and turncoats in the games, and each game's script in its own language."""

import pytest

import combatkit as ck
from combatkit import systems
from combatkit.engine import marked

GAMES = ("kobushi", "oeil_noir", "samopal", "shinobi")
LATE = {
    "kobushi": "Ann: ninja\nKai: {from: ninja, arrives: %s}\nBob: oni",
    "oeil_noir": "Ann: duellist\nKai: {from: guard, side: Ann, arrives: %s}\nBob: orc",
    "samopal": "Ann: monk\nKai: {from: cleric, side: Ann, prepared: Sunburst, arrives: %s}\nBob: ogre",
    "shinobi": "Ann: fire-adept\nKai: {from: wind-scout, side: Ann, arrives: %s}\nBob: giant-toad",
}
IDLE = {"kobushi": "wait", "samopal": "end", "shinobi": "concentrate"}


def fight(game, header, *lines):
    return ck.fight(game, "\n".join((header, "---", *lines)), seed=1)


def mover(played):
    return played.moves[0].split()[0]


@pytest.mark.parametrize("game", GAMES)
def test_a_panel_leaves_out_those_yet_to_arrive(game):
    played = fight(game, LATE[game] % "later")
    panel = systems.find(game).panel(played.history.snapshots, {})
    assert "Kai" not in f"{panel.draw()} {panel.rows()}"
    assert "Ann" in f"{systems.find(game).panel(played.auto().history.snapshots[:4], {}).draw()}"


@pytest.mark.parametrize("game", IDLE)
def test_a_latecomer_acts_at_their_listed_place_from_the_next_round(game):
    idle = IDLE[game]
    assert mover(fight(game, LATE[game] % 2, f"Ann {idle}", f"Bob {idle}", f"Ann {idle}")) == "Kai"
    called = fight(game, LATE[game] % "later", "Kai enter", f"Ann {idle}")
    assert mover(called) == "Bob"
    rulings = marked(cite for event in called.history.events for cite in event.cites)
    assert [each for each in rulings if "in the next one" in each.text]
    assert mover(called.play(f"Bob {idle}\nAnn {idle}")) == "Kai"


def test_a_latecomer_cannot_join_an_attack_with_a_post_that_they_do_not_have():
    played = fight("shinobi", LATE["shinobi"] % "later", "Kai enter", "Ann attack Bob with Flame Lance")
    assert played.moves == ["Ann attack"]


def test_one_who_lost_by_warnings_comes_back_with_two():
    played = fight("shinobi", LATE["shinobi"] % 1, *["Kai warning"] * 3, "Kai enter")
    assert played.status.loc["Kai", ["warnings", "out"]].tolist() == [2, False]


def test_a_latecomer_keeps_their_miracle_and_the_revived_have_three_actions():
    played = fight("samopal", LATE["samopal"] % 3, *["Ann end", "Bob end"] * 2)
    assert played.status.loc["Kai", ["actions", "prepared"]].tolist() == [3, "Sunburst"]
    played.play("Kai set health 0\nAnn end\nBob end\nKai set health 5")
    assert played.status.loc["Kai", ["actions", "prepared"]].tolist() == [3, ""]


@pytest.mark.parametrize(
    ("courage", "movers"), [(20, "Bob Kai Ann"), (11, "Bob Ann Kai"), (10, "Bob Kai Ann"), (3, "Bob Kai Ann")]
)
def test_a_latecomer_takes_their_place_by_courage(courage, movers):
    header = (LATE["oeil_noir"] % "later").replace("from: guard", f"from: guard, courage: {courage}")
    played, seen = fight("oeil_noir", header, "Ann attack Bob [20]", "Kai enter"), []
    for _ in range(3):
        seen.append(mover(played))
        played.play(f"{played.moves[0]} [20]")
    assert seen == movers.split()


def test_one_who_arrives_while_a_tie_is_thrown_goes_by_courage_too():
    header = "Ann: orc\nBob: orc\nKai: {from: duellist, arrives: later}"
    tie = ("Ann initiative [1]", "Bob initiative [1]")
    assert (
        mover(fight("oeil_noir", header, *tie, "Kai enter", "Ann initiative [1]", "Bob initiative [2]"))
        == "Kai"
    )


def test_the_revived_stand_armed_and_can_fall_afresh():
    played = fight("oeil_noir", LATE["oeil_noir"] % 1, "Kai set prone 1", "Kai set life 0", "Kai set life 5")
    assert played.status.loc["Kai", ["prone", "out"]].tolist() == [False, False]
    assert not played.play("Kai leave").status.loc["Kai", "prone"]


def test_a_charge_ends_when_its_target_comes_over():
    header = "Ann: duellist\nBob: orc\nRat: {from: goblin, side: Bob}"
    played = fight("oeil_noir", header, "Ann charge Bob [5]", "Bob take [1]")
    assert "Ann stop" in played.moves
    assert played.play("Bob set side Ann").moves[0] == "Bob attack Rat"
    assert "the two are now allies" in " ".join(played.log.text)


def test_a_survivor_keeps_their_full_life():
    first = fight("oeil_noir", "Ann: duellist\nBob: orc", "Ann set life 9", "Bob leave")
    assert (first.survivors["Ann"]["life"], first.survivors["Ann"]["max_life"]) == (9, 28)


def test_those_yet_to_arrive_are_no_losses_for_morale():
    header = "rules: {morale: auto}\nAnn: ninja\nThug: {from: thug, count: 2}\n"
    header += "Oni: {from: oni, count: 3, arrives: 5}"
    played = fight("kobushi", header, "Ann wait")
    assert played.moves[0].startswith("Thug 1 attack")
    assert played.play("Thug 2 leave\nThug 1 wait").moves == ["Thug 1 morale"]


def test_turncoats_keep_their_way_of_fighting():
    header = LATE["kobushi"] % 1 + "\nDemon: demon"
    heroes = fight("kobushi", header, "Kai set side adversaries", "Ann attack Kai [19]", "Ann damage [3,3]")
    assert heroes.moves == ["Kai break", "Kai pass"]
    assert heroes.play("Kai pass").status.health["Kai"] == 12 - 6
    foes = fight("kobushi", header, "Bob set side heroes", "Ann wait", "Kai wait")
    assert 'data-value="Bob attack Demon"' in foes.form.render()
    assert foes.play("Bob attack Demon").status.health["Demon"] == 14 - (3 - 1)


def test_a_spot_is_set_by_the_number_that_the_board_shows():
    assert fight("kobushi", LATE["kobushi"] % 1, "Ann set range 2").status.range["Ann"] == "near"


def test_morale_takes_real_dice():
    played = ck.fight("kobushi", "Ann: ninja\nThug: {from: thug, count: 2}", my_dice=True).play(
        "Thug 1 morale"
    )
    assert played.play("Thug 1 morale [3,4]").status.out.tolist() == [False, True, False]


@pytest.mark.parametrize("game", GAMES)
def test_every_word_of_a_script_has_an_original(game):
    system = systems.find(game)
    extras = [word for verb in system.verbs for word in (*verb.flags, *(grant.word for grant in verb.grants))]
    needed = {*system.rolls, *extras, *(verb.word for verb in system.verbs)}
    assert needed - system.words.keys() == set()


@pytest.mark.parametrize(
    ("game", "header", "own", "english"),
    [
        (
            "kobushi",
            "Kizuka: gunslinger\nBeltzur: demon",
            "Kizuka ataca a Beltzur con pistola con toda su fuerza con ventaja [3,19]\nKizuka daño [2]",
            "Kizuka attack Beltzur with pistol all-out advantage [3,19]\nKizuka damage [2]",
        ),
        (
            "oeil_noir",
            "Alric: duellist\nOrc: orc",
            "Alric attaque Orc en mouvement [2]\nOrc pare [20]\n"
            "Alric dégâts [1]\nAlric bonus [1]\nOrc maladresse [15]",
            "Alric attack Orc moving [2]\nOrc parry [20]\nAlric damage [1]\nAlric bonus [1]\nOrc fumble [15]",
        ),
        (
            "samopal",
            "Клирик: cleric\nУпырь: ghoul",
            "Клирик готовит Копьё света сложность 30 [50]\nКлирик кастует на Упырь в упор\n"
            "Клирик урон [1]\nКлирик проверка ловкости [9]",
            "Клирик prepare with Spear of Light difficulty 30 [50]\nКлирик cast Упырь point-blank\n"
            "Клирик damage [1]\nКлирик test agility [9]",
        ),
        (
            "shinobi",
            "Итачи: {техники: Катон B огонь}\nКакаши: {}",
            "Итачи атакует Какаши техникой Катон [5]\nКакаши уворачивается [9]\nКакаши концентрируется",
            "Итачи attack Какаши with Катон [5]\nКакаши dodge [9]\nКакаши concentrate",
        ),
    ],
)
def test_a_script_in_the_games_language_is_saved_in_one_form(game, header, own, english):
    assert fight(game, header, own).script == fight(game, header, english).script


@pytest.mark.parametrize(("system", "sheet"), [("oeil_noir", "duellist"), ("hell", "example-a")])
def test_the_gm_may_raise_life_past_the_sheet_as_saved_scripts_do(system, sheet):
    fight = ck.fight(system, f"Ann: {sheet}\nBo: {sheet}\n---\nAnn set life 99", seed=1)
    assert fight.status.life["Ann"] == fight.survivors["Ann"]["max_life"] == 99

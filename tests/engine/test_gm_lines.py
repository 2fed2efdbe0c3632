"""The cast changes, and the GM improvises."""

from contextlib import suppress
from random import Random

import pytest

import combatkit as ck
from combatkit.engine.history.gm import gm_lines
from tests.engine.games import every_game, game_named, play_until, replays

DUEL = "A: example-a\nB: example-b\n---\n"


def log_of(fight):
    return " ".join(fight.log.text)


def tough(fight, *names):
    """Keeps them standing, by healing them before each choice, until round 4."""
    life = fight.history.cast.system.life.name
    while fight.history.now.round < 4:
        fight.play("\n".join(f"{name} set {life} +99" for name in names)).play(fight.moves[0])
    return fight


@every_game
def test_someone_enters_on_the_gms_word_and_then_moves(game):
    fight = game.fight(more=game.foe_line("Kai", "arrives: later"))
    assert fight.status.waiting.tolist() == [False, False, True]
    assert not fight.status.out.any()
    with pytest.raises(ck.InputError, match=r"Kai is not in the fight.*Kai enter"):
        fight.play("Kai skip")
    fight.play("Kai enter\nBoss leave").auto()
    assert "Kai joins the fight" in log_of(fight)
    assert any(line.startswith("Kai ") for line in fight.lines[2:])
    assert replays(fight)


@every_game
def test_reinforcements_come_in_their_round_unless_called_off(game):
    fight = game.fight(more=game.foe_line("Wolf", "count: 2, arrives: 3"))
    assert "arrives in round 3" in fight.form.render()
    log = tough(fight.play("Wolf 2 leave"), "Ann", "Boss").log
    assert log[log.text.str.contains("joins the fight")]["round"].tolist() == [3]
    assert fight.status.waiting.to_dict() == {"Ann": False, "Boss": False, "Wolf 1": False, "Wolf 2": True}


@every_game
def test_someone_unforeseen_is_added_and_one_undo_takes_them_away(game):
    fight = game.fight()
    fight.play(fight.moves[0])
    before = fight.script
    fight.add(f"Kai: {{{game.foe}}}", side="Foes")
    assert (fight.lines[-1], fight.status.out["Kai"]) == ("Kai enter", False)
    assert fight.history.added_header.startswith("Kai:")
    assert replays(fight)
    after = fight.script
    assert fight.undo().script == before
    assert fight.redo().script == after
    with pytest.raises(ck.InputError, match="in this fight already"):
        fight.add(f"Kai: {{{game.foe}}}")
    assert fight.auto().over


def test_added_sheets_get_free_names_the_right_side_and_keep_drawn_dice_marked():
    fight = ck.fight("kobushi", "Rin: ninja\nthug: {from: thug, side: Gang}", seed=2)
    play_until(fight, lambda now: now.throws).add("thug").add("2 ghosts")
    assert fight.history.cast.names == ("Rin", "thug", "thug (2)", "ghost 1", "ghost 2")
    assert set(fight.history.now.sides[1:]) == {"Gang"}
    assert not fight.rolls.given.any()


@every_game
def test_someone_comes_back_after_the_last_blow(game):
    fight = game.fight(auto=True)
    loser = "Ann" if fight.winner == "Foes" else "Boss"
    ended = fight.script
    fight.play(f"{loser} set {game.life} 2")
    if game.system.name != "delve":
        assert "is back in the fight" in log_of(fight)
    assert not fight.over
    assert fight.moves
    assert replays(fight)
    assert fight.undo().script == ended


def test_one_who_left_enters_again_but_one_who_fell_needs_life():
    fight = ck.fight("hell", DUEL + "A leave")
    assert not fight.play("A enter").over
    with pytest.raises(ck.InputError, match="write “A set life 1”"):
        fight.play("A set life 0\nA enter")


@every_game
def test_a_change_of_side_decides_the_fight(game):
    fight = game.fight(more=game.foe_line("Mio", "notes: x"))
    assert fight.play("Mio set side party").status.side.tolist() == ["Party", "Foes", "Party"]
    assert fight.lines == ["Mio set side Party"]
    assert fight.copy().play("Boss leave").winner == "Party"
    assert replays(fight.auto())
    with pytest.raises(ck.InputError, match="Party or Foes"):
        fight.play("Mio set side Blue")


@every_game
def test_a_truce_has_no_winner_and_outlasts_a_correction(game):
    fight = game.fight().play(f"Ann truce\nAnn set {game.life} 1\nAnn tag tired")
    assert (fight.over, fight.winner, fight.status[game.life]["Ann"]) == (True, None, 1)
    assert fight.log.kind.tolist().count("end") == 1
    assert "A truce." in fight.form.render()
    with pytest.raises(ck.InputError, match="ended in a truce"):
        fight.play("Ann skip")
    assert replays(fight)


@every_game
def test_a_tag_counts_down_and_runs_out(game):
    fight = game.fight().play("Ann tag Poisoned, 2 rounds\nBoss tag горящий  # for good")
    assert fight.lines == ["Ann tag Poisoned 2", "Boss tag горящий"]
    assert "Poisoned, 2 rounds" in fight.form.render()
    tough(fight, "Ann", "Boss")
    log = fight.log
    assert log[log.text.str.contains("runs out")]["round"].tolist() == [3]
    assert fight.status.tags.tolist() == ["", "горящий"]
    assert "tags" not in fight.play("Boss untag ГОРЯЩИЙ").status
    assert replays(fight)


@pytest.mark.parametrize(
    ("line", "said"),
    [
        ("A tag", "name the tag"),
        ("A tag slow 0", "1 to 1,000 rounds"),
        ("A tag " + "x" * 500, "at most 100"),
        ("A untag slow", "has no tag “slow”"),
        ("A enter", "in the fight already"),
        ("A reveal", "not hidden"),
        ("A truce [3]", "takes no dice"),
        ("A set side A", "on that side already"),
    ],
)
def test_a_gm_line_that_makes_no_sense_says_why(line, said):
    with pytest.raises(ck.InputError, match=said):
        ck.fight("hell", DUEL + line)


def test_the_scenes_tallies_are_set():
    fight = ck.fight("hell", DUEL + "A set rating 30\nB set 視聴率 -50")
    assert fight.scene == {"rating": -20}
    assert fight.play("A set rating =-5").scene == {"rating": -5}
    assert replays(fight)


def test_a_state_is_told_in_words():
    fight = ck.fight("oeil_noir", "A: duellist\nOrc: orc\n---\nOrc set prone yes\nOrc set prone no")
    assert "The GM marks Orc as prone. The GM marks Orc as not prone." in log_of(fight)


def test_a_number_goes_to_the_spot_that_shows_it():
    fight = ck.fight("kobushi", "Rin: ninja\nOni: oni\n---\nOni set range 2")
    assert fight.status.range["Oni"] == "near"


def test_morale_waits_for_real_dice():
    fight = ck.fight("kobushi", "Rin: ninja\nThug: {from: thug, count: 2}\n---\nThug 1 morale", my_dice=True)
    fight.form.act("dice", fields={"dice": "1, 2"})
    assert fight.lines == ["Thug 1 morale [1,2]"]
    assert fight.rolls.outcome.tolist() == ["success"]


def test_the_gms_set_of_life_is_known_to_the_rules():
    fight = game_named("delve").fight(more="Cy: {hero: true, side: Party}").play("Ann set hp 0")
    assert fight.history.now.table.at_or_below(0, "down")
    assert not fight.status.out["Ann"]
    assert fight.survivors["Ann"]["hp"] == 1
    assert not fight.play("Ann set hp 14").history.now.table.at_or_below(0, "bloodied")


def test_count_one_is_the_name_itself_and_old_scripts_still_open():
    fight = ck.fight("oeil_noir", "Alric: {from: duellist, count: 1}\nOrc: orc\n---\nAlric 1 attack Orc [9]")
    assert fight.lines == ["Alric attack Orc [9]"]
    assert list(fight.survivors) == ["Alric", "Orc"]


@every_game
@pytest.mark.parametrize("seed", range(2))
def test_random_gm_lines_undo_and_replay(game, seed):
    rng, played = Random(seed), 0
    fight = game.fight("hidden: true", game.foe_line("Kai", "arrives: later"), seed=seed)
    for _ in range(60):
        before, lines = fight.history.now, gm_lines(fight.history.now)
        word = rng.choice(
            [line.split()[1] for line in lines] + list({line.split()[1]: 0 for line in lines}) * 9
        )
        with suppress(ck.InputError):
            fight.play(rng.choice([line for line in lines if line.split()[1] == word]))
            played += 1
            assert fight.undo().history.now is before
            fight.redo()
        if fight.over and rng.random() < 0.7:
            fight.undo()
        elif fight.moves:
            fight.play(rng.choice(fight.moves))
    assert played > 45
    assert replays(fight)
    assert fight.form.render()
    assert fight.players_view().render()


@every_game
def test_a_group_is_brought_in_and_shown_by_its_name(game):
    fight = game.fight(more=game.foe_line("Wolf", "count: 2, arrives: later, hidden: true"))
    fight.play("Wolf enter\nwolf reveal  # at last")
    assert fight.lines == ["Wolf 1 enter", "Wolf 2 enter", "Wolf 1 reveal", "Wolf 2 reveal"]
    assert replays(fight)
    with pytest.raises(ck.InputError, match="no fighter is called “Wolf”"):
        fight.play("Wolf truce")


@every_game
def test_one_more_like_someone_in_the_fight_needs_no_roster(game):
    fight = game.fight()
    assert '<option value="Boss">' in fight.form.gm_tools.render()
    fight.play(f"Boss set {game.life} 1").form.gm_tools.act("add", fields={"sheet": "Boss"})
    cast = fight.history.cast
    assert (cast.names[2], cast.sides[2], cast.life[2]) == ("Boss (2)", "Foes", cast.life[1])
    following = fight.play("Ann truce").next("2 Boss").history.cast
    assert following.sides == ("Party", "Foes", "Foes")


def test_a_copy_joins_the_side_of_someone_who_was_their_own():
    fight = ck.fight("shinobi", "A: brawler\nToad: giant-toad").add("Toad")
    assert fight.history.cast.sides == ("A", "Toad", "Toad")
    assert len(set(fight.play("A truce").next("A").history.cast.sides)) == 2


def test_no_dice_are_drawn_for_a_newcomer_where_the_table_throws_them():
    fight = ck.fight("samopal", "A: monk\nB: ghoul", my_dice=True)
    for bring in (fight.add, fight.next):
        for who in ("1d4 ghouls", "C: {health: 2d8}"):
            with pytest.raises(ck.InputError, match="no dice are drawn"):
                bring(who)


def test_a_tag_in_the_form_is_not_cut_short_at_a_comment():
    fight = ck.fight("hell", DUEL)
    fight.form.gm_tools.act("tag", fields={"tag": "curse #1", "rounds": "2"})
    assert fight.form.gm_tools.error
    assert not fight.lines


@pytest.mark.parametrize(("typed", "meant"), [("Partie", "Party"), ("foe", "Foes"), ("Fose", "Foes")])
def test_a_near_miss_of_a_side_makes_no_third_side(typed, meant):
    fight = game_named("samopal").fight()
    with pytest.raises(ck.InputError, match=f"no side called “{typed}”. Did you mean {meant}"):
        fight.add("Kai: monk", side=typed)
    assert fight.history.cast.names == ("Ann", "Boss")
    assert fight.add(f"Kai: {{from: monk, side: {typed}}}").history.now.sides[-1] == typed


def test_a_newcomer_may_join_a_side_or_start_one():
    fight = ck.fight("samopal", "A: {from: monk, side: Team 1}\nB: {from: ghoul, side: Team 2}")
    for name, side in zip("CDE", ("team 1", "Team 3", "Pirates"), strict=True):
        fight.add(f"{name}: monk", side=side)
    assert fight.history.now.sides[2:] == ("Team 1", "Team 3", "Pirates")


@every_game
def test_a_timed_arrival_added_after_a_comeback_leaves_the_past_alone(game):
    fight = game.fight()
    fight.play(fight.moves[0]).play("Boss leave\nBoss enter")
    lines, rounds = fight.lines, fight.history.now.round
    fight.add(game.foe_line("Kai", "arrives: 3"))
    assert (fight.lines, fight.history.now.round) == ([*lines, "Kai enter round 3"], rounds)
    assert "arrives in round 3" in fight.form.render()
    assert "Kai" not in fight.players_view().render()
    log = tough(fight, "Ann", "Boss").log
    assert log[log.text.str.contains("joins the fight")]["round"].tolist() == [3]
    assert replays(fight)


def test_only_those_who_wait_can_be_given_a_round():
    game = game_named("kobushi")
    fight = game.fight(more=game.foe_line("Wolf", "count: 2, arrives: later"))
    assert fight.play("Wolf entra en ronda 4\nWolf 2 enters in round 1").lines == [
        "Wolf 1 enter round 4",
        "Wolf 2 enter round 4",
        "Wolf 2 enter",
    ]
    for lines, said in (
        ("Boss leave\nBoss enter round 9", "yet to arrive"),
        ("Wolf 1 enter round 0", "from 1"),
    ):
        with pytest.raises(ck.InputError, match=said):
            fight.play(lines)

"""The win bar and the machine as an opponent, driven from Python."""

import json
import re

import pytest

import combatkit as ck
from combatkit.forms.odds import adviser
from tests.analysis.fights import DUELS, HELL, HELL_DUEL, HELL_OPENING, duel
from tests.analysis.meetings import refuse_to_solve


def settled(fight):
    while "data-poll" in (html := fight.form.render()):
        fight.form.adviser.act("think")
    return html


def bar(html):
    key = re.search('ck-win-key">(.*?)</div>', html)
    return re.findall("<b>(.*?)</b>", key[1]) if key else None


def test_a_solved_fight_shows_its_odds_in_the_same_paint():
    fight = ck.fight("hell", HELL_OPENING)
    assert bar(fight.form.render()) == ["…", "…"]
    html = settled(fight)
    assert bar(html) == ["64.0%", "36.0%"] and "33.8%" in html and "best play, exact" in html
    fight.form.act("play", "A charge")
    assert bar(fight.form.render()) == ["33.8%", "66.2%"] and "data-poll" not in fight.form.render()
    fight.form.act("step", "first")
    assert bar(settled(fight)) == ["46.8%", "53.2%"]


def test_old_figures_are_never_shown_for_a_new_position():
    fight = ck.fight("hell", HELL_OPENING)
    settled(fight)
    fight.play("B set charge 3")
    html = fight.form.render()
    assert bar(html) == ["…", "…"] and "33.8%" not in html
    assert bar(settled(fight))[0] == f"{fight.odds('best')['A']:.1%}"


def test_hidden_odds_are_neither_shown_nor_worked_out():
    fight = ck.fight("hell", HELL_OPENING)
    still = fight.form.static_html(), repr(fight)
    settled(fight)
    assert (fight.form.static_html(), repr(fight)) == still
    html = fight.show_odds(False).form.render()
    assert bar(html) is None and "33.8%" not in html and "data-poll" not in html


def test_a_granted_move_is_weighed_as_granted():
    fight = duel("kobushi")
    while not any("attack" in move and len(fight.moves) > 1 for move in fight.moves):
        fight.play(fight.moves[0])
    fight.form.act("grant", "advantage:true")
    html = settled(fight)
    line = re.search('data-value="([^"]*advantage)"', html)[1]
    assert f">{fight.copy().play(line).odds('best')['heroes']:.1%}<" in html


def test_forms_take_turns_and_a_deserted_one_gives_way(monkeypatch):
    monkeypatch.setattr(adviser, "_SLICE_SECONDS", 0)
    first, second = ck.fight("hell", HELL), ck.fight("hell", HELL_OPENING)
    first.form.render(), first.form.adviser.act("think")
    monkeypatch.setattr(adviser, "_DESERTED_SECONDS", 0)
    assert bar(settled(second)) == ["64.0%", "36.0%"]
    assert bar(settled(first)) == ["46.8%", "53.2%"]


def test_the_machine_plays_its_side_and_undo_returns_to_the_player():
    fight = ck.fight("hell", HELL_OPENING, seed=3).hand_over("b", "best")
    before = fight.script
    fight.play("A charge")
    assert "B attack A with Heavy Blow [" in fight.script
    assert fight.over or fight.moves[0].startswith("A counter")
    after = fight.script
    assert fight.undo().script == before
    assert fight.redo().script == after
    assert ck.fight("hell", after, my_dice=True).status.equals(fight.status)
    assert fight.undo().hand_over("B", None).play("A charge").moves[0].startswith("B attack")


def test_the_machine_leaves_the_players_dice_alone():
    fight = ck.fight("hell", "B: example-b\nA: example-a", seed=1).hand_over("B", "plain")
    assert fight.moves == ["A initiative"] and len(fight.rolls) == 1
    with pytest.raises(ck.InputError, match="nothing to undo"):
        fight.undo()
    own_dice = ck.fight("hell", HELL_OPENING, my_dice=True).hand_over("B").play("A charge")
    assert own_dice.moves == ["B check"]


@pytest.mark.parametrize("system", sorted(DUELS))
def test_sensible_tactics_on_every_side_play_as_auto_does(system):
    fight = duel(system)
    for number in range(2):
        fight.form.adviser.act("hand-over", f"{number}:sensible")
    settled(fight)
    assert fight.over and fight.script == duel(system).auto().script


def test_where_best_play_cannot_be_solved_the_machine_searches_and_says_so(monkeypatch):
    refuse_to_solve(monkeypatch)
    fight = ck.fight("hell", HELL_OPENING, seed=0).hand_over("A", "best")
    assert "A attack B with Quick Thrust" in fight.script
    assert "too big to solve for best play" in fight.form.render()


def test_searched_figures_sharpen_while_the_user_thinks(monkeypatch):
    refuse_to_solve(monkeypatch)
    monkeypatch.setattr(adviser, "_SLICE_SECONDS", 0)
    fight, errors = ck.fight("samopal", "A: monk\nB: archer"), []
    while "data-poll" in (html := fight.form.render()):
        errors += map(float, re.findall(r"±([0-9.]+)% from [^<]*sharpening", html))
        fight.form.adviser.act("think")
    assert len(set(errors)) > 1 and errors == sorted(errors, reverse=True)
    assert "sharpening" not in html and "simulated fights" in html


def test_a_policy_that_fails_is_not_left_in_charge():
    fight = ck.fight("hell", HELL_OPENING)
    with pytest.raises(ck.InputError, match="Your tactics chose"):
        fight.hand_over("A", lambda view: "charge")
    assert fight.play("A charge").moves[0].startswith("B attack")


def trying_again():
    fight = ck.fight("hell", HELL_DUEL, seed=1)
    fight.form.adviser.act("review"), settled(fight), fight.form.adviser.act("look", "3")
    assert "64.0%" in settled(fight)
    fight.form.adviser.act("retry")
    return fight


def test_a_second_try_does_not_show_its_answer_on_the_desk():
    html = settled(trying_again())
    assert "Mistake 1 of 3" in html and "64.0%" not in html and "ck-alternatives" not in html


def test_second_tries_come_back_from_a_saved_notebook():
    fight = trying_again()
    settled(fight)
    tries = fight.form.adviser._second_tries
    assert tries.check("attack B with Quick Thrust")
    tries.next()
    state = json.loads(json.dumps(fight.form.saved()))
    again = ck.fight("hell", HELL_DUEL, seed=1)
    again.form.restore(state)
    assert again.form.saved() == state
    assert "Mistake 2 of 3" in (html := settled(again)) and "1 of 3 put right" in html
    assert again.form.saved() == state


def test_a_click_on_a_swing_steps_the_fight_there():
    fight = ck.fight("hell", HELL_DUEL)
    fight.form.adviser.act("review")
    assert "3 mistakes" in settled(fight)
    fight.form.adviser.act("look", "10")
    html = settled(fight)
    assert bar(html) == ["58.3%", "41.7%"] and "Takedown<b> · played" in html

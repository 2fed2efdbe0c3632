import re

import pytest

import combatkit as ck

HEADER = "A: example-a\nB: example-b\n---\n"
A_FIRST = HEADER + "A initiative [9]\nB initiative [4]\n"


def offered(form):
    return re.findall(r'data-do="play" data-value="([^"]*)"', form.render())


def click(form, line):
    revision = re.search(r'data-revision="([^"]*)"', form.render())[1]
    return {"do": "play", "value": line, "fields": {}, "path": [], "revision": revision}


def test_every_legal_move_has_one_button():
    fight = ck.fight("hell", A_FIRST)
    assert sorted(offered(fight.form)) == sorted(fight.moves)


def test_with_several_enemies_the_buttons_are_for_the_chosen_one():
    fight = ck.fight("hell", "C: example-b\n" + A_FIRST + "C initiative [3]")
    assert "A attack C with Smile" in offered(fight.form)
    fight.form.act("target", "target:2")
    assert sorted(offered(fight.form)) == [move for move in sorted(fight.moves) if " C " not in move]


def test_a_doubled_click_plays_once():
    fight = ck.fight("hell", HEADER, seed=1)
    message = click(fight.form, "A set life +1")
    fight.form.receive(message)
    fight.form.receive(message)
    assert fight.status.life["A"] == 2


@pytest.mark.parametrize(
    "action", ["play", "dice", "step", "target", "modifier", "grant", "rule", "correct", "tab", "retry"]
)
@pytest.mark.parametrize("value", ["", "x:", ":9" * 5000, "²", "target:-1", "\0"])
def test_nonsense_from_the_browser_leaves_a_usable_fight(action, value):
    fight = ck.fight("hell", A_FIRST)
    before = fight.script
    fight.form.act(action, value, {"line": value, "dice": value, "who": value})
    assert fight.script == before
    assert sorted(offered(fight.form)) == sorted(fight.moves)


@pytest.mark.parametrize("typed", ["4,4", "[4 4]", "８", "=8"])
def test_typed_dice(typed):
    fight = ck.fight("hell", HEADER)
    fight.form.act("dice", fields={"dice": typed})
    assert fight.rolls[["total", "given"]].values.tolist() == [[8, True]]


def test_typed_dice_cannot_carry_other_lines():
    fight = ck.fight("hell", HEADER)
    fight.form.act("dice", fields={"dice": "8]\nB leave\n> ["})
    assert "is not dice" in fight.form.error
    assert len(fight.rolls) == 0


def test_the_gms_tools():
    fight = ck.fight("hell", A_FIRST + "A attack B with Smile\nB pass")
    fight.form.gm_tools.act("track", "track:charge")
    fight.form.gm_tools.act("set", fields={"amount": "+1"})
    fight.form.act("modifier", "modifier:2")
    fight.form.act("dice", fields={"dice": "4"})
    assert fight.rolls.total.iloc[-1] == 7


def test_a_grant_goes_on_the_moves_that_can_take_it():
    fight = ck.fight("kobushi", "N: {health: 9}\nOni: {adversary: true, health: 9, damage: 1}")
    fight.form.act("grant", "advantage:true")
    assert {"N attack Oni with unarmed advantage", "N wait"} <= set(offered(fight.form))
    assert "75.0%" in fight.form.render()


def test_the_target_at_first_is_one_in_reach():
    foe = "{adversary: true, health: 9, damage: 1, range: %s}"
    fight = ck.fight("kobushi", f"N: {{health: 9}}\nFar: {foe % 'far'}\nClose: {foe % 'adjacent'}")
    assert "N attack Close with unarmed" in offered(fight.form)


def test_healing_is_on_offer_whoever_the_target_is():
    fight = ck.fight("samopal", "C: {miracles: {Mend: {heal: 2}}, prepared: Mend}\nG: {count: 2}")
    assert "C cast C with Mend" in offered(fight.form)


def test_the_log_is_copied_for_a_forum():
    fight = ck.fight("hell", A_FIRST)
    assert fight.form.copier.act("export", "BBCode").text == fight.bbcode()
    assert fight.form.copier.act("export", "Markdown", {"part": "round 1"}).text == fight.markdown(round=1)


def test_a_long_log_is_copied_piece_by_piece():
    fight = ck.fight("samopal", "A: monk\nB: ogre", seed=1, auto=True)
    copier, pieces = fight.form.copier, fight.discord()
    assert copier.act("export", "Discord").text == pieces[0]
    assert copier.render().count('data-do="piece"') == len(pieces) > 1
    assert copier.act("piece", "2").text == pieces[1]


@pytest.mark.parametrize("action", ["who", "track", "word", "set", "tag", "untag", "line", "add"])
@pytest.mark.parametrize("value", ["", "x:", ":9" * 5000, "1\nB leave"])
def test_nonsense_in_the_gms_tools_changes_nothing(action, value):
    fight = ck.fight("hell", A_FIRST)
    before = fight.script
    fight.form.gm_tools.act(
        action, value, dict.fromkeys(("amount", "rounds", "line", "sheet", "count"), value)
    )
    assert fight.form.render()
    assert fight.script == before


def test_the_chosen_fighter_stays_chosen_through_the_last_blow_and_undo():
    fight = ck.fight("hell", A_FIRST)
    tools = fight.form.gm_tools
    tools.act("who", "who:B")
    tools.act("set", fields={"amount": "0"})
    fight.form.act("undo")
    assert '<option value="B" selected>' in tools.render()
    tools.act("set", fields={"amount": "3"})
    assert fight.lines[-1] == "B set life 3"


def test_the_gm_changes_the_cast_by_clicking():
    roster = {"Rin": {"health": 9}, "Kappa": {"adversary": True, "health": 4, "damage": 1, "courage": 7}}
    fight = ck.fight("kobushi", "Rin:\nOni: oni", roster=roster)
    tools = fight.form.gm_tools
    assert '<option value="Kappa">' in tools.render()
    tools.act("add", fields={"sheet": "Kappa", "name": "", "count": "2", "hidden": "true"})
    tools.act("who", "who:Kappa 2")
    tools.act("word", "morale", {"dice": "1 1"})
    tools.act("tag", fields={"tag": "wet", "rounds": "3"})
    tools.act("untag", "wet")
    tools.act("word", "reveal")
    tools.act("track", "track::side")
    tools.act("set", fields={"amount": "heroes"})
    tools.act("word", "truce")
    words = ["enter", "morale [1,1]", "tag wet 3", "untag wet", "reveal", "set side heroes", "truce"]
    assert fight.lines == ["Kappa 1 enter", *(f"Kappa 2 {each}" for each in words)]


def correct(fight, label, number, **fields):
    """Clicks that one of the log's pencils, and submits the correction."""
    place = re.findall(rf'aria-label="{label}"[^>]*data-value="(\d+)"', fight.form.render())[number]
    fight.form.act("correct", place)
    assert "Correct line" in fight.form.render()
    return fight.form.receive({"do": "change", "value": "", "fields": fields, "path": ["correction"]})[0]


def test_a_die_and_a_move_are_corrected_from_the_log():
    fight = ck.fight("hell", A_FIRST + "A attack B with Smile [9]\nB counter with Side Sweep [9]")
    assert not correct(fight, "Correct these dice", 2, dice="13")
    assert correct(fight, "Correct these dice", 2, dice="1, 2")
    assert (fight.winner, fight.set_aside[0]) == ("B", "B counter with Side Sweep [9]")
    assert "set aside" in fight.form.render()
    assert correct(fight, "Correct this line", 0, words="A charge", dice="1, 2")
    assert fight.lines[2:] == ["A charge"]
    assert "Correct line" not in fight.form.render()
    fight.form.act("discard")
    assert fight.set_aside == []
    assert fight.undo().set_aside


def test_one_thing_is_marked_as_next_and_a_gm_line_does_not_move_the_page():
    fight = ck.fight("hell", A_FIRST)
    (at_first,) = re.findall(r'data-next="([^"]*)"', fight.form.render())
    assert f'data-next="{at_first}"' in fight.play("A tag slow").form.render()
    (at_roll,) = re.findall(r'data-next="([^"]*)"', fight.play("A attack B with Smile\nB pass").form.render())
    assert at_roll != at_first


def test_the_review_leads_to_second_tries():
    fight = ck.fight("hell", A_FIRST + "A charge")
    adviser = fight.form.adviser
    adviser.act("review")
    while "data-poll" in fight.form.render():
        adviser.act("think")
    assert "Learn from your mistakes" in fight.form.render()
    adviser.act("retry")
    assert "Find a better one" in fight.form.render()
    assert "64.0%" not in fight.form.render()
    assert "Find a better one" in repr(fight.mistakes())


def test_stepping_goes_roll_by_roll_and_changes_nothing():
    fight = ck.fight("hell", A_FIRST + "A attack B with Smile [3]")
    fight.form.act("step", "first")
    fight.form.act("step", "next")
    assert "after roll 1 of 3" in fight.form.render()
    assert (fight.winner, offered(fight.form)) == ("B", [])


def test_saved_output_holds_the_log_and_what_comes_next():
    fight = ck.fight("hell", A_FIRST + "> <b>Hush</b>")
    bundle = fight._repr_mimebundle_()
    assert "&lt;b&gt;Hush" in bundle["text/html"]
    for shown in (bundle["text/html"], bundle["text/plain"]):
        assert "The order of play is A, then B" in shown
        assert "A attack B with Smile" in shown


def test_a_check_that_must_clear_its_risk_says_so():
    climb = "A attack B with Smile [6]\nB counter with Side Sweep [7]\nA counter with Aerial Assault [12]\n"
    fight = ck.fight("hell", A_FIRST + climb + "B set charge 3\nB counter with Chain Slash [9]\n")
    assert "needs 8 or more, to clear risk 7" in repr(fight.play("A counter with Wolf Fang Barrage\nB pass"))

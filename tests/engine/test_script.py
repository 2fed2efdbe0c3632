import pytest

import combatkit as ck

HEADER = "A: example-a\nB: example-b\n---\n"
A_FIRST = HEADER + "A initiative [9]\nB initiative [4]\n"
DUEL = (
    HEADER
    + """A initiative [8]
B initiative [5]
A charge
B attack A with 重打 [6]
A counter with Ki Blast [8]
B counter with スープレックス [12]
A counter with 押し倒し [5]
"""
)


def refusal(text, **options):
    with pytest.raises(ck.InputError) as caught:
        ck.fight("hell", text, **options)
    return str(caught.value)


@pytest.mark.parametrize(
    "line",
    [
        "a ATTACKS b WITH smile [3,4]",
        "Ａ　ａｔｔａｃｋ　Ｂ　ｗｉｔｈ　微笑み　【３，４】",
        "  A attack B with Smile[3, 4]# a comment [9]",
        "A\tattack B with Smile [ 3 4 ]\r",
        "A 攻撃 B with 微笑み [3、4]",
    ],
)
def test_spelling_makes_no_difference(line):
    clean = ck.fight("hell", A_FIRST + "A attack B with Smile [3,4]")
    assert ck.fight("hell", A_FIRST + line).script == clean.script


@pytest.mark.parametrize(
    ("line", "said"),
    [
        ("C charge", "no fighter is called “C”"),
        ("A chrage", "Did you mean charge?"),
        ("A", "a move is missing"),
        ("A attack Z with Smile", "no fighter is called"),
        ("A attack B with Smiel", "Did you mean Smile?"),
        ("A attack B", "Say what to attack with (H4)"),
        ("A attack with Smile", "Say whom to attack"),
        ("A attack B with Smile 7", "square brackets: [7]"),
        ("A attack B with Smile [7", "dice are written"),
        ("A attack B with Smile [13]", "cannot come to 13"),
        ("A attack B with Smile [7,1]", "7"),
        ("A attack B with Smile [1,1,1]", "A's check"),
        ("A attack B with Smile [=13]", "cannot give a total of 13"),
        ("A charge [4]", "causes no roll"),
        ("A charge +1", "causes no roll"),
        ("A skip [4]", "causes no roll"),
        ("A charge twice", "is not understood"),
        ("B charge", "it is not B's move"),
        ("A check [7]", "no check roll is due"),
        ("A counter with Smile", "H9"),
        ("A pass", "none is on offer"),
        ("A set chrage 2", "Did you mean charge?"),
        ("A set charge lots", "needs a number"),
    ],
)
def test_a_slip_names_its_line_and_cause(line, said):
    message = refusal(A_FIRST + line)
    assert message.startswith(f"Line 6, “{line}”: ")
    assert said in message


def test_an_illegal_move_lists_the_legal_ones():
    assert "“A attack B with Quick Thrust”" in refusal(A_FIRST + "B charge")


def test_bad_dice_are_blamed_on_their_own_line():
    assert refusal(A_FIRST + "A attack B with Smile [1]\nB block\nB counter with Side Sweep").startswith(
        "Line 6,"
    )


def test_a_block_takes_no_dice():
    assert "takes no dice" in refusal(A_FIRST + "A attack B with Smile\nB block [7]")


def test_no_move_follows_the_end():
    assert "B has won" in refusal(DUEL + "B charge")
    assert ck.fight("hell", DUEL + "> Roll credits.").log.text.iloc[-1] == "Roll credits."


def test_a_refusal_changes_nothing():
    fight = ck.fight("hell", A_FIRST)
    before = fight.script
    with pytest.raises(ck.InputError, match="Line 2"):
        fight.play("A charge\nB charge")
    assert fight.script == before


def test_dice_that_no_line_gives_come_from_the_seed_and_say_so():
    first, again = (ck.fight("hell", HEADER + "A initiative\nB initiative [2]", seed=7) for _ in range(2))
    assert first.script == again.script
    assert first.rolls.given.tolist() == [False, True]
    assert "[seed 7]" in repr(first)
    assert len({ck.fight("hell", HEADER, seed=seed, auto=True).script for seed in range(5)}) > 1


def test_a_refusal_says_when_it_follows_from_drawn_dice():
    assert "drawn from seed 3" in refusal(HEADER + "A counter with Smile", seed=3)


def test_my_dice_draws_none():
    assert "A's initiative needs your dice" in refusal(HEADER + "A charge", my_dice=True)
    assert "Choose one" in refusal(HEADER, my_dice=True, auto=True)


def test_a_header_alone_waits_for_its_first_roll():
    fight = ck.fight("hell", "A: example-a\nB: example-b")
    assert (fight.moves, len(fight.rolls), fight.over, fight.winner) == (["A initiative"], 0, False, None)


def test_a_gm_line_applies_after_dice_already_given():
    fight = ck.fight("hell", A_FIRST + "A attack B with Smile [6]\nA set charge 3")
    assert fight.rolls.total.iloc[-1] == 6


def test_a_gm_line_applies_before_dice_still_to_come():
    fight = ck.fight("hell", A_FIRST + "A attack B with Smile\nA set charge +9\nA check [6]")
    assert fight.rolls.total.iloc[-1] == 9


def test_the_gms_plus_waits_for_its_roll_and_lasts_for_that_one():
    fight = ck.fight("hell", A_FIRST + "A attack B with Smile +2")
    for each in (fight, ck.fight("hell", fight.script)):
        each.play("A check -1 [6]\nB counter with Side Sweep [8]")
        assert each.rolls.total.tolist()[-2:] == [7, 8]


def test_narration_follows_the_roll_of_the_line_before_it():
    log = ck.fight("hell", A_FIRST + "A attack B with Smile [6]\n> Ouch # really").log
    assert log.kind.tolist()[-2:] == ["roll", "narration"]
    assert log.text.iloc[-1] == "Ouch # really"


def test_undo_takes_back_a_line_at_a_time_and_redo_restores_it():
    fight = ck.fight("hell", DUEL)
    whole, lines = fight.script, DUEL.splitlines()
    for kept in range(len(lines) - 1, 2, -1):
        assert fight.undo().script == ck.fight("hell", "\n".join(lines[:kept])).script
    with pytest.raises(ck.InputError, match="nothing to undo"):
        fight.undo()
    for _ in range(7):
        fight.redo()
    assert fight.script == whole


def test_a_new_line_forgets_what_was_undone():
    fight = ck.fight("hell", DUEL).undo().play("A counter with Wolf Fang Barrage")
    with pytest.raises(ck.InputError, match="nothing to redo"):
        fight.redo()


def test_a_copy_goes_its_own_way():
    fight = ck.fight("hell", A_FIRST)
    assert fight.copy().auto().over
    assert not fight.over


def test_the_rolls_table_has_empty_cells_where_there_is_nothing_to_pass():
    rolls = ck.fight("hell", A_FIRST + "A attack B with Smile [2,4]").rolls
    assert rolls.target.isna().tolist() == rolls.outcome.isna().tolist() == [True, True, False]
    assert rolls.iloc[-1].tolist() == [1, "A", "check", [2, 4], 6, 5, "success", True, "H8"]


def test_a_fight_that_cannot_end_is_a_draw_and_replays_as_one():
    fight = ck.fight(
        "hell", "A: {from: example-a, life: 9999}\nB: {from: example-b, life: 9999}", seed=1, auto=True
    )
    assert (fight.over, fight.winner) == (True, None)
    assert ck.fight("hell", fight.script, my_dice=True).over


def test_a_draw_is_called_at_the_end_of_the_last_round():
    armoured = "{from: orc, protection: 99}"
    fight = ck.fight("oeil_noir", f"A: {armoured}\nB: {armoured}", seed=1).auto("plain")
    assert (fight.log["round"].max(), fight.winner) == (1000, None)
    assert "(a draw)" in repr(fight.undo().simulate(2, tactics="plain"))


def test_a_fight_too_long_to_record_is_refused_and_is_no_draw(monkeypatch):
    monkeypatch.setattr("combatkit.engine.limits.RECORDED_ACTIONS", 20)
    fight = ck.fight("hell", "A: {from: example-a, life: 99}\nB: {from: example-b, life: 99}")
    with pytest.raises(ck.InputError, match="too long to record"):
        fight.auto()
    assert len(fight.rolls) == 0


def test_undoing_a_block_does_not_part_a_move_from_its_dice():
    fight = ck.fight("hell", A_FIRST + "A attack B with Smile [9]\nB block")
    assert fight.undo().script == ck.fight("hell", A_FIRST).script
    assert fight.redo().script.endswith("A attack B with Smile [9]\nB block\n")


@pytest.mark.parametrize(("dice", "shown"), [("[=11]", "11"), ("[8]", "2d6+3 with dice of 8 = 11")])
def test_flat_damage_is_no_part_of_the_dice(dice, shown):
    header = "A: {health: 9, weapons: {axe: 2d6+3}}\nB: oni\n---\n"
    fight = ck.fight("kobushi", f"{header}A attack B [19]\nA damage {dice}")
    assert fight.rolls.dice.iloc[-1] == [8]
    assert f"with axe: {shown} " in " ".join(fight.log.text)

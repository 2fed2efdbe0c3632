import IPython
import numpy as np
import pytest
from IPython.core.completer import provisionalcompleter
from IPython.utils.capture import capture_output

import combatkit as ck
from combatkit import messages

DUEL = """%%fight hell --as duel
A: {from: example-a, charge: 2}
B: example-b
---
A initiative [9]
B initiative [4]
"""


def run(shell, cell):
    with capture_output():
        result = shell.run_cell(cell)
    result.raise_error()
    return shell.user_ns.get("r")


def refusal(shell, cell):
    with capture_output() as captured:
        result = shell.run_cell(cell)
    assert isinstance(result.error_in_exec, ck.InputError)
    assert "Traceback" not in captured.stdout
    return captured.stdout


def offered(shell, text):
    with provisionalcompleter():
        return [text[: each.start] + each.text for each in shell.Completer.completions(text, len(text))]


@pytest.mark.parametrize(
    "cell",
    [
        "r = %roll 2d6+1 --dice 4,4",
        "r = %roll --dice [4, 4] 2d6 + 1",
        "r = %roll 2d6--1 --dice=4 4 # --",
        "r = %roll 2d6[a --b]+1 —dice 4,4",
        "r = ％roll\u3000２ｄ６＋１\u3000－－ｄｉｃｅ\u3000４，４",
    ],
)
def test_roll_takes_dice_as_people_type_them(shell, cell):
    assert run(shell, cell).total == 9


def test_a_seed_repeats_a_roll(shell):
    assert run(shell, "r = %roll 9d100 --seed 7").total == ck.roll("9d100", seed=7).total


@pytest.mark.parametrize(
    ("cell", "said"),
    [
        ("%roll 2d6 --sede 3", "Did you mean --seed?"),
        ("%roll 2d6 --seed x", "whole number"),
        ("%roll 2d6 --dice", "needs a value"),
        ("%roll 2d6?", "?"),
        ("%roll 2d6+{len('a')}", "len"),
        ("%roll 2d6+charge", "charge = 2"),
        ("%fight", "hell"),
        ("%fight hel", "Did you mean hell?"),
        ("%%fight hell --as 2x\nA: example-a", "--as needs"),
        (DUEL + "B charge", "Line 7, “B charge”"),
    ],
)
def test_a_slip_gets_one_message_and_no_traceback(shell, cell, said):
    assert said in refusal(shell, cell)


def test_names_come_from_the_notebook_before_the_fight(shell):
    run(shell, DUEL)
    assert "A's charge in the fight" in repr(run(shell, "r = %roll 1d6+charge --dice 1"))
    assert run(shell, "r = %roll charge + B.チャージ + b.hp").total == 3
    shell.user_ns["charge"] = np.int64(-1)
    assert run(shell, "r = %roll charge + A.charge").total == 1
    assert "No fighter" in refusal(shell, "%roll C.charge")


def test_names_follow_the_fight_as_it_is_played(shell):
    run(shell, DUEL)
    run(shell, "duel.play('A charge')")
    assert run(shell, "r = %roll charge").total == 0
    run(shell, "duel.auto()")
    assert "say whose charge" in refusal(shell, "%roll charge")


def test_a_function_sees_its_own_names_and_the_notebooks(shell):
    assert run(shell, "far = 3\ndef f(near):\n    x = %roll near+far\n    return x\nr = f(2)").total == 5


def test_every_roll_in_a_cell_is_shown_once(shell):
    with capture_output() as captured:
        last = shell.run_cell("%roll 101\nkept = %roll 102\nfor _ in 'ab':\n    %roll 103\n%roll 104")
    assert [output.data["text/plain"][:3] for output in captured.outputs] == ["101", "103", "103"]
    assert last.result.total == 104


def test_strings_are_not_mended(shell):
    assert run(shell, 'r = """\n％roll\u30002d6?\n"""') == "\n％roll\u30002d6?\n"


def test_a_refused_cell_keeps_the_fight_in_its_variable(shell):
    run(shell, DUEL)
    before = shell.user_ns["duel"]
    refusal(shell, DUEL + "B charge")
    assert shell.user_ns["duel"] is before


def test_the_starter_cell_runs(shell):
    run(shell, "%fight hell --as duel")
    run(shell, shell.rl_next_input.replace("%%", "％％").replace("fight ", "fight\u3000"))
    assert shell.user_ns["duel"].moves == ["A initiative"]


def test_reloading_leaves_one_of_everything(shell):
    def hooks():
        return [
            len(each)
            for each in (
                shell.input_transformers_cleanup,
                shell.ast_transformers,
                shell.Completer.custom_matchers,
            )
        ]

    run(shell, DUEL)
    before = hooks()
    run(shell, "%reload_ext combatkit\n%reload_ext combatkit")
    assert hooks() == before
    assert run(shell, "duel.play('A charge')\nr = %roll A.charge").total == 3


needs_completion = pytest.mark.skipif(IPython.version_info < (8, 6), reason="Tab needs IPython 8.6")


@needs_completion
@pytest.mark.parametrize(
    ("typed", "rest"),
    [
        ("%%fight he", "ll"),
        ("%%fight hell --my", "-dice"),
        ("%rules hell lad", "der"),
        ("%drill hell --que", "stions"),
        ("%language j", "a"),
        ("%%fight hell\nA: exam", "ple-a"),
        ("%%fight hell\nA: {from: example-a, cha", "rge"),
        ("%%fight hell\nA: {abilities: [{name: Ki B", "last"),
        ("%%fight hell\nAlice: example-a\nB: example-b\n---\nAl", "ice"),
        (DUEL, "A charge"),
        (DUEL + "A att", "ack B with Smile"),
        (DUEL + "A attack B with Quick T", "hrust"),
        (DUEL + "A attack B with 微", "笑み"),
        (DUEL + "A attack B with Smile [7]\nB bl", "ock"),
        (DUEL + "B set ch", "arge"),
    ],
)
def test_tab_completes(shell, typed, rest):
    assert typed + rest in offered(shell, typed)


@needs_completion
def test_tab_offers_only_the_legal_abilities(shell):
    typed = DUEL + "A attack B with Smile [7]\nB counter with "
    assert offered(shell, typed) == [typed + "Side Sweep", typed + "Flying Kick"]


def test_any_fighter_can_be_named_in_a_roll(shell):
    run(shell, "%%fight samopal\n007: {strength: 1}\nO'Hara: {strength: 2}\nG: {count: 2, strength: 4}")
    assert run(shell, "r = %roll _007.strength + O_Hara.strength + G_2.strength").total == 7
    assert "Did you mean O_Hara?" in refusal(shell, "%roll OHara.strength")


def test_a_comment_may_hold_dashes(shell):
    assert "go --fast" in repr(run(shell, "r = %roll 2d6 # go --fast"))


@pytest.mark.parametrize("cell", [DUEL[1:], "# My fight\n" + DUEL, DUEL.replace("---", "--")])
def test_a_fight_that_starts_a_little_wrong_is_played(shell, cell):
    run(shell, cell)
    assert "A charge" in shell.user_ns["duel"].moves


@pytest.mark.parametrize("seed", ["{s}", "$s", "{ s * 2 - s }"])
def test_a_loop_can_give_the_seed(shell, seed):
    totals = run(
        shell, f"def f(s, n=9):\n    x = %roll {{n}}d100 --seed {seed}\n    return x.total\nr = [f(1), f(2)]"
    )
    assert totals == [ck.roll("9d100", seed=s).total for s in (1, 2)]


def test_variables_reach_every_magic(shell):
    shell.user_ns.update(game="hell", s=5)
    assert run(shell, "r = %drill {game} --seed {s} --rules H8, H10 --questions $s").saved() == (
        ck.drill("hell", 5, "H8,H10", 5).saved()
    )
    assert run(shell, "%%fight $game --seed {s} --as r\nA: example-a\nB: example-b").seed == 5
    assert "nobody" in refusal(shell, "%roll 2d6 --seed {nobody}")


def test_the_machine_takes_a_side_whose_name_is_never_run(shell):
    cell = (
        """%%fight hell --as r --machine "{1/0}:plain"\nA: {from: example-a, side: "{1/0}"}\nB: example-b"""
    )
    assert run(shell, cell).moves == ["B initiative"]
    assert "plian" in refusal(shell, DUEL.replace("--as", "--machine B:plian --as"))


def test_language_chooses_and_tells(shell, monkeypatch):
    monkeypatch.setattr(messages, "_chosen", "en")
    assert run(shell, "％language　日本語\nr = %language") == "ja"
    assert "en, ja, ru, es, fr" in refusal(shell, "%language en\n%language tlh")

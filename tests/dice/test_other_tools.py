"""What players type in BCDice, Cocofolia, Roll20, Foundry, Avrae and Rollem."""

import re
import subprocess
import sys
from fractions import Fraction
from pathlib import Path

import pytest
import yaml

import combatkit as ck
from combatkit.dice import formula

CASES = yaml.safe_load((Path(__file__).parents[1] / "inputs/dice.yaml").read_text("utf-8"))
NAMES = {"n": 2, "charge": 2, "hit points": 7, "check": "JD7+n,3"}


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["text"])
def test_each_row(case):
    text, names = case["text"], case.get("names")
    if "refused" in case:
        for ask in (ck.roll, ck.odds):
            with pytest.raises(ck.InputError) as refusal:
                ask(text, names)
            assert all(words in str(refusal.value) for words in case["refused"])
        return
    result, odds = ck.roll(text, names, dice=case.get("dice")), ck.odds(text, names)
    assert (list(result.totals), result.passed) == (case["totals"], case.get("passed"))
    assert all(odds.chance_of(total) for total in result.totals)
    assert all(each._repr_html_() and repr(each) for each in (result, odds))


@pytest.mark.parametrize(
    ("text", "faces", "totals"),
    [
        ("2d6+{hit points}", [1, 1], (9,)),
        ("{n}d6", [1, 2], (3,)),
        ("2B6+1B4>=3+1", [4, 3, 4], (2,)),
        ("3b6<>2", [2, 1, 3], (2,)),
        ("1B20>19", [20], (1,)),
        ("x2 S1D6", [1, 2], (1, 2)),
        ("Srepeat2 1D6", [1, 2], (1, 2)),
        ("2 # 1d6", [1, 2], (1, 2)),
        ("3D6/2C+1", [1, 3, 5], (6,)),
        ("3D6/2F", [1, 3, 5], (4,)),
        ("-1d6/4R", [6], (-1,)),
        ("3D6MIN+1", [2, 6, 3], (3,)),
        ("D66A+D66D+D66N", [6, 1, 1, 2, 5, 3], (16 + 21 + 53,)),
        ("(n)d66", [1, 2, 3, 4], (46,)),
        ("2d(66)", [60, 7], (67,)),
        ("min(1d8,1d6,3)", [7, 5], (3,)),
        ("max(1,2)", [], (2,)),
        ("{1d8,1d6,1d4}dl1", [1, 5, 4], (9,)),
        ("{1d8,1d6}", [1, 5], (6,)),
        ("floor(1d6/2*3)", [5], (7,)),
        ("ceil(1d6/4+1d6/4)", [1, 1], (1,)),
        ("round(1d6/2)", [3], (2,)),
        ("ceil((3/2)d6/2)", [5], (3,)),
        ("abs(1d4-1d6)", [1, 6], (5,)),
        ("2d6!!kl1", [6, 6, 6, 1, 2], (7,)),
        ("1d6!p", [6, 6, 1], (11,)),
        ("4d6kh(n)", [1, 2, 3, 4], (7,)),
        ("1d6e>=(n+3)", [5, 1], (6,)),
        ("2d6+1d4+1 [4, 4, 2] ouch", None, (11,)),
        ("２Ｄ６【４、５】", None, (9,)),
        ("x2 1d6 [1,2]", None, (1, 2)),
        ("2d6[fire][3,3]", None, (6,)),
        ("6d10 >= 8", [1] * 6, (6,)),
        ("4d6>=14", [1] * 4, (4,)),
    ],
)
def test_their_relatives(text, faces, totals):
    assert ck.roll(text, NAMES, dice=faces).totals == totals


@pytest.mark.parametrize(
    ("text", "comment"),
    [
        ("2D6>=7　命中判定", "命中判定"),
        ("1d20+5 to hit vs goblin", "to hit vs goblin"),
        ("2d6 《学生》", "《学生》"),
        ("1d20 (save, DC 15)", "(save, DC 15)"),
        ("JD7,3 気功弾", "気功弾"),
        ("3B6>=4 射撃", "射撃"),
    ],
)
def test_a_comment_is_shown_as_one(text, comment):
    assert repr(ck.roll(text)).splitlines()[0].endswith(f" # {comment}")


@pytest.mark.parametrize(
    ("text", "advice"),
    [
        ("2d6 with charge", "2d6+charge"),
        ("2d6 fire 1d4", "Put +"),
        ("2d6 ダメージ1D6", "Put +"),
        ("2d6 fire+3", "Put +"),
        ("2d6 plus 3", "Put +"),
        ("2d6 x2", "Put +"),
        ("2d6 3 goblins", "Put +"),
        ("2d6 attack [4,4]", "Put +"),
        ("2d6 {n}", "Put +"),
        ("3D6 MAX", "no spaces"),
        ("1d20+5 adv", "2d20kh1"),
        ("2d6#3", "x3 2d6"),
        ("3B6", "3B6>=4"),
        ("1D66", "write D66"),
        ("2d66kh1", "no modifiers"),
        ("2d20kh1cs>19+5", "2d20kh1;"),
        ("(n+2)d10>=8", "(n+2)d10 >= 8"),
        ("2d20-h", "2d20dh1"),
        ("{4d6}kh3", "4d6kh3"),
        ("{1d8,1d6}>5", "leave a space"),
        ("max(3d6)", "3d6kh1"),
        ("4d6kh(1d4)", "no dice"),
        ("4d6kh(-1)", "0 or more"),
        ("JD7+1d4", "no dice"),
        ("2d6 [7]", "cannot show 7"),
        ("2d6 [=7]", "[4,4,1]"),
        ("1d6[3]+1d4[2]", "one bracket"),
        ("/r 2d6", "chat program"),
    ],
)
def test_doubtful_text_is_refused_with_the_right_spelling(text, advice):
    with pytest.raises(ck.InputError, match=re.escape(advice)):
        ck.roll(text, NAMES)


@pytest.mark.parametrize(
    ("text", "faces", "outcome"),
    [
        ("JD7+1,3", [1, 2], "fumble"),
        ("JD7+1,3", [1, 4], "failure"),
        ("JD7#3+1", [2, 4], "success"),
        ("JD5+9", [1, 1], "fumble"),
        ("JD5+9,0", [1, 1], "fumble"),
        ("JD20-9,15", [6, 6], "critical"),
        ("JD20+1", [5, 6], "success"),
        ("JD2", [2, 2], "failure"),
        ("Sjd(5+n)+{charge}-1,3 気功弾", [2, 4], "success"),
        ("check", [2, 3], "success"),
    ],
)
def test_the_judge_command(text, faces, outcome):
    assert ck.roll(text, NAMES, dice=faces).outcome == outcome


def test_the_odds_of_a_command_count_its_fumbles_and_criticals():
    generous, hopeless = ck.odds("JD5+3#6 vs JD12-5")
    assert (generous.chance, hopeless.chance) == (Fraction(21, 36), Fraction(1, 36))
    assert "critical 2.8%, fumble 41.7%" in repr(generous)


def test_given_faces_leave_nothing_to_chance():
    assert (ck.odds("2d6+1 [4,4] >= 9").totals, ck.odds("2d6 >= 9 [4,4]").chance) == ([9], 0)
    with pytest.raises(ck.InputError, match="given twice"):
        ck.roll("2d6 [4,4]", dice=[1, 1])


@pytest.mark.parametrize(
    "text",
    ["2D66S", "2d(66)", "1B6>=4", "ceil(3d6/2)", "3d6/2U", "{1d8,1d6}kh1", "2d6!!", "1d6!p", "2d6mi(-1)"],
)
def test_a_sheet_keeps_the_meaning_of_its_dice(text):
    assert formula(str(formula(text))).chances() == formula(text).chances()


@pytest.mark.parametrize("text", ["1d8 ranged", "2d6 [4,4]", "2#1d6"])
def test_a_sheet_drops_no_part_of_its_dice(text):
    with pytest.raises(ck.InputError, match="Only dice and numbers"):
        formula(text)


def test_names_inside_figures_cannot_exhaust_the_stack():
    names = {f"n{n}": "(" * 45 + f"1d6kh(n{n + 1})" + ")" * 45 for n in range(60)}
    with pytest.raises(ck.InputError, match="nested at most"):
        ck.roll("n0", names)


def test_plain_dice_load_no_game():
    program = "import sys, combatkit as ck; ck.roll('max(2d6,4) hit'); assert 'pydantic' not in sys.modules"
    assert subprocess.run([sys.executable, "-c", program]).returncode == 0


@pytest.mark.parametrize("text", ["2D666", "1+11d666"])
def test_several_d666_are_as_unclear_as_one(text):
    with pytest.raises(ck.InputError, match="disagree on d666"):
        ck.roll(text)

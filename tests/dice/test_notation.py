"""Each row of the notation, rolled with given faces."""

import pytest

from combatkit.dice import roll
from combatkit.errors import InputError

TOTALS = [
    *[(text, [3, 4], 7) for text in ("2d6", "2D6", "2к6", "2К6", "2д6", "2W6", "２ｄ６", "2d", " 2d6 ")],
    ("d20", [17], 17),
    ("1D+4", [6], 10),
    ("d%", [100], 100),
    ("4dF", [-1, 0, 1, 1], 1),
    ("dFro1", [1, -1], -1),
    ("2dFcs>=0", [0, -1], 1),
    ("D66", [3, 5], 35),
    ("d66+1", [6, 6], 67),
    ("1d66", [7], 7),
    ("1d666", [600], 600),
    ("0d6", [], 0),
    ("2 + 3 * 4", [], 14),
    ("(2+3)×4 − 1", [], 19),
    ("１＋２\u3000＊３", [], 7),
    ("10-2-3", [], 5),
    ("7/2*2", [], 6),
    ("-7/2", [], -4),
    ("0-7/2", [], -3),
    ("1d20+-5", [3], -2),
    ("-1d6", [2], -2),
    ("(1+1)d6", [1, 2], 3),
    ("(1d4)d6", [2, 6, 5], 11),
    ("(D66)d1", [1, 1] + [1] * 11, 11),
    ("4d6kh3", [1, 5, 3, 6], 14),
    ("4d6k3", [1, 5, 3, 6], 14),
    ("4d6KL1", [2, 5, 3, 6], 2),
    ("4d6dh1", [1, 5, 3, 6], 9),
    ("4d6dl", [1, 5, 3, 6], 14),
    ("2d20kh", [4, 18], 18),
    ("2d20k", [4, 18], 18),
    ("2d6dl5", [4, 1], 0),
    ("2d6!", [6, 2, 6, 1], 15),
    ("2d6e5", [5, 6, 1], 12),
    ("2d6e>=5", [5, 6, 5, 1, 2], 19),
    ("1d6!+1d20", [6, 20, 1], 27),
    ("2d6ro1", [1, 4, 1], 5),
    ("2d6rr<3", [1, 3, 2, 1, 6], 9),
    ("2dFro-1", [-1, 1, 0], 1),
    *[(text, [1, 4], 6) for text in ("2d6mi2", "2d6min2")],
    *[(text, [6, 4], 9) for text in ("2d6ma5", "2d6max5")],
    ("5d10cs>=7", [7, 6, 10, 1, 8], 3),
    ("3d6cs6", [6, 6, 5], 2),
    ("2d6[fire]+3[bonus] # note + 5", [1, 2], 6),
    ("2d6 [a # b] + (1)【火】", [1, 2], 4),
    ("2d6kh1!", [6, 2, 3], 9),
    ("2d6!kh1", [6, 2, 3], 6),
    ("1d6ro1mi3", [1, 5], 5),
    ("1d6mi3ro1", [1], 3),
    # Faults that other dice tools have shipped.
    ("2d6 + 3", [1, 1], 5),
    ("201d6", [1] * 201, 201),
    ("2d6kh3", [2, 5], 7),
    ("4d6dh1dl1", [1, 2, 4, 6], 6),
    ("3d6kh2dl1", [4, 4, 4], 4),
    ("2d6*(-1)", [3, 4], -7),
]


@pytest.mark.parametrize(("text", "faces", "total"), TOTALS)
def test_total(text, faces, total):
    result = roll(text, dice=faces)
    assert (result.total, result.passed, result.faces) == (total, None, tuple(faces))


@pytest.mark.parametrize(
    ("sign", "below_at_above"),
    [
        (">=", "011"),
        ("≥", "011"),
        (">", "001"),
        ("<=", "110"),
        ("≤", "110"),
        ("<", "100"),
        ("=", "010"),
        ("==", "010"),
        ("<>", "101"),
        ("!=", "101"),
    ],
)
def test_comparison(sign, below_at_above):
    passes = [roll(f"1d6+1 {sign} 4", dice=[face]).passed for face in (2, 3, 4)]
    assert passes == [digit == "1" for digit in below_at_above]


def test_a_space_makes_an_exploding_comparison_clear():
    result = roll("2d6! > 4", dice=[6, 1, 1])
    assert (result.total, result.passed) == (8, True)


def test_the_target_may_be_rolled():
    assert roll("1d20+1 >= 1d20", dice=[10, 12]).passed is False


def test_a_repeat_holds_each_roll():
    result = roll("x3 2d6 >= 5", dice=[1, 2, 3, 4, 5, 6])
    assert (result.totals, result.total, result.passed) == ((3, 7, 11), 21, False)
    assert [(each.faces, each.passed) for each in result.rolls] == [
        ((1, 2), False),
        ((3, 4), True),
        ((5, 6), True),
    ]


@pytest.mark.parametrize(
    ("text", "advice"),
    [
        ("", "nothing to roll"),
        ("# note", "nothing to roll"),
        ("1d20please", "“please”.*space before a comment"),
        ("2d6+", "stops short"),
        ("(2d6", "Close the bracket"),
        ("2d6)", "never opened"),
        ("2d6[fire", "Close the label"),
        ("2d6[a][b]", "one label"),
        ("2d6r1", "ro to roll again once, or rr"),
        ("2d6r", "ro to roll again once, or rr"),
        ("2d6!>4", "2d6! > 4"),
        ("2d6!=7", "2d6! > 4"),
        ("2d6!5", "2d6e5"),
        ("2d6!!5", "2d6e5"),
        ("2d6e5e6", "one explosion"),
        ("4d6d1", "dl1"),
        ("2d6mi", "2d6mi2"),
        ("2d6e", "which faces"),
        ("5d10cs", "which faces"),
        ("5d10cs>7kh1", "cs last"),
        ("4d6 kh3", "no spaces"),
        ("2 d6", "no spaces"),
        ("2d 6", "straight after"),
        ("2d6x2", r"To multiply, write \*"),
        ("2d6²", "Cannot read “²”"),
        ("1.5*2d6", "whole numbers"),
        ("D66kh1", "1d66"),
        ("2d6 => 7", "Compare with"),
        ("1 < 2d6 < 7", "one comparison"),
        ("sqrt(1d6)", "no function"),
        ("2d6 vs 1d12", "Only odds"),
        ("(-3)d6", "asks for -3 dice"),
        ("__import__('os')", "no function"),
        (5, "as text"),
    ],
)
def test_refusal_says_what_to_type(text, advice):
    with pytest.raises(InputError, match=advice):
        roll(text)


def test_spaces_are_not_dropped_to_reach_a_cached_roll():
    roll("3d12")
    with pytest.raises(InputError, match="Cannot read “2”"):
        roll("3d1 2")

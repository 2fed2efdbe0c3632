"""Names, given faces and seeds."""

import random
import subprocess
import sys
from collections import Counter
from collections.abc import Mapping

import numpy as np
import pytest

from combatkit.dice import Sourced, odds, roll
from combatkit.errors import InputError


@pytest.mark.parametrize(
    "name", ["charge", "A.charge", "сила", "dex", "w", "d", "d6.life", "x3", "体力", "dfoo"]
)
def test_a_name_can_be_in_any_script(name):
    assert roll(f"{name} + 1d6", {name: 2}, dice=[3]).total == 5


@pytest.mark.parametrize(
    "value", [2, np.int64(2), 2.0, np.float32(2), "1+1", Sourced(2, "a sheet"), roll("2")]
)
def test_what_a_name_can_hold(value):
    assert roll("3*n", {"n": value}).total == 6


@pytest.mark.parametrize(
    "value", [True, np.True_, 2.5, float("nan"), float("inf"), None, [2], np.array([1, 2])]
)
def test_what_a_name_cannot_hold(value):
    with pytest.raises(InputError, match=r"^n is .*Set it to a whole number"):
        roll("n", {"n": value})


def test_dice_are_never_a_name():
    assert roll("d6", {"d6": 100}, dice=[2]).total == 2


def test_a_full_width_name_finds_its_variable():
    assert roll("ｈｐ", {"hp": 3}).total == 3


def test_a_negative_name_does_not_break_the_sum():
    assert roll("1d6-n*n", {"n": -2}, dice=[5]).total == 1


def test_a_name_can_count_dice():
    assert roll("(level)d8", {"level": 2}, dice=[8, 7]).total == 15


def test_notation_is_thrown_anew_each_time_it_is_named():
    assert roll("sword+sword", {"sword": "1d8+str", "str": 2}, dice=[1, 8]).total == 13


def test_a_name_alone_may_bring_its_comparison():
    names = {"check": "2d6 >= 7"}
    assert roll("check", names, dice=[3, 4]).passed is True
    for text in ("check + 1", "check > 2"):
        with pytest.raises(InputError, match="comparison or a repeat of its own"):
            roll(text, names)


def test_an_unknown_name_says_how_to_set_it():
    with pytest.raises(InputError, match=r"Did you mean charge\? Set it first: chrage = 2"):
        roll("chrage", Counter(charge=1))


def test_a_slip_in_named_notation_names_the_name():
    with pytest.raises(InputError, match="In sword: "):
        roll("sword", {"sword": "1d8+"})


class OneName(Mapping):
    def __getitem__(self, name):
        if name != "a":
            raise InputError("Not now.")
        return 1

    def __iter__(self):
        raise AssertionError("names were listed")

    def __len__(self):
        raise AssertionError("names were counted")


def test_names_are_looked_up_only_by_key():
    assert roll("a+a", OneName()).total == odds("a+a", OneName()).mean == 2
    with pytest.raises(InputError, match="Not now"):
        roll("b", OneName())


@pytest.mark.parametrize(
    ("text", "faces", "message"),
    [
        ("2d6", [4], "Too few"),
        ("2d6", [4, 4, 5], "Too many.*last 5"),
        ("2d6", [4, 7], "d6 cannot show 7"),
        ("2d6", [0, 1], "d6 cannot show 0"),
        ("1dF", [2], "from -1 to 1"),
        ("1d6!", [6], "the 6 explodes"),
        ("1d6ro1", [1], "the 1 is rolled again"),
        ("2d6", "44", "list of their faces"),
        ("1d6", 4, "list of their faces"),
        ("1d6", [True], "whole number"),
    ],
)
def test_wrong_faces(text, faces, message):
    with pytest.raises(InputError, match=message):
        roll(text, dice=faces)


def test_a_seed_repeats_a_roll_and_its_faces_replay_it():
    text = "10d6ro1!+3d20kh1"
    first = roll(text, seed=7)
    assert first.faces == roll(text, seed=np.int64(7)).faces != roll(text, seed=8).faces
    assert repr(roll(text, dice=first.faces)) == repr(first)
    with pytest.raises(InputError, match="seed"):
        roll(text, seed="seven")


def test_the_global_generator_is_neither_read_nor_seeded():
    before = random.getstate()
    assert roll("50d20").faces != roll("50d20").faces
    roll("2d6", seed=1)
    assert random.getstate() == before


def test_every_face_is_as_likely():
    counts = Counter(roll("6000d6", seed=1).faces)
    assert sorted(counts) == [1, 2, 3, 4, 5, 6]
    assert all(900 < count < 1100 for count in counts.values())


def test_rolling_imports_nothing_heavy():
    code = (
        "import sys; from combatkit.dice import formula, roll;"
        "roll('2d6')._repr_html_(); formula('1d6!').chances();"
        "print(sorted({'numpy', 'pandas', 'scipy'} & set(sys.modules)))"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "[]"


@pytest.mark.parametrize(
    ("text", "total"),
    [
        ("1d100 [00]", 100),
        ("1d100 [70,5]", 75),
        ("1d100+1 [7,5]", 76),
        ("d% [00,0]", 100),
        ("1d100 [00,7]", 7),
        ("2d100 [70,5]", 75),
        ("2d100 [7,5]", 12),
        ("2d10 [0,3]", 13),
        ("1d10! [0,0,4]", 24),
    ],
)
def test_tens_and_percentile_dice_are_read_as_they_lie(text, total):
    assert roll(text).total == odds(text).mean == total


def test_two_faces_that_are_no_percentile_pair_are_too_many():
    assert roll("1d100 <= 10", dice=[7, 5]).passed is False
    for faces in ([75, 5], [70, 10], [70, 5, 1]):
        with pytest.raises(InputError, match="Too many"):
            roll("1d100", dice=faces)

import pickle
import random
from collections import Counter, defaultdict
from fractions import Fraction

import pytest

from combatkit.dice import Die, formula
from combatkit.errors import InputError


@pytest.mark.parametrize(
    ("text", "tidy"),
    [
        ("1D+4", "1d6+4"),
        ("２Ｗ６ − 1 # club", "2d6-1"),
        ("d%", "1d100"),
        ("(1+1)d8e8k", "2d8!kh1"),
        ("d66 * (2 + -df)", "D66*(2+-1dF)"),
        ("3d6rr<2min3cs==4 [cold]", "3d6rr<2mi3cs4[cold]"),
    ],
)
def test_tidy_notation_is_the_same_formula(text, tidy):
    dice = formula(text)
    assert str(dice) == tidy
    assert len({dice, formula(tidy), pickle.loads(pickle.dumps(dice))}) == 1
    assert dice != formula("99")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("1d6+str", "place of str"),
        ("(n)d6", "place of n"),
        ("2d6 > 3", "comparison"),
        ("x2 d6", "repeat"),
        ("(d4)d6", "fixed"),
    ],
)
def test_only_dice_and_numbers(text, message):
    with pytest.raises(InputError, match=message):
        formula(text)


def test_sides():
    assert formula("2d6!+1d4+D66").sides == (6, 6, 4, 6, 6)
    assert (formula("1d6").has_dice, formula("3+0d6").has_dice) == (True, False)


def test_exploding():
    assert str(formula("2d6+1d1+1d8e>6+(1d4[fire])+3").exploding()) == "2d6!+1d1+1d8e>6+(1d4![fire])+3"


@pytest.mark.parametrize(
    ("text", "faces", "value", "working"),
    [
        ("2d6", [4, 4], 8, "4 + 4"),
        ("2d6!", [6, 4, 3], 13, "6! + 4 + 3"),
        ("1d6+4", [2], 6, "2 + 4"),
        ("2d20kl1", [4, 18], 4, "4 (18 dropped)"),
        ("1d20", [12], 12, "12"),
        ("10-2d4*2", [1, 2], 4, "10 − (1 + 2) × 2"),
        ("2d6ro1mi3", [1, 5, 2], 8, "2→3 + 5 (1 re-rolled)"),
    ],
)
def test_read(text, faces, value, working):
    thrown = formula(text).read(faces)
    assert (thrown.value, thrown.working, thrown.faces) == (value, working, tuple(faces))


def test_extra_dice_come_after_the_first_dice_of_all_terms():
    thrown = formula("1d6!+2d20kh1").read([6, 20, 3, 1])
    assert thrown.dice == (Die(6, 6, exploded=True), Die(20, 20), Die(20, 3, kept=False), Die(6, 1))


def test_a_throw_reads_back_from_its_faces():
    dice, rng = formula("2d4!+2d6ro1kh1-1dF"), random.Random(1)
    for _ in range(200):
        thrown = dice.throw(rng)
        assert len({thrown, dice.read(thrown.faces), pickle.loads(pickle.dumps(thrown))}) == 1


@pytest.mark.parametrize(
    "text", ["5", "2d6+3", "2d20kh1", "1d8-1d4", "2d4ro1*2", "3d4cs>2", "D66", "2dF+1d4", "-(2d4/2)"]
)
def test_chances_and_sums_agree_with_every_throw(text):
    dice, chances, by_sum = formula(text), Counter(), defaultdict(set)
    for thrown, chance in dice.every_throw():
        chances[thrown.value] += chance
        by_sum[sum(thrown.faces)].add(thrown.value)
    assert dice.chances() == chances
    for number in range(-5, 70):
        assert dice.values_for_sum(number) == by_sum[number]
        assert dice.can_total(number) == (number in chances)


@pytest.mark.parametrize(
    ("text", "total", "values"),
    [
        ("1d6!", 6, set()),
        ("1d6!+2", 13, {15}),
        ("2d6!", 12, {12}),
        ("2d2!", 5, set()),
        ("1d6e5", 11, {11}),
        ("1d6e5", 5, set()),
        ("2d20kh1", 5, {3, 4}),
        ("100d6", 350, {350}),
        ("1d6!", 10**9, set()),
    ],
)
def test_values_for_sum(text, total, values):
    assert formula(text).values_for_sum(total) == values


def test_a_sum_too_hard_to_work_out_asks_for_the_faces():
    with pytest.raises(InputError, match="face of each die"):
        formula("20d20kh10").values_for_sum(200)


@pytest.mark.parametrize(
    ("text", "possible", "impossible"),
    [
        ("1d6!+1", 602, 601),
        ("2d6!*2", 5000, 5001),
        ("1-1d4!", -400, -399),
        ("1d6!/10", 300, -1),
        ("2d6!kh1", 6, 700),
        ("1d6!", 6001, 10**30),
    ],
)
def test_can_total_beyond_the_cut_tail(text, possible, impossible):
    assert formula(text).can_total(possible)
    assert not formula(text).can_total(impossible)


def test_exploding_chances_are_whole():
    chances = formula("1d6!").chances()
    assert (sum(chances.values()), chances[7], 6 in chances) == (1, Fraction(1, 36), False)


@pytest.mark.parametrize("text", ["30d6", "1d6!"])
def test_too_many_throws_to_list(text):
    with pytest.raises(InputError, match="too many ways"):
        formula(text).every_throw()

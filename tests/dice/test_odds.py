"""Every quick method against rolling out all the ways that the dice can fall."""

from collections import Counter
from fractions import Fraction

import pytest

from combatkit.dice import odds, roll
from combatkit.dice.rolling.hands import TooFewFaces
from combatkit.errors import InputError

FINITE = """
    7 d6 3d6 4d3 5d2 3d1 0d6 4dF D66 d% -2d4+3 2d4-1d6 2d4*1d3 (1d6-4)/1d3 (1d3-1)d4 (1d3)d4kh2
    4d6kh3 4d4kl2 4d4dh1dl1 5d3kh4dl1dh1 2d6kh3 2d6dl2 4dFkh2 3d4kl1 2d6ro1 3d4ro<3 2d4ro1ro2 2d4ro>0
    3d6mi3 3d6ma2 3d4mi2kh2 3d4kh2ma3 3d4ro1kh2 3d4kh2ro<3 3d3kh2ro1kl1 3d4kh2ro4mi2 4d4cs>=3 3d4cs>9
    4d4kh2cs>2 3d4ro1cs4 2d6mi9 2d6+1>=10 2d6<5 2d6=7 d8>d6 d8<=d6+1 2d4=d8 d4>=9
    2D66S (1d2)D66 3B4>=3 2B4+1B6<>2 3d4/2U 2d6/4R (1d6-4)/2R 3d4MAX 3d4MIN 2d6<>7 S2d4 4d4kh(1+1) abs(d4-d6)
    max(d8,2d3) min(d4,d6,3) {d4,d6,2d2}kh2 {d4,d6,d3}dh1 {d4,d6} {d4,d6}kh0 ceil(3d4/2) round(d6/d3-d4/3)
    floor(max(d6/4,d4/3)*2)
"""

ENDLESS = """
    1d4! 2d4! 2d4e1 2dF! 2d4ro1! 2d4mi2! 2d4!mi2 2d4!cs>=3 2d4!kh2 2d4!dl1 3d4!kl2 2d4!dh1ma3 2d4e2kh2
    2d4kh1! 2d4kl1!kh1 2d4rr1 2d4rr4kh1 2d4kh1rr1 1d4!-1d3! 1d4!ro1 2d4ma3! 2d4mi4!cs4 1d5e>=4
    2d4!! 2d4!!kh1 2d4!!kl1 2d4kh1!! 2d4ro1!!mi2 2d4!!cs>=6 2d4!!ro<3 1d4!p 2d4!p 2d4!pkh2 2d4kl1!p 2d4!pcs>=3
    2d4mi2!p max(1d4!,1d3!)
"""


def brute_force(text, most_dice):
    """The chances of each total and of passing, and of the throws that need more dice."""
    totals, passing, unfinished = Counter(), 0, 0
    waiting = [((), Fraction(1))]
    while waiting:
        faces, chance = waiting.pop()
        try:
            result = roll(text, dice=faces)
        except TooFewFaces as short:
            if len(faces) == most_dice:
                unfinished += chance
            else:
                waiting += [((*faces, face), chance / len(short.faces)) for face in short.faces]
        else:
            totals[result.total] += chance
            passing += chance * bool(result.passed)
    return totals, passing, unfinished


@pytest.mark.parametrize("text", FINITE.split())
def test_odds_equal_brute_force(text):
    totals, passing, unfinished = brute_force(text, most_dice=8)
    found = odds(text)
    assert (unfinished, found.cut) == (0, 0)
    assert {total: found.chance_of(total) for total in found.totals} == totals
    assert found.mean == sum(total * chance for total, chance in totals.items())
    assert (found.chance or 0) == passing


@pytest.mark.parametrize("text", ENDLESS.split())
def test_endless_dice_agree_with_brute_force_as_far_as_it_goes(text):
    totals, _, unfinished = brute_force(text, most_dice=9)
    found = odds(text)
    assert unfinished < 0.01
    assert all(found.chance_of(total) >= chance - found.cut for total, chance in totals.items())


def test_long_sums_are_exact():
    ways = Counter({0: 1})
    for _ in range(40):
        before, ways = ways, Counter()
        for total, count in before.items():
            for face in range(1, 21):
                ways[total + face] += count
    for text in ("40d20", "20d20+20d20", "40d20kh40"):
        found = odds(text)
        assert {total: found.chance_of(total) * 20**40 for total in found.totals} == ways
    assert odds("60d20ro1").mean == 60 * odds("1d20ro1").mean


def test_the_cut_tail_is_reported_and_loses_no_chance():
    found = odds("1d6! >= 8")
    assert found.cut == Fraction(1, 10**12)
    assert found.chance == Fraction(5, 36)
    assert (found.at_least(1), found.chance_of(6)) == (1, 0)
    assert Fraction(1, 6) ** (found.totals[-1] // 6 + 1) < found.cut
    assert abs(odds("8d6!").mean - Fraction(168, 5)) < 1e-10


def test_table():
    found = odds("4d6kh3")
    assert list(found.table.columns) == ["chance", "at_least", "at_most"]
    assert found.table.loc[18].tolist() == [21 / 1296, 21 / 1296, 1]
    assert found.table.loc[3].tolist() == [1 / 1296, 1, 1 / 1296]
    assert (found.at_most(3), found.chance_of(2), found.chance) == (Fraction(1, 1296), 0, None)


def test_side_by_side():
    both = odds("2d6+n >= 10 vs 1d12", {"n": 1})
    assert (both[0].chance, both[1].mean, len(both)) == (Fraction(5, 18), Fraction(13, 2), 2)
    assert both.table.loc[1].to_dict() == {"2d6+n >= 10": 0, "1d12": 1 / 12}
    assert list(both.table.index) == list(range(1, 14))


def test_a_repeat_has_the_odds_of_each_roll():
    found = odds("x3 1d2 = 2")
    assert found.chance == Fraction(1, 2)
    assert "at least one passes 87.5%, all 12.5%" in repr(found)


@pytest.mark.parametrize(("text", "message"), [("6/(1d6-1)", "can come to 0"), ("(1d6-2)d6", "-1 dice")])
def test_a_roll_that_can_go_wrong_has_no_odds(text, message):
    with pytest.raises(InputError, match=message):
        odds(text)

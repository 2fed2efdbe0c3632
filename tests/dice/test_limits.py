"""Each limit holds, and what lies just inside it works."""

import pytest

from combatkit.dice import formula, odds, roll
from combatkit.errors import InputError


@pytest.mark.parametrize("read", [roll, odds, formula])
@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("10001d6", "10,000 dice"),
        ("5000d1+5001d1", "10,000 dice"),
        ("99999999999999999999999d6", "10,000 dice"),
        ("d1000001", "1,000,000 sides"),
        ("d0", "from 1 to"),
        ("1+" * 500 + "1", "1,000 characters"),
        ("(" * 51 + "1" + ")" * 51, "50 deep"),
        ("-" * 900 + "1", "50 deep"),
        ("d1!", "explode for ever"),
        ("d6e>=1", "explode for ever"),
        ("d6rr<7", "roll again for ever"),
        ("1d6/0", "divide by zero"),
        ("1d6/(1d1-1)", "divide by zero"),
        ("9" * 101, "100 digits"),
        ("9" * 60 + "*" + "9" * 60, "100 digits"),
        ("x0 1d6", "repeated from 1"),
    ],
)
def test_past_a_limit(read, text, message):
    with pytest.raises(InputError, match=message):
        read(text)


@pytest.mark.parametrize("read", [roll, odds])
@pytest.mark.parametrize(
    ("text", "total"),
    [
        ("10000d1", 10_000),
        ("d1000000ma1", 1),
        ("1+" * 499 + "10", 509),
        ("0+1*(" * 50 + "1" + ")d1[a]" * 50, 1),
        ("d1ro1", 1),
    ],
)
def test_just_inside_a_limit(read, text, total):
    result = read(text)
    assert (result.total if read is roll else result.mean) == total
    assert str(total) in repr(result)
    assert str(total) in result._repr_html_()


@pytest.mark.parametrize("text", ["x101 100d6", "9999d2!", "9999d2ro1", "d1000000rr>1", "6000d6 > 6000d6"])
def test_extra_dice_count_towards_the_limit(text):
    with pytest.raises(InputError, match="10,000 dice"):
        roll(text, seed=1)


@pytest.mark.parametrize(
    ("names", "message"),
    [
        ({"n0": "n0+1"}, "refers to itself"),
        ({"n0": "1+b", "b": "(n0)d6"}, "n0 → b → n0"),
        ({f"n{at}": f"n{at + 1}" for at in range(60)}, "50 deep"),
        ({"n0": "(" * 30 + "b" + ")" * 30, "b": "(" * 30 + "1" + ")" * 30}, "50 deep"),
        ({f"n{at}": f"n{at + 1}+n{at + 1}" for at in range(40)} | {"n40": 1}, "50,000 terms"),
        ({"n0": "x10000 " + "1+" * 400 + "1"}, "50,000 terms"),
        ({"n0": 10**5000}, "100 digits"),
    ],
)
def test_names_cannot_get_round_a_limit(names, message):
    with pytest.raises(InputError, match=message):
        roll("n0", names)


@pytest.mark.parametrize(
    ("text", "part"),
    [
        ("2d6 + 9000d100", "9000d100"),
        ("1 + 500d100kh250", "500d100kh250"),
        ("3 + d9999*d9999", "1d9999*1d9999"),
        ("d3000*10000+d3000", "1d3000*10000+1d3000"),
        ("2d6 vs 100d20kh50ro1", "100d20kh50ro1"),
        ("d1000e>1", "1d1000e>1"),
        ("d999998 vs d999999 vs d1000000", "1d1000000"),
    ],
)
def test_odds_that_are_too_big_name_the_part(text, part):
    with pytest.raises(InputError, match="too long") as refusal:
        odds(text)
    assert f"“{part}”" in str(refusal.value)


def test_only_so_many_rolls_are_compared():
    with pytest.raises(InputError, match="At most 8"):
        odds(" vs ".join(["d6"] * 9))

"""Any text gives a result or an InputError."""

import random
from collections import Counter
from contextlib import suppress

from hypothesis import example, given, settings
from hypothesis import strategies as st

from combatkit.dice import formula, odds, roll
from combatkit.errors import InputError

NAMES = {"n": 3, "minus": -2, "sword": "1d8+n", "loop": "loop", "check": "x2 d6>3"}
TOKENS = """
    0 1 2 3 6 12 d D к d6 2d6 3d4 dF d% D66 + - * / ( ) ! e k kh kl dh dl ro rr r mi ma cs
    > < = >= ≥ [ ] [a] # . x3 vs !! !p { } , max( ceil( /2U S B 3# [1]
    ２ ² − \x00
"""
PIECES = [*TOKENS.split(), *NAMES, " "]


TERMS = st.recursive(
    st.sampled_from(["2", "n", "d6", "2d4kh1", "1d4!!", "1d3!p", "D66S", "3d4cs>2", "{sword}"]),
    lambda term: st.builds(
        str.format,
        st.sampled_from(
            ["{}+{}", "{}-{}", "({})*{}", "max({},{})", "{{{},{}}}kl1", "ceil({}/3)+{}", "({})/2R-{}"]
        ),
        term,
        term,
    ),
    max_leaves=3,
)


def use_in_every_way(text, used):
    with suppress(InputError):
        result = roll(text, NAMES, seed=1)
        assert repr(result) and result._repr_html_()
        used["rolled"] += 1
    with suppress(InputError):
        found = odds(text, NAMES)
        assert repr(found) and found._repr_html_()
        used["odds"] += 1
    try:
        dice = formula(text)
    except InputError:
        return
    assert formula(str(dice)) == dice
    with suppress(InputError):
        thrown = dice.throw(random.Random(1))
        assert dice.can_total(thrown.value)
        assert thrown.value in dice.values_for_sum(sum(thrown.faces))
        used["formula"] += 1


def test_any_text():
    used = Counter()

    @settings(derandomize=True, max_examples=400, deadline=None, database=None)
    @given(st.text(max_size=30) | st.lists(st.sampled_from(PIECES), max_size=8).map("".join))
    @example("2d6[\ud800]")
    def use(text):
        use_in_every_way(text, used)

    use()
    assert min(used["rolled"], used["odds"], used["formula"]) >= 5


def test_any_well_formed_roll_has_a_total_that_its_odds_allow():
    @settings(derandomize=True, max_examples=100, deadline=None, database=None)
    @given(TERMS, st.integers(0, 99))
    def use(text, seed):
        result = roll(text, NAMES, seed=seed)
        assert odds(text, NAMES).chance_of(result.total) > 0
        assert roll(repr(result).splitlines()[0], NAMES, dice=result.faces).total == result.total

    use()

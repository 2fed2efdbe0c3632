"""Any text gives a result or an InputError."""

import random
from contextlib import suppress

from hypothesis import example, given, settings
from hypothesis import strategies as st

from combatkit.dice import formula, odds, roll
from combatkit.errors import InputError

NAMES = {"n": 3, "minus": -2, "sword": "1d8+n", "loop": "loop", "check": "x2 d6>3"}
TOKENS = """
    0 1 2 3 6 12 d D к d6 2d6 3d4 dF d% D66 + - * / ( ) ! e k kh kl dh dl ro rr r mi ma cs
    > < = >= ≥ [ ] [a] # . x3 vs ２ ² − \x00
"""
PIECES = [*TOKENS.split(), *NAMES, " "]


def use_in_every_way(text):
    with suppress(InputError):
        result = roll(text, NAMES, seed=1)
        assert repr(result)
        assert result._repr_html_()
    with suppress(InputError):
        found = odds(text, NAMES)
        assert repr(found)
        assert found._repr_html_()
    try:
        dice = formula(text)
    except InputError:
        return
    assert formula(str(dice)) == dice
    with suppress(InputError):
        thrown = dice.throw(random.Random(1))
        assert dice.can_total(thrown.value)
        assert thrown.value in dice.values_for_sum(sum(thrown.faces))


@settings(derandomize=True, max_examples=400, deadline=None, database=None)
@given(st.text(max_size=30) | st.lists(st.sampled_from(PIECES), max_size=8).map("".join))
@example("2d6[\ud800]")
def test_any_text(text):
    use_in_every_way(text)

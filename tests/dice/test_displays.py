import re

import pytest

from combatkit.dice import Sourced, odds, roll
from combatkit.dice.render.bins import MOST_ROWS, bins
from combatkit.view.static_dice import static_die

CHARGE = {"charge": Sourced(2, "notebook variable")}


def text_of(html):
    return " ".join(re.sub("<[^>]*>", " ", html).split())


def test_plain_text_of_a_roll():
    assert repr(roll("2d6+charge >= 10 # leap", CHARGE, dice=[4, 4])).splitlines() == [
        "2d6+charge >= 10 # leap",
        "  4 + 4 + 2 [charge] = 10, needs ≥ 10: pass",
        "  charge = 2 (notebook variable)",
    ]


def test_html_of_a_roll_has_each_term_with_its_source():
    html = roll("2d6[fire]+charge >= 11", CHARGE, dice=[4, 4])._repr_html_()
    assert text_of(html).endswith("⚃ ⚃ 2d6 = 8 fire + 2 charge notebook variable = 10 needs ≥ 11 ✗ fail")
    assert html.startswith('<div class="tex2jax_ignore mathjax_ignore"')
    assert len(html) < 1300


def test_html_shows_dropped_rerolled_and_exploded_dice():
    html = roll("2d8ro1!kh2", dice=[1, 8, 2, 5])._repr_html_()
    assert re.findall('title="(.*?)"', html) == [
        "d8: 1, not kept",
        "d8: 2, not kept",
        "d8: 8, exploded",
        "d8: 5",
    ]
    assert "1 ↻ 2 8 ! 5" in text_of(html)


def test_an_earlier_roll_is_named_as_one():
    assert "hit = 3 (an earlier roll)" in repr(roll("hit", {"hit": roll("d6", dice=[3])}))


@pytest.mark.parametrize("read", [roll, odds])
def test_users_text_stays_text(read):
    html = read("1d6[<script>]+n # <img src=x>", {"n": Sourced("1[<svg>]", "<style>")})._repr_html_()
    assert not re.search("<(script|img|svg|style)", html)
    assert all(f"&lt;{tag}" in html for tag in ("script", "img", "svg", "style"))


@pytest.mark.parametrize("text", ["10000d20", "x10000 1d20", "x20 500d20", "+".join(["n"] * 100)])
def test_a_huge_roll_has_a_modest_display(text):
    result = roll(text, {"n": "+".join(["d20"] * 90)}, seed=1)
    assert len(result._repr_html_()) < 100_000
    assert len(repr(result)) < 20_000


def test_a_die_is_not_marked_by_colour_alone():
    assert "line-through" in static_die(20, 3, kept=False)
    assert text_of(static_die(6, 6, exploded=True)) == "⚅ !"


def test_odds_mark_the_passing_totals():
    found = odds("1d4+charge >= 5", CHARGE)
    assert "50.0% to pass (1/2)" in text_of(found._repr_html_())
    assert "4 25.0% 75.0% 5 25.0% ✓ 50.0%" in text_of(found._repr_html_())
    assert [line.endswith("✓") for line in repr(found).splitlines()[1:5]] == [False, False, True, True]
    assert repr(found).endswith("charge = 2 (notebook variable)")


def test_odds_say_when_the_tail_is_cut():
    assert "1e-12" in odds("2d6 vs 1d6!")._repr_html_()
    assert "1e-12" in repr(odds("1d6!"))
    assert "1e-12" not in repr(odds("1d6"))


def test_a_tiny_chance_is_not_shown_as_none():
    assert "<0.1% to pass" in repr(odds("500d6 = 3000"))


@pytest.mark.parametrize(
    "text", ["100d100 > 5217", "d100 <= 33", "8d6! >= 31", "d20*d20 < 77", "D66 >= 41", "-d1000 >= -3"]
)
def test_bands_cover_every_total_and_never_straddle_the_target(text):
    found = odds(text)
    rows = bins([found])
    assert len(rows) <= MOST_ROWS + 2
    assert sum(found.between(*band) for band in rows) == 1
    assert all(found.passing_between(*band) in (0, found.between(*band)) for band in rows)

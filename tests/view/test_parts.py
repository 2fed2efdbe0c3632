import re
from fractions import Fraction
from xml.etree import ElementTree

import pytest

from combatkit.dice import formula
from combatkit.engine import Roll, Term, ruling, stand_in, written
from combatkit.view import parts as ui
from combatkit.view.charts import Series, bar_chart, line_chart
from combatkit.view.static import static_table, text_table, text_width


@pytest.mark.parametrize("face", range(1, 7))
def test_a_d6_has_its_pips(face):
    assert ui.die(6, face).count("<circle") == face


def test_each_common_die_has_its_own_shape():
    shapes = {re.search(r' d="(.*?)"', ui.die(sides, 1))[1] for sides in (4, 6, 8, 10, 12, 20, 100)}
    assert len(shapes) == 7


def test_a_die_says_what_its_marks_mean():
    assert 'aria-label="d10: 10, dropped, exploded, from the seed"' in ui.die(10, 10, False, True, True)


def test_an_outcome_bar_leaves_out_what_cannot_happen():
    bar = ui.outcome_bar({"critical": 0, "success": Fraction(1, 4), "failure": 0.75})
    assert 'aria-label="success 25.0%, failure 75.0%"' in bar


@pytest.mark.parametrize(("value", "most", "width"), [(3, 12, 25), (-2, 5, 0), (9, 5, 100), (0, 0, 0)])
def test_a_meter_stays_within_its_track(value, most, width):
    assert f"width:{width}.0%" in ui.meter(value, most, "Health")


def test_a_huge_track_is_not_drawn_as_dots():
    assert ui.pips(5, 10**9, "Life") == ui.meter(5, 10**9, "Life")


@pytest.mark.parametrize("table", [ui.data_table, static_table])
def test_a_table_escapes_text_and_draws_chances(table):
    html = table([{"<i>": "<b>", "win": ui.Chance(0.25)}, {"late": None}])
    assert "&lt;i&gt;" in html
    assert "&lt;b&gt;" in html
    assert "width:25.0%" in html
    assert html.count("<td") == 6


def test_a_text_table_lines_up_wide_letters():
    rows = [{"name": ui.term("Blow", "重打"), "risk": -2}, {"name": "Pifia\u0301", "risk": 10}]
    lines = text_table(rows).splitlines()
    assert lines[2] == "Blow 重打    −2"
    assert {text_width(line) for line in lines} == {15}


def test_bars_are_in_proportion():
    chart = ElementTree.fromstring(bar_chart({1: 0.1, 2: 0.4, 3: 0}, "Two is likeliest."))
    first, second, third = (float(bar.get("height")) for bar in chart.iter("rect"))
    assert (second / first, third) == (pytest.approx(4, abs=0.01), 0)
    assert next(chart.iter("svg")).get("aria-label") == "Two is likeliest."


@pytest.mark.parametrize("points", [[], [(3, 0)], [(0, -5), (0.5, 1e6)]])
def test_a_line_stays_inside_its_chart(points):
    chart = ElementTree.fromstring(line_chart([Series("<A>", points)], "A line.", chances=False, height=200))
    dots = [(float(dot.get("cx").removesuffix("%")), float(dot.get("cy"))) for dot in chart.iter("circle")]
    assert len(dots) == len(points)
    assert all(0 <= x <= 100 and 0 < y < 200 for x, y in dots)


def test_a_face_strip_marks_each_value_and_says_the_same_in_words():
    strip = ui.face_strip(Roll(who=0, name="try", dice=formula("2d6"), goal=(Term(9),)), thrown=9)
    assert 'aria-label="2–8: failure, 9–12: success"' in strip
    assert re.findall(r"data-thrown.*?<b>(\d+)", strip) == ["9"]
    assert re.findall(r"height:(\d+)", strip)[:6] == ["5", "10", "15", "20", "25", "30"]


def test_badges_gather_the_statements_of_each_kind():
    twice = stand_in("Ours.")
    found = ui.badges(["K1", written("Theirs."), ruling("One."), twice, ruling("Two."), twice])
    assert [re.search('aria-label="(.*?)"', each, re.S)[1] for each in found] == [
        "stand-in: Ours.",
        "ruling: One.\nTwo.",
    ]


def test_an_original_that_the_term_repeats_is_left_out():
    assert ui.term("Parade", "parade").striptags() == "Parade"
    assert ui.term("Parry", "parade").striptags() == "Parry parade"

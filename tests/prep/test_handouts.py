"""The rules on a page, and fighters' cards."""

import re

import pytest
from markupsafe import Markup

import combatkit as ck
from combatkit import systems
from combatkit.prep.handouts import MARKS
from tests.prep.test_roster import SNOWBALLS

EVERY_SYSTEM = pytest.mark.parametrize("system", [*map(systems.find, systems.names()), SNOWBALLS], ids=str)


def words_of(document):
    return Markup(document.html.partition("<body>")[2].replace("\u2060", "")).striptags()


@EVERY_SYSTEM
def test_a_handout_marks_every_statement(system):
    words = words_of(ck.handout(system))
    for statement in (statement for rule in system.rulebook for statement in rule.statements):
        assert MARKS[statement.kind] + statement.text in words


@EVERY_SYSTEM
def test_one_card_a_fighter(system):
    fight, template = ck.fight(system, system.starter), ck.template(system)
    assert ck.cards(fight).html.count("<article") == len(fight.status)
    assert ck.cards(template).html.count("<article") == len(template)


def test_a_card_shows_wounds_and_marks_stand_ins():
    page = ck.cards({"Ana": {"health": 7, "max_health": 9, "speed": 8, "count": 2}}, "kobushi")
    assert "Ana 2" in words_of(page) and "7 of 9" in words_of(page)
    assert "body11▲speed8mind" in words_of(page)
    assert page.html.count("<i>×</i>") == 4


def test_text_stays_text_and_styles_stay_in_the_frame(tmp_path):
    odd = "<img src=x onerror=alert(1)>"
    page = ck.cards({odd: {"notes": odd, "side": "</style>", "weapons": {odd: 1}}}, "samopal")
    assert "<img" not in page.html and words_of(page).count(odd) == 3
    for shown in (page.preview.render(), page.preview.static_html()):
        assert "<style" not in shown and "<img" not in shown
    assert page.save(tmp_path / "a.html").read_text("utf-8") == page.preview.act("download").text == page.html
    with pytest.raises(ck.InputError, match="there already"):
        page.save(tmp_path / "a.html")


@pytest.mark.parametrize(
    ("fighters", "system", "message"),
    [
        ("party.csv", None, "add the system's name"),
        ({}, "samopal", "no fighters"),
        ({name: {"count": 200} for name in "abc"}, "samopal", "At most 500"),
    ],
)
def test_refusals(fighters, system, message):
    with pytest.raises(ck.InputError, match=message):
        ck.cards(fighters, system)


@EVERY_SYSTEM
def test_a_handout_says_nothing_of_what_to_type(system):
    words = words_of(ck.handout(system)).replace(str(system.credit), "").replace(system.name, "")
    assert not re.findall(r"header|script|\w_\w|a line such|under rules| set to |write set", words)


@pytest.mark.parametrize("name", ["a.pdf", "a.docx", "a"])
def test_a_file_is_never_saved_under_the_name_of_another_format(tmp_path, name):
    fight = ck.fight("kobushi", "A: ninja\nB: oni")
    for saved in (ck.handout("kobushi"), ck.cards(fight), fight.markdown(), fight.bbcode()):
        with pytest.raises(ck.InputError, match="PDF, open that file"):
            saved.save(tmp_path / name)
    assert not list(tmp_path.iterdir())


def test_cards_are_made_from_names():
    assert repr(ck.cards("ninja, 2 thugs", "kobushi")).endswith("3 cards: ninja, thug 1 and thug 2.")


def test_a_card_has_what_was_never_typed():
    assert "level1" in words_of(ck.cards("thug", "kobushi"))
    assert "body" not in words_of(ck.cards("thug", "kobushi"))
    monk = words_of(ck.cards("monk", "samopal"))
    assert "skillsfists" in monk and "weaponsfists" in monk
    brawler = words_of(ck.cards("brawler", "shinobi"))
    assert "stamina14" in brawler and "chakra" not in brawler


def test_the_skill_grid_is_on_the_handout_and_marked_on_a_card():
    card = ck.cards("example-a", "hell").html
    for page in (card, ck.handout("hell").html):
        assert all(skill in page.partition('<table class="chart">')[2] for skill in ("Doctor", "Tattoo"))
    assert len(re.findall("<td data-marked>", card)) == 6


@pytest.mark.parametrize(("system", "sheet"), [("oeil_noir", "duellist"), ("hell", "example-a")])
def test_survivors_cross_off_their_wounds(system, sheet):
    fight = ck.fight(system, f"A: {{from: {sheet}, life: 9}}\nB: {sheet}\n---\nA set life 6")
    page = ck.cards(fight.survivors.pick("A"))
    assert "6 of 9" in words_of(page) and page.html.count("<i>×</i>") == 3


def test_cards_keep_secrets_unless_they_are_the_gms():
    header = (
        "Ana: ninja\nBoss: {from: oni, health: 47, hidden: true, notes: fears salt}\n"
        "Wolf: {from: thug, arrives: 3}\nKai: {from: ninja, arrives: later}"
    )
    fight = ck.fight("kobushi", header)
    for source in ((fight,), (header, "kobushi")):
        page = ck.cards(*source)
        shown = words_of(page) + repr(page) + page.preview.static_html()
        assert "Boss" in shown and not re.findall("47|salt|Wolf|Kai", shown)
        assert "gm=True" in page.preview.render()
        own = words_of(ck.cards(*source, gm=True))
        assert all(secret in own for secret in ("47", "salt", "arrives in round 3", "arrives later"))
    assert "Kai" in words_of(ck.cards(fight.play("Kai enter")))

import re
from html import unescape

import pytest

import combatkit as ck
from combatkit import systems
from combatkit.engine.book.reference import field_rows
from combatkit.forms.rule_browser import RulebookForm
from combatkit.messages import term
from tests.learn.languages import rot13


def found(words):
    return [rule.id for _, rule in ck.rules(words).found]


@pytest.mark.parametrize(
    ("words", "ids"),
    [
        ("hell H8", ["H8"]),
        ("HELL h8", ["H8"]),
        ("Ｈ８", ["H8"]),
        ("К5", ["K5"]),
        ("ファンブル", ["H8"]),
        ("ふぁんぶる", ["H8"]),
        ("pifia", ["K12"]),
        ("PÍFIA", ["K12"]),
        ("hel fumbel", ["H8"]),
        ("hell suplex", ["H13"]),
        ("hell fumble_on", ["H8"]),
        ("oeil noir O6", ["O6"]),
        ("lejos", ["K1"]),
        ("a quemarropa", ["K4"]),
        ("Points d'impact", ["O2"]),
        ("массовая", ["S4"]),
        ("лечение", ["M7"]),
        ("самопал чудо", ["M7"]),
        ("医師", ["H10"]),
    ],
)
def test_a_rule_is_found(words, ids):
    assert found(words) == ids


def test_a_term_is_found_in_every_system_that_has_it():
    assert {"H8", "K12", "O6"} <= set(found("fumble"))


@pytest.mark.parametrize(
    ("words", "said"), [("hell H99", "H1 to H13"), ("xyzzy", "The systems are"), ("?", "No rule")]
)
def test_nothing_found_says_where_to_look(words, said):
    with pytest.raises(ck.InputError, match=said):
        ck.rules(words)


def test_the_index_lists_every_system():
    assert ck.rules().table.system.tolist() == systems.names()


def test_each_statement_shows_its_kind_and_switch():
    table = ck.rules("hell", "H9").table
    assert table.kind.tolist() == ["as written", "ruling", "ruling"]
    assert "ladder" in table["to change"][1]


@pytest.mark.parametrize("name", systems.names())
def test_every_page_draws_and_every_table_opens_from_a_rule(name):
    book, system = ck.rules(name), systems.find(name)
    for page in ("sheet", "script", "house", "rules"):
        book.act("page", page)
        assert str(system.title) in book.render().unescape()
    for table in system.tables:
        rule = next(rule for rule in system.rulebook if table.name in rule.tables)
        book.act("table", f"{name} {rule.id} {table.name}")
        assert str(table.about) in book.render().unescape()


def test_a_rule_id_on_a_table_opens_its_rule():
    ladder = ck.rules("hell ladder charge=2 countering=Ki Blast")
    assert (ladder.values["charge"], ladder.values["countering"]) == (2, "Ki Blast")
    ladder.act("rule", "H9")
    assert "A success must be countered" in ladder.render()


@pytest.mark.parametrize(
    ("words", "system"),
    [("L'Œil Noir", "oeil_noir"), ("l'oeil noir parry", "oeil_noir"), ("Road of Shinobi", "shinobi")],
)
def test_a_game_is_found_by_its_title(words, system):
    assert ck.rules(words).system.name == system


@pytest.mark.parametrize(("words", "rule"), [("hell hit points", "H12"), ("kobushi hp", "K5")])
def test_a_field_is_found_by_any_of_its_names(words, rule):
    assert rule in found(words)


@pytest.mark.parametrize("element", ["огонь", "воздух", "молния", "земля", "вода"])
def test_an_element_finds_the_rule_of_damage(element):
    assert "S5" in found(element)


def declared_words(system):
    for row in (*field_rows(system.sheet), *field_rows(system.house_rules)):
        yield from (row["field"].rpartition(" › ")[2], *row["also called"].split(", "))
    for verb in system.verbs:
        yield from (verb.word, verb.original, *verb.flags, *verb.topics, *(each.word for each in verb.grants))
    for track in (system.life, *system.tracks, *system.scene):
        yield from (track.name, track.original, *track.also, *track.words)
    for table in system.tables:
        yield from (table.name, table.original, *table().table.columns)
    yield from (*system.rolls, *(word for words in system.words.values() for word in words))


def printed_words(system):
    """The game's own words, wherever its tables, its editor and a whole fight show them."""
    fight = ck.fight(system, system.starter, seed=2)
    pages = [ck.editor(system).render(), *(table().render() for table in system.tables)]
    fight.auto()
    while fight.history.can_undo and len(pages) < 40:
        pages.append(fight.undo().form.render())
    return map(unescape, re.findall(r'class="[^"]*-original"[^>]*>([^<]+)', "".join(pages)))


@pytest.mark.parametrize("name", systems.names())
def test_every_word_that_a_system_declares_or_prints_is_found_as_it_is(name, monkeypatch):
    monkeypatch.setattr("combatkit.engine.book.lookup._SLIP", 2)
    system = systems.find(name)
    words = {word for word in (*declared_words(system), *printed_words(system)) if word}
    assert len(words) > 50
    assert {word for word in words if not RulebookForm(system, word).hits} == set()


def test_a_field_that_no_rule_reads_is_shown_by_itself():
    assert "max_health: " in ck.rules("kobushi max health").text()


def test_a_translated_term_is_found():
    title = systems.find("kobushi").rulebook["K13"].title
    with rot13():
        assert found(f"kobushi {title}") == found(f"kobushi {term('courage')}") == ["K13"]
        assert ck.rules("kobushi K13").table.kind[0] == "as written"


def test_outside_a_notebook_it_keeps_to_its_system_and_shows_no_code():
    book = RulebookForm(systems.find("hell"), in_notebook=False)
    book.act("page", "script")
    page = book.render()
    assert "Sensible tactics" in page and "%%fight" not in page and "<select" not in page

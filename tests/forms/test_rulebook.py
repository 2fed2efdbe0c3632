import pytest

import combatkit as ck
from combatkit import systems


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
        assert system.title in book.render().unescape()
    for table in system.tables:
        rule = next(rule for rule in system.rulebook if table.name in rule.tables)
        book.act("table", f"{name} {rule.id} {table.name}")
        assert table.about in book.render().unescape()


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

import json

import pytest

import combatkit as ck
from combatkit import messages, systems
from combatkit.view.screen import Visit


def shown(demo):
    return demo.render().striptags()


@pytest.mark.parametrize("name", systems.names())
def test_every_game_can_be_fought_read_and_drilled(name):
    demo = ck.demo()
    demo.act("system", name)
    for action, value, sign in (
        ("add", "", "Remove"),
        ("start", "", "Copy script"),
        ("page", "rules", next(iter(systems.find(name).rulebook)).title),
        ("page", "drill", "Question 1"),
        ("page", "fight", "Copy script"),
    ):
        demo.act(action, value)
        assert demo.error is None
        assert str(sign) in shown(demo)


@pytest.mark.parametrize(
    ("edit", "message"),
    [
        ("name-1:A", "Two fighters are called"),
        ("side-1:Blue", "two sides"),
        ("name-0:", "Fighter 1 has no name"),
        ("name-0:Rules", "cannot be called"),
        ("name-0:with", "cannot be called"),
    ],
)
def test_a_line_up_that_cannot_fight_is_refused_and_kept(edit, message):
    demo = ck.demo()
    demo.act("edit", edit)
    demo.act("start")
    assert message in demo.error
    assert "Start the fight" in shown(demo)


def test_the_machine_keeps_its_fighter_through_a_change_of_colour():
    demo = ck.demo()
    for colour in ("Blue", "Green"):
        demo.act("edit", f"side-1:{colour}")
    demo.act("start")
    assert demo.saved()["games"]["hell"]["fight"]["machine"] == {"B": "sensible"}


@pytest.mark.parametrize("name", systems.names())
def test_a_duel_is_won_by_name(name):
    demo = ck.demo()
    demo.act("system", name)
    while len(demo._game.lineup.entrants) > 2:
        demo.act("remove", "1")
    demo.act("start")
    cast = demo._game.fight.history.cast
    assert cast.side_names == cast.names


def reloaded(demo, **query):
    again = ck.demo()
    again.visited(Visit([], query))
    again.restore(json.loads(json.dumps(demo.saved())))
    return again


def test_no_fight_is_lost_to_a_new_one_or_to_a_reload():
    demo, scripts = ck.demo(), []
    for total in (7, 8, 9):
        demo.act("start")
        demo._game.fight.act("dice", fields={"dice": str(total)})
        scripts.append(demo._game.fight.history.script)
    demo = reloaded(demo)
    for script in reversed(scripts):
        assert demo._game.fight.history.script == script
        demo.act("earlier")


def test_each_link_has_a_drill_of_its_own():
    link = {"drill": "hell", "seed": "7", "rules": "H8", "questions": "4"}
    demo = reloaded(ck.demo(), **link)
    assert demo._game.drill.saved() == ck.drill("hell", 7, "H8", 4).saved()
    demo._game.drill.solution()
    demo = reloaded(demo, **link | {"seed": "8"})
    assert "0 of 1 right" not in shown(demo)
    assert "0 of 1 right" in shown(reloaded(demo, **link))


@pytest.mark.parametrize("slip", [{"drill": "hel"}, {"seed": "x"}, {"rules": "Z9"}, {"questions": "-1"}])
def test_a_faulty_link_says_so_and_leaves_the_page_working(slip):
    demo = reloaded(ck.demo(), **{"drill": "hell"} | slip)
    assert "The link to this drill has a mistake." in shown(demo)
    assert "Start the fight" in shown(demo)


def test_the_switch_outranks_the_link_and_the_link_the_browser(monkeypatch):
    monkeypatch.setattr(messages, "_chosen", "en")
    demo = ck.demo()
    demo.visited(Visit(["de-DE", "fr-CA", "en"], {}))
    assert ck.language() == "fr"
    demo = reloaded(demo, lang="ru")
    assert ck.language() == "ru"
    demo.act("language", "ja")
    reloaded(demo, lang="ru")
    assert ck.language() == "ja"


@pytest.mark.parametrize("state", [None, [], {}, {"games": {"hell": 1}}, {"games": {"chess": {}}}])
def test_damaged_work_is_refused(state):
    demo = ck.demo()
    before = demo.saved()
    with pytest.raises(ck.InputError):
        demo.restore(state)
    assert demo.saved() == before

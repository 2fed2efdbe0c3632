import pytest

import combatkit as ck
from combatkit import systems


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
        assert sign in shown(demo)


@pytest.mark.parametrize(
    ("edit", "message"),
    [("name-1:A", "Two fighters are called"), ("side-1:Blue", "two sides"), ("name-0:", "empty")],
)
def test_a_line_up_that_cannot_fight_is_refused_and_kept(edit, message):
    demo = ck.demo()
    demo.act("edit", edit)
    demo.act("start")
    assert message in demo.error
    assert "Start the fight" in shown(demo)

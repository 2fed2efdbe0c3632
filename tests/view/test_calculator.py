import pytest

from combatkit.errors import InputError
from tests.view.gallery import Targets


def test_inputs_come_from_keywords_and_from_clicks():
    targets = Targets(bonus="−１", sides="D8", edges="reach, Light")
    targets.act("toggle", "edges:reach")
    targets.act("set", "helped:true")
    targets.act("set", "who:a: b")
    assert targets.values == {
        "bonus": -1,
        "sides": 8,
        "stance": "calm",
        "edges": {"light"},
        "helped": True,
        "who": "a: b",
        "picked": 4,
    }
    assert list(targets.table.chance) == [1, 0.75, 0.5]


@pytest.mark.parametrize(
    ("values", "words"),
    [
        ({"bonsu": 1}, "Did you mean bonus"),
        ({"bonus": 31}, "from −3 to 30"),
        ({"bonus": 1.5}, "whole number"),
        ({"bonus": "9" * 5000}, "whole number"),
        ({"stance": "bolt"}, "Did you mean bold"),
        ({"edges": ["reach", "luck"]}, "no option “luck”"),
        ({"helped": "perhaps"}, "True or False"),
        ({"who": "x" * 501}, "at most 500"),
    ],
)
def test_a_refusal_changes_no_input(values, words):
    targets = Targets()
    with pytest.raises(InputError, match=words):
        targets.set(sides=20, **values)
    assert targets.values == Targets().values


def test_rows_can_refuse_a_combination():
    class Picky(Targets):
        def rows(self):
            if self.values["helped"]:
                raise InputError("Nobody can help.")
            return super().rows()

    picky = Picky()
    picky.act("set", "helped:true")
    assert picky.values["helped"] is False
    assert picky.render().count("Nobody can help.") == 1


def test_every_output_states_the_inputs_and_the_figures():
    targets = Targets(who="<b>")
    for output in (targets.html(), targets.static_html()):
        assert "&lt;b&gt; rolls with +0." in output
        assert "83.3%" in output
    assert "Picked" not in targets.html()
    assert "Picked: 4" in targets.static_html()
    assert "Die: d6 · Stance: calm · Edges: none · Helped: no" in repr(targets)

from random import Random

import pytest

import combatkit as ck
from combatkit import systems
from combatkit.engine.script.own_language import in_own_language
from combatkit.messages import using


@pytest.mark.parametrize("name", systems.names())
def test_each_legal_line_is_shown_in_the_games_language_and_can_be_typed_back(name):
    system, random = systems.find(name), Random(2)
    english, own = (ck.fight(name, system.starter, seed=2) for _ in range(2))
    for _ in range(60):
        if english.over:
            break
        line = random.choice(english.moves)
        with using(system.language):
            shown = in_own_language(own.history.cast, line)
        assert shown != line or line.split()[1] in system.words.get(line.split()[1], ())
        assert english.play(line).script == own.play(shown).script


def test_another_language_gets_the_line_as_the_script_has_it():
    cast = ck.fight("hell", "A: example-a\nB: example-b").history.cast
    with using("ja"):
        assert in_own_language(cast, "A attack B with Smile [4,4]") == "AがBを微笑みで攻撃する [4,4]"
    with using("fr"):
        assert in_own_language(cast, "A attack B with Smile") == "A attack B with Smile"


def test_the_lines_that_a_fight_offers_are_in_the_games_language():
    fight = ck.fight("hell", "A: example-a\nB: example-b\n---\nA initiative [9]\nB initiative [4]")
    with using("ja"):
        assert "AがBを微笑みで攻撃する" in repr(fight)
        with pytest.raises(ck.InputError, match="AがBを微笑みで攻撃する"):
            fight.play("B charge")
    assert "A attack B with Smile" in repr(fight)

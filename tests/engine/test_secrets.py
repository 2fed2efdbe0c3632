"""What the players see does not depend on what is hidden."""

import re

import pytest

import combatkit as ck
from tests.engine.games import every_game, play_until

AMBUSH = """Rin: {health: 30, weapons: {katana: 2d6}}
Boss: {adversary: true, hidden: true, health: %d, damage: 3, level: %d, courage: %d, notes: %s}
%s: {from: thug, arrives: later}
---
Rin attack Boss with katana [18]
Rin damage [1,2]
Boss attack Rin [2]
Boss set health -1
%s set health 3
"""


def shown_to_players(fight):
    view = fight.players_view()
    html = re.sub(r'data-revision="[^"]*"', "", view.render())
    return [
        html,
        view.static_html(),
        view.text(),
        view.saved(),
        fight.markdown(),
        fight.bbcode(),
        fight.discord(),
    ]


def test_two_fights_that_differ_only_in_their_secrets_look_alike():
    one = ck.fight("kobushi", AMBUSH % (40, 1, 7, "fears fire", "Kai", "Kai"), seed=1)
    other = ck.fight("kobushi", AMBUSH % (55, 2, 9, "is a fake", "Zed", "Zed"), seed=2)
    assert shown_to_players(one) == shown_to_players(other)
    assert one.markdown(gm=True) != other.markdown(gm=True)
    assert "Boss takes a wound: hurt." in one.markdown()
    assert "Rin's health: 30 → 27." in one.markdown()
    assert "40 → 37" in one.markdown(gm=True)
    assert "40 → 37" in one.play("Boss reveal").markdown()
    assert "40 → 37" not in one.play("Boss conceal").markdown()


@every_game
def test_no_game_shows_a_hidden_life_a_latecomer_the_seed_or_odds(game):
    foe = re.sub(r", (life|hp|health): \d+|^(hp|health): \d+,?", "", game.foe).strip() or "aim: 0"
    header = (
        f"Ann: {{{game.hero}, side: Party}}\nBoss: {{{foe}, {game.life}: 7919, side: Foes, hidden: true}}\n"
    )
    fight = ck.fight(game.system, header + game.foe_line("Zedekiah", "arrives: 900"), seed=424243)
    play_until(fight, lambda now: now.round > 3)
    for shown in map(str, shown_to_players(fight)):
        assert not re.search(r"7,?[89]\d\d|Zedekiah|424243|Chance to win|GM tools|data-keep", shown)
        assert "Boss" in shown or shown == "None"
    assert "Zedekiah" in fight.markdown(gm=True)


def test_unused_abilities_stay_unknown():
    header = "A: example-a\nB: {from: example-b, hidden: true}\n---\nA initiative [4]\nB initiative [9]\n"
    fight = ck.fight("hell", header + "B attack A with Heavy Blow [9]")
    abilities = set(fight.history.cast.sheets[1].by_title)
    assert {name for name in abilities if name in str(shown_to_players(fight))} == {"Heavy Blow"}


@pytest.mark.parametrize(("life", "looks"), [(30, "unhurt"), (29, "hurt"), (11, "hurt"), (10, "nearly down")])
def test_only_the_condition_shows(life, looks):
    fight = ck.fight("samopal", f"A: monk\nB: {{health: 30, hidden: true}}\n---\nB set health {life}")
    assert f">{looks}</span>" in fight.players_view().render()


def test_the_view_is_live_and_follows_the_next_fight():
    class Window:
        paints = 0

        def paint(self):
            self.paints += 1

    fight, window = ck.fight("kobushi", "Rin: ninja\nOni: oni"), Window()
    view = fight.form.act("players").screen
    view.watch(window.paint)
    fight.play("Oni leave")
    assert (window.paints, "Victory for heroes" in view.render()) == (1, True)
    fight.form.onward.act("start", fields={"foes": "2 ghosts"})
    fight.form.render()
    fight.following.play("Rin wait")
    assert window.paints > 1
    assert "ghost 2" in view.render()


@pytest.mark.parametrize(
    ("dice", "given", "shown"),
    [("1d6+3", "4", "4"), ("2d6+3", "4,1", "4, 1"), ("2d6+3", "5", "5"), ("2d6", "4,1", "5")],
)
def test_the_players_log_says_what_the_dice_show(dice, given, shown):
    header = f"A: {{health: 9, weapons: {{axe: {dice}}}}}\nB: {{from: oni, hidden: true}}"
    fight = ck.fight("kobushi", f"{header}\n---\nA attack B [19]\nA damage [{given}]")
    assert f"damage: {shown} on the dice" in fight.markdown()

"""A sheet's figures as people write them: dice, a maximum alone, and words for nothing."""

import subprocess
import sys

import pytest

import combatkit as ck
from combatkit import systems

SAMOPAL = systems.find("samopal")
GOBLINS = "Hero: {health: 30}\nGoblin: {health: 2d8+2, count: 1d4+1}"


def health(header, **options):
    return ck.fight("samopal", header, **options).status["health"].to_dict()


def test_life_and_count_are_thrown_from_the_seed():
    throws = [health(GOBLINS, seed=seed) for seed in range(25)]
    assert {len(each) - 1 for each in throws} == {2, 3, 4, 5}
    assert all(4 <= life <= 18 for each in throws for name, life in each.items() if name != "Hero")
    assert sum(each["Goblin 1"] != each["Goblin 2"] for each in throws) > 15
    assert health(GOBLINS, seed=3) == throws[3]
    assert health("Rat: {health: 1d4}\n" + GOBLINS, seed=3).items() >= throws[3].items()


def test_the_script_has_the_thrown_figures_and_the_group_stays_one_side():
    fight = ck.fight("samopal", GOBLINS, seed=1)
    assert "2d8" not in fight.script and "1d4" not in fight.script
    assert health(fight.script, seed=99) == health(GOBLINS, seed=1)
    assert fight.play("Hero leave").winner == "Goblin"


def test_thrown_life_is_at_least_one():
    assert health("A: {}\nRat: {health: 1d4-9}", seed=1)["Rat"] == 1


def test_unthrown_dice_count_as_their_average_and_say_so():
    sheet = SAMOPAL.sheet.read({"HP": "7d10+21", "count": "1d4"})
    assert (sheet.health, sheet.count, sheet.plain()) == (59, 2, {"health": "7d10+21", "count": "1d4"})
    assert str(sheet.caveats[0]) == "health is 7d10+21, and counts here as its average, 59."


@pytest.mark.parametrize(
    ("sheet", "message"),
    [
        ("{count: 1d4-1}", "less than 1"),
        ("{count: 3d100}", "at most 200"),
        ("{health: 2d6 fire}", "health: "),
        ("{health: 2d8, max_health: 9}", "max_health: must be at least"),
    ],
)
def test_dice_that_could_make_no_sheet_are_refused(sheet, message):
    with pytest.raises(ck.InputError, match=message):
        ck.fight("samopal", f"A: {{}}\nB: {sheet}")


def test_my_dice_draws_no_life():
    with pytest.raises(ck.InputError, match=r"Throw 2d8\+2"):
        ck.fight("samopal", GOBLINS, my_dice=True)


@pytest.mark.parametrize("system", systems.names())
@pytest.mark.parametrize(
    ("typed", "now", "most"),
    [("Max HP: 59", 59, 59), ("HP: 59 (7d10+21)", 59, 59), ("HP: 12/20", 12, 20), ("Max HP: 9d1", 9, 9)],
)
def test_life_as_it_is_written(system, typed, now, most):
    game = systems.find(system)
    key, value = typed.split(": ")
    (sheet,) = ck.roster({"A": {"from": next(iter(game.bundled)), key: value}}, game).values()
    read = game.sheet.read(sheet)
    life = getattr(read, game.life.name)
    assert (life, getattr(read, f"max_{game.life.name}") or life) == (now, most)


def test_any_maximum_alone_is_where_its_figure_starts():
    assert systems.find("shinobi").sheet.read({"max_chakra": 35}).chakra == 35


@pytest.mark.parametrize(
    ("sheet", "health"), [("{max_health: 59}", 20), ("{from: ghoul, health: 11, max_health: 59}", 11)]
)
def test_in_a_script_a_maximum_is_only_a_maximum(sheet, health):
    assert ck.fight("samopal", f"A: {sheet}\nB: ghoul").status.health["A"] == health


@pytest.mark.parametrize("word", ["-", "—", "ー", "None", "n/a", "нет", "なし", "aucune"])
def test_a_word_for_nothing_is_no_weapon_and_no_skill(word):
    typed = {"weapons": word, "skills": [word], "strength": word, "class": word, "prepared": word}
    assert SAMOPAL.sheet.read(typed).plain() == {"skills": []}


def test_no_in_russian_still_turns_a_switch_off():
    assert systems.find("oeil_noir").house_rules.read({"quick_brawl": "нет"}).quick_brawl is False


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("helth", "health"),
        ("strenght", "strength"),
        ("sied", "side"),
        ("Health points", "health"),
        ("con", "endurance"),
        ("Size", None),
        ("Armor Class", None),
        ("Wealth", None),
        ("Country", None),
    ],
)
def test_only_what_is_close_is_guessed(typed, meant):
    assert SAMOPAL.sheet.close_field(typed) == meant


def test_the_spellings_of_the_source():
    abilities = [
        {"名前": "【速衝】", "指定特技": "《学生》"},
        {"名前": "微笑み", "指定特技": "《叫ぶ／動作2》"},
        {"名前": "絶狼牙連撃", "レベル": "なし", "指定特技": "なし"},
    ]
    sheet = systems.find("hell").sheet.read({"アビリティ": abilities, "特技": "《学生》《叫ぶ》"})
    assert sheet.skills == ("Student", "Shout")
    assert [(each.title, each.skill, each.level) for each in sheet.abilities] == [
        ("Quick Thrust", "Student", 1),
        ("Smile", "Shout", 1),
        ("Wolf Fang Barrage", None, 1),
    ]


def test_a_fight_needs_no_libyaml():
    program = (
        "import sys; sys.modules['yaml._yaml'] = None\n"
        "import yaml, combatkit as ck; assert not yaml.__with_libyaml__\n"
        "assert ck.fight('hell', 'A: example-a\\nB: {from: example-b, side: \"null\"}', auto=True).winner"
    )
    assert subprocess.run([sys.executable, "-c", program]).returncode == 0

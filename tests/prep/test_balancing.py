"""Matchups, encounters, sweeps and comparisons, each held against the fight that it stands for."""

import pickle
import runpy
from pathlib import Path

import pandas as pd
import pytest

import combatkit as ck
from combatkit import systems
from combatkit.engine.script.header import split_cell
from combatkit.prep.balance.tuning import read_chance

ROOT = Path(__file__).parents[2]
SNOWBALLS = runpy.run_path(str(ROOT / "docs" / "examples" / "snowballs.py"))["Snowballs"]()
GAMES = [*map(systems.find, systems.names()), SNOWBALLS]
DUEL = "A: example-a\nB: example-b"
HOSTILE = "<img src=x onerror=alert(1)>"

every_game = pytest.mark.parametrize("game", GAMES, ids=lambda game: game.name)


def starter(game):
    return split_cell(game.starter)[0]


def chance(system, header, side, tactics="sensible"):
    return pytest.approx(ck.fight(system, header).odds(tactics)[side])


@every_game
def test_every_cell_is_the_fight_that_it_opens(game):
    table = ck.matchups(game, starter(game), tactics="plain")
    assert isinstance(table, pd.DataFrame) and table.size > 1
    for (row, column), win in table.stack().items():
        fight = table.fight(row, column)
        assert fight.status.index[0] == row
        assert win == pytest.approx(next(iter(fight.odds("plain").wins.values())))
    assert not table.errors.any(axis=None)


@every_game
def test_a_report_agrees_with_its_simulated_fight(game):
    report = ck.encounter(game, starter(game), tactics="plain")
    fights, life = report.fight().simulate(4_000, seed=1, tactics="plain"), game.life.name
    assert report.win == pytest.approx((fights.winner == report.table.side.iloc[0]).mean(), abs=0.03)
    assert report.rounds == pytest.approx(fights.rounds.mean(), rel=0.05)
    for name, row in report.table.iterrows():
        left = fights[f"{name} {life}"]
        assert row.falls == pytest.approx((left == 0).mean(), abs=0.03)
        assert row[f"{life} lost"] == pytest.approx(row[life] - left.mean(), abs=0.03 * row[life])


def test_both_sides_share_the_columns_of_a_reports_text():
    lines = repr(ck.encounter("kobushi", "ninja", "thug")).splitlines()
    (headings,) = [line for line in lines if "chance to fall" in line]
    assert headings.count("health lost") == 1


@every_game
def test_more_life_for_a_foe_lowers_the_chance(game):
    wins = ck.sweep(
        game, starter(game), vary=f"foes {game.life.name}", values="1 to 9 by 4", tactics="plain"
    ).win
    assert list(wins.index) == [1, 5, 9]
    assert wins[1] > wins[9]


def test_a_mixed_roster_is_heroes_against_adversaries_whoever_comes_first():
    table = ck.matchups("kobushi", "demon, ninja, thug, medium")
    assert (list(table.index), list(table.columns)) == (["ninja", "medium"], ["demon", "thug"])
    assert ck.encounter("kobushi", "demon, ninja").win == chance("kobushi", "N: ninja\nD: demon", "heroes")


def test_a_refused_pair_is_missing_and_says_why():
    table = ck.matchups("kobushi", "ninja", "medium, thug")
    assert table.isna().loc["ninja"].tolist() == [True, False]
    assert "K3" in repr(table)
    with pytest.raises(ck.InputError, match="K3"):
        table.fight("ninja", "medium")
    with pytest.raises(ck.InputError, match=r"None of these pairs.*K3"):
        ck.matchups("kobushi", "ninja, medium")


def test_going_first_is_measured_and_can_be_turned_round():
    first, second = (ck.matchups("samopal", "monk", first=who, tactics="plain") for who in ("heroes", "foes"))
    assert first.iloc[0, 0] == chance("samopal", "A: monk\nB: monk", "A", "plain")
    assert second.iloc[0, 0] == pytest.approx(1 - first.iloc[0, 0])
    assert "adds 10.9 points" in repr(first) and "adds 10.9 points" in repr(second)


def test_sides_split_a_roster_and_a_count_fights_together():
    sheets = {"Ada": {"side": "us"}, "Ben": {"side": "them", "count": 2}, "Cy": {"side": "Us"}}
    table = ck.matchups(SNOWBALLS, sheets)
    assert table.shape == (2, 1) and "Ben ×2" in repr(table)
    assert table.loc["Ada", "Ben"] == chance(SNOWBALLS, "Ada: {}\nBen: {count: 2}", "Ada")
    assert ck.matchups(SNOWBALLS, sheets, sheets).loc["Ada", "Cy"] > 0.5


def test_fighters_come_in_any_form(tmp_path):
    roster = ck.roster({"thug": {"from": "thug", "count": 2}}, "kobushi")
    forms = [
        roster,
        roster.table,
        dict(roster),
        roster.header,
        "2 Thugs",
        "thug\nthug",
        ["thug", "thug"],
        "name,from,count\nthug,thug,2",
    ]
    forms += [path := roster.save(tmp_path / "foes.csv"), str(path)]
    wanted = chance("kobushi", "N: ninja\nT: {from: thug, count: 2}", "heroes")
    assert [ck.sweep("kobushi", "ninja", foes, "ninja level", 2).win[2] for foes in forms] == [wanted] * len(
        forms
    )
    assert ck.encounter("kobushi", "ninja", "2 Imp", roster={"Imp": "thug"}).win == wanted


def test_rules_and_tactics_are_followed():
    wanted = chance("hell", f"rules: {{ladder: raised}}\n{DUEL}", "A")
    assert ck.encounter("hell", DUEL, rules="ladder: raised").win == wanted
    assert ck.encounter("hell", f"rules: {{ladder: raised}}\n{DUEL}").win == wanted
    assert ck.matchups("hell", DUEL, rules={"ladder": "raised"}).loc["A", "B"] == wanted
    best = chance("kobushi", "N: ninja\nD: demon", "heroes", "best")
    assert ck.matchups("kobushi", "ninja", "demon", tactics="best").iloc[0, 0] == best
    assert ck.encounter("kobushi", "ninja", "demon", tactics="best").sweep("demon health", 14).win[14] == best


def test_survivors_meet_foes_who_share_their_side_and_names():
    first = ck.encounter(SNOWBALLS, {"Kid": {"count": 2, "health": 9}}, {"Ben": {"health": 3}})
    survivors = first.fight(seed=1, auto=True).survivors
    table = ck.encounter(SNOWBALLS, survivors, {"Kid": {"count": 2, "health": 1}}).table
    assert list(table.side) == ["Kid", "Kid", "Kid (2)", "Kid (2)"]
    assert list(table.health) == [*(sheet["health"] for sheet in survivors.values()), 1, 1]
    rivals = ck.encounter(SNOWBALLS, {"Ada": {"health": 2, "side": "kid"}}, survivors)
    assert rivals.win < 0.2 and list(rivals.table.side) == ["Party", "Foes", "Foes"]


def test_only_what_a_survivor_would_miss_is_counted_as_spent():
    assert "charge lost" not in ck.encounter("hell", DUEL).table
    one_cast = {"chakra": 4, "techniques": [{"name": "Spark", "rank": "D", "cost": 3}]}
    table = ck.encounter("shinobi", {"A": one_cast}, {"B": {"health": 2}}).table
    assert table["chakra lost"].tolist() == [3, 0]


@pytest.mark.parametrize(
    ("system", "header", "vary", "value"),
    [
        ("kobushi", "A: {health: 9, weapons: {axe: %s}}\nB: demon", "A's axe damage", "2d8"),
        ("samopal", "A: {weapons: {axe: %s}}\nB: ghoul", "A.weapons.axe.damage", 7),
        ("hell", "A: {abilities: [{name: 重打, skill: Joy, risk: %s}]}\nB: example-b", "A 重打 risk", 2),
        ("shinobi", "A: {techniques: [Zap B]}\nB: {}\nrules: {ranks: {B: {full: %s}}}", "ranks B full", 9),
        ("oeil_noir", "A: duellist\nB: {from: orc, EV: %s}", "b ev", 9),
        (SNOWBALLS, "A: {}\nB: {count: %s}", "B count", 2),
        (SNOWBALLS, "A: {}\nB: {}\nrules: {chill: %s}", "chill", "1d8"),
    ],
)
def test_a_sweep_is_the_fight_with_that_value_typed_in(system, header, vary, value):
    before, after = (
        next(iter(ck.fight(system, header % each).odds("plain").wins.values())) for each in (1, value)
    )
    assert before != after
    assert ck.sweep(system, header % 1, vary=vary, values=[value], tactics="plain").win[
        value
    ] == pytest.approx(after)


def test_usual_values_fit_the_figure():
    assert list(ck.sweep("hell", DUEL, vary="ladder").index) == ["printed", "raised"]
    assert list(ck.sweep("kobushi", "ninja", "demon, thug", "thug count", tactics="plain").index) == [
        0,
        1,
        2,
        3,
        4,
    ]
    wounded = {"A": {"from": "ninja", "health": 4, "max_health": 5}}
    assert ck.sweep("kobushi", wounded, "thug", "A health").index.max() == 9


@pytest.fixture(scope="module", params=["demon", "demon, thug"])
def every_value(request):
    report = ck.encounter("kobushi", "ninja", request.param, tactics="plain")
    return report, report.sweep("demon health", range(1, 71)).win


@pytest.mark.parametrize("wanted", [0.9, 0.3, 0.05])
def test_balance_finds_what_trying_everything_finds(every_value, wanted):
    report, everything = every_value
    fix = report.balance("demon health", wanted)
    assert fix.value == (everything - wanted).abs().idxmin() and fix.reached
    assert len(fix) < 30
    assert fix.encounter().win == pytest.approx(fix.chance)
    assert fix.encounter().foes["demon"]["health"] == fix.value


def test_balance_fills_in_a_curve_that_turns_back():
    # As out_at rises, now one fighter and now the other needs a blow fewer.
    fight = "A: {from: duellist, life: 14, damage: 4}\nB: {from: orc, life: 17, damage: 7}"
    fix = ck.balance("oeil_noir", f"{fight}\nrules: {{out_at: 7}}", vary="out_at", chance=1, tactics="plain")
    assert list(fix.index) == list(range(14))
    assert fix.value == fix.win.idxmax() and "both up and down" in fix._repr_html_()


def test_balance_says_when_no_value_will_do():
    useless = ck.balance("oeil_noir", "duellist", "orc", "orc endurance", "10%", tactics="plain")
    assert not useless.reached and "No value" in repr(useless) and "no difference" in repr(useless)
    coarse = ck.balance("kobushi", "ninja", "demon", "demon count", 60, tactics="plain")
    assert not coarse.reached and "jumps from 85.8% at 1" in repr(coarse)


def test_a_chance_is_typed_in_any_way():
    assert {read_chance(typed) for typed in (70, 0.7, "70%", "70 %", "0,7")} == {0.7}
    assert read_chance("1%") == 0.01


def test_a_script_is_compared_roll_by_roll_and_kept_up_to_a_refusal():
    fight = ck.fight("hell", DUEL, seed=3).auto("plain")
    both = ck.compare("hell", fight, readings="ladder")
    printed, raised = both.index
    assert both.win[raised] == chance("hell", f"rules: {{ladder: raised}}\n{DUEL}", "A")
    assert both.fights[printed].script.endswith(split_cell(fight.script)[1])
    assert both.result.tolist() == ["a win for B in round 1", "the script is refused"]
    assert both.refusal[printed] == "" and "H9" in both.refusal[raised]
    assert (both.rolls[printed] == both.rolls[raised]).tolist() == [True] * 4 + [False] * 3
    assert "first differ at roll 5" in repr(both)


@pytest.mark.parametrize(
    ("readings", "labels"),
    [
        ("chill: 1d8", ["as it stands", "chill: 1d8"]),
        ([{"chill": 1}, "chill: 2"], ["chill: 1", "chill: 2"]),
        ({"mild": {}, "bitter": {"chill": "2d6"}}, ["mild", "bitter"]),
    ],
)
def test_readings_come_in_any_form(readings, labels):
    wins = ck.compare(SNOWBALLS, SNOWBALLS.starter, readings=readings).win
    assert list(wins.index) == labels and wins.is_unique


def results(name):
    fighters = {name: {"aim": 1}, "Ben": {}}
    report = ck.encounter(SNOWBALLS, fighters)
    played = report.fight(seed=1, auto=True)
    return [
        ck.matchups(SNOWBALLS, fighters),
        report.sweep(f"{name} aim"),
        report.balance(f"{name} health", 70),
        ck.compare(SNOWBALLS, played, readings={name: {"chill": 6}}),
        report,
    ]


def test_names_stay_text_and_displays_repeat_themselves():
    for result, again in zip(results(HOSTILE), results(HOSTILE), strict=True):
        shown = result._repr_mimebundle_()
        assert shown == again._repr_mimebundle_()
        assert HOSTILE in shown["text/plain"] and "exact" in shown["text/plain"]
        assert "&lt;img" in shown["text/html"] and "<img" not in shown["text/html"]
    assert "<img" not in result.render() + results(HOSTILE)[0].form.render()


def test_a_result_that_is_sliced_or_changed_is_an_ordinary_table():
    for table in results("Ada")[:-1]:
        assert {type(each) for each in (table.head(1), table.T, pickle.loads(pickle.dumps(table)))} == {
            pd.DataFrame
        }
        table.iloc[0, 0] = 0.123456
        assert "0.123456" in repr(table) and "0.123456" in table._repr_html_()
        assert table._repr_mimebundle_() == {}


def test_a_simulated_figure_is_marked_with_its_error():
    table = ck.matchups("oeil_noir", "duellist", "goblin, 6 goblins", tactics="plain")
    assert [error > 0 for error in table.errors.iloc[0]] == [False, True]
    assert "≈" in repr(table).splitlines()[2] and "±" in repr(table)


def test_a_fight_opened_in_place_is_kept_while_others_are_looked_at():
    table = ck.matchups("hell", DUEL)
    form = table.form
    form.act("open", "0,1")
    form.rehearsals["A", "B"].played[0].form.act("play", "A initiative [8]")
    for cell in ("1,0", "", "0,1"):
        form.act("open", cell)
    assert table.played("a", "b").lines == ["A initiative [8]"] and "A against B</div>" in form.render()


@pytest.mark.parametrize(
    ("ask", "message"),
    [
        (lambda: ck.matchups(SNOWBALLS, {f"K{n}": {} for n in range(51)}), "limit of 2,500 pairs"),
        (lambda: ck.matchups("hell", DUEL, tactics="wild"), "plain"),
        (lambda: ck.matchups("hell", DUEL, executor=4), "An executor is"),
        (lambda: ck.encounter("kobushi", "ninja", "deamon"), "Did you mean demon"),
        (lambda: ck.encounter("kobushi", "ninja", "foes.cvs"), "Save it as"),
        (lambda: ck.encounter("kobushi", "ninja", {}), "nobody among the foes"),
        (lambda: ck.encounter("kobushi", "ninja, thug", "demon"), "among the party"),
        (lambda: ck.encounter("hell", ck.fight("hell", DUEL), "example-a"), "survivors"),
        (lambda: ck.encounter("hell", DUEL, rules="lader: raised"), "Did you mean ladder"),
        (lambda: ck.sweep("hell", DUEL), "Say what to vary"),
        (lambda: ck.sweep("hell", DUEL, vary="life"), "“A life” or “B life”"),
        (lambda: ck.sweep("hell", DUEL, vary="A lief"), "Did you mean “A life”"),
        (lambda: ck.sweep("hell", DUEL, vary="A life", values=range(10**12)), "1 to 500 values"),
        (lambda: ck.sweep("hell", DUEL, vary="A life", values=[1.5]), "whole number"),
        (lambda: ck.sweep("hell", DUEL, vary="A life", values=[0]), "cannot be “0”"),
        (lambda: ck.balance("hell", DUEL, vary="A life", chance=170), "0 to 100%"),
        (lambda: ck.compare("hell", DUEL), "fumble_on: What is held"),
        (lambda: ck.compare("hell", DUEL, readings={"lader": "raised"}), "Did you mean ladder"),
    ],
)
def test_refusals_show_the_way_out(ask, message):
    with pytest.raises(ck.InputError, match=message):
        ask()


def test_a_report_says_whose_chance_it_is_and_when_it_is_a_free_for_all():
    duel = ck.encounter("oeil_noir", "orc", "guard", tactics="plain")
    assert "Chance for orc to win" in duel.text() and "free-for-all" not in duel.text()
    melee = ck.encounter("oeil_noir", "orc, guard, goblin", tactics="plain")
    for shown in (melee.text(), melee.static_html(), melee.render()):
        assert "No sides were given, so this is a free-for-all" in shown


def test_a_report_has_no_survivors_until_it_is_played():
    report = ck.encounter("kobushi", "ninja", "thug")
    assert not hasattr(report, "survivors")
    with pytest.raises(ck.InputError, match="Play it first"):
        len(report.survivors)


def test_a_figure_goes_by_everyday_words_and_a_fighter_lists_theirs():
    report = ck.encounter("kobushi", "ninja", "thug")
    assert list(report.sweep("thug number", [1, 2]).win) == list(report.sweep("thug count", [1, 2]).win)
    with pytest.raises(ck.InputError, match=r"After thug, put level, health, .*damage, courage, count"):
        report.balance("thug", "70%")


def test_a_reading_by_the_id_of_its_rule():
    assert ck.compare("hell", DUEL, readings="h9").equals(ck.compare("hell", DUEL, readings="ladder"))
    with pytest.raises(ck.InputError, match=r"(?s)No house rule changes O5.*out_at: A fighter with"):
        ck.compare("oeil_noir", "duellist", "orc", "O5")


def test_a_simulated_near_certainty_reads_plainly():
    text = ck.encounter("kobushi", "ninja", "9 demon", tactics="plain").text()
    assert "≈0%" in text and "±0.1%" in text and "±0.0%" not in text

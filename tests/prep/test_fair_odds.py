"""Prep's figures follow from who fights, and claim no more than is known."""

from dataclasses import replace
from itertools import permutations

import pytest

import combatkit as ck
from combatkit.analysis.odds import Odds
from combatkit.forms.balance.curves import BalanceChart
from combatkit.forms.balance.wording import verdict
from combatkit.prep.balance import solving
from combatkit.prep.balance.tuning import Tuning
from tests.prep.test_balancing import SNOWBALLS, chance

NINJAS = "fire-adept, water-warden, wind-scout, illusionist"
FOES_FIRST = "name,from,side,count\nOrc,orc,Foes,2\nAlric,duellist,Party,1\n"


@pytest.fixture(scope="module")
def crowd():
    return ck.encounter(
        SNOWBALLS,
        {"Ada": {"count": 2, "health": 20}},
        {"Ben": {"count": 4, "health": 1}, "Cy": {"health": 20}},
        tactics="plain",
    )


def test_one_encounter_whatever_the_order_of_typing():
    typings = (NINJAS, "giant-toad, 2 brawlers"), (NINJAS.split(", ")[::-1], "2 brawlers, giant-toad")
    one, other = (ck.balance("shinobi", *typed, "giant-toad health", values=[40]) for typed in typings)
    assert one.chance == other.chance and one.header == other.header


def test_neither_names_nor_the_order_of_rows_change_a_chance():
    sheets = [{"aim": 2, "side": "Party"}, {"health": 2, "side": "Party"}, {"health": 4, "side": "Foes"}]
    rosters = (dict(zip("ABC", order, strict=True)) for order in permutations(sheets))
    assert len({round(ck.encounter(SNOWBALLS, roster).win, 9) for roster in rosters}) == 1


def test_identical_sheets_get_the_same_figures():
    table = ck.encounter("kobushi", {"A": "ninja", "B": "ninja"}, "oni").table
    assert table.loc["A"].equals(table.loc["B"]) and table.falls["A"] > 0


def test_plain_tactics_keep_the_marching_order():
    for party in (["ninja", "medium"], ["medium", "ninja"]):
        falls = ck.encounter("kobushi", party, "demon", tactics="plain").table.falls
        assert falls[party[0]] > falls[party[1]]


def test_each_side_may_have_its_own_tactics():
    wanted = chance("samopal", "A: cleric\nB: ghoul", "A", {"A": "plain", "B": "sensible"})
    how = {"tactics": {"party": "plain"}}
    assert ck.encounter("samopal", "cleric", "ghoul", **how).win == wanted
    assert ck.matchups("samopal", "cleric", "ghoul", **how).iloc[0, 0] == wanted
    assert ck.sweep("samopal", "cleric", "ghoul", "ghoul health", 20, **how).win[20] == wanted
    assert ck.balance("samopal", "cleric", "ghoul", "ghoul health", 50, [20], **how).chance == wanted
    assert ck.compare("samopal", "cleric", "ghoul", "cover: 1", **how).win.iloc[0] == wanted
    with pytest.raises(ck.InputError, match="party or foes"):
        ck.encounter("samopal", "cleric", "ghoul", tactics={"us": "plain"})


def test_a_report_says_how_far_its_figure_moves(crowd):
    again = {"system": SNOWBALLS, "party": crowd.party, "foes": crowd.foes, "tactics": "plain"}
    spread = ck.encounter(**again, targets={"foes": "spread"})
    assert crowd.what_if.win["foes spread"] == spread.win != crowd.win
    assert "If the foes spread their blows" in crowd.text() and "foes spread" not in spread.what_if.index
    duel = ck.encounter("samopal", "cleric", "ghoul")
    assert duel.what_if.win.to_dict() == {"party plain": pytest.approx(0.516, abs=0.001)}
    assert "If the party plays plainly: 51.6%, 3" in duel.text()


def test_what_is_never_used_is_given_as_the_reason():
    report = ck.encounter("samopal", {"Ana": {"weapons": {"axe": 6, "spoon": 0}}}, "ghoul")
    assert report.unused == {"Ana": ["spoon"]} and "they make no difference: spoon (Ana)" in report.text()
    assert "because spoon is never used" in repr(report.sweep("spoon damage", [0, 1, 2]))
    assert "because it is never used" in repr(report.balance("Ana charisma", 10))
    assert "never used" not in repr(report.sweep("axe damage", [5, 6]))
    hopeless = ck.sweep("samopal", "archer", {"Titan": {"health": 400, "strength": 90}}, "bow damage", [2, 3])
    assert "no difference" in repr(hopeless) and "never used" not in repr(hopeless)


@pytest.mark.parametrize(
    ("win", "error", "words"),
    [
        (0.61, 0, "favoured"),
        (0.61, 0.03, "even or better"),
        (0.92, 0.03, "favoured or better"),
        (1, 0.8, "not known"),
    ],
)
def test_a_verdict_holds_throughout_its_error(win, error, words):
    odds = Odds({"A": win, "B": 1 - win}, 0, error=error, fights=100 if error else None)
    assert verdict(odds, "A").split("; ")[0] == words


def test_a_simulated_balance_is_near_in_few_full_samples(crowd, monkeypatch):
    errors, run = [], solving._run
    monkeypatch.setattr(solving, "_run", lambda task: errors.append(task.error) or run(task))
    fix = crowd.balance("Cy health", 40)
    assert errors.count(None) <= 5 and len(errors) <= 14
    assert fix.reached and fix.value in fix.alike
    assert fix.fight().simulate(2_000, seed=5, tactics="plain").odds["Ada"] == pytest.approx(0.4, abs=0.05)


def test_no_change_is_advised_for_a_gain_within_the_error(crowd):
    curve = crowd.sweep("Cy health", [20, 21, 30]).form.curve
    now, other, _ = curve.points
    assert abs(now.win - other.win) < 0.03
    blurred = replace(
        curve, points=[point._replace(odds=replace(point.odds, error=0.03)) for point in curve.points]
    )
    assert Tuning(blurred, other.win).nearest.value == 20
    alike = Tuning(blurred, other.win).alike
    assert {20, 21} <= set(alike) and 26 not in alike
    assert (
        f"any value from 20 to {alike[-1]} may be as near" in BalanceChart(Tuning(blurred, other.win)).text()
    )
    unsure = Tuning(blurred, now.win + 0.051)
    assert not unsure.reached and not unsure.missed


def test_the_side_called_party_is_the_party(tmp_path):
    (path := tmp_path / "foes_first.csv").write_text(FOES_FIRST)
    fix = ck.balance("oeil_noir", path, vary="Orc life", chance=70, values=[4, 24], tactics="plain")
    assert fix.win[4] > 0.7 > fix.win[24] and "the chance for Alric" in repr(fix).replace("The", "the")
    assert list(ck.matchups("oeil_noir", path, tactics="plain").index) == ["Alric"]


def test_dice_for_life_and_count_are_thrown_for_each_fight():
    def win(**foe):
        return ck.encounter(SNOWBALLS, {"Ada": {"health": 6}}, {"Ben": {"health": 3} | foe})

    thrown = win(count="1d2")
    assert thrown.win == pytest.approx((win(count=1).win + win(count=2).win) / 2, abs=thrown.odds.error)
    assert abs(win(count=1).win - win(count=2).win) > 4 * thrown.odds.error
    assert "count is 1d2, thrown anew" in thrown.text()
    assert {len(thrown.fight(seed=seed).status) for seed in range(8)} == {2, 3}
    wins = win(health="1d4").sweep("Ben health", "2, 4d4").win
    assert list(wins.index) == [2, "4d4"] and wins[2] > wins["4d4"] + 0.2


def test_an_ability_with_no_effect_is_named_wherever_odds_are_given():
    ours = {"Rin": {"abilities": [{"name": "Mystery Jab", "risk": 1, "skill": "Joy"}]}}
    fighters = ("hell", ours, "example-b")
    for result in (
        ck.encounter(*fighters),
        ck.matchups(*fighters),
        ck.sweep(*fighters, "Rin life", [1]),
        ck.balance(*fighters, "Rin life", 50, [1]),
        ck.compare(*fighters, "ladder"),
        ck.evening("hell", ours, ["example-b"]),
    ):
        shown = result._repr_mimebundle_()
        for text in (shown["text/plain"], shown["text/html"]):
            assert "Rin: " in text and "Mystery Jab" in text.partition("Rin: ")[2]


def test_arrivals_count_and_secrets_survive():
    def report(**wolf):
        return ck.encounter(SNOWBALLS, {"Ada": {"health": 9}}, {"Ben": {}, "Wolf": {"hidden": True} | wolf})

    at_once, timed, later = report(), report(arrives=3), report(arrives="later")
    assert at_once.win < timed.win < later.win == chance(SNOWBALLS, "Ada: {health: 9}\nBen: {}", "Ada")
    assert "Wolf joins in round 3" in timed.text() and "Wolf waits for the GM's word" in later.text()
    kept = timed.balance("Wolf health", 50, [2]).fight().script
    assert "hidden: true" in kept and "arrives: 3" in kept
    assert timed.sweep("Wolf arrives", [1, 3]).win.tolist() == pytest.approx([at_once.win, timed.win])

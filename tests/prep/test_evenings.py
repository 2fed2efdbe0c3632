"""One fight after another."""

import pytest

import combatkit as ck
from combatkit.analysis.tactics.names import SENSIBLE
from combatkit.prep.balance.evenings import read_evening
from combatkit.prep.balance.trials import trials
from tests.prep.test_balancing import GAMES, HOSTILE, SNOWBALLS

ADA = {"Ada": {"health": 8}}
BEN, CY = {"Ben": {"health": 4}}, {"Cy": {"health": 6}}


@pytest.fixture(scope="module")
def evening():
    return ck.evening(SNOWBALLS, ADA, [BEN, CY])


def test_wounds_carry_over(evening):
    first = ck.encounter(SNOWBALLS, ADA, BEN)
    left = first.fight().simulate(20_000, seed=1).query("winner == 'Ada'")["Ada health"]
    second = ck.sweep(SNOWBALLS, ADA, CY, "Ada health", range(1, 9)).win
    assert evening.win == pytest.approx(first.win * left.map(second).mean(), abs=0.035)
    assert evening.win < first.win * second[8] - 0.1 and evening.odds.error <= 0.03
    table = evening.table
    assert table.win[1] == pytest.approx(first.win, abs=table.error[1])
    assert table["health left"][1] == pytest.approx(left.mean(), abs=0.3)
    assert table.through[2] == evening.win == pytest.approx(table.win.prod())
    assert table["ends here"].sum() == pytest.approx(1 - evening.win)
    assert "Likeliest to go wrong: Fight 2" in evening.text()


def test_a_full_rest_makes_the_fights_independent():
    fresh = [ck.encounter(SNOWBALLS, ADA, foes).win for foes in (BEN, CY)]
    rested = ck.evening(SNOWBALLS, ADA, [BEN, CY], rest="health full")
    assert rested.win == pytest.approx(fresh[0] * fresh[1], abs=0.035)


def test_fights_that_end_as_many_evenings_are_not_told_apart():
    found = ck.evening(SNOWBALLS, ADA, [BEN, BEN], rest="full")
    first, second = found.table["ends here"]
    assert first != second and "Fight 1 or 2 (too close to tell apart)" in found.text()


def test_it_is_balanced_like_an_encounter(evening):
    fix = evening.balance("Cy health", "70%")
    assert fix.reached and fix.foes["Cy"]["health"] == fix.value < 6
    assert fix.evening().win == fix.chance
    assert ck.sweep(SNOWBALLS, evening, vary="Cy health", values=[6]).win[6] == evening.win
    with pytest.raises(ck.InputError, match=r"\.evening\(\)"):
        fix.encounter()


def test_one_fight_or_the_rest_can_be_varied():
    twice = ck.evening(SNOWBALLS, ADA, [BEN, BEN])
    both, one = (twice.sweep(vary, [8]).win[8] for vary in ("Ben health", "fight 2 Ben health"))
    assert both + 0.06 < one < twice.win - 0.06
    rests = twice.sweep("rest health", [0, 8]).win
    assert rests[0] == twice.win < rests[8]


@pytest.mark.parametrize("game", GAMES[:-1], ids=lambda game: game.name)
def test_a_party_goes_on_in_every_game(game):

    duel = ck.matchups(game, game.starter, tactics="plain").form.grid
    (hero, sheet), foe = next(iter(duel.rows.items())), list(duel.columns.values())[-1]
    party = {hero: sheet.plain() | {"count": 3}}
    plan = read_evening(game, party, [{"Foe": foe.plain()}] * 2, None, None, {}, None, False)
    one, two = next(legs for legs in trials(plan, SENSIBLE) if len(legs) == 2)
    standing = {one.cast.names[who]: one.ending.life[who] for who in one.ending.table.standing}
    assert dict(zip(two.cast.names, two.cast.life, strict=True)) == standing | {"Foe": one.cast.life[-1]}


def test_it_is_played_in_place_one_fight_after_another():
    found = ck.evening(SNOWBALLS, {HOSTILE: {"health": 90}}, [BEN, CY], rest="health +1")
    assert "<img" not in found.render() + found.static_html()
    found.act("play", "open")
    found.rehearsals.played[0].form.act("auto")
    left = found.survivors[HOSTILE]["health"]
    assert "On to fight 2" in found.render()
    found.rehearsals.act("onward")
    assert found.rehearsals.played[1].form.history.cast.life == (min(left + 1, 90), 6)


@pytest.mark.parametrize(
    ("more", "message"),
    [
        ({"fights": "Ben"}, "as a list"),
        ({"fights": [BEN] * 13}, "1 to 12"),
        ({"fights": [BEN, {}]}, "Fight 2: There is nobody among the foes"),
        ({"fights": [BEN], "rest": "tea"}, "not a rest"),
        ({"fights": [BEN, BEN], "tactics": "best"}, "Best play is solved for one fight"),
    ],
)
def test_refusals_show_the_way_out(more, message):
    with pytest.raises(ck.InputError, match=message):
        ck.evening(SNOWBALLS, ADA, **more)

"""A duel's table of leads: it agrees with the general solver, and plays well with any sheet."""

import json
from itertools import combinations_with_replacement
from random import Random

import pytest

import combatkit as ck
from combatkit.analysis.tactics.choosing import moves_at
from combatkit.engine import Choice, Policy
from combatkit.systems import find
from combatkit.systems.shinobi.rules.exchange import Blow
from combatkit.systems.shinobi.tactics import duels
from combatkit.systems.shinobi.tactics.length import most_rounds
from combatkit.systems.shinobi.tactics.prices import Target, attack_harm

SHINOBI = find("shinobi")
STARTER = "A: fire-adept\nB: water-warden"
SMALL = """
A: {health: 6, chakra: 4, techniques: [Bolt B fire, Clone D evasive]}
B: {health: 7, chakra: 3, intellect: 2, techniques: [{name: Veil, rank: C, lasts: 1}, Dream C genjutsu]}
"""


def next_line(fight):
    now = fight.history.now
    (move,) = moves_at(now)
    return now.line(now.question.who, move)


def by_the_general_solver(monkeypatch, ask):
    with monkeypatch.context() as patch:
        patch.setattr(type(SHINOBI), "solver", None)
        return ask()


def always(word, thing=""):
    def choose(view):
        wanted = [move for move in view.moves if (move.word, move.thing) == (word, thing)]
        return wanted or Policy().choose(view)

    return choose


def odd_duel(seed, healths, chakras, lasts):
    random = Random(seed)

    def technique(n):
        kind = random.choice(["ninjutsu", "taijutsu", "genjutsu"])
        options = {
            "area": True,
            "evasive": True,
            "dodgeable": True,
            "lasts": random.choice(lasts),
            "cost": random.choice([0, 1, 500]),
            "damage": 0 if kind == "genjutsu" else random.choice([0, 1, 1000]),
        }
        own = {name: value for name, value in options.items() if random.random() < 0.3}
        return {"name": f"Art{n}", "rank": random.choice("DCBAS"), "kind": kind, **own}

    def sheet():
        return {
            "health": random.choice(healths),
            "chakra": random.choice(chakras),
            "max_chakra": max(chakras),
            "intellect": random.choice([-9, 0, 12]),
            "taijutsu": random.choice([-20, 0, 0, 0, 2, 20]),
            "techniques": [technique(n) for n in range(random.randint(0, 3))],
        }

    rules = {"clamp": random.choice(["die", "total"]), "light_wound": random.choice([0, 1, 1, 1, 3])}
    header = {"rules": rules, "A": sheet(), "B": sheet()}
    text = "\n".join(f"{name}: {json.dumps(value)}" for name, value in header.items())
    return ck.fight("shinobi", text, seed=seed)


@pytest.mark.parametrize(
    ("text", "line"),
    [
        ("A: giant-toad\nB: giant-toad", "A attack B"),
        ("A: giant-toad\nB: {from: giant-toad, health: 10, chakra: 0}", "A attack B with Mudslide"),
        ("A: illusionist\nB: giant-toad", "A attack B with Spark Needle"),
        ("A: {chakra: 4, max_chakra: 20, techniques: [Storm A area]}\nB: {}", "A concentrate"),
        ("A: {chakra: 4, techniques: [Storm A area]}\nB: {}", "A attack B"),
        (
            "A: {health: 10, chakra: 14, techniques: [Dream A genjutsu, Bolt B]}\n"
            "B: {health: 12, chakra: 0, taijutsu: 3, strike: 4, intellect: -2}",
            "A attack B with Dream",
        ),
    ],
)
def test_chakra_is_kept_spent_or_gathered_as_the_duel_needs(text, line):
    assert next_line(ck.fight("shinobi", text, seed=0)) == line


@pytest.mark.parametrize("text", [SMALL, "A: giant-toad\nB: giant-toad"], ids=["small", "toads"])
def test_no_one_move_strategy_does_better(text):
    fight = ck.fight("shinobi", text)
    own = fight.odds()
    for side, sheet in zip("AB", fight.history.cast.sheets, strict=True):
        uses = [
            always(word, thing) for word in ("attack", "guard", "dodge") for thing in ("", *sheet.by_name)
        ]
        for rival in ("plain", always("concentrate"), *uses):
            theirs = fight.odds({side: rival})
            assert theirs.exact and theirs.score(side) < own.score(side) + 0.001


def test_the_best_reply_gains_next_to_nothing_on_a_small_duel():
    fight = ck.fight("shinobi", SMALL)
    for side, other in ("AB", "BA"):
        given_up = fight.odds("best").score(side) - fight.odds({other: "best"}).score(side)
        assert -1e-7 < given_up < 0.002


def test_the_starter_is_solved_and_the_machine_beats_sensible_tactics_in_it():
    fight = ck.fight("shinobi", STARTER, seed=0)
    best = fight.odds("best")
    assert best.exact and best["A"] == pytest.approx(0.176692, abs=1e-6)
    assert fight.advice().basis.unique().tolist() == ["best"]
    assert fight.simulate(4_000).odds["A"] == pytest.approx(best["A"], abs=0.025)
    choices = [each for each in fight.auto({"B": "best"}).review().swings if each.cause == "choice"]
    lost = {side: sum(each.cost for each in choices if each.side == side) for side in "AB"}
    assert lost["B"] < 1e-6 and 1e-4 < lost["A"] < 0.02


def test_the_table_agrees_with_the_general_solver_whatever_the_sheets(monkeypatch):
    served = 0
    for seed in range(30):
        fight = odd_duel(seed, healths=[1, 3, 5], chakras=[0, 2, 3], lasts=[1, 2])
        cast = fight.history.cast
        plan = duels.whole_plan(cast)
        if plan and most_rounds(plan.leads.turns, cast.life) < 1000:
            served += 1
            truth = by_the_general_solver(monkeypatch, lambda fight=fight: fight.odds("best"))
            assert fight.odds("best").wins == pytest.approx(truth.wins, abs=1e-7), cast.header
    assert served >= 10


@pytest.mark.parametrize(
    "lines",
    [
        "A attack B with Bolt",
        "A attack B with Bolt +3",
        "A attack B with Bolt [7]",
        "A attack B +3 [10]",
        "A concentrate\nB attack A with Dream [10]\nA resist [1]",
        "B set held 3",
        "B skip",
        "A set chakra 0\nA set health 2",
    ],
)
def test_advice_is_exact_in_the_middle_of_a_turn_and_after_the_gm(monkeypatch, lines):
    fight = ck.fight("shinobi", SMALL, seed=0).play(lines)

    def ask():
        return [fight.odds("best")["A"], *fight.advice().win]

    assert ask() == pytest.approx(by_the_general_solver(monkeypatch, ask), abs=1e-7)


def test_a_duel_that_may_reach_the_last_round_keeps_its_draws():
    assert ck.fight("shinobi", "A: {taijutsu: -20}\nB: {taijutsu: -20}").odds("best").draw == 1
    slow = ck.fight("shinobi", "A: {health: 10, taijutsu: -8}\nB: {health: 10, taijutsu: -8}")
    assert slow.odds("best").draw == pytest.approx(slow.odds("plain").draw) and slow.odds("best").draw > 0.1


@pytest.mark.parametrize(("intellect", "is_a_draw"), [(-9, True), (-2, False)])
def test_one_who_would_lose_may_hold_the_enemy_for_a_draw(monkeypatch, intellect, is_a_draw):
    fight = ck.fight(
        "shinobi",
        "A: {health: 9, chakra: 0, techniques: [{name: Dream, rank: D, kind: genjutsu, cost: 0}]}\n"
        f"B: {{health: 9, chakra: 0, taijutsu: 9, intellect: {intellect}}}",
    )
    best, truth = fight.odds("best"), by_the_general_solver(monkeypatch, lambda: fight.odds("best"))
    assert best.wins == pytest.approx(truth.wins, abs=1e-7) and (best.draw > 0.99) == is_a_draw


def test_every_bundled_duel_gets_a_whole_table():
    for first, second in combinations_with_replacement(SHINOBI.bundled, 2):
        cast = ck.fight("shinobi", f"A: {first}\nB: {second}").history.cast
        assert most_rounds(duels.whole_plan(cast).leads.turns, cast.life) < 800


def test_health_above_the_start_is_solved_too(monkeypatch):
    fight = ck.fight("shinobi", SMALL.replace("health: 6", "health: 6, max_health: 9")).play("A set health 9")
    assert fight.odds("best") == by_the_general_solver(monkeypatch, lambda: fight.odds("best"))
    assert fight.odds()["A"] > ck.fight("shinobi", SMALL).odds()["A"]


def test_a_duel_that_begins_with_an_arrival_is_solved(monkeypatch):
    fight = ck.fight("shinobi", SMALL.replace("health: 7", "health: 7, arrives: 3"))
    truth = by_the_general_solver(monkeypatch, lambda: fight.odds("best"))["A"]
    assert fight.odds("best")["A"] == pytest.approx(truth, abs=1e-7)
    assert fight.odds()["A"] == pytest.approx(truth, abs=0.002)


def test_best_play_is_simulated_and_costed_from_the_table():
    fight = ck.fight("shinobi", "A: wind-scout\nB: wind-scout", seed=0)
    best = fight.odds("best")["A"]
    assert fight.simulate(4_000, tactics="best").odds["A"] == pytest.approx(best, abs=0.03)
    report = ck.encounter("shinobi", {"A": {"health": 5}}, {"B": {"health": 4}}, tactics="best")
    assert report.odds.exact and report.odds.tactics == "best"


def test_work_that_is_left_is_taken_up_again():
    text = SMALL.replace("health: 7", "health: 8")
    cast = ck.fight("shinobi", text).history.cast
    pauses = sum(1 for _ in duels.solve(cast, cast.life, 1000))
    table = duels.whole_plan(cast).leads.table.copy()
    duels._whole_plan.cache_clear()
    for _ in zip(range(pauses // 2), duels.solve(cast, cast.life, 1000), strict=False):
        pass
    assert sum(1 for _ in duels.solve(cast, cast.life, 1000)) < pauses * 0.7
    assert (duels.whole_plan(cast).leads.table == table).all()


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("seed", range(30))
def test_every_planned_move_is_legal_whatever_the_sheets(monkeypatch, seed):
    monkeypatch.setattr(duels, "QUICK_WORK", 20_000_000)
    fight = odd_duel(seed, healths=[1, 6, 15, 900], chakras=[0, 3, [12, 700][seed % 2]], lasts=[1, 3, 1000])
    snapshots = fight.play(f"B set held {[0, 0, 5][seed % 3]}").auto().history.snapshots
    choices = [now for now in snapshots[:200] if isinstance(now.question, Choice)]
    assert choices
    for now in choices:
        assert set(moves_at(now)) <= set(now.question.moves)


@pytest.mark.parametrize(
    "sheet",
    [
        "{from: fire-adept, health: 100, chakra: 100}",
        "{from: fire-adept, chakra: 100}",
        "{health: 100, chakra: 500, strike: 5, techniques: [{name: Wave, rank: B, cost: 70, damage: 20}]}",
        "{techniques: [{name: Wall, rank: B, lasts: 5}, {name: Veil, rank: C, lasts: 2}, Storm A]}",
    ],
    ids=["long", "rich", "dear", "lasting"],
)
def test_a_big_duel_is_played_at_least_as_well_as_by_plain_tactics(sheet):
    fight = ck.fight("shinobi", f"A: {sheet}\nB: {sheet}", seed=0)
    plain = [fight.simulate(100, tactics={side: "plain"}).odds.score(side) for side in "AB"]
    assert sum(plain) / 2 < 0.55


def test_the_order_of_weapons_and_techniques_changes_nothing():
    def script(weapons, techniques):
        text = f"A: {{chakra: 8, weapons: {weapons}, techniques: {techniques}}}\nB: wind-scout"
        return ck.fight("shinobi", text, seed=1).auto().script.partition("---")[2]

    played = script("[axe 1, bow 1]", "[Bolt B, Dart B, Wall C]")
    assert "Bolt" in played and played == script("[bow 1, axe 1]", "[Wall C, Dart B, Bolt B]")


def test_a_duel_with_too_many_techniques_to_plan_is_played_by_prices():
    sheet = "{chakra: 5, techniques: [Storm A area, " + ", ".join(f"Art{n} D" for n in range(99)) + "]}"
    fight = ck.fight("shinobi", f"A: {sheet}\nB: {sheet}")
    assert duels.quick_plan(fight.history.cast) is None
    assert next_line(fight) == "A attack B with Storm"


def test_a_group_does_not_expect_its_target_to_dodge_a_genjutsu_that_cannot_be_dodged():
    def harm(extra):
        text = f"A: {{techniques: [Dream A genjutsu {extra}]}}\nB: {{intellect: -9}}\nC: {{}}"
        return attack_harm(ck.fight("shinobi", text).history.cast, (Blow(0, "Dream"),), Target(1, ()), None)

    assert harm("") > 1.2 * harm("dodgeable")

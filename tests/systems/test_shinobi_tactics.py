"""A duel's plan for chakra: it agrees with best play, and holds for any sheet."""

import json
from random import Random

import pytest

import combatkit as ck
from combatkit.analysis.tactics.play import moves_at
from combatkit.engine import Choice
from combatkit.systems.shinobi.tactics import plan

TOADS = "A: giant-toad\nB: giant-toad"


def next_line(fight):
    now = fight.history.now
    (move,) = moves_at(now)
    return now.line(now.question.who, move)


@pytest.mark.parametrize(
    ("text", "line"),
    [
        (TOADS, "A attack B"),
        ("A: giant-toad\nB: {from: giant-toad, chakra: 5}", "A attack B with Mudslide"),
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


def test_a_small_duel_is_played_better_than_by_plain_tactics():
    fight = ck.fight("shinobi", "A: {from: giant-toad, health: 24}\nB: {from: giant-toad, health: 24}")
    assert fight.odds("sensible").score("B") > fight.odds({"B": "plain"}).score("B")


@pytest.mark.parametrize(
    ("first", "second", "by_best_play", "within"),
    [
        ("fire-adept", "water-warden", 0.177, 0.04),
        ("fire-adept", "brawler", 0.873, 0.07),
        (
            "{health: 25, chakra: 12, techniques: [Inferno S fire area, Spark C fire]}",
            "{health: 26, chakra: 8, taijutsu: 1, techniques: [Wave A water, Rain C water]}",
            0.324,
            0.07,
        ),
        (
            "{health: 28, chakra: 12, taijutsu: 1, techniques: [Veil C wind, Clone D evasive]}",
            "{health: 17, chakra: 14, taijutsu: 2, techniques: [Flame A fire, Inferno S fire area]}",
            0.267,
            0.14,
        ),
    ],
)
def test_the_default_odds_are_near_those_of_best_play(first, second, by_best_play, within):
    """Each figure is from the exact solver with its limits lifted, which takes too long to repeat here."""
    odds = ck.fight("shinobi", f"A: {first}\nB: {second}", seed=0).odds()
    assert odds["A"] == pytest.approx(by_best_play, abs=within)


def odd_sheet(random):
    def technique(n):
        kind = random.choice(["ninjutsu", "taijutsu", "genjutsu"])
        options = {
            "area": True,
            "evasive": True,
            "dodgeable": True,
            "lasts": random.choice([1, 3, 1000]),
            "cost": random.choice([0, 1, 500]),
            "damage": 0 if kind == "genjutsu" else random.choice([0, 1, 1000]),
        }
        own = {name: value for name, value in options.items() if random.random() < 0.3}
        return {"name": f"Art{n}", "rank": random.choice("DCBAS"), "kind": kind, **own}

    return {
        "health": random.choice([1, 6, 15]),
        "chakra": random.choice([0, 3, 12]),
        "max_chakra": 12,
        "intellect": random.choice([-9, 0, 12]),
        "taijutsu": random.choice([-20, 0, 20]),
        "techniques": [technique(n) for n in range(random.randint(0, 3))],
    }


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("seed", range(40))
def test_every_planned_move_is_legal_whatever_the_sheets(seed):
    random = Random(seed)
    rules = {"clamp": random.choice(["die", "total"]), "light_wound": random.choice([0, 1, 1, 3])}
    header = {"rules": rules, "A": odd_sheet(random), "B": odd_sheet(random)}
    text = "\n".join(f"{name}: {json.dumps(value)}" for name, value in header.items())
    fight = ck.fight("shinobi", text, seed=seed).play(f"B set held {random.choice([0, 0, 5])}")
    choices = [now for now in fight.auto().history.snapshots[:200] if isinstance(now.question, Choice)]
    assert choices
    for now in choices:
        assert set(moves_at(now)) <= set(now.question.moves)


def test_the_order_of_weapons_and_techniques_changes_nothing():
    def script(weapons, techniques):
        text = f"A: {{weapons: {weapons}, techniques: {techniques}}}\nB: water-warden"
        return ck.fight("shinobi", text, seed=1).auto().script.partition("---")[2]

    played = script("[axe 1, bow 1]", "[Bolt B, Dart B, Wall C]")
    assert "Bolt" in played and played == script("[bow 1, axe 1]", "[Wall C, Dart B, Bolt B]")


@pytest.mark.parametrize(
    "sheet",
    [
        "{chakra: 5000, techniques: [Storm A area]}",
        "{chakra: 5, techniques: [Storm A area, " + ", ".join(f"Art{n} D" for n in range(99)) + "]}",
    ],
    ids=["chakra", "techniques"],
)
def test_a_duel_that_is_too_big_to_plan_is_played_by_prices(monkeypatch, sheet):
    monkeypatch.delattr(plan, "planned_move")
    assert next_line(ck.fight("shinobi", f"A: {sheet}\nB: {sheet}")) == "A attack B with Storm"

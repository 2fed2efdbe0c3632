from fractions import Fraction

import pytest

import combatkit as ck
from combatkit.engine.history.party import survivors_at
from combatkit.engine.sheets.yaml_text import write_yaml
from combatkit.systems.shinobi import SYSTEM
from combatkit.systems.shinobi.rules.chances import actions_lost, escape_tries
from combatkit.systems.shinobi.rules.ranks import HouseRules
from combatkit.systems.shinobi.sheet import Sheet
from combatkit.systems.shinobi.ui.blanks import Ranks
from combatkit.systems.shinobi.ui.tables import DamageTable, Genjutsu, Pair
from combatkit.testing import check_system

DUEL = "Akane: fire-adept\nMizuo: water-warden\n---\n"
FACES = range(1, 11)


def stand_ins(header, script):
    return " ".join(ck.fight("shinobi", f"{header}\n---\n{script}", seed=0).log.stand_ins)


def words(form):
    return form.render().striptags()


def test_the_bundled_sheets_keep_the_contract_in_teams():
    sheets = {name: {"from": name, "side": f"Team {n % 2}"} for n, name in enumerate(SYSTEM.bundled)}
    check_system(SYSTEM, [write_yaml(sheets)], fights=2, lines=50)


def test_shorthands_read_as_the_long_forms_do():
    short = Sheet.read({"weapons": "kunai 2, war fan", "techniques": "Plan B А земля area, Dream C genjutsu"})
    long = {
        "weapons": {"kunai": 2, "war fan": 0},
        "techniques": [
            {"name": "Plan B", "rank": "A", "element": "earth", "area": True},
            {"name": "Dream", "rank": "C", "kind": "genjutsu"},
        ],
    }
    assert short.plain() == long


def test_a_shorthand_takes_russian_flags_and_keeps_an_element_as_typed():
    (wave,) = Sheet.read({"techniques": "Волна B иней по площади"}).techniques
    assert (wave.element, wave.area) == ("иней", True)


@pytest.mark.parametrize(
    ("sheet", "cause"),
    [
        ({"techniques": "Fireball"}, "needs a rank"),
        ({"techniques": "Clone B evasiv"}, "Did you mean evasive"),
        ({"techniques": "Bolt B fire water"}, "not understood"),
        ({"techniques": "Bolt B, bolt C"}, "already the name"),
        ({"weapons": "fan 1", "techniques": "Fan B"}, "already the name"),
        ({"weapons": "fan 1, fan 2"}, "twice"),
        ({"techniques": [{"name": "Dream", "rank": "B", "kind": "genjutsu", "damage": 3}]}, "no damage"),
        ({"chakra": 5, "stamina": 5}, "given twice"),
        ({"health": 30, "max_health": 20}, "at least the health"),
    ],
)
def test_a_faulty_sheet_is_refused(sheet, cause):
    with pytest.raises(ck.InputError, match=cause):
        Sheet.read(sheet)


def test_a_stand_in_is_cited_only_while_it_is_used():
    sheets, script = "A: {techniques: [Bolt B]}\nB: {}", "A attack B with Bolt [5]\nB take"
    ours = stand_ins(sheets, script)
    assert "every cost blank" in ours
    assert "no damage figures" in ours
    assert "every cost blank" not in stand_ins("rules: {ranks: {B: {cost: 3}}}\n" + sheets, script)
    assert not stand_ins("rules: {ranks: {B: {cost: 3, full: 6}}}\n" + sheets, script).strip()
    assert "light wound" in stand_ins(sheets, "A attack B [5]\nB take")
    assert not stand_ins("rules: {light_wound: 1}\n" + sheets, "A attack B [5]\nB take").strip()


@pytest.mark.parametrize(
    ("rules", "guard", "cited"),
    [("{}", "C water", True), ("{}", "B water", False), ("{dominance: {water: fire}}", "C water", False)],
)
def test_the_wheel_is_cited_only_where_it_decides(rules, guard, cited):
    header = f"rules: {rules}\nA: {{techniques: [Bolt B fire]}}\nB: {{techniques: [Wall {guard}]}}"
    assert ("wheel" in stand_ins(header, "A attack B with Bolt [1]\nB guard with Wall [9]")) == cited


def test_a_guard_never_costs_more_than_a_house_full_figure():
    header = "rules: {ranks: {S: {full: 4}}}\nA: {techniques: [Bolt S]}\nB: {techniques: [Wall S]}\n---\n"
    fight = ck.fight("shinobi", header + "A attack B with Bolt [9]\nB guard with Wall [1]")
    assert fight.status.health["B"] == 16


def test_survivors_keep_their_wounds_their_maximums_and_the_word_stamina():
    header = "Lee: {stamina: 10, techniques: [Lotus B taijutsu]}\nB: {}\n---\n"
    first = ck.fight("shinobi", header + "Lee attack B with Lotus [5]\nB take\nLee warning")
    script = "---\nLee concentrate\nB set health +99\nB concentrate"
    second = ck.fight("shinobi", write_yaml(survivors_at(first.history.now)) + script)
    assert second.status.loc["Lee", ["chakra", "warnings"]].tolist() == [8, 0]
    assert (first.status.health["B"], second.status.health["B"]) == (14, 20)
    assert "gains 1 stamina" in " ".join(second.log.text)


def test_the_damage_table_for_rank_b():
    table = DamageTable(attack="B").table.set_index("defence")
    assert table["damage if it holds"].tolist() == [0, 6, 2, 0, 0, 0]
    assert table["if it fails"].tolist() == [6, 6, 6, 3, 3, 3]
    assert table.holds.tolist() == pytest.approx([0.36, 0.45, 0.45, 0.55, 0.55, 0.64])
    assert DamageTable(attack_element="fire", guard_element="water").table["damage if it holds"].sum() == 0


def test_the_pair_table_agrees_with_counting_every_throw():
    held = sum(guard + 2 >= max(one, two) + 4 for one in FACES for two in FACES for guard in FACES)
    pair = Pair(same=True)
    assert pair.table.set_index("defence").loc["guard B"].tolist()[:3] == pytest.approx([held / 1000, 4, 12])
    assert "rank A" in pair.summary()
    assert "rank B" in Pair(partner_element="earth").summary()


def test_the_escape_chances_build_up():
    table = Genjutsu(rank="B", intellect=3).table
    assert table["this try"].tolist() == pytest.approx([0.3, 0.4, 0.5, 0.6])
    assert table["free by then"].tolist() == pytest.approx([0.3, 0.58, 0.79, 0.916])
    assert actions_lost(list(escape_tries(HouseRules(), 3, -1, 2))) == Fraction(7, 10) + Fraction(21, 100)


def test_filled_blanks_give_a_block_that_a_fight_takes():
    ranks = Ranks(kind="taijutsu")
    ranks.act("fill", "ranks.taijutsu.B.full:9")
    ranks.act("fill", "ranks.A.cost:4")
    ranks.act("fill", "ranks.A.cost:")
    block = "rules:\n  ranks:\n    taijutsu:\n      B: {full: 9}"
    assert f"<code>{block}</code>" in ranks.render()
    fight = ck.fight(
        "shinobi", block + "\nA: {techniques: [Kick B taijutsu]}\nB: {}\n---\nA attack B with Kick\nB take"
    )
    assert fight.status.health["B"] == 11


def test_a_bad_figure_is_refused_and_the_others_are_kept():
    damage = DamageTable(rules={"ranks": {"B": {"full": 9}}})
    damage.act("fill", "ranks.B.outranked:lots")
    assert "whole number" in damage.error
    assert damage.table["if it fails"][0] == 9
    with pytest.raises(ck.InputError):
        DamageTable(rules="{ranks: [")


def test_the_panel_shows_each_defence_with_its_chance_and_stakes():
    shown = words(ck.fight("shinobi", DUEL + "Akane attack Mizuo with Firestorm [6]").form)
    assert "holds40.0%If so: no damageIf not: 5 damage" in shown
    assert "An attack on an area cannot be dodged (S4)." in shown


def test_the_panel_shows_the_chance_that_an_attack_hits():
    beats = sum(attack + 2 > dodge for attack in FACES for dodge in FACES)
    assert f"d10 + 2 shurikenhits{beats}.0%against dodge" in words(ck.fight("shinobi", DUEL).form)


def test_the_panel_counts_escapes_from_the_try_that_is_due():
    script = (
        "Akane concentrate\nMizuo attack Akane with Drowning Dream [9]\nAkane resist [1]\nAkane escape [1]"
    )
    shown = words(ck.fight("shinobi", DUEL + script).form).partition("Free by then")[2]
    assert shown.startswith("Post 1d10 + 11234567891020.0%Post 2d10 + 21234567891044.0%")

"""A line may be written in the game's language, and is saved in one form."""

import pytest

import combatkit as ck
from combatkit import systems
from combatkit.engine.script.vocabulary import flag_forms
from tests.engine.games import game_named

HELL = "A: example-a\nB: example-b\n---\n"
A_FIRST = HELL + "A initiative [9]\nB initiative [4]\n"
KOBUSHI = "Kizuka: gunslinger\nA: thug\nCon: thug\nBeltzur: demon\n---\n"
SHINOBI = "Итачи: {techniques: [{name: Катон, rank: C}]}\nКакаши: water-warden\n---\n"
OEIL_NOIR = "Alric: duellist\nOrc: orc\n---\n"


@pytest.mark.parametrize(
    ("system", "start", "typed", "saved"),
    [
        ("kobushi", KOBUSHI, "Kizuka atacar Beltzur con pistol", "Kizuka attack Beltzur with pistol"),
        (
            "kobushi",
            KOBUSHI,
            "Kizuka ataca a Con con pistol y ventaja",
            "Kizuka attack Con with pistol advantage",
        ),
        ("kobushi", KOBUSHI, "Kizuka ataca a A con ventaja", "Kizuka attack A with pistol advantage"),
        ("kobushi", KOBUSHI, "Kizuka marcar Envenenado durante 2 rondas", "Kizuka tag Envenenado 2"),
        ("kobushi", KOBUSHI, "Kizuka fijar Salud a 3", "Kizuka set health 3"),
        ("kobushi", KOBUSHI, "Kizuka tregua", "Kizuka truce"),
        ("shinobi", SHINOBI, "Итачи атакует Какаши техникой Катон", "Итачи attack Какаши with Катон"),
        ("shinobi", SHINOBI, "Какаши задать здоровье -2", "Какаши set health -2"),
        ("shinobi", SHINOBI, "Какаши метка Оглушённый на 3 раунда", "Какаши tag Оглушённый 3"),
        ("oeil_noir", OEIL_NOIR, "Alric attaque Orc [9]", "Alric attack Orc [9]"),
        ("oeil_noir", OEIL_NOIR, "Orc fixer couché à oui", "Orc set prone 1"),
        ("oeil_noir", OEIL_NOIR, "Orc passe son tour", "Orc skip"),
        ("hell", HELL, "A 行動順 【8】", "A initiative [8]"),
        ("hell", HELL, "Aの行動順[8]", "A initiative [8]"),
        ("hell", A_FIRST, "AがBを微笑みで攻撃する +1", "A attack B with Smile +1"),
        ("hell", A_FIRST, "A 攻撃 B 微笑み", "A attack B with Smile"),
        ("hell", A_FIRST, "Aはチャージ", "A charge"),
        ("hell", A_FIRST, "Aのチャージを2に設定", "A set charge 2"),
        ("hell", A_FIRST, "Bに毒を付与", "B tag 毒"),
        ("hell", A_FIRST, "B タグ のどの痛み 2ラウンド", "B tag のどの痛み 2"),
    ],
)
def test_a_line_in_the_games_language_is_saved_in_english(system, start, typed, saved):
    fight = ck.fight(system, start + typed)
    assert fight.lines[-1] == saved
    assert ck.fight(system, fight.script).script == fight.script


@pytest.mark.parametrize("name", ["hell", "shinobi", "kobushi", "oeil_noir", "samopal"])
def test_every_word_of_a_game_has_a_spelling_in_its_language(name):
    system = systems.find(name)
    flags = {flag for verb in system.verbs for flag in flag_forms(verb).values()}
    spelt = {*system.words, *(verb.word for verb in system.verbs if verb.original)}
    assert {*(verb.word for verb in system.verbs), *system.rolls, *flags} <= spelt


@pytest.mark.parametrize(
    ("line", "quote"),
    [
        ("Итачи атакует Какаши с Райтон", "“Райтон”"),
        ("Итачи атакует Майто Гай", "“Майто Гай”"),
        ("Итачи Ёрзай", "“Ёрзай”"),
    ],
)
def test_a_refusal_quotes_the_words_as_typed(line, quote):
    with pytest.raises(ck.InputError) as refusal:
        ck.fight("shinobi", SHINOBI + line)
    assert quote in str(refusal.value).partition("”: ")[2]


@pytest.mark.parametrize("targets", ["Boss, Imp 2", "imp 2 and BOSS", "Boss Imp 2"])
def test_several_targets_are_named_in_any_order(targets):
    fight = game_named("delve").fight(more="Imp: {count: 2, side: Foes}")
    fight.play("Ann initiative [20]\nBoss initiative [3]\nImp 1 initiative [2]\nImp 2 initiative [1]")
    fight.form.act("target", "target:3")
    html = fight.form.render()
    assert 'data-value="Ann flame Boss, Imp 2"' in html
    assert 'data-value="Ann flame Boss, Imp 1"' not in html
    assert fight.play(f"Ann flame {targets}").lines[-1] == "Ann flame Boss, Imp 2"
    with pytest.raises(ck.InputError, match="named twice"):
        fight.play("Ann flame Boss, Boss")


@pytest.mark.parametrize(
    ("typed", "face"), [("00", 100), ("70, 5", 75), ("00 0", 100), ("00, 7", 7), ("7,0", 70)]
)
def test_percentile_dice_are_typed_as_they_lie(typed, face):
    fight = ck.fight("samopal", "A: monk\nB: ghoul\n---\nA attack B")
    fight.form.act("dice", fields={"dice": typed})
    assert fight.rolls.dice.tolist() == [[face]]


def test_a_total_typed_as_dice_is_told_how_to_be_written():
    fight = ck.fight("kobushi", "A: {health: 9, weapons: {axe: 1d6+3}}\nB: oni\n---\nA attack B [19]")
    with pytest.raises(
        ck.InputError, match=r"cannot come to 7\. If 7 is the total after modifiers, write \[=7\]"
    ):
        fight.play("A damage [7]")
    with pytest.raises(ck.InputError, match=r"cannot come to 70\.$"):
        fight.play("A damage [70]")


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("AがBを連斬で攻撃", "A has no “連斬”"),
        ("Aが連斬でBを攻撃", "A has no “連斬”"),
        ("AがBを炎の剣で攻撃する [4,4]", "A has no “炎の剣”"),
        ("Cがチャージ", "no fighter is called “C”"),
        ("はがねがチャージ", "no fighter is called “はがね”"),
        ("CがAを速衝で攻撃", "no fighter is called “C”"),
        ("AがCを速衝で攻撃", "no fighter is called “C”"),
        ("Aが速衝でCを攻撃", "no fighter is called “C”"),
        ("AがBをダンス", "“ダンス” is no move"),
    ],
)
def test_a_refusal_names_the_word_without_its_particle(line, cause):
    with pytest.raises(ck.InputError, match=cause):
        ck.fight("hell", A_FIRST + line)

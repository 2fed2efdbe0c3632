import pytest

import combatkit as ck
from combatkit.engine import limits
from combatkit.engine.sheets.yaml_text import write_yaml

B = "\nB: example-b"


def refusal(text):
    with pytest.raises(ck.InputError) as caught:
        ck.fight("hell", text)
    return str(caught.value)


@pytest.mark.parametrize(
    ("header", "said"),
    [
        ("A: exmaple-a" + B, "Did you mean example-a?"),
        ("A: {from: example-a, lief: 2}" + B, "Did you mean life?"),
        ("A: {from: example-a, life:2}" + B, "space after the colon"),
        ("A: {from: example-a, life: 2, HP: 3}" + B, "life is given twice"),
        ("A: {from: example-a, life: 1.5}" + B, "whole number"),
        ("A: {from: example-a, life: 0}" + B, "at least 1"),
        ("A: {from: example-a, charge: 4}" + B, "at most 3"),
        ("A: {from: example-a" + B, "left open"),
        ("A: {}" + B, "abilities: must be given"),
        ("A: [1, 2]" + B, "must be fields"),
        ("rules: {fumble: dice}\nA: example-a" + B, "Did you mean fumble_on?"),
        ("rules: {fumble_on: dise}\nA: example-a" + B, "Did you mean dice?"),
        ("A:example-a", "space after the colon"),
        ("A: !!python/object/apply:os.getcwd []" + B, "needs quotes"),
    ],
)
def test_a_slip_names_its_line_and_cause(header, said):
    message = refusal(header)
    assert message.startswith("Line 1, ")
    assert said in message


def test_a_slip_deep_in_a_sheet_names_its_own_line():
    assert refusal("B: example-b\nA:\n  from: example-a\n  blokc: 2").startswith("Line 4, “blokc: 2”")


@pytest.mark.parametrize("second", ["B", "b", "Ｂ"])
def test_a_repeated_name_is_an_error(second):
    assert "twice" in refusal(f"B: example-a\n{second}: example-b")


def test_a_forgotten_divider_is_pointed_out():
    assert "line of ---" in refusal("A: example-a" + B + "\nA initiative [8]")


@pytest.mark.parametrize("header", ["A: example-a", "A: {from: example-a, count: 2}"])
def test_one_side_is_refused(header):
    assert "two sides" in refusal(header)


def test_a_count_makes_numbered_allies():
    fight = ck.fight("hell", "Imp: {from: example-a, count: 3}" + B)
    assert fight.status.index.tolist() == ["Imp 1", "Imp 2", "Imp 3", "B"]
    assert fight.play("B leave").winner == "Imp"


@pytest.mark.parametrize(
    "header",
    [
        "\ufeffA: {FROM: Example-A, ライフ: 2}\r\nB: example-b\r\n",
        "A：｛from：example-a，health：２｝\nB：\u3000example-b",
        "# The cast\n\nA:\n  from: example-a\n  hp: 2.0\n  charge:\nB: example-b\n-----",
    ],
)
def test_a_header_as_people_type_it(header):
    assert ck.fight("hell", header).script == ck.fight("hell", "A: {from: example-a, life: 2}" + B).script


WORKING_NAMES = [
    "No", "007", "null", "1e3", "Sir Bors", "Бор", "アリス", "Zoë", "O'Neil", 'The "Ox"', "Imp #1", "a: b",
    "attack", "pass", "set", "B the Younger", "Bo", "<img src=x onerror=alert(1)>", "=1+1", "[url]", "{x}",
    "$HOME", "---", "*", "A, B", "雷：改", "Rose with Thorns", "from",
]  # fmt: skip


@pytest.mark.parametrize("name", WORKING_NAMES)
def test_a_name_works_everywhere(name):
    opener = {"name": name, "risk": 1, "skill": "Shout"}
    header = write_yaml({name: {"abilities": [opener], "notes": "one\n---\ntwo"}, "B": "example-b"})
    fight = ck.fight("hell", f"{header}---\nB initiative [4]\n{name} initiative [9] # first")
    fight.play(f"{name} attack B with {name} [7]\nB counter with Side Sweep [12]")
    assert (fight.winner, fight.status.index[0]) == ("B", name)
    assert ck.fight("hell", fight.script).log.equals(fight.log)


@pytest.mark.parametrize(
    "name",
    [
        "#1",
        "> quote",
        "[4]",
        "+2",
        "with",
        "B with Smile",
        "B attack",
        "B #2",
        "B [4]",
        "Rules",
        "x" * 101,
        "a\0b",
    ],
)
def test_a_name_that_a_script_could_misread_is_refused(name):
    header = write_yaml({"rules": {}, "B": "example-b", name: "example-a"})
    assert refusal(header).startswith("Line 3, ")


def test_a_script_stands_without_its_bundled_sheets():
    script = ck.fight("hell", "A: example-a" + B).script
    assert "example-" not in script
    assert "Wolf Fang Barrage" in script


LAUGHS = "a: &a0 [x, x]\n" + "".join(f"k{n}: &a{n + 1} [*a{n}, *a{n}, *a{n}]\n" for n in range(40))


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("A: {from: example-a, count: 201}" + B, "at most 200"),
        ("A: {from: example-a, count: 200}" + B, "at most 200 fighters"),
        ("".join(f"F{n}: example-a\n" for n in range(201)), "at most 200 fighters"),
        ("A: {from: example-a, life: 1e300}" + B, "at most 10000"),
        ("A: " + "[" * 50 + "]" * 50, "nested more than"),
        (LAUGHS, "aliases repeat"),
        ("#" * (limits.HEADER_CHARACTERS + 1), "A header may have"),
        ("#" * (limits.CELL_CHARACTERS + 1), "characters"),
        ("A: example-a" + B + "\n---" + "\n" * limits.SCRIPT_LINES, "lines"),
        ("A: example-a" + B + "\n---\nA " + "x" * limits.LINE_CHARACTERS, "a line may have"),
    ],
    ids=lambda value: value[:20],
)
def test_input_past_a_limit_is_refused(text, said):
    message = refusal(text)
    assert said in message
    assert len(message) < 500

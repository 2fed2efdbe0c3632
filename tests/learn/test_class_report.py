import json
from pathlib import Path

import pytest

import combatkit as ck
from tests.learn.answers import wrong_answer

STORED = Path(__file__).parents[1] / "stored" / "hand-ins"
MARKUP = '=<img src=x> $x$ & "007"'


def sat(missing=(), seed=7, stop=None):
    """A drill in which these questions were answered wrongly, by the first slip where there is one."""
    drill = ck.drill("hell", seed=seed, rules="H8,H10", questions=4)
    for number in range(1, (stop or 4) + 1):
        question = drill.attempt.question
        drill.check(
            next(iter(question.slips), wrong_answer(question)) if number in missing else question.answer
        )
        drill.check(question.answer)
        while "second look" in drill.next().text():
            pass
    return drill


@pytest.fixture(scope="module")
def papers():
    drills = {"Ana": sat(), "Борис": sat({2}), MARKUP: sat({2, 3})}
    return {name: drill.act("hand_in", "", {"name": name}) for name, drill in drills.items()}


@pytest.fixture
def folder(papers, tmp_path):
    for paper in papers.values():
        (tmp_path / paper.name).write_text(paper.text, encoding="utf-8")
    return tmp_path


def test_a_class_is_marked_from_its_first_answers(folder):
    report = ck.class_report(folder)
    assert report.learners.right.to_dict() == {MARKUP: 2, "Ana": 4, "Борис": 3}
    assert report.learners.loc["Борис", ["H8", "H10"]].tolist() == [1, 0.5]
    assert report.questions.right.to_dict() == {2: 1, 3: 2, 1: 3, 4: 3}
    assert report.questions.index.tolist() == [2, 3, 1, 4]
    commonest = report.slips.iloc[0]
    assert (commonest.times, commonest.questions, commonest.learners) == (2, [2], [MARKUP, "Борис"])
    assert commonest.cause in set(report.answers.cause) and commonest.cause in report.text()
    assert report.problems.empty
    assert ck.class_report(sorted(folder.iterdir())).answers.equals(report.answers)


def test_a_name_stays_text_on_every_page_and_in_a_spreadsheet(folder, papers):
    assert papers[MARKUP].name == "hell-7-img-src-x-x-007.json"
    report = ck.class_report(folder)
    report.act("question", "2")
    for page in ("questions", "slips", "learners"):
        report.act("page", page)
        assert "<img" not in report.render() + report.static_html()
    assert MARKUP in report.render().unescape()
    assert "'=<img" in report.act("download").text


def test_the_file_holds_no_mark_and_a_changed_answer_is_marked_as_it_stands(folder, papers):
    assert "right" not in papers["Ana"].text
    data = json.loads(papers["Ana"].text)
    data["answers"][1] = json.loads(papers["Борис"].text)["answers"][1]
    (folder / papers["Ana"].name).write_text(json.dumps(data), encoding="utf-16")
    assert ck.class_report(folder).learners.right["Ana"] == 3


def test_a_name_is_the_same_however_its_accents_were_typed(tmp_path):
    assert ck.class_report(sat(stop=1).hand_in("Zoe\u0308", tmp_path)).learners.index.tolist() == ["Zoë"]


def changed(**fields):
    return lambda text: json.dumps(json.loads(text) | fields)


@pytest.mark.parametrize(
    ("spoil", "problem", "reason"),
    [
        (lambda text: text, "doubled", "repeats the answers in hell-7-Ana.json"),
        (lambda text: sat(stop=2).act("hand_in", "", {"name": " ANA "}).text, "doubled", "repeats"),
        (lambda text: sat(seed=8).act("hand_in", "", {"name": "Cy"}).text, "another drill", "--seed 8"),
        (lambda text: sat(seed=8).act("hand_in", "", {"name": "Cy"}).text.replace('"seed": 8', '"seed": 7'),
         "another drill", "question 1 is not the one"),
        (lambda text: text[: len(text) // 2], "damaged", "cut short"),
        (lambda text: text.replace(" initiative", " banquet"), "damaged", "question 1 cannot be marked"),
        (lambda text: text.replace('"answer": "', '"answer": "§§§§§§§§'), "damaged", "cannot be marked"),
        (lambda text: "", "damaged", "empty"),
        (lambda text: "Dear teacher", "damaged", "not a file that Hand in saved"),
        (lambda text: "[" * 100_000, "damaged", "not a file that Hand in saved"),
        (lambda text: text + " " * 2_000_000, "damaged", "too big"),
        (changed(name=""), "damaged", "“name” is missing"),
        (changed(answers=[7]), "damaged", "question 1"),
        (changed(version=2), "damaged", "newer combatkit"),
    ],
)  # fmt: skip
def test_a_file_that_does_not_count_is_named_and_the_rest_are_marked(folder, papers, spoil, problem, reason):
    (folder / "hell-7-Ana (1).json").write_text(spoil(papers["Ana"].text), encoding="utf-8")
    report = ck.class_report(folder)
    assert report.learners.right.tolist() == [2, 4, 3]
    ((file, found, words, counted),) = report.problems.itertuples(index=False)
    assert (file, found, counted) == ("hell-7-Ana (1).json", problem, False)
    assert reason in words and file in report.render() and file in report.text()


def test_two_learners_of_one_name_are_both_marked(folder):
    (folder / "second").mkdir()
    sat({1}).hand_in("Ana", folder / "second")
    report = ck.class_report(folder)
    assert sorted(report.learners.right[["Ana", "Ana (2)"]]) == [3, 4]
    assert report.problems.counted.tolist() == [True]


def test_a_skip_and_a_look_at_the_solution_are_told_apart(tmp_path):
    drill = ck.drill("kobushi", seed=1)
    drill.next().solution()
    report = ck.class_report(drill.next().hand_in("Eve", tmp_path))
    assert report.answers.result.tolist() == ["skipped", "saw the solution"]
    assert report.slips.empty and "Eve" in report.render()
    with pytest.raises(ck.InputError, match="there already"):
        drill.hand_in("Eve", tmp_path)


@pytest.mark.parametrize(
    ("name", "message"), [(" ", "Type your name"), ("x" * 999, "too long"), ("Eve", "Answer a")]
)
def test_nothing_is_handed_in_without_a_name_and_an_answer(name, message):
    drill = ck.drill("kobushi", seed=1)
    assert drill.act("hand_in", "", {"name": name}) is None
    assert message in drill.error


def test_a_report_with_nothing_to_mark_says_why(tmp_path):
    for files, message in (
        (tmp_path, "no file to mark"),
        (tmp_path / "x", "no file or folder"),
        (7, "Name a folder"),
    ):
        with pytest.raises(ck.InputError, match=message):
            ck.class_report(files)
    (tmp_path / "essay.txt").write_text("My holiday")
    with pytest.raises(ck.InputError, match=r"essay\.txt”: It is not a file"):
        ck.class_report(tmp_path)


def test_a_stored_file_is_still_marked_as_it_was():
    results = ck.class_report(STORED).answers.result.tolist()
    assert results == ["right", "wrong", "saw the solution", "skipped", "right"]

"""How a class did at a drill: learners against rules, the hardest questions, and the commonest slips."""

import csv
import io
from collections import Counter
from collections.abc import Sequence
from typing import TYPE_CHECKING

from combatkit.forms.exercise_view import worked_question
from combatkit.forms.rule_view import opened_rule
from combatkit.learn.class_marks import ClassMarks, Marked, count_right, drill_line, share_right
from combatkit.messages import Text, msg, tr, tr_n
from combatkit.prep.rosters.inert import guarded
from combatkit.view.cells import Chance, Rows
from combatkit.view.markup import Child, Html, h
from combatkit.view.parts import button, chance_bar, chip, frame, note, rule_link, tabs
from combatkit.view.screen import Download, Fields, Screen
from combatkit.view.static import static_frame, static_table, text_table
from combatkit.words import listed, per_cent

if TYPE_CHECKING:
    import pandas as pd

_PAGES = {"learners": msg("Learners"), "questions": msg("Hardest questions"), "slips": msg("Commonest slips")}
_FIRST_FEW = 5
_GOOD, _POOR = 0.75, 0.5


class ClassReport(Screen):
    def __init__(self, marks: ClassMarks) -> None:
        self._marks = marks
        self._page = "learners"
        self._open_question = ""
        self._rule: str | None = None

    @property
    def learners(self) -> "pd.DataFrame":
        """A row a learner: how many were right and asked, and for each rule the share that was right."""
        rules = self._marks.rules
        rows = [
            {"learner": name, "right": count_right(marks), "asked": len(marks)}
            | {rule: share_right(on) for rule in rules if (on := _on(rule, marks))}
            for name, marks in self._marks.learners.items()
        ]
        return _frame(rows, "learner", "right", "asked", *rules).set_index("learner")

    table = learners

    @property
    def questions(self) -> "pd.DataFrame":
        """A row a question, the hardest first."""
        rows = [
            (
                number,
                rule,
                str(question.prompt),
                question.answer,
                count_right(marks),
                len(marks),
                share_right(marks),
            )
            for marks in self._marks.hardest()
            for _, number, rule, question, *_ in marks[:1]
        ]
        return _frame(rows, "question", "rule", "prompt", "answer", "right", "asked", "share").set_index(
            "question"
        )

    @property
    def slips(self) -> "pd.DataFrame":
        """A row for each cause of wrong answers, the commonest first."""
        rows = [
            (str(marks[0].cause.text), marks[0].cause.rule, len(marks), _numbers(marks), _names(marks))
            for marks in self._marks.slips()
        ]
        return _frame(rows, "cause", "rule", "times", "questions", "learners")

    @property
    def answers(self) -> "pd.DataFrame":
        """A row for each learner and question."""
        rows = [
            (m.learner, m.number, m.rule, m.result, m.answer, str(m.cause.text)) for m in self._marks.marks
        ]
        return _frame(rows, "learner", "question", "rule", "result", "answer", "cause")

    @property
    def problems(self) -> "pd.DataFrame":
        """The files that are damaged, doubled or from another drill, or that share a name."""
        rows = [(each.file, each.problem, str(each.reason), each.counted) for each in self._marks.problems]
        return _frame(rows, "file", "problem", "reason", "counted")

    def do_page(self, value: str, fields: Fields) -> None:
        self._page, self._rule = value if value in _PAGES else "learners", None

    def do_question(self, value: str, fields: Fields) -> None:
        self._open_question = "" if value == self._open_question else value

    def do_rule(self, value: str, fields: Fields) -> None:
        self._rule = value if value in self._marks.system.rulebook and value != self._rule else None

    def do_download(self, value: str, fields: Fields) -> Download:
        rules, sheet = self._marks.rules, io.StringIO()
        writer = csv.writer(sheet)
        writer.writerow(["learner", "right", "asked", *rules])
        for name, marks in self._marks.learners.items():
            by_rule = (count_right(on) if (on := _on(rule, marks)) else "" for rule in rules)
            writer.writerow([guarded(name), count_right(marks), len(marks), *by_rule])
        # Without the byte order mark, Excel misreads any name that is not plain ASCII.
        return Download(f"{self._marks.system.name}-marks.csv", "\ufeff" + sheet.getvalue())

    def html(self) -> Html:
        page = {"learners": self._grid, "questions": self._hardest, "slips": self._commonest}[self._page]
        return frame(
            self._title,
            h("div.ck-summary", self._summary),
            note(self._problem_list(), tone="warn", class_="ck-class-problems")
            if self._marks.problems
            else None,
            tabs(_PAGES, self._page, "page"),
            opened_rule(self._marks.system.rulebook, self._rule) if self._rule else None,
            page(),
            subtitle=drill_line(self._marks.assignment),
            tools=button(tr("Download the marks"), "download", kind="quiet"),
        )

    def static_html(self) -> Html:
        tables = [(h("b", title), static_table(rows)) for title, rows in self._tables()]
        problems = self._problem_list() if self._marks.problems else None
        return static_frame(
            self._title, self._summary, problems, *tables, subtitle=drill_line(self._marks.assignment)
        )

    def text(self) -> str:
        problems = "\n".join(f"{name}: {words}" for name, words in self._problem_lines())
        tables = (f"{title}\n{text_table(rows)}" for title, rows in self._tables())
        head = f"{self._title}\n{drill_line(self._marks.assignment)}\n{self._summary}"
        return "\n\n".join(filter(None, (head, problems, *tables)))

    @property
    def _title(self) -> str:
        return tr("Class report: {game}", game=self._marks.system.title)

    @property
    def _summary(self) -> str:
        found, marks = self._marks, self._marks.marks
        overall = tr_n(
            "{n} learner handed in, with {share} right first time.",
            "{n} learners handed in, with {share} right first time.",
            len(found.learners),
            share=per_cent(share_right(marks)),
        )
        shares = {rule: share_right(_on(rule, marks)) for rule in found.rules}
        weakest = found.system.rulebook[min(shares, key=shares.__getitem__)]
        if list(shares.values()).count(shares[weakest.id]) > 1 or len(shares) == 1:
            return overall
        lowest = per_cent(shares[weakest.id])
        advice = tr(
            "The weakest rule is {title} ({rule}), at {share}.",
            title=weakest.title,
            rule=weakest.id,
            share=lowest,
        )
        return f"{overall} {advice}"

    def _problem_lines(self) -> list[tuple[str, str]]:
        left_out = tr("It is not counted.")
        return [
            (each.file, str(each.reason) if each.counted else f"{each.reason} {left_out}")
            for each in self._marks.problems
        ]

    def _problem_list(self) -> Child:
        return [h("div", h("b", name), ": ", words) for name, words in self._problem_lines()]

    def _tables(self) -> list[tuple[Text, Rows]]:
        found, rules = self._marks, self._marks.rules
        learners = [
            {msg("learner"): name, msg("score"): _score(marks)}
            | {rule: _score(_on(rule, marks)) for rule in rules}
            for name, marks in found.learners.items()
        ]
        questions = [
            {msg("number"): marks[0].number, msg("rule"): marks[0].rule}
            | {msg("question"): marks[0].question.prompt, msg("right first time"): Chance(share_right(marks))}
            for marks in found.hardest()[:_FIRST_FEW]
        ]
        slips = [
            {
                msg("how often"): len(marks),
                msg("rule"): marks[0].cause.rule,
                msg("cause"): marks[0].cause.text,
            }
            for marks in found.slips()[:_FIRST_FEW]
        ]
        tables: tuple[Rows, ...] = (learners, questions, slips)
        return [(title, rows) for title, rows in zip(_PAGES.values(), tables, strict=True) if rows]

    def _grid(self) -> Html:
        found, rules = self._marks, self._marks.rules

        def line(name: str, marks: list[Marked]) -> Html:
            return h(
                "tr", h("th", name, scope="row"), _cell(marks), [_cell(_on(rule, marks)) for rule in rules]
            )

        heads = [tr("Learner"), tr("All"), *(self._link(rule) for rule in rules)]
        table = h(
            "table.ck-table.ck-class-grid",
            h("thead", h("tr", [h("th", head, scope="col") for head in heads])),
            h("tbody", [line(name, marks) for name, marks in found.learners.items()]),
            h("tfoot", line(tr("The class"), found.marks)),
        )
        return h("div.ck-scroll", table, tabindex=0)

    def _hardest(self) -> Html:
        entries = []
        for marks in self._marks.hardest():
            number, question = marks[0].number, marks[0].question
            is_open = self._open_question == str(number)
            wrong = Counter(mark.answer for mark in marks if mark.result == "wrong").most_common(_FIRST_FEW)
            given = [chip(question.shown(answer), f" ×{times}", tone="bad") for answer, times in wrong]
            entries.append(
                h(
                    "li",
                    button(tr("Question {number}", number=number), "question", number, pressed=is_open),
                    h(
                        "div",
                        question.prompt,
                        " ",
                        self._link(marks[0].rule),
                        h("div.ck-row", given) if given else None,
                    ),
                    chance_bar(share_right(marks)),
                    h("div.ck-class-opened", worked_question(question)) if is_open else None,
                )
            )
        key = h(
            "div.ck-muted",
            tr("The bar is the share that was right first time. The wrong answers are in red."),
        )
        return h("div.ck-section", key, h("ol.ck-class-list", entries))

    def _commonest(self) -> Html:
        entries = [
            h(
                "li",
                chip(f"×{len(marks)}", tone="bad"),
                h(
                    "div",
                    marks[0].cause.text,
                    " ",
                    self._link(marks[0].cause.rule),
                    h("div.ck-muted", _where(marks), " · ", listed(_names(marks))),
                ),
            )
            for marks in self._marks.slips()
        ]
        return (
            h("ol.ck-class-list", entries)
            if entries
            else note(tr("Nobody gave a wrong answer."), tone="good")
        )

    def _link(self, rule: str) -> Child:
        return rule_link(rule, self._marks.system.rulebook[rule].title) if rule else None


def _on(rule: str, marks: list[Marked]) -> list[Marked]:
    return [mark for mark in marks if mark.rule == rule]


def _score(marks: list[Marked]) -> str:
    return f"{count_right(marks)}/{len(marks)}" if marks else ""


def _cell(marks: list[Marked]) -> Html:
    if not marks:
        return h("td")
    share = share_right(marks)
    return h(
        "td",
        h("span", _score(marks)),
        data_tone="good" if share >= _GOOD else "warn" if share >= _POOR else "bad",
    )


def _numbers(marks: list[Marked]) -> list[int]:
    return sorted({mark.number for mark in marks})


def _names(marks: list[Marked]) -> list[str]:
    return list(dict.fromkeys(mark.learner for mark in marks))


def _where(marks: list[Marked]) -> str:
    numbers = _numbers(marks)
    if len(numbers) == 1:
        return tr("Question {number}", number=numbers[0])
    return tr("Questions {numbers}", numbers=listed(numbers))


def _frame(rows: Sequence[object], *columns: str) -> "pd.DataFrame":
    import pandas as pd

    return pd.DataFrame(rows, columns=list(columns))

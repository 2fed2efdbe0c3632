"""Marking a class: the files that Hand in saved are sorted out, and their answers marked again."""

import os
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from itertools import count, islice
from pathlib import Path
from typing import Literal, NamedTuple

from combatkit import systems
from combatkit.engine.core.system import System
from combatkit.errors import InputError
from combatkit.learn.drills import Assignment
from combatkit.learn.hand_ins import LARGEST_FILE, Answered, Asked, HandIn, damaged_at, read_hand_in
from combatkit.learn.questions import Cause, Question
from combatkit.messages import Text, msg, tr
from combatkit.words import fold, quoted

MOST_FILES = 1_000
_FILES_NAMED = 12


class Marked(NamedTuple):
    learner: str
    number: int
    rule: str
    question: Question
    result: Literal["right", "wrong", "saw the solution", "skipped"]
    answer: object = None
    cause: Cause = Cause()


class FileProblem(NamedTuple):
    file: str
    problem: Literal["damaged", "doubled", "another drill", "same name"]
    reason: Text

    @property
    def counted(self) -> bool:
        return self.problem == "same name"


class _Sitting(NamedTuple):
    """One file that could be read."""

    file: str
    hand_in: HandIn


@dataclass
class ClassMarks:
    system: System
    assignment: Assignment
    learners: dict[str, list[Marked]] = field(default_factory=dict)
    problems: list[FileProblem] = field(default_factory=list)

    @property
    def marks(self) -> list[Marked]:
        return [mark for marks in self.learners.values() for mark in marks]

    @property
    def rules(self) -> list[str]:
        asked = {mark.rule for mark in self.marks}
        return [rule.id for rule in self.system.rulebook if rule.id in asked]

    def hardest(self) -> list[list[Marked]]:
        """Each question's marks, from the one that the fewest got right."""
        by_number: dict[int, list[Marked]] = {}
        for mark in self.marks:
            by_number.setdefault(mark.number, []).append(mark)
        return sorted(
            by_number.values(), key=lambda marks: (share_right(marks), -len(marks), marks[0].number)
        )

    def slips(self) -> list[list[Marked]]:
        """The wrong answers of each cause, from the commonest."""
        by_cause: dict[tuple[str, Text], list[Marked]] = {}
        for mark in self.marks:
            if mark.result == "wrong":
                by_cause.setdefault((mark.cause.rule, mark.cause.text), []).append(mark)
        return sorted(by_cause.values(), key=lambda marks: (-len(marks), marks[0].number))


def count_right(marks: Iterable[Marked]) -> int:
    return sum(mark.result == "right" for mark in marks)


def share_right(marks: list[Marked]) -> float:
    return count_right(marks) / len(marks)


def mark_class(files: object) -> ClassMarks:
    """The drill that most of the files answer is taken to be the one that was set."""
    problems: list[FileProblem] = []
    sittings = list(_read(_paths(files), problems))
    if not sittings:
        raise _none_counted(problems)
    assignment = Counter(each.hand_in.assignment for each in sittings).most_common(1)[0][0]
    found = ClassMarks(systems.find(assignment.system), assignment, problems=problems)
    questions: dict[Asked, Question | None] = {}
    marked: list[tuple[_Sitting, list[Marked]]] = []
    for sitting in sittings:
        if sitting.hand_in.assignment != assignment:
            reason = msg("It answers another drill: {drill}.", drill=drill_line(sitting.hand_in.assignment))
            problems.append(FileProblem(sitting.file, "another drill", reason))
            continue
        try:
            marked.append((sitting, list(_marks(found.system, sitting.hand_in, questions))))
        except InputError as damage:
            problems.append(FileProblem(sitting.file, "damaged", damage.args[0]))
    _enrol(found, _of_the_same_questions(marked, problems))
    if not found.learners:
        raise _none_counted(problems)
    problems.sort(key=lambda each: each.file)
    return found


def drill_line(assignment: Assignment) -> str:
    """The cell that sets it."""
    system, seed, rules, length = assignment
    words = (
        f"%drill {system} --seed {seed}",
        rules and f"--rules {','.join(rules)}",
        length and f"--questions {length}",
    )
    return " ".join(word for word in words if word)


def _paths(files: object) -> dict[str, Path]:
    """By the name under which each is shown."""
    given = [files] if isinstance(files, str | os.PathLike) or not isinstance(files, Iterable) else files
    paths = list(islice((path for each in given for path in _files_in(each)), MOST_FILES + 1))
    if len(paths) > MOST_FILES:
        raise InputError(
            tr(
                "That is more than {most:,} files. Put one drill's files in a folder of their own.",
                most=MOST_FILES,
            )
        )
    if not paths:
        raise InputError(tr("There is no file to mark. Put the files that Hand in saved in that folder."))
    names = Counter(path.name for path in dict.fromkeys(paths))
    return {path.name if names[path.name] == 1 else path.as_posix(): path for path in sorted(paths)}


def _files_in(given: object) -> Iterator[Path]:
    if not isinstance(given, str | os.PathLike):
        raise InputError(tr("Name a folder, or give a list of files, not {given}.", given=quoted(given)))
    path = os.path.expanduser(given)
    if os.path.isfile(path):
        yield Path(path)
    elif not os.path.isdir(path):
        raise InputError(tr("There is no file or folder called {name}.", name=quoted(given)))
    # A school's platform often hands over a folder for each learner.
    for folder, inner, names in os.walk(path):
        inner[:] = [name for name in inner if not name.startswith((".", "__"))]
        shown = (Path(folder, name) for name in names if not name.startswith("."))
        yield from (each for each in shown if each.is_file())


def _read(paths: dict[str, Path], problems: list[FileProblem]) -> Iterator[_Sitting]:
    for name, path in paths.items():
        try:
            with path.open("rb") as file:
                yield _Sitting(name, read_hand_in(file.read(LARGEST_FILE + 1)))
        except InputError as damage:
            problems.append(FileProblem(name, "damaged", damage.args[0]))
        except OSError as error:
            problems.append(
                FileProblem(name, "damaged", msg("It cannot be opened: {cause}.", cause=error.strerror))
            )


def _marks(system: System, hand_in: HandIn, questions: dict[Asked, Question | None]) -> Iterator[Marked]:
    """`questions` keeps those that have been set again, as a class shares them."""
    for number, each in enumerate(hand_in.answers, 1):
        if each.question not in questions:
            questions[each.question] = each.question.question(system)
        question = questions[each.question]
        if question is None:
            raise damaged_at(number)
        heading = (hand_in.name, number, each.question.rule, question)
        if each.answer is None:
            yield Marked(*heading, "saw the solution" if each.saw_solution else "skipped")
            continue
        mark = question.mark(each.answer)
        if mark.status == "not attempted":
            raise damaged_at(number)
        yield Marked(*heading, mark.status, mark.answer, mark.cause)


def _of_the_same_questions(
    marked: list[tuple[_Sitting, list[Marked]]], problems: list[FileProblem]
) -> list[tuple[_Sitting, list[Marked]]]:
    """Two versions of combatkit may deal different questions from one seed."""
    votes = Counter((mark.number, mark.question.fingerprint) for _, marks in marked for mark in marks)
    usual: dict[int, str] = {}
    for (number, fingerprint), _ in votes.most_common():
        usual.setdefault(number, fingerprint)
    alike = []
    for sitting, marks in marked:
        if odd := next((mark for mark in marks if mark.question.fingerprint != usual[mark.number]), None):
            reason = msg(
                "Its question {number} is not the one that the others were asked. It may come from another "
                "version of combatkit.",
                number=odd.number,
            )
            problems.append(FileProblem(sitting.file, "another drill", reason))
        else:
            alike.append((sitting, marks))
    return alike


def _enrol(found: ClassMarks, marked: list[tuple[_Sitting, list[Marked]]]) -> None:
    """A file that repeats another, or only its start, counts once. Any other of the same name counts too."""
    kept: dict[str, list[_Sitting]] = {}
    learners: dict[str, list[Marked]] = {}
    for sitting, marks in sorted(marked, key=lambda each: (-len(each[1]), len(each[0].file))):
        name, answers = sitting.hand_in.name, sitting.hand_in.answers
        namesakes = kept.setdefault(fold(name), [])
        if fuller := next((each for each in namesakes if _begins_with(each.hand_in.answers, answers)), None):
            reason = msg("It repeats the answers in {file}.", file=fuller.file)
            found.problems.append(FileProblem(sitting.file, "doubled", reason))
            continue
        if namesakes or name in learners:
            name = next(each for n in count(2) if (each := f"{name} ({n})") not in learners)
            reason = msg(
                "It has the same name as another file, but other answers. It is shown as {learner}.",
                learner=name,
            )
            found.problems.append(FileProblem(sitting.file, "same name", reason))
        namesakes.append(sitting)
        learners[name] = [mark._replace(learner=name) for mark in marks]
    found.learners = {name: learners[name] for name in sorted(learners, key=fold)}


def _begins_with(answers: list[Answered], start: list[Answered]) -> bool:
    return all(one.answer == other.answer for one, other in zip(answers, start, strict=False))


def _none_counted(problems: list[FileProblem]) -> InputError:
    lines = (f"{quoted(each.file)}: {each.reason}" for each in problems[:_FILES_NAMED])
    return InputError("\n".join([tr("None of these files can be marked."), *lines]))

"""`ck.exercise`, `ck.drill`, `ck.class_report` and `ck.demo`."""

from collections.abc import Iterable
from dataclasses import replace

from combatkit import systems
from combatkit.api.fights import Fight
from combatkit.engine.core.system import System
from combatkit.engine.history.history import History
from combatkit.errors import InputError
from combatkit.forms.class_report import ClassReport
from combatkit.forms.demo import Demo
from combatkit.forms.drill import DrillForm
from combatkit.forms.exercise import Exercise
from combatkit.learn.class_marks import mark_class
from combatkit.learn.exercises import question_of
from combatkit.learn.odds_questions import ODDS_KINDS, odds_question
from combatkit.learn.questions import Question
from combatkit.messages import tr
from combatkit.prep.saving import FilePath
from combatkit.words import fold


def exercise(
    kind: str, start: str | System | Fight, text: str = "", *, ask: str = "", hint: str = ""
) -> Exercise:
    """A question whose answer the engine works out.

    `start` is a system, with a header and script as `text`; or a fight, with any further lines as `text`,
    which are played on a copy. `kind` is "target", "legal" or "best" for what comes next, or "total",
    "outcome", "damage" or a track's name for what the last line did. For "chance" and "mean", `start` is
    dice notation. `ask` replaces the wording of the question, and `hint` comes before the other hints.
    """
    kind = fold(str(kind))
    if kind in ODDS_KINDS:
        if not isinstance(start, str) or text:
            raise InputError(
                tr('A chance or mean exercise takes dice notation alone, as in ck.exercise("mean", "2d6").')
            )
        question: Question = odds_question(kind, start)
    elif isinstance(start, Fight):
        copy = start.history.branch()
        copy.play(text)
        question = question_of(kind, copy.snapshots)
    else:
        question = question_of(kind, History.from_text(systems.find(start), text, seed=0).snapshots)
    return Exercise(replace(question, prompt=ask or question.prompt, lead_hint=hint))


def drill(
    system: str | System,
    seed: int | None = None,
    rules: str | Iterable[str] | None = None,
    questions: int | str | None = None,
) -> DrillForm:
    """Questions on a system's rules. With one seed, everyone gets the same numbered questions.

    `rules` keeps it to some of them, as in "H8,H10". With no number of `questions`, it is endless.
    """
    return DrillForm(systems.find(system), seed, rules, questions)


def class_report(files: FilePath | Iterable[FilePath]) -> ClassReport:
    """Mark the files that **Hand in** saved: a folder of them, or a list.

    Its `learners`, `questions`, `slips`, `answers` and `problems` are DataFrames.
    """
    return ClassReport(mark_class(files))


def demo() -> Demo:
    """One page on which to fight, look up rules and drill. Each call makes a page of its own."""
    return Demo()

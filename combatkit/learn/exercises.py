"""Setting one question of a given kind at the end of a fight's script."""

from collections.abc import Iterator, Sequence
from random import Random

from combatkit.engine.core.moves import PASS
from combatkit.engine.core.steps import Choice, Over
from combatkit.engine.history import actions
from combatkit.engine.history.snapshots import Chose, Snapshot, Threw
from combatkit.engine.script.legality import what_is_legal
from combatkit.engine.teaching import Case, teacher_of
from combatkit.errors import InputError
from combatkit.learn.change_questions import damage_questions, riddle_question, track_questions
from combatkit.learn.move_questions import legal_question
from combatkit.learn.questions import Question
from combatkit.learn.roll_questions import outcome_question, target_question, total_question
from combatkit.words import listed, quoted

_NEEDS = {
    "target": "a script that stops just before a roll with a target",
    "total": "a script whose last line gives dice",
    "outcome": "a script whose last line gives the dice of a roll with a target",
    "damage": "a script whose last line deals damage",
    "legal": "a script that stops at a choice, where the rules forbid some move",
    "best": "a script that stops at a choice between moves",
}


def questions_at(case: Case, rng: Random) -> Iterator[Question]:
    """Every question about a position, or about what was done there, but for the best move."""
    system = case.now.cast.system
    if case.after is None:
        yield from filter(None, (target_question(case), legal_question(case, rng)))
    else:
        yield from filter(None, (total_question(case), outcome_question(case)))
        yield from damage_questions(case)
        for track in system.tracks:
            yield from track_questions(case, track)
    for riddle in teacher_of(system).riddles(case):
        yield riddle_question(case, riddle)


def question_of(kind: str, history: Sequence[Snapshot]) -> Question:
    now = history[-1]
    if kind == "best" and isinstance(now.question, Choice) and len(now.question.moves) > 1:
        from combatkit.analysis.advice import advice
        from combatkit.learn.best_questions import best_question

        best = best_question(Case(history), advice(now))
        if not best.slips:
            raise InputError("Every move here is about as good as the best, so there is nothing to ask.")
        return best
    # The options must come in the same order on every run, and in no telling one.
    rng = Random(f"{now.cast.header}/{now.actions}")
    found: dict[str, Question] = {}
    for case in _cases(list(history)):
        for question in questions_at(case, rng):
            found.setdefault(question.kind, question)
    if kind in found:
        return found[kind]
    wish = (
        f"A {kind} exercise needs {_NEEDS[kind]}."
        if kind in _NEEDS
        else f"No {quoted(kind)} exercise fits here."
    )
    fitting = f" This one allows {listed(found, 'or')}." if found else ""
    raise InputError(f"{wish}{fitting} {what_is_legal(now).strip()}")


def _cases(history: list[Snapshot]) -> Iterator[Case]:
    """The position and the last thing done; then the same with optional moves declined, as a script would."""
    last = max((n for n, m in enumerate(history) if isinstance(m.action, Chose | Threw)), default=0)
    if last:
        yield Case(history[:last], history[last])
    while not isinstance(question := history[-1].question, Over):
        yield Case(history)
        if not isinstance(question, Choice) or not question.optional:
            return
        passed = actions.choose(history[-1], PASS)
        yield Case(history, passed)
        history = [*history, passed]

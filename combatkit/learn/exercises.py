"""Setting one question of a given kind at the end of a fight's script."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial

from combatkit.engine.core.moves import PASS
from combatkit.engine.core.steps import Choice, Over
from combatkit.engine.history import actions
from combatkit.engine.history.snapshots import Chose, Snapshot, Threw
from combatkit.engine.script.legality import what_is_legal
from combatkit.engine.teaching import Case, teacher_of
from combatkit.errors import InputError
from combatkit.learn.change_questions import damage_questions, riddle_question, track_questions
from combatkit.learn.move_questions import legal_questions
from combatkit.learn.questions import Question, one_after_another
from combatkit.learn.roll_questions import outcome_questions, target_questions, total_questions
from combatkit.messages import msg, tr
from combatkit.words import listed, quoted

_NEEDS = {
    "target": msg("A target exercise needs a script that stops just before a roll with a target."),
    "total": msg("A total exercise needs a script whose last line gives dice."),
    "outcome": msg(
        "An outcome exercise needs a script whose last line gives the dice of a roll with a target."
    ),
    "damage": msg("A damage exercise needs a script whose last line deals damage."),
    "legal": msg("A legal exercise needs a script that stops at a choice, where the rules forbid some move."),
    "best": msg("A best exercise needs a script that stops at a choice between moves."),
}


def questions_at(case: Case, for_a_drill: bool = False) -> Iterator[Question]:
    """Every question about a position, or about what was done there, but for the best move."""
    system = case.now.cast.system
    teacher = teacher_of(system)
    makers: dict[str, Callable[[Case], Iterator[Question]]] = {}
    if case.after is None:
        makers = {"target": target_questions, "legal": legal_questions}
    elif case.throw or case.chosen:
        makers = {"total": total_questions, "outcome": outcome_questions, "damage": damage_questions}
        makers |= {track.name: partial(track_questions, track=track) for track in system.tracks}
    for kind, make in makers.items():
        if not for_a_drill or teacher.worth_asking(case, kind):
            yield from make(case)
    for riddle in teacher.riddles(case):
        if not for_a_drill or teacher.worth_asking(case, riddle.kind):
            yield riddle_question(case, riddle)


def question_of(kind: str, history: Sequence[Snapshot]) -> Question:
    now = history[-1]
    if kind == "best" and isinstance(now.question, Choice) and len(now.question.moves) > 1:
        from combatkit.analysis.advice import advice
        from combatkit.learn.best_questions import best_question

        best = best_question(Case(history), advice(now))
        if not best.slips:
            raise InputError(tr("Every move here is about as good as the best, so there is nothing to ask."))
        return best
    found: dict[str, Question] = {}
    for case in _cases(list(history)):
        for question in questions_at(case):
            found.setdefault(question.kind, question)
    if kind in found:
        return found[kind]
    wish = _NEEDS.get(kind) or tr("No {kind} exercise fits here.", kind=quoted(kind))
    fitting = tr("This one allows {kinds}.", kinds=listed(found, "or")) if found else ""
    raise InputError(str(one_after_another(wish, fitting, str(what_is_legal(now)).strip())))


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

"""Asking for the best move, as the solver sees it, and saying why in the game's own terms."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from math import hypot
from operator import attrgetter

from combatkit.analysis.advice import Advice
from combatkit.engine.core.events import Sentence
from combatkit.engine.core.moves import Move
from combatkit.engine.core.preview import preview
from combatkit.engine.core.steps import Choice
from combatkit.engine.history import actions
from combatkit.engine.teaching import Aid, Case, teacher_of
from combatkit.learn.move_questions import MoveQuestion, option_of, why_not
from combatkit.learn.questions import Cause, one_after_another
from combatkit.learn.scenes import move_label, scene_of, sentences_of, whose_roll
from combatkit.learn.slips import deciding_rule
from combatkit.messages import Text, later, msg
from combatkit.view.cells import Chance
from combatkit.words import percent

NEAR_TIE = 0.01
"""A move that gives up no more of the chance to win than this counts as best too."""
_LOGGED_STEPS = 3
_RIVALS_TOLD = 2


def best_question(case: Case, advice: Advice, played: Move | None = None) -> MoveQuestion:
    """`played` is the move that was made here in a fight, for a second try."""
    now, choice, cast = case.now, case.now.question, case.now.cast
    assert isinstance(choice, Choice)
    ranked = sorted(advice.after, key=lambda move: (advice.cost(move), -advice.win(move)))
    right = [move for move in ranked if advice.cost(move) <= NEAR_TIE]
    best = advice.pick if advice.pick in right else right[0]
    teacher = teacher_of(cast.system)
    offered = [move for move in advice.after if move in (best, played) or teacher.tempting(case, move)]
    worse = [move for move in ranked if move in offered and move not in right]
    labels = {move: move_label(cast, move) for move in offered}
    told = scene_of(case, "best", case.t.standing, list(labels))

    def chance(move: Move) -> Text:
        return later(_chance_to_win, advice, move)

    def cause(move: Move) -> Cause:
        closer = played is not None and _beats(advice, move, played)
        verdict = (
            msg(
                "It wins {chance} of the time, which is more than the move in the fight.", chance=chance(move)
            )
            if closer
            else msg("It wins {chance} of the time, and another move does better.", chance=chance(move))
        )
        return Cause(one_after_another(_merits(case, move), verdict), closer=closer)

    def worth() -> Aid:
        rows = [
            {
                msg("move"): labels[move],
                msg("chance to win"): Chance(advice.win(move)),
                "": "★" * (move in right),
            }
            for move in ranked
            if move in offered
        ]
        return Aid(msg("What each move is worth"), rows)

    basis = later(attrgetter("basis"), advice.after[best])
    verdict = msg("It wins {chance} of the time ({basis}).", chance=chance(best), basis=basis)
    working = [one_after_another(_merits(case, best), verdict)]
    for rival in [played] if played in worse else worse[:_RIVALS_TOLD]:
        verdict = msg("“{move}” wins {chance}.", move=labels[rival], chance=chance(rival))
        working.append(one_after_another(verdict, _merits(case, rival)))
    story = told.story
    if played is not None:
        move = move_label(cast, played._replace(grants=()))
        story += (msg("In the fight, the move was “{move}”. Find a better one.", move=move),)
    hints: list[Text] = [msg("Think past this roll: what does each move leave for the other side to do?")]
    if len(worse) > 1:
        hints.append(msg("You can rule out “{move}”.", move=labels[worse[-1]]))
    return MoveQuestion(
        kind="best",
        case=case,
        scene=replace(told, story=story, epilogue=worth),
        prompt=msg("Which move gives {name} the best chance to win?", name=cast.names[choice.who]),
        answer=option_of(now, best),
        options={option_of(now, move): label for move, label in labels.items()},
        slips={option_of(now, move): cause(move) for move in ranked if move not in right},
        parting=partial(why_not, now),
        rules=tuple(dict.fromkeys(filter(None, (cast.system.verb[move.word].rule for move in labels)))),
        deciding=deciding_rule(case, "best", ()),
        hints=tuple(hints),
        working=tuple(Sentence(each) for each in working),
        now=now,
        right=tuple(option_of(now, move) for move in right),
    )


def _chance_to_win(advice: Advice, move: Move) -> Text:
    shown = percent(advice.win(move))
    return msg("about {chance}", chance=shown) if advice.after[move].error else shown


def _beats(advice: Advice, move: Move, played: Move) -> bool:
    played = played._replace(grants=())
    if played not in advice.after:
        return False
    (behind, error), (played_behind, played_error) = advice.gap(move), advice.gap(played)
    return played_behind - behind > max(NEAR_TIE, hypot(error, played_error))


def _merits(case: Case, move: Move) -> Text:
    return later(lambda: one_after_another(*_merits_of(case, move)))


def _merits_of(case: Case, move: Move) -> Iterator[Text]:
    """What the log would add to the move, what the game's teacher says of it, and the odds of its roll."""
    logged = [each.text for each in sentences_of(actions.choose(case.now, move))]
    own = list(teacher_of(case.now.cast.system).merits(case, move))
    yield from (*own, *logged[1 : 1 + _LOGGED_STEPS]) or logged
    if (ahead := preview(case.now, move)) and ahead.judged:
        passes = ahead.chances.get("success", 0) + ahead.chances.get("critical", 0)
        roll = whose_roll(case.t.names, ahead.judged)
        yield msg("{roll} then passes {chance} of the time.", roll=roll, chance=later(percent, float(passes)))

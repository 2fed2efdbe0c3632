"""Asking for the best move, as the solver sees it."""

from combatkit.analysis.advice import Advice
from combatkit.engine.core.events import Sentence
from combatkit.engine.core.steps import Choice
from combatkit.engine.teaching import Aid, Case
from combatkit.learn.move_questions import MoveQuestion, option_of
from combatkit.learn.questions import Card, Cause, Scene
from combatkit.learn.scenes import scene_of
from combatkit.view.cells import Chance
from combatkit.words import percent

NEAR_TIE = 0.01
"""A move that gives up no more of the chance to win than this counts as best too."""


def best_question(case: Case, advice: Advice) -> MoveQuestion:
    now, choice, cast, best = case.now, case.now.question, case.now.cast, advice.best
    assert isinstance(choice, Choice) and best is not None
    options = {move: option_of(now, move) for move in advice.after}
    right = [move for move in options if advice.cost(move) <= NEAR_TIE]
    slips = {
        option: Cause(f"That wins {percent(advice.win(move))} of the time. Another move does better.")
        for move, option in options.items()
        if move not in right
    }
    told = scene_of(case, "best", case.t.standing, list(options))
    life = cast.system.life.name
    cards = [
        Card(name, colour, {life: str(now.life[cast.names.index(name)]), **facts})
        for name, colour, facts in told.cards
    ]

    def aid(solved: bool) -> Aid | None:
        ranked = sorted(options, key=advice.win, reverse=True)
        rows = [
            {"move": options[move], "chance to win": Chance(advice.win(move)), "": "★ best" * (move in right)}
            for move in ranked
        ]
        return Aid("What each move is worth", rows) if solved else told.aid(False)

    worst = max(options, key=advice.cost)
    chance = percent(advice.win(best))
    return MoveQuestion(
        kind="best",
        system=cast.system,
        scene=Scene(tuple(cards), told.story, None, aid),
        prompt=f"Which move gives {cast.names[choice.who]} the best chance to win?",
        answer=options[best],
        options=tuple(options.values()),
        slips=slips,
        rules=tuple(dict.fromkeys(filter(None, (cast.system.verb[move.word].rule for move in options)))),
        hints=(
            "Think past this roll: what does each move leave for the other side to do?",
            *([f"You can rule out “{options[worst]}”."] if len(slips) > 1 else []),
        ),
        working=(Sentence(f"It wins {chance} of the time ({advice.odds.basis})."),),
        now=now,
        right=tuple(options[move] for move in right),
    )

"""Making one kind of move whenever it is legal."""

from collections.abc import Sequence

from combatkit.engine.core.by_life import ByLife
from combatkit.engine.core.moves import Move
from combatkit.engine.core.policy import View


def kind_of(move: Move) -> Move:
    return Move(move.word, thing=move.thing, flags=move.flags)


def by_habit(view: View, habit: Move, usual: Sequence[Move] | ByLife) -> Sequence[Move] | ByLife:
    """At the usual targets, if it can be."""
    sequel = view.t.cast.system.verb[habit.word].readies
    moves = (sequel and _of_kind(view, sequel, habit)) or _of_kind(view, habit.word, habit)
    if len(moves) < 2:
        return moves or usual
    targets = [move.target for move in moves if move.target is not None]
    wanted = set() if isinstance(usual, ByLife) else {move.target for move in usual}.intersection(targets)
    wanted = wanted or set(view.pick(targets, lambda _: 1))
    return [move for move in moves if move.target in wanted] or moves


def _of_kind(view: View, word: str, like: Move) -> list[Move]:
    return [
        move
        for move in view.choice.moves
        if move.word == word and move.thing == like.thing and move.flags == like.flags
    ]

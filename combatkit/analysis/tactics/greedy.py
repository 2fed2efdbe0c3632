"""Sensible tactics for a game that writes none: try each move on the rules, and see what harm comes of it."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import lru_cache
from heapq import nlargest

from combatkit.engine.core import machine
from combatkit.engine.core.by_life import ByLife
from combatkit.engine.core.cast import Cast
from combatkit.engine.core.moves import Move
from combatkit.engine.core.order import InOrder
from combatkit.engine.core.policy import Policy, View
from combatkit.engine.core.rolls import Roll, readings
from combatkit.engine.core.steps import Choice, Harm, Harmed, Reply, Step, Turn
from combatkit.engine.core.table import AnyTable, Position, Table
from combatkit.messages import msg

_MOST_STEPS = 60
_MOST_BRANCHES = 32


class Greedy(Policy):
    description = msg(
        "Make the move that does most harm to the enemy, less that to your own side, before the next turn. "
        "Healing counts for someone at half their life. Strike the enemy who would fall soonest."
    )

    def choose(self, view: View) -> Move | Sequence[Move] | ByLife:
        t, who, step = view.t, view.who, view.step
        position = _bare_position(t)
        harms = {move: _harms(t.cast, position, move) for move in view.moves}
        usual = step.plain(t, view.choice)
        if type(step).plain is not Step.plain and not harms[usual]:
            # The game's author chose it, for a gain that comes too late to be seen from here.
            return super().choose(view)
        worth = {move: round(sum(_worth(view, *harm) for harm in harms[move]), 9) for move in view.moves}
        if isinstance(step, Turn) and max(worth.values()) <= 0:
            return super().choose(view)

        def best(moves: Iterable[Move]) -> Move:
            return max(moves, key=lambda move: (worth[move], move == usual))

        aimed = {enemy: [move for move in view.moves if move.target == enemy] for enemy in t.enemies(who)}
        strikes = {enemy: best(moves) for enemy, moves in aimed.items() if moves}
        useful = [enemy for enemy, move in strikes.items() if worth[move] > 0]
        others = [move for move in view.moves if move.target not in strikes]
        targets = view.pick(useful, lambda enemy: worth[strikes[enemy]] / t.cast.life[enemy])
        return [best([strikes[target], *others]) for target in targets] or best(view.moves)


def _worth(view: View, victim: int, harm: float) -> float:
    t, helpless = view.t, view.t.cast.system.helpless
    if t.sides[victim] != t.sides[view.who]:
        return 0 if helpless and t.at_or_below(victim, helpless) else harm
    if harm > 0:
        return -harm
    full = min(t.cast.most_life[victim], 2 * t.cast.life[victim])
    return -harm * view.life_at_most(victim, full // 2)


class _Horizon(Step):
    """Stands in for the rest of the round."""


def _bare_position(t: AnyTable) -> Position:
    """With nothing of whose turn comes next, so that the same choice is worked out once."""
    agenda, order = (t.agenda[0], _Horizon()), tuple(range(len(t.names)))
    return Position(t.tracks, t.board, t.out, frozenset(), agenda, order, 0, t.bands, t.sides, ())


def _is_past_the_move(step: Step) -> bool:
    return isinstance(step, _Horizon | Turn | InOrder)


@lru_cache(maxsize=16_384)
def _harms(cast: Cast, start: Position, move: Move) -> tuple[tuple[int, float], ...]:
    """The mean harm to each fighter whom it touches. Later choices are plain, and no life runs out."""
    harms: dict[int, float] = defaultdict(float)
    branches: dict[tuple[Position, Reply], float] = {(start, move): 1}
    for _ in range(_MOST_STEPS):
        following: dict[tuple[Position, Reply], float] = defaultdict(float)
        for (position, reply), chance in _likeliest(branches):
            t: AnyTable = Table(cast, position)
            question = machine.advance(t, reply, _is_past_the_move)
            for fallen in t.out - position.out:
                harms[fallen] += chance * cast.life[fallen]
            if isinstance(question, Harm):
                harms[question.who] += chance * min(question.amount, cast.life[question.who])
                following[t.position(), Harmed(False, t.bands[question.who])] += chance
            elif isinstance(question, Choice):
                following[t.position(), t.agenda[0].plain(t, question)] += chance
            elif isinstance(question, Roll):
                for reading, share in readings(question).items():
                    following[t.position(), reading] += chance * float(share)
        if not (branches := following):
            break
    return tuple((who, harm) for who, harm in harms.items() if harm)


def _likeliest(branches: dict[tuple[Position, Reply], float]) -> list[tuple[tuple[Position, Reply], float]]:
    """They stand for the rest as well."""
    kept = nlargest(_MOST_BRANCHES, branches.items(), key=lambda branch: branch[1])
    scale = sum(branches.values()) / sum(chance for _, chance in kept)
    return [(branch, chance * scale) for branch, chance in kept]

"""Exact answers for snapshots of one fight. Each raises `TooBig` where it cannot give one."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from combatkit.analysis import limits
from combatkit.analysis.arrays import Array
from combatkit.analysis.graph.cache import Solution, Study, shelf
from combatkit.analysis.graph.nodes import Graph
from combatkit.analysis.graph.states import States, explore, keys_of, settle
from combatkit.analysis.jobs import Job
from combatkit.engine.core.moves import Move
from combatkit.engine.core.steps import Choice
from combatkit.engine.history.snapshots import Snapshot
from combatkit.engine.limits import ROUNDS


class Solved(NamedTuple):
    endings: Array
    """A row a snapshot: each side's chance to win, then that of a draw."""
    moves: list[Move | None]
    """The move to make at each snapshot, where best play has several to choose from."""


def solved(snapshots: Sequence[Snapshot], choosing: bool) -> Job[Solved]:
    """By best play if `choosing`, else by plain tactics."""
    with shelf().borrow(snapshots[0].cast, choosing) as study:
        graph = study.graph
        nodes, life, _, actions = yield from graph.enter(snapshots)
        yield from settle(graph, nodes, life)
        keys = keys_of(nodes, life)
        solution = next((each for each in study.solutions if each.rows(keys) is not None), None)
        if solution is None:
            solution = yield from _solution(study, nodes, life)
        rows = solution.rows(keys)
        moves: list[Move | None] = []
        for now, node, count, pick in zip(snapshots, nodes, actions, solution.picks[rows], strict=True):
            is_open = choosing and isinstance(now.question, Choice) and count == now.actions
            reply = graph.replies(node)[pick] if is_open else None
            moves.append(reply if isinstance(reply, Move) else None)
        return Solved(_tidy(solution.endings[rows]), moves)


def expected(now: Snapshot) -> Job[tuple[Array, Array, Array, float]]:
    """By plain tactics: the endings, each fighter's chance to fall and mean life, and the mean rounds."""
    with shelf().borrow(now.cast) as study:
        graph, fighters, sides = study.graph, len(now.life), len(now.cast.side_names)
        nodes, life, rounds, _ = yield from graph.enter([now])
        rounds += yield from settle(graph, nodes, life)
        states = yield from _explored(study, nodes, life)
        if len(states.nodes) * (sides + 2 * fighters + 2) > limits.FIGURES:
            raise limits.TooBig
        endless = np.where(graph.ending[states.nodes] < 0, ROUNDS, 0)
        values = np.column_stack([_endings(graph, states), graph.fallen(states.nodes), states.life, endless])
        yield from _solve(graph, states, values, timed=True)
        endings, falls, left, more = np.split(values[0], np.cumsum([sides + 1, fighters, fighters]))
        length = min(max(1, float(rounds[0] + more[0])), ROUNDS)
        return _tidy(endings), falls.round(12).clip(0, 1), left.round(9), round(length, 9)


def _explored(study: Study, nodes: Array, life: Array) -> Job[States]:
    start = hash(keys_of(nodes, life).tobytes())
    if start in study.too_big:
        raise limits.TooBig
    try:
        return (yield from explore(study.graph, nodes, life))
    except limits.TooBig:
        study.give_up(start)
        raise


def _solution(study: Study, nodes: Array, life: Array) -> Job[Solution]:
    states = yield from _explored(study, nodes, life)
    endings = _endings(study.graph, states)
    picks = yield from _solve(study.graph, states, endings)
    order = np.argsort(states.keys)
    solution = Solution(states.keys[order], endings[order], picks[order])
    study.remember(solution)
    return solution


def _solve(graph: Graph, states: States, values: Array, timed: bool = False) -> Job[Array]:
    from combatkit.analysis.exact.solver import solve

    return solve(states, values, graph.chooser[states.nodes], timed)


def _endings(graph: Graph, states: States) -> Array:
    """A row a state, with 1 for its ending. Staying for ever anywhere else is a draw, the last column."""
    endings: Array = np.eye(len(graph.cast.side_names) + 1)[graph.ending[states.nodes]]
    return endings


def _tidy(endings: Array) -> Array:
    """Without the rounding noise, which varies with the order in which states were found."""
    shares = (endings / endings.sum(axis=-1, keepdims=True)).clip(0, 1)
    tidy: Array = np.where(shares < 1e-6, shares, shares.round(12))
    return tidy

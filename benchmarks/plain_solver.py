"""A peer for the exact solver: best play in a duel, done the simplest way that is not hopeless.

It keeps a grid of both fighters' life for every position, and updates one position at a time in single
precision. It has no budget, no limit on rounds and no bound on its error, and gives only one side's score.
"""

from collections.abc import Callable
from functools import cache, partial
from typing import Any

import numpy as np

from combatkit.analysis.arrays import Array
from combatkit.engine import Cast, Choice, Harm, Over, Roll, Stop, machine, readings
from combatkit.engine.core import life


def first_sides_score(cast: Cast) -> float:
    chances = cache(lambda roll: np.array(list(readings(roll).values()), np.float32))
    stops, onward, finished = _positions(cast)
    grids = np.full((len(stops), cast.life[0] + 1, cast.life[1] + 1), 0.5, np.float32)
    updates: list[tuple[int, Callable[[], Any]]] = []
    for node in finished:
        question, targets = stops[node].question, np.array(onward[node], int)
        if isinstance(question, Over):
            grids[node] = {None: 0.5, cast.sides[0]: 1}.get(question.winner, 0)
        elif isinstance(question, Harm):
            most = cast.life[question.who]
            left = np.clip(np.arange(most + 1) - question.amount, 0, most)
            cases = np.searchsorted([case.highest for case in life.cases(cast, question)], left)
            updates.append((node, partial(_harmed, grids, question.who, targets[cases], left)))
        elif isinstance(question, Roll):
            updates.append((node, partial(_rolled, grids, targets, chances(question))))
        else:
            updates.append((node, partial(_chosen, grids, targets, question.who)))
    change = 1.0
    while change > 1e-6:
        old = grids.copy()
        for node, update in updates:
            grids[node] = update()
        change = abs(grids - old)[:, 1:, 1:].max()
    return float(grids[0][cast.life])


def _positions(cast: Cast) -> tuple[list[Stop], list[list[int]], list[int]]:
    """Every stop, where each leads, and their numbers with the last to be reached first."""
    stops, onward, finished = [machine.start(cast)], [list[int]()], []
    numbers: dict[object, int] = {stops[0].position: 0}
    path = [(0, iter(_replies(cast, stops[0])))]
    while path:
        node, replies = path[-1]
        if (reply := next(replies, None)) is None:
            finished.append(path.pop()[0])
            continue
        stop = machine.answer(cast, stops[node].position, reply)
        while isinstance(stop.question, Choice) and len(stop.question.moves) == 1:
            stop = machine.answer(cast, stop.position, stop.question.moves[0])
        target = numbers.setdefault(
            stop.question if isinstance(stop.question, Over) else stop.position, len(stops)
        )
        onward[node].append(target)
        if target == len(stops):
            stops.append(stop)
            onward.append([])
            path.append((target, iter(_replies(cast, stop))))
    return stops, onward, finished


def _replies(cast: Cast, stop: Stop) -> Any:
    question = stop.question
    if isinstance(question, Harm):
        return [case.reply for case in life.cases(cast, question)]
    if isinstance(question, Roll):
        return readings(question)
    return question.moves if isinstance(question, Choice) else ()


def _harmed(grids: Array, who: int, targets: Array, left: Array) -> Any:
    return grids[targets, :, left].T if who else grids[targets, left]


def _rolled(grids: Array, targets: Array, chances: Array) -> Any:
    return (chances @ grids[targets].reshape(len(targets), -1)).reshape(grids.shape[1:])


def _chosen(grids: Array, targets: Array, who: int) -> Any:
    return grids[targets].min(axis=0) if who else grids[targets].max(axis=0)

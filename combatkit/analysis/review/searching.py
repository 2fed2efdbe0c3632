"""Judging a fight's choices by search, where it cannot be solved.

Among a hundred choices some look bad by luck. So a quick look only names suspects, each is then tried
against its rivals on fresh dice, and most of the work goes to the few that then look worst.
"""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from itertools import islice, zip_longest
from typing import NamedTuple

from combatkit.analysis.advice import Advice, advise, legal_moves
from combatkit.analysis.jobs import Job, with_progress
from combatkit.analysis.tactics.choosing import moves_at
from combatkit.analysis.tactics.names import SENSIBLE
from combatkit.analysis.tactics.plans import rehearsed
from combatkit.engine.core.moves import Move
from combatkit.engine.history.snapshots import Snapshot

MISTAKE = 0.02
"""A move is a mistake if it is known to give up this much of the chance to win."""


class _Stage(NamedTuple):
    """Its effort is in searches of the usual size: for all its choices together, and at most for one."""

    effort: float
    most: float
    seed: int
    begins: float
    """The share of the review that is done by then."""
    share: float


_LOOK = _Stage(0.7, 0.1, 0, 0, 0.1)
_TRIAL = _Stage(1.5, 0.4, 1, 0.1, 0.2)
_RETRIAL = _Stage(2.5, 0.8, 2, 0.3, 0.3)
_OPTIONS = _Stage(1.0, 0.3, 3, 0.6, 0.15)
JUDGING_SHARE = _OPTIONS.begins + _OPTIONS.share

_MOST_RETRIED = 8
_SETTLED = 1.5
"""A cost of this many times its error needs no second trial."""
_MOVES_TO_TRY_AGAIN = 6


def judged(choices: Sequence[tuple[Snapshot, Move]], effort: float) -> Job[list[Advice]]:
    """Advice for each move that was made."""
    played = [move for _, move in choices]

    def searched(stage: _Stage, wanted: Mapping[int, Iterable[Move]]) -> Job[dict[int, Advice]]:
        found = {}
        for done, (n, moves) in enumerate(wanted.items()):
            each = min(stage.most, stage.effort / len(wanted)) * effort
            search = advise(choices[n][0], list(dict.fromkeys(moves)), each, stage.seed, try_best=False)
            found[n] = yield from with_progress(search, stage.begins + stage.share * done / len(wanted))
        return found

    if choices:
        yield from rehearsed(choices[0][0].cast, SENSIBLE)
    everything = {n: (move, *moves_at(now), *legal_moves(now)) for n, (now, move) in enumerate(choices)}
    looks = yield from searched(_LOOK, everything)
    suspects = {n: (played[n], *rivals) for n, look in looks.items() if (rivals := _rivals(look, played[n]))}
    trials = yield from searched(_TRIAL, suspects)

    gaps = {n: trial.gap(played[n]) for n, trial in trials.items()}
    doubtful = [n for n, (lead, error) in gaps.items() if MISTAKE / 2 <= lead < _SETTLED * error]
    doubtful.sort(key=lambda n: gaps[n].error / gaps[n].lead)
    trials |= yield from searched(_RETRIAL, {n: suspects[n] for n in doubtful[:_MOST_RETRIED]})

    mistakes = {n: trial for n, trial in trials.items() if trial.cost(played[n]) >= MISTAKE}
    options = {
        n: (leader(trial), *more) for n, trial in mistakes.items() if (more := _others(looks[n], trial))
    }
    for n, wider in (yield from searched(_OPTIONS, options)).items():
        trials[n] = _widened(trials[n], wider)
    return list((looks | trials).values())


def leader(advice: Advice) -> Move:
    return min(advice.after, key=advice.gap)


def _rivals(look: Advice, played: Move) -> list[Move]:
    """What sensible tactics would have done instead, and any move that seems well ahead."""
    usual = moves_at(look.now)
    rivals = [] if played in usual else [min(usual, key=lambda move: look.gap(move).lead)]
    lead, error = look.gap(played)
    return [*rivals, leader(look)] if lead > error * 2 / 3 else rivals


def _others(look: Advice, trial: Advice) -> list[Move]:
    """A second try needs more to choose from: one move of each other kind, before any second."""
    kinds: dict[tuple[str, int | None], list[Move]] = {}
    for move in legal_moves(look.now):
        if move not in trial.after:
            kinds.setdefault((move.word, move.target), []).append(move)
    in_turn = (move for moves in zip_longest(*kinds.values()) for move in moves if move)
    return list(islice(in_turn, _MOVES_TO_TRY_AGAIN))


def _widened(trial: Advice, wider: Advice) -> Advice:
    """With those other moves that are known to be worse. An answer too close to call could not be marked."""
    worse = [move for move in wider.after if wider.cost(move) and move not in trial.after]
    after, gaps = {move: wider.after[move] for move in worse}, {move: wider.gap(move) for move in worse}
    return replace(trial, after=trial.after | after, gaps=trial.gaps | gaps)

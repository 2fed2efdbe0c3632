"""Judging a fight's choices by search, where it cannot be solved.

Among a hundred choices some look bad by luck. So a quick look only names suspects, and each is then tried
against its rivals on fresh dice.
"""

from collections.abc import Sequence
from dataclasses import replace

from combatkit.analysis.advice import Advice, advise, legal_moves
from combatkit.analysis.jobs import Job, with_progress
from combatkit.analysis.search import Gap
from combatkit.analysis.tactics.play import moves_at
from combatkit.engine.core.moves import Move
from combatkit.engine.history.snapshots import Snapshot

MISTAKE = 0.02
"""A move is a mistake if it is known to give up this much of the chance to win."""

# In searches of the usual effort: for all the choices together, and at most for one.
_LOOKS, _MOST_A_LOOK = 1.0, 0.1
_TRIALS, _MOST_A_TRIAL = 3.0, 0.6
_LOOKING_SHARE = 0.25
_MOVES_TO_TRY_AGAIN = 8


def judged(choices: Sequence[tuple[Snapshot, Move]], effort: float, until: float) -> Job[list[Advice]]:
    """Advice for each move made. `until` is the share of a longer job at which this part ends."""
    found = []
    for done, (now, played) in enumerate(choices):
        moves = list(dict.fromkeys((played, *moves_at(now), *legal_moves(now))))
        look = advise(now, moves, min(_MOST_A_LOOK, effort * _LOOKS / len(choices)), try_best=False)
        found.append((yield from with_progress(look, until * _LOOKING_SHARE * done / len(choices))))
    suspects = [(n, rivals) for n, (_, played) in enumerate(choices) if (rivals := _rivals(found[n], played))]
    for done, (n, rivals) in enumerate(suspects):
        trial = _tried(found[n], choices[n][1], rivals, min(_MOST_A_TRIAL, effort * _TRIALS / len(suspects)))
        share = _LOOKING_SHARE + (1 - _LOOKING_SHARE) * done / len(suspects)
        found[n] = yield from with_progress(trial, until * share)
    return found


def _rivals(look: Advice, played: Move) -> list[Move]:
    """What sensible tactics would have done instead, and any move that seems well ahead."""
    usual = moves_at(look.now)
    rivals = [] if played in usual else [min(usual, key=lambda move: look.gap(move).lead)]
    lead, error = look.gap(played)
    if lead > error or (lead >= MISTAKE and lead > error * 2 / 3):
        rivals.append(min(look.after, key=look.gap))
    return list(dict.fromkeys(rivals))


def _tried(look: Advice, played: Move, rivals: Sequence[Move], effort: float) -> Job[Advice]:
    trial = yield from advise(look.now, [played, *rivals], effort, seed=1, try_best=False)
    others = sorted(
        (move for move in look.after if move not in trial.after), key=lambda move: look.gap(move).lead
    )
    if trial.cost(played) < MISTAKE or not others:
        return trial
    # A second try needs more to choose from. Only moves that get a clear verdict are kept.
    better = min(trial.after, key=trial.gap)
    offered = [better, *others[:_MOVES_TO_TRY_AGAIN]]
    wider = yield from advise(look.now, offered, effort / 2, seed=2, try_best=False)
    as_good = wider.gap(better).lead
    clear = [move for move in offered[1:] if wider.cost(move) or wider.gap(move).lead <= as_good]
    return replace(
        trial,
        after=trial.after | {move: wider.after[move] for move in clear},
        gaps=trial.gaps | {move: wider.gap(move) if wider.cost(move) else Gap(0, 1) for move in clear},
    )

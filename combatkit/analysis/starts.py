"""Where a question about a fight starts from."""

from typing import TypeAlias

from combatkit.engine.core.cast import Cast
from combatkit.engine.history import actions
from combatkit.engine.history.snapshots import PendingRolls, Snapshot

Start: TypeAlias = Cast | Snapshot
"""A cast stands for the opening of its fight."""


def snapshot_of(start: Start) -> Snapshot:
    return actions.opening(start) if isinstance(start, Cast) else start


def promised(now: Snapshot) -> PendingRolls:
    """The snapshot's pending rolls, if they change anything."""
    return now.pending_rolls if any(pending.modifier for pending in now.pending_rolls) else ()


def state_of(now: Snapshot) -> object:
    """Snapshots with equal states have the same future."""
    return now.stop.position, now.life, promised(now)

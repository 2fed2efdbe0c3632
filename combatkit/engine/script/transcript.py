"""Writing a fight's history back as a script that needs no seed."""

from collections.abc import Sequence

from combatkit.engine.history.snapshots import Chose, PendingRoll, Snapshot, Threw, Told


def write_script(snapshots: Sequence[Snapshot]) -> str:
    return "\n".join([snapshots[0].cast.header + "---", *script_lines(snapshots)]) + "\n"


def script_lines(snapshots: Sequence[Snapshot]) -> list[str]:
    """Dice go on the line of the move that caused them, wherever that reads back the same."""
    lines: list[str] = []
    open_lines: list[tuple[PendingRoll, int]] = []
    called_for = False
    for snapshot in snapshots:
        action = snapshot.action
        if isinstance(action, Chose):
            verb = snapshot.cast.system.verb[action.move.word]
            open_lines = open_lines if verb.optional else []
            if verb.takes_dice:
                open_lines.append((PendingRoll(action.who if verb.own_dice else None, 0), len(lines)))
            lines.append(snapshot.line(action.who, action.move) + _signed(action.modifier))
        elif isinstance(action, Threw):
            roll, dice = action.throw.roll, f"{_signed(action.modifier)} {action.throw.written}"
            if called_for:
                lines[-1] += dice
            elif open_lines and open_lines[0][0].fits(roll) and not action.modifier:
                lines[open_lines.pop(0)[1]] += dice
            else:
                open_lines = []
                lines.append(f"{snapshot.cast.names[roll.who]} {roll.name}{dice}")
        elif action is not None:
            open_lines = []
            lines.append(action.line)
        called_for = isinstance(action, Told) and action.rolls
        if not snapshot.pending_rolls:
            open_lines = []
    return lines


def _signed(modifier: int) -> str:
    return f" {modifier:+d}" if modifier else ""

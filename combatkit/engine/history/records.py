"""A fight as plain rows of data."""

import re
from typing import Any

from combatkit.engine.book.rulebook import marked
from combatkit.engine.core.throws import Throw
from combatkit.engine.history.history import History
from combatkit.engine.history.snapshots import Snapshot


def roll_records(history: History) -> list[dict[str, object]]:
    """`dice` holds the faces, their sum alone where that is all that is known, or else nothing."""
    return [
        {
            "round": event.round,
            "who": history.cast.names[throw.roll.who],
            "roll": throw.roll.name,
            "dice": _dice(throw),
            "total": throw.total,
            "target": throw.roll.target,
            "outcome": throw.reading.outcome,
            "given": not throw.drawn,
            "rules": ", ".join(history.cast.system.rulebook.ids(event.cites)),
        }
        for event in history.events
        if (throw := event.throw)
    ]


def _dice(throw: Throw) -> list[int]:
    if not throw.written.is_total:
        return list(throw.written.numbers)
    plain = re.fullmatch(r"[0-9]*d[0-9]+([+-][0-9]+)?", str(throw.roll.dice))
    return [throw.natural - int(plain[1] or 0)] if plain else []


def log_records(history: History) -> list[dict[str, object]]:
    rulebook = history.cast.system.rulebook
    return [
        {
            "round": event.round,
            "kind": event.kind,
            "text": history.tell(event),
            "rules": ", ".join(rulebook.ids(event.cites)),
            "stand_ins": " ".join(
                each.explanation for each in marked(event.cites) if each.kind == "stand-in"
            ),
        }
        for event in history.events
    ]


def status_records(now: Snapshot) -> list[dict[str, object]]:
    return [{"fighter": name, **now.status(who)} for who, name in enumerate(now.cast.names)]


def survivors(now: Snapshot) -> dict[str, dict[str, Any]]:
    """Sheets for those standing, as they are now."""
    cast, t = now.cast, now.table
    sheets = {}
    for who in t.standing:
        name, sheet = cast.names[who], cast.sheets[who]
        side = cast.sides[who] if sheet.count and not cast.system.side(sheet) else sheet.side
        changes = {"count": None, "side": side, cast.system.life.name: now.life[who]}
        fields = sheet.plain() | changes | dict(cast.system.carried(t, who))
        sheets[name] = {field: value for field, value in fields.items() if value is not None}
    return sheets

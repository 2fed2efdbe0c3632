"""A fight as plain rows of data."""

import re

from combatkit.engine.book.rulebook import marked
from combatkit.engine.core.cast import Cast
from combatkit.engine.core.throws import Throw
from combatkit.engine.history.history import History
from combatkit.engine.history.snapshots import Snapshot
from combatkit.messages import Text, later, msg_in, term
from combatkit.words import listed

STATUS_COLUMNS = (
    msg_in("term", "fighter"),
    msg_in("term", "out"),
    msg_in("term", "waiting"),
    msg_in("term", "tags"),
)
"""The headings of `status_records` that no game declares."""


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


def track_titles(cast: Cast) -> dict[str, Text]:
    """By name, the heading of each track's column. Fighters may have their own words for a track."""
    tracks = (cast.system.life, *cast.system.tracks)
    words = {track.name: frozenset(track.label(sheet)[0] for sheet in cast.sheets) for track in tracks}
    return {name: later(_either, own) for name, own in words.items()}


def _either(words: frozenset[str]) -> str:
    return listed(sorted(set(map(term, words))), "or")


def status_records(now: Snapshot) -> list[dict[str, object]]:
    """`side`, `waiting` and `tags` are there only once they have something to tell."""
    rows = [{"fighter": name, **now.status(who)} for who, name in enumerate(now.cast.names)]
    for who, row in enumerate(rows):
        if now.sides != now.cast.sides:
            row["side"] = now.sides[who]
        if now.waiting:
            row["waiting"] = who in now.waiting
        if now.tags:
            row["tags"] = ", ".join(
                tag.name if tag.ends is None else f"{tag.name} {tag.ends - now.round}"
                for tag in now.tags_of(who)
            )
    return rows

"""The fighters' cards, and the order of play."""

from collections import Counter

from combatkit.engine.core.steps import Over
from combatkit.engine.core.tracks import Track
from combatkit.engine.history.snapshots import Snapshot
from combatkit.view.markup import Child, Html, h
from combatkit.view.parts import badge, chip, meter, pips, term
from combatkit.words import signed

_MOST_PIPS = 6


def cards(now: Snapshot) -> Html:
    order = [who for who in now.table.order if who not in now.stop.position.out]
    places = {who: place for place, who in enumerate(order, 1)}
    sizes = Counter(now.cast.sides)
    drawn = [_card(now, who, places.get(who), sizes[side] > 1) for who, side in enumerate(now.cast.sides)]
    return h("div.ck-cards", drawn, data_many=len(drawn) > 3)


def subtitle(now: Snapshot) -> str:
    sides = now.cast.side_names
    who = " against ".join(sides) if len(sides) == 2 else f"a free-for-all of {len(sides)} sides"
    return f"Round {now.round} · {who}"


def scene_chips(now: Snapshot) -> list[Html]:
    return [
        chip(term(track.name, track.original), " ", scene_figure(track, now.scene[track.name]))
        for track in now.cast.system.scene
    ]


def scene_figure(track: Track, value: int) -> str:
    """A figure with a unit is a change, and shows its sign."""
    return f"{signed(value) if value else 0}{track.unit}" if track.unit else str(value)


def _card(now: Snapshot, who: int, place: int | None, has_allies: bool) -> Html:
    cast, question, status = now.cast, now.question, now.status(who)
    name, side = cast.names[who], cast.sides[who]
    to_move = not isinstance(question, Over) and question.who == who
    won = isinstance(question, Over) and question.winner == side
    state = "out" if status["out"] else "to move" if to_move else "winner" if won else None
    stand_ins = cast.sheets[who].stand_ins
    head = h(
        "div.ck-card-head",
        h("span.ck-place", place, title=f"No. {place} in the order of play") if place else None,
        h("b", name),
        h("span.ck-muted", side) if has_allies or side != name else None,
        badge("stand-in", "\n".join(dict.fromkeys(s.explanation for s in stand_ins.values())))
        if stand_ins
        else None,
        h("span.ck-card-state", state) if state else None,
    )
    tracks = [
        _track(now, who, track, status[track.name]) for track in (cast.system.life, *cast.system.tracks)
    ]
    return h("div.ck-fighter", head, h("div.ck-gauges", tracks), data_side=cast.colour(who), data_state=state)


def _track(now: Snapshot, who: int, track: Track, value: object) -> Child:
    label = term(*track.label(now.cast.sheets[who]))
    if not track.on_card or (track.quiet and not value):
        return None
    if isinstance(value, bool):
        return chip(label if value else f"not {track.name}")
    if track is now.cast.system.life or (isinstance(value, int) and track.most is not None):
        assert isinstance(value, int)
        most = track.limit(now.cast.sheets[who]) if track.most else max(now.cast.life[who], value)
        return (pips if most <= _MOST_PIPS else meter)(value, most, label) if most else None
    return chip(label, " ", str(value))

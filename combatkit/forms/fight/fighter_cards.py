"""The fighters' cards, and the order of play."""

from collections import Counter

from combatkit import messages
from combatkit.engine.core.steps import Choice, Over
from combatkit.engine.core.tracks import Track
from combatkit.engine.history.public_log import CONDITIONS, condition
from combatkit.engine.history.snapshots import Snapshot, Tag
from combatkit.messages import msg_in, tr, tr_n
from combatkit.view.markup import Child, Html, h
from combatkit.view.parts import badges, chip, meter, pips, term
from combatkit.words import signed

_MOST_PIPS = 6
_STATES = {
    "out": msg_in("card", "out"),
    "to move": msg_in("card", "to move"),
    "winner": msg_in("card", "winner"),
}
_TONES = {"unhurt": "good", "hurt": "warn", "nearly down": "bad"}


def cards(now: Snapshot, public: bool = False) -> Html:
    """`public` cards hold nothing that the players may not see."""
    order = [who for who in now.table.order if who not in now.stop.position.out]
    places = {who: place for place, who in enumerate(order, 1)}
    shown = [who for who in range(len(now.sides)) if not public or who not in now.waiting]
    sizes = Counter(now.sides[who] for who in shown)
    drawn = [_card(now, who, places.get(who), sizes[now.sides[who]] > 1, public) for who in shown]
    return h("div.ck-cards", drawn, data_many=len(drawn) > 3)


def subtitle(now: Snapshot) -> str:
    sides = list(dict.fromkeys(side for who, side in enumerate(now.sides) if who not in now.waiting))
    if len(sides) < 2:
        return tr("Round {number}", number=now.round)
    if len(sides) == 2:
        return tr("Round {number} · {one} against {other}", number=now.round, one=sides[0], other=sides[1])
    return tr_n(
        "Round {number} · a free-for-all of {n} side",
        "Round {number} · a free-for-all of {n} sides",
        len(sides),
        number=now.round,
    )


def scene_chips(now: Snapshot) -> list[Html]:
    return [
        chip(term(track.name, track.original), " ", scene_figure(track, now.scene[track.name]))
        for track in now.cast.system.scene
    ]


def scene_figure(track: Track, value: int) -> str:
    """A figure with a unit is a change, and shows its sign."""
    return f"{signed(value) if value else 0}{track.unit}" if track.unit else str(value)


def tag_words(now: Snapshot, tag: Tag) -> str:
    if tag.ends is None:
        return tag.name
    return tr_n("{tag}, {n} round", "{tag}, {n} rounds", tag.ends - now.round, tag=tag.name)


def seen_to_move(now: Snapshot) -> int | None:
    """Nobody while a hidden fighter weighs an optional move, which would show that they have one."""
    question = now.question
    if isinstance(question, Over):
        return None
    is_secret = question.who in now.hidden and isinstance(question, Choice) and question.optional
    return None if is_secret else question.who


def _card(now: Snapshot, who: int, place: int | None, has_allies: bool, public: bool) -> Html:
    cast, question, status = now.cast, now.question, now.status(who)
    name, side, is_hidden = cast.names[who], now.sides[who], who in now.hidden
    mover = seen_to_move(now) if public or isinstance(question, Over) else question.who
    won = isinstance(question, Over) and question.winner == side
    state = "out" if status["out"] else "to move" if mover == who else "winner" if won else None
    state, words = (
        ("waiting", _arrival(now, who)) if who in now.waiting else (state, _STATES.get(state or ""))
    )
    secret = tr("The players see only how hurt this fighter is.")
    head = h(
        "div.ck-card-head",
        h("span.ck-place", place, title=tr("No. {place} in the order of play", place=place))
        if place
        else None,
        h("b", name),
        h("span.ck-muted", side) if has_allies or side != name else None,
        None if public else badges(cast.sheets[who].stand_ins.values()),
        chip(tr("secret"), data_tip=secret, class_="ck-secret") if is_hidden and not public else None,
        h("span.ck-card-state", words) if words else None,
    )
    gauges: Child
    if public and is_hidden:
        looks = condition(now, who)
        gauges = None if status["out"] else h("span.ck-condition", CONDITIONS[looks], data_tone=_TONES[looks])
    else:
        gauges = [
            _track(now, who, track, status[track.name]) for track in (cast.system.life, *cast.system.tracks)
        ]
    tags = [chip(tag_words(now, tag), tone="warn", class_="ck-tag") for tag in now.tags_of(who)]
    return h(
        "div.ck-fighter", head, h("div.ck-gauges", gauges, tags), data_side=now.colour(who), data_state=state
    )


def _arrival(now: Snapshot, who: int) -> str:
    rounds = dict(now.stop.position.arrivals)[who]
    if rounds is None:
        return tr("yet to arrive")
    return tr("arrives in round {number}", number=now.rounds_begun + rounds)


def _track(now: Snapshot, who: int, track: Track, value: object) -> Child:
    if not track.on_card or (track.quiet and not value):
        return None
    name, original = track.label(now.cast.sheets[who])
    label = term(name, original)
    if isinstance(value, bool):
        return chip(label if value else tr("not {state}", state=messages.term(name)))
    is_life = track is now.cast.system.life
    if isinstance(value, int) and (is_life or track.most is not None):
        most = now.full_life(who) if is_life else track.limit(now.cast.sheets[who])
        return (pips if most <= _MOST_PIPS else meter)(value, most, label) if most else None
    return chip(label, " ", messages.term(str(value)))

"""Telling a position to a learner: the log would give the answers away, so the story is told anew."""

from collections.abc import Sequence
from functools import partial

from combatkit.engine.core.events import Sentence
from combatkit.engine.core.moves import PASS, Move, spell
from combatkit.engine.core.rolls import Roll
from combatkit.engine.core.steps import Choice, Turn
from combatkit.engine.history.actions import roll_title
from combatkit.engine.history.snapshots import Chose, Snapshot, Threw, Told
from combatkit.engine.sheets.yaml_text import write_yaml
from combatkit.engine.teaching import Case, Facts, teacher_of
from combatkit.learn.questions import Card, Scene
from combatkit.words import signed

_CHOICES_TOLD = 2


def scene_of(case: Case, kind: str, about: Sequence[int] = (), options: Sequence[Move] = ()) -> Scene:
    cast, teacher = case.now.cast, teacher_of(case.now.cast.system)
    told = _recent(case)
    chosen = [m.action for m in (*told, case.after) if m and isinstance(m.action, Chose)]
    moves = [*(each.move for each in chosen), *options]
    question = case.now.question
    assert isinstance(question, Choice | Roll)
    fighters = {question.who, *about, *(each.who for each in chosen), *(move.target for move in moves)}
    named = [*((each.who, each.move.thing) for each in chosen), *((question.who, m.thing) for m in options)]
    if kind == "best":
        # Anything on a sheet may bear on the rest of the fight.
        named += [(who, thing) for who in about for thing in cast.system.things(cast.sheets[who]).values()]
    cards = [
        Card(
            name,
            cast.colour(who),
            _shown(teacher.facts(case, who, [thing for by, thing in named if by == who])),
        )
        for who, name in enumerate(cast.names)
        if who in fighters
    ]
    house = cast.rules.plain()
    story = (
        *([f"House rules: {' '.join(write_yaml(house).split())}."] if house else []),
        *teacher.notes(case, kind),
        *(line for snapshot in told for line in _tell(snapshot)),
        *(_pending(case.after) if case.after else ()),
    )
    return Scene(tuple(cards), story, case.throw, partial(teacher.aid, case, kind))


def whose_roll(names: Sequence[str], roll: Roll) -> str:
    noun = roll.name if roll.name in ("check", "test", "throw", "roll") else f"{roll.name} roll"
    return f"{names[roll.who]}'s {noun}"


def sentences_of(snapshot: Snapshot) -> tuple[Sentence, ...]:
    """What the log says of a snapshot, short of the next round."""
    sentences: list[Sentence] = []
    for event in snapshot.events:
        if event.kind == "round" and sentences:
            break
        sentences += event.sentences if event.kind not in ("round", "narration") else ()
    return tuple(sentences)


def _recent(case: Case) -> list[Snapshot]:
    """The snapshots of the turn under way, back to the last choices that bear on it."""
    history, choices = case.history, 0
    told: list[Snapshot] = []
    for place in range(len(history) - 1, 0, -1):
        snapshot = history[place]
        if _opens(snapshot):
            called_for = isinstance(snapshot.action, Told) and snapshot.action.rolls
            return [snapshot] * called_for + told
        if isinstance(snapshot.action, Threw) or (
            isinstance(snapshot.action, Chose) and snapshot.action.move != PASS
        ):
            told.insert(0, snapshot)
        asked = history[place - 1].question
        choices += isinstance(snapshot.action, Chose) and isinstance(asked, Choice) and not asked.optional
        if choices == _CHOICES_TOLD:
            break
    return told


def _opens(snapshot: Snapshot) -> bool:
    question = snapshot.question
    unprompted = isinstance(question, Roll) and question.unprompted
    return unprompted or isinstance(snapshot.stop.position.agenda[0], Turn)


def _tell(snapshot: Snapshot) -> list[str]:
    action = snapshot.action
    if isinstance(action, Threw):
        throw = action.throw
        title = roll_title(snapshot.cast, throw.roll)
        if throw.reading.outcome:
            return [f"{title} is a {throw.reading.outcome}."]
        return [f"{title} comes to {throw.total}. {throw.roll.verdict(throw.natural, throw.reading)}".strip()]
    return [*(sentence.text for sentence in sentences_of(snapshot)[:1]), *_from_the_gm(snapshot)]


def _pending(after: Snapshot) -> list[str]:
    """The move or throw that is asked about, with none of its results."""
    action, cast = after.action, after.cast
    if isinstance(action, Chose):
        move = spell(action.move._replace(grants=()), cast.names, cast.system.verb[action.move.word])
        return [f"{cast.names[action.who]} chooses “{move}”.", *_from_the_gm(after)]
    assert isinstance(action, Threw)
    return [*_from_the_gm(after), f"The dice for {whose_roll(cast.names, action.throw.roll)}:"]


def _from_the_gm(snapshot: Snapshot) -> list[str]:
    action, words = snapshot.action, []
    if isinstance(action, Chose):
        numbered = {g.word for g in snapshot.cast.system.verb[action.move.word].grants if g.numbered}
        words = [f"{word} {n}" if word in numbered else word for word, n in action.move.grants]
    if isinstance(action, Chose | Threw) and action.modifier:
        words.append(f"{signed(action.modifier)} on the roll")
    return [f"The GM rules: {', '.join(words)}."] if words else []


def _shown(facts: Facts) -> dict[str, str]:
    """A fact that is true is shown by its name alone, and one that is false or empty not at all."""
    return {
        name: "" if value is True else str(value).replace("-", "−") if isinstance(value, int) else str(value)
        for name, value in facts.items()
        if value is not False and value is not None and value != ""
    }

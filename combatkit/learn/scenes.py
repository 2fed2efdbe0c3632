"""Telling a position to a learner: the log would give the answers away, so the story is told anew."""

from collections.abc import Sequence
from functools import partial

from combatkit.engine.core.cast import Cast
from combatkit.engine.core.events import Sentence
from combatkit.engine.core.moves import PASS, Move
from combatkit.engine.core.rolls import Roll
from combatkit.engine.core.steps import Choice, Turn
from combatkit.engine.history.actions import move_words, roll_title
from combatkit.engine.history.snapshots import Chose, Snapshot, Threw, Told
from combatkit.engine.sheets.yaml_text import write_yaml
from combatkit.engine.teaching import Case, Facts, teacher_of
from combatkit.learn.questions import FactCard, Scene, figure, one_after_another
from combatkit.messages import Message, Text, later, msg, term
from combatkit.words import signed

_CHOICES_TOLD = 2
_NOUNS = ("check", "test", "throw", "roll")
"""Names of rolls that need no “roll” after them."""


def scene_of(case: Case, kind: str, about: Sequence[int] = (), options: Sequence[Move] = ()) -> Scene:
    cast, teacher = case.now.cast, teacher_of(case.now.cast.system)
    told = _recent(case)
    chosen = [each.action for each in (*told, case.after) if each and isinstance(each.action, Chose)]
    moves = [*(each.move for each in chosen), *options]
    question = case.now.question
    assert isinstance(question, Choice | Roll)
    fighters = {
        question.who,
        *about,
        *(each.who for each in chosen),
        *(who for m in moves for who in m.targets),
    }
    named = [*((each.who, each.move.thing) for each in chosen), *((question.who, m.thing) for m in options)]
    if kind == "best":
        # Anything on a sheet may bear on the rest of the fight.
        named += [(who, thing) for who in about for thing in cast.system.things(cast.sheets[who]).values()]
    cards = []
    for who in sorted(fighters):
        life: Facts = {cast.system.life.name: case.now.life[who]} if kind == "best" else {}
        facts = teacher.facts(case, who, [thing for by, thing in named if by == who])
        cards.append(FactCard(cast.names[who], case.t.colour(who), _shown({**life, **facts})))
    house = cast.rules.plain()
    story = (
        *([msg("House rules: {rules}.", rules=" ".join(write_yaml(house).split()))] if house else []),
        *teacher.notes(case, kind),
        *(line for snapshot in told for line in _tell(snapshot)),
        *(_pending(case.after) if case.after else ()),
    )
    return Scene(tuple(cards), story, case.throw, partial(teacher.aid, case, kind))


def whose_roll(names: Sequence[str], roll: Roll) -> Text:
    name, kind = names[roll.who], later(term, roll.name)
    if roll.name in _NOUNS:
        return msg("{name}'s {roll}", name=name, roll=kind)
    return msg("{name}'s {roll} roll", name=name, roll=kind)


def move_label(cast: Cast, move: Move) -> Text:
    """As a script has it, without the mover's name, but in the reader's language."""
    return later(move_words, cast, move)


def sentences_of(snapshot: Snapshot) -> tuple[Sentence, ...]:
    """What the log says of an action, short of the next round."""
    sentences: list[Sentence] = []
    for event in snapshot.events:
        if event.kind == "round" and sentences:
            break
        sentences += event.sentences if event.kind not in ("round", "narration") else ()
    return tuple(sentences)


def _recent(case: Case) -> list[Snapshot]:
    """The actions of the turn under way, back to the last choices that bear on it."""
    history, choices = case.history, 0
    told: list[Snapshot] = []
    for place in range(len(history) - 1, 0, -1):
        snapshot = history[place]
        action = snapshot.action
        if _opens(snapshot):
            called_for = isinstance(action, Told) and action.rolls
            return [snapshot] * called_for + told
        if isinstance(action, Threw) or (isinstance(action, Chose) and action.move != PASS):
            told.insert(0, snapshot)
        asked = history[place - 1].question
        choices += isinstance(action, Chose) and isinstance(asked, Choice) and not asked.optional
        if choices == _CHOICES_TOLD:
            break
    return told


def _opens(snapshot: Snapshot) -> bool:
    question = snapshot.question
    unprompted = isinstance(question, Roll) and question.unprompted
    return unprompted or isinstance(snapshot.stop.position.agenda[0], Turn)


def _tell(snapshot: Snapshot) -> list[Text]:
    action = snapshot.action
    if not isinstance(action, Threw):
        return [*(sentence.text for sentence in sentences_of(snapshot)[:1]), *_from_the_gm(snapshot)]
    throw = action.throw
    title = later(roll_title, snapshot.cast, throw.roll)
    if throw.reading.outcome:
        return [msg("{roll} is a {outcome}.", roll=title, outcome=later(term, throw.reading.outcome))]
    total = msg("{roll} comes to {total}.", roll=title, total=figure(throw.total))
    return [one_after_another(total, later(throw.roll.verdict, throw.natural, throw.reading))]


def _pending(after: Snapshot) -> list[Text]:
    """The move or throw that is asked about, with none of its results. A riddle tells of a GM line itself."""
    action, cast = after.action, after.cast
    if isinstance(action, Chose):
        move = move_label(cast, action.move._replace(grants=()))
        return [msg("{name} chooses “{move}”.", name=cast.names[action.who], move=move), *_from_the_gm(after)]
    if isinstance(action, Threw):
        return [
            *_from_the_gm(after),
            msg("The dice for {roll}:", roll=whose_roll(cast.names, action.throw.roll)),
        ]
    return []


def _from_the_gm(snapshot: Snapshot) -> list[Text]:
    action = snapshot.action
    lines: list[Text] = []
    if isinstance(action, Chose):
        numbered = {g.word for g in snapshot.cast.system.verb[action.move.word].grants if g.numbered}
        for word, number in action.move.grants:
            grant = later(term, word)
            lines.append(
                msg("The GM rules: {grant} {number}.", grant=grant, number=number)
                if word in numbered
                else msg("The GM rules: {grant}.", grant=grant)
            )
    if isinstance(action, Chose | Threw) and action.modifier:
        lines.append(msg("The GM puts {figure} on the roll.", figure=signed(action.modifier)))
    return lines


def _shown(facts: Facts) -> dict[Text, Text]:
    return {
        name if isinstance(name, Message) else later(_field_name, name): _fact(value)
        for name, value in facts.items()
        if value is not False and value is not None and value != ""
    }


def _field_name(name: str) -> str:
    return term(name).replace("_", " ")


def _fact(value: object) -> Text:
    if isinstance(value, int):
        return "" if value is True else figure(value)
    return value if isinstance(value, Message) else later(term, str(value))

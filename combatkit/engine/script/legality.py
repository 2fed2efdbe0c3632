"""Whether a line's move may be made, and if not, why."""

from combatkit.engine.core import machine
from combatkit.engine.core.events import Notes, Sentence
from combatkit.engine.core.moves import PASS, Move, Objection, Verb
from combatkit.engine.core.rolls import Roll
from combatkit.engine.core.steps import Choice, Over
from combatkit.engine.history.actions import roll_title
from combatkit.engine.history.snapshots import Snapshot
from combatkit.engine.script.own_language import in_own_language
from combatkit.errors import InputError
from combatkit.messages import term, tr
from combatkit.words import listed, quoted


def legal_move(now: Snapshot, move: Move) -> Move:
    """The move in full, if the fighter whose choice it is may make it."""
    choice = now.question
    assert isinstance(choice, Choice)
    t, step = now.table, now.stop.position.agenda[0]
    verb = now.cast.system.verb[move.word]
    move = step.complete(t, move)
    objection = _bad_target(now, move) or _missing(choice, verb, move) or step.objection(t, move)
    if objection is None and move._replace(grants=()) not in choice.moves:
        objection = _unlisted(now, choice, verb, move)
    if objection:
        raise InputError(f"{_cited(now, objection)} {what_is_legal(now)}")
    return move


def out_of_place(now: Snapshot, who: int, move: Move) -> InputError:
    """The refusal of a line that the fight cannot reach."""
    name, question, verb = now.cast.names[who], now.question, now.cast.system.verb.get(move.word)
    if verb and verb.optional:
        cause = _cited(now, Objection(verb.when, verb.rule))
    elif isinstance(question, Over):
        cause = tr("the fight is over. To play on, undo, bring someone back, or start again.")
    elif who in now.stop.position.out:
        cause = _absence(now, who)
    elif verb is None:
        cause = tr("no {roll} roll is due from {name}.", roll=term(move.word), name=name)
    else:
        cause = tr("it is not {name}'s move.", name=name) + " " + _cited(now, Objection(verb.when, verb.rule))
    return InputError(f"{cause} {what_is_legal(now)}")


def what_is_legal(now: Snapshot) -> str:
    question = now.question
    if isinstance(question, Over):
        if question.winner is not None:
            return tr("{side} has won.", side=question.winner)
        return tr("It ended in a truce.") if question.truce else tr("It ended in a draw.")
    if isinstance(question, Roll):
        return "\n" + tr("The fight waits for {roll}.", roll=roll_title(now.cast, question))
    lines = (quoted(in_own_language(now.cast, line), 400) for line in now.typical_moves)
    return "\n" + tr("Legal now: {lines}.", lines=listed(lines, "or"))


def causes_roll(now: Snapshot) -> bool:
    """Does the move just made lead to a roll of its own, if nobody steps in?"""
    stop, life = now.stop, now.life
    while isinstance(stop.question, Choice) and stop.question.optional:
        stop, life = machine.suffer(now.cast, machine.answer(now.cast, stop.position, PASS), life, Notes())
    return isinstance(stop.question, Roll) and not stop.question.unprompted


def _cited(now: Snapshot, objection: Objection) -> str:
    cites = (objection.rule,) if objection.rule else ()
    return Sentence(objection.reason, cites).cited(now.cast.system.rulebook)


def _absence(now: Snapshot, who: int) -> str:
    name = now.cast.names[who]
    return (
        tr("{name} has not arrived yet.", name=name)
        if who in now.waiting
        else tr("{name} is out of the fight.", name=name)
    )


def _bad_target(now: Snapshot, move: Move) -> Objection | None:
    for who in move.targets:
        if who in now.stop.position.out:
            return Objection(_absence(now, who), now.cast.system.verb[move.word].rule)
    return None


def _missing(choice: Choice, verb: Verb, move: Move) -> Objection | None:
    alike = [listed_move for listed_move in choice.moves if listed_move.word == move.word]
    if alike and move.target is None and verb.target in ("needed", "several"):
        return Objection(tr("Say whom to {verb}.", verb=term(verb.word)), verb.rule)
    if alike and verb.topics and not move.topic:
        return Objection(tr("Say what to {verb}.", verb=term(verb.word)), verb.rule)
    if alike and not move.thing and all(listed_move.thing for listed_move in alike):
        return Objection(tr("Say what to {verb} with.", verb=term(verb.word)), verb.rule)
    return None


def _unlisted(now: Snapshot, choice: Choice, verb: Verb, move: Move) -> Objection:
    names = now.cast.names
    if all(listed_move.word != move.word for listed_move in choice.moves):
        return Objection(verb.when, verb.rule)
    open_targets = {who for each in choice.moves if each.word == move.word for who in each.targets}
    for who in move.targets:
        if now.sides[who] == now.sides[choice.who] and who not in open_targets:
            return Objection(
                tr("{other} is not an enemy of {name}.", other=names[who], name=names[choice.who]), verb.rule
            )
    return Objection(tr("That is not legal here."), verb.rule)

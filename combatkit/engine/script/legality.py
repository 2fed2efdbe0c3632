"""Whether a line's move may be made, and if not, why."""

from combatkit.engine.core import machine
from combatkit.engine.core.events import Notes, Sentence
from combatkit.engine.core.moves import PASS, Move, Objection, Verb
from combatkit.engine.core.rolls import Roll
from combatkit.engine.core.steps import Choice, Over
from combatkit.engine.history.actions import roll_title
from combatkit.engine.history.snapshots import Snapshot
from combatkit.errors import InputError
from combatkit.words import listed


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
        cause = "the fight is over. To play on, undo, or run its %%fight cell again."
    elif who in now.stop.position.out:
        cause = f"{name} is out of the fight."
    elif verb is None:
        cause = f"no {move.word} roll is due from {name}."
    else:
        cause = f"it is not {name}'s move. {_cited(now, Objection(verb.when, verb.rule))}"
    return InputError(f"{cause} {what_is_legal(now)}")


def what_is_legal(now: Snapshot) -> str:
    question = now.question
    if isinstance(question, Over):
        return "It ended in a draw." if question.winner is None else f"{question.winner} has won."
    if isinstance(question, Roll):
        return f"\nThe fight waits for {roll_title(now.cast, question)}."
    return f"\nLegal now: {listed((f'“{line}”' for line in now.typical_moves), 'or')}."


def causes_roll(now: Snapshot) -> bool:
    """Does the move just made lead to a roll of its own, if nobody steps in?"""
    stop, life = now.stop, now.life
    while isinstance(stop.question, Choice) and stop.question.optional:
        stop, life = machine.suffer(now.cast, machine.answer(now.cast, stop.position, PASS), life, Notes())
    return isinstance(stop.question, Roll) and not stop.question.unprompted


def _cited(now: Snapshot, objection: Objection) -> str:
    cites = (objection.rule,) if objection.rule else ()
    return Sentence(objection.reason, cites).cited(now.cast.system.rulebook)


def _bad_target(now: Snapshot, move: Move) -> Objection | None:
    if move.target is not None and move.target in now.stop.position.out:
        rule = now.cast.system.verb[move.word].rule
        return Objection(f"{now.cast.names[move.target]} is out of the fight.", rule)
    return None


def _missing(choice: Choice, verb: Verb, move: Move) -> Objection | None:
    alike = [listed_move for listed_move in choice.moves if listed_move.word == move.word]
    if alike and move.target is None and verb.target == "needed":
        return Objection(f"Say whom to {verb.word}.", verb.rule)
    if alike and verb.topics and not move.topic:
        return Objection(f"Say what to {verb.word}.", verb.rule)
    if alike and not move.thing and all(listed_move.thing for listed_move in alike):
        return Objection(f"Say what to {verb.word} with.", verb.rule)
    return None


def _unlisted(now: Snapshot, choice: Choice, verb: Verb, move: Move) -> Objection:
    cast = now.cast
    if all(listed_move.word != move.word for listed_move in choice.moves):
        return Objection(verb.when, verb.rule)
    if move.target is not None and cast.sides[move.target] == cast.sides[choice.who]:
        return Objection(f"{cast.names[move.target]} is not an enemy of {cast.names[choice.who]}.", verb.rule)
    return Objection("That is not legal here.", verb.rule)

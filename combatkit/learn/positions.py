"""Random fights, steered towards the corners of the rules."""

from collections.abc import Iterator
from random import Random

from combatkit.engine.core import machine, throws
from combatkit.engine.core.rolls import Roll
from combatkit.engine.core.steps import Choice, Over
from combatkit.engine.core.throws import Given, Throw
from combatkit.engine.history import actions, gm
from combatkit.engine.script.header import make_cast
from combatkit.engine.teaching import Case, Teacher
from combatkit.errors import InputError

_NAMES = ("Ada", "Bram", "Cleo", "Dax", "Edda", "Finn", "Gwen", "Hugo", "Iris", "Joss", "Kira", "Lev")
_ACTIONS_A_FIGHT = 30
_THROWS_COMPARED = 10
_MOST_FACES_TRIED = 100
_STRAY_FACES = 0.06
"""How often a die that may be given any number shows one that is not on it."""


def random_cases(teacher: Teacher, rng: Random) -> Iterator[Case]:
    """Each position of one fight, and each thing done in it."""
    sheets = teacher.sheets(rng)
    names = rng.sample(_NAMES, len(sheets)) if len(sheets) <= len(_NAMES) else range(1, len(sheets) + 1)
    try:
        cast = make_cast(teacher.system, dict(zip(names, sheets, strict=True)))
    except InputError:
        # Random sheets that are each valid may still be unable to meet.
        return
    history = [actions.opening(cast)]
    while len(history) < _ACTIONS_A_FIGHT and not isinstance(question := history[-1].question, Over):
        now = history[-1]
        yield Case(history)
        if isinstance(question, Roll):
            after = actions.throw(now, _telling_throw(question, rng))
        else:
            assert isinstance(question, Choice)
            word = rng.choice(list(dict.fromkeys(move.word for move in question.moves)))
            wild = rng.choice([move for move in question.moves if move.word == word])
            move = wild if rng.random() < 0.6 else machine.plain_move(cast, now.stop)
            who, move = teacher.twist(now, move, rng) or (question.who, move)
            by_the_gm = cast.system.verb[move.word].gm
            after = gm.intervene(now, who, move, None) if by_the_gm else actions.choose(now, move)
        yield Case(history, after)
        history = [*history, after]


def _telling_throw(roll: Roll, rng: Random) -> Throw:
    """Near misses, criticals and fumbles come up far more often than they would by chance."""
    if roll.loose and rng.random() < _STRAY_FACES:
        return throws.take(roll, Given((rng.choice((0, roll.dice.sides[0] + rng.randint(1, 3))),)))
    thrown = [throws.draw(roll, rng) for _ in range(_THROWS_COMPARED if roll.goal else 1)]
    if not roll.goal:
        return thrown[0]
    sides = roll.dice.sides
    if (
        len(sides) == 1
        and sides[0] <= _MOST_FACES_TRIED
        and str(roll.dice) in (f"d{sides[0]}", f"1d{sides[0]}")
    ):
        thrown += _at_the_edges(roll, sides[0])
    outcomes = list(dict.fromkeys(each.reading for each in thrown))
    # Fights in which most rolls pass go deeper into the rules.
    reading = rng.choices(outcomes, [3 if each.outcome == "success" else 1 for each in outcomes])[0]
    alike = [each for each in thrown if each.reading == reading]
    target = roll.target or 0
    return min(rng.sample(alike, (len(alike) + 1) // 2), key=lambda each: abs(each.total - target))


def _at_the_edges(roll: Roll, sides: int) -> list[Throw]:
    """The faces of a lone die on either side of each change in its reading."""
    readings = {face: roll.read(face, (face,) * roll.by_faces) for face in range(1, sides + 1)}
    edges = [
        face
        for face, reading in readings.items()
        if any(readings.get(beside, reading) != reading for beside in (face - 1, face + 1))
    ]
    return [throws.take(roll, Given((face,))) for face in edges]

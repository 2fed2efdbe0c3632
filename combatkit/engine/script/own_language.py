"""A script line shown in the game's own language, to a reader who has chosen it."""

from combatkit.engine.core.cast import Cast
from combatkit.engine.script.lines import Line, LineReader
from combatkit.engine.script.vocabulary import vocabulary_of
from combatkit.messages import term


def in_own_language(cast: Cast, text: str) -> str:
    """The reader may type what this gives. A line that would not read back the same stays in English."""
    if not vocabulary_of(cast.system).is_chosen:
        return text
    reader = LineReader(cast)
    try:
        (line,) = reader.script(text)
        worded = _worded(cast, line)
        (again,) = reader.script(worded)
    except ValueError:
        return text
    return worded if _meaning(again) == _meaning(line) else text


def _meaning(line: Line) -> tuple[object, ...]:
    return line.who, line.move, line.modifier, line.dice, line.order


def _worded(cast: Cast, line: Line) -> str:
    if (move := line.move) is None:
        return line.text
    system, targets = cast.system, ", ".join(cast.names[who] for who in move.targets)
    words = vocabulary_of(system)

    thing = term(move.thing) if term(move.thing) in system.things(cast.sheets[line.who]) else move.thing
    rest = (
        *map(words.shown, move.flags),
        f"{line.modifier:+d}" * bool(line.modifier),
        line.dice or "",
    )
    return words.line(
        cast.names[line.who], move.word, targets, term(move.topic), thing, " ".join(map(str, rest))
    )

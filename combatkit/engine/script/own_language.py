"""A script line shown in the game's own language, to a reader who has chosen it."""

from typing import NamedTuple

from combatkit.engine.core.cast import Cast
from combatkit.engine.script.lines import Line, LineReader
from combatkit.engine.script.vocabulary import vocabulary_of
from combatkit.messages import current_language, term


class _Grammar(NamedTuple):
    line: str
    targets: str
    thing: str


_GRAMMARS = {
    "ja": _Grammar("{name}が{targets}{thing}{verb} {rest}", "{}を", "{}で"),
    "ru": _Grammar("{name} {verb} {targets}{thing} {rest}", "{}", ", используя {}"),
    "es": _Grammar("{name} {verb} {targets} {thing} {rest}", "{}", "con {}"),
    "fr": _Grammar("{name} {verb} {targets} {thing} {rest}", "{}", "avec {}"),
}


def in_own_language(cast: Cast, text: str) -> str:
    """The reader may type what this gives. A line that would not read back the same stays in English."""
    code = current_language()
    if code != cast.system.language or code not in _GRAMMARS:
        return text
    reader = LineReader(cast)
    try:
        (line,) = reader.script(text)
        worded = _worded(cast, line, _GRAMMARS[code])
        (again,) = reader.script(worded)
    except ValueError:
        return text
    return worded if _meaning(again) == _meaning(line) else text


def _meaning(line: Line) -> tuple[object, ...]:
    return line.who, line.move, line.modifier, line.dice, line.order


def _worded(cast: Cast, line: Line, grammar: _Grammar) -> str:
    if (move := line.move) is None:
        return line.text
    system, targets = cast.system, ", ".join(cast.names[who] for who in move.targets)
    words = vocabulary_of(system)

    def own(word: str) -> str:
        original = system.verb[word].original if word in system.verb else ""
        spellings = filter(None, (*system.words.get(word, ()), original, *words.forms(word)))
        # A spelling that ends in a preposition needs a target after it.
        return next(each for each in spellings if targets or each.split()[-1] not in words.fillers)

    thing = term(move.thing) if term(move.thing) in system.things(cast.sheets[line.who]) else move.thing
    rest = (
        term(move.topic),
        *map(own, move.flags),
        f"{line.modifier:+d}" * bool(line.modifier),
        line.dice or "",
    )
    worded = grammar.line.format(
        name=cast.names[line.who],
        verb=own(move.word),
        targets=targets and grammar.targets.format(targets),
        thing=thing and grammar.thing.format(thing),
        rest=" ".join(map(str, rest)),
    )
    return " ".join(worded.split()).replace(" ,", ",")

"""Reading one line of a script.

The reader is led by the names that it knows, so a name may hold spaces, `#`, brackets or markup.
"""

import re
from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import NamedTuple, TypeVar

from combatkit.engine import limits
from combatkit.engine.core.cast import Cast
from combatkit.engine.core.moves import Move, Verb
from combatkit.engine.core.system import System
from combatkit.engine.core.throws import Given
from combatkit.engine.core.tracks import Track
from combatkit.engine.sheets.sheet import LIFE_NAMES
from combatkit.errors import InputError
from combatkit.words import fold, listed, nearest, quoted, suggest

T = TypeVar("T")

_NUMBER = r"[0-9]{1,7}(?![0-9])"
_DICE = re.compile(rf"[\[【] ?(=)? ?(-?{_NUMBER}(?:[ ,、]+-?{_NUMBER})*+) ?[\]】]")
_MODIFIER = re.compile(rf"([+-]) ?({_NUMBER})")
_AMOUNT = re.compile(rf"([+-]?) ?({_NUMBER})")
_PHRASE = re.compile(r"(.[^\[【#]*?)(?= with\b| [+-][0-9]|[\[【#]|$)")
_BOUNDARY = " [【#"
_SWITCH_WORDS = {"true": 1, "yes": 1, "false": 0, "no": 0}


class Setting(NamedTuple):
    track: Track
    number: int
    relative: bool


@dataclass(frozen=True, slots=True)
class Line:
    text: str
    number: int | None
    """Its place in the cell; None for a line played alone."""
    who: int = 0
    move: Move | None = None
    """None for narration."""
    modifier: int = 0
    dice: Given | None = None
    setting: Setting | None = None

    @property
    def narration(self) -> str:
        return self.text[1:].strip()

    def names_roll(self, name: str, who: int) -> bool:
        return self.who == who and self.move == Move(name)


def refusal(text: str, number: int | None, cause: str) -> InputError:
    place = "" if number is None else f"Line {number}, "
    return InputError(f"{place}{quoted(text.strip(), 200)}: {cause}")


def word_forms(system: System) -> dict[str, str]:
    """Every way to write a move or a roll, to its plain form."""
    forms = {fold(verb.original): word for word, verb in system.verb.items() if verb.original}
    words = (*system.verb, *system.rolls)
    for word in words:
        forms |= dict.fromkeys((f"{word}s", f"{word}es", f"{word.removesuffix('y')}ies"), word)
    return forms | {word: word for word in words}


def flag_forms(verb: Verb) -> dict[str, str]:
    words = (*verb.flags, *(grant.word for grant in verb.grants))
    return {word.replace("-", dash): word for word in words for dash in ("-", " ", "", "_")}


def continues_a_line(rest: str, keywords: Mapping[str, object]) -> bool:
    """Would the reader take this folded text for something other than part of a name?"""
    return bool(rest.startswith("#") or _DICE.match(rest) or _MODIFIER.match(rest) or _match(rest, keywords))


class LineReader:
    def __init__(self, cast: Cast) -> None:
        self._cast = cast
        self._system = cast.system
        self._fighters = {fold(name): who for who, name in enumerate(cast.names)}
        self._words = word_forms(cast.system)

    def script(self, text: str, first_line: int | None = 1) -> list[Line]:
        """The lines that say something. With no `first_line`, a lone line goes unnumbered."""
        rows = text.split("\n")
        if len(rows) > limits.SCRIPT_LINES:
            raise InputError(f"A script may have at most {limits.SCRIPT_LINES:,} lines.")
        numbered = first_line is not None or len(text.strip().split("\n")) > 1
        lines = (self._line(row, n if numbered else None) for n, row in enumerate(rows, first_line or 1))
        return [line for line in lines if line]

    def _line(self, row: str, number: int | None) -> Line | None:
        text = row.strip()
        if len(text) > limits.LINE_CHARACTERS:
            raise refusal(text, number, f"a line may have at most {limits.LINE_CHARACTERS:,} characters.")
        if text.startswith((">", "＞")):
            return Line(" ".join(text.split()), number)
        rest = fold(text)
        if not rest or rest.startswith("#"):
            return None
        try:
            return self._read(Line(text, number), rest)
        except InputError as error:
            raise refusal(text, number, str(error)) from None

    def _read(self, line: Line, rest: str) -> Line:
        who, rest = _match(rest, self._fighters) or self._no_fighter(line.text)
        found = _match(rest, self._words)
        if not found:
            hint = suggest(rest.partition(" ")[0], dict.fromkeys(self._words.values()))
            missing = f"{quoted(rest.partition(' ')[0])} is no move or roll" if rest else "a move is missing"
            raise InputError(f"{missing}. {hint}")
        word, rest = found
        line = replace(line, who=who, move=Move(word))
        if word == "set":
            return replace(line, setting=self._setting(who, rest))
        return self._details(line, self._system.verb.get(word) or Verb(word, "", ""), rest)

    def _details(self, line: Line, verb: Verb, rest: str) -> Line:
        move = Move(verb.word)
        if verb.target != "none" and (target := _match(rest, self._fighters)):
            move, rest = move._replace(target=target[0]), target[1]
        elif topic := _match(rest, {fold(spelling): name for spelling, name in verb.topics.items()}):
            move, rest = move._replace(topic=topic[0]), topic[1]
        flags: dict[str, int] = {}
        while rest and not rest.startswith("#"):
            if (dice := _DICE.match(rest)) and not line.dice:
                line, rest = replace(line, dice=_given(dice)), rest[dice.end() :].lstrip()
            elif (modifier := _MODIFIER.match(rest)) and not line.modifier:
                line, rest = replace(line, modifier=_figure(modifier)), rest[modifier.end() :].lstrip()
            elif verb.thing and not move.thing and (after := _match(rest, {"with": None})):
                thing, rest = self._thing(line.who, verb, after[1])
                move = move._replace(thing=thing)
            elif (flag := _match(rest, flag_forms(verb))) and flag[0] not in flags:
                flags[flag[0]], rest = _flag_number(verb, *flag)
            else:
                raise self._stray(verb, move, rest)
        grants = tuple((grant.word, flags[grant.word]) for grant in verb.grants if grant.word in flags)
        return replace(
            line, move=move._replace(flags=tuple(f for f in verb.flags if f in flags), grants=grants)
        )

    def _thing(self, who: int, verb: Verb, rest: str) -> tuple[str, str]:
        things = self._system.things(self._cast.sheets[who])
        if found := _match(rest, {fold(spelling): name for spelling, name in things.items()}):
            return found
        typed = _phrase(rest)
        hint = suggest(typed, things if nearest(typed, things) else dict.fromkeys(things.values()))
        cause = f"{self._cast.names[who]} has no {quoted(typed)}" if typed else "nothing follows “with”"
        raise InputError(f"{cause} ({verb.rule}). {hint}")

    def _setting(self, who: int, rest: str) -> Setting:
        life, tracks = self._system.life, (self._system.life, *self._system.tracks)
        spellings = {
            fold(s): track for track in tracks for s in (track.name, track.original, *track.also) if s
        }
        found = _match(rest, dict.fromkeys(LIFE_NAMES, life) | spellings)
        if not found:
            hint = suggest(rest.partition(" ")[0], (track.name for track in tracks))
            raise InputError(f"set needs a track, and then a number. {hint}")
        track, rest = found
        named = track.named(self._cast.sheets[who])
        words = {fold(word): number for number, word in enumerate(named)} or _SWITCH_WORDS
        if on_sheet := self._system.sheet.abouts().get(track.name):
            words = words | {fold(s): words[word] for s, word in on_sheet.values.items() if word in words}
        if (word := _match(rest, words)) and word[1][:1] in ("", "#"):
            return Setting(track, word[0], relative=False)
        if amount := _AMOUNT.fullmatch(rest.partition("#")[0].strip()):
            return Setting(track, _figure(amount), relative=bool(amount[1]))
        raise InputError(f"set {track.name} needs {listed(named, 'or') or 'a number, such as 2, +1 or -1'}.")

    def _no_fighter(self, text: str) -> tuple[int, str]:
        words = text.split()
        before_verb = next((n for n, word in enumerate(words) if n and fold(word) in self._words), 1)
        typed = " ".join(words[:before_verb])
        raise InputError(f"no fighter is called {quoted(typed)}. {suggest(typed, self._cast.names)}")

    def _stray(self, verb: Verb, move: Move, rest: str) -> InputError:
        typed = _phrase(rest)
        if rest[0] in "[【":
            return InputError("dice are written once a line, as faces [4,4], a sum [8] or a total [=10].")
        if re.fullmatch(r"[0-9, ]+", typed):
            return InputError(f"dice go in square brackets: [{typed[:40]}].")
        if flag := nearest(typed, flag_forms(verb).values(), cutoff=0.75):
            return InputError(f"{quoted(typed)} is not understood here. Did you mean {flag}, once?")
        if verb.target != "none" and move.target is None and not move.thing:
            return InputError(f"no fighter is called {quoted(typed)}. {suggest(typed, self._cast.names)}")
        if verb.topics and not move.topic:
            hint = suggest(typed, dict.fromkeys(verb.topics.values()))
            return InputError(f"there is no {quoted(typed)} to {verb.word}. {hint}")
        return InputError(f"{quoted(typed)} is not understood here. The line goes: {shape(verb)}")


def shape(verb: Verb) -> str:
    """A pattern of the verb's line, for messages and references."""
    target = {"none": "", "needed": "TARGET", "optional": "[TARGET]"}[verb.target]
    parts = (
        "WHO",
        verb.word,
        target,
        "WHAT" if verb.topics else "",
        "[with …]" if verb.thing else "",
        *(f"[{flag}]" for flag in verb.flags),
        *(f"[{grant.word}{' N' * grant.numbered}]" for grant in verb.grants),
    )
    return " ".join(part for part in parts if part)


def _match(text: str, known: Mapping[str, T]) -> tuple[T, str] | None:
    """The longest known spelling that `text` starts with, and the text after it."""
    # Folding can lengthen a name, as when a ligature is spelt out.
    for end in range(min(len(text), 20 * limits.NAME_LENGTH), 0, -1):
        if (end == len(text) or text[end] in _BOUNDARY) and text[:end] in known:
            return known[text[:end]], text[end:].lstrip()
    return None


def _phrase(rest: str) -> str:
    found = _PHRASE.match(rest)
    return found[1].strip() if found else ""


def _given(dice: re.Match[str]) -> Given:
    numbers = tuple(int(number) for number in re.findall(r"-?[0-9]+", dice[2]))
    if dice[1] and len(numbers) > 1:
        raise InputError("a total is one number, such as [=10].")
    return Given(numbers, is_total=bool(dice[1]))


def _figure(found: re.Match[str]) -> int:
    if int(found[2]) > limits.FIGURE:
        raise InputError(f"a figure may be at most {limits.FIGURE:,}.")
    return int(found[1] + found[2])


def _flag_number(verb: Verb, word: str, rest: str) -> tuple[int, str]:
    if not any(grant.numbered for grant in verb.grants if grant.word == word):
        return 1, rest
    amount = _AMOUNT.match(rest)
    if not amount or amount[1]:
        raise InputError(f"{word} needs a number after it, with no sign.")
    return _figure(amount), rest[amount.end() :].lstrip()

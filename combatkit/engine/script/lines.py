"""Reading one line of a script.

The reader is led by the names that it knows, so a name may hold spaces, `#`, brackets or markup.
"""

import re
from bisect import bisect_right
from collections.abc import Mapping
from typing import NamedTuple

from combatkit.engine import limits
from combatkit.engine.core.cast import Cast
from combatkit.engine.core.moves import COMMON_VERBS, Move, Verb
from combatkit.engine.core.system import System
from combatkit.engine.core.throws import Given
from combatkit.engine.core.tracks import Track
from combatkit.engine.history.gm import Arrival, Order, Setting, SideChange, Tagging
from combatkit.engine.script.vocabulary import longest_match, vocabulary_of
from combatkit.engine.script.vocabulary import word_forms as word_forms
from combatkit.engine.sheets.fields import tidy_name
from combatkit.engine.sheets.sheet import LIFE_NAMES
from combatkit.errors import InputError
from combatkit.messages import term, tr
from combatkit.words import fold, listed, nearest, quoted, suggest

_NUMBER = r"[0-9]{1,7}(?![0-9])"
_DICE = re.compile(rf"[\[【] ?(=)? ?(-?{_NUMBER}(?:[ ,、]+-?{_NUMBER})*+) ?[\]】]")
_MODIFIER = re.compile(rf"([+-]) ?({_NUMBER})")
_AMOUNT = re.compile(rf"(?:= ?)?([+-]?) ?({_NUMBER})")
_PHRASE = re.compile(r"(.[^\[【#]*?)(?= with\b| [+-][0-9]|[\[【#]|$)")
_CLAUSE = re.compile(r"[^\[【#]*?(?= ?[+-][0-9]+ ?(?:[\[【#]|$)|[\[【#]|$)")
_NUMBERED = re.compile(r"(.+) [0-9]+")
_MOST_FILLERS = 12
_SAID_OF_A_GROUP = ("enter", "conceal", "reveal")


class Line(NamedTuple):
    text: str
    number: int | None
    """Its place in the cell; None for a line played alone."""
    who: int = 0
    move: Move | None = None
    """None for narration."""
    modifier: int = 0
    dice: Given | None = None
    order: Order | None = None
    """What a GM line says beyond its verb."""
    round: int | None = None
    """Of a line that is played again: the only round in which it fits."""
    drawn: bool = False
    """Of a line that is played again: its dice came from the seed."""

    @property
    def narration(self) -> str:
        return self.text[1:].strip()

    def names_roll(self, name: str, who: int) -> bool:
        return self.who == who and self.move == Move(name)


def refusal(text: str, number: int | None, cause: str) -> InputError:
    line = quoted(text.strip(), 200)
    if number is None:
        return InputError(tr("{line}: {cause}", line=line, cause=cause))
    return InputError(tr("Line {number}, {line}: {cause}", number=number, line=line, cause=cause))


def continues_a_line(rest: str, keywords: Mapping[str, object]) -> bool:
    """Would the reader take this folded text for something other than part of a name?"""
    if rest.startswith("#") or _DICE.match(rest) or _MODIFIER.match(rest):
        return True
    found = longest_match(rest, keywords)
    return found is not None and not found[1].startswith((",", "、"))


def track_spellings(system: System) -> dict[str, Track]:
    """Every folded name of a fighter's tracks."""
    tracks = (system.life, *system.tracks)
    return dict.fromkeys(LIFE_NAMES, system.life) | _spellings(tracks)


def _spellings(tracks: tuple[Track, ...]) -> dict[str, Track]:
    return {
        fold(each): track
        for track in tracks
        for each in (term(track.name), track.name, track.original, *track.also)
        if each
    }


class LineReader:
    def __init__(self, cast: Cast) -> None:
        self.cast = cast
        self._system = cast.system
        named = cast.aliases | {name: who for who, name in enumerate(cast.names)}
        self._fighters = {fold(name): who for name, who in named.items()}
        self._words = vocabulary_of(cast.system)
        self._groups: dict[str, list[int]] = {}
        for who, name in enumerate(cast.names):
            if numbered := _NUMBERED.fullmatch(fold(name)):
                self._groups.setdefault(numbered[1], []).append(who)

    def script(self, text: str, first_line: int | None = 1) -> list[Line]:
        """The lines that say something. With no `first_line`, a lone line goes unnumbered."""
        rows = text.split("\n")
        if len(rows) > limits.SCRIPT_LINES:
            raise InputError(tr("A script may have at most {most:,} lines.", most=limits.SCRIPT_LINES))
        numbered = first_line is not None or len(text.strip().split("\n")) > 1
        lines = (self._line(row, n if numbered else None) for n, row in enumerate(rows, first_line or 1))
        return [line for each in lines for line in each]

    def _line(self, row: str, number: int | None) -> list[Line]:
        text = row.strip()
        if len(text) > limits.LINE_CHARACTERS:
            cause = tr("a line may have at most {most:,} characters.", most=limits.LINE_CHARACTERS)
            raise refusal(text, number, cause)
        if text.startswith((">", "＞")):
            return [Line(" ".join(text.split()), number)]
        rest = fold(text)
        if not rest or rest.startswith("#"):
            return []
        line = Line(text, number)
        try:
            return self._of_a_group(line, rest) or [self._read(line, rest)]
        except InputError as error:
            raise refusal(text, number, str(error)) from None

    def _of_a_group(self, line: Line, rest: str) -> list[Line]:
        """`Wolf enter` stands for a line about each of Wolf 1, Wolf 2 and so on."""
        group = self._words.match(rest, self._groups)
        if not group or self._words.match(rest, self._fighters):
            return []
        word, after = self._words.find(group[1], self._words.verbs) or ("", "")
        if word not in _SAID_OF_A_GROUP or self._system.verb[word] not in COMMON_VERBS:
            return []
        arrival = self._arrival(after) if word == "enter" else None
        if not arrival and not self._is_end(after):
            return []
        return [line._replace(who=who, move=Move(word), order=arrival) for who in group[0]]

    def _read(self, line: Line, rest: str) -> Line:
        who, rest = self._words.match(rest, self._fighters) or self._no_fighter(line.text)
        word, rest = self._verb(line, rest)
        verb = self._system.verb.get(word) or Verb(word, "", "")
        line = line._replace(who=who, move=Move(word))
        if verb in COMMON_VERBS and word == "set":
            return line._replace(order=self._setting(line, rest))
        if verb in COMMON_VERBS and word in ("tag", "untag"):
            return line._replace(order=self._tagging(line, rest, counted=word == "tag"))
        if verb in COMMON_VERBS and word == "enter" and (arrival := self._arrival(rest)):
            return line._replace(order=arrival)
        return self._details(line, verb, rest)

    def _verb(self, line: Line, rest: str) -> tuple[str, str]:
        words = self._words
        if found := longest_match(rest, words.verbs):
            # A closing preposition is left for the target, or a fighter called A would be taken for one.
            bare, _, last = rest.removesuffix(found[1]).strip().rpartition(" ")
            if last in words.fillers and words.verbs.get(bare) == found[0]:
                return found[0], rest[len(bare) :].lstrip()
            return found
        clause = _CLAUSE.match(rest)
        if clause and (found := words.final_verb(clause[0])):
            return found[0], f"{found[1]} {rest[clause.end() :].lstrip()}".strip()
        if found := words.find(rest, words.verbs):
            return found
        typed = _as_typed(line.text, words.last_word(rest.partition(" ")[0]))
        hint = suggest(
            typed,
            words.verbs
            if _is_foreign(typed, words.verbs)
            else dict.fromkeys(map(words.shown, words.verbs.values())),
        )
        missing = tr("{word} is no move or roll.", word=quoted(typed)) if rest else tr("a move is missing.")
        raise InputError(f"{missing} {hint}")

    def _details(self, line: Line, verb: Verb, rest: str) -> Line:
        words, move = self._words, Move(verb.word)
        targets: list[int] = []
        flags: dict[str, int] = {}
        flag_forms = words.flags.get(verb.word, {})
        topics = {fold(spelling): name for spelling, name in verb.topics.items()}
        fillers = 0
        while rest and not rest.startswith("#"):
            wants_target = verb.target == "several" or (verb.target != "none" and not targets)
            wants_thing = verb.thing and not move.thing
            if wants_target and (target := self._target(rest)):
                if target[0] in targets:
                    raise InputError(tr("a target is named twice."))
                targets.append(target[0])
                rest = target[1]
            elif not move.topic and (topic := words.match(rest, topics)):
                move, rest = move._replace(topic=topic[0]), topic[1]
            elif (dice := _DICE.match(rest)) and not line.dice:
                line, rest = line._replace(dice=_given(dice)), rest[dice.end() :].lstrip()
            elif (modifier := _MODIFIER.match(rest)) and not line.modifier:
                line, rest = line._replace(modifier=_figure(modifier)), rest[modifier.end() :].lstrip()
            elif (flag := words.match(rest, flag_forms)) and flag[0] not in flags:
                flags[flag[0]], rest = _flag_number(verb, *flag)
            elif after := words.match(rest, words.withs):
                thing = self._thing(line.who, after[1]) if wants_thing else None
                if thing:
                    move, rest = move._replace(thing=thing[0]), thing[1]
                elif words.match(after[1], flag_forms):
                    rest = after[1]
                else:
                    raise (
                        self._no_thing(line, verb, after[1])
                        if wants_thing
                        else self._not_understood(line, verb, rest)
                    )
            elif wants_thing and (thing := self._thing(line.who, rest)):
                move, rest = move._replace(thing=thing[0]), thing[1]
            elif (further := words.past_filler(rest)) is not None and fillers < _MOST_FILLERS:
                rest, fillers = further, fillers + 1
            else:
                raise self._stray(line, verb, move, rest, wants_target)
        move = move._replace(
            target=min(targets, default=None),
            others=tuple(sorted(targets)[1:]),
            flags=tuple(flag for flag in verb.flags if flag in flags),
            grants=tuple((grant.word, flags[grant.word]) for grant in verb.grants if grant.word in flags),
        )
        return line._replace(move=move)

    def _target(self, rest: str) -> tuple[int, str] | None:
        """The longer reading wins, since a fighter may be called by a preposition, as A is in Spanish."""
        after = self._words.past_filler(rest)
        readings = (self._words.match(text, self._fighters) for text in (rest, after) if text)
        return min(filter(None, readings), key=lambda found: len(found[1]), default=None)

    def _thing(self, who: int, rest: str) -> tuple[str, str] | None:
        things = self._system.things(self.cast.sheets[who])
        return self._words.find(rest, {fold(spelling): name for spelling, name in things.items()})

    def _setting(self, line: Line, rest: str) -> Setting | SideChange:
        system, words = self._system, self._words
        known: dict[str, Track | None] = dict.fromkeys((*words.forms("side"), fold(term("side"))))
        tracks, sheet = (system.life, *system.tracks, *system.scene), self.cast.sheets[line.who]
        labels = {term(track.label(sheet)[0]): track for track in tracks}
        known |= {fold(label): track for label, track in labels.items()}
        found = words.find(rest, known | _spellings(system.scene) | track_spellings(system))
        if not found:
            hint = suggest(_as_typed(line.text, rest.partition(" ")[0]), (*labels, term("side")))
            raise InputError(f"{tr('set needs a track, and then a number.')} {hint}")
        track, rest = found
        if track is None:
            side = words.find(rest, {fold(side): side for side in self.cast.side_names})
            if side and self._is_end(side[1]):
                return SideChange(side[0])
            hint = suggest(rest.partition("#")[0], self.cast.side_names)
            raise InputError(f"{tr('set side needs one of the sides of this fight.')} {hint}")
        named, label = track.named(sheet), term(track.label(sheet)[0])
        spellings = {fold(term(word)): word for word in named} | words.forms(*named)
        values = {spelling: named.index(word) for spelling, word in spellings.items()}
        values = values or {
            spelling: int(word == "yes") for spelling, word in words.forms("no", "yes").items()
        }
        if on_sheet := system.sheet.abouts().get(track.name):
            values |= {fold(s): values[word] for s, word in on_sheet.values.items() if word in values}
        if (word := words.find(rest, values)) and self._is_end(word[1]):
            return Setting(track, word[0], relative=False)
        rest = words.past_filler(rest) or rest
        if (amount := _AMOUNT.match(rest)) and self._is_end(rest[amount.end() :].lstrip()):
            relative = bool(amount[1]) and not rest.startswith("=")
            return Setting(track, _figure(amount) - (0 if relative else track.first), relative)
        if named:
            choices = listed(map(term, named), "or")
            raise InputError(tr("set {track} needs {words}.", track=label, words=choices))
        raise InputError(tr("set {track} needs a number, such as 2, +1 or -1.", track=label))

    def _arrival(self, rest: str) -> Arrival | None:
        said = self._words.find(rest.removeprefix("in "), self._words.forms("rounds"))
        if not said or not (number := re.match(_NUMBER, said[1])):
            return None
        if not 1 <= int(number[0]) <= limits.ROUNDS:
            raise InputError(tr("a round is a number from 1 to {most:,}.", most=limits.ROUNDS))
        return Arrival(int(number[0])) if self._is_end(said[1][number.end() :].lstrip()) else None

    def _is_end(self, rest: str) -> bool:
        after = self._words.past_filler(rest)
        return (rest if after is None else after)[:1] in ("", "#")

    def _tagging(self, line: Line, rest: str, counted: bool) -> Tagging:
        said, sign, comment = rest.partition("#")
        said, rounds = said.strip(), None
        if not fold(line.text).endswith(rest):
            # The verb stood last, so particles tie the tag to it and to the name.
            said = said.strip(self._words.particles + " ")
        if len(said) > 2 * limits.NAME_LENGTH:
            raise InputError(tr("a tag may have at most {most} characters.", most=limits.NAME_LENGTH))
        lasting, unit = ("|".join(self._words.forms(word)) for word in ("for", "rounds"))
        if counted and (
            found := re.fullmatch(rf"(.+?)[ ,、]+(?:(?:{lasting})[ ,、]+)*([0-9]+) ?(?:{unit})?", said)
        ):
            said, rounds = found[1], int(found[2])
            if not 1 <= rounds <= limits.ROUNDS:
                raise InputError(tr("a tag lasts for 1 to {most:,} rounds.", most=limits.ROUNDS))
        if not said:
            raise InputError(
                tr("name the tag, as in: {example}", example=f"{self.cast.names[line.who]} tag poisoned 2")
            )
        try:
            return Tagging(tidy_name(_as_typed(line.text, said, len(sign + comment))), rounds)
        except ValueError as error:
            raise InputError(str(error)) from None

    def _no_fighter(self, text: str) -> tuple[int, str]:
        words = text.split()
        before_verb = next((n for n, word in enumerate(words) if n and fold(word) in self._words.verbs), 1)
        raise self._unknown_fighter(self._words.noun(" ".join(words[:before_verb])))

    def _unknown_fighter(self, typed: str) -> InputError:
        return InputError(
            f"{tr('no fighter is called {name}.', name=quoted(typed))} {suggest(typed, self.cast.names)}"
        )

    def _not_understood(self, line: Line, verb: Verb, rest: str) -> InputError:
        typed, pattern = quoted(_as_typed(line.text, _phrase(rest))), shape(self._system, verb)
        return InputError(
            tr("{text} is not understood here. The line goes: {shape}", text=typed, shape=pattern)
        )

    def _no_thing(self, line: Line, verb: Verb, rest: str) -> InputError:
        things = self._system.things(self.cast.sheets[line.who])
        typed = _as_typed(line.text, self._words.noun(_phrase(rest)))
        hint = suggest(typed, things if nearest(typed, things) else _typable(things))
        if not typed:
            return InputError(f"{tr('nothing follows “with” ({rule}).', rule=verb.rule)} {hint}")
        name = self.cast.names[line.who]
        cause = tr("{name} has no {thing} ({rule}).", name=name, thing=quoted(typed), rule=verb.rule)
        return InputError(f"{cause} {hint}")

    def _stray(self, line: Line, verb: Verb, move: Move, rest: str, wants_target: bool) -> InputError:
        typed = _as_typed(line.text, self._words.noun(_phrase(rest)))
        if rest[0] in "[【":
            return InputError(tr("dice are written once a line, as faces [4,4], a sum [8] or a total [=10]."))
        if re.fullmatch(r"[0-9, ]+", _phrase(rest)):
            return InputError(tr("dice go in square brackets: [{dice}].", dice=typed[:40]))
        flags = self._words.flags.get(verb.word, {}).values()
        if flag := nearest(typed, (*flags, *map(self._words.shown, flags)), cutoff=0.75):
            return InputError(
                tr("{text} is not understood here. Did you mean {word}, once?", text=quoted(typed), word=flag)
            )
        if verb.thing and not move.thing and self._words.is_means(_phrase(rest)):
            return self._no_thing(line, verb, rest)
        if wants_target and (not move.thing or self._words.particles):
            return self._unknown_fighter(typed)
        if verb.topics and not move.topic:
            cause = tr("there is no {topic} to {verb}.", topic=quoted(typed), verb=term(verb.word))
            return InputError(f"{cause} {suggest(typed, _typable(verb.topics))}")
        return self._not_understood(line, verb, rest)


def shape(system: System, verb: Verb) -> str:
    """A pattern of the verb's line, for messages and references."""
    words, target = vocabulary_of(system), tr("TARGET")
    targets = {"none": "", "several": f"{target}, {target}…"}.get(verb.target, target)
    rest = (
        *(f"[{words.shown(flag)}]" for flag in verb.flags),
        *(f"[{words.shown(grant.word)}{' N' * grant.numbered}]" for grant in verb.grants),
    )
    topic = tr("WHAT") if verb.topics else ""
    optional = ("thing", "targets") if verb.target == "optional" else ("thing",)
    return words.line(tr("WHO"), verb.word, targets, topic, "…" * verb.thing, " ".join(rest), optional)


def _typable(spellings: Mapping[str, str]) -> list[str]:
    """Each name once: as it is shown, if that is one of its spellings."""
    known = {fold(spelling): name for spelling, name in spellings.items()}
    return [
        term(name) if known.get(fold(term(name))) == name else name
        for name in dict.fromkeys(spellings.values())
    ]


def _is_foreign(typed: str, verbs: Mapping[str, str]) -> bool:
    """Is it nearest to a spelling in the game's own language?"""
    near = nearest(typed, verbs)
    return near is not None and not near.startswith(verbs[near][:-1])


def _as_typed(text: str, fragment: str, ignored: int = 0) -> str:
    """A fragment of the folded text as the user wrote it. The last `ignored` characters are not searched."""
    folded = fold(text)
    start = folded.rfind(fragment, 0, len(folded) - ignored)

    def place(length: int) -> int:
        return bisect_right(range(len(text) + 1), length, key=lambda end: len(fold(text[:end]))) - 1

    typed = text[place(start) : place(start + len(fragment))].strip() if start >= 0 else ""
    return typed if fold(typed) == fragment else fragment


def _phrase(rest: str) -> str:
    found = _PHRASE.match(rest)
    return found[1].strip() if found else ""


def _given(dice: re.Match[str]) -> Given:
    numbers = tuple(int(number) for number in re.findall(r"-?[0-9]+", dice[2]))
    if dice[1] and len(numbers) > 1:
        raise InputError(tr("a total is one number, such as [=10]."))
    return Given(numbers, is_total=bool(dice[1]))


def _figure(found: re.Match[str]) -> int:
    if int(found[2]) > limits.FIGURE:
        raise InputError(tr("a figure may be at most {most:,}.", most=limits.FIGURE))
    return int(found[1] + found[2])


def _flag_number(verb: Verb, word: str, rest: str) -> tuple[int, str]:
    if not any(grant.numbered for grant in verb.grants if grant.word == word):
        return 1, rest
    amount = _AMOUNT.match(rest)
    if not amount or amount[1]:
        raise InputError(tr("{word} needs a number after it, with no sign.", word=word))
    return _figure(amount), rest[amount.end() :].lstrip()

"""Every word that a system declares, with its other spellings and the rules that it belongs to."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from combatkit.engine.core.system import System
from combatkit.engine.sheets.sheet import Record, inner_record, literal_words
from combatkit.messages import ENGLISH, Text, later, term, using


class Headword(NamedTuple):
    name: str
    """In English, as the rules use it."""
    spellings: tuple[Text, ...] = ()
    rules: tuple[str, ...] = ()
    """Where to look if no rule lists the name among its terms."""
    field: str = ""
    """The field of a sheet or of the house rules that it names, or is a value of: `weapons › kind`."""
    meaning: Text = ""
    """Of that field."""

    def forms(self) -> list[str]:
        """In English, in the game's own words, and in the current language."""
        return [each for each in (self.name, term(self.name), *map(str, self.spellings)) if each]


def glossary(system: System) -> Iterator[Headword]:
    for verb in system.verbs:
        home = (verb.rule,) if verb.rule else ()
        yield Headword(verb.word, (verb.original, *system.words.get(verb.word, ())), home)
        for word in (*verb.flags, *(grant.word for grant in verb.grants)):
            yield Headword(word, system.words.get(word, ()), home)
        for spelling, topic in verb.topics.items():
            yield Headword(topic, (spelling,), home)
    for roll in system.rolls:
        yield Headword(roll, system.words.get(roll, ()))
    for track in (system.life, *system.tracks, *system.scene):
        # A tally is named in the plural, and a rule speaks of one.
        yield Headword(
            track.name.removesuffix("s"), (track.name, later(term, track.name), track.original, *track.also)
        )
        for word in track.words:
            yield Headword(word, system.words.get(word, ()))
    for record in (system.sheet, system.house_rules):
        yield from _fields(system, record, "", ())


def _fields(
    system: System, record: type[Record], prefix: str, outer: tuple[type[Record], ...]
) -> Iterator[Headword]:
    spellings = record.all_names()
    for (name, about), info in zip(record.abouts().items(), record.model_fields.values(), strict=True):
        with using(ENGLISH):
            cited = tuple(word for word in re.findall(r"\w+", str(about.text)) if word in system.rulebook)
        also = tuple(spelling for spelling, field in spellings.items() if field == name)
        yield Headword(name, also, cited, prefix + name, about.text)
        for word in dict.fromkeys((*literal_words(info.annotation), *about.values.values())):
            also = tuple(spelling for spelling, value in about.values.items() if value == word)
            yield Headword(word, also, cited, prefix + name, about.text)
        if (inner := inner_record(info.annotation)) and inner not in outer:
            yield from _fields(system, inner, f"{prefix}{name} › ", (*outer, record))

"""One figure of a fight that can be turned, found from words such as `Aiko katana damage`."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any, NamedTuple

from combatkit.engine.script.header import read_sheet
from combatkit.engine.sheets.sheet import Path, Record, field_key
from combatkit.errors import InputError
from combatkit.prep.balance.lineups import Lineup, side_of
from combatkit.prep.shapes import Shape, shapes_of
from combatkit.words import fold, listed, nearest, quoted

_RULES = "rules"
_NOT_FIGURES = ("side", "notes", "name")


class _Step(NamedTuple):
    key: str | int
    spellings: tuple[str, ...]
    """The first is the one to show."""
    optional: bool = False


class _Figure(NamedTuple):
    steps: tuple[_Step, ...]
    """The first is a fighter, or the house rules."""
    shape: Shape
    now: Any

    @property
    def path(self) -> Path:
        return tuple(step.key for step in self.steps)

    @property
    def words(self) -> str:
        return " ".join(step.spellings[0] for step in self.steps[1:] if not step.optional)

    @property
    def label(self) -> str:
        return self.words if self.path[0] == _RULES else f"{self.path[0]} {self.words}"


@dataclass(frozen=True)
class Dial:
    lineup: Lineup
    label: str
    shape: Shape
    paths: tuple[Path, ...]
    """Several, where a whole side's figure is turned."""
    now: Any
    """Its value on the sheet; None if it has none, or if a side's values differ."""

    @property
    def is_count(self) -> bool:
        return self.paths[0][1:] == ("count",)

    def at(self, value: object) -> Lineup:
        """The same fight with the figure at `value`. A count of 0 leaves those fighters out."""
        cast = self.lineup.cast
        entries, rules = dict(cast.entries), cast.rules.plain()
        for owner, *path in self.paths:
            name = str(owner)
            if name == _RULES:
                rules = _put(rules, path, value)
            elif self.is_count and value == 0:
                del entries[name]
            else:
                fields = _put(entries[name].plain(), path, value)
                # A wounded fighter's ceiling rises with the figure, so as not to refuse it.
                if isinstance(value, int) and (ceiling := f"max_{path[0]}") in fields:
                    fields[ceiling] = max(fields[ceiling], value)
                entries[name] = read_sheet(cast.system, fields)
        return Lineup.of(cast.system, entries, rules, self.lineup.side)


def find_dial(lineup: Lineup, typed: object) -> Dial:
    figures, words = list(_figures(lineup)), _key(str(typed or "")[:500])
    found = [figure for figure in figures if _spells(figure.steps, words)]
    if len(found) > 1:
        found = [figure for figure in found if _key(figure.label) == words] or found
    if len(found) == 1:
        return Dial(lineup, found[0].label, found[0].shape, (found[0].path,), found[0].now)
    if found:
        choices = listed((quoted(figure.label) for figure in found), "or", most=6)
        raise InputError(f"{quoted(typed)} could be {choices}. Say which.")
    for group, names in _groups(lineup).items():
        rest = words.removeprefix(f"{_key(group)} ")
        found = [f for f in figures if rest != words and f.path[0] in names and _spells(f.steps[1:], rest)]
        if found:
            now = found[0].now if all(figure.now == found[0].now for figure in found) else None
            return Dial(
                lineup, f"{group} {found[0].words}", found[0].shape, tuple(f.path for f in found), now
            )
    example = f"{next(iter(lineup.entries(party=False)))} {lineup.cast.system.life.name}"
    if not words:
        raise InputError(
            f"Say what to vary: a fighter and a figure, as in vary={quoted(example)}, or a rule."
        )
    if offer := _offer(figures, words):
        raise InputError(f"This fight has no figure {quoted(typed)} to vary. {offer}")
    meant = nearest(words, (figure.label for figure in figures))
    hint = f"Did you mean {quoted(meant)}?" if meant else f"Name a house rule, or one like {quoted(example)}."
    raise InputError(f"This fight has no figure {quoted(typed)} to vary. {hint}")


def _offer(figures: list[_Figure], words: str) -> str:
    """If the words start with a fighter: the figure that they misspell, or else that fighter's numbers."""
    owners = {str(figure.path[0]) for figure in figures} - {_RULES}
    name = max((each for each in owners if f"{words} ".startswith(f"{_key(each)} ")), key=len, default=None)
    if name is None:
        return ""
    own = [figure for figure in figures if figure.path[0] == name]
    if meant := nearest(words.removeprefix(_key(name)), (figure.words for figure in own), 0.75):
        return f"Did you mean {quoted(f'{name} {meant}')}?"
    numbers = [figure.words for figure in own if figure.shape.kind in ("number", "dice")]
    return f"After {name}, put {listed(numbers, 'or', most=20)}."


def _groups(lineup: Lineup) -> dict[str, list[str]]:
    groups: dict[str, list[str]] = {}
    for name, sheet in lineup.cast.entries.items():
        groups.setdefault(side_of(lineup.cast.system, name, sheet), []).append(name)
    return groups | {"party": list(lineup.entries(party=True)), "foes": list(lineup.entries(party=False))}


def _figures(lineup: Lineup) -> Iterator[_Figure]:
    cast = lineup.cast
    for name, sheet in cast.entries.items():
        whole = Shape("record", inner=type(sheet))
        yield from _within(whole, sheet, (_Step(name, (name,), True),), cast.system.things(sheet))
    whole = Shape("record", inner=type(cast.rules))
    yield from _within(whole, cast.rules, (_Step(_RULES, (_RULES, "rule", "house rule"), True),), {})


def _within(
    shape: Shape, value: Any, steps: tuple[_Step, ...], things: Mapping[str, str]
) -> Iterator[_Figure]:
    def entry(key: str | int, name: str) -> tuple[_Step, ...]:
        own = {fold(spelling): thing for spelling, thing in things.items()}.get(fold(name))
        return (*steps, _Step(key, (name, *(spelling for spelling in things if things[spelling] == own))))

    if shape.kind == "record":
        record: type[Record] = shape.inner
        values = {name.rstrip("_"): each for name, each in value or ()}
        names = record.spellings() | record.synonyms()
        for field, inner in shapes_of(record).items():
            if field not in (*_NOT_FIGURES, *(value.foreign_fields if value else ())):
                spellings = (field, *(word for word, meant in names.items() if meant == field))
                step = _Step(field, spellings, optional=inner.kind in ("list", "named"))
                now = (values.get(field) or 1) if field == "count" else values.get(field)
                yield from _within(inner, now, (*steps, step), things)
    elif shape.kind == "named":
        for name, each in (value or {}).items():
            yield from _within(shape.inner, each, entry(name, name), things)
    elif shape.kind == "list":
        for place, each in enumerate(value or () if shape.inner.kind == "record" else ()):
            yield from _within(shape.inner, each, entry(place, getattr(each, "name", f"{place + 1}")), things)
    else:
        yield _Figure(steps, shape, str(value) if shape.kind == "dice" and value is not None else value)


def _key(words: str) -> str:
    return " ".join(re.sub(r"'s\b|[.:›]", " ", field_key(words)).split())


def _spells(steps: tuple[_Step, ...], words: str) -> bool:
    if not steps:
        return not words
    step, rest = steps[0], steps[1:]
    return (step.optional and _spells(rest, words)) or any(
        f"{words} ".startswith(f"{key} ") and _spells(rest, words[len(key) + 1 :])
        for key in map(_key, step.spellings)
    )


def _put(data: Any, path: list[str | int], value: object) -> Any:
    if not path:
        return value
    key, *rest = path
    if isinstance(key, int):
        return [*data[:key], _put(data[key], rest, value), *data[key + 1 :]]
    return {**(data or {}), key: _put((data or {}).get(key), rest, value)}

"""One figure of a fight that can be turned, found from words such as `Aiko katana damage`."""

import re
from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass
from typing import Any, NamedTuple

from combatkit.engine.history.party import Rest, restable
from combatkit.engine.script.header import read_sheet
from combatkit.engine.sheets.fields import whole_number, yes_or_no
from combatkit.engine.sheets.sheet import FieldError, Path, Record, field_key
from combatkit.errors import InputError
from combatkit.messages import Keyword, msg_in, shown, term, tr
from combatkit.prep.balance.lineups import FOES, PARTY, Lineup, Plan, side_of
from combatkit.prep.shapes import Shape, shapes_of
from combatkit.words import fold, listed, nearest, quoted

_RULES, _REST = "rules", Keyword("rest")
TERMS = (msg_in("term", "rest"), msg_in("term", "party"), msg_in("term", "foes"), msg_in("term", "fight"))
"""The words of a figure's name that are on no sheet, declared for translation."""
_NOT_FIGURES = ("side", "notes", "name", "hidden")
_ONE_UNLESS_GIVEN = ("count", "arrives")


class _Part(NamedTuple):
    key: str | int
    spellings: tuple[str, ...]
    """The first is the one to show."""
    optional: bool = False


class _Figure(NamedTuple):
    steps: tuple[_Part, ...]
    """The first is a fighter, or the house rules."""
    shape: Shape
    now: Any
    thing: str = ""
    fight: int = 0

    @property
    def path(self) -> Path:
        return tuple(step.key for step in self.steps)

    @property
    def words(self) -> tuple[str, ...]:
        return tuple(step.spellings[0] for step in self.steps[1:] if not step.optional)

    @property
    def name(self) -> tuple[str, ...]:
        return self.words if self.path[0] == _RULES else (str(self.path[0]), *self.words)


@dataclass(frozen=True)
class Dial:
    plan: Plan
    name: tuple[str, ...]
    shape: Shape
    places: tuple[tuple[int, Path], ...]
    """Each a fight and a path in it. Several, where a side's figure is turned, or an evening's."""
    now: Any
    """Its value on the sheet; None if it has none, if it is thrown, or if a side's values differ."""
    centre: Any
    """Its usual size, about which values are tried."""
    thing: str = ""
    """The weapon or ability that it belongs to, as a move names it."""

    @property
    def label(self) -> str:
        """For a table's index, and so the same in every language."""
        return " ".join(self.name)

    @property
    def title(self) -> str:
        """As it is shown, and may be typed, in the chosen language."""
        return _title(self.name)

    def shown(self, value: object) -> object:
        return term(str(value)) if value in self.shape.words else value

    @property
    def is_count(self) -> bool:
        return bool(self.places) and self.places[0][1][1:] == ("count",)

    def turns_rule(self, name: str) -> bool:
        return any(path == (_RULES, name) for _, path in self.places)

    def owns(self, fighter: str) -> bool:
        return any(path[0] in (fighter, fighter.rpartition(" ")[0]) for _, path in self.places)

    def read(self, typed: object) -> Any:
        """A value in the form that a sheet keeps: 8 for `8+`."""
        try:
            if self.shape.kind == "flag":
                return yes_or_no(typed)
            if self.shape.kind == "number":
                return whole_number(typed)
        except ValueError as error:
            with suppress(InputError):
                if self.places and self.shape.kind == "number":
                    return self._as_kept(typed)
            raise InputError(str(FieldError(str(error), ("values",)))) from None
        if not (text := str(typed).strip()):
            raise InputError(tr("A value cannot be empty."))
        return next((word for word in self.shape.words if fold(term(word)) == fold(text)), text)

    def at(self, value: object) -> Plan:
        """The same plan with the figure at `value`. A count of 0 leaves those fighters out."""
        fights = tuple(
            self._turned(lineup, paths, value)
            if (paths := [p for n, p in self.places if n == place])
            else lineup
            for place, lineup in enumerate(self.plan.fights)
        )
        return Plan(fights, self.plan.rest)

    def _as_kept(self, typed: object) -> object:
        place, (owner, *path) = self.places[0]
        cast = self.at(typed).fights[place].cast
        kept: Any = (cast.rules if owner == _RULES else cast.entries[str(owner)]).plain()
        for key in path:
            if isinstance(kept, dict) and key not in kept:
                raise InputError(tr("A value cannot be empty."))
            kept = kept[key]
        return kept

    def _turned(self, lineup: Lineup, paths: list[Path], value: object) -> Lineup:
        cast = lineup.cast
        entries, rules = dict(cast.entries), cast.rules.plain()
        for owner, *path in paths:
            name = str(owner)
            if name == _RULES:
                rules = _put(rules, path, value)
            elif self.is_count and value == 0:
                del entries[name]
            else:
                before = entries[name].plain()
                fields = _put(before, path, value)
                # Someone unhurt stays so. A wounded fighter's maximum rises, so as not to refuse the value.
                if (most := fields.pop(ceiling := f"max_{path[0]}", None)) is not None and type(value) is int:
                    fields[ceiling] = value if before.get(str(path[0])) == most else max(most, value)
                entries[name] = read_sheet(cast.system, fields)
        return Lineup.of(cast.system, entries, rules, lineup.side)


@dataclass(frozen=True)
class _RestDial(Dial):
    """How much of a track the party gets back between fights."""

    track: str = ""

    def at(self, value: Any) -> Plan:
        if value < 0:
            raise InputError(tr("A rest gives back 0 or more."))
        others = [change for change in self.plan.rest.changes if change[0] != self.track]
        return Plan(self.plan.fights, Rest((*others, (self.track, value, True))))


def find_dial(plan: Plan, typed: object) -> Dial:
    """Over an evening, a name stands for that fighter in every fight, and `fight 2` before it for one."""
    words, chosen = _key(str(typed or "")[:500]), dict(enumerate(plan.fights))
    prefix: tuple[str, ...] = ()
    if len(plan.fights) > 1 and (dial := _rest_dial(plan, words)):
        return dial
    one = re.fullmatch(r"([0-9]{1,3}) (.+)", _after(fight := Keyword("fight"), words) or "")
    if len(plan.fights) > 1 and one and (place := int(one[1]) - 1) in chosen:
        words, prefix, chosen = one[2], (fight, str(place + 1)), {place: plan.fights[place]}
    figures = [
        figure._replace(fight=place)
        for place, lineup in chosen.items()
        for figure in _figures(lineup)
        # The party comes to a later fight as the one before left it.
        if not prefix or figure.path[0] not in lineup.entries(party=True)
    ]
    found = [figure for figure in figures if _spells(figure.steps, words)]
    found = [
        figure for figure in found if words in map(_key, (" ".join(figure.name), _title(figure.name)))
    ] or found
    labels = list(dict.fromkeys(_title(figure.name) for figure in found))
    if len(labels) == 1:
        return _dial(plan, prefix + found[0].name, found)
    if found:
        choices = listed(map(quoted, labels), "or", most=6)
        raise InputError(tr("{typed} could be {choices}. Say which.", typed=quoted(typed), choices=choices))
    for group, names in _groups(chosen).items():
        rest = _after(group, words) or ""
        found = [f for f in figures if (f.fight, f.path[0]) in names and _spells(f.steps[1:], rest)]
        if found and rest:
            return _dial(plan, (*prefix, group, *found[0].words), found)
    example = quoted(
        f"{next(iter(plan.first.entries(party=False)))} {term(plan.first.cast.system.life.name)}"
    )
    if not words:
        raise InputError(
            tr("Say what to vary: a fighter and a figure, as in vary={example}, or a rule.", example=example)
        )
    meant = nearest(words, (_title(figure.name) for figure in figures))
    hint = _offer(figures, words) or (
        tr("Did you mean {word}?", word=quoted(meant))
        if meant
        else tr("Name a house rule, or a figure like {example}.", example=example)
    )
    raise InputError(tr("This fight has no figure {typed} to vary. {hint}", typed=quoted(typed), hint=hint))


def _dial(plan: Plan, name: tuple[str, ...], found: list[_Figure]) -> Dial:
    first = found[0]
    centre = first.now if all(figure.now == first.now for figure in found) else None
    sheet = plan.fights[first.fight].cast.entries.get(str(first.path[0]))
    now = None if sheet and first.path[-1] in sheet.unthrown else centre
    if centre is None and all(type(figure.now) is int for figure in found):
        centre = round(sum(figure.now for figure in found) / len(found))
    places = tuple((figure.fight, figure.path) for figure in found)
    return Dial(plan, name, first.shape, places, now, centre, first.thing)


def _rest_dial(plan: Plan, words: str) -> Dial | None:
    system = plan.first.cast.system
    if (track_name := _after(_REST, words)) is None:
        return None
    field = system.sheet.field_named(track_name or system.life.name)
    if field is None or field not in (track.name for track in restable(system)):
        return None
    given = [(amount, added) for name, amount, added in plan.rest.changes if name == field]
    now = (given[0][0] if given[0][1] else None) if given else 0
    return _RestDial(plan, (_REST, Keyword(field)), Shape("number"), (), now, now or None, track=field)


def _offer(figures: list[_Figure], words: str) -> str:
    """If the words start with a fighter: the figure that they misspell, or else that fighter's numbers."""
    owners = {str(figure.path[0]) for figure in figures} - {_RULES}
    name = max((each for each in owners if f"{words} ".startswith(f"{_key(each)} ")), key=len, default=None)
    if name is None:
        return ""
    own = [figure for figure in figures if figure.path[0] == name]
    if meant := nearest(words.removeprefix(_key(name)), (_title(figure.words) for figure in own), 0.75):
        return tr("Did you mean {word}?", word=quoted(f"{name} {meant}"))
    numbers = dict.fromkeys(_title(figure.words) for figure in own if figure.shape.kind in ("number", "dice"))
    return tr("After {name}, put {figures}.", name=name, figures=listed(numbers, "or", most=20))


def _groups(lineups: Mapping[int, Lineup]) -> dict[str, set[tuple[int, object]]]:
    """Each side's fighters, with their fights."""
    groups: dict[str, set[tuple[int, object]]] = {}
    for place, lineup in lineups.items():
        party = lineup.entries(party=True)
        for name, sheet in lineup.cast.entries.items():
            for group in (
                side_of(lineup.cast.system, name, sheet),
                Keyword(PARTY if name in party else FOES),
            ):
                groups.setdefault(group, set()).add((place, name))
    return groups


def _figures(lineup: Lineup) -> Iterator[_Figure]:
    cast = lineup.cast
    for name, sheet in cast.entries.items():
        whole = Shape("record", inner=type(sheet))
        yield from _within(whole, sheet, (_Part(name, (name,), True),), cast.system.things(sheet))
    whole = Shape("record", inner=type(cast.rules))
    yield from _within(whole, cast.rules, (_Part(_RULES, (_RULES, "rule", "house rule"), True),), {})


def _within(
    shape: Shape, value: Any, steps: tuple[_Part, ...], things: Mapping[str, str]
) -> Iterator[_Figure]:
    def entry(key: str | int, name: str) -> tuple[_Part, ...]:
        own = {fold(spelling): thing for spelling, thing in things.items()}.get(fold(name))
        return (*steps, _Part(key, (name, *(spelling for spelling in things if things[spelling] == own))))

    if shape.kind == "record":
        record: type[Record] = shape.inner
        values = {name.rstrip("_"): each for name, each in value or ()}
        names = record.all_names()
        for field, inner in shapes_of(record).items():
            if field not in (*_NOT_FIGURES, *(value.foreign_fields if value else ())):
                spellings = (Keyword(field), *(word for word, meant in names.items() if meant == field))
                inner = Shape("number") if field in _ONE_UNLESS_GIVEN else inner
                step = _Part(field, spellings, optional=inner.kind in ("list", "named"))
                now = values.get(field)
                if field in _ONE_UNLESS_GIVEN and type(now) is not int:
                    now = None if now else 1
                yield from _within(inner, now, (*steps, step), things)
    elif shape.kind == "named":
        for name, each in (value or {}).items():
            yield from _within(shape.inner, each, entry(name, name), things)
    elif shape.kind == "list":
        for place, each in enumerate(value or () if shape.inner.kind == "record" else ()):
            yield from _within(shape.inner, each, entry(place, getattr(each, "name", f"{place + 1}")), things)
    else:
        thing = next((things[step.spellings[0]] for step in steps[2:] if step.spellings[0] in things), "")
        now = str(value) if shape.kind == "dice" and value is not None else value
        yield _Figure(steps, shape, now, thing)


def _title(name: tuple[str, ...]) -> str:
    return " ".join(str(shown(word)) for word in name)


def _after(first: str, words: str) -> str | None:
    """What follows that word, typed as it is or as it is shown. None if the words start otherwise."""
    keys = (_key(str(each)) for each in (first, shown(first)))
    return next((words[len(key) + 1 :] for key in keys if f"{words} ".startswith(f"{key} ")), None)


def _key(words: str) -> str:
    return " ".join(re.sub(r"'s\b|[.:›]", " ", field_key(words)).split())


def _spells(steps: tuple[_Part, ...], words: str) -> bool:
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

"""A list in one cell, as a person types it: `katana (2d6); pistol (1d8, ranged)`."""

import json
import re
from collections.abc import Mapping
from functools import cache, lru_cache
from typing import Any

from combatkit.engine.sheets.sheet import FieldError, Record
from combatkit.engine.sheets.synonyms import is_nothing
from combatkit.engine.sheets.yaml_text import YamlError, read_yaml
from combatkit.messages import tr
from combatkit.prep.rosters import roster_limits as limits
from combatkit.prep.shapes import Shape, shapes_of
from combatkit.words import fold, nearest, quoted

_QUOTED = r'(?<!\w)(?:"(?:[^"]|"")*+"|“[^“”]*+”)'
_OPENING, _CLOSING, _SEPARATORS, _COLONS = "(（", ")）", ";,\n；，、", ":："
_MARKS = re.compile(f"{_QUOTED}|[{_OPENING}{_CLOSING}{_SEPARATORS}{_COLONS}]")
_NEEDS_QUOTES = re.compile(f'[{_OPENING}{_CLOSING}{_SEPARATORS}{_COLONS}"“”]|^[\\[{{]')
_FIGURE = re.compile(r"[+-]?d?[0-9]")
NO_ENTRIES = ("no", "non", "0", "false")
"""What a column of lists may say for none, besides the words that mean so anywhere."""
_MOST_WORDS_IN_A_LABEL = 4
_MOST_WORDS_IN_A_DETAIL = 20
_LETTERS_COMPARED = 100


def read_cell(shape: Shape, text: str) -> Any:
    """The data that a cell stands for. A cell that starts with [ or { is read as a header would be."""
    if not text.startswith(("[", "{")):
        return _read(shape, text)
    try:
        return read_yaml(text)
    except YamlError as error:
        raise FieldError(
            tr(
                "{cause} A name that starts with a bracket or a brace goes in double quotes",
                cause=error.cause,
            )
        ) from None


def write_cell(shape: Shape, value: Any) -> str:
    """The shortest layout that reads back as `value`."""
    for text in (_write(shape, value, careful) for careful in (False, True)):
        try:
            if (
                text
                and text.casefold() not in NO_ENTRIES
                and _as_text(read_cell(shape, text)) == _as_text(value)
            ):
                return text
        except FieldError:
            continue
    return json.dumps(value, ensure_ascii=False)


def cell_words(shape: Shape, value: Any) -> list[str]:
    """The entries of a cell for a reader, with no quotes."""
    return [
        re.sub(_QUOTED, lambda found: _unquoted(found[0]), each) for each in _entries(shape, value, False)
    ]


def _read(shape: Shape, text: str) -> Any:
    if not shape.nested:
        return _unquoted(text)
    parts = [part for part in _split(text) if not is_nothing(part)]
    if shape.kind == "record":
        return _details(shape.inner, parts, {})
    if shape.kind == "list":
        return [_listed(shape.inner, part) for part in parts]
    named = {}
    for name, details in (_name_and_details(shape.inner, part) for part in parts):
        if name in named:
            raise FieldError(tr("names {name} twice", name=quoted(name)))
        named[name] = _read(shape.inner, details or ("0" if shape.inner.kind == "number" else ""))
    return named


def _listed(shape: Shape, entry: str) -> Any:
    if not shape.nested:
        return _unquoted(entry)
    name, details = _bracketed(entry) or (entry, None)
    if shape.kind != "record" or "name" not in shapes_of(shape.inner):
        return _read(shape, details if details and not name else entry)
    if details is None and _unquoted(name) == name:
        _refuse_stray_detail(shape.inner, entry)
        if isinstance(own_shorthand := shape.inner.expand(entry), Mapping):
            return own_shorthand
    return _details(shape.inner, _split(details or ""), {"name": _unquoted(name)})


def _name_and_details(shape: Shape, entry: str) -> tuple[str, str]:
    """`bow (2)`, `bow: 2` or `bow 2`."""
    if found := _bracketed(entry):
        return _unquoted(found[0]), found[1]
    if _unquoted(entry) != entry:
        return _unquoted(entry), ""
    record = shape.inner if shape.kind == "record" else Record
    _refuse_stray_detail(record, entry)
    words = entry.split()
    starts = (
        n for n, word in enumerate(words) if n and (_FIGURE.match(fold(word)) or record.field_named(word))
    )
    start = next(starts, len(words))
    return " ".join(words[:start]), " ".join(words[start:])


def _refuse_stray_detail(record: type[Record], entry: str) -> None:
    words = entry.split()
    labelled = record.field_named(words[0]) and all(_FIGURE.match(fold(word)) for word in words[1:])
    if labelled or fold(entry) in _keywords(record) or entry.isdigit():
        raise FieldError(
            tr("{entry} needs a name before it, as in Name (detail, detail)", entry=quoted(entry))
        )


def _details(record: type[Record], parts: list[str], given: dict[str, Any]) -> dict[str, Any]:
    for part in parts:
        for field, value in _detail(record, part):
            if field in given:
                raise FieldError(
                    tr(
                        "{detail} gives the {field} a second time. Put its field's name first",
                        detail=quoted(part),
                        field=field,
                    )
                )
            given[field] = value
    return given


def _detail(record: type[Record], part: str) -> list[tuple[str, Any]]:
    """`level 2`, a flag's name, one of a field's own words, or else the value of the main field."""
    shapes, keywords, words = (
        shapes_of(record),
        _keywords(record),
        part.split(maxsplit=_MOST_WORDS_IN_A_DETAIL),
    )
    if fold(part) in keywords:
        return [keywords[fold(part)]]
    labels = [(" ".join(words[:n]), " ".join(words[n:])) for n in range(_MOST_WORDS_IN_A_LABEL, 0, -1)]
    for label, value in filter(None, (_bracketed(part), *labels)):
        if value and (field := record.field_named(label)):
            if shapes[field].kind != "flag" or not _FIGURE.match(value) or label != words[0]:
                return [(field, _read(shapes[field], value))]
            return [(field, True), *_detail(record, value)]
    if 1 < len(words) <= _MOST_WORDS_IN_A_DETAIL and _unquoted(part) == part:
        cuts = [(" ".join(words[:n]), " ".join(words[n:])) for n in range(1, len(words))]
        for keyword, rest in (*(cut[::-1] for cut in cuts), *cuts):
            if fold(keyword) in keywords:
                return [keywords[fold(keyword)], *_detail(record, rest)]
    if meant := _label_like(record, words[0][:_LETTERS_COMPARED]):
        hint = (
            tr("It needs a value after it.")
            if fold(meant) == fold(part)
            else tr("Did you mean {word}?", word=meant)
        )
        raise FieldError(tr("{detail} is not understood. {hint}", detail=quoted(part), hint=hint))
    main = _main_field(record)
    if main is None or (shapes[main].kind == "text" and _FIGURE.match(fold(part))):
        raise FieldError(tr("{detail} needs the name of its field before it", detail=quoted(part)))
    return [(main, _unquoted(part))]


@lru_cache(maxsize=1024)
def _label_like(record: type[Record], word: str) -> str | None:
    return nearest(word, (*record.spellings(), *_keywords(record)), cutoff=0.8)


@cache
def _keywords(record: type[Record]) -> dict[str, tuple[str, object]]:
    """The words that need no label, each with its field and value."""
    shapes = shapes_of(record)
    found: dict[str, tuple[str, object]] = {}
    for field, about in reversed(record.abouts().items()):
        spellings = {word: word for word in shapes[field].words} | dict(about.values)
        found |= {fold(spelling): (field, word) for spelling, word in spellings.items()}
        if shapes[field].kind == "flag":
            found |= {fold(spelling): (field, True) for spelling in (field, *about.also)}
    return found


@cache
def _main_field(record: type[Record]) -> str | None:
    shapes = {field: shape.kind for field, shape in shapes_of(record).items() if field != "name"}
    return next(
        (field for kind in ("dice", "text", "number") for field in shapes if shapes[field] == kind), None
    )


def _outer_marks(text: str) -> list[re.Match[str]]:
    """The separators, colons and brackets that lie inside no brackets or quotes."""
    marks, depth = [], 0
    for mark in _MARKS.finditer(text):
        depth -= mark[0] in _CLOSING
        if depth == 0 and len(mark[0]) == 1:
            marks.append(mark)
        depth += mark[0] in _OPENING
        if not 0 <= depth <= limits.CELL_NESTING:
            break
    if depth:
        raise FieldError(tr("the brackets in {text} do not pair up", text=quoted(text, 50)))
    return marks


def _split(text: str) -> list[str]:
    cuts = [-1, *(mark.start() for mark in _outer_marks(text) if mark[0] in _SEPARATORS), len(text)]
    return [part for n in range(1, len(cuts)) if (part := text[cuts[n - 1] + 1 : cuts[n]].strip())]


def _bracketed(entry: str) -> tuple[str, str] | None:
    """The two parts of `Name (details)` or of `Name: details`."""
    marks = _outer_marks(entry)
    if any(mark[0] in _CLOSING and mark.end() < len(entry) for mark in marks):
        raise FieldError(
            tr(
                "{entry} goes on after its brackets. Put ; between entries, and double quotes around "
                "a name that holds brackets",
                entry=quoted(entry),
            )
        )
    if marks and marks[-1][0] in _CLOSING and marks[-1].end() == len(entry):
        return entry[: marks[-2].start()].strip().rstrip(_COLONS), entry[marks[-2].end() : -1].strip()
    colon = next((mark for mark in marks if mark[0] in _COLONS), None)
    return (entry[: colon.start()].strip(), entry[colon.end() :].strip()) if colon else None


def _unquoted(text: str) -> str:
    return text[1:-1].replace('""', '"') if re.fullmatch(_QUOTED, text) else text


def _write(shape: Shape, value: Any, careful: bool) -> str:
    if shape.nested:
        return ("; " if shape.kind != "record" and shape.inner.nested else ", ").join(
            _entries(shape, value, careful)
        )
    text = str(value).lower() if shape.kind == "flag" else str(value)
    needs_quotes = _NEEDS_QUOTES.search(text) or (careful and shape.kind == "text")
    return '"' + text.replace('"', '""') + '"' if needs_quotes else text


def _entries(shape: Shape, value: Any, careful: bool) -> list[str]:
    if shape.kind == "record":
        return [_write_detail(shape.inner, field, each, careful) for field, each in value.items()]
    if shape.kind == "named":
        pairs = list(value.items())
    elif shape.inner.kind == "record" and all("name" in each for each in value):
        pairs = [(each["name"], {key: each[key] for key in each if key != "name"}) for each in value]
    else:
        texts = [_write(shape.inner, each, careful) for each in value]
        return [f"({text})" if shape.inner.nested else text for text in texts]
    written = [
        (_write(Shape("text"), name, careful), _write(shape.inner, each, careful)) for name, each in pairs
    ]
    return [f"{name} ({details})" if details else name for name, details in written]


def _write_detail(record: type[Record], field: str, value: Any, careful: bool) -> str:
    shape = shapes_of(record)[field]
    text = _write(shape, value, careful)
    if value is True:
        return field
    if shape.nested:
        return f"{field} ({text})" if len(value) != 1 or shape.kind != "list" else f"{field} {text}"
    if shape.kind == "flag" or careful:
        return f"{field}: {text}"
    return (
        text
        if shape.kind == "word" or (field == _main_field(record) and shape.kind != "number")
        else f"{field} {text}"
    )


def _as_text(value: Any) -> Any:
    if isinstance(value, Mapping):
        return [(key, _as_text(each)) for key, each in value.items()]
    if isinstance(value, list):
        return [_as_text(each) for each in value]
    return str(value).lower() if isinstance(value, bool) else str(value)

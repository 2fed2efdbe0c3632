"""Everything that a roster can be read from: files, pasted text, DataFrames, and Python's own data."""

import codecs
import json
import os
import re
import textwrap
from collections.abc import Mapping
from pathlib import Path, PurePath
from typing import Any, NamedTuple

from combatkit.engine.core.system import System
from combatkit.engine.sheets.yaml_text import YamlError, read_yaml
from combatkit.errors import InputError
from combatkit.messages import Text, later, msg, tr
from combatkit.prep.rosters import roster_limits as limits
from combatkit.prep.rosters.delimited import text_grid
from combatkit.prep.rosters.headings import CellGrid, grid_table, headings_in, heads_names
from combatkit.prep.rosters.nested_data import document_table, house_rules_apart
from combatkit.prep.rosters.source_table import SourceTable
from combatkit.prep.rosters.workbooks import workbook_grids
from combatkit.prep.saving import as_path
from combatkit.words import listed, nearest, quoted

_WORKBOOKS = (".xlsx", ".ods")
_KINDS = {".csv": "table", ".tsv": "table", ".yaml": "yaml", ".yml": "yaml", ".json": "json", ".txt": ""}
_SUFFIX = re.compile(r"\.[a-z]{3,4}", re.IGNORECASE)
_FENCE = re.compile(r"^[ \t]*```\w*[ \t]*(?=\r?$)", re.MULTILINE)
_JSON = re.compile(r'\s*[\[{][\[{\s]*"')
_YAML = re.compile(r"(?:\s*#.*\n)*+\s*(?:[\[{]|- |---|[^\t\n,;]*[:：](?:[ {｛]|\r?\n|$))")


class Source(NamedTuple):
    tables: list[SourceTable]
    rules: object = None
    """House rules that came with the sheets."""
    guessed_encoding: str = ""


def is_names(source: object) -> bool:
    """Whether this is text such as `ninja, 2 thugs`, and neither a file's name nor a pasted file."""
    return (
        isinstance(source, str) and not _is_pasted(source) and not _SUFFIX.fullmatch(PurePath(source).suffix)
    )


def is_file(source: object) -> bool:
    return isinstance(source, os.PathLike) or (isinstance(source, str) and not _is_pasted(source))


def read_source(system: System, source: object, encoding: str | None = None) -> Source:
    if is_file(source):
        return _file(system, as_path(source), encoding)
    if isinstance(source, str):
        if len(source) > limits.FILE_BYTES:
            raise _too_long(tr("The text"))
        return _text(system, textwrap.dedent(source), "", msg("The text"), tr("Fighter"))
    if isinstance(source, Mapping | list | tuple):
        return _document(system, source, "", getattr(source, "name", None) or tr("Fighter"))
    return Source([grid_table(system.sheet, _frame_grid(source))])


def _is_pasted(text: str) -> bool:
    return "\n" in text.strip() or (
        text.lstrip().startswith(("{", "[")) and text.rstrip().endswith(("}", "]"))
    )


def _frame_grid(source: Any) -> CellGrid:
    import pandas as pd

    if not isinstance(source, pd.DataFrame):
        raise InputError(
            tr(
                "A roster comes from a file, pasted text, a DataFrame or a dict of sheets by name, not "
                "{kind}.",
                kind=quoted(type(source).__name__),
            )
        )
    limits.check_extent(tr("The table"), *source.shape)
    frame = source
    has_names = any(map(heads_names, (*frame.columns, *frame.index.names)))
    if not has_names and frame.index.nlevels == 1 and not pd.api.types.is_numeric_dtype(frame.index):
        frame = frame.rename_axis("name")
    if levels := [level for level in frame.index.names if level is not None and level not in frame.columns]:
        frame = frame.reset_index(levels)
    rows = [list(frame.columns), *frame.astype(object).where(frame.notna(), None).to_numpy().tolist()]
    return CellGrid(msg("The table"), rows, labels=["", *source.index])


def _file(system: System, path: Path, encoding: str | None) -> Source:
    file, suffix = later(quoted, path.name), path.suffix.lower()
    if suffix not in (*_KINDS, *_WORKBOOKS):
        raise InputError(
            tr(
                "{file} is not a kind of file that holds a roster. Save it as {kinds}.",
                file=file,
                kinds=listed((".csv", ".tsv", *_WORKBOOKS, ".yaml", ".json"), "or"),
            )
        )
    data = _bytes(path)
    if suffix in _WORKBOOKS or data.startswith(b"PK\x03\x04"):
        return _workbook(system, data, file)
    text, guessed = _decoded(data, encoding, file)
    return _text(system, text, _KINDS[suffix], file, path.stem)._replace(guessed_encoding=guessed)


def _bytes(path: Path) -> bytes:
    try:
        if not path.is_file():
            meant = nearest(path.name, (each.name for each in path.parent.glob("*.*")))
            hint = (
                tr("Did you mean {word}?", word=meant)
                if meant
                else tr("It was looked for in {folder}.", folder=path.absolute().parent)
            )
            raise InputError(tr("There is no file {file}. {hint}", file=quoted(path), hint=hint))
        if path.stat().st_size > limits.FILE_BYTES:
            raise _too_long(quoted(path.name))
        return path.read_bytes()
    except OSError as error:
        raise InputError(
            tr("{file} cannot be read: {cause}.", file=quoted(path), cause=error.strerror)
        ) from None


def _too_long(file: Text) -> InputError:
    return InputError(tr("{file} is over {most} MB. Split it.", file=file, most=limits.FILE_BYTES // 10**6))


def _decoded(data: bytes, given: str | None, file: Text) -> tuple[str, str]:
    """The text, and its encoding if that was a guess."""
    from chardetng_py import detect  # type: ignore[import-untyped]

    # The library leaves UTF-16, which Excel saves as Unicode Text, to its caller.
    marked = json.detect_encoding(data)
    encoding = str(given or (detect(data, allow_utf8=True) if marked == "utf-8" else marked))
    try:
        # What Windows and browsers call Shift_JIS has letters, such as 髙 and ①, that Python's lacks.
        text = data.decode("cp932" if codecs.lookup(encoding).name == "shift_jis" else encoding)
    except (LookupError, ValueError):
        raise InputError(
            tr(
                "{file} cannot be read as {encoding}. Save it as UTF-8 (in Excel, “CSV UTF-8”) or as .xlsx, "
                'or name its encoding, as in encoding="cp1251".',
                file=file,
                encoding=quoted(encoding),
            )
        ) from None
    return text.removeprefix("\ufeff"), "" if given or encoding.lower().startswith("utf") else encoding


def _workbook(system: System, data: bytes, file: Text) -> Source:
    grids = workbook_grids(data, file) or [CellGrid(file, [])]
    found = [(grid, headings_in(system.sheet, grid.rows)) for grid in grids]
    whole = [grid for grid, headings in found if headings.named and headings.fields]
    chosen = whole or [max(found, key=lambda each: each[1].named + each[1].fields)[0]]
    limits.check_extent(file, sum(len(grid.rows) for grid in chosen))
    return Source([grid_table(system.sheet, grid) for grid in chosen])


def _text(system: System, text: str, kind: str, where: Text, name: str) -> Source:
    if text.count("\n") > limits.LINES:
        raise InputError(
            tr(
                "{file} has over {most:,} lines. Split it, or delete its empty rows.",
                file=where,
                most=limits.LINES,
            )
        )
    # Copied from a chat, it may come with its code fence. Empty lines keep the numbering.
    text = _FENCE.sub("", text) if text.lstrip().startswith("```") else text
    kind = kind or ("json" if _JSON.match(text) else "yaml" if _YAML.match(text) else "table")
    if kind == "table":
        return Source([grid_table(system.sheet, text_grid(system.sheet, text, where))])
    return _document(system, _json(text, where) if kind == "json" else _yaml(text, where), where, name)


def _document(system: System, document: object, where: Text, name: str) -> Source:
    sheets, rules = house_rules_apart(document)
    try:
        return Source([document_table(system, sheets, where, name)], rules)
    except RecursionError:
        raise _too_deep(where or tr("The roster")) from None


def _yaml(text: str, file: Text) -> object:
    limits.check_extent(file, len(re.findall(r"^[^\s#]", text, re.MULTILINE)))
    try:
        return read_yaml(text) or {}
    except YamlError as error:
        raise InputError(
            tr("{file}, line {line}: {cause}", file=file, line=error.line, cause=error.cause)
        ) from None


def _json(text: str, file: Text) -> object:
    def distinct(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
        found: dict[str, Any] = {}
        for key, value in pairs:
            if key in found:
                raise InputError(tr("{file}: {name} is given twice.", file=file, name=quoted(key)))
            found[key] = value
        return found

    try:
        return json.loads(text, object_pairs_hook=distinct, parse_int=str, strict=False)
    except json.JSONDecodeError as error:
        raise InputError(
            tr(
                "{file}, line {line}: this is not JSON ({cause}). "
                "JSON has no comments, and no comma after a last item.",
                file=file,
                line=error.lineno,
                cause=error.msg,
            )
        ) from None
    except RecursionError:
        raise _too_deep(file) from None


def _too_deep(file: Text) -> InputError:
    return InputError(tr("{file} is nested too deeply to be a roster.", file=file))

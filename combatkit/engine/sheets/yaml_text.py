"""YAML as headers and rosters use it: every scalar is text, no key repeats, and lines are remembered."""

import re
from collections.abc import Iterator
from typing import Any

import yaml

from combatkit.engine import limits
from combatkit.errors import InputError
from combatkit.messages import tr
from combatkit.words import quoted

_WIDE_PUNCTUATION = {
    "：": ": ",
    "，": ", ",
    "｛": "{",
    "｝": "}",
    "［": "[",
    "］": "]",
    "\u3000": " ",
    "\xa0": " ",
}
_QUOTED_OR_WIDE = re.compile(
    r"""(?<![^\s{\[,])(?:"(?:[^"\\\n]|\\.)*+"|'(?:[^'\n]|'')*+')|[""" + "".join(_WIDE_PUNCTUATION) + "]"
)
_NOTHING = {"", "~", "null", "Null", "NULL"}
# PyYAML has its quick parser only where it was built with libyaml.
_LOADER = getattr(yaml, "CBaseLoader", yaml.BaseLoader)


class Located(dict[str, Any]):
    """A mapping that knows the line of each key."""

    __slots__ = ("lines",)

    def __init__(self) -> None:
        self.lines: dict[str, int] = {}


class YamlError(InputError):
    def __init__(self, cause: str, line: int) -> None:
        super().__init__(cause, line)
        self.cause = cause
        self.line = line

    def __str__(self) -> str:
        return tr("Line {line}: {cause}", line=self.line, cause=self.cause)


def read_yaml(text: str) -> Any:
    """Nested `Located`, lists, text and None. Lines count from 1."""
    narrowed = text if text.isascii() else _QUOTED_OR_WIDE.sub(_narrowed, text)
    try:
        return _Builder(iter(_LOADER(narrowed).get_event, None)).document()
    except yaml.MarkedYAMLError as error:
        unclosed = "flow" in (error.context or "") or "quoted" in (error.context or "")
        mark = error.context_mark if unclosed or "key" in (error.context or "") else error.problem_mark
        line = mark.line + 1 if mark else 1
        if unclosed:
            raise YamlError(
                tr("a bracket, brace or quote is left open, or a comma is missing."), line
            ) from None
        if "\t" in "".join(text.split("\n")[line - 1 : line]):
            raise YamlError(tr("indent with spaces, not tabs."), line) from None
        cause = tr(
            "this cannot be read ({problem}). Write one fighter a line, as Name: sheet or "
            "Name: {{field: value}}, and put odd names in quotes.",
            problem=error.problem,
        )
        raise YamlError(cause, line) from None
    except (yaml.YAMLError, UnicodeError):
        odd = next((n for n, row in enumerate(text.split("\n"), 1) if not row.strip().isprintable()), 1)
        raise YamlError(tr("it holds a character that cannot be shown."), odd) from None


def write_yaml(data: object) -> str:
    """Text that `read_yaml` takes back, with each innermost group on one line."""
    return yaml.dump(
        data, Dumper=_Writer, sort_keys=False, allow_unicode=True, default_flow_style=None, width=10**9
    )


def line_of(data: object, path: tuple[str | int, ...], line: int) -> int:
    """The line of the deepest key on `path` that can be found, starting from `line`."""
    for part in path:
        if isinstance(data, Located) and isinstance(part, str) and part in data:
            line, data = data.lines[part], data[part]
        elif isinstance(data, list) and isinstance(part, int) and part < len(data):
            data = data[part]
            line = min(data.lines.values(), default=line) if isinstance(data, Located) else line
        else:
            break
    return line


def _narrowed(match: re.Match[str]) -> str:
    return _WIDE_PUNCTUATION.get(match[0], match[0])


class _Writer(yaml.SafeDumper):
    def ignore_aliases(self, data: object) -> bool:
        return True

    def represent_text(self, text: str) -> yaml.ScalarNode:
        # One line a value, so that no note can pass for the --- that ends a header.
        fragile = not text.isprintable() or any(mark in text for mark in (*_WIDE_PUNCTUATION, '"', "'"))
        return self.represent_scalar("tag:yaml.org,2002:str", text, style='"' if fragile else None)


_Writer.add_representer(str, _Writer.represent_text)
_Writer.add_multi_representer(dict, _Writer.represent_dict)


class _Builder:
    def __init__(self, events: Iterator[Any]) -> None:
        self._events = events
        self._anchors: dict[str, tuple[Any, int]] = {}
        self._values = 0
        self._aliased = 0

    def document(self) -> Any:
        starts = (event for event in self._events if isinstance(event, yaml.NodeEvent))
        first = next(starts, None)
        value = None if first is None else self._value(first, 0)
        if second := next(starts, None):
            raise self._refusal(tr("a second YAML document starts here."), second)
        return value

    def _value(self, event: Any, depth: int) -> Any:
        if depth > limits.YAML_NESTING:
            raise self._refusal(tr("this is nested more than {most} deep.", most=limits.YAML_NESTING), event)
        kind = type(event)
        if kind is yaml.AliasEvent:
            return self._alias(event)
        if event.tag:
            raise self._refusal(tr("a value that starts with ! needs quotes."), event)
        before = self._values
        self._values += 1
        value: Any
        if kind is yaml.ScalarEvent:
            value = None if event.value in _NOTHING and not event.style else event.value
        elif kind is yaml.SequenceStartEvent:
            value = self._sequence(depth)
        else:
            value = self._mapping(depth)
        if event.anchor:
            self._anchors[event.anchor] = value, self._values - before
        return value

    def _alias(self, event: Any) -> Any:
        if event.anchor not in self._anchors:
            raise self._refusal(tr("a value that starts with * needs quotes, or an anchor above it."), event)
        value, size = self._anchors[event.anchor]
        self._values += size
        self._aliased += size
        if self._aliased > limits.YAML_ALIASED_VALUES:
            raise self._refusal(
                tr("aliases repeat more than {most:,} values.", most=limits.YAML_ALIASED_VALUES), event
            )
        return value

    def _mapping(self, depth: int) -> Located:
        mapping = Located()
        for key in self._events:
            if (kind := type(key)) is yaml.MappingEndEvent:
                break
            if kind is not yaml.ScalarEvent or key.tag or key.anchor:
                raise self._refusal(
                    tr("a name that starts with a bracket, a brace, *, & or ! needs quotes."), key
                )
            if key.value in mapping:
                raise self._refusal(tr("{name} is given twice.", name=quoted(key.value)), key)
            mapping.lines[key.value] = key.start_mark.line + 1
            mapping[key.value] = self._value(next(self._events), depth + 1)
        return mapping

    def _sequence(self, depth: int) -> list[Any]:
        items = []
        while not isinstance(event := next(self._events), yaml.SequenceEndEvent):
            items.append(self._value(event, depth + 1))
        return items

    def _refusal(self, cause: str, event: Any) -> YamlError:
        return YamlError(cause, event.start_mark.line + 1)

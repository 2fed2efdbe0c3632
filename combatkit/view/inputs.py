"""The inputs of a calculator. Each reads a value from Python or from the browser, and draws its field."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any

from combatkit import messages
from combatkit.errors import InputError
from combatkit.messages import tr, tr_in
from combatkit.view.cells import cell_text
from combatkit.view.markup import Child, Html, join
from combatkit.view.parts import (
    Options,
    number_field,
    segmented,
    select_field,
    text_field,
    toggle_field,
)
from combatkit.words import fold, quoted, suggest

MOST_TEXT = 500
_MOST_SEGMENTS = 4
_MOST_SEGMENT_LETTERS = 36


@dataclass(frozen=True)
class Input:
    key: str
    label: messages.Text
    # A hidden input has no field: it is set by clicks on the calculator's drawing.
    hidden: bool = field(default=False, kw_only=True)

    @property
    def initial(self) -> Any:
        raise NotImplementedError

    def read(self, given: object) -> Any:
        """The value that `given` stands for, or a refusal."""
        raise NotImplementedError

    def draw(self, value: Any) -> Html:
        raise NotImplementedError

    def describe(self, value: Any) -> str:
        return cell_text(value)


@dataclass(frozen=True)
class Number(Input):
    default: int = 0
    least: int = 0
    most: int = 99

    @property
    def initial(self) -> int:
        return self.default

    def read(self, given: object) -> int:
        text = fold(str(given))
        if not re.fullmatch(r"[+-]?[0-9]{1,18}", text) or not self.least <= int(text) <= self.most:
            raise InputError(
                tr(
                    "{label} must be a whole number from {least} to {most}, not {given}.",
                    label=self.label,
                    least=cell_text(self.least),
                    most=cell_text(self.most),
                    given=quoted(given),
                )
            )
        return int(text)

    def draw(self, value: int) -> Html:
        return number_field(self.label, self.key, value, self.least, self.most, do="set")


@dataclass(frozen=True)
class Toggle(Input):
    default: bool = False

    @property
    def initial(self) -> bool:
        return self.default

    def read(self, given: object) -> bool:
        word = fold(str(given))
        if word not in ("true", "false"):
            raise InputError(
                tr("{label} must be True or False, not {given}.", label=self.label, given=quoted(given))
            )
        return word == "true"

    def draw(self, value: bool) -> Html:
        return toggle_field(self.label, self.key, value, do="set")


@dataclass(frozen=True)
class Text(Input):
    default: str = ""

    @property
    def initial(self) -> str:
        return self.default

    def read(self, given: object) -> str:
        if len(str(given)) > MOST_TEXT:
            raise InputError(
                tr("{label} can hold at most {most} characters.", label=self.label, most=MOST_TEXT)
            )
        return str(given)

    def draw(self, value: str) -> Html:
        return text_field(self.label, self.key, value, do="set", data_live=True)


@dataclass(frozen=True)
class _Choice(Input):
    options: Options
    """Values alone are shown as terms."""

    @property
    def labels(self) -> Mapping[Any, Child]:
        if isinstance(self.options, Mapping):
            return self.options
        return {option: messages.term(str(option)) for option in self.options}

    def option(self, given: object) -> Any:
        """The option whose value or label this is."""
        wanted, options = fold(str(given)), self.labels
        by_label = {fold(self.label_of(option)): option for option in options}
        known = by_label | {fold(str(option)): option for option in options}
        if wanted not in known:
            hint = suggest(str(given), map(str, options))
            raise InputError(
                tr("{label} has no option {given}. {hint}", label=self.label, given=quoted(given), hint=hint)
            )
        return known[wanted]

    def label_of(self, option: object) -> str:
        return join(self.labels[option]).striptags()


@dataclass(frozen=True)
class Select(_Choice):
    """One of the options; by default the first."""

    default: Any = None

    @property
    def initial(self) -> Any:
        return next(iter(self.options)) if self.default is None else self.default

    def read(self, given: object) -> Any:
        return self.option(given)

    def draw(self, value: Any) -> Html:
        labels = {option: self.label_of(option) for option in self.options}
        if len(labels) <= _MOST_SEGMENTS and len("".join(labels.values())) <= _MOST_SEGMENT_LETTERS:
            return segmented(self.label, self.key, self.labels, value, do="set")
        return select_field(self.label, self.key, labels, value, do="set")

    def describe(self, value: Any) -> str:
        return self.label_of(value)


@dataclass(frozen=True)
class Many(_Choice):
    """Any of the options, as a frozenset."""

    default: Iterable[Any] = ()

    @property
    def initial(self) -> frozenset[Any]:
        return frozenset(self.default)

    def read(self, given: object) -> frozenset[Any]:
        if isinstance(given, str):
            given = [word for word in given.split(",") if word.strip()]
        return frozenset(map(self.option, given if isinstance(given, Iterable) else [given]))

    def draw(self, value: frozenset[Any]) -> Html:
        return segmented(self.label, self.key, self.labels, value, do="toggle")

    def describe(self, value: frozenset[Any]) -> str:
        chosen = (self.label_of(option) for option in self.options if option in value)
        return ", ".join(chosen) or tr_in("term", "none")

"""A live table: a few declared inputs, and rows worked out from them."""

from collections.abc import Callable, Mapping
from typing import TYPE_CHECKING, Any, Self

from combatkit import messages
from combatkit.errors import InputError
from combatkit.messages import ENGLISH, Message, tr, using
from combatkit.view.cells import Chance, Rows, adds_to, cell_text
from combatkit.view.inputs import Input, Many, Number, Select, Text, Toggle
from combatkit.view.markup import Html, h
from combatkit.view.parts import button, chip, data_table, frame, rule_link
from combatkit.view.screen import Fields, Screen
from combatkit.view.static import static_frame, static_muted, static_table, text_table
from combatkit.words import quoted, suggest

if TYPE_CHECKING:
    import pandas as pd

__all__ = ["Calculator", "Chance", "Input", "Many", "Number", "Rows", "Select", "Text", "Toggle"]


class Calculator(Screen):
    """Subclasses declare the attributes below and give `rows`; they may override `draw` and `summary`."""

    name: str = ""
    title: messages.Text = ""
    original: str | None = None
    about: messages.Text = ""
    rules: tuple[str, ...] = ()
    inputs: tuple[Input, ...] = ()

    draw_rule: Callable[[str], Html] | None = None
    """Set by whoever knows the rulebook, so that the ids in `rules` open in place."""
    _open_rule: str | None = None

    def __init__(self, **values: object) -> None:
        self.values: dict[str, Any] = self._defaults()
        if values:
            self.set(**values)

    def rows(self) -> Rows:
        """The table for `self.values`. An `InputError` from here refuses those values."""
        raise NotImplementedError

    def draw(self) -> Html:
        """The live form below its inputs."""
        return data_table(self.rows())

    def summary(self) -> messages.Text:
        """The result in a sentence."""
        return ""

    def set(self, /, **values: object) -> Self:
        """Change some inputs. If any is refused, none changes."""
        before = self.values
        self.values = before | {key: self._input(key).read(value) for key, value in values.items()}
        try:
            self.rows()
        except BaseException:
            self.values = before
            raise
        self.error = None
        self.changed()
        return self

    @property
    def table(self) -> "pd.DataFrame":
        import pandas as pd

        # Code reads a DataFrame, so it is the same in every language.
        with using(ENGLISH):
            return pd.DataFrame([_plain(row) for row in self.rows()])

    def do_set(self, value: str, fields: Fields) -> None:
        key, _, given = value.partition(":")
        self.set(**{key: given})

    def do_toggle(self, value: str, fields: Fields) -> None:
        key, _, given = value.partition(":")
        if isinstance(many := self._input(key), Many):
            self.set(**{key: self.values[key] ^ {many.option(given)}})

    def do_rule(self, value: str, fields: Fields) -> None:
        self._open_rule = value if value in self.rules and value != self._open_rule else None

    def do_reset(self, value: str, fields: Fields) -> None:
        self.values = self._defaults()

    def html(self) -> Html:
        shown = [each.draw(self.values[each.key]) for each in self.inputs if not each.hidden]
        summary = self.summary()
        reset = button(tr("Reset"), "reset", kind="quiet", disabled=self.values == self._defaults())
        return frame(
            self.title,
            self.draw_rule(self._open_rule) if self.draw_rule and self._open_rule else None,
            h("div.ck-fields", shown) if shown else None,
            self.alert(),
            h("div.ck-summary", summary, data_announce=True) if summary else None,
            self.draw(),
            original=self.original,
            subtitle=self.about,
            tools=[*map(rule_link if self.draw_rule else chip, self.rules), reset if self.inputs else None],
        )

    def static_html(self) -> Html:
        settings = self._settings()
        return static_frame(
            self.title,
            static_muted(settings) if settings else None,
            self.summary(),
            static_table(self.rows()),
            original=self.original,
            subtitle=self._about(),
        )

    def text(self) -> str:
        title = f"{self.title} ({self.original})" if adds_to(self.title, self.original) else self.title
        summary = _plain_cell(self.summary())
        lines = [title, self._about(), self._settings(), summary, text_table(self.rows())]
        return "\n".join(str(line) for line in lines if line)

    def _about(self) -> str:
        return f"{self.about} ({', '.join(self.rules)})".strip() if self.rules else str(self.about)

    def _settings(self) -> str:
        return " · ".join(f"{each.label}: {each.describe(self.values[each.key])}" for each in self.inputs)

    def _defaults(self) -> dict[str, Any]:
        return {each.key: each.initial for each in self.inputs}

    def _input(self, key: str) -> Input:
        by_key = {each.key: each for each in self.inputs}
        if key not in by_key:
            hint = suggest(key, by_key)
            raise InputError(
                tr("{title} has no input {key}. {hint}", title=self.title, key=quoted(key), hint=hint)
            )
        return by_key[key]


def _plain(row: Mapping[Any, object]) -> dict[object, object]:
    return {_plain_cell(column): _plain_cell(cell) for column, cell in row.items()}


def _plain_cell(cell: object) -> object:
    if isinstance(cell, Html | Message):
        return cell_text(cell)
    return float(cell) if isinstance(cell, Chance) else cell

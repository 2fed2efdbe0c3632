"""Filling in the game's blank figures on a form, and the `rules:` block that results (S6)."""

from dataclasses import dataclass
from typing import Any

from combatkit.engine import YamlError, read_yaml, write_yaml
from combatkit.errors import InputError
from combatkit.messages import later, msg, msg_in, tr, tr_in
from combatkit.messages import term as tr_term
from combatkit.systems.shinobi import rulebook
from combatkit.systems.shinobi.rules.damage import figure
from combatkit.systems.shinobi.rules.ranks import COLUMNS, KINDS, RANKS, Column, HouseRules, Kind, Rank
from combatkit.systems.shinobi.sheet import Technique
from combatkit.systems.shinobi.ui.drawings import seal
from combatkit.view.calculator import Calculator, Input, Rows, Select, Text
from combatkit.view.cells import heading_of
from combatkit.view.markup import Child, Html, h
from combatkit.view.parts import badges, code_block, data_table, row
from combatkit.view.screen import Fields
from combatkit.words import signed

_EVERY_KIND = "all"


@dataclass(frozen=True)
class _RulesInput(Input):
    """House rules, as a mapping or as they would follow `rules:` in a header."""

    @property
    def initial(self) -> HouseRules:
        return HouseRules()

    def read(self, given: object) -> HouseRules:
        try:
            typed = Text(self.key, self.label).read(given) if isinstance(given, str) else None
            return HouseRules.read(given if typed is None else read_yaml(typed))
        except YamlError as error:
            raise InputError(f"{self.label}: {error.cause}") from None

    def describe(self, value: HouseRules) -> str:
        return str(value.plain()).replace("'", "") if value.plain() else tr_in("term", "none")


HOUSE_RULES = _RulesInput("rules", msg("House rules"), hidden=True)


def _with(data: dict[str, Any], path: list[str], value: str) -> dict[str, Any]:
    """`data` with the value at `path`, and without any branch that is left empty."""
    key, *rest = path
    changed = data | {key: _with(data.get(key, {}), rest, value) if rest else value}
    return {name: each for name, each in changed.items() if each not in ("", {})}


class Fillable(Calculator):
    """A table that works from the user's own figures, where they have given any."""

    @property
    def house(self) -> HouseRules:
        rules: HouseRules = self.values[HOUSE_RULES.key]
        return rules

    def do_fill(self, value: str, fields: Fields) -> None:
        path, _, typed = value.partition(":")
        self.set(rules=_with(self.house.plain(), path.split("."), typed.strip()))

    def blanks(self, kind: Kind | None = None) -> Child:
        rows = [
            {"rank": seal(rank), msg("bonus"): signed(RANKS[rank].bonus)}
            | {column: self._box(kind, rank, column) for column in columns_for(kind)}
            for rank in RANKS
        ]
        wound = self._input_box(["light_wound"], tr("Light wound"), HouseRules().light_wound)
        given = self.house.plain()
        paste = (
            tr("Paste this at the top of a fight's header:")
            if given
            else tr("Fill one in to get a rules: block.")
        )
        return (
            h("div.shinobi-blanks", data_table(rows)),
            row(
                h("label.shinobi-blanks", tr("Light wound"), " ", wound),
                h("span.shinobi-small", tr("The grey figures in dashed boxes are ours.")),
                badges((rulebook.COSTS, rulebook.DAMAGE, rulebook.LIGHT_WOUND)),
            ),
            h("div.shinobi-small", paste),
            code_block(write_yaml({"rules": given}).strip()) if given else None,
        )

    def folded_blanks(self) -> Html:
        return h(
            "details",
            h("summary", tr("Use your own figures")),
            h("div.ck-stack", self.blanks()),
            data_key="own",
        )

    def _box(self, kind: Kind | None, rank: Rank, column: Column) -> Html:
        path = ["ranks", *([kind] if kind else []), rank, column]
        shown = figure(self.house, sample(rank, kind=kind or "ninjutsu"), column).value
        return self._input_box(path, tr("Rank {rank} {figure}", rank=rank, figure=heading_of(column)), shown)

    def _input_box(self, path: list[str], label: str, fallback: int) -> Html:
        given: Any = self.house.plain()
        for key in path:
            given = given.get(key, {})
        return h(
            "input.ck-input",
            type="text",
            inputmode="numeric",
            autocomplete="off",
            value="" if given == {} else given,
            placeholder=fallback,
            aria_label=label,
            data_do="fill",
            data_value=".".join(path),
            data_key=".".join(path),
        )


def sample(rank: Rank, element: str | None = None, name: str = "", kind: Kind = "ninjutsu") -> Technique:
    """A technique with nothing of its own."""
    return Technique(name=name or rank, rank=rank, element=element, kind=kind)


def columns_for(kind: Kind | None) -> tuple[Column, ...]:
    return ("cost",) if kind == "genjutsu" else COLUMNS


class Ranks(Fillable):
    name = "ranks"
    title = msg("The ranks, and their blanks")
    original = "ранги"
    about = msg("The game gives each rank's bonus, and leaves its cost and damage blank. Fill in your own.")
    rules = ("S6", "S7")
    inputs = (
        Select(
            "kind",
            msg("Kind"),
            {
                _EVERY_KIND: msg_in("kinds of technique", "all"),
                **{kind: later(tr_term, kind) for kind in KINDS},
            },
        ),
        HOUSE_RULES,
    )

    @property
    def _kind(self) -> Kind | None:
        return None if self.values["kind"] == _EVERY_KIND else self.values["kind"]

    def rows(self) -> Rows:
        rows = []
        for rank in RANKS:
            technique = sample(rank, kind=self._kind or "ninjutsu")
            figures = {column: figure(self.house, technique, column) for column in columns_for(self._kind)}
            ours = ", ".join(heading_of(column) for column, each in figures.items() if each.cites)
            values: dict[object, object] = {column: each.value for column, each in figures.items()}
            rows.append({"rank": rank, msg("bonus"): RANKS[rank].bonus, **values, msg("stand-ins"): ours})
        return rows

    def draw(self) -> Html:
        return h("div.ck-stack", self.blanks(self._kind))

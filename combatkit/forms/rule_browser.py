"""The rulebook: every system, one system, or the rules that a search finds."""

from typing import TYPE_CHECKING

from combatkit import systems
from combatkit.analysis.tactics.plan_words import sensible_words
from combatkit.engine.book.lookup import LONGEST_QUERY, SearchHit, look_up
from combatkit.engine.book.reference import COMMON_RULES, TABLE_RULES, field_rows, move_rows
from combatkit.engine.book.rulebook import Rule, Statement
from combatkit.engine.core.system import System
from combatkit.forms.rule_view import (
    KINDS,
    draw_rule,
    how_to_change,
    kind_label,
    rule_lines,
    static_rule,
    with_rules,
)
from combatkit.forms.table_words import table_words
from combatkit.messages import ENGLISH, Text, msg, msg_in, term, tr, using
from combatkit.view.calculator import Calculator
from combatkit.view.cells import Rows, columns_of, heading_of
from combatkit.view.markup import Child, Html, h
from combatkit.view.parts import (
    badge,
    button,
    chip,
    code_block,
    data_table,
    frame,
    note,
    row,
    section,
    select_field,
    tabs,
    text_field,
)
from combatkit.view.parts import term as term_beside
from combatkit.view.screen import Fields, Screen
from combatkit.view.static import static_frame, static_table, text_table
from combatkit.words import listed, quoted

if TYPE_CHECKING:
    import pandas as pd

_PAGES = {"rules": msg("Rules"), "sheet": msg("Sheet"), "script": msg("Moves"), "house": msg("House rules")}
_FIELDS_SHOWN = 4


class RulebookForm(Screen):
    def __init__(self, system: System | None = None, query: str = "", in_notebook: bool = True) -> None:
        """Outside a notebook it keeps to the one system, and shows no code."""
        self._in_notebook = in_notebook
        self.system = system
        self.query = query
        self._page = "rules"
        self._open: tuple[str, Calculator] | None = None
        """The table that is open, under which rule's key."""

    @property
    def hits(self) -> list[SearchHit]:
        if self.query.strip():
            return look_up([self.system] if self.system else _every_system(), self.query, table_words)
        return [SearchHit(self.system, list(self.system.rulebook))] if self.system else []

    @property
    def found(self) -> list[tuple[System, Rule]]:
        """The rules on show."""
        return [(hit.system, rule) for hit in self.hits for rule in hit.rules]

    @property
    def table(self) -> "pd.DataFrame":
        """One row a statement, or one a system where none is chosen."""
        import pandas as pd

        statements = [
            {
                "system": system.name,
                "rule": rule.id,
                "title": str(rule.title),
                "kind": _english_kind(statement),
            }
            | {"text": statement.text, "to change": how_to_change(statement)}
            for system, rule in self.found
            for statement in rule.statements
        ]
        return pd.DataFrame(_system_rows() if self._is_index else statements)

    def do_system(self, value: str, fields: Fields) -> None:
        name = value.removeprefix("system:")
        self.system, self._open, self._page = systems.find(name) if name else None, None, "rules"

    def do_search(self, value: str, fields: Fields) -> None:
        self.query, self._page = value.removeprefix("query:")[:LONGEST_QUERY], "rules"

    def do_page(self, value: str, fields: Fields) -> None:
        self._page = value if value in _PAGES else "rules"

    def do_table(self, value: str, fields: Fields) -> None:
        was_open = self._open is not None and self._open[0] == value
        tables = {_table_key(s, rule, t): (s, t) for s, rule in self.found for t in _tables_of(s, rule)}
        self._open = None
        if value in tables and not was_open:
            system, table = tables[value]
            self._open = value, with_rules(table(), system.rulebook)

    def html(self) -> Html:
        choices = {"": tr("All systems")} | {name: name for name in systems.names()}
        picker = select_field(
            tr("System"), "system", choices, self.system.name if self.system else "", "system"
        )
        search = row(
            picker if self._in_notebook or self.system is None else None,
            text_field(tr("Find a rule, in any language"), "query", self.query, "search", data_live=True),
        )
        pages = tabs(_PAGES, self._page, "page") if self.system else None
        return frame(self._title, search, pages, self._body(), subtitle=self._credit)

    def static_html(self) -> Html:
        if self._is_index:
            return static_frame(self._title, static_table(_system_rows()), _HOW_TO_ASK)
        rules = [static_rule(rule, self._home(system)) for system, rule in self.found]
        tables = [h("details", h("summary", title), static_table(rows)) for title, rows in self._appendix()]
        return static_frame(
            self._title, self._summary, *rules, *self._field_lines(), *tables, subtitle=self._credit
        )

    def text(self) -> str:
        if self._is_index:
            return f"{text_table(_system_rows())}\n\n{_HOW_TO_ASK}"
        rules = ["\n".join(rule_lines(rule, self._home(system))) for system, rule in self.found]
        tables = [f"{title}\n{text_table(rows)}" for title, rows in self._appendix()]
        return "\n\n".join(
            part for part in (self._title, self._summary, *rules, *self._field_lines(), *tables) if part
        )

    @property
    def _is_index(self) -> bool:
        return self.system is None and not self.query.strip()

    @property
    def _title(self) -> str:
        return f"{self.system.name}: {self.system.title}" if self.system else tr("The rulebook")

    @property
    def _credit(self) -> str:
        credit = f"{self.system.credit}. " if self.system and self.system.credit else ""
        return credit + tr("The wording is unofficial and model-made.")

    @property
    def _summary(self) -> str:
        return str(self.system.summary) if self.system and not self.query.strip() else ""

    def _home(self, system: System) -> str:
        return "" if self.system else system.name

    def _field_lines(self) -> list[str]:
        """What the search found among the fields of a sheet and the house rules."""
        return [
            f"{self._home(hit.system)} {word.field}: {word.meaning}".strip()
            for hit in self.hits
            for word in hit.fields[:_FIELDS_SHOWN]
        ]

    def _appendix(self) -> list[tuple[Text, Rows]]:
        system = self.system
        if system is None or self.query.strip():
            return []
        tables = [
            {msg("what to type"): f"%rules {system.name} {t.name}", msg("table"): t.title}
            for t in system.tables
        ]
        parts: list[tuple[Text, Rows]] = [
            (_PAGES["sheet"], field_rows(system.sheet)),
            (_PAGES["script"], move_rows(system)),
            (_PAGES["house"], field_rows(system.house_rules)),
            (msg("Live tables"), tables),
        ]
        return [(title, rows) for title, rows in parts if rows]

    def _body(self) -> Child:
        system = self.system
        if self._is_index:
            cards = h("div.ck-columns", [_system_card(each) for each in _every_system()])
            common = COMMON_RULES if self._in_notebook else TABLE_RULES
            return cards, section(tr("In every system"), [h("div", rule) for rule in common])
        if system and self._page == "sheet":
            bundled = tr("Ready-made sheets: {names}", names=", ".join(system.bundled))
            return _reference(field_rows(system.sheet)), note(bundled) if system.bundled else None
        if system and self._page == "house":
            hint = (
                h("div", tr("Set these on a header line that starts with rules:"))
                if self._in_notebook
                else None
            )
            return hint, _reference(field_rows(system.house_rules))
        if system and self._page == "script":
            starter = section(
                tr("A cell to start from"), code_block(f"%%fight {system.name}\n{system.starter}")
            )
            return (
                _reference(move_rows(system) if self._in_notebook else _move_rows(system)),
                section(tr("Rolls"), listed(map(term, system.rolls))),
                section(tr("Sensible tactics"), sensible_words(system)),
                section(tr("Plain tactics"), system.tactics),
                starter if self._in_notebook else None,
            )
        return self._rules()

    def _rules(self) -> Child:
        found, fields = self.found, self._field_lines()
        if not found and not fields:
            return note(tr("No rule mentions {words}.", words=quoted(self.query)), data_announce=True)
        key = h(
            "div.ck-muted",
            [(badge(kind, KINDS[kind]), f" {KINDS[kind]} ") for kind in ("ruling", "stand-in")],
        )
        intro = (h("div.ck-summary", self._summary), key) if self._summary else None
        on_a_sheet = section(tr("On a sheet, or among the house rules"), [h("div", line) for line in fields])
        return intro, [self._rule(system, rule) for system, rule in found], on_a_sheet if fields else None

    def _rule(self, system: System, rule: Rule) -> Child:
        keys = {_table_key(system, rule, table): table for table in _tables_of(system, rule)}
        open_key, table = self._open or ("", None)
        tools = [button(each.title, "table", key, pressed=key == open_key) for key, each in keys.items()]
        home = None if self.system else chip(system.name)
        drawn = draw_rule(rule, [tools, home], data_key=f"{system.name} {rule.id}")
        return drawn, self.embed("table", table) if table and open_key in keys else None


_HOW_TO_ASK = msg("%rules SYSTEM opens a rulebook, and %rules WORD finds a rule in any of them.")
_HEADINGS = (
    msg_in("term", "system"),
    msg_in("term", "what"),
    msg_in("term", "game"),
    msg_in("term", "tables"),
)
"""The columns of the list of systems, declared for translation."""


def _english_kind(statement: Statement) -> str:
    with using(ENGLISH):
        return kind_label(statement)


def _move_rows(system: System) -> Rows:
    """For those who click their moves, and have no use for a line's shape."""
    return [
        {msg("move"): term_beside(verb.word, verb.original), "when": verb.when, "rule": verb.rule}
        for verb in system.verbs
        if not verb.gm
    ]


def _reference(rows: Rows) -> Html:
    """A table of sentences, whose rows stack on a phone."""
    last = heading_of(columns_of(rows)[-1]) if rows else ""
    return h("div.ck-reference", data_table(rows), style=f'--ck-last-heading:"{last}"')


def _every_system() -> list[System]:
    return [systems.find(name) for name in systems.names()]


def _system_rows() -> Rows:
    return [
        {
            "system": s.name,
            "what": str(s.title),
            "game": str(s.credit),
            "tables": ", ".join(t.name for t in s.tables),
        }
        for s in _every_system()
    ]


def _system_card(system: System) -> Html:
    return h(
        "div.ck-card.ck-section",
        row(button(system.name, "system", system.name, kind="primary"), h("b", system.title)),
        h("div", system.summary),
        h("div.ck-muted", system.credit),
    )


def _tables_of(system: System, rule: Rule) -> list[type[Calculator]]:
    return [table for table in system.tables if table.name in rule.tables]


def _table_key(system: System, rule: Rule, table: type[Calculator]) -> str:
    return f"{system.name} {rule.id} {table.name}"

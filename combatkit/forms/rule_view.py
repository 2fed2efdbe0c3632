"""One rule, drawn with the kind of each statement."""

from functools import partial

from combatkit.engine.book.rulebook import Rule, Rulebook, Statement
from combatkit.messages import msg, tr
from combatkit.view.calculator import Calculator
from combatkit.view.cells import adds_to
from combatkit.view.markup import Child, Html, h, join
from combatkit.view.parts import badge, button, chip, term
from combatkit.view.static import static_muted

KINDS = {
    "written": msg("The game's own text says this."),
    "ruling": msg("The text is silent or can be read two ways, and this is our choice."),
    "stand-in": msg("The text needs a figure here and gives none, so this one is ours."),
}
_KIND_LABELS = {"written": msg("as written"), "ruling": msg("ruling"), "stand-in": msg("stand-in")}


def kind_label(statement: Statement) -> str:
    return str(_KIND_LABELS[statement.kind])


def how_to_change(statement: Statement) -> str:
    return str(
        statement.replace
        or (statement.switch and tr("Switch: {switch}, under rules.", switch=statement.switch))
    )


def draw_rule(rule: Rule, tools: Child = None, **attributes: object) -> Html:
    statements = [
        h(
            "li",
            h("span.ck-muted.ck-kind", kind_label(statement))
            if statement.kind == "written"
            else h("span.ck-kind", badge(statement.kind, KINDS[statement.kind])),
            h("span", statement.text, " ", h("span.ck-muted", how_to_change(statement))),
        )
        for statement in rule.statements
    ]
    title = h("b", term(rule.title, rule.original), role="heading", aria_level=4)
    head = h("div.ck-row", chip(rule.id, tone="accent"), title, h("div.ck-tools", tools) if tools else None)
    return h("div.ck-rule", head, h("ul", statements), **attributes)


def opened_rule(rulebook: Rulebook, rule_id: str) -> Html:
    """A rule opened in place, in a screen that has `do_rule`."""
    return draw_rule(rulebook[rule_id], button(tr("Close"), "rule", "", kind="quiet"), data_announce=True)


def with_rules(table: Calculator, rulebook: Rulebook) -> Calculator:
    table.draw_rule = partial(opened_rule, rulebook)
    return table


def static_rule(rule: Rule, home: str = "") -> Html:
    """`home` names the rule's system, where that is not plain."""
    statements = [
        h("div", static_muted(f"{kind_label(each)}: "), each.text, " ", static_muted(how_to_change(each)))
        for each in rule.statements
    ]
    return join(h("b", _heading(rule, home)), statements)


def rule_lines(rule: Rule, home: str = "") -> list[str]:
    statements = (f"  [{kind_label(s)}] {s.text} {how_to_change(s)}".rstrip() for s in rule.statements)
    return [_heading(rule, home), *statements]


def _heading(rule: Rule, home: str) -> str:
    return f"{home} {rule.id} {rule.title}".strip() + (
        f" ({rule.original})" if adds_to(rule.title, rule.original) else ""
    )

"""The design kit for live forms. Its CSS is in widgets/kit*.css."""

from combatkit.view.cells import Chance, Rows
from combatkit.view.parts.controls import (
    Options,
    button,
    number_field,
    rule_link,
    segmented,
    select_field,
    tabs,
    text_field,
    toggle_field,
)
from combatkit.view.parts.dice import die
from combatkit.view.parts.figures import chance_bar, data_table, meter, outcome_bar, outcome_tag, pips
from combatkit.view.parts.layout import badge, chip, code_block, frame, note, row, section, term

__all__ = [
    "Chance",
    "Options",
    "Rows",
    "badge",
    "button",
    "chance_bar",
    "chip",
    "code_block",
    "data_table",
    "die",
    "frame",
    "meter",
    "note",
    "number_field",
    "outcome_bar",
    "outcome_tag",
    "pips",
    "row",
    "rule_link",
    "section",
    "segmented",
    "select_field",
    "tabs",
    "term",
    "text_field",
    "toggle_field",
]

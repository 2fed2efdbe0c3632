"""The design kit for live forms. Its CSS is in widgets/kit*.css."""

from combatkit.view.cells import Chance, Rows
from combatkit.view.parts.die_shapes import die
from combatkit.view.parts.face_strips import face_key, face_strip
from combatkit.view.parts.form_controls import (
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
from combatkit.view.parts.gauges import (
    OUTCOME_GLYPHS,
    OUTCOME_NAMES,
    chance_bar,
    data_table,
    meter,
    outcome_bar,
    outcome_tag,
    pips,
)
from combatkit.view.parts.surfaces import badge, badges, chip, code_block, frame, note, row, section, term

__all__ = [
    "OUTCOME_GLYPHS",
    "OUTCOME_NAMES",
    "Chance",
    "Options",
    "Rows",
    "badge",
    "badges",
    "button",
    "chance_bar",
    "chip",
    "code_block",
    "data_table",
    "die",
    "face_key",
    "face_strip",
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

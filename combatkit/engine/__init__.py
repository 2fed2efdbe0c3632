"""The state machine, the script, and the parts from which a system is written."""

from combatkit.engine.book.rulebook import Cite, Rule, Rulebook, Statement, marked, ruling, stand_in, written
from combatkit.engine.core import machine
from combatkit.engine.core.by_life import ByLife
from combatkit.engine.core.cast import Cast
from combatkit.engine.core.events import Notes, Sentence
from combatkit.engine.core.machine import Stop
from combatkit.engine.core.moves import PASS, Grant, Move, Objection, Verb
from combatkit.engine.core.order import Due, Initiative, InOrder, order_message, ranked
from combatkit.engine.core.policy import Lead, Policy, Solver, View
from combatkit.engine.core.preview import Preview
from combatkit.engine.core.rolls import (
    OUTCOMES,
    Outcome,
    Reading,
    Roll,
    Term,
    mean_total,
    outcome_chances,
    pass_chance,
    readings,
    sum_text,
    terms,
)
from combatkit.engine.core.sandbox import Sandbox
from combatkit.engine.core.steps import Choice, Harm, Harmed, LifeChange, Over, Poll, Step, Turn, Wound
from combatkit.engine.core.system import System, spellings_of
from combatkit.engine.core.table import AnyTable, Position, Table
from combatkit.engine.core.throws import Throw
from combatkit.engine.core.tracks import Track
from combatkit.engine.history.actions import roll_title
from combatkit.engine.history.snapshots import Chose, Snapshot, Threw
from combatkit.engine.panel import Panel
from combatkit.engine.script.header import bundled_sheets
from combatkit.engine.sheets.fields import (
    About,
    Amount,
    Dice,
    Flag,
    Name,
    Named,
    Positive,
    Several,
    Whole,
    playable,
    tidy_name,
    yes_or_no,
)
from combatkit.engine.sheets.sheet import FieldError, HouseRules, Record, Sheet, field_key, literal_words
from combatkit.engine.sheets.synonyms import synonyms_of
from combatkit.engine.sheets.yaml_text import YamlError, read_yaml, write_yaml

__all__ = [
    "OUTCOMES",
    "PASS",
    "About",
    "Amount",
    "AnyTable",
    "ByLife",
    "Cast",
    "Choice",
    "Chose",
    "Cite",
    "Dice",
    "Due",
    "FieldError",
    "Flag",
    "Grant",
    "Harm",
    "Harmed",
    "HouseRules",
    "InOrder",
    "Initiative",
    "Lead",
    "LifeChange",
    "Move",
    "Name",
    "Named",
    "Notes",
    "Objection",
    "Outcome",
    "Over",
    "Panel",
    "Policy",
    "Poll",
    "Position",
    "Positive",
    "Preview",
    "Reading",
    "Record",
    "Roll",
    "Rule",
    "Rulebook",
    "Sandbox",
    "Sentence",
    "Several",
    "Sheet",
    "Snapshot",
    "Solver",
    "Statement",
    "Step",
    "Stop",
    "System",
    "Table",
    "Term",
    "Threw",
    "Throw",
    "Track",
    "Turn",
    "Verb",
    "View",
    "Whole",
    "Wound",
    "YamlError",
    "bundled_sheets",
    "field_key",
    "literal_words",
    "machine",
    "marked",
    "mean_total",
    "order_message",
    "outcome_chances",
    "pass_chance",
    "playable",
    "ranked",
    "read_yaml",
    "readings",
    "roll_title",
    "ruling",
    "spellings_of",
    "stand_in",
    "sum_text",
    "synonyms_of",
    "terms",
    "tidy_name",
    "write_yaml",
    "written",
    "yes_or_no",
]

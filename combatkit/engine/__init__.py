"""The state machine, the script, and the parts from which a system is written."""

from combatkit.engine.book.rulebook import Cite, Rule, Rulebook, Statement, ruling, stand_in, written
from combatkit.engine.core.moves import PASS, Grant, Move, Objection, Verb
from combatkit.engine.core.order import Due, Initiative, InOrder, ranked
from combatkit.engine.core.policy import Policy, View
from combatkit.engine.core.rolls import Reading, Roll, Term, outcome_chances, pass_chance, sum_text, terms
from combatkit.engine.core.steps import Choice, Harm, Step, Turn, Wound
from combatkit.engine.core.system import System
from combatkit.engine.core.table import AnyTable, Table
from combatkit.engine.core.tracks import Track
from combatkit.engine.panel import Panel
from combatkit.engine.script.header import bundled_sheets
from combatkit.engine.sheets.fields import About, Amount, Dice, Flag, Name, Named, Positive, Several, Whole
from combatkit.engine.sheets.sheet import FieldError, HouseRules, Record, Sheet

__all__ = [
    "PASS",
    "About",
    "Amount",
    "AnyTable",
    "Choice",
    "Cite",
    "Dice",
    "Due",
    "FieldError",
    "Flag",
    "Grant",
    "Harm",
    "HouseRules",
    "InOrder",
    "Initiative",
    "Move",
    "Name",
    "Named",
    "Objection",
    "Panel",
    "Policy",
    "Positive",
    "Reading",
    "Record",
    "Roll",
    "Rule",
    "Rulebook",
    "Several",
    "Sheet",
    "Statement",
    "Step",
    "System",
    "Table",
    "Term",
    "Track",
    "Turn",
    "Verb",
    "View",
    "Whole",
    "Wound",
    "bundled_sheets",
    "outcome_chances",
    "pass_chance",
    "ranked",
    "ruling",
    "stand_in",
    "sum_text",
    "terms",
    "written",
]

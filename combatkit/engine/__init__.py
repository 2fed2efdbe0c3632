"""The state machine, the script, and the parts from which a system is written."""

from combatkit.engine.fields import About, Amount, Dice, Flag, Name, Named, Positive, Several, Whole
from combatkit.engine.header import bundled_sheets
from combatkit.engine.moves import PASS, Grant, Move, Objection, Verb
from combatkit.engine.order import Due, Initiative, InOrder, ranked
from combatkit.engine.panel import Panel
from combatkit.engine.rolls import Reading, Roll, Term, outcome_chances, pass_chance, sum_text, terms
from combatkit.engine.rulebook import Cite, Rule, Rulebook, Statement, ruling, stand_in, written
from combatkit.engine.sheet import FieldError, HouseRules, Record, Sheet
from combatkit.engine.steps import Choice, Harm, Step, Turn, Wound
from combatkit.engine.system import System
from combatkit.engine.table import AnyTable, Table
from combatkit.engine.tracks import Track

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

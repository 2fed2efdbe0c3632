"""Dice notation: text to a tree, and a tree to a roll or to exact odds."""

from combatkit.dice.distribution import Distribution, SideBySide, odds
from combatkit.dice.formulas import Die, Formula, Thrown, formula
from combatkit.dice.names import Sourced
from combatkit.dice.results import RollResult
from combatkit.dice.rolls import roll

__all__ = [
    "Die",
    "Distribution",
    "Formula",
    "RollResult",
    "SideBySide",
    "Sourced",
    "Thrown",
    "formula",
    "odds",
    "roll",
]

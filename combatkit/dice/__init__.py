"""Dice notation: text to a tree, and a tree to a roll or to exact odds."""

from combatkit.dice.formulas import Die, Formula, Thrown, formula
from combatkit.dice.probability.distribution import Distribution, SideBySide, odds
from combatkit.dice.rolling.entry import roll
from combatkit.dice.rolling.results import RollResult
from combatkit.dice.syntax.names import Sourced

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

"""Dice notation: text to a tree, and a tree to a roll or to exact odds."""

from combatkit.dice.binding import Names, Sourced
from combatkit.dice.formulas import Die, Formula, Thrown, formula
from combatkit.dice.probability.distribution import ComparedOdds, Distribution
from combatkit.dice.queries import odds, roll
from combatkit.dice.rolling.results import RollResult
from combatkit.dice.syntax.scope import Command, CommandRoll

__all__ = [
    "Command",
    "CommandRoll",
    "ComparedOdds",
    "Die",
    "Distribution",
    "Formula",
    "Names",
    "RollResult",
    "Sourced",
    "Thrown",
    "formula",
    "odds",
    "roll",
]

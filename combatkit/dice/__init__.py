"""Dice notation: text to a tree, and a tree to a roll or to exact odds."""

from combatkit.dice.binding import Names, Sourced
from combatkit.dice.formulas import Die, Formula, Thrown, formula
from combatkit.dice.probability.distribution import Distribution, SideBySide
from combatkit.dice.queries import odds, roll
from combatkit.dice.rolling.results import RollResult
from combatkit.dice.syntax.scope import Command, CommandRoll

__all__ = [
    "Command",
    "CommandRoll",
    "Die",
    "Distribution",
    "Formula",
    "Names",
    "RollResult",
    "SideBySide",
    "Sourced",
    "Thrown",
    "formula",
    "odds",
    "roll",
]

"""Dice notation: text to a tree, and a tree to a roll or to exact odds."""

from combatkit.dice.formulas import Die, Formula, Thrown, formula

__all__ = ["Die", "Formula", "Thrown", "formula"]

"""Dice notation, to a parse tree and back."""

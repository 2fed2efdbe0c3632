"""Throwing a parse tree."""

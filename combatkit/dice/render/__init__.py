"""Rolls and odds as HTML and as plain text."""

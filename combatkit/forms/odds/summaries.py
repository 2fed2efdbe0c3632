"""Odds as HTML and as plain text."""

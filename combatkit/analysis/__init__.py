"""Exact odds, best play and simulation, all by driving the machine that referees.

Importing this loads nothing heavy. `odds`, `advice`, `outlook`, `review` and `simulation` are the ways in.
"""

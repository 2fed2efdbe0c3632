"""Exact odds, best play, simulation and search, all by driving the machine that referees.

Importing this loads nothing heavy. `odds`, `costs`, `advice` and `review` are the ways in.
"""

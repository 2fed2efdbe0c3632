"""Sensible tactics."""

from combatkit.engine import Policy


class Sensible(Policy):
    pass

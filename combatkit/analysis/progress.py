"""OLD NAME, until its users have moved."""

from combatkit.analysis.jobs import watch as watch

"""How much one question may ask for. Each fight in it is bounded by the solver's own limits."""

PAIRS = 2_500
VALUES = 500
READINGS = 8

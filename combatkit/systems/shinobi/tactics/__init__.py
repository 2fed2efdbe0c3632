"""Sensible tactics: a duel is planned, and any bigger fight is played by a price on chakra."""

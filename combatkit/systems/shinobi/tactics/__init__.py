"""A duel is played from a table of health and chakra, and any bigger fight by prices."""

"""The frame of a fight: cards, moves, dice entry and log, around the panel of its system."""
